//! The keys that Hadoop knows and yarnscope may leave out, and the values at which they change nothing.

use yarnscope_core::scene::{Topic, Topic::*};

use super::{PREFIX, settings::Settings};

/// When a key changes nothing in what yarnscope says.
#[derive(Clone, Copy)]
enum Idle {
    Never,
    Always,
    /// In any case of letters.
    At(&'static [&'static str]),
    UpTo(i64),
}

const FALSE: Idle = Idle::At(&["false"]);
const TRUE: Idle = Idle::At(&["true"]);

/// A key, or the first words of a family of keys. The first row that fits counts.
type Known = (&'static str, Topic, Idle);

const OF_A_QUEUE: &[Known] = &[
    ("accessible-node-labels", Labels, Idle::Always),
    ("acl_administer_queue", Acls, Idle::Always),
    ("acl_administer_reservations", Acls, Idle::Always),
    ("acl_application_max_priority", Priority, Idle::At(&["*", ""])),
    ("acl_list_reservations", Acls, Idle::Always),
    ("acl_submit_applications", Acls, Idle::At(&["*"])),
    ("acl_submit_reservations", Acls, Idle::Always),
    ("allow-zero-capacity-sum", Other, Idle::Always),
    ("auto-create-child-queue", Placement, FALSE),
    ("auto-queue-creation-v2", Placement, FALSE),
    ("average-capacity", Other, Idle::Always),
    ("default-application-lifetime", Lifetime, Idle::UpTo(0)),
    ("default-application-priority", Priority, Idle::At(&["0"])),
    ("default-node-label-expression", Labels, Idle::At(&[""])),
    ("instantaneous-max-capacity", Other, Idle::Always),
    ("intra-queue-preemption", Preemption, FALSE),
    ("leaf-queue-template", Placement, Idle::Never),
    ("maximum-allocation", MaximumAllocation, Idle::Never),
    ("maximum-allocation-mb", MaximumAllocation, Idle::UpTo(-1)),
    ("maximum-allocation-vcores", MaximumAllocation, Idle::UpTo(-1)),
    ("maximum-application-lifetime", Lifetime, Idle::UpTo(0)),
    ("multi-node-sorting", Other, Idle::Always),
    ("ordering-policy", Other, Idle::At(&["false", "utilization", "priority-utilization"])),
    ("priority", Priority, Idle::At(&["0"])),
    ("reservable", Other, FALSE),
    ("reservation-agent", Other, Idle::Always),
    ("reservation-enforcement-window", Other, Idle::Always),
    ("reservation-move-on-expiry", Other, Idle::Always),
    ("reservation-planner", Other, Idle::Always),
    ("reservation-policy", Other, Idle::Always),
    ("reservation-window", Other, Idle::Always),
    ("show-reservations-as-queues", Other, Idle::Always),
    // Hadoop has long stopped reading these, but Ambari still writes them.
    ("acl_administer_jobs", Acls, Idle::Always),
    ("acl_administer_queues", Acls, Idle::Always),
    ("acl_submit_jobs", Acls, Idle::At(&["*"])),
];

const GLOBAL: &[Known] = &[
    ("application", Other, Idle::Always),
    ("auto-queue-creation-v2", Placement, Idle::Always),
    ("lazy-preemption-enabled", Preemption, FALSE),
    ("legacy-queue-mode", Other, TRUE),
    ("mapping-rule-format", Placement, Idle::Always),
    ("mapping-rule-json", Placement, Idle::At(&[""])),
    ("mapping-rule-json-file", Placement, Idle::At(&[""])),
    ("multi-node-placement-enabled", Other, FALSE),
    ("multi-node-sorting", Other, Idle::Always),
    ("node-locality-delay", Other, Idle::UpTo(40)),
    ("ordering-policy", Preemption, FALSE),
    ("per-node-heartbeat.maximum-container-assignments", Other, Idle::At(&["100"])),
    ("per-node-heartbeat.multiple-assignments-enabled", Other, TRUE),
    ("queue-mappings", Placement, Idle::At(&[""])),
    ("queue-mappings-override", Placement, Idle::Always),
    ("queue.auto.refresh", Other, Idle::Always),
    ("rack-locality-additional-delay", Other, Idle::UpTo(40)),
    ("rack-locality-full-reset", Other, Idle::Always),
    ("reservations-continue-look-all-nodes", Other, TRUE),
    ("schedule-asynchronously.scheduling-interval-ms", Other, Idle::UpTo(100)),
    ("schedule-asynchronously", Other, Idle::Always),
    ("skip-allocate-on-nodes-with-reserved-containers", Other, FALSE),
    ("user", Other, Idle::Never),
    ("user-metrics", Other, Idle::Always),
    ("workflow-priority-mappings", Priority, Idle::At(&[""])),
    ("workflow-priority-mappings-override", Priority, Idle::Always),
];

pub fn queue_keys() -> impl Iterator<Item = &'static str> {
    OF_A_QUEUE.iter().map(|(name, ..)| *name)
}

pub fn global_keys() -> impl Iterator<Item = &'static str> {
    GLOBAL.iter().map(|(name, ..)| *name)
}

/// What the rest of the file says, on which the effect of a key can depend.
pub struct Context {
    /// A user who may submit to any ancestor may submit to the queue, and root admits all unless it is closed.
    is_root_closed: bool,
    has_queue_priorities: bool,
}

impl Context {
    pub fn of(settings: &Settings) -> Self {
        let root_acl = settings.written(&format!("{PREFIX}root.acl_submit_applications"));
        let heeds_priorities = |key| settings.written(key) == Some("priority-utilization");
        Self {
            is_root_closed: root_acl.is_some_and(|acl| acl != "*"),
            has_queue_priorities: settings.is_reply
                || settings.keys_from(PREFIX).any(heeds_priorities),
        }
    }

    /// What a queue's key changes, if it changes anything.
    pub fn topic_in_queue(&self, name: &str, value: &str) -> Option<Topic> {
        match name {
            "acl_submit_applications" if !self.is_root_closed => None,
            "priority" if !self.has_queue_priorities => None,
            // Access to a label gives a queue nothing until it has a share of it.
            _ if name.starts_with("accessible-node-labels.") && name.ends_with(".capacity") => {
                (value.parse() != Ok(0.0)).then_some(Labels)
            }
            _ => topic_of(OF_A_QUEUE, name, value),
        }
    }
}

/// What a key without a queue's path changes, if it changes anything.
pub fn global_topic(name: &str, value: &str) -> Option<Topic> {
    topic_of(GLOBAL, name, value)
}

fn topic_of(known: &[Known], name: &str, value: &str) -> Option<Topic> {
    let (_, topic, idle) = known.iter().find(|(family, ..)| super::is_within(name, family))?;
    let is_idle = match idle {
        Idle::Never => false,
        Idle::Always => true,
        Idle::At(values) => values.iter().any(|idle| idle.eq_ignore_ascii_case(value)),
        Idle::UpTo(most) => value.parse().is_ok_and(|number: i64| number <= *most),
    };
    (!is_idle).then_some(*topic)
}

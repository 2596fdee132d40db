//! From settings to the scheduler and its tree of queues.

use std::collections::BTreeSet;

use super::{PREFIX, notes::Kind, settings::Settings};
use crate::{
    error::{Problem, Result},
    scene::{
        Calculator, Capacity, OrderingPolicy, Queue, QueueState, Scheduler,
        limits::{MAX_DEPTH, MAX_QUEUES},
    },
};

const LEAF_ONLY: [&str; 4] = [
    "user-limit-factor",
    "minimum-user-limit-percent",
    "maximum-am-resource-percent",
    "maximum-applications",
];

pub fn read_scheduler(settings: &mut Settings) -> Result<Scheduler> {
    let key = |name: &str| format!("{PREFIX}{name}");
    let calculators = "Hadoop's DefaultResourceCalculator or DominantResourceCalculator";
    let calculator =
        |class: &str| match class.strip_prefix("org.apache.hadoop.yarn.util.resource.")? {
            "DefaultResourceCalculator" => Some(Calculator::Memory),
            "DominantResourceCalculator" => Some(Calculator::Dominant),
            _ => None,
        };
    Ok(Scheduler {
        resource_calculator: settings.take(&key("resource-calculator"), calculators, calculator)?,
        maximum_am_resource_percent: take_am_share(settings, &key("maximum-am-resource-percent"))?,
        maximum_applications: settings.take_whole(&key("maximum-applications"))?,
        max_parallel_apps: settings.take_whole(&key("max-parallel-apps"))?,
        maximum_offswitch_assignments: settings
            .take_whole(&key("per-node-heartbeat.maximum-offswitch-assignments"))?,
        ..Scheduler::default()
    })
}

fn take_am_share(settings: &mut Settings, key: &str) -> Result<Option<f32>> {
    let share = settings.take_fraction(key)?;
    if share.is_some_and(|share| share > 1.0) {
        settings.note(Kind::AmShareAboveOne, key, key.trim_start_matches(PREFIX));
    }
    Ok(share)
}

/// Root's children, and the path of every queue. What root and the global defaults hand down is
/// written into the queues, since a scene has no place for it.
pub fn read_tree(settings: &mut Settings) -> Result<(Vec<Queue>, BTreeSet<String>)> {
    let key = |name: &str| format!("{PREFIX}{name}");
    let leaf_defaults = Queue {
        user_limit_factor: settings.take_fraction(&key("user-limit-factor"))?,
        minimum_user_limit_percent: settings.take_fraction(&key("minimum-user-limit-percent"))?,
        maximum_applications: (settings.take_whole(&key("global-queue-max-application"))?)
            .filter(|most| *most > 0),
        ..Queue::default()
    };
    let mut reader = Reader { settings, leaf_defaults, paths: BTreeSet::new() };
    let mut root = reader.queue("root", "root", 0)?;
    let Reader { settings, paths, .. } = reader;
    let is_whole = |share| matches!(share, None | Some(Capacity::Percent(100.0 | -1.0)));
    for (name, is_plain) in [
        ("root.capacity", is_whole(root.capacity)),
        ("root.maximum-capacity", is_whole(root.maximum_capacity)),
        ("root.max-parallel-apps", root.max_parallel_apps.is_none()),
    ] {
        if !is_plain {
            settings.note(Kind::NotModelled, &key(name), name);
        }
    }
    for queue in &mut root.queues {
        if (root.state, queue.state) == (Some(QueueState::Stopped), Some(QueueState::Running)) {
            let message = format!("`root.{}` cannot be running while root is stopped", queue.name);
            return Err(settings.point(&[&key("root.state")], Problem::new(message)));
        }
        queue.state = queue.state.or(root.state.filter(|state| *state == QueueState::Stopped));
        queue.disable_preemption = queue.disable_preemption.or(root.disable_preemption);
        for (user, weight) in &root.user_weights {
            queue.user_weights.entry(user.clone()).or_insert(*weight);
        }
    }
    Ok((root.queues, paths))
}

struct Reader<'a> {
    settings: &'a mut Settings,
    leaf_defaults: Queue,
    paths: BTreeSet<String>,
}

impl Reader<'_> {
    fn queue(&mut self, path: &str, name: &str, depth: usize) -> Result<Queue> {
        let key = |name: &str| format!("{PREFIX}{path}.{name}");
        self.paths.insert(path.into());
        let state = |text: &str| match &*text.to_uppercase() {
            "RUNNING" => Some(QueueState::Running),
            "STOPPED" => Some(QueueState::Stopped),
            _ => None,
        };
        let mut queue = Queue {
            name: name.into(),
            capacity: self.capacity(&key("capacity"))?,
            maximum_capacity: self.capacity(&key("maximum-capacity"))?,
            max_parallel_apps: self.settings.take_whole(&key("max-parallel-apps"))?,
            disable_preemption: self.settings.take_flag(&key("disable_preemption"))?,
            state: self.settings.take(&key("state"), "RUNNING or STOPPED", state)?,
            queues: self.children(path, depth)?,
            ..Queue::default()
        };
        let prefix = key("user-settings.");
        for key in self.settings.keys_from(&prefix).map(String::from).collect::<Vec<_>>() {
            if let Some(user) = key[prefix.len()..].strip_suffix(".weight") {
                let weight = self.settings.take_fraction(&key)?;
                queue.user_weights.extend(weight.map(|weight| (user.to_owned(), weight)));
            }
        }
        for name in ["auto-create-child-queue.enabled", "auto-queue-creation-v2.enabled"] {
            if self.settings.take_flag(&key(name))? == Some(true) {
                self.settings.note(Kind::NotModelled, &key(name), name);
                queue.auto_create_children = queue.queues.is_empty();
            }
        }
        if self.settings.take_flag(&key("allow-zero-capacity-sum"))? == Some(true) {
            turn_into_weights(&mut queue);
        }
        if queue.is_leaf() && depth > 0 {
            self.read_leaf(path, &mut queue)?;
        } else {
            LEAF_ONLY.iter().for_each(|name| self.settings.note(Kind::OnParent, &key(name), name));
        }
        Ok(queue)
    }

    fn children(&mut self, path: &str, depth: usize) -> Result<Vec<Queue>> {
        let key = format!("{PREFIX}{path}.queues");
        let list = self.settings.take(&key, "", |list| Some(list.to_owned()))?.unwrap_or_default();
        let names = list.split(',').map(str::trim).filter(|name| !name.is_empty());
        let child = |name: &str| {
            let path = format!("{path}.{name}");
            let refusal = if self.paths.contains(&path) {
                format!("there are two queues named `{path}`")
            } else if depth == MAX_DEPTH || self.paths.len() > MAX_QUEUES {
                format!("the queues pass the limit of {MAX_DEPTH} levels or {MAX_QUEUES} in all")
            } else {
                return self.queue(&path, name, depth + 1);
            };
            Err(self.settings.point(&[&key], Problem::new(refusal)))
        };
        names.map(child).collect()
    }

    fn read_leaf(&mut self, path: &str, leaf: &mut Queue) -> Result<()> {
        let key = |name: &str| format!("{PREFIX}{path}.{name}");
        let Self { settings, leaf_defaults: defaults, .. } = self;
        leaf.user_limit_factor =
            settings.take_fraction(&key("user-limit-factor"))?.or(defaults.user_limit_factor);
        leaf.minimum_user_limit_percent = (settings
            .take_fraction(&key("minimum-user-limit-percent"))?)
        .or(defaults.minimum_user_limit_percent);
        leaf.maximum_am_resource_percent =
            take_am_share(settings, &key("maximum-am-resource-percent"))?;
        leaf.maximum_applications = settings.take_whole(&key("maximum-applications"))?;
        if leaf.maximum_applications.is_none_or(|most| most < 0) {
            // Hadoop scales this default by an absolute queue's share, which depends on the nodes.
            if matches!(leaf.capacity, Some(Capacity::Absolute { .. })) {
                let name = "global-queue-max-application";
                settings.note(Kind::NotModelled, &format!("{PREFIX}{name}"), name);
            } else {
                leaf.maximum_applications = defaults.maximum_applications;
            }
        }
        let policy = |text: &str| match text.rsplit('.').next()? {
            "fifo" | "FifoOrderingPolicy" => Some(Some(OrderingPolicy::Fifo)),
            "fair" | "FairOrderingPolicy" => Some(Some(OrderingPolicy::Fair)),
            "fifo-with-partitions" | "fifo-for-pending-apps" => Some(None),
            _ => text.contains('.').then_some(None),
        };
        match settings.take(
            &key("ordering-policy"),
            "a leaf queue's policy: fifo or fair",
            policy,
        )? {
            Some(None) => {
                settings.note(Kind::NotModelled, &key("ordering-policy"), "ordering-policy")
            }
            policy => leaf.ordering_policy = policy.flatten(),
        }
        Ok(())
    }

    fn capacity(&mut self, key: &str) -> Result<Option<Capacity>> {
        let wanted = "a percentage such as 25, a weight such as 2w, or resources such as \
                      [memory=4096,vcores=4] (a vector that mixes modes is not modelled)";
        let mut others = String::new();
        let capacity = self.settings.take(key, wanted, |text| {
            let Some(list) = text.strip_prefix('[').and_then(|text| text.strip_suffix(']')) else {
                return text.trim_end_matches(['f', 'F', 'd', 'D']).parse().ok();
            };
            let is_modelled =
                |pair: &&str| ["memory", "memory-mb", "vcores"].contains(&name_of(pair));
            let (kept, rest): (Vec<&str>, Vec<&str>) = list.split(',').partition(is_modelled);
            let names: Vec<&str> = rest.into_iter().map(name_of).collect();
            others = names.join(",");
            format!("[{}]", kept.join(",")).parse().ok()
        })?;
        if !others.is_empty() {
            self.settings.note(Kind::NotModelled, key, &format!("capacity [{others}]"));
        }
        Ok(capacity)
    }
}

/// Of `name=amount`.
fn name_of(pair: &str) -> &str {
    pair.split('=').next().unwrap_or(pair).trim()
}

/// `allow-zero-capacity-sum` lets a parent or all its children have 0%. Weights allow the same.
fn turn_into_weights(parent: &mut Queue) {
    let is_zero = |queue: &Queue| matches!(queue.capacity, None | Some(Capacity::Percent(0.0)));
    if is_zero(parent) != parent.queues.iter().all(is_zero) {
        for child in &mut parent.queues {
            if let Capacity::Percent(percent) = child.capacity.unwrap_or(Capacity::Percent(0.0)) {
                child.capacity = Some(Capacity::Weight(percent));
            }
        }
    }
}

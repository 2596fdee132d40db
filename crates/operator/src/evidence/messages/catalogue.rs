//! Every message that is known, by the phrases that give it away.
//!
//! They are those of the ResourceManager from 2.6 to 3.5, and of the Spark, Flink, MapReduce and
//! `yarn` clients.

use yarnscope_words::Language;

use super::{Clues, commands, message::Message, notices, rejections, waits};
use crate::explain::Finding;

pub struct Entry {
    /// The message's parts in order, each in all its forms. A paste may hold any of them.
    pub parts: &'static [&'static [&'static str]],
    pub role: Role,
}

/// A message, and what it takes to word a finding on it.
#[derive(Clone, Copy)]
pub struct Reading<'a> {
    pub message: &'a Message<'a>,
    pub clues: &'a Clues,
    pub language: Language,
}

/// `None` where the phrase turns out to be part of something else.
pub type Reader = fn(Reading) -> Option<Finding>;

#[derive(Clone, Copy)]
pub enum Role {
    /// Why an app has no running AM. A later one replaces it, and RUNNING cancels it.
    Wait(Reader),
    /// A running app waits for its tasks.
    TaskWait(Reader),
    /// The app was turned away, or has failed.
    Rejection(Reader),
    /// About the cluster, or one node.
    Notice(Reader),
    /// The output of a command.
    Table(fn(Reading) -> Vec<Finding>),
    Reaches(Stage),
    /// A report that starts with the app's user and queue.
    Report,
    /// The node before the phrase is in service.
    NodeRuns,
    AmSize,
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Stage {
    Accepted,
    Running,
    HasTasks,
    Finished,
    /// Killed, or failed.
    Stopped,
}

const fn entry(role: Role, parts: &'static [&'static [&'static str]]) -> Entry {
    Entry { parts, role }
}

use Role::*;

#[rustfmt::skip]
pub const CATALOGUE: &[Entry] = &[
    entry(Wait(waits::not_activated), &[
        &["scheduler and is not yet activated"],
        &[
            "Queue's AM resource limit exceeded",
            "User's AM resource limit exceeded",
            "as cluster resource is empty",
            "exceeds maximum AM resource allowed",
            "exceeds current queue or its parents maximum resource allowed",
            "exceeds the available resources of the node",
            "has reached the maximum limit of runnable applications",
        ],
        &["AM Resource Request ="],
    ]),
    entry(Wait(waits::activated), &[
        &["waiting for resources to be assigned for AM"],
        &[
            "User capacity has reached its maximum limit",
            "Node as its black listed",
            "request locality is not matching",
            "Node in Ignore Exclusivity mode",
            "Scheduling of container failed",
        ],
        &["Last Node which was processed"],
        &["Partition Resource ="],
    ]),
    entry(Wait(waits::not_activated), &[&["Skipping activateApplications for", "Not activating application", "not starting application as amIfStarted"]]),
    entry(TaskWait(waits::past_maximum), &[&["usedResources:"]]),
    entry(TaskWait(waits::request), &[&["Capability[<memory"]]),
    entry(Wait(notices::am_has_container), &[&[
        "waiting for AM container to be launched",
        "AM container to Register",
    ]]),
    entry(Wait(notices::unmanaged_am), &[&["User launched the Application Master"]]),
    entry(Wait(notices::not_yet_submitted), &[&["is still in NEW", "is still in SUBMITTED"]]),
    entry(TaskWait(notices::spark_executors), &[&["Initial job has not accepted any resources"]]),
    entry(TaskWait(notices::flink_slots), &[&[
        "Could not acquire the minimum required resources",
        "Could not allocate the required slot within slot request timeout",
        "Could not allocate all requires slots within timeout",
        "Slot request bulk is not fulfillable",
    ]]),

    entry(Rejection(rejections::user_full), &[&["applications from user"]]),
    entry(Rejection(rejections::queue_full), &[&["applications, cannot accept"]]),
    entry(Rejection(rejections::cluster_full), &[&["Maximum system application limit reached"]]),
    entry(Rejection(rejections::queue_stopped), &[&["is STOPPED. Cannot accept"]]),
    entry(Rejection(rejections::unknown_queue), &[&[
        "to unknown queue",
        "to non-leaf queue",
        "to ambiguous queue",
        "with an empty queue name",
        "The specified queue",
    ]]),
    entry(Rejection(rejections::fair_parent), &[&["is not a leaf queue"]]),
    entry(Rejection(rejections::access_denied), &[&[
        "does not have permission to submit",
        "cannot submit applications to queue",
    ]]),
    entry(Rejection(rejections::placement), &[
        &["Failed to place application"],
        &[
            "rejected by placement rules",
            "rejected by a mapping rule",
            "rejected by queue placement policy",
            "Verify automatic queue mapping",
            "has been updated to a different parent queue",
        ],
    ]),
    entry(Rejection(rejections::auto_creation), &[&[
        "Could not auto-create",
        "Could not auto create",
        "Can not auto create",
        "Cannot auto create",
        "Auto creation of queue",
    ]]),
    entry(Rejection(rejections::too_large), &[&[
        "greater than maximum allowed allocation",
        "requested memory > max configured",
        "requested virtual cores > max configured",
        "< 0 or greater than maximum allowed allocation",
    ]]),
    entry(Rejection(rejections::too_large_for_client), &[&[
        "is above the max threshold",
        "exceeds the maximum number of virtual cores",
        "does not have the requested resources for the",
        "is more than the supported max container capability",
    ]]),
    entry(Rejection(rejections::label), &[&[
        "doesn't have permission to access all labels in resource request",
        "cluster do not contain",
        "node label not enabled but request contains",
        "specified more than one node label",
        "specified node label expression in a resource request",
    ]]),
    entry(Rejection(rejections::invalid), &[&[
        "requested resource is less than 0",
        "Cannot allocate containers for an unknown reason",
        "Invalid resource request, no resource",
        "Invalid resource request, only one resource request",
        "is already present! Cannot add a duplicate",
        "Invalid application timeout",
        "submitted to a reservation",
    ]]),
    entry(Rejection(rejections::fair_zero_share), &[&["has zero amount of resource for a requested resource"]]),
    entry(Rejection(notices::am_failed), &[&["due to AM Container for", "due to ApplicationMaster for attempt"]]),

    entry(Notice(notices::first_app_exempt), &[&["insufficient to start a single application"]]),
    entry(Notice(notices::node_count), &[&["Requesting a new application from cluster with"]]),
    entry(Notice(notices::node_out), &[&[
        "reported UNHEALTHY with details",
        "Node Transitioned from RUNNING to UNHEALTHY",
        "Node Transitioned from NEW to UNHEALTHY",
        "Node Transitioned from RUNNING to LOST",
    ]]),
    entry(Notice(notices::node_refused), &[&["doesn't satisfy minimum allocations", "Disallowed NodeManager"]]),
    entry(Notice(notices::no_resource_manager), &[&["Retrying connect to server"]]),
    entry(Notice(notices::fair_scheduler), &[&["fair.FairScheduler:", "Scheduler Name : FairScheduler"]]),
    entry(Notice(notices::configuration_refused), &[
        &["Failed to re-init queues", "Failed to initialize queues"],
        &[
            "Queue configuration missing child queue names for",
            "Illegal capacity",
            "Illegal maximum-capacity",
            "Illegal call to setMaxCapacity",
            "have children queue used mixed of",
            "When absolute minResource is used",
            "Parent Queues capacity:",
            "mapping contains invalid",
            "mapping contains ambiguous",
            "Queue maximum allocation cannot be larger than the cluster setting",
            "the maximum allocation size can not be decreased",
            "Invalid default label expression",
            "RM uses DefaultResourceCalculator",
            "the queue is not yet in stopped state",
            "cannot be found during refresh",
            "missing during application recovery",
        ],
    ]),

    entry(Table(commands::queue_status), &[&["Queue Name :"]]),
    entry(Table(commands::queue_list), &[&["queues were found"]]),
    entry(Table(commands::node_list), &[&["Total Nodes:"]]),
    entry(Table(commands::node_status), &[&["Node Report :"]]),
    entry(Table(commands::top), &[&["NodeManager(s):"]]),
    entry(Table(commands::application_list), &[&["Total number of applications"]]),

    entry(Report, &[&["Application-Id :"]]),
    entry(Reaches(Stage::Accepted), &[&[
        "(state: ACCEPTED)",
        "State : ACCEPTED",
        "yarnAppState=ACCEPTED",
        "waiting for AM container to be allocated",
        "Deploying cluster, current state ACCEPTED",
        "Please check if the requested resources are available in the YARN cluster",
        "Running job:",
    ]]),
    entry(Reaches(Stage::Running), &[&[
        "(state: RUNNING)",
        "State : RUNNING Final-State",
        "YarnApplicationState: RUNNING",
        "yarnAppState=RUNNING",
        "has started running",
        "running in uber mode",
        "YARN application has been deployed successfully",
    ]]),
    entry(Reaches(Stage::HasTasks), &[&["Registered executor", "TaskSetManager: Starting task", "Registering TaskManager with"]]),
    entry(Reaches(Stage::Finished), &[&[
        "(state: FINISHED)",
        "State : FINISHED",
        "yarnAppState=FINISHED",
    ]]),
    entry(Reaches(Stage::Stopped), &[&[
        "(state: KILLED)",
        "(state: FAILED)",
        "State : KILLED",
        "State : FAILED",
    ]]),
    entry(NodeRuns, &[&["Node Transitioned from NEW to RUNNING", "Node Transitioned from UNHEALTHY to RUNNING"]]),
    entry(AmSize, &[&["Will allocate AM container, with", "masterMemoryMB="]]),
];

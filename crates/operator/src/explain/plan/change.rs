//! A change to the configuration: applied to a run, or written as Hadoop's properties.

use std::collections::BTreeMap;

use yarnscope_core::scene::{AutoCreate, NodeGroup, Queue, Run};

use crate::{
    config,
    config::{MONITOR_KEY, POLICIES_KEY, PREEMPTION_PREFIX, PREFIX, Properties},
};

#[derive(Clone, Debug)]
pub enum Change {
    /// As in a `Set`.
    Queue(Box<Queue>),
    /// Of the leaves that `parent` creates on demand.
    Template {
        parent: String,
        is_flexible: bool,
        settings: Box<Queue>,
    },
    ParallelAppsEverywhere(i32),
    ParallelAppsOf {
        user: String,
        most: i32,
    },
    Preemption,
    IntraQueuePreemption,
    /// Of the largest that the cluster has; or fewer of them.
    MoreNodes(i32),
}

pub fn largest_nodes(run: &Run) -> Option<&NodeGroup> {
    run.cluster.nodes.iter().filter(|group| group.count > 0).max_by_key(|group| group.memory_mb)
}

fn auto_create_of<'a>(run: &'a mut Run, parent: &str) -> Option<&'a mut AutoCreate> {
    match parent {
        "root" => run.scheduler.placement.root_auto_create.as_deref_mut(),
        _ => run.queue_mut(parent)?.auto_create.as_deref_mut(),
    }
}

impl Change {
    pub fn apply(&self, run: &mut Run) {
        match self {
            Self::Queue(change) => {
                run.queue_mut(&change.path).into_iter().for_each(|queue| queue.apply(change));
            }
            Self::Template { parent, is_flexible, settings } => {
                let Some(auto) = auto_create_of(run, parent) else { return };
                let labels = auto.labels();
                auto.leaf_template.apply(settings);
                if *is_flexible {
                    // Hadoop takes no new label from a `leaf-template`.
                    auto.leaf_template.keep_labels(&labels);
                }
            }
            Self::ParallelAppsOf { user, most } => {
                run.scheduler.max_parallel_apps_by_user.insert(user.clone(), *most);
            }
            Self::ParallelAppsEverywhere(most) => run.scheduler.max_parallel_apps = Some(*most),
            Self::Preemption => drop(run.scheduler.preemption.get_or_insert_default()),
            Self::IntraQueuePreemption => {
                run.scheduler.preemption.get_or_insert_default().intra_queue = true;
            }
            Self::MoreNodes(more) => {
                let largest = largest_nodes(run).cloned();
                if let Some(group) =
                    run.cluster.nodes.iter_mut().find(|it| Some(&**it) == largest.as_ref())
                {
                    group.count = group.count.saturating_add_signed(*more);
                }
            }
        }
    }

    fn properties(&self) -> Properties {
        let (name, value) = match self {
            Self::Queue(change) => return config::queue_properties(&change.path, change),
            Self::ParallelAppsEverywhere(most) => {
                (format!("{PREFIX}max-parallel-apps"), most.to_string())
            }
            Self::Template { parent, is_flexible, settings } => {
                let template = if *is_flexible {
                    "auto-queue-creation-v2.leaf-template"
                } else {
                    "leaf-queue-template"
                };
                return config::queue_properties(&format!("{parent}.{template}"), settings);
            }
            Self::ParallelAppsOf { user, most } => {
                (format!("{PREFIX}user.{user}.max-parallel-apps"), most.to_string())
            }
            Self::Preemption => (MONITOR_KEY.into(), "true".into()),
            Self::IntraQueuePreemption => {
                (format!("{PREEMPTION_PREFIX}intra-queue-preemption.enabled"), "true".into())
            }
            Self::MoreNodes(_) => return Vec::new(),
        };
        vec![(name, value)]
    }
}

/// Where two changes set one property, the later wins, as it does when they are applied.
pub fn properties_of(changes: &[Change]) -> BTreeMap<String, String> {
    changes.iter().flat_map(Change::properties).collect()
}

/// The same for a ResourceManager that is running. A refresh reads `yarn-site.xml` without Hadoop's
/// defaults, so it starts no preemption unless the policy is named too.
pub fn properties_for_refresh(changes: &[Change]) -> BTreeMap<String, String> {
    const POLICY: &str = "org.apache.hadoop.yarn.server.resourcemanager.monitor.capacity.ProportionalCapacityPreemptionPolicy";
    let mut properties = properties_of(changes);
    if properties.contains_key(MONITOR_KEY) {
        properties.insert(POLICIES_KEY.into(), POLICY.into());
    }
    properties
}

/// The ways to turn on more preemption than `run` has, the milder first.
pub fn more_preemption(run: &Run) -> Vec<Vec<Change>> {
    match &run.scheduler.preemption {
        None => {
            vec![vec![Change::Preemption], vec![Change::Preemption, Change::IntraQueuePreemption]]
        }
        Some(preemption) if !preemption.intra_queue => vec![vec![Change::IntraQueuePreemption]],
        Some(_) => Vec::new(),
    }
}

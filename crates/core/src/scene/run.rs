//! One experiment: a cluster, its queues, and the steps played on them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Label, Placement, Queue, Release, Step};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Run {
    /// What `--run` and `Beside` call it.
    pub name: Option<String>,
    /// An earlier run. Loading fills this one in from it.
    pub from: Option<String>,
    /// The release to play it as; without one, the newest.
    pub hadoop: Option<Release>,
    pub cluster: Cluster,
    pub scheduler: Scheduler,
    /// Root's children.
    pub queues: Vec<Queue>,
    /// Loading replaces this with the file's `queues` and `scheduler` settings.
    pub config: Option<String>,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Cluster {
    pub nodes: Vec<NodeGroup>,
    /// A label that is not listed here is exclusive.
    pub labels: Vec<Label>,
    pub minimum_allocation_mb: u32,
    pub maximum_allocation_mb: u32,
    pub minimum_allocation_vcores: u32,
    pub maximum_allocation_vcores: u32,
    pub heartbeat_ms: u64,
}

impl Default for Cluster {
    fn default() -> Self {
        Self {
            nodes: Vec::new(),
            labels: Vec::new(),
            minimum_allocation_mb: 1024,
            maximum_allocation_mb: 8192,
            minimum_allocation_vcores: 1,
            maximum_allocation_vcores: 4,
            heartbeat_ms: 1000,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NodeGroup {
    #[serde(default = "constant::<1>")]
    pub count: u32,
    pub memory_mb: u32,
    #[serde(default = "constant::<8>")]
    pub vcores: u32,
    #[serde(default)]
    pub label: Option<String>,
}

impl Default for NodeGroup {
    fn default() -> Self {
        Self { count: 1, memory_mb: 8192, vcores: 8, label: None }
    }
}

pub(super) fn constant<const VALUE: u32>() -> u32 {
    VALUE
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scheduler {
    pub resource_calculator: Option<Calculator>,
    pub maximum_am_resource_percent: Option<f32>,
    pub maximum_applications: Option<i32>,
    pub max_parallel_apps: Option<i32>,
    /// Of each user, in all queues together.
    pub user_max_parallel_apps: Option<i32>,
    pub max_parallel_apps_by_user: BTreeMap<String, i32>,
    /// The label of an AM that names none.
    pub am_label: Option<String>,
    pub placement: Placement,
    pub maximum_offswitch_assignments: Option<i32>,
    /// Nodes are offered every few milliseconds, and not on their heartbeats.
    pub asynchronous: Option<bool>,
    pub preemption: Option<Preemption>,
    pub user_limit_formula: Formula,
    pub fix_yarn_11396: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Calculator {
    #[default]
    Memory,
    Dominant,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Formula {
    #[default]
    Hadoop,
    Article,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Preemption {
    pub monitoring_interval_ms: u64,
    pub max_wait_before_kill_ms: u64,
    pub total_preemption_per_round: f32,
    pub max_ignored_over_capacity: f64,
    pub natural_termination_factor: f64,
    pub intra_queue: bool,
    pub intra_queue_minimum_threshold: f32,
    pub intra_queue_max_allowable_limit: f32,
}

impl Default for Preemption {
    fn default() -> Self {
        Self {
            monitoring_interval_ms: 3000,
            max_wait_before_kill_ms: 15_000,
            total_preemption_per_round: 0.1,
            max_ignored_over_capacity: 0.1,
            natural_termination_factor: 0.2,
            intra_queue: false,
            intra_queue_minimum_threshold: 0.5,
            intra_queue_max_allowable_limit: 0.2,
        }
    }
}

impl Run {
    /// Every queue below root with its full path, depth first.
    pub fn queues_by_path(&self) -> Vec<(String, &Queue)> {
        fn gather<'a>(parent: &str, queues: &'a [Queue], all: &mut Vec<(String, &'a Queue)>) {
            for queue in queues {
                let path = format!("{parent}.{}", queue.name);
                all.push((path.clone(), queue));
                gather(&path, &queue.queues, all);
            }
        }
        let mut all = Vec::new();
        gather("root", &self.queues, &mut all);
        all
    }

    /// The queue below root with this full path.
    pub fn queue_mut(&mut self, path: &str) -> Option<&mut Queue> {
        let mut names = path.strip_prefix("root.")?.split('.');
        let first = names.next()?;
        let top = self.queues.iter_mut().find(|queue| queue.name == first)?;
        names
            .try_fold(top, |parent, name| parent.queues.iter_mut().find(|queue| queue.name == name))
    }
}

//! One experiment: a cluster, its queues, and the steps played on them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Step;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Run {
    /// What `--run` and `Beside` call it.
    pub name: Option<String>,
    pub cluster: Cluster,
    pub scheduler: Scheduler,
    /// Root's children. Loading fills this in from `config`.
    pub queues: Vec<Queue>,
    pub config: Option<String>,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Cluster {
    pub nodes: Vec<NodeGroup>,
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
    pub maximum_offswitch_assignments: Option<i32>,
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

/// A queue of the tree, which has a `name`, or a change in a `Set`, which has a `path`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Queue {
    pub name: String,
    pub path: String,
    pub capacity: Option<Capacity>,
    pub maximum_capacity: Option<Capacity>,
    pub user_limit_factor: Option<f32>,
    pub minimum_user_limit_percent: Option<f32>,
    pub maximum_am_resource_percent: Option<f32>,
    pub maximum_applications: Option<i32>,
    pub max_parallel_apps: Option<i32>,
    pub disable_preemption: Option<bool>,
    pub user_weights: BTreeMap<String, f32>,
    pub ordering_policy: Option<OrderingPolicy>,
    pub state: Option<QueueState>,
    pub queues: Vec<Queue>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum OrderingPolicy {
    #[default]
    Fifo,
    Fair,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum QueueState {
    #[default]
    Running,
    Stopped,
}

/// A number, or Hadoop's text: `"2w"`, `"[memory=4096,vcores=4]"`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Capacity {
    Percent(f32),
    Weight(f32),
    Absolute { memory_mb: i64, vcores: i64 },
}

impl std::str::FromStr for Capacity {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let bad = || format!("`{text}` is not a capacity");
        if let Some(list) = text.strip_prefix('[').and_then(|text| text.strip_suffix(']')) {
            let (mut memory_mb, mut vcores) = (0, 0);
            for pair in list.split(',') {
                let (name, value) = pair.split_once('=').ok_or_else(bad)?;
                let value = value.trim().parse().map_err(|_| bad())?;
                match name.trim() {
                    "memory" => memory_mb = value,
                    "vcores" => vcores = value,
                    _ => return Err(bad()),
                }
            }
            return Ok(Self::Absolute { memory_mb, vcores });
        }
        match text.strip_suffix('w') {
            Some(weight) => weight.parse().map(Self::Weight).map_err(|_| bad()),
            None => text.parse().map(Self::Percent).map_err(|_| bad()),
        }
    }
}

impl std::fmt::Display for Capacity {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Percent(percent) => write!(formatter, "{percent}"),
            Self::Weight(weight) => write!(formatter, "{weight}w"),
            Self::Absolute { memory_mb, vcores } => {
                write!(formatter, "[memory={memory_mb},vcores={vcores}]")
            }
        }
    }
}

impl Serialize for Capacity {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Percent(percent) => serializer.serialize_f32(*percent),
            text => serializer.collect_str(text),
        }
    }
}

impl<'de> Deserialize<'de> for Capacity {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged)]
        enum Written {
            Number(f32),
            Text(String),
        }
        match Written::deserialize(deserializer)? {
            Written::Number(percent) => Ok(Self::Percent(percent)),
            Written::Text(text) => text.parse().map_err(serde::de::Error::custom),
        }
    }
}

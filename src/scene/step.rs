//! The steps of a run.

use serde::{Deserialize, Serialize};

use super::{Queue, constant};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Step {
    Submit(Submit),
    Wait { ms: u64 },
    Set { queues: Vec<Queue> },
    FailAm { app: String },
    Kill { app: String },
}

impl Step {
    /// Whether the step only tells the story, and leaves the scheduler alone.
    pub fn only_tells(&self) -> bool {
        !matches!(
            self,
            Self::Submit(_)
                | Self::Wait { .. }
                | Self::Set { .. }
                | Self::FailAm { .. }
                | Self::Kill { .. }
        )
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Submit {
    pub app: String,
    pub user: String,
    pub queue: String,
    pub am: Am,
    #[serde(default)]
    pub tasks: Vec<TaskGroup>,
    #[serde(default)]
    pub priority: i32,
    #[serde(default)]
    pub keep_containers: bool,
    /// What the stage calls the app's containers. Without it, the app's name is the hint.
    #[serde(default)]
    pub framework: Option<Framework>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Framework {
    Spark,
    Flink,
    MapReduce,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Am {
    pub memory_mb: u32,
    #[serde(default = "constant::<1>")]
    pub vcores: u32,
    #[serde(default = "constant::<2000>")]
    pub start_ms: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TaskGroup {
    #[serde(default = "constant::<1>")]
    pub count: u32,
    pub memory_mb: u32,
    #[serde(default = "constant::<1>")]
    pub vcores: u32,
    #[serde(default)]
    pub run_ms: Option<u64>,
}

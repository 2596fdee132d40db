//! A cluster's past as a scene: the workload rebuilt from the ResourceManager's log, or from its
//! list of finished apps.

mod closeness;
mod finished_apps;
mod log;
mod rebuild;
mod stop;
#[cfg(test)]
mod tests;
mod time;

use std::collections::BTreeMap;

use yarnscope_core::policy::Amount;

pub use self::{
    log::LogReader,
    stop::Stop,
    time::{Bound, first_time_ms},
};

/// All times are in milliseconds since 1970, by the log's own clock.
#[derive(Default)]
pub struct Past {
    /// In order of submission.
    pub apps: Vec<PastApp>,
    pub nodes: BTreeMap<String, PastNode>,
    /// The minimum and the maximum, if the ResourceManager's start is in the log.
    pub allocations: Option<[Amount; 2]>,
    pub first_ms: Option<i64>,
    pub last_ms: i64,
    /// The containers of apps that were submitted before the log begins.
    pub strays: usize,
    pub has_labels: bool,
    /// The last log ends in the middle of a line.
    pub is_cut_off: bool,
    /// The sizes and times are estimates from each app's totals.
    pub is_estimated: bool,
}

#[derive(Clone, Default)]
pub struct PastApp {
    pub id: String,
    pub user: String,
    pub queue: String,
    pub kind: String,
    pub submitted_ms: i64,
    /// Of its first attempt.
    pub am: Option<PastContainer>,
    /// The source does not say when the AM was granted, so it is taken to be at once.
    pub is_wait_unknown: bool,
    pub registered_ms: Option<i64>,
    pub tasks: Vec<PastContainer>,
    pub preempted: usize,
    pub ended_ms: Option<i64>,
}

#[derive(Clone, Copy)]
pub struct PastContainer {
    pub granted_ms: i64,
    /// `None` while it runs. Kept small, since a day has millions.
    pub ran_ms: Option<u32>,
    pub memory_mb: u32,
    pub vcores: u16,
    pub was_killed: bool,
}

pub struct PastNode {
    pub size: Amount,
    /// `None` where that was before the log begins.
    pub joined_ms: Option<i64>,
    pub left_ms: Option<i64>,
}

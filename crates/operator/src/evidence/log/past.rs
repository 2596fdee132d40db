//! What happened, by the ResourceManager's log. Times are in milliseconds since 1970 by its own clock.

use std::collections::BTreeMap;

use yarnscope_core::{
    policy::Amount,
    scene::{Fate, Framework},
};

use super::Start;

#[derive(Clone, Default)]
pub struct Past {
    /// In order of submission.
    pub apps: Vec<PastApp>,
    /// By the number that containers know each by.
    pub nodes: Vec<PastNode>,
    pub start: Start,
    pub first_ms: Option<i64>,
    pub last_ms: i64,
    /// When the clocks went back. Later times are an hour ahead of what the log shows.
    pub put_back_ms: Option<i64>,
    /// How far the log's clock was from UTC, in quarters of an hour, by apps' summaries.
    pub zones: BTreeMap<i64, i64>,
    /// The containers of apps that were submitted before the log begins.
    pub strays: usize,
    /// The cluster's size, if all of it is in use where the log ends.
    pub full_cluster_mb: Option<i64>,
    pub has_labels: bool,
    /// The audit log has no such lines.
    pub has_activations: bool,
    /// A log ends in the middle of a line.
    pub is_cut_off: bool,
    /// The sizes and times are estimates from each app's totals.
    pub is_estimated: bool,
}

#[derive(Clone, Default)]
pub struct PastApp {
    pub id: String,
    pub user: String,
    pub queue: String,
    pub framework: Option<Framework>,
    pub priority: i32,
    pub submitted_ms: Option<i64>,
    /// When `max-parallel-apps` held it, and when that let it go.
    pub parked_ms: [Option<i64>; 2],
    pub activated_ms: Option<i64>,
    /// Of its first attempt. The log may give the time alone.
    pub am_ms: Option<i64>,
    pub am: Option<PastContainer>,
    pub registered_ms: Option<i64>,
    /// Since when it has waited for another AM, its last having failed.
    pub retried_ms: Option<i64>,
    /// In order of grant, once the log is read.
    pub tasks: Vec<PastContainer>,
    /// When it reserved a node or gave one up, with what tells that from another such event.
    pub reservations: Vec<(i64, bool, u32)>,
    /// As its summary counts them.
    pub preempted: usize,
    pub ended: Option<(i64, Fate)>,
}

/// Kept small, since a day has millions.
#[derive(Clone, Copy)]
pub struct PastContainer {
    /// Its attempt's number in the high bits, and its own.
    pub number: u64,
    pub granted_ms: i64,
    /// [`Self::NEVER`] while it runs.
    pub ended_ms: i64,
    pub memory_mb: u32,
    pub vcores: u16,
    pub node: Option<u32>,
    pub was_killed: bool,
    pub was_preempted: bool,
}

impl PastContainer {
    pub const NEVER: i64 = i64::MAX;
    pub const UNSEEN: Self = Self {
        number: 0,
        granted_ms: Self::NEVER,
        ended_ms: Self::NEVER,
        memory_mb: 0,
        vcores: 1,
        node: None,
        was_killed: false,
        was_preempted: false,
    };

    pub fn attempt(&self) -> u64 {
        self.number >> 40
    }

    pub fn has_ended(&self) -> bool {
        self.ended_ms != Self::NEVER
    }
}

#[derive(Clone)]
pub struct PastNode {
    pub size: Amount,
    /// Its host and its web port, which outlast a restart.
    pub machine: Option<String>,
    /// `None` where that was before the log begins.
    pub joined_ms: Option<i64>,
    pub left_ms: Option<i64>,
}

impl PastApp {
    pub fn submitted_ms(&self) -> i64 {
        self.submitted_ms.unwrap_or_default()
    }

    /// Parts the AMs from the tasks, once all its lines are read. Until then `tasks` has all, by number.
    pub(super) fn settle(&mut self) {
        self.tasks.retain(|it| it.memory_mb > 0);
        // Reservations use up numbers, so an attempt's AM is known only by coming first.
        self.tasks.sort_by_key(|it| (it.granted_ms, it.number));
        let mut attempt = 0;
        for am in self.tasks.extract_if(.., |it| {
            it.attempt() > attempt && std::mem::replace(&mut attempt, it.attempt()) < it.attempt()
        }) {
            self.am.get_or_insert(am);
            self.retried_ms.take_if(|since_ms| *since_ms <= am.granted_ms);
        }
        self.am_ms = self.am.map(|am| am.granted_ms).or(self.am_ms).or(self.registered_ms);
        let ended_ms = self.ended.map_or(PastContainer::NEVER, |(ms, _)| ms);
        for container in self.am.iter_mut().chain(&mut self.tasks) {
            let ended_ms = if container.has_ended() { container.ended_ms } else { ended_ms };
            container.ended_ms = ended_ms.max(container.granted_ms);
        }
        // Without the lines that name them, the preempted are the first that were killed.
        let unnamed =
            self.preempted.saturating_sub(self.tasks.iter().filter(|it| it.was_preempted).count());
        let killed = self.tasks.iter_mut().filter(|it| it.was_killed && !it.was_preempted);
        killed.take(unnamed).for_each(|task| task.was_preempted = true);
        self.reservations.sort_unstable();
        self.reservations.dedup();
        self.tasks.shrink_to_fit();
    }
}

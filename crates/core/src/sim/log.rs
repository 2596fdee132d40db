//! The trace as it is written, and the limits on its size.

use bevy_ecs::prelude::*;

use super::users::UserKey;
use crate::{
    error::{Problem, Result},
    policy::{Amount, Gate},
    trace::{
        AppId, ContainerId, Entry, Happening, Life, Moment, NodeAt, NodeId, PartitionId, QueueId,
        Trace,
        history::{AppState, Met, Need, Withheld},
    },
};

const MAX_CONTAINERS: usize = 2_000_000;
const MAX_ENTRIES: usize = 20_000_000;
/// In looks at one app or queue.
const MAX_WORK: u64 = 1_000_000_000;

/// An entry is recorded first; the changes that it causes are then filed under its `seq`.
pub struct Log {
    pub trace: Trace,
    pub now_ms: u64,
    /// The attempts whose notes a walk has changed.
    pub unfiled_notes: Vec<Entity>,
    /// Those whose figures wait for the end of the `Wait`, unless decisions are kept.
    pub unfiled_attempts: Vec<Entity>,
    pub unfiled_users: Vec<UserKey>,
    /// Where only the ends of `Wait` steps will be asked about: the first `seq` since the last one.
    period_seq: Option<u32>,
    work: u64,
    serials: u64,
}

impl Log {
    pub const WORK_OF_AN_EVENT: usize = 50;

    pub fn new(trace: Trace) -> Self {
        Self {
            trace,
            now_ms: 0,
            unfiled_notes: Vec::new(),
            unfiled_attempts: Vec::new(),
            unfiled_users: Vec::new(),
            period_seq: None,
            work: 0,
            serials: 0,
        }
    }

    pub fn keep_only_ends_of_waits(&mut self) {
        self.period_seq = Some(self.seq());
    }

    /// Whether refusals are kept, and the figures that no JSON line gives.
    #[inline]
    pub fn keeps_decisions(&self) -> bool {
        self.period_seq.is_none()
    }

    pub fn end_wait(&mut self, step: usize) {
        self.trace.history.waits.push(step);
        self.period_seq = self.period_seq.map(|_| self.seq() + 1);
    }

    /// The key for a figure that each grant changes. Values filed under one key replace each other.
    #[inline]
    pub fn figure_seq(&self) -> u32 {
        self.period_seq.unwrap_or(u32::MAX).min(self.seq())
    }

    #[inline]
    pub fn record(&mut self, what: Happening) {
        self.trace.entries.push(Entry { t_ms: self.now_ms, what });
    }

    /// Files the gates of the grant or reservation that the next entry records.
    #[inline]
    pub fn file_gates(&mut self, gates: &[Gate]) {
        if self.keeps_decisions() {
            self.file_refused_gates(gates, 0);
        }
    }

    /// The same for a refusal, whose entry does not name its group.
    pub fn file_refused_gates(&mut self, gates: &[Gate], group: u32) {
        let seq = self.seq();
        self.trace.history.met.set(seq, Met::of(gates, group));
        #[cfg(test)]
        self.trace.history.decided_by.insert(seq, gates.to_vec());
    }

    #[inline]
    pub fn seq(&self) -> u32 {
        self.trace.entries.len() as u32
    }

    pub fn moment(&self) -> Moment {
        Moment { t_ms: self.now_ms, seq: self.seq() }
    }

    #[inline]
    pub fn file_app(&mut self, app: AppId, state: AppState) {
        let seq = self.figure_seq();
        self.trace.history.apps[app.index()].states.set(seq, state);
    }

    #[inline]
    pub fn file_use(&mut self, queue: QueueId, partition: PartitionId, used: Amount) {
        let seq = self.figure_seq();
        self.trace.history.queues[queue.index()].parts[partition].used.set(seq, used);
    }

    #[inline]
    pub fn file_need(&mut self, app: AppId, group: usize, need: Need) {
        if self.keeps_decisions() {
            let seq = self.seq();
            self.trace.history.apps[app.index()].needs[group].set(seq, need);
        }
    }

    pub fn file_reserved(&mut self, app: AppId, partition: PartitionId, reserved: Amount) {
        if self.keeps_decisions() {
            let seq = self.seq();
            self.trace.history.apps[app.index()].reserved[partition].set(seq, reserved);
        }
    }

    #[inline]
    pub fn file_node(&mut self, node: NodeId, state: NodeAt) {
        if self.keeps_decisions() {
            let seq = self.seq();
            self.trace.history.nodes[node.index()].set(seq, state);
        }
    }

    pub fn file_withheld(&mut self, leaf: QueueId, partition: PartitionId, headroom: Amount) {
        let seq = self.seq();
        let history = &mut self.trace.history.queues[leaf.index()];
        history.parts[partition].withheld.set(seq, Withheld { seq, headroom });
        self.count_work(Self::WORK_OF_AN_EVENT);
    }

    pub fn file_stopper(&mut self, app: AppId, partition: PartitionId, is_withheld_from: bool) {
        let (seq, trace) = (self.seq(), &mut self.trace);
        let leaf = trace.apps[app.index()].queue;
        trace.history.queues[leaf.index()].parts[partition].stoppers.set(seq, app);
        if !is_withheld_from {
            trace.history.withholders.set(seq, app);
        }
    }

    pub fn file_settled(&mut self, queue: QueueId, is_settled: bool) {
        if self.keeps_decisions() {
            let seq = self.seq();
            self.trace.history.queues[queue.index()].is_settled.set(seq, is_settled);
        }
    }

    /// A walk that won nothing has passed over the settled queues, for which nothing was left.
    pub fn file_passing_over(&mut self) {
        if self.keeps_decisions() {
            let seq = self.seq();
            self.trace.history.passings_over.set(seq, seq);
        }
    }

    /// The life of something that the latest entry began.
    pub fn life_from_now(&self) -> Life {
        Life { from_seq: self.seq(), until_seq: u32::MAX }
    }

    /// A number that orders attempts and containers by age, as Hadoop's ids do.
    pub fn next_serial(&mut self) -> u64 {
        self.serials += 1;
        self.serials
    }

    #[inline]
    pub fn count_work(&mut self, looks: usize) {
        self.work += looks as u64;
    }

    #[inline]
    pub fn cost(&self) -> u64 {
        self.work + self.trace.cost()
    }

    /// Lists each node's containers in one pass, which is far kinder to the cache than one at a grant.
    pub fn finish(&mut self) -> Trace {
        let mut trace = std::mem::take(&mut self.trace);
        trace.work = self.work;
        if self.keeps_decisions() {
            for (span, id) in trace.containers.iter().zip(0..) {
                trace.nodes[span.node.index()].containers.push(ContainerId(id));
            }
        }
        trace
    }

    #[inline]
    pub fn check_limits(&self) -> Result<()> {
        let excess = if self.trace.containers.len() > MAX_CONTAINERS {
            say!("log-grants-more-than", max_containers = MAX_CONTAINERS)
        } else if self.trace.entries.len() > MAX_ENTRIES {
            say!("log-makes-more-than", max_entries = MAX_ENTRIES)
        } else if self.work > MAX_WORK {
            say!("log-scheduler-examine-apps", max_work = MAX_WORK)
        } else {
            return Ok(());
        };
        Err(Problem::new(say!("log-run-too-large", now_ms = self.now_ms, excess))
            .help(said!("log-shorten-wait-steps")))
    }
}

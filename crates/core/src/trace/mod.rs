//! All that happened in one run, and queries by moment.

mod account;
mod cast;
mod diagnostics;
mod entry;
mod gates;
pub mod history;
mod lines;
mod milestones;
mod roll;
mod series;
mod served;
mod state;
mod wording;

use std::{ops::Range, sync::OnceLock};

pub use account::*;
pub use cast::*;
pub use diagnostics::*;
pub use entry::*;
pub use gates::Wait;
pub use lines::Snapshots;
pub use milestones::*;
use roll::Rolls;
pub use series::*;
pub use served::*;
pub use state::*;
pub use wording::{Wording, on_label};

pub use crate::{
    ids::*,
    policy::{Check, Gate, Outcome},
};
use crate::{
    policy::{Amount, Scale},
    scene::{Calculator, Formula, Preemption, Release, Rule},
};

#[derive(Debug, Default)]
pub struct Trace {
    /// When the apps that were found at work are all in place. No decision comes before it.
    pub opening: Moment,
    /// Every node that ever joins. For layout and units; a share is of `partition_at`.
    pub cluster: Amount,
    pub minimum_allocation: Amount,
    pub heartbeat_ms: u64,
    /// Nodes are offered to the queues every few milliseconds. Heartbeats only report what has ended.
    pub is_asynchronous: bool,
    pub release: Release,
    pub calculator: Calculator,
    pub formula: Formula,
    pub fix_yarn_11396: bool,
    pub preemption: Option<Preemption>,
    pub placement_rules: Vec<Rule>,
    /// The default partition is first.
    pub partitions: Vec<PartitionInfo>,
    /// In order of joining.
    pub nodes: Vec<NodeInfo>,
    /// Depth first, in listed order, from root; then those that were created in mid-run.
    pub queues: Vec<QueueInfo>,
    /// In order of first submission.
    pub users: Vec<String>,
    /// In order of submission.
    pub apps: Vec<AppInfo>,
    /// In order of grant.
    pub containers: Vec<ContainerSpan>,
    pub reservations: Vec<ReservationSpan>,
    pub marks: Vec<MarkSpan>,
    /// Made when a view first asks.
    pub rolls: OnceLock<Rolls>,
    pub entries: Vec<Entry>,
    /// Where each of the run's steps, story steps too, begins and ends.
    pub steps: Vec<Range<Moment>>,
    /// What the simulation cost, in looks at one app or queue.
    pub work: u64,
    /// For the simulation to write. Read it through the queries.
    pub history: history::History,
}

impl Trace {
    /// Its work with that of keeping its entries, which bounds its time and its memory alike.
    #[inline]
    pub fn cost(&self) -> u64 {
        self.work + 20 * self.entries.len() as u64
    }

    /// How the scheduler compared and rounded amounts after `seq` entries.
    pub fn scale_at(&self, seq: u32) -> Scale {
        self.scale().of(self.history.cluster.or_default_at(seq))
    }

    /// For what needs no moment: rounding, and whether one amount fits in another.
    pub fn scale(&self) -> Scale {
        Scale { calculator: self.calculator, whole: self.cluster, step: self.minimum_allocation }
    }

    /// What the live nodes add up to.
    pub fn cluster_at(&self, moment: Moment) -> Amount {
        self.history.cluster.or_default_at(moment.seq)
    }

    pub fn partition_at(&self, partition: PartitionId, moment: Moment) -> Amount {
        self.history.partitions[partition.index()].or_default_at(moment.seq)
    }

    /// The queue and its ancestors, up to and including root.
    pub fn lineage(&self, queue: QueueId) -> impl Iterator<Item = QueueId> {
        std::iter::successors(Some(queue), |queue| self.queues[queue.index()].parent)
    }

    /// The app that it happened to.
    pub fn app_of(&self, what: Happening) -> Option<AppId> {
        use Happening::*;
        match what {
            Submit(app) | FailAm(app) | Kill(app) | Ask(app) | Withdraw(app) => Some(app),
            StatusChange(app, _) | Refuse { app, .. } => Some(app),
            AttemptEnd(app) | AttemptStart(app) => Some(app),
            Allocate(id) | Release(id, _) | Mark(id) | Unmark(id) => {
                Some(self.containers[id.index()].app)
            }
            Reserve(id) | Unreserve(id) => Some(self.reservations[id.index()].app),
            Set { .. } | RecordDeleted(..) | RecordRestored(..) | QueueCreated(_) => None,
            NodeJoin(_) | NodeLoss(_) | NodeGone(_) => None,
        }
    }

    pub fn end(&self) -> Moment {
        self.steps.last().map_or(Moment::default(), |step| step.end)
    }

    /// After everything that happens up to and including `t_ms`.
    pub fn moment_at(&self, t_ms: u64) -> Moment {
        Moment { t_ms, seq: self.entries.partition_point(|entry| entry.t_ms <= t_ms) as u32 }
    }

    /// Just after `entries[index]`.
    pub fn moment_after(&self, index: usize) -> Moment {
        Moment { t_ms: self.entries[index].t_ms, seq: index as u32 + 1 }
    }

    /// When `node` first beats; it then beats every `heartbeat_ms`.
    pub fn first_heartbeat_ms(&self, node: NodeId) -> u64 {
        self.nodes[node.index()].first_heartbeat_ms
    }
}

//! The scheduler's inputs over time. Limits are not kept: queries work them out from these.

use std::collections::BTreeMap;

use super::{
    AppId, ByPartition, Check, Gate, Moment, NodeAt, NodeId, QueueId, Rejection, Series, Status,
    UserId,
};
use crate::policy::{Amount, QueueAmLimit, QueueRules, UserAmLimit, UserTotals};

#[derive(Debug, Default)]
pub struct History {
    pub cluster: Series<Amount>,
    pub live_nodes: Series<u32>,
    pub partitions: Vec<Series<Amount>>,
    pub users: Vec<UserHistory>,
    /// When a walk that won nothing last passed over the settled queues.
    pub passings_over: Series<u32>,
    /// The last app whose request was too large for its queue, with nothing withheld from that.
    pub withholders: Series<AppId>,
    pub nodes: Vec<Series<NodeAt>>,
    pub queues: Vec<QueueHistory>,
    pub apps: Vec<AppHistory>,
    /// The steps that are a `Wait`.
    pub waits: Vec<usize>,
    /// By the index of a grant's, a reservation's or a refusal's entry.
    pub met: Series<Met>,
    /// The gates themselves, for the tests to hold the trace's accounts against.
    #[cfg(test)]
    pub decided_by: BTreeMap<u32, Vec<Gate>>,
}

/// Which gates a decision reached, and what of them the other figures do not tell: limits that
/// were cached or passed down the walk, and which reservations were left out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Met {
    pub user: Option<MetLimit>,
    pub queue: Option<(QueueId, MetLimit)>,
    pub has_node: bool,
    /// Of a refused request.
    pub group: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MetLimit {
    pub limit: Amount,
    pub credit: Amount,
}

impl Met {
    pub fn of(gates: &[Gate], group: u32) -> Self {
        let mut met = Self { group, ..Self::default() };
        for &Gate { check, credit, .. } in gates {
            match check {
                Check::UserLimit { limit, .. } => met.user = Some(MetLimit { limit, credit }),
                Check::QueueMaximum { queue, limit, .. } => {
                    met.queue = Some((queue, MetLimit { limit, credit }));
                }
                _ => met.has_node = true,
            }
        }
        met
    }
}

#[derive(Debug, Default)]
pub struct UserHistory {
    pub max_parallel_apps: Option<i32>,
    /// The apps that count against it.
    pub running: Series<u32>,
}

/// A queue on one partition.
#[derive(Debug, Default)]
pub struct PartHistory {
    pub rules: Series<QueueRules>,
    pub used: Series<Amount>,
    pub totals: Series<UserTotals>,
    pub passes: Series<Pass>,
    pub withheld: Series<Withheld>,
    /// The last app whose request ended the leaf's turn.
    pub stoppers: Series<AppId>,
}

impl QueueHistory {
    pub fn new(partitions: usize) -> Self {
        Self {
            parts: ByPartition::from_fn(partitions, |_| PartHistory::default()),
            ..Self::default()
        }
    }
}

#[derive(Debug, Default)]
pub struct QueueHistory {
    pub parts: ByPartition<PartHistory>,
    /// The apps that count against `max_parallel_apps`.
    pub running: Series<u32>,
    /// The divisor of the user AM limit.
    pub user_count: Series<u32>,
    /// Whether it was turned down at its limit, and walks pass over it while nothing is left.
    pub is_settled: Series<bool>,
    /// In the order of `QueueInfo::users`.
    pub users: Vec<ByPartition<Series<UserState>>>,
    /// In the same order.
    pub arrival_seqs: Vec<u32>,
    /// Each user's place in that order.
    pub places: BTreeMap<UserId, usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct UserState {
    pub has_record: bool,
    pub is_active: bool,
    pub attempts: u32,
    pub believed: Amount,
    pub held: Amount,
    pub am_used: Amount,
}

/// One pass over a leaf's waiting apps. It explains all of them, so each need not keep its own figures.
#[derive(Clone, Debug, PartialEq)]
pub struct Pass {
    pub seq: u32,
    pub am_limit: QueueAmLimit,
    /// At the end of the pass.
    pub am_used: Amount,
    pub user_count: u32,
    /// Worked out for the first user to reach the check, and applied to all.
    pub user_am_limit: Option<UserAmLimit>,
    pub activated: Vec<AppId>,
}

/// A walk turned down a request that every maximum allows, because headroom was withheld for a
/// sibling whose own request does not fit. That holds until the next change.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Withheld {
    pub seq: u32,
    pub headroom: Amount,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AmCheck {
    pub queue_wanted: Amount,
    pub queue_limit: QueueAmLimit,
    pub user_wanted: Amount,
    pub user_limit: UserAmLimit,
}

#[derive(Debug, Default)]
pub struct AppHistory {
    /// The AM's container, then each group's.
    pub sizes: Vec<Amount>,
    /// By group, as `sizes` is.
    pub needs: Vec<Series<Need>>,
    pub reserved: ByPartition<Series<Amount>>,
    pub rejection: Option<Rejection>,
    /// Hadoop's, where the figures do not give it.
    pub rejection_message: Option<String>,
    pub states: Series<AppState>,
    /// An attempt's number, and the figures with which it was activated.
    pub admissions: Series<(u32, AmCheck)>,
    pub notes: Series<Note, Moment>,
}

impl AppHistory {
    pub fn new(sizes: Vec<Amount>, partitions: usize) -> Self {
        let reserved = ByPartition::from_fn(partitions, |_| Series::default());
        Self { needs: vec![Series::default(); sizes.len()], sizes, reserved, ..Self::default() }
    }
}

/// The tasks of one group that an attempt still needs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Need {
    pub asked: u32,
    pub unasked: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AppState {
    pub status: Status,
    pub is_between_attempts: bool,
    pub attempt: u32,
    pub next_group: u32,
    pub outstanding: u32,
    pub tasks_granted: u32,
    pub used: Amount,
}

impl AppState {
    pub const REJECTED: Self = Self {
        status: Status::Rejected,
        is_between_attempts: false,
        attempt: 1,
        next_group: 0,
        outstanding: 0,
        tasks_granted: 0,
        used: Amount::ZERO,
    };
}

/// What the scheduler last said about an attempt that waits for its AM.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Note {
    Nothing,
    /// Not activated, for this reason.
    Held(Status),
    Activated {
        remark: Remark,
        queue_used: Amount,
        /// Picks the queue's rules of the time.
        seq: u32,
    },
    /// A grant was proposed, though not made.
    Assigned,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Remark {
    None,
    /// None either, but a refresh has yet to turn its queue's absolute capacities into shares.
    BeforeShares,
    UserLimit {
        limit: Amount,
        used: Option<Amount>,
    },
    /// `is_for_sharing` where the node has a shared label, on which no AM is placed unasked.
    PassedOver {
        node: NodeId,
        free: Amount,
        is_for_sharing: bool,
    },
}

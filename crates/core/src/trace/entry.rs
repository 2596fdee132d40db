//! The things that happen, in order.

use super::{AppId, ContainerId, NodeId, QueueId, ReservationId, Status, UserId};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    pub t_ms: u64,
    pub what: Happening,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Happening {
    /// The app's status at this moment says whether it was activated, held or rejected.
    Submit(AppId),
    /// A `Set` step, by its index among the run's steps.
    Set {
        step: u32,
    },
    /// A `FailAm` step. The container is released at its node's next heartbeat.
    FailAm(AppId),
    Kill(AppId),
    /// The AM asks for tasks: as it starts, at a new phase, or doubling its requests.
    Ask(AppId),
    /// Its tasks have done their shared work, so the AM takes back the rest of their requests.
    Withdraw(AppId),
    /// A waiting app was activated, or now waits for another reason, or an app has finished.
    StatusChange(AppId, Status),
    /// The moment before this entry holds the limit and the use that the grant was checked against.
    Allocate(ContainerId),
    Release(ContainerId, Ending),
    Reserve(ReservationId),
    /// A reservation that a grant fulfils or replaces ends with that grant; this entry follows it.
    Unreserve(ReservationId),
    /// A heartbeat turned the app's next request down. Logged when the cause or its numbers change.
    Refuse {
        app: AppId,
        node: NodeId,
        cause: Refusal,
    },
    Mark(ContainerId),
    /// The mark has lapsed, and the container lives on.
    Unmark(ContainerId),
    /// An attempt has left its queue. If it was the user's last, `RecordDeleted` follows.
    AttemptEnd(AppId),
    /// A second or later attempt has joined its queue.
    AttemptStart(AppId),
    NodeJoin(NodeId),
    /// A `LoseNode` step. The node's containers are released, and then `NodeGone` follows.
    NodeLoss(NodeId),
    /// The node has left the cluster, which shrinks.
    NodeGone(NodeId),
    /// For the app whose `Submit` follows.
    QueueCreated(QueueId),
    RecordDeleted(QueueId, UserId),
    /// A preemption round met an app whose user had no record, and opened an empty one.
    RecordRestored(QueueId, UserId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Finished,
    Failed,
    Preempted,
    Killed,
    /// With its node.
    Lost,
}

impl Ending {
    pub fn name(self) -> &'static str {
        match self {
            Self::Finished => "finished",
            Self::Failed => "failed",
            Self::Preempted => "preempted",
            Self::Killed => "killed",
            Self::Lost => "lost",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    UserLimit,
    QueueMaximum,
    NoRoom,
}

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
    /// The AM has started and asks for its tasks.
    Ask(AppId),
    /// A waiting app was activated, or now waits for another reason, or an app has finished.
    StatusChange(AppId, Status),
    /// The moment before this entry holds the limit and the use that the grant was checked against.
    Allocate(ContainerId),
    Release(ContainerId, Ending),
    Reserve(ReservationId),
    Unreserve(ReservationId),
    /// A heartbeat turned the app's next request down. Logged when the cause or its numbers change.
    Refuse {
        app: AppId,
        node: NodeId,
        cause: Refusal,
    },
    Mark(ContainerId),
    /// An attempt has left its queue, and the user's record with it if that was the last.
    AttemptEnd(AppId),
    /// A second or later attempt has joined its queue.
    AttemptStart(AppId),
    RecordDeleted(QueueId, UserId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Finished,
    Failed,
    Preempted,
    Killed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    UserLimit,
    QueueMaximum,
    NoRoom,
}

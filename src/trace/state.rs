//! Queues, users and apps as they stand at a moment.

use super::{AppId, Moment, QueueId, Trace, UserId};
use crate::{
    policy::{Amount, QueueAmLimit, UserAmLimit, UserLimit},
    scene::{Capacity, Formula, OrderingPolicy},
};

#[derive(Clone, Debug, PartialEq)]
pub struct QueueAt {
    /// As configured.
    pub capacity: Capacity,
    pub maximum_capacity: Option<Capacity>,
    pub guarantee: Amount,
    pub maximum: Amount,
    /// With reservations.
    pub used: Amount,
    pub am_used: Amount,
    /// As the last activation pass computed it.
    pub am_limit: QueueAmLimit,
    pub user_limit_factor: f32,
    pub minimum_user_limit_percent: f32,
    pub max_apps: i32,
    pub max_apps_per_user: i32,
    pub ordering_policy: OrderingPolicy,
    pub is_stopped: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct UserAt {
    /// Whether the queue holds a record of the user.
    pub has_record: bool,
    /// Whether the user has an outstanding request that counts.
    pub is_active: bool,
    /// The queue's own figure, right or wrong; zero without a record.
    pub believed: Amount,
    /// What the user's containers and reservations in this queue add up to.
    pub held: Amount,
    pub am_used: Amount,
    pub attempts: u32,
    /// The formula's value now, also for a user who is not active.
    pub limit: UserLimit,
    pub am_limit: UserAmLimit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Running,
    Finished,
    Killed,
    Rejected,
    Activated,
    QueueAmLimit,
    UserAmLimit,
    MaxParallelApps,
    NoNodes,
}

#[derive(Clone, Debug, PartialEq)]
pub struct AppAt {
    pub status: Status,
    /// From 1. A live container of an earlier attempt is a kept one.
    pub attempt: u32,
    /// Whether the attempt has left its queue and the next has not yet joined.
    pub is_between_attempts: bool,
    /// What its containers add up to, kept ones too.
    pub used: Amount,
    pub next_request: Option<Request>,
}

/// The lowest group that an app still asks for. An app that waits to be activated asks for its AM.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Request {
    pub group: u32,
    pub size: Amount,
    /// The `task_number` that its container will have.
    pub task_number: u32,
    /// Containers outstanding, in all groups.
    pub outstanding: u32,
}

impl Trace {
    pub fn queue_at(&self, _queue: QueueId, _moment: Moment) -> QueueAt {
        todo!()
    }

    pub fn user_at(&self, _queue: QueueId, _user: UserId, _moment: Moment) -> UserAt {
        todo!()
    }

    /// The user limit that `formula` gives on this moment's inputs, whichever the run uses.
    pub fn user_limit_under(
        &self,
        _formula: Formula,
        _queue: QueueId,
        _user: UserId,
        _moment: Moment,
    ) -> UserLimit {
        todo!()
    }

    /// `None` before it is submitted.
    pub fn app_at(&self, _app: AppId, _moment: Moment) -> Option<AppAt> {
        todo!()
    }

    /// Hadoop's diagnostics for the app, word for word; `None` where it has none from the scheduler.
    pub fn diagnostics(&self, _app: AppId, _moment: Moment) -> Option<String> {
        todo!()
    }
}

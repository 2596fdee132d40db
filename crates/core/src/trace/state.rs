//! Nodes, queues, users and apps as they stand at a moment.

use super::{
    AppId, Moment, NodeId, PartitionId, QueueId, Trace, UserId,
    history::{AppState, PartHistory, Pass, UserState},
};
use crate::{
    policy::{Amount, QueueAmLimit, QueueRules, UserAmLimit, UserLimit, UserLimitInputs},
    scene::{Capacity, Formula, OrderingPolicy},
};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct NodeAt {
    /// What its containers leave. A reservation takes none of it.
    pub free: Amount,
    pub reserved_for: Option<AppId>,
}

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

impl Status {
    /// The word that `yarnscope trace` prints.
    pub fn name(self) -> &'static str {
        match self {
            Self::Running => "running",
            Self::Finished => "finished",
            Self::Killed => "killed",
            Self::Rejected => "rejected",
            Self::Activated => "activated",
            Self::QueueAmLimit => "queue_am_limit",
            Self::UserAmLimit => "user_am_limit",
            Self::MaxParallelApps => "max_parallel_apps",
            Self::NoNodes => "no_nodes",
        }
    }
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
    pub partition: PartitionId,
    /// The `task_number` that its container will have.
    pub task_number: u32,
    /// Containers outstanding, in all groups.
    pub outstanding: u32,
}

/// Containers of one group that an attempt still needs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Waiting {
    pub group: u32,
    pub size: Amount,
    pub count: u32,
    /// False for tasks that the AM has yet to ask for.
    pub is_asked: bool,
}

impl Trace {
    /// The app's outstanding requests in the order in which they are served, then those to come.
    pub fn line_of(&self, app: AppId, moment: Moment) -> Vec<Waiting> {
        let history = &self.history.apps[app.index()];
        let is_live = |state: &&AppState| {
            !matches!(state.status, Status::Finished | Status::Killed | Status::Rejected)
        };
        let Some(state) = history.states.at(moment.seq).filter(is_live) else { return Vec::new() };
        let of_groups = |is_asked| {
            (0..).zip(history.sizes.iter().zip(&history.needs)).map(
                move |(group, (&size, needs))| {
                    let need = needs.or_default_at(moment.seq);
                    let count = match (group, is_asked) {
                        (0, true) => u32::from(state.outstanding > 0 && state.next_group == 0),
                        (_, true) => need.asked,
                        (_, false) => need.unasked,
                    };
                    Waiting { group, size, count, is_asked }
                },
            )
        };
        of_groups(true).chain(of_groups(false)).filter(|waiting| waiting.count > 0).collect()
    }

    pub fn node_at(&self, node: NodeId, moment: Moment) -> NodeAt {
        self.history.nodes[node.index()].or_default_at(moment.seq)
    }

    /// On the default partition.
    pub fn queue_at(&self, queue: QueueId, moment: Moment) -> QueueAt {
        self.queue_in(queue, PartitionId::DEFAULT, moment)
    }

    pub fn queue_in(&self, queue: QueueId, partition: PartitionId, moment: Moment) -> QueueAt {
        let rules = self.rules_in(queue, partition, moment.seq);
        let pass = self.pass_in(queue, partition, moment.seq);
        QueueAt {
            capacity: rules.capacity,
            maximum_capacity: rules.maximum_capacity,
            guarantee: rules.guarantee,
            maximum: rules.maximum,
            used: self.used_in(queue, partition, moment.seq),
            am_used: pass.map_or(Amount::ZERO, |pass| pass.am_used),
            am_limit: pass.map(|pass| pass.am_limit).unwrap_or_default(),
            user_limit_factor: rules.factor,
            minimum_user_limit_percent: rules.minimum_percent,
            max_apps: rules.max_apps,
            max_apps_per_user: rules.max_apps_per_user,
            ordering_policy: rules.ordering_policy,
            is_stopped: rules.is_stopped,
        }
    }

    /// On the default partition.
    pub fn user_at(&self, queue: QueueId, user: UserId, moment: Moment) -> UserAt {
        self.user_in(queue, user, PartitionId::DEFAULT, moment)
    }

    pub fn user_in(
        &self,
        queue: QueueId,
        user: UserId,
        partition: PartitionId,
        moment: Moment,
    ) -> UserAt {
        let state = self.user_state_in(queue, user, partition, moment.seq);
        let limit = self.user_limit_in(queue, user, partition, moment.seq);
        let rules = self.rules_in(queue, partition, moment.seq);
        let pass = self.pass_in(queue, partition, moment.seq);
        let queue_limit = pass.map_or(Amount::ZERO, |pass| pass.am_limit.limit);
        let user_count = self.history.queues[queue.index()].user_count.or_default_at(moment.seq);
        UserAt {
            has_record: state.has_record,
            is_active: state.is_active,
            believed: state.believed,
            held: state.held,
            am_used: state.am_used,
            attempts: state.attempts,
            limit,
            am_limit: UserAmLimit::new(
                self.scale_at(moment.seq),
                rules,
                queue_limit,
                user_count,
                limit.weight,
            ),
        }
    }

    /// The user limit that `formula` gives on this moment's inputs, whichever the run uses.
    pub fn user_limit_under(
        &self,
        formula: Formula,
        queue: QueueId,
        user: UserId,
        partition: PartitionId,
        moment: Moment,
    ) -> UserLimit {
        let inputs = self.user_limit_inputs(queue, partition, moment.seq);
        UserLimitInputs { formula, ..inputs }
            .limit(inputs.rules.weight_of(&self.users[user.index()]))
    }

    pub fn user_limit_in(
        &self,
        queue: QueueId,
        user: UserId,
        partition: PartitionId,
        seq: u32,
    ) -> UserLimit {
        let inputs = self.user_limit_inputs(queue, partition, seq);
        inputs.limit(inputs.rules.weight_of(&self.users[user.index()]))
    }

    pub(super) fn user_limit_inputs(
        &self,
        queue: QueueId,
        partition: PartitionId,
        seq: u32,
    ) -> UserLimitInputs<'_> {
        UserLimitInputs {
            formula: self.formula,
            scale: self.scale_at(seq),
            rules: self.rules_in(queue, partition, seq),
            queue_used: self.used_in(queue, partition, seq),
            totals: self.part(queue, partition).totals.or_default_at(seq),
            is_borrowed: false,
        }
    }

    /// `None` before it is submitted.
    pub fn app_at(&self, app: AppId, moment: Moment) -> Option<AppAt> {
        let history = &self.history.apps[app.index()];
        let state = history.states.at(moment.seq)?;
        let request = || Request {
            group: state.next_group,
            size: history.sizes[state.next_group as usize],
            partition: self.apps[app.index()].partitions[state.next_group as usize],
            task_number: if state.next_group == 0 { 0 } else { state.tasks_granted + 1 },
            outstanding: state.outstanding,
        };
        Some(AppAt {
            status: state.status,
            attempt: state.attempt,
            is_between_attempts: state.is_between_attempts,
            used: state.used,
            next_request: (state.outstanding > 0).then(request),
        })
    }

    pub(super) fn part(&self, queue: QueueId, partition: PartitionId) -> &PartHistory {
        &self.history.queues[queue.index()].parts[partition]
    }

    pub fn rules_at(&self, queue: QueueId, seq: u32) -> &QueueRules {
        self.rules_in(queue, PartitionId::DEFAULT, seq)
    }

    /// A queue that has yet to be created has a share of nothing.
    pub fn rules_in(&self, queue: QueueId, partition: PartitionId, seq: u32) -> &QueueRules {
        self.part(queue, partition).rules.at(seq).expect("a queue has rules from the start")
    }

    pub fn used_in(&self, queue: QueueId, partition: PartitionId, seq: u32) -> Amount {
        self.part(queue, partition).used.or_default_at(seq)
    }

    /// `None` for a parent queue.
    fn pass_in(&self, queue: QueueId, partition: PartitionId, seq: u32) -> Option<&Pass> {
        self.part(queue, partition).passes.at(seq)
    }

    pub fn user_state_in(
        &self,
        queue: QueueId,
        user: UserId,
        partition: PartitionId,
        seq: u32,
    ) -> UserState {
        let history = &self.history.queues[queue.index()];
        let place = history.places.get(&user);
        place.map(|&place| history.users[place][partition].or_default_at(seq)).unwrap_or_default()
    }
}

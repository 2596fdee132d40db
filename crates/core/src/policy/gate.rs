//! The scheduler's checks as values. It decides by these, and every view only formats them.

use super::{Amount, Scale};
use crate::{ids::QueueId, scene::Calculator};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gate {
    pub check: Check,
    pub outcome: Outcome,
    pub measure: Measure,
    /// Reservations that could be given up, and so are left out of the left side.
    pub credit: Amount,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Passed,
    /// Over an AM limit, but let through as the first app.
    Exempt,
    Failed,
}

/// What decided.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Measure {
    /// Of nodes or apps.
    Count,
    Memory,
    Vcores,
    /// One side's memory against the other's vcores, each as a fraction of the cluster.
    Shares {
        left: f64,
        right: f64,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Check {
    NodesExist {
        count: usize,
    },
    /// `queue` is the one whose limit is tightest.
    ParallelApps {
        queue: QueueId,
        running: u32,
        limit: Option<i32>,
    },
    /// The user's apps in all queues, where that limit is tighter than any queue's.
    UserParallelApps {
        running: u32,
        limit: i32,
    },
    /// `wanted` is the AMs' use with this AM added, as at the pass that decided.
    QueueAmLimit {
        wanted: Amount,
        limit: Amount,
    },
    UserAmLimit {
        wanted: Amount,
        limit: Amount,
    },
    /// `queue` is the leaf or the ancestor that binds; `wanted` is its use with the request added.
    /// `limit` is below the maximum where the queue's parent cannot spare that much.
    QueueMaximum {
        queue: QueueId,
        wanted: Amount,
        limit: Amount,
    },
    UserLimit {
        used: Amount,
        limit: Amount,
    },
    NodeRoom {
        request: Amount,
        most_free: Amount,
    },
}

impl Gate {
    pub fn nodes_exist(count: usize) -> Self {
        Self::new(Check::NodesExist { count }, Measure::Count, count > 0)
    }

    pub fn parallel_apps(queue: QueueId, running: u32, limit: Option<i32>) -> Self {
        let has_slot = limit.is_none_or(|limit| i64::from(running) < i64::from(limit));
        Self::new(Check::ParallelApps { queue, running, limit }, Measure::Count, has_slot)
    }

    pub fn user_parallel_apps(running: u32, limit: i32) -> Self {
        Self::new(
            Check::UserParallelApps { running, limit },
            Measure::Count,
            i64::from(running) < i64::from(limit),
        )
    }

    pub fn queue_am_limit(scale: Scale, wanted: Amount, limit: Amount, is_first: bool) -> Self {
        Self::fitting(Check::QueueAmLimit { wanted, limit }, scale, wanted, limit)
            .waived_if(is_first)
    }

    pub fn user_am_limit(scale: Scale, wanted: Amount, limit: Amount, is_first: bool) -> Self {
        Self::fitting(Check::UserAmLimit { wanted, limit }, scale, wanted, limit)
            .waived_if(is_first)
    }

    /// The queue's use with the request added must stay within `limit`.
    #[inline]
    pub fn queue_maximum(
        scale: Scale,
        queue: QueueId,
        used_with_request: Amount,
        credit: Amount,
        limit: Amount,
    ) -> Self {
        let wanted = used_with_request - credit;
        let check = Check::QueueMaximum { queue, wanted, limit };
        Self { credit, ..Self::fitting(check, scale, wanted, limit) }
    }

    /// A user is refused only when already above the limit, so one container overshoots it.
    #[inline]
    pub fn user_limit(scale: Scale, used: Amount, credit: Amount, limit: Amount) -> Self {
        let used = used - credit;
        let is_above = scale.is_above(used, limit);
        let measure = match scale.calculator {
            Calculator::Memory => Measure::Memory,
            Calculator::Dominant => dominant_measure(scale, used, limit, is_above),
        };
        Self { credit, ..Self::new(Check::UserLimit { used, limit }, measure, !is_above) }
    }

    #[inline]
    pub fn node_room(scale: Scale, request: Amount, free: Amount) -> Self {
        Self::fitting(Check::NodeRoom { request, most_free: free }, scale, request, free)
    }

    #[inline]
    fn new(check: Check, measure: Measure, passes: bool) -> Self {
        let outcome = if passes { Outcome::Passed } else { Outcome::Failed };
        Self { check, outcome, measure, credit: Amount::ZERO }
    }

    /// Each resource that counts must fit. The one that is fullest decides.
    #[inline]
    fn fitting(check: Check, scale: Scale, part: Amount, room: Amount) -> Self {
        let fullness = |part: i64, room: i64| (part > room, part as f64 / room.max(1) as f64);
        let by_vcores = scale.calculator == Calculator::Dominant
            && fullness(part.vcores, room.vcores) > fullness(part.memory_mb, room.memory_mb);
        let measure = if by_vcores { Measure::Vcores } else { Measure::Memory };
        Self::new(check, measure, scale.fits(part, room))
    }

    /// One app may always start, however small the queue.
    fn waived_if(self, is_first: bool) -> Self {
        if is_first && self.fails() { Self { outcome: Outcome::Exempt, ..self } } else { self }
    }

    /// The same user limit for an app that keeps its reservations.
    pub fn without_credit(self, scale: Scale) -> Self {
        let (used, limit) = self.amounts().unwrap_or_default();
        Self::user_limit(scale, used + self.credit, Amount::ZERO, limit)
    }

    /// The gate of a user whose record was deleted, whom Hadoop refuses whatever the figures.
    pub fn failed(self) -> Self {
        Self { outcome: Outcome::Failed, ..self }
    }

    #[inline]
    pub fn fails(self) -> bool {
        self.outcome == Outcome::Failed
    }

    /// What must not pass what. `None` for a gate that counts.
    pub fn amounts(self) -> Option<(Amount, Amount)> {
        match self.check {
            Check::NodesExist { .. }
            | Check::ParallelApps { .. }
            | Check::UserParallelApps { .. } => None,
            Check::QueueAmLimit { wanted, limit }
            | Check::UserAmLimit { wanted, limit }
            | Check::QueueMaximum { wanted, limit, .. } => Some((wanted, limit)),
            Check::UserLimit { used, limit } => Some((used, limit)),
            Check::NodeRoom { request, most_free } => Some((request, most_free)),
        }
    }

    /// The two sides in the gate's measure. The left is the larger where the gate is over.
    pub fn sides(self) -> (f64, f64) {
        let (left, right) = self.amounts().unwrap_or_default();
        match (self.check, self.measure) {
            (Check::NodesExist { count }, _) => (1.0, count as f64),
            (Check::ParallelApps { running, limit, .. }, _) => (
                f64::from(running) + f64::from(self.fails()),
                limit.map_or(f64::INFINITY, f64::from),
            ),
            (Check::UserParallelApps { running, limit }, _) => {
                (f64::from(running) + f64::from(self.fails()), limit.into())
            }
            (_, Measure::Shares { left, right }) => (left, right),
            (_, Measure::Vcores) => (left.vcores as f64, right.vcores as f64),
            _ => (left.memory_mb as f64, right.memory_mb as f64),
        }
    }
}

/// The larger shares decide, unless they tie and the smaller ones put `left` above.
fn dominant_measure(scale: Scale, left: Amount, right: Amount, is_above: bool) -> Measure {
    let larger_first = |amount| {
        let [memory, vcores] = scale.shares(amount);
        let shares = [(Measure::Memory, memory), (Measure::Vcores, vcores)];
        if vcores > memory { [shares[1], shares[0]] } else { shares }
    };
    let (left, right) = (larger_first(left), larger_first(right));
    let deciding = usize::from(is_above && left[0].1 == right[0].1);
    match (left[deciding], right[deciding]) {
        ((ours, _), (theirs, _)) if ours == theirs => ours,
        ((_, left), (_, right)) => Measure::Shares { left, right },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DOMINANT: Scale = Scale {
        calculator: Calculator::Dominant,
        whole: Amount::new(10_240, 10),
        step: Amount::new(1024, 1),
    };

    #[test]
    fn vcores_can_decide_while_memory_fits() {
        let gate = Gate::node_room(DOMINANT, Amount::new(1024, 3), Amount::new(4096, 2));
        assert_eq!((gate.fails(), gate.measure, gate.sides()), (true, Measure::Vcores, (3.0, 2.0)));
    }

    #[test]
    fn a_users_vcores_are_held_against_the_limits_memory_as_shares() {
        let gate =
            Gate::user_limit(DOMINANT, Amount::new(1024, 6), Amount::ZERO, Amount::new(5120, 2));
        assert_eq!((gate.fails(), gate.sides()), (true, (0.6, 0.5)));
    }

    #[test]
    fn reservations_are_left_out_of_a_users_use() {
        let [used, reserved, limit] = [4, 2, 2].map(|count| Amount::new(1024 * count, count));
        let gate = Gate::user_limit(DOMINANT, used, reserved, limit);
        assert_eq!((gate.outcome, gate.sides()), (Outcome::Passed, (2048.0, 2048.0)));
    }
}

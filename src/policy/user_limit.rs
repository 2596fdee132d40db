//! How much one user may hold in a leaf queue.

use super::{Amount, NO_FACTOR, QueueRules, Scale};
use crate::scene::{Formula, Term};

/// The user limit with its working.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct UserLimit {
    pub formula: Formula,
    pub minimum_allocation: Amount,
    pub guarantee: Amount,
    /// The queue's use as the formula sees it.
    pub queue_used: Amount,
    pub active_used: Amount,
    pub active_weights: f32,
    pub minimum_percent: f32,
    /// -1 turns the cap off.
    pub factor: f32,
    pub weight: f32,

    pub capacity: Amount,
    /// Whether `current` comes from the queue's use, not from its capacity.
    pub is_at_capacity: bool,
    pub current: Amount,
    pub even_share: Amount,
    pub minimum_share: Amount,
    /// The larger of the two shares.
    pub share: Amount,
    pub cap: Amount,
    /// The smaller of `share` and `cap`, rounded up.
    pub base: Amount,
    pub limit: Amount,
    /// `Share` or `Cap`.
    pub decided_by: Term,
}

/// A leaf's totals over its users' records.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct UserTotals {
    /// The users' use as a fraction of the cluster. A running sum, with its rounding errors.
    pub consumed_ratio: f32,
    pub active_used: Amount,
    pub active_weights: f32,
}

/// What the formula reads.
#[derive(Clone, Copy, Debug)]
pub struct UserLimitInputs<'a> {
    pub formula: Formula,
    pub scale: Scale,
    pub rules: &'a QueueRules,
    pub queue_used: Amount,
    pub totals: UserTotals,
}

impl UserLimitInputs<'_> {
    /// The limit that the scheduler enforces on a user of this weight.
    pub fn limit(self, weight: f32) -> UserLimit {
        self.work_out(weight, None)
    }

    /// The limit, before weighting, that preemption uses: it shares among all users, active or not.
    pub fn base_among_all(self, all_weights: f32) -> Amount {
        self.work_out(1.0, Some(all_weights)).base
    }

    fn work_out(self, weight: f32, all_weights: Option<f32>) -> UserLimit {
        let Self { formula, scale, rules, totals, .. } = self;
        let (capacity, queue_used, next_container) = match formula {
            Formula::Hadoop => (
                scale.max(rules.guarantee, scale.step),
                scale.times_rounded_up(scale.whole, totals.consumed_ratio),
                scale.step,
            ),
            Formula::Article => (rules.guarantee, self.queue_used, Amount::ZERO),
        };
        let is_at_capacity = !scale.is_above(capacity, queue_used);
        let current = if is_at_capacity { queue_used + next_container } else { capacity };
        let shared = match (formula, all_weights) {
            (Formula::Hadoop, None) => totals.active_used + next_container,
            _ => current,
        };
        let even_share = scale.shared_among(shared, all_weights.unwrap_or(totals.active_weights));
        let minimum_share = scale
            .each(current.times(rules.minimum_percent), |value, _| value.saturating_add(99) / 100);
        let share = scale.max(even_share, minimum_share);
        let cap = if rules.factor == NO_FACTOR || rules.guarantee == Amount::ZERO {
            scale.round_down(rules.maximum)
        } else {
            capacity.times(rules.factor)
        };
        let base = scale.round_up(scale.min(share, cap));
        UserLimit {
            formula,
            minimum_allocation: scale.step,
            guarantee: rules.guarantee,
            queue_used,
            active_used: totals.active_used,
            active_weights: totals.active_weights,
            minimum_percent: rules.minimum_percent,
            factor: rules.factor,
            weight,
            capacity,
            is_at_capacity,
            current,
            even_share,
            minimum_share,
            share,
            cap,
            base,
            limit: weighted_limit(formula, scale, base, weight),
            // On a tie the cap decides, since a larger share would change nothing.
            decided_by: if scale.is_above(cap, share) { Term::Share } else { Term::Cap },
        }
    }
}

/// The last step of the formula. Hadoop rounds down again.
pub fn weighted_limit(formula: Formula, scale: Scale, base: Amount, weight: f32) -> Amount {
    match formula {
        Formula::Hadoop => scale.round_down(base.times(weight)),
        Formula::Article => base.times(weight),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::{Capacity, Queue, Scheduler};

    fn limit(
        formula: Formula,
        cluster_mb: i64,
        queue: Queue,
        used_mb: i64,
        weight: f32,
    ) -> UserLimit {
        let scale = Scale {
            whole: Amount::new(cluster_mb, 24),
            step: Amount::new(1024, 1),
            ..Scale::default()
        };
        let scheduler = Scheduler::default();
        let root = QueueRules::of_root(&Queue::default(), &scheduler, scale.whole);
        let rules = &root.of_children(&[&queue], &scheduler, scale)[0];
        let totals = UserTotals {
            consumed_ratio: used_mb as f32 / cluster_mb as f32,
            active_used: Amount::new(used_mb.min(8192), 4),
            active_weights: 3.5,
        };
        let queue_used = Amount::new(used_mb, 1);
        UserLimitInputs { formula, scale, rules, queue_used, totals }.limit(weight)
    }

    fn queue(percent: f32, factor: f32, minimum_percent: f32) -> Queue {
        Queue {
            capacity: Some(Capacity::Percent(percent)),
            user_limit_factor: Some(factor),
            minimum_user_limit_percent: Some(minimum_percent),
            ..Queue::default()
        }
    }

    #[test]
    fn the_share_of_the_cluster_is_rounded_up() {
        for formula in [Formula::Hadoop, Formula::Article] {
            let ten = limit(formula, 12_288, queue(10.0, 1.0, 100.0), 0, 1.0);
            assert_eq!((ten.guarantee.memory_mb, ten.limit.memory_mb), (1228, 2048));
            let five = limit(formula, 12_288, queue(5.0, 1.0, 100.0), 0, 1.0);
            assert_eq!((five.guarantee.memory_mb, five.limit.memory_mb), (614, 1024));
        }
    }

    #[test]
    fn the_factor_multiplies_the_cap() {
        for formula in [Formula::Hadoop, Formula::Article] {
            let with = |factor| limit(formula, 27_648, queue(10.0, factor, 100.0), 8192, 1.0);
            assert_eq!((with(1.0).limit.memory_mb, with(2.0).limit.memory_mb), (3072, 6144));
            assert_eq!((with(2.0).decided_by, with(100.0).decided_by), (Term::Cap, Term::Share));
        }
    }

    #[test]
    fn the_two_formulas_weigh_five_users_differently() {
        let of = |formula, weight| limit(formula, 27_648, queue(10.0, 100.0, 25.0), 26_624, weight);
        let article = of(Formula::Article, 0.5);
        assert_eq!((article.even_share.memory_mb, article.base.memory_mb), (7607, 8192));
        assert_eq!(article.limit.memory_mb, 4096);
        assert_eq!(of(Formula::Article, 3.0).limit.memory_mb, 24_576);
        assert_eq!(of(Formula::Hadoop, 0.5).limit.memory_mb, 3072);
        assert_eq!(of(Formula::Hadoop, 3.0).limit.memory_mb, 21_504);
    }
}

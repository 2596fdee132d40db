//! How much one user may hold in a leaf queue, in the articles' four steps.

use super::{Amount, QueueRules, Scale};
use crate::scene::{Formula, Term};

/// The user limit with its working.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct UserLimit {
    pub formula: Formula,
    pub minimum_allocation: Amount,
    /// What Hadoop 3 adds for the request: one minimum allocation. The articles add nothing.
    pub next_container: Amount,
    pub guarantee: Amount,
    pub maximum: Amount,
    /// The queue's use as the formula sees it.
    pub queue_used: Amount,
    pub active_used: Amount,
    pub active_weights: f32,
    pub minimum_percent: f32,
    pub factor: f32,
    pub weight: f32,

    pub capacity: Amount,
    /// Whether `current` comes from the queue's use, not from its capacity.
    pub is_at_capacity: bool,
    pub current: Amount,
    /// What is divided by the active users' weights.
    pub shared: Amount,
    pub even_share: Amount,
    pub minimum_share: Amount,
    /// The larger of the two shares.
    pub share: Amount,
    pub cap_rule: CapRule,
    pub cap: Amount,
    /// The smaller of `share` and `cap`, rounded up.
    pub base: Amount,
    pub limit: Amount,
    /// `Share` or `Cap`.
    pub decided_by: Term,
}

/// Where the cap comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CapRule {
    /// The capacity times `user_limit_factor`.
    Factor,
    /// The queue's maximum, since the factor is -1.
    NoFactor,
    /// The queue's maximum, since it is guaranteed nothing.
    NoGuarantee,
    /// The whole partition, since it is a shared label that the request did not ask for.
    Borrowed,
}

/// A leaf's totals over its users' records.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct UserTotals {
    /// The users' use as a fraction of the partition. A running sum, with its rounding errors.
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
    /// Whether the request is placed on a shared label that it did not ask for.
    pub is_borrowed: bool,
}

impl UserLimitInputs<'_> {
    /// The limit that the scheduler enforces on a user of this weight.
    #[inline]
    pub fn limit(mut self, weight: f32) -> UserLimit {
        self.scale = self.scale.of(self.rules.whole);
        let Self { formula, scale, rules, totals, .. } = self;
        let capacity = self.capacity();
        let (current, is_at_capacity) = self.current(capacity);
        let shared = self.shared(current);
        let [even_share, minimum_share] = self.shares(current, shared, totals.active_weights);
        let share = scale.max(even_share, minimum_share);
        let (cap, cap_rule) = self.cap(capacity);
        let base = scale.round_up(scale.min(share, cap));
        UserLimit {
            formula,
            minimum_allocation: scale.step,
            next_container: self.next_container(),
            guarantee: rules.guarantee,
            maximum: rules.maximum,
            queue_used: self.queue_used(),
            active_used: totals.active_used,
            active_weights: totals.active_weights,
            minimum_percent: rules.minimum_percent,
            factor: rules.factor,
            weight,
            capacity,
            is_at_capacity,
            current,
            shared,
            even_share,
            minimum_share,
            share,
            cap_rule,
            cap,
            base,
            limit: weighted_limit(formula, scale, base, weight),
            // On a tie the cap decides, since a larger share would change nothing.
            decided_by: if scale.is_above(cap, share) { Term::Share } else { Term::Cap },
        }
    }

    /// Step 1: the queue's share of the partition. Hadoop 3 takes at least one minimum allocation.
    fn capacity(self) -> Amount {
        match self.formula {
            Formula::Article => self.rules.guarantee,
            Formula::Hadoop => self.scale.max(self.rules.guarantee, self.scale.step),
        }
    }

    /// Step 2: the capacity, or the queue's use once it has reached that. Hadoop 3 adds the next
    /// container to the use.
    fn current(self, capacity: Amount) -> (Amount, bool) {
        let used = self.queue_used();
        let is_at_capacity = !self.scale.is_above(capacity, used);
        (if is_at_capacity { used + self.next_container() } else { capacity }, is_at_capacity)
    }

    /// Step 3: the larger of an even share by weight, and the minimum percent of `current`.
    fn shares(self, current: Amount, shared: Amount, weights: f32) -> [Amount; 2] {
        let hundredfold = current.times(self.rules.minimum_percent);
        let minimum = self.scale.each(hundredfold, |value, _| value.saturating_add(99) / 100);
        [self.scale.shared_among(shared, weights), minimum]
    }

    /// The articles share `current` evenly. Hadoop 3 shares only what the active users hold.
    fn shared(self, current: Amount) -> Amount {
        match self.formula {
            Formula::Article => current,
            Formula::Hadoop => self.totals.active_used + self.next_container(),
        }
    }

    /// Step 4: the share is held to this cap, rounded up and weighted.
    fn cap(self, capacity: Amount) -> (Amount, CapRule) {
        let maximum = || self.scale.round_down(self.rules.maximum);
        if self.is_borrowed {
            (self.rules.whole, CapRule::Borrowed)
        } else if !self.rules.has_factor() {
            (maximum(), CapRule::NoFactor)
        } else if self.rules.guarantee == Amount::ZERO && self.rules.release.lifts_the_cap() {
            (maximum(), CapRule::NoGuarantee)
        } else {
            (capacity.times(self.rules.factor), CapRule::Factor)
        }
    }

    /// Hadoop 3 takes it from the users' records, as a fraction of the partition.
    fn queue_used(self) -> Amount {
        match self.formula {
            Formula::Article => self.queue_used,
            Formula::Hadoop => {
                self.scale.times_rounded_up(self.scale.whole, self.totals.consumed_ratio)
            }
        }
    }

    fn next_container(self) -> Amount {
        match self.formula {
            Formula::Article => Amount::ZERO,
            Formula::Hadoop => self.scale.step,
        }
    }

    /// Preemption's variant, before weighting: it shares `current` among all users, active or not.
    pub fn base_among_all(mut self, all_weights: f32) -> Amount {
        self.scale = self.scale.of(self.rules.whole);
        let (scale, capacity) = (self.scale, self.capacity());
        let (current, _) = self.current(capacity);
        let [even_share, minimum_share] = self.shares(current, current, all_weights);
        scale.round_up(scale.min(scale.max(even_share, minimum_share), self.cap(capacity).0))
    }
}

/// The end of step 4. Hadoop 3 rounds down again.
pub fn weighted_limit(formula: Formula, scale: Scale, base: Amount, weight: f32) -> Amount {
    match formula {
        Formula::Hadoop => scale.round_down(base.times(weight)),
        Formula::Article => base.times(weight),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        ids::{ByPartition, PartitionId},
        policy::Site,
        scene::{Capacity, Queue, Run},
    };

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
        let site = Site::of(&Run::default());
        let root =
            site.root(&Queue::default(), &ByPartition::from_fn(1, |_| scale.whole), |_| true);
        let rules = &site.children(&root, &[&queue], 0, scale)[0][PartitionId::DEFAULT];
        let totals = UserTotals {
            consumed_ratio: used_mb as f32 / cluster_mb as f32,
            active_used: Amount::new(used_mb.min(8192), 4),
            active_weights: 3.5,
        };
        let queue_used = Amount::new(used_mb, 1);
        UserLimitInputs { formula, scale, rules, queue_used, totals, is_borrowed: false }
            .limit(weight)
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
    fn without_a_factor_or_a_guarantee_the_cap_is_the_queues_maximum() {
        let capped = |percent, factor| {
            let maximum_capacity = Some(Capacity::Percent(50.0));
            let queue = Queue { maximum_capacity, ..queue(percent, factor, 100.0) };
            let limit = limit(Formula::Hadoop, 12_288, queue, 6144, 1.0);
            (limit.share.memory_mb, limit.cap_rule, limit.base.memory_mb)
        };
        assert_eq!(capped(10.0, -1.0), (7168, CapRule::NoFactor, 6144));
        assert_eq!(capped(0.0, 1.0), (7168, CapRule::NoGuarantee, 6144));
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

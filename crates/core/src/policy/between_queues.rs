//! Preemption between queues: what each should hold, and so what each leaf must give up.

use super::{Amount, QueueRules, Scale};
use crate::scene::{Calculator, Preemption};

const ONE: Amount = Amount::new(1, 1);

/// A queue as a preemption round sees it. In a list of these, each comes after its parent.
#[derive(Clone, Debug)]
pub struct QueueClaim {
    pub rules: QueueRules,
    pub children: Vec<usize>,
    pub used: Amount,
    /// For a leaf, what its apps ask for, as far as their users' limits allow.
    pub demand: Amount,
    /// The same, less what they have reserved.
    pub unreserved_demand: Amount,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Redistribution {
    /// What each queue gives up in this round; only leaves give.
    pub to_give: Vec<Amount>,
    /// The queues that wanted more while there was some to offer, in the order found.
    pub underserved: Vec<usize>,
}

/// The claims are on one partition. `budget` is the most that one round may take from the whole cluster.
pub fn redistribute(
    scale: Scale,
    settings: &Preemption,
    budget: Amount,
    claims: Vec<QueueClaim>,
) -> Redistribution {
    let scale = Scale { step: ONE, ..scale };
    let zeroes = vec![Amount::ZERO; claims.len()];
    let mut plan = Plan {
        untouchable: zeroes.clone(),
        ideal: zeroes.clone(),
        excess: zeroes,
        is_underserved: vec![false; claims.len()],
        underserved: Vec::new(),
        claims,
    };
    plan.sum_upwards(scale.of(plan.claims[0].rules.whole));
    plan.ideal[0] = plan.claims[0].rules.guarantee;
    for parent in 0..plan.claims.len() {
        plan.share_out(Scale { whole: plan.ideal[parent], ..scale }, parent, budget);
    }
    let to_give = plan.claims.iter().zip(&plan.excess).map(|(claim, &excess)| {
        let tolerated = claim.rules.guarantee.times(1.0 + settings.max_ignored_over_capacity);
        let gives = claim.children.is_empty() && claim.rules.is_preemptable;
        if gives && scale.is_above(claim.used, tolerated) && scale.is_positive(excess) {
            scale.times_rounded_up(excess, settings.natural_termination_factor)
        } else {
            Amount::ZERO
        }
    });
    Redistribution { to_give: to_give.collect(), underserved: plan.underserved }
}

struct Plan {
    claims: Vec<QueueClaim>,
    /// Use above the guarantee that may not be preempted.
    untouchable: Vec<Amount>,
    ideal: Vec<Amount>,
    excess: Vec<Amount>,
    is_underserved: Vec<bool>,
    underserved: Vec<usize>,
}

impl Plan {
    fn sum_upwards(&mut self, scale: Scale) {
        let mut preemptable = vec![Amount::ZERO; self.claims.len()];
        for queue in (0..self.claims.len()).rev() {
            let claim = &self.claims[queue];
            let extra = scale.max(claim.used - claim.rules.guarantee, Amount::ZERO);
            if claim.children.is_empty() {
                let kind = if claim.rules.is_preemptable {
                    &mut preemptable
                } else {
                    &mut self.untouchable
                };
                kind[queue] = extra;
                continue;
            }
            let below = claim.children.iter().map(|&child| preemptable[child]).sum();
            if scale.is_above(extra, below) {
                self.untouchable[queue] = extra - below;
            }
            preemptable[queue] = scale.min(below, extra);
            let children = || claim.children.iter().map(|&child| &self.claims[child]);
            let demand = children().map(|child| child.demand).sum();
            let unreserved_demand = children().map(|child| child.unreserved_demand).sum();
            self.claims[queue].demand = demand;
            self.claims[queue].unreserved_demand = unreserved_demand;
        }
    }

    /// Shares the parent's ideal, `scale.whole`, among its children.
    fn share_out(&mut self, scale: Scale, parent: usize, budget: Amount) {
        let children = self.claims[parent].children.clone();
        let (guaranteed, others): (Vec<_>, Vec<_>) = children
            .iter()
            .partition(|&&child| scale.is_positive(self.claims[child].rules.guarantee));
        let left = self.fill(scale, &guaranteed, scale.whole, false);
        if scale.is_positive(left) {
            self.fill(scale, &others, left, true);
        }

        let over = children.iter().map(|&child| (self.claims[child].used, self.ideal[child]));
        let needed = over
            .filter(|&(used, ideal)| scale.is_above(used, ideal))
            .map(|(used, ideal)| used - ideal)
            .sum();
        let affordable =
            if scale.is_above(needed, budget) { scale.divide(budget, needed) } else { 1.0 };
        for child in children {
            let QueueClaim { used, demand, ref rules, .. } = self.claims[child];
            let kept = scale.max(scale.min(used + demand, rules.guarantee), self.ideal[child]);
            if scale.is_above(used, kept) {
                self.excess[child] = (used - kept).times(affordable);
            }
        }
    }

    /// Offers `free` to the worst-served queues first, until it is gone or nobody wants more.
    /// Returns what Hadoop takes to be left, which counts only the first offer.
    fn fill(&mut self, scale: Scale, queues: &[usize], mut free: Amount, evenly: bool) -> Amount {
        let mut wanting = Vec::new();
        for &queue in queues {
            let QueueClaim { used, demand, ref rules, .. } = self.claims[queue];
            self.ideal[queue] = if scale.is_above(used, rules.guarantee) {
                rules.guarantee.min_each(used) + self.untouchable[queue]
            } else {
                used
            };
            free -= self.ideal[queue];
            if scale.is_above(used + demand, self.ideal[queue]) {
                wanting.push(queue);
            }
        }
        let mut after_first_offer = None;
        while !wanting.is_empty() && scale.is_positive(free) {
            self.sort_by_need(scale, &mut wanting);
            let worst = self.served(scale, wanting[0]);
            let is_tied = |&&queue: &&usize| self.served(scale, queue).total_cmp(&worst).is_eq();
            let tied = wanting.iter().take_while(is_tied).count();
            wanting.iter().take(tied + 1).for_each(|&queue| self.note_underserved(queue));
            let portions = self.portions(scale, &wanting, free, evenly);
            let neediest: Vec<usize> = wanting.drain(..tied).collect();
            for (queue, portion) in neediest.into_iter().zip(portions) {
                if !scale.has_any(free) {
                    break;
                }
                let accepted = self.offer(scale, queue, portion.min_each(free));
                if scale.is_positive(accepted) {
                    wanting.push(queue);
                }
                after_first_offer.get_or_insert(free - accepted);
                free = (free - accepted).at_least_zero();
            }
        }
        self.sort_by_need(scale, &mut wanting);
        wanting.into_iter().for_each(|queue| self.note_underserved(queue));
        after_first_offer.unwrap_or(free)
    }

    fn served(&self, scale: Scale, queue: usize) -> f32 {
        let guarantee = self.claims[queue].rules.guarantee;
        if scale.is_positive(guarantee) {
            scale.divide(self.ideal[queue], guarantee)
        } else {
            f32::MAX
        }
    }

    fn sort_by_need(&self, scale: Scale, queues: &mut [usize]) {
        queues.sort_by(|&left, &right| {
            self.served(scale, left).total_cmp(&self.served(scale, right)).then(left.cmp(&right))
        });
    }

    fn note_underserved(&mut self, queue: usize) {
        if !std::mem::replace(&mut self.is_underserved[queue], true) {
            self.underserved.push(queue);
        }
    }

    /// Splits `free` among `queues` in proportion to their guarantees, resource by resource.
    fn portions(&self, scale: Scale, queues: &[usize], free: Amount, evenly: bool) -> Vec<Amount> {
        let all = || queues.iter().map(|&queue| &self.claims[queue].rules);
        let shares: f32 = all().map(|rules| rules.share).sum();
        let split = |resource: fn(Amount) -> i64| {
            let total = resource(all().map(|rules| rules.guarantee).sum());
            let rounded_away =
                all().any(|rules| resource(rules.guarantee) == 0 && rules.share != 0.0);
            all().map(move |rules| {
                let fraction = if !evenly && !rules.release.shares_what_rounds_away() {
                    resource(rules.guarantee) as f32 / total.max(1) as f32
                } else if evenly || total == 0 || shares == 0.0 {
                    1.0 / queues.len() as f32
                } else if rounded_away {
                    rules.share / shares
                } else {
                    resource(rules.guarantee) as f32 / total as f32
                };
                let product = resource(free) as f64 * f64::from(fraction);
                match scale.calculator {
                    Calculator::Memory => (product + 0.5) as i64,
                    Calculator::Dominant => product.ceil() as i64,
                }
            })
        };
        let pairs = split(|amount| amount.memory_mb).zip(split(|amount| amount.vcores));
        pairs.map(|(memory_mb, vcores)| Amount::new(memory_mb, vcores)).collect()
    }

    /// A leaf never takes more than the larger of its use and its guarantee, so use above the
    /// guarantees is not evened out.
    fn offer(&mut self, scale: Scale, queue: usize, offered: Amount) -> Amount {
        let (claim, ideal) = (&self.claims[queue], self.ideal[queue]);
        let wanted = scale.min(offered, claim.used + claim.unreserved_demand - ideal);
        let mut accepted = (claim.rules.maximum - ideal).at_least_zero().min_each(wanted);
        if claim.children.is_empty() {
            let entitled = scale.max(claim.used, claim.rules.guarantee) - ideal;
            accepted = scale.min(accepted, scale.max(entitled, Amount::ZERO));
        }
        accepted = accepted.at_least_zero().min_each(offered);
        self.ideal[queue] += accepted;
        accepted
    }
}

/// What is still to be taken from one leaf in a round.
#[derive(Clone, Copy, Debug)]
pub struct ToObtain {
    owed: Option<Amount>,
    /// Whether to stop as soon as any one resource is paid, as preemption within a queue does.
    is_conservative: bool,
}

impl ToObtain {
    pub fn new(scale: Scale, owed: Amount, is_conservative: bool) -> Self {
        Self { owed: Some(owed).filter(|&owed| scale.is_positive(owed)), is_conservative }
    }

    pub fn is_paid(self) -> bool {
        self.owed.is_none()
    }

    /// Counts a container of `size` towards it and against `budget`, if it helps and fits.
    pub fn take(&mut self, scale: Scale, size: Amount, budget: &mut Amount) -> bool {
        let Some(owed) = self.owed else { return false };
        let helps = if self.is_conservative {
            scale.has_each(owed)
        } else {
            scale.is_above(owed.at_least_zero(), (owed - size).at_least_zero())
        };
        if !helps || !scale.fits(size, *budget) {
            return false;
        }
        *budget -= size;
        *self = Self::new(scale, owed - size, self.is_conservative);
        true
    }
}

//! How each limit comes about: named lines, each with its formula over the figures that went in.

use super::{Amount, CapRule, QueueAmLimit, UserAmLimit, UserLimit};
use crate::scene::{Formula, Term};

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub name: Quantity,
    pub value: Value,
    pub formula: Expr,
    /// Why the formula is not the usual one.
    pub case: Option<Case>,
    /// Whether this is the smaller of two bounds, and so the one to change.
    pub decides: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    Term(Term),
    Guarantee,
    Maximum,
    Partition,
    MinimumAllocation,
    QueueUsed,
    ActiveUsed,
    ActiveWeights,
    MinimumPercent,
    Factor,
    Weight,
    /// The queue's maximum, less what other queues use.
    Reach,
    AmBasis,
    AmPercent,
    QueueAmLimit,
    /// One user's part, where all have the same.
    EvenPart,
    UserShare,
    OwnAmLimit,
    UserAmLimit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    Amount(Amount),
    Number(f32),
    /// From 0 to 100.
    Percent(f32),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Of(Quantity, Value),
    Max(Box<[Self; 2]>),
    Min(Box<[Self; 2]>),
    Sum(Box<[Self; 2]>),
    Times(Box<[Self; 2]>),
    Over(Box<[Self; 2]>),
    /// To a multiple of the minimum allocation.
    RoundUp(Box<Self>),
    RoundDown(Box<Self>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Case {
    BelowCapacity {
        queue_used: Amount,
    },
    NoActiveUser,
    NoFactor,
    NoGuarantee,
    /// The request is placed on a shared label that it did not ask for.
    Borrowed,
    /// A user's share of the queue is at most all of it.
    WholeQueue,
}

impl Quantity {
    pub fn term(self) -> Option<Term> {
        if let Self::Term(term) = self { Some(term) } else { None }
    }

    fn amount(self, amount: Amount) -> Expr {
        Expr::Of(self, Value::Amount(amount))
    }

    fn number(self, number: f32) -> Expr {
        Expr::Of(self, Value::Number(number))
    }

    fn percent(self, percent: f32) -> Expr {
        Expr::Of(self, Value::Percent(percent))
    }

    fn is(self, amount: Amount, formula: Expr) -> Line {
        Line { name: self, value: Value::Amount(amount), formula, case: None, decides: false }
    }
}

impl Expr {
    fn max(self, other: Self) -> Self {
        Self::Max(Box::new([self, other]))
    }

    fn min(self, other: Self) -> Self {
        Self::Min(Box::new([self, other]))
    }

    fn plus(self, other: Self) -> Self {
        Self::Sum(Box::new([self, other]))
    }

    fn times(self, other: Self) -> Self {
        Self::Times(Box::new([self, other]))
    }

    fn over(self, other: Self) -> Self {
        Self::Over(Box::new([self, other]))
    }

    fn rounded_up(self) -> Self {
        Self::RoundUp(Box::new(self))
    }

    fn rounded_down_if(self, is_so: bool) -> Self {
        if is_so { Self::RoundDown(Box::new(self)) } else { self }
    }
}

impl Line {
    fn because(self, case: Case) -> Self {
        Self { case: Some(case), ..self }
    }

    fn deciding_if(self, decides: bool) -> Self {
        Self { decides, ..self }
    }
}

impl UserLimit {
    /// One line for each `Term`, in order.
    pub fn working(&self) -> Vec<Line> {
        use Quantity::{
            ActiveUsed, ActiveWeights, Factor, Guarantee, Maximum, MinimumAllocation,
            MinimumPercent, QueueUsed, Weight,
        };
        let [capacity, current, share, cap, base, limit] =
            [Term::Capacity, Term::Current, Term::Share, Term::Cap, Term::Base, Term::Limit]
                .map(Quantity::Term);
        let is_hadoop = self.formula == Formula::Hadoop;
        let step = || MinimumAllocation.amount(self.minimum_allocation);
        let guarantee = Guarantee.amount(self.guarantee);
        let queue_used = QueueUsed.amount(self.queue_used);
        let (floored, grown, shared) = if is_hadoop {
            let shared = ActiveUsed.amount(self.active_used).plus(step());
            (guarantee.max(step()), queue_used.plus(step()), shared)
        } else {
            (guarantee, queue_used, current.amount(self.current))
        };
        let current_line = match self.is_at_capacity {
            true => current.is(self.current, grown),
            false => current
                .is(self.current, capacity.amount(self.capacity))
                .because(Case::BelowCapacity { queue_used: self.queue_used }),
        };
        let minimum =
            current.amount(self.current).times(MinimumPercent.percent(self.minimum_percent));
        let share_line = if self.active_weights == 0.0 {
            share.is(self.share, minimum).because(Case::NoActiveUser)
        } else {
            share
                .is(self.share, shared.over(ActiveWeights.number(self.active_weights)).max(minimum))
        };
        let maximum = Maximum.amount(self.maximum);
        let maximum = maximum.rounded_down_if(self.cap.memory_mb != self.maximum.memory_mb);
        let cap_line = match self.cap_rule {
            CapRule::Factor => {
                cap.is(self.cap, capacity.amount(self.capacity).times(Factor.number(self.factor)))
            }
            CapRule::Borrowed => {
                cap.is(self.cap, Quantity::Partition.amount(self.cap)).because(Case::Borrowed)
            }
            CapRule::NoFactor => cap.is(self.cap, maximum).because(Case::NoFactor),
            CapRule::NoGuarantee => cap.is(self.cap, maximum).because(Case::NoGuarantee),
        };
        let weighted = base.amount(self.base).times(Weight.number(self.weight));
        vec![
            capacity.is(self.capacity, floored),
            current_line,
            share_line.deciding_if(Quantity::Term(self.decided_by) == share),
            cap_line.deciding_if(Quantity::Term(self.decided_by) == cap),
            base.is(self.base, share.amount(self.share).min(cap.amount(self.cap)).rounded_up()),
            limit.is(self.limit, weighted.rounded_down_if(is_hadoop && self.weight.fract() != 0.0)),
        ]
    }
}

impl QueueAmLimit {
    pub fn working(&self) -> Vec<Line> {
        use Quantity::*;
        let basis = Reach.amount(self.current_limit).max(Guarantee.amount(self.guarantee));
        let product = AmBasis.amount(self.basis).times(AmPercent.number(self.am_percent));
        vec![AmBasis.is(self.basis, basis), QueueAmLimit.is(self.limit, product.rounded_up())]
    }
}

impl UserAmLimit {
    pub fn working(&self) -> Vec<Line> {
        use Quantity::*;
        let product = Guarantee.amount(self.guarantee).times(AmPercent.number(self.am_percent));
        let mut lines = Vec::new();
        let own = if self.has_factor {
            let even = 100.0 / self.user_count.max(1) as f32;
            let unweighted =
                MinimumPercent.percent(self.minimum_percent).max(EvenPart.percent(even));
            let is_cut = self.minimum_percent.max(even) * self.weight > 100.0;
            lines.push(Line {
                name: UserShare,
                value: Value::Percent(self.user_share * 100.0),
                formula: unweighted.times(Weight.number(self.weight)),
                case: is_cut.then_some(Case::WholeQueue),
                decides: false,
            });
            let product = product.times(UserShare.percent(self.user_share * 100.0));
            OwnAmLimit.is(self.own_limit, product.times(Factor.number(self.factor)).rounded_up())
        } else {
            OwnAmLimit.is(self.own_limit, product.rounded_up()).because(Case::NoFactor)
        };
        let smaller = OwnAmLimit.amount(self.own_limit).min(QueueAmLimit.amount(self.queue_limit));
        lines.push(own.deciding_if(self.limit == self.own_limit));
        lines.push(UserAmLimit.is(self.limit, smaller));
        lines
    }
}

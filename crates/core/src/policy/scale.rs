//! Hadoop's resource calculators: how amounts are compared, divided and rounded.

use std::cmp::Ordering;

use super::Amount;
use crate::scene::Calculator;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Scale {
    pub calculator: Calculator,
    /// What `Dominant` takes shares of: usually the cluster.
    pub whole: Amount,
    /// What amounts are rounded to: usually the minimum allocation.
    pub step: Amount,
}

impl Scale {
    /// The same, taking shares of one partition.
    #[inline]
    pub fn of(self, whole: Amount) -> Self {
        Self { whole, ..self }
    }

    /// `Dominant` compares the larger shares, then the smaller ones.
    #[inline]
    pub fn compare(self, left: Amount, right: Amount) -> Ordering {
        match self.calculator {
            Calculator::Memory => left.memory_mb.cmp(&right.memory_mb),
            Calculator::Dominant => self.compare_shares(left, right),
        }
    }

    fn compare_shares(self, left: Amount, right: Amount) -> Ordering {
        if self.whole == Amount::ZERO {
            return right.is_within(left).cmp(&left.is_within(right));
        }
        let larger_first = |amount| {
            let [memory, vcores] = self.shares(amount);
            (memory.max(vcores), memory.min(vcores))
        };
        larger_first(left).partial_cmp(&larger_first(right)).unwrap_or(Ordering::Equal)
    }

    /// Memory and vcores, each as a fraction of the whole.
    pub(super) fn shares(self, amount: Amount) -> [f64; 2] {
        [(amount.memory_mb, self.whole.memory_mb), (amount.vcores, self.whole.vcores)].map(
            |(part, whole)| if whole == 0 { f64::INFINITY } else { part as f64 / whole as f64 },
        )
    }

    pub fn is_above(self, left: Amount, right: Amount) -> bool {
        self.compare(left, right).is_gt()
    }

    pub fn is_positive(self, amount: Amount) -> bool {
        self.is_above(amount, Amount::ZERO)
    }

    /// One whole operand, the left on a tie.
    pub fn min(self, left: Amount, right: Amount) -> Amount {
        if self.is_above(left, right) { right } else { left }
    }

    /// One whole operand, the left on a tie.
    pub fn max(self, left: Amount, right: Amount) -> Amount {
        if self.is_above(right, left) { right } else { left }
    }

    pub fn fits(self, part: Amount, room: Amount) -> bool {
        part.memory_mb <= room.memory_mb
            && (self.calculator == Calculator::Memory || part.vcores <= room.vcores)
    }

    /// Whether some resource that counts is above zero.
    pub fn has_any(self, amount: Amount) -> bool {
        !self.fits(amount, Amount::ZERO)
    }

    /// Whether every resource that counts is above zero.
    pub fn has_each(self, amount: Amount) -> bool {
        self.fits(Amount::new(1, 1), amount)
    }

    /// The largest quotient of any one resource.
    pub fn ratio(self, part: Amount, whole: Amount) -> f32 {
        let quotient = |part: i64, whole: i64| {
            if part == 0 && whole == 0 { 0.0 } else { part as f32 / whole as f32 }
        };
        let memory = quotient(part.memory_mb, whole.memory_mb);
        match self.calculator {
            Calculator::Memory => memory,
            Calculator::Dominant => memory.max(quotient(part.vcores, whole.vcores)).max(0.0),
        }
    }

    /// The quotient of the two dominant shares.
    pub fn divide(self, part: Amount, whole: Amount) -> f32 {
        let dominant = |amount| {
            self.shares(amount).into_iter().filter(|share| share.is_finite()).fold(0.0, f64::max)
        };
        match self.calculator {
            Calculator::Memory => self.ratio(part, whole),
            Calculator::Dominant => (dominant(part) / dominant(whole)) as f32,
        }
    }

    /// Applies `change` to each resource that counts, with its step. `Memory` leaves one vcore.
    #[inline]
    pub fn each(self, amount: Amount, change: impl Fn(i64, i64) -> i64) -> Amount {
        let memory_mb = change(amount.memory_mb, self.step.memory_mb);
        match self.calculator {
            Calculator::Memory => Amount::new(memory_mb, i64::from(memory_mb > 0)),
            Calculator::Dominant => Amount::new(memory_mb, change(amount.vcores, self.step.vcores)),
        }
    }

    pub fn round_up(self, amount: Amount) -> Amount {
        self.each(amount, round_up)
    }

    pub fn round_down(self, amount: Amount) -> Amount {
        self.each(amount, |value, step| value / step * step)
    }

    /// The calculators round the product differently before they round it up to the step.
    pub fn times_rounded_up(self, amount: Amount, factor: impl Into<f64>) -> Amount {
        let factor = factor.into();
        self.each(amount, |value, step| {
            let product = value as f64 * factor;
            match self.calculator {
                Calculator::Memory => round_up((product + 0.5) as i64, step),
                Calculator::Dominant => round_up((product as f32).ceil() as i64, step),
            }
        })
    }

    /// The quotient's ceiling; zero when there is nobody to share among.
    pub fn shared_among(self, amount: Amount, weights: f32) -> Amount {
        self.each(
            amount,
            |value, _| {
                if weights == 0.0 { 0 } else { (value as f32 / weights).ceil() as i64 }
            },
        )
    }

    /// The size of the container that `request` gets.
    pub fn container_size(self, request: Amount, maximum: Amount) -> Amount {
        self.round_up(request.zip(self.step, i64::max)).min_each(maximum)
    }
}

/// Java's rounding, which moves a negative value towards zero by more than a ceiling would.
fn round_up(value: i64, step: i64) -> i64 {
    value.saturating_add(step - 1) / step * step
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scale(calculator: Calculator) -> Scale {
        Scale { calculator, whole: Amount::new(10_240, 10), step: Amount::new(1024, 1) }
    }

    #[test]
    fn dominant_compares_the_larger_share_then_the_smaller() {
        let (cores, memory) = (Amount::new(1024, 5), Amount::new(4096, 1));
        assert!(scale(Calculator::Memory).is_above(memory, cores));
        assert!(scale(Calculator::Dominant).is_above(cores, memory));
        assert!(scale(Calculator::Dominant).is_above(Amount::new(5120, 2), cores));
        assert_eq!(scale(Calculator::Dominant).min(cores, memory), memory);
    }

    #[test]
    fn the_calculators_round_a_product_differently() {
        let amount = Amount::new(10_243, 10);
        assert_eq!(scale(Calculator::Memory).times_rounded_up(amount, 0.1).memory_mb, 1024);
        assert_eq!(scale(Calculator::Dominant).times_rounded_up(amount, 0.1).memory_mb, 2048);
    }

    #[test]
    fn a_container_is_a_multiple_of_the_step_up_to_the_maximum() {
        let size =
            |calculator, request| scale(calculator).container_size(request, Amount::new(3000, 4));
        assert_eq!(size(Calculator::Memory, Amount::new(1025, 3)), Amount::new(2048, 1));
        assert_eq!(size(Calculator::Dominant, Amount::new(2500, 3)), Amount::new(3000, 3));
        assert_eq!(size(Calculator::Dominant, Amount::ZERO), Amount::new(1024, 1));
    }
}

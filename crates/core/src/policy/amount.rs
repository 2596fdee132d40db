//! Hadoop's `Resource`, and the arithmetic that is the same under both calculators.

use std::{fmt, iter, ops};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Amount {
    pub memory_mb: i64,
    pub vcores: i64,
}

impl Amount {
    pub const ZERO: Self = Self::new(0, 0);

    pub const fn new(memory_mb: i64, vcores: i64) -> Self {
        Self { memory_mb, vcores }
    }

    pub fn map(self, change: impl Fn(i64) -> i64) -> Self {
        Self::new(change(self.memory_mb), change(self.vcores))
    }

    pub fn zip(self, other: Self, combine: impl Fn(i64, i64) -> i64) -> Self {
        Self::new(combine(self.memory_mb, other.memory_mb), combine(self.vcores, other.vcores))
    }

    /// The product, truncated.
    pub fn times(self, factor: impl Into<f64>) -> Self {
        let factor = factor.into();
        self.map(|value| (value as f64 * factor) as i64)
    }

    /// The smaller memory with the smaller vcores.
    pub fn min_each(self, other: Self) -> Self {
        self.zip(other, i64::min)
    }

    pub fn at_least_zero(self) -> Self {
        self.map(|value| value.max(0))
    }

    /// Whether both resources fit, whatever the calculator.
    pub fn is_within(self, other: Self) -> bool {
        self.memory_mb <= other.memory_mb && self.vcores <= other.vcores
    }
}

impl ops::Add for Amount {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.zip(other, i64::saturating_add)
    }
}

impl ops::Sub for Amount {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.zip(other, i64::saturating_sub)
    }
}

impl ops::Neg for Amount {
    type Output = Self;

    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl ops::AddAssign for Amount {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl ops::SubAssign for Amount {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl iter::Sum for Amount {
    fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
        amounts.fold(Self::ZERO, ops::Add::add)
    }
}

/// As Hadoop prints it.
impl fmt::Display for Amount {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "<memory:{}, vCores:{}>", self.memory_mb, self.vcores)
    }
}

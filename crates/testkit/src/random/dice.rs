//! Seeded choices for random runs.

use rand::{RngExt, rngs::Xoshiro256PlusPlus};

pub const USERS: [&str; 5] = ["alice", "bob", "carol", "dave", "erin"];

pub struct Dice(pub Xoshiro256PlusPlus);

impl Dice {
    pub fn chance(&mut self, percent: u32) -> bool {
        self.0.random_ratio(percent, 100)
    }

    pub fn between(&mut self, low: u32, high: u32) -> u32 {
        self.0.random_range(low..=high)
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.between(1, choices.len() as u32) as usize - 1].clone()
    }

    pub fn perhaps<T: Clone>(&mut self, percent: u32, choices: &[T]) -> Option<T> {
        self.chance(percent).then(|| self.pick(choices))
    }
}

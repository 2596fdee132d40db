//! How much one user may hold in a leaf queue.

use super::Amount;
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

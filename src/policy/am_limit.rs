//! How much of a leaf queue may go to ApplicationMasters.

use super::Amount;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct QueueAmLimit {
    pub guarantee: Amount,
    /// The queue's maximum less what other queues use, as the queue last saw it.
    pub current_limit: Amount,
    /// The larger of the two.
    pub basis: Amount,
    pub am_percent: f32,
    pub limit: Amount,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct UserAmLimit {
    pub guarantee: Amount,
    pub am_percent: f32,
    /// The larger of the minimum percent and an even share among users, weighted; 0 to 1.
    pub user_share: f32,
    pub factor: f32,
    /// The product, rounded up.
    pub own_limit: Amount,
    pub queue_limit: Amount,
    /// The smaller of the two.
    pub limit: Amount,
}

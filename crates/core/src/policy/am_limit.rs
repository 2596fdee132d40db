//! How much of a leaf queue may go to ApplicationMasters.

use super::{Amount, QueueRules, Scale};
use crate::ids::PartitionId;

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
    pub minimum_percent: f32,
    pub user_count: u32,
    pub weight: f32,
    /// The larger of the minimum percent and an even share among users, weighted; 0 to 1.
    pub user_share: f32,
    pub factor: f32,
    /// Without one, the product leaves out the user's share as well.
    pub has_factor: bool,
    /// The product, rounded up.
    pub own_limit: Amount,
    pub queue_limit: Amount,
    /// The smaller of the two.
    pub limit: Amount,
}

impl QueueAmLimit {
    pub fn new(scale: Scale, rules: &QueueRules, current_limit: Amount) -> Self {
        let QueueRules { guarantee, am_percent, .. } = *rules;
        // On a label only the guarantee counts, and nothing where the queue has no access.
        let current_limit =
            if rules.partition == PartitionId::DEFAULT { current_limit } else { Amount::ZERO };
        let am_percent = if rules.is_accessible { am_percent } else { 0.0 };
        let basis = if scale.fits(guarantee, current_limit) { current_limit } else { guarantee };
        let limit = scale.times_rounded_up(basis, am_percent);
        Self { guarantee, current_limit, basis, am_percent, limit }
    }
}

impl UserAmLimit {
    /// `user_count` is the active users and those who have only waiting apps.
    pub fn new(
        scale: Scale,
        rules: &QueueRules,
        queue_limit: Amount,
        user_count: u32,
        weight: f32,
    ) -> Self {
        let QueueRules { guarantee, am_percent, factor, minimum_percent, .. } = *rules;
        let even_share = 1.0 / user_count.max(1) as f32;
        let user_share = ((minimum_percent / 100.0).max(even_share) * weight).min(1.0);
        let has_factor = rules.has_factor();
        let fraction = if has_factor { am_percent * user_share * factor } else { am_percent };
        let own_limit = scale.times_rounded_up(guarantee, fraction);
        let limit = scale.min(own_limit, queue_limit);
        Self {
            guarantee,
            am_percent,
            minimum_percent,
            user_count,
            weight,
            user_share,
            factor,
            has_factor,
            own_limit,
            queue_limit,
            limit,
        }
    }
}

//! The scheduler's rules as pure functions. Each limit returns its terms and which one decides.
//!
//! Number types and rounding mirror Hadoop's wherever they decide an outcome.

mod am_limit;
mod amount;
mod between_queues;
mod queue_rules;
mod scale;
mod user_limit;
mod within_queue;

pub use am_limit::*;
pub use amount::*;
pub use between_queues::*;
pub use queue_rules::*;
pub use scale::*;
pub use user_limit::*;
pub use within_queue::*;

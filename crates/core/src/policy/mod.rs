//! The scheduler's rules as pure functions. Each check is a [`Gate`], and each limit has its working.
//!
//! Number types and rounding mirror Hadoop's wherever they decide an outcome.

mod allowance;
mod am_limit;
mod amount;
mod between_queues;
mod gate;
mod placement;
mod queue_rules;
mod releases;
mod scale;
mod site;
mod user_limit;
mod within_queue;
mod wording;
mod working;

pub use allowance::*;
pub use am_limit::*;
pub use amount::*;
pub use between_queues::*;
pub use gate::*;
pub use placement::*;
pub use queue_rules::*;
pub use scale::*;
pub use site::*;
pub use user_limit::*;
pub use within_queue::*;
pub use working::*;

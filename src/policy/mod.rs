//! The scheduler's rules as pure functions. Each limit returns its terms and which one decides.

mod am_limit;
mod amount;
mod user_limit;

pub use am_limit::*;
pub use amount::*;
pub use user_limit::*;

//! Why an app waits, and what would let it move.

mod paint;
mod table;
mod wording;

pub use table::*;
pub use wording::*;

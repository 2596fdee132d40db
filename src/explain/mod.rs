//! Why an app waits, and what would let it move.

mod wording;

pub use wording::*;

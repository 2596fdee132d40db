//! Seeded random runs.

mod changes;
mod dice;
mod family;
mod labels;
mod placement;

pub use family::Family;

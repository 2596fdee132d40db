//! The pieces that shots are made of.

pub mod bar;
pub mod block;
pub mod comparison;
pub mod grid;
pub mod holding;
pub mod lending;
pub mod line;
pub mod nodes;
mod offsets;
mod per_trace;
pub mod queue_rows;
pub mod row;
pub mod scale;
pub mod user_rows;

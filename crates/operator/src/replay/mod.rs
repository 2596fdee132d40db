//! A cluster's past as a scene: what the log saw, and a workload that would have led to it.

mod fit;
mod rebuild;
mod room;
#[cfg(test)]
mod tests;
mod time;
mod totals;
mod waves;

pub use self::{
    fit::{Fit, Wait, plausible},
    rebuild::Window,
    time::{Bound, Stop, time_of_day_in},
};

//! The laboratory without its window: asking why of a trace, and what if of a run.
//!
//! A what-if is an [`Edit`] to a run, which is then simulated again; an action in mid-run is a
//! step inserted at the playhead's [`Place`].

#[macro_use]
extern crate yarnscope_words;

mod challenge;
mod cluster;
mod curves;
pub mod decisions;
mod difference;
mod edit;
mod experiment;
mod forker;
mod gains;
mod history;
mod inspect;
mod knob;
pub mod link;
mod order;
mod pick;
mod place;
mod progress;
mod queues;
mod reshape;
pub mod save;
mod setting;
#[cfg(test)]
mod tests;
mod tree;
mod words;
mod workload;
mod zoom;

pub use challenge::*;
pub use cluster::*;
pub use curves::*;
pub use difference::*;
pub use edit::*;
pub use experiment::*;
pub use forker::*;
pub use gains::*;
pub use inspect::*;
pub use knob::{Knob, settings_behind};
pub use order::*;
pub use pick::*;
pub use place::*;
pub use progress::Progress;
pub use queues::InForce;
pub use reshape::*;
pub use setting::*;
pub use tree::*;
pub use workload::*;
pub use zoom::Zoom;

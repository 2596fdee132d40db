//! Scenes, and a scheduler that plays them as Hadoop's Capacity Scheduler would.
//!
//! It opens no file and draws nothing. What a scene names comes from a [`scene::Shelf`].

#[macro_use]
extern crate yarnscope_words;
#[cfg(test)]
extern crate self as yarnscope_core;

pub mod clock;
pub mod error;
pub mod ids;
pub mod judge;
pub mod naming;
pub mod policy;
pub mod properties;
// As a dependency it would have this crate compiled twice before a test could run.
#[cfg(test)]
#[path = "../../testkit/src/random/mod.rs"]
mod random;
pub mod scene;
pub mod sim;
pub mod sorting;
pub mod source;
pub mod trace;
pub mod vocabulary;
pub mod work;

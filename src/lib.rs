//! yarnscope shows how Hadoop YARN's Capacity Scheduler decides.
//!
//! This package is the command line, the window and the renderer. `docs/design.md` has the map of
//! the crates under it, and the glossary.

#[macro_use]
extern crate yarnscope_words;

mod assets;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod lab;
#[cfg(target_family = "wasm")]
mod page;
#[cfg(not(target_family = "wasm"))]
mod player;
mod session;
mod stage;
mod widgets;
mod window;

#[cfg(not(target_family = "wasm"))]
pub use cli::run;

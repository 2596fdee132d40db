//! The only ways to files, background work, the wall clock and the network. Each differs in a browser.

#[macro_use]
extern crate yarnscope_words;

pub mod bundled;
pub mod clock;
pub mod files;
#[cfg(not(target_family = "wasm"))]
pub mod http;
pub mod jobs;
pub mod output;

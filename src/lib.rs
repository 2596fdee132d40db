//! yarnscope shows how Hadoop YARN's Capacity Scheduler decides.
//!
//! ```text
//! scene ─► sim ─► trace ─► story ─► frame ─► gui (window, stills, video)
//!   ▲       │       └─► explain
//! config  policy
//! ```
//!
//! Each arrow is a function of its inputs, and imports go against the arrows. `lab` edits a scene
//! and plays it again. Only `gui` sees the renderer.
//!
//! # Glossary
//!
//! - A **scene** is a RON file. It holds one or more **runs**: a cluster, queues and steps.
//! - A **trace** is all that happened in one run, and a **moment** is a place in it.
//! - A **story** is a scene that has been simulated and paced. It is a list of **beats**, one for
//!   each click, and a beat is a list of **cues**, one for each picture.
//! - A **shot** is what one cue shows, and its **framing** is the idea that fills the frame. It is laid
//!   out as a **picture** of **figures**, which the stage moves as **actors**; a **frame** is the result
//!   at one playing time. A **berth** is a container's place on its node, and an **airway** is what
//!   flights need to know of a picture.
//! - **Playing time** (`_s`) is time in a video of the story. **Simulated time** (`_ms`) is Hadoop's.
//! - A **verdict** is why an app waits or was turned away. `vocabulary` has the words for each.
//! - An **amount** is Hadoop's `Resource`: memory and vcores. A **scale** is its resource calculator,
//!   with the total that shares are taken of and the step that amounts are rounded to.
//! - A **gate** is one of the scheduler's checks, with its operands and outcome. An **account** is the
//!   gates that one request meets, with the **working** of their limits.

#![cfg_attr(
    not(feature = "gui"),
    allow(dead_code, unused_imports, reason = "the window is the only user of some of the core")
)]
#![cfg_attr(
    target_family = "wasm",
    allow(dead_code, unused_imports, reason = "a browser has no use for what only commands need")
)]

#[macro_use]
mod language;

mod artwork;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod clock;
mod config;
#[cfg(not(target_family = "wasm"))]
mod conformance;
mod error;
mod explain;
mod files;
mod frame;
#[cfg(feature = "gui")]
mod gui;
#[cfg(not(target_family = "wasm"))]
mod http;
mod ids;
mod jobs;
mod lab;
mod limits;
mod load;
#[cfg(test)]
mod mangle;
mod naming;
#[cfg(target_family = "wasm")]
mod page;
mod policy;
mod replay;
mod report;
mod scene;
mod sim;
mod snapshot;
mod speech;
mod story;
mod trace;
mod vocabulary;

#[cfg(not(target_family = "wasm"))]
pub use cli::run;

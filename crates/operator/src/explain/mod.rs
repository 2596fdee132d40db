//! Why an app waits, and what would let it move.
//!
//! A run is simulated, and gets a proved `plan`. `logs` and `replies` have only a real cluster's
//! own figures to go by, and say no more than those show.

mod advice;
mod census;
mod finding;
mod logs;
mod paint;
mod plan;
mod replies;
mod report;
mod run;
mod snapshot;
#[cfg(test)]
mod tests;
mod unmodelled;

pub use finding::*;
pub use logs::{Clues, explain_log, explain_pasted};
pub use plan::{Continuation, Remedies, Target, end_tasks_after};
pub use replies::explain_reply;
pub use run::*;

//! Why an app waits, and what would let it move.
//!
//! What happened is told from the evidence, by `present`, `past` and the readers of messages. Only
//! `run` and `what_if` simulate, and each statement says which it rests on.

mod answer;
mod books;
mod census;
mod finding;
mod observed;
mod past;
mod patch;
mod plan;
mod present;
mod question;
mod run;
#[cfg(test)]
pub(crate) mod tests;
mod unmodelled;
mod what_if;
mod workload;

pub use self::{
    answer::*,
    census::mend_node,
    finding::*,
    observed::{Bound, Observed},
    plan::{Continuation, Progress, Remedies, Target, end_tasks_after},
    question::*,
    run::describe,
    workload::Workload,
};

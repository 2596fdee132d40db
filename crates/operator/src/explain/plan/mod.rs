//! One plan for a whole run, and what helps each app now. All of it is found by playing the run again.

mod change;
mod levers;
mod now;
mod outcome;
mod search;
mod summary;
mod target;
mod trials;

pub use self::{
    now::Reliefs,
    outcome::{Continuation, end_tasks_after},
    search::Advice,
    target::{Remedies, Target},
    trials::{Progress, Trials},
};

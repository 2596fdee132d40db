//! What is wrong with a run: all that Hadoop refuses, and steps that cannot be played.

/// Returns an error at the field that `keys` lead to, with a formatted message.
macro_rules! refuse {
    ([$($key:expr),*], $($message:tt)*) => {
        return Err(flaw!([$($key),*], $($message)*))
    };
}

macro_rules! flaw {
    ([$($key:expr),*], $($message:tt)*) => {
        $crate::scene::Flaw {
            keys: vec![$($key.into()),*],
            problem: $crate::error::Problem::new(say!($($message)*)),
        }
    };
}

mod cluster;
mod labels;
mod placement;
mod release;
mod settings;
mod standing;
mod steps;
mod tree;

use super::{Key, Run, limits::MAX_NAME_CHARS};
use crate::error::{Problem, Result};

/// A problem, and the way from the run down to the field at fault.
#[derive(Debug)]
pub struct Flaw {
    pub keys: Vec<Key>,
    pub problem: Problem,
}

type Checked<T = ()> = Result<T, Flaw>;

impl Flaw {
    /// The same flaw, seen from the owner of the list `field`.
    fn in_item(self, field: &str, index: usize) -> Self {
        self.within(index).within(field)
    }

    fn within(mut self, key: impl Into<Key>) -> Self {
        self.keys.insert(0, key.into());
        self
    }

    fn with(self, change: impl FnOnce(Problem) -> Problem) -> Self {
        Self { problem: change(self.problem), ..self }
    }
}

/// Checks a run that was made or edited in memory.
pub fn check_run(run: &Run) -> Result<()> {
    flaws_of(run).map(drop).map_err(|flaw| flaw.problem)
}

/// The run's first error, or else its warnings.
pub fn flaws_of(run: &Run) -> Result<Vec<Flaw>, Flaw> {
    cluster::check(&run.cluster).map_err(|flaw| flaw.within("cluster"))?;
    cluster::check_scheduler(&run.scheduler).map_err(|flaw| flaw.within("scheduler"))?;
    let tree = tree::Tree::of(run)?;
    labels::check_count(run, &tree)?;
    placement::check(run, &tree)?;
    release::check(run)?;
    let warnings = tree.warnings();
    steps::check(run, tree)?;
    Ok(warnings)
}

fn check_name(field: &str, name: &str) -> Checked {
    if name.trim().is_empty() {
        refuse!([field], "check-needs-name", field);
    }
    if name.chars().count() > MAX_NAME_CHARS {
        refuse!([field], "check-name-longer-than", max_name_chars = MAX_NAME_CHARS);
    }
    if name.trim() != name || name.chars().any(char::is_control) {
        refuse!([field], "check-name-control-character", name = format!("{name:?}"));
    }
    Ok(())
}

fn check_not_negative(field: &str, value: impl Into<f64> + Copy + std::fmt::Display) -> Checked {
    if !(0.0..=f64::from(f32::MAX)).contains(&value.into()) {
        refuse!([field], "check-must-finite-number", field, value);
    }
    Ok(())
}

fn check_range<T: PartialOrd + std::fmt::Display>(
    field: &str,
    value: T,
    low: T,
    high: T,
) -> Checked {
    if value < low {
        refuse!([field], "check-must-at-least", field, low, value);
    }
    if value > high {
        refuse!([field], "check-above-limit", field, value, high);
    }
    Ok(())
}

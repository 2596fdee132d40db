//! How far a recording is, and the means to stop it.

use std::{
    io::{self, Write},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use indicatif::ProgressBar;
use yarnscope_core::error::{Problem, Result};

/// What the bar counts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    Downloading,
    Speaking,
    Drawing,
}

impl Phase {
    const ALL: [Self; 3] = [Self::Downloading, Self::Speaking, Self::Drawing];

    fn unit(self) -> &'static str {
        match self {
            Self::Downloading => said!("progress-mb-voice"),
            Self::Speaking => said!("progress-pieces-speech"),
            Self::Drawing => said!("progress-frames"),
        }
    }
}

/// Clones share their state.
#[derive(Clone)]
pub struct Progress {
    pub(super) bar: ProgressBar,
    is_cancelled: Arc<AtomicBool>,
}

impl Progress {
    pub fn new(bar: ProgressBar) -> Self {
        Self { bar, is_cancelled: Arc::default() }
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    pub(super) fn start(&self, phase: Phase, count: u64) {
        self.bar.set_length(count);
        self.bar.set_message(phase.unit());
        // The time left is estimated from here, without the renderer's start.
        self.bar.reset();
    }

    pub fn phase(&self) -> Option<Phase> {
        Phase::ALL.into_iter().find(|phase| phase.unit() == self.bar.message())
    }

    /// Fails once the recording is cancelled.
    pub(super) fn check(&self) -> Result<()> {
        if self.is_cancelled.load(Ordering::Relaxed) {
            return Err(Problem::new(said!("progress-recording-was-interrupted")));
        }
        Ok(())
    }

    pub(super) fn say(&self, line: &str) {
        self.bar.suspend(|| writeln!(io::stderr(), "{line}").ok());
    }

    pub(super) fn warn(&self, problem: Problem) {
        self.bar.suspend(|| problem.warning().print());
    }
}

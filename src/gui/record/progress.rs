//! How far a recording is, and the means to stop it.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use indicatif::ProgressBar;

use crate::error::{Problem, Result};

/// Clones share their state.
#[derive(Clone)]
pub struct Progress {
    /// Counts frames.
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

    pub(super) fn start(&self, frames: u64) {
        self.bar.set_length(frames);
        // The time left is estimated from here, without the renderer's start.
        self.bar.reset();
    }

    /// Fails once the recording is cancelled.
    pub(super) fn check(&self) -> Result<()> {
        if self.is_cancelled.load(Ordering::Relaxed) {
            return Err(Problem::new("the recording was interrupted, and nothing was written"));
        }
        Ok(())
    }

    pub(super) fn warn(&self, problem: Problem) {
        self.bar.suspend(|| problem.warning().print());
    }
}

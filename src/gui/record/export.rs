//! Recording in the background, for the window.

use std::{
    sync::Arc,
    thread::{self, JoinHandle},
};

use indicatif::ProgressBar;

use super::{Progress, Request, record};
use crate::{
    error::{Problem, Result},
    story::Story,
};

/// A recording on a thread of its own, with its own renderer. Dropping it cancels the recording.
pub struct Export {
    progress: Progress,
    thread: Option<JoinHandle<Result<()>>>,
}

impl Export {
    pub fn start(story: Arc<Story>, request: Request) -> Self {
        let progress = Progress::new(ProgressBar::hidden());
        let shared = progress.clone();
        let thread = thread::spawn(move || record(&story, &request, &shared).map(drop));
        Self { progress, thread: Some(thread) }
    }

    pub fn fraction(&self) -> f32 {
        let bar = &self.progress.bar;
        bar.length().map_or(0.0, |frames| bar.position() as f32 / frames.max(1) as f32)
    }

    /// `None` while it runs, then the result, once.
    pub fn outcome(&mut self) -> Option<Result<()>> {
        let thread = self.thread.take_if(|thread| thread.is_finished())?;
        Some(thread.join().unwrap_or_else(|_| Err(Problem::new("the renderer stopped"))))
    }
}

impl Drop for Export {
    /// Waits, so that the draft is gone before the process can end.
    fn drop(&mut self) {
        self.progress.cancel();
        if let Some(thread) = self.thread.take() {
            thread.join().ok();
        }
    }
}

//! Work in the background.
//!
//! A job is an `async` function that calls `work::pause` now and then. On the desktop it has a thread.
//! A browser has none to give, so there it takes turns with the page. Either way it stops at its
//! next pause once its [`Job`] is dropped.

#[cfg_attr(not(target_family = "wasm"), path = "threads.rs")]
#[cfg_attr(target_family = "wasm", path = "turns.rs")]
mod host;

use std::{
    future::poll_fn,
    pin::pin,
    sync::{
        Arc, Mutex, OnceLock,
        atomic::{AtomicBool, AtomicU32, Ordering},
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    task::Poll,
    time::Duration,
};

use yarnscope_core::error::{Problem, Result};

use crate::clock::Instant;

static ON_END: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

/// Has `wake` called whenever a job ends, from any thread.
pub fn on_end(wake: impl Fn() + Send + Sync + 'static) {
    ON_END.get_or_init(|| Box::new(wake));
}

/// What a job and its owner share.
#[derive(Default)]
pub struct Progress {
    per_mille: AtomicU32,
    is_abandoned: AtomicBool,
}

impl Progress {
    pub fn report(&self, fraction: f32) {
        self.per_mille.store((fraction * 1000.0) as u32, Ordering::Relaxed);
    }
}

/// The way back from a job to its owner, who is woken even if it is dropped unused.
pub struct Reply<T>(Option<Sender<Result<T>>>);

impl<T> Reply<T> {
    pub fn send(self, outcome: Result<T>) {
        // Nobody listens to a job that was dropped.
        let _ = self.0.as_ref().map(|sender| sender.send(outcome));
    }
}

impl<T> Drop for Reply<T> {
    fn drop(&mut self) {
        self.0 = None;
        ON_END.get().inspect(|wake| wake());
    }
}

pub struct Job<T> {
    /// The lock only makes it `Sync`.
    outcome: Mutex<Receiver<Result<T>>>,
    progress: Arc<Progress>,
    started: Instant,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl AsyncFnOnce(&Progress) -> Result<T> + Send + 'static) -> Self {
        let (job, reply) = Self::done_elsewhere();
        let progress = job.progress.clone();
        host::spawn(async move || {
            let mut work = pin!(work(&progress));
            let outcome = poll_fn(|context| match progress.is_abandoned.load(Ordering::Relaxed) {
                true => Poll::Ready(Err(Problem::new(said!("jobs-work-was-stopped")))),
                false => work.as_mut().poll(context),
            });
            reply.send(outcome.await);
        });
        job
    }

    /// A job that ends when the reply is sent.
    pub fn done_elsewhere() -> (Self, Reply<T>) {
        let (sender, receiver) = mpsc::channel();
        let (outcome, started) = (Mutex::new(receiver), Instant::now());
        (Self { outcome, progress: Arc::default(), started }, Reply(Some(sender)))
    }

    pub fn fraction(&self) -> f32 {
        self.progress.per_mille.load(Ordering::Relaxed) as f32 / 1000.0
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// `None` while it runs. Take the outcome once.
    pub fn outcome(&mut self) -> Option<Result<T>> {
        self.outcome_within(Duration::ZERO)
    }

    /// As [`Self::outcome`], after waiting where one can.
    pub fn outcome_within(&mut self, patience: Duration) -> Option<Result<T>> {
        match host::receive(self.outcome.get_mut().ok()?, patience) {
            Ok(outcome) => Some(outcome),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => {
                Some(Err(Problem::new(said!("jobs-work-stopped-unexpectedly"))))
            }
        }
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.is_abandoned.store(true, Ordering::Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use yarnscope_core::work::pause;

    use super::*;

    #[test]
    fn a_job_reports_its_progress_and_then_its_outcome() {
        let mut job = Job::start(async |progress| {
            progress.report(0.5);
            pause().await;
            Ok(7)
        });
        assert_eq!((job.outcome_within(Duration::MAX), job.fraction()), (Some(Ok(7)), 0.5));
    }

    #[test]
    fn endless_work_stops_when_its_job_is_dropped() {
        let (held, released) = mpsc::channel::<()>();
        let mut job = Job::<()>::start(async move |_| {
            let _held = held;
            loop {
                pause().await;
            }
        });
        assert_eq!(job.outcome(), None);
        drop(job);
        assert!(released.recv().is_err());
    }

    #[test]
    fn a_job_that_panics_ends_in_an_error() {
        let mut job = Job::<()>::start(async |_| panic!("on purpose"));
        assert!(job.outcome_within(Duration::MAX).is_some_and(|outcome| outcome.is_err()));
    }
}

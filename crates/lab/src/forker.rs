//! Simulating forks in the background, so that a big scene never freezes the window.

use super::{Forked, Order};
use std::time::Duration;

use yarnscope_core::error::Result;
use yarnscope_host::{clock::Instant, jobs::Job};

/// A fork that is ready within this time is waited for, and so is drawn in the frame that asked.
const PATIENCE: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct Forker {
    /// Brings the order under way, and the time that it took.
    running: Option<Job<(Forked, Duration)>>,
    /// Of the orders that came meanwhile, only the last is worth filling.
    next: Option<Order>,
    was_slow: bool,
}

impl Forker {
    pub fn order(&mut self, order: Order) {
        self.next = Some(order);
    }

    pub fn is_busy(&self) -> bool {
        self.running.is_some() || self.next.is_some()
    }

    /// Starts the next order, and returns one that has been filled.
    pub fn poll(&mut self) -> Option<Result<Forked>> {
        let mut patience = Duration::ZERO;
        if self.running.is_none() {
            let order = self.next.take()?;
            if order.forks.is_empty() {
                return Some(yarnscope_core::work::finish(order.fill()));
            }
            self.running = Some(Job::start(async move |_| {
                let began = Instant::now();
                Ok((order.fill().await?, began.elapsed()))
            }));
            patience = if self.was_slow { Duration::ZERO } else { PATIENCE };
        }
        let outcome = self.running.as_mut()?.outcome_within(patience)?;
        self.running = None;
        Some(outcome.map(|(forked, took)| {
            self.was_slow = took > PATIENCE;
            forked
        }))
    }
}

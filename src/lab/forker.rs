//! Simulating forks on another thread, so that a big scene never freezes the window.

use std::{
    collections::BTreeMap,
    sync::{
        Arc, Mutex,
        mpsc::{self, Receiver, RecvTimeoutError},
    },
    time::{Duration, Instant},
};

use super::{Difference, Forks, first_difference};
use crate::{
    error::{Problem, Result},
    scene::Run,
    story::Story,
};

/// A fork that is ready within this time is waited for, and so is drawn in the frame that asked.
const PATIENCE: Duration = Duration::from_millis(100);

#[derive(Clone)]
pub struct Order {
    pub script: Arc<Story>,
    pub forks: Forks,
    pub is_compared: bool,
}

pub struct Forked {
    pub story: Arc<Story>,
    /// For each forked run in which a decision differs.
    pub differences: BTreeMap<usize, Difference>,
}

impl Order {
    pub fn fill(&self) -> Result<Forked> {
        let mut story = self.script.clone();
        let mut differences = BTreeMap::new();
        for (&index, run) in &self.forks {
            story = Arc::new(story.fork(index, Run::clone(run), self.is_compared)?);
            let difference = first_difference(&self.script.traces[index], &story.traces[index]);
            differences.extend(difference.map(|difference| (index, difference)));
        }
        Ok(Forked { story, differences })
    }
}

#[derive(Default)]
pub struct Forker {
    /// Brings the order under way, and the time that it took. The lock only makes it `Sync`.
    running: Option<Mutex<Receiver<(Result<Forked>, Duration)>>>,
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

    /// Starts the next order, and returns one that has been filled. `wake` is called from the
    /// other thread when there is something to poll for.
    pub fn poll(&mut self, wake: impl FnOnce() + Send + 'static) -> Option<Result<Forked>> {
        let mut patience = Duration::ZERO;
        if self.running.is_none() {
            let order = self.next.take()?;
            if order.forks.is_empty() {
                return Some(order.fill());
            }
            let (sender, receiver) = mpsc::channel();
            std::thread::spawn(move || {
                let began = Instant::now();
                // Nobody listens once another scene is open.
                let _ = sender.send((order.fill(), began.elapsed()));
                wake();
            });
            self.running = Some(Mutex::new(receiver));
            patience = if self.was_slow { Duration::ZERO } else { PATIENCE };
        }
        let (outcome, took) = match self.running.as_mut()?.get_mut().ok()?.recv_timeout(patience) {
            Ok(outcome) => outcome,
            Err(RecvTimeoutError::Timeout) => return None,
            Err(RecvTimeoutError::Disconnected) => {
                (Err(Problem::new("the simulation stopped early")), Duration::ZERO)
            }
        };
        self.was_slow = took > PATIENCE;
        self.running = None;
        Some(outcome)
    }
}

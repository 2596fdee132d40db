//! Playing a run again with changes, on every core and within a fixed amount of work.
//!
//! How many trials there are follows from the run alone, so every machine finds the same answer.

use std::{
    collections::BTreeMap,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
};

use rayon::prelude::*;
use yarnscope_core::{
    error::Result,
    scene::{Run, Step, check_run},
    sim::simulate,
    trace::Trace,
};

use super::{
    change::{Change, properties_of},
    outcome::{Continuation, Outcome},
};
use crate::config::Properties;

/// For all trials together, in the simulation's own unit: a look at one app or queue.
const MOST_WORK: u64 = 1_000_000_000;
const MOST_TRIALS: u64 = 1_500;
/// With fewer than these, a search would say little.
const FEWEST_TRIALS: usize = 16;
const TRIALS_ON_REQUEST: usize = 100;

pub type Progress<'a> = &'a (dyn Fn(f32) + Sync);

pub struct Trials<'a> {
    pub run: &'a Run,
    /// The run as it is.
    pub trace: &'a Trace,
    pub continuation: Continuation,
    /// With no change.
    pub baseline: Arc<Outcome>,
    pub allowed: usize,
    /// How many may have been played before [`Self::outcomes`] plays no more.
    pub limit: usize,
    played: AtomicUsize,
    /// `None` where Hadoop would refuse the change.
    known: BTreeMap<(Properties, i32), Option<Arc<Outcome>>>,
    progress: Progress<'a>,
}

/// How many runs like this one the work allows, with the setting up and the records that its looks
/// leave out.
fn affordable(trace: &Trace, continuation: &Continuation) -> usize {
    // A grant and a release, which a deadlocked run has yet to make.
    const WORK_OF_A_TASK: u64 = 200;
    let parts = trace.queues.len() + trace.nodes.len() + trace.apps.len();
    let work = trace.work + 20 * trace.entries.len() as u64 + 200 * parts as u64;
    (MOST_WORK / work.max(continuation.tasks() * WORK_OF_A_TASK)).min(MOST_TRIALS) as usize
}

impl<'a> Trials<'a> {
    /// `None` for a run that is too large to play often.
    pub fn new(
        run: &'a Run,
        later: &[Step],
        trace: &'a Trace,
        progress: Progress<'a>,
    ) -> Option<Self> {
        let continuation = Continuation::of(run, later);
        (affordable(trace, &continuation) >= FEWEST_TRIALS).then_some(())?;
        Self::with(run, trace, continuation, progress).ok().filter(|it| it.allowed >= FEWEST_TRIALS)
    }

    /// For a search that was asked for, which goes ahead whatever the run's size.
    pub fn as_given(run: &'a Run, trace: &'a Trace, progress: Progress<'a>) -> Result<Self> {
        let trials = Self::with(run, trace, Continuation::as_given(run), progress)?;
        let allowed = trials.allowed.max(TRIALS_ON_REQUEST);
        Ok(Self { allowed, limit: allowed, ..trials })
    }

    fn with(
        run: &'a Run,
        trace: &'a Trace,
        continuation: Continuation,
        progress: Progress<'a>,
    ) -> Result<Self> {
        let mut longer = run.clone();
        continuation.add_to(&mut longer);
        let longer = simulate(&longer)?;
        let allowed = affordable(&longer, &continuation);
        let baseline = Arc::new(Outcome::of(&longer, &continuation));
        let known = BTreeMap::from([(Default::default(), Some(baseline.clone()))]);
        let played = AtomicUsize::new(0);
        Ok(Self {
            run,
            trace,
            continuation,
            baseline,
            allowed,
            limit: allowed,
            played,
            known,
            progress,
        })
    }

    pub fn played(&self) -> usize {
        self.played.load(Ordering::Relaxed)
    }

    /// Lets what follows use this part of the trials that are left.
    pub fn spend_up_to(&mut self, part: f32) {
        self.limit = self.played()
            + (self.allowed.saturating_sub(self.played()) as f32 * part).ceil() as usize;
    }

    pub fn is_spent(&self) -> bool {
        self.played() >= self.limit
    }

    pub fn changed(&self, changes: &[Change]) -> Run {
        let mut run = self.run.clone();
        changes.iter().for_each(|change| change.apply(&mut run));
        if !changes.is_empty() {
            run.refresh_offers();
        }
        run
    }

    /// The outcome of each set of changes, made from the start. `None` too for one past the limit.
    pub fn outcomes(&mut self, candidates: &[Vec<Change>]) -> Vec<Option<Arc<Outcome>>> {
        let key = |changes: &Vec<Change>| {
            let nodes =
                changes.iter().map(|it| if let Change::MoreNodes(count) = it { *count } else { 0 });
            (properties_of(changes).into_iter().collect(), nodes.sum())
        };
        let keys: Vec<(Properties, i32)> = candidates.iter().map(key).collect();
        let mut fresh = BTreeMap::new();
        for (key, changes) in keys.iter().zip(candidates) {
            if !self.known.contains_key(key) && self.played() + fresh.len() < self.limit {
                fresh.insert(key.clone(), changes);
            }
        }
        let play = |(key, changes): (_, &Vec<Change>)| {
            let mut run = self.changed(changes);
            let is_valid = check_run(&run).is_ok();
            self.continuation.add_to(&mut run);
            let trace = if is_valid { simulate(&run).ok() } else { None };
            self.count_one();
            (key, trace.map(|trace| Arc::new(Outcome::of(&trace, &self.continuation))))
        };
        let found: Vec<_> = fresh.into_par_iter().map(play).collect();
        self.known.extend(found);
        keys.iter().map(|key| self.known.get(key).cloned().flatten()).collect()
    }

    pub fn outcome(&mut self, changes: Vec<Change>) -> Option<Arc<Outcome>> {
        self.outcomes(&[changes]).remove(0)
    }

    /// What `read` makes of each run, played as it is.
    pub fn play_each<T: Send>(
        &self,
        runs: Vec<Run>,
        read: impl Fn(&Trace) -> T + Sync,
    ) -> Vec<Option<T>> {
        let play = |run: Run| {
            let found = simulate(&run).ok().map(|trace| read(&trace));
            self.count_one();
            found
        };
        runs.into_par_iter().map(play).collect()
    }

    fn count_one(&self) {
        let played = self.played.fetch_add(1, Ordering::Relaxed) + 1;
        (self.progress)((played as f32 / self.allowed as f32).min(1.0));
    }
}

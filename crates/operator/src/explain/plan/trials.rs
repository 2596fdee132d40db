//! Playing a run again with changes, on every core and within a fixed amount of work and memory.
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
    scene::{Run, check_run},
    sim::simulate_within,
    trace::Trace,
};

use super::{
    change::{Change, properties_of},
    outcome::{Continuation, Outcome},
};
use crate::config::{Properties, holds_pattern};

/// For all trials together, in the simulation's own unit: a look at one app or queue.
const MOST_WORK: u64 = 600_000_000;
const MOST_TRIALS: u64 = 1_500;
/// With fewer than these, a search would say little.
const FEWEST_TRIALS: usize = 12;
const TRIALS_ON_REQUEST: usize = 60;

pub type Progress<'a> = &'a (dyn Fn(f32) + Sync);

pub struct Trials<'a> {
    pub run: &'a Run,
    /// The run as it is.
    pub trace: &'a Trace,
    /// Other replays of the same log. An app's wait for its AM is the longest that any of them gives.
    others: &'a [Run],
    kept: &'a [String],
    pub continuation: Continuation,
    /// With no change.
    pub baseline: Arc<Outcome>,
    pub allowed: usize,
    /// How many may have been played before [`Self::outcomes`] plays no more.
    pub limit: usize,
    /// Of one trial. Preemption can undo the same work again and again, for as long as it is played.
    most_work: u64,
    played: AtomicUsize,
    /// `None` where Hadoop would refuse the change.
    known: BTreeMap<(Properties, i32), Option<Arc<Outcome>>>,
    progress: Progress<'a>,
}

impl<'a> Trials<'a> {
    /// `None` for a run that is too large to play often.
    pub fn new(
        run: &'a Run,
        later: &[yarnscope_core::scene::Step],
        trace: &'a Trace,
        kept: &'a [String],
        progress: Progress<'a>,
    ) -> Option<Self> {
        let continuation = Continuation::of(run, later);
        let most_work = MOST_WORK / FEWEST_TRIALS as u64;
        (least_work(trace, &continuation) <= most_work).then_some(())?;
        let trials = Self::with(run, trace, continuation, most_work, progress).ok()?;
        Some(Self { kept, ..trials }).filter(|it| it.allowed >= FEWEST_TRIALS)
    }

    /// For a search that was asked for, which goes ahead whatever the run's size.
    pub fn as_given(
        run: &'a Run,
        trace: &'a Trace,
        others: &'a [Run],
        kept: &'a [String],
        progress: Progress<'a>,
    ) -> Result<Self> {
        let mut trials = Self {
            others,
            kept,
            ..Self::with(run, trace, Continuation::as_given(run), u64::MAX, progress)?
        };
        trials.allowed = (trials.allowed / (1 + others.len())).max(TRIALS_ON_REQUEST);
        trials.known.clear();
        trials.limit = trials.allowed;
        trials.baseline = trials.outcome(Vec::new()).unwrap_or(trials.baseline);
        Ok(trials)
    }

    fn with(
        run: &'a Run,
        trace: &'a Trace,
        continuation: Continuation,
        most_work: u64,
        progress: Progress<'a>,
    ) -> Result<Self> {
        let (mut longer, least) = (run.clone(), least_work(trace, &continuation));
        continuation.add_to(&mut longer);
        let most_work = most_work.min(40 * least);
        let (longer, is_whole) = simulate_within(&longer, most_work)?;
        let baseline = Arc::new(Outcome::of(&longer, &continuation, is_whole));
        let allowed = (MOST_WORK / longer.cost().max(least)).min(MOST_TRIALS) as usize;
        let known = BTreeMap::from([(Default::default(), Some(baseline.clone()))]);
        let most_work = most_work.min(4 * longer.cost().max(2 * least));
        Ok(Self {
            run,
            trace,
            others: &[],
            kept: &[],
            continuation,
            baseline,
            allowed,
            limit: allowed,
            most_work,
            played: 0.into(),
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

    /// Whether they leave alone what the operator has put off limits.
    pub fn allows(&self, changes: &[Change]) -> bool {
        self.kept.is_empty()
            || !properties_of(changes)
                .keys()
                .any(|name| self.kept.iter().any(|it| holds_pattern(name, it)))
    }

    pub fn changed(&self, changes: &[Change]) -> Run {
        changed(self.run, changes)
    }

    fn play(&self, run: &Run, changes: &[Change]) -> Option<Outcome> {
        let mut run = changed(run, changes);
        check_run(&run).ok()?;
        self.continuation.add_to(&mut run);
        let (trace, is_whole) = simulate_within(&run, self.most_work).ok()?;
        Some(Outcome::of(&trace, &self.continuation, is_whole))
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
        let play = |changes: &Vec<Change>| {
            self.count_one();
            let mut outcome = self.play(self.run, changes)?;
            for other in self.others {
                for (worst, fate) in outcome.apps.iter_mut().zip(self.play(other, changes)?.apps) {
                    worst.am_wait_ms =
                        worst.am_wait_ms.zip(fate.am_wait_ms).map(|(left, right)| left.max(right));
                }
            }
            Some(Arc::new(outcome))
        };
        let found: Vec<_> =
            fresh.into_par_iter().map(|(key, changes)| (key, play(changes))).collect();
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
            self.count_one();
            simulate_within(&run, self.most_work).ok().map(|(trace, _)| read(&trace))
        };
        runs.into_par_iter().map(play).collect()
    }

    fn count_one(&self) {
        let played = self.played.fetch_add(1, Ordering::Relaxed) + 1;
        (self.progress)((played as f32 / self.allowed as f32).min(1.0));
    }
}

/// Of a trial: setting it up, and a grant and a release for each task, which a deadlocked run has yet to make.
fn least_work(trace: &Trace, continuation: &Continuation) -> u64 {
    let parts = trace.queues.len() + trace.nodes.len() + continuation.apps.len();
    (trace.cost() + 200 * parts as u64).max(200 * continuation.tasks())
}

fn changed(run: &Run, changes: &[Change]) -> Run {
    let mut run = run.clone();
    changes.iter().for_each(|change| change.apply(&mut run));
    if !changes.is_empty() {
        run.refresh_offers();
    }
    run
}

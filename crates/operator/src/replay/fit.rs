//! How near a replay comes to the log, and the other replays that the log allows.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashSet},
};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use rayon::prelude::*;
use yarnscope_core::{
    error::Result,
    naming::duration,
    scene::{Run, Step, Submit},
    sim::simulate_within,
};
use yarnscope_words::Language;

const NEAR_MS: u64 = 3000;
/// For all the replays of one fit or one range, in the simulation's own unit.
const MOST_WORK: u64 = 60_000_000;
/// Of a single replay. A larger log is checked as far as that goes.
const MOST_WORK_OF_ONE: u64 = 40_000_000;

pub struct Fit {
    waits: Vec<Wait>,
    /// Of the log's apps, how many were not reached.
    unchecked: usize,
    /// How far off the AMs, the first tasks and the ends are, on a scale that no single app swamps.
    pub(super) distance: f64,
    cost: u64,
}

/// For an AM. One that never came counts as far as the log goes, and then no further in the replay.
#[derive(Clone)]
pub struct Wait {
    pub queue: String,
    seen_ms: u64,
    replayed_ms: u64,
    never_started: bool,
}

impl Wait {
    pub fn in_words(&self, language: Language) -> String {
        let ([seen, replayed], queue) =
            ([self.seen_ms, self.replayed_ms].map(|ms| duration(ms, language)), &self.queue);
        match self.never_started {
            true => tr!(language, "fit-starts-what-never-did", queue, seen, replayed),
            false => tr!(language, "fit-misses-worst-wait", queue, seen, replayed),
        }
    }
}

impl Fit {
    pub fn of(run: &Run) -> Result<Self> {
        let (trace, is_whole) = simulate_within(run, MOST_WORK_OF_ONE)?;
        let end_ms =
            if is_whole { trace.end().t_ms } else { trace.entries.last().map_or(0, |it| it.t_ms) };
        let mut fit = Self {
            waits: Vec::new(),
            unchecked: 0,
            distance: 0.0,
            cost: trace.cost() + 500 * trace.apps.len() as u64,
        };
        for ((at_ms, submit), reached) in run.submissions().zip(trace.milestones()) {
            let Some(seen) = &submit.seen else { continue };
            let seen_ms = seen.am_ms.unwrap_or(seen.until_ms);
            if !is_whole && at_ms + seen_ms + 2 * NEAR_MS > end_ms {
                fit.unchecked += 1;
                continue;
            }
            let [am_ms, task_ms, ended_ms] = [reached.am, reached.first_task, reached.ended]
                .map(|it| it.map_or(end_ms, |it| it.t_ms).saturating_sub(at_ms));
            let replayed_ms = if seen.am_ms.is_none() { am_ms.min(seen_ms) } else { am_ms };
            let pairs = [
                (seen_ms, replayed_ms, 2.0),
                (seen.first_task_ms.unwrap_or(task_ms), task_ms, 1.0),
                (seen.until_ms, ended_ms, 1.0),
            ];
            fit.distance += pairs
                .iter()
                .map(|(seen_ms, ms, weight)| weight * (seen_ms.abs_diff(*ms) as f64 / 500.0).sqrt())
                .sum::<f64>();
            fit.waits.push(Wait {
                queue: submit.queue.clone(),
                seen_ms,
                replayed_ms,
                never_started: seen.am_ms.is_none(),
            });
        }
        Ok(fit)
    }

    /// Each app's, sorted.
    pub fn differences_ms(&self) -> Vec<u64> {
        let mut all =
            Vec::from_iter(self.waits.iter().map(|it| it.seen_ms.abs_diff(it.replayed_ms)));
        all.sort_unstable();
        all
    }

    pub fn in_words(&self, language: Language) -> Option<String> {
        let differences = self.differences_ms();
        let (all, near) = (differences.len(), differences.partition_point(|ms| *ms <= NEAR_MS));
        let [within, median, worst] = [NEAR_MS, *differences.get(all / 2)?, differences[all - 1]]
            .map(|ms| duration(ms, language));
        let first = if self.unchecked > 0 { phrase!(language, "closeness-first") } else { "" };
        Some(tr!(language, "closeness-replay-apps-wait", near, first, all, within, median, worst))
    }

    /// The leaves whose worst wait is far off, or that have an app which never started. The furthest is first.
    pub fn misses(&self) -> Vec<Wait> {
        let mut worst = BTreeMap::<_, Wait>::new();
        for wait in &self.waits {
            let known =
                worst.entry(&wait.queue).or_insert(Wait { never_started: false, ..wait.clone() });
            (known.seen_ms, known.replayed_ms) =
                (known.seen_ms.max(wait.seen_ms), known.replayed_ms.max(wait.replayed_ms));
        }
        let mut all = Vec::from_iter(
            worst.into_values().chain(self.waits.iter().filter(|it| it.never_started).cloned()),
        );
        // Two real runs of one workload differ by as much.
        all.retain(|it| it.seen_ms.abs_diff(it.replayed_ms) > 2 * NEAR_MS + it.seen_ms / 5);
        all.sort_by_key(|it| Reverse(it.seen_ms.abs_diff(it.replayed_ms)));
        let mut told = HashSet::new();
        all.retain(|it| told.insert(it.queue.clone()));
        all
    }
}

/// Guesses again at what the log leaves open. Each guess is drawn anew with the chance `boldness`.
fn vary(submit: &mut Submit, heartbeat_ms: u64, boldness: f64, dice: &mut Xoshiro256PlusPlus) {
    for doubt in submit.seen.iter().flat_map(|seen| &seen.doubts) {
        let group = &mut submit.tasks[doubt.group as usize - 1];
        if dice.random_bool(boldness) {
            // The least is the likeliest.
            let mut draw = |(least, most)| {
                if dice.random_bool(0.3) { least } else { dice.random_range(least..=most) }
            };
            group.delay_ms = draw(doubt.delay_ms);
            group.count = draw((doubt.count.0.into(), doubt.count.1.into())) as u32;
        }
    }
    // Whatever ended did so at some time between two heartbeats.
    let groups = submit.tasks.iter_mut().flat_map(|it| it.runs_ms.iter_mut().chain(&mut it.run_ms));
    for time_ms in groups.chain(&mut submit.am.run_ms) {
        *time_ms = (*time_ms + dice.random_range(0..=heartbeat_ms / 2))
            .saturating_sub(heartbeat_ms / 4)
            .min(*time_ms + heartbeat_ms);
    }
}

/// Settles the guesses in favour of the log: each at its ends, and then a few apps' at random. The
/// work is fixed, so every machine agrees.
pub fn improve(run: &mut Run, mut fit: Fit) -> Fit {
    let first: Vec<Submit> = run.submissions().map(|(_, it)| it.clone()).collect();
    let doubts = first
        .iter()
        .enumerate()
        .flat_map(|(app, it)| it.seen.iter().flat_map(|it| &it.doubts).map(move |it| (app, *it)));
    let doubts = Vec::from_iter(doubts);
    let rounds = if fit.unchecked > 0 { 0 } else { (MOST_WORK / fit.cost / 2).min(300) };
    for round in 0..rounds {
        let attempt = |side: u64| {
            let (mut other, dice) =
                (run.clone(), &mut Xoshiro256PlusPlus::seed_from_u64(2 * round + side));
            let place = round as usize % 75;
            if place < doubts.len() && round < 225 {
                // It may take two guesses together to open a way.
                for (app, doubt) in
                    doubts.iter().skip(place).take(if round / 75 == 1 { 4 } else { 1 })
                {
                    let group =
                        &mut other.submissions_mut().nth(*app)?.tasks[doubt.group as usize - 1];
                    (group.count, group.delay_ms) =
                        (doubt.count.0, [doubt.delay_ms.0, doubt.delay_ms.1][side as usize]);
                }
            } else {
                for (submit, first) in other.submissions_mut().zip(&first) {
                    if dice.random_bool(0.12) {
                        submit.clone_from(first);
                        vary(submit, run.cluster.heartbeat_ms, 0.7, dice);
                    }
                }
            }
            Some((Fit::of(&other).ok()?, other))
        };
        let (left, right) = rayon::join(|| attempt(0), || attempt(1));
        for (other_fit, other) in [left, right].into_iter().flatten() {
            if other_fit.distance < fit.distance {
                (fit, *run) = (other_fit, other);
            }
        }
    }
    fit
}

/// The scene's own replay and others that reproduce the log as well, and where the first does not.
pub fn plausible(run: &Run) -> Result<(Vec<Run>, Vec<Wait>)> {
    const MOST_KEPT: usize = 24;
    let fit = Fit::of(run)?;
    let misses = fit.misses();
    let other = |seed| {
        let (mut other, dice) = (run.clone(), &mut Xoshiro256PlusPlus::seed_from_u64(seed));
        other.submissions_mut().for_each(|it| vary(it, run.cluster.heartbeat_ms, 0.5, dice));
        // Nothing says when each node beat.
        other.steps.insert(0, Step::Wait { ms: dice.random_range(1..=run.cluster.heartbeat_ms) });
        let fit = Fit::of(&other).ok()?;
        Some((fit.misses().len() > misses.len(), fit.distance as u64, other))
    };
    let seeds = 0..(MOST_WORK / fit.cost).clamp(3, 96);
    let mut others: Vec<_> = seeds.into_par_iter().filter_map(other).collect();
    others.sort_by_key(|(is_worse, distance, _)| (*is_worse, *distance));
    let kept = others.iter().filter(|it| !it.0).count().clamp(3, MOST_KEPT - 1);
    Ok((
        [run.clone()].into_iter().chain(others.into_iter().take(kept).map(|it| it.2)).collect(),
        misses,
    ))
}

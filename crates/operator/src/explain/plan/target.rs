//! Meeting a target for the longest wait: with the fewest nodes, or with settings alone.

use std::{collections::BTreeMap, sync::Arc};

use serde::Serialize;
use yarnscope_core::{
    error::Result,
    scene::Run,
    sim::simulate,
    trace::{AppId, Trace},
};

use super::{
    change::{Change, largest_nodes, properties_of},
    levers::{Effect, Lever, Situation},
    outcome::{Fate, Outcome},
    search::{interleaved, probes},
    trials::{Progress, Trials},
};

const MOST_SETTINGS: usize = 4;

/// No app of `queue`, or of a queue below it, waits longer than this for its AM.
#[derive(Clone, Debug)]
pub struct Target {
    /// The full path.
    pub queue: String,
    pub max_wait_ms: u64,
}

impl Target {
    pub fn covers(&self, path: &str) -> bool {
        path.strip_prefix(&self.queue).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    }
}

#[derive(Serialize)]
pub struct Remedies {
    pub nodes: usize,
    /// With more or fewer of the largest nodes.
    pub fewest_nodes: Option<usize>,
    /// With the nodes that there are. Empty where the targets are met, or none was found.
    pub settings: BTreeMap<String, String>,
}

struct Search<'a> {
    trials: Trials<'a>,
    /// The apps that a target covers, each with its tightest.
    limits_ms: Vec<(AppId, u64)>,
}

/// Levers, and the notch of each.
type Chosen = Vec<(Arc<Lever>, usize)>;

fn changes_of(chosen: &Chosen) -> Vec<Change> {
    chosen.iter().flat_map(|(lever, notch)| lever.notches[*notch].changes.clone()).collect()
}

impl Remedies {
    pub fn find(run: &Run, targets: &[Target], progress: Progress) -> Result<Self> {
        let trace: &Trace = &simulate(run)?;
        let limit_of = |app: AppId| {
            let path = &trace.queues[trace.apps[app.index()].queue.index()].path;
            Some((app, targets.iter().filter(|it| it.covers(path)).map(|it| it.max_wait_ms).min()?))
        };
        let limits_ms = (0..trace.apps.len() as u32).map(AppId).filter_map(limit_of).collect();
        let mut search = Search { trials: Trials::as_given(run, trace, progress)?, limits_ms };
        let nodes = run.cluster.nodes.iter().map(|group| group.count as usize).sum::<usize>();
        let fewest_nodes =
            search.more_nodes().map(|more| nodes.saturating_add_signed(more as isize));
        let settings =
            search.settings().map(|it| properties_of(&changes_of(&it))).unwrap_or_default();
        Ok(Self { nodes, fewest_nodes, settings })
    }
}

impl Search<'_> {
    /// By how much the apps miss their targets, on a scale that a single hopeless one does not swamp.
    fn shortfall(&self, outcome: &Outcome) -> f64 {
        let of_app = |&(app, limit_ms): &(AppId, u64)| match outcome.apps[app.index()].am_wait_ms {
            Some(wait_ms) if wait_ms <= limit_ms => 0.0,
            Some(wait_ms) => 1.0 + (wait_ms as f64 / limit_ms.max(1) as f64).ln(),
            None => 100.0,
        };
        self.limits_ms.iter().map(of_app).sum()
    }

    fn meets(&mut self, changes: Vec<Change>) -> bool {
        let outcome = self.trials.outcome(changes);
        outcome.is_some_and(|it| {
            self.shortfall(&it) == 0.0 && it.serves_as_many_as(&self.trials.baseline)
        })
    }

    /// Negative where fewer will do. It halves the range, as if more nodes never did harm.
    fn more_nodes(&mut self) -> Option<i32> {
        const MOST_DOUBLINGS: usize = 6;
        let now = largest_nodes(self.trials.run)?.count as i32;
        let (mut too_few, mut enough) = (-now, 0);
        for doubling in 0.. {
            if self.meets(vec![Change::MoreNodes(enough)]) {
                break;
            } else if doubling == MOST_DOUBLINGS {
                return None;
            }
            (too_few, enough) = (enough, 2 * enough + now);
        }
        while enough - too_few > 1 {
            let middle = i32::midpoint(too_few, enough);
            if self.meets(vec![Change::MoreNodes(middle)]) {
                enough = middle
            } else {
                too_few = middle
            }
        }
        Some(enough)
    }

    /// Each round adds the move that brings the targets nearest, for the app that is furthest from its own.
    fn settings(&mut self) -> Option<Chosen> {
        let (mut chosen, mut outcome) = (Chosen::new(), self.trials.baseline.clone());
        for _ in 0..=MOST_SETTINGS {
            if self.shortfall(&outcome) == 0.0 {
                return Some(self.taken_back(chosen));
            }
            self.trials.spend_up_to(0.5);
            let moves = self.moves(&chosen, &outcome)?;
            let outcomes = self.trials.outcomes(&moves.iter().map(changes_of).collect::<Vec<_>>());
            let rank = |(chosen, outcome): &(Chosen, Arc<Outcome>)| {
                let harshest =
                    chosen.iter().map(|(lever, _)| lever.effect.max(Effect::Redistributes)).max();
                let delay = outcome.apps.iter().map(Fate::delay).sum::<f64>();
                (
                    (self.shortfall(outcome) * 1e3) as i64,
                    harshest,
                    chosen.len(),
                    (delay * 1e6) as i64,
                )
            };
            let tried =
                moves.into_iter().zip(outcomes).filter_map(|(chosen, it)| Some((chosen, it?)));
            let is_better = |it: &Outcome| {
                it.serves_as_many_as(&self.trials.baseline)
                    && self.shortfall(it) < self.shortfall(&outcome)
            };
            (chosen, outcome) = tried.filter(|(_, it)| is_better(it)).min_by_key(rank)?;
        }
        None
    }

    fn moves(&self, from: &Chosen, outcome: &Outcome) -> Option<Vec<Chosen>> {
        let Trials { run, trace, .. } = self.trials;
        let excess_ms = |(app, limit_ms): &&(AppId, u64)| {
            outcome.apps[app.index()].am_wait_ms.map_or(u64::MAX, |it| it.saturating_sub(*limit_ms))
        };
        let (app, _) = *self.limits_ms.iter().max_by_key(excess_ms)?;
        let moment = trace.moment_after(trace.apps[app.index()].submitted_seq as usize - 1);
        let mut levers: Vec<Arc<Lever>> =
            Situation { run, trace, app, moment }.levers().into_iter().map(Arc::new).collect();
        levers.retain(|lever| lever.effect != Effect::Queues);
        let moved = |from: &Chosen, lever: &Arc<Lever>, notch: usize| {
            let kept =
                from.iter().filter(|(other, _)| !other.shares_a_property_with(lever)).cloned();
            kept.chain([(lever.clone(), notch)]).collect::<Chosen>()
        };
        // An app may meet its own limits only once there is room.
        let own = levers.iter().filter(|lever| lever.effect <= Effect::Admits);
        let open =
            own.fold(from.clone(), |all, lever| moved(&all, lever, (lever.notches.len() - 1) / 3));
        let along = |from: &Chosen, index: usize| {
            let lever = &levers[index];
            probes(lever).into_iter().map(|it| moved(from, lever, it)).collect::<Vec<_>>()
        };
        let singles = (0..levers.len()).map(|index| along(from, index));
        let pairs = (0..levers.len())
            .filter(|it| levers[*it].effect > Effect::Admits)
            .map(|index| along(&open, index));
        Some(interleaved([vec![open.clone()]].into_iter().chain(singles).chain(pairs).collect()))
    }

    fn taken_back(&mut self, mut chosen: Chosen) -> Chosen {
        self.trials.spend_up_to(1.0);
        for index in (0..chosen.len()).rev() {
            let mut fewer = chosen.clone();
            fewer.remove(index);
            if self.meets(changes_of(&fewer)) {
                chosen = fewer;
            }
        }
        for index in 0..chosen.len() {
            let mut lowest_possible = 0;
            while chosen[index].1 > lowest_possible {
                let mut lesser = chosen.clone();
                lesser[index].1 = usize::midpoint(lowest_possible, chosen[index].1);
                if self.meets(changes_of(&lesser)) {
                    chosen = lesser
                } else {
                    lowest_possible = lesser[index].1 + 1
                }
            }
        }
        chosen
    }
}

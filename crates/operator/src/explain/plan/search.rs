//! Finding the settings under which the whole workload waits least, and then the least of them.
//!
//! It descends: each round tries moves for the apps that still wait, the most natural kind first, and
//! keeps the best that is safe. Each setting is then taken back as far as it can go.

use std::{collections::BTreeMap, sync::Arc};

use yarnscope_core::{trace::AppId, vocabulary::GateName};

use super::{
    change::{Change, largest_nodes},
    levers::{Effect, Lever, Situation},
    outcome::{Fate, Outcome},
    trials::Trials,
};

const MOST_ROUNDS: usize = 12;
/// How many of the waiting apps, each of another queue or gate, one round tries moves for.
const MOST_WAITS: usize = 6;
/// Less than this, in the unit of [`Fate::delay`], is the luck of the heartbeats.
const NOISE: f64 = 0.005;
/// How much more the app that was asked about counts, if the whole run's plan does nothing for it.
const FAVOUR: f64 = 1.0;

/// What the search found.
pub struct Advice {
    /// Empty when none was found.
    pub changes: Vec<Change>,
    pub outcome: Arc<Outcome>,
    pub smallest_step: Vec<Change>,
    pub more_nodes: Option<u32>,
    /// The search ended for lack of trials, and not of ideas.
    pub is_cut_short: bool,
}

/// The notch of each lever that is moved, by the lever's place in the search's list.
type Position = BTreeMap<usize, usize>;

pub(super) struct Search<'a, 'b> {
    trials: &'b mut Trials<'a>,
    /// A plan must win one of these a container.
    targets: Vec<AppId>,
    /// Or else bring each of these its AM within its time.
    limits_ms: BTreeMap<AppId, u64>,
    favourite: Option<AppId>,
    levers: Vec<Lever>,
    places: BTreeMap<Vec<BTreeMap<String, String>>, usize>,
    levers_by_app: BTreeMap<AppId, Vec<usize>>,
    is_cut_short: bool,
}

impl Advice {
    /// For the apps in `waiting`, of which the reader has asked about `chosen`.
    pub fn find(trials: &mut Trials, waiting: &[AppId], chosen: Option<AppId>) -> Self {
        let baseline = trials.baseline.clone();
        let mut search = Search::new(
            trials,
            chosen.into_iter().chain(waiting.iter().copied()).collect(),
            BTreeMap::new(),
        );
        let (mut position, mut outcome) = search.descend(if chosen.is_some() { 0.35 } else { 0.7 });
        if let Some(app) = chosen
            && !outcome.apps[app.index()].gains_on(&baseline.apps[app.index()])
        {
            (search.targets, search.favourite) = (vec![app], chosen);
            (position, outcome) = search.descend(0.6);
        }
        search.trials.spend_up_to(0.6);
        let best = (search.delay(&outcome), outcome);
        let is_as_good = |search: &Search, other: &Outcome| {
            let keeps_gain = |app: &AppId| {
                let [was, best, is] = [&*baseline, &*best.1, other].map(|it| &it.apps[app.index()]);
                !best.gains_on(was) || is.grants >= best.grants
            };
            search.delay(other) <= best.0 + NOISE && search.targets.iter().all(keeps_gain)
        };
        search.take_back(&mut position, &is_as_good);
        let changes = search.changes_at(&position);
        let outcome = search.trials.outcome(changes.clone()).unwrap_or(best.1.clone());
        search.trials.spend_up_to(0.5);
        let more_nodes = search.more_nodes(&changes, &outcome);
        search.trials.spend_up_to(1.0);
        search.take_back(&mut position, &|_, _| true);
        let smallest_step = search.changes_at(&position);
        Self { changes, outcome, smallest_step, more_nodes, is_cut_short: search.is_cut_short }
    }
}

/// Notches 0, 1, 3, 7 and so on, and the last. A large change may help rivals more than the app, so
/// the last alone would not do. The likeliest come first, for a search that can afford few.
fn probes(lever: &Lever) -> Vec<usize> {
    let count = lever.notches.len();
    let doubling = (0..usize::BITS - 1).map(|power| (1 << power) - 1);
    let mut probes: Vec<usize> = doubling.take_while(|notch| notch + 1 < count).collect();
    if lever.effect >= Effect::Queues {
        // What holds others back bites only near its far end.
        probes.extend([count * 5 / 8, count * 3 / 4, count * 7 / 8]);
    }
    probes.push(count - 1);
    probes.reverse();
    probes
}

impl<'a, 'b> Search<'a, 'b> {
    pub fn new(
        trials: &'b mut Trials<'a>,
        targets: Vec<AppId>,
        limits_ms: BTreeMap<AppId, u64>,
    ) -> Self {
        let (levers, places, levers_by_app) = Default::default();
        Self {
            trials,
            targets,
            limits_ms,
            favourite: None,
            levers,
            places,
            levers_by_app,
            is_cut_short: false,
        }
    }

    /// The fewest of the largest nodes to add, or the most to take away, and the least settings, that meet the limits.
    pub fn meet_limits(mut self) -> (Option<i32>, Option<Vec<Change>>) {
        let now = largest_nodes(self.trials.run).map_or(0, |group| group.count as i32);
        let more_nodes = fewest(-now, 0, 63 * now, |count| {
            let outcome = self.trials.outcome(vec![Change::MoreNodes(count)]);
            Some(outcome.is_some_and(|it| {
                self.shortfall(&it) == 0.0 && it.serves_as_many_as(&self.trials.baseline)
            }))
        });
        let (mut position, outcome) = self.descend(0.75);
        self.trials.spend_up_to(1.0);
        let is_met = self.shortfall(&outcome) == 0.0;
        if is_met {
            self.take_back(&mut position, &|search, outcome| search.shortfall(outcome) == 0.0);
        }
        (more_nodes, is_met.then(|| self.changes_at(&position)))
    }

    /// By how much an app misses its limit, on a scale that a single hopeless one does not swamp.
    fn shortfall_of(&self, app: AppId, outcome: &Outcome) -> f64 {
        match (outcome.apps[app.index()].am_wait_ms, self.limits_ms[&app]) {
            (Some(wait_ms), limit_ms) if wait_ms <= limit_ms => 0.0,
            (Some(wait_ms), limit_ms) => 1.0 + (wait_ms as f64 / limit_ms.max(1) as f64).ln(),
            (None, _) => 100.0,
        }
    }

    fn shortfall(&self, outcome: &Outcome) -> f64 {
        self.limits_ms.keys().map(|app| self.shortfall_of(*app, outcome)).sum()
    }

    /// The wait for an AM that misses a limit may be long over, so nothing says what held it.
    fn is_shut_out(&self, app: AppId, outcome: &Outcome) -> bool {
        use GateName::{ParallelApps, QueueAmLimit, UserAmLimit};
        let gate = outcome.apps[app.index()].gate.map(|check| check.name());
        !self.limits_ms.is_empty()
            || matches!(gate, Some(ParallelApps | QueueAmLimit | UserAmLimit))
    }

    fn descend(&mut self, part_of_trials: f32) -> (Position, Arc<Outcome>) {
        self.trials.spend_up_to(part_of_trials);
        let (mut position, mut outcome) = (Position::new(), self.trials.baseline.clone());
        for _ in 0..MOST_ROUNDS {
            let waits = self.waits(&outcome);
            let kinds = [Self::loosenings, Self::redistributions, Self::last_resorts];
            let better = kinds.iter().find_map(|moves| {
                let mut lists: Vec<_> =
                    waits.iter().map(|app| moves(self, *app, &position, &outcome)).collect();
                lists.insert(0, self.wholesale(&waits, &position, &outcome));
                lists.push(self.nudges(&position));
                self.best_of(interleaved(lists), self.score(&position, &outcome) - NOISE)
            });
            let Some(better) = better else { break };
            (position, outcome) = better;
        }
        self.is_cut_short = self.trials.is_spent();
        (position, outcome)
    }

    /// One app for each queue and gate that holds any, those that are worst off first.
    fn waits(&mut self, outcome: &Outcome) -> Vec<AppId> {
        let trace = self.trials.trace;
        let mut apps = self.targets.clone();
        apps.retain(|app| outcome.apps[app.index()].is_waiting);
        apps.extend(self.limits_ms.keys().filter(|app| self.shortfall_of(**app, outcome) > 0.0));
        let delay = |app: &AppId| outcome.apps[app.index()].delay();
        apps.sort_by(|left, right| delay(right).total_cmp(&delay(left)));
        let mut seen = Vec::new();
        apps.retain(|app| {
            let gate = outcome.apps[app.index()].gate;
            let wait = (trace.apps[app.index()].queue, gate.as_ref().map(std::mem::discriminant));
            let is_new = seen.len() < MOST_WAITS && !seen.contains(&wait);
            seen.extend(is_new.then_some(wait));
            is_new
        });
        apps.iter().for_each(|app| self.learn_levers(*app));
        apps
    }

    fn learn_levers(&mut self, app: AppId) {
        if self.levers_by_app.contains_key(&app) {
            return;
        }
        let Trials { run, trace, .. } = *self.trials;
        let submitted = trace.moment_after(trace.apps[app.index()].submitted_seq as usize - 1);
        let situation = Situation {
            run,
            trace,
            app,
            moment: if self.limits_ms.is_empty() { trace.end() } else { submitted },
        };
        let mut places = Vec::new();
        for lever in
            situation.levers().into_iter().filter(|it| self.trials.allows(&it.notches[0].changes))
        {
            let place = *self.places.entry(lever.identity()).or_insert(self.levers.len());
            if place == self.levers.len() {
                self.levers.push(lever);
            }
            places.push(place);
        }
        self.levers_by_app.insert(app, places);
    }

    fn levers_for(&self, app: AppId, effect: Effect) -> impl Iterator<Item = usize> {
        self.levers_by_app[&app].iter().copied().filter(move |it| self.levers[*it].effect == effect)
    }

    fn moved(&self, from: &Position, lever: usize, notch: usize) -> Position {
        let mut position = from.clone();
        position
            .retain(|other, _| !self.levers[*other].shares_a_property_with(&self.levers[lever]));
        position.insert(lever, notch);
        position
    }

    /// Each lever of the app's that has this effect, on its own.
    fn singles(&self, app: AppId, effect: Effect, from: &Position) -> Vec<Position> {
        let moves = |lever: usize| {
            probes(&self.levers[lever]).into_iter().map(|it| self.moved(from, lever, it)).collect()
        };
        interleaved(self.levers_for(app, effect).map(moves).collect())
    }

    /// All of those levers at once, one part in `parts` of the way, for an app that would only meet
    /// its next gate.
    fn opened(&self, app: AppId, effect: Effect, parts: usize, from: &Position) -> Position {
        self.levers_for(app, effect).fold(from.clone(), |position, lever| {
            let notch = (self.levers[lever].notches.len() - 1) / parts;
            self.moved(&position, lever, notch.max(from.get(&lever).copied().unwrap_or(0)))
        })
    }

    fn loosenings(&self, app: AppId, from: &Position, outcome: &Outcome) -> Vec<Position> {
        let open = |parts| self.opened(app, Effect::Loosens, parts, from);
        let mut lists =
            vec![vec![open(1), open(4), open(16)], self.singles(app, Effect::Loosens, from)];
        let effect = if self.is_shut_out(app, outcome) { Effect::Admits } else { Effect::Queues };
        lists.extend([from, &open(1), &open(16)].map(|from| self.singles(app, effect, from)));
        interleaved(lists)
    }

    /// Many queues may each want the same, and one round for each would take too long.
    fn wholesale(&self, waits: &[AppId], from: &Position, outcome: &Outcome) -> Vec<Position> {
        let open_all = |parts| {
            waits.iter().fold(from.clone(), |position, app| {
                let position = self.opened(*app, Effect::Loosens, parts, &position);
                match self.is_shut_out(*app, outcome) {
                    true => self.opened(*app, Effect::Admits, parts.max(4), &position),
                    false => position,
                }
            })
        };
        if waits.len() > 1 { vec![open_all(1), open_all(16)] } else { Vec::new() }
    }

    fn redistributions(&self, app: AppId, from: &Position, outcome: &Outcome) -> Vec<Position> {
        self.at_others_cost(app, &[Effect::Redistributes], from, outcome)
    }

    fn last_resorts(&self, app: AppId, from: &Position, outcome: &Outcome) -> Vec<Position> {
        self.at_others_cost(app, &[Effect::Preempts, Effect::Reapportions], from, outcome)
    }

    /// Each on its own, and with the app's own limits lifted.
    fn at_others_cost(
        &self,
        app: AppId,
        effects: &[Effect],
        from: &Position,
        outcome: &Outcome,
    ) -> Vec<Position> {
        if !self.has_a_claim(app, outcome) {
            return Vec::new();
        }
        let mut open = self.opened(app, Effect::Loosens, 4, from);
        if self.is_shut_out(app, outcome) {
            open = self.opened(app, Effect::Admits, 4, &open);
        }
        let lists = effects
            .iter()
            .flat_map(|effect| [from, &open].map(|it| self.singles(app, *effect, it)));
        interleaved(lists.collect())
    }

    /// Whether others may be held back for it. Not if it has its queue's guarantee and its share of it.
    fn has_a_claim(&self, app: AppId, outcome: &Outcome) -> bool {
        let trace = self.trials.trace;
        let info = &trace.apps[app.index()];
        let mut by_user = BTreeMap::new();
        for other in &trace.queues[info.queue.index()].apps {
            let held_mb = outcome.apps[other.index()].held.memory_mb;
            *by_user.entry(trace.apps[other.index()].user).or_insert(0) += held_mb;
        }
        let queue_mb: i64 = by_user.values().sum();
        self.favourite == Some(app)
            || !self.limits_ms.is_empty()
            || !outcome.apps[app.index()].is_working
            || queue_mb < trace.queue_at(info.queue, trace.end()).guarantee.memory_mb
            || 5 * by_user[&info.user] * (by_user.len() as i64) < 4 * queue_mb
    }

    /// The probes are far apart, and the best value may lie between two.
    fn nudges(&self, from: &Position) -> Vec<Position> {
        let near = |(&lever, &notch): (&usize, &usize)| {
            let around = [2, 5, 12]
                .into_iter()
                .flat_map(move |by| [notch.checked_sub(by), Some(notch + by)]);
            let within = around.flatten().filter(move |it| *it < self.levers[lever].notches.len());
            within.map(move |notch| self.moved(from, lever, notch))
        };
        from.iter()
            .filter(|(lever, _)| self.levers[**lever].effect != Effect::Loosens)
            .flat_map(near)
            .collect()
    }

    fn changes_at(&self, position: &Position) -> Vec<Change> {
        position
            .iter()
            .flat_map(|(lever, notch)| self.levers[*lever].notches[*notch].changes.clone())
            .collect()
    }

    fn delay(&self, outcome: &Outcome) -> f64 {
        let favoured = self.favourite.map_or(0.0, |app| FAVOUR * outcome.apps[app.index()].delay());
        favoured
            + 20.0 * self.shortfall(outcome)
            + outcome.apps.iter().map(Fate::delay).sum::<f64>()
    }

    /// The delay, and a price for each change, so that a slight gain does not pay for a harsh one.
    fn score(&self, position: &Position, outcome: &Outcome) -> f64 {
        let price = |(lever, notch): (&usize, &usize)| {
            let lever = &self.levers[*lever];
            let of_kind = match lever.effect {
                Effect::Loosens => 0.001,
                Effect::Admits | Effect::Queues => 0.003,
                Effect::Redistributes => 0.05,
                Effect::Reapportions => 0.25,
                Effect::Preempts => 0.15,
            };
            of_kind * (1.0 + f64::from(lever.notches[*notch].ratio).ln())
        };
        self.delay(outcome) + position.iter().map(price).sum::<f64>()
    }

    fn is_a_plan(&self, outcome: &Outcome) -> bool {
        let baseline = &self.trials.baseline;
        if !self.limits_ms.is_empty() {
            return outcome.serves_as_many_as(baseline)
                && self.shortfall(outcome) < self.shortfall(baseline);
        }
        let gains = |app: &AppId| outcome.apps[app.index()].gains_on(&baseline.apps[app.index()]);
        outcome.is_as_safe_as(baseline) && self.targets.iter().any(gains)
    }

    fn best_of(
        &mut self,
        positions: Vec<Position>,
        to_beat: f64,
    ) -> Option<(Position, Arc<Outcome>)> {
        let candidates: Vec<_> =
            positions.iter().map(|position| self.changes_at(position)).collect();
        let outcomes = self.trials.outcomes(&candidates);
        let scored = positions.into_iter().zip(outcomes).filter_map(|(position, outcome)| {
            let outcome = outcome.filter(|outcome| self.is_a_plan(outcome))?;
            // Rounded, since logarithms may differ in their last bit from one system to another.
            let score = (self.score(&position, &outcome) * 1e6).round();
            (score < to_beat * 1e6).then_some((score as i64, position, outcome))
        });
        scored.min_by_key(|(score, ..)| *score).map(|(_, position, outcome)| (position, outcome))
    }

    /// Every position that this keeps has been seen to be a plan, and to be `good_enough`.
    fn take_back(
        &mut self,
        position: &mut Position,
        good_enough: &dyn Fn(&Self, &Outcome) -> bool,
    ) {
        let mut try_instead = |position: &mut Position, lever: usize, notch: Option<usize>| {
            let mut lesser = position.clone();
            match notch {
                Some(notch) => lesser.insert(lever, notch),
                None => lesser.remove(&lever),
            };
            let outcome = self.trials.outcome(self.changes_at(&lesser));
            let holds = outcome.is_some_and(|it| self.is_a_plan(&it) && good_enough(self, &it));
            if holds {
                *position = lesser;
            }
            holds
        };
        loop {
            let before = position.clone();
            for lever in before.keys().rev() {
                try_instead(position, *lever, None);
            }
            for lever in before.keys() {
                let mut lowest_possible = 0;
                while let Some(&notch) =
                    position.get(lever).filter(|notch| **notch > lowest_possible)
                {
                    let middle = usize::midpoint(lowest_possible, notch);
                    if !try_instead(position, *lever, Some(middle)) {
                        lowest_possible = middle + 1;
                    }
                }
            }
            if *position == before {
                return;
            }
        }
    }

    /// The fewest with which no gate holds a target.
    fn more_nodes(&mut self, changes: &[Change], outcome: &Outcome) -> Option<u32> {
        const MOST_TIMES_THE_CLUSTER: i32 = 32;
        let is_held = |outcome: &Outcome| {
            self.targets.iter().any(|app| outcome.apps[app.index()].gate.is_some())
        };
        largest_nodes(self.trials.run).filter(|_| is_held(outcome))?;
        let nodes = self.trials.trace.nodes.len() as i32;
        let more = fewest(0, (nodes + 1) / 2, MOST_TIMES_THE_CLUSTER * nodes, |count| {
            let outcome = self.trials.outcome([changes, &[Change::MoreNodes(count)]].concat());
            outcome.map(|it| !is_held(&it) && it.is_as_safe_as(&self.trials.baseline))
        });
        more.map(|count| count as u32)
    }
}

/// The least count above `too_few` that suffices, by doubling and then halving, as if more never did harm.
fn fewest(
    mut too_few: i32,
    mut enough: i32,
    most: i32,
    mut suffices: impl FnMut(i32) -> Option<bool>,
) -> Option<i32> {
    let floor = too_few;
    while !suffices(enough)? {
        (too_few, enough) =
            (enough, Some(2 * enough - floor).filter(|count| (enough + 1..=most).contains(count))?);
    }
    while enough - too_few > 1 {
        let middle = i32::midpoint(too_few, enough);
        match suffices(middle) {
            Some(true) => enough = middle,
            Some(false) => too_few = middle,
            None => break,
        }
    }
    Some(enough)
}

/// The first of each list, then the second of each, and so on.
fn interleaved<T>(lists: Vec<Vec<T>>) -> Vec<T> {
    let mut ranked: Vec<(usize, T)> =
        lists.into_iter().flat_map(|list| list.into_iter().enumerate()).collect();
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, item)| item).collect()
}

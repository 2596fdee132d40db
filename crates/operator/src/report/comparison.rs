//! One workload under two configurations: who gains, who loses, and whether targets are met.

use std::collections::{BTreeMap, BTreeSet};
pub use yarnscope_core::trace::Effect;
use yarnscope_core::trace::Served;

use serde::Serialize;
use yarnscope_core::{
    error::Result,
    scene::{Run, Scene, Step, Text},
    sim::simulate,
    trace::{Moment, Trace},
};

use super::{
    AppFigures, Group, Report,
    forecast::{Forecast, Forecasts},
    seconds,
};
use crate::{
    config::is_within,
    explain::{Basis, Continuation, Progress, Remedies, Target},
};

#[derive(Serialize)]
pub struct Comparison {
    /// Of the gains, the losses and the remedies. Each app's figures and each target have their own.
    pub basis: Basis,
    /// How many replays of a log the ranges are from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replays: Option<usize>,
    pub queues: Vec<Pair>,
    pub users: Vec<Pair>,
    pub apps: Vec<AppChange>,
    pub targets: Vec<TargetResult>,
    /// Where there are targets.
    #[serde(flatten)]
    pub remedies: Option<Remedies>,
    /// When the last thing happens, before and after.
    #[serde(skip)]
    pub ends_ms: [u64; 2],
}

#[derive(Serialize)]
pub struct Pair {
    pub name: String,
    /// `None` where placement sends it no app.
    pub before: Option<Group>,
    pub after: Option<Group>,
    /// For a leaf of an imported log.
    #[serde(flatten)]
    pub forecast: Option<Forecast>,
}

#[derive(Serialize)]
pub struct AppChange {
    pub app: String,
    pub queue: String,
    pub user: String,
    pub effect: Effect,
    pub before: AppFigures,
    pub after: AppFigures,
    /// In the wait that decided `effect`, where both ended.
    #[serde(skip)]
    pub change_ms: Option<i64>,
}

#[derive(Serialize)]
pub struct TargetResult {
    pub queue: String,
    pub max_wait_s: f64,
    /// `None` where an app never gets its AM.
    pub worst_wait_s: Option<f64>,
    pub is_met: bool,
    pub result: Answer,
    pub basis: Basis,
    #[serde(flatten)]
    pub forecast: Option<Forecast>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    Met,
    Missed,
    /// The target lies within the range.
    TooClose,
    /// The replay does not reproduce the log.
    Unknown,
}

/// Until its work is done, since the other configuration may need longer than the scene gives.
pub(super) fn played_out(run: &Run) -> Result<(Trace, Moment)> {
    let mut longer = run.clone();
    Continuation::as_given(run).add_to(&mut longer);
    let trace = simulate(&longer)?;
    let own_end_ms = trace.steps.last().map_or(0, |continuation| continuation.start.t_ms);
    let end = Moment {
        t_ms: trace.entries.last().map_or(0, |entry| entry.t_ms).max(own_end_ms),
        ..trace.end()
    };
    Ok((trace, end))
}

impl Comparison {
    /// Who gains and who loses between two played runs with the same steps.
    pub fn between(before: &Trace, after: &Trace) -> Self {
        Self::of_reports(
            [before, after].map(|trace| Report::of(trace, trace.end())),
            before.heartbeat_ms,
        )
    }

    fn of_reports([before, after]: [Report; 2], heartbeat_ms: u64) -> Self {
        let ends_ms = [&before, &after].map(|it| (it.duration_s * 1000.0).round() as u64);
        let apps = before.apps.into_iter().zip(after.apps);
        Self {
            basis: Basis::Simulated,
            replays: None,
            queues: paired(before.queues, after.queues),
            users: paired(before.users, after.users),
            apps: apps.map(|(was, is)| AppChange::of(was, is, heartbeat_ms)).collect(),
            targets: Vec::new(),
            remedies: None,
            ends_ms,
        }
    }

    /// Plays both to the end of their work. `kept` are patterns of the properties that no remedy may change.
    pub fn of(
        runs: [&Run; 2],
        targets: &[Target],
        kept: &[String],
        progress: Progress,
    ) -> Result<Self> {
        let report = |run| played_out(run).map(|(trace, end)| Report::of(&trace, end));
        let (before, after) = rayon::join(|| report(runs[0]), || report(runs[1]));
        let before = before?;
        let seen = runs[0]
            .is_replay()
            .then(|| Report::of_apps(before.apps.clone(), 0).held_to_log(runs[0]));
        // Replay against replay, so that its errors cancel.
        let mut comparison = Self::of_reports([before, after?], runs[0].cluster.heartbeat_ms);
        let forecasts = seen.map(|seen| comparison.hold_to(seen, runs)).transpose()?;
        let result = |target: &Target| {
            TargetResult::of(
                target,
                &comparison.apps,
                forecasts.as_ref().map(|it| it.below(&target.queue)),
            )
        };
        comparison.targets = targets.iter().map(result).collect();
        let is_known = comparison
            .targets
            .iter()
            .all(|it| it.forecast.as_ref().is_none_or(|it| it.replay_misses.is_none()));
        comparison.remedies = match &forecasts {
            _ if targets.is_empty() => None,
            _ if !is_known => Some(Remedies::none(runs[1])),
            Some(forecasts) => Some(forecasts.remedies(targets, kept, progress)?),
            None => Some(Remedies::find(std::slice::from_ref(runs[1]), targets, kept, progress)?),
        };
        Ok(comparison)
    }

    /// The log says what was before, and also what is after if nothing changes.
    fn hold_to(&mut self, seen: Report, runs: [&Run; 2]) -> Result<Forecasts> {
        let (forecasts, is_same) = (Forecasts::of(runs, &seen)?, runs[0] == runs[1]);
        for (pairs, groups) in [(&mut self.queues, seen.queues), (&mut self.users, seen.users)] {
            let after = if is_same {
                groups.clone()
            } else {
                pairs.drain(..).filter_map(|it| it.after).collect()
            };
            *pairs = paired(groups, after);
        }
        self.queues.iter_mut().for_each(|pair| pair.forecast = Some(forecasts.below(&pair.name)));
        for (change, was) in self.apps.iter_mut().zip(seen.apps) {
            if is_same {
                change.after = was.clone();
            }
            change.before = was;
        }
        self.replays = Some(forecasts.runs.len());
        Ok(forecasts)
    }

    /// The first run on the left and the second on the right, both to their end.
    pub fn on_stage(&self, runs: [&Run; 2]) -> Scene {
        let beside = Step::Beside {
            run: "before".into(),
            left: Text::of(message!("comparison-before")),
            right: Text::of(message!("comparison-after")),
        };
        let staged = |(run, (name, opening)): (&Run, (&str, Step))| {
            let is_kept = |step: &&Step| !step.only_tells() || matches!(step, Step::Clock(_));
            let mut steps: Vec<Step> =
                [opening].into_iter().chain(run.steps.iter().filter(is_kept).cloned()).collect();
            let played_ms: u64 =
                steps.iter().map(|it| if let Step::Wait { ms } = it { *ms } else { 0 }).sum();
            let last_ms = self.ends_ms[0].max(self.ends_ms[1]);
            steps.extend((last_ms > played_ms).then(|| Step::Wait { ms: last_ms + 1 - played_ms }));
            let mut staged = Run { name: Some(name.into()), steps, ..run.clone() };
            staged.forget_the_log();
            staged
        };
        let runs =
            runs.into_iter().zip([("before", Step::Offstage), ("after", beside)]).map(staged);
        Scene {
            title: Some(Text::of(message!("comparison-before-after"))),
            runs: runs.collect(),
            ..Scene::default()
        }
    }
}

fn paired(before: Vec<Group>, after: Vec<Group>) -> Vec<Pair> {
    let names: BTreeSet<String> =
        before.iter().chain(&after).map(|group| group.name.clone()).collect();
    let [mut before, mut after] = [before, after].map(|groups| {
        groups.into_iter().map(|it| (it.name.clone(), it)).collect::<BTreeMap<_, _>>()
    });
    let pair = |name: String| Pair {
        before: before.remove(&name),
        after: after.remove(&name),
        name,
        forecast: None,
    };
    names.into_iter().map(pair).collect()
}

impl AppChange {
    fn of(before: AppFigures, after: AppFigures, heartbeat_ms: u64) -> Self {
        let served = |app: &AppFigures| {
            let [full_wait_ms, am_wait_ms] = [app.full_wait_s, app.am_wait_s]
                .map(|wait_s| Some((wait_s? * 1000.0).round() as u64));
            Served {
                full_wait_ms,
                am_wait_ms,
                granted: app.containers,
                cut_short: app.totals.preempted_containers,
                is_rejected: app.is_rejected(),
            }
        };
        let (effect, change_ms) = served(&before).compared_with(served(&after), heartbeat_ms);
        let (app, queue, user) = (after.app.clone(), after.queue.clone(), after.user.clone());
        Self { app, queue, user, effect, before, after, change_ms }
    }
}

impl TargetResult {
    fn of(target: &Target, apps: &[AppChange], forecast: Option<Forecast>) -> Self {
        let own =
            || apps.iter().map(|app| &app.after).filter(|app| is_within(&app.queue, &target.queue));
        let basis = own().map(|app| app.basis).max().unwrap_or(Basis::Simulated);
        // One that was killed in the queue counts for as long as it waited.
        let waits: Option<Vec<u64>> = own()
            .map(|app| app.waits[0].filter(|wait| !wait.is_open).map(|wait| wait.ms))
            .collect();
        let worst_s = waits.map(|waits| seconds(waits.into_iter().max().unwrap_or(0)));
        let max_wait_s = seconds(target.max_wait_ms);
        let is_over = |wait_s: Option<f64>| wait_s.is_none_or(|wait_s| wait_s > max_wait_s);
        let result = match &forecast {
            Some(it) if basis == Basis::Seen && it.seen_worst_wait_s > max_wait_s => Answer::Missed,
            Some(Forecast { worst_wait_range_s: None, .. }) => Answer::Unknown,
            Some(Forecast { worst_wait_range_s: Some([least_s, _]), .. })
                if is_over(*least_s) && basis != Basis::Seen =>
            {
                Answer::Missed
            }
            Some(Forecast { worst_wait_range_s: Some([_, most_s]), .. }) if is_over(*most_s) => {
                Answer::TooClose
            }
            Some(_) if is_over(worst_s) => Answer::TooClose,
            _ if is_over(worst_s) => Answer::Missed,
            _ => Answer::Met,
        };
        Self {
            queue: target.queue.clone(),
            max_wait_s,
            worst_wait_s: worst_s,
            is_met: result == Answer::Met,
            result,
            basis,
            forecast,
        }
    }
}

//! A whole workload in figures: who waited, for how long and behind which gate, and how two runs differ.

mod comparison;
mod forecast;
mod gates;
mod seen;
#[cfg(test)]
mod tests;
mod text;

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::Serialize;
use yarnscope_core::{
    trace::{AppId, Ending, Lasted, Milestones, Moment, Span, Status, Trace},
    vocabulary::Verdict,
};

pub use self::comparison::*;
use crate::explain::Basis;

#[derive(Serialize)]
pub struct Report {
    /// Of the figures, and of those fields that rest on less than the others.
    pub basis: Basis,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub bases: BTreeMap<&'static str, Basis>,
    pub duration_s: f64,
    pub queues: Vec<Group>,
    pub users: Vec<Group>,
    pub apps: Vec<AppFigures>,
}

#[derive(Clone, Serialize)]
pub struct AppFigures {
    pub basis: Basis,
    pub app: String,
    pub queue: String,
    pub user: String,
    pub state: &'static str,
    pub submitted_s: f64,
    /// From its submission until its AM is granted; `None` if that never is.
    pub am_wait_s: Option<f64>,
    /// From its AM's request until its first task is granted.
    pub task_wait_s: Option<f64>,
    /// From its submission until it has been granted all that it asks for.
    pub full_wait_s: Option<f64>,
    pub containers: usize,
    #[serde(flatten)]
    pub totals: Totals,
    /// The first two waits, as far as they have come. `None` for one that has not begun.
    #[serde(skip)]
    waits: [Option<Lasted>; 2],
    /// The part of `behind_s` that was its AM's.
    #[serde(skip)]
    am_behind_ms: BTreeMap<Verdict, u64>,
}

/// What adds up over apps.
#[derive(Clone, Default, Serialize)]
pub struct Totals {
    pub used_mb_s: u64,
    pub preempted_containers: usize,
    /// What the preempted containers had used when they were killed.
    pub preempted_mb_s: u64,
    /// The time with a request outstanding, by what held it.
    #[serde(serialize_with = "as_seconds")]
    pub behind_s: BTreeMap<Verdict, u64>,
}

/// A leaf queue's apps, or a user's.
#[derive(Clone, Serialize)]
pub struct Group {
    pub name: String,
    pub apps: usize,
    pub rejected: usize,
    /// Accepted, and never granted an AM.
    pub not_started: usize,
    pub am_wait_s: Option<Spread>,
    pub task_wait_s: Option<Spread>,
    pub mean_used_mb: u64,
    #[serde(flatten)]
    pub totals: Totals,
}

/// A wait that has not ended counts as far as it has come.
#[derive(Clone, Copy, Serialize)]
pub struct Spread {
    #[serde(serialize_with = "lasted_as_seconds")]
    pub median: Lasted,
    #[serde(serialize_with = "lasted_as_seconds")]
    pub p95: Lasted,
    #[serde(serialize_with = "lasted_as_seconds")]
    pub worst: Lasted,
}

fn seconds(ms: u64) -> f64 {
    ms as f64 / 1000.0
}

fn as_seconds<S: serde::Serializer>(
    all: &BTreeMap<Verdict, u64>,
    to: S,
) -> Result<S::Ok, S::Error> {
    to.collect_map(all.iter().map(|(verdict, ms)| (verdict, seconds(*ms))))
}

fn lasted_as_seconds<S: serde::Serializer>(lasted: &Lasted, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_f64(seconds(lasted.ms))
}

impl Report {
    /// Of all that has happened by `end`, which is not before the trace's last entry.
    pub fn of(trace: &Trace, end: Moment) -> Self {
        let (milestones, turns) = (trace.milestones(), gates::turning_points(trace));
        let figures = |app: u32| {
            let index = app as usize;
            AppFigures::of(trace, AppId(app), &milestones[index], &turns[index], end)
        };
        Self::of_apps((0..trace.apps.len() as u32).into_par_iter().map(figures).collect(), end.t_ms)
    }

    fn of_apps(apps: Vec<AppFigures>, duration_ms: u64) -> Self {
        let grouped = |name_of: fn(&AppFigures) -> &String| {
            let mut members: BTreeMap<&String, Vec<&AppFigures>> = BTreeMap::new();
            apps.iter().for_each(|app| members.entry(name_of(app)).or_default().push(app));
            members.into_iter().map(|(name, apps)| Group::of(name, &apps, duration_ms)).collect()
        };
        let (queues, users) = (grouped(|app| &app.queue), grouped(|app| &app.user));
        Self {
            basis: Basis::Simulated,
            bases: BTreeMap::new(),
            duration_s: seconds(duration_ms),
            queues,
            users,
            apps,
        }
    }
}

impl AppFigures {
    fn of(
        trace: &Trace,
        app: AppId,
        milestones: &Milestones,
        turns: &[Moment],
        end: Moment,
    ) -> Self {
        let info = &trace.apps[app.index()];
        let time_ms = |seq: u32| trace.entries.get(seq as usize - 1).map_or(end.t_ms, |it| it.t_ms);
        let (mut totals, mut am_behind_ms) = (Totals::default(), BTreeMap::new());
        for ((is_am, verdict), ms) in gates::time_behind(trace, app, turns, end) {
            *totals.behind_s.entry(verdict).or_default() += ms;
            am_behind_ms.extend(is_am.then_some((verdict, ms)));
        }
        for span in info.containers.iter().map(|id| &trace.containers[id.index()]) {
            let ran_ms = time_ms(span.life.until_seq) - time_ms(span.life.from_seq);
            let used_mb_s = (span.size.memory_mb as f64 * seconds(ran_ms)) as u64;
            totals.used_mb_s += used_mb_s;
            if span.ending == Some(Ending::Preempted) {
                totals.preempted_containers += 1;
                totals.preempted_mb_s += used_mb_s;
            }
        }
        let all_granted = if milestones.has_tasks { milestones.all_tasks } else { milestones.am };
        let reached = [milestones.am, milestones.first_task, all_granted];
        let full = Milestones { am: all_granted, ..*milestones };
        let waits = [
            milestones.span(Span::AmWait, end),
            milestones.span(Span::TaskWait, end),
            full.span(Span::AmWait, end),
        ];
        let [am_wait_s, task_wait_s, full_wait_s] =
            [0, 1, 2].map(|it| reached[it].and(waits[it]).map(|wait| seconds(wait.ms)));
        Self {
            app: info.name.clone(),
            queue: trace.queues[info.queue.index()].path.clone(),
            user: trace.users[info.user.index()].clone(),
            state: trace.app_at(app, end).map_or(Status::Rejected, |it| it.status).name(),
            submitted_s: seconds(time_ms(info.submitted_seq)),
            am_wait_s,
            task_wait_s,
            full_wait_s,
            containers: info.containers.len(),
            totals,
            waits: [waits[0], waits[1]],
            am_behind_ms,
            basis: Basis::Simulated,
        }
    }

    fn is_rejected(&self) -> bool {
        self.waits[0].is_none()
    }
}

impl Group {
    fn of(name: &str, apps: &[&AppFigures], duration_ms: u64) -> Self {
        let mut totals = Totals::default();
        for own in apps.iter().map(|app| &app.totals) {
            totals.used_mb_s += own.used_mb_s;
            totals.preempted_containers += own.preempted_containers;
            totals.preempted_mb_s += own.preempted_mb_s;
            own.behind_s
                .iter()
                .for_each(|(gate, ms)| *totals.behind_s.entry(*gate).or_default() += ms);
        }
        let spread =
            |wait: usize| Spread::of(apps.iter().filter_map(|app| app.waits[wait]).collect());
        Self {
            name: name.into(),
            apps: apps.len(),
            rejected: apps.iter().filter(|app| app.is_rejected()).count(),
            not_started: apps
                .iter()
                .filter(|app| !app.is_rejected() && app.am_wait_s.is_none())
                .count(),
            am_wait_s: spread(0),
            task_wait_s: spread(1),
            mean_used_mb: (totals.used_mb_s as f64 / seconds(duration_ms.max(1))).round() as u64,
            totals,
        }
    }
}

impl Spread {
    /// By nearest rank, so that each figure is a wait that some app had.
    fn of(mut waits: Vec<Lasted>) -> Option<Self> {
        waits.sort();
        let worst = *waits.last()?;
        let at = |percent: usize| waits[(waits.len() * percent).div_ceil(100) - 1];
        Some(Self { median: at(50), p95: at(95), worst })
    }
}

//! One workload under two configurations: who gains, who loses, and whether targets are met.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use yarnscope_core::{
    error::Result,
    scene::{Run, Scene, Step, Text},
    sim::simulate,
    trace::Moment,
};

use super::{AppFigures, Group, Report, seconds};
use crate::explain::{Continuation, Remedies, Target};

#[derive(Serialize)]
pub struct Comparison {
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    Gains,
    Same,
    Loses,
}

#[derive(Serialize)]
pub struct TargetResult {
    pub queue: String,
    pub max_wait_s: f64,
    /// `None` where an app never gets its AM.
    pub worst_wait_s: Option<f64>,
    pub is_met: bool,
}

/// Until its work is done, since the other configuration may need longer than the scene gives.
fn played_out(run: &Run) -> Result<(Report, u64)> {
    let mut longer = run.clone();
    Continuation::as_given(run).add_to(&mut longer);
    let trace = simulate(&longer)?;
    let own_end_ms = trace.steps.last().map_or(0, |continuation| continuation.start.t_ms);
    let t_ms = trace.entries.last().map_or(0, |entry| entry.t_ms).max(own_end_ms);
    Ok((Report::of(&trace, Moment { t_ms, ..trace.end() }), t_ms))
}

impl Comparison {
    /// The two runs have the same steps.
    pub fn of(
        runs: [&Run; 2],
        targets: &[Target],
        progress: &(dyn Fn(f32) + Sync),
    ) -> Result<Self> {
        let (before, after) = rayon::join(|| played_out(runs[0]), || played_out(runs[1]));
        let ((before, before_ms), (after, after_ms)) = (before?, after?);
        let noise_ms = 3 * runs[0].cluster.heartbeat_ms as i64;
        let apps = before.apps.into_iter().zip(after.apps);
        let apps: Vec<AppChange> = apps.map(|(was, is)| AppChange::of(was, is, noise_ms)).collect();
        Ok(Self {
            queues: paired(before.queues, after.queues),
            users: paired(before.users, after.users),
            targets: targets.iter().map(|target| TargetResult::of(target, &apps)).collect(),
            remedies: (!targets.is_empty())
                .then(|| Remedies::find(runs[1], targets, progress))
                .transpose()?,
            apps,
            ends_ms: [before_ms, after_ms],
        })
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
            Run { name: Some(name.into()), steps, ..run.clone() }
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
    let pair =
        |name: String| Pair { before: before.remove(&name), after: after.remove(&name), name };
    names.into_iter().map(pair).collect()
}

impl AppChange {
    /// By the wait for all its containers. One that never gets them all goes by how many it gets, and
    /// then by its AM's wait.
    fn of(before: AppFigures, after: AppFigures, noise_ms: i64) -> Self {
        let change = |wait: fn(&AppFigures) -> Option<f64>| {
            Some(((wait(&after)? - wait(&before)?) * 1000.0).round() as i64)
        };
        let served = |app: &AppFigures| {
            let granted = app.containers - app.totals.preempted_containers;
            (
                app.full_wait_s.is_some(),
                if app.full_wait_s.is_some() { 0 } else { granted },
                !app.is_rejected(),
            )
        };
        let order = served(&before).cmp(&served(&after));
        let changes = [change(|app| app.full_wait_s), change(|app| app.am_wait_s)];
        let change_ms =
            changes.into_iter().flatten().find(|ms| ms.abs() > noise_ms).filter(|_| order.is_eq());
        let effect = match order.then(change_ms.unwrap_or(0).cmp(&0)) {
            std::cmp::Ordering::Less => Effect::Gains,
            std::cmp::Ordering::Equal => Effect::Same,
            std::cmp::Ordering::Greater => Effect::Loses,
        };
        let (app, queue, user) = (after.app.clone(), after.queue.clone(), after.user.clone());
        Self { app, queue, user, effect, before, after, change_ms }
    }
}

impl TargetResult {
    fn of(target: &Target, apps: &[AppChange]) -> Self {
        // One that was killed in the queue counts for as long as it waited.
        let wait_ms =
            |app: &AppChange| app.after.waits[0].filter(|wait| !wait.is_open).map(|wait| wait.ms);
        let waits: Option<Vec<u64>> =
            apps.iter().filter(|app| target.covers(&app.queue)).map(wait_ms).collect();
        let worst_ms = waits.map(|waits| waits.into_iter().max().unwrap_or(0));
        Self {
            queue: target.queue.clone(),
            max_wait_s: seconds(target.max_wait_ms),
            worst_wait_s: worst_ms.map(seconds),
            is_met: worst_ms.is_some_and(|worst_ms| worst_ms <= target.max_wait_ms),
        }
    }
}

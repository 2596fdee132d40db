//! A plan in words: what it does for the whole run, who loses, and what is left to do without it.

use yarnscope_core::{
    naming::duration,
    scene::Step,
    trace::{AppId, PartitionId},
};
use yarnscope_words::Language;

use super::{
    change::{largest_nodes, properties_for_refresh, properties_of},
    search::Advice,
    trials::Trials,
};
use crate::explain::{Basis, Loser, Plan, listed};

const MOST_NAMED: usize = 5;

impl Advice {
    /// Those who lose most come first.
    pub fn losers(&self, trials: &Trials) -> Vec<Loser> {
        let trace = trials.trace;
        let mut all: Vec<_> = trials
            .continuation
            .apps
            .iter()
            .zip(trials.baseline.apps.iter().zip(&self.outcome.apps))
            .collect();
        all.retain(|(_, (was, is))| {
            is.holds_less_than(was) || is.waits_longer_than(was, trace.heartbeat_ms)
        });
        all.sort_by_key(|(_, (was, is))| ((was.delay() - is.delay()) * 1e6) as i64);
        let seconds = |wait_ms: f64| (wait_ms / 100.0).round() / 10.0;
        (all.into_iter())
            .map(|(app, (was, is))| Loser {
                app: app.clone(),
                containers_before: was.grants,
                containers_after: is.grants,
                held_before_mb: was.held.memory_mb,
                held_after_mb: is.held.memory_mb,
                wait_before_s: seconds(was.wait_ms),
                wait_after_s: seconds(is.wait_ms),
            })
            .collect()
    }

    /// Whoever borrows while preemption is on, since nothing says how much the others will ask for.
    fn at_risk(&self, trials: &Trials) -> Vec<String> {
        let (trace, end) = (trials.trace, trials.trace.end());
        let is_preempting = !self.changes.is_empty()
            && trials.changed(&self.changes).scheduler.preemption.is_some();
        let borrows = |app: &AppId| {
            let (info, [was, is]) = (
                &trace.apps[app.index()],
                [&trials.baseline, &self.outcome].map(|it| &it.apps[app.index()]),
            );
            let is_over = |partition: &PartitionId| {
                let (rules, used) = (
                    trace.rules_in(info.queue, *partition, end.seq),
                    trace.used_in(info.queue, *partition, end.seq),
                );
                (rules.is_preemptable || trace.preemption.is_none())
                    && !trace.scale().fits(used, rules.guarantee)
            };
            was.held.memory_mb > info.am.memory_mb
                && !is.gains_on(was)
                && info.partitions.iter().any(is_over)
        };
        let mut apps = Vec::from_iter(
            trace.open_apps(end).into_iter().filter(|app| is_preempting && borrows(app)),
        );
        apps.sort_by_key(|app| -trials.baseline.apps[app.index()].held.memory_mb);
        apps.iter().take(100).map(|app| trace.apps[app.index()].name.clone()).collect()
    }

    /// `asked` are the apps that the answer tells of.
    pub fn to_plan(&self, trials: &Trials, asked: &[AppId], language: Language) -> Plan {
        let (mut notes, at_risk, losers) = (Vec::new(), self.at_risk(trials), self.losers(trials));
        if !self.changes.is_empty() {
            let gains = |app: &&AppId| {
                self.outcome.apps[app.index()].gains_on(&trials.baseline.apps[app.index()])
            };
            let (gain, all) = (asked.iter().filter(gains).count(), asked.len());
            let helped =
                if all > 1 { tr!(language, "summary-helps", gain, all) } else { String::new() };
            notes.push(helped + &self.proof(trials, language));
            notes.extend(
                (!losers.is_empty() || at_risk.is_empty()).then(|| who_loses(&losers, language)),
            );
            notes.extend((!at_risk.is_empty()).then(|| {
                tr!(language, "summary-at-risk", apps = listed(&at_risk, MOST_NAMED, language))
            }));
        } else if trials.run.steps.iter().any(|step| matches!(step, Step::Set { .. })) {
            notes.push(tr!(language, "summary-settings-tried-from"));
        }
        notes.extend(self.queueing(language));
        if let Some((count, group)) = self.more_nodes.zip(largest_nodes(trials.run)) {
            let size_mb = group.memory_mb;
            let too = if self.changes.is_empty() { "" } else { phrase!(language, "summary-well") };
            notes.push(tr!(language, "summary-all-run-at", count, size_mb, too));
        }
        if self.is_cut_short {
            let count = trials.allowed;
            notes.push(tr!(language, "summary-run-size-gets", count));
        }
        let properties =
            if trials.run.is_snapshot() { properties_for_refresh } else { properties_of };
        Plan {
            settings: properties(&self.changes),
            smallest_step: properties(&self.smallest_step),
            more_nodes: self.more_nodes,
            task_time_s: trials.continuation.assumed_task_ms.map(|task_ms| task_ms as f64 / 1000.0),
            notes,
            at_risk,
            basis: Basis::Simulated,
            ..Plan::default()
        }
    }

    fn proof(&self, trials: &Trials, language: Language) -> String {
        let times = [&self.outcome, &trials.baseline]
            .map(|it| it.all_done_ms.map(|ms| duration(ms, language)));
        match times {
            [Some(is), Some(was)] if is != was => tr!(language, "summary-all-jobs-finish", is, was),
            [Some(is), None] if trials.baseline.has_settled => {
                tr!(language, "summary-all-jobs-finish-while", is)
            }
            _ => tr!(language, "summary-every-app-ran"),
        }
    }

    /// Waiting is an answer, where every wait ends.
    fn queueing(&self, language: Language) -> Option<String> {
        let waiting = || self.outcome.apps.iter().filter(|fate| fate.gate.is_some());
        let count = Some(waiting().count()).filter(|count| *count > 0)?;
        let last = duration(
            self.outcome
                .all_done_ms
                .filter(|_| waiting().all(|it| it.is_served && it.has_every_task))?,
            language,
        );
        Some(if self.changes.is_empty() {
            tr!(language, "summary-let-them-queue", last)
        } else {
            tr!(language, "summary-apps-still-wait", count)
        })
    }
}

fn who_loses(losers: &[Loser], language: Language) -> String {
    let loss = |loser: &Loser| {
        let Loser { app, held_before_mb: had, held_after_mb: has, .. } = loser;
        let more_ms = ((loser.wait_after_s - loser.wait_before_s) * 1000.0) as u64;
        let more = duration(more_ms, language);
        match (has < had, more_ms >= 1000) {
            (true, true) => tr!(language, "summary-holds-mb-down", app, has, had, more),
            (true, false) => tr!(language, "summary-holds-mb-down-from", app, has, had),
            (false, _) => tr!(language, "summary-containers-wait-longer", app, more),
        }
    };
    let named: Vec<String> = losers.iter().take(MOST_NAMED).map(loss).collect();
    let (named, count) = (named.join(phrase!(language, "mark-semicolon")), losers.len());
    match count {
        0 => tr!(language, "summary-who-loses-nobody"),
        1..=MOST_NAMED => tr!(language, "summary-who-loses", named),
        _ => tr!(language, "summary-who-loses-apps", count, named),
    }
}

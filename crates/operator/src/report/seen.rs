//! An imported log's figures. The replay only says which gate it was, where it waits much as the app did.

use std::collections::BTreeMap;

use yarnscope_core::{
    scene::{Fate, Run, Seen, Submit},
    trace::{Lasted, Status},
    vocabulary::Verdict::{self, *},
};

use super::{AppFigures, Report, seconds};
use crate::explain::Basis;

impl Report {
    /// Puts what the log saw in the place of the replay's figures, where `run` has it.
    pub fn held_to_log(self, run: &Run) -> Self {
        if !run.is_replay() {
            return self;
        }
        let (mut apps, mut end_ms, mut lists_containers) = (self.apps, 0, true);
        for (app, (at_ms, submit)) in apps.iter_mut().zip(run.submissions()) {
            let Some(seen) = &submit.seen else { continue };
            lists_containers &= app.hold_to(submit, seen, run.cluster.heartbeat_ms);
            end_ms = end_ms.max(at_ms + seen.until_ms);
        }
        let mut bases =
            BTreeMap::from([("task_wait_s", Basis::WorkedOut), ("behind_s", Basis::Simulated)]);
        if !lists_containers {
            bases.extend(
                ["task_wait_s", "full_wait_s", "containers", "preempted_containers"]
                    .map(|it| (it, Basis::Simulated)),
            );
        }
        Self { basis: Basis::Seen, bases, ..Self::of_apps(apps, end_ms) }
    }
}

impl AppFigures {
    /// Says whether the log lists its containers.
    fn hold_to(&mut self, submit: &Submit, seen: &Seen, heartbeat_ms: u64) -> bool {
        let is_open = seen.fate == Fate::Open;
        let lasted = |from_ms, to_ms: Option<u64>| Lasted {
            ms: (seen.before_ms + to_ms.unwrap_or(seen.until_ms)).saturating_sub(from_ms),
            is_open: is_open && to_ms.is_none(),
        };
        let since_submission_s = |ms| seconds(seen.before_ms + ms);
        let status = match (seen.fate, seen.am_ms) {
            (Fate::Finished, _) => Status::Finished.name(),
            (Fate::Killed, _) => Status::Killed.name(),
            (_, Some(_)) => Status::Running.name(),
            _ if seen.activated_ms.is_some() => Status::Activated.name(),
            _ if self.am_wait_s.is_none() && !self.is_rejected() => self.state,
            _ => NotActivated.code(),
        };
        (self.basis, self.state, self.am_wait_s) =
            (Basis::Seen, status, seen.am_ms.map(since_submission_s));
        self.waits[0] = Some(lasted(0, seen.am_ms));
        self.queue = Some(submit.queue.clone())
            .filter(|it| it.starts_with("root."))
            .unwrap_or(self.queue.clone());
        self.share_out(seen, heartbeat_ms);
        if seen.containers == 0 && seen.am_ms.is_some() {
            return false;
        }
        let asked_ms = seen
            .am_ms
            .zip(submit.tasks.first())
            .map(|(ms, first)| ms + u64::from(submit.am.start_ms) + first.delay_ms);
        self.waits[1] = asked_ms.map(|ms| lasted(seen.before_ms + ms, seen.first_task_ms));
        self.task_wait_s = seen.first_task_ms.and(self.waits[1]).map(|wait| seconds(wait.ms));
        // One that still runs may be asking for more.
        self.full_wait_s = seen
            .last_task_ms
            .or(seen.am_ms)
            .filter(|_| !is_open || self.full_wait_s.is_some())
            .map(since_submission_s);
        (self.containers, self.totals.used_mb_s) = (seen.containers as usize, seen.used_mb_s);
        (self.totals.preempted_containers, self.totals.preempted_mb_s) =
            (seen.preempted_containers as usize, seen.preempted_mb_s);
        true
    }

    /// The log times each stage of the wait for the AM.
    fn share_out(&mut self, seen: &Seen, heartbeat_ms: u64) {
        let behind = &mut self.totals.behind_s;
        self.am_behind_ms
            .iter()
            .for_each(|(verdict, ms)| *behind.entry(*verdict).or_default() -= ms);
        if seen.am_ms.is_none() {
            behind.clear();
        }
        let am_ms = seen.am_ms.unwrap_or(seen.until_ms);
        let parked_ms = seen.parked_ms.unwrap_or(0).min(am_ms);
        let activated_ms = if seen.lacks_activation {
            parked_ms
        } else {
            seen.activated_ms.unwrap_or(am_ms).clamp(parked_ms, am_ms)
        };
        let is_early = |verdict: &Verdict| [NoNodes, QueueAmLimit, UserAmLimit].contains(verdict);
        let unexplained =
            if am_ms - activated_ms <= 2 * heartbeat_ms { AwaitingHeartbeat } else { Undecided };
        *behind.entry(MaxParallelApps).or_default() += parked_ms;
        for (stage_ms, early, otherwise) in [
            (activated_ms - parked_ms, true, NotActivated),
            (am_ms - activated_ms, false, unexplained),
        ] {
            let gates = self
                .am_behind_ms
                .iter()
                .filter(|(it, _)| is_early(it) == early || seen.lacks_activation);
            let replayed_ms: u64 = gates.clone().map(|(_, ms)| ms).sum();
            if 2 * replayed_ms > stage_ms {
                gates.for_each(|(it, ms)| {
                    *behind.entry(*it).or_default() +=
                        (stage_ms as f64 * *ms as f64 / replayed_ms as f64).round() as u64
                });
            } else if stage_ms > heartbeat_ms / 10 {
                *behind.entry(otherwise).or_default() += stage_ms;
            }
        }
        behind.retain(|_, ms| *ms > 0);
    }
}

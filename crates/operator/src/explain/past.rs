//! Who waited at one time of an imported log. The log says who and for how long, and the replay may
//! only add which gate it was.

use std::collections::HashMap;

use yarnscope_core::{
    judge::Reading,
    naming::duration,
    policy::Amount,
    scene::{Fate, Run, Seen},
    trace::{AppId, PartitionId, Trace},
    vocabulary::GateName,
};
use yarnscope_words::Language;

use super::{Basis, Bound, Explanation, Finding, Observed, describe};
use crate::{evidence::Resources, replay::time_of_day_in};

impl Explanation {
    /// `run` and its `trace` end at the time in question.
    pub(super) fn of_replay(run: &Run, trace: &Trace, language: Language) -> Self {
        let (now_ms, mut explanation) = (trace.end().t_ms, Self::default());
        let apps = || {
            (0..)
                .map(AppId)
                .zip(run.submissions())
                .filter_map(|(app, (at_ms, it))| Some((app, at_ms, &**it.seen.as_ref()?)))
        };
        let has_passed =
            |at_ms: u64, time_ms: Option<u64>| time_ms.is_some_and(|ms| at_ms + ms <= now_ms);
        let is_there =
            |at_ms: u64, seen: &Seen| seen.fate == Fate::Open || at_ms + seen.until_ms > now_ms;
        // What AMs held by the log, by queue and by user in it.
        let mut ams: HashMap<_, Amount> = HashMap::new();
        for (app, ..) in apps().filter(|(_, at_ms, seen)| {
            is_there(*at_ms, seen) && has_passed(*at_ms, seen.activated_ms)
        }) {
            let info = &trace.apps[app.index()];
            [None, Some(info.user)]
                .into_iter()
                .for_each(|user| *ams.entry((info.queue, user)).or_default() += info.am);
        }
        for (app, at_ms, seen) in apps() {
            let (info, simulated) = (&trace.apps[app.index()], describe(trace, app, language));
            let asks_for_am = trace
                .app_at(app, trace.end())
                .and_then(|it| it.next_request)
                .is_some_and(|it| it.group == 0);
            if !is_there(at_ms, seen) || has_passed(at_ms, seen.am_ms) {
                // No log says when tasks were asked for, but one that was granted later may have been.
                let may_ask = is_there(at_ms, seen)
                    && !asks_for_am
                    && (seen.fate == Fate::Open || !has_passed(at_ms, seen.last_task_ms));
                match simulated.filter(|_| may_ask) {
                    Some(finding) => explanation.findings.push(finding),
                    None => explanation.other_apps.push(info.name.clone()),
                }
                continue;
            }
            let is_activated =
                (!seen.lacks_activation).then(|| has_passed(at_ms, seen.activated_ms));
            let bound = |user, limit: Amount| {
                let [used, limit] =
                    [ams.get(&(info.queue, user)).copied().unwrap_or_default(), limit]
                        .map(Resources::from);
                Bound::of(Some(&used), Some(&limit))
            };
            let user_limit =
                trace.user_in(info.queue, info.user, PartitionId::DEFAULT, trace.end()).am_limit;
            let observed = Observed {
                is_activated,
                named: (seen.parked_ms.is_some()
                    && !has_passed(at_ms, seen.parked_ms.filter(|ms| *ms < seen.until_ms)))
                .then_some(GateName::ParallelApps),
                // The limits are the replay's, so they are no more than likely.
                likely_size: Some(info.am.into()),
                queue_ams: bound(None, user_limit.queue_limit),
                user_ams: bound(Some(info.user), user_limit.own_limit),
                otherwise: vec![
                    (GateName::NodesExist, Reading::Passes),
                    (GateName::ParallelApps, Reading::Passes),
                ],
                ..Observed::default()
            };
            let mut finding = Finding { missing: Vec::new(), ..observed.finding(language) };
            let agrees = |it: &Finding| {
                asks_for_am
                    && (it.verdict == finding.verdict || finding.possible.contains(&it.verdict))
            };
            if let Some(simulated) = simulated.filter(|it| agrees(it) && observed.named.is_none()) {
                finding = simulated;
            } else if observed.named.is_none()
                && !finding.gates.is_empty()
                && is_activated != Some(true)
            {
                finding.basis =
                    if finding.notes.is_empty() { Basis::Seen } else { Basis::Simulated };
            }
            let waited_ms = (now_ms - at_ms).min(seen.until_ms) + seen.before_ms;
            let [from, to] = [0, seen.am_ms.unwrap_or(seen.until_ms)]
                .map(|ms| time_of_day_in(run, at_ms + ms, language));
            let all = duration(seen.before_ms + seen.am_ms.unwrap_or(seen.until_ms), language);
            let mut told = match (seen.am_ms, seen.fate) {
                (Some(_), _) => tr!(language, "past-waited-from", from, to, all),
                (None, Fate::Open) => tr!(language, "past-waits-to-the-end", from, all),
                (None, _) => tr!(language, "past-waited-until-killed", from, to, all),
            };
            told += &match is_activated {
                Some(false) => tr!(language, "past-not-activated"),
                Some(true) => tr!(language, "past-activated"),
                None => String::new(),
            };
            let (user, queue) =
                (&trace.users[info.user.index()], &trace.queues[info.queue.index()].path);
            let finding = Finding {
                app: Some(info.name.clone()),
                seen: Some(told),
                waited_s: Some(waited_ms as f64 / 1000.0),
                ..finding
            };
            explanation.findings.push(finding.by_user(Some(user)).in_queue(Some(queue)));
        }
        let waiting = explanation.findings.iter().filter(|it| it.waited_s.is_some()).count();
        let time = time_of_day_in(run, now_ms, language);
        let headline = if waiting == 0 {
            tr!(language, "past-none-waited", time)
        } else {
            tr!(language, "past-apps-waited", time, waiting)
        };
        Self { headline: Some((headline, Basis::Seen)), ..explanation }
    }
}

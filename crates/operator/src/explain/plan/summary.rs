//! A plan in words: what it does for the whole run, who loses, and what is left to do without it.

use yarnscope_core::scene::Step;
use yarnscope_words::Language;

use super::{
    change::{largest_nodes, properties_for_refresh, properties_of},
    search::Advice,
    trials::Trials,
};
use crate::explain::{Loser, Plan, duration};

const MOST_NAMED: usize = 5;

impl Advice {
    /// Those who lose most come first.
    pub fn losers(&self, trials: &Trials) -> Vec<Loser> {
        let trace = trials.trace;
        let mut all: Vec<_> = trials
            .sequel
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

    pub fn to_plan(&self, trials: &Trials, language: Language) -> Plan {
        let mut notes = Vec::new();
        if !self.changes.is_empty() {
            notes.push(self.proof(trials, language));
            notes.push(who_loses(&self.losers(trials), language));
        } else if trials.run.steps.iter().any(|step| matches!(step, Step::Set { .. })) {
            notes.push(tr!(
                language,
                "Settings are tried from the start, and the scene's own Set steps override them later.",
                "配置是从头开始尝试的，场景里的 Set 步骤随后会覆盖它们。"
            ));
        }
        notes.extend(self.queueing(trials, language));
        if let Some((count, group)) = self.more_nodes.zip(largest_nodes(trials.run)) {
            let (size_mb, s) = (group.memory_mb, if count == 1 { "" } else { "s" });
            let too = if self.changes.is_empty() { "" } else { language.pick(" as well", "再") };
            notes.push(tr!(
                language,
                "For all of it to run at once, add {count} node{s} of {size_mb} MB{too}.",
                "想让它们全部同时运行，需要{too}增加 {count} 个 {size_mb} MB 的节点。"
            ));
        }
        if self.is_cut_short {
            let count = trials.allowed;
            notes.push(tr!(
                language,
                "A run of this size gets {count} trials, and the search used them up, so a better plan may exist.",
                "这个规模的运行只做 {count} 次试算，已经用完，可能还有更好的方案。"
            ));
        }
        let properties =
            if trials.run.is_snapshot() { properties_for_refresh } else { properties_of };
        Plan {
            settings: properties(&self.changes),
            smallest_step: properties(&self.smallest_step),
            more_nodes: self.more_nodes,
            task_time_s: trials.sequel.assumed_task_ms.map(|task_ms| task_ms as f64 / 1000.0),
            notes,
        }
    }

    fn proof(&self, trials: &Trials, language: Language) -> String {
        let times = [&self.outcome, &trials.baseline]
            .map(|it| it.all_done_ms.map(|ms| duration(ms, language)));
        let result = match times {
            [Some(is), Some(was)] => tr!(
                language,
                "all jobs finish in {is}, against {was} without it",
                "所有作业在 {is}内完成，不改则需要 {was}"
            ),
            [Some(is), None] if trials.baseline.has_settled => tr!(
                language,
                "all jobs finish in {is}, while without it some never do",
                "所有作业在 {is}内完成，不改则有作业永远无法完成"
            ),
            _ => tr!(
                language,
                "every app that ran or finished before still does",
                "原来能运行、能完成的应用都不受阻"
            ),
        };
        let assumed = assumption(trials, language);
        tr!(
            language,
            "Proved over the whole workload{assumed}: {result}.",
            "已用全部负载验证{assumed}：{result}。"
        )
    }

    /// Waiting is an answer, where every wait ends.
    fn queueing(&self, trials: &Trials, language: Language) -> Option<String> {
        let waiting = || self.outcome.apps.iter().filter(|fate| fate.gate.is_some());
        let count = Some(waiting().count()).filter(|count| *count > 0)?;
        let last = duration(
            self.outcome.all_done_ms.filter(|_| waiting().all(|it| it.is_served))?,
            language,
        );
        Some(if self.changes.is_empty() {
            let assumed = assumption(trials, language);
            tr!(
                language,
                "Let them queue: all jobs finish in {last}{assumed}.",
                "让它们排队即可：所有作业在 {last}内完成{assumed}。"
            )
        } else {
            tr!(
                language,
                "Apps that still wait at first: {count}. Let them queue; each gets its turn.",
                "起初仍有 {count} 个应用要等待。让它们排队即可，都会轮到。"
            )
        })
    }
}

fn assumption(trials: &Trials, language: Language) -> String {
    trials.sequel.assumed_task_ms.map_or(String::new(), |task_ms| {
        let time = duration(task_ms, language);
        tr!(
            language,
            ", with tasks of {time} (see --task-time)",
            "（假设任务运行 {time}，见 --task-time）"
        )
    })
}

fn who_loses(losers: &[Loser], language: Language) -> String {
    let loss = |loser: &Loser| {
        let Loser { app, held_before_mb: had, held_after_mb: has, .. } = loser;
        let more_ms = ((loser.wait_after_s - loser.wait_before_s) * 1000.0) as u64;
        let more = duration(more_ms, language);
        match (has < had, more_ms >= 1000) {
            (true, true) => tr!(
                language,
                "{app} holds {has} MB, down from {had}, and its containers wait {more} longer on average",
                "{app} 的占用从 {had} MB 降到 {has} MB，每个 container 平均多等 {more}"
            ),
            (true, false) => tr!(
                language,
                "{app} holds {has} MB, down from {had}",
                "{app} 的占用从 {had} MB 降到 {has} MB"
            ),
            (false, _) => tr!(
                language,
                "{app}'s containers wait {more} longer on average",
                "{app} 的每个 container 平均多等 {more}"
            ),
        }
    };
    let named: Vec<String> = losers.iter().take(MOST_NAMED).map(loss).collect();
    let (named, count) = (named.join(language.pick("; ", "；")), losers.len());
    match count {
        0 => tr!(
            language,
            "Who loses: nobody holds less or waits longer.",
            "谁受影响：没有应用因此少拿资源或多等。"
        ),
        1..=MOST_NAMED => tr!(language, "Who loses: {named}.", "谁受影响：{named}。"),
        _ => tr!(
            language,
            "Who loses: {count} apps. Most of all, {named}.",
            "谁受影响：共 {count} 个应用，其中 {named}。"
        ),
    }
}

//! Who gained and who lost by a fork: by work done and by waiting, as `compare` judges.

use std::collections::BTreeMap;

use yarnscope_core::{
    naming::seconds,
    sorting::Sorting,
    trace::{AppId, AppInfo, Effect, Ending, Milestones, Served, Span, Status, Trace},
};
use yarnscope_words::Language;

/// What a user's or a queue's apps got from one run.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Received {
    /// Containers that were granted, and not cut short.
    pub kept: usize,
    pub cut_short: usize,
    pub finished: usize,
    /// From an app's submission until it had all of its containers, added up over the apps.
    pub waited_ms: u64,
    /// An app never had them all, so it counts as waiting to the end.
    pub is_unserved: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Gain {
    pub name: String,
    pub script: Received,
    pub fork: Received,
    effects: Vec<Effect>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Balance {
    Gained,
    /// Some of the apps gain, and others lose.
    Mixed,
    Lost,
    Same,
}

impl Gain {
    pub fn balance(&self) -> Balance {
        match [Effect::Gains, Effect::Loses].map(|effect| self.effects.contains(&effect)) {
            [true, false] => Balance::Gained,
            [true, true] => Balance::Mixed,
            [false, true] => Balance::Lost,
            [false, false] => Balance::Same,
        }
    }

    /// The plainest sign of it.
    fn clause(&self, language: Language) -> String {
        let (name, is_gain) = (&self.name, self.balance() == Balance::Gained);
        let (worse, better) =
            if is_gain { (self.script, self.fork) } else { (self.fork, self.script) };
        let (jobs, count) = (
            better.finished.saturating_sub(worse.finished),
            better.kept.saturating_sub(worse.kept),
        );
        let (cut, time) = (
            worse.cut_short.saturating_sub(better.cut_short),
            seconds(worse.waited_ms.saturating_sub(better.waited_ms)),
        );
        let waits_less = better.waited_ms < worse.waited_ms;
        match self.balance() {
            Balance::Gained if jobs > 0 => tr!(language, "gains-more-jobs", name, jobs),
            Balance::Gained if count > 0 => tr!(language, "gains-more-containers", name, count),
            Balance::Gained if waits_less => tr!(language, "gains-waits-less", name, time),
            Balance::Gained => tr!(language, "gains-does-better", name),
            Balance::Lost if jobs > 0 => tr!(language, "gains-fewer-jobs", name, jobs),
            Balance::Lost if cut > 0 => tr!(language, "gains-cut-short", name, cut),
            Balance::Lost if count > 0 => tr!(language, "gains-fewer-containers", name, count),
            Balance::Lost if waits_less => tr!(language, "gains-waits-longer", name, time),
            Balance::Lost => tr!(language, "gains-does-worse", name),
            Balance::Mixed | Balance::Same => tr!(language, "gains-mixed", name),
        }
    }
}

/// Of the apps that both runs have. Each list has the winners first, and the largest changes first among them.
#[derive(Clone, Debug)]
pub struct Gains {
    pub span_ms: u64,
    pub users: Vec<Gain>,
    /// An app counts for its queue in the fork, so that both sides are of the same apps.
    pub queues: Vec<Gain>,
    /// How many apps only the fork has.
    added: usize,
}

impl Gains {
    /// The two must last equally long.
    pub fn of(script: &Trace, fork: &Trace) -> Self {
        let scripted: BTreeMap<&str, _> =
            fates(script).map(|(app, fate)| (&*app.name, fate)).collect();
        let pairs = Vec::from_iter(
            fates(fork).filter_map(|(app, fate)| Some((app, *scripted.get(&*app.name)?, fate))),
        );
        let by = |owner: &dyn Fn(&AppInfo) -> String| {
            let mut gains: BTreeMap<String, Gain> = BTreeMap::new();
            for (app, before, after) in &pairs {
                let gain = gains
                    .entry(owner(app))
                    .or_insert_with_key(|name| Gain { name: name.clone(), ..Gain::default() });
                gain.script.add(&before.1);
                gain.fork.add(&after.1);
                gain.effects.push(before.0.compared_with(after.0, fork.heartbeat_ms).0);
            }
            let mut gains: Vec<Gain> = gains.into_values().collect();
            gains.order_by_key(|gain| {
                (gain.balance(), std::cmp::Reverse(gain.fork.kept.abs_diff(gain.script.kept)))
            });
            gains
        };
        Self {
            span_ms: fork.end().t_ms,
            users: by(&|app| fork.users[app.user.index()].clone()),
            queues: by(&|app| fork.queues[app.queue.index()].path.clone()),
            added: fork.apps.len() - pairs.len(),
        }
    }

    /// The outcome in one sentence.
    pub fn sentence(&self, language: Language) -> String {
        let side = |balances: &[Balance]| {
            let mut users = self.users.iter().filter(|gain| balances.contains(&gain.balance()));
            let clause = users.next()?.clause(language);
            Some(match users.count() {
                0 => clause,
                others => tr!(language, "gains-and-others", clause, others),
            })
        };
        match (side(&[Balance::Gained]), side(&[Balance::Lost, Balance::Mixed])) {
            (Some(gain), Some(loss)) => tr!(language, "gains-gain-but-loss", gain, loss),
            (Some(gain), None) => tr!(language, "gains-only-gain", gain),
            (None, Some(loss)) => tr!(language, "gains-only-loss", loss),
            (None, None) if self.added > 0 => tr!(language, "gains-others-same"),
            (None, None) => tr!(language, "gains-nobody-gained-lost"),
        }
    }
}

impl Received {
    fn add(&mut self, other: &Self) {
        self.kept += other.kept;
        self.cut_short += other.cut_short;
        self.finished += other.finished;
        self.waited_ms += other.waited_ms;
        self.is_unserved |= other.is_unserved;
    }
}

fn fates(trace: &Trace) -> impl Iterator<Item = (&AppInfo, (Served, Received))> {
    let apps = (0..).map(AppId).zip(&trace.apps).zip(trace.milestones());
    apps.map(move |((id, app), milestones)| {
        let (end, state) = (trace.end(), trace.app_at(id, trace.end()));
        let status = state.as_ref().map_or(Status::Rejected, |it| it.status);
        let endings = app.containers.iter().filter_map(|id| trace.containers[id.index()].ending);
        let is_cut_short = |ending: &Ending| {
            matches!(ending, Ending::Preempted | Ending::Lost)
                || status == Status::Killed && *ending == Ending::Killed
        };
        // An app that has lost containers, and still asks for them, does not have them all.
        let is_content =
            status != Status::Killed && state.is_some_and(|it| it.next_request.is_none());
        let full = if milestones.has_tasks { milestones.all_tasks } else { milestones.am };
        let wait_ms = |am: Option<_>| {
            am.and(Milestones { am, ..milestones }.span(Span::AmWait, end)).map(|wait| wait.ms)
        };
        let served = Served {
            full_wait_ms: wait_ms(full.filter(|_| is_content)),
            am_wait_ms: wait_ms(milestones.am),
            granted: app.containers.len(),
            cut_short: endings.filter(is_cut_short).count(),
            is_rejected: status == Status::Rejected,
        };
        let received = Received {
            kept: served.kept(),
            cut_short: served.cut_short,
            finished: usize::from(status == Status::Finished),
            waited_ms: served
                .full_wait_ms
                .unwrap_or(end.t_ms - trace.entries[app.submitted_seq as usize - 1].t_ms),
            is_unserved: served.full_wait_ms.is_none(),
        };
        (app, (served, received))
    })
}

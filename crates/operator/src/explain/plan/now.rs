//! What helps at this moment: who holds the room, when it frees, and what would free it sooner.

use std::{cmp::Reverse, collections::BTreeMap};

use yarnscope_core::{
    naming::duration,
    policy::Amount,
    scene::{Queue, Run, Step},
    trace::{AppId, Check, Moment, PartitionId, QueueId, Trace, UserId},
};
use yarnscope_words::Language;

use super::{
    change::{Change, more_preemption, properties_for_refresh},
    trials::Trials,
};
use crate::explain::{Basis, Holder, Now};

const MOST_HOLDERS: usize = 3;
const MOST_KILLS: usize = 12;
/// Long enough for preemption's default warning, and several rounds.
const WATCHED_MS: u64 = 120_000;

/// Whose containers count against a gate.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Scope {
    queue: QueueId,
    user: Option<UserId>,
    only_ams: bool,
    partition: PartitionId,
}

/// Something done at the end of the run.
#[derive(Clone, Debug)]
enum Action {
    Nothing,
    Refresh(Vec<Queue>),
    Preempt(Vec<Change>),
    Kill(AppId),
}

pub struct Reliefs<'a> {
    trace: &'a Trace,
    /// The largest first, with one to spare for the app that asks.
    holders: BTreeMap<Scope, Vec<(AppId, Amount)>>,
    /// How long after each action each app gets a container. Doing nothing comes first.
    tried: Vec<(Action, Vec<Option<u64>>)>,
    /// From which waits count: a snapshot is played on a little, and anything else ends there.
    now: Moment,
}

fn scope_of(trace: &Trace, app: AppId) -> Scope {
    let info = &trace.apps[app.index()];
    let (queue, user, only_ams) = match trace.blocking_gate(app, trace.end()) {
        Some(Check::ParallelApps { queue, .. }) => (queue, None, true),
        Some(Check::UserParallelApps { .. }) => (QueueId::default(), Some(info.user), true),
        Some(Check::QueueAmLimit { .. }) => (info.queue, None, true),
        Some(Check::UserAmLimit { .. }) => (info.queue, Some(info.user), true),
        Some(Check::QueueMaximum { queue, .. }) => (queue, None, false),
        Some(Check::UserLimit { .. }) => (info.queue, Some(info.user), false),
        _ => (QueueId::default(), None, false),
    };
    let request = trace.app_at(app, trace.end()).and_then(|it| it.next_request);
    Scope {
        queue,
        user,
        only_ams,
        partition: request.map_or(PartitionId::DEFAULT, |it| it.partition),
    }
}

fn holders_in(trace: &Trace, scope: Scope) -> Vec<(AppId, Amount)> {
    let holding = |app: AppId| {
        let info = &trace.apps[app.index()];
        let is_within = trace.lineage(info.queue).any(|it| it == scope.queue)
            && scope.user.is_none_or(|it| it == info.user);
        let spans =
            info.containers.iter().filter(|_| is_within).map(|id| &trace.containers[id.index()]);
        let here = spans.filter(|it| {
            it.life.covers(trace.end()) && trace.nodes[it.node.index()].partition == scope.partition
        });
        let used: Amount = here.map(|span| span.size).sum();
        (used.memory_mb > 0).then_some((app, if scope.only_ams { info.am } else { used }))
    };
    let mut holders: Vec<_> = (0..trace.apps.len() as u32).map(AppId).filter_map(holding).collect();
    holders.sort_by_key(|(_, held)| Reverse(held.memory_mb));
    holders.truncate(MOST_HOLDERS + 1);
    holders
}

impl Action {
    fn after(&self, trials: &Trials) -> Run {
        let (mut run, trace) = (trials.run.clone(), trials.trace);
        match self {
            Self::Nothing => {}
            Self::Refresh(queues) => run.steps.push(Step::Set { queues: queues.clone() }),
            Self::Kill(app) => {
                run.steps.push(Step::Kill { app: trace.apps[app.index()].name.clone() })
            }
            Self::Preempt(changes) => {
                // A run has preemption throughout or not at all, so every queue is spared until now.
                let mut queues = Vec::new();
                for (id, info) in (0..).map(QueueId).zip(&trace.queues) {
                    let Some(queue) = run.queue_mut(&info.path) else { continue };
                    queue.disable_preemption = Some(true);
                    let is_spared = !trace.rules_at(id, trace.end().seq).is_preemptable;
                    queues.push(Queue {
                        path: info.path.clone(),
                        disable_preemption: Some(is_spared),
                        ..Queue::default()
                    });
                }
                changes.iter().for_each(|change| change.apply(&mut run));
                run.steps.push(Step::Set { queues });
            }
        }
        run.steps.push(Step::Wait { ms: WATCHED_MS.max(10 * trace.heartbeat_ms) });
        run
    }
}

impl<'a> Reliefs<'a> {
    pub fn new(trace: &'a Trace, apps: &[AppId], is_for_now: bool) -> Self {
        let mut holders = BTreeMap::new();
        for scope in apps.iter().map(|app| scope_of(trace, *app)) {
            holders.entry(scope).or_insert_with(|| holders_in(trace, scope));
        }
        let now = trace.steps.last().filter(|_| is_for_now).map_or(trace.end(), |step| step.start);
        Self { trace, holders, tried: Vec::new(), now }
    }

    /// Plays the plan's `changes`, preemption, and the death of each large holder, from the run's end.
    pub fn try_out(&mut self, trials: &Trials, apps: &[AppId], changes: &[Change]) {
        let mut actions = vec![Action::Nothing];
        let of_queue = |change: &Change| {
            if let Change::Queue(queue) = change { Some(*queue.clone()) } else { None }
        };
        let queues: Option<Vec<Queue>> = changes.iter().map(of_queue).collect();
        actions.extend(queues.filter(|queues| !queues.is_empty()).map(Action::Refresh));
        // Sparing the queues would also undo the preemption that has been.
        if trials.run.scheduler.preemption.is_none() {
            actions.extend(
                more_preemption(trials.run)
                    .into_iter()
                    .filter(|it| trials.allows(it))
                    .map(Action::Preempt),
            );
        }
        let mut victims = Vec::new();
        for (victim, _) in apps.iter().flat_map(|app| self.others(*app)) {
            if victims.len() < MOST_KILLS.min(trials.allowed / 8) && !victims.contains(&victim) {
                victims.push(victim);
            }
        }
        actions.extend(victims.into_iter().map(Action::Kill));
        let now = self.trace.end();
        let next_grants = |trace: &Trace| {
            let since = trace.steps.last().map_or(0, |watching| watching.start.seq);
            let next = |info: &yarnscope_core::trace::AppInfo| {
                let seqs =
                    info.containers.iter().map(|id| trace.containers[id.index()].life.from_seq);
                seqs.into_iter()
                    .find(|seq| *seq > since)
                    .map(|seq| trace.entries[seq as usize - 1].t_ms - now.t_ms)
            };
            trace.apps.iter().map(next).collect()
        };
        let found =
            trials.play_each(actions.iter().map(|it| it.after(trials)).collect(), next_grants);
        self.tried = actions
            .into_iter()
            .zip(found)
            .filter_map(|(action, found)| Some((action, found?)))
            .collect();
    }

    fn others(&self, app: AppId) -> impl Iterator<Item = (AppId, Amount)> + use<'_> {
        let all = self.holders[&scope_of(self.trace, app)].iter().copied();
        all.filter(move |(other, _)| *other != app).take(MOST_HOLDERS)
    }

    /// Whether no other app holds any of what this one waits for.
    pub fn is_alone(&self, app: AppId) -> bool {
        self.others(app).next().is_none()
    }

    /// The actions that bring the app's next container forward, and how soon it then comes.
    fn helping(&self, app: AppId) -> impl Iterator<Item = (&Action, u64)> {
        let anyway_ms =
            self.tried.first().and_then(|(_, found)| found[app.index()]).unwrap_or(u64::MAX);
        self.tried.iter().filter_map(move |(action, found)| {
            let sooner = |after_ms: &u64| after_ms + 3 * self.trace.heartbeat_ms < anyway_ms;
            Some((action, found[app.index()].filter(sooner)?))
        })
    }

    /// With `plan_helps`, that is known already.
    pub fn for_app(
        &self,
        app: AppId,
        trials: Option<&Trials>,
        plan_helps: bool,
        language: Language,
    ) -> Now {
        let trace = self.trace;
        let name = |app: AppId| trace.apps[app.index()].name.clone();
        let holder = |(app, held): (AppId, Amount)| Holder {
            app: name(app),
            memory_mb: held.memory_mb,
            vcores: held.vcores,
        };
        let mut now = Now {
            holders: self.others(app).map(holder).collect(),
            plan_helps,
            basis: Basis::Simulated,
            ..Now::default()
        };
        let listed: Vec<String> = (now.holders.iter())
            .map(|Holder { app, memory_mb, .. }| tr!(language, "now-mb", app, memory_mb))
            .collect();
        let listed = listed.join(phrase!(language, "mark-comma-2"));
        now.notes.extend(match (listed.is_empty(), scope_of(trace, app).only_ams) {
            (true, _) => None,
            (false, true) => Some(tr!(language, "now-ams-way", listed)),
            (false, false) => Some(tr!(language, "now-room-held-by", listed)),
        });
        let Some(trials) = trials else { return now };
        let grants = trace.apps[app.index()]
            .containers
            .iter()
            .map(|id| trace.containers[id.index()].life.from_seq);
        let soon_ms = grants
            .into_iter()
            .find(|seq| *seq > self.now.seq)
            .map(|seq| trace.entries[seq as usize - 1].t_ms);
        let later_ms =
            trials.baseline.apps[app.index()].next_grant_ms.map(|ms| trace.end().t_ms + ms);
        let next_ms = soon_ms.or(later_ms).map(|ms| ms - self.now.t_ms);
        now.frees_in_s = next_ms.map(|after_ms| after_ms as f64 / 1000.0);
        now.notes.extend(match next_ms.map(|after_ms| duration(after_ms, language)) {
            Some(after) => Some(tr!(language, "now-left-alone-gets", after)),
            None if trials.baseline.apps[app.index()].is_served => {
                Some(tr!(language, "now-left-alone-ends"))
            }
            None => trials.baseline.has_settled.then(|| tr!(language, "now-left-alone-waits")),
        });
        self.add_actions(&mut now, app, language);
        now
    }

    fn add_actions(&self, now: &mut Now, app: AppId, language: Language) {
        let trace = self.trace;
        if self.helping(app).any(|(action, _)| matches!(action, Action::Refresh(_))) {
            // Where it was known already, the outlook says so.
            now.notes.extend((!now.plan_helps).then(|| tr!(language, "now-plan-helps-at")));
            return now.plan_helps = true;
        }
        let preempting = self.helping(app).find_map(|(action, after_ms)| match action {
            Action::Preempt(changes) => {
                Some((properties_for_refresh(changes), duration(after_ms, language)))
            }
            _ => None,
        });
        if let Some((settings, after)) = preempting {
            let listed: Vec<String> =
                settings.iter().map(|(name, value)| format!("{name}={value}")).collect();
            let listed = listed.join(phrase!(language, "now-and"));
            now.notes.push(tr!(language, "now-preemption-would-get", after, listed));
            now.preemption = settings;
        }
        // Nobody is advised to kill a small app for a large one's sake.
        let held_mb = |app: AppId| trace.app_at(app, trace.end()).map_or(0, |it| it.used.memory_mb);
        let frees_it = |victim: &AppId| {
            held_mb(*victim) >= held_mb(app)
                && self
                    .helping(app)
                    .any(|(action, _)| matches!(action, Action::Kill(it) if it == victim))
        };
        let victims = self.others(app).map(|(victim, _)| victim).filter(frees_it);
        now.kill = victims.map(|victim| trace.apps[victim.index()].name.clone()).collect();
        let victims = now.kill.join(phrase!(language, "now-or"));
        now.notes
            .extend((!victims.is_empty()).then(|| tr!(language, "now-killing-would-get", victims)));
    }

    /// Whether the plan was tried at this moment, and did nothing for the app.
    pub fn plan_frees_nothing(&self, app: AppId) -> bool {
        let is_refresh = |action: &Action| matches!(action, Action::Refresh(_));
        self.tried.iter().any(|(it, _)| is_refresh(it))
            && !self.helping(app).any(|(it, _)| is_refresh(it))
    }
}

//! A run played on until its work is done, and how each app fares.

use yarnscope_core::{
    policy::Amount,
    scene::{Framework, Run, Step, Submit, limits::MAX_DURATION_MS},
    trace::{AppId, Check, Ending, Happening, Status, Trace},
};

const MINUTE_MS: u64 = 60_000;
const DEFAULT_TASK_MS: u64 = 10 * MINUTE_MS;

/// Gives a time to each task that has none. An executor lives as long as its app, so there it is the
/// app that ends, and executors that found no room never take their turn.
pub fn end_tasks_after(run: &mut Run, task_ms: u64) {
    for submit in run.submissions_mut().filter(|it| is_endless(it)) {
        if matches!(submit.framework, Some(Framework::Spark | Framework::Flink)) {
            submit.am.run_ms = Some(task_ms);
        } else {
            submit
                .tasks
                .iter_mut()
                .filter(|it| it.mean_run_ms().is_none())
                .for_each(|it| it.run_ms = Some(task_ms));
        }
    }
}

fn is_endless(submit: &Submit) -> bool {
    submit.am.run_ms.is_none() && submit.tasks.iter().any(|it| it.mean_run_ms().is_none())
}

fn submission(step: &Step) -> Option<&Submit> {
    if let Step::Submit(submit) = step { Some(submit) } else { None }
}

/// How a run is drawn out to prove a plan. No task ends sooner than it would have within the run's
/// own steps, so one simulation shows both the run as it is and all that follows.
#[derive(Clone)]
pub struct Continuation {
    /// For tasks that have no time of their own, if there are any.
    pub assumed_task_ms: Option<u64>,
    /// Long enough for the tasks to run one after another.
    pub wait_ms: u64,
    /// In the order of submission, with those that come later.
    pub apps: Vec<String>,
    own_steps: usize,
    later: Vec<Step>,
    /// Each app's tasks, and their mean time.
    needs: Vec<(u64, u64)>,
}

impl Continuation {
    /// `later` is played first, if the run was stopped short of its end.
    pub fn of(run: &Run, later: &[Step]) -> Self {
        let submissions = || run.steps.iter().chain(later).filter_map(submission);
        let wait_ms = |step: &Step| if let Step::Wait { ms } = step { *ms } else { 0 };
        let end_ms: u64 = run.steps.iter().chain(later).map(wait_ms).sum();
        let task_ms =
            (2 * end_ms).next_multiple_of(MINUTE_MS).clamp(DEFAULT_TASK_MS, MAX_DURATION_MS);
        let need = |submit: &Submit| {
            let count: u64 = submit.tasks.iter().map(|group| u64::from(group.count)).sum();
            let times = submit.tasks.iter().map(|it| {
                u64::from(it.count)
                    .saturating_mul(it.mean_run_ms().or(submit.am.run_ms).unwrap_or(task_ms))
            });
            (count, times.fold(0, u64::saturating_add).checked_div(count).unwrap_or(task_ms))
        };
        let needs: Vec<(u64, u64)> = submissions().map(need).collect();
        let slack_ms = 10 * run.cluster.heartbeat_ms;
        let each_ms = submissions().zip(&needs).map(|(submit, (count, mean_ms))| {
            // One that outlasts its log lingers for good.
            let own_ms = u64::from(submit.am.start_ms)
                + submit.am.run_ms.unwrap_or(0)
                + submit.am.linger_ms % MAX_DURATION_MS;
            let pauses_ms: u64 = submit.tasks.iter().map(|it| it.delay_ms).sum();
            (count + 1)
                .saturating_mul(mean_ms.saturating_add(slack_ms))
                .saturating_add(own_ms + pauses_ms)
        });
        let has_endless = submissions().any(is_endless);
        Self {
            assumed_task_ms: has_endless.then_some(task_ms),
            wait_ms: each_ms
                .fold(0, u64::saturating_add)
                .saturating_mul(2)
                .min(MAX_DURATION_MS.saturating_sub(end_ms)),
            apps: submissions().map(|submit| submit.app.clone()).collect(),
            own_steps: run.steps.len(),
            later: later.into(),
            needs,
        }
    }

    /// Tasks without a time of their own go on for ever.
    pub fn as_given(run: &Run) -> Self {
        Self { assumed_task_ms: None, ..Self::of(run, &[]) }
    }

    pub fn tasks(&self) -> u64 {
        self.needs.iter().map(|(count, _)| count).sum()
    }

    pub fn add_to(&self, run: &mut Run) {
        run.steps.extend(self.later.iter().cloned());
        self.assumed_task_ms.into_iter().for_each(|task_ms| end_tasks_after(run, task_ms));
        run.steps.push(Step::Wait { ms: self.wait_ms });
    }
}

pub struct Outcome {
    pub apps: Vec<Fate>,
    /// When the last app with tasks ends, if all do.
    pub all_done_ms: Option<u64>,
    /// It was played to the end, with no task left running.
    pub has_settled: bool,
}

pub struct Fate {
    // At the end of the run's own steps.
    pub grants: usize,
    pub held: Amount,
    pub is_waiting: bool,
    pub gate: Option<Check>,
    pub is_over: bool,
    /// It holds a task, or has finished, or needs only its AM and has it.
    pub is_working: bool,

    // Over the continuation too.
    pub next_grant_ms: Option<u64>,
    /// It finishes, or has no tasks and gets its AM.
    pub is_served: bool,
    pub has_am: bool,
    pub has_every_task: bool,
    /// Until its AM is granted, or it is killed without one.
    pub am_wait_ms: Option<u64>,
    /// The mean over its containers, from its submission. One never granted waits to the end.
    pub wait_ms: f64,
    /// What a wait is measured against: its tasks' mean time.
    pub task_ms: f64,
}

impl Outcome {
    pub fn of(trace: &Trace, continuation: &Continuation, is_whole: bool) -> Self {
        let (now, last) = (trace.steps[continuation.own_steps].start, trace.end());

        let mut ended_ms = vec![None; trace.apps.len()];
        for entry in &trace.entries {
            match entry.what {
                Happening::Kill(app) | Happening::StatusChange(app, Status::Finished) => {
                    ended_ms[app.index()].get_or_insert(entry.t_ms);
                }
                _ => {}
            }
        }
        let time_ms = |seq: u32| trace.entries[seq as usize - 1].t_ms;
        let fate = |app: AppId| {
            let (info, (tasks, task_ms)) =
                (&trace.apps[app.index()], continuation.needs[app.index()]);
            let spans = || info.containers.iter().map(|id| &trace.containers[id.index()]);
            let submitted_ms = time_ms(info.submitted_seq);
            let kept =
                spans().filter(|span| span.group > 0 && span.ending != Some(Ending::Preempted));
            let waits = spans().take(1).chain(kept.take(tasks as usize));
            let (served, sum_ms) = waits.fold((0, 0.0), |(count, sum_ms), span| {
                (count + 1, sum_ms + (time_ms(span.life.from_seq) - submitted_ms) as f64)
            });
            let unserved_ms = ended_ms[app.index()].unwrap_or(last.t_ms) - submitted_ms;
            let state = trace.app_at(app, now);
            let is_over = state
                .as_ref()
                .is_some_and(|it| matches!(it.status, Status::Finished | Status::Killed));
            let grants = spans().take_while(|span| span.life.from_seq <= now.seq).count();
            let works = spans().any(|span| span.life.covers(now) && (span.group > 0 || tasks == 0));
            Fate {
                grants,
                held: state.as_ref().map_or(Amount::ZERO, |it| it.used),
                is_waiting: state.is_some_and(|it| it.next_request.is_some()),
                gate: trace.blocking_gate(app, now),
                is_over,
                is_working: works || is_over,
                next_grant_ms: spans()
                    .nth(grants)
                    .map(|span| time_ms(span.life.from_seq) - now.t_ms),
                is_served: ended_ms[app.index()].is_some() || tasks == 0 && served > 0,
                has_am: served > 0,
                has_every_task: served > tasks,
                am_wait_ms: (spans().next().map(|span| time_ms(span.life.from_seq)))
                    .or(ended_ms[app.index()])
                    .map(|until_ms| until_ms - submitted_ms),
                wait_ms: (sum_ms + (tasks + 1 - served) as f64 * unserved_ms as f64)
                    / (tasks + 1) as f64,
                task_ms: task_ms.max(trace.heartbeat_ms) as f64,
            }
        };
        let ids = || (0..trace.apps.len() as u32).map(AppId);
        let is_rejected =
            |app| trace.app_at(app, last).is_some_and(|it| it.status == Status::Rejected);
        let jobs = ids().filter(|app| continuation.needs[app.index()].0 > 0 && !is_rejected(*app));
        let ends: Option<Vec<u64>> = jobs.map(|app| ended_ms[app.index()]).collect();
        Self {
            apps: ids().map(fate).collect(),
            all_done_ms: ends.and_then(|ends| ends.into_iter().max()),
            has_settled: is_whole
                && !trace.containers.iter().any(|it| it.group > 0 && it.life.covers(last)),
        }
    }

    /// Whether every app that started or finished `before` still does, in the end.
    pub fn serves_as_many_as(&self, before: &Self) -> bool {
        let mut pairs = self.apps.iter().zip(&before.apps);
        pairs.all(|(is, was)| is.has_am >= was.has_am && is.is_served >= was.is_served)
    }

    /// And every app that was at work when the run's own steps ended still is.
    pub fn is_as_safe_as(&self, before: &Self) -> bool {
        self.serves_as_many_as(before)
            && self.apps.iter().zip(&before.apps).all(|(is, was)| is.is_working >= was.is_working)
    }
}

impl Fate {
    /// On a logarithmic scale, so that halving one app's time is worth as much as halving another's.
    pub fn delay(&self) -> f64 {
        const OF_STILL_WAITING: f64 = 0.05;
        (1.0 + self.wait_ms / self.task_ms).ln() + OF_STILL_WAITING * f64::from(self.is_waiting)
    }

    /// More grants are no gain where they only replace what preemption takes.
    pub fn gains_on(&self, before: &Self) -> bool {
        self.grants > before.grants && self.wait_ms < before.wait_ms
    }

    pub fn waits_longer_than(&self, before: &Self, heartbeat_ms: u64) -> bool {
        let noise_ms = (0.02 * (before.wait_ms + before.task_ms)).max(3.0 * heartbeat_ms as f64);
        self.wait_ms > before.wait_ms + noise_ms
    }

    pub fn holds_less_than(&self, before: &Self) -> bool {
        let is_ahead =
            self.is_over || self.grants >= before.grants && self.wait_ms <= before.wait_ms;
        self.held.memory_mb < before.held.memory_mb && !is_ahead
    }
}

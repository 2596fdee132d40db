//! The changes that the laboratory makes to a run.

use yarnscope_core::scene::{Am, NodeGroup, Run, Step};

use super::{
    InForce, NewApp, Place, Reshape, Setting, duration_ms, lengthen, preset_nodes, queues,
    random_workload,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Changes the value in force at the playhead, from when it was last set. `None` unsets it.
    Change(Setting, Option<f32>),
    /// As `Change`, but for a queue's setting it leaves the past alone, as a refresh does.
    ChangeFromNow(Setting, Option<f32>),
    /// Of the queue at this path.
    Reshape(String, Reshape),
    ClusterPreset {
        total_gb: u32,
    },
    Submit(NewApp),
    FailAm(String),
    Kill(String),
    /// From 1.
    LoseNode(u32),
    AddNodes(NodeGroup),
    RandomWorkload {
        seed: u64,
    },
    Lengthen {
        ms: u64,
    },
}

impl Setting {
    /// The value that takes effect at `place`; `None` for a limit that is not set.
    pub fn read(&self, run: &Run, place: Place) -> Option<f32> {
        match self {
            Self::Cluster(setting) => setting.read(run),
            Self::Queue(path, setting) => {
                InForce { run, steps_done: place.steps_done(run) }.read(path, setting)
            }
        }
    }
}

impl Edit {
    /// Edits `run`, a fork of `script`. Returns the index of the step that it put at `place`.
    pub fn apply(&self, run: &mut Run, script: &Run, place: Place) -> Option<usize> {
        let step = match self {
            Self::Change(setting, value) | Self::ChangeFromNow(setting, value) => {
                let is_from_now = matches!(self, Self::ChangeFromNow(..));
                return change(run, script, place, setting, *value, is_from_now);
            }
            Self::Reshape(path, reshape) => {
                reshape.apply(run, path);
                return None;
            }
            Self::ClusterPreset { total_gb } => {
                run.cluster.nodes = preset_nodes(*total_gb);
                return None;
            }
            Self::Lengthen { ms } => {
                lengthen(run, duration_ms(run) + ms);
                return None;
            }
            Self::RandomWorkload { seed } => return random_workload(run, place, *seed),
            Self::Submit(app) => Step::Submit(app.submission(run)),
            Self::LoseNode(node) => {
                let step = Step::LoseNode { node: *node };
                // The script may lose it later.
                let done = place.steps_done(run);
                run.steps.extract_if(done.., |again| *again == step).for_each(drop);
                step
            }
            Self::AddNodes(group) => {
                make_room_for_nodes(run, place, group.count);
                Step::AddNodes(group.clone())
            }
            Self::FailAm(app) => Step::FailAm { app: app.clone() },
            Self::Kill(app) => Step::Kill { app: app.clone() },
        };
        Some(act(run, place, step))
    }
}

fn change(
    run: &mut Run,
    script: &Run,
    place: Place,
    setting: &Setting,
    value: Option<f32>,
    is_from_now: bool,
) -> Option<usize> {
    if setting.read(run, place) == value {
        return None;
    }
    match setting {
        Setting::Cluster(setting) => {
            setting.write(run, script, value?);
            None
        }
        Setting::Queue(path, setting) => {
            // A refresh can give a limit a value, but cannot take it away.
            let set = (is_from_now && value.is_some()).then(|| set_at(run, place));
            let steps_done = set.map_or(place.steps_done(run), |set| set + 1);
            queues::write(run, script, (steps_done, set), (path, setting), value);
            set
        }
    }
}

/// A `Set` next to `place`, or else a new one there. One just after it would undo a new one.
fn set_at(run: &mut Run, place: Place) -> usize {
    let (done, to_come) = run.steps.split_at(place.steps_done(run));
    let next = to_come.iter().position(|step| !step.only_tells());
    if let Some(next) = next.filter(|&next| matches!(to_come[next], Step::Set { .. })) {
        return done.len() + next;
    }
    match done.iter().rposition(|step| !step.only_tells()) {
        Some(last) if place.actions_done > 0 && matches!(done[last], Step::Set { .. }) => last,
        _ => act(run, place, Step::Set { queues: Vec::new() }),
    }
}

/// Nodes are numbered as they join, so later steps must name those that join later by new numbers.
fn make_room_for_nodes(run: &mut Run, place: Place, count: u32) {
    let done = place.steps_done(run);
    let (past, future) = run.steps.split_at_mut(done);
    let added = past
        .iter()
        .filter_map(|step| if let Step::AddNodes(group) = step { Some(group) } else { None });
    let joined: u32 = run.cluster.nodes.iter().chain(added).map(|group| group.count).sum();
    for step in future {
        if let Step::LoseNode { node } = step
            && *node > joined
        {
            *node += count;
        }
    }
}

/// Inserts a step, and lets the run go on long enough to show what comes of it.
pub(super) fn act(run: &mut Run, place: Place, step: Step) -> usize {
    let index = place.insert(run, step);
    lengthen(run, place.t_ms + settling_ms(run, &run.steps[index]));
    index
}

/// Time for an AM to start and for its tasks to be granted, one to a heartbeat, and to end.
fn settling_ms(run: &Run, step: &Step) -> u64 {
    let submission = run.steps.iter().find_map(|other| match (other, step) {
        (Step::Submit(it), Step::Submit(own)) if it.app == own.app => Some(it),
        (Step::Submit(it), Step::FailAm { app }) if it.app == *app => Some(it),
        _ => None,
    });
    let tasks = submission.map_or(&[][..], |submission| &submission.tasks);
    let node_count: u64 = run.cluster.nodes.iter().map(|group| u64::from(group.count)).sum();
    let task_count: u64 = tasks.iter().map(|group| u64::from(group.count)).sum();
    let heartbeats = 6 + task_count.div_ceil(node_count.max(1));
    let start_ms = match step {
        // Any AM may have to start again.
        Step::LoseNode { .. } => 2 * u64::from(Am::default().start_ms),
        _ => submission.map_or(0, |submission| u64::from(submission.am.start_ms)),
    };
    let work_ms: u64 = tasks.iter().filter_map(|group| group.run_ms).sum();
    start_ms + heartbeats * run.cluster.heartbeat_ms + work_ms + preemption_ms(run)
}

/// From a shortage to a few rounds of kills.
pub(super) fn preemption_ms(run: &Run) -> u64 {
    let preemption = run.scheduler.preemption.as_ref();
    preemption.map_or(0, |it| it.max_wait_before_kill_ms + 4 * it.monitoring_interval_ms)
}

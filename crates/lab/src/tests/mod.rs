mod accounts;
mod defaults;
mod editing;
mod inspecting;
mod links;
mod lists;
mod playing;
mod reshaping;
mod saving;

use std::sync::Arc;

use yarnscope_core::{
    scene::{Dial, QueueSetting, Run, Scene},
    sim::simulate,
    trace::{Happening, Moment, Trace},
};
use yarnscope_film::story::Story;

use super::*;

const END: Place = Place { t_ms: u64::MAX, actions_done: 0 };

fn bundled(name: &str) -> Scene {
    yarnscope_testkit::open(name).unwrap()
}

/// Three nodes of 4 GB.
fn scene(queues: &str, steps: &str) -> Scene {
    let cluster = "(nodes: [(count: 3, memory_mb: 4096)])";
    let text =
        format!("Scene(version: 1, cluster: {cluster}, queues: [{queues}], steps: [{steps}])");
    yarnscope_testkit::parse("test.ron", &text).unwrap()
}

fn of_queue(name: &str, dial: impl Into<Dial>) -> Setting {
    Setting::Queue(format!("root.{name}"), dial.into())
}

fn factor(value: f32) -> Edit {
    Edit::Change(of_queue("small", QueueSetting::UserLimitFactor), Some(value))
}

/// The scene's first run after edits that must all be valid.
fn edited(script: &Scene, place: Place, edits: &[Edit]) -> Run {
    let mut experiment = Experiment::default();
    for edit in edits {
        experiment
            .apply(script, 0, edit, place)
            .unwrap_or_else(|problem| panic!("{edit:?}: {problem}"));
    }
    experiment.run(script, 0).clone()
}

fn trace_of(scene: &Scene) -> Trace {
    simulate(&scene.runs[0]).unwrap()
}

fn first_refusal(trace: &Trace) -> Moment {
    let is_refusal =
        |entry: &yarnscope_core::trace::Entry| matches!(entry.what, Happening::Refuse { .. });
    trace.moment_after(trace.entries.iter().position(is_refusal).unwrap())
}

#[test]
fn a_drag_is_one_undo_and_leaves_no_trace_if_it_ends_where_it_began() {
    let (script, mut experiment) = (bundled("overshoot"), Experiment::default());
    let drag = |experiment: &mut Experiment, values: &[f32]| {
        experiment.set_dragging(true);
        for value in values {
            experiment.apply(&script, 0, &factor(*value), END).unwrap();
        }
        experiment.set_dragging(false);
    };
    drag(&mut experiment, &[1.5, 2.0, 1.0]);
    assert!(!experiment.can_undo() && experiment.forks().is_empty());
    drag(&mut experiment, &[1.5, 2.0, 4.0]);
    experiment.undo();
    assert!(!experiment.can_undo() && experiment.forks().is_empty());
    experiment.redo();
    assert_eq!(experiment.run(&script, 0).queues[0].user_limit_factor, Some(4.0));
}

#[test]
fn going_back_to_the_script_can_be_undone_and_saving_is_tracked() {
    let (script, mut experiment) = (bundled("overshoot"), Experiment::default());
    experiment.apply(&script, 0, &factor(2.0), END).unwrap();
    assert!(experiment.has_unsaved_changes());
    experiment.mark_saved();
    experiment.back_to_script();
    assert!(experiment.forks().is_empty() && !experiment.has_unsaved_changes());
    experiment.undo();
    assert!(!experiment.forks().is_empty() && !experiment.has_unsaved_changes());
    experiment.apply(&script, 0, &factor(3.0), END).unwrap();
    assert!(experiment.has_unsaved_changes() && !experiment.can_redo());
}

#[test]
fn an_invalid_edit_names_its_cause_and_changes_nothing() {
    let (script, mut experiment) = (bundled("overshoot"), Experiment::default());
    experiment.apply(&script, 0, &factor(2.0), END).unwrap();
    let before = experiment.forks().clone();
    let too_small = Edit::Change(Setting::Cluster(ClusterSetting::MaximumAllocation), Some(1024.0));
    let problem = experiment.apply(&script, 0, &too_small, END).unwrap_err();
    assert!(problem.message.contains("maximum"), "{problem}");
    assert_eq!(*experiment.forks(), before);
}

#[test]
fn rolling_back_returns_to_the_last_fork_that_simulated() {
    let (script, mut experiment) = (bundled("overshoot"), Experiment::default());
    experiment.apply(&script, 0, &factor(2.0), END).unwrap();
    experiment.mark_good();
    experiment.apply(&script, 0, &factor(3.0), END).unwrap();
    experiment.roll_back();
    assert_eq!(experiment.run(&script, 0).queues[0].user_limit_factor, Some(2.0));
    assert!(!experiment.can_redo());
}

#[test]
fn the_forker_fills_only_the_last_of_the_orders_that_wait() {
    let script = Arc::new(Story::play(bundled("overshoot")).unwrap());
    let mut forker = Forker::default();
    for value in [1.5, 4.0] {
        let forks = Forks::from([(0, Arc::new(edited(&script.scene, END, &[factor(value)])))]);
        forker.order(Order { script: script.clone(), forks, is_compared: true, plays_on: true });
    }
    let forked = std::iter::repeat_with(|| forker.poll()).flatten().next().unwrap().unwrap();
    assert!(!forker.is_busy() && forked.changes[&0].difference.is_some());
    assert_eq!(forked.story.traces[0].containers.len(), 3);
}

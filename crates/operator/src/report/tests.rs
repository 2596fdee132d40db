use yarnscope_core::{
    scene::{Capacity, Run},
    sim::simulate,
};

use super::*;
use crate::explain::Target;

/// A job that fills the cluster for a minute, and a query that comes just after.
fn night(scheduler: &str) -> Run {
    let text = format!(
        r#"Scene(version: 1, cluster: (nodes: [(count: 2, memory_mb: 8192)]), scheduler: ({scheduler}),
            queues: [(name: "etl", capacity: 50, user_limit_factor: 2), (name: "adhoc", capacity: 50)],
            steps: [
                Submit(app: "load", user: "etl", queue: "etl", am: (memory_mb: 1024),
                       tasks: [(count: 15, memory_mb: 1024, run_ms: 60000)]),
                Wait(ms: 20000),
                Submit(app: "query", user: "ann", queue: "adhoc", am: (memory_mb: 1024),
                       tasks: [(memory_mb: 1024, run_ms: 5000)]),
                Submit(app: "second", user: "ann", queue: "adhoc", am: (memory_mb: 1024),
                       tasks: [(memory_mb: 1024, run_ms: 5000)]),
                Wait(ms: 10000)])"#
    );
    yarnscope_testkit::parse("night", &text).unwrap().runs.remove(0)
}

fn report(mut run: Run, more_ms: u64) -> Report {
    run.steps.push(yarnscope_core::scene::Step::Wait { ms: more_ms });
    let trace = simulate(&run).unwrap();
    Report::of(&trace, trace.end())
}

#[test]
fn a_wait_is_measured_and_shared_out_among_the_gates() {
    let report = report(night(""), 100_000);
    let query = &report.apps[1];
    // The first task, granted at 2 s, ends at 62 s.
    assert_eq!(query.am_wait_s, Some(42.0));
    let behind =
        |app: &AppFigures, verdict| app.totals.behind_s.get(&verdict).copied().unwrap_or(0);
    assert!(behind(query, Verdict::NoRoom).abs_diff(42_000) <= 1000);
    assert!(behind(&report.apps[2], Verdict::UserAmLimit) > 40_000);
    let waited_s = query.am_wait_s.unwrap() + query.task_wait_s.unwrap();
    assert_eq!(seconds(query.totals.behind_s.values().sum()), waited_s);
    let adhoc = &report.queues[0];
    assert_eq!((adhoc.apps, adhoc.am_wait_s.unwrap().median.ms), (2, 42_000));
    assert!(report.apps[0].totals.used_mb_s.abs_diff(15 * 1024 * 60 + 1024 * 70) < 2048);
}

#[test]
fn a_wait_that_has_not_ended_is_no_figure_for_the_app_and_a_floor_for_its_queue() {
    let report = report(night(""), 0);
    assert_eq!(report.apps[1].am_wait_s, None);
    assert_eq!(report.queues[0].not_started, 2);
    assert_eq!(report.queues[0].am_wait_s.unwrap().worst, Lasted { ms: 10_000, is_open: true });
}

#[test]
fn preempted_work_is_counted() {
    let load = &report(night("preemption: ()"), 100_000).apps[0];
    assert!(load.totals.preempted_containers > 0 && load.totals.preempted_mb_s > 20 * 1024);
}

#[test]
fn percentiles_are_by_nearest_rank() {
    let spread =
        Spread::of((1..=40).rev().map(|ms| Lasted { ms, is_open: false }).collect()).unwrap();
    assert_eq!([spread.median.ms, spread.p95.ms, spread.worst.ms], [20, 38, 40]);
}

fn within(max_wait_ms: u64) -> [Target; 1] {
    [Target { queue: "root.adhoc".into(), max_wait_ms }]
}

#[test]
fn a_lower_maximum_moves_the_wait_from_one_queue_to_the_other() {
    let (before, mut after) = (night(""), night(""));
    after.queues[0].maximum_capacity = Some(Capacity::Percent(75.0));
    let comparison = Comparison::of([&before, &after], &within(20_000), &[], &|_| {}).unwrap();
    let effects: Vec<Effect> = comparison.apps.iter().map(|app| app.effect).collect();
    assert_eq!(effects, [Effect::Loses, Effect::Gains, Effect::Gains]);
    assert!(comparison.targets[0].is_met);
    let staged =
        yarnscope_testkit::parse("staged", &comparison.on_stage([&before, &after]).to_ron())
            .unwrap();
    assert_eq!((&staged.runs[0].queues, &staged.runs[1].queues), (&before.queues, &after.queues));
}

#[test]
fn a_missed_target_gets_the_nodes_and_the_settings_that_meet_it() {
    let run = night("");
    let is_met = |changed: &Run| {
        Comparison::of([&run, changed], &within(20_000), &[], &|_| {}).unwrap().targets[0].is_met
    };
    let comparison = Comparison::of([&run, &run], &within(20_000), &[], &|_| {}).unwrap();
    assert!(
        !comparison.targets[0].is_met && comparison.apps.iter().all(|it| it.effect == Effect::Same)
    );
    let remedies = comparison.remedies.unwrap();
    assert_eq!(remedies.fewest_nodes, Some(3));
    let mut changed = run.clone();
    let (name, value) = remedies.settings.first_key_value().unwrap();
    match name.rsplit_once("root.").unwrap().1 {
        "etl.maximum-capacity" => changed.queues[0].maximum_capacity = value.parse().ok(),
        "etl.user-limit-factor" => changed.queues[0].user_limit_factor = value.parse().ok(),
        other => panic!("{other}"),
    }
    assert!(remedies.settings.len() == 1 && is_met(&changed));
}

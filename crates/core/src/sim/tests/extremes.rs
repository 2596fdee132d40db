//! Valid runs at the edges. Those that play billions of heartbeats would not end without skipping.

use super::*;
use crate::{
    scene::limits::MAX_DURATION_MS,
    sim::simulate_with_progress,
    trace::{AppId, Check, Status},
};

const GREEDY_QUEUES: &str =
    r#"(name: "a", capacity: 50, user_limit_factor: -1), (name: "b", capacity: 50)"#;

fn run(cluster: &str, scheduler: &str, queues: &str, steps: &str) -> Run {
    parse(&format!(
        "Scene(version: 1, cluster: ({cluster}), scheduler: ({scheduler}), queues: [{queues}], steps: [{steps}])"
    ))
}

fn submit(queue: &str, tasks: &str) -> String {
    format!(
        r#"Submit(app: "{queue}", user: "alice", queue: "{queue}", am: (memory_mb: 1024), tasks: [{tasks}]),"#
    )
}

#[test]
fn a_run_with_nothing_in_it_has_an_empty_trace() {
    let trace = play(&Run::default());
    assert!(trace.queues.is_empty() && trace.entries.is_empty() && lines(&trace).is_empty());
}

#[test]
fn a_month_of_renewed_reservations_at_every_millisecond_costs_nothing() {
    let steps =
        format!("{} Wait(ms: {MAX_DURATION_MS})", submit("a", "(count: 2000, memory_mb: 7168)"));
    let cluster = "nodes: [(count: 500, memory_mb: 10240)], heartbeat_ms: 1";
    let trace =
        play(&run(cluster, "preemption: (monitoring_interval_ms: 1)", GREEDY_QUEUES, &steps));
    assert_eq!((trace.containers.len(), trace.reservations.len()), (501, 214));
    assert!(trace.entries.last().unwrap().t_ms < 3000);
}

#[test]
fn rounds_are_passed_over_until_a_mark_is_due() {
    let steps = format!(
        "{} Wait(ms: 20000), {} Wait(ms: 2000000000)",
        submit("a", "(count: 20, memory_mb: 1024)"),
        submit("b", "")
    );
    let preemption = "preemption: (monitoring_interval_ms: 1, max_wait_before_kill_ms: 1000000000)";
    let trace =
        play(&run("nodes: [(count: 2, memory_mb: 8192)]", preemption, GREEDY_QUEUES, &steps));
    assert_eq!(trace.entries.last().map(|entry| entry.t_ms / 1_000_000), Some(1000));
    assert_eq!(trace.app_at(AppId(1), trace.end()).unwrap().status, Status::Running);
}

#[test]
fn without_nodes_an_app_waits_for_them() {
    let steps = format!("{} Wait(ms: 60000)", submit("a", ""));
    for scheduler in ["", "resource_calculator: Dominant, preemption: (intra_queue: true)"] {
        let trace = play(&run("nodes: []", scheduler, GREEDY_QUEUES, &steps));
        assert_eq!(trace.app_at(AppId(0), trace.end()).unwrap().status, Status::NoNodes);
        assert_eq!(
            trace.blocking_gate(AppId(0), trace.end()),
            Some(Check::NodesExist { count: 0 })
        );
    }
}

#[test]
fn tasks_that_take_no_time_still_wait_for_a_heartbeat() {
    let steps =
        format!("{} Wait(ms: 60000)", submit("a", "(count: 3, memory_mb: 1024, run_ms: 0)"));
    let trace = play(&run("nodes: [(memory_mb: 4096)]", "", GREEDY_QUEUES, &steps));
    let finished =
        moments_after(&trace, |what| what == Happening::StatusChange(AppId(0), Status::Finished));
    assert_eq!(finished[0].t_ms, 6000);
}

#[test]
fn the_largest_numbers_do_not_overflow() {
    let queues = r#"(name: "a", capacity: 100, user_limit_factor: 3e38, maximum_am_resource_percent: 3e38,
        minimum_user_limit_percent: 1e-36, user_weights: {"alice": 3e37})"#;
    let tasks = "(count: 5000000, memory_mb: 1073741824, run_ms: 1000000000000000)";
    let steps = format!("{} Wait(ms: 60000)", submit("a", tasks));
    let cluster = "nodes: [(count: 4, memory_mb: 1073741824)], maximum_allocation_mb: 1073741824";
    for scheduler in
        ["preemption: ()", "resource_calculator: Dominant", "user_limit_formula: Article"]
    {
        let trace = play(&run(cluster, scheduler, queues, &steps));
        assert_eq!(trace.containers.len(), 4);
        assert!(trace.blocking_gate(AppId(0), trace.end()).is_some());
    }
}

#[test]
fn progress_rises_to_one() {
    let steps =
        format!("{} Wait(ms: 4000000)", submit("a", "(count: 5000, memory_mb: 1024, run_ms: 1)"));
    let mut reports = Vec::new();
    let run = run("nodes: [(memory_mb: 4096)]", "", GREEDY_QUEUES, &steps);
    crate::work::finish(simulate_with_progress(&run, &mut |fraction| reports.push(fraction)))
        .unwrap();
    assert!(reports.len() > 2 && reports.is_sorted() && reports.last() == Some(&1.0));
}

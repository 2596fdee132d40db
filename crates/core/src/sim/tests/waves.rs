//! What Hadoop's driver cannot play: asynchronous scheduling, and AMs that keep their own time.

use super::*;
use crate::trace::{AppId, Status};

fn scene(scheduler: &str, am: &str, tasks: &str) -> Trace {
    play(&parse(&format!(
        r#"Scene(version: 2, cluster: (nodes: [(count: 2, memory_mb: 4096)]), scheduler: ({scheduler}),
            queues: [(name: "default", capacity: 100)],
            steps: [Submit(app: "a", user: "u", am: (memory_mb: 1024, {am}), tasks: [{tasks}]), Wait(ms: 200000)])"#
    )))
}

const AT_ONCE: &str = "asynchronous: true";

/// Of the tasks' grants.
fn seconds(trace: &Trace) -> Vec<u64> {
    let grants = moments_after(trace, |what| matches!(what, Happening::Allocate(_)));
    grants.iter().skip(1).map(|moment| moment.t_ms / 1000).collect()
}

fn end_s(trace: &Trace) -> u64 {
    moments_after(trace, |what| what == Happening::StatusChange(AppId(0), Status::Finished))[0].t_ms
        / 1000
}

#[test]
fn asynchronous_grants_wait_for_no_heartbeat_but_releases_do() {
    let tasks = "(count: 8, memory_mb: 1024, run_ms: 10100)";
    assert_eq!(seconds(&scene("", "", tasks)), [2, 2, 3, 3, 4, 4, 5, 13]);
    let trace = scene(AT_ONCE, "", tasks);
    assert_eq!(seconds(&trace), [2, 2, 2, 2, 2, 2, 2, 12]);
    let releases = moments_after(&trace, |what| matches!(what, Happening::Release(..)));
    assert!(releases.iter().all(|moment| moment.t_ms % 500 < 5), "{releases:?}");
}

#[test]
fn a_wave_waits_out_its_delay_and_the_am_lingers() {
    let tasks = "(count: 2, memory_mb: 1024, runs_ms: [2900, 7900], delay_ms: 10000),
                 (memory_mb: 1024, run_ms: 900, after: (group: 1), delay_ms: 30000)";
    let trace = scene(AT_ONCE, "linger_ms: 20000", tasks);
    assert_eq!((seconds(&trace), end_s(&trace)), (vec![12, 12, 50], 72));
}

#[test]
fn executors_share_their_work_and_those_that_never_came_are_taken_back() {
    let pool = |memory_mb| {
        let tasks = format!("(count: 6, memory_mb: {memory_mb}, work_ms: 120000)");
        let trace = scene(AT_ONCE, "", &tasks);
        (seconds(&trace).len(), end_s(&trace))
    };
    assert_eq!([pool(1024), pool(2048)], [(6, 23), (3, 43)]);
}

#[test]
fn an_am_with_a_time_of_its_own_takes_its_tasks_with_it() {
    let trace = scene(AT_ONCE, "run_ms: 29500", "(count: 9, memory_mb: 2048)");
    assert_eq!((seconds(&trace).len(), end_s(&trace)), (3, 32));
    assert_eq!(trace.containers_at(trace.end()), []);
}

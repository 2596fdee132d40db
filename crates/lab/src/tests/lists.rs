use yarnscope_core::trace::{QueueId, UserId};
use yarnscope_words::Language;

use super::*;
use crate::decisions::{Filter, Kind, describe};

#[test]
fn the_first_difference_is_the_grant_that_only_one_side_makes() {
    let script = bundled("overshoot");
    let with_factor = |value| simulate(&edited(&script, END, &[factor(value)])).unwrap();
    let (old, new) = (trace_of(&script), with_factor(4.0));
    let gained = first_difference(&old, &new).unwrap();
    let text = gained.describe(&old, &new, Language::En);
    assert_eq!(text, "First at 2.333 s, spark-1: executor 2 granted on node 2");
    assert!(matches!(first_difference(&new, &old), Some(Difference::InScript(_))));
    // The limit rises to 3072, and the refusal stands.
    assert_eq!(first_difference(&old, &with_factor(2.0)), None);
}

#[test]
fn decisions_are_filtered_by_kind_and_by_every_word() {
    let trace = trace_of(&bundled("weights"));
    let lines = |kind, words: &str| -> Vec<_> {
        let entries = Filter { kind, words: words.into() }.apply(&trace);
        entries.into_iter().map(|index| describe(&trace, index, Language::En)).collect()
    };
    assert_eq!(lines(None, "").len(), trace.entries.len());
    let grants = lines(Some(Kind::Grant), " BOB small");
    assert!(grants.iter().all(|line| line.whose == "spark-2 · bob · small"));
    assert!(grants[0].what.starts_with("driver granted on node"), "{grants:?}");
    assert_eq!(lines(None, "bob default"), []);
}

#[test]
fn a_curve_has_every_step_of_a_short_run_and_a_bounded_number_of_a_long_one() {
    let trace = trace_of(&bundled("overshoot"));
    let [used, limit] = &curves(&trace, QueueId(1), Some(UserId(0)), 0..trace.end().t_ms)[..]
    else {
        panic!()
    };
    assert_eq!(used.points, [(0, 2048), (2000, 4096), (2333, 4096), (6000, 4096)]);
    assert_eq!(limit.points.last(), Some(&(6000, 2048)));

    let tasks = "[(count: 2000, memory_mb: 1024, run_ms: 500)]";
    let submit = format!(
        r#"Submit(app: "a", user: "u", queue: "q", am: (memory_mb: 1024), tasks: {tasks})"#
    );
    let trace =
        trace_of(&scene(r#"(name: "q", capacity: 100)"#, &format!("{submit}, Wait(ms: 900000)")));
    let points = &curves(&trace, QueueId(1), None, 0..trace.end().t_ms)[0].points;
    assert!(trace.entries.len() > 4000 && (400..=802).contains(&points.len()));
}

#[test]
fn a_large_tree_starts_folded_and_a_search_leads_to_its_matches() {
    let list = |count, queue: &dyn Fn(usize) -> String| (0..count).map(queue).collect::<String>();
    let leaves = list(20, &|index| format!(r#"(name: "job{index}", capacity: 5),"#));
    let teams =
        list(20, &|index| format!(r#"(name: "team{index}", capacity: 5, queues: [{leaves}]),"#));
    let trace = trace_of(&scene(&teams, ""));
    let mut tree = QueueTree::default();
    assert_eq!(tree.rows(&trace).len(), 20);
    tree.toggle("root.team3");
    assert_eq!(tree.rows(&trace).len(), 40);
    let last = QueueId(trace.queues.len() as u32 - 1);
    for _ in 0..2 {
        tree.reveal(&trace, last);
        assert_eq!(tree.rows(&trace).last().map(|row| row.queue), Some(last));
    }
    tree.search = "JOB17 team12".into();
    let row = |row: &TreeRow| (&*trace.queues[row.queue.index()].path, row.depth, row.is_match);
    let rows: Vec<_> = tree.rows(&trace).iter().map(row).collect();
    assert_eq!(rows, [("root.team12", 0, false), ("root.team12.job17", 1, true)]);
}

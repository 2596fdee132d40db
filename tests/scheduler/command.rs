use std::{fs, process::Output};

use serde_json::Value;

use super::trace;

fn trace_of(text: &str, options: &[&str]) -> Output {
    let folder = tempfile::tempdir().unwrap();
    let scene = folder.path().join("scene.ron");
    fs::write(&scene, text).unwrap();
    trace(&[&[scene.to_str().unwrap()], options].concat())
}

fn lines(output: &Output) -> Vec<Value> {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let text = str::from_utf8(&output.stdout).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn run_of(app: &str, tasks: &str, wait_ms: u64) -> String {
    format!(
        r#"cluster: (nodes: [(memory_mb: 409600)], heartbeat_ms: 1),
        scheduler: (maximum_offswitch_assignments: 100),
        queues: [(name: "a", capacity: 100)],
        steps: [
            Submit(app: {app:?}, user: "张三", queue: "a", am: (memory_mb: 1024), tasks: [{tasks}]),
            Wait(ms: {wait_ms}),
        ]"#
    )
}

#[test]
fn a_bundled_name_works_in_place_of_a_file() {
    assert_eq!(lines(&trace(&["overshoot"]))[0]["event"], "allocate");
}

#[test]
fn names_come_back_from_the_json_as_they_were() {
    let app = r#"作业 "1" \ <x>"#;
    let lines = lines(&trace_of(&format!("Scene(version: 1, {})", run_of(app, "", 10)), &[]));
    assert_eq!(lines[0]["app"], app);
    assert!(lines.iter().any(|line| line["user"] == "张三"));
}

#[test]
fn a_run_of_a_story_is_chosen_by_name_or_number() {
    let [first, second] =
        ["one", "two"].map(|name| format!("Run(name: {name:?}, {})", run_of(name, "", 10)));
    let story = format!("Scene(version: 1, runs: [{first}, {second}])");
    for (options, app) in [(&[][..], "one"), (&["--run", "two"], "two"), (&["--run", "2"], "two")] {
        assert_eq!(lines(&trace_of(&story, options))[0]["app"], app);
    }
    let missing = trace_of(&story, &["--run", "three"]);
    assert_eq!(missing.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&missing.stderr).contains("no run `three`"));
}

#[test]
fn a_run_with_too_many_containers_is_refused_and_prints_nothing() {
    let run = run_of("endless", "(count: 9000000, memory_mb: 1024, run_ms: 0)", 1_000_000);
    let output = trace_of(&format!("Scene(version: 1, {run})"), &[]);
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
    assert!(String::from_utf8_lossy(&output.stderr).contains("more than 2000000 containers"));
}

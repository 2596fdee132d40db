use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    process::Output,
};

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

#[test]
fn the_changes_alone_give_back_every_snapshot() {
    let scene = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/recordings/labels/labels-1.ron");
    let [whole, changes] = [&[scene][..], &[scene, "--changes"]].map(|all| lines(&trace(all)));
    assert!(changes.len() < whole.len());
    let is_state = |line: &&Value| {
        ["queue", "user", "user_gone", "app"].contains(&line["event"].as_str().unwrap())
    };
    let key = |line: &Value| ["queue", "label", "user", "app"].map(|field| line[field].to_string());
    let timeless = |line: &Value| {
        let mut line = line.clone();
        line["t"].take();
        (key(&line), line)
    };
    for t in whole.iter().filter(is_state).map(|line| line["t"].as_u64()).collect::<BTreeSet<_>>() {
        let so_far = changes.iter().filter(is_state).filter(|line| line["t"].as_u64() <= t);
        let mut state: BTreeMap<_, _> = so_far.map(timeless).collect();
        state.retain(|_, line| line["event"] != "user_gone");
        let snapshot = whole.iter().filter(is_state).filter(|line| line["t"].as_u64() == t);
        assert_eq!(state, snapshot.map(timeless).collect(), "at {t:?}");
    }
    assert!(
        changes
            .iter()
            .filter(|line| !is_state(line))
            .eq(whole.iter().filter(|line| !is_state(line)))
    );
}

#[test]
fn what_hadoop_would_refuse_is_an_error_at_its_place() {
    let sound = r#"Scene(version: 1, hadoop: "3.5",
        cluster: (nodes: [(memory_mb: 8192), (memory_mb: 8192, label: "gpu")]),
        scheduler: (placement: (rules: [])),
        queues: [
            (name: "a", capacity: 50, accessible_labels: ["gpu"], label_capacities: {"gpu": 100}),
            (name: "b", capacity: 50, accessible_labels: [], maximum_allocation_mb: 2048),
        ],
        steps: [
            Submit(app: "x", user: "u", queue: "b", am: (memory_mb: 1024), tasks: [(memory_mb: 2000)]),
            LoseNode(node: 2),
        ])"#;
    lines(&trace_of(sound, &[]));
    for [from, to, words] in [
        [r#""3.5""#, r#""2.7""#, "not modelled"],
        [r#"label: "gpu""#, r#"label: "g p u""#, "cannot be a label"],
        [r#"{"gpu": 100}"#, r#"{"gpu": 60}"#, "sum to 60"],
        [
            "accessible_labels: [],",
            r#"accessible_labels: [], default_label: "gpu","#,
            "default label",
        ],
        ["maximum_allocation_mb: 2048", "maximum_allocation_mb: 9000", "above the cluster's"],
        ["memory_mb: 2000", "memory_mb: 3000", "maximum allocation of `root.b`"],
        ["memory_mb: 2000", r#"memory_mb: 2000, label: "gpu""#, "accessible_labels"],
        ["memory_mb: 2000", r#"memory_mb: 2000, label: "gpv""#, "unknown label"],
        ["memory_mb: 2000", "memory_mb: 2000, after: (group: 1)", "earlier one"],
        ["memory_mb: 2000", "memory_mb: 2000, doubling_ms: 0", "at least 1"],
        ["node: 2", "node: 3", "no node 3"],
        ["LoseNode(node: 2)", "LoseNode(node: 2), LoseNode(node: 2)", "already lost"],
        [
            "LoseNode(node: 2)",
            r#"Set(queues: [(path: "root.b", maximum_allocation_mb: 1024)])"#,
            "lowers",
        ],
        ["rules: []", r#"rules: [(then: Queue("root.c"))]"#, "does not exist"],
        ["rules: []", r#"rules: [(then: Queue("a.%user"))]"#, "is a leaf"],
    ] {
        let output = trace_of(&sound.replace(from, to), &[]);
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(1), "{to}: {message}");
        assert!(message.contains(words) && message.contains("scene.ron:"), "{to}: {message}");
    }
    let old = sound.replace("3.5", "3.3").replace("rules: []", "rules: [(then: Reject)]");
    assert!(String::from_utf8_lossy(&trace_of(&old, &[]).stderr).contains("Hadoop 3.3 has only"));
}

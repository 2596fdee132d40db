use super::*;
use crate::{error::Problem, source::Source};

const GOOD: &str = r#"// 两个队列
Scene(
    version: 2,
    cluster: (nodes: [(count: 3, memory_mb: 4096)]),
    queues: [
        (name: "小队列", capacity: 10, maximum_capacity: 100),
        (name: "org", capacity: 90, queues: [
            (name: "etl", capacity: 33.5, user_weights: {"alice": 0.5}),
            (name: "default", capacity: 66.5),
        ]),
    ],
    steps: [
        Submit(app: "spark-1", user: "张三", queue: "小队列", am: (memory_mb: 2048), tasks: [(count: 2, memory_mb: 1024)]),
        Wait(ms: 6000),
        Set(queues: [(path: "root.org.etl", user_limit_factor: 2)]),
        Kill(app: "spark-1"),
    ],
)
"#;

fn marked(problem: &Problem) -> &str {
    let (source, bytes) = problem.place.as_ref().expect("the problem has a place");
    &source.text[bytes.clone()]
}

/// Each case replaces a text of `GOOD`, and gives the start of what is marked and of what is said.
fn assert_refused(cases: &[[&str; 4]]) {
    let mut wrong = Vec::new();
    for [old, new, mark, words] in cases {
        assert!(GOOD.contains(old), "{old}");
        let problem = Scene::parse("a.ron", &GOOD.replacen(old, new, 1)).expect_err(new);
        if !marked(&problem).starts_with(mark) || !problem.to_string().contains(words) {
            wrong.push(format!("{new} marks `{}`:\n{problem}", marked(&problem)));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

fn read(file: &str) -> Result<Scene, Problem> {
    Scene::parse("a", &Source::read("a".into(), file.as_bytes())?.text)
}

#[test]
fn syntax_errors_mark_the_word_and_name_the_likely_one() {
    assert_refused(&[
        ["maximum_capacity", "maximum_capactiy", "maximum_capactiy", "mean `maximum_capacity`"],
        ["(memory_mb: 2048", "(memory: 2048", "memory", "mean `memory_mb`"],
        ["Wait(", "Wiat(", "Wiat", "mean `Wait`"],
        ["cluster:", "clutser:", "clutser", "mean `cluster`"],
        ["version: 2,", "colour: Red, version: 3,", "version: 3", "newer"],
        ["version: 2,", "", "", "missing field `version`"],
        ["count: 3", "count: \"3\"", "\"3\"", "expected integer"],
        ["count: 3", "count: -3", "-3", "a.ron:4:31"],
        ["count: 3,", "count: 3", "memory_mb", "expected comma"],
        ["count: 3,", "count: 3，", "", "ASCII punctuation"],
        ["capacity: 10", "capacity: \"ten\"", "", "`ten` is not a capacity"],
        ["maximum_capacity", "maximum-capacity", "maximum-capacity", "`maximum_capacity`"],
        ["ms: 6000", "6000", "6000", "needs a field's name"],
        ["ms: 6000", "ms: 1.5", ".5", "whole number"],
        ["memory_mb: 4096", "memory_mb: 4g", "g", "no unit"],
        ["ms: 6000", "ms: 1, ms: 2", "ms", "twice"],
        ["steps:", "runs: [], steps:", "cluster", "move it into"],
    ]);
}

#[test]
fn queues_that_hadoop_refuses_are_refused() {
    let absolute = r#"capacity: "[memory=4Gi,vcores=4]""#;
    assert_refused(&[
        ["capacity: 10", "capacity: 5", "queues: [", "sum to 95, not 100"],
        ["capacity: 33.5", "capacity: 30", "queues: [", "`root.org`'s children sum to 96.5"],
        ["capacity: 10", "capacity: 110", "capacity: 110", "out of range"],
        ["capacity: 10", "capacity: NaN", "capacity: NaN", "out of range"],
        ["capacity: 10", "capacity: \"2w\"", "queues: [", "mix capacity modes"],
        ["capacity: 90", absolute, "queues: [", "all have absolute capacities"],
        ["maximum_capacity: 100", "maximum_capacity: \"2w\"", "maximum_capacity", "percentage"],
        ["maximum_capacity: 100", "user_limit_factor: inf", "user_limit_factor", "finite"],
        ["0.5}", "2}", "\"alice\": 2", "is above 1"],
        ["\"default\"", "\"etl\"", "name: \"etl\"", "two queues"],
        ["\"default\"", "\"a.b\"", "name: \"a.b\"", "dot"],
        ["memory_mb: 4096", "memory_mb: 512", "memory_mb: 512", "below the minimum allocation"],
    ]);
}

#[test]
fn steps_are_checked_against_what_came_before() {
    let stop = r#"state: Running)]), Set(queues: [(path: "root.org", state: Stopped"#;
    assert_refused(&[
        ["queue: \"小队列\"", "queue: \"defualt\"", "queue: \"defualt\"", "mean `default`"],
        ["queue: \"小队列\"", "queue: \"org\"", "queue: \"org\"", "parent queue"],
        ["\"default\"", "\"小队列\"", "queue: \"小队列\"", "ambiguous"],
        ["memory_mb: 1024", "memory_mb: 9000", "memory_mb: 9000", "maximum allocation of 8192"],
        ["memory_mb: 1024", "memory_mb: 5000", "memory_mb: 5000", "largest node"],
        ["Kill(app: \"spark-1", "Kill(app: \"sprak-1", "app: \"sprak-1\"", "mean `spark-1`"],
        ["ms: 6000", "ms: 0", "ms: 0", "above 0"],
        ["\"root.org.etl\"", "\"etl\"", "path: \"etl\"", "mean `root.org.etl`"],
        ["user_limit_factor: 2", "capacity: 50", "queues: [(path", "would refuse this `Set`"],
        ["user_limit_factor: 2", stop, "queues: [(path: \"root.org\",", "is stopped"],
    ]);
}

#[test]
fn limits_are_enforced() {
    let nested = |levels: usize| {
        let inner = "queues: [(name: \"q\", capacity: 100, ".repeat(levels) + &")]".repeat(levels);
        format!("capacity: 66.5, {inner}")
    };
    assert!(Scene::parse("a", &GOOD.replace("capacity: 66.5", &nested(22))).is_ok());
    assert_refused(&[
        ["count: 3", "count: 4000000000", "count", "limit of 100000"],
        ["count: 2", "count: 4000000000", "count", "containers"],
        ["ms: 6000", "ms: 18446744073709551615", "ms", "30 simulated days"],
        ["capacity: 66.5", &nested(23), "name", "depth of 24"],
        ["capacity: 66.5", &nested(100_000), "", "depth of 24"],
    ]);
    let huge = read(&" ".repeat(17 << 20)).unwrap_err();
    assert!(huge.message.contains("16 MB"));
}

#[test]
fn a_maximum_below_the_capacity_only_warns_since_hadoop_loads_it() {
    let scene = Scene::parse("a", &GOOD.replace("capacity: 100", "capacity: 5")).unwrap();
    assert_eq!(marked(&scene.warnings[0]), "maximum_capacity: 5");
}

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    let windows = format!("\u{feff}{}", GOOD.replace('\n', "\r\n"));
    let scene = read(&windows).unwrap();
    assert_eq!(scene.runs, Scene::parse("a", GOOD).unwrap().runs);
    assert_eq!(marked(&scene.at_step(0, 1, Problem::new(""))), "Wait(ms: 6000)");
}

#[test]
fn tidy_text_is_what_a_person_wrote() {
    let scene = Scene::parse("a", GOOD).unwrap();
    assert_eq!(scene.to_ron(), GOOD.split_once('\n').unwrap().1);
}

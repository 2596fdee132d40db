mod features;
mod forms;
mod properties;
mod revision;
mod slips;
mod spark;

use std::sync::Arc;

use yarnscope_core::{
    error::Result,
    scene::{Calculator, Capacity, OrderingPolicy, QueueState, Run, Scene, Step, Topic},
    sim::simulate,
    source::Source,
};
use yarnscope_words::Language;

use super::*;

const BASE: &[(&str, &str)] = &[
    ("root.queues", "etl, 报表"),
    ("root.etl.capacity", "30"),
    ("root.etl.user-limit-factor", "2"),
    ("root.报表.capacity", "70"),
];

fn each(pairs: &[(&str, &str)], separator: &str, form: impl Fn(String, &str) -> String) -> String {
    let texts = pairs.iter().map(|(key, value)| form(format!("{PREFIX}{key}"), value));
    texts.collect::<Vec<_>>().join(separator)
}

fn lines(pairs: &[(&str, &str)]) -> String {
    each(pairs, "\n", |key, value| format!("{key}={value}")) + "\n"
}

fn xml_with(extra: &str) -> String {
    let property =
        |key, value: &str| format!("<property><name>{key}</name><value>{value}</value></property>");
    format!("<configuration>\n{}\n{extra}</configuration>", each(BASE, "\n", property))
}

fn source(bytes: impl AsRef<[u8]>) -> Result<Arc<Source>> {
    Source::read("conf".into(), bytes.as_ref())
}

fn open(bytes: impl AsRef<[u8]>) -> Result<Scene> {
    with_samples(
        &source(bytes)?,
        None,
        &ClusterOptions::of(&[parse_nodes("4x8g").unwrap()]),
        Language::En,
    )
}

fn run_of(bytes: impl AsRef<[u8]>) -> Run {
    open(bytes).unwrap_or_else(|problem| panic!("{problem}")).runs.remove(0)
}

/// All that is printed about `BASE` and these settings, which start at line 5.
fn said_of(extra: &[(&str, &str)]) -> String {
    said(lines(BASE) + &lines(extra))
}

fn said(text: String) -> String {
    match open(text) {
        Ok(scene) => scene.warnings.iter().map(|warning| format!("{warning}\n")).collect(),
        Err(problem) => problem.to_string(),
    }
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    let declared =
        |encoding| format!("<?xml version=\"1.0\" encoding=\"{encoding}\"?>\n{}", xml_with(""));
    let utf16 =
        |text: String, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
    let variants: [Vec<u8>; 5] = [
        format!("\u{feff}{}", xml_with("").replace('\n', "\r\n")).into(),
        encoding_rs::GBK.encode(&declared("GBK")).0.into(),
        utf16(format!("\u{feff}{}", declared("UTF-16")), u16::to_le_bytes),
        utf16(declared("UTF-16"), u16::to_be_bytes),
        utf16(format!("\u{feff}{}", lines(BASE).replace('\n', "\r\n")), u16::to_le_bytes),
    ];
    for bytes in variants {
        assert_eq!(run_of(bytes), run_of(lines(BASE)));
    }
    let undeclared = open(encoding_rs::GBK.encode(&xml_with("")).0).unwrap_err().to_string();
    assert!(undeclared.contains("not UTF-8") && undeclared.contains("conf:2:"), "{undeclared}");
}

#[test]
fn the_last_duplicate_wins_unless_an_earlier_is_final_or_it_is_empty() {
    let property = |value: &str, rest: &str| {
        format!(
            "<property><name>{PREFIX}root.etl.user-limit-factor</name><value>{value}</value>{rest}</property>"
        )
    };
    let factor = |extra: String| run_of(xml_with(&extra)).queues[0].user_limit_factor;
    assert_eq!(factor(property(" 3 ", "")), Some(3.0));
    assert_eq!(factor(property("", "")), Some(2.0));
    assert_eq!(factor(property("3", "<final>true</final>") + &property("4", "")), Some(3.0));
}

#[test]
fn variables_are_expanded_from_the_file_alone() {
    let with = |value: &str| {
        format!(
            "{}a=${{b}}\nb=4\nloop=${{loop}}\n{PREFIX}root.etl.user-limit-factor={value}",
            lines(BASE)
        )
    };
    assert_eq!(run_of(with("${a}.5")).queues[0].user_limit_factor, Some(4.5));
    assert_eq!(run_of(with("${env.PATH:-7}")).queues[0].user_limit_factor, Some(7.0));
    assert!(said(with("${env.PATH}")).contains("`${env.PATH}` is not set in this file"));
    assert!(said(with("${loop}")).contains("without end"));
}

#[test]
fn entities_stay_inside_the_file_and_within_bounds() {
    let folder = tempfile::tempdir().unwrap();
    let outside = folder.path().join("outside");
    std::fs::write(&outside, "9").unwrap();
    let with = |entity: &str| {
        format!(
            "<!DOCTYPE configuration [<!ENTITY x {entity}>]>{}",
            xml_with("").replace(">2<", ">&x;<")
        )
    };
    assert_eq!(run_of(with("'5'")).queues[0].user_limit_factor, Some(5.0));
    assert!(said(with(&format!("SYSTEM '{}'", outside.display()))).contains("never fetched"));
    let swollen = with(&format!("'{}'", "9".repeat(100_000))).replace("&x;", &"&x;".repeat(10_000));
    assert!(said(swollen).contains("expand too far"));
    assert!(said("<a>".repeat(100_000)).contains("nested past"));
    assert!(said("{\"a\":".repeat(100_000)).contains("not valid JSON"));
}

#[test]
fn secrets_reach_no_output() {
    let members = each(BASE, ",", |key, value| format!("{key:?}: {value:?}"));
    let one_line = |rest: &str| {
        format!(r#"{{{members}, "db.password": "hunter2", "{PREFIX}root.etl.{rest}}}"#)
    };
    for rest in
        [r#"capactiy": "1""#, r#"capacity": "${db.password}""#, r#"capacity": "5""#, r#"state": ?"#]
    {
        let output = said(one_line(rest));
        assert!(output.contains("conf:1:"), "{output}");
        assert!(!output.contains("hunter2"), "{output}");
    }
    let scene = open(one_line(r#"acl_submit_applications": "hunter2""#)).unwrap();
    assert!(!(scene.to_ron() + &to_xml(&scene.runs[0])).contains("hunter2"));
}

#[test]
fn nothing_is_ignored_in_silence() {
    for (key, value, kind, row) in [
        (
            "root.etl.maximum-capactiy",
            "50",
            "misspelt",
            "maximum-capactiy; did you mean `maximum-capacity`",
        ),
        (
            "root.etl.maximum.capacity",
            "50",
            "misspelt",
            "maximum.capacity; did you mean `maximum-capacity`",
        ),
        (
            "root.etl.user-setting.bob.weight",
            "1",
            "misspelt",
            "user-setting.bob.weight; did you mean `user-settings.",
        ),
        (
            "maximum-aplications",
            "50",
            "misspelt",
            "maximum-aplications; did you mean `maximum-applications`",
        ),
        (
            "etl.maximum-capacity",
            "50",
            "lack `root.`",
            "etl.maximum-capacity; did you mean `root.etl.maximum-capacity`",
        ),
        ("root.elt.capacity", "50", "does not exist", "root.elt; did you mean `root.etl`"),
        ("root.user-limit-factor", "3", "on a parent", "user-limit-factor"),
        ("root.etl.maximum-am-resource-percent", "20", "is a fraction", "root.etl.maximum-am"),
        ("root.etl.disable_preemption", "yes", "neither true nor false", "root.etl.disable"),
        ("root.etl.maximum-applications", "0", "rounds to 0", "root.etl"),
        (
            "root.etl.accessible-node-labels.gpu.capacity",
            "-1",
            "would refuse",
            "-1 is out of range",
        ),
        ("root.etl.maximum-application-lifetime", "9", "does not model", "maximum-application"),
        ("root.ordering-policy", "nonsense", "would refuse", "root.ordering-policy"),
        ("queue-mappings", "nonsense", "would refuse", "queue-mappings"),
        ("legacy-queue-mode.enabled", "false", "does not model", "legacy-queue-mode"),
        ("root.etl.colour", "red", "does not know", "colour"),
    ] {
        let output = said_of(&[(key, value)]);
        let is_said = output.contains(kind) && output.contains(&format!("line 5: {row}"));
        assert!(output.starts_with("warning") && is_said, "{key}: {output}");
    }
    assert_eq!(said_of(&[]), "");
}

#[test]
fn many_like_settings_make_one_row() {
    let names: Vec<String> = (0..300).map(|number| format!("q{number}")).collect();
    let of_queue = |name: &String| {
        format!(
            "{PREFIX}root.{name}.capacity=1w\n{PREFIX}root.{name}.default-application-priority=3\n"
        )
    };
    let text = lines(&[("root.queues", &names.join(","))])
        + &names.iter().map(of_queue).collect::<String>();
    let output = said(text);
    assert!(
        output.contains("lines 3, 5, 7, 9 and 296 more") && output.lines().count() < 6,
        "{output}"
    );
}

#[test]
fn what_hadoop_refuses_is_an_error_at_its_line() {
    for (key, value, words, line) in [
        ("root.etl.capacity", "20", "sum to 90, not 100", 1),
        ("root.etl.capacity", "30%", "is `30%`, which is not a percentage", 5),
        ("root.etl.capacity", "3w", "mix capacity modes", 1),
        ("root.etl.state", "PAUSED", "RUNNING or STOPPED", 5),
        ("root.etl.ordering-policy", "Fair", "fifo or fair", 5),
        ("root.etl.user-settings.a.b.weight", "2", "weight 2 of `a.b`", 5),
        ("maximum-applications", "1e4", "whole number", 5),
        ("root.queues", "etl,etl", "two queues", 5),
    ] {
        let output = said_of(&[(key, value)]);
        let is_said = output.contains(words) && output.contains(&format!("conf:{line}:"));
        assert!(output.starts_with("error") && is_said, "{key}: {output}");
    }
    let slip = said(lines(BASE).replace("etl.capacity", "etl.capactiy"));
    assert!(slip.contains("sum to 70") && slip.contains("line 2: capactiy"), "{slip}");
}

#[test]
fn root_and_global_defaults_reach_the_queues() {
    let defaults = [
        ("user-limit-factor", "5"),
        ("root.state", "stopped"),
        ("root.user-settings.bob.weight", "0.5"),
    ];
    let queues = run_of(lines(BASE) + &lines(&defaults)).queues;
    assert_eq!([queues[0].user_limit_factor, queues[1].user_limit_factor], [Some(2.0), Some(5.0)]);
    assert_eq!((queues[1].state, queues[1].user_weights["bob"]), (Some(QueueState::Stopped), 0.5));
}

#[test]
fn a_reply_gives_the_same_queues_in_json_and_xml() {
    let json = r#"{"scheduler": {"schedulerInfo": {"queues": {"queue": [
        {"queueName": "a", "capacity": 0, "weight": 3, "maxCapacity": 80, "userLimitFactor": 2, "state": "DRAINING"},
        {"queueName": "b", "capacity": 0, "weight": 1, "queues": {}}]}}}}"#;
    let xml = "<scheduler><schedulerInfo><queues><queue><queueName>a</queueName><weight>3</weight>
        <maxCapacity>80</maxCapacity><userLimitFactor>2</userLimitFactor><state>STOPPED</state></queue>
        <queue><queueName>b</queueName><weight>1</weight></queue></queues></schedulerInfo></scheduler>";
    let queues = run_of(json).queues;
    assert_eq!(
        (queues[0].capacity, queues[0].user_limit_factor),
        (Some(Capacity::Weight(3.0)), Some(2.0))
    );
    assert!(!queues[1].is_leaf());
    assert_eq!(run_of(xml).queues, queues);
}

#[test]
fn sizes_need_a_unit() {
    let read = |text| parse_nodes(text).map(|group| (group.count, group.memory_mb, group.vcores));
    assert_eq!(
        [read("6x16g"), read("6X16384M,12"), read("1.5GB")],
        [Ok((6, 16384, 8)), Ok((6, 16384, 12)), Ok((1, 1536, 8))]
    );
    for text in ["6x16", "0x16g", "6x0g", "x16g", "6x16g,0", "6xnang", "6x9999999t", ""] {
        assert!(read(text).is_err(), "{text}");
    }
}

#[test]
fn one_user_gets_in_a_simulation_what_the_table_says() {
    let dominant = "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator";
    for extra in [
        &[][..],
        &[("root.etl.user-limit-factor", "0.5")],
        &[("root.etl.user-limit-factor", "-1")],
        &[("root.etl.maximum-capacity", "45")],
        &[("root.etl.minimum-user-limit-percent", "10")],
        &[("root.etl.state", "STOPPED")],
        &[("resource-calculator", dominant)],
    ] {
        let mut run = run_of(lines(BASE) + &lines(extra));
        let tasks = vec![parse_tasks("99x1g").unwrap()];
        run.steps =
            vec![submit("a".into(), "u", "etl", am_of(1024, 1), tasks), Step::Wait { ms: 60_000 }];
        let held_mb = 1024 * simulate(&run).unwrap().containers.len() as i64;
        assert_eq!(allowances(&run)[0].leaf.unwrap().one_user.memory_mb, held_mb, "{extra:?}");
    }
}

#[test]
fn without_nodes_a_cluster_is_assumed_and_said() {
    let absolute = [("root.queues", "a"), ("root.a.capacity", "[memory=400Gi,vcores=80]")];
    let scene = with_samples(
        &source(lines(&absolute)).unwrap(),
        None,
        &ClusterOptions::default(),
        Language::En,
    )
    .unwrap();
    assert!(scene.warnings[0].message.ends_with("--nodes 25x16g"));
    assert_eq!(allowances(&scene.runs[0])[0].rules.guarantee.memory_mb, 400 * 1024);
}

#[test]
fn a_scene_overrides_its_configuration_and_lists_it_for_reloading() {
    let folder = tempfile::tempdir().unwrap();
    let [scene, file] = ["a.ron", "conf"].map(|name| folder.path().join(name));
    let globals = [("maximum-applications", "50"), ("max-parallel-apps", "5")];
    std::fs::write(&file, lines(BASE) + &lines(&globals)).unwrap();
    std::fs::write(
        &scene,
        r#"Scene(version: 1, config: "conf", scheduler: (max_parallel_apps: 2))"#,
    )
    .unwrap();
    let opened = yarnscope_testkit::open(&scene).unwrap();
    let scheduler = &opened.runs[0].scheduler;
    assert_eq!((scheduler.maximum_applications, scheduler.max_parallel_apps), (Some(50), Some(2)));
    assert_eq!(opened.files, [scene, file]);
}

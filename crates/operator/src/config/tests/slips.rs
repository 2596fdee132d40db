//! Each slip is played as Hadoop's own reader takes it, which `scripts/slips` has recorded.

use regex::Regex;

use super::*;

/// As the recording's last column has them.
fn leaves_of(run: &Run) -> String {
    let mut leaves: Vec<String> = (allowances(run).iter().filter(|queue| queue.leaf.is_some()))
        .map(|Allowance { path, rules, .. }| {
            let (guarantee_mb, maximum_mb) = (rules.guarantee.memory_mb, rules.maximum.memory_mb);
            format!("{path} {guarantee_mb} {maximum_mb} {}", rules.max_apps_per_user)
        })
        .collect();
    leaves.sort();
    leaves.join(", ")
}

fn fault_in(xml: &str, words: &str, hadoop: &str) -> Option<String> {
    let nodes = [parse_nodes("64g,32").unwrap()];
    let mut options = ClusterOptions::of(&nodes);
    options.release.hadoop = Some(yarnscope_core::scene::Release::V3_5);
    let opened = with_samples(&source(xml).unwrap(), None, &options, Language::En);
    let said = match &opened {
        // Many a slip sets a key of the sound file again.
        Ok(scene) => (scene.warnings.iter().map(ToString::to_string))
            .filter(|warning| words != "-" || !warning.contains("last value wins"))
            .collect(),
        Err(problem) => problem.to_string(),
    };
    let has_words = match words {
        "-" => said.is_empty(),
        "*" => true,
        _ => said.contains(words),
    };
    let is_as_hadoop = match &opened {
        Err(_) => hadoop == "refuses" || said.contains("does not model"),
        Ok(_) if hadoop == "refuses" => said.starts_with("warning: Hadoop would refuse"),
        Ok(scene) => {
            !said.contains("refuse")
                && (leaves_of(&scene.runs[0]) == hadoop || !scene.unmodelled.is_empty())
        }
    };
    let ours = opened.map(|scene| leaves_of(&scene.runs[0])).unwrap_or_default();
    (!(has_words && is_as_hadoop)).then(|| format!("{hadoop}\n{ours}\n{said}"))
}

#[test]
fn every_slip_is_played_as_hadoop_plays_it_and_is_named() {
    let recording = include_str!("../../../../../tests/hadoop/slips.tsv");
    let mut lines = recording.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let (base, shorthand) = (lines.next().unwrap(), Regex::new(r"\(([^=()]*)=([^()]*)\)").unwrap());
    assert!(lines.clone().count() > 100);
    let fault = |line: &str| {
        let [slip, words, hadoop] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let short = format!("<configuration>{base}{slip}</configuration>");
        let xml =
            shorthand.replace_all(&short, "<property><name>$1</name><value>$2</value></property>");
        fault_in(&xml.replace('~', PREFIX), words, hadoop).map(|fault| format!("{slip}\n{fault}\n"))
    };
    let faults: Vec<String> = lines.filter_map(fault).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn that_hadoop_would_not_start_comes_before_any_other_warning() {
    let doubtful = "<property name='yarn.scheduler.capacity.root.etl.maximum-capacity' value='5'/>";
    let declared = format!("<?xml version=\"1.0\"?>\n{}", xml_with(doubtful));
    for text in [
        format!("\n{declared}"),
        format!("Our file:\n{declared}"),
        format!("{declared}\nThanks!"),
        declared.replacen("\"1.0\"", "“1.0”", 1),
    ] {
        let output = said(text.clone());
        assert!(
            output.starts_with("warning: Hadoop would refuse")
                && output.contains("below its capacity"),
            "{text}\n{output}"
        );
    }
}

#[test]
fn a_setting_that_changes_nothing_gets_no_warning() {
    let idle = [
        ("root.etl.acl_submit_applications", "alice"),
        ("root.etl.acl_administer_queue", "ops"),
        ("root.acl_administer_jobs", "*"),
        ("root.etl.accessible-node-labels", "*"),
        ("root.etl.maximum-application-lifetime", "-1"),
        ("root.etl.priority", "3"),
        ("root.user-limit-factor", "1"),
        ("etl.minimum-user-limit-percent", "100"),
        ("root.gone.state", "RUNNING"),
        ("node-locality-delay", "40"),
        ("queue-mappings-override.enable", "false"),
        ("schedule-asynchronously.enable", "true"),
        ("legacy-queue-mode.enabled", "true"),
    ];
    let scene = open(lines(BASE) + &lines(&idle) + "dfs.replication=3").unwrap();
    assert_eq!((scene.warnings, scene.unmodelled), (vec![], vec![]));
}

#[test]
fn what_is_left_out_is_listed_by_topic_and_queue() {
    let heeded = [
        ("root.acl_submit_applications", "ops"),
        ("root.etl.maximum-application-lifetime", "60"),
        ("root.etl.priority", "3"),
        ("root.ordering-policy", "priority-utilization"),
    ];
    let scene = open(lines(BASE) + &lines(&heeded) + "yarn.resource-types=yarn.io/gpu").unwrap();
    let found: Vec<_> = scene.unmodelled.iter().map(|it| (it.topic, it.queue.as_deref())).collect();
    let etl = Some("root.etl");
    assert_eq!(
        found,
        [
            (Topic::Resources, None),
            (Topic::Acls, Some("root")),
            (Topic::Lifetime, etl),
            (Topic::Priority, etl)
        ]
    );
}

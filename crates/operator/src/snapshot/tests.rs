use std::path::PathBuf;

use proptest::prelude::*;
use yarnscope_core::{
    error::Result,
    scene::Step,
    sim::simulate,
    trace::{NodeId, Status, Trace},
};
use yarnscope_testkit::mangle::seeded;
use yarnscope_words::Language;

use super::*;
use crate::{
    config::ClusterOptions,
    evidence::{Evidence, replies::Kind},
    explain::tests::evidence_of,
};

const CLUSTERS: [&str; 4] = ["busy", "emr", "cdp", "gpu"];

fn folder(cluster: &str) -> PathBuf {
    yarnscope_testkit::sample("explain").join(cluster)
}

fn rebuilt(evidence: &Evidence) -> Result<Rebuilt> {
    evidence.snapshot(&ClusterOptions::default(), Language::En)
}

/// The cluster's files, each with its text changed. One that becomes empty is left out.
fn edited(cluster: &str, edit: impl Fn(&str, &str) -> String) -> Result<Evidence> {
    let file = |path: &PathBuf| {
        let text =
            edit(&path.file_stem()?.to_string_lossy(), &std::fs::read_to_string(path).unwrap());
        Some((path.file_name()?.display().to_string(), text)).filter(|(_, text)| !text.is_empty())
    };
    evidence_of(
        &Vec::from_iter(Evidence::of(&folder(cluster))?.files.iter().filter_map(file)),
        Language::En,
    )
}

fn played(snapshot: &Rebuilt) -> Trace {
    simulate(&snapshot.scene.runs[0]).unwrap()
}

#[test]
fn every_node_app_and_limit_stands_as_the_resource_manager_reported() {
    for cluster in CLUSTERS {
        let replies = Evidence::of(&folder(cluster)).unwrap();
        let snapshot = rebuilt(&replies).unwrap();
        assert_eq!(snapshot.differences, [""; 0], "{cluster}");
        let trace = played(&snapshot);
        for (id, node) in (0..).map(NodeId).zip(replies.nodes.as_ref().unwrap()) {
            let free_mb = node.total.memory_mb() - node.used.memory_mb();
            assert_eq!(trace.node_at(id, trace.end()).free.memory_mb, free_mb, "{cluster} {id:?}");
        }
        for app in replies
            .replies
            .iter()
            .filter(|it| it.kind == Kind::Apps)
            .flat_map(|it| it.items())
            .filter(|it| it.text_of("state") == Some("RUNNING"))
        {
            let own = trace.apps.iter().find(|it| Some(&*it.name) == app.text_of("id")).unwrap();
            let held_mb: i64 =
                own.containers.iter().map(|id| trace.containers[id.index()].size.memory_mb).sum();
            assert_eq!(Some(held_mb), app.whole("allocatedMB"), "{}", own.name);
            assert_eq!(Some(own.containers.len() as i64), app.whole("runningContainers"));
        }
        let reopened = yarnscope_testkit::parse("now.ron", &snapshot.scene.to_ron()).unwrap();
        assert_eq!(reopened.runs, snapshot.scene.runs);
    }
}

#[test]
fn without_its_configuration_a_cluster_comes_out_the_same_from_the_scheduler_reply() {
    for cluster in ["busy", "emr", "cdp"] {
        let statuses = |replies: Evidence| {
            let snapshot = rebuilt(&replies).unwrap();
            let trace = played(&snapshot);
            let of = |app| {
                (
                    trace.app_at(app, trace.end()).unwrap().status,
                    trace.blocking_gate(app, trace.end()).map(|it| it.name()),
                )
            };
            (Vec::from_iter(trace.open_apps(trace.end()).into_iter().map(of)), snapshot.differences)
        };
        let without = edited(cluster, |name, text| {
            if name.contains("conf") || name.contains('-') { String::new() } else { text.into() }
        });
        assert_eq!(
            statuses(without.unwrap()),
            statuses(Evidence::of(&folder(cluster)).unwrap()),
            "{cluster}"
        );
    }
}

#[test]
fn a_file_that_is_not_in_force_shows_as_limits_that_differ_and_moves_no_container() {
    let stale = edited("cdp", |_, text| {
        text.replace(r#"maximum-capacity","value":"25""#, r#"maximum-capacity","value":"10""#)
    });
    let snapshot = rebuilt(&stale.unwrap()).unwrap();
    let line =
        "root.users.alice: the maximum is 9830 MB here, and 24576 MB by the ResourceManager.";
    assert!(snapshot.differences.iter().any(|it| it == line), "{:?}", snapshot.differences);
    assert_eq!(played(&snapshot).containers.len(), 14);
}

#[test]
fn apps_that_run_stay_in_place_past_limits_that_would_turn_them_away() {
    let scene = r#"Scene(version: 2, cluster: (nodes: [(count: 2, memory_mb: 8192)]),
        queues: [(name: "a", capacity: 100, state: Stopped, max_parallel_apps: 1)], steps: [
        Submit(app: "one", user: "u", queue: "a", am: (memory_mb: 4096), standing: (holds: [(group: 0, node: 1)])),
        Submit(app: "two", user: "u", queue: "a", am: (memory_mb: 4096), tasks: [(count: 2, memory_mb: 2048, run_ms: 3000)],
            standing: (holds: [(group: 0, node: 2), (group: 1, node: 2), (group: 1, node: 9)])),
        Submit(app: "three", user: "u", queue: "a", am: (memory_mb: 1024), standing: ()),
        Wait(ms: 9000)])"#;
    let trace = simulate(&yarnscope_testkit::parse("found.ron", scene).unwrap().runs[0]).unwrap();
    assert_eq!(trace.containers_at(trace.opening).len(), 3);
    let status = |app| trace.app_at(yarnscope_core::trace::AppId(app), trace.end()).unwrap().status;
    assert_eq!([0, 1, 2].map(status), [Status::Running, Status::Finished, Status::MaxParallelApps]);

    let too_many = scene.replace("node: 9)", "node: 9, count: 2)");
    assert!(
        yarnscope_testkit::parse("found.ron", &too_many)
            .unwrap_err()
            .message
            .contains("above the limit of 1")
    );
}

#[test]
fn an_anonymous_scene_plays_the_same_under_other_names() {
    let snapshot = rebuilt(&Evidence::of(&folder("cdp")).unwrap()).unwrap();
    let mut scene = snapshot.scene.clone();
    anonymise_run(&mut scene.runs[0], Anonymity { anonymise: true, keep_queue_names: true });
    assert!(
        ["alice", "bob", "etl"].iter().all(|name| !scene.to_ron().contains(name)),
        "{}",
        scene.to_ron()
    );
    assert!(
        scene.runs[0]
            .steps
            .iter()
            .any(|step| matches!(step, Step::Submit(it) if it.queue == "root.users.user1"))
    );
    assert_eq!(simulate(&scene.runs[0]).unwrap().entries.len(), played(&snapshot).entries.len());
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_damaged_reply_is_refused_or_gives_a_scene_that_plays(
        cluster in 0..CLUSTERS.len(),
        edits in prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(&["0", "-1", "1", "7", "999999", "99999999999999"][..])), 1..40),
    ) {
        let numbers = regex::Regex::new(r#"":(-?[0-9.]+)"#).unwrap();
        let replies = edited(CLUSTERS[cluster], |_, text| {
            let mut text = text.to_owned();
            for (place, value) in &edits {
                let all: Vec<_> = numbers.captures_iter(&text).map(|it| it.get(1).unwrap().range()).collect();
                if !all.is_empty() {
                    text.replace_range(place.get(&all).clone(), value);
                }
            }
            text
        });
        match replies.and_then(|replies| rebuilt(&replies)) {
            Ok(snapshot) => prop_assert!(yarnscope_core::scene::check_run(&snapshot.scene.runs[0]).is_ok()),
            Err(problem) => prop_assert!(!problem.is_warning),
        }
    }
}

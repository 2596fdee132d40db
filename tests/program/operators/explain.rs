//! `explain` on files as they come from a cluster.

use std::{fs, io::Write};

use flate2::{Compression, write::GzEncoder};
use serde_json::json;

use super::{Desk, in_project};

/// With these samples of `tests/explain`, each under its last name.
pub fn desk_with(samples: &[&str]) -> Desk {
    let desk = Desk::new();
    for sample in samples {
        let path = in_project("tests/explain").join(sample);
        fs::copy(&path, desk.0.path().join(path.file_name().unwrap())).unwrap();
    }
    desk
}

#[test]
fn a_log_may_be_gzipped_or_hold_any_bytes() {
    let desk = desk_with(&["messages/gbk.log"]);
    let mut zipped = GzEncoder::new(Vec::new(), Compression::fast());
    zipped.write_all(&fs::read(desk.0.path().join("gbk.log")).unwrap()).unwrap();
    let zipped = zipped.finish().unwrap();
    fs::write(desk.0.path().join("log.gz"), &zipped).unwrap();
    for line in ["explain gbk.log --json", "explain log.gz --json", "explain - --json < log.gz"] {
        assert_eq!(desk.json(line)[0]["verdict"], "queue_am_limit", "{line}");
    }
    fs::write(desk.0.path().join("cut.gz"), &zipped[..60]).unwrap();
    assert!(desk.run(1, "explain cut.gz").1.contains("cannot read cut.gz"));
}

#[test]
fn a_log_may_be_larger_than_any_other_file() {
    let desk = Desk::new();
    let padding = format!("{:4095}\n", "INFO nothing").repeat(4200);
    desk.write("big.log", &(padding + &desk.read("diagnostic.txt")));
    assert_eq!(desk.json("explain big.log --json")[0]["verdict"], "user_am_limit");
}

#[test]
fn an_app_of_a_reply_is_picked_whether_or_not_it_waits() {
    let desk = desk_with(&["busy/apps.json"]);
    let pick = |number| format!("explain apps.json --app application_1798200002014_{number}");
    assert!(desk.run(0, &pick("0005")).0.contains("11 containers"));
    assert!(desk.run(0, &pick("0003")).0.contains("shows no wait"));
    assert!(desk.run(1, &pick("0099")).1.contains("unknown app"));
}

#[test]
fn a_job_tried_on_a_reply_meets_the_cluster_as_full_as_it_is() {
    let desk = desk_with(&["busy/scheduler.json"]);
    let apps = desk.json("explain scheduler.json --queue adhoc --am 2g --tasks 4x4g --json");
    assert_eq!((apps.as_array().unwrap().len(), &apps[0]["verdict"]), (1, &json!("no_room")));
    assert_eq!(apps[0]["now"]["holders"][0]["memory_mb"], 83_968);
}

#[test]
fn a_job_tried_on_a_reply_is_told_of_the_labels_and_gpus_that_would_hold_it() {
    for (reply, queue, words) in [
        ("emr", "default", "limit of 12288 MB on the nodes labelled CORE"),
        ("gpu", "gpu", "All 8 GPUs"),
    ] {
        let desk = desk_with(&[&format!("{reply}/scheduler.json")]);
        let (out, _) = desk.run(0, &format!("explain scheduler.json --queue {queue}"));
        assert!(out.contains(words), "{out}");
    }
}

#[test]
fn a_reply_gives_the_clusters_size_and_may_have_children_without_capacity() {
    let desk = desk_with(&["busy/scheduler.json", "replies/zerosum-scheduler.json"]);
    assert!(desk.run(0, "limits scheduler.json").0.contains("98304"));
    assert!(
        desk.run(0, "limits zerosum-scheduler.json --nodes 4x16g --json").0.contains("root.etl.b")
    );
}

#[test]
fn task_time_says_when_the_room_frees() {
    let desk = Desk::new();
    let line = "explain capacity-scheduler.xml --nodes 6x16g --queue analytics --am 2g --tasks 4x4g --apps 2 --json";
    let [assumed, given] =
        [line.into(), format!("{line} --task-time 1h")].map(|it| desk.json(&it)[0].take());
    assert_eq!(
        (&assumed["plan"]["task_time_s"], &given["plan"]["task_time_s"]),
        (&json!(600.0), &json!(null))
    );
    let frees_in_s = |app: &serde_json::Value| app["now"]["frees_in_s"].as_f64().unwrap();
    assert_eq!((frees_in_s(&given) - frees_in_s(&assumed)).round(), 3000.0);
    assert!(desk.run(2, &format!("{line} --task-time 10")).1.contains("90s"));
}

#[test]
fn drivers_that_fill_the_cluster_get_a_lower_am_percent() {
    let desk = desk_with(&["ams-fill-the-cluster.properties"]);
    let apps = desk.json(
        "explain ams-fill-the-cluster.properties --nodes 3x6g --queue night --am 2g --tasks 1x4g --apps 6 --json",
    );
    let share = &apps[0]["fix"]["yarn.scheduler.capacity.root.night.maximum-am-resource-percent"];
    assert!(share.as_str().unwrap().parse::<f32>().unwrap() < 0.45, "{share}");
}

#[test]
fn vcores_that_do_not_count_are_pointed_out() {
    let desk = desk_with(&["vcores-ignored.properties"]);
    let (out, _) = desk.run(0, "explain vcores-ignored.properties --nodes 2x32g,16 --tasks 3x2g,4");
    assert!(out.contains("resource-calculator") && out.contains("no app is waiting"), "{out}");
}

#[test]
fn what_is_not_simulated_comes_first_and_withdraws_the_verdict_that_it_decides() {
    let desk = Desk::new();
    let class = "org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FairScheduler";
    desk.write("site", &format!("yarn.resourcemanager.scheduler.class={class}\n"));
    let line = "explain capacity-scheduler.xml --nodes 6x16g --queue analytics --am 2g --apps 2 --yarn-site site";
    assert!(desk.run(0, line).0.starts_with("Not simulated: yarn.resourcemanager.scheduler.class"));
    let app = &desk.json(&format!("{line} --json"))[0];
    assert_eq!((&app["verdict"], &app["fix"]), (&json!("unmodelled"), &json!({})));
}

#[test]
fn a_plan_comes_as_a_patch_and_leaves_alone_what_is_kept() {
    let desk = Desk::new();
    let explain = "explain capacity-scheduler.xml --nodes 6x16g --queue analytics --am 2g --tasks 4x4g --apps 2";
    desk.run(0, &format!("{explain} --patch plan.diff"));
    let added = Vec::from_iter(
        desk.read("plan.diff").lines().filter(|line| line.starts_with("+ ")).map(String::from),
    );
    assert!(added.len() < 6 && added.concat().contains("analytics.user-limit-factor"), "{added:?}");
    let found = desk.json(&format!("{explain} --keep user-limit-factor --json"));
    let settings = found[0]["plan"]["settings"].as_object().unwrap();
    assert!(
        !settings.is_empty() && settings.keys().all(|name| !name.contains("factor")),
        "{settings:?}"
    );
}

use std::process::Stdio;

use serde_json::json;

use super::Desk;

const CLUSTER: &str = "capacity-scheduler.xml --nodes 6x16g";

/// The scene with `config: "NAME"` in place of its queues.
fn with_config(scene: &str, name: &str) -> String {
    let (head, rest) = scene.split_once("    queues: [").unwrap();
    format!("{head}config: {name:?}, steps: [{}", rest.split_once("    steps: [").unwrap().1)
}

#[test]
fn import_export_and_the_config_field_give_one_trace() {
    let desk = Desk::new();
    desk.run(0, &format!("import {CLUSTER} -o scene.ron"));
    desk.run(0, "export scene.ron -o exported");
    let trace = desk.run(0, "trace scene.ron").0;
    assert!(trace.contains("user_am_limit"), "the sample shows a limit that binds");
    for name in ["exported", "capacity-scheduler.xml"] {
        desk.write("again.ron", &with_config(&desk.read("scene.ron"), name));
        assert_eq!(desk.run(0, "trace again.ron").0, trace);
    }
}

#[test]
fn an_export_keeps_a_copy_of_each_file_that_it_replaces() {
    let desk = Desk::new();
    let own = desk.read("capacity-scheduler.xml");
    let export = |scene| desk.run(0, &format!("export {scene} -o capacity-scheduler.xml")).1;
    assert!(export("overshoot").contains("kept as capacity-scheduler.xml.bak"));
    let first = desk.read("capacity-scheduler.xml");
    assert!(!export("overshoot").contains("kept"), "the same text needs no copy");
    assert!(desk.run(0, "export overshoot -o new.xml").1.contains("no ACLs"));
    export("weights");
    assert_eq!(desk.read("capacity-scheduler.xml.bak"), own);
    assert_eq!(desk.read("capacity-scheduler.xml.2.bak"), first);
}

#[cfg(unix)]
#[test]
fn an_export_goes_through_a_link_or_a_pipe_and_keeps_permissions() {
    use std::{fs, os::unix::fs::PermissionsExt, process::Command};

    let desk = Desk::new();
    let [file, link, pipe] = ["file", "link", "pipe"].map(|name| desk.0.path().join(name));
    let xml = desk.run(0, "export overshoot").0;
    desk.write("file", "");
    fs::set_permissions(&file, fs::Permissions::from_mode(0o600)).unwrap();
    std::os::unix::fs::symlink(&file, &link).unwrap();
    desk.run(0, "export overshoot -o link");
    assert_eq!((desk.read("file"), link.is_symlink()), (xml.clone(), true));
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);

    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let reader = std::thread::spawn(move || fs::read_to_string(pipe).unwrap());
    desk.run(0, "export overshoot -o pipe");
    assert!(!desk.0.path().join("pipe").is_file());
    assert_eq!(reader.join().unwrap(), xml);
}

#[test]
fn export_keeps_names_as_text_and_says_what_it_leaves_out() {
    let desk = Desk::new();
    desk.write(
        "a.ron",
        r#"Scene(version: 1, cluster: (nodes: [(memory_mb: 8192)], minimum_allocation_mb: 512),
            queues: [(name: "R&D<组>", capacity: 100)],
            steps: [Set(queues: [(path: "root.R&D<组>", maximum_applications: 7)])])"#,
    );
    let warnings = desk.run(0, "export a.ron -o start.xml").1;
    assert!(warnings.contains("minimum-allocation-mb=512") && warnings.contains("--at-end"));
    desk.run(0, "export a.ron --at-end -o end.xml");
    for (file, max_apps) in [("start.xml", 10_000), ("end.xml", 7)] {
        let queue = &desk.json(&format!("limits {file} --nodes 8g --json"))[0];
        assert_eq!(
            (&queue["queue"], &queue["max_apps"]),
            (&json!("root.R&D<组>"), &json!(max_apps))
        );
    }
}

#[test]
fn yarn_site_adds_allocation_sizes_and_preemption() {
    let desk = Desk::new();
    let property =
        |name, value| format!("<property><name>{name}</name><value>{value}</value></property>");
    let properties = [
        property("yarn.scheduler.minimum-allocation-mb", "4096"),
        property("yarn.resourcemanager.scheduler.monitor.enable", "true"),
        property("yarn.resourcemanager.monitor.capacity.preemption.max_wait_before_kill", "500"),
        property("yarn.scheduler.maximum-alocation-mb", "1"),
        property("ssl.keystore.password", "hunter2"),
    ];
    desk.write("site.xml", &format!("<configuration>{}</configuration>", properties.concat()));
    let (scene, warnings) = desk.run(0, &format!("import {CLUSTER} --yarn-site site.xml"));
    assert!(scene.contains("minimum_allocation_mb: 4096"), "{scene}");
    assert!(scene.contains("preemption: (max_wait_before_kill_ms: 500)"), "{scene}");
    assert!(warnings.contains("mean `yarn.scheduler.maximum-allocation-mb`"), "{warnings}");
    assert!(!(scene + &warnings).contains("hunter2") && !warnings.contains("keystore"));
}

#[test]
fn explain_prints_one_kind_of_array_for_every_input() {
    let desk = Desk::new();
    let apps = desk.json(&format!(
        "explain {CLUSTER} --queue analytics --am 2g --tasks 10x4g --apps 2 --json"
    ));
    assert_eq!((&apps[0]["app"], &apps[0]["verdict"]), (&json!("app-1"), &json!("user_limit")));
    assert!(apps[0]["fix"]["yarn.scheduler.capacity.root.analytics.user-limit-factor"].is_string());
    assert_eq!(
        (&apps[0]["fix"], &apps[0]["plan"]),
        (&apps[1]["plan"]["settings"], &apps[1]["plan"])
    );
    assert_eq!(apps[1]["verdict"], "user_am_limit");
    let pasted = &desk.json("explain - --json < diagnostic.txt")[0];
    assert_eq!((&pasted["verdict"], &pasted["fix"]), (&json!("user_am_limit"), &json!({})));
    assert_eq!(desk.json(&format!("explain {CLUSTER} --apps 1 --json")), json!([]));
}

#[test]
fn text_comes_in_chinese_too_and_without_colour_in_a_pipe() {
    let desk = Desk::new();
    for line in
        [format!("limits {CLUSTER}"), format!("explain {CLUSTER}"), "explain diagnostic.txt".into()]
    {
        let (out, err) = desk.run(0, &format!("{line} --lang zh"));
        assert!(
            out.contains("上限") && !out.contains('\u{1b}') && !err.contains('\u{1b}'),
            "{out}"
        );
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let desk = Desk::new();
    for line in ["explain overshoot", "limits overshoot --json", "export overshoot"] {
        let output =
            desk.command(line).stdout(Stdio::from(writer.try_clone().unwrap())).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() && !said.contains("error"), "{line}: {said}");
        assert_eq!(
            said.is_empty(),
            !line.starts_with("export"),
            "only the lack of ACLs is told: {said}"
        );
    }
}

#[test]
fn mistakes_name_their_cause_and_spoil_no_file() {
    let desk = Desk::new();
    let original = desk.read("capacity-scheduler.xml");
    desk.write("empty", "");
    desk.write("both.ron", r#"Scene(version: 1, config: "x", queues: [(name: "a")])"#);
    desk.write("lost.ron", r#"Scene(version: 1, config: "gone.xml")"#);
    for (status, line, words) in [
        (1, "limits capacity-scheduler.xml".into(), "add --nodes"),
        (2, "limits capacity-scheduler.xml --nodes 6x16".into(), "6x16g"),
        (1, "limits capacity-scheduler.xml --nodes 6x100m".into(), "below the minimum allocation"),
        (1, "limits empty --nodes 6x16g".into(), "root.queues is not set"),
        (1, "limits overshoot --nodes 6x16g".into(), "cluster of its own"),
        (1, format!("import {CLUSTER} -o ./capacity-scheduler.xml"), "being read"),
        (1, format!("explain {CLUSTER} --queue analitics"), "mean `analytics`"),
        (1, format!("explain {CLUSTER} --tasks 2x20g"), "--yarn-site"),
        (1, "explain overshoot --apps 2".into(), "apps of its own"),
        (1, "explain overshoot --app sprak-1".into(), "mean `spark-1`"),
        (1, "explain - < empty".into(), "no diagnostic"),
        (1, "trace capacity-scheduler.xml".into(), "yarnscope import"),
        (1, "trace both.ron".into(), "not both"),
        (1, "trace lost.ron".into(), "lost.ron:1:19"),
    ] {
        let (out, err) = desk.run(status, &line);
        assert!(out.is_empty() && err.contains(words), "{line}\n{out}{err}");
    }
    assert_eq!(desk.read("capacity-scheduler.xml"), original);
}

//! `limits` on many queues, `check` on a configuration, and the program's own help.

use serde_json::{Value, json};

use super::Desk;

const CLUSTER: &str = "teams --nodes 100x64g";

/// 20 teams of 5%, each with a large queue and a tiny one. One of them is stopped.
fn desk_with_teams() -> Desk {
    let names: Vec<String> = (1..=20).map(|number| format!("team{number}")).collect();
    let mut lines =
        vec![format!("root.queues={}", names.join(",")), "root.team7.batch.state=STOPPED".into()];
    for name in names {
        let own = ["capacity=5", "queues=batch,adhoc", "batch.capacity=99", "adhoc.capacity=1"];
        lines.extend(own.map(|setting| format!("root.{name}.{setting}")));
    }
    let desk = Desk::new();
    desk.write(
        "teams",
        &lines.iter().map(|line| format!("yarn.scheduler.capacity.{line}\n")).collect::<String>(),
    );
    desk
}

#[test]
fn limits_narrows_by_filter_depth_and_problem() {
    let desk = desk_with_teams();
    let queues = |options: &str| -> Vec<String> {
        let rows = desk.json(&format!("limits {CLUSTER} --json {options}"));
        rows.as_array().unwrap().iter().map(|row| row["queue"].as_str().unwrap().into()).collect()
    };
    assert_eq!(
        [queues("").len(), queues("--depth 1").len(), queues("--problems").len()],
        [60, 20, 21]
    );
    assert_eq!(queues("--filter TEAM2*.adhoc"), ["root.team2.adhoc", "root.team20.adhoc"]);
    assert_eq!(queues("--problems --filter batch"), ["root.team7.batch"]);
    let problems = desk.run(0, &format!("limits {CLUSTER} --problems --filter team7")).0;
    assert!(problems.contains("rejects new apps.\n  root.team7.batch\n"), "{problems}");
    assert!(problems.contains("one at a time") && problems.contains("2 of 60"), "{problems}");
    assert!(desk.run(1, &format!("limits {CLUSTER} --filter adhco")).1.contains("mean `adhoc`"));
}

#[test]
fn limits_writes_sizes_as_they_are_asked_for() {
    let desk = desk_with_teams();
    for (options, row) in [
        ("", "root.team3.adhoc 3.2 GB 6.25 TB"),
        ("--units mb", "root.team3.adhoc 3276 6553600"),
        ("--percent", "root.team3.adhoc 0.05% 100%"),
    ] {
        let table = desk.run(0, &format!("limits {CLUSTER} --filter team3.adhoc {options}")).0;
        assert!(table.split_whitespace().collect::<Vec<_>>().join(" ").contains(row), "{table}");
    }
}

#[test]
fn check_takes_a_configuration_and_strict_fails_on_its_warnings_alone() {
    let desk = desk_with_teams();
    assert_eq!(desk.run(0, "check --strict teams").0, "teams: ok; 60 queues\n");
    assert!(desk.run(0, "check capacity-scheduler.xml").0.contains("1 warning; 2 queues"));
    assert!(
        desk.run(1, "check --strict teams capacity-scheduler.xml").1.contains("user-limit-facter")
    );
}

#[test]
fn a_mistyped_command_gets_the_likely_one() {
    let desk = Desk::new();
    for (line, command) in
        [("limtis a.xml --nodes 6x16g", "limits"), ("expain -", "explain"), ("lsit", "list")]
    {
        assert!(desk.run(2, line).1.contains(&format!("did you mean `{command}`?")), "{line}");
    }
}

#[test]
fn help_completions_and_the_manual_know_the_flags() {
    let desk = Desk::new();
    assert!(desk.run(0, "limits --help").0.contains("Examples:\n  # "));
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(desk.run(0, &format!("completions {shell}")).0.contains("yarn-site"), "{shell}");
    }
    let page = desk.run(0, "man").0;
    assert!(page.contains(".SH \"YARNSCOPE LIMITS\"") && page.contains(r"\-\-problems"), "{page}");
}

#[test]
fn a_spark_job_is_the_same_as_its_containers_and_shows_its_overhead() {
    let desk = Desk::new();
    let explain = "explain capacity-scheduler.xml --nodes 6x16g --apps 2";
    let answer = |options: &str| desk.json(&format!("{explain} --json {options}"));
    let flags = "--queue analytics --driver-memory 2g --executor-memory 4g --executor-cores 2 --num-executors 10";
    desk.write("job.sh", &format!("spark-submit --deploy-mode cluster \\\n  {flags} job.py\n"));
    let spark = answer(flags);
    assert_eq!(answer("--spark-submit - < job.sh"), spark);

    // A task ends and makes room for the next, but an executor lives as long as its app.
    let mut expected = answer("--queue analytics --am 2432m --tasks 10x4505m,2");
    let mut change = |place: &str, of_tasks: Value, of_executors: Value| {
        let found = std::mem::replace(expected.pointer_mut(place).unwrap(), of_executors);
        assert_eq!(found, of_tasks, "{place}");
    };
    let next_in = |time| json!(format!("Left alone, it gets its next container in {time}."));
    let never = json!("Left alone, it ends without another container.");
    let all_finish = |with, without| {
        json!(format!(
            "It helps 2 of the 2 apps that wait. With it all jobs finish in {with}, against {without} without."
        ))
    };
    change("/0/now/frees_in_s", json!(582.0), Value::Null);
    change("/0/now/notes/0", next_in("9 min 42 s"), never);
    change("/1/now/frees_in_s", json!(1785.0), json!(582.0));
    change("/1/now/notes/1", next_in("29 min 45 s"), next_in("9 min 42 s"));
    for place in ["/0/plan/notes/0", "/1/plan/notes/0"] {
        change(place, all_finish("20 min 4 s", "1 h"), all_finish("10 min 2 s", "20 min 4 s"));
    }
    let sums = [
        "The driver is the AM (cluster mode): 2048 MB + 384 MB of overhead = 2432 MB.",
        "Executors: 10, each 4096 MB + 409 MB of overhead = 4505 MB; vcores: 2.",
        "What is not given is Spark's default; spark-defaults.conf may say otherwise. YARN rounds each size up to its minimum allocation.",
    ];
    for app in expected.as_array_mut().unwrap() {
        app["assumptions"].as_array_mut().unwrap().splice(..0, sums.map(Value::from));
    }
    assert_eq!(spark, expected);

    assert!(desk.run(0, &format!("{explain} {flags}")).0.contains(sums[1]));
    assert!(desk.run(0, "explain - < job.sh").0.contains(sums[1]));
    // Above Hadoop's default maximum, which is only a guess until a yarn-site.xml is given.
    let large = format!("{explain} --executor-memory 8g");
    assert!(desk.run(0, &large).0.contains("8192 MB and 4 vcores would reject this job"));
    desk.write("site.xml", "<configuration/>");
    assert!(desk.run(1, &format!("{large} --yarn-site site.xml")).1.contains("overhead = 9011 MB"));
    assert!(
        desk.run(1, &format!("{explain} --executor-memory 20g")).1.contains("overhead = 22528 MB")
    );
    desk.run(2, &format!("{explain} --am 1g --num-executors 3"));
}

#[test]
fn labels_groups_and_the_release_come_from_flags() {
    let desk = Desk::new();
    let settings = [
        "root.queues=default,ops",
        "root.default.capacity=50",
        "root.ops.capacity=50",
        "root.ops.user-limit-factor=-1",
        "root.ops.accessible-node-labels.gpu.capacity=100",
        "queue-mappings=g:admins:ops",
    ];
    desk.write("conf", &settings.map(|line| format!("yarn.scheduler.capacity.{line}\n")).concat());
    let cluster = "conf --nodes 2x8g --nodes 1x32g@gpu";
    let on_gpu = desk.json(&format!("limits {cluster} --label gpu --json"));
    assert_eq!([&on_gpu[0]["capacity_mb"], &on_gpu[1]["capacity_mb"]], [0, 32768]);
    assert!(desk.run(0, &format!("limits {cluster}")).0.contains("without a label has 16384 MB"));
    let placed =
        desk.json(&format!("explain {cluster} --groups alice=admins --tasks 40x1g --json"));
    assert_eq!(placed[0]["queue"], "root.ops");
    assert!(desk.run(1, "check --strict conf").1.contains("--hadoop"));
    desk.run(0, "check --strict conf --hadoop 3.4.2");
    let scene = desk.run(0, &format!("import {cluster} --hadoop 3.4 --shared-label gpu")).0;
    assert!(
        ["version: 2", "hadoop: \"3.4\"", "exclusive: false"].iter().all(|it| scene.contains(it)),
        "{scene}"
    );
}

//! Last night, from the log: `import`, `report`, `compare` and `explain --at`.

use std::{fs, io::read_to_string};

use flate2::read::GzDecoder;
use serde_json::json;

use super::{Desk, explain::desk_with};

const IMPORT: &str = "import rm.log.gz --config capacity-scheduler.xml";

fn night() -> Desk {
    let desk = desk_with(&["night/rm.log.gz", "night/capacity-scheduler.xml", "night/apps.json"]);
    let (_, said) = desk.run(0, &format!("{IMPORT} -o night.ron"));
    assert!(said.contains("18 of 18 apps"), "{said}");
    desk
}

fn log_on(desk: &Desk) -> String {
    read_to_string(GzDecoder::new(fs::File::open(desk.0.path().join("rm.log.gz")).unwrap()))
        .unwrap()
}

#[test]
fn a_report_on_an_import_has_each_apps_wait_under_its_id() {
    let desk = night();
    let app = &desk.json("report night.ron --json")["apps"][3];
    assert_eq!(app["app"], "application_1798204360269_0004");
    assert_eq!((&app["queue"], &app["user"]), (&json!("root.adhoc"), &json!("bob")));
    // In the log it is accepted at 13:13:04,053, and gets its AM at 13:13:16,714.
    assert!((app["am_wait_s"].as_f64().unwrap() - 12.66).abs() < 1.0, "{app}");
    assert!(desk.run(0, "report night.ron --lang zh").0.contains("中位数"));
}

#[test]
fn rotated_logs_may_come_in_any_order() {
    let desk = night();
    let log = log_on(&desk);
    let (earlier, later) = log.split_at(log[..log.len() / 2].rfind('\n').unwrap() + 1);
    desk.write("rm.log.1", earlier);
    desk.write("rm.log", later);
    let steps = |scene: String| scene.split_once("steps").unwrap().1.to_owned();
    let (scene, _) = desk.run(0, "import rm.log rm.log.1 --config capacity-scheduler.xml");
    assert_eq!(steps(scene), steps(desk.read("night.ron")));
}

#[test]
fn finished_apps_will_do_and_claim_no_closeness_without_launch_times() {
    let desk = night();
    let (scene, said) =
        desk.run(0, "import apps.json --config capacity-scheduler.xml --nodes 6x16g");
    assert_eq!(scene.matches("Submit(").count(), 18);
    assert!(said.contains("only each app's totals") && !said.contains("In the replay"), "{said}");
}

#[test]
fn explain_stops_at_a_time_of_day() {
    let desk = night();
    let (text, _) =
        desk.run(0, "explain night.ron --at 13:13:03 --app application_1798204360269_0003");
    assert!(text.contains("from 13:13:02 to 13:13:16") && text.contains("no_room"), "{text}");
    assert_eq!(desk.json("explain night.ron --at 9s --json"), json!([]));
}

#[test]
fn a_missed_target_fails_and_the_setting_that_is_found_meets_it() {
    let desk = night();
    let (found, said) = desk.run(1, "compare night.ron --max-wait adhoc=8s --json");
    assert!(said.contains("root.adhoc misses"), "{said}");
    let found: serde_json::Value = serde_json::from_str(&found).unwrap();
    let property = |(name, value): (&String, &serde_json::Value)| {
        format!(
            "<property><name>{name}</name><value>{}</value></property>",
            value.as_str().unwrap()
        )
    };
    let settings: String = found["settings"].as_object().unwrap().iter().map(property).collect();
    let end = "</configuration>";
    desk.write("new.xml", &desk.read("capacity-scheduler.xml").replace(end, &(settings + end)));
    let (text, _) = desk.run(0, "compare night.ron new.xml --max-wait adhoc=8s -o both.ron");
    assert!(text.contains("Gain most: application_"), "{text}");
    desk.run(0, "check both.ron");
    desk.run(
        0,
        &format!("compare night.ron --nodes {}x16g --max-wait adhoc=8s", found["fewest_nodes"]),
    );
}

#[test]
fn mistakes_are_named_and_leave_no_file() {
    let desk = night();
    desk.write("page.html", "<html><body>503</body></html>\n");
    desk.write("none.json", r#"{"apps": null}"#);
    desk.write("quiet.log", "2026-03-02 09:14:07,000 INFO nothing\n");
    desk.write(
        "other",
        "yarn.scheduler.capacity.root.queues=a\nyarn.scheduler.capacity.root.a.capacity=100\n",
    );
    fs::write(
        desk.0.path().join("cut.gz"),
        &fs::read(desk.0.path().join("rm.log.gz")).unwrap()[..9000],
    )
    .unwrap();
    let import = |input: &str| format!("import {input} --config capacity-scheduler.xml -o out.ron");
    for (status, line, words) in [
        (1, "import apps.json --nodes 6x16g -o out.ron".into(), "add --config"),
        (1, import("page.html"), "no line starts with a time"),
        (1, import("none.json"), "lists no finished app"),
        (1, import("quiet.log"), "no app is accepted"),
        (1, import("cut.gz"), "cannot read cut.gz"),
        (1, import("apps.json"), "add --nodes"),
        (2, import("rm.log.gz --from noon"), "02:00"),
        (1, "import rm.log.gz --config other -o out.ron".into(), "none of the apps' queues"),
        (1, format!("{IMPORT} -o rm.log.gz"), "being read"),
        (1, "compare night.ron other -o out.ron".into(), "cannot be played"),
        (1, "compare night.ron --max-wait adhc=5s".into(), "mean `adhoc`"),
        (2, "compare night.ron --max-wait adhoc".into(), "adhoc=30s"),
        (1, "explain night.ron --at 02:00".into(), "outside the scene"),
        (1, "explain overshoot --at 02:00".into(), "no Clock"),
    ] {
        let (out, err) = desk.run(status, &line);
        assert!(out.is_empty() && err.contains(words), "{line}\n{out}{err}");
    }
    assert!(!desk.0.path().join("out.ron").exists());
}

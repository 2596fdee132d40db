//! The inputs of `tests/cases`. Each has a command line, and patterns that its output must and must not hold.

use std::{fs, process::Command};

use regex::RegexBuilder;
use toml_edit::{DocumentMut, Table};

use super::in_project;

fn faults(case: &Table, folder: &str) -> Vec<String> {
    let (line, out) = (case["run"].as_str().unwrap(), tempfile::tempdir().unwrap());
    let output = Command::new("sh")
        .args(["-c", &format!("\"$Y\" {line}")])
        .current_dir(in_project(folder))
        .env("Y", env!("CARGO_BIN_EXE_yarnscope"))
        .env("OUT", out.path())
        .env("LC_ALL", "C.UTF-8")
        .output()
        .unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    let pattern = |text: &str| {
        RegexBuilder::new(text).case_insensitive(true).dot_matches_new_line(true).build().unwrap()
    };
    // A file's name must not supply the word that is looked for.
    let text = pattern(r"[\w./-]+\.(txt|log|xml|json|ron|properties)\b").replace_all(&text, "FILE");
    let list = |name| case.get(name).and_then(|list| list.as_array()).into_iter().flatten();
    let mut faults = Vec::new();
    for (name, is_wanted) in [("has", true), ("lacks", false)] {
        let wrong =
            list(name).filter(|it| pattern(it.as_str().unwrap()).is_match(&text) != is_wanted);
        faults.extend(
            wrong.map(|it| format!("{line}: fails `{name} {it}`. {}\n{text}", case["want"])),
        );
    }
    let statuses = Vec::from_iter(list("status").map(|it| it.as_integer().unwrap()));
    let status = output.status.code().map_or(-1, i64::from);
    if !(statuses.contains(&status) || statuses.is_empty() && status == 0) {
        faults.push(format!("{line}: ends with {status}\n{text}"));
    }
    faults
}

fn assert_right(folder: &str) {
    let file: DocumentMut =
        fs::read_to_string(in_project(folder).join("cases.toml")).unwrap().parse().unwrap();
    let cases = file["case"].as_array_of_tables().unwrap();
    let faults = Vec::from_iter(cases.iter().flat_map(|case| faults(case, folder)));
    assert!(cases.len() > 10 && faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn captures_of_real_clusters_get_their_true_answers() {
    assert_right("tests/cases/clusters");
}

#[test]
fn files_are_read_as_they_are_saved() {
    assert_right("tests/cases/as-saved");
}

#[test]
fn what_operators_report_is_answered() {
    assert_right("tests/cases/reports");
}

#[test]
fn each_queues_real_worst_wait_lies_in_the_range_that_was_forecast() {
    let (desk, night) = (super::Desk::new(), in_project("tests/cases/clusters/night-waves"));
    for name in [
        "rm.log.gz",
        "capacity-scheduler.xml",
        "other/b.xml",
        "other/etl-max-59.xml",
        "other/preemption.txt",
    ] {
        fs::copy(night.join(name), desk.0.path().join(name.trim_start_matches("other/"))).unwrap();
    }
    desk.run(0, "import rm.log.gz --config capacity-scheduler.xml -o night.ron");
    // From real-waits.txt, for adhoc, dash, etl and ml.
    for (change, real_s) in [
        ("b.xml", [15.2, 2.9, 62.0, 11.6]),
        ("etl-max-59.xml", [46.8, 53.1, 50.9, 14.4]),
        ("etl-max-59.xml", [38.9, 35.0, 49.0, 15.0]),
        ("--yarn-site preemption.txt", [41.4, 52.2, 19.8, 14.9]),
    ] {
        let found = desk.json(&format!("compare night.ron {change} --json"));
        for (index, real_s) in real_s.into_iter().enumerate() {
            let range_s = &found["queues"][index]["worst_wait_range_s"];
            let [least_s, most_s] = [0, 1].map(|end| range_s[end].as_f64().unwrap());
            assert!(
                (least_s..=most_s).contains(&real_s),
                "{change}, queue {index}: {real_s} s, {range_s}"
            );
        }
    }
}

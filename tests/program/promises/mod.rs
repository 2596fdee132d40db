//! The promises to users, held against what each release shipped, stored and printed: a scene or a
//! snapshot that opened still opens and plays the same, and JSON keeps its fields.
//!
//! `tests/promises` has a folder for each release, named after its commit. None is ever renewed.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use serde_json::Value;
use sha2::{Digest, Sha256};

/// With the number of its bundled scenes, and its starter.
const RELEASES: [(&str, usize); 2] = [("e00b945", 10), ("6a649b4", 13)];

fn path(release: &str, name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/promises").join(release).join(name)
}

/// Each line's first word, and the command that follows it.
fn entries(list: &str) -> Vec<(&'static str, String, String)> {
    let of_release = |(release, _): (&'static str, _)| {
        let entry = |line: &str| {
            line.split_once(' ').map(|(first, rest)| (release, first.into(), rest.into())).unwrap()
        };
        Vec::from_iter(fs::read_to_string(path(release, list)).unwrap().lines().map(entry))
    };
    RELEASES.into_iter().flat_map(of_release).collect()
}

fn printed(folder: &Path, line: &str) -> Vec<u8> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_yarnscope"));
    let output = command.args(line.split(' ')).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{line}\n{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

fn json(folder: &Path, line: &str) -> Value {
    serde_json::from_slice(&printed(folder, line)).unwrap()
}

#[test]
fn the_scenes_pass_check_and_their_names_are_still_bundled() {
    for (release, count) in RELEASES {
        let folder = &path(release, "scenes");
        let listed = String::from_utf8(printed(folder, "list")).unwrap();
        let files =
            folder.read_dir().unwrap().map(|it| it.unwrap().file_name().into_string().unwrap());
        let names =
            Vec::from_iter(files.filter_map(|file| Some(file.strip_suffix(".ron")?.to_owned())));
        assert_eq!(names.len(), count);
        for name in names {
            printed(folder, &format!("check {name}.ron"));
            assert!(
                name == "starter"
                    || listed.lines().any(|line| line.split(' ').next() == Some(&name)),
                "{name}"
            );
        }
    }
}

#[test]
fn their_traces_are_the_same_byte_for_byte() {
    for (release, digest, line) in entries("traces.txt") {
        let now = Sha256::digest(printed(&path(release, ""), &line));
        assert_eq!(
            String::from_iter(now[..8].iter().map(|it| format!("{it:02x}"))),
            digest,
            "{release}: {line}"
        );
    }
}

/// Each field is still there with its type, where it has a value. Advice may improve, so the names
/// of the settings that it gives, and the lengths of lists within an object, are free.
fn assert_keeps_fields(then: &Value, now: &Value, place: &str) {
    let is_advice = [".fix", ".settings", ".smallest_step", ".preemption"]
        .iter()
        .any(|end| place.ends_with(end));
    match (then, now) {
        (Value::Object(then), Value::Object(now)) => {
            // What binds next follows from the advice, and has a test of its own below.
            for (name, value) in then.iter().filter(|_| !is_advice) {
                let kept = now.get(name).unwrap_or_else(|| panic!("{place} has lost `{name}`"));
                if name != "binds_next" {
                    assert_keeps_fields(value, kept, &format!("{place}.{name}"));
                }
            }
        }
        (Value::Array(then), Value::Array(now)) => {
            then.iter().zip(now).for_each(|(then, now)| assert_keeps_fields(then, now, place));
        }
        (Value::Null, _) => {}
        _ => assert_eq!(std::mem::discriminant(then), std::mem::discriminant(now), "{place}"),
    }
}

/// All that was printed is printed still, whatever has been added.
fn assert_keeps_values(then: &Value, now: &Value, place: &str) {
    match (then, now) {
        (Value::Object(then), _) => {
            then.iter().for_each(|(name, then)| {
                assert_keeps_values(then, &now[name], &format!("{place}.{name}"))
            });
        }
        (Value::Array(then), Value::Array(now)) if then.len() == now.len() => {
            then.iter().zip(now).for_each(|(then, now)| assert_keeps_values(then, now, place));
        }
        _ => assert_eq!(then, now, "{place}"),
    }
}

#[test]
fn json_keeps_its_fields_its_figures_and_its_verdicts() {
    for (release, file, line) in entries("json/commands.txt") {
        let then: Value =
            serde_json::from_slice(&fs::read(path(release, "json").join(file)).unwrap()).unwrap();
        let now = json(&path(release, ""), &line);
        assert_keeps_fields(&then, &now, &line);
        if !line.starts_with("explain") {
            assert_keeps_values(&then, &now, &line);
            continue;
        }
        let verdicts = |all: &Value| {
            Vec::from_iter(
                all.as_array().unwrap().iter().map(|it| [it["app"].clone(), it["verdict"].clone()]),
            )
        };
        assert!(!verdicts(&then).is_empty());
        assert_eq!(verdicts(&now), verdicts(&then), "{line}");
    }
}

#[test]
fn what_binds_next_is_the_verdict_once_the_fix_is_in_the_file() {
    let (folder, mut seen) = (tempfile::tempdir().unwrap(), Vec::new());
    let original = fs::read_to_string(path("e00b945", "json/capacity-scheduler.xml")).unwrap();
    for apps in [2, 4] {
        let explained = |settings: &str| {
            let text = original.replace("</configuration>", &format!("{settings}</configuration>"));
            fs::write(folder.path().join("queues.xml"), text).unwrap();
            let line = format!(
                "explain queues.xml --nodes 6x16g --queue analytics --am 2g --tasks 10x4g --apps {apps} --json"
            );
            json(folder.path(), &line).as_array().unwrap().clone()
        };
        for finding in explained("").iter().filter(|it| it["proof"].is_object()) {
            let property = |(name, value): (&String, &Value)| {
                format!(
                    "<property><name>{name}</name><value>{}</value></property>",
                    value.as_str().unwrap()
                )
            };
            let after = explained(&String::from_iter(
                finding["fix"].as_object().unwrap().iter().map(property),
            ));
            let verdict = after
                .iter()
                .find(|it| it["app"] == finding["app"])
                .map_or(&Value::Null, |it| &it["verdict"]);
            assert_eq!(finding["proof"].get("binds_next"), Some(verdict), "{finding}");
            seen.push(verdict.is_null());
        }
    }
    assert!(seen.contains(&true) && seen.contains(&false), "{seen:?}");
}

//! The two promises to users, held against what commit e00b945 shipped and printed: a scene that
//! opened still opens and plays the same, and JSON keeps its fields.
//!
//! Nothing in this folder is ever renewed.

use std::{fs, path::Path, process::Command};

use serde_json::Value;
use sha2::{Digest, Sha256};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/promises");

fn read(name: &str) -> String {
    fs::read_to_string(Path::new(FOLDER).join(name)).unwrap()
}

fn printed(line: &str) -> Vec<u8> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_yarnscope"));
    let output = command.args(line.split(' ')).current_dir(FOLDER).output().unwrap();
    assert!(output.status.success(), "{line}\n{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

#[test]
fn the_scenes_pass_check_and_their_names_are_still_bundled() {
    let listed = String::from_utf8(printed("list")).unwrap();
    let scenes = fs::read_dir(Path::new(FOLDER).join("scenes")).unwrap();
    let files: Vec<String> =
        scenes.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    assert_eq!(files.len(), 10);
    for file in files {
        printed(&format!("check scenes/{file}"));
        let is_named = |line: &str| line.split(' ').next() == file.strip_suffix(".ron");
        assert!(file == "starter.ron" || listed.lines().any(is_named), "{file}");
    }
}

#[test]
fn their_traces_are_the_same_byte_for_byte() {
    for entry in read("traces.txt").lines() {
        let (digest, line) = entry.split_once(' ').unwrap();
        let now: String =
            Sha256::digest(printed(line))[..8].iter().map(|it| format!("{it:02x}")).collect();
        assert_eq!(now, digest, "{line}");
    }
}

/// Each field is still there with its type, where it has a value. Advice may improve, so the
/// members of `fix` and the lengths of lists within an object are free.
fn assert_keeps_fields(then: &Value, now: &Value, place: &str) {
    match (then, now) {
        (Value::Object(then), Value::Object(now)) => {
            for (name, value) in then.iter().filter(|_| !place.ends_with(".fix")) {
                let kept = now.get(name).unwrap_or_else(|| panic!("{place} has lost `{name}`"));
                assert_keeps_fields(value, kept, &format!("{place}.{name}"));
            }
        }
        (Value::Array(then), Value::Array(now)) => {
            then.iter().zip(now).for_each(|(then, now)| assert_keeps_fields(then, now, place));
        }
        (Value::Null, _) => {}
        // It was always null where the fix left nothing binding.
        (_, Value::Null) if place.ends_with(".binds_next") => {}
        _ => assert_eq!(std::mem::discriminant(then), std::mem::discriminant(now), "{place}"),
    }
}

#[test]
fn json_keeps_its_fields_its_figures_and_its_verdicts() {
    for entry in read("json/commands.txt").lines() {
        let (file, line) = entry.split_once(' ').unwrap();
        let then: Vec<Value> = serde_json::from_str(&read(&format!("json/{file}"))).unwrap();
        let now: Vec<Value> = serde_json::from_slice(&printed(line)).unwrap();
        assert!(!then.is_empty() && then.len() == now.len(), "{line}");
        for (then, now) in then.iter().zip(&now) {
            assert_keeps_fields(then, now, line);
            let is_fixed =
                |name: &str| line.starts_with("limits") || ["app", "verdict"].contains(&name);
            for (name, value) in then.as_object().unwrap().iter().filter(|(name, _)| is_fixed(name))
            {
                assert_eq!(&now[name], value, "{line}: {name}");
            }
        }
    }
}

//! Nothing is lost, and nothing leaks.

use super::Desk;

const QUEUES: &str =
    "yarn.scheduler.capacity.root.queues=a\nyarn.scheduler.capacity.root.a.capacity=100\n";

#[test]
fn escape_codes_in_a_file_never_reach_the_terminal() {
    let desk = Desk::new();
    let codes = "\u{1b}]0;title\u{7}\u{1b}[2J\u{9b}2J";
    desk.write("key", &format!("{QUEUES}yarn.scheduler.capacity.root.a.{codes}=1"));
    desk.write("value", &format!("{QUEUES}yarn.scheduler.capacity.root.a.state={codes}"));
    desk.write("queue", &QUEUES.replace("=a", &format!("=a,{codes},{codes}")));
    desk.write("line.ron", &format!("Scene(version: 1, title: \"{codes}\", colour: 1)"));
    desk.write("name.ron", &format!("Scene(version: 1, runs: [Include(\"{codes}\")])"));
    for file in ["key", "value", "queue", "line.ron", "name.ron"] {
        let output = desk
            .command(&format!("check --strict {file}"))
            .env("CLICOLOR_FORCE", "1")
            .output()
            .unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(said.contains("2J"), "{file}: {said}");
        assert!(
            !["\u{1b}]", "\u{7}", "\u{1b}[2J", "\u{9b}"].iter().any(|code| said.contains(code)),
            "{said:?}"
        );
    }
}

#[test]
fn a_scene_cannot_have_another_kind_of_file_quoted() {
    let desk = Desk::new();
    for secret in
        ["hunter2\n", "(hunter2: 1)", "password = \"hunter2\"", "Scene hunter2", "/* hunter2"]
    {
        desk.write("secret", secret);
        for field in ["runs: [Include(\"secret\")]", "config: \"secret\""] {
            desk.write("a.ron", &format!("Scene(version: 1, {field})"));
            let error = desk.run(1, "check a.ron").1;
            assert!(error.contains("secret") && !error.contains("hunter2"), "{error}");
        }
    }
}

#[test]
fn full_width_markup_fails_a_strict_check() {
    let desk = Desk::new();
    let scene = |caption: &str| {
        format!(
            "// ｛注释｝\nScene(version: 1, queues: [(name: \"a\", capacity: 100)], steps: [Say({caption:?})])"
        )
    };
    for (caption, meant) in [
        ("共 ｛cluster.memory｝", "{cluster.memory}"),
        ("[limit｜上限]", "[limit|"),
        ("【pass|好】", "[pass|"),
    ] {
        desk.write("a.ron", &scene(caption));
        assert!(
            desk.run(1, "check --strict a.ron").1.contains(&format!("did you mean `{meant}`")),
            "{caption}"
        );
    }
    desk.write("a.ron", &scene("第一章｜【容量】"));
    assert!(!desk.run(0, "check a.ron").1.contains("full-width"));
}

#[cfg(unix)]
#[test]
fn a_scene_that_names_a_pipe_is_refused_and_does_not_wait() {
    let desk = Desk::new();
    assert!(
        std::process::Command::new("mkfifo")
            .arg(desk.0.path().join("pipe"))
            .status()
            .unwrap()
            .success()
    );
    for field in ["runs: [Include(\"pipe\")]", "config: \"pipe\""] {
        desk.write("a.ron", &format!("Scene(version: 1, {field})"));
        assert!(desk.run(1, "check a.ron").1.contains("not a regular file"));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_folders_name_need_not_be_utf_8() {
    use std::{ffi::OsStr, fs, os::unix::ffi::OsStrExt};

    let desk = Desk::new();
    let folder = desk.0.path().join(OsStr::from_bytes(b"\xbc\xaf\xc8\xba"));
    let [scene, file] = ["a.ron", "conf"].map(|name| folder.join(name));
    fs::create_dir(&folder).unwrap();
    fs::write(&scene, "Scene(version: 1, config: \"conf\")").unwrap();
    fs::write(&file, QUEUES).unwrap();
    for command in ["limits", "explain", "check", "trace"] {
        assert!(desk.command(command).arg(&scene).output().unwrap().status.success(), "{command}");
    }
    let over_itself =
        desk.command("import --nodes 8g").arg(&file).arg("-o").arg(&file).output().unwrap();
    assert!(String::from_utf8_lossy(&over_itself.stderr).contains("being read"));
}

/// A limit on the size of files stands in for a full disk.
#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_the_old_file_and_no_part_of_a_copy() {
    let desk = Desk::new();
    let own = "<!-- ours -->\n".repeat(10_000);
    desk.write("ours.xml", &own);
    let output = (std::process::Command::new("sh").current_dir(&desk.0))
        .args(["-c", "trap '' XFSZ; ulimit -f 16; exec \"$0\" export overshoot -o ours.xml"])
        .arg(env!("CARGO_BIN_EXE_yarnscope"))
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_eq!((desk.read("ours.xml"), desk.0.path().read_dir().unwrap().count()), (own, 3));
}

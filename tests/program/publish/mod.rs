//! What `publish` writes and refuses. web/tests open its pages in a browser.

mod articles;
mod leaks;

use std::{
    fs,
    process::{Command, Output},
};

use tempfile::TempDir;

/// With a stand-in for the player, which `publish` only copies.
fn desk() -> TempDir {
    let desk = tempfile::tempdir().unwrap();
    for name in ["player.wasm.gz", "player.js", "player.txt"] {
        fs::write(desk.path().join(name), name).unwrap();
    }
    fs::write(desk.path().join("story.ron"), include_str!("../window/story.ron")).unwrap();
    desk
}

fn publish(desk: &TempDir, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_yarnscope"));
    command.current_dir(desk).env("YARNSCOPE_PLAYER", ".").arg("publish").args(arguments);
    command
}

#[track_caller]
fn assert_refuses(command: &mut Command, phrase: &str) {
    let Output { status, stderr, .. } = command.output().unwrap();
    let message = String::from_utf8_lossy(&stderr);
    assert!(status.code() == Some(1) && message.contains(phrase), "{message}");
}

#[test]
fn a_site_is_replaced_by_the_next_and_keeps_nothing_of_the_earlier_story() {
    let desk = desk();
    let has_story = |scene| {
        assert!(publish(&desk, &[scene, "-o", "site/"]).output().unwrap().status.success());
        let assets = fs::read_dir(desk.path().join("site/yarnscope-assets")).unwrap();
        let names: Vec<_> =
            assets.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
        let page = fs::read_to_string(desk.path().join("site/index.html")).unwrap();
        assert!(names.iter().all(|name| page.contains(name)), "{names:?}");
        page.contains("story.ron")
    };
    assert!(has_story("story.ron"));
    assert!(!has_story("overshoot"));
}

#[test]
fn somebody_elses_page_and_other_names_are_left_alone() {
    let desk = desk();
    fs::write(desk.path().join("index.html"), "my blog").unwrap();
    for output in [".", "index.html"] {
        assert_refuses(
            &mut publish(&desk, &["story.ron", "-o", output]),
            "not a page that yarnscope",
        );
    }
    assert_refuses(&mut publish(&desk, &["story.ron", "-o", "story.ron"]), "end the name in .html");
    assert_eq!(fs::read_to_string(desk.path().join("index.html")).unwrap(), "my blog");
}

#[test]
fn a_build_without_the_player_says_how_to_get_it() {
    let desk = desk();
    let mut command = publish(&desk, &["story.ron", "-o", "talk.html"]);
    assert_refuses(command.env_remove("YARNSCOPE_PLAYER"), "scripts/run publish");
    assert!(!desk.path().join("talk.html").exists());
}

#[cfg(unix)]
#[test]
fn under_git_bash_the_scripts_do_not_ask_for_cc() {
    let install_on = |system: &str| {
        let script = format!(
            "source scripts/lib/install.sh; uname() {{ echo {system}; }}; \
             has_command() {{ [ $1 = cargo ]; }}; rust_is_at_least() {{ true; }}; install_rust"
        );
        let mut bash = Command::new("bash");
        bash.current_dir(env!("CARGO_MANIFEST_DIR")).args(["-c", &script]);
        bash.output().unwrap().status.success()
    };
    assert!(install_on("MINGW64_NT-10.0-22631"));
    assert!(!install_on("Linux"));
}

//! What is said when the window cannot open.

use std::process::Command;

use super::projector;

const YARNSCOPE: &str = env!("CARGO_BIN_EXE_yarnscope");

#[track_caller]
fn assert_refuses(command: &mut Command, phrases: &[&str]) {
    let output = command.output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{message}");
    assert!(phrases.iter().all(|phrase| message.contains(phrase)), "{message}");
    assert!(!message.contains("panicked"), "{message}");
}

#[test]
fn no_display_names_the_commands_that_work_without_one() {
    for arguments in [&[][..], &["present", "capacity"]] {
        let mut command = Command::new(YARNSCOPE);
        assert_refuses(
            command.args(arguments).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY"),
            &["no display", "record"],
        );
    }
}

#[test]
fn a_display_that_has_gone_is_named() {
    // A socket's path, since any display number could be somebody's.
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(YARNSCOPE);
    command.env("DISPLAY", folder.path().join("gone")).env_remove("WAYLAND_DISPLAY");
    assert_refuses(&mut command, &["gone` does not answer", "record"]);
}

#[test]
fn a_missing_x_library_says_what_to_install() {
    let desktop = projector();
    for library in ["libXcursor.so", "libxkbcommon-x11.so"] {
        // The loader stops at the first file of a library's name, even one that it cannot load.
        let folder = tempfile::tempdir().unwrap();
        for version in ["", ".0", ".1"] {
            std::fs::write(folder.path().join(format!("{library}{version}")), "").unwrap();
        }
        let mut command = desktop.command(YARNSCOPE);
        command.env("LD_LIBRARY_PATH", folder.path());
        assert_refuses(&mut command, &["apt install", "libxkbcommon-x11-0"]);
    }
}

#[test]
fn no_driver_says_what_to_install() {
    let desktop = projector();
    let mut command = desktop.command(YARNSCOPE);
    command.envs(["VK_DRIVER_FILES", "VK_ICD_FILENAMES"].map(|name| (name, desktop.path("none"))));
    assert_refuses(&mut command, &["mesa-vulkan-drivers"]);
}

#[test]
fn a_bad_start_is_an_error_and_not_a_window() {
    let desktop = projector();
    let mut command = desktop.command(YARNSCOPE);
    assert_refuses(command.args(["present", "story.ron", "--beat", "7"]), &["from 1 to 6"]);
    let mut command = desktop.command(YARNSCOPE);
    assert_refuses(command.args(["story.ron", "--nodes", "2x8g"]), &["is a scene"]);
}

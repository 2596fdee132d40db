//! Acting in the sandbox, saving, reopening, and not losing work.

use std::fs;

use super::*;

/// What a command prints, which must succeed.
fn yarnscope(desktop: &Desktop, arguments: &[&str]) -> String {
    let output = desktop.command(env!("CARGO_BIN_EXE_yarnscope")).args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Clicks an action's button, and skips to the end of what follows from it.
fn act(desktop: &Desktop, button: &str, consequence: &str) {
    desktop.click_text(button);
    desktop.until("the fork to play", |state| state.is_playing);
    desktop.key("End");
    desktop.until(consequence, |state| state.target(consequence).is_some());
}

fn save_under(desktop: &Desktop, suggestion: &str, name: &str) {
    desktop.click(desktop.find(suggestion).centre());
    desktop.key("ctrl+a");
    desktop.type_text(name);
    desktop.find(name);
    desktop.click_text("Save");
}

const CLUSTER: &str = r#"version: 1,
    cluster: (nodes: [(count: 3, memory_mb: 9216)]),
    queues: [
        (name: "small", capacity: 30, maximum_capacity: 100, maximum_am_resource_percent: 0.5),
        (name: "default", capacity: 70, maximum_am_resource_percent: 0.5),
    ]"#;

/// A cluster with nothing to do, so that every app in it is the test's own.
fn empty_sandbox() -> Desktop {
    let mut desktop = desk();
    fs::write(desktop.path("sandbox.ron"), format!("Scene({CLUSTER}, steps: [Wait(ms: 1000)])"))
        .unwrap();
    reopen(&mut desktop, "sandbox.ron");
    desktop
}

#[test]
fn a_fork_that_is_saved_and_reopened_has_the_same_trace() {
    let mut desktop = empty_sandbox();
    desktop.click_text("Flink");
    desktop.find("TaskManagers of");
    act(&desktop, "Submit", "ContainerId(5)");
    act(&desktop, "Fail AM", "ContainerId(11)");
    let fork = desktop.state();
    desktop.keep_screenshot("sandbox");
    desktop.key("ctrl+s");
    desktop.find("sandbox-fork.ron");
    desktop.click_text("Save");
    desktop.find("Saved");

    let steps = r#"[
        Wait(ms: 1000),
        Submit(app: "flink-1", user: "alice", queue: "small", am: (memory_mb: 1024),
               tasks: [(count: 5, memory_mb: 1024)], keep_containers: true),
        Wait(ms: 10000),
        FailAm(app: "flink-1"),
        Wait(ms: 10000),
    ]"#;
    fs::write(desktop.path("by-hand.ron"), format!("Scene({CLUSTER}, steps: {steps})")).unwrap();
    let trace = |name| yarnscope(&desktop, &["trace", name]);
    assert_eq!(trace("sandbox-fork.ron"), trace("by-hand.ron"));
    yarnscope(&desktop, &["check", "sandbox-fork.ron"]);

    // Nothing is unsaved, so nothing is asked.
    desktop.close_focused_window();
    assert!(desktop.exit_status().success());
    let reopened = reopen(&mut desktop, "sandbox-fork.ron");
    assert_eq!((reopened.is_fork, reopened.targets), (false, fork.targets));
}

#[test]
fn closing_asks_first_and_a_hand_written_file_is_not_replaced_unasked() {
    let mut desktop = empty_sandbox();
    let notes = "// Mine.\n";
    fs::write(desktop.path("mine.ron"), notes).unwrap();
    act(&desktop, "Random workload", "Container");
    desktop.close_focused_window();
    desktop.click_text("Cancel");
    assert!(until_gone(&desktop, "Save the fork first?").is_fork);

    desktop.close_focused_window();
    desktop.find("Save the fork first?");
    desktop.click_text("Save as…");
    save_under(&desktop, "sandbox-fork.ron", "mine.ron");
    desktop.click_text("Overwrite");
    desktop.find("Replace a hand-written file?");
    desktop.keep_screenshot("warning");
    desktop.click_text("Choose another name");
    desktop.find("sandbox-fork.ron");
    // The app ends on this click, so there is no later picture to wait for.
    desktop.point(desktop.find("Save").centre());
    desktop.xdotool(&["click", "1"]);
    assert!(desktop.exit_status().success());
    assert_eq!(fs::read_to_string(desktop.path("mine.ron")).unwrap(), notes);
    assert_eq!(
        fs::read_to_string(desktop.path("sandbox-fork.ron")).unwrap().matches("Submit(").count(),
        8
    );
}

//! What a speaker has for a question: the overview, the pointer, and the laboratory out of sight.

use std::fs;

use super::*;

const TALK: &str = r#"Scene(version: 1, runs: [
    Run(cluster: (nodes: [(count: 3, memory_mb: 4096)]),
        queues: [(name: "small", capacity: 10), (name: "default", capacity: 90)],
        steps: [
            Chapter("The puzzle"), Title("A small queue"), Say("First"),
            Submit(app: "job", user: "alice", queue: "small", am: (memory_mb: 2048), tasks: [(count: 2, memory_mb: 2048)]),
            Wait(ms: 5000), Say("Second"),
        ]),
    Run(steps: [Chapter("The end"), Card(title: "Thanks")]),
])"#;

fn presenting(options: &[&str]) -> Desktop {
    let mut desktop = desk();
    fs::write(desktop.path("talk.ron"), TALK).unwrap();
    desktop.launch(&[&["present", "talk.ron", "--size", "1280x720"], options].concat());
    desktop
}

fn is_red([red, green, blue]: [u8; 3]) -> bool {
    red > 240 && green < 70 && blue < 70
}

#[test]
fn the_overview_jumps_to_a_beat_by_click_or_by_keys() {
    let desktop = presenting(&[]);
    desktop.key("o");
    desktop.find("The puzzle");
    desktop.keep_screenshot("overview");
    desktop.click_text("2  Second");
    assert_eq!(until_gone(&desktop, "The puzzle").beat, 2);
    desktop.key("o");
    assert_eq!(desktop.key("Down").beat, 2);
    assert_eq!(desktop.key("Return").beat, 3);
    for key in ["o", "Home", "Escape"] {
        desktop.key(key);
    }
    assert_eq!(until_gone(&desktop, "The puzzle").beat, 3);
}

#[test]
fn the_room_sees_the_pointer_that_the_speaker_moves() {
    let desktop = presenting(&["--speaker"]);
    let (stage, speaker) =
        (desktop.window(), desktop.wait("the speaker's window", || desktop.speaker_window()));
    desktop.focus(&speaker);
    desktop.click_speakers("Pointer");
    desktop.point_in(&speaker, [200.0, 200.0]);
    let has_dot =
        |screen: &crate::desktop::Screenshot| screen.pixels.iter().any(|pixel| is_red(*pixel));
    desktop.until_screen("the speaker's dot", has_dot);
    // The room's window takes the speaker's place, but for a corner in which the mouse stays.
    desktop.xdotool(&["windowmove", &stage, "260", "260"]);
    desktop.focus(&stage);
    desktop.until_screen("the room's dot", |screen| {
        (300..700).any(|y| (300..1200).any(|x| is_red(screen.at(x, y))))
    });
    desktop.key("d");
    desktop.until_screen("no dot", |screen| !has_dot(screen));
}

#[test]
fn a_question_on_the_closing_card_is_worked_in_the_speakers_window() {
    let desktop = presenting(&["--speaker", "--beat", "3"]);
    desktop.focus(&desktop.wait("the speaker's window", || desktop.speaker_window()));
    desktop.click_speakers("Laboratory");
    desktop.until("the runs", |state| state.speaker_reads("Which run"));
    desktop.keep_screenshot("runs");
    desktop.click_speakers("A small queue");
    let script = desktop
        .until("the run", |state| state.beat == 2 && state.speaker_reads("user-limit-factor"));
    // Typed here, a 3 is a value and not a chapter.
    desktop.click_speakers("1");
    desktop.type_text("3");
    desktop.key("Return");
    let fork = desktop.until("the fork", |state| state.is_fork && state.labels != script.labels);
    assert!(fork.texts.is_empty() && fork.stage.rect[2] == 1280.0, "{fork:?}");
    desktop.until("all of the panel's foot", |state| state.speaker_reads("Compare"));
    desktop.keep_screenshot("speaker");
    desktop.key("r");
    desktop.until("the card", |state| !state.is_fork && state.stage_says("Thanks"));
}

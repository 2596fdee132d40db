use std::fs;

use super::{STORY, controls::paused_window, present, projector};
use crate::desktop::Desktop;

/// Opens the chooser's path field, and answers with `name` in the working folder.
fn choose(desktop: &Desktop, name: &str) {
    desktop.find("Cancel");
    desktop.click_text("🖊");
    desktop.find("✔");
    desktop.key("ctrl+a");
    desktop.type_text(desktop.path(name).to_str().unwrap());
    desktop.key("Return");
}

#[test]
fn a_save_reloads_at_the_same_beat_and_a_broken_one_keeps_the_last_good_version() {
    let mut desktop = projector();
    present(&mut desktop, &["story.ron", "--beat", "5"]);
    let path = desktop.path("story.ron");
    // A longer caption earlier on moves this beat to another playing time.
    let edited = STORY.replace("Second", "Second, at much greater length than it had before");
    fs::write(&path, edited.replace("Fifth", "Edited")).unwrap();
    let state = desktop.until("the new caption", |state| state.stage_says("Edited"));
    assert_eq!((state.beat, state.is_playing), (5, false));

    fs::write(&path, STORY.replace("capacity:", "capactiy:")).unwrap();
    let state = desktop.until("the error", |state| state.text("capactiy").is_some());
    assert!(state.text("story.ron:").is_some() && state.stage_says("Edited"), "{state:?}");
    assert_eq!(desktop.key("Prior").beat, 4);

    // As editors save: beside it, and then over it.
    fs::write(desktop.path("draft"), STORY.replace("Fourth", "Mended")).unwrap();
    fs::rename(desktop.path("draft"), &path).unwrap();
    desktop.until("the mended story", |state| state.stage_says("Mended") && state.texts.is_empty());
}

#[test]
fn open_takes_a_scene_or_a_configuration_and_survives_a_bad_file() {
    let desktop = paused_window();
    fs::write(desktop.path("bad.ron"), "Scene(version: 1, clutser: ())").unwrap();
    desktop.key("ctrl+o");
    choose(&desktop, "bad.ron");
    let state = desktop.until("the error", |state| state.text("Cannot open bad.ron").is_some());
    // The path was full of letters that are keys.
    assert!(state.scene == "story.ron" && !state.is_presenting, "{state:?}");

    fs::write(desktop.path("queues"), CONFIGURATION).unwrap();
    desktop.click_text("Open…");
    choose(&desktop, "queues");
    desktop.find("How large is the cluster?");
    desktop.key("ctrl+a");
    desktop.type_text("7x8g");
    desktop.key("Return");
    desktop.until("the imported scene", |state| state.scene.contains("queues"));
    assert!(desktop.key("End").target("Node(NodeId(6))").is_some());
}

const CONFIGURATION: &str = "\
yarn.scheduler.capacity.root.queues=etl,adhoc
yarn.scheduler.capacity.root.etl.capacity=70
yarn.scheduler.capacity.root.adhoc.capacity=30
";

#[test]
fn a_configuration_opens_from_the_command_line_and_reloads() {
    let mut desktop = projector();
    fs::write(desktop.path("queues"), CONFIGURATION).unwrap();
    desktop.launch(&["queues", "--nodes", "3x8g", "--size", "640x360"]);
    assert!(desktop.key("End").target("Node(NodeId(2))").is_some());
    fs::write(desktop.path("queues"), CONFIGURATION.replace("adhoc", "reports")).unwrap();
    desktop.until("the reload", |state| state.script_version == 1);
}

#[test]
fn export_writes_a_file_while_the_window_takes_keys() {
    let desktop = paused_window();
    desktop.click_text("Export…");
    for choice in ["Narrated", "PDF", "Under each page", "540p", "This chapter", "Choose a file…"]
    {
        desktop.click_text(choice);
    }
    desktop.find("story.pdf");
    desktop.click_text("Save");
    desktop.until("the chooser to close", |state| state.text("Cancel").is_none());
    desktop.until("the window to answer", |_| desktop.key("End").beat == 6);
    desktop.find("Exported");
    let pdf = String::from_utf8_lossy(&fs::read(desktop.path("story.pdf")).unwrap()).into_owned();
    assert!(pdf.starts_with("%PDF") && pdf.contains("/Count 3") && pdf.contains("[0 0 960 740]"));
}

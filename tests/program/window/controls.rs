use std::collections::BTreeSet;

use super::with_story;
use crate::desktop::{Desktop, State};

/// The smallest window that the controls are made for, paused at the start of the story.
pub fn paused_window() -> Desktop {
    let mut desktop = with_story(Desktop::without_window_manager(1280, 720));
    desktop.launch(&["story.ron"]);
    desktop.key("Home");
    desktop
}

fn assert_texts_are_apart_and_inside(state: &State, [width, height]: [f32; 2]) {
    let items: Vec<_> = state.texts.iter().chain([&state.stage]).collect();
    for (index, item) in items.iter().enumerate() {
        let [x, y, w, h] = item.rect;
        assert!(x >= 0.0 && y >= 0.0 && x + w <= width && y + h <= height, "{item:?} is outside");
        for other in &items[..index] {
            let [other_x, other_y, other_w, other_h] = other.rect;
            let is_apart = x + w <= other_x
                || other_x + other_w <= x
                || y + h <= other_y
                || other_y + other_h <= y;
            assert!(is_apart, "{item:?} overlaps {other:?}");
        }
    }
}

#[test]
fn with_no_arguments_the_first_scene_plays_and_the_gallery_opens_the_sandbox() {
    let mut desktop = Desktop::without_window_manager(1280, 720);
    let state = desktop.launch(&[]);
    let list = desktop.command(env!("CARGO_BIN_EXE_yarnscope")).arg("list").output().unwrap();
    assert!(String::from_utf8(list.stdout).unwrap().trim_start().starts_with(&state.scene));
    desktop.until("time to pass", |later| later.is_playing && later.at_s > state.at_s);
    assert!(state.text("Sandbox").is_none() && state.text("What if").is_none());
    desktop.key("End");
    desktop.find("Be the scheduler");
    let [left, top, ..] = desktop.find("Sandbox").rect.map(|px| px as usize);
    desktop.until_screen("a picture over the sandbox's title", |screen| {
        let picture = (top - 90..top - 15).flat_map(|y| (left..left + 160).map(move |x| (x, y)));
        picture.map(|(x, y)| screen.at(x, y)).collect::<BTreeSet<_>>().len() > 20
    });
    desktop.click_text("Sandbox");
    desktop.until("the sandbox", |state| state.scene == "sandbox" && state.text("Try:").is_some());
    assert_eq!(desktop.log(), "");
}

#[test]
fn the_transport_steps_scrubs_both_ways_and_sleeps_when_paused() {
    let desktop = paused_window();
    let first_s = desktop.key("Right").at_s;
    let second_s = desktop.key("Right").at_s;
    assert!(0.0 < first_s && first_s < second_s);
    assert_eq!(desktop.key("Left").at_s, first_s);

    let rail_y = desktop.find("Beat").centre()[1];
    desktop.drag([300.0, rail_y], [1200.0, rail_y]);
    let end = desktop.until("the last beat", |state| state.beat == state.beats);
    desktop.drag([600.0, rail_y], [5.0, rail_y]);
    desktop.until("the start", |state| state.at_s == 0.0);

    desktop.click_text("1×");
    desktop.click_text("4×");
    desktop.until("the menu to close", |state| state.text("1×").is_none());
    desktop.key("Up");
    desktop.find("8×");
    assert!(desktop.key("space").is_playing);
    desktop.until("the end", |state| !state.is_playing && state.at_s == end.at_s);
    desktop.until_asleep();
}

#[test]
fn the_controls_fit_in_both_languages_and_help_lists_the_keys() {
    let desktop = paused_window();
    desktop.key("2");
    assert_texts_are_apart_and_inside(&desktop.state(), [1280.0, 720.0]);
    desktop.click_text("中文");
    desktop.click_text("浅色");
    desktop.find("深色");
    desktop.point([2.0, 2.0]);
    desktop.settled_screenshot();
    assert_texts_are_apart_and_inside(&desktop.state(), [1280.0, 720.0]);
    assert_eq!(desktop.state().beat, 4);
    desktop.key("h");
    desktop.find("播放或暂停");
    desktop.key("Escape");
    desktop.until("the help to close", |state| state.text("播放或暂停").is_none());
    desktop.click_text("演示");
    desktop.until("the presenter", |state| state.is_presenting && state.beat == 4);
}

#[test]
fn the_stage_follows_the_windows_physical_size() {
    let mut desktop = with_story(Desktop::without_window_manager(1280, 720));
    desktop.set_scale(2);
    desktop.launch(&["present", "story.ron", "--size", "480x270"]);
    desktop.until("twice the pixels", |state| state.stage.rect == [0.0, 0.0, 960.0, 540.0]);
    desktop.until_asleep();
    desktop.xdotool(&["windowsize", &desktop.window(), "1120", "700"]);
    desktop.until("a 16:10 letterbox", |state| state.stage.rect == [0.0, 35.0, 1120.0, 630.0]);
}

use std::{fs::File, io::BufReader};

use super::{present, projector, until_held_on, with_story};
use crate::desktop::{Desktop, Screenshot};

const BLACK: [u8; 3] = [0; 3];
const DARK: [u8; 3] = [0x10, 0x14, 0x1C];
const LIGHT: [u8; 3] = [0xFB, 0xF9, 0xF4];

fn is_blank(screen: &Screenshot) -> bool {
    screen.pixels.iter().all(|pixel| *pixel == BLACK)
}

#[test]
fn a_whole_story_and_back_shows_the_same_pixels() {
    let mut desktop = projector();
    let first = present(&mut desktop, &["capacity"]);
    assert!(first.beats > 10 && first.texts.is_empty(), "{first:?}");
    desktop.key("1");
    let mut pictures = vec![desktop.settled_screenshot()];
    for beat in 2..=first.beats {
        // Some beats play out, and a second click finishes the others.
        let state = desktop.key("Next");
        if state.is_playing && beat % 4 != 0 {
            desktop.key("Next");
        }
        // That click may have come just after the motion's end.
        if desktop.state().beat > beat {
            desktop.key("Prior");
        }
        until_held_on(&desktop, beat);
        let picture = desktop.settled_screenshot();
        assert!(pictures.last() != Some(&picture), "beat {beat} changes nothing");
        pictures.push(picture);
    }
    assert_eq!(desktop.key("Next").beat, first.beats);
    pictures.pop();
    while let Some(picture) = pictures.pop() {
        assert_eq!(desktop.key("Prior").beat, pictures.len() + 1);
        desktop.until_screen("the earlier picture", |screen| *screen == picture);
    }
    assert_eq!(desktop.log(), "");
}

#[test]
fn every_key_of_a_clicker_works_and_escape_never_quits() {
    let mut desktop = projector();
    present(&mut desktop, &["story.ron"]);
    for (beat, key) in (2..).zip(["Next", "Right", "Down", "space"]) {
        desktop.key(key);
        until_held_on(&desktop, beat);
    }
    for (beat, key) in [(4, "Prior"), (3, "Left"), (2, "Up")] {
        assert_eq!(desktop.key(key).beat, beat);
    }
    let picture = desktop.settled_screenshot();
    for (blank, back) in [("b", "b"), ("period", "period"), ("b", "Next"), ("period", "Escape")] {
        desktop.key(blank);
        desktop.until_screen("a blank screen", is_blank);
        desktop.key(back);
        desktop.until_screen("the picture to return", |screen| *screen == picture);
    }
    for key in ["F5", "Escape", "shift+F5", "Escape"] {
        assert!(desktop.key(key).is_presenting);
        assert!(desktop.settled_screenshot() == picture, "{key} changed the picture");
    }
    desktop.key("Escape");
    desktop.find("P returns to the window");
    assert!(!desktop.key("p").is_presenting);
    desktop.xdotool(&["key", "ctrl+q"]);
    assert!(desktop.exit_status().success());
}

#[test]
fn a_click_during_motion_finishes_the_beat() {
    let mut desktop = projector();
    present(&mut desktop, &["story.ron", "--beat", "2"]);
    desktop.key("Next");
    let held_s = until_held_on(&desktop, 3).at_s;
    let count = desktop.key("Prior").keys_pressed;
    desktop.xdotool(&["key", "Next", "Next"]);
    let state = desktop.until("both keys", |state| state.keys_pressed == count + 2);
    assert_eq!((state.at_s, state.is_playing), (held_s, false));
    desktop.click(state.stage.centre());
    until_held_on(&desktop, 4);
}

#[test]
fn language_theme_and_chapter_keys_keep_or_find_the_place() {
    let mut desktop = projector();
    let arguments = ["story.ron", "--beat", "3", "--lang", "zh", "--theme", "light"];
    let state = present(&mut desktop, &arguments);
    assert!(state.beat == 3 && state.stage_says("第三步"), "{state:?}");
    let picture = desktop.settled_screenshot();
    assert_eq!(picture.at(1, 1), LIGHT);
    let state = desktop.key("l");
    assert!(state.beat == 3 && state.stage_says("Third"), "{state:?}");
    desktop.key("t");
    desktop.until_screen("the dark theme", |screen| screen.at(1, 1) == DARK);
    desktop.key("l");
    desktop.key("t");
    desktop.until_screen("the first picture", |screen| *screen == picture);
    for (key, beat) in [("2", 4), ("bracketleft", 1), ("bracketright", 4), ("End", 6), ("9", 6)] {
        assert_eq!(desktop.key(key).beat, beat, "after {key}");
    }
}

#[test]
fn keys_go_by_position_whatever_the_layout() {
    let mut desktop = projector();
    present(&mut desktop, &["story.ron"]);
    assert!(desktop.command("setxkbmap").arg("ru").status().unwrap().success());
    // X11's number for the key that a US keyboard marks B.
    desktop.key("56");
    desktop.until_screen("a blank screen", is_blank);
}

#[test]
fn the_speakers_window_takes_keys_swaps_and_closes_without_ending_the_talk() {
    let mut desktop = projector();
    present(&mut desktop, &["story.ron", "--beat", "2"]);
    desktop.key("s");
    desktop.until("notes, the next beat and a timer", |state| {
        ["Point at the nodes.", "Third", "0:00"].iter().all(|text| state.speaker_reads(text))
    });
    let speaker = desktop.wait("the speaker's window", || desktop.speaker_window());
    let stage = desktop.window();
    for (beat, window) in [(3, &speaker), (4, &stage)] {
        desktop.focus(window);
        desktop.key("Next");
        until_held_on(&desktop, beat);
    }
    desktop.until("the timer to run", |state| !state.speaker_reads("0:00"));

    desktop.key("x");
    desktop.wait("the swap", || desktop.speaker_window().filter(|window| *window == stage));
    assert_eq!(desktop.window(), speaker);
    desktop.focus(&stage);
    desktop.close_focused_window();
    desktop.until("the speaker's window to close", |state| state.speaker_texts.is_none());
    desktop.wait("it to leave the screen", || desktop.speaker_window().is_none().then_some(()));
    desktop.focus(&speaker);
    desktop.key("Next");
    until_held_on(&desktop, 5);
    desktop.until_screen("a full screen", |screen| screen.at(1, 1) == DARK);
    desktop.close_focused_window();
    assert!(desktop.exit_status().success());
    assert_eq!(desktop.log(), "");
}

#[test]
fn a_four_by_three_screen_is_letterboxed_around_the_pixels_of_a_still() {
    // A kiosk has no window manager either.
    let mut desktop = with_story(Desktop::without_window_manager(640, 480));
    let state = present(&mut desktop, &["story.ron", "--beat", "5"]);
    assert_eq!(state.stage.rect, [0.0, 60.0, 640.0, 360.0]);
    let mut still = desktop.command(env!("CARGO_BIN_EXE_yarnscope"));
    still.args(["still", "story.ron", "--size", "640x360", "-o", "still.png"]);
    assert!(still.args(["--at", &state.at_s.to_string()]).status().unwrap().success());
    let file = BufReader::new(File::open(desktop.path("still.png")).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let samples = reader.next_frame(&mut bytes).unwrap().color_type.samples();
    let still = bytes.chunks(samples).map(|pixel| [pixel[0], pixel[1], pixel[2]]);
    let bar = std::iter::repeat_n(DARK, 640 * 60);
    let expected: Vec<[u8; 3]> = bar.clone().chain(still).chain(bar).collect();
    desktop.until_screen("the still between two bars", |screen| screen.pixels == expected);
}

#[test]
fn a_loop_starts_again_by_itself() {
    let mut desktop = projector();
    present(&mut desktop, &["story.ron", "--loop", "--beat", "6"]);
    desktop.key("End");
    desktop.until("the first beat", |state| state.beat == 1 && state.is_playing);
}

#[test]
fn a_held_picture_is_not_drawn_again_yet_the_app_hears_an_interrupt() {
    let mut desktop = projector();
    present(&mut desktop, &["story.ron"]);
    desktop.key("Next");
    until_held_on(&desktop, 2);
    desktop.until_asleep();
    desktop.interrupt();
    assert_eq!(desktop.exit_status().code(), Some(1));
}

#[test]
fn the_first_click_counts_after_a_scene_that_was_slow_to_simulate() {
    let mut desktop = projector();
    let scene = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/scenes/thousand-nodes.ron");
    assert_eq!(present(&mut desktop, &[scene, "--beat", "3"]).beat, 3);
    desktop.until_asleep();
    desktop.key("Next");
    until_held_on(&desktop, 4);
}

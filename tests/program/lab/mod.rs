//! The laboratory in the real window under Xvfb, at 1280x720.

mod on_stage;
mod playing;
mod saving;
mod what_if;
mod why;

use crate::desktop::{Desktop, State};

/// With room for the title bar.
fn desk() -> Desktop {
    Desktop::new(1280, 760)
}

/// Opens a scene, paused at its end.
fn open(scene: &str) -> Desktop {
    let mut desktop = desk();
    reopen(&mut desktop, scene);
    desktop
}

fn reopen(desktop: &mut Desktop, scene: &str) -> State {
    desktop.launch(&[scene, "--size", "1280x720"]);
    desktop.key("End")
}

#[track_caller]
fn click_target(desktop: &Desktop, name: &str) {
    let state = desktop.until(name, |state| state.target(name).is_some());
    desktop.click(state.target(name).unwrap().centre());
}

#[track_caller]
fn until_gone(desktop: &Desktop, text: &str) -> State {
    desktop.until(&format!("{text} to go"), |state| state.text(text).is_none())
}

/// The place on a setting's slider at `fraction` of its length.
#[track_caller]
fn on_slider(desktop: &Desktop, setting: &str, fraction: f32) -> [f32; 2] {
    let [left, top, _, height] = desktop.find(setting).rect;
    [left + 7.0 + fraction * 240.0, top + height / 2.0 + 18.0]
}

/// The text at the right end of a setting's line.
fn value_of(state: &State, setting: &str) -> Option<crate::desktop::Item> {
    let [x, y] = state.text(setting)?.centre();
    let is_beside =
        |item: &&crate::desktop::Item| item.rect[0] > x && (item.centre()[1] - y).abs() < 6.0;
    state.texts.iter().find(is_beside).cloned()
}

#[track_caller]
fn until_value(desktop: &Desktop, setting: &str, value: &str) -> State {
    let has_value = |state: &State| value_of(state, setting).is_some_and(|item| item.text == value);
    desktop.until(&format!("{setting} to be {value}"), has_value)
}

#[track_caller]
fn type_value(desktop: &Desktop, setting: &str, value: &str) {
    desktop.click(desktop.wait(setting, || value_of(&desktop.state(), setting)).centre());
    desktop.type_text(value);
    until_value(desktop, setting, value);
    desktop.key("Return");
}

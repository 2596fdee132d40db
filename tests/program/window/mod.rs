//! The real window under Xvfb, driven by real keys and clicks.

mod controls;
mod drop;
mod files;
mod presenter;
mod start;
mod systems;

use crate::desktop::{Desktop, State};

/// Six beats in two chapters, the first a card.
const STORY: &str = include_str!("story.ron");

/// Small, since every pixel is drawn in software.
fn projector() -> Desktop {
    with_story(Desktop::new(640, 360))
}

fn with_story(desktop: Desktop) -> Desktop {
    std::fs::write(desktop.path("story.ron"), STORY).unwrap();
    desktop
}

/// Launches the presenter, and waits until it fills the screen.
fn present(desktop: &mut Desktop, arguments: &[&str]) -> State {
    desktop.launch(&[&["present"], arguments].concat());
    let width = desktop.screenshot().width as f32;
    desktop.until("full screen", |state| state.stage.rect[2] == width)
}

#[track_caller]
fn until_held_on(desktop: &Desktop, beat: usize) -> State {
    desktop.until(&format!("beat {beat} to hold"), |state| state.beat == beat && !state.is_playing)
}

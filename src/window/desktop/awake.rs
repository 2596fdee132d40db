//! Holds off the screen saver during a talk.

use std::sync::mpsc::{self, Sender};

use bevy::prelude::*;

use crate::window::{WindowSystems, mode::Mode};

pub fn plugin(app: &mut App) {
    app.add_systems(Last, follow_presenter.in_set(WindowSystems::Rest));
}

fn follow_presenter(mode: Res<Mode>, mut hold: Local<Option<Sender<()>>>) {
    if mode.is_presenting != hold.is_some() {
        *hold = mode.is_presenting.then(hold_until_dropped);
    }
}

/// On a thread of its own: Windows ties the hold to one, and D-Bus may be slow to answer.
fn hold_until_dropped() -> Sender<()> {
    let (hold, released) = mpsc::channel();
    std::thread::spawn(move || {
        // A desktop that cannot be asked has, as a rule, no screen saver either.
        let _awake = keepawake::Builder::default()
            .display(true)
            .reason("Presenting")
            .app_name("yarnscope")
            .app_reverse_domain("yarnscope")
            .create();
        released.recv().ok();
    });
    hold
}

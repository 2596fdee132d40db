//! The window and the presenter.
//!
//! Keys and buttons become [`keys::Action`]s, which move three plain state machines: the session,
//! its playhead, and the mode. egui then draws from them. The app sleeps between inputs, so
//! whatever changes by itself sets the alarm.

mod alarm;
mod app;
mod blocks;
mod booth;
#[cfg(target_family = "wasm")]
mod browser;
mod cluster_prompt;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod explainer;
#[cfg(not(target_family = "wasm"))]
mod export;
mod gallery;
mod help;
mod input;
mod intake;
mod keys;
mod layout;
mod loader;
mod mode;
mod notices;
mod opening;
mod overview;
mod play;
mod playback;
mod pointer;
mod probe;
mod scene_bar;
mod screens;
mod source;
mod speaker;
mod transport;
mod view;
mod watch;

use bevy::prelude::*;

#[cfg(target_family = "wasm")]
use self::browser as host;
#[cfg(not(target_family = "wasm"))]
use self::desktop as host;
pub use self::{app::Launch, opening::Presenting, source::Source};
use super::{
    lab::LabKey,
    session::{Command, Departure, Session},
    widgets::{self, style},
};

/// The phases of an update, in order. egui draws between `Screens` and `Focus`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum WindowSystems {
    /// Waits for the first scene.
    Open,
    /// Moves the playhead by the time that has passed.
    Play,
    /// Turns keys and buttons into actions, and performs them.
    Input,
    /// Hears from the clipboard or, in a browser, from the page.
    Host,
    /// Leaves a scene, and puts the next one on stage.
    Load,
    /// Opens, places and dresses the windows.
    Screens,
    /// Notes who has the keyboard now. Told an update late, a page would lose the next key.
    Focus,
    /// Notes what has been drawn, and sets the alarm.
    Rest,
}

fn plugin(app: &mut App) {
    use WindowSystems::*;
    let has_session = || resource_exists::<Session>;
    let with_session = (Play, Input, Host, Load).chain().run_if(has_session());
    app.configure_sets(Update, (Open.run_if(not(has_session())), with_session, Screens).chain())
        .configure_sets(Last, (Focus, Rest).chain().run_if(has_session()))
        .add_plugins((
            widgets::plugin,
            alarm::plugin,
            opening::plugin,
            playback::plugin,
            input::plugin,
            loader::plugin,
            screens::plugin,
            view::plugin,
            speaker::plugin,
            pointer::plugin,
            probe::plugin,
            booth::plugin,
        ));
}

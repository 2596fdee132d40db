//! What the page tells the laboratory.

use std::sync::Mutex;

use bevy::prelude::*;
use bevy_egui::{EguiInput, egui};
use serde::Deserialize;
use wasm_bindgen::prelude::wasm_bindgen;
use yarnscope_film::frame::{Look, Theme};

use super::AWAITED;
use crate::{
    page,
    window::{
        Session,
        explainer::{Answer, Update},
        input::Input,
        mode::Mode,
        view::Controls,
    },
};

static INBOX: Mutex<Vec<Event>> = Mutex::new(Vec::new());

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Event {
    /// The names of files and folders that have been handed over.
    Dropped(Vec<std::path::PathBuf>),
    Explained(Update),
    NotExplained(String),
    Notice(String),
    IsLight(bool),
    ReducesMotion(bool),
    IsFullScreen(bool),
    /// The page's own field takes typing, since only that brings a phone's keyboard or an input method.
    Typed(String),
    /// A key's name.
    Pressed(String),
}

/// `event` is JSON.
#[wasm_bindgen]
pub fn tell(event: &str) {
    match (serde_json::from_str(event), INBOX.lock()) {
        (Ok(event), Ok(mut inbox)) => inbox.push(event),
        _ => page::warn("the player was told something that it does not understand"),
    }
    page::wake_within(0.0);
}

pub fn hear(
    mut session: ResMut<Session>,
    mut mode: ResMut<Mode>,
    mut controls: ResMut<Controls>,
    mut egui_input: Single<&mut EguiInput>,
    input: Res<Input>,
) {
    if input.is_editing {
        // The canvas has lost the keyboard to that field, and egui must not end the edit for that.
        egui_input.focused = true;
        egui_input.events.retain(|event| !matches!(event, egui::Event::WindowFocused(_)));
    }
    if std::mem::take(&mut controls.is_paste_wanted) {
        page::ask_for_text();
    }
    for event in INBOX.lock().map(|mut inbox| std::mem::take(&mut *inbox)).unwrap_or_default() {
        let look = session.look();
        match event {
            Event::Dropped(names) => controls.given = names,
            Event::Explained(update) => pass_on(update),
            Event::NotExplained(cause) => pass_on(Update::Answer(Answer::of_failure(cause))),
            Event::Notice(line) => controls.notices.say(line),
            Event::IsLight(is_light) => {
                let theme = if is_light { Theme::Light } else { Theme::Dark };
                session.set_look(Look { theme, ..look });
            }
            Event::ReducesMotion(reduces) => session.reduces_motion = reduces,
            Event::IsFullScreen(is_full_screen) => mode.is_full_screen = is_full_screen,
            Event::Typed(text) => egui_input.events.push(egui::Event::Text(text)),
            Event::Pressed(name) => {
                let event = |key, pressed| egui::Event::Key {
                    key,
                    physical_key: None,
                    pressed,
                    repeat: false,
                    modifiers: default(),
                };
                egui_input.events.extend(
                    egui::Key::from_name(&name)
                        .into_iter()
                        .flat_map(|key| [event(key, true), event(key, false)]),
                );
            }
        }
    }
}

fn pass_on(update: Update) {
    // If the dialog has closed, nobody listens.
    drop(AWAITED.lock().map(|awaited| awaited.as_ref().map(|updates| updates.send(update))));
}

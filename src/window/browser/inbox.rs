//! What the page tells the player.

use std::sync::Mutex;

use bevy::prelude::*;
use serde::Deserialize;
use wasm_bindgen::prelude::wasm_bindgen;
use yarnscope_film::frame::{Look, Theme};

use super::{AWAITED, opening::look_of, wish::Wish};
use crate::{
    page,
    window::{
        Session,
        explainer::{Answer, Update},
        input::Input,
        keys::Focus,
        link::Link,
        mode::Mode,
        playhead::Playhead,
        pointer::Pointer,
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
    HasSpeaker(bool),
    /// The other tab has moved on.
    Follow {
        link: Box<Link>,
        playhead: Playhead,
        is_blank: bool,
        is_pointing: bool,
        pointer: Option<[f32; 2]>,
    },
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
    mut commands: Commands,
    mut session: ResMut<Session>,
    mut mode: ResMut<Mode>,
    mut controls: ResMut<Controls>,
    mut dot: ResMut<Pointer>,
) {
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
            Event::HasSpeaker(has_speaker) => mode.has_speaker_window = has_speaker,
            Event::Follow { link, playhead, is_blank, is_pointing, pointer } => {
                session.set_look(look_of(&link, look).unwrap_or(look));
                (mode.is_blank, mode.is_pointing) = (is_blank, is_pointing);
                dot.set_speakers(pointer);
                commands.insert_resource(Wish::new(*link, Some(playhead)));
            }
        }
    }
}

fn pass_on(update: Update) {
    // If the dialog has closed, nobody listens.
    drop(AWAITED.lock().map(|awaited| awaited.as_ref().map(|updates| updates.send(update))));
}

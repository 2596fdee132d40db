//! A published story's voice. It sets the story's timing here, and the page plays it.

use std::sync::Arc;

use bevy::prelude::*;
use serde::Deserialize;
use serde_json::{Value, json};
use yarnscope_words::Language;

use super::Tab;
use crate::window::Session;

#[derive(Resource, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Voice {
    language: String,
    /// For each beat.
    speech_s: Vec<Option<f64>>,
    /// The version of the script that has been timed, and when each beat's speech starts in it.
    #[serde(skip)]
    timed: Option<(u64, Vec<f64>)>,
}

impl Voice {
    fn language(&self) -> Language {
        Language::of(&self.language).unwrap_or_default()
    }

    /// What is said in the beat on stage. A what-if is silent, since the words may be false of it.
    pub fn speech(&self, session: &Session) -> Option<Value> {
        let (version, starts_s) = self.timed.as_ref()?;
        let beat = session.beat_index();
        let is_spoken = *version == session.script_version()
            && Arc::ptr_eq(session.story(), session.script())
            && session.look().language == self.language()
            && self.speech_s.get(beat)?.is_some();
        is_spoken.then(|| json!({ "beat": beat, "startS": starts_s.get(beat) }))
    }
}

pub fn time_story(mut voice: If<ResMut<Voice>>, mut session: ResMut<Session>, tab: Res<Tab>) {
    let is_timed = voice.timed.as_ref().is_some_and(|(at, _)| *at == session.script_version());
    if !is_timed && tab.published.as_ref() == Some(&session.script().scene.name) {
        let (script, language) = (session.script().clone(), voice.language());
        let (timeline, starts_s) = script.timeline(language).voiced(&voice.speech_s);
        session.set_script(Arc::new(script.with_timeline(language, timeline)));
        voice.timed = Some((session.script_version(), starts_s));
    }
}

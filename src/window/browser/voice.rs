//! A published story's voice. It sets the story's timing here, and the page plays it.

use std::sync::Arc;

use bevy::prelude::*;
use serde::Deserialize;
use serde_json::{Value, json};
use yarnscope_film::story::Delivery;
use yarnscope_words::Language;

use super::Tab;
use crate::window::Session;

#[derive(Resource, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Voice {
    language: String,
    /// For each beat.
    deliveries: Vec<Option<Delivery>>,
    /// The version of the script that has been timed.
    #[serde(skip)]
    timed: Option<u64>,
}

impl Voice {
    fn language(&self) -> Language {
        Language::of(&self.language).unwrap_or_default()
    }

    /// What is said in the beat on stage. A what-if is silent, since the words may be false of it.
    pub fn speech(&self, session: &Session) -> Option<Value> {
        let beat = session.beat_index();
        let is_spoken = self.timed == Some(session.script_version())
            && Arc::ptr_eq(session.story(), session.script())
            && session.look().language == self.language();
        let first = session.timeline().beats[beat].speech.first().filter(|_| is_spoken)?;
        Some(json!({ "beat": beat, "startS": first.start_s }))
    }
}

pub fn time_story(mut voice: If<ResMut<Voice>>, mut session: ResMut<Session>, tab: Res<Tab>) {
    if voice.timed != Some(session.script_version())
        && tab.published.as_ref() == Some(&session.script().scene.name)
    {
        let voiced = session.script().voiced(voice.language(), &voice.deliveries);
        session.set_script(Arc::new(voiced));
        voice.timed = Some(session.script_version());
    }
}

//! Tells the page what is on stage, for its address, its screen reader and its light player.

use std::sync::Arc;

use bevy::prelude::*;
use serde_json::{Value, json};
use yarnscope_core::{error::Result, scene::Scene};
use yarnscope_film::story::{Extras, Shared};
use yarnscope_host::bundled;
use yarnscope_lab::{
    Forks,
    link::{self, Link},
};

use super::{Published, wish::Wish};
use crate::{
    lab::Laboratory,
    page,
    window::{
        Session, explainer::Explainer, input::Input, keys::Focus, mode::Mode, view::Controls,
    },
};

/// What was last said, and the part of it that is slow to work out.
#[derive(Default)]
pub struct Reported {
    state: Value,
    what_if: (Forks, Option<String>),
}

impl Reported {
    fn what_if(&mut self, session: &Session, forks: &Forks) -> Option<String> {
        let pointers = |forks: &Forks| Vec::from_iter(forks.values().map(Arc::as_ptr));
        if pointers(forks) != pointers(&self.what_if.0) {
            self.what_if = (forks.clone(), link::pack_forks(&session.script().scene, forks));
        }
        self.what_if.1.clone()
    }
}

pub fn report(
    session: Res<Session>,
    mode: Res<Mode>,
    input: Res<Input>,
    published: Res<Published>,
    wish: Option<Res<Wish>>,
    mut controls: ResMut<Controls>,
    mut reported: Local<Reported>,
) {
    let (name, look) = (&session.script().scene.name, session.look());
    let is_in_page = bundled::text(name).is_some() || published.0.as_ref() == Some(name);
    let mut link = Link {
        story: Some(name.clone()),
        view: Some("lab".into()),
        lang: Some(look.language.code().into()),
        theme: Some(<&str>::from(look.theme).into()),
        what_if: reported.what_if(&session, controls.laboratory.forks()),
        compare: controls.laboratory.is_compared().then(String::new),
        ..Link::default()
    };
    controls.laboratory.pick(&session).into_iter().for_each(|pick| link.select(pick));
    let exporter = std::mem::take(&mut controls.exporter);
    if exporter.is_link_wanted || exporter.is_presenter_wanted {
        let mut link = link.clone();
        link.set_place(session.timeline(), session.at_s(), exporter.is_link_wanted);
        match if is_in_page {
            Ok(link)
        } else {
            with_scene(link, &session, &controls.laboratory, exporter.is_presenter_wanted)
        } {
            Ok(link) if exporter.is_link_wanted => page::copy_link(&json!(link).to_string()),
            Ok(link) => page::present(&json!(link).to_string()),
            Err(problem) => controls.notices.say(problem.message),
        }
    }
    link.set_place(session.timeline(), session.at_s(), !session.playhead().is_playing());
    let state = json!({
        "link": link,
        "isInPage": is_in_page,
        "isSettled": wish.is_none() && !controls.laboratory.is_simulating(),
        "title": session.title(),
        "caption": session.timeline().words_of(session.beat_index()),
        "isFullScreen": mode.is_full_screen,
        // Explain has no field of its own, so a paste there is a new question.
        "isTyping": input.focus == Focus::Typing && matches!(controls.explainer, Explainer::Closed),
        "isEditing": input.is_editing,
        "hasUnsavedChanges": session.has_unsaved_changes,
    });
    if state != reported.state {
        page::show(&state.to_string());
        reported.state = state;
    }
}

/// Notes go only to this page's own presenter, and into no address.
fn with_scene(link: Link, session: &Session, laboratory: &Laboratory, notes: bool) -> Result<Link> {
    let share = |scene: &Scene| {
        Shared::of(scene, Extras { notes, ..Extras::default() }).map(|shared| shared.scene)
    };
    let Link { story, scene, what_if, .. } =
        link::carrying(&session.script().scene, laboratory.forks(), share)?;
    Ok(Link { story, scene, what_if, ..link })
}

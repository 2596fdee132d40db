//! Tells the page what is on stage, for its address, its screen reader and the other tab.

use std::sync::Arc;

use bevy::prelude::*;
use serde_json::{Value, json};
use yarnscope_film::frame::Theme;
use yarnscope_host::bundled;
use yarnscope_lab::Forks;

use super::{Tab, voice::Voice, wish::Wish};
use crate::{
    page,
    window::{
        Session, explainer::Explainer, input::Input, keys::Focus, link, link::Link, mode::Mode,
        playhead::hold_s, pointer::Pointer, style, view::Controls,
    },
};

/// What was last said, and the parts of it that are slow to work out.
#[derive(Default)]
pub struct Reported {
    state: Value,
    what_if: (Forks, Option<String>),
    /// With the version of the script that it is of.
    scene: Option<(u64, String)>,
}

impl Reported {
    fn what_if(&mut self, session: &Session, forks: &Forks) -> Option<String> {
        let pointers = |forks: &Forks| Vec::from_iter(forks.values().map(Arc::as_ptr));
        if pointers(forks) != pointers(&self.what_if.0) {
            self.what_if = (forks.clone(), link::pack_forks(&session.script().scene, forks));
        }
        self.what_if.1.clone()
    }

    fn scene(&mut self, session: &Session) -> String {
        self.scene.take_if(|(version, _)| *version != session.script_version());
        let pack = || (session.script_version(), link::pack(&session.script().scene.to_ron()));
        self.scene.get_or_insert_with(pack).1.clone()
    }
}

pub fn report(
    session: Res<Session>,
    mode: Res<Mode>,
    input: Res<Input>,
    pointer: Res<Pointer>,
    tab: Res<Tab>,
    voice: Option<Res<Voice>>,
    wish: Option<Res<Wish>>,
    mut controls: ResMut<Controls>,
    mut reported: Local<Reported>,
) {
    let name = &session.script().scene.name;
    let is_in_page = bundled::text(name).is_some() || tab.published.as_ref() == Some(name);
    let mut link = link_to(&session, &mode, &tab);
    link.what_if = reported.what_if(&session, controls.laboratory.forks());
    link.compare = controls.laboratory.is_compared().then(String::new);
    let is_link_wanted = std::mem::take(&mut controls.exporter.is_link_wanted);
    if is_link_wanted {
        link.set_place(&session, true);
        let copied = match is_in_page {
            true => Ok(link.clone()),
            false => link.clone().carrying(&session.script().scene, controls.laboratory.forks()),
        };
        match copied {
            Ok(copied) => page::copy_link(&json!(copied).to_string()),
            Err(problem) => controls.notices.say(problem.message),
        }
    }
    // This goes to the speaker's tab, notes and all, and into no address.
    link.scene = (!is_in_page && mode.has_speaker_window).then(|| reported.scene(&session));
    let (playhead, timeline) = (session.playhead(), session.timeline());
    link.set_place(&session, !playhead.is_playing());
    let beat = &timeline.beats[session.beat_index()];
    let speech = voice.filter(|_| !tab.is_speaker).and_then(|voice| voice.speech(&session));
    let palette = session.look().theme.palette();
    let colours = [palette.tray, palette.text, palette.muted].map(|it| style::colour(it).to_hex());
    let mut state = json!({
        "link": link,
        "isInPage": is_in_page,
        "isSettled": wish.is_none() && !controls.laboratory.is_simulating(),
        "title": session.title(),
        "caption": (!mode.is_blank).then(|| timeline.words_of(session.beat_index())),
        "colours": colours,
        "isPlaying": playhead.is_playing(),
        "isHeld": session.at_s() == hold_s(beat),
        "speed": playhead.speed(),
        "speech": speech,
        "isBlank": mode.is_blank,
        "isPointing": mode.is_pointing,
        "pointer": pointer.speakers().filter(|_| tab.is_speaker),
        "isPresenting": mode.is_presenting,
        "isFullScreen": mode.is_full_screen,
        "hasSpeaker": mode.has_speaker_window,
        // Explain has no field of its own, so a paste there is a new question.
    "isTyping": input.focus == Focus::Typing && matches!(controls.explainer, Explainer::Closed),
        "hasUnsavedChanges": session.has_unsaved_changes,
    });
    if state != reported.state {
        reported.state = state.clone();
        state["playhead"] = json!(playhead);
        page::show(&state.to_string());
    }
}

fn link_to(session: &Session, mode: &Mode, tab: &Tab) -> Link {
    let view = match mode {
        _ if tab.is_speaker => "speaker",
        Mode { is_embedded: true, .. } => "embed",
        Mode { is_presenting: true, .. } => "present",
        Mode { is_gallery_open: true, .. } => "gallery",
        _ if session.is_panel_open => "lab",
        _ => "stage",
    };
    let (look, trace, focus) = (session.look(), &session.shot().trace, session.selection);
    Link {
        story: Some(session.script().scene.name.clone()),
        view: Some(view.into()),
        lang: Some(look.language.code().into()),
        theme: Some(if look.theme == Theme::Light { "light" } else { "dark" }.into()),
        queue: focus.queue.and_then(|id| Some(trace.queues.get(id.index())?.path.clone())),
        user: focus.user.and_then(|id| trace.users.get(id.index()).cloned()),
        app: focus.app.and_then(|id| Some(trace.apps.get(id.index())?.name.clone())),
        sliders: tab.sliders.clone(),
        ..Link::default()
    }
}

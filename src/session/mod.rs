//! What the window shows: the story, its look, and the place in it.

pub mod playhead;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::prelude::Resource;
use yarnscope_film::{
    frame::Look,
    story::{Focus, Shot, Story, Timeline},
};

pub use self::playhead::Command;
use self::playhead::Playhead;

/// A way of leaving the script, which would lose the laboratory's changes.
#[derive(Clone, Debug, PartialEq)]
pub enum Departure {
    Close,
    /// A file or a bundled name.
    Open(PathBuf),
    /// The script's file has changed on disk.
    Reload,
}

#[derive(Resource)]
pub struct Session {
    script: Arc<Story>,
    script_version: u64,
    on_stage: Arc<Story>,
    look: Look,
    playhead: Playhead,
    /// The departure, and whether it may go ahead.
    departure: Option<(Departure, bool)>,
    notice: Option<String>,
    /// Holds departures back until they are confirmed.
    pub has_unsaved_changes: bool,
    /// A playing time of the story on stage, marked on the scrubber.
    pub first_difference_s: Option<f64>,
    pub is_panel_open: bool,
    /// The queue, user or app that the laboratory wants the stage to show.
    pub selection: Focus,
    /// Shows each beat as it ends, with none of its motion.
    pub reduces_motion: bool,
}

impl Session {
    pub fn new(script: Arc<Story>, look: Look) -> Self {
        Self {
            on_stage: script.clone(),
            script,
            script_version: 0,
            look,
            playhead: Playhead::default(),
            departure: None,
            notice: None,
            has_unsaved_changes: false,
            first_difference_s: None,
            selection: Focus::default(),
            is_panel_open: false,
            reduces_motion: false,
        }
    }

    /// The story as its file tells it.
    pub fn script(&self) -> &Arc<Story> {
        &self.script
    }

    /// Changes whenever a scene is opened or reloaded.
    pub fn script_version(&self) -> u64 {
        self.script_version
    }

    /// The story on stage: the script, or a fork of it.
    pub fn story(&self) -> &Arc<Story> {
        &self.on_stage
    }

    pub fn timeline(&self) -> &Timeline {
        self.on_stage.timeline(self.look.language)
    }

    pub fn shot(&self) -> &Shot {
        self.timeline().shot_at(self.at_s())
    }

    pub fn look(&self) -> Look {
        self.look
    }

    pub fn at_s(&self) -> f64 {
        self.playhead.at_s()
    }

    pub fn beat_index(&self) -> usize {
        self.timeline().beat_index_at(self.at_s())
    }

    /// The script's file without its folders, or its bundled name.
    pub fn short_name(&self) -> String {
        let name = Path::new(&self.script.scene.name);
        name.file_name().unwrap_or(name.as_os_str()).to_string_lossy().into()
    }

    pub fn title(&self) -> String {
        let title = self.script.scene.title.as_ref();
        title.map_or_else(|| self.short_name(), |title| title.get(self.look.language).into())
    }

    pub fn playhead(&self) -> &Playhead {
        &self.playhead
    }

    pub fn command(&mut self, command: Command) {
        self.playhead.apply(command, self.on_stage.timeline(self.look.language));
    }

    #[cfg(target_family = "wasm")]
    pub fn set_playhead(&mut self, playhead: Playhead) {
        self.playhead = playhead;
    }

    pub fn advance(&mut self, elapsed_s: f64) {
        self.playhead.advance(elapsed_s, self.on_stage.timeline(self.look.language));
    }

    pub fn set_looping(&mut self, is_looping: bool) {
        self.playhead.is_looping = is_looping;
    }

    /// Puts a fork, or the script again, on stage at the same place.
    pub fn show(&mut self, story: Arc<Story>) {
        let language = self.look.language;
        self.playhead.carry_over(self.on_stage.timeline(language), story.timeline(language));
        self.on_stage = story;
        // Its ids belong to the story that has left the stage.
        self.selection = Focus::default();
    }

    pub fn set_look(&mut self, look: Look) {
        let [from, to] = [self.look, look].map(|look| self.on_stage.timeline(look.language));
        if look.language != self.look.language {
            self.playhead.carry_over_by_beat(from, to);
            self.first_difference_s = self.first_difference_s.map(|at_s| from.carry_over(at_s, to));
        }

        self.look = look;
    }

    /// Replaces the script, and any fork of it, at the same place.
    pub fn set_script(&mut self, script: Arc<Story>) {
        let [from, to] = [&self.on_stage, &script].map(|story| story.timeline(self.look.language));
        self.playhead.carry_over_by_beat(from, to);
        self.on_stage = script.clone();
        self.script = script;
        self.script_version += 1;
        self.has_unsaved_changes = false;
        self.first_difference_s = None;
    }

    /// Shows a line over the stage for a few seconds.
    pub fn notify(&mut self, notice: String) {
        self.notice = Some(notice);
    }

    pub fn take_notice(&mut self) -> Option<String> {
        self.notice.take()
    }

    pub fn depart(&mut self, departure: Departure) {
        self.departure = Some((departure, !self.has_unsaved_changes));
    }

    /// The departure that waits for the user's answer.
    pub fn held_departure(&self) -> Option<&Departure> {
        self.departure.as_ref().filter(|(_, is_allowed)| !is_allowed).map(|(held, _)| held)
    }

    pub fn confirm_departure(&mut self) {
        if let Some((_, is_allowed)) = &mut self.departure {
            *is_allowed = true;
        }
    }

    pub fn cancel_departure(&mut self) {
        self.departure = None;
    }

    pub fn is_departing(&self) -> bool {
        self.departure.is_some()
    }

    pub fn may_depart(&self) -> bool {
        self.is_departing() && self.held_departure().is_none()
    }

    pub fn take_departure(&mut self) -> Option<Departure> {
        self.departure.take_if(|(_, is_allowed)| *is_allowed).map(|(departure, _)| departure)
    }
}

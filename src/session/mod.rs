//! What the window shows: the story, its look, and the place in it.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};
use yarnscope_film::story::{Playhead, Screening};

use bevy::prelude::Resource;
use yarnscope_film::{
    frame::Look,
    story::{Focus, Shot, Story, Timeline},
};

pub use yarnscope_film::story::Command;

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
    /// Of the story on stage: the script, a fork of it, or a quiz on either.
    pub screening: Screening,
    look: Look,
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
    /// Whoever changes anything is a passer-by, who is not asked to save it.
    pub is_in_booth: bool,
}

impl Session {
    pub fn new(script: Arc<Story>, look: Look) -> Self {
        Self {
            screening: Screening::new(script.clone(), look.language),
            script,
            script_version: 0,
            look,
            is_in_booth: false,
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
        self.screening.story()
    }

    pub fn timeline(&self) -> &Timeline {
        self.screening.timeline()
    }

    pub fn shot(&self) -> &Shot {
        self.screening.shot()
    }

    pub fn look(&self) -> Look {
        self.look
    }

    pub fn at_s(&self) -> f64 {
        self.screening.at_s()
    }

    pub fn beat_index(&self) -> usize {
        self.screening.beat_index()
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
        &self.screening.playhead
    }

    pub fn command(&mut self, command: Command) {
        self.screening.command(command);
    }

    pub fn advance(&mut self, elapsed_s: f64) {
        self.screening.advance(elapsed_s);
    }

    pub fn set_looping(&mut self, is_looping: bool) {
        self.screening.playhead.is_looping = is_looping;
    }

    /// Puts a fork, or the script again, on stage at the same place.
    pub fn show(&mut self, story: Arc<Story>) {
        self.screening.show(story);
        // Its ids belong to the story that has left the stage.
        self.selection = Focus::default();
    }

    pub fn set_look(&mut self, look: Look) {
        let [from, to] =
            [self.look, look].map(|look| self.screening.story().timeline(look.language));
        if look.language != self.look.language {
            self.first_difference_s = self.first_difference_s.map(|at_s| from.carry_over(at_s, to));
        }

        self.screening.set_language(look.language);
        self.look = look;
    }

    /// Replaces the script, and any fork of it, at the same place.
    pub fn set_script(&mut self, script: Arc<Story>) {
        self.screening.reload(script.clone());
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
        self.departure = Some((departure, !self.has_unsaved_changes || self.is_in_booth));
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

//! Joins the experiment to the session: edits go in, and forks go on stage.

use std::{collections::BTreeMap, sync::Arc};
use yarnscope_lab::{Change, posing_runs};

use bevy_egui::egui::Context;
use yarnscope_core::{error::Problem, scene::Run};
use yarnscope_film::story::Story;
use yarnscope_lab::{Difference, Edit, Experiment, Forker, Order, Place, Setting};

use super::bookmark::Bookmark;
use crate::session::{Command, Session};

#[derive(Default)]
pub struct Editor {
    pub experiment: Experiment,
    /// Why the last edit was refused.
    pub problem: Option<Problem>,
    pub is_compared: bool,
    forker: Forker,
    /// Of the fork on stage.
    changes: BTreeMap<usize, Change>,
    drag: Option<Drag>,
    /// Where the playhead goes once the fork is on stage.
    arrival: Option<Arrival>,
    /// Where the user last left the playhead, and the playing time that has stood for it since.
    anchor: Option<(Bookmark, f64)>,
    /// Where the script was left.
    exit: Option<Bookmark>,
    /// Whether the playhead goes to `exit` once the script is on stage.
    is_returning: bool,
    /// The card from which a run was chosen, and that run.
    visit: Option<(Bookmark, usize)>,
    /// Where the playhead goes in place of `exit`.
    card: Option<Bookmark>,
    edit_count: u64,
}

/// A drag keeps to the run and the place where it began, though the story plays on.
struct Drag {
    setting: Setting,
    run: usize,
    place: Place,
    last: Option<Edit>,
}

struct Arrival {
    run: usize,
    step: usize,
    plays_on: bool,
}

/// The playhead's place in the run on stage.
pub fn place(session: &Session) -> Place {
    let shot = session.shot();
    Place::of(&session.story().scene.runs[shot.run], &shot.trace, shot.moment)
}

impl Editor {
    /// The run on stage with every edit, including any that are still being simulated.
    pub fn run<'a>(&'a self, session: &'a Session) -> &'a Run {
        self.experiment.run(&session.script().scene, session.shot().run)
    }

    pub fn is_busy(&self) -> bool {
        self.forker.is_busy()
    }

    pub fn edit_count(&self) -> u64 {
        self.edit_count
    }

    pub fn change(&self, run: usize) -> Option<&Change> {
        self.changes.get(&run)
    }

    /// In the run on stage if that is a fork, or else in the first that differs.
    pub fn difference(&self, session: &Session) -> Option<(usize, Difference)> {
        let own = self.changes.get_key_value(&session.shot().run);
        let (run, change) =
            own.or_else(|| self.changes.iter().find(|it| it.1.difference.is_some()))?;
        Some((*run, change.difference?))
    }

    pub fn edit(&mut self, edit: &Edit, session: &mut Session) {
        self.end_drag();
        self.apply(edit, session.shot().run, place(session), session);
    }

    /// An edit from a slider that is held down.
    pub fn drag(&mut self, setting: &Setting, edit: Edit, session: &mut Session) {
        let mut drag =
            self.drag.take().filter(|drag| drag.setting == *setting).unwrap_or_else(|| {
                self.end_drag();
                self.experiment.set_dragging(true);
                let (run, place) = (session.shot().run, place(session));
                Drag { setting: setting.clone(), run, place, last: None }
            });
        if drag.last.as_ref() != Some(&edit) {
            self.apply(&edit, drag.run, drag.place, session);
            drag.last = Some(edit);
        }
        self.drag = Some(drag);
    }

    fn end_drag(&mut self) {
        self.drag = None;
        self.experiment.set_dragging(false);
    }

    fn apply(&mut self, edit: &Edit, run: usize, place: Place, session: &mut Session) {
        self.edit_count += 1;
        match self.experiment.apply(&session.script().scene, run, edit, place) {
            Ok(step) => {
                self.changed(session);
                let plays_on = !matches!(edit, Edit::ChangeFromNow(..));
                self.arrival = step.map(|step| Arrival { run, step, plays_on });
            }
            Err(problem) => self.problem = Some(problem),
        }
    }

    pub fn undo(&mut self, session: &mut Session) {
        self.step_history(Experiment::undo, session);
    }

    pub fn redo(&mut self, session: &mut Session) {
        self.step_history(Experiment::redo, session);
    }

    /// Goes from a card to a run, until `back_to_script`.
    pub fn visit(&mut self, at_s: f64, session: &mut Session) {
        let card = Bookmark::here(session);
        session.command(Command::Seek(at_s));
        self.visit = Some((card, session.shot().run));
    }

    pub fn is_visiting(&self, session: &Session) -> bool {
        self.visit.as_ref().is_some_and(|(_, run)| *run == session.shot().run)
    }

    pub fn back_to_script(&mut self, session: &mut Session) {
        let is_visiting = self.is_visiting(session);
        let card = self.visit.take().filter(|_| is_visiting).map(|(card, _)| card);
        if self.experiment.forks().is_empty() {
            self.problem = None;
            card.inspect(|card| card.go(session));
            return;
        }
        self.is_compared = false;
        self.step_history(Experiment::back_to_script, session);
        self.card = card;
    }

    fn step_history(&mut self, step: fn(&mut Experiment), session: &mut Session) {
        self.end_drag();
        let was_forked = !self.experiment.forks().is_empty();
        step(&mut self.experiment);
        self.changed(session);
        self.is_returning = was_forked && self.experiment.forks().is_empty();
    }

    pub fn toggle_comparison(&mut self, session: &mut Session) {
        let forks = self.experiment.forks();
        let Some(&first) = forks.keys().next() else { return };
        self.is_compared = !self.is_compared;
        // Only a fork has something to stand beside it.
        if self.is_compared && !forks.contains_key(&session.shot().run) {
            let start_s = session.timeline().time_of(first, Default::default());
            session.command(Command::Seek(session.first_difference_s.unwrap_or(start_s)));
        }
        self.changed(session);
    }

    pub fn changed(&mut self, session: &mut Session) {
        (self.problem, self.arrival, self.card, self.is_returning) = (None, None, None, false);
        // An attempt at a challenge is a few knobs, and no work to lose.
        let is_posed =
            |run: &usize| posing_runs(&session.script().scene).any(|posing| posing == *run);
        session.has_unsaved_changes =
            self.experiment.has_unsaved_changes() && !self.experiment.forks().keys().all(is_posed);
        let (script, forks) = (session.script().clone(), self.experiment.forks().clone());
        self.forker.order(Order { script, forks, is_compared: self.is_compared, plays_on: true });
    }

    /// Puts on stage whatever has been simulated by now.
    pub fn settle(&mut self, context: &Context, session: &mut Session) {
        // The update with the release may also bring the drag's last move.
        let is_held =
            context.input(|input| input.pointer.primary_down() || input.pointer.primary_released());
        if self.drag.is_some() && !is_held {
            self.end_drag();
        }
        while let Some(outcome) = self.forker.poll() {
            let is_latest = !self.forker.is_busy();
            match outcome {
                Ok(forked) => {
                    self.show(forked.story, session);
                    self.changes = forked.changes;
                    if is_latest {
                        self.experiment.mark_good();
                        self.arrive(session);
                    }
                }
                Err(problem) if is_latest => {
                    self.experiment.roll_back();
                    self.changed(session);
                    self.problem = Some(problem);
                }
                Err(_) => {}
            }
            context.request_repaint();
        }
        session.first_difference_s = self
            .difference(session)
            .filter(|_| !session.screening.is_quiz())
            .map(|(run, difference)| {
                let (script, fork) = (&self.changes[&run].baseline, &session.story().traces[run]);
                session.timeline().time_of(run, difference.moment(script, fork))
            });
    }

    /// Carrying the playhead from each fork to the next would let it drift under a slider, so
    /// it is carried from where the user left it.
    fn show(&mut self, story: Arc<Story>, session: &mut Session) {
        if Arc::ptr_eq(&story, session.story()) {
            return;
        }
        let here = Bookmark::here(session);
        if Arc::ptr_eq(session.story(), session.script()) {
            self.exit = Some(here.clone());
        }
        let anchor = self.anchor.take().filter(|(_, at_s)| *at_s == session.at_s());
        session.show(story);
        let anchor = anchor.map(|(anchor, _)| anchor).inspect(|anchor| anchor.go(session));
        self.anchor = Some((anchor.unwrap_or(here), session.at_s()));
    }

    fn arrive(&mut self, session: &mut Session) {
        if std::mem::take(&mut self.is_returning)
            && let Some(exit) = self.exit.take().filter(|exit| exit.run() == session.shot().run)
        {
            exit.go(session);
        }
        if let Some(card) = self.card.take() {
            card.go(session);
        }
        let Some(Arrival { run, step, plays_on }) = self.arrival.take() else { return };
        let timeline = session.timeline();
        let at_s = timeline.time_of(run, session.story().traces[run].steps[step].end);
        let last = timeline.cues.iter().rfind(|cue| cue.shot.run == run);
        let end_s = last.map_or(at_s, |cue| cue.rest_s());
        session.command(Command::Seek(at_s));
        if plays_on {
            session.command(Command::PlayUntil(end_s));
        }
    }
}

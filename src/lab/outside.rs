//! The laboratory as a page sees it: a what-if and a selection that a link holds.

use yarnscope_core::{error::Problem, trace::Subject};
use yarnscope_lab::{Forks, Pick};

use super::Laboratory;
use crate::session::Session;

impl Laboratory {
    pub fn forks(&self) -> &Forks {
        self.editor.experiment.forks()
    }

    pub fn is_compared(&self) -> bool {
        self.editor.is_compared && !self.forks().is_empty()
    }

    pub fn is_simulating(&self) -> bool {
        self.editor.is_busy()
    }

    /// Why the last what-if could not be simulated.
    pub fn take_refusal(&mut self) -> Option<Problem> {
        self.editor.problem.take()
    }

    /// Takes these forks in place of its own, as one edit.
    pub fn adopt(&mut self, forks: Forks, is_compared: bool, session: &mut Session) {
        if self.script_version != Some(session.script_version()) {
            self.start_afresh(session);
        }
        if (&forks, is_compared) != (self.forks(), self.is_compared()) {
            self.editor.experiment.replace(forks);
            self.editor.experiment.mark_saved();
            self.editor.is_compared = is_compared;
            self.editor.changed(session);
        }
    }

    pub fn select(&mut self, subject: Subject, session: &Session) {
        self.selection.select(subject, session);
    }

    pub fn pick(&self, session: &Session) -> Option<Pick> {
        Some(Pick::of(
            self.selection.picked(session)?,
            &session.shot().trace,
            session.shot().moment,
        ))
    }
}

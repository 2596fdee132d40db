//! The changes made to a script: checked, undoable, and saved or not.

use std::{collections::BTreeMap, sync::Arc};

use yarnscope_core::{
    error::Result,
    scene,
    scene::{Run, Scene},
};

use super::{Edit, Place, history::History};

/// The runs that differ from the script's, by index.
pub type Forks = BTreeMap<usize, Arc<Run>>;

#[derive(Default)]
pub struct Experiment {
    history: History<Forks>,
    /// The history as it was when a drag began.
    before_drag: Option<History<Forks>>,
    /// The history as it was when its present last simulated without an error.
    last_good: History<Forks>,
    saved: Forks,
}

impl Experiment {
    pub fn forks(&self) -> &Forks {
        self.history.present()
    }

    pub fn run<'a>(&'a self, script: &'a Scene, index: usize) -> &'a Run {
        self.forks().get(&index).map_or(&script.runs[index], Arc::as_ref)
    }

    /// Returns the index of the step that the edit inserted. One that would make the run invalid
    /// changes nothing.
    pub fn apply(
        &mut self,
        script: &Scene,
        index: usize,
        edit: &Edit,
        place: Place,
    ) -> Result<Option<usize>> {
        let mut history = self.before_drag.as_ref().unwrap_or(&self.history).clone();
        let mut forks = history.present().clone();
        let scripted = &script.runs[index];
        let mut run = forks.remove(&index).map_or_else(|| scripted.clone(), Arc::unwrap_or_clone);
        let step = edit.apply(&mut run, scripted, place);
        if run != *scripted {
            scene::check_run(&run)?;
            forks.insert(index, Arc::new(run));
        }
        history.push(forks);
        self.history = history;
        Ok(step)
    }

    /// Until the drag ends each edit replaces the one before, so one undo takes back all of it.
    pub fn set_dragging(&mut self, is_dragging: bool) {
        if is_dragging != self.before_drag.is_some() {
            self.before_drag = is_dragging.then(|| self.history.clone());
        }
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub fn undo(&mut self) {
        self.before_drag = None;
        self.history.undo();
    }

    pub fn redo(&mut self) {
        self.before_drag = None;
        self.history.redo();
    }

    /// Can be undone like any edit.
    pub fn back_to_script(&mut self) {
        self.replace(Forks::new());
    }

    pub fn replace(&mut self, forks: Forks) {
        self.before_drag = None;
        self.history.push(forks);
    }

    pub fn mark_good(&mut self) {
        self.last_good = self.history.clone();
    }

    /// Forgets the edits since `mark_good`.
    pub fn roll_back(&mut self) {
        self.history = self.last_good.clone();
    }

    pub fn mark_saved(&mut self) {
        self.saved = self.forks().clone();
    }

    pub fn has_unsaved_changes(&self) -> bool {
        !self.forks().is_empty() && *self.forks() != self.saved
    }
}

//! The laboratory as a page sees it: a what-if that comes from a link, and a few chosen sliders.

use bevy_egui::egui::Ui;
#[cfg(target_family = "wasm")]
use yarnscope_core::error::Problem;
#[cfg(target_family = "wasm")]
use yarnscope_core::trace::Subject;
#[cfg(target_family = "wasm")]
use yarnscope_lab::Forks;

use super::{LabKey, Laboratory, parts};
use crate::session::Session;

#[cfg(target_family = "wasm")]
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
}

impl Laboratory {
    /// Only the settings with these names, of the selected queue or of the cluster.
    pub fn sliders_ui(&mut self, ui: &mut Ui, names: &[String], session: &mut Session) {
        let language = session.look().language;
        ui.spacing_mut().scroll = parts::scroll_style();
        ui.horizontal(|ui| {
            ui.heading(phrase!(language, "lab-what-if"));
            let back = parts::small_button(phrase!(language, "footer-back-script"));
            if !self.editor.experiment.forks().is_empty() && ui.add(back).clicked() {
                self.on_key(LabKey::BackToScript, session);
            }
        });
        let Some(queue) = self.selection.queue(session) else {
            ui.weak(phrase!(language, "lab-no-cluster-stage"));
            return;
        };
        let edits = self.editor.edit_count();
        let path = session.shot().trace.queues[queue.index()].path.clone();
        parts::scroll("chosen settings").show(ui, |ui| {
            self.what_if.named_ui(ui, names, &mut self.editor, queue, session);
            if let Some(problem) = &self.editor.problem {
                ui.colored_label(ui.visuals().error_fg_color, &problem.message);
            }
        });
        if self.editor.edit_count() != edits {
            self.selection.keep_queue(path, session);
        }
        self.editor.settle(ui.ctx(), session);
    }
}

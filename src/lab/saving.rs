//! Save As, and the question before unsaved changes are lost.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{Align, Context, Layout, Ui};
use yarnscope_core::error::Problem;
use yarnscope_host::output;
use yarnscope_lab::save;

use super::editor::Editor;
use crate::{
    session::{Departure, Session},
    widgets::{FileChooser, button, dialog, primary_button},
};

const DIALOG_WIDTH: f32 = 680.0;

#[derive(Default)]
pub struct Saving {
    chooser: FileChooser,
    phase: Phase,
    last_path: Option<PathBuf>,
}

#[derive(Default)]
enum Phase {
    #[default]
    Idle,
    Choosing,
    /// The chosen file is hand-written.
    Warning(PathBuf),
    Failed(Problem),
}

/// From right to left, the first being the one that the dialog leads to. Returns which was clicked.
fn answers_ui(ui: &mut Ui, answers: &[&str]) -> Option<usize> {
    ui.add_space(16.0);
    let row = |ui: &mut Ui| {
        let is_clicked = |(index, text): &(usize, &&str)| {
            if *index == 0 { primary_button(ui, text) } else { button(ui, text) }.clicked()
        };
        answers.iter().enumerate().filter(is_clicked).last().map(|(index, _)| index)
    };
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), row).inner).inner
}

/// Esc, or a click outside, gives the answer at index `cancel`.
fn ask(
    context: &Context,
    title: &str,
    text: &str,
    answers: &[&str],
    cancel: usize,
) -> Option<usize> {
    let response = dialog(context, title, DIALOG_WIDTH, |ui| {
        ui.label(text);
        answers_ui(ui, answers)
    });
    let answer = response.inner.or(response.should_close().then_some(cancel));
    answer.inspect(|_| context.request_repaint())
}

#[cfg(not(target_family = "wasm"))]
fn write(path: &Path, text: &str) -> Result<(), Problem> {
    output::write(path, text.as_bytes()).map(drop)
}

#[cfg(target_family = "wasm")]
fn write(path: &Path, text: &str) -> Result<(), Problem> {
    crate::page::download(&path.file_name().unwrap_or_default().to_string_lossy(), text.as_bytes());
    Ok(())
}

impl Saving {
    pub fn begin(&mut self, session: &Session) {
        let path =
            self.last_path.clone().unwrap_or_else(|| save::suggested_path(&session.script().scene));
        self.chooser.save(session.look().language, &path);
        self.phase = Phase::Choosing;
    }

    pub fn ui(&mut self, context: &Context, editor: &mut Editor, session: &mut Session) {
        let language = session.look().language;
        match &self.phase {
            Phase::Idle => self.departure_ui(context, session),
            Phase::Choosing => match self.chooser.ui(context) {
                Some(path) if output::is_foreign(&path) => self.phase = Phase::Warning(path),
                Some(path) => self.write(path, editor, session),
                None if self.chooser.is_open() => {}
                None => self.phase = Phase::Idle,
            },
            Phase::Warning(path) => {
                let title = phrase!(language, "saving-replace-hand-written");
                let name = path.display();
                let text = tr!(language, "saving-was-not-saved", name);
                let answers = [
                    phrase!(language, "saving-choose-another-name"),
                    phrase!(language, "saving-replace"),
                ];
                match ask(context, title, &text, &answers, 0) {
                    Some(0) => self.begin(session),
                    Some(_) => self.write(path.clone(), editor, session),
                    None => {}
                }
            }
            Phase::Failed(problem) => {
                let title = phrase!(language, "saving-fork-was-not");
                if ask(context, title, &problem.message, &[phrase!(language, "saving-ok")], 0)
                    .is_some()
                {
                    self.phase = Phase::Idle;
                }
            }
        }
    }

    fn departure_ui(&mut self, context: &Context, session: &mut Session) {
        let language = session.look().language;
        let text = match session.held_departure() {
            None => return,
            Some(Departure::Close) => {
                phrase!(language, "saving-closing-loses-your")
            }
            Some(Departure::Open(_)) => phrase!(language, "saving-opening-another-scene"),
            Some(Departure::Reload) => phrase!(language, "saving-scenes-file-changed"),
        };
        let title = phrase!(language, "saving-save-fork-first");
        let answers = [
            phrase!(language, "footer-save"),
            phrase!(language, "saving-dont-save"),
            phrase!(language, "reshape-cancel"),
        ];
        match ask(context, title, text, &answers, 2) {
            Some(0) => self.begin(session),
            Some(1) => session.confirm_departure(),
            Some(_) => session.cancel_departure(),
            None => {}
        }
    }

    /// Saves the runs that were changed or, if none was, the one on stage.
    fn write(&mut self, path: PathBuf, editor: &mut Editor, session: &mut Session) {
        let forks = editor.experiment.forks();
        let on_stage = forks.is_empty().then(|| editor.run(session));
        let text = save::fork_text(forks.values().map(AsRef::as_ref).chain(on_stage));
        if let Err(problem) = write(&path, &text) {
            self.phase = Phase::Failed(problem);
            return;
        }
        editor.experiment.mark_saved();
        session.has_unsaved_changes = false;
        session.confirm_departure();
        let name = path.display();
        session.notify(tr!(session.look().language, "saving-saved", name));
        (self.phase, self.last_path) = (Phase::Idle, Some(path));
    }
}

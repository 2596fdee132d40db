//! `explain` in the window: of the run on stage, or of a diagnostic that was dropped or pasted.

use bevy_egui::egui::{self, Context, RichText};
use yarnscope_core::{error::Result, scene::Run};
use yarnscope_host::jobs::Job;
use yarnscope_operator::explain::{Explanation, Inquiry, explain_run};
use yarnscope_words::Language;

use super::{Session, host, widgets};

#[derive(Default)]
pub enum Explainer {
    #[default]
    Closed,
    Working(Job<String>),
    Showing(String),
}

fn plain_text(explanation: &Explanation, language: Language) -> String {
    anstream::adapter::strip_str(&explanation.to_text(language)).to_string()
}

/// This searches for a fix, which can take seconds.
pub fn report_on(run: &Run, language: Language) -> Result<String> {
    Ok(plain_text(&explain_run(run, Inquiry::new(language))?, language))
}

impl Explainer {
    pub fn of_stage(session: &Session) -> Self {
        let run = session.story().scene.runs[session.shot().run].clone();
        Self::Working(host::explain(run, session.look().language))
    }

    pub fn of(explanation: &Explanation, language: Language) -> Self {
        Self::Showing(plain_text(explanation, language))
    }

    pub fn ui(&mut self, context: &Context, language: Language) {
        if let Self::Working(job) = self
            && let Some(outcome) = job.outcome()
        {
            *self = Self::Showing(outcome.unwrap_or_else(|problem| problem.to_string()));
        }
        let text = match self {
            Self::Closed => return,
            Self::Working(_) => None,
            Self::Showing(text) => Some(text.as_str()),
        };
        let title = phrase!(language, "explainer-why-waits");
        let dialog = widgets::dialog(context, title, 1300.0, |ui| {
            let height = (context.content_rect().height() - 260.0).max(80.0);
            let scroll =
                egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height);
            scroll.show(ui, |ui| match text {
                Some(text) => {
                    ui.add(egui::Label::new(RichText::new(text).monospace()).selectable(true))
                }
                None => ui.weak(phrase!(language, "explainer-simulating-fixes")),
            });
            ui.add_space(12.0);
            ui.horizontal(|ui| {
                let close = widgets::primary_button(ui, phrase!(language, "explainer-close"));
                if let Some(text) = text
                    && widgets::button(ui, phrase!(language, "inspector-copy")).clicked()
                {
                    context.copy_text(text.into());
                }
                close.clicked()
            })
            .inner
        });
        if dialog.inner || dialog.should_close() {
            *self = Self::Closed;
        }
    }
}

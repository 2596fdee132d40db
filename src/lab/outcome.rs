//! What came of the last edit: how the fork differs, or why it was refused.

use bevy_egui::egui::{
    Button, Color32, CursorIcon, Frame, Label, RichText, Sense, Sides, Ui, vec2,
};
use yarnscope_core::error::Problem;

use super::{
    actions::is_sandbox,
    editor::Editor,
    parts::{Inks, dismiss_button, enabled_button},
};
use crate::{
    session::{Command, Session},
    widgets::style::{BODY_SIZE, HEADING_SIZE, SMALL_SIZE, bold},
};

/// In one sentence, for the run on stage.
pub fn sentence(editor: &Editor, session: &Session) -> Option<String> {
    Some(editor.change(session.shot().run)?.gains.sentence(session.look().language))
}

/// True when the user asks to go back to the script.
pub fn outcome_ui(ui: &mut Ui, editor: &mut Editor, session: &mut Session) -> bool {
    ui.spacing_mut().button_padding.x = 8.0;
    if let Some(problem) = &editor.problem {
        if problem_ui(ui, problem, session) {
            editor.problem = None;
        }
    } else if !editor.experiment.forks().is_empty() {
        return fork_ui(ui, editor, session);
    } else if editor.is_visiting(session) {
        let text = phrase!(session.look().language, "footer-back-card");
        return ui.add(enabled_button(text, true)).on_hover_text("R").clicked();
    } else if is_sandbox(session) {
        suggestions_ui(ui, session);
    }
    false
}

pub fn card<T>(ui: &mut Ui, fill: Color32, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let shown =
        Frame::new().fill(fill).corner_radius(8).inner_margin(vec2(14.0, 10.0)).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 4.0;
            contents(ui)
        });
    shown.inner
}

fn suggestions_ui(ui: &mut Ui, session: &Session) {
    let text = phrase!(session.look().language, "footer-try-submit-app");
    card(ui, Inks::of(session).what_if_wash, |ui| ui.small(text));
}

/// True when it is dismissed.
fn problem_ui(ui: &mut Ui, problem: &Problem, session: &Session) -> bool {
    let inks = Inks::of(session);
    card(ui, inks.refusal_wash, |ui| {
        let heading = phrase!(session.look().language, "footer-change-was-not");
        let heading = RichText::new(heading).font(bold(BODY_SIZE)).color(inks.refusal);
        let (_, dismiss) =
            Sides::new().show(ui, |ui| ui.label(heading), |ui| dismiss_button(ui, inks));
        let message = ui.small(problem.message.replace('`', ""));
        if let Some(help) = &problem.help {
            message.on_hover_text(help);
        }
        dismiss.clicked()
    })
}

/// True when "Back to script" is clicked.
fn fork_ui(ui: &mut Ui, editor: &Editor, session: &mut Session) -> bool {
    let (language, inks) = (session.look().language, Inks::of(session));
    let line = match editor.difference(session) {
        _ if editor.is_busy() => phrase!(language, "footer-simulating").into(),
        Some((run, difference)) => editor.change(run).map_or(String::new(), |change| {
            difference.describe(&change.baseline, &session.story().traces[run], language)
        }),
        None => phrase!(language, "footer-every-decision-same").into(),
    };
    card(ui, inks.what_if_wash, |ui| {
        let heading = RichText::new(phrase!(language, "footer-differs-from-script"));
        let back = RichText::new(phrase!(language, "footer-back-script")).size(SMALL_SIZE);
        let (_, back) = Sides::new().show(
            ui,
            |ui| ui.label(heading.font(bold(BODY_SIZE)).color(inks.what_if)),
            |ui| ui.add(Button::new(back.color(inks.panel)).fill(inks.what_if)).on_hover_text("R"),
        );
        sentence(editor, session)
            .into_iter()
            .for_each(|text| _ = ui.label(RichText::new(text).font(bold(HEADING_SIZE))));
        let line = ui.add(Label::new(RichText::new(line).small()).sense(Sense::click()));
        if let Some(at_s) = session.first_difference_s {
            let hint = phrase!(language, "footer-first-decision-differs");
            if line.on_hover_cursor(CursorIcon::PointingHand).on_hover_text(hint).clicked() {
                session.command(Command::Seek(at_s));
            }
        }
        back.clicked()
    })
}

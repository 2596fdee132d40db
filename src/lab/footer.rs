//! The foot of the panel: how the fork differs or why an edit was refused, and the history.

use bevy_egui::egui::{
    Button, Color32, CursorIcon, Frame, Label, RichText, Sense, Sides, Ui, vec2,
};
use yarnscope_core::error::Problem;

use super::{
    LabKey,
    actions::is_sandbox,
    editor::Editor,
    parts::{CONTROL_HEIGHT, Inks, dismiss_button, enabled_button},
};
use crate::{
    session::{Command, Session},
    widgets::style::{BODY_SIZE, SMALL_SIZE, bold},
};

/// Returns the key whose button was clicked.
pub fn footer_ui(ui: &mut Ui, editor: &mut Editor, session: &mut Session) -> Option<LabKey> {
    ui.add_space(8.0);
    ui.spacing_mut().button_padding.x = 8.0;
    let mut is_back = false;
    if let Some(problem) = &editor.problem {
        if problem_ui(ui, problem, session) {
            editor.problem = None;
        }
    } else if !editor.experiment.forks().is_empty() {
        is_back = fork_ui(ui, editor, session);
    } else if editor.is_visiting(session) {
        let text = phrase!(session.look().language, "footer-back-card");
        is_back = ui.add(enabled_button(text, true)).on_hover_text("R").clicked();
    } else if is_sandbox(session) {
        suggestions_ui(ui, session);
    }
    buttons_ui(ui, editor, session).or(is_back.then_some(LabKey::BackToScript))
}

fn card<T>(ui: &mut Ui, fill: Color32, contents: impl FnOnce(&mut Ui) -> T) -> T {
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
        Some((run, difference)) => difference.describe(
            &session.script().traces[run],
            &session.story().traces[run],
            language,
        ),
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

fn buttons_ui(ui: &mut Ui, editor: &Editor, session: &Session) -> Option<LabKey> {
    let (language, experiment) = (session.look().language, &editor.experiment);
    let is_forked = !experiment.forks().is_empty();
    let compare_hint = phrase!(language, "footer-shows-script-beside");
    let buttons = [
        (LabKey::Undo, phrase!(language, "footer-undo"), "Ctrl+Z", experiment.can_undo(), 0.2),
        (LabKey::Redo, phrase!(language, "footer-redo"), "Ctrl+Y", experiment.can_redo(), 0.2),
        (LabKey::Compare, phrase!(language, "footer-compare"), compare_hint, is_forked, 0.29),
        (LabKey::SaveAs, phrase!(language, "footer-save"), "Ctrl+S", true, 0.31),
    ];
    let mut clicked = None;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 8.0;
        let width = ui.available_width() - 3.0 * 8.0 - 1.0;
        for (key, text, hint, is_enabled, share) in buttons {
            let is_down = key == LabKey::Compare && is_forked && editor.is_compared;
            let button = enabled_button(text, is_enabled).selected(is_down);
            let size = vec2(width * share, CONTROL_HEIGHT + 2.0);
            let response = ui.add_enabled_ui(is_enabled, |ui| ui.add_sized(size, button)).inner;
            if response.on_hover_text(hint).clicked() {
                clicked = Some(key);
            }
        }
    });
    clicked
}

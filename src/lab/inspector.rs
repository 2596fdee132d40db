//! Draws the inspector's report.

use bevy_egui::egui::CollapsingHeader;
use bevy_egui::egui::{
    Align, Align2, Frame, Label, Layout, Pos2, RichText, Sense, Shape, Sides, Stroke, Ui, pos2,
    vec2,
};
use yarnscope_core::trace::{Moment, Outcome, Subject};
use yarnscope_lab::{Edit, GateRow, Link, Report, Row, Stress};
use yarnscope_words::Language;

use super::{
    parts::{self, INSET, Inks, Memo, paint, wrapped},
    selection::{Selection, inspector},
};
use crate::{
    session::{Command, Session},
    widgets::style::{BODY_SIZE, RADIUS, SMALL_SIZE, bold, regular},
};

const BADGE_RADIUS: f32 = 14.0;

#[derive(Default)]
pub struct InspectorView {
    report: Memo<(Subject, Moment, Language), Report>,
}

pub fn seek(session: &mut Session, moment: Moment) {
    session.command(Command::Seek(session.timeline().time_of(session.shot().run, moment)));
}

impl InspectorView {
    /// Returns what a row that acts on the run asks for.
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        selection: &mut Selection,
        session: &mut Session,
    ) -> Option<Edit> {
        let (language, inks) = (session.look().language, Inks::of(session));
        let Some(subject) = selection.subject(session) else {
            ui.weak(phrase!(language, "inspector-click-container-waiting"));
            return None;
        };
        let shot = session.shot();
        let key = (subject, shot.moment, language);
        let report = self.report.get(&shot.trace, key, || inspector(session).report(subject));
        if title_ui(ui, report, selection.picked(session).is_some(), language, inks) {
            selection.clear();
        }
        let scroll = parts::scroll(("inspector", std::mem::discriminant(&subject)));
        match scroll.show(ui, |ui| report_ui(ui, report, language, inks)).inner {
            Some(Link::Inspect(subject)) => selection.select(subject, session),
            Some(Link::Seek(moment)) => {
                selection.select(subject, session);
                seek(session, moment);
            }
            link => return link?.edit(&session.shot().trace),
        }
        ui.ctx().request_repaint();
        None
    }
}

/// True when the selection is dismissed.
fn title_ui(ui: &mut Ui, report: &Report, is_picked: bool, language: Language, inks: Inks) -> bool {
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.add_space(4.0);
    let title = |ui: &mut Ui| ui.add(Label::new(RichText::new(&report.title).heading()).truncate());
    let dismiss = |ui: &mut Ui| {
        parts::dismiss_button(ui, inks)
            .on_hover_text(phrase!(language, "inspector-follow-story-again"))
            .clicked()
    };
    let (_, is_dismissed) =
        Sides::new().shrink_left().show(ui, title, |ui| is_picked && dismiss(ui));
    ui.add(Label::new(RichText::new(&report.subtitle).weak()).truncate());
    ui.add_space(6.0);
    is_dismissed
}

fn report_ui(ui: &mut Ui, report: &Report, language: Language, inks: Inks) -> Option<Link> {
    ui.spacing_mut().item_spacing.y = 0.0;
    report
        .gates
        .iter()
        .filter(|gate| gate.is_blocking)
        .for_each(|gate| _ = gate_ui(ui, gate, None, language, inks));
    if !report.gates.is_empty() {
        ui.add_space(6.0);
        let heading =
            RichText::new(tr!(language, "inspector-all-gates", count = report.gates.len())).small();
        CollapsingHeader::new(heading).id_salt("gates").show_unindented(ui, |ui| {
            report
                .gates
                .iter()
                .fold(None, |last_badge, gate| Some(gate_ui(ui, gate, last_badge, language, inks)))
        });
    }
    if let Some(diagnostics) = &report.diagnostics {
        diagnostics_ui(ui, diagnostics, language);
    }
    let mut link = None;
    for section in &report.sections {
        if !section.heading.is_empty() {
            ui.add_space(14.0);
            ui.label(RichText::new(&section.heading).font(bold(BODY_SIZE)));
            ui.add_space(4.0);
        }
        for row in &section.rows {
            link = row_ui(ui, row, inks).or(link);
        }
    }
    ui.add_space(8.0);
    link
}

/// Returns the centre of its badge, for the line that joins it to the next.
fn gate_ui(
    ui: &mut Ui,
    gate: &GateRow,
    last_badge: Option<Pos2>,
    language: Language,
    inks: Inks,
) -> Pos2 {
    let (word, word_ink) = (
        gate.verdict(language),
        match gate.outcome {
            _ if gate.is_blocking => inks.refusal,
            Outcome::Exempt | Outcome::Passed if gate.is_reached => inks.pass,
            _ => inks.muted,
        },
    );
    let is_blocking = gate.is_blocking;
    let (name_ink, figures_ink) = match is_blocking {
        true => (inks.text, inks.refusal),
        false => (if gate.is_reached { inks.text } else { inks.muted }, inks.muted),
    };
    let font = if is_blocking { bold } else { regular };
    let (text_x, width) = (2.0 * BADGE_RADIUS + INSET + 12.0, ui.available_width());
    let figures =
        wrapped(ui, &gate.figures, regular(SMALL_SIZE), figures_ink, width - text_x - 2.0);
    let (rect, _) = ui.allocate_exact_size(vec2(width, 33.0 + figures.size().y), Sense::hover());
    let (painter, badge) = (ui.painter(), rect.min + vec2(INSET + BADGE_RADIUS, 27.0));
    if let Some(last) = last_badge.filter(|_| gate.is_reached) {
        painter.vline(badge.x, last.y + BADGE_RADIUS..=badge.y, Stroke::new(2.0, inks.rail));
    }
    if is_blocking {
        painter.rect_filled(rect, RADIUS, inks.refusal_wash);
        painter.circle_filled(badge, BADGE_RADIUS, inks.refusal);
        parts::cross(ui, badge, 5.0, inks.panel);
    } else if gate.is_reached && gate.outcome != Outcome::Failed {
        painter.circle_filled(badge, BADGE_RADIUS, inks.pass_wash);
        let tick = [vec2(-6.0, 0.0), vec2(-1.5, 5.0), vec2(6.5, -5.0)].map(|corner| badge + corner);
        painter.add(Shape::line(tick.into(), Stroke::new(2.5, inks.pass)));
    } else {
        painter.circle_stroke(badge, BADGE_RADIUS - 1.0, Stroke::new(1.5, inks.muted));
    }
    let (left, line_y) = (rect.left() + text_x, rect.top() + 16.0);
    painter.text(pos2(left, line_y), Align2::LEFT_CENTER, &gate.name, font(BODY_SIZE), name_ink);
    painter.text(
        pos2(rect.right() - INSET, line_y),
        Align2::RIGHT_CENTER,
        word,
        font(SMALL_SIZE),
        word_ink,
    );
    paint(ui, pos2(left, rect.top() + 28.0), Align2::LEFT_TOP, figures);
    badge
}

fn diagnostics_ui(ui: &mut Ui, diagnostics: &str, language: Language) {
    ui.add_space(8.0);
    ui.horizontal(|ui| {
        let heading = phrase!(language, "inspector-hadoops-diagnostics");
        ui.label(RichText::new(heading).font(bold(BODY_SIZE)));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.add(parts::small_button(phrase!(language, "inspector-copy"))).clicked() {
                ui.ctx().copy_text(diagnostics.to_owned());
            }
        });
    });
    ui.add_space(6.0);
    let frame =
        Frame::new().fill(ui.visuals().code_bg_color).corner_radius(RADIUS).inner_margin(10);
    frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.add(Label::new(RichText::new(diagnostics).small()).selectable(true));
    });
    ui.add_space(6.0);
}

fn row_ui(ui: &mut Ui, row: &Row, inks: Inks) -> Option<Link> {
    let (ink, wash) = match row.stress {
        Stress::Plain => (inks.text, None),
        Stress::Deciding => (inks.limit, Some(inks.limit_wash)),
        Stress::Wrong => (inks.refusal, Some(inks.refusal_wash)),
    };
    let arrow_width = if row.link.is_some() { 16.0 } else { 0.0 };
    let width = ui.available_width() - 2.0 * INSET;
    let value = wrapped(ui, &row.value, bold(SMALL_SIZE), ink, 0.65 * width);
    let name_width = width - value.size().x - arrow_width - 10.0;
    let name = wrapped(ui, &row.name, regular(SMALL_SIZE), ink, name_width);
    let note_ink = if wash.is_some() { ink } else { inks.muted };
    let note = (!row.note.is_empty())
        .then(|| wrapped(ui, &row.note, regular(SMALL_SIZE), note_ink, width));
    let line_height = name.size().y.max(value.size().y);
    let height = line_height + note.as_ref().map_or(0.0, |note| note.size().y) + 9.0;
    let response = match row.link {
        Some(_) => parts::clickable_row(ui, height, false, inks),
        None => ui.allocate_response(vec2(ui.available_width(), height), Sense::hover()),
    };
    if let Some(wash) = wash {
        ui.painter().rect_filled(response.rect, RADIUS, wash);
    }
    let inside = response.rect.shrink2(vec2(INSET, 4.0));
    paint(ui, inside.left_top(), Align2::LEFT_TOP, name);
    paint(ui, inside.right_top() - vec2(arrow_width, 0.0), Align2::RIGHT_TOP, value);
    if row.link.is_some() {
        parts::chevron(ui, inside.right_top() + vec2(-3.0, 11.0), false, inks.muted);
    }
    if let Some(note) = note {
        paint(ui, inside.left_top() + vec2(0.0, line_height), Align2::LEFT_TOP, note);
    }
    row.link.filter(|_| response.clicked())
}

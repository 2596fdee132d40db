//! The list of decisions. Only the rows in view are worded and drawn.

use bevy_egui::egui::{Align2, Ui, vec2};
use yarnscope_core::naming::seconds;
use yarnscope_lab::decisions::{Filter, Kind, describe, subject_of};

use super::{
    inspector::seek,
    parts::{self, INSET, Inks, Memo, clipped, paint},
    selection::Selection,
};
use crate::{
    session::Session,
    widgets::style::{SMALL_SIZE, regular},
};

const ROW_HEIGHT: f32 = 52.0;

#[derive(Default)]
pub struct Decisions {
    filter: Filter,
    entries: Memo<Filter, Vec<usize>>,
    /// The row that the list last scrolled to, and the rows that were then in view.
    followed: Option<usize>,
    in_view: std::ops::Range<usize>,
}

impl Decisions {
    pub fn ui(&mut self, ui: &mut Ui, selection: &mut Selection, session: &mut Session) {
        let (language, inks) = (session.look().language, Inks::of(session));
        let (trace, now) = (session.shot().trace.clone(), session.shot().moment);
        ui.add_space(4.0);
        let hint = phrase!(language, "decisions-filter-by-app");
        parts::search_field(ui, &mut self.filter.words, hint);
        let kinds = [
            (None, phrase!(language, "decisions-all")),
            (Some(Kind::Grant), phrase!(language, "decisions-grants")),
            (Some(Kind::Refusal), phrase!(language, "decisions-refusals")),
            (Some(Kind::Release), phrase!(language, "decisions-releases")),
            (Some(Kind::Other), phrase!(language, "queue-apps")),
        ];
        parts::chips(ui, &mut self.filter.kind, &kinds, inks.text);
        let entries = self.entries.get(&trace, self.filter.clone(), || self.filter.apply(&trace));
        if entries.is_empty() {
            ui.weak(phrase!(language, "decisions-no-decisions-list"));
            return;
        }
        let current = entries.partition_point(|index| *index < now.seq as usize).checked_sub(1);
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut scroll = parts::scroll("decisions");
        let row = current.unwrap_or(0);
        let is_in_view = row > self.in_view.start && row + 2 < self.in_view.end;
        if self.followed.replace(row) != Some(row) && !is_in_view {
            let offset = (row as f32 + 0.5) * ROW_HEIGHT - ui.available_height() / 2.0;
            scroll = scroll.vertical_scroll_offset(offset.max(0.0));
        }
        let mut clicked = None;
        scroll.show_rows(ui, ROW_HEIGHT, entries.len(), |ui, rows| {
            self.in_view = rows.clone();
            for row in rows {
                if row_ui(ui, entries[row], Some(row) == current, session) {
                    clicked = Some((row, entries[row]));
                }
            }
        });
        if let Some((row, index)) = clicked {
            self.followed = Some(row);
            seek(session, trace.moment_after(index));
            if let Some(subject) = subject_of(&trace, trace.entries[index].what) {
                selection.select(subject, session);
            }
            ui.ctx().request_repaint();
        }
    }
}

/// True when it is clicked.
fn row_ui(ui: &mut Ui, index: usize, is_current: bool, session: &Session) -> bool {
    let (shot, language, inks) = (session.shot(), session.look().language, Inks::of(session));
    let entry = shot.trace.entries[index];
    let response = parts::clickable_row(ui, ROW_HEIGHT, is_current, inks);
    let inside = response.rect.shrink2(vec2(INSET, 3.0));
    let dot = match Kind::of(entry.what) {
        Kind::Grant => inks.pass,
        Kind::Refusal => inks.refusal,
        Kind::Release => inks.limit,
        Kind::Other => inks.muted,
    };
    ui.painter().circle_filled(inside.left_center() + vec2(5.0, 0.0), 5.0, dot);
    let inside = inside.with_min_x(inside.left() + 22.0);
    let text = |text: &str, ink, width| clipped(ui, text, regular(SMALL_SIZE), ink, width);
    let time = shot.direction.clock.time_of_day(entry.t_ms).unwrap_or_else(|| seconds(entry.t_ms));
    let time = text(&time, inks.muted, inside.width());
    let time = paint(ui, inside.right_bottom(), Align2::RIGHT_BOTTOM, time);
    let line = describe(&shot.trace, index, language);
    let ink = if index < shot.moment.seq as usize { inks.text } else { inks.muted };
    paint(ui, inside.left_top(), Align2::LEFT_TOP, text(&line.what, ink, inside.width()));
    let whose = text(&line.whose, inks.muted, inside.width() - time.width() - INSET);
    paint(ui, inside.left_bottom(), Align2::LEFT_BOTTOM, whose);
    response.clicked()
}

//! The queue tree, with a search field. Choosing a queue puts it on stage.

use bevy_egui::egui::{Align2, Key, Rect, Sense, Ui, pos2, vec2};
use yarnscope_core::{
    naming::Unit,
    trace::{QueueId, Subject},
};
use yarnscope_lab::{QueueTree, TreeRow};

use super::{
    parts::{self, INSET, Inks, clipped, paint},
    selection::Selection,
};
use crate::{
    session::Session,
    widgets::style::{BODY_SIZE, SMALL_SIZE, bold, regular},
};

const ROW_HEIGHT: f32 = 36.0;
const INDENT: f32 = 18.0;
const DEEPEST_INDENT: usize = 6;

#[derive(Default)]
pub struct Queues {
    tree: QueueTree,
    /// The queue that was last brought into view.
    revealed: Option<QueueId>,
}

impl Queues {
    pub fn ui(&mut self, ui: &mut Ui, selection: &mut Selection, session: &Session) {
        let (trace, language) = (&session.shot().trace, session.look().language);
        let (count, unit) = (trace.queues.len().saturating_sub(1), Unit::of(trace).name());
        ui.add_space(4.0);
        let hint = tr!(language, "queues-search-queues", count);
        let field = parts::search_field(ui, &mut self.tree.search, &hint);
        let current = selection.queue(session);
        let newcomer = current.filter(|queue| self.revealed.replace(*queue) != Some(*queue));
        if let Some(queue) = newcomer {
            self.tree.reveal(trace, queue);
        }
        let rows = self.tree.rows(trace);
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        let mut chosen = rows.iter().find(|row| is_entered && row.is_match).map(|row| row.queue);
        ui.weak(match rows.is_empty() {
            true => phrase!(language, "queues-no-queue-matches").into(),
            false => {
                bevy_egui::egui::RichText::new(tr!(language, "queues-used-guarantee", unit)).small()
            }
        });
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut scroll = parts::scroll("queues");
        if let Some(index) = rows.iter().position(|row| Some(row.queue) == newcomer) {
            let centred = (index as f32 + 0.5) * ROW_HEIGHT - ui.available_height() / 2.0;
            scroll = scroll.vertical_scroll_offset(centred.max(0.0));
        }
        scroll.show_rows(ui, ROW_HEIGHT, rows.len(), |ui, range| {
            for row in &rows[range] {
                if self.row_ui(ui, *row, Some(row.queue) == current, session) {
                    chosen = Some(row.queue);
                }
            }
        });
        if let Some(queue) = chosen {
            // It is in view already, and must stay under the pointer.
            self.revealed = Some(queue);
            self.tree.reveal(trace, queue);
            selection.select(Subject::Queue(queue), session);
            ui.ctx().request_repaint();
        }
    }

    /// True when the queue is chosen.
    fn row_ui(&mut self, ui: &mut Ui, row: TreeRow, is_current: bool, session: &Session) -> bool {
        let (shot, inks) = (session.shot(), Inks::of(session));
        let info = &shot.trace.queues[row.queue.index()];
        let response = parts::clickable_row(ui, ROW_HEIGHT, is_current, inks);
        let rect = response.rect;
        let left = rect.left() + row.depth.min(DEEPEST_INDENT) as f32 * INDENT;
        let fold = Rect::from_min_size(pos2(left, rect.top()), vec2(28.0, ROW_HEIGHT));
        if let Some(is_open) = row.is_open {
            parts::chevron(ui, fold.center(), is_open, inks.muted);
            let is_turned = ui.interact(fold, response.id.with("fold"), Sense::CLICK).clicked();
            if is_turned || (response.clicked() && !is_open) {
                self.tree.toggle(&info.path);
                ui.ctx().request_repaint();
            }
        }
        let (state, unit) = (shot.trace.queue_at(row.queue, shot.moment), Unit::of(&shot.trace));
        let [used, guarantee] = [state.used, state.guarantee].map(|it| unit.figure(it.memory_mb));
        let ink = if state.used.memory_mb > 0 { inks.text } else { inks.muted };
        let figures =
            clipped(ui, &format!("{used} / {guarantee}"), regular(SMALL_SIZE), ink, rect.width());
        let figures =
            paint(ui, rect.right_center() - vec2(INSET, 0.0), Align2::RIGHT_CENTER, figures);
        let font = if is_current { bold } else { regular };
        let ink = if row.is_match { inks.text } else { inks.muted };
        let name =
            clipped(ui, &info.name, font(BODY_SIZE), ink, figures.left() - fold.right() - INSET);
        paint(ui, fold.right_center(), Align2::LEFT_CENTER, name);
        response.on_hover_text(&info.path).clicked()
    }
}

//! The apps by how long they waited, each with its bar on the run's timeline.

use std::{cmp::Reverse, ops::Range};

use bevy_egui::egui::{Align2, Rect, Sense, Stroke, Ui, pos2, vec2};
use yarnscope_core::{
    naming::duration,
    trace::{AppId, Moment, Subject, Trace},
};

use super::{
    inspector::seek,
    parts::{self, INSET, Inks, Memo, clipped, paint},
    selection::Selection,
    time_scale::{TimeScale, marks},
};
use crate::{
    session::{Command, Session},
    widgets::style::{SMALL_SIZE, bold, regular},
};

const ROW_HEIGHT: f32 = 50.0;

#[derive(Default)]
pub struct Waits(Memo<(), Vec<Wait>>);

/// From its submission until its work starts.
struct Wait {
    app: AppId,
    from: Moment,
    until: Moment,
    is_open: bool,
    ends_ms: u64,
}

impl Wait {
    fn covers(&self, moment: Moment) -> bool {
        self.from <= moment && (self.is_open || moment < self.until)
    }
}

fn longest_first(trace: &Trace) -> Vec<Wait> {
    let lives = (0..).map(AppId).zip(trace.milestones());
    let mut waits: Vec<Wait> = (lives.filter_map(|(app, life)| {
        let until = life.work_started().or(life.ended);
        Some(Wait {
            app,
            from: life.submitted?,
            until: until.unwrap_or(trace.end()),
            is_open: until.is_none(),
            ends_ms: life.ended.unwrap_or(trace.end()).t_ms,
        })
    }))
    .collect();
    waits.sort_by_key(|wait| Reverse(wait.until.t_ms - wait.from.t_ms));
    waits
}

impl Waits {
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        scale: &mut TimeScale,
        selection: &mut Selection,
        session: &mut Session,
    ) {
        let trace = session.shot().trace.clone();
        let waits = self.0.get(&trace, (), || longest_first(&trace));
        if waits.is_empty() {
            ui.weak(phrase!(session.look().language, "waits-no-app-accepted"));
            return;
        }
        let axis = axis_ui(ui, scale, session);
        let (picked, mut clicked) = (selection.picked(session), None);
        ui.spacing_mut().item_spacing.y = 0.0;
        parts::scroll("waits").show_rows(ui, ROW_HEIGHT, waits.len(), |ui, rows| {
            for wait in &waits[rows] {
                if row_ui(ui, wait, &axis, picked == Some(Subject::App(wait.app)), session) {
                    clicked = Some(wait);
                }
            }
        });
        let Some(wait) = clicked else { return };
        let is_held =
            |moment| wait.covers(moment) && trace.blocking_gate(wait.app, moment).is_some();
        match session.timeline().last_time_when(session.shot().run, is_held) {
            Some(at_s) => session.command(Command::Seek(at_s)),
            None => seek(session, wait.until),
        }
        selection.select(Subject::App(wait.app), session);
        scale.frame(wait.from.t_ms..wait.until.t_ms, session);
        ui.ctx().request_repaint();
    }
}

struct Axis {
    span_ms: Range<u64>,
    xs: Range<f32>,
}

impl Axis {
    fn x(&self, t_ms: u64) -> f32 {
        let Range { start, end } = self.span_ms;
        let share = (t_ms.clamp(start, end) - start) as f32 / (end - start) as f32;
        self.xs.start + share * (self.xs.end - self.xs.start)
    }
}

fn axis_ui(ui: &mut Ui, scale: &mut TimeScale, session: &Session) -> Axis {
    const SCROLL_BAR_WIDTH: f32 = 14.0;
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 24.0), Sense::hover());
    let xs = rect.left() + INSET..rect.right() - INSET - SCROLL_BAR_WIDTH;
    scale.take_wheel(&response, xs.clone(), session);
    let (axis, inks) = (Axis { span_ms: scale.span_ms(session), xs }, Inks::of(session));
    for (t_ms, label) in marks(&axis.span_ms, 4, session.shot().direction.clock, session) {
        let (x, label) =
            (axis.x(t_ms), clipped(ui, &label, regular(16.0), inks.muted, rect.width()));
        let left = (x - label.size().x / 2.0).min(rect.right() - label.size().x).max(rect.left());
        paint(ui, pos2(left, rect.top()), Align2::LEFT_TOP, label);
        ui.painter().vline(
            x,
            rect.bottom() - 3.0..=rect.bottom() + 3.0,
            Stroke::new(1.5, inks.muted),
        );
    }
    axis
}

/// True when it is clicked.
fn row_ui(ui: &mut Ui, wait: &Wait, axis: &Axis, is_picked: bool, session: &Session) -> bool {
    let (shot, language, inks) = (session.shot(), session.look().language, Inks::of(session));
    let (trace, info) = (&shot.trace, &shot.trace.apps[wait.app.index()]);
    let response = parts::clickable_row(ui, ROW_HEIGHT, is_picked, inks);
    let inside = response.rect.shrink2(vec2(INSET, 4.0));
    let length = duration(wait.until.t_ms - wait.from.t_ms, language);
    let length = if wait.is_open { format!("≥ {length}") } else { length };
    let length = clipped(ui, &length, bold(SMALL_SIZE), inks.text, inside.width());
    let length = paint(ui, inside.right_top(), Align2::RIGHT_TOP, length);
    let (user, queue) = (&trace.users[info.user.index()], &trace.queues[info.queue.index()].name);
    let name = format!("{}, {user}, {queue}", yarnscope_core::naming::without_cluster(&info.name));
    let name =
        clipped(ui, &name, regular(SMALL_SIZE), inks.text, inside.width() - length.width() - INSET);
    paint(ui, inside.left_top(), Align2::LEFT_TOP, name);

    let ys = inside.bottom() - 12.0..=inside.bottom() - 2.0;
    let Range { start, end } = axis.span_ms;
    let bars = [
        (start, end, inks.free),
        (wait.until.t_ms, wait.ends_ms, inks.muted),
        (wait.from.t_ms, wait.until.t_ms, inks.refusal),
    ];
    for (from_ms, to_ms, ink) in bars
        .into_iter()
        .filter(|&(from_ms, to_ms, _)| from_ms < to_ms && from_ms <= end && start <= to_ms)
    {
        let (left, right) = (axis.x(from_ms), axis.x(to_ms));
        ui.painter().rect_filled(
            Rect::from_x_y_ranges(left..=right.max(left + 2.0), ys.clone()),
            2.0,
            ink,
        );
    }
    if (start..=end).contains(&shot.moment.t_ms) {
        ui.painter().vline(
            axis.x(shot.moment.t_ms),
            ys.start() - 2.0..=ys.end() + 2.0,
            Stroke::new(2.0, inks.text),
        );
    }
    response.on_hover_text(&info.name).clicked()
}

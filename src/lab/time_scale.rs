//! The axis of simulated time that the plot and the waits share: its zoom and its labels.

use std::ops::Range;

use bevy_egui::egui::{Response, Ui};
use yarnscope_core::naming::time_mark;
use yarnscope_film::story::Clock;
use yarnscope_lab::Zoom;

use super::parts::enabled_button;
use crate::{session::Session, widgets};

/// In heartbeats.
const NARROWEST: f64 = 2.0;

#[derive(Default)]
pub struct TimeScale {
    zoom: Zoom,
    /// The run that the zoom is of, and its time when it was last drawn.
    seen: (usize, u64),
}

fn whole_and_least_ms(session: &Session) -> (f64, f64) {
    let trace = &session.shot().trace;
    (trace.end().t_ms.max(1) as f64, NARROWEST * trace.heartbeat_ms as f64)
}

impl TimeScale {
    /// Keeps the playhead in view as it moves.
    pub fn follow(&mut self, session: &Session) {
        let (run, now_ms) = (session.shot().run, session.shot().moment.t_ms);
        match std::mem::replace(&mut self.seen, (run, now_ms)) {
            (seen, _) if seen != run => self.zoom = Zoom::default(),
            (_, seen_ms) if seen_ms != now_ms => {
                self.zoom = self.zoom.following(now_ms as f64, whole_and_least_ms(session).0);
            }
            _ => {}
        }
    }

    pub fn span_ms(&self, session: &Session) -> Range<u64> {
        let Range { start, end } = self.zoom.span(whole_and_least_ms(session).0);
        start as u64..end.ceil() as u64
    }

    pub fn zoomed_ms(&self, session: &Session) -> Option<(u64, u64)> {
        let Range { start, end } = self.span_ms(session);
        (!self.zoom.is_whole()).then_some((start, end))
    }

    pub fn frame(&mut self, span_ms: Range<u64>, session: &Session) {
        let (whole_ms, least_ms) = whole_and_least_ms(session);
        self.zoom =
            Zoom::around(span_ms.start as f64..span_ms.end as f64, whole_ms, 5.0 * least_ms);
    }

    /// Lays itself out from the right.
    pub fn buttons_ui(&mut self, ui: &mut Ui, session: &Session) {
        let ((whole_ms, least_ms), language) =
            (whole_and_least_ms(session), session.look().language);
        let span = self.zoom.span(whole_ms);
        let buttons = [
            (
                phrase!(language, "decisions-all"),
                phrase!(language, "time-scale-whole-run"),
                0.0,
                !self.zoom.is_whole(),
            ),
            (
                "+",
                phrase!(language, "time-scale-zoom"),
                2.0,
                span.end - span.start > least_ms + 1.0,
            ),
            ("−", phrase!(language, "time-scale-zoom-out"), 0.5, !self.zoom.is_whole()),
        ];
        ui.spacing_mut().item_spacing.x = 6.0;
        ui.spacing_mut().button_padding.x = 12.0;
        for (text, hint, factor, is_enabled) in buttons {
            if ui
                .add_enabled(is_enabled, enabled_button(text, is_enabled))
                .on_hover_text(hint)
                .clicked()
            {
                let now_ms = (session.shot().moment.t_ms as f64).clamp(span.start, span.end);
                self.zoom = self.zoom.scaled(factor, now_ms, whole_ms, least_ms);
            }
        }
    }

    pub fn take_wheel(&mut self, over: &Response, xs: Range<f32>, session: &Session) {
        let (whole_ms, least_ms) = whole_and_least_ms(session);
        self.zoom = widgets::zoomed_by_wheel(self.zoom, over, xs, whole_ms, least_ms);
    }
}

/// At most `count` round times within the span, each with its label.
pub fn marks(
    span_ms: &Range<u64>,
    count: u64,
    clock: Clock,
    session: &Session,
) -> Vec<(u64, String)> {
    let step_ms =
        yarnscope_core::naming::time_step_ms((span_ms.end - span_ms.start) as f64 / count as f64);
    let label = |t_ms| {
        clock
            .mark(t_ms, step_ms)
            .unwrap_or_else(|| time_mark(t_ms, step_ms, session.look().language))
    };
    let times =
        (clock.first_round_ms(span_ms.start, step_ms)..=span_ms.end).step_by(step_ms as usize);
    times.map(|t_ms| (t_ms, label(t_ms))).collect()
}

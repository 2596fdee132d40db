//! One user's or queue's row: a name over its line, and figures over its bar.

use crate::frame::{
    Rect,
    picture::Pen,
    rich::{Rich, SMALLEST_TEXT},
};

/// The least in which a row has words above its bar.
pub const LOWEST_ROW: f32 = 66.0;

#[derive(Clone, Copy)]
pub struct Row {
    pub lane: Rect,
    pub bar: Rect,
    pub baseline: f32,
    pub text_size: f32,
}

impl Row {
    pub fn new(mut area: Rect) -> Self {
        let text_size = (0.27 * area.height).clamp(SMALLEST_TEXT + 2.0, 34.0).floor();
        let baseline = area.cut_top(text_size + (0.09 * area.height).max(6.0)).y + 0.86 * text_size;
        area.cut_bottom((0.2 * area.height).max(14.0));
        let lane = area.cut_left((0.26 * area.width).min(440.0));
        area.cut_left(if area.width > 900.0 { 36.0 } else { 20.0 });
        Self { lane, bar: area, baseline, text_size }
    }

    pub fn text(self) -> Rich {
        Rich::new(self.text_size)
    }

    /// Writes `lead` over the bar, and as many of `parts` as fit.
    pub fn note(self, pen: &mut Pen, lead: Rich, parts: impl IntoIterator<Item = Rich>) {
        let size = if self.bar.width < 900.0 { self.text_size.min(26.0) } else { self.text_size };
        let note = Rich { size, ..lead }.fitted(self.bar.width).followed_by(parts, self.bar.width);
        pen.group("note").text(self.bar.x, self.baseline, &note);
    }
}

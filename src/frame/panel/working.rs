//! A calculation set out row by row: a name, an expression and its value.

use super::{BOTTOM, LEFT, RIGHT, TOP};
use crate::frame::{
    Rect,
    layout::PANEL,
    picture::{Layer, Pen},
    point,
    rich::{Rich, body},
    view::View,
};

const DETAIL_HEIGHT: f32 = 38.0;
const NOTE_HEIGHT: f32 = 40.0;
const BAR_HEIGHT: f32 = 30.0;
/// Two or three rows have room for bars as tall as the ledger's.
const TALL_BAR_HEIGHT: f32 = 76.0;

#[derive(Default)]
pub struct Row {
    pub name: String,
    /// With figures marked by `em`, as in `details`.
    pub expression: String,
    pub value: String,
    /// Further lines, each with whether it is the losing side of a max or a min.
    pub details: Vec<(String, bool)>,
    /// Shown only while the row is lit.
    pub note: String,
    /// A bar under the row, as a fraction of the panel's width.
    pub bar: Option<f32>,
    pub is_lit: bool,
    pub is_result: bool,
}

impl Row {
    pub fn new(
        name: impl Into<String>,
        expression: impl Into<String>,
        value: impl Into<String>,
    ) -> Self {
        Self {
            name: name.into(),
            expression: expression.into(),
            value: value.into(),
            ..Self::default()
        }
    }

    pub fn lit(self, note: impl Into<String>) -> Self {
        Self { is_lit: true, note: note.into(), ..self }
    }

    fn extra_height(&self, bar_height: f32) -> f32 {
        let note = if self.is_lit && !self.note.is_empty() { NOTE_HEIGHT } else { 0.0 };
        note + self.details.len() as f32 * DETAIL_HEIGHT + self.bar.map_or(0.0, |_| bar_height)
    }
}

pub fn draw(pen: &mut Pen, view: &View, rows: &[Row]) {
    let palette = view.palette;
    let bar_height = if rows.len() <= 3 { TALL_BAR_HEIGHT } else { BAR_HEIGHT };
    let extras: f32 = rows.iter().map(|row| row.extra_height(bar_height)).sum();
    let pitch = ((BOTTOM - TOP - extras) / rows.len() as f32).min(92.0).floor();
    let widest_name =
        rows.iter().map(|row| body().bold(&row.name, palette.text).width()).fold(0.0, f32::max);
    let expression_x = LEFT + if widest_name > 0.0 { (widest_name + 22.0).max(138.0) } else { 0.0 };
    let mut top = TOP;
    for (index, row) in rows.iter().enumerate() {
        let height = pitch + row.extra_height(bar_height);
        if row.is_lit {
            pen.group("wash").on(Layer::Tray).fill(
                Rect::new(PANEL.x, top + 2.0, PANEL.width, height - 4.0),
                14.0,
                palette.wash,
            );
        }
        // Changed figures are rewritten from the top down.
        let from = 0.3 + 0.06 * index as f32;
        let name = if row.name.is_empty() { &row.expression } else { &row.name };
        let mut pen = pen.group(name).during(from.min(0.6), (from + 0.4).min(1.0));
        draw_row(&mut pen, view, row, expression_x, top + pitch / 2.0 + 10.0, bar_height);
        top += height;
    }
}

fn draw_row(
    pen: &mut Pen,
    view: &View,
    row: &Row,
    expression_x: f32,
    mut baseline: f32,
    bar_height: f32,
) {
    let palette = view.palette;
    let is_gold = row.is_lit || row.is_result;
    pen.group("name").text(
        LEFT,
        baseline,
        &body().with(&row.name, is_gold, if is_gold { palette.limit } else { palette.muted }),
    );
    let value = if is_gold {
        Rich::new(32.0).bold(&row.value, palette.limit)
    } else {
        body().bold(&row.value, palette.operand)
    };
    let value = value.fitted(330.0);
    pen.group("value").text_before(RIGHT, baseline, &value);
    let expression = if row.is_lit {
        Rich::new(30.0).marked(&row.expression, palette.limit, palette.limit)
    } else {
        body().marked(&row.expression, palette.muted, palette.operand)
    };
    pen.group("expression").text(
        expression_x,
        baseline,
        &expression.fitted(RIGHT - value.width() - 18.0 - expression_x),
    );

    let room = RIGHT + 12.0 - expression_x;
    if !row.details.is_empty() {
        let (x, length) = (expression_x - 14.0, row.details.len() as f32 * DETAIL_HEIGHT);
        pen.group("brace").line(
            point(x, baseline + 16.0),
            point(x, baseline + length + 4.0),
            2.0,
            palette.rule,
        );
    }
    for (index, (detail, is_losing)) in row.details.iter().enumerate() {
        baseline += DETAIL_HEIGHT;
        let (colour, figure_colour) = match (is_losing, row.is_lit) {
            (true, _) => (palette.muted, palette.muted),
            (false, true) => (palette.text, palette.limit),
            (false, false) => (palette.muted, palette.operand),
        };
        pen.group(("detail", index)).text(
            expression_x,
            baseline,
            &body().marked(detail, colour, figure_colour).fitted(room),
        );
    }
    if row.is_lit && !row.note.is_empty() {
        baseline += NOTE_HEIGHT;
        pen.group(("note", &row.note)).text(
            expression_x,
            baseline,
            &body().marked(&row.note, palette.text, palette.text).fitted(room),
        );
    }
    if let Some(fraction) = row.bar {
        let track = Rect::between(LEFT, baseline + 20.0, RIGHT, baseline + 8.0 + bar_height);
        let mut pen = pen.group("bar");
        pen.fill(track, 5.0, palette.free);
        let colour = if is_gold { palette.limit } else { palette.rule };
        pen.fill(Rect { width: (track.width * fraction.min(1.0)).max(3.0), ..track }, 5.0, colour);
    }
}

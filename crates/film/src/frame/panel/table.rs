//! A calculation set out row by row: a name, an expression and its value.

use yarnscope_core::scene::Term;

use super::{BOTTOM, LEFT, PANEL, RIGHT, TOP};
use crate::frame::{
    Rect,
    picture::{Entrance, Layer, Pen},
    rich::{Rich, SMALLEST_TEXT, body},
    view::View,
};

const LEADING: f32 = 31.0;
const BAR_HEIGHT: f32 = 46.0;
const MOST_LINES: usize = 3;

#[derive(Default)]
pub struct Row {
    pub name: String,
    /// With figures marked by `em`.
    pub expression: String,
    pub value: String,
    /// Shown only while the row is lit.
    pub note: String,
    /// A bar under the row, as a fraction of the panel's width.
    pub bar: Option<f32>,
    pub is_lit: bool,
    pub is_limit: bool,
    pub term: Option<Term>,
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

    /// As the limit that the table leads up to.
    pub fn limit(self, note: impl Into<String>) -> Self {
        Self { is_lit: true, is_limit: true, note: note.into(), ..self }
    }
}

pub fn draw(pen: &mut Pen, view: &View, rows: &[Row]) {
    draw_above(pen, view, rows, BOTTOM);
}

pub fn draw_above(pen: &mut Pen, view: &View, rows: &[Row], bottom: f32) {
    let palette = view.palette;
    let strongest = |row: &Row| match (row.is_limit, row.is_lit) {
        (true, _) => palette.limit,
        (false, true) => palette.text,
        (false, false) => palette.operand,
    };
    let name_of = |row: &Row| body().with(&row.name, row.is_lit || row.is_limit, strongest(row));
    let value_of = |row: &Row| Rich::new(30.0).bold(&row.value, strongest(row)).fitted(300.0);
    let widest_name = rows.iter().map(|row| name_of(row).width()).fold(0.0, f32::max);
    let expression_x = LEFT + if widest_name > 0.0 { widest_name + 22.0 } else { 0.0 };
    let lines_of = |row: &Row| {
        let room = RIGHT - value_of(row).width() - 18.0 - expression_x;
        let colour = if row.is_lit { palette.text } else { palette.muted };
        let mut text = body().marked(
            &row.expression,
            colour,
            if row.is_lit { palette.text } else { palette.operand },
        );
        if text.width() > room {
            text.size = SMALLEST_TEXT;
        }
        let mut lines = text.wrapped(room, MOST_LINES);
        if row.is_lit && !row.note.is_empty() {
            lines.push(body().plain(&row.note, palette.operand).fitted(RIGHT - expression_x));
        }
        lines
    };
    let lines: Vec<Vec<Rich>> = rows.iter().map(lines_of).collect();
    let height_of = |row: &Row, lines: &[Rich]| {
        LEADING * lines.len() as f32 + row.bar.map_or(0.0, |_| BAR_HEIGHT)
    };
    let needed: f32 = rows.iter().zip(&lines).map(|(row, lines)| height_of(row, lines)).sum();
    let air = ((bottom - TOP - needed) / rows.len() as f32).clamp(0.0, 60.0).floor();
    let mut top = TOP;
    for (index, (row, lines)) in rows.iter().zip(&lines).enumerate() {
        let (height, baseline) = (height_of(row, lines) + air, top + air / 2.0 + 25.0);
        let wash = Rect::new(PANEL.x, top + 2.0, PANEL.width, height - 4.0);
        row.term.into_iter().for_each(|term| pen.thing(wash, crate::story::Target::Term(term)));
        if row.is_lit {
            pen.group("wash").on(Layer::Tray).fill(wash, 14.0, palette.wash);
        }
        // The rows are written, and rewritten, from the top down.
        let name = if row.name.is_empty() { &row.expression } else { &row.name };
        let mut pen = pen.group(name).in_turn(index + 1, rows.len() + 1);
        pen.group("name").text(LEFT, baseline, &name_of(row));
        pen.group("value").text_before(RIGHT, baseline, &value_of(row));
        for (line, number) in lines.iter().zip(0u8..) {
            pen.group(number).text(expression_x, baseline + f32::from(number) * LEADING, line);
        }
        if let Some(fraction) = row.bar {
            let track = Rect::new(
                LEFT,
                top + height - air / 2.0 - BAR_HEIGHT + 10.0,
                RIGHT - LEFT,
                BAR_HEIGHT - 10.0,
            );
            pen.group("track").fill(track, 5.0, palette.free);
            let length = Rect { width: track.width * fraction.min(1.0), ..track };
            let colour = if row.is_limit { palette.limit_fill } else { palette.operand };
            pen.group("bar").entering(Entrance::Draw).fill(length, 5.0, colour);
        }
        top += height;
    }
}

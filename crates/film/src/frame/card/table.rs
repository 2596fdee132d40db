//! A table, set as large as fits. Its rows come one after another.

use super::{Entering, style::write};
use crate::{
    frame::{
        Rect,
        picture::{Pen, baseline_for},
        point,
        rich::{Rich, SMALLEST_TEXT},
    },
    story::Words,
};

const LARGEST_TEXT: f32 = 56.0;
/// Both in units of the text's size.
const ROW_HEIGHT: f32 = 1.9;
const COLUMN_GAP: f32 = 1.4;

pub fn draw(pen: &mut Pen, entering: &Entering, rows: &[Vec<Words>], room: Rect) {
    let (style, palette) = (&entering.style, entering.style.palette);
    let cell = |row: usize, column: usize, size: f32| -> Rich {
        let inks = if row == 0 { [palette.muted, palette.text] } else { [palette.text; 2] };
        style.set_in(&rows[row][column], size, row == 0, inks)
    };
    let widest_em =
        |column| (0..rows.len()).map(|row| cell(row, column, 1.0).width()).fold(0.0, f32::max);
    let widths_em: Vec<f32> = (0..rows[0].len()).map(widest_em).collect();
    let gaps = (widths_em.len() - 1) as f32;
    let words_em: f32 = widths_em.iter().sum();
    let fitting = (room.width / (words_em + COLUMN_GAP * gaps))
        .min(room.height / (ROW_HEIGHT * rows.len() as f32));
    if fitting < SMALLEST_TEXT {
        entering.report_overflow(pen, "cells");
    }
    let size = fitting.clamp(SMALLEST_TEXT, LARGEST_TEXT).floor();
    let gap = ((room.width - words_em * size) / gaps.max(1.0)).clamp(0.0, 4.0 * size);
    let pitch = (room.height / rows.len() as f32).min(1.3 * ROW_HEIGHT * size);
    let table =
        Rect::centred(room.centre(), words_em * size + gap * gaps, pitch * rows.len() as f32);
    for row in 0..rows.len() {
        let shown = row
            .checked_sub(1)
            .map_or(entering.arriving(0.0, 0.3), |part| entering.part_shown(part));
        let (top, mut x) = (table.y + pitch * row as f32, table.x);
        for (column, width_em) in widths_em.iter().enumerate() {
            let (text, width) = (cell(row, column, size), width_em * size);
            // Figures line up on the right, after the names.
            let left = if column == 0 { x } else { x + width - text.width() };
            write(pen, left, baseline_for(top + pitch / 2.0, size), &text, shown);
            x += width + gap;
        }
        let (width, colour) = if row == 0 { (3.0, style.accent()) } else { (2.0, palette.free) };
        pen.line(
            point(table.x, top + pitch),
            point(table.right(), top + pitch),
            width,
            colour.faded(shown),
        );
    }
}

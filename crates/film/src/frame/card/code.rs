//! Code in a panel. In a diff the old value is struck out, the new line opens, and then it lights.

use std::ops::Range;

use unicode_width::UnicodeWidthChar;

use super::{Entering, style::write};
use crate::{
    frame::{
        Colour, Palette, Rect, Tile,
        geometry::mix,
        picture::{Layer, Pen, baseline_for},
        point,
        rich::{Rich, SMALLEST_TEXT},
        shaped_mono,
    },
    story::{Card, Change, Figure, Listing, Piece, Row, Syntax},
};

const COLUMN_EM: f32 = 0.6;
const PADDING: f32 = 32.0;
const LARGEST_TEXT: f32 = 44.0;
/// Long lines are wrapped rather than set smaller than this.
const SMALLEST_UNWRAPPED: f32 = 26.0;
const LARGEST_WRAPPED: f32 = 34.0;
const UNLIT: f32 = 0.72;

/// A listing at one size of type.
struct Page {
    size: f32,
    leading: f32,
    /// From the panel's padding to the sign, and to the code.
    sign_x: f32,
    code_x: f32,
    /// Each row's lines.
    rows: Vec<Vec<Vec<Piece>>>,
}

impl Page {
    fn new(listing: &Listing, size: f32, room: Rect) -> Self {
        let column = COLUMN_EM * size;
        let last = listing.rows.iter().filter_map(|row| row.number).max();
        let digits = last.map_or(0, |last| last.to_string().len() + 1) as f32;
        let has_signs = listing.rows.iter().any(|row| row.change != Change::Same);
        let code_x = column * (digits + if has_signs { 2.0 } else { digits.min(1.0) });
        // One column is left for the margins of a new value's chip.
        let columns = ((room.width - 2.0 * PADDING - code_x) / column) as usize;
        let columns = columns.saturating_sub(usize::from(listing.is_diff())).max(16);
        let rows: Vec<_> = listing.rows.iter().map(|row| wrapped(row, columns)).collect();
        let lines = rows.iter().map(Vec::len).sum::<usize>() as f32;
        let leading =
            ((room.height - 2.0 * PADDING) / lines).clamp(1.35 * size, 2.2 * size).floor();
        Self { size, leading, sign_x: column * digits, code_x, rows }
    }

    fn of(listing: &Listing, room: Rect) -> Self {
        let sizes = |largest: f32, smallest: f32| {
            let sizes = (0..).map(move |step| largest - 2.0 * step as f32);
            sizes
                .take_while(move |size| *size >= smallest)
                .map(|size| Self::new(listing, size, room))
        };
        let fits = |page: &Self| page.height() <= room.height;
        let is_unwrapped = |page: &Self| page.rows.iter().all(|lines| lines.len() == 1);
        (sizes(LARGEST_TEXT, SMALLEST_UNWRAPPED).find(|page| fits(page) && is_unwrapped(page)))
            .or_else(|| sizes(LARGEST_WRAPPED, SMALLEST_TEXT).find(fits))
            .unwrap_or_else(|| Self::new(listing, SMALLEST_TEXT, room))
    }

    fn height(&self) -> f32 {
        self.rows.iter().map(Vec::len).sum::<usize>() as f32 * self.leading + 2.0 * PADDING
    }
}

pub fn draw(pen: &mut Pen, entering: &Entering, listing: &Listing, room: Rect) {
    let (page, palette) = (Page::of(listing, room), entering.style.palette);
    if page.height() > room.height {
        entering.report_overflow(pen, "code");
    }
    let rows_end = if listing.is_diff() { 0.3 } else { 0.75 };
    let (struck, opened) = (entering.arriving(0.38, 0.58), entering.arriving(0.58, 0.78));
    let lighting = entering.during(if entering.before.is_some() { 0.0 } else { 0.75 }, 1.0);

    let top = room.y + ((room.height - page.height()) / 2.0).max(0.0);
    let mut tops = vec![top + PADDING];
    for (row, lines) in listing.rows.iter().zip(&page.rows) {
        let share = if row.change == Change::Added { opened } else { 1.0 };
        tops.push(tops[tops.len() - 1] + share * lines.len() as f32 * page.leading);
    }
    let bottom = (tops[tops.len() - 1] + PADDING).min(room.bottom());
    let panel = Rect::between(room.x, top, room.right(), bottom);
    pen.fill(panel, 20.0, palette.tray.faded(entering.arriving(0.0, 0.2)));

    let (was_lit, lit) = (entering.before.map_or(&[][..], lit_rows), lit_rows(entering.card));
    let plate = |rows: &Range<usize>| {
        Rect::between(panel.x - 14.0, tops[rows.start], panel.right() + 14.0, tops[rows.end])
    };
    if let ([from], [to]) = (was_lit, lit) {
        light(pen, entering, plate(from).towards(plate(to), lighting), 1.0);
    } else {
        was_lit.iter().for_each(|rows| light(pen, entering, plate(rows), 1.0 - lighting));
        lit.iter().for_each(|rows| light(pen, entering, plate(rows), lighting));
    }

    let fitting = tops[1..].partition_point(|foot| *foot <= room.bottom());
    for (index, row) in listing.rows.iter().enumerate().take(fitting) {
        let strength = |lit: &[Range<usize>]| {
            if lit.is_empty() || lit.iter().any(|rows| rows.contains(&index)) { 1.0 } else { UNLIT }
        };
        let shown = match (row.change, entering.before) {
            (_, Some(_)) => 1.0,
            (Change::Added, None) => entering.during(0.72, 0.86),
            _ => entering.in_turn(index, listing.rows.len(), 0.1, rows_end),
        };
        let opacity = shown * mix(strength(was_lit), strength(lit), lighting);
        let ink = Ink { palette, page: &page, opacity, struck, opened };
        ink.row(pen, row, &page.rows[index], panel.x + PADDING, tops[index]);
    }
}

fn lit_rows(card: &Card) -> &[Range<usize>] {
    match card.figure.as_deref() {
        Some(Figure::Code(listing)) => &listing.lit[card.parts_shown.clone()],
        _ => &[],
    }
}

fn light(pen: &mut Pen, entering: &Entering, rect: Rect, strength: f32) {
    let palette = entering.style.palette;
    if strength > 0.0 {
        pen.tile(Tile {
            rect,
            radius: 16.0,
            fill: palette.free.faded(0.8 * strength),
            outline: entering.style.own_accent.unwrap_or(palette.text).faded(strength),
            outline_width: 3.0,
            ..Tile::default()
        });
    }
}

/// How one row is written.
struct Ink<'a> {
    palette: &'a Palette,
    page: &'a Page,
    opacity: f32,
    struck: f32,
    opened: f32,
}

impl Ink<'_> {
    fn row(&self, pen: &mut Pen, row: &Row, lines: &[Vec<Piece>], left: f32, top: f32) {
        let Self { palette, page, .. } = *self;
        let centre_y = |line: usize| top + (line as f32 + 0.5) * page.leading;
        let baseline = baseline_for(centre_y(0), page.size);
        if let Some(number) = row.number {
            let size = (0.75 * page.size).round().max(SMALLEST_TEXT);
            let number = mono(&number.to_string(), size, false, palette.muted);
            let right = left + page.sign_x - COLUMN_EM * page.size;
            write(pen, right - number.width(), baseline, &number, self.opacity);
        }
        let sign = match row.change {
            Change::Same => None,
            Change::Removed => Some(("−", palette.refusal, self.struck)),
            Change::Added => Some(("+", palette.pass, 1.0)),
        };
        if let Some((sign, colour, shown)) = sign {
            let sign = mono(sign, page.size, true, colour);
            write(pen, left + page.sign_x, baseline, &sign, self.opacity * shown);
        }
        let is_all_gone = row.change == Change::Removed
            && row.pieces.iter().all(|piece| piece.change == Change::Same);
        for (index, line) in lines.iter().enumerate() {
            let mut x = left + page.code_x;
            let is_alike = |one: &Piece, next: &Piece| one.change == next.change;
            for pieces in line.chunk_by(is_alike) {
                let change = if is_all_gone { Change::Removed } else { pieces[0].change };
                x = self.stretch(pen, pieces, change, x, centre_y(index));
            }
        }
    }

    /// Writes pieces that changed together, and gives their end.
    fn stretch(&self, pen: &mut Pen, pieces: &[Piece], change: Change, x: f32, y: f32) -> f32 {
        let (palette, size) = (self.palette, self.page.size);
        let mut text = Rich::new(size);
        text.parts.extend(pieces.iter().map(|piece| {
            let colour = match change {
                Change::Same => colour_of(piece.syntax, palette),
                Change::Removed => {
                    colour_of(piece.syntax, palette).towards(palette.muted, self.struck)
                }
                Change::Added => palette.background,
            };
            let is_bold = change == Change::Added || piece.syntax == Syntax::Strong;
            (shaped_mono(&piece.text, is_bold), colour)
        }));
        let (baseline, width) = (baseline_for(y, size), text.width());
        if change == Change::Added {
            let (margin, opacity) = (COLUMN_EM * size / 2.0, self.opacity * self.opened);
            let chip = Rect::new(x + 2.0, y - 0.62 * size, width + 2.0 * margin - 4.0, 1.24 * size);
            pen.fill(chip, 0.2 * size, palette.text.faded(opacity));
            write(pen, x + margin, baseline, &text, self.opened.min(2.0 * self.opacity));
            return x + width + 2.0 * margin;
        }
        write(pen, x, baseline, &text, self.opacity);
        if change == Change::Removed && self.struck > 0.0 {
            let blanks = text.to_plain().chars().take_while(|letter| *letter == ' ').count();
            let from = x + blanks as f32 * COLUMN_EM * size;
            let [from, to] =
                [from, mix(from, x + width, self.struck)].map(|x| point(x, y + 0.05 * size));
            pen.group(("struck", x.to_bits(), y.to_bits())).on(Layer::Text).line(
                from,
                to,
                size / 12.0,
                palette.refusal.faded(self.opacity.sqrt()),
            );
        }
        x + width
    }
}

fn mono(text: &str, size: f32, is_bold: bool, colour: Colour) -> Rich {
    Rich { parts: vec![(shaped_mono(text, is_bold), colour)], ..Rich::new(size) }
}

/// None is the yellow of a limit, or the red or green of a change.
fn colour_of(syntax: Syntax, palette: &Palette) -> Colour {
    let hue = |index| palette.ink(crate::story::Ink::User(index));
    match syntax {
        Syntax::Plain | Syntax::Strong => palette.text,
        Syntax::Comment | Syntax::Markup => palette.muted,
        Syntax::Name => hue(0),
        Syntax::Keyword => hue(1),
        Syntax::Text => hue(2),
        Syntax::Number => hue(4),
    }
}

/// A row in lines of at most `columns`, broken after a space or a sign where there is one. Later
/// lines are indented further than the first.
fn wrapped(row: &Row, columns: usize) -> Vec<Vec<Piece>> {
    let letters: Vec<(char, &Piece)> =
        row.pieces.iter().flat_map(|piece| piece.text.chars().map(move |at| (at, piece))).collect();
    let indent =
        (letters.iter().take_while(|(letter, _)| *letter == ' ').count() + 2).min(columns / 2);
    let (mut lines, mut rest) = (Vec::new(), &letters[..]);
    while lines.is_empty() || !rest.is_empty() {
        let mut line = Row::default();
        let mut used = 0;
        if !lines.is_empty() {
            (line, used) = (Row::of(&" ".repeat(indent), Syntax::Plain), indent);
        }
        let fits = |(letter, _): &&(char, _)| {
            used += letter.width().unwrap_or(1);
            used <= columns
        };
        let mut end = rest.iter().take_while(fits).count();
        if end < rest.len() {
            let breaks = rest[..end].iter().rposition(|(letter, _)| " .,>=/".contains(*letter));
            end = breaks.map(|at| at + 1).filter(|at| *at > end / 3).unwrap_or(end);
        }
        for same in rest[..end].chunk_by(|one, next| std::ptr::eq(one.1, next.1)) {
            let text: String = same.iter().map(|(letter, _)| letter).collect();
            line = line.then(&text, same[0].1.syntax, same[0].1.change);
        }
        lines.push(line.pieces);
        rest = &rest[end..];
    }
    lines
}

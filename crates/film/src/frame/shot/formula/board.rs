//! The board on which a formula is worked: a statement, and rows of lengths over one axis.

use std::hash::Hash;

use yarnscope_core::naming::{decimal, size};

use crate::frame::{
    Aspect, Colour, Rect, Tile,
    icons::{arrow, cut_mark},
    part::bar::Bar,
    picture::{Entrance, Layer, Pen, Role, Way, baseline_for},
    point,
    rich::{Rich, first_fitting},
    shot::curves::round_step,
    view::View,
};

const STATEMENT_HEIGHT: f32 = 96.0;
const AXIS_HEIGHT: f32 = 56.0;
const TITLE_SIZE: f32 = 36.0;
/// Up to this size a cluster's odd lengths are given in MB, as the articles give them.
const SMALL_CLUSTER_MB: f64 = 16_384.0;

#[derive(Clone, Copy)]
pub struct Board<'a> {
    pub view: &'a View<'a>,
    area: Rect,
    rows: usize,
    most_mb: f64,
}

/// A length in words.
pub fn figure(view: &View, size_mb: f64) -> String {
    let is_odd =
        size_mb % 512.0 != 0.0 && size_mb < 10_000.0 && view.cluster_mb() <= SMALL_CLUSTER_MB;
    if is_odd { decimal(size_mb, 1) + " MB" } else { size(size_mb) }
}

/// Writes `text` at the top of `area`, on two lines if need be, and takes that room from it.
pub fn statement(pen: &mut Pen, area: &mut Rect, text: Rich) {
    let place = area.cut_top(STATEMENT_HEIGHT);
    let mut pen = pen.group(("statement", text.to_plain())).entering(Entrance::Prompt);
    match first_fitting([text.clone()], place.width).filter(|fitted| fitted.size >= 34.0) {
        Some(line) => pen.text(place.x, place.y + 48.0, &line),
        None => {
            for (line, row) in (Rich { size: 30.0, ..text }).wrapped(place.width, 2).iter().zip(0..)
            {
                pen.text(place.x, place.y + 32.0 + 38.0 * row as f32, line);
            }
        }
    }
}

impl<'a> Board<'a> {
    /// A board of `rows` on which `longest_mb` fits with room to spare. Draws its axis.
    pub fn new(
        pen: &mut Pen,
        view: &'a View<'a>,
        mut area: Rect,
        rows: usize,
        longest_mb: f64,
    ) -> Self {
        area = area.at_most_high(
            (if rows == 1 || view.aspect == Aspect::Portrait { 360.0 } else { 290.0 })
                * rows as f32
                + AXIS_HEIGHT,
        );
        let foot = area.cut_bottom(AXIS_HEIGHT);
        let spare = f64::from(area.width / (area.width - 260.0));
        let board =
            Self { view, area, rows: rows.max(1), most_mb: longest_mb.max(view.cell_mb()) * spare };
        board.axis(&mut pen.group("axis").on(Layer::Tray), foot.y + 6.0);
        board
    }

    fn axis(self, pen: &mut Pen, y: f32) {
        let (palette, bar) = (self.view.palette, self.bar(0));
        pen.line(point(bar.rect.x, y), point(bar.rect.right(), y), 2.0, palette.rule);
        let step_gb = round_step(110.0 / f64::from(bar.px_per_unit()) / 1024.0)
            .max(self.view.cell_mb().min(1024.0) / 1024.0);
        let count = (0.97 * self.most_mb / 1024.0 / step_gb) as u32;
        for size_gb in (0..=count).map(|tick| f64::from(tick) * step_gb) {
            let (x, words) = (bar.x(1024.0 * size_gb), decimal(size_gb, 2));
            let mut pen = pen.group(&words);
            pen.line(point(x, y), point(x, y + 10.0), 2.0, palette.rule);
            let unit =
                if size_gb > 0.0 && size_gb == f64::from(count) * step_gb { " GB" } else { "" };
            pen.text_around(x, y + 40.0, &Rich::new(26.0).plain(words + unit, palette.muted));
        }
    }

    pub fn pitch(self) -> f32 {
        self.area.height / self.rows as f32
    }

    pub fn bar(self, row: usize) -> Bar {
        let pitch = self.pitch();
        let mut place = Rect { y: self.area.y + row as f32 * pitch, height: pitch, ..self.area };
        place.cut_top((0.34 * pitch).clamp(38.0, 96.0));
        place.cut_bottom((0.14 * pitch).max(14.0));
        Bar::new(place, self.most_mb)
    }

    /// A name in bold over a row, and what it is.
    pub fn title(self, pen: &mut Pen, row: usize, name: &str, colour: Colour, detail: &str) {
        let rect = self.bar(row).rect;
        let size = if self.pitch() < 150.0 { 26.0 } else { TITLE_SIZE };
        let text = Rich::new(size)
            .bold(name, colour)
            .plain(format!("  {detail}"), self.view.palette.muted);
        pen.group(("title", name)).text(rect.x, rect.y - 0.45 * size, &text.fitted(rect.width));
    }

    /// A stretch of a row, which is known by `name` from picture to picture.
    pub fn piece(
        self,
        pen: &mut Pen,
        name: impl Hash,
        row: usize,
        span_mb: (f64, f64),
        colour: Colour,
        words: &str,
    ) {
        self.piece_from(pen, name, row, span_mb, colour, words, None);
    }

    /// As [`Self::piece`], for one that first appears at `origin`.
    pub fn piece_from(
        self,
        pen: &mut Pen,
        name: impl Hash,
        row: usize,
        (from_mb, to_mb): (f64, f64),
        colour: Colour,
        words: &str,
        origin: Option<Rect>,
    ) {
        let (palette, bar) = (self.view.palette, self.bar(row));
        let mut rect = bar.span(from_mb, to_mb);
        rect = rect.inset((0.04 * rect.width).min(2.0), 0.0);
        let mut pen = pen.figure(Role::prop(name), rect).by(Way { origin, ..Way::default() });
        pen.group("piece").entering(Entrance::Draw).fill(rect, bar.radius(), colour);
        if to_mb > bar.most {
            cut_mark(&mut pen, rect.right() - 26.0, rect, palette.text, palette.background);
        }
        let ink = if [palette.free, palette.tray].contains(&colour) {
            palette.operand
        } else {
            palette.on_fill
        };
        let size = (0.42 * rect.height).min(0.28 * rect.width).clamp(24.0, 52.0).floor();
        let text = Rich::new(size).bold(words, ink);
        if let Some(text) = first_fitting([text], rect.width - 12.0) {
            pen.group("words").during(0.6, 1.0).text_at(rect.centre(), &text);
        }
    }

    /// Writes after the end of a row's length.
    pub fn result(self, pen: &mut Pen, row: usize, at_mb: f64, words: &str, colour: Colour) {
        let bar = self.bar(row);
        let text = Rich::new(if self.pitch() < 150.0 { 32.0 } else { 50.0 }).bold(words, colour);
        let x = (bar.x(at_mb) + 20.0).min(bar.rect.right() - 200.0);
        let text = text.fitted(bar.rect.right() + 24.0 - x);
        pen.group(("result", row, words)).during(0.6, 1.0).text(
            x,
            baseline_for(bar.rect.centre().y, text.size),
            &text,
        );
    }

    /// A dotted line down the board, to hold lengths against each other.
    pub fn guide(self, pen: &mut Pen, at_mb: f64, rows: (usize, usize)) {
        let (x, top, foot) =
            (self.bar(0).x(at_mb), self.bar(rows.0).rect.bottom(), self.bar(rows.1).rect.bottom());
        let mut pen = pen.group("guide").on(Layer::Rule).during(0.6, 1.0);
        // It leaves a gap for the lower row's title.
        let lower = self.bar(rows.1).rect.y;
        for (from, to) in [(top, (lower - 56.0).max(top)), (lower - 4.0, foot + 12.0)] {
            pen.dotted(point(x, from), point(x, to), 3.0, self.view.palette.text);
        }
    }

    /// A row of whole cells, as far as `until_mb`.
    pub fn cells(self, pen: &mut Pen, row: usize, until_mb: f64) {
        const MOST_CELLS: f64 = 40.0;
        let (cell_mb, colour) = (self.view.cell_mb(), self.view.palette.free);
        let count = (until_mb / cell_mb).ceil();
        if count > MOST_CELLS {
            return self.bar(row).track(&mut pen.group("cells"), until_mb, cell_mb, colour);
        }
        for cell in 0..count as usize {
            let span_mb = (cell as f64 * cell_mb, ((cell + 1) as f64 * cell_mb).min(until_mb));
            let words = if count <= 12.0 { size(span_mb.1 - span_mb.0) } else { String::new() };
            let mut pen = pen.group("cells").on(Layer::Tray).in_turn(cell, count as usize);
            self.piece(&mut pen, ("cell", cell), row, span_mb, colour, &words);
        }
    }

    /// The end of a length slides from `from_mb` on to the edge of a cell, where the limit's post stands.
    pub fn rounding(self, pen: &mut Pen, row: usize, from_mb: f64, to_mb: f64) {
        let (palette, bar) = (self.view.palette, self.bar(row));
        let gap = bar.span(from_mb, to_mb);
        let mut pen = pen.figure(Role::prop("rounding"), bar.span(0.0, to_mb));
        let fill = palette.limit_fill.faded(0.25);
        pen.group("gap").tile(Tile { rect: gap, fill, ..Tile::default() });
        if gap.width > 70.0 {
            let (from, to) =
                (gap.left_middle().moved(16.0, 0.0), gap.right_middle().moved(-20.0, 0.0));
            arrow(
                &mut pen.group("arrow").on(Layer::Rule).during(0.5, 1.0),
                from,
                to,
                5.0,
                palette.limit,
            );
        }
        bar.ruler(&mut pen, self.view, to_mb);
    }
}

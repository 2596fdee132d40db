//! The board on which a formula is worked: rows of lengths over one ruler.

use std::hash::Hash;

use yarnscope_core::{naming::decimal, policy::Amount};

use crate::frame::{
    Colour, Rect,
    icons::cut_mark,
    part::bar::Bar,
    picture::{Entrance, Layer, Pen, Role, Way, baseline_for},
    point,
    rich::{Rich, SMALLEST_TEXT, first_fitting},
    shot::curves::round_step,
    view::View,
};

const RULER_HEIGHT: f32 = 50.0;
const TALLEST_ROW: f32 = 270.0;

/// Every row has its place from the start, so nothing moves but the step that is worked.
pub struct Board<'a> {
    pub view: &'a View<'a>,
    area: Rect,
    /// The rows, without their names and results.
    plot: Rect,
    /// Each row's top and height.
    rows: Vec<(f32, f32)>,
    most_mb: f64,
}

pub fn mb(amount: Amount) -> f64 {
    amount.memory_mb as f64
}

/// A length as a number of GB.
pub fn bare(size_mb: f64) -> String {
    decimal(size_mb / 1024.0, if size_mb < 20_480.0 { 2 } else { 1 })
}

pub fn figure(size_mb: f64) -> String {
    bare(size_mb) + " GB"
}

impl<'a> Board<'a> {
    /// A row of height 1 has room for notes over its bar. Draws the ruler.
    pub fn new(
        pen: &mut Pen,
        view: &'a View<'a>,
        area: Rect,
        heights: &[f32],
        longest_mb: f64,
    ) -> Self {
        let units: f32 = heights.iter().sum();
        let pitch = ((area.height - RULER_HEIGHT) / units).min(TALLEST_ROW);
        let area = area.at_most_high(pitch * units + RULER_HEIGHT);
        let mut plot = area;
        plot.cut_bottom(RULER_HEIGHT);
        plot.cut_left(if area.width > 1200.0 { 290.0 } else { 0.0 });
        plot.cut_right(if area.width > 1200.0 { 300.0 } else { 210.0 });
        let rows = heights.iter().scan(plot.y, |top, height| {
            *top += pitch * height;
            Some((*top - pitch * height, pitch * height))
        });
        let board = Self {
            view,
            area,
            plot,
            rows: rows.collect(),
            most_mb: longest_mb.max(view.cell_mb()),
        };
        board.ruler(&mut pen.group("ruler").on(Layer::Tray));
        board
    }

    pub fn left_x(&self) -> f32 {
        self.area.x
    }

    pub fn right_x(&self) -> f32 {
        self.area.right()
    }

    pub fn is_wide(&self) -> bool {
        self.plot.x > self.area.x
    }

    /// With a line at each cell's edge, where cells can be counted.
    fn ruler(&self, pen: &mut Pen) {
        let (palette, bar, cell_gb) =
            (self.view.palette, self.bar(0), self.view.cell_mb() / 1024.0);
        let step_gb = |least_px: f64| {
            round_step(least_px / f64::from(bar.px_per_unit()) / 1024.0).max(cell_gb.min(1.0))
        };
        let ticks = |step_gb: f64| {
            (0..=(self.most_mb / 1024.0 / step_gb + 1e-6) as u32)
                .map(move |tick| f64::from(tick) * step_gb)
        };
        for size_gb in ticks(step_gb(30.0)) {
            let x = bar.x(1024.0 * size_gb);
            pen.group(size_gb.to_bits()).line(
                point(x, self.plot.y + 16.0),
                point(x, self.plot.bottom() + 6.0),
                2.0,
                palette.tray,
            );
        }
        let figure = |words: String| Rich::new(28.0).plain(words, palette.muted);
        for size_gb in ticks(step_gb(70.0)) {
            pen.group(("figure", size_gb.to_bits())).text_around(
                bar.x(1024.0 * size_gb),
                self.area.bottom() - 8.0,
                &figure(decimal(size_gb, 2)),
            );
        }
        pen.group("unit").text(
            self.plot.right() + 44.0,
            self.area.bottom() - 8.0,
            &figure("GB".into()),
        );
    }

    pub fn bar(&self, row: usize) -> Bar {
        let ((top, height), pitch) = (self.rows[row], self.rows[0].1);
        let mut place = Rect { y: top, height, ..self.plot };
        let for_words =
            if self.is_wide() { (0.32 * pitch).max(36.0) } else { (0.48 * pitch).max(70.0) };
        place.cut_top(if height < 0.99 * pitch { 0.08 * pitch } else { for_words });
        place.cut_bottom((0.15 * height).max(14.0));
        Bar::new(place, self.most_mb)
    }

    fn text_size(&self) -> f32 {
        (0.25 * self.rows[0].1).clamp(30.0, 48.0).floor()
    }

    /// A row's name, at its left or over it, after its number if it has one.
    pub fn name(
        &self,
        pen: &mut Pen,
        row: usize,
        number: Option<usize>,
        name: &str,
        colour: Colour,
    ) {
        let size = if self.is_wide() { self.text_size() } else { 32.0 };
        let text = Rich::new(size).plain(
            number.map(|number| format!("{number}  ")).unwrap_or_default(),
            self.view.palette.muted,
        );
        let text =
            text.bold(name, colour).fitted(if self.is_wide() { 270.0 } else { self.plot.width });
        let baseline = if self.is_wide() {
            baseline_for(self.bar(row).rect.centre().y, text.size)
        } else {
            self.rows[row].0 + 30.0
        };
        pen.group("name").text(self.area.x, baseline, &text);
    }

    /// The name of a row that is still to come.
    pub fn announce(&self, pen: &mut Pen, row: usize, number: Option<usize>, name: &str) {
        let mut pen = pen.group("coming").dimmed_into(Some(self.view.palette.background));
        self.name(&mut pen, row, number, name, self.view.palette.muted);
    }

    pub fn note_text(&self) -> Rich {
        Rich::new((0.17 * self.rows[0].1).clamp(SMALLEST_TEXT + 2.0, 34.0).floor())
    }

    /// Writes over a row from `x`, or from as near as fits. Returns where it starts and ends.
    pub fn note(&self, pen: &mut Pen, row: usize, x: f32, text: Rich) -> [f32; 2] {
        let text = text.fitted(self.area.width);
        let x = x.min(self.area.right() - text.width()).max(self.area.x);
        pen.text(x, self.bar(row).rect.y - 14.0, &text);
        [x, x + text.width()]
    }

    /// Says over a row what it is.
    pub fn describe(&self, pen: &mut Pen, row: usize, words: &str) {
        let text = self
            .note_text()
            .plain(words, self.view.palette.muted)
            .fitted(self.area.right() - self.plot.x);
        self.note(&mut pen.group("about"), row, self.plot.x, text);
    }

    /// A stretch of a row, which first appears at `origin`.
    pub fn piece(
        &self,
        pen: &mut Pen,
        role: Role,
        place: Rect,
        origin: Option<Rect>,
        colour: Colour,
        words: &[String],
    ) {
        let palette = self.view.palette;
        let rect = place.inset((0.04 * place.width).min(2.0), 0.0);
        let mut pen = pen.figure(role, rect).by(Way { origin, ..Way::default() });
        // Under this name it pairs off with what a user's bar holds.
        pen.group("held").group(0_usize).entering(Entrance::Draw).fill(
            rect,
            (0.12 * rect.height).min(9.0),
            colour,
        );
        let ink = if colour == palette.free { palette.operand } else { palette.on_fill };
        let size = (0.46 * rect.height).clamp(SMALLEST_TEXT, 44.0).floor();
        if let Some(text) = first_fitting(
            words.iter().map(|words| Rich::new(size).bold(words, ink)),
            rect.width - 14.0,
        )
        .filter(|_| rect.height >= 28.0)
        {
            pen.group("words").text_at(rect.centre(), &text);
        }
    }

    /// Says so where a row's length runs past the ruler.
    pub fn cut_off(&self, pen: &mut Pen, row: usize, length_mb: f64) {
        let (rect, palette) = (self.bar(row).rect, self.view.palette);
        if length_mb > self.most_mb + 0.5 {
            cut_mark(pen, rect.right() - 26.0, rect, palette.text, palette.background);
        }
    }

    /// What a row comes to, which flies out of the end of its length.
    pub fn result(
        &self,
        pen: &mut Pen,
        name: impl Hash,
        row: usize,
        length_mb: f64,
        lead: &str,
        words: &str,
        colour: Colour,
    ) {
        let (bar, left) = (self.bar(row), self.plot.right() + 26.0);
        let lead = if self.is_wide() { lead } else { "" };
        let text = Rich::new(self.text_size())
            .plain(lead, self.view.palette.muted)
            .bold(words, colour)
            .fitted(self.area.right() - left + 20.0);
        let y = bar.rect.centre().y;
        let operand = point((bar.x(length_mb) + text.width() / 2.0 + 12.0).min(left), y);
        pen.group("result").during(0.45, 1.0).derived(
            ("result", name),
            operand,
            point(left + text.width() / 2.0, y),
            &text,
        );
    }

    /// A row of whole cells, as far as `until_mb`.
    pub fn cells(&self, pen: &mut Pen, row: usize, until_mb: f64) {
        self.bar(row).track(
            &mut pen.group("cells"),
            until_mb,
            self.view.cell_mb(),
            self.view.palette.free,
        );
        self.cut_off(pen, row, until_mb);
    }
}

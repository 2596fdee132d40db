//! Bars from zero on one scale, which grow one after another. A wait is dashed, as on the stage.

use yarnscope_core::naming::decimal;
use yarnscope_words::Language;

use super::{Entering, style::write};
use crate::{
    frame::{
        Rect, Tile,
        picture::{Pen, baseline_for},
        point,
        rich::{Rich, SMALLEST_TEXT},
    },
    story::Bar,
};

const AXIS_HEIGHT: f32 = 64.0;
const GAP: f32 = 28.0;
const TALLEST_ROW: f32 = 170.0;
const LOWEST_ROW: f32 = 34.0;
/// A heading's height, in rows.
const HEADING_ROWS: f32 = 0.8;

struct Chart<'a> {
    entering: &'a Entering<'a>,
    room: Rect,
    /// Where the bars lie.
    plot: Rect,
    row_height: f32,
    /// On a narrow stage the words stand above their bar.
    is_stacked: bool,
    label_width: f32,
    /// The value at the right of the plot.
    end: f64,
}

pub fn draw(pen: &mut Pen, entering: &Entering, bars: &[Bar], room: Rect) {
    let is_stacked = entering.is_portrait();
    let headings = bars.iter().filter(|bar| !bar.heading.is_empty()).count();
    let rows = bars.len() as f32 + HEADING_ROWS * headings as f32;
    let tallest = if is_stacked { 1.4 * TALLEST_ROW } else { TALLEST_ROW };
    let row_height = ((room.height - AXIS_HEIGHT) / rows).min(tallest);
    if row_height < if is_stacked { 2.0 * LOWEST_ROW } else { LOWEST_ROW } {
        entering.report_overflow(pen, "bars");
    }
    let height = rows * row_height;
    let plot = Rect { y: room.centre().y - (height + AXIS_HEIGHT) / 2.0, height, ..room };
    let largest = bars.iter().map(|bar| bar.value.number).fold(0.0, f64::max);
    let step = tick_step(
        largest,
        Language::ALL
            .iter()
            .any(|&language| bars[0].value.unit == phrase!(language, "unit-seconds-after")),
        if is_stacked { 4.0 } else { 6.0 },
    );
    let end = step * (largest / step).ceil().max(1.0);
    let mut chart = Chart { entering, room, plot, row_height, is_stacked, label_width: 0.0, end };
    let widest = |width: &dyn Fn(&Bar) -> f32| bars.iter().map(width).fold(0.0, f32::max);
    let value_width = widest(&|bar| chart.value(bar).width());
    if is_stacked {
        chart.label_width = room.width - value_width - GAP;
    } else {
        chart.label_width = widest(&|bar| chart.label(bar).width() + 1.0).min(0.34 * room.width);
        let left = room.x + chart.label_width + value_width + 3.0 * GAP;
        chart.plot = Rect::between(left, plot.y, room.right(), plot.bottom());
    }

    let ticks: Vec<f64> =
        (0..=(end / step).round() as usize).map(|tick| tick as f64 * step).collect();
    chart.axis(pen, &ticks, &bars[0].value.unit);
    let mut top = plot.y;
    for (index, bar) in bars.iter().enumerate() {
        let grown = entering.part_shown(index);
        if !bar.heading.is_empty() {
            chart.heading(pen, bar, top, (4.0 * grown).min(1.0));
            top += HEADING_ROWS * row_height;
        }
        if !is_stacked {
            chart.grid(pen, &ticks, top);
        }
        if grown > 0.0 {
            chart.bar(pen, bar, top, grown);
        }
        top += row_height;
    }
}

impl Chart<'_> {
    fn size(&self, share_of_row: f32, largest: f32) -> f32 {
        let row = if self.is_stacked { self.row_height / 2.0 } else { self.row_height };
        (share_of_row * row).round().clamp(SMALLEST_TEXT, largest)
    }

    fn label(&self, bar: &Bar) -> Rich {
        self.entering.style.set(&bar.label, self.size(0.42, 44.0), false)
    }

    fn value(&self, bar: &Bar) -> Rich {
        let at_least = if bar.value.is_open { "≥ " } else { "" };
        let text = format!("{at_least}{}{}", bar.value.figure, bar.value.unit);
        Rich::new(self.size(0.6, 68.0)).bold(text, self.entering.style.palette.text)
    }

    fn x_of(&self, number: f64) -> f32 {
        self.plot.x + (number / self.end) as f32 * self.plot.width
    }

    fn axis(&self, pen: &mut Pen, ticks: &[f64], unit: &str) {
        let (palette, y) = (self.entering.style.palette, self.plot.bottom() + 8.0);
        let drawn = self.entering.arriving(0.0, 0.3);
        let tip = point(self.plot.x + drawn * self.plot.width, y);
        pen.line(point(self.plot.x, y), tip, 3.0, palette.rule.faded(drawn.ceil()));
        for &tick in ticks {
            let x = self.x_of(tick);
            let text = Rich::new(28.0).plain(decimal(tick, 4) + unit, palette.muted);
            let left = (x - text.width() / 2.0).min(self.room.right() - text.width());
            pen.line(point(x, y), point(x, y + 8.0), 2.0, palette.rule.faded(drawn));
            write(pen, left.max(self.room.x), y + 46.0, &text, drawn);
        }
    }

    fn grid(&self, pen: &mut Pen, ticks: &[f64], top: f32) {
        let colour = self.entering.style.palette.free.faded(self.entering.arriving(0.0, 0.3));
        for &tick in ticks {
            pen.fill(Rect::new(self.x_of(tick) - 1.0, top, 2.0, self.row_height), 0.0, colour);
        }
    }

    fn heading(&self, pen: &mut Pen, bar: &Bar, top: f32, shown: f32) {
        let Self { entering, room, .. } = self;
        let text = entering.style.set(&bar.heading, self.size(0.42, 44.0), true).fitted(room.width);
        let y = top + 0.6 * HEADING_ROWS * self.row_height;
        write(pen, room.x, baseline_for(y, text.size), &text, shown);
        let from = point((room.x + text.width() + GAP).min(room.right()), y);
        pen.line(from, point(room.right(), y), 2.0, entering.style.palette.rule.faded(0.6 * shown));
    }

    fn bar(&self, pen: &mut Pen, bar: &Bar, top: f32, grown: f32) {
        let style = &self.entering.style;
        let tone =
            bar.label.iter().chain(&bar.heading).find_map(|words| style.palette.tone(words.tone));
        let colour = tone.unwrap_or(style.accent());
        let (words_y, bar_y, thickness, value_right) = match self.is_stacked {
            true => (0.26, 0.7, 0.42, self.room.right()),
            false => (0.5, 0.5, 0.72, self.plot.x - GAP),
        };
        let (words_y, thickness) = (top + words_y * self.row_height, thickness * self.row_height);
        let (label, value) = (self.label(bar).fitted(self.label_width), self.value(bar));
        write(pen, self.room.x, baseline_for(words_y, label.size), &label, (4.0 * grown).min(1.0));
        let baseline = baseline_for(words_y, value.size);
        write(pen, value_right - value.width(), baseline, &value, grown * grown);

        let length = grown * (self.x_of(bar.value.number) - self.plot.x);
        let y = top + bar_y * self.row_height - thickness / 2.0;
        let rect = Rect::new(self.plot.x, y, length, thickness);
        let solid = Tile { rect, radius: 10.0, fill: colour, ..Tile::default() };
        pen.tile(match bar.value.is_wait {
            true => Tile {
                fill: style.palette.background.towards(colour, 0.22),
                outline: colour,
                outline_width: 3.5,
                is_dashed: length > 12.0,
                ..solid
            },
            false => solid,
        });
    }
}

/// The finest round step that covers `largest` in at most `most` steps. Minutes are round, too.
fn tick_step(largest: f64, is_seconds: bool, most: f64) -> f64 {
    const CLOCK_STEPS_S: [f64; 9] = [15.0, 30.0, 60.0, 120.0, 180.0, 300.0, 600.0, 1800.0, 3600.0];
    let least = if largest > 0.0 { largest / most } else { 1.0 };
    let on_clock =
        CLOCK_STEPS_S.into_iter().find(|step| is_seconds && least > 10.0 && *step >= least);
    let power = 10_f64.powf(least.log10().floor());
    let round = [1.0, 2.0, 5.0].into_iter().map(|digit| digit * power).find(|step| *step >= least);
    on_clock.or(round).unwrap_or(10.0 * power)
}

//! Cards: words, with or without an image, a QR code, code or a chart. Also callouts and the logo.
//!
//! Each is drawn at a progress from 0 to 1, and keeps still whatever the card before it showed.

mod bars;
mod callout;
mod code;
mod corners;
mod image;
mod qr;
mod slide;
mod style;
mod table;
#[cfg(test)]
mod tests;
mod words;

pub use callout::callouts;
pub use style::logo;

use self::style::Style;
use super::{Rect, Theme, picture::Pen};
use crate::story::{Card, Direction, Figure};

/// One card on its way in.
struct Entering<'a> {
    card: &'a Card,
    /// The same card as the last beat left it, if it was on stage.
    before: Option<&'a Card>,
    stage: Rect,
    /// The part of the stage that no caption needs.
    area: Rect,
    style: Style<'a>,
    progress: f32,
}

/// Draws `direction`'s card, if it has one. `above_caption` is `stage` less the caption's band.
pub fn draw(
    pen: &mut Pen,
    direction: &Direction,
    before: Option<&Card>,
    stage: Rect,
    above_caption: Rect,
    theme: Theme,
    progress: f32,
) {
    let Some(card) = &direction.card else { return };
    let entering = Entering {
        card,
        before: before.filter(|_| card.continues(before)),
        stage,
        area: if card.has_caption { above_caption } else { stage },
        style: Style::new(&direction.brand, theme),
        progress,
    };
    match card.figure.as_deref() {
        None => words::draw(pen, &entering, None),
        Some(Figure::Qr(code)) => words::draw(pen, &entering, Some(code)),
        Some(Figure::Image(image)) if image.fills_frame => image::fill(pen, &entering, image),
        Some(Figure::Image(image)) => {
            let room = slide::draw(pen, &entering, true);
            image::draw(pen, &entering, image, room);
        }
        Some(Figure::Code(listing)) => {
            let room = slide::draw(pen, &entering, false);
            code::draw(pen, &entering, listing, room);
        }
        Some(Figure::Corners(gauges)) => corners::draw(pen, &entering, gauges),
        Some(Figure::Table(rows)) => {
            let room = slide::draw(pen, &entering, false);
            table::draw(pen, &entering, rows, room);
        }
        Some(Figure::Bars(bars)) => {
            let room = slide::draw(pen, &entering, false);
            bars::draw(pen, &entering, bars, room);
        }
    }
}

impl Entering<'_> {
    /// How far a part of the motion has got.
    fn during(&self, from: f32, to: f32) -> f32 {
        style::eased(self.progress, from, to)
    }

    /// As [`Self::during`], for what a continued card already has.
    fn arriving(&self, from: f32, to: f32) -> f32 {
        if self.before.is_some() { 1.0 } else { self.during(from, to) }
    }

    /// For one of `count` things that come one after another between `from` and `to`.
    fn in_turn(&self, index: usize, count: usize, from: f32, to: f32) -> f32 {
        let step = (to - from) / (count + 1) as f32;
        let start = from + step * index as f32;
        self.during(start, start + 2.0 * step)
    }

    /// How far one of the card's lines has come in.
    fn line_shown(&self, index: usize) -> f32 {
        let seen = self.before.map_or(0, |before| before.lines_shown);
        let from = if self.before.is_some() { 0.0 } else { 0.35 };
        match index {
            _ if index >= self.card.lines_shown => 0.0,
            _ if index < seen => 1.0,
            _ => self.in_turn(index - seen, self.card.lines_shown - seen, from, 1.0),
        }
    }

    /// How far one of the figure's parts has come in, where they add up.
    fn part_shown(&self, index: usize) -> f32 {
        let (seen, shown) =
            (self.before.map_or(0, |before| before.parts_shown.end), self.card.parts_shown.end);
        match index {
            _ if index >= shown => 0.0,
            _ if index < seen => 1.0,
            _ => self.in_turn(
                index - seen,
                shown - seen,
                if self.before.is_some() { 0.0 } else { 0.25 },
                1.0,
            ),
        }
    }

    fn is_portrait(&self) -> bool {
        self.stage.height > self.stage.width
    }

    fn report_overflow(&self, pen: &mut Pen, things: &str) {
        let title = self.style.set(&self.card.title, 1.0, true).to_plain();
        let card = if title.is_empty() { say!("card-card") } else { say!("card-card-2", title) };
        pen.overflow(say!("card-more-than-stage", card, things));
    }
}

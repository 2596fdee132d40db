//! A length on a scale, and the limit that it is held against.

use crate::frame::{
    Colour, Rect, Tile,
    icons::cut_mark,
    picture::{Entrance, Layer, Pen},
    point,
    view::View,
};

/// Narrower cells would be a texture, and not something to count.
const NARROWEST_CELL_PX: f32 = 14.0;

/// The stretch of a scale from `least` to `most`, laid on `rect`.
#[derive(Clone, Copy)]
pub struct Bar {
    pub rect: Rect,
    pub least: f64,
    pub most: f64,
}

impl Bar {
    pub fn new(rect: Rect, most: f64) -> Self {
        Self { rect, least: 0.0, most: most.max(1e-9) }
    }

    pub fn px_per_unit(self) -> f32 {
        self.rect.width / (self.most - self.least) as f32
    }

    pub fn x(self, value: f64) -> f32 {
        self.rect.x + (value.clamp(self.least, self.most) - self.least) as f32 * self.px_per_unit()
    }

    pub fn span(self, from: f64, to: f64) -> Rect {
        Rect::between(self.x(from), self.rect.y, self.x(to), self.rect.bottom())
    }

    pub fn radius(self) -> f32 {
        (0.12 * self.rect.height).min(9.0)
    }

    /// The empty bar from 0 up to `until`, in cells of `cell` where they can be counted.
    pub fn track(self, pen: &mut Pen, until: f64, cell: f64, colour: Colour) {
        let mut pen = pen.group("track").on(Layer::Tray);
        let until = until.min(self.most);
        if cell as f32 * self.px_per_unit() < NARROWEST_CELL_PX {
            return pen.fill(self.span(0.0, until), self.radius(), colour);
        }
        for index in 0..(until / cell - 1e-6).ceil() as u32 {
            let (from, to) = (f64::from(index) * cell, f64::from(index + 1) * cell);
            pen.group(index).fill(
                self.span(from, to.min(until)).inset(1.5, 0.0),
                self.radius(),
                colour,
            );
        }
    }

    /// What is in use: solid up to `bound`, and hatched beyond it.
    pub fn held(self, pen: &mut Pen, view: &View, used: f64, bound: f64, colour: Colour) {
        let (palette, radius) = (view.palette, self.radius());
        let mut pen = pen.group("held").entering(Entrance::Draw);
        let within = used.min(bound).max(0.0);
        pen.fill(self.span(0.0, within), radius, colour);
        let hatch = palette.background.faded(0.55);
        pen.tile(Tile {
            rect: self.span(within, used),
            radius,
            fill: colour,
            hatch,
            ..Tile::default()
        });
        pen.fill(self.span(used.min(0.0), 0.0), radius, palette.refusal);
        if used > self.most {
            cut_mark(
                &mut pen,
                self.rect.right() - 22.0,
                self.rect,
                palette.text,
                palette.background,
            );
        }
    }

    /// A request that would be added to what is in use.
    pub fn asked(self, pen: &mut Pen, from: f64, to: f64, colour: Colour) {
        pen.group("asked").tile(super::block::dashed(self.span(from, to), colour));
    }

    /// The limit: a ruler along the foot of the bar, which ends in a post.
    pub fn ruler(self, pen: &mut Pen, view: &View, limit: f64) {
        let (palette, x) = (view.palette, self.x(limit));
        let width = (0.1 * self.rect.height).clamp(4.0, 7.0);
        let foot = self.rect.bottom() + width + 1.0;
        let mut pen = pen.group("ruler").on(Layer::Rule);
        pen.line(point(self.x(0.0), foot), point(x, foot), width, palette.limit_fill);
        if limit > self.most {
            let end = Rect::between(x, foot - 7.0, x, foot + 7.0);
            return cut_mark(&mut pen, x - 22.0, end, palette.limit_fill, palette.background);
        }
        let top = point(x, self.rect.y - 0.7 * width);
        pen.group("gap").line(point(x, foot - 2.0 * width), top, width + 4.0, palette.background);
        pen.group("post").line(point(x, foot), top, width, palette.limit_fill);
    }
}

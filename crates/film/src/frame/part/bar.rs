//! A length on a scale, and the limit that it is held against.

use yarnscope_core::trace::UserId;

use crate::{
    frame::{
        Colour, Rect, Tile,
        icons::cut_mark,
        picture::{Entrance, Layer, Pen, Role},
        point,
        view::View,
    },
    story::{Prop, Target},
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

    /// What is in use, as stretches of colour end to end. Beyond `limit`, and nowhere else, it is hatched.
    pub fn held(self, pen: &mut Pen, view: &View, stretches: &[(Colour, f64)], limit: f64) {
        let (palette, radius) = (view.palette, self.radius());
        let (mut pen, mut used) = (pen.group("held").entering(Entrance::Draw), 0.0);
        for (index, (colour, length)) in stretches.iter().enumerate() {
            pen.group(index).fill(self.span(used, used + length), radius, *colour);
            used += length;
        }
        let (excess, hatch) =
            (self.span(limit.min(used).max(0.0), used), palette.background.faded(0.55));
        pen.tile(Tile { rect: excess, radius, hatch, ..Tile::default() });
        if excess.width > 0.0 {
            pen.prop(excess, Prop::Excess);
        }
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

    /// The first `length`, or the start of the bar where that is too short to point at.
    pub fn place_of(self, length: f64) -> Rect {
        let span = self.span(0.0, length);
        Rect { width: span.width.max(24.0), ..span }
    }

    /// A user's limit, which keeps its identity from shot to shot.
    pub fn limit_of(self, pen: &mut Pen, view: &View, user: UserId, limit: f64) {
        pen.thing(self.post(limit), Target::LimitOf(user));
        self.ruler(&mut pen.figure(Role::LimitOf(user), self.span(0.0, limit)), view, limit);
    }

    pub fn post(self, at: f64) -> Rect {
        Rect::between(
            self.x(at) - 5.0,
            self.rect.y - 6.0,
            self.x(at) + 5.0,
            self.rect.bottom() + 12.0,
        )
    }

    /// The limit: a ruler along the foot of the bar, which ends in a post.
    pub fn ruler(self, pen: &mut Pen, view: &View, limit: f64) {
        let (palette, x) = (view.palette, self.x(limit));
        let width = (0.1 * self.rect.height).clamp(4.0, 7.0);
        let foot = self.rect.bottom() + width + 1.0;
        pen.prop(self.post(limit), Prop::Limit);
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

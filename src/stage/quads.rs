//! From shapes on the stage to quads of whole pixels in the image.

use std::f32::consts::FRAC_1_SQRT_2;

use bytemuck::{Pod, Zeroable};
use yarnscope_film::frame::{
    Colour, Frame, Image, Label, Line, Patch, Point, Rect, Shape, Tile, point,
};

use super::{Area, Letterbox, atlas::Atlas, whole};

/// A fragment shader of `stage.wgsl`. Software drivers run both sides of every branch, so each
/// kind of quad has its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Brush {
    Opaque,
    Translucent,
    Tile,
    DecoratedTile,
    Line,
    Glyph,
    Image,
}

impl Brush {
    pub const ALL: [Self; 7] = [
        Self::Opaque,
        Self::Translucent,
        Self::Tile,
        Self::DecoratedTile,
        Self::Line,
        Self::Glyph,
        Self::Image,
    ];
}

/// A brush's parameters, in pixels. `stage.wgsl` says how each brush reads them.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Paint {
    geometry: [f32; 4],
    edge: [f32; 4],
    pattern: [f32; 2],
    fill: [u8; 4],
    outline: [u8; 4],
    hatch: [u8; 4],
}

#[derive(Clone, Copy)]
pub struct Quad {
    pub area: Area,
    pub brush: Brush,
    pub paint: Paint,
}

impl Quad {
    /// The serial of the texture that it shows, if it shows an image.
    pub fn texture(&self) -> Option<u32> {
        (self.brush == Brush::Image).then_some(u32::from_le_bytes(self.paint.hatch))
    }
}

/// A smaller interior is not worth the four strips around it.
const FLAT_INTERIOR_MINIMUM_PX: u32 = 2048;

/// The quads of `frame` from back to front, all within the image. The first covers all of it.
/// `texture_of` gives the serial of an image's texture at the stage's scale.
pub fn quads_of(
    frame: &Frame,
    size_px: [u32; 2],
    atlas: &mut Atlas,
    texture_of: &mut dyn FnMut(&Image, f32) -> u32,
) -> Vec<Quad> {
    let clip = Area::of_size(size_px);
    let mut builder =
        Builder { letterbox: Letterbox::new(frame.aspect, size_px), clip, quads: Vec::new() };
    let [red, green, blue, _] = frame.background.0;
    builder.flat(clip, Colour([red, green, blue, 255]));
    let stage = builder.in_pixels(frame.aspect.stage());
    builder.clip = Area::touching(stage).within(clip).unwrap_or(clip);
    for shape in &frame.shapes {
        match shape {
            Shape::Tile(tile) => builder.tile(tile),
            Shape::Line(line) => builder.line(line),
            Shape::Patch(patch) => builder.patch(patch),
            Shape::Label(label) => builder.label(label, atlas),
            Shape::Image(image) => builder.image(image, texture_of),
        }
    }
    builder.quads
}

struct Builder {
    letterbox: Letterbox,
    clip: Area,
    quads: Vec<Quad>,
}

impl Builder {
    fn in_pixels(&self, rect: Rect) -> Rect {
        let corner = self.letterbox.pixel_from_stage(point(rect.x, rect.y));
        let scale = self.letterbox.scale;
        Rect::new(corner.x, corner.y, rect.width * scale, rect.height * scale)
    }

    fn push(&mut self, area: Area, brush: Brush, paint: Paint) {
        self.quads.extend(area.within(self.clip).map(|area| Quad { area, brush, paint }));
    }

    fn flat(&mut self, area: Area, colour: Colour) {
        let brush = if colour.0[3] == 255 { Brush::Opaque } else { Brush::Translucent };
        if !colour.is_clear() {
            self.push(area, brush, Paint { fill: colour.0, ..Paint::default() });
        }
    }

    fn tile(&mut self, tile: &Tile) {
        let (rect, scale) = (self.in_pixels(tile.rect), self.letterbox.scale);
        let outline_px = if tile.outline.is_clear() { 0.0 } else { tile.outline_width * scale };
        let has_ink = !tile.fill.is_clear() || !tile.hatch.is_clear() || outline_px > 0.0;
        if !(has_ink && rect.width > 0.0 && rect.height > 0.0) {
            return;
        }
        let radius_px = (tile.radius * scale).min(rect.width.min(rect.height) / 2.0).max(0.0);

        let centre = rect.centre();
        let paint = Paint {
            geometry: [centre.x, centre.y, rect.width / 2.0, rect.height / 2.0],
            edge: [radius_px, outline_px, 0.0, f32::from(tile.is_dashed)],
            pattern: [scale, self.letterbox.offset_px.iter().sum()],
            fill: tile.fill.0,
            outline: tile.outline.0,
            hatch: tile.hatch.0,
        };
        let is_decorated = tile.is_dashed || !tile.hatch.is_clear();
        let brush = if is_decorated { Brush::DecoratedTile } else { Brush::Tile };
        let side_px = outline_px + 1.0;
        let end_px = radius_px + side_px;
        let inset = |across: f32, down: f32| {
            Area::inside(Rect::between(
                rect.x + across,
                rect.y + down,
                rect.right() - across,
                rect.bottom() - down,
            ))
        };
        // Of a disc, only the square within it is flat.
        let corner_px = radius_px * (1.0 - FRAC_1_SQRT_2) + side_px;
        let size_px = |area: &Area| area.width().saturating_mul(area.height());
        let interior =
            std::cmp::max_by_key(inset(side_px, end_px), inset(corner_px, corner_px), size_px);
        let is_roomy = size_px(&interior) >= FLAT_INTERIOR_MINIMUM_PX;
        if is_roomy && tile.hatch.is_clear() {
            self.flat(interior, tile.fill);
            for strip in Area::touching(rect).around(interior) {
                self.push(strip, brush, paint);
            }
        } else {
            self.push(Area::touching(rect), brush, paint);
        }
    }

    fn line(&mut self, line: &Line) {
        if line.colour.is_clear() || line.width <= 0.0 {
            return;
        }
        let [from, to] = [line.from, line.to].map(|end| self.letterbox.pixel_from_stage(end));
        let half_width_px = line.width * self.letterbox.scale / 2.0;
        let paint = Paint {
            geometry: [from.x, from.y, to.x - from.x, to.y - from.y],
            edge: [half_width_px, 0.0, 0.0, 0.0],
            fill: line.colour.0,
            ..Paint::default()
        };
        let reach = Rect::around(&[from, to]).grown(half_width_px + 0.5);
        self.push(Area::touching(reach), Brush::Line, paint);
    }

    /// Fills the pixels whose centres are inside, row by row, with equal rows as one quad.
    fn patch(&mut self, patch: &Patch) {
        let corners = patch.corners.map(|corner| self.letterbox.pixel_from_stage(corner));
        let Some(reach) = Area::touching(Rect::around(&corners)).within(self.clip) else { return };
        let mut block = Area::default();
        for row in reach.top..reach.bottom {
            let (left, right) = (0..4)
                .filter_map(|side| crossing(corners[side], corners[(side + 1) % 4], row))
                .fold((reach.right, reach.left), |(left, right), x| (left.min(x), right.max(x)));
            let span = Area { left, top: row, right, bottom: row + 1 };
            if !block.absorb(span) {
                self.flat(std::mem::replace(&mut block, span), patch.colour);
            }
        }
        self.flat(block, patch.colour);
    }

    fn image(&mut self, image: &Image, texture_of: &mut dyn FnMut(&Image, f32) -> u32) {
        // On whole pixels, an image at rest is copied texel for texel.
        let Rect { x, y, width, height } = self.in_pixels(image.rect);
        let whole = Rect::new(x.round(), y.round(), width.round(), height.round());
        let clip =
            if image.clip == image.rect { whole } else { self.in_pixels(image.clip).within(whole) };
        if image.opacity <= 0.0 || clip.width <= 0.0 || clip.height <= 0.0 {
            return;
        }
        let (scale, centre) = (self.letterbox.scale, clip.centre());
        let radius_px = (image.radius * scale).min(clip.width.min(clip.height) / 2.0);
        let paint = Paint {
            geometry: [centre.x, centre.y, clip.width / 2.0, clip.height / 2.0],
            edge: [whole.x, whole.y, whole.width, whole.height],
            pattern: [radius_px, image.opacity],
            hatch: texture_of(image, scale).to_le_bytes(),
            ..Paint::default()
        };
        self.push(Area::touching(clip), Brush::Image, paint);
    }

    fn label(&mut self, label: &Label, atlas: &mut Atlas) {
        let size_px = label.size * self.letterbox.scale;
        if label.colour.is_clear() || size_px <= 0.0 {
            return;
        }
        let origin = self.letterbox.pixel_from_stage(label.origin);
        for glyph in &label.run.glyphs {
            let pen = point(origin.x + glyph.x_em * size_px, origin.y - glyph.y_em * size_px);
            let Some(slot) = atlas.place(glyph, size_px, pen) else { continue };
            let shift = [slot.texel[0] - slot.area.left, slot.texel[1] - slot.area.top];
            let geometry = [shift[0] as f32, shift[1] as f32, 0.0, 0.0];
            let paint = Paint { geometry, fill: label.colour.0, ..Paint::default() };
            self.push(slot.area, Brush::Glyph, paint);
        }
    }
}

/// The first pixel of `row` whose centre is not left of an edge. The order of the edge's ends makes
/// no difference, so two patches agree on the edge that they share.
fn crossing(one: Point, other: Point, row: i32) -> Option<i32> {
    let (top, bottom) = if one.y < other.y { (one, other) } else { (other, one) };
    let y = row as f32 + 0.5;
    (top.y..bottom.y).contains(&y).then(|| {
        let x = top.x + (bottom.x - top.x) * (y - top.y) / (bottom.y - top.y);
        whole((x - 0.5).ceil())
    })
}

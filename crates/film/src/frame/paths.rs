//! A frame's shapes as SVG paths, which an SVG file and a page's canvas both draw.

use super::Face;
use std::f32::consts::SQRT_2;
use ttf_parser::OutlineBuilder;

use super::{Colour, Frame, Image, Label, Line, Point, Rect, Shape, Tile, point};

/// Paths are in whole tenths of a stage pixel, which are quick to write and short.
pub fn tenths(stage_px: f32) -> i32 {
    (stage_px * 10.0).round() as i32
}

pub enum Drawn<'a> {
    Fill { path: String, colour: Colour },
    Stroke { path: String, colour: Colour, width: i32, style: StrokeStyle },
    Text(&'a Label),
    Image { image: &'a Image, clip: String },
}

pub enum StrokeStyle {
    Round,
    /// On, and off.
    Dashed([i32; 2]),
    /// Only inside this path.
    Clipped(String),
}

impl Face {
    /// A glyph, in thousandths of its size, with `y` downwards and its pen at `pen_em`.
    pub fn outline(self, id: u16, pen_em: [f32; 2]) -> String {
        // swash's scaler would bring its hinting into the light player, at several times the size.
        let Some(font) = self.bytes().and_then(|bytes| ttf_parser::Face::parse(bytes, 0).ok())
        else {
            return String::new();
        };
        let mut pen =
            OutlinePen { path: String::new(), pen_em, units_per_em: font.units_per_em().into() };
        font.outline_glyph(ttf_parser::GlyphId(id), &mut pen);
        pen.path
    }
}

struct OutlinePen {
    path: String,
    pen_em: [f32; 2],
    units_per_em: f32,
}

impl OutlinePen {
    fn step(&mut self, verb: char, points: &[[f32; 2]]) {
        let thousandths = |units: f32, pen_em: f32| {
            ((units / self.units_per_em + pen_em) * 1000.0).round() as i32
        };
        let points = points.iter().map(|[x, y]| {
            format!("{} {}", thousandths(*x, self.pen_em[0]), -thousandths(*y, self.pen_em[1]))
        });
        self.path += &format!("{verb}{}", Vec::from_iter(points).join(" "));
    }
}

impl OutlineBuilder for OutlinePen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.step('M', &[[x, y]]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.step('L', &[[x, y]]);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.step('Q', &[[x1, y1], [x, y]]);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.step('C', &[[x1, y1], [x2, y2], [x, y]]);
    }

    fn close(&mut self) {
        self.step('Z', &[]);
    }
}

impl Rect {
    pub fn in_tenths(self) -> [i32; 4] {
        [self.x, self.y, self.width, self.height].map(tenths)
    }
}

impl Frame {
    /// From back to front.
    pub fn drawn(&self) -> Vec<Drawn<'_>> {
        let mut all = Vec::new();
        for shapes in self.shapes.chunk_by(Shape::merges_with) {
            match &shapes[0] {
                Shape::Tile(tile) => add_tile(tile, &mut all),
                Shape::Line(Line { from, to, width, colour }) => all.push(Drawn::Stroke {
                    path: through(&[*from, *to]),
                    colour: *colour,
                    width: tenths(*width),
                    style: StrokeStyle::Round,
                }),
                Shape::Patch(first) => {
                    let patches =
                        shapes.iter().filter_map(Shape::corners).map(|corners| through(&corners));
                    all.push(Drawn::Fill { path: patches.collect(), colour: first.colour });
                }
                Shape::Label(label) => all.push(Drawn::Text(label)),
                Shape::Image(image) => all.push(Drawn::Image {
                    image,
                    clip: rounded(image.clip.within(image.rect), image.radius),
                }),
            }
        }
        all
    }
}

fn add_tile(tile: &Tile, all: &mut Vec<Drawn>) {
    let Tile { rect, radius, outline_width, .. } = *tile;
    if !tile.fill.is_clear() {
        all.push(Drawn::Fill { path: rounded(rect, radius), colour: tile.fill });
    }
    if !tile.hatch.is_clear() {
        let (step, around) = (Tile::HATCH_PERIOD * SQRT_2, rect.grown(Tile::HATCH_WIDTH));
        let stripes = ((around.x + around.y) / step) as i32
            ..=((around.right() + around.bottom()) / step) as i32;
        let stripe = |index: i32| {
            through(&[around.y, around.bottom()].map(|y| point(index as f32 * step - y, y)))
        };
        all.push(Drawn::Stroke {
            path: stripes.map(stripe).collect(),
            colour: tile.hatch,
            width: tenths(Tile::HATCH_WIDTH),
            style: StrokeStyle::Clipped(rounded(rect, radius)),
        });
    }
    if !tile.outline.is_clear() && outline_width > 0.0 {
        let style = if tile.is_dashed {
            StrokeStyle::Dashed(Tile::DASHES.map(tenths))
        } else {
            StrokeStyle::Round
        };
        let path = rounded(rect.grown(-outline_width / 2.0), radius - outline_width / 2.0);
        all.push(Drawn::Stroke { path, colour: tile.outline, width: tenths(outline_width), style });
    }
}

fn through(points: &[Point]) -> String {
    let verb = |index: usize| if index == 0 { 'M' } else { 'L' };
    points
        .iter()
        .enumerate()
        .map(|(index, at)| format!("{}{} {}", verb(index), tenths(at.x), tenths(at.y)))
        .collect()
}

fn rounded(rect: Rect, radius: f32) -> String {
    let [x, y, width, height] = rect.in_tenths();
    let radius = tenths(radius).min(width.min(height) / 2).max(0);
    let (across, down, arc) =
        (width - 2 * radius, height - 2 * radius, format!("a{radius} {radius} 0 0 1"));
    format!(
        "M{} {y}h{across}{arc} {radius} {radius}v{down}{arc}-{radius} {radius}h-{across}{arc}-{radius}-{radius}v-{down}{arc} {radius}-{radius}z",
        x + radius
    )
}

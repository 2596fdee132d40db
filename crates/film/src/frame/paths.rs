//! A frame's shapes as SVG paths, which an SVG file and a page's canvas both draw.

use std::f32::consts::SQRT_2;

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

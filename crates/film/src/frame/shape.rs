//! The five shapes that every picture is made of.

use std::sync::Arc;

use super::{GlyphRun, Image};

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Tile(Tile),
    Line(Line),
    Patch(Patch),
    Label(Label),
    Image(Image),
}

/// A rounded rectangle. Transparent colours leave their part out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tile {
    pub rect: Rect,
    /// At most half the shorter side takes effect.
    pub radius: f32,
    pub fill: Colour,
    /// Drawn inside `rect`, over the fill.
    pub outline: Colour,
    pub outline_width: f32,

    pub is_dashed: bool,
    /// Stripes over the fill, rising to the right, fixed to the stage.
    pub hatch: Colour,
}

/// A straight stroke with round ends.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Line {
    pub from: Point,
    pub to: Point,
    pub width: f32,
    pub colour: Colour,
}

/// A convex quadrilateral whose corners may coincide. Its edges are not smoothed, so patches meet
/// without a seam; a slanted edge is meant to lie under a [`Line`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Patch {
    pub corners: [Point; 4],
    pub colour: Colour,
}

/// Text of one size, weight and colour.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    /// The left end of the baseline.
    pub origin: Point,
    pub size: f32,
    pub colour: Colour,
    pub run: Arc<GlyphRun>,
}

impl Tile {
    /// On, and off.
    pub const DASHES: [f32; 2] = [9.0, 7.0];
    pub const HATCH_WIDTH: f32 = 4.0;
    pub const HATCH_PERIOD: f32 = 14.0;
}

impl Shape {
    /// Whether the two are patches that are to be filled as one, so that smoothing leaves no seam.
    pub fn merges_with(&self, next: &Self) -> bool {
        matches!((self, next), (Self::Patch(one), Self::Patch(other)) if one.colour == other.colour)
    }

    pub fn corners(&self) -> Option<[Point; 4]> {
        if let Self::Patch(patch) = self { Some(patch.corners) } else { None }
    }

    /// Holds all that the shape can touch, but for half a pixel of smoothing.
    pub fn bounds(&self) -> Rect {
        match self {
            Self::Tile(tile) => tile.rect,
            Self::Line(line) => Rect::around(&[line.from, line.to]).grown(line.width / 2.0),
            Self::Patch(patch) => Rect::around(&patch.corners),
            Self::Label(label) => label.text_box().grown(label.size * 0.4),
            Self::Image(image) => image.clip.within(image.rect),
        }
    }
}

impl Label {
    /// From the top of the capitals to the foot of the descenders.
    pub fn text_box(&self) -> Rect {
        let width = self.run.width_em * self.size;
        Rect::new(self.origin.x, self.origin.y - 0.82 * self.size, width, 1.02 * self.size)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

pub const fn point(x: f32, y: f32) -> Point {
    Point { x, y }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Rect {
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { x, y, width, height }
    }

    pub fn between(left: f32, top: f32, right: f32, bottom: f32) -> Self {
        Self::new(left, top, (right - left).max(0.0), (bottom - top).max(0.0))
    }

    pub fn centred(centre: Point, width: f32, height: f32) -> Self {
        Self::new(centre.x - width / 2.0, centre.y - height / 2.0, width, height)
    }

    pub fn around(points: &[Point]) -> Self {
        let least = |of: fn(&Point) -> f32| points.iter().map(of).fold(f32::MAX, f32::min);
        Self::between(least(|p| p.x), least(|p| p.y), -least(|p| -p.x), -least(|p| -p.y))
    }

    pub fn right(self) -> f32 {
        self.x + self.width
    }

    pub fn bottom(self) -> f32 {
        self.y + self.height
    }

    pub fn centre(self) -> Point {
        point(self.x + self.width / 2.0, self.y + self.height / 2.0)
    }

    pub fn grown(self, by: f32) -> Self {
        Self::between(self.x - by, self.y - by, self.right() + by, self.bottom() + by)
    }

    /// The part of it that lies in `other`.
    pub fn within(self, other: Self) -> Self {
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        Self::between(self.x.max(other.x), self.y.max(other.y), right, bottom)
    }

    pub fn contains(self, point: Point) -> bool {
        (self.x..=self.right()).contains(&point.x) && (self.y..=self.bottom()).contains(&point.y)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.x < other.right()
            && other.x < self.right()
            && self.y < other.bottom()
            && other.y < self.bottom()
    }
}

/// sRGB with straight alpha. Colours are blended as they stand, not in linear light.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Colour(pub [u8; 4]);

impl Colour {
    pub const CLEAR: Self = Self([0; 4]);

    pub const fn hex(rgb: u32) -> Self {
        Self([(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8, 255])
    }

    /// As `#rrggbb`, without its alpha.
    pub fn to_hex(self) -> String {
        format!("#{:06x}", u32::from_be_bytes(self.0) >> 8)
    }

    pub fn is_clear(self) -> bool {
        self.0[3] == 0
    }

    pub fn faded(self, opacity: f32) -> Self {
        let [red, green, blue, alpha] = self.0;
        Self([red, green, blue, (f32::from(alpha) * opacity).round() as u8])
    }

    /// `fraction` of the way to `other`. A clear colour takes the other's hue.
    pub fn towards(self, other: Self, fraction: f32) -> Self {
        match (self.is_clear(), other.is_clear()) {
            (true, _) => other.faded(fraction),
            (_, true) => self.faded(1.0 - fraction),
            _ => Self(std::array::from_fn(|channel| {
                let (from, to) = (f32::from(self.0[channel]), f32::from(other.0[channel]));
                (from + (to - from) * fraction).round() as u8
            })),
        }
    }
}

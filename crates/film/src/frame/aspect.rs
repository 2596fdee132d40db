//! The stage's shapes, and where the title, the picture and the caption lie in each.

use super::{Point, Rect, point};
use yarnscope_core::scene::Framing;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Aspect {
    #[default]
    Landscape,
    Portrait,
    /// The picture alone, for a page that sets the title and the caption itself.
    InPage {
        width_px: u16,
        height_px: u16,
    },
}

impl Aspect {
    /// The shape that fills more of an image of this size.
    pub fn of([width, height]: [u32; 2]) -> Self {
        if height > width { Self::Portrait } else { Self::Landscape }
    }

    /// The one whose smallest labels are 12 px or more in a box of this width, from 360 px up.
    pub fn in_page(box_width_px: f32) -> Self {
        let (width_px, height_px) = match box_width_px {
            ..600.0 => (720, 1040),
            ..906.0 => (1200, 812),
            _ => (1812, 860),
        };
        Self::InPage { width_px, height_px }
    }

    /// In a page, a figure of one shot with this many rows under its nodes is no higher than it needs.
    pub fn fitted_to(self, framing: Framing, rows: usize) -> Self {
        let Self::InPage { width_px, height_px } = self else { return self };
        let wanted_px = match framing {
            Framing::Cluster => {
                (if self.is_upright() { 370 } else { 280 }) + 130 * rows.min(9) as u16
            }
            Framing::Chart | Framing::QueueChart | Framing::QueueBars => height_px / 5 * 4,
            _ => height_px,
        };
        Self::InPage { width_px, height_px: height_px.min(wanted_px) }
    }

    pub const fn is_upright(self) -> bool {
        matches!(self, Self::Portrait | Self::InPage { width_px: ..1000, .. })
    }

    pub const fn has_banner(self) -> bool {
        !matches!(self, Self::InPage { .. })
    }

    pub const fn stage(self) -> Rect {
        match self {
            Self::Landscape => Rect::new(0.0, 0.0, 1920.0, 1080.0),
            // Four fifths of a 9:16 video. Apps put their controls over the rest.
            Self::Portrait => Rect::new(0.0, 0.0, 1080.0, 1536.0),
            Self::InPage { width_px, height_px } => {
                Rect::new(0.0, 0.0, width_px as f32, height_px as f32)
            }
        }
    }

    /// Where a shot is laid out: between the title and the caption, and inside the margins.
    pub const fn body(self) -> Rect {
        match self {
            Self::Landscape => Rect::new(72.0, 128.0, 1776.0, 812.0),
            Self::Portrait => Rect::new(48.0, 220.0, 984.0, 1110.0),
            Self::InPage { height_px, .. } => {
                Rect::new(18.0, 24.0, self.stage().width - 36.0, height_px as f32 - 48.0)
            }
        }
    }
}

/// Where the stage lies in an image: as large as fits, and centred, or in portrait at the top.
#[derive(Clone, Copy, Debug)]
pub struct Letterbox {
    pub scale: f32,
    pub offset_px: [f32; 2],
}

impl Letterbox {
    pub fn new(aspect: Aspect, size_px: [u32; 2]) -> Self {
        let stage = aspect.stage();
        let [width, height] = size_px.map(|side| side as f32);
        let scale = (width / stage.width).min(height / stage.height);
        let below = if aspect == Aspect::Portrait { 0.0 } else { height - stage.height * scale };
        let margins = [width - stage.width * scale, below];
        Self { scale, offset_px: margins.map(|margin| (margin / 2.0).round()) }
    }

    pub fn pixel_from_stage(self, on_stage: Point) -> Point {
        let [left, top] = self.offset_px;
        point(left + on_stage.x * self.scale, top + on_stage.y * self.scale)
    }
}

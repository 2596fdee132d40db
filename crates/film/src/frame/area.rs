//! Rectangles of whole pixels.

use crate::frame::Rect;

/// `right` and `bottom` are exclusive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Area {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

/// Far beyond any image, and far from overflow.
const COORDINATE_LIMIT_PX: f32 = 1e6;

pub fn whole(pixels: f32) -> i32 {
    pixels.clamp(-COORDINATE_LIMIT_PX, COORDINATE_LIMIT_PX) as i32
}

impl Area {
    pub fn of_size([width, height]: [u32; 2]) -> Self {
        Self { left: 0, top: 0, right: width as i32, bottom: height as i32 }
    }

    /// The pixels that `rect` touches.
    pub fn touching(rect: Rect) -> Self {
        Self {
            left: whole(rect.x.floor()),
            top: whole(rect.y.floor()),
            right: whole(rect.right().ceil()),
            bottom: whole(rect.bottom().ceil()),
        }
    }

    /// The pixels wholly inside `rect`.
    pub fn inside(rect: Rect) -> Self {
        Self {
            left: whole(rect.x.ceil()),
            top: whole(rect.y.ceil()),
            right: whole(rect.right().floor()),
            bottom: whole(rect.bottom().floor()),
        }
    }

    pub fn width(self) -> u32 {
        (self.right - self.left).max(0) as u32
    }

    pub fn height(self) -> u32 {
        (self.bottom - self.top).max(0) as u32
    }

    /// What is left of this area within `other`, if anything.
    pub fn within(self, other: Self) -> Option<Self> {
        let common = Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        };
        (common.left < common.right && common.top < common.bottom).then_some(common)
    }

    /// The four strips of this area around `hole`.
    pub fn around(self, hole: Self) -> [Self; 4] {
        [
            Self { bottom: hole.top, ..self },
            Self { left: self.left, right: hole.left, ..hole },
            Self { left: hole.right, right: self.right, ..hole },
            Self { top: hole.bottom, ..self },
        ]
    }

    /// Takes in `below` if that has the same sides and starts where this area ends.
    pub fn absorb(&mut self, below: Self) -> bool {
        let fits = (self.left, self.right, self.bottom) == (below.left, below.right, below.top);
        if fits {
            self.bottom = below.bottom;
        }
        fits
    }
}

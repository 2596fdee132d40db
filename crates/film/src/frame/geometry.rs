//! Cutting rectangles up, and the ways between two places.

use super::{Point, Rect, point};

impl Rect {
    pub fn inset(self, across: f32, down: f32) -> Self {
        Self::between(self.x + across, self.y + down, self.right() - across, self.bottom() - down)
    }

    /// Takes `height` off the top, and returns it.
    pub fn cut_top(&mut self, height: f32) -> Self {
        let part = Self { height: height.min(self.height), ..*self };
        *self = Self::between(self.x, part.bottom(), self.right(), self.bottom());
        part
    }

    pub fn cut_bottom(&mut self, height: f32) -> Self {
        self.height = (self.height - height).max(0.0);
        Self { y: self.bottom(), height, ..*self }
    }

    pub fn cut_left(&mut self, width: f32) -> Self {
        let part = Self { width: width.min(self.width), ..*self };
        *self = Self::between(part.right(), self.y, self.right(), self.bottom());
        part
    }

    pub fn cut_right(&mut self, width: f32) -> Self {
        self.width = (self.width - width).max(0.0);
        Self { x: self.right(), width, ..*self }
    }

    /// The middle of it, at most `height` high.
    pub fn at_most_high(self, height: f32) -> Self {
        Self::centred(self.centre(), self.width, self.height.min(height))
    }

    pub fn union(self, other: Self) -> Self {
        let (right, bottom) = (self.right().max(other.right()), self.bottom().max(other.bottom()));
        Self::between(self.x.min(other.x), self.y.min(other.y), right, bottom)
    }

    pub fn left_middle(self) -> Point {
        point(self.x, self.centre().y)
    }

    pub fn right_middle(self) -> Point {
        point(self.right(), self.centre().y)
    }

    pub fn towards(self, other: Self, fraction: f32) -> Self {
        let mixed = |of: fn(Self) -> f32| mix(of(self), of(other), fraction);
        Self::new(mixed(|of| of.x), mixed(|of| of.y), mixed(|of| of.width), mixed(|of| of.height))
    }
}

impl Point {
    pub fn moved(self, across: f32, down: f32) -> Self {
        point(self.x + across, self.y + down)
    }

    pub fn towards(self, other: Self, fraction: f32) -> Self {
        point(mix(self.x, other.x, fraction), mix(self.y, other.y, fraction))
    }

    pub fn distance_to(self, other: Self) -> f32 {
        (other.x - self.x).hypot(other.y - self.y)
    }
}

pub fn mix(from: f32, to: f32, fraction: f32) -> f32 {
    from + (to - from) * fraction
}

/// How far `progress` is through `from..to`, from 0 to 1.
pub fn within((from, to): (f32, f32), progress: f32) -> f32 {
    ((progress - from) / (to - from).max(1e-6)).clamp(0.0, 1.0)
}

pub fn eased(fraction: f32) -> f32 {
    fraction * fraction * (3.0 - 2.0 * fraction)
}

/// An S-shaped track, which leaves and arrives level, or upright.
pub fn track(from: Point, to: Point, is_upright: bool) -> Vec<Point> {
    const PIECES: usize = 16;
    let middle = from.towards(to, 0.5);
    let handles = if is_upright {
        [point(from.x, middle.y), point(to.x, middle.y)]
    } else {
        [point(middle.x, from.y), point(middle.x, to.y)]
    };
    let at = |piece| {
        let along = piece as f32 / PIECES as f32;
        let between = handles[0].towards(handles[1], along);
        let first = from.towards(handles[0], along).towards(between, along);
        first.towards(between.towards(handles[1].towards(to, along), along), along)
    };
    (0..=PIECES).map(at).collect()
}

/// The point that lies `fraction` of the way along `path`, which is not empty.
pub fn along(path: &[Point], fraction: f32) -> Point {
    let legs = || path.array_windows().map(|[from, to]| (*from, *to, from.distance_to(*to)));
    let mut left = fraction * legs().map(|(.., length)| length).sum::<f32>();
    for (from, to, length) in legs() {
        if left < length {
            return from.towards(to, left / length);
        }
        left -= length;
    }
    path[path.len() - 1]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_is_followed_at_an_even_speed() {
        let path = [point(0.0, 0.0), point(30.0, 0.0), point(30.0, 10.0)];
        let found = [0.0, 0.5, 0.875, 1.0].map(|fraction| along(&path, fraction));
        assert_eq!(found, [path[0], point(20.0, 0.0), point(30.0, 5.0), path[2]]);
    }
}

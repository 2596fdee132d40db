//! What motion does to one shape.

use crate::frame::{Image, Label, Line, Patch, Point, Rect, Shape, Tile, geometry::mix, point};

/// `None` where one cannot turn into the other: another kind of shape, or other words.
pub fn glide(from: &Shape, to: &Shape, fraction: f32) -> Option<Shape> {
    if from == to {
        return Some(to.clone());
    }
    let mixed = |from: f32, to: f32| mix(from, to, fraction);
    Some(match (from, to) {
        (Shape::Tile(from), Shape::Tile(to)) => Shape::Tile(Tile {
            rect: from.rect.towards(to.rect, fraction),
            radius: mixed(from.radius, to.radius),
            fill: from.fill.towards(to.fill, fraction),
            outline: from.outline.towards(to.outline, fraction),
            outline_width: mixed(from.outline_width, to.outline_width),
            is_dashed: if fraction < 0.5 { from.is_dashed } else { to.is_dashed },
            hatch: from.hatch.towards(to.hatch, fraction),
        }),
        (Shape::Line(from), Shape::Line(to)) => Shape::Line(Line {
            from: from.from.towards(to.from, fraction),
            to: from.to.towards(to.to, fraction),
            width: mixed(from.width, to.width),
            colour: from.colour.towards(to.colour, fraction),
        }),
        (Shape::Patch(from), Shape::Patch(to)) => Shape::Patch(Patch {
            corners: std::array::from_fn(|at| from.corners[at].towards(to.corners[at], fraction)),
            colour: from.colour.towards(to.colour, fraction),
        }),
        (Shape::Label(from), Shape::Label(to)) if from.run == to.run => Shape::Label(Label {
            origin: from.origin.towards(to.origin, fraction),
            size: mixed(from.size, to.size),
            colour: from.colour.towards(to.colour, fraction),
            run: to.run.clone(),
        }),
        _ => return None,
    })
}

pub fn faded(shape: &Shape, opacity: f32) -> Shape {
    let mut shape = shape.clone();
    match &mut shape {
        Shape::Tile(Tile { fill, outline, hatch, .. }) => {
            [fill, outline, hatch].into_iter().for_each(|colour| *colour = colour.faded(opacity));
        }
        Shape::Line(Line { colour, .. })
        | Shape::Patch(Patch { colour, .. })
        | Shape::Label(Label { colour, .. }) => *colour = colour.faded(opacity),
        Shape::Image(image) => image.opacity *= opacity,
    }
    shape
}

pub fn is_visible(shape: &Shape) -> bool {
    match shape {
        Shape::Tile(tile) => {
            [tile.fill, tile.outline, tile.hatch].iter().any(|colour| !colour.is_clear())
        }
        Shape::Line(Line { colour, .. })
        | Shape::Patch(Patch { colour, .. })
        | Shape::Label(Label { colour, .. }) => !colour.is_clear(),
        Shape::Image(image) => image.opacity > 0.0,
    }
}

/// With each point moved by `to`, and its strokes and letters `zoom` times as large.
pub fn mapped(shape: &Shape, to: impl Fn(Point) -> Point, zoom: f32) -> Shape {
    let rect = |rect: Rect| {
        let (corner, far) = (to(point(rect.x, rect.y)), to(point(rect.right(), rect.bottom())));
        Rect::between(corner.x, corner.y, far.x, far.y)
    };
    match shape {
        Shape::Tile(tile) => Shape::Tile(Tile {
            rect: rect(tile.rect),
            radius: tile.radius * zoom,
            outline_width: tile.outline_width * zoom,

            ..*tile
        }),
        Shape::Line(line) => Shape::Line(Line {
            from: to(line.from),
            to: to(line.to),
            width: line.width * zoom,
            ..*line
        }),
        Shape::Patch(patch) => Shape::Patch(Patch { corners: patch.corners.map(to), ..*patch }),
        Shape::Image(image) => {
            Shape::Image(Image { rect: rect(image.rect), clip: rect(image.clip), ..image.clone() })
        }
        Shape::Label(label) => {
            let centre = label.text_box().centre();
            let origin = to(centre)
                .moved((label.origin.x - centre.x) * zoom, (label.origin.y - centre.y) * zoom);
            Shape::Label(Label { origin, size: label.size * zoom, ..label.clone() })
        }
    }
}

/// A shape that was drawn for a figure at `from`, when the figure is at `to`.
pub fn carried(shape: &Shape, from: Rect, to: Rect) -> Shape {
    if from == to {
        return shape.clone();
    }
    // What lies outside the place keeps its distance from it.
    let along = |at: f32, start: f32, length: f32, new_start: f32, new_length: f32| {
        let inside = (at - start).clamp(0.0, length);
        new_start + (at - start - inside) + inside / length.max(1e-3) * new_length
    };
    let follow = |at: Point| {
        let x = along(at.x, from.x, from.width, to.x, to.width);
        point(x, along(at.y, from.y, from.height, to.y, to.height))
    };
    mapped(shape, follow, 1.0)
}

pub fn grown(shape: &Shape, by: f32) -> Shape {
    match shape {
        Shape::Tile(tile) => Shape::Tile(Tile {
            rect: tile.rect.grown(by),
            radius: tile.radius + by.max(0.0),
            ..*tile
        }),
        other => other.clone(),
    }
}

/// The first `fraction` of a line, or of a tile from its left.
pub fn drawn(shape: &Shape, fraction: f32) -> Shape {
    match shape {
        Shape::Line(line) => {
            Shape::Line(Line { to: line.from.towards(line.to, fraction), ..*line })
        }
        Shape::Tile(tile) => Shape::Tile(Tile {
            rect: Rect { width: tile.rect.width * fraction, ..tile.rect },
            ..*tile
        }),
        other => faded(other, fraction),
    }
}

/// What lies left of `x`. A line must run to the right.
pub fn up_to(shape: &Shape, x: f32) -> Option<Shape> {
    let (left, right) = match shape {
        Shape::Line(line) => (line.from.x, line.to.x),
        Shape::Tile(tile) => (tile.rect.x, tile.rect.right()),
        Shape::Label(label) => (label.text_box().right(), label.text_box().right()),
        other => (other.bounds().centre().x, other.bounds().centre().x),
    };
    // Rounding must not hide what ends at the edge.
    let x = x + 0.01;
    (x >= left).then(|| drawn(shape, ((x - left) / (right - left).max(1e-3)).min(1.0)))
}

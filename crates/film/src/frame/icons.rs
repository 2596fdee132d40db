//! The small marks of the stage's vocabulary.

use super::{
    Colour, Point, Rect,
    picture::{Layer, Pen, baseline_for},
    point,
    rich::Rich,
};

/// Marks an AM.
pub const DIAMOND: &str = "◆";

/// A diamond too small to be set as text.
pub fn diamond(pen: &mut Pen, centre: Point, radius: f32, colour: Colour) {
    let corners = [(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)].map(|(x, y): (f32, f32)| {
        point(centre.x + x * (radius - 1.0), centre.y + y * (radius - 1.0))
    });
    pen.patch(corners, colour);
    for side in 0..4 {
        pen.line(corners[side], corners[(side + 1) % 4], 2.0, colour);
    }
}

pub fn padlock(pen: &mut Pen, centre: Point, height: f32, colour: Colour) {
    let shackle =
        Rect::centred(point(centre.x, centre.y - 0.14 * height), 0.56 * height, 0.72 * height);
    pen.outline(shackle, 0.28 * height, 0.13 * height, colour);
    let case = Rect::centred(point(centre.x, centre.y + 0.2 * height), 0.86 * height, 0.6 * height);
    pen.fill(case, 0.12 * height, colour);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sign {
    Cross,
    Tick,
    Padlock,
    Question,
}

/// A disc with a sign cut out of it.
pub fn badge(
    pen: &mut Pen,
    sign: Sign,
    centre: Point,
    radius: f32,
    colour: Colour,
    background: Colour,
) {
    let mut pen = pen.group(sign);
    pen.fill(Rect::centred(centre, 2.0 * radius, 2.0 * radius), radius, colour);
    let at = |x: f32, y: f32| point(centre.x + x * radius, centre.y + y * radius);
    let strokes = match sign {
        Sign::Cross => [(at(-0.36, -0.36), at(0.36, 0.36)), (at(-0.36, 0.36), at(0.36, -0.36))],
        Sign::Tick => [(at(-0.44, 0.02), at(-0.12, 0.34)), (at(-0.12, 0.34), at(0.44, -0.3))],
        Sign::Padlock => return padlock(&mut pen, centre, 1.1 * radius, background),
        Sign::Question => {
            let mark = Rich::new((1.5 * radius).round()).bold("?", background);
            return pen.text_around(centre.x, baseline_for(centre.y, mark.size), &mark);
        }
    };
    for (from, to) in strokes {
        pen.line(from, to, 0.22 * radius, background);
    }
}

/// A heartbeat's trace, in `place`.
pub fn pulse(pen: &mut Pen, place: Rect, colour: Colour) {
    let path = [(0.0, 0.5), (0.27, 0.5), (0.4, 0.0), (0.6, 1.0), (0.7, 0.5), (1.0, 0.5)]
        .map(|(x, y)| point(place.x + x * place.width, place.y + y * place.height));
    pen.path(&path, 3.0, colour);
}

/// A head and shoulders.
pub fn person(pen: &mut Pen, centre: Point, height: f32, colour: Colour) {
    pen.disc(centre.moved(0.0, -0.26 * height), 0.23 * height, colour);
    let shoulders = Rect::centred(centre.moved(0.0, 0.28 * height), 0.86 * height, 0.44 * height);
    pen.fill(shoulders, 0.2 * height, colour);
}

pub fn cross(pen: &mut Pen, centre: Point, radius: f32, width: f32, colour: Colour) {
    for lean in [-radius, radius] {
        pen.line(centre.moved(-radius, lean), centre.moved(radius, -lean), width, colour);
    }
}

/// Two slanted strokes across a length, which say that it is cut short at `x`.
pub fn cut_mark(pen: &mut Pen, x: f32, length: Rect, colour: Colour, background: Colour) {
    let mut pen = pen.group("cut mark").on(Layer::Rule);
    let (top, bottom) = (point(x + 5.0, length.y - 5.0), point(x - 5.0, length.bottom() + 5.0));
    pen.line(top, bottom, 10.0, background);
    for across in [-6.0, 6.0] {
        pen.line(top.moved(across, 0.0), bottom.moved(across, 0.0), 3.0, colour);
    }
}

/// A line with a head at `to`.
pub fn arrow(pen: &mut Pen, from: Point, to: Point, width: f32, colour: Colour) {
    let reach = (3.2 * width + 4.0) / from.distance_to(to).max(1.0);
    let (back_x, back_y) = ((from.x - to.x) * reach, (from.y - to.y) * reach);
    pen.line(from, to, width, colour);
    for side in [-0.8, 0.8] {
        pen.line(to, to.moved(back_x + side * back_y, back_y - side * back_x), width, colour);
    }
}

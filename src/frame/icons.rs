//! The small marks of the stage's vocabulary.

use super::{
    Colour, Point, Rect,
    picture::{Pen, baseline_for},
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

pub const PULSE_WIDTH: f32 = 56.0;

/// A heartbeat's trace, from `left`.
pub fn pulse(pen: &mut Pen, left: Point, colour: Colour) {
    let path =
        [(0.0, 0.0), (15.0, 0.0), (22.0, -15.0), (33.0, 13.0), (39.0, 0.0), (PULSE_WIDTH, 0.0)]
            .map(|(x, y)| point(left.x + x, left.y + y));
    for stroke in path.windows(2) {
        pen.line(stroke[0], stroke[1], 3.0, colour);
    }
}

//! A ring round something, a leader, and words. They are drawn in that order.

use std::f32::consts::FRAC_PI_2;

use super::style::{Style, eased, write};
use crate::{
    frame::{
        Colour, Point, Rect, Theme, Tile,
        picture::{Pen, baseline_for},
        point,
        rich::Rich,
    },
    story::{Direction, Words},
};

const RING_WIDTH: f32 = 5.0;
const RING_GAP: f32 = 8.0;
const PADDING: Point = point(22.0, 14.0);
const TEXT_SIZE: f32 = 36.0;
const LEADING: f32 = 46.0;
const EDGE: f32 = 28.0;

pub struct Note {
    pub ring: Rect,
    colour: Colour,
    lines: Vec<Rich>,
    /// Behind the words.
    pub plate: Rect,
    pub leader: Vec<Point>,
}

/// Draws `direction`'s callouts within `area`, clear of `avoid` where they can be. `places` has
/// where the target of each is on stage.
pub fn callouts(
    pen: &mut Pen,
    direction: &Direction,
    places: &[Option<Rect>],
    area: Rect,
    avoid: &[Rect],
    theme: Theme,
    progress: f32,
) {
    let style = Style::new(&direction.brand, theme);
    // Every colour of ours means something on stage.
    let colour = style.own_accent.unwrap_or(style.palette.text);
    let mut notes = Vec::new();
    for (callout, place) in direction.callouts.iter().zip(places) {
        match *place {
            Some(target) => notes.push(Note::new(target, &callout.words, colour, &style, 520.0)),
            None if callout.target.is_none() => {
                headline(pen, &style, &callout.words, area, avoid, progress)
            }
            None => {
                let words = style.set(&callout.words, TEXT_SIZE, false).to_plain();
                pen.overflow(say!("callout-callout-points-at", words));
            }
        }
    }
    float(&mut notes, area, avoid);
    notes.iter().for_each(|note| note.draw(pen, &style, progress, 1.0));
}

/// Words that point at nothing stand large, in the emptiest place.
fn headline(
    pen: &mut Pen,
    style: &Style,
    words: &Words,
    area: Rect,
    avoid: &[Rect],
    progress: f32,
) {
    let text = style.set(words, 140.0, true).fitted(0.45 * area.width);
    let (room, size) = (
        area.inset(0.14 * area.width + text.width() / 2.0, 0.2 * area.height),
        [text.width() + 80.0, 1.6 * text.size],
    );
    let centres = (0..25).map(|at| {
        point(
            room.x + room.width * (at % 5) as f32 / 4.0,
            room.y + room.height * (at / 5) as f32 / 4.0,
        )
    });
    let hidden = |centre: &Point| {
        avoid
            .iter()
            .map(|other| shared(Rect::centred(*centre, size[0], size[1]), *other))
            .sum::<f32>()
    };
    let centre =
        centres.min_by(|one, other| hidden(one).total_cmp(&hidden(other))).unwrap_or(area.centre());
    super::style::rise(
        pen,
        centre.x - text.width() / 2.0,
        baseline_for(centre.y, text.size),
        &text,
        eased(progress, 0.0, 0.6),
    );
}

/// Puts each note's words near its ring, where they hide the least.
pub fn float(notes: &mut [Note], area: Rect, avoid: &[Rect]) {
    let mut taken: Vec<Rect> = notes.iter().map(|note| note.ring.grown(16.0)).collect();
    for note in notes.iter_mut().filter(|note| note.has_words()) {
        let cost = |plate: &Rect| {
            let hidden =
                |others: &[Rect]| others.iter().map(|other| shared(*plate, *other)).sum::<f32>();
            let [from, to] = note.nearest_points(*plate);
            let crossed = (1..8).map(|step| from.towards(to, step as f32 / 8.0));
            let crossed =
                crossed.filter(|at| avoid.iter().any(|other| other.contains(*at))).count();
            100.0 * hidden(&taken)
                + hidden(avoid)
                + 20.0 * from.distance_to(to)
                + 1000.0 * crossed as f32
        };
        let places = note.places(area.grown(-EDGE)).map(|plate| (cost(&plate), plate));
        let best = places.min_by(|one, other| one.0.total_cmp(&other.0));
        note.plate = best.map_or(note.plate, |(_, plate)| plate);
        note.leader = note.nearest_points(note.plate).into();
        taken.push(note.plate.grown(12.0));
    }
}

impl Note {
    /// Its words have their size, but no place yet.
    pub fn new(target: Rect, words: &Words, colour: Colour, style: &Style, width: f32) -> Self {
        let text = style.set_in(words, TEXT_SIZE, false, [style.palette.text, colour]);
        let lines =
            if words.is_empty() { Vec::new() } else { text.wrapped(width - 2.0 * PADDING.x, 6) };
        let width = lines.iter().map(Rich::width).fold(0.0, f32::max) + 2.0 * PADDING.x;
        let plate = Rect::new(0.0, 0.0, width, lines.len() as f32 * LEADING + 2.0 * PADDING.y);
        Self { ring: target.grown(RING_GAP), colour, lines, plate, leader: Vec::new() }
    }

    pub fn has_words(&self) -> bool {
        !self.lines.is_empty()
    }

    pub fn radius(&self) -> f32 {
        (self.ring.width.min(self.ring.height) / 2.0).min(20.0)
    }

    /// Round the ring in eight directions and at several distances, all within `area`.
    fn places(&self, area: Rect) -> impl Iterator<Item = Rect> {
        let (ring, Rect { width, height, .. }) = (self.ring, self.plate);
        let ways = [(0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (-1, -1), (1, 1), (-1, 1)];
        [48.0, 90.0, 140.0, 200.0, 280.0, 380.0, 520.0].into_iter().flat_map(move |gap: f32| {
            ways.map(|(across, down)| {
                let x = ring.centre().x + across as f32 * ((ring.width + width) / 2.0 + gap);
                let y = ring.centre().y + down as f32 * ((ring.height + height) / 2.0 + gap);
                let left = (x - width / 2.0).min(area.right() - width).max(area.x);
                let top = (y - height / 2.0).min(area.bottom() - height).max(area.y);
                Rect::new(left, top, width, height)
            })
        })
    }

    /// On the ring and on the plate.
    fn nearest_points(&self, plate: Rect) -> [Point; 2] {
        let from = nearest_on(self.ring, self.radius(), plate.centre());
        [from, nearest_on(plate, 12.0, from)]
    }

    pub fn draw(&self, pen: &mut Pen, style: &Style, progress: f32, opacity: f32) {
        // An edge keeps the strokes apart from whatever they cross.
        for (colour, edge) in [(style.palette.background, 2.5), (self.colour, 0.0)] {
            let (colour, width) = (colour.faded(opacity), RING_WIDTH + 2.0 * edge);
            match eased(progress, 0.0, 0.45) {
                1.0 => pen.outline(self.ring.grown(edge), self.radius() + edge, width, colour),
                drawn => trace(pen, &self.ring_path(), drawn, width, colour),
            }
            trace(pen, &self.leader, eased(progress, 0.4, 0.7), 3.5 + 2.0 * edge, colour);
        }
        if !self.has_words() {
            return;
        }
        let shown = eased(progress, 0.65, 1.0) * opacity;
        pen.tile(Tile {
            rect: self.plate,
            radius: 12.0,
            fill: style.palette.background.faded(shown),
            outline: self.colour.faded(shown),
            outline_width: 2.0,
            ..Tile::default()
        });
        for (line, row) in self.lines.iter().zip(0..) {
            let centre_y = self.plate.y + PADDING.y + (row as f32 + 0.5) * LEADING;
            write(pen, self.plate.x + PADDING.x, baseline_for(centre_y, TEXT_SIZE), line, shown);
        }
    }

    /// The middle of the ring's stroke, clockwise from its top left corner.
    fn ring_path(&self) -> Vec<Point> {
        const STEPS: usize = 5;
        let (inner, radius) = (self.ring.grown(-self.radius()), self.radius() - RING_WIDTH / 2.0);
        let (right, bottom) = (inner.right(), inner.bottom());
        let centres = [(inner.x, inner.y), (right, inner.y), (right, bottom), (inner.x, bottom)];
        let mut path = Vec::new();
        for (quarter, (x, y)) in centres.into_iter().enumerate() {
            path.extend((0..=STEPS).map(|step| {
                let angle = FRAC_PI_2 * (2.0 + quarter as f32 + step as f32 / STEPS as f32);
                point(x + radius * angle.cos(), y + radius * angle.sin())
            }));
        }
        path.push(path[0]);
        path
    }
}

/// Draws the first `fraction` of a path.
fn trace(pen: &mut Pen, path: &[Point], fraction: f32, width: f32, colour: Colour) {
    let length: f32 = path.array_windows().map(|[from, to]| from.distance_to(*to)).sum();
    let mut left = fraction * length;
    for &[from, to] in path.array_windows() {
        let step = from.distance_to(to);
        if left > 0.0 && step > 0.0 {
            pen.line(from, from.towards(to, (left / step).min(1.0)), width, colour);
        }
        left -= step;
    }
}

/// The point on the edge of a rounded rectangle that is nearest to `to`, which is outside it.
fn nearest_on(rect: Rect, radius: f32, to: Point) -> Point {
    let inner = rect.grown(-radius);
    let core = point(to.x.min(inner.right()).max(inner.x), to.y.min(inner.bottom()).max(inner.y));
    core.towards(to, ((radius - 1.0) / core.distance_to(to).max(1.0)).min(1.0))
}

/// The area that two rectangles have in common.
fn shared(one: Rect, other: Rect) -> f32 {
    let common = one.within(other);
    common.width * common.height
}

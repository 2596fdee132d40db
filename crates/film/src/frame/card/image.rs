//! An image, with rings round parts of it. The rest dims, and the image makes room for the words.

use yarnscope_core::sorting::Sorting;

use super::{
    Entering,
    callout::{Note, float},
    style::{MARGIN, fitted, write},
};
use crate::{
    frame::{Image, Rect, geometry::mix, picture::Pen, point},
    story::{Card, Figure, Illustration, Ring},
};

const COLUMN_WIDTH: f32 = 440.0;
const COLUMN_GAP: f32 = 56.0;
const DIMMED: f32 = 0.42;

fn rings_of(card: &Card) -> &[Ring] {
    match card.figure.as_deref() {
        Some(Figure::Image(image)) => &image.rings[card.parts_shown.clone()],
        _ => &[],
    }
}

pub fn draw(pen: &mut Pen, entering: &Entering, image: &Illustration, room: Rect) {
    let has_column = |card: &Card| {
        !entering.is_portrait() && rings_of(card).iter().any(|ring| !ring.words.is_empty())
    };
    let place = |card: &Card| {
        if !has_column(card) {
            return fitted(image.artwork.aspect, room);
        }
        let beside = Rect { width: room.width - COLUMN_WIDTH - COLUMN_GAP, ..room };
        fitted(image.artwork.aspect, beside)
    };
    let notes = |card: &Card, rect: Rect| {
        let mut notes = unplaced(entering, card, rect);
        if has_column(card) {
            stack(&mut notes, rect.right() + COLUMN_GAP, room);
        } else {
            float(&mut notes, room.grown(28.0), &[rect]);
        }
        notes
    };
    let (from, to) = (place(entering.before.unwrap_or(entering.card)), place(entering.card));
    let rect = from.towards(to, entering.during(0.0, 0.35));
    let whole = Image { rect, clip: rect, radius: 12.0, ..Image::whole(&image.artwork, to) };
    let leaving = entering.before.map(|before| notes(before, rect)).unwrap_or_default();
    show(pen, entering, whole, &leaving, &notes(entering.card, rect));
}

/// The image covers the stage, under the card's title.
pub fn fill(pen: &mut Pen, entering: &Entering, image: &Illustration) {
    let Entering { card, stage, area, style, .. } = entering;
    let width = stage.width.max(stage.height * image.artwork.aspect);
    let rect = Rect::centred(stage.centre(), width, width / image.artwork.aspect);
    let title = [(&card.kicker, 32.0), (&card.title, 56.0)].into_iter();
    let title: Vec<_> = (title.filter(|(words, _)| !words.is_empty()))
        .flat_map(|(words, size)| {
            style.set(words, size, true).wrapped(area.width - 3.0 * MARGIN, 3)
        })
        .collect();
    let title_width = title.iter().map(|row| row.width()).fold(0.0, f32::max);
    let title_height: f32 = title.iter().map(|row| 1.25 * row.size).sum();
    let block = Rect::new(area.x + MARGIN + 28.0, area.y + MARGIN, title_width, title_height);
    let notes = |card: &Card| {
        let mut notes = unplaced(entering, card, rect);
        float(&mut notes, *area, &[block.grown(28.0)]);
        notes
    };
    let coming = notes(card);
    if coming.iter().any(|note| !area.contains(note.ring.centre())) {
        pen.overflow(say!("image-callout-part-image"));
    }
    let whole = Image { clip: *area, ..Image::whole(&image.artwork, rect) };
    show(pen, entering, whole, &entering.before.map(notes).unwrap_or_default(), &coming);

    let (shown, mut top) = (entering.arriving(0.3, 0.8), block.y);
    if !title.is_empty() {
        pen.fill(block.grown(28.0), 16.0, style.palette.background.faded(0.9 * shown));
    }
    for row in &title {
        write(pen, block.x, top + 0.97 * row.size, row, shown);
        top += 1.25 * row.size;
    }
}

fn unplaced(entering: &Entering, card: &Card, image: Rect) -> Vec<Note> {
    let note = |ring: &Ring| {
        let [x, y, width, height] = ring.part;
        let (left, top) = (image.x + x * image.width, image.y + y * image.height);
        let part = Rect::new(left, top, width * image.width, height * image.height);
        Note::new(part, &ring.words, entering.style.accent(), &entering.style, COLUMN_WIDTH)
    };
    rings_of(card).iter().map(note).collect()
}

/// Puts the words in a column, in the order of their rings. A leader runs on from its ring's foot,
/// so that it passes between a table's rows.
fn stack(notes: &mut [Note], left: f32, room: Rect) {
    const GAP: f32 = 20.0;
    let mut worded: Vec<&mut Note> = notes.iter_mut().filter(|note| note.has_words()).collect();
    worded.order_by(|one, other| one.ring.bottom().total_cmp(&other.ring.bottom()));
    let mut needed: f32 = worded.iter().map(|note| note.plate.height + GAP).sum();
    let mut free_from = room.y;
    for note in worded {
        let foot = note.ring.bottom() - 2.5;
        let top = (foot - note.plate.height / 2.0).min(room.bottom() + GAP - needed).max(free_from);
        (note.plate.x, note.plate.y) = (left, top);
        needed -= note.plate.height + GAP;
        free_from = note.plate.bottom() + GAP;
        let end = point(left, foot.min(note.plate.bottom() - 14.0).max(top + 14.0));
        let start = point(note.ring.right() - note.radius(), foot);
        note.leader = vec![start, point(left - COLUMN_GAP + 10.0, foot), end];
    }
}

fn show(pen: &mut Pen, entering: &Entering, whole: Image, leaving: &[Note], coming: &[Note]) {
    let is_fresh = entering.before.is_none();
    let arrived = entering.arriving(0.0, if coming.is_empty() { 0.8 } else { 0.25 });
    let turned = if is_fresh { entering.during(0.25, 0.5) } else { entering.during(0.0, 0.35) };
    let brightness = |notes: &[Note]| if notes.is_empty() { 1.0 } else { DIMMED };
    let opacity = arrived * mix(brightness(leaving), brightness(coming), turned);
    pen.image(Image { opacity, ..whole.clone() });
    let groups = [(leaving, 1.0 - turned, 1.0), (coming, turned, (entering.progress - 0.3) / 0.7)];
    for (notes, lit, _) in groups.iter().filter(|(_, lit, _)| *lit > 0.0) {
        for note in *notes {
            let (clip, radius) = (note.ring.within(whole.clip), note.radius());
            pen.image(Image { clip, radius, opacity: *lit, ..whole.clone() });
        }
    }
    for (notes, lit, drawn) in groups.iter().filter(|(_, lit, _)| *lit > 0.0) {
        notes.iter().for_each(|note| note.draw(pen, &entering.style, *drawn, *lit));
    }
}

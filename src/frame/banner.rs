//! The top and the foot of the stage: title, clock and caption.

use super::{
    Colour, Label, Look, Palette, Rect, STAGE_WIDTH, Shape,
    icons::{Sign, badge},
    layout::MARGIN,
    picture::{Item, Layer, Pen},
    point,
    rich::{BODY_TEXT, Rich, SMALLEST_TEXT, body},
    shaped,
};
use crate::{
    scene::Formula,
    story::{Direction, Shot, Tone, Words},
    trace::UserId,
};

const TITLE_BASELINE: f32 = 108.0;
const RIGHT: f32 = STAGE_WIDTH - MARGIN;
const CAPTION_SIZE: f32 = 38.0;
const CAPTION_BASELINE: f32 = 1022.0;
const CAPTION_LEADING: f32 = 48.0;

pub type Inks<'a> = &'a dyn Fn(UserId) -> Colour;

pub fn rich(words: &Words, size: f32, is_bold: bool, palette: &Palette, ink: Inks) -> Rich {
    words.iter().fold(Rich::new(size), |rich, phrase| {
        let colour = match phrase.tone {
            Tone::Plain | Tone::Strong => palette.text,
            Tone::Limit => palette.limit,
            Tone::Refusal => palette.refusal,
            Tone::Pass => palette.pass,
            Tone::User(user) => ink(user),
        };
        rich.with(&phrase.text, is_bold || phrase.tone != Tone::Plain, colour)
    })
}

pub fn title(pen: &mut Pen, shot: &Shot, has_clock: bool, look: Look, ink: Inks) {
    let palette = look.theme.palette();
    let mut right = RIGHT;
    if has_clock {
        let clock = body().plain(clock_text(shot.trace.end().t_ms), palette.text);
        let clock_width: f32 = clock.to_plain().chars().map(clock_advance).sum();
        // `set_clock` puts the time in its place, since it runs on between pictures.
        pen.group("clock").on(Layer::Clock).text_before(
            RIGHT,
            TITLE_BASELINE,
            &body().plain("s", palette.text),
        );
        let version = body().plain("Hadoop 3.5.0", palette.muted);
        right -= clock_width + 22.0;
        pen.group("version").text_before(right, TITLE_BASELINE, &version);
        right -= version.width() + 24.0;
        departures(pen, shot, look);
    }
    let title = rich(&shot.direction.title, 56.0, true, palette, ink);
    pen.group(("title", title.to_plain())).text(MARGIN, TITLE_BASELINE, &title.cut(right - MARGIN));
}

/// Says wherever the run is not the script's, or not Hadoop as released.
fn departures(pen: &mut Pen, shot: &Shot, look: Look) {
    let (palette, language) = (look.theme.palette(), look.language);
    let is_alone = shot.beside.is_none();
    let tags = [
        (shot.direction.is_fork, language.pick("What if", "假设推演"), palette.what_if),
        (
            shot.trace.formula == Formula::Article,
            language.pick("with the article’s formula", "采用文章中的公式"),
            palette.limit,
        ),
        (
            shot.trace.fix_yarn_11396 && is_alone,
            language.pick("with our proposed fix", "采用我们提议的修复"),
            palette.pass,
        ),
    ];
    let mut right = RIGHT;
    for (_, words, colour) in tags.into_iter().filter(|tag| tag.0) {
        let text = Rich::new(SMALLEST_TEXT).bold(words, colour);
        let pill = Rect::between(right - text.width() - 32.0, 18.0, right, 56.0);
        let mut pen = pen.group(("tag", words));
        pen.outline(pill, 19.0, 2.0, colour);
        pen.text_around(pill.centre().x, 46.0, &text);
        right = pill.x - 12.0;
    }
}

fn clock_text(t_ms: u64) -> String {
    let (seconds, ms) = (t_ms / 1000, t_ms % 1000);
    if seconds < 1000 { format!("{seconds}.{ms:03} s") } else { format!("{seconds} s") }
}

/// Digits stand in cells of one width, so that a running clock does not jitter.
fn clock_advance(character: char) -> f32 {
    let measured = if character.is_ascii_digit() { '0' } else { character };
    shaped(measured.encode_utf8(&mut [0; 4]), false).width_em * BODY_TEXT
}

/// Writes the time before the clock's unit, and as strongly, if the picture has a clock.
pub fn set_clock(items: &mut Vec<Item>, t_ms: u64) {
    let Some(unit) = items.iter().find(|item| item.layer == Layer::Clock).cloned() else { return };
    let Shape::Label(label) = &unit.shape else { return };
    let mut right = label.origin.x;
    for character in clock_text(t_ms).chars().rev().skip(1) {
        let run = shaped(character.encode_utf8(&mut [0; 4]), false);
        let advance = clock_advance(character);
        right -= advance;
        let origin = point(right + (advance - run.width_em * label.size) / 2.0, label.origin.y);
        items.push(Item {
            shape: Shape::Label(Label { origin, run, ..label.clone() }),
            ..unit.clone()
        });
    }
}

pub fn caption(pen: &mut Pen, direction: &Direction, look: Look, ink: Inks) {
    const BADGE_RADIUS: f32 = 26.0;
    let palette = look.theme.palette();
    let text = rich(&direction.caption, CAPTION_SIZE, false, palette, ink);
    if !look.has_captions || text.parts.is_empty() {
        return;
    }
    let indent = if direction.is_question { 2.0 * BADGE_RADIUS + 22.0 } else { 0.0 };
    let lines = text.wrapped(RIGHT - MARGIN - indent, 2);
    let mut pen = pen.group(("caption", text.to_plain()));
    let first_baseline =
        CAPTION_BASELINE - (lines.len() as f32 - 1.0) * (CAPTION_LEADING / 2.0 - 2.0);
    let centre_x = (STAGE_WIDTH + indent) / 2.0;
    for (line, row) in lines.iter().zip(0..) {
        pen.text_around(centre_x, first_baseline + row as f32 * CAPTION_LEADING, line);
    }
    if direction.is_question {
        let left = centre_x - lines.iter().map(Rich::width).fold(0.0, f32::max) / 2.0;
        let centre = point(left - indent + BADGE_RADIUS, CAPTION_BASELINE - 13.0);
        badge(&mut pen, Sign::Question, centre, BADGE_RADIUS, palette.limit, palette.background);
    }
}

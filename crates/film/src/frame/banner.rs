//! The top and the foot of the stage: title, clock and caption. The camera never moves them.

use yarnscope_core::{
    scene::Formula,
    trace::{QueueId, UserId},
};

use super::{
    Aspect, Colour, Label, Look, Palette, Rect, Shape, card,
    icons::{Sign, badge},
    picture::{Entrance, Layer, Pen},
    point,
    rich::{BODY_TEXT, Rich, SMALLEST_TEXT},
    shaped,
    view::View,
};
use crate::story::{Direction, Shot, Tone, Words};

const TITLE_SIZE: f32 = 50.0;
const CAPTION_SIZE: f32 = 40.0;
const CAPTION_LEADING: f32 = 50.0;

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

/// As [`rich`], in the colours of the shot. A queue's name in bold takes the queue's.
fn in_shot(words: &Words, size: f32, is_bold: bool, look: Look, view: Option<&View>) -> Rich {
    let palette = look.theme.palette();
    let Some(view) = view else {
        return rich(words, size, is_bold, palette, &|user| palette.user_ink(user));
    };
    let mut text = rich(words, size, is_bold, palette, &|user| view.ink(user));
    for ((_, colour), phrase) in text.parts.iter_mut().zip(words) {
        let mut queues = view.trace.queues.iter();
        if phrase.tone == Tone::Strong
            && let Some(at) = queues.position(|queue| queue.is_leaf && queue.name == phrase.text)
        {
            *colour = view.queue_ink(QueueId(at as u32));
        }
    }
    text
}

/// The right end of the clock's baseline.
fn clock_corner(aspect: Aspect) -> (f32, f32) {
    (aspect.body().right(), if aspect == Aspect::Landscape { 92.0 } else { 72.0 })
}

pub fn title(pen: &mut Pen, shot: &Shot, look: Look, view: Option<&View>) {
    let mut pen = pen.group("title").on(Layer::Banner).entering(Entrance::Prompt);
    let (area, (mut right, baseline)) = (look.aspect.body(), clock_corner(look.aspect));
    if view.is_some() {
        right -=
            clock_text(shot, shot.trace.end().t_ms).chars().map(clock_advance).sum::<f32>() + 32.0;
    }
    let logo_area = match look.aspect {
        Aspect::Landscape => Rect::between(right - 220.0, 60.0, right, 104.0),
        Aspect::Portrait => Rect::new(area.x, 196.0, area.width, 44.0),
    };
    let logo_width =
        card::logo(&mut pen.group("logo"), &shot.direction.brand, look.theme, logo_area);
    if logo_width > 0.0 && look.aspect == Aspect::Landscape {
        right -= logo_width + 28.0;
    }
    let text = in_shot(&shot.direction.title, TITLE_SIZE, true, look, view);
    match look.aspect {
        Aspect::Landscape => {
            provenance(&mut pen, shot, look, view, area.right(), 50.0);
            let text = text.fitted(right - area.x);
            let text = if text.size < 42.0 {
                Rich { size: 42.0, ..text }.cut(right - area.x)
            } else {
                text
            };
            pen.group(text.to_plain()).text(area.x, baseline + 4.0, &text);
        }
        Aspect::Portrait => {
            provenance(&mut pen, shot, look, view, right, baseline);
            let mut pen = pen.group(text.to_plain());
            for (line, row) in text.wrapped(area.width, 2).iter().zip(0..) {
                pen.text(area.x, 150.0 + 62.0 * row as f32, line);
            }
        }
    }
}

/// Says which scheduler this is, and wherever the run is not the script's or not Hadoop as released.
fn provenance(
    pen: &mut Pen,
    shot: &Shot,
    look: Look,
    view: Option<&View>,
    right: f32,
    baseline: f32,
) {
    let (palette, language, trace) = (look.theme.palette(), look.language, &shot.trace);
    let label = view.map(|view| view.label_of(view.partition)).unwrap_or_default();
    let figures = tr!(language, "banner-figures", label);
    let departures = [
        (trace.partitions.len() > 1, figures.as_str(), palette.operand),
        (shot.direction.is_fork, phrase!(language, "banner-what-if"), palette.what_if),
        (
            trace.formula == Formula::Article,
            phrase!(language, "banner-articles-formula"),
            palette.text,
        ),
        (
            trace.fix_yarn_11396 && shot.beside.is_none(),
            phrase!(language, "banner-our-proposed-fix"),
            palette.pass,
        ),
    ];
    let version = Rich::new(SMALLEST_TEXT)
        .plain(format!("Hadoop {}", trace.release.version()), palette.muted);
    let text = departures
        .into_iter()
        .filter(|departure| departure.0)
        .fold(version, |text, (_, words, colour)| {
            text.plain("  ·  ", palette.muted).bold(words, colour)
        });
    if view.is_some() {
        pen.group(text.to_plain()).text_before(right, baseline, &text);
    }
}

fn clock_text(shot: &Shot, t_ms: u64) -> String {
    if let Some(time_of_day) = shot.direction.clock.time_of_day(t_ms) {
        return time_of_day;
    }
    let (seconds, tenths) = (t_ms / 1000, t_ms % 1000 / 100);
    if seconds < 1000 { format!("{seconds}.{tenths} s") } else { format!("{seconds} s") }
}

/// Digits stand in cells of one width, so that a running clock does not jitter.
fn clock_advance(character: char) -> f32 {
    let measured = if character.is_ascii_digit() { '0' } else { character };
    shaped(measured.encode_utf8(&mut [0; 4]), false).width_em * CLOCK_SIZE
}

const CLOCK_SIZE: f32 = BODY_TEXT + 4.0;

/// The clock at `t_ms`, if the shot has one.
pub fn clock(shot: &Shot, t_ms: u64, look: Look) -> Vec<Shape> {
    if shot.direction.card.is_some() || !shot.trace.queues.iter().any(|queue| queue.is_leaf) {
        return Vec::new();
    }
    let (mut right, baseline) = clock_corner(look.aspect);
    let letter = |character: char| {
        let run = shaped(character.encode_utf8(&mut [0; 4]), false);
        let advance = clock_advance(character);
        right -= advance;
        let origin = point(right + (advance - run.width_em * CLOCK_SIZE) / 2.0, baseline);
        Shape::Label(Label { origin, size: CLOCK_SIZE, colour: look.theme.palette().operand, run })
    };
    clock_text(shot, t_ms).chars().rev().map(letter).collect()
}

pub fn caption(pen: &mut Pen, direction: &Direction, look: Look, view: Option<&View>) {
    const BADGE_RADIUS: f32 = 26.0;
    let text = in_shot(&direction.caption, CAPTION_SIZE, false, look, view);
    if !look.has_captions || text.parts.is_empty() {
        return;
    }
    let (palette, body) = (look.theme.palette(), look.aspect.body());
    let band = Rect::between(
        body.x,
        body.bottom() + 12.0,
        body.right(),
        look.aspect.stage().bottom() - 8.0,
    );
    let indent = if direction.is_question { 2.0 * BADGE_RADIUS + 22.0 } else { 0.0 };
    let lines = text.wrapped(band.width - indent, (band.height / CAPTION_LEADING) as usize);
    let mut pen =
        pen.group(("caption", text.to_plain())).on(Layer::Banner).entering(Entrance::Prompt);
    let centre = band.centre().moved(indent / 2.0, -2.0);
    for (line, row) in lines.iter().zip(0..) {
        let down = (row as f32 - (lines.len() - 1) as f32 / 2.0) * CAPTION_LEADING;
        pen.text_at(centre.moved(0.0, down), line);
    }
    if direction.is_question {
        let half_width = lines.iter().map(Rich::width).fold(0.0, f32::max) / 2.0;
        let centre = centre.moved(BADGE_RADIUS - indent - half_width, 0.0);
        badge(&mut pen, Sign::Question, centre, BADGE_RADIUS, palette.text, palette.background);
    }
}

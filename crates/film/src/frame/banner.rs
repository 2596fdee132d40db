//! The top of the stage: title and clock. The camera never moves them.

use yarnscope_core::scene::Formula;

use super::{
    Aspect, Label, Look, Palette, Rect, Shape, card,
    picture::{Entrance, Layer, Pen},
    point,
    rich::{BODY_TEXT, Rich, SMALLEST_TEXT},
    shaped,
    view::View,
};
use crate::story::{Phrase, Shot, Tone};

const TITLE_SIZE: f32 = 50.0;

pub fn rich(words: &[Phrase], size: f32, is_bold: bool, palette: &Palette) -> Rich {
    words.iter().fold(Rich::new(size), |rich, Phrase { text, tone }| {
        rich.with(
            text,
            is_bold || *tone != Tone::Plain,
            palette.tone(*tone).unwrap_or(palette.text),
        )
    })
}

/// The right end of the clock's baseline.
fn clock_corner(aspect: Aspect) -> (f32, f32) {
    (aspect.body().right(), if aspect == Aspect::Landscape { 92.0 } else { 72.0 })
}

pub fn title(pen: &mut Pen, shot: &Shot, look: Look, view: Option<&View>) {
    if !look.aspect.has_banner() {
        return;
    }
    let mut pen = pen.group("title").on(Layer::Banner).entering(Entrance::Prompt);
    let (area, (mut right, baseline)) = (look.aspect.body(), clock_corner(look.aspect));
    if view.is_some() {
        right -=
            clock_text(shot, shot.trace.end().t_ms).chars().map(clock_advance).sum::<f32>() + 32.0;
    }
    let logo_area = match look.aspect {
        Aspect::Landscape => Rect::between(right - 220.0, 60.0, right, 104.0),
        _ => Rect::new(area.x, 36.0, 220.0, 44.0),
    };
    let logo_width =
        card::logo(&mut pen.group("logo"), &shot.direction.brand, look.theme, logo_area);
    if logo_width > 0.0 && look.aspect == Aspect::Landscape {
        right -= logo_width + 28.0;
    }
    let is_shown = shot.direction.is_label || !shot.is_under_voice;
    let text = rich(
        if is_shown { &shot.direction.title } else { &[] },
        TITLE_SIZE,
        true,
        look.theme.palette(),
    );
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
        _ => {
            provenance(&mut pen, shot, look, view, right, baseline);
            let mut pen = pen.group(text.to_plain());
            for (line, row) in text.wrapped(area.width, 2).iter().zip(0..) {
                pen.text(area.x, 140.0 + 58.0 * row as f32, line);
            }
        }
    }
}

/// Says which scheduler this is.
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
    let labelled = (trace.partitions.len() > 1).then_some((figures.as_str(), palette.operand));
    let version = Rich::new(SMALLEST_TEXT)
        .plain(format!("Hadoop {}", trace.release.version()), palette.muted);
    let text = labelled
        .into_iter()
        .chain(departures(shot, look))
        .fold(version, |text, (words, colour)| {
            text.plain("  ·  ", palette.muted).bold(words, colour)
        });
    if view.is_some() {
        pen.group(text.to_plain()).text_before(right, baseline, &text);
    }
}

/// Wherever the run is not the script's, or not Hadoop as released.
pub fn departures(shot: &Shot, look: Look) -> Vec<(&'static str, super::Colour)> {
    let (palette, language, trace) = (look.theme.palette(), look.language, &shot.trace);
    let all = [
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
    all.into_iter().filter(|it| it.0).map(|(_, words, colour)| (words, colour)).collect()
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
    if !look.aspect.has_banner()
        || shot.direction.card.is_some()
        || !shot.trace.queues.iter().any(|queue| queue.is_leaf)
    {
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

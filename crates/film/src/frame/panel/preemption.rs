//! Preemption in its three steps: a container is marked, its time runs out, and it is killed.

use yarnscope_core::{
    naming::decimal,
    trace::{ContainerId, Ending, Happening, MarkSpan},
};

use super::{BOTTOM, LEFT, PANEL, RIGHT, TOP, heading};
use crate::frame::{
    Colour, Rect, Tile,
    picture::{Entrance, Layer, Pen, baseline_for},
    point,
    rich::{Rich, body},
    view::View,
};

const STEP_PITCH: f32 = (BOTTOM - TOP) / 3.0;
const TEXT_LEFT: f32 = LEFT + 70.0;
const MOST_CHIPS: usize = 12;

fn seconds(span_ms: u64) -> String {
    decimal(span_ms as f64 / 1000.0, 1)
}

pub fn draw(pen: &mut Pen, view: &View) {
    let (palette, language) = (view.palette, view.language);
    let title = phrase!(language, "preemption-preemption").to_owned();
    let Some(settings) = &view.trace.preemption else {
        heading(pen, view, title, phrase!(language, "preemption-off").into());
        let words = phrase!(language, "preemption-nothing-ever-taken");
        let text = Rich::new(44.0).plain(words, palette.operand);
        return pen.group("off").text_around(PANEL.centre().x, PANEL.centre().y + 30.0, &text);
    };
    let (interval, wait) =
        (seconds(settings.monitoring_interval_ms), seconds(settings.max_wait_before_kill_ms));
    heading(pen, view, title, tr!(language, "preemption-round-every", interval));

    let marks: Vec<&MarkSpan> = view.marks().collect();
    let next_due =
        marks.iter().filter(|mark| mark.due_ms >= view.moment.t_ms).min_by_key(|mark| mark.due_ms);
    let killed: Vec<ContainerId> = view.trace.entries[..view.moment.seq as usize]
        .iter()
        .filter_map(|entry| match entry.what {
            Happening::Release(container, Ending::Preempted) => Some(container),
            _ => None,
        })
        .collect();
    let lit = match (view.happening, next_due) {
        (Some(Happening::Mark(_)), _) => 0,
        (_, Some(mark)) if mark.due_ms > view.moment.t_ms => 1,
        _ if killed.is_empty() => usize::from(next_due.is_some()),
        _ => 2,
    };
    let marked: Vec<ContainerId> = marks.iter().map(|mark| mark.container).collect();
    let total = |ids: &[ContainerId]| {
        view.unit.size(ids.iter().map(|id| view.container(*id).size.memory_mb).sum())
    };
    let left_ms = next_due.map(|mark| mark.due_ms - view.moment.t_ms);
    let left = left_ms.map(|left_ms| left_ms.div_ceil(1000));
    let steps = [
        (tr!(language, "preemption-mark-excess"), total(&marked)),
        (
            tr!(language, "preemption-wait", wait),
            left.map(|left| tr!(language, "preemption-s", left)).unwrap_or_default(),
        ),
        (tr!(language, "preemption-kill-if-still"), total(&killed)),
    ];
    for (index, (words, figure)) in steps.into_iter().enumerate() {
        step(&mut pen.group(("step", index)), view, index, index == lit, &words, &figure);
    }

    let strip = |index: f32| {
        Rect::between(
            TEXT_LEFT,
            TOP + index * STEP_PITCH + 96.0,
            RIGHT,
            TOP + index * STEP_PITCH + 140.0,
        )
    };
    chips(&mut pen.group("marked"), view, &marked, strip(0.0), true);
    chips(&mut pen.group("killed"), view, &killed, strip(2.0), false);
    let track = Rect { y: strip(1.0).y + 8.0, height: 28.0, ..strip(1.0) };
    let fraction = left_ms.unwrap_or(0) as f32 / settings.max_wait_before_kill_ms.max(1) as f32;
    let mut pen = pen.group("countdown");
    pen.fill(track, 7.0, palette.free);
    pen.fill(Rect { width: track.width * fraction.min(1.0), ..track }, 7.0, palette.refusal);
}

fn step(pen: &mut Pen, view: &View, index: usize, is_lit: bool, words: &str, figure: &str) {
    let palette = view.palette;
    let card =
        Rect::new(PANEL.x, TOP + index as f32 * STEP_PITCH + 4.0, PANEL.width, STEP_PITCH - 12.0);
    pen.group("card").on(Layer::Tray).fill(
        card,
        14.0,
        if is_lit { palette.wash } else { palette.tray },
    );
    let colour = if is_lit { palette.text } else { palette.muted };
    let disc = Rect::centred(point(LEFT + 25.0, card.y + 46.0), 50.0, 50.0);
    pen.outline(disc, 25.0, 2.5, colour);
    let baseline = |size| baseline_for(disc.centre().y, size);
    pen.text_around(
        disc.centre().x,
        baseline(30.0),
        &Rich::new(30.0).bold((index + 1).to_string(), colour),
    );
    let figure = Rich::new(44.0)
        .bold(figure, if is_lit { palette.text } else { palette.operand })
        .fitted(250.0);
    pen.group("figure").text_before(RIGHT, baseline(figure.size), &figure);
    let words =
        Rich::new(34.0).bold(words, colour).fitted(RIGHT - TEXT_LEFT - figure.width() - 20.0);
    pen.group("words").text(TEXT_LEFT, baseline(words.size), &words);
}

/// A small block for each container: slashed while it is marked, and empty once it is gone.
fn chips(pen: &mut Pen, view: &View, containers: &[ContainerId], strip: Rect, is_alive: bool) {
    let (palette, pitch) = (view.palette, strip.width / MOST_CHIPS as f32);
    let shown = if containers.len() > MOST_CHIPS { MOST_CHIPS - 3 } else { containers.len() };
    for (id, column) in containers.iter().take(shown).zip(0..) {
        let rect = Rect { x: strip.x + column as f32 * pitch, width: pitch - 8.0, ..strip };
        let owner = view.app_ink(view.container(*id).app);
        let (fill, outline) =
            if is_alive { (owner, palette.refusal) } else { (Colour::CLEAR, owner) };
        let mut pen = pen.group(id).entering(Entrance::Solid);
        pen.tile(Tile { rect, radius: 7.0, fill, outline, outline_width: 3.0, ..Tile::default() });
        let slash = rect.grown(-9.0);
        let colour = if is_alive { palette.background } else { palette.refusal };
        pen.line(point(slash.x, slash.bottom()), point(slash.right(), slash.y), 4.0, colour);
        if !is_alive {
            pen.line(point(slash.x, slash.y), point(slash.right(), slash.bottom()), 4.0, colour);
        }
    }
    if shown < containers.len() {
        let more = body().plain(format!("+ {}", containers.len() - shown), palette.operand);
        pen.group("more").text(
            strip.x + shown as f32 * pitch + 6.0,
            baseline_for(strip.centre().y, more.size),
            &more,
        );
    }
}

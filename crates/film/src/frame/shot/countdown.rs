//! Preemption at the scale of the argument: the end of one user's bar, and the time that is left.

use std::{cmp::Reverse, f32::consts::TAU};

use yarnscope_core::{
    naming::{decimal, size},
    scene::Part,
    sorting::Sorting,
    trace::{ContainerId, Ending, Happening, MarkSpan, Moment, Subject, UserId},
    vocabulary::Word,
};

use super::curves::round_step;
use crate::{
    frame::{
        Colour, Point, Rect, Tile,
        icons::{cross, cut_mark},
        part::{bar::Bar, block::dashed, nodes},
        picture::{Entrance, Layer, Pen, Role, Routes},
        point,
        rich::{Rich, first_fitting},
        view::View,
    },
    story::{Prop, Target},
};

/// So many cells are shown below the marked ones and the limit.
const SPARE_CELLS: f64 = 2.0;
const TIMER_RADIUS: f32 = 130.0;

pub fn draw(pen: &mut Pen, view: &View, user: UserId, mut area: Rect) {
    let (trace, palette) = (view.trace, view.palette);
    let is_theirs = |id: ContainerId| {
        let app = view.app_info(view.container(id).app);
        (app.queue, app.user) == (view.queue, user)
    };
    // The round of marks that is under way, or else the last, or else the first to come.
    let marks = || trace.marks.iter().filter(|mark| is_theirs(mark.container));
    let lead = view.marks().find(|mark| is_theirs(mark.container));
    let lead = lead
        .or_else(|| marks().rfind(|mark| mark.life.from_seq <= view.moment.seq))
        .or_else(|| marks().next());
    let round = Vec::from_iter(
        marks().filter(|mark| Some(mark.marked_ms) == lead.map(|lead| lead.marked_ms)),
    );
    let then = round
        .last()
        .map_or(view.moment, |last| Moment { t_ms: last.marked_ms, seq: last.life.from_seq });

    let mut top = area.cut_top(0.42 * area.height);
    let mut clock = top;
    if view.shows(Part::Cluster) {
        clock = top.cut_right(2.0 * TIMER_RADIUS + 70.0);
        nodes::with_heading(pen, view, top, Routes::default());
        clock.cut_left(60.0);
    }
    timer(&mut pen.group("timer"), view, lead, clock.centre());

    let size_mb = |id: &ContainerId| view.container(*id).size.memory_mb as f64;
    let before = trace.user_in(view.queue, user, view.partition, then);
    let marked_mb: f64 = round.iter().map(|mark| size_mb(&mark.container)).sum();
    let state = view.user_at(user);
    // A kill is shown against the limit that it was decided by.
    let is_kill = matches!(view.happening, Some(Happening::Release(_, Ending::Preempted)));
    let judged =
        if is_kill { trace.moment_at(view.moment.t_ms.saturating_sub(1)) } else { view.moment };
    let limit = trace.user_in(view.queue, user, view.partition, judged).limit.limit;
    let (held_mb, limit_mb) = (state.held.memory_mb as f64, limit.memory_mb as f64);

    let most = (before.held.memory_mb as f64).max(view.cell_mb());
    let lowest = (most - marked_mb).min(before.limit.limit.memory_mb as f64);
    let least = (lowest - SPARE_CELLS * view.cell_mb()).max(0.0);
    let rect = Rect::new(
        area.x + 30.0,
        area.y + 0.27 * area.height,
        area.width - 60.0,
        0.36 * area.height.min(480.0),
    );
    let bar = Bar { rect, least, most: most.max(held_mb) };
    ticks(&mut pen.group("ticks"), view, bar);

    // Those that end first stand last, so that the bar has no gaps.
    let mut containers = trace.containers_at(then);
    containers.retain(|id| is_theirs(*id));
    let is_in_round = |id: &ContainerId| round.iter().any(|mark| mark.container == *id);
    containers.order_by_key(|id| (Reverse(view.container(*id).life.until_seq), is_in_round(id)));
    let (colour, mut from_mb, mut marked) = (view.ink(user), 0.0, Vec::new());
    pen.thing(bar.span(0.0, held_mb), Target::User(user));
    if held_mb > limit_mb {
        pen.prop(bar.span(limit_mb, held_mb), Prop::Excess);
    }

    let mut own = pen.figure(Role::User(user), rect);
    own.group("held").group(0_usize).fill(bar.span(0.0, held_mb), bar.radius(), palette.background);
    for id in containers {
        let (place, life) = (bar.span(from_mb, from_mb + size_mb(&id)), view.container(id).life);
        from_mb += size_mb(&id);
        let place = place.inset((0.03 * place.width).min(4.0), 0.0);
        if from_mb <= least {
            continue;
        }
        own.target(place, Subject::Container(id));
        let (mut pen, is_marked) = (own.group(id), view.marks().any(|mark| mark.container == id));
        if life.covers(view.moment) {
            let hatch =
                if from_mb > limit_mb { palette.background.faded(0.55) } else { Colour::CLEAR };
            let (outline, outline_width) = (
                if is_marked { palette.refusal } else { Colour::CLEAR },
                (0.07 * place.width).clamp(2.0, 9.0),
            );
            pen.tile(Tile {
                rect: place,
                radius: 10.0,
                fill: colour,
                hatch,
                outline,
                outline_width,
                ..Tile::default()
            });
            marked.extend(is_marked.then_some(place));
        } else if life.until_seq <= view.moment.seq
            && trace.entries[life.until_seq as usize - 1].what
                == Happening::Release(id, Ending::Preempted)
        {
            pen.tile(dashed(place, palette.refusal));
            cross(
                &mut pen.group("cross"),
                place.centre(),
                (0.2 * place.width).min(26.0),
                7.0,
                palette.refusal,
            );
        }
    }
    if least > 0.0 {
        cut_mark(&mut own, rect.x + 24.0, rect, palette.text, palette.background);
    }
    bar.limit_of(pen, view, user, limit_mb);
    let limit = format!("{} {}", Word::Limit.text(view.language), size(limit_mb));
    let limit = Rich::new(40.0).bold(limit, palette.limit);
    let limit_x = (bar.x(limit_mb) + 20.0 - limit.width()).max(area.x);
    pen.group("limit").text(limit_x, rect.y - 30.0, &limit);
    let held = Rich::new(44.0)
        .bold(view.user_name(user), colour)
        .plain(format!(" {}", phrase!(view.language, "queue-rows-holds")), palette.muted);
    pen.group("holds").text(rect.x, rect.bottom() + 140.0, &held.bold(size(held_mb), colour));
    if let Some(span) = marked.iter().copied().reduce(Rect::union) {
        let (mut pen, y) = (pen.group("marked").on(Layer::Rule), rect.y - 26.0);
        let left = span.x.max(limit_x + limit.width() + 12.0).min(span.right());
        let brace = [(left, y + 12.0), (left, y), (span.right(), y), (span.right(), y + 12.0)];
        pen.path(&brace.map(|(x, y)| point(x, y)), 4.0, palette.refusal);
        let words = Rich::new(44.0)
            .bold(tr!(view.language, "nodes-marked", count = marked.len()), palette.refusal);
        first_fitting([words], span.right() - left)
            .iter()
            .for_each(|words| pen.text_around(left.midpoint(span.right()), y - 20.0, words));
    }
}

fn ticks(pen: &mut Pen, view: &View, bar: Bar) {
    let step_gb =
        round_step(70.0 / f64::from(bar.px_per_unit()) / 1024.0).max(view.cell_mb() / 1024.0);
    for tick in (bar.least / 1024.0 / step_gb) as u32 + 1..=(bar.most / 1024.0 / step_gb) as u32 {
        let size_gb = f64::from(tick) * step_gb;
        let figure = Rich::new(30.0).plain(decimal(size_gb, 2), view.palette.muted);
        pen.group(tick).text_around(bar.x(1024.0 * size_gb), bar.rect.bottom() + 58.0, &figure);
    }
}

fn timer(pen: &mut Pen, view: &View, mark: Option<&MarkSpan>, centre: Point) {
    const PIECES: usize = 60;
    let Some(mark) = mark.filter(|mark| mark.life.from_seq <= view.moment.seq) else { return };
    let (palette, dial) =
        (view.palette, Rect::centred(centre, 2.0 * TIMER_RADIUS, 2.0 * TIMER_RADIUS));
    pen.prop(dial, Prop::Timer);
    pen.group("dial").on(Layer::Tray).outline(dial, TIMER_RADIUS, 22.0, palette.free);
    if view.goes_on && view.is_past {
        return;
    }
    let left_ms = mark.due_ms.saturating_sub(view.now_ms.max(mark.marked_ms));
    let fraction = left_ms as f32 / mark.due_ms.saturating_sub(mark.marked_ms).max(1) as f32;
    let mut pen =
        pen.group("left").entering(if view.goes_on { Entrance::Ready } else { Entrance::Fade });
    let at = |piece: usize| (piece as f32 / PIECES as f32).min(fraction) * TAU;
    let arc = (0..=(fraction * PIECES as f32).ceil() as usize).map(at);
    let arc = arc.map(|angle| {
        centre.moved((TIMER_RADIUS - 11.0) * angle.sin(), (11.0 - TIMER_RADIUS) * angle.cos())
    });
    pen.path(&Vec::from_iter(arc), 22.0, palette.refusal);
    let seconds = left_ms.div_ceil(1000).to_string() + phrase!(view.language, "unit-seconds-after");
    pen.group("seconds")
        .text_at(centre, &Rich::new(76.0).bold(seconds, palette.text).fitted(1.45 * TIMER_RADIUS));
}

//! Use over time: the users' against their limit, or the queues' against their guarantees.

use std::cmp::Reverse;

use yarnscope_core::{
    naming::{decimal, size},
    scene::{Framing, Part},
    trace::{Happening, Moment, QueueId},
    vocabulary::Word,
};

use super::curves::{corners, moments, round_step, time_axis};
use crate::{
    frame::{
        Colour, OWNER_COLOURS, Rect,
        icons::cross,
        picture::{Entrance, Layer, Pen, Role, baseline_for},
        point,
        rich::{Rich, short_name},
        view::View,
    },
    story::Phase,
};

const LABEL_SIZE: f32 = 26.0;
const MOST_FAILURES: usize = 20;
const LABEL_PITCH: f32 = 58.0;

struct Curve<'a> {
    name: String,
    colour: Colour,
    width: f32,
    /// In MB.
    value: Box<dyn Fn(Moment) -> i64 + 'a>,
    /// A level that it is measured by, drawn dotted in its colour.
    guarantee_mb: Option<i64>,
    /// Before this `Moment::seq` it means nothing.
    from_seq: u32,
}

fn of_users<'a>(view: &'a View) -> Vec<Curve<'a>> {
    let (trace, queue, palette) = (view.trace, view.queue, view.palette);
    let curve = |name: &str, colour, width, value| Curve {
        name: name.into(),
        colour,
        width,
        value,
        from_seq: 0,
        guarantee_mb: None,
    };
    let mut curves = Vec::new();
    if let Some(user) = view.user.filter(|_| view.shows(Part::LimitLine)) {
        let limit = move |moment: Moment| {
            trace.user_limit_in(queue, user, view.partition, moment.seq).limit.memory_mb
        };
        let (name, word) =
            (short_name(&trace.users[user.index()], 3.0), Word::Limit.text(view.language));
        let name =
            if view.listed_users.len() > 1 { format!("{word}: {name}") } else { word.into() };
        let from_seq = view.apps_of(user).next().map_or(0, |app| view.app_info(app).submitted_seq);
        curves.push(Curve { from_seq, ..curve(&name, palette.limit_fill, 5.0, Box::new(limit)) });
    }
    for user in view.listed_users.iter().copied().filter(|user| view.has_arrived(*user)) {
        let state =
            move |moment: Moment| trace.user_state_in(queue, user, view.partition, moment.seq);
        let can_differ = view.apps_of(user).any(|app| view.app_info(app).keep_containers);
        if view.user == Some(user) && view.shows(Part::Believed) && can_differ {
            let believed = Box::new(move |moment| state(moment).believed.memory_mb);
            curves.push(curve(
                phrase!(view.language, "chart-record"),
                palette.operand,
                4.0,
                believed,
            ));
        }
        let held = Box::new(move |moment| state(moment).held.memory_mb);
        curves.push(curve(&trace.users[user.index()], view.ink(user), 7.0, held));
    }
    curves
}

fn of_queues<'a>(view: &'a View, room: usize) -> Vec<Curve<'a>> {
    let trace = view.trace;
    let mut busy: Vec<QueueId> = (0..trace.queues.len() as u32).map(QueueId).collect();
    busy.retain(|queue| !trace.queues[queue.index()].apps.is_empty());
    let has_colour = |queue: &QueueId| view.queue_ink(*queue) != view.palette.muted;
    busy.sort_by_key(|queue| Reverse((view.lit_queue == Some(*queue), has_colour(queue))));
    let rest = busy.split_off(if busy.len() > room { room - 1 } else { busy.len() });
    let mut curves: Vec<Curve> = Vec::new();
    if !rest.is_empty() {
        let count = rest.len();
        let value = Box::new(move |moment: Moment| {
            rest.iter()
                .map(|queue| trace.used_in(*queue, view.partition, moment.seq).memory_mb)
                .sum()
        });
        let name = tr!(view.language, "chart-more", count);
        curves.push(Curve {
            name,
            colour: view.palette.muted,
            width: 4.0,
            value,
            from_seq: 0,
            guarantee_mb: None,
        });
    }
    curves.extend(busy.into_iter().rev().map(|queue| {
        let is_lit = view.lit_queue == Some(queue);
        Curve {
            name: trace.queues[queue.index()].name.clone(),
            colour: view.queue_ink(queue),
            width: if is_lit || view.lit_queue.is_none() { 7.0 } else { 4.0 },
            value: Box::new(move |moment| {
                trace.used_in(queue, view.partition, moment.seq).memory_mb
            }),
            from_seq: 0,
            guarantee_mb: is_lit.then(|| view.rules(queue).guarantee.memory_mb),
        }
    }));
    curves
}

pub fn draw(pen: &mut Pen, view: &View, mut plot: Rect) {
    let (palette, trace) = (view.palette, view.trace);
    plot.cut_left(92.0);
    plot.cut_bottom(44.0);
    plot.cut_top(48.0);
    let names = plot.cut_right(176.0);
    let room = (((plot.height + 40.0) / LABEL_PITCH) as usize).clamp(2, OWNER_COLOURS + 1);
    let mut curves =
        if view.framing == Framing::QueueChart { of_queues(view, room) } else { of_users(view) };
    let moments = moments(trace);
    let values: Vec<Vec<i64>> =
        curves.iter().map(|curve| moments.iter().map(|at| (curve.value)(*at)).collect()).collect();
    let all = || {
        values.iter().flatten().copied().chain(curves.iter().filter_map(|curve| curve.guarantee_mb))
    };
    let (peak_mb, cluster_mb) = (all().max().unwrap_or(0) as f64, trace.cluster.memory_mb as f64);
    let top_mb = if peak_mb > 0.25 * cluster_mb {
        cluster_mb.max(peak_mb)
    } else {
        (1.2 * peak_mb).max(view.cell_mb())
    };
    let foot_mb = all().min().unwrap_or(0).min(0) as f64;
    let end_ms = trace.end().t_ms.max(1);
    let x_of = |t_ms: u64| plot.x + plot.width * t_ms as f32 / end_ms as f32;
    let y_of = |size_mb: f64| {
        plot.bottom() - plot.height * ((size_mb - foot_mb) / (top_mb - foot_mb)) as f32
    };

    let mut axes = pen.group("axes").on(Layer::Tray);
    time_axis(&mut axes, view, plot, 0, end_ms);
    let step_gb = round_step((top_mb - foot_mb) / 1024.0 * 80.0 / f64::from(plot.height));
    for level in (foot_mb / 1024.0 / step_gb).ceil() as i64..=(top_mb / 1024.0 / step_gb) as i64 {
        let (size_gb, mut pen) = (level as f64 * step_gb, axes.group(level));
        let y = y_of(1024.0 * size_gb);
        pen.line(point(plot.x, y), point(plot.right(), y), 1.5, palette.free);
        let figure = Rich::new(LABEL_SIZE).plain(decimal(size_gb, 2), palette.muted);
        pen.text_before(plot.x - 12.0, baseline_for(y, LABEL_SIZE), &figure);
    }
    let unit = Rich::new(LABEL_SIZE).plain(phrase!(view.language, "chart-gb-use"), palette.muted);
    axes.group("unit").text(plot.x - 52.0, plot.y - 24.0, &unit);

    let is_drawn = view.phase >= Phase::Offer;
    let now = if is_drawn { view.moment } else { Moment::default() };
    let drawn = Rect { width: x_of(now.t_ms) - plot.x, ..plot };
    let axes_key = [plot.x, plot.y, plot.width, top_mb as f32, end_ms as f32].map(f32::to_bits);
    let mut sheet = pen.figure(Role::prop(("chart", axes_key)), drawn).entering(Entrance::Sweep);
    for (curve, values) in curves.iter().zip(&values).filter(|_| is_drawn) {
        let past = moments
            .iter()
            .zip(values)
            .take_while(|(at, _)| **at <= now)
            .filter(|(at, _)| at.seq >= curve.from_seq)
            .map(|(at, value)| (at.t_ms, *value));
        let corners = corners(past.chain([(now.t_ms, (curve.value)(now))]), end_ms / 150);
        let path: Vec<_> = corners
            .into_iter()
            .map(|(t_ms, size_mb)| point(x_of(t_ms), y_of(size_mb as f64)))
            .collect();
        sheet.group(&curve.name).path(&path, curve.width, curve.colour);
    }
    let mut has_failures = false;
    let past = &trace.entries[..now.seq as usize];
    let failures = past.iter().filter(|entry| matches!(entry.what, Happening::FailAm(_)));
    for (index, entry) in
        failures.take(MOST_FAILURES).enumerate().filter(|_| view.shows(Part::Attempts))
    {
        let (x, mut pen) = (x_of(entry.t_ms), sheet.group(("failure", index)));
        pen.dotted(point(x, plot.y + 16.0), point(x, plot.bottom()), 2.5, palette.refusal);
        cross(&mut pen.entering(Entrance::Fade), point(x, plot.y), 9.0, 4.0, palette.refusal);
        has_failures = true;
    }
    if has_failures {
        let words =
            Rich::new(LABEL_SIZE).bold(phrase!(view.language, "chart-am-fails"), palette.refusal);
        pen.group("failures").text(plot.x + 130.0, plot.y - 24.0, &words);
    }
    for curve in &curves {
        let Some(guarantee_mb) = curve.guarantee_mb else { continue };
        let (y, mut pen) = (y_of(guarantee_mb as f64), pen.group(("guarantee", &curve.name)));
        pen.dotted(point(plot.x, y), point(plot.right(), y), 3.0, curve.colour);
        let words =
            format!("{} {}", Word::Guarantee.text(view.language), size(guarantee_mb as f64));
        pen.text_around(
            plot.centre().x,
            y - 12.0,
            &Rich::new(LABEL_SIZE).plain(words, curve.colour),
        );
    }

    // The names follow the curves' ends, and make way for each other.
    curves.sort_by_cached_key(|curve| (curve.value)(now));
    let pitch = LABEL_PITCH.min((plot.height + 40.0) / curves.len().max(1) as f32);
    let mut lowest = plot.bottom() - 14.0;
    for (index, curve) in curves.iter().enumerate() {
        let (size_mb, above) = ((curve.value)(now) as f64, (curves.len() - 1 - index) as f32);
        let y = y_of(size_mb).max(plot.y - 10.0 + above * pitch).min(lowest);
        lowest = y - pitch;
        let colour = if curve.colour == palette.limit_fill { palette.limit } else { curve.colour };
        let name = Rich::new(LABEL_SIZE)
            .bold(short_name(&curve.name, (names.width - 14.0) / LABEL_SIZE), colour);
        let place = Rect::new(drawn.right() + 16.0, y - 26.0, names.width - 16.0, 52.0);
        let mut pen = pen.figure(Role::prop(("curve", &curve.name)), place);
        let is_roomy = pitch >= LABEL_PITCH;
        pen.group("name").text(place.x, if is_roomy { y - 4.0 } else { y + 9.0 }, &name);
        if is_roomy && is_drawn {
            pen.group("value").during(0.85, 1.0).text(
                place.x,
                y + 24.0,
                &Rich::new(LABEL_SIZE).plain(size(size_mb), colour),
            );
        }
    }
}

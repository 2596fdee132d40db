//! Values over time, drawn as far as the clock has come.

use yarnscope_core::{naming::decimal, scene::Part, sorting::Sorting, trace::Happening};

use super::{
    curves::{corners, round_step, time_axis},
    series::{self, Curve, Style},
};
use crate::{
    frame::{
        Point, Rect,
        icons::cross,
        picture::{Entrance, Layer, Pen, baseline_for},
        point,
        rich::{Rich, short_name},
        view::View,
    },
    story::{Move, Phase, Prop},
};

const MOST_FAILURES: usize = 20;

#[derive(Clone, Copy)]
struct Axes<'a> {
    plot: Rect,
    foot: f64,
    top: f64,
    end_ms: u64,
    unit: &'a str,
    /// Of its words.
    size: f32,
}

impl Axes<'_> {
    fn at(self, t_ms: u64, value: f64) -> Point {
        let up = ((value - self.foot) / (self.top - self.foot)).clamp(0.0, 1.0) as f32;
        point(
            self.plot.x + self.plot.width * t_ms as f32 / self.end_ms as f32,
            self.plot.bottom() - self.plot.height * up,
        )
    }

    fn figure(self, value: f64) -> String {
        decimal(value, if self.top < 30.0 { 1 } else { 0 }) + self.unit
    }
}

pub fn draw(pen: &mut Pen, view: &View, mut plot: Rect) {
    let size = if plot.width > 1200.0 && plot.height > 600.0 { 38.0 } else { 28.0 };
    plot.cut_left(3.9 * size);
    plot.cut_bottom(44.0);
    plot.cut_top(56.0);
    let names = plot.cut_right(6.2 * size);
    let own = view.direction.plot.as_deref();
    let most = (((plot.height + 40.0) / (2.2 * size)) as usize).clamp(2, 7);
    let mut curves =
        own.map_or_else(|| series::of_use(view, most), |own| series::of_plot(view, own));
    // A limit lies under what climbs through it, and the record over what it follows.
    curves.order_by_key(|curve| (curve.colour == view.palette.text, curve.style == Style::Thick));

    let values = || curves.iter().flat_map(|curve| &curve.samples).map(|sample| sample.1);
    let top = match own {
        // Two runs share one axis.
        Some(own) => own.up_to.unwrap_or_else(|| {
            let both = own.series.iter().flat_map(|series| series.samples.iter().flatten());
            both.map(|sample| sample.1).chain(own.marks.iter().copied()).fold(1e-3, f64::max)
        }),
        None => values().fold(view.scale_mb / 1024.0, f64::max).max(1e-3),
    };
    let (foot, end_ms) = (values().fold(0.0, f64::min), view.trace.end().t_ms.max(1));
    let axes = Axes { plot, foot, top, end_ms, unit: own.map_or(" GB", |own| &own.unit), size };
    grid(&mut pen.group("axes").on(Layer::Tray), view, axes, own.map_or(&[], |own| &own.marks));
    if view.goes_on && view.is_past {
        return;
    }

    let mut pen =
        pen.group("curves").entering(if view.goes_on { Entrance::Ready } else { Entrance::Fade });
    let now_ms = if view.phase == Phase::Build(Move::Shot) { 0 } else { view.now_ms };
    let is_alone = curves.iter().filter(|curve| curve.style == Style::Thick).count() == 1;
    let mut ends = Vec::from_iter(curves.iter().filter_map(|curve| {
        let (end, value) = line(&mut pen.group(&curve.name), view, axes, curve, now_ms, is_alone)?;
        Some((curve, end, value))
    }));
    ends.order_by(|one, other| other.1.y.total_cmp(&one.1.y));
    label(&mut pen, view, axes, &ends, names.width - 20.0);
    failures(&mut pen.group("failures"), view, axes, now_ms);
}

fn grid(pen: &mut Pen, view: &View, axes: Axes, marks: &[f64]) {
    let (plot, palette) = (axes.plot, view.palette);
    time_axis(pen, view, plot, 0, axes.end_ms);
    let step = round_step((axes.top - axes.foot) * 2.8 * f64::from(axes.size / plot.height));
    let round = ((axes.foot / step).ceil() as i64..=(axes.top / step + 1e-9) as i64)
        .map(|level| level as f64 * step);
    let marks = if marks.is_empty() { round.collect() } else { marks.to_vec() };
    for mark in marks.into_iter().filter(|mark| (axes.foot..=1.001 * axes.top).contains(mark)) {
        let (y, mut pen) = (axes.at(0, mark).y, pen.group(mark.to_bits()));
        pen.line(point(plot.x, y), point(plot.right(), y), 2.0, palette.free);
        let figure = Rich::new(0.85 * axes.size).plain(decimal(mark, 2) + axes.unit, palette.muted);
        let figure =
            Rich { size: figure.size.max(24.0).floor(), ..figure }.fitted(3.9 * axes.size + 8.0);
        pen.text_before(plot.x - 14.0, baseline_for(y, figure.size), &figure);
    }
}

/// Gives where the curve ends, and its value there. One that never changes is there from the start.
fn line(
    pen: &mut Pen,
    view: &View,
    axes: Axes,
    curve: &Curve,
    now_ms: u64,
    is_alone: bool,
) -> Option<(Point, f64)> {
    let is_level = curve.samples.iter().all(|sample| sample.1 == curve.samples[0].1)
        && curve.style != Style::Thick;
    let (until, now_ms) =
        if is_level { (view.trace.end(), axes.end_ms) } else { (view.moment, now_ms) };
    let past = &curve.samples[..curve.samples.partition_point(|sample| sample.0 <= until)];
    let last = (until.t_ms, past.last()?.1);
    let mut corners =
        corners(past.iter().map(|(at, value)| (at.t_ms, *value)).chain([last]), axes.end_ms / 150);
    if let Some(next) = corners.iter().position(|corner| corner.0 > now_ms) {
        let ((from_ms, from), (to_ms, to)) = (*corners.get(next.checked_sub(1)?)?, corners[next]);
        corners.truncate(next);
        corners.push((
            now_ms,
            from + (to - from) * (now_ms - from_ms) as f64 / (to_ms - from_ms) as f64,
        ));
    }
    let path = Vec::from_iter(corners.iter().map(|(t_ms, value)| axes.at(*t_ms, *value)));
    let (zero_y, width) =
        (axes.at(0, 0.0).y, axes.size * if curve.style == Style::Thick { 0.3 } else { 0.18 });
    for [from, to] in path.array_windows().filter(|_| is_alone && curve.style == Style::Thick) {
        let under = [*from, *to, point(to.x, zero_y), point(from.x, zero_y)];
        pen.group(("area", from.x.to_bits()))
            .on(Layer::Tray)
            .patch(under, curve.colour.faded(0.13));
    }
    let end = *path.last()?;
    match curve.style {
        Style::Dotted => pen.dotted(path[0], end, 3.0, curve.colour),
        _ => pen.path(&path, width, curve.colour),
    }
    let place = if is_level {
        Rect::around(&path).grown(width)
    } else {
        Rect::centred(end, 2.0 * width, 2.0 * width)
    };
    curve.thing.into_iter().for_each(|thing| pen.thing(place, thing));
    Some((end, corners.last()?.1))
}

/// The names follow the curves' ends, from the lowest up, and make way for each other and for levels.
fn label(pen: &mut Pen, view: &View, axes: Axes, ends: &[(&Curve, Point, f64)], width: f32) {
    let (plot, size) = (axes.plot, axes.size);
    let pitch = (2.2 * size).min((plot.height + 40.0) / ends.len().max(1) as f32);
    let (is_roomy, half) = (pitch >= 2.2 * size, pitch / 2.0);
    let is_at_edge = |end: &Point| end.x >= plot.right() - 1.0;
    let mut lowest = [plot.bottom() + 4.0 - half; 2];
    for (index, (curve, end, value)) in ends.iter().enumerate() {
        // One that nears the edge shares a column with those that are there.
        let column = usize::from(end.x + width + 20.0 < plot.right());
        let above = (ends.len() - 1 - index) as f32;
        let mut y = end.y.max(plot.y - 30.0 + above * pitch).min(lowest[column]);
        for (_, level, _) in ends.iter().filter(|other| is_at_edge(&other.1) && !is_at_edge(end)) {
            y = if (y - level.y).abs() < half + 4.0 { level.y - half - 4.0 } else { y };
        }
        lowest[column] = y - pitch;
        let colour =
            if curve.colour == view.palette.limit_fill { view.palette.limit } else { curve.colour };
        let name =
            Rich::new(size).plain(short_name(&curve.name, width / 24.0), colour).fitted(width);
        let (mut pen, x) = (pen.group(("name", &curve.name)), end.x + 20.0);
        if !is_at_edge(end) {
            let plate = Rect::new(
                x - 4.0,
                y - half.min(1.1 * size),
                name.width() + 8.0,
                2.0 * half.min(1.1 * size),
            );
            pen.group("plate").on(Layer::Rule).fill(plate, 6.0, view.palette.background);
        }
        pen.text(x, if is_roomy { y - 0.2 * size } else { baseline_for(y, size) }, &name);
        if is_roomy {
            pen.text(
                x,
                y + 0.9 * size,
                &Rich::new(1.1 * size).bold(axes.figure(*value), colour).fitted(width),
            );
        }
    }
}

/// A cross on the axis of time wherever an AM failed.
fn failures(pen: &mut Pen, view: &View, axes: Axes, now_ms: u64) {
    let past = view.trace.entries[..view.moment.seq as usize]
        .iter()
        .take_while(|entry| entry.t_ms <= now_ms);
    let failures = past
        .filter(|entry| matches!(entry.what, Happening::FailAm(_)) && view.shows(Part::Attempts));
    for (index, entry) in failures.take(MOST_FAILURES).enumerate() {
        let centre = point(axes.at(entry.t_ms, 0.0).x, axes.plot.y - 30.0);
        let (colour, radius, mut pen) = (view.palette.refusal, 0.36 * axes.size, pen.group(index));
        cross(&mut pen, centre, radius, 0.16 * axes.size, colour);
        pen.prop(Rect::centred(centre, 2.0 * radius, 2.0 * radius), Prop::Attempts);
        pen.group("guide").on(Layer::Tray).dotted(
            centre.moved(0.0, radius + 14.0),
            point(centre.x, axes.plot.bottom()),
            2.0,
            colour.faded(0.45),
        );
        let words = Rich::new(axes.size).bold(phrase!(view.language, "chart-am-fails"), colour);
        if index == 0 && centre.x - words.width() > axes.plot.x - 60.0 {
            pen.text_before(centre.x - radius - 14.0, baseline_for(centre.y, words.size), &words);
        }
    }
}

//! When each app waited and when it ran, for one run or for two on one axis.

use std::cmp::Reverse;

use yarnscope_core::{
    naming::duration,
    sorting::Sorting,
    trace::{AppId, Ending, Happening, Milestones, Moment, Span, Subject},
    vocabulary::Word,
};

use super::curves::time_axis;
use crate::{
    frame::{
        Rect,
        icons::diamond,
        part::block::dashed,
        picture::{Entrance, Layer, Pen, Role, Side, baseline_for},
        point,
        rich::{Rich, SMALLEST_TEXT, first_fitting, short_name},
        view::View,
    },
    story::Phase,
};

const LOWEST_ROW: f32 = 46.0;
const TALLEST_ROW: f32 = 160.0;
const HEADING_HEIGHT: f32 = 58.0;

pub fn draw(pen: &mut Pen, runs: &[(Side, &View, Option<&str>)], mut area: Rect) {
    let Some((_, own, _)) = runs.last() else { return };
    let most_apps = runs.iter().map(|run| run.1.trace.apps.len()).max().unwrap_or(0).max(1);
    area = area.at_most_high(
        runs.len() as f32 * (HEADING_HEIGHT + 10.0 + TALLEST_ROW * most_apps as f32) + 46.0,
    );
    area.cut_bottom(46.0);
    let mut plot = area;
    plot.cut_left(if area.width > 1200.0 { 520.0 } else { 380.0 });
    let end_ms = runs.iter().map(|run| run.1.trace.end().t_ms).max().unwrap_or(0).max(1);
    let (from_ms, end_ms) = own.span_ms.unwrap_or((0, end_ms));
    plot.cut_top(HEADING_HEIGHT);
    time_axis(pen, own, plot, from_ms, end_ms);
    let height = area.height / runs.len() as f32;
    for (side, view, label) in runs {
        let (mut pen, mut place) = (pen.group(side).of(*side), area.cut_top(height));
        let heading = place.cut_top(HEADING_HEIGHT);
        if let Some(label) = label {
            let label = Rich::new(38.0).bold(label, view.palette.text).fitted(heading.width);
            pen.group("run").text(heading.x, heading.y + 42.0, &label);
        } else {
            let words = Rich::new(28.0)
                .plain(phrase!(view.language, "timeline-waited"), view.palette.muted);
            pen.group("waited").text_before(plot.x - 24.0, heading.y + 42.0, &words);
        }
        place.cut_bottom(10.0);
        rows(&mut pen, view, place, Axis { plot, from_ms, end_ms });
    }
}

#[derive(Clone, Copy)]
struct Axis {
    plot: Rect,
    from_ms: u64,
    end_ms: u64,
}

impl Axis {
    fn x(self, t_ms: u64) -> f32 {
        let Self { plot, from_ms, end_ms } = self;
        plot.x
            + plot.width * (t_ms.clamp(from_ms, end_ms) - from_ms) as f32
                / (end_ms - from_ms) as f32
    }
}

/// Every app, or where they are too many those in focus and those that waited longest.
fn rows(pen: &mut Pen, view: &View, mut area: Rect, axis: Axis) {
    let milestones = view.trace.milestones();
    let mut apps: Vec<AppId> = (0..milestones.len() as u32).map(AppId).collect();
    apps.retain(|app| {
        let Milestones { submitted, ended, .. } = milestones[app.index()];
        submitted.is_none_or(|at| at.t_ms <= axis.end_ms)
            && ended.is_none_or(|at| at.t_ms >= axis.from_ms)
    });
    let room = ((area.height / LOWEST_ROW) as usize).max(2);
    let mut left_out = 0;
    if apps.len() > room {
        let is_lit = |app: AppId| {
            view.lit_queue == Some(view.app_info(app).queue)
                || (view.is_user_lit && view.app == Some(app))
        };
        apps.order_by_key(|app| {
            Reverse((is_lit(*app), milestones[app.index()].span(Span::Wait, view.trace.end())))
        });
        left_out = apps.split_off(room - 1).len();
        apps.order();
    }
    let pitch = (area.height / (apps.len() + left_out.min(1)).max(1) as f32).min(TALLEST_ROW);
    for app in apps {
        row(&mut pen.group(app), view, app, &milestones[app.index()], area.cut_top(pitch), axis);
    }
    if left_out > 0 {
        let words = tr!(view.language, "timeline-more-apps", left_out);
        let words = Rich::new(SMALLEST_TEXT).plain(words, view.palette.muted);
        pen.group("more").text(area.x, baseline_for(area.y + pitch / 2.0, words.size), &words);
    }
}

fn row(pen: &mut Pen, view: &View, app: AppId, life: &Milestones, place: Rect, axis: Axis) {
    let (palette, language, colour, info) =
        (view.palette, view.language, view.app_ink(app), view.app_info(app));
    let now = if view.phase >= Phase::Offer { view.moment } else { Moment::default() };
    let (middle, names_width) = (place.centre().y, 0.6 * (axis.plot.x - place.x));
    let size = (0.4 * place.height).clamp(26.0, 34.0).floor();
    let owner =
        if view.is_by_queue() { view.queue_name(info.queue) } else { view.user_name(info.user) };
    let name = Rich::new(size).bold(short_name(&info.name, names_width / size), colour);
    let name =
        name.followed_by([Rich::new(size).plain(format!("  {owner}"), palette.muted)], names_width);
    pen.group("name").text(place.x, baseline_for(middle, size), &name);
    pen.target(place, Subject::App(app));
    let figure = match life.span(Span::Wait, now) {
        Some(waited) => Rich::new((0.55 * place.height).clamp(28.0, 56.0).floor())
            .bold(duration(waited.ms, language), palette.text),
        None if view.trace.rejection(app).is_some() && info.submitted_seq <= now.seq => {
            Rich::new(26.0).bold(Word::Rejected.text(language), palette.refusal)
        }
        None => Rich::new(size),
    };
    let figure = figure.fitted(axis.plot.x - place.x - names_width - 30.0);
    pen.group("waited").during(0.8, 1.0).text_before(
        axis.plot.x - 24.0,
        baseline_for(middle, figure.size),
        &figure,
    );

    let strip = Rect::between(axis.plot.x, place.y, axis.x(now.t_ms), place.bottom())
        .inset(0.0, 0.1 * place.height);
    let mut pen = pen.figure(Role::App(app), strip).entering(Entrance::Sweep);
    let passed = |at: Option<Moment>| at.filter(|at| at.seq <= now.seq).map(|at| axis.x(at.t_ms));
    let Some(submitted_x) = passed(life.submitted) else { return };
    let end_x = passed(life.ended).unwrap_or(strip.right());
    let started_x = passed(life.work_started()).unwrap_or(end_x);
    let part = |from: f32, to: f32| Rect::between(from, strip.y, to, strip.bottom());
    let (waiting, running) = (part(submitted_x, started_x), part(started_x, end_x));
    pen.group("waiting").tile(dashed(waiting, colour));
    pen.group("running").fill(running, 8.0, colour);
    if let Some(x) = passed(life.am).filter(|x| (submitted_x + 12.0..started_x - 12.0).contains(x))
    {
        diamond(&mut pen.group("am").on(Layer::Rule), point(x, strip.y), 11.0, colour);
    }
    let [mut last_x, mut furthest_x] = [f32::MIN; 2];
    for id in &info.containers {
        let until = view.container(*id).life.until_seq;
        let end = view.trace.entries.get(until as usize - 1).filter(|_| until <= now.seq);
        if let Some(end) = end.filter(|end| end.what == Happening::Release(*id, Ending::Preempted))
            && (axis.x(end.t_ms) - last_x).abs() > 4.0
        {
            last_x = axis.x(end.t_ms);
            furthest_x = furthest_x.max(last_x);
            let mut pen = pen.group(id).on(Layer::Rule);
            pen.line(
                point(last_x, strip.y),
                point(last_x, strip.bottom()),
                12.0,
                palette.background,
            );
            pen.line(point(last_x, strip.y), point(last_x, strip.bottom()), 7.0, palette.refusal);
        }
    }
    for (rect, word, ink) in
        [(waiting, Word::Waiting, colour), (running, Word::Running, palette.on_fill)]
    {
        if let Some(words) = first_fitting(
            [Rich::new(size).bold(word.text(language), ink)],
            rect.right()
                - if word == Word::Running { furthest_x.max(rect.x) } else { rect.x }
                - 70.0,
        ) {
            pen.group(word).text_before(
                rect.right() - 18.0,
                baseline_for(middle, words.size),
                &words,
            );
        }
    }
}

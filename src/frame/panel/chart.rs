//! Memory over time: one user's two figures, or several users side by side.

use super::{
    BOTTOM, LEFT, RIGHT, TOP,
    curves::{self, Sample},
    heading,
};
use crate::{
    frame::{
        Colour, Point, Rect,
        picture::{Layer, Pen},
        point,
        rich::{Rich, body},
        shelf::Shelf,
        view::View,
    },
    naming::decimal,
    scene::Part,
    trace::{Entry, Happening, UserId},
};

struct Plot {
    area: Rect,
    end_ms: u64,
    floor_mb: i64,
    top_mb: i64,
}

struct Curve {
    name: String,
    colour: Colour,
    points: Vec<Point>,
    is_filled: bool,
}

impl Plot {
    fn x(&self, t_ms: u64) -> f32 {
        self.area.x + self.area.width * t_ms as f32 / self.end_ms as f32
    }

    fn y(&self, size_mb: i64) -> f32 {
        let above_floor = size_mb.clamp(self.floor_mb, self.top_mb) - self.floor_mb;
        self.area.bottom()
            - self.area.height * above_floor as f32 / (self.top_mb - self.floor_mb) as f32
    }

    fn points(&self, samples: &[Sample], value_mb: fn(&Sample) -> i64) -> Vec<Point> {
        let corners = curves::corners(samples, value_mb, self.end_ms / 120);
        corners.into_iter().map(|(t_ms, size_mb)| point(self.x(t_ms), self.y(size_mb))).collect()
    }
}

pub fn draw(pen: &mut Pen, view: &View, user: UserId) {
    let (palette, language) = (view.palette, view.language);
    let samples = curves::samples(view, user);
    let has_books = view.shows(Part::Believed)
        && samples.iter().any(|sample| sample.believed_mb != sample.held_mb);
    let mut users = view.listed_users.clone();
    users.retain(|listed| *listed == user || !has_books && view.has_arrived(*listed));
    let is_alone = users.len() <= 1;
    let (name, unit) = (view.user_name(user), view.unit.name());
    let title = if is_alone {
        tr!(language, "{name}’s memory", "{name} 的内存")
    } else {
        tr!(language, "Each user’s memory", "各用户的内存")
    };
    heading(pen, view, title, tr!(language, "{unit}, over time", "随时间变化，单位 {unit}"));

    let plot = plot(view, &samples, has_books);
    let curve = |name: &str, colour, is_filled, samples: &[Sample], value_mb| Curve {
        name: name.into(),
        colour,
        is_filled,
        points: plot.points(samples, value_mb),
    };
    let held_mb: fn(&Sample) -> i64 = |sample| sample.held_mb;
    // Keyed by user: a user's own curve carries on as the believed one when the two part.
    let drawn: Vec<(Option<UserId>, Curve)> = if has_books {
        let (running, believed) =
            (language.pick("running", "实际占用"), language.pick("believed", "账面"));
        vec![
            (None, curve(running, palette.refusal, true, &samples, held_mb)),
            (Some(user), curve(believed, view.ink(user), true, &samples, |at| at.believed_mb)),
        ]
    } else {
        let of_user = |listed| {
            let samples = if listed == user { &samples } else { &curves::samples(view, listed) };
            let name = view.user_name(listed);
            (Some(listed), curve(&name, view.ink(listed), is_alone, samples, held_mb))
        };
        users.into_iter().map(of_user).collect()
    };
    let limit = view.shows(Part::LimitLine).then(|| {
        curve(language.pick("limit", "上限"), palette.limit, false, &samples, |sample| {
            sample.limit_mb
        })
    });

    axes(
        &mut pen.group("axes"),
        view,
        &plot,
        samples.last().map(|sample| sample.limit_mb).filter(|_| limit.is_some()),
    );
    if let Some(limit) = &limit {
        stroke(&mut pen.group("limit").on(Layer::Fill), limit, 3.0);
    }
    let mut legend = Shelf::new(LEFT..RIGHT);
    for curve in drawn.iter().map(|(_, curve)| curve).chain(&limit) {
        let text = body().bold(format!("● {}", curve.name), curve.colour);
        if let Some(x) = legend.near(plot.area.x, text.width() + 16.0, f32::MAX) {
            pen.group(("legend", &curve.name)).text(x, TOP + 32.0, &text);
        }
    }
    for (owner, curve) in &drawn {
        let mut pen = pen.group(("curve", owner));
        if curve.is_filled {
            fill(
                &mut pen.group("area").on(Layer::Tray),
                curve,
                plot.y(0),
                palette.background.towards(curve.colour, 0.22),
            );
        }
        stroke(&mut pen.group("stroke").on(Layer::Rule), curve, 5.0);
        if let Some(end) = curve.points.last() {
            pen.group("now").on(Layer::Rule).fill(
                Rect::centred(*end, 16.0, 16.0),
                8.0,
                curve.colour,
            );
        }
    }
}

fn plot(view: &View, samples: &[Sample], has_books: bool) -> Plot {
    let cluster_mb = view.trace.cluster.memory_mb.max(1);
    let highest_mb =
        samples.iter().map(|sample| sample.held_mb.max(sample.limit_mb)).max().unwrap_or(0);
    let mut top_mb = cluster_mb;
    while top_mb / 4 > highest_mb.max(view.trace.minimum_allocation.memory_mb) {
        top_mb /= 2;
    }
    let lowest_mb =
        samples.iter().map(|sample| sample.believed_mb).min().filter(|_| has_books).unwrap_or(0);
    // A long quiet end would squeeze all that happens to the left.
    let is_change =
        |entry: &&Entry| matches!(entry.what, Happening::Allocate(_) | Happening::Release(..));
    let last_change_ms = view.trace.entries.iter().rfind(is_change).map_or(0, |entry| entry.t_ms);
    let busy_until_ms = (last_change_ms * 5 / 4 + 1).next_multiple_of(10_000);
    let label_width = body().bold(view.unit.figure(top_mb), Colour::CLEAR).width();
    Plot {
        area: Rect::between(LEFT + label_width + 18.0, TOP + 76.0, RIGHT - 6.0, BOTTOM - 88.0),
        end_ms: view.trace.end().t_ms.min(busy_until_ms).max(view.moment.t_ms).max(1),
        floor_mb: lowest_mb.min(0),
        top_mb,
    }
}

fn stroke(pen: &mut Pen, curve: &Curve, width: f32) {
    for ends in curve.points.windows(2) {
        pen.line(ends[0], ends[1], width, curve.colour);
    }
}

fn fill(pen: &mut Pen, curve: &Curve, zero_y: f32, colour: Colour) {
    for ends in curve.points.windows(2) {
        pen.patch([ends[0], ends[1], point(ends[1].x, zero_y), point(ends[0].x, zero_y)], colour);
    }
}

fn axes(pen: &mut Pen, view: &View, plot: &Plot, limit_mb: Option<i64>) {
    let (palette, language, area) = (view.palette, view.language, plot.area);
    let mut levels = Shelf::new(area.y - 20.0..area.bottom() + 20.0);
    let limit = limit_mb.filter(|limit_mb| *limit_mb <= plot.top_mb);
    for (name, size_mb) in [("limit", limit), ("zero", Some(0)), ("top", Some(plot.top_mb))] {
        let Some(size_mb) = size_mb else { continue };
        let (y, is_limit) = (plot.y(size_mb), name == "limit");
        let mut pen = pen.group(name);
        if !is_limit {
            pen.line(point(area.x, y), point(area.right(), y), 1.5, palette.rule);
        }
        if levels.near(y - 9.0, 18.0, 1.0).is_some() {
            let colour = if is_limit { palette.limit } else { palette.muted };
            pen.group("figure").text_before(
                area.x - 14.0,
                y + 10.0,
                &body().with(&view.unit.figure(size_mb), is_limit, colour),
            );
        }
    }
    if plot.top_mb == view.trace.cluster.memory_mb
        && limit.is_none_or(|limit_mb| plot.y(limit_mb) > area.y + 50.0)
    {
        pen.group("whole").text(
            area.x + 6.0,
            area.y + 36.0,
            &body().plain(language.pick("whole cluster", "整个集群"), palette.muted),
        );
    }

    let time =
        |t_ms: u64| body().plain(format!("{} s", decimal(t_ms as f64 / 1000.0, 1)), palette.muted);
    let mut times = Shelf::new(LEFT..RIGHT + 16.0);
    let mut label = |pen: &mut Pen, t_ms: u64, event: Rich| {
        let (time, x) = (time(t_ms), plot.x(t_ms));
        let width = time.width().max(event.width());
        if let Some(left) = times.near(x - width / 2.0, width, width / 2.0) {
            pen.text_around(left + width / 2.0, area.bottom() + 38.0, &time);
            pen.text_around(left + width / 2.0, area.bottom() + 74.0, &event);
        }
    };
    let told = if view.shows(Part::Attempts) { view.moment.seq as usize } else { 0 };
    for entry in &view.trace.entries[..told] {
        if matches!(entry.what, Happening::FailAm(app) if Some(view.app_info(app).user) == view.user)
        {
            label(
                &mut pen.group(entry.t_ms),
                entry.t_ms,
                body().plain(language.pick("AM fails", "AM 失败"), palette.text),
            );
        }
    }
    label(&mut pen.group("end"), plot.end_ms, body());
    label(&mut pen.group("start"), 0, body());
}

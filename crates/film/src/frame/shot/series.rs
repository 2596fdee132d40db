//! The curves of a chart: the author's, or else the users' or the queues' use.

use std::cmp::Reverse;

use yarnscope_core::{
    scene::{Framing, Part},
    sorting::Sorting,
    trace::{Moment, QueueId},
    vocabulary::Word,
};

use crate::{
    frame::{Colour, rich::short_name, view::View},
    story::{Plot, Prop, Target, Tone, moments},
};

pub struct Curve {
    pub name: String,
    pub colour: Colour,
    pub style: Style,
    /// Over the whole run, in the axis's unit.
    pub samples: Vec<(Moment, f64)>,
    pub thing: Option<Target>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Style {
    Dotted,
    Thin,
    Thick,
}

pub fn of_plot(view: &View, plot: &Plot) -> Vec<Curve> {
    let curve = |series: &crate::story::Series| Curve {
        name: series.label.iter().map(|phrase| phrase.text.as_str()).collect(),
        colour: if series.tone == Tone::Limit {
            view.palette.limit_fill
        } else {
            view.palette.tone(series.tone).unwrap_or(view.palette.text)
        },
        style: if matches!(series.tone, Tone::Limit | Tone::Plain) {
            Style::Thin
        } else {
            Style::Thick
        },
        samples: series.samples[usize::from(view.is_other)].clone(),
        thing: series.thing,
    };
    plot.series.iter().map(curve).collect()
}

/// In GB. There is room for the names of `most`.
pub fn of_use(view: &View, most: usize) -> Vec<Curve> {
    let moments = moments(view.trace);
    let curve = |name: &str, colour, style, thing, size_mb: &dyn Fn(u32) -> Option<i64>| {
        let samples = moments.iter().filter_map(|at| Some((*at, size_mb(at.seq)? as f64 / 1024.0)));
        Curve { name: name.into(), colour, style, samples: samples.collect(), thing }
    };
    if view.framing == Framing::QueueChart {
        of_queues(view, most, &curve)
    } else {
        of_users(view, &curve)
    }
}

type Sampler<'a> =
    &'a dyn Fn(&str, Colour, Style, Option<Target>, &dyn Fn(u32) -> Option<i64>) -> Curve;

fn of_users(view: &View, curve: Sampler) -> Vec<Curve> {
    let (trace, queue, palette, mut curves) = (view.trace, view.queue, view.palette, Vec::new());
    if let Some(user) = view.user.filter(|_| view.shows(Part::LimitLine)) {
        let (name, word) =
            (short_name(&trace.users[user.index()], 3.0), Word::Limit.text(view.language));
        let name =
            if view.listed_users.len() > 1 { format!("{word}: {name}") } else { word.into() };
        let from_seq = view.apps_of(user).next().map_or(0, |app| view.app_info(app).submitted_seq);
        let limit = |seq| {
            (seq >= from_seq)
                .then(|| trace.user_limit_in(queue, user, view.partition, seq).limit.memory_mb)
        };
        curves.push(curve(
            &name,
            palette.limit_fill,
            Style::Thin,
            Some(Target::LimitOf(user)),
            &limit,
        ));
    }
    for user in view.listed_users.iter().copied().filter(|user| view.has_arrived(*user)) {
        let state = |seq| trace.user_state_in(queue, user, view.partition, seq);
        let held = |seq| Some(state(seq).held.memory_mb);
        curves.push(curve(
            &trace.users[user.index()],
            view.ink(user),
            Style::Thick,
            Some(Target::User(user)),
            &held,
        ));
        let can_differ = view.apps_of(user).any(|app| view.app_info(app).keep_containers);
        if view.user == Some(user) && view.shows(Part::Believed) && can_differ {
            let (name, believed) =
                (phrase!(view.language, "chart-record"), |seq| Some(state(seq).believed.memory_mb));
            curves.push(curve(
                name,
                palette.text,
                Style::Thin,
                Some(Target::Prop(Prop::Record)),
                &believed,
            ));
        }
    }
    curves
}

fn of_queues(view: &View, most: usize, curve: Sampler) -> Vec<Curve> {
    let (trace, muted, mut curves) = (view.trace, view.palette.muted, Vec::new());
    let used_mb = |queue: QueueId, seq| trace.used_in(queue, view.partition, seq).memory_mb;
    let mut busy: Vec<QueueId> = (0..trace.queues.len() as u32).map(QueueId).collect();
    busy.retain(|queue| !trace.queues[queue.index()].apps.is_empty());
    busy.order_by_key(|queue| {
        Reverse((view.lit_queue == Some(*queue), view.queue_ink(*queue) != muted))
    });
    let most = (most - usize::from(view.lit_queue.is_some())).max(2);
    let rest = busy.split_off(if busy.len() > most { most - 1 } else { busy.len() });
    if !rest.is_empty() {
        let name = tr!(view.language, "chart-more", count = rest.len());
        curves.push(curve(&name, muted, Style::Thin, None, &|seq| {
            Some(rest.iter().map(|queue| used_mb(*queue, seq)).sum())
        }));
    }
    for queue in busy.into_iter().rev() {
        let (colour, is_lit) = (view.queue_ink(queue), view.lit_queue == Some(queue));
        if is_lit {
            let guarantee = |_| Some(view.rules(queue).guarantee.memory_mb);
            curves.push(curve(
                Word::Guarantee.text(view.language),
                colour,
                Style::Dotted,
                Some(Target::Prop(Prop::Guarantee)),
                &guarantee,
            ));
        }
        let (style, colour) = if is_lit || view.lit_queue.is_none() {
            (Style::Thick, colour)
        } else {
            (Style::Thin, colour.towards(view.palette.background, 0.3))
        };
        curves.push(curve(
            &trace.queues[queue.index()].name,
            colour,
            style,
            Some(Target::Queue(queue)),
            &|seq| Some(used_mb(queue, seq)),
        ));
    }
    curves
}

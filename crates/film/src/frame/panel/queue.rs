//! A queue's own figures: its settings, where its guarantee comes from, and its maximum.

use yarnscope_core::{
    naming::decimal,
    policy::Amount,
    scene::{Capacity, Term},
    trace::{Check, Happening, Moment, QueueAt, QueueId},
};

use super::{
    heading, in_unit,
    table::{self, Row},
};
use crate::frame::{picture::Pen, rich::em, view::View};

/// Deeper trees start from the nearest parents.
const GUARANTEE_LEVELS: usize = 3;

fn of_cluster(view: &View, amount: Amount) -> Option<f32> {
    Some(amount.memory_mb as f32 / view.cluster_mb().max(1.0) as f32)
}

pub fn guarantee(pen: &mut Pen, view: &View) {
    let language = view.language;
    let name = view.queue_name(view.queue);
    heading(pen, view, tr!(language, "queue-guarantee-queue", name), in_unit(view));
    let mut levels: Vec<QueueId> =
        view.trace.lineage(view.queue).take(GUARANTEE_LEVELS + 1).collect();
    levels.reverse();
    let mut rows = Vec::new();
    let mut parent: Option<Amount> = None;
    for queue in levels {
        let state = view.trace.queue_in(queue, view.partition, view.moment);
        let is_root = view.trace.queues[queue.index()].parent.is_none();
        let name =
            if is_root { phrase!(language, "word-cluster").into() } else { view.queue_name(queue) };
        let (expression, note) = match parent {
            Some(parent) => share_of(view, parent, &state),
            None if is_root => {
                (phrase!(language, "queue-all-nodes-together").into(), String::new())
            }
            None => (phrase!(language, "queue-from-own-parents").into(), String::new()),
        };
        let row = Row::new(name, expression, view.figure(state.guarantee));
        rows.push(Row {
            bar: of_cluster(view, state.guarantee),
            is_lit: queue == view.queue,
            note,
            ..row
        });
        parent = Some(state.guarantee);
    }
    table::draw(pen, view, &rows);
}

fn share_of(view: &View, parent: Amount, state: &QueueAt) -> (String, String) {
    let (language, whole) = (view.language, em(view.figure(parent)));
    match state.capacity {
        Capacity::Percent(percent) => {
            let exact_mb = parent.memory_mb as f64 * f64::from(percent) / 100.0;
            let has_fraction =
                view.unit == yarnscope_core::naming::Unit::Mb && decimal(exact_mb, 1).contains('.');
            let exact = decimal(exact_mb, 1);
            let note = if has_fraction {
                tr!(language, "queue-fraction-dropped", exact)
            } else {
                String::new()
            };
            (format!("{whole} × capacity {}", em(format!("{}%", decimal(percent.into(), 2)))), note)
        }
        Capacity::Weight(weight) => {
            let weight = em(decimal(weight.into(), 2));
            (tr!(language, "queue-weight", weight, whole), String::new())
        }
        Capacity::Absolute { .. } => (phrase!(language, "queue-set-amount").into(), String::new()),
    }
}

pub fn maximum(pen: &mut Pen, view: &View) {
    let language = view.language;
    let blocked = view.app.and_then(|app| match view.trace.blocking_gate(app, view.moment)? {
        Check::QueueMaximum { queue, wanted, limit } => Some((queue, wanted, limit)),
        _ => None,
    });
    let is_root = |queue: &QueueId| view.trace.queues[queue.index()].parent.is_none();
    let queue =
        blocked.map(|(queue, ..)| queue).filter(|queue| !is_root(queue)).unwrap_or(view.queue);
    let (state, name) =
        (view.trace.queue_in(queue, view.partition, view.moment), view.queue_name(queue));
    heading(pen, view, tr!(language, "queue-how-far-queue", name), in_unit(view));
    let row = |name: &str, expression: String, amount| Row {
        bar: of_cluster(view, amount),
        ..Row::new(name, expression, view.figure(amount))
    };
    let maximum = state.maximum_capacity.unwrap_or(Capacity::Percent(100.0));
    let mut rows = vec![
        row(
            phrase!(language, "word-guarantee"),
            format!("capacity {}", em(setting(view, state.capacity))),
            state.guarantee,
        ),
        row(
            phrase!(language, "word-maximum"),
            format!("maximum-capacity {}", em(setting(view, maximum))),
            state.maximum,
        )
        .limit(phrase!(language, "queue-all-users-together")),
        row(
            phrase!(language, "word-used"),
            phrase!(language, "queue-by-all-users").into(),
            state.used,
        ),
    ];
    let is_told = view.gives_answers();
    if let Some((_, wanted, _)) = blocked.filter(|(binding, ..)| *binding == queue && is_told) {
        rows.push(row(
            phrase!(language, "queue-wanted"),
            phrase!(language, "queue-next-request").into(),
            wanted,
        ));
    }
    table::draw(pen, view, &rows);
}

fn setting(view: &View, capacity: Capacity) -> String {
    match capacity {
        Capacity::Absolute { memory_mb, .. } => view.unit.size(memory_mb),
        other => other.to_string(),
    }
}

pub fn settings(pen: &mut Pen, view: &View) {
    let name = view.queue_name(view.queue);
    heading(pen, view, tr!(view.language, "queue-queue", name), "capacity-scheduler.xml".into());
    let entries = &view.trace.entries[..view.moment.seq as usize];
    let last_set = entries.iter().rposition(|entry| matches!(entry.what, Happening::Set { .. }));
    let before_set = last_set.map(|index| Moment { t_ms: entries[index].t_ms, seq: index as u32 });
    let (now, earlier) =
        (properties(view, view.moment), properties(view, before_set.unwrap_or(view.moment)));
    let lit = match view.direction.focus.term {
        Some(term) => now.iter().position(|property| property.term == Some(term)),
        None => (0..now.len().min(earlier.len()))
            .find(|index| now[*index].value != earlier[*index].value)
            // Every queue has a capacity, so another setting that is not the default says more.
            .or_else(|| (1..now.len()).chain([0]).find(|index| !now[*index].is_default)),
    };
    let row = |(index, property): (usize, &Property)| {
        let value = match earlier.get(index).filter(|earlier| earlier.value != property.value) {
            Some(earlier) => format!("{} → {}", earlier.value, property.value),
            None => property.value.clone(),
        };
        let name = if property.is_default { property.name.clone() } else { em(&property.name) };
        Row { is_lit: lit == Some(index), ..Row::new("", name, value) }
    };
    table::draw(pen, view, &now.iter().enumerate().map(row).collect::<Vec<_>>());
}

struct Property {
    name: String,
    value: String,
    is_default: bool,
    /// The step of the user limit that it feeds.
    term: Option<Term>,
}

fn properties(view: &View, moment: Moment) -> Vec<Property> {
    let state = view.trace.queue_in(view.queue, view.partition, moment);
    let property = |name: &str, value: String, default: &str, term| Property {
        name: name.into(),
        is_default: value == default,
        value,
        term,
    };
    let number = |value: f32| decimal(value.into(), 3);
    let maximum = state.maximum_capacity.unwrap_or(Capacity::Percent(100.0));
    let mut properties = vec![
        property("capacity", setting(view, state.capacity), "", Some(Term::Capacity)),
        property("maximum-capacity", setting(view, maximum), "100", None),
        property("user-limit-factor", number(state.user_limit_factor), "1", Some(Term::Cap)),
        property(
            "minimum-user-limit-percent",
            number(state.minimum_user_limit_percent),
            "100",
            Some(Term::Share),
        ),
        property("maximum-am-resource-percent", number(state.am_limit.am_percent), "0.1", None),
    ];
    let weight_of = |user, moment| view.trace.user_at(view.queue, user, moment).limit.weight;
    if let Some(user) = view.user.filter(|user| weight_of(*user, view.moment) != 1.0) {
        let name = format!("user-settings.{}.weight", view.user_name(user));
        properties.push(property(&name, number(weight_of(user, moment)), "1", Some(Term::Limit)));
    }
    properties
}

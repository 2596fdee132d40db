//! Sums up events that pass too quickly to tell: whose use changed most, and why.

use std::collections::BTreeMap;

use yarnscope_core::{
    naming,
    trace::{AppId, Ending, Happening, Moment, QueueId, UserId},
};

use super::{NAME_COLUMNS, Narrator};
use crate::story::{
    events::Event,
    words::{self, Marked},
};

/// A queue where several are in use, and otherwise a user.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Holder {
    Queue(QueueId),
    User(UserId),
}

#[derive(Clone, Copy, Default)]
struct Change {
    gained_mb: i64,
    grants: usize,
    ends: usize,
    preemptions: usize,
    latest: Option<AppId>,
}

impl Narrator<'_> {
    pub fn flood(&self, events: &[Event]) -> Marked {
        let trace = self.trace;
        let is_by_queue = trace.queues.iter().filter(|queue| !queue.apps.is_empty()).count() > 1;
        let holder_of = |app: AppId| match &trace.apps[app.index()] {
            app if is_by_queue => Holder::Queue(app.queue),
            app => Holder::User(app.user),
        };
        let from = events.first().map_or(self.moment, |first| first.before);
        let mut changes: BTreeMap<Holder, Change> = BTreeMap::new();
        for entry in &trace.entries[from.seq as usize..self.moment.seq as usize] {
            let (Happening::Allocate(id) | Happening::Release(id, _)) = entry.what else {
                continue;
            };
            let span = &trace.containers[id.index()];
            let change = changes.entry(holder_of(span.app)).or_default();
            match entry.what {
                Happening::Allocate(_) => {
                    (change.grants, change.latest) = (change.grants + 1, Some(span.app))
                }
                Happening::Release(_, Ending::Preempted) => change.preemptions += 1,
                _ => change.ends += 1,
            }
            change.gained_mb +=
                span.size.memory_mb * if entry.what == Happening::Allocate(id) { 1 } else { -1 };
        }
        let time = self.clock.time_of_day(self.moment.t_ms);
        let mut values = vec![(
            "time",
            time.unwrap_or_else(|| naming::duration(self.moment.t_ms, self.language)),
        )];
        let most =
            changes.iter().max_by_key(|(_, it)| (it.gained_mb.abs(), it.gained_mb, it.grants));
        let Some((&holder, &change)) = most else {
            let is_submission =
                |event: &&Event| matches!(trace.entries[event.entry].what, Happening::Submit(_));
            let count: usize = events.iter().filter(is_submission).map(|event| event.count).sum();
            values.push(("count", count.to_string()));
            let template =
                if count > 1 { message!("flood-submissions") } else { message!("flood-no-change") };
            return self.say(template, &values);
        };
        let held_mb = |moment: Moment| -> i64 {
            let spans =
                trace.containers_at(moment).into_iter().map(|id| &trace.containers[id.index()]);
            spans.filter(|span| holder_of(span.app) == holder).map(|span| span.size.memory_mb).sum()
        };
        let to_mb = held_mb(self.moment);
        let [from_size, to_size] = naming::sizes((to_mb - change.gained_mb) as f64, to_mb as f64);
        let name = |holder| match holder {
            Holder::Queue(queue) => self.queue_name(queue),
            Holder::User(user) => words::shortened(&trace.users[user.index()], NAME_COLUMNS),
        };
        values.extend([("who", name(holder)), ("from", from_size), ("to", to_size)]);
        // Another's loss is the cause only where the gain could not have come out of free memory.
        let spans = trace
            .containers_at(from)
            .into_iter()
            .map(|id| trace.containers[id.index()].size.memory_mb);
        let free_mb = trace.cluster_at(from).memory_mb - spans.sum::<i64>();
        let loser = changes.iter().min_by_key(|(_, it)| it.gained_mb);
        let loser = loser.filter(|(_, it)| it.gained_mb < 0 && change.gained_mb > free_mb);
        values.extend(loser.map(|(other, _)| ("other", name(*other))));
        let template = match change.gained_mb {
            1.. if loser.is_some() => message!("flood-takes-over"),
            1.. => message!("flood-grows"),
            0 => message!("flood-turns-over"),
            _ if change.preemptions > change.ends => message!("flood-preempted"),
            _ => message!("flood-shrinks"),
        };
        let mut text = template.with_placeholders(self.language);
        let stop = change.latest.and_then(|app| trace.blocking_gate(app, self.moment));
        if let Some(check) = stop.filter(|_| change.gained_mb >= 0) {
            values.push(("cause", check.name().verdict().text(self.language).into()));
            text += &message!("flood-then-waits").with_placeholders(self.language);
        }
        self.compose(
            &if is_by_queue {
                text.replace("{who}", "*{who}*").replace("{other}", "*{other}*")
            } else {
                text
            },
            &values,
        )
    }
}

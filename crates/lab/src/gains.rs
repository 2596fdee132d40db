//! Who gained and who lost by a fork, and by how much.

use std::collections::BTreeMap;

use yarnscope_core::trace::{AppInfo, Milestones, Trace};

/// What a user's or a queue's apps got from one run.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Received {
    /// On average over the time compared.
    pub held_mb: f64,
    /// From an app's submission until it had all of its containers, added up over the apps.
    pub waited_ms: u64,
    /// An app never had them all, so it counts as waiting to the end.
    pub is_unserved: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Gain {
    pub name: String,
    pub script: Received,
    pub fork: Received,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Balance {
    Gained,
    /// More memory and more waiting, or less of both.
    Mixed,
    Lost,
    Same,
}

impl Gain {
    pub fn more_mb(&self) -> i64 {
        self.fork.held_mb.round() as i64 - self.script.held_mb.round() as i64
    }

    pub fn longer_ms(&self) -> i64 {
        self.fork.waited_ms as i64 - self.script.waited_ms as i64
    }

    pub fn balance(&self) -> Balance {
        match (self.more_mb().signum(), -self.longer_ms().signum()) {
            (0, 0) => Balance::Same,
            (0 | 1, 0 | 1) => Balance::Gained,
            (0 | -1, 0 | -1) => Balance::Lost,
            _ => Balance::Mixed,
        }
    }
}

/// Each list has the winners first, and the largest changes first among them.
pub struct Gains {
    /// The time that both runs cover.
    pub span_ms: u64,
    pub users: Vec<Gain>,
    /// An app counts for its queue in the fork, so that both sides are of the same apps.
    pub queues: Vec<Gain>,
}

impl Gains {
    pub fn of(script: &Trace, fork: &Trace) -> Self {
        let span_ms = script.end().t_ms.min(fork.end().t_ms);
        let scripted: BTreeMap<&str, Received> = script
            .apps
            .iter()
            .map(|app| app.name.as_str())
            .zip(received(script, span_ms))
            .collect();
        let forked = received(fork, span_ms);
        let by = |owner: &dyn Fn(&AppInfo) -> String| {
            let mut gains: BTreeMap<String, Gain> = BTreeMap::new();
            for (app, received) in fork.apps.iter().zip(&forked) {
                let gain = gains
                    .entry(owner(app))
                    .or_insert_with_key(|name| Gain { name: name.clone(), ..Gain::default() });
                match scripted.get(app.name.as_str()) {
                    Some(before) => {
                        gain.script.add(before);
                        gain.fork.add(received);
                    }
                    // An app that only the fork has did not wait longer than before.
                    None => gain.fork.held_mb += received.held_mb,
                }
            }
            let mut gains: Vec<Gain> = gains.into_values().collect();
            gains.sort_by_key(|gain| {
                (gain.balance(), -gain.more_mb().abs(), -gain.longer_ms().abs())
            });
            gains
        };
        Self {
            span_ms,
            users: by(&|app| fork.users[app.user.index()].clone()),
            queues: by(&|app| fork.queues[app.queue.index()].path.clone()),
        }
    }
}

impl Received {
    fn add(&mut self, other: &Self) {
        self.held_mb += other.held_mb;
        self.waited_ms += other.waited_ms;
        self.is_unserved |= other.is_unserved;
    }
}

/// One for each app. One that was rejected or killed before it was served has not been spared a wait.
fn received(trace: &Trace, span_ms: u64) -> Vec<Received> {
    let time_ms = |seq: u32| {
        let entry = trace.entries.get((seq as usize).saturating_sub(1));
        entry.map_or(span_ms, |entry| entry.t_ms.min(span_ms))
    };
    let received = |(app, milestones): (&AppInfo, Milestones)| {
        let held_mb_ms = app.containers.iter().map(|id| {
            let container = &trace.containers[id.index()];
            let life_ms = time_ms(container.life.until_seq) - time_ms(container.life.from_seq);
            container.size.memory_mb as f64 * life_ms as f64
        });
        let served = if milestones.has_tasks { milestones.all_tasks } else { milestones.am };
        let served_ms = served.map(|moment| moment.t_ms).filter(|t_ms| *t_ms <= span_ms);
        let waited_ms = served_ms.unwrap_or(span_ms).saturating_sub(time_ms(app.submitted_seq));
        Received {
            held_mb: held_mb_ms.sum::<f64>() / span_ms.max(1) as f64,
            waited_ms,
            is_unserved: served_ms.is_none() && waited_ms > 0,
        }
    };
    trace.apps.iter().zip(trace.milestones()).map(received).collect()
}

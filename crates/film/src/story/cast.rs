//! Who wears which colour. A name keeps its colour from run to run, whoever comes later.

use std::{collections::BTreeMap, sync::Arc};

use yarnscope_core::{
    error::{Problem, Result},
    scene::Scene,
    sorting::Sorting,
    trace::{QueueId, Trace, UserId},
};

use super::{library::rgb, names};

/// Users are vivid, and queues are the colours of stone.
pub const USER_COLOURS: [&str; 6] = ["blue", "pink", "cyan", "purple", "lavender", "teal"];
pub const QUEUE_COLOURS: [&str; 6] = ["sand", "steel", "sage", "clay", "mauve", "olive"];

/// A colour that each theme has its own shade of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Ink {
    #[default]
    Grey,
    User(usize),
    Queue(usize),
    /// The author's, as RGB.
    Own(u32),
}

/// The colours of one run's users and queues.
#[derive(Debug, Default)]
pub struct Inks {
    users: Vec<Ink>,
    queues: Vec<Ink>,
}

impl Inks {
    pub fn user(&self, user: UserId) -> Ink {
        self.users.get(user.index()).copied().unwrap_or_default()
    }

    pub fn queue(&self, queue: QueueId) -> Ink {
        self.queues.get(queue.index()).copied().unwrap_or_default()
    }
}

#[derive(Clone, Debug, Default)]
pub struct Cast {
    users: BTreeMap<String, Ink>,
    queues: BTreeMap<String, Ink>,
}

/// A queue goes by its name, unless that is another's too.
fn queue_names(trace: &Trace) -> Vec<&str> {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    trace.queues.iter().for_each(|queue| *counts.entry(&queue.name).or_default() += 1);
    let names =
        trace.queues.iter().map(|it| if counts[&*it.name] > 1 { &*it.path } else { &*it.name });
    names.collect()
}

impl Cast {
    /// With only those that the author has chosen a colour for.
    pub fn of(scene: &Scene, traces: &[Arc<Trace>], problems: &mut Vec<Problem>) -> Self {
        let mut cast = Self::default();
        for (name, colour) in &scene.branding.colours {
            let chosen = cast.choose(name, colour, traces);
            problems.extend(chosen.err().map(|problem| scene.at_field("colours", problem)));
        }
        cast
    }

    fn choose(&mut self, written: &str, colour: &str, traces: &[Arc<Trace>]) -> Result<()> {
        let (kind, name) = names::with_kind(written);
        let users = || traces.iter().flat_map(|trace| &trace.users).map(String::as_str);
        let is_user = kind != Some("queue") && users().any(|user| user == name);
        let (all, others, known, ink): (_, _, _, fn(usize) -> Ink) = match is_user {
            true => (&mut self.users, &self.queues, USER_COLOURS, Ink::User),
            false => (&mut self.queues, &self.users, QUEUE_COLOURS, Ink::Queue),
        };
        let ink = match known.iter().position(|known| *known == colour) {
            Some(index) => ink(index),
            None if colour.starts_with('#') => Ink::Own(rgb(colour)?),
            None => {
                return Err(Problem::new(say!(
                    "cast-unknown-colour",
                    colour,
                    name,
                    known = known.join(", ")
                )));
            }
        };
        if let Some((other, _)) = others.iter().find(|other| *other.1 == ink) {
            return Err(Problem::new(say!("cast-same-colour", name, other)));
        }
        let queues = traces
            .iter()
            .filter_map(|trace| Some(queue_names(trace)[names::queue(trace, name).ok()?.index()]));
        let wearers: Vec<&str> = if is_user { vec![name] } else { queues.collect() };
        if wearers.is_empty() {
            let queues = traces.iter().flat_map(|trace| queue_names(trace));
            return Err(names::unknown(said!("cast-user-or-queue"), name, users().chain(queues)));
        }
        all.extend(wearers.into_iter().map(|name| (name.into(), ink)));
        Ok(())
    }

    pub fn users(&self) -> Vec<(String, Ink)> {
        self.users.clone().into_iter().collect()
    }

    /// Gives a colour to each of the run's users and queues that has none yet.
    pub fn admit(&mut self, trace: &Trace) -> Arc<Inks> {
        let mut in_story = [0; USER_COLOURS.len()];
        let mut in_queues = vec![in_story; trace.queues.len()];
        let count = |counts: &mut [usize], ink| {
            if let Ink::User(index) = ink {
                counts[index] += 1;
            }
        };
        self.users.values().for_each(|ink| count(&mut in_story, *ink));
        for app in &trace.apps {
            let neighbours = &mut in_queues[app.queue.index()];
            // With more users than colours, those that share a queue still differ if they can.
            let ink =
                *self.users.entry(trace.users[app.user.index()].clone()).or_insert_with(|| {
                    let rarest =
                        (0..in_story.len()).min_by_key(|at| (neighbours[*at], in_story[*at]));
                    let ink = Ink::User(rarest.unwrap_or(0));
                    count(&mut in_story, ink);
                    ink
                });
            count(neighbours, ink);
        }

        let names = queue_names(trace);
        let leaves = || (0..trace.queues.len()).filter(|at| trace.queues[*at].is_leaf);
        let in_order: Vec<usize> = match leaves().count() <= QUEUE_COLOURS.len() {
            true => leaves().collect(),
            false => trace.apps.iter().map(|app| app.queue.index()).collect(),
        };
        let worn: Vec<Ink> =
            names.iter().filter_map(|name| self.queues.get(*name).copied()).collect();
        let mut free: Vec<Ink> =
            (0..QUEUE_COLOURS.len()).map(Ink::Queue).filter(|ink| !worn.contains(ink)).collect();
        free.order_by_key(|ink| self.queues.values().filter(|other| *other == ink).count());
        let mut free = free.into_iter();
        for queue in in_order {
            if !self.queues.contains_key(names[queue])
                && let Some(ink) = free.next()
            {
                self.queues.insert(names[queue].into(), ink);
            }
        }
        let ink_of =
            |all: &BTreeMap<String, Ink>, name: &str| all.get(name).copied().unwrap_or_default();
        Arc::new(Inks {
            users: trace.users.iter().map(|name| ink_of(&self.users, name)).collect(),
            queues: names.iter().map(|name| ink_of(&self.queues, name)).collect(),
        })
    }
}

//! The lines in which the ResourceManager says what happened.
//!
//! Each only fills in a fact under an id, and the first word on it stands. So an event counts once,
//! however many logs have it and in whatever order they come.

use std::{collections::HashMap, sync::LazyLock};

use aho_corasick::{AhoCorasick, MatchKind};
use foldhash::fast::RandomState;
use yarnscope_core::{
    policy::Amount,
    scene::{Fate, limits::MAX_MEMORY_MB},
};

use super::{Past, PastApp, PastContainer, PastNode, clock::Clock};
use crate::evidence::replies::framework_of;

/// Takes the line, and what follows the phrase. `None` leaves the line to the reader of messages.
type Handler = fn(&mut Events, &str, &str) -> Option<()>;

/// No phrase rests on the layout. The audit lines and the scheduler's own say the same of a
/// container, and a site may have either.
const LINES: [(&str, Handler); 27] = [
    ("Accepted application application_", Events::accepted),
    ("OPERATION=Submit Application Request", Events::submitted),
    ("Application added - appId: ", Events::placed),
    (" is acceptable in queue : ", Events::prioritised),
    (" activated in queue: ", Events::activated),
    (" is not runnable, parallel limit", |events, line, _| events.parked(line, 0)),
    (" is now runnable in ", |events, line, _| events.parked(line, 1)),
    (" State change from ", Events::changed),
    ("AM registration appattempt_", Events::registered),
    ("OPERATION=Register App Master", Events::registered),
    ("Assigned container container_", Events::assigned),
    ("OPERATION=AM Allocated Container", Events::allocated),
    ("OPERATION=AM Released Container", |events, _, rest| events.release(rest, false)),
    (" Container Transitioned from ", Events::transitioned),
    (" unreserved  on node ", Events::unreserved),
    ("Non-AM container preempted", Events::preempted),
    ("OPERATION=Application Finished", Events::finished),
    (" appId=application_", Events::summarised),
    ("registered with capability: ", Events::node_joined),
    ("Added node ", Events::node_added),
    ("Removed node ", Events::node_left),
    ("assignedContainer ", Events::counted),
    (", absoluteCapacity=", Events::started),
    ("Initializing ", Events::started),
    ("Initialized queue: ", Events::started),
    ("Initialized CapacityScheduler", Events::started),
    (" = ", Events::started),
];
/// Of those, the ones that only the ResourceManager writes come first.
const TELLING: usize = 22;

static ANY_LINE: LazyLock<AhoCorasick> = LazyLock::new(|| {
    // Only the leftmost kinds of match are searched for with SIMD.
    let mut builder = AhoCorasick::builder();
    builder
        .match_kind(MatchKind::LeftmostFirst)
        .build(LINES.map(|(phrase, _)| phrase))
        .expect("they are few")
});

/// Whether the text has any of a ResourceManager's events.
pub fn is_log(text: &str) -> bool {
    ANY_LINE.find_iter(text).any(|it| it.pattern().as_usize() < TELLING)
        || text.contains("Initialized CapacityScheduler")
}

/// The cluster's start, and the app's number.
type AppKey = (u64, u32);

#[derive(Default)]
pub struct Events {
    pub past: Past,
    pub clock: Clock,
    /// How many lines have told of an app, a container or a node.
    pub count: u64,
    pub containers: u64,
    places: HashMap<AppKey, usize, RandomState>,
    newest: AppKey,
    nodes: HashMap<String, u32, RandomState>,
    /// The line's time as it is written.
    written_ms: Option<i64>,
    /// The last word on root's use, and the time of the last release.
    root_use: (i64, String),
    released_ms: i64,
}

/// Most phrases are short and near, where this beats setting up a search.
fn after<'a>(line: &'a str, phrase: &str) -> Option<&'a str> {
    let mut starts = memchr::memchr_iter(phrase.as_bytes()[0], line.as_bytes());
    starts.find_map(|start| line[start..].strip_prefix(phrase))
}

pub fn word_after<'a>(line: &'a str, phrase: &str) -> Option<&'a str> {
    after(line, phrase)?.split([',', ' ', '\t', '\r', '\n']).next().filter(|word| !word.is_empty())
}

/// Of an audit line, whose fields end at a tab, or at the next field where that has become spaces.
fn field<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    let value = after(line, name)?.split(['\t', '\r', '\n']).next()?;
    let next = value.split_once('=').and_then(|(before, _)| before.rsplit_once(' '));
    Some(next.map_or(value, |(own, _)| own).trim()).filter(|value| !value.is_empty())
}

/// With the rest of the text. A figure that ends it may have lost digits.
fn number_in(text: &str) -> Option<(u64, &str)> {
    let (digits, rest) = text.split_at(text.bytes().position(|it| !it.is_ascii_digit())?);
    Some((digits.parse().ok()?, rest))
}

pub fn amount_after(line: &str, phrase: &str) -> Option<Amount> {
    let (memory_mb, rest) =
        number_in(after(line, phrase)?.trim_start_matches('<').strip_prefix("memory:")?)?;
    let [memory_mb, vcores] =
        [memory_mb, number_in(after(rest, "vCores:")?)?.0].map(|it| it.min(1 << 40) as i64);
    Some(Amount::new(memory_mb, vcores))
}

/// The app of the id that starts with `prefix`, and what follows its number.
fn id_in<'a>(line: &'a str, prefix: &str) -> Option<(AppKey, &'a str)> {
    let text = after(line, prefix)?;
    let text = text.strip_prefix('e').and_then(|it| it.split_once('_')).map_or(text, |it| it.1);
    let (start, rest) = number_in(text)?;
    let (number, rest) = number_in(rest.strip_prefix('_')?)?;
    Some(((start, number.try_into().ok()?), rest))
}

impl Events {
    /// Says whether the line has nothing more to say.
    pub fn read(&mut self, line: &str, wants_time: bool) -> bool {
        let found = ANY_LINE.find(line);
        let is_telling = found.is_some_and(|it| it.pattern().as_usize() < TELLING);
        let head =
            &line.as_bytes()[..found.filter(|_| is_telling).map_or(line.len(), |it| it.start())];
        let written_ms = if is_telling || wants_time {
            self.clock.read(head)
        } else {
            self.clock.read_quickly(head)
        };
        self.written_ms = written_ms.or(self.written_ms);
        let is_spent =
            found.is_some_and(|it| LINES[it.pattern()].1(self, line, &line[it.end()..]).is_some());
        if written_ms.is_some() {
            let now_ms = self.now_ms();
            self.past.first_ms = Some(self.past.first_ms.map_or(now_ms, |ms| ms.min(now_ms)));
            self.past.last_ms = self.past.last_ms.max(now_ms);
        }
        self.count += u64::from(is_telling);
        is_spent
    }

    fn now_ms(&self) -> i64 {
        self.clock.steady_ms(self.written_ms.unwrap_or(0))
    }

    /// The time of an event that may have been seen before, at `known_ms`.
    fn time_of_event(&mut self, known_ms: Option<i64>, follows: bool) -> i64 {
        self.clock.note_event(self.written_ms.unwrap_or(0), known_ms, follows);
        known_ms.unwrap_or_else(|| self.now_ms())
    }

    fn place_of(&mut self, key: AppKey) -> usize {
        *self.places.entry(key).or_insert_with(|| {
            self.past.apps.push(PastApp {
                id: format!("application_{}_{:04}", key.0, key.1),
                ..PastApp::default()
            });
            self.past.apps.len() - 1
        })
    }

    fn app(&mut self, line: &str) -> Option<(&mut PastApp, i64)> {
        let (key, _) = id_in(line, "appattempt_").or_else(|| id_in(line, "application_"))?;
        let (place, now_ms) = (self.place_of(key), self.now_ms());
        Some((&mut self.past.apps[place], now_ms))
    }

    fn submit(&mut self, line: &str, user: &str, queue: &str) -> Option<()> {
        let (key, _) = id_in(line, "application_")?;
        let place = self.place_of(key);
        let known_ms = self.past.apps[place].submitted_ms;
        // A ResourceManager that restarts accepts its apps again, which says nothing of its clock.
        let is_again = known_ms.is_some_and(|ms| {
            ![0, 3600].contains(&((ms - self.written_ms.unwrap_or(0) + 30_000) / 60_000 * 60))
        });
        let now_ms =
            if is_again { self.now_ms() } else { self.time_of_event(known_ms, key > self.newest) };
        self.newest = self.newest.max(key);
        self.past.start.close();
        let app = &mut self.past.apps[place];
        app.submitted_ms = Some(known_ms.map_or(now_ms, |ms| ms.min(now_ms)));
        app.user = user.into();
        if app.queue.is_empty() {
            app.queue = queue.into();
        }
        Some(())
    }

    fn accepted(&mut self, line: &str, rest: &str) -> Option<()> {
        let (user, queue) = after(rest, "from user: ")?.split_once(", in queue: ")?;
        let queue = queue.split([',', ' ', '\r', '\n']).next()?;
        self.submit(line, user, queue)?;
        // The audit line has the queue that was named, and a rule may have chosen another.
        let (app, _) = self.app(line)?;
        if !app.queue.ends_with(&format!(".{queue}")) {
            app.queue = queue.into();
        }
        Some(())
    }

    fn submitted(&mut self, line: &str, rest: &str) -> Option<()> {
        after(rest, "RESULT=SUCCESS")?;
        self.submit(line, field(line, "USER=")?, field(rest, "QUEUENAME=").unwrap_or(""))
    }

    /// This line has the queue's full path.
    fn placed(&mut self, line: &str, rest: &str) -> Option<()> {
        if let Some(path) = word_after(rest, ", leaf-queue: ") {
            self.app(line)?.0.queue = path.into();
        }
        Some(())
    }

    fn prioritised(&mut self, line: &str, rest: &str) -> Option<()> {
        self.app(rest)?.0.priority = after(line, "Priority '")?.split('\'').next()?.parse().ok()?;
        Some(())
    }

    fn activated(&mut self, line: &str, _: &str) -> Option<()> {
        self.past.has_activations = true;
        let (app, now_ms) = self.app(line)?;
        app.activated_ms = Some(app.activated_ms.map_or(now_ms, |ms| ms.min(now_ms)));
        Some(())
    }

    fn parked(&mut self, line: &str, end: usize) -> Option<()> {
        let (app, now_ms) = self.app(line)?;
        app.parked_ms[end].get_or_insert(now_ms);
        Some(())
    }

    fn changed(&mut self, line: &str, rest: &str) -> Option<()> {
        let (from, to) = (rest.split(' ').next()?, word_after(rest, " to ")?);
        let is_attempt = after(&line[..line.len() - rest.len()], "appattempt_").is_some();
        let (app, now_ms) = self.app(line)?;
        match (is_attempt, from, to) {
            (true, _, "ALLOCATED_SAVING") => {
                app.am_ms.get_or_insert(now_ms);
                app.retried_ms.take_if(|since_ms| *since_ms <= now_ms);
            }
            (false, "SUBMITTED", "ACCEPTED") => _ = app.submitted_ms.get_or_insert(now_ms),
            (false, "RUNNING", "ACCEPTED") => app.retried_ms = Some(now_ms),
            (false, _, "RUNNING") => _ = app.registered_ms.get_or_insert(now_ms),
            (false, _, "FINISHED") => _ = app.ended.get_or_insert((now_ms, Fate::Finished)),
            (false, _, "KILLED" | "FAILED") => _ = app.ended.get_or_insert((now_ms, Fate::Killed)),
            _ => {}
        }
        Some(())
    }

    fn registered(&mut self, line: &str, _: &str) -> Option<()> {
        let (app, now_ms) = self.app(line)?;
        app.registered_ms = Some(app.registered_ms.map_or(now_ms, |ms| ms.min(now_ms)));
        Some(())
    }

    /// The places of the container that the text names: its app's, and its own in that.
    fn container(&mut self, text: &str) -> Option<(usize, usize)> {
        let (key, rest) = id_in(text, "container_")?;
        let (attempt, rest) = number_in(rest.strip_prefix('_')?)?;
        let number =
            (attempt.min(1 << 20) << 40) + number_in(rest.strip_prefix('_')?)?.0 % (1 << 40);
        let app = self.place_of(key);
        let all = &mut self.past.apps[app].tasks;
        let place = all.binary_search_by_key(&number, |it| it.number).unwrap_or_else(|place| {
            all.insert(place, PastContainer { number, ..PastContainer::UNSEEN });
            self.containers += 1;
            place
        });
        Some((app, place))
    }

    fn grant(&mut self, text: &str, size: Amount, node: Option<u32>) -> Option<usize> {
        let memory_mb =
            u32::try_from(size.memory_mb).ok().filter(|it| (1..=MAX_MEMORY_MB).contains(it))?;
        let (app, place) = self.container(text)?;
        let (all, was) = (self.past.apps[app].tasks.len(), self.past.apps[app].tasks[place]);
        let granted_ms = self.time_of_event(
            (was.memory_mb > 0).then_some(was.granted_ms),
            place > 0 && place + 1 == all,
        );
        let vcores = u16::try_from(size.vcores).ok()?.max(1);
        self.past.apps[app].tasks[place] =
            PastContainer { granted_ms, memory_mb, vcores, node: node.or(was.node), ..was };
        Some(app)
    }

    fn assigned(&mut self, line: &str, rest: &str) -> Option<()> {
        let host = word_after(rest, "on host ")?;
        let node = match self.nodes.get(host) {
            Some(&node) => node,
            None => self.node(
                host,
                amount_after(rest, " containers, ")? + amount_after(rest, " used and ")?,
            ),
        };
        let id = &line[line.len() - rest.len() - "container_".len()..];
        self.grant(id, amount_after(rest, "of capacity ")?, Some(node)).map(drop)
    }

    fn allocated(&mut self, _: &str, rest: &str) -> Option<()> {
        let tail = after(rest, "CONTAINERID=")?;
        self.past.has_labels |= after(tail, "NODELABEL=").is_some();
        let app = self.grant(tail, amount_after(tail, "RESOURCE=")?, None)?;
        // With the audit log alone, this is the only word on where a rule has put it.
        let app = &mut self.past.apps[app];
        if app.tasks.len() == 1
            && let Some(queue) = field(tail, "QUEUENAME=")
            && !app.queue.ends_with(queue)
            && app.activated_ms.is_none()
        {
            app.queue = queue.into();
        }
        Some(())
    }

    fn transitioned(&mut self, line: &str, rest: &str) -> Option<()> {
        let head = &line[..line.len() - rest.len()];
        // The id ends the head, but for the phrase.
        let id = &line[head.floor_char_boundary(head.len().saturating_sub(90))..];
        match word_after(rest, " to ")? {
            "COMPLETED" | "RELEASED" | "EXPIRED" => self.release(id, false),
            "KILLED" => self.release(id, true),
            "RESERVED" if rest.starts_with("NEW") => {
                let ((key, rest), now_ms) = (id_in(id, "container_")?, self.now_ms());
                let (number, place) = (number_in(rest.get(4..)?)?.0, self.place_of(key));
                self.past.apps[place].reservations.push((now_ms, true, number as u32));
                self.containers += 1;
                Some(())
            }
            _ => Some(()),
        }
    }

    fn unreserved(&mut self, line: &str, rest: &str) -> Option<()> {
        let left = number_in(after(rest, "currently has ")?)?.0;
        let (app, now_ms) = self.app(line)?;
        app.reservations.push((now_ms, false, left as u32));
        self.containers += 1;
        Some(())
    }

    fn release(&mut self, text: &str, was_killed: bool) -> Option<()> {
        let (app, place) = self.container(text)?;
        let was = self.past.apps[app].tasks[place];
        let ended_ms =
            self.time_of_event(was.has_ended().then_some(was.ended_ms), was.memory_mb > 0);
        self.past.apps[app].tasks[place] =
            PastContainer { ended_ms, was_killed: was_killed || was.was_killed, ..was };
        self.released_ms = self.released_ms.max(ended_ms);
        Some(())
    }

    fn preempted(&mut self, _: &str, rest: &str) -> Option<()> {
        let (app, place) = self.container(rest)?;
        self.past.apps[app].tasks[place].was_preempted = true;
        Some(())
    }

    /// The line of an app that failed may say why.
    fn end(&mut self, line: &str, has_finished: bool) -> Option<()> {
        let (key, _) = id_in(line, "application_")?;
        let (place, now_ms) = (self.place_of(key), self.now_ms());
        self.past.apps[place]
            .ended
            .get_or_insert((now_ms, if has_finished { Fate::Finished } else { Fate::Killed }));
        has_finished.then_some(())
    }

    fn finished(&mut self, _: &str, rest: &str) -> Option<()> {
        self.end(after(rest, "APPID=")?, rest.starts_with(" - Succeeded"))
    }

    fn summarised(&mut self, line: &str, rest: &str) -> Option<()> {
        let id = &line[line.len() - rest.len() - "application_".len()..];
        let number = |name| Some(number_in(after(rest, name)?)?.0);
        let (state, now_ms) = (word_after(rest, ",state=")?, self.now_ms());
        if let Some(finished_ms) = number(",finishTime=")
            .filter(|ms| (1..1 << 46).contains(ms) && self.written_ms.is_some())
        {
            *self
                .past
                .zones
                .entry((now_ms - finished_ms as i64 + 450_000).div_euclid(900_000))
                .or_default() += 1;
        }
        let place = self.place_of(id_in(id, "application_")?.0);
        let app = &mut self.past.apps[place];
        app.preempted = number("preemptedNonAMContainers=").unwrap_or(0) as usize;
        app.framework =
            after(rest, ",applicationType=").and_then(|kind| framework_of(kind.split(',').next()?));
        self.end(id, state == "FINISHED")
    }

    fn node(&mut self, id: &str, size: Amount) -> u32 {
        *self.nodes.entry(id.into()).or_insert_with(|| {
            self.past.nodes.push(PastNode { size, machine: None, joined_ms: None, left_ms: None });
            self.past.nodes.len() as u32 - 1
        })
    }

    fn node_joined(&mut self, line: &str, rest: &str) -> Option<()> {
        let (size, now_ms) = (amount_after(line, "registered with capability: ")?, self.now_ms());
        let (known, id) = (self.past.nodes.len(), word_after(rest, "assigned nodeId ")?);
        let place = self.node(id, size) as usize;
        let machine = word_after(line, "httpPort: ")
            .map(|port| format!("{} {port}", id.rsplit_once(':').map_or(id, |it| it.0)));
        let nodes = &mut self.past.nodes;
        if place == known {
            // After a restart it has another port, and nothing logs that the old one is gone.
            let earlier =
                nodes.iter_mut().filter(|it| it.machine.is_some() && it.machine == machine);
            earlier.for_each(|it| it.left_ms = it.left_ms.or(Some(now_ms)));
            nodes[place].joined_ms = Some(now_ms);
        }
        (nodes[place].size, nodes[place].machine) = (size, machine);
        nodes[place].left_ms.take_if(|left_ms| *left_ms <= now_ms);
        Some(())
    }

    /// If it is all that the scheduler has, the others are gone.
    fn node_added(&mut self, _: &str, rest: &str) -> Option<()> {
        let (place, now_ms) = (*self.nodes.get(rest.split(' ').next()?)? as usize, self.now_ms());
        if amount_after(rest, "clusterResource: ")? == self.past.nodes[place].size {
            // Nodes that register together are added a moment later.
            let others = self
                .past
                .nodes
                .iter_mut()
                .enumerate()
                .filter(|(other, it)| *other != place && it.joined_ms < Some(now_ms - 10_000));
            others.for_each(|(_, it)| it.left_ms = it.left_ms.or(Some(now_ms - 10_000)));
        }
        Some(())
    }

    fn node_left(&mut self, _: &str, rest: &str) -> Option<()> {
        let place = *self.nodes.get(rest.split(' ').next()?)? as usize;
        self.past.nodes[place].left_ms = Some(self.now_ms());
        Some(())
    }

    fn counted(&mut self, _: &str, rest: &str) -> Option<()> {
        if rest.starts_with("queue=root ") && self.now_ms() >= self.root_use.0 {
            self.root_use.0 = self.now_ms();
            rest.clone_into(&mut self.root_use.1);
        }
        Some(())
    }

    fn started(&mut self, line: &str, _: &str) -> Option<()> {
        self.past.start.read(line);
        None
    }

    pub fn finish(self) -> Past {
        let Self { mut past, clock, root_use: (counted_ms, root), released_ms, .. } = self;
        past.apps.iter_mut().for_each(PastApp::settle);
        let strays = past.apps.iter().filter(|app| app.submitted_ms.is_none());
        past.strays = strays.map(|app| app.tasks.len() + usize::from(app.am.is_some())).sum();
        past.apps.sort_by(|left, right| {
            (left.submitted_ms, &left.id).cmp(&(right.submitted_ms, &right.id))
        });
        past.put_back_ms = clock.put_back_ms();
        let is_full =
            word_after(&root, "usedCapacity=").and_then(|it| it.parse().ok()) > Some(0.99);
        let cluster =
            amount_after(&root, "cluster=").filter(|_| is_full && released_ms <= counted_ms);
        past.full_cluster_mb = cluster.map(|cluster| cluster.memory_mb);
        past
    }
}

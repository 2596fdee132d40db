//! Reading the ResourceManager's INFO log, a line at a time.

use std::{
    collections::HashMap,
    io::{self, BufRead, Read},
    sync::LazyLock,
};

use aho_corasick::{AhoCorasick, MatchKind};
use foldhash::fast::RandomState;
use yarnscope_core::{
    policy::Amount,
    scene::limits::{MAX_APPS, MAX_MEMORY_MB, MAX_NODES, MAX_TASKS},
};

use super::{Past, PastApp, PastContainer, PastNode, time::time_of_line};

const LONGEST_LINE: u64 = 1 << 20;

type Handler = fn(&mut LogReader, &str, i64) -> Option<()>;

/// The audit lines and the scheduler's own say the same of a container, and a site may have either.
const LINES: [(&str, Handler); 12] = [
    ("Accepted application application_", LogReader::accepted),
    (", leaf-queue: ", LogReader::placed),
    ("Assigned container container_", LogReader::assigned),
    ("OPERATION=AM Allocated Container", LogReader::allocated),
    ("OPERATION=AM Released Container", LogReader::released),
    ("Container Transitioned from ", LogReader::transitioned),
    ("AM registration appattempt_", LogReader::registered),
    ("ApplicationSummary: appId=", LogReader::summarised),
    ("OPERATION=Application Finished", LogReader::finished),
    ("registered with capability: ", LogReader::node_joined),
    ("Scheduler: Removed node ", LogReader::node_left),
    ("Initialized CapacityScheduler with", LogReader::started),
];

static ANY_LINE: LazyLock<AhoCorasick> = LazyLock::new(|| {
    // Only the leftmost kinds of match are searched for with SIMD.
    AhoCorasick::builder()
        .match_kind(MatchKind::LeftmostFirst)
        .build(LINES.map(|(phrase, _)| phrase))
        .expect("the phrases are few and short")
});

/// The cluster's start, and the app's number.
type AppKey = (u64, u32);
/// With the attempt's number and the container's.
type ContainerKey = (AppKey, u32, u64);

#[derive(Default)]
pub struct LogReader {
    past: Past,
    places: HashMap<AppKey, usize, RandomState>,
    /// Each running container's place among its app's tasks; `None` for one that is not a task.
    running: HashMap<ContainerKey, Option<usize>, RandomState>,
    /// The attempt in which each app last got an AM.
    attempts: Vec<u32>,
    tasks: u64,
}

fn after<'a>(line: &'a str, phrase: &str) -> Option<&'a str> {
    let start = memchr::memmem::find(line.as_bytes(), phrase.as_bytes())?;
    Some(&line[start + phrase.len()..])
}

fn word_after<'a>(line: &'a str, phrase: &str) -> Option<&'a str> {
    after(line, phrase)?.split([',', ' ', '\t', '\r', '\n']).next().filter(|word| !word.is_empty())
}

fn leading_number<T: std::str::FromStr>(text: &str) -> Option<T> {
    text[..text.find(|letter: char| !letter.is_ascii_digit() && letter != '-')?].parse().ok()
}

fn amount_after(line: &str, phrase: &str) -> Option<Amount> {
    let rest = after(line, phrase)?.strip_prefix("<memory:")?;
    let [memory_mb, vcores]: [i32; 2] =
        [leading_number(rest)?, leading_number(after(rest, "vCores:")?)?];
    Some(Amount::new(memory_mb.into(), vcores.into()))
}

/// From what follows `application_`, `appattempt_` or `container_`: the app, and the numbers after it.
fn split_id(text: &str) -> Option<(AppKey, impl Iterator<Item = &str>)> {
    let end = text.find(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_')?;
    let mut parts = text[..end].split('_').skip_while(|part| part.starts_with('e'));
    Some(((parts.next()?.parse().ok()?, parts.next()?.parse().ok()?), parts))
}

fn container_in(line: &str) -> Option<ContainerKey> {
    let (app, mut rest) = split_id(after(line, "container_")?)?;
    Some((app, rest.next()?.parse().ok()?, rest.next()?.parse().ok()?))
}

impl LogReader {
    /// Logs are read in the order of their times.
    pub fn read(&mut self, mut log: impl BufRead) -> io::Result<()> {
        let mut line = Vec::new();
        while log.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? > 0 {
            // A last line without its end may have lost digits.
            if let Some(now_ms) = time_of_line(&line).filter(|_| line.ends_with(b"\n")) {
                self.past.first_ms.get_or_insert(now_ms);
                // Threads write a little out of order, and clocks are put back.
                self.past.last_ms = self.past.last_ms.max(now_ms);
                self.read_line(&line);
            }
            if self.past.apps.len() > MAX_APPS
                || self.tasks > MAX_TASKS
                || self.past.nodes.len() as u64 > MAX_NODES
            {
                return Err(io::Error::other(say!(
                    "log-more-than-apps",
                    max_apps = MAX_APPS,
                    max_tasks = MAX_TASKS,
                    max_nodes = MAX_NODES
                )));
            }
            self.past.is_cut_off = !line.ends_with(b"\n");
            line.clear();
        }
        Ok(())
    }

    pub fn finish(self) -> Past {
        self.past
    }

    fn read_line(&mut self, line: &[u8]) -> Option<()> {
        let (_, handle) = LINES[ANY_LINE.find(line)?.pattern().as_usize()];
        // The strict check is several times faster than the lossy one.
        let text = str::from_utf8(line).map_or_else(|_| String::from_utf8_lossy(line), Into::into);
        handle(self, &text, self.past.last_ms)
    }

    fn app(&mut self, line: &str, prefix: &str) -> Option<&mut PastApp> {
        let (key, _) = split_id(after(line, prefix)?)?;
        Some(&mut self.past.apps[*self.places.get(&key)?])
    }

    fn accepted(&mut self, line: &str, now_ms: i64) -> Option<()> {
        let (key, _) = split_id(after(line, "application application_")?)?;
        let app = PastApp {
            id: word_after(line, "Accepted application ")?.into(),
            user: word_after(line, "from user: ")?.into(),
            queue: word_after(line, "in queue: ")?.into(),
            submitted_ms: now_ms,
            ..PastApp::default()
        };
        // A ResourceManager that restarts accepts its apps again.
        if *self.places.entry(key).or_insert(self.past.apps.len()) == self.past.apps.len() {
            self.past.apps.push(app);
            self.attempts.push(0);
        }
        Some(())
    }

    /// This line has the queue's full path.
    fn placed(&mut self, line: &str, _: i64) -> Option<()> {
        self.app(line, "appId: application_")?.queue = word_after(line, ", leaf-queue: ")?.into();
        Some(())
    }

    fn assigned(&mut self, line: &str, now_ms: i64) -> Option<()> {
        let host = word_after(line, "on host ")?;
        if !self.past.nodes.contains_key(host) {
            let size = amount_after(line, " containers, ")? + amount_after(line, " used and ")?;
            self.past.nodes.insert(host.into(), PastNode { size, joined_ms: None, left_ms: None });
        }
        self.grant(container_in(line)?, amount_after(line, "of capacity ")?, now_ms)
    }

    fn allocated(&mut self, line: &str, now_ms: i64) -> Option<()> {
        self.past.has_labels |= after(line, "NODELABEL=").is_some();
        self.grant(container_in(line)?, amount_after(line, "RESOURCE=")?, now_ms)
    }

    fn grant(&mut self, key: ContainerKey, size: Amount, now_ms: i64) -> Option<()> {
        if self.running.contains_key(&key) {
            return None;
        }
        let container = PastContainer {
            granted_ms: now_ms,
            ran_ms: None,
            memory_mb: u32::try_from(size.memory_mb)
                .ok()
                .filter(|it| (1..=MAX_MEMORY_MB).contains(it))?,
            vcores: u16::try_from(size.vcores).ok()?.max(1),
            was_killed: false,
        };
        let mut place = None;
        match self.places.get(&key.0) {
            None => self.past.strays += 1,
            // An attempt's first container is its AM, though reservations may have used up numbers.
            Some(&index) if self.attempts[index] < key.1 => {
                self.attempts[index] = key.1;
                self.past.apps[index].am.get_or_insert(container);
            }
            Some(&index) => {
                let tasks = &mut self.past.apps[index].tasks;
                place = Some(tasks.len());
                tasks.push(container);
                self.tasks += 1;
            }
        }
        self.running.insert(key, place);
        Some(())
    }

    fn transitioned(&mut self, line: &str, now_ms: i64) -> Option<()> {
        let state = word_after(after(line, "Transitioned from ")?, " to ")?;
        ["COMPLETED", "RELEASED", "KILLED", "EXPIRED"].contains(&state).then_some(())?;
        self.release(container_in(line)?, state == "KILLED", now_ms)
    }

    fn released(&mut self, line: &str, now_ms: i64) -> Option<()> {
        self.release(container_in(line)?, false, now_ms)
    }

    fn release(&mut self, key: ContainerKey, was_killed: bool, now_ms: i64) -> Option<()> {
        let place = self.running.remove(&key)??;
        let task = &mut self.past.apps[*self.places.get(&key.0)?].tasks[place];
        (task.ran_ms, task.was_killed) = (u32::try_from(now_ms - task.granted_ms).ok(), was_killed);
        Some(())
    }

    fn registered(&mut self, line: &str, now_ms: i64) -> Option<()> {
        self.app(line, "appattempt_")?.registered_ms.get_or_insert(now_ms);
        Some(())
    }

    fn finished(&mut self, line: &str, now_ms: i64) -> Option<()> {
        let app = self.app(line, "APPID=application_")?;
        app.ended_ms.get_or_insert(now_ms);
        app.tasks.shrink_to_fit();
        Some(())
    }

    fn summarised(&mut self, line: &str, now_ms: i64) -> Option<()> {
        let app = self.app(line, "appId=application_")?;
        app.ended_ms.get_or_insert(now_ms);
        app.preempted =
            after(line, "preemptedNonAMContainers=").and_then(leading_number).unwrap_or(0);
        app.kind = after(line, ",applicationType=")?.split(',').next()?.trim().into();
        Some(())
    }

    fn node_joined(&mut self, line: &str, now_ms: i64) -> Option<()> {
        let size = amount_after(line, "registered with capability: ")?;
        let node = PastNode { size, joined_ms: Some(now_ms), left_ms: None };
        let known =
            self.past.nodes.entry(word_after(line, "assigned nodeId ")?.into()).or_insert(node);
        (known.size, known.left_ms) = (size, None);
        Some(())
    }

    fn node_left(&mut self, line: &str, now_ms: i64) -> Option<()> {
        self.past.nodes.get_mut(word_after(line, "Removed node ")?)?.left_ms = Some(now_ms);
        Some(())
    }

    fn started(&mut self, line: &str, _: i64) -> Option<()> {
        let sizes =
            [amount_after(line, "minimumAllocation=")?, amount_after(line, "maximumAllocation=")?];
        self.past.allocations =
            Some(sizes).filter(|it| it.iter().all(|it| it.memory_mb > 0 && it.vcores > 0));
        Some(())
    }
}

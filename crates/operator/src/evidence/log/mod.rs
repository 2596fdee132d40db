//! The one reader of logs, of any size and however they were saved or pasted.

pub mod clock;
mod events;
mod past;
mod start;

use std::{
    borrow::Cow,
    io::{self, Read},
};

use yarnscope_core::scene::limits::{MAX_APPS, MAX_NODES, MAX_TASKS};
use yarnscope_words::Language;

use self::events::Events;
pub use self::{clock::first_time_ms, events::is_log, past::*, start::Start};
use super::messages::{self, Casebook, Clues, Scanner};
use crate::explain::Explanation;

/// A longer line is read in pieces.
const BLOCK_BYTES: usize = 1 << 20;
/// A ResourceManager's log that is longer was not pasted, so none of its messages is wrapped.
const PASTED_BYTES: usize = 1 << 20;

pub struct Reader {
    events: Events,
    scanner: Scanner,
    casebook: Casebook,
    read_bytes: usize,
    /// How many more lines may belong to the last message.
    message_lines: usize,
}

impl Reader {
    pub fn new(clues: Clues, language: Language) -> Self {
        let (events, scanner) = Default::default();
        Self {
            events,
            scanner,
            casebook: Casebook::new(clues, language),
            read_bytes: 0,
            message_lines: 0,
        }
    }

    /// Says whether the log had anything to say. It holds a few megabytes of it at a time.
    pub fn read(&mut self, mut log: impl Read) -> io::Result<bool> {
        let before =
            (self.events.count, self.casebook.mentions, self.events.past.start.queues.len());
        let mut block = Vec::with_capacity(2 * BLOCK_BYTES);
        loop {
            let is_last = log.by_ref().take(BLOCK_BYTES as u64).read_to_end(&mut block)? == 0;
            let whole = memchr::memrchr(b'\n', &block).map_or(0, |end| end + 1);
            let whole =
                if is_last || block.len() - whole > BLOCK_BYTES { block.len() } else { whole };
            // The strict check is several times faster than the lossy one.
            let text = str::from_utf8(&block[..whole])
                .map_or_else(|_| String::from_utf8_lossy(&block[..whole]), Into::into);
            let mut start = 0;
            for end in
                memchr::memchr_iter(b'\n', text.as_bytes()).map(|end| end + 1).chain([text.len()])
            {
                self.read_line(&text[std::mem::replace(&mut start, end)..end]);
            }
            self.events.past.is_cut_off |= is_last && !block.is_empty();
            block.drain(..whole);
            let past = &self.events.past;
            if past.apps.len() > MAX_APPS
                || self.events.containers > MAX_TASKS
                || past.nodes.len() as u64 > MAX_NODES
            {
                let problem = say!(
                    "log-more-than-apps",
                    max_apps = MAX_APPS,
                    max_tasks = MAX_TASKS,
                    max_nodes = MAX_NODES
                );
                return Err(io::Error::other(problem));
            } else if is_last {
                std::mem::take(&mut self.scanner).finish(&mut self.casebook);
                return Ok(
                    before != (self.events.count, self.casebook.mentions, past.start.queues.len())
                );
            }
        }
    }

    fn read_line(&mut self, line: &str) {
        let line = &*unwrapped(line);
        self.read_bytes += line.len();
        let may_be_pasted = self.read_bytes < PASTED_BYTES;
        let is_spent = self.events.read(line, may_be_pasted);
        if may_be_pasted || self.events.count < 100 {
            return self.scanner.push(line, &mut self.casebook);
        }
        if !is_spent && messages::has_phrase(line) {
            self.message_lines = 20;
        }
        if is_spent || self.message_lines == 0 {
            return self.message_lines = 0;
        }
        self.message_lines -= 1;
        self.scanner.push(line, &mut self.casebook);
    }

    /// What happened, if it was the ResourceManager's log, and what its messages say.
    pub fn finish(self) -> (Option<Past>, Option<Explanation>) {
        let has_events = self.events.count > 0 || !self.events.past.start.queues.is_empty();
        let mut past = has_events.then(|| self.events.finish());
        let messages = self.casebook.close(past.as_ref());
        past.iter_mut().for_each(|past| past.apps.retain(|app| app.submitted_ms.is_some()));
        (past, messages)
    }
}

/// Docker and log shippers keep each line as a JSON object.
fn unwrapped(line: &str) -> Cow<'_, str> {
    let object = line
        .starts_with("{\"")
        .then(|| serde_json::from_str::<serde_json::Value>(line).ok())
        .flatten();
    let text = |names: &[&str]| names.iter().find_map(|name| object.as_ref()?[name].as_str());
    match text(&["log", "message", "msg", "MESSAGE"]) {
        Some(message) => format!(
            "{} {}\n",
            text(&["@timestamp", "timestamp", "time"]).unwrap_or(""),
            message.trim_end()
        )
        .into(),
        None => line.into(),
    }
}

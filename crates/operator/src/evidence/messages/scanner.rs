//! Finding the catalogue's messages in a stream, and the app that each is about.

use std::{cmp::Reverse, collections::BTreeMap, ops::Range, sync::LazyLock};

use regex::Regex;

use super::{
    Casebook,
    catalogue::{CATALOGUE, Entry, Role},
    message::Message,
    squeezed::{Squeezed, squeeze},
};

// In bytes of squeezed text.
const LEAD: usize = 600;
const LONGEST_MESSAGE: usize = 2_000;
/// A table of 10,000 nodes.
const LONGEST_TABLE: usize = 1 << 20;
const WINDOW: usize = 8 * LONGEST_TABLE;
/// How far apart two parts of one message may be.
const BETWEEN_PARTS: usize = 400;

/// Each phrase, with its entry's place in the catalogue and its part's place in the entry.
static PHRASES: LazyLock<BTreeMap<String, (usize, usize)>> = LazyLock::new(|| {
    let mut phrases = BTreeMap::new();
    for (entry, Entry { parts, .. }) in CATALOGUE.iter().enumerate() {
        for (part, forms) in parts.iter().enumerate() {
            phrases.extend(forms.iter().map(|form| (squeeze(form), (entry, part))));
        }
    }
    phrases
});

static ANY_PHRASE: LazyLock<Regex> = LazyLock::new(|| {
    let mut phrases: Vec<String> = PHRASES.keys().map(|phrase| regex::escape(phrase)).collect();
    phrases.sort_by_key(|phrase| Reverse(phrase.len()));
    Regex::new(&phrases.join("|")).expect("the phrases are escaped")
});

static APP_ID: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new("(?:application|appattempt|job)_[0-9]{1,20}_[0-9]{4,10}")
        .expect("the pattern is valid")
});

/// Whether a message may be in the text, however it is wrapped.
pub fn has_any(text: &str) -> bool {
    let mut squeezed = Squeezed::default();
    text.split_inclusive('\n').for_each(|line| squeezed.push(line));
    ANY_PHRASE.is_match(&squeezed.text)
}

/// The same for a line that is as Hadoop wrote it, which is far quicker.
pub fn has_phrase(line: &str) -> bool {
    static AS_WRITTEN: LazyLock<Regex> = LazyLock::new(|| {
        let phrases = CATALOGUE.iter().flat_map(|entry| entry.parts).flat_map(|forms| *forms);
        Regex::new(&Vec::from_iter(phrases.map(|it| regex::escape(it))).join("|"))
            .expect("the phrases are escaped")
    });
    AS_WRITTEN.is_match(line)
}

/// Tells a casebook of each message, in order. It holds a few megabytes, whatever the log's size.
#[derive(Default)]
pub struct Scanner {
    window: Squeezed,
    /// The messages that start before this byte have been reported.
    done: usize,
    /// The app that the text before the window named last.
    earlier_app: Option<String>,
}

/// The phrases of one message.
struct Sighting {
    entry: usize,
    part: usize,
    first: Range<usize>,
    last_end: usize,
}

impl Scanner {
    pub fn push(&mut self, line: &str, casebook: &mut Casebook) {
        self.window.push(line);
        if self.window.text.len() > WINDOW {
            let until = self.window.text.len() - LONGEST_TABLE;
            self.advance(self.window.text.floor_char_boundary(until), casebook);
        }
    }

    pub fn finish(mut self, casebook: &mut Casebook) {
        self.advance(self.window.text.len(), casebook);
    }

    /// Reports the messages that start before `until`, and forgets the text that they were in.
    fn advance(&mut self, until: usize, casebook: &mut Casebook) {
        let text = &self.window.text;
        let sightings = self.sightings();
        let ids: Vec<Range<usize>> = APP_ID.find_iter(text).map(|id| id.range()).collect();
        let (mut done, mut previous) = (until, 0);
        // An id that a rejection ends with says nothing of the next message.
        let mut spent_id = None;
        for (index, sighting) in sightings.iter().enumerate() {
            let start = sighting.first.start;
            if start >= until {
                break;
            }
            let entry = &CATALOGUE[sighting.entry];
            let longest =
                if matches!(entry.role, Role::Table(_)) { LONGEST_TABLE } else { LONGEST_MESSAGE };
            let next = sightings.get(index + 1).map_or(text.len(), |next| next.first.start);
            let end = text.floor_char_boundary(next.min(start + longest));
            let lead = text.ceil_char_boundary(start.saturating_sub(LEAD).max(previous));

            let following = ids.partition_point(|id| id.start < start);
            let line = self.window.line_at(start);
            let before = following.checked_sub(1);
            let after = ids.get(following).filter(|id| id.start < end);
            let is_own = after.is_some_and(|id| {
                id.start == sighting.last_end
                    || text[..id.start].ends_with("submissionofapplication:")
            });
            let is_alone_on_line = after.is_some_and(|id| id.start < line.end)
                && before.is_none_or(|before| ids[before].end <= line.start);
            let app = match before {
                _ if is_own || is_alone_on_line => Some(self.app_at(&ids[following])),
                Some(before) => (Some(before) != spent_id).then(|| self.app_at(&ids[before])),
                None => self.earlier_app.clone(),
            };
            if is_own && matches!(entry.role, Role::Rejection(_)) {
                spent_id = Some(following);
            }
            casebook.add(
                entry,
                &Message { log: &self.window, lead, marker: sighting.first.clone(), end, app },
            );
            (done, previous) = (done.max(sighting.last_end), sighting.first.end);
        }
        let forgotten = text.floor_char_boundary(until.saturating_sub(LEAD));
        if let Some(id) = ids.iter().rfind(|id| id.start < forgotten) {
            self.earlier_app = Some(self.app_at(id));
        }
        self.window.drain(forgotten);
        self.done = done - forgotten;
    }

    fn sightings(&self) -> Vec<Sighting> {
        let mut sightings: Vec<Sighting> = Vec::new();
        for phrase in ANY_PHRASE.find_iter(&self.window.text[self.done..]) {
            let (entry, part) = PHRASES[phrase.as_str()];
            let (start, end) = (self.done + phrase.start(), self.done + phrase.end());
            match sightings.last_mut() {
                Some(last)
                    if last.entry == entry
                        && last.part < part
                        && start - last.last_end < BETWEEN_PARTS =>
                {
                    (last.part, last.last_end) = (part, end);
                }
                _ => sightings.push(Sighting { entry, part, first: start..end, last_end: end }),
            }
        }
        sightings
    }

    /// An id ends with four digits or more, and the next line may start with a date.
    fn app_at(&self, id: &Range<usize>) -> String {
        let found = &self.window.text[id.clone()];
        let [first, last] =
            [found.find('_'), found.rfind('_')].map(|at| id.start + at.unwrap_or(0));
        let end = self.window.word_at(last + 4).end.min(id.end);
        format!("application{}", &self.window.text[first..end])
    }
}

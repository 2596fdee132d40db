//! One message in a log, and its figures. Phrases are given as Hadoop writes them, with their spaces.

use std::{ops::Range, sync::LazyLock};

use regex::Regex;

use super::squeezed::{Squeezed, squeeze};
use crate::evidence::Resources;

/// Of a name, or of a quotation, in bytes.
const LONGEST: usize = 400;

#[derive(Clone)]
pub struct Message<'a> {
    pub log: &'a Squeezed,
    /// Where the text before the marker may start.
    pub lead: usize,
    /// The phrase that it was found by.
    pub marker: Range<usize>,
    pub end: usize,
    pub app: Option<String>,
}

impl<'a> Message<'a> {
    fn text(&self) -> &'a str {
        &self.log.text[self.marker.start..self.end]
    }

    fn place_after(&self, phrase: &str) -> Option<usize> {
        let phrase = squeeze(phrase);
        Some(self.marker.start + self.text().find(&phrase)? + phrase.len())
    }

    fn after(&self, phrase: &str) -> Option<&'a str> {
        Some(&self.log.text[self.place_after(phrase)?..self.end])
    }

    pub fn has(&self, phrase: &str) -> bool {
        self.place_after(phrase).is_some()
    }

    pub fn between(&self, before: &str, after: &str) -> Option<&'a str> {
        as_name(self.after(before)?.split_once(&squeeze(after))?.0)
    }

    pub fn word_after(&self, phrase: &str) -> Option<&'a str> {
        let start = self.place_after(phrase)?;
        let word = &self.log.text[start..self.log.word_at(start).end.min(self.end)];
        as_name(word.split([',', ';', ')']).next()?.trim_end_matches('.'))
    }

    /// The rest of the line, as it was written.
    pub fn line_after(&self, phrase: &str) -> Option<String> {
        let start = self.place_after(phrase)?;
        let end = self.log.line_at(start - 1).end.min(start + LONGEST);
        let line = self.log.spaced(start..self.log.text.floor_char_boundary(end));
        (!line.is_empty()).then_some(line)
    }

    /// The line from the marker on, as it was written.
    pub fn quotation(&self) -> String {
        let start = self.marker.start;
        let end = self.log.line_at(start).end.min(start + LONGEST);
        self.log.spaced(start..self.log.text.floor_char_boundary(end))
    }

    /// Each line's place, from the marker on.
    fn line_places(&self) -> impl Iterator<Item = Range<usize>> {
        let line = |start: usize| {
            (start < self.end).then(|| start..self.log.line_at(start).end.min(self.end))
        };
        std::iter::successors(line(self.marker.start), move |previous| line(previous.end))
    }

    pub fn lines(&self) -> impl Iterator<Item = String> {
        self.line_places().map(|line| self.log.spaced(line))
    }

    /// The value of a line such as `Queue : root.etl`.
    pub fn field(&self, name: &str) -> Option<&'a str> {
        self.line_places().find_map(|line| {
            let (found, value) = self.log.text[line].split_once(':')?;
            as_name(value).filter(|_| found.eq_ignore_ascii_case(name))
        })
    }

    /// What stands before the marker, back to the last `phrase` that starts a word.
    pub fn since(&self, phrase: &str) -> Option<&'a str> {
        let (text, phrase) = (&self.log.text, squeeze(phrase));
        let found = text[self.lead..self.marker.start].rmatch_indices(&phrase);
        found.map(|(at, _)| self.lead + at).find_map(|start| {
            let end = start + phrase.len();
            let is_whole = self.log.is_gap(start) || text[..start].ends_with([':', '=']);
            let is_over = self.log.is_gap(end) || !phrase.ends_with(char::is_alphabetic);
            as_name(&text[end..self.marker.start]).filter(|_| is_whole && is_over)
        })
    }

    pub fn word_before(&self) -> Option<&'a str> {
        let start = self.log.word_at(self.marker.start.checked_sub(1)?).start;
        as_name(&self.log.text[start..self.marker.start])
    }

    /// The `<memory:2048, vCores:1>` that follows `label`.
    pub fn amount(&self, label: &str) -> Option<Resources> {
        Resources::parse(self.after(label)?)
    }

    pub fn number(&self, label: &str) -> Option<f64> {
        number_at_start(self.after(label)?)
    }

    pub fn whole(&self, label: &str) -> Option<i64> {
        self.number(label).map(|number| number as i64)
    }

    /// The label of the AM's partition; `None` for the default one.
    pub fn label(&self) -> Option<&'a str> {
        self.between("AM Partition =", ";").filter(|label| !label.contains("DEFAULT_PARTITION"))
    }
}

fn as_name(text: &str) -> Option<&str> {
    (1..=LONGEST).contains(&text.len()).then_some(text)
}

/// Java writes `.5` and `1.0E-4`, and a decimal comma in some locales.
pub fn number_at_start(text: &str) -> Option<f64> {
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^-?(?:[0-9]{0,12}[.,][0-9]+(?:E-?[0-9])?|[0-9]{1,12})")
            .expect("the pattern is valid")
    });
    NUMBER.find(text)?.as_str().replace(',', ".").parse().ok()
}

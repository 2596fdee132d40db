//! Settings line by line: key=value text, a container's variables, a command's flags, or a table
//! copied from a page.

use std::sync::LazyLock;

use regex::Regex;

use super::{Place, Reader, pattern, template_mark};
use crate::config::{is_schedulers, notes::Kind, settings::java_trim};

/// What a shell, a Dockerfile or a list puts before a variable.
static LEAD: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"^(?:(?:export|ENV|-e|--env|--property|--conf)\s+|-D\s*|[-*|]\s+)?["']?"#)
});
/// Each key in Dataproc's `--properties`, after its delimiter.
static DATAPROC_KEY: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"([a-z]+(?:-[a-z]+)*:[a-z][\w.*-]+)="));
/// A key and a value with no `=` between them, perhaps followed by a description.
static ROW: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^([\w:-]*yarn\.[^\s=|]*[^\s=|:])(?:(?::\s+| *[\t|] *| +)([^\s=|][^\t|]*)?(?:[\t|].*)?)?$",
    )
});

impl Reader<'_> {
    pub(super) fn add_lines(&mut self, text: &str, place: Place) {
        let mut lines = text.split_inclusive(['\n', '\r']).filter(|line| !line.trim().is_empty());
        let byte_of = |line: &str| place(line.as_ptr().addr() - text.as_ptr().addr());
        let mut unreadable = Vec::new();
        let mut is_properties = true;
        while let Some(line) = lines.next() {
            let (content, byte) = (java_trim(line.trim_start()), byte_of(line));
            let lead = LEAD.find(content).map_or("", |lead| lead.as_str());
            let rest = content[lead.len()..].split(" #").next().unwrap_or_default();
            let rest = rest.trim_end_matches([' ', '\\']);
            if content.starts_with(['#', '!']) || content.starts_with("//") {
            } else if template_mark(content) == Some(0) {
                self.template_byte.get_or_insert(byte);
            } else if DATAPROC_KEY.is_match(rest) && rest.contains(":yarn.") {
                self.add_dataproc_flag(rest, byte);
                is_properties = false;
            } else if let Some(row) = ROW.captures(rest) {
                // A web page may give the value a line of its own.
                let is_value = |next: &&str| !next.contains("yarn.") || next.starts_with("org.");
                let below = || lines.clone().next().filter(is_value).and_then(|_| lines.next());
                let is_alone = row[1].len() == rest.len();
                let value = row.get(2).map(|it| it.as_str()).or_else(|| is_alone.then(below)?);
                self.add(&row[1], unquoted(value.unwrap_or_default().trim()), byte, false);
                is_properties = false;
            } else if let Some((key, value)) = rest.split_once('=') {
                let quote = lead.chars().last().filter(|mark| ['"', '\''].contains(mark));
                let value = quote.and_then(|quote| value.strip_suffix(quote)).unwrap_or(value);
                let key = java_trim(key).trim_end_matches('"');
                self.add(key, unquoted(java_trim(value)), byte, false);
            } else {
                unreadable.push((byte, is_schedulers(rest)));
            }
        }
        // A command or a page has other lines too.
        for (byte, _) in unreadable.into_iter().filter(|(_, is_ours)| is_properties || *is_ours) {
            self.settings.notes.add(Kind::Unreadable, "", byte);
        }
    }

    /// A value may hold commas, so it runs to the next key.
    fn add_dataproc_flag(&mut self, flag: &str, byte: usize) {
        let keys: Vec<_> = DATAPROC_KEY.find_iter(flag).collect();
        for (index, key) in keys.iter().enumerate() {
            let value =
                &flag[key.end()..keys.get(index + 1).map_or(flag.len(), |next| next.start())];
            let value = value.split(" --").next().unwrap_or(value);
            let value = value.trim_end_matches([',', '#', ';', '|', '~', '@', '-', '"', '\'', ' ']);
            self.add(key.as_str().trim_end_matches('='), value, byte, false);
        }
    }
}

fn unquoted(value: &str) -> &str {
    let inside = |quote| value.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or_else(|| inside('\'')).unwrap_or(value)
}

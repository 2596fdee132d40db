//! The shape of a RON text with the place of each part. Serde forgets places, so this second
//! reading finds them, and only when there is something to point at.

use std::ops::Range;

/// One step down from a value to a part of it.
#[derive(Clone, Debug, PartialEq)]
pub enum Key {
    /// A field of a struct, or a key of a map.
    Name(String),
    Index(usize),
}

impl From<&str> for Key {
    fn from(name: &str) -> Self {
        Self::Name(name.into())
    }
}

impl From<usize> for Key {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

#[derive(Debug)]
pub struct Outline {
    pub name: Option<String>,
    /// Where the field's name starts, or the value if it has none.
    pub start: usize,
    pub value: Range<usize>,
    pub parts: Vec<Outline>,
}

impl Outline {
    /// This checks nothing and recurses freely, so `text` must be one that `ron` has read or written.
    pub fn of(text: &str) -> Option<Self> {
        Scanner { text, at: 0 }.value()
    }

    pub fn part(&self, key: &Key) -> Option<&Self> {
        match key {
            Key::Name(name) => self.parts.iter().find(|part| part.name.as_ref() == Some(name)),
            Key::Index(index) => self.parts.get(*index),
        }
    }

    /// The bytes of the part that `keys` lead to, or of the last one on the way that is written.
    /// Of a part that takes several lines, only the first line.
    pub fn locate(text: &str, keys: &[Key]) -> Range<usize> {
        Self::of(text).map_or(0..0, |outline| outline.find(text, keys))
    }

    /// The same in the text that this is the outline of.
    pub fn find(&self, text: &str, keys: &[Key]) -> Range<usize> {
        let mut found = self;
        for key in keys {
            let Some(part) = found.part(key) else { break };
            found = part;
        }
        let first_line = text[found.start..found.value.end].lines().next().unwrap_or("");
        found.start..found.start + first_line.len()
    }
}

struct Scanner<'a> {
    text: &'a str,
    at: usize,
}

impl Scanner<'_> {
    /// Passes over white space, comments and attributes, and gives what follows.
    fn next(&mut self) -> Option<char> {
        let mut open_comments = 0;
        loop {
            let rest = &self.text[self.at..];
            let first = rest.chars().next()?;
            self.at += match (rest.get(..2), open_comments) {
                (Some("/*"), _) | (Some("*/"), 1..) => {
                    open_comments += if first == '/' { 1 } else { -1 };
                    2
                }
                (Some("//"), 0) => rest.find('\n')?,
                (_, 0) if first == '#' => rest.find(']')? + 1,
                _ if open_comments > 0
                    || first.is_whitespace()
                    || matches!(first, '\u{200e}' | '\u{200f}') =>
                {
                    first.len_utf8()
                }
                _ => return Some(first),
            };
        }
    }

    /// The length of the string, the name or the number that starts here.
    fn token_length(&self) -> Option<usize> {
        let rest = &self.text[self.at..];
        let hashes =
            rest.strip_prefix('r').map(|raw| &raw[..raw.len() - raw.trim_start_matches('#').len()]);
        if let Some(hashes) = hashes.filter(|hashes| rest[1 + hashes.len()..].starts_with('"')) {
            let opening = hashes.len() + 2;
            return Some(
                opening + rest[opening..].find(&format!("\"{hashes}"))? + 1 + hashes.len(),
            );
        }
        let Some(inside) = rest.strip_prefix('"') else {
            return Some(
                rest.find(|it: char| it.is_whitespace() || "()[]{},:/".contains(it))
                    .unwrap_or(rest.len()),
            );
        };
        let mut is_escaped = false;
        let is_end = |byte| {
            let was_escaped = is_escaped;
            is_escaped = byte == b'\\' && !was_escaped;
            byte == b'"' && !was_escaped
        };
        Some(inside.bytes().position(is_end)? + 2)
    }

    fn value(&mut self) -> Option<Outline> {
        self.next()?;
        let start = self.at;
        self.at += self.token_length()?;
        let (word, mut parts) = (&self.text[start..self.at], Vec::new());
        let mut end = self.at;
        if let Some('(' | '[' | '{') = self.next() {
            self.at += 1;
            while !matches!(self.next()?, ')' | ']' | '}') {
                parts.push(self.part()?);
                self.at += usize::from(self.next()? == ',');
            }
            self.at += 1;
            end = self.at;
        }
        if word == "Some" {
            parts = parts.pop()?.parts;
        }
        (end > start).then_some(Outline { name: None, start, value: start..end, parts })
    }

    fn part(&mut self) -> Option<Outline> {
        let first = self.value()?;
        if self.next()? != ':' {
            return Some(first);
        }
        self.at += 1;
        let written = &self.text[first.value];
        let is_string = written.ends_with(['"', '#']);
        let name = if is_string {
            ron::from_str(written).ok()?
        } else {
            written.trim_start_matches("r#").into()
        };
        Some(Outline { name: Some(name), start: first.start, ..self.value()? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_comment_or_string_hides_a_part_or_passes_for_one() {
        let text = r###"#![enable(implicit_some)] // (
            Scene /* a /* ( */ ) */ (a: r#"x", "(]"#, b: Some(( c: ["\\", "\"]", -1e3/**/,], )), d: {"k\u{41}": Wait(ms: 5)})"###;
        let found = |keys: &[Key]| &text[Outline::locate(text, keys)];
        assert_eq!(found(&["a".into()]), r###"a: r#"x", "(]"#"###);
        assert_eq!(
            [0, 1, 2].map(|index| found(&["b".into(), "c".into(), index.into()])),
            [r#""\\""#, r#""\"]""#, "-1e3"]
        );
        assert_eq!(found(&["d".into(), "kA".into(), "ms".into()]), "ms: 5");
    }
}

//! A file as it comes out of a terminal, a chat or a browser, and the way back to its own bytes.

use std::{ops::Range, sync::LazyLock};

use regex::Regex;

use super::{pattern, starts_as_document};

/// A shell's prompt with its command, a code fence, the filler of `vi` and `less`, or the line that
/// a browser puts over XML.
static SURROUNDING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?mR)^[ \t]*(?:(?:\([\w.-]+\) )?(?:\[[\w.-]+@[^\]\r\n]*\]|[\w.-]+@[\w.-]+(?::[^\s$#]*| [^\s$#%]+ )|-?(?:ba|z)?sh-[\d.]+)[$#%]",
        r"|\$(?: |$)|# (?:cat|more|less|curl) |PS [A-Z]:\\|[A-Z]:\\[^>\r\n]*>|```|~[ \t]*$|\(END\)",
        r"|This XML file does not appear|该 XML 文件并未包含|此 XML 文件).*$",
    ))
});

/// Where the content starts, and the content: without the headers that `curl -i` saves, a prompt, a
/// code fence from a chat, or comments above it.
pub fn body_of(text: &str) -> (usize, &str) {
    let (mut start, mut is_in_headers) = (0, false);
    for line in text.split_inclusive('\n') {
        let content = line.trim();
        is_in_headers = content.starts_with("HTTP/") || is_in_headers && !content.is_empty();
        let is_comment = ["//", "#"].iter().any(|mark| content.starts_with(mark))
            || SURROUNDING.is_match(content);
        // Lines that end with a lone CR all look like one.
        if !(is_in_headers || content.is_empty() || is_comment && !content.contains('\r')) {
            break;
        }
        start += line.len();
    }
    let body = text[start..].trim_start();
    let last_line = body.trim_end().rfind('\n').unwrap_or(body.len());
    let end = SURROUNDING.find_at(body, last_line).map_or(body.len(), |prompt| prompt.start());
    (text.len() - body.len(), body[..end].trim_end().trim_end_matches("```"))
}

pub struct Pasted {
    pub text: String,
    /// For each pass over the text: the bytes at which a replacement ends, after it and before.
    shifts: Vec<Vec<(usize, usize)>>,
    /// Whether it shows signs of having been copied, so that it is not the file that Hadoop reads.
    is_copy: bool,
}

impl Pasted {
    pub fn of(text: &str) -> Self {
        static COLOUR: LazyLock<Regex> = LazyLock::new(|| pattern(r"\x1b\[[0-9;]*[mK]"));
        static MARGIN: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"(?mR)^(?:[ \t]*\d+(?:[\t :-]|$)|(?:> ?)+)"));
        let mut pasted = Self { text: text.into(), shifts: Vec::new(), is_copy: false };
        pasted.replace(&COLOUR, |_| "");
        pasted.replace(&SURROUNDING, |_| "");
        // Numbers from `cat -n`, `grep -n` or an editor, or the marks of a quoted mail.
        let lines = pasted.text.lines().filter(|line| !line.trim().is_empty()).count();
        if MARGIN.find_iter(&pasted.text).count() * 10 >= lines * 9 {
            pasted.replace(&MARGIN, |_| "");
        }
        pasted.is_copy = !pasted.shifts.is_empty() || text.starts_with("HTTP/");
        pasted
    }

    /// Gives the file's byte of the first replacement.
    fn replace(&mut self, pattern: &Regex, with: fn(&str) -> &'static str) -> Option<usize> {
        let first = self.place(pattern.find(&self.text)?.start());
        let (mut text, mut shifts, mut end) = (String::new(), Vec::new(), 0);
        for found in pattern.find_iter(&self.text) {
            text.extend([&self.text[end..found.start()], with(found.as_str())]);
            end = found.end();
            shifts.push((text.len(), end));
        }
        self.text = text + &self.text[end..];
        self.shifts.push(shifts);
        Some(first)
    }

    /// Turns typographic quotes and spaces into ASCII, and gives the file's byte of the first.
    pub fn straighten(&mut self) -> Option<usize> {
        self.replace(&pattern("[“”„‘’\u{a0}\u{3000}]"), |mark| match mark {
            "“" | "”" | "„" => "\"",
            "‘" | "’" => "'",
            _ => " ",
        })
    }

    /// The file's byte for one of `text`.
    pub fn place(&self, byte: usize) -> usize {
        self.shifts.iter().rev().fold(byte, |byte, shifts| {
            let passed = shifts.partition_point(|(after, _)| *after <= byte);
            shifts[..passed].last().map_or(byte, |(after, before)| byte - after + before)
        })
    }

    /// The XML or the JSON in the text, which a command or a script may surround.
    pub fn document(&self) -> Option<Range<usize>> {
        static START: LazyLock<Regex> = LazyLock::new(|| {
            pattern(concat!(
                r"(?mR)^[^\p{L}#!<\r\n]*(<(?:\?xml|configuration|property))",
                r#"|(\[\s*\{\s*["'“][Cc]lassification)|^\s*(\{\s*")"#
            ))
        });
        let (offset, body) = body_of(&self.text);
        let start = match starts_as_document(body) {
            true => 0,
            false => START.captures(body)?.iter().skip(1).flatten().next()?.start(),
        };
        let end = match body.as_bytes()[start] {
            b'<' => body.rfind('>').filter(|end| !body[*end..].contains('<')),
            _ if start == 0 => None,
            b'[' => body.rfind(']'),
            _ => body.rfind('}'),
        };
        let end = end.filter(|end| *end > start).map_or(body.len(), |end| end + 1);
        Some(offset + start..offset + end)
    }

    /// The file's byte of something around the XML that Hadoop's parser would stop at.
    pub fn stray_byte(&self) -> Option<usize> {
        let Range { start, end } = self.document().filter(|_| !self.is_copy)?;
        let is_text = |letter: char| !letter.is_ascii_whitespace();
        let is_declared = self.text[start..].starts_with("<?xml ");
        let before = self.text[..start].find(|letter| is_declared || is_text(letter));
        before.or_else(|| Some(end + self.text[end..].find(is_text)?)).map(|byte| self.place(byte))
    }
}

//! Text with its white space taken out, since a terminal wraps a message anywhere, even in a number.

use std::ops::Range;

/// How HTML, JSON and Hadoop's own summaries write a character.
const ESCAPES: [(&str, char); 21] = [
    ("&lt;", '<'),
    ("&gt;", '>'),
    ("&amp;", '&'),
    ("&apos;", '\''),
    ("&#39;", '\''),
    ("&#x27;", '\''),
    ("&quot;", '"'),
    ("&nbsp;", ' '),
    ("<br>", ' '),
    ("<br/>", ' '),
    (r"\u003c", '<'),
    (r"\u003e", '>'),
    (r"\u003d", '='),
    (r"\u0027", '\''),
    (r"\'", '\''),
    (r"\,", ','),
    (r"\=", '='),
    (r"\/", '/'),
    (r"\r", ' '),
    (r"\t", ' '),
    (r"\n", '\n'),
];

/// What starts a line that is quoted in mail or chat.
const QUOTING: [char; 2] = ['>', ' '];

/// Apostrophes come and go as a message is copied, so they are dropped too.
fn is_dropped(letter: char) -> bool {
    matches!(letter, '\0' | '\'' | '’' | '‘' | '\u{200b}' | '\u{feff}')
}

/// A phrase as it stands in squeezed text.
pub fn squeeze(phrase: &str) -> String {
    phrase.chars().filter(|letter| *letter != ' ' && !is_dropped(*letter)).collect()
}

#[derive(Default)]
pub struct Squeezed {
    pub text: String,
    /// The bytes before which white space was taken out.
    gaps: Vec<usize>,
    /// Those of them that start a line.
    lines: Vec<usize>,
}

impl Squeezed {
    pub fn push(&mut self, line: &str) {
        let mut rest = line.trim_start_matches(QUOTING);
        if line.starts_with(QUOTING) {
            self.push_letter(' ');
        }
        while let Some(letter) = rest.chars().next() {
            let (meaning, length) = match letter {
                '&' | '\\' | '<' => unescaped(rest).unwrap_or((letter, 1)),
                '\x1b' => ('\0', colour_code_length(rest)),
                _ => (letter, letter.len_utf8()),
            };
            self.push_letter(meaning);
            rest = &rest[length..];
            if letter == '\r' {
                rest = rest.trim_start_matches(QUOTING);
            }
        }
    }

    fn push_letter(&mut self, letter: char) {
        let at = self.text.len();
        let mark =
            |places: &mut Vec<usize>| places.extend((places.last() != Some(&at)).then_some(at));
        if is_dropped(letter) {
            return;
        }
        if letter == '\n' || letter == '\r' {
            mark(&mut self.lines);
        }
        if letter.is_whitespace() || letter.is_control() || letter == '"' {
            mark(&mut self.gaps);
        } else {
            self.text.push(letter);
        }
    }

    /// Forgets the first `length` bytes.
    pub fn drain(&mut self, length: usize) {
        self.text.drain(..length);
        for places in [&mut self.gaps, &mut self.lines] {
            places.retain(|place| *place >= length);
            places.iter_mut().for_each(|place| *place -= length);
        }
    }

    pub fn is_gap(&self, byte: usize) -> bool {
        byte == 0 || self.gaps.binary_search(&byte).is_ok()
    }

    pub fn word_at(&self, byte: usize) -> Range<usize> {
        self.around(&self.gaps, byte)
    }

    pub fn line_at(&self, byte: usize) -> Range<usize> {
        self.around(&self.lines, byte)
    }

    fn around(&self, places: &[usize], byte: usize) -> Range<usize> {
        let next = places.partition_point(|place| *place <= byte);
        let start = next.checked_sub(1).map_or(0, |previous| places[previous]);
        start..places.get(next).copied().unwrap_or(self.text.len())
    }

    /// A part of the text, with a space at each gap.
    pub fn spaced(&self, part: Range<usize>) -> String {
        let (mut words, mut at) = (Vec::new(), part.start);
        while at < part.end {
            let end = self.word_at(at).end.min(part.end);
            words.push(&self.text[at..end]);
            at = end;
        }
        words.join(" ")
    }
}

fn unescaped(text: &str) -> Option<(char, usize)> {
    let starts =
        |form: &str| text.get(..form.len()).is_some_and(|it| it.eq_ignore_ascii_case(form));
    ESCAPES.iter().find(|(form, _)| starts(form)).map(|(form, meaning)| (*meaning, form.len()))
}

/// Of the escape sequence that starts `text`, as `grep --color` leaves them.
fn colour_code_length(text: &str) -> usize {
    let Some(code) = text.strip_prefix("\x1b[") else { return 1 };
    let after = code.trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == ';');
    text.len() - after.len() + usize::from(after.starts_with(|it: char| it.is_ascii_alphabetic()))
}

//! When each word of a beat is said, or would be read.

use serde::{Deserialize, Serialize};
use unicode_width::UnicodeWidthChar;

use super::words::reading_s;

/// A silence this long parts two clauses.
pub const CLAUSE_PAUSE_S: f64 = 0.06;

/// How a beat's script is spoken. Its times count from the start of the speech.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Delivery {
    /// In order. Where not every word's time is known, some will do.
    pub words: Vec<SaidWord>,
    pub length_s: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SaidWord {
    /// Where it starts in the script.
    pub byte: usize,
    pub start_s: f64,
    /// The silence before it, in which the speech may wait for the picture. 0 if it runs on.
    pub pause_s: f64,
}

/// The speech from `from_s` up to the next stretch's, which plays from the playing time `start_s`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stretch {
    pub from_s: f64,
    pub start_s: f64,
}

/// The byte at which each word starts. Every Chinese character is one.
pub fn word_starts(text: &str) -> impl Iterator<Item = usize> {
    let mut last = ' ';
    text.char_indices().filter_map(move |(at, letter)| {
        let last = std::mem::replace(&mut last, letter);
        let is_wide = |letter: char| letter.width() == Some(2);
        let is_parted = last.is_whitespace()
            || (letter.is_alphanumeric() && (is_wide(letter) || is_wide(last)));
        (is_parted && !letter.is_whitespace()).then_some(at)
    })
}

/// The byte at which each clause starts: the first word, and each that follows a stop or a comma.
pub fn clause_starts(text: &str) -> impl Iterator<Item = usize> {
    word_starts(text).filter(|at| {
        let before = text[..*at].trim_end_matches([' ', '”', '’', ')', '）']);
        before.is_empty()
            || before
                .ends_with(['\n', '.', ',', ':', ';', '?', '!', '。', '，', '：', '；', '？', '！'])
    })
}

impl Delivery {
    /// At the pace of the eye, which can wait for any word.
    pub fn of_reading(text: &str) -> Self {
        let (mut start_s, mut last, clauses) = (0.0, 0, Vec::from_iter(clause_starts(text)));
        let word = |byte| {
            start_s += reading_s(&text[std::mem::replace(&mut last, byte)..byte]);
            SaidWord {
                byte,
                start_s,
                pause_s: if clauses.contains(&byte) { CLAUSE_PAUSE_S } else { 1e-3 },
            }
        };
        Self { words: word_starts(text).map(word).collect(), length_s: reading_s(text) }
    }

    /// When the word nearest to `byte` starts.
    pub fn time_s(&self, byte: usize) -> f64 {
        let next = self.words.partition_point(|word| word.byte < byte);
        let near = self.words[next.saturating_sub(1)..].iter().take(2);
        near.min_by_key(|word| word.byte.abs_diff(byte)).map_or(0.0, |word| word.start_s)
    }
}

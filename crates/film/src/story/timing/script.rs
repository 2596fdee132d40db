//! What a beat's words bring as they are said: clauses, lights and subtitles.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::speech::Speech;
use crate::story::{
    Light, Subtitle,
    caption::{Caption, Tie},
    clause_starts, words,
};

/// A thing is lit this long, and by itself not again for a while.
const LIGHT_S: f64 = 1.3;
const LIGHT_AGAIN_S: f64 = 3.0;
/// Clauses share a subtitle up to this width.
const SUBTITLE_COLUMNS: usize = 84;

/// Paragraphs, each on a line, and their ties.
pub struct Script {
    pub text: String,
    pub ties: Vec<(usize, Tie)>,
}

impl Script {
    pub fn of(lead: &str, caption: &Caption) -> Self {
        let ties = caption.ties.iter().map(|(byte, tie)| (lead.len() + byte, *tie)).collect();
        Self { text: lead.to_owned() + &words::plain(&caption.words), ties }
    }

    /// The bytes at which a word waits for the picture.
    pub fn waits(&self) -> impl Iterator<Item = usize> {
        self.ties.iter().filter(|tie| !matches!(tie.1, Tie::Thing { .. })).map(|tie| tie.0)
    }

    /// Where the text from `from` on is parted as it comes in: at each clause, and where it waits.
    pub fn breaks(&self, from: usize) -> impl Iterator<Item = usize> {
        let all = clause_starts(&self.text).chain(self.waits()).chain([from]);
        let within = all.filter(|at| (from..self.text.len()).contains(at));
        std::collections::BTreeSet::from_iter(within).into_iter()
    }

    pub fn lights(&self, speech: &Speech, latest_s: f64) -> Vec<Light> {
        let mut lights: Vec<Light> = Vec::new();
        for &(byte, tie) in &self.ties {
            let Tie::Thing { target, is_asked } = tie else { continue };
            let start_s = speech.word_s(byte);
            let is_fresh = |other: &Light| {
                other.target == target && start_s < other.span_s.start + LIGHT_AGAIN_S
            };
            if is_asked || !lights.iter().any(is_fresh) {
                let word =
                    words::shortened(self.text[byte..].split([' ', '\n']).next().unwrap_or(""), 16);
                lights.push(Light {
                    word,
                    target,
                    is_asked,
                    span_s: start_s..latest_s.min(start_s + LIGHT_S),
                });
            }
        }
        lights
    }

    /// A clause that tells a result starts a subtitle, and so does a paragraph.
    pub fn subtitles(&self, from: usize, speech: &Speech, end_s: f64) -> Vec<Subtitle> {
        let starts = Vec::from_iter(
            clause_starts(&self.text).filter(|at| *at >= from).chain([self.text.len()]),
        );
        let mut spans: Vec<Range<usize>> = Vec::new();
        for &[start, end] in starts.array_windows() {
            let is_news = self.waits().any(|at| (start..end).contains(&at));
            match spans.last_mut() {
                Some(last)
                    if !self.text[..start].ends_with('\n')
                        && self.text[last.start..end].width() <= SUBTITLE_COLUMNS
                        && (!is_news || speech.word_s(start) - speech.word_s(last.start) < 0.8) =>
                {
                    last.end = end
                }
                _ => spans.push(start..end),
            }
        }
        let time_s = |at: usize| if at == self.text.len() { end_s } else { speech.word_s(at) };
        let subtitle = |span: Range<usize>| Subtitle {
            span_s: time_s(span.start)..time_s(span.end),
            text: self.text[span].trim_end().into(),
        };
        spans.into_iter().map(subtitle).collect()
    }
}

//! A line of text in several colours and weights: measured, fitted and wrapped.

use std::{fmt::Display, sync::Arc};

use super::{Colour, GlyphRun, shaped};
use crate::story::clause_starts;

/// Nothing on the stage is smaller: it must be read from the back row.
pub const SMALLEST_TEXT: f32 = 24.0;
pub const BODY_TEXT: f32 = 28.0;
const EMPHASIS: char = '\u{1}';

#[derive(Clone, Debug)]
pub struct Rich {
    pub size: f32,
    pub parts: Vec<(Arc<GlyphRun>, Colour)>,
    /// The whole text, if it had to be cut short.
    pub cut_from: Option<String>,
}

/// Marks a figure inside a sentence for [`Rich::marked`].
pub fn em(figure: impl Display) -> String {
    format!("{EMPHASIS}{figure}{EMPHASIS}")
}

pub fn body() -> Rich {
    Rich::new(BODY_TEXT)
}

/// A user's, app's or queue's name, shortened in the middle so that it leaves room for its sentence.
pub fn short_name(name: &str, limit_em: f32) -> String {
    const LONGEST_CHARACTERS: usize = 80;
    let letters: Vec<char> = yarnscope_core::naming::without_cluster(name)
        .chars()
        .filter(|letter| !letter.is_control())
        .collect();
    let keeping = |count: usize| -> String {
        if count == letters.len() {
            return letters.iter().collect();
        }
        let tail = &letters[letters.len() - count / 3..];
        letters[..count - count / 3].iter().chain(&['…']).chain(tail).collect()
    };
    (1..=letters.len().min(LONGEST_CHARACTERS))
        .rev()
        .map(keeping)
        .find(|text| shaped(text, true).width_em <= limit_em)
        .unwrap_or_default()
}

/// The first of `wordings` that fits in `width`, if need be at the smallest size.
pub fn first_fitting(wordings: impl IntoIterator<Item = Rich>, width: f32) -> Option<Rich> {
    let fits = |text: &Rich| text.width() * (SMALLEST_TEXT / text.size).min(1.0) <= width;
    wordings.into_iter().find(fits).map(|text| text.fitted(width))
}

impl Rich {
    pub fn new(size: f32) -> Self {
        Self { size, parts: Vec::new(), cut_from: None }
    }

    pub fn with(mut self, text: &str, is_bold: bool, colour: Colour) -> Self {
        if !text.is_empty() {
            self.parts.push((shaped(text, is_bold), colour));
        }
        self
    }

    pub fn plain(self, text: impl AsRef<str>, colour: Colour) -> Self {
        self.with(text.as_ref(), false, colour)
    }

    pub fn bold(self, text: impl AsRef<str>, colour: Colour) -> Self {
        self.with(text.as_ref(), true, colour)
    }

    /// Plain text in which each [`em`] is bold and in `figure_colour`.
    pub fn marked(self, text: impl AsRef<str>, colour: Colour, figure_colour: Colour) -> Self {
        text.as_ref().split(EMPHASIS).enumerate().fold(self, |rich, (index, piece)| {
            let is_figure = index % 2 == 1;
            rich.with(piece, is_figure, if is_figure { figure_colour } else { colour })
        })
    }

    pub fn width(&self) -> f32 {
        self.parts.iter().map(|(run, _)| run.width_em).sum::<f32>() * self.size
    }

    /// With as many of `parts` after it, in order, as fit in `width`.
    pub fn followed_by(mut self, parts: impl IntoIterator<Item = Self>, width: f32) -> Self {
        for part in parts {
            let part = Self { size: self.size, ..part };
            if self.width() + part.width() <= width {
                self.parts.extend(part.parts);
            }
        }
        self
    }

    pub fn to_plain(&self) -> String {
        self.parts.iter().map(|(run, _)| run.text.as_str()).collect()
    }

    /// Made smaller, down to [`SMALLEST_TEXT`], and then cut short.
    pub fn fitted(mut self, width: f32) -> Self {
        while self.width() > width && self.size > SMALLEST_TEXT {
            self.size = (self.size - if self.size > 40.0 { 4.0 } else { 2.0 }).max(SMALLEST_TEXT);
        }
        self.cut(width)
    }

    pub fn cut(self, width: f32) -> Self {
        if self.width() <= width {
            return self;
        }
        let whole = self.to_plain();
        let room = width - shaped("…", false).width_em * self.size;
        let mut kept = self.slice(0..self.longest_start(&whole, room));
        let colour = kept.parts.last().or(self.parts.first()).map_or(Colour::CLEAR, |part| part.1);
        kept = kept.plain("…", colour);
        Self { cut_from: Some(short_name(&whole, 40.0)), ..kept }
    }

    /// The length in bytes of the longest start that fits.
    fn longest_start(&self, whole: &str, width: f32) -> usize {
        let ends: Vec<usize> = whole.char_indices().map(|(at, _)| at).collect();
        let fitting = ends.partition_point(|end| self.slice(0..*end).width() <= width);
        ends.get(fitting.saturating_sub(1)).copied().unwrap_or(0)
    }

    fn slice(&self, bytes: std::ops::Range<usize>) -> Self {
        let mut start = 0;
        self.parts.iter().fold(Self::new(self.size), |rich, (run, colour)| {
            let inside = |at: usize| at.saturating_sub(start).min(run.text.len());
            let piece = &run.text[inside(bytes.start)..inside(bytes.end)];
            start += run.text.len();
            rich.with(piece, run.is_bold, *colour)
        })
    }

    /// At most `limit` lines, broken between sentences, clauses or words, and to about one length; the last is cut if the text goes on.
    pub fn wrapped(&self, width: f32, limit: usize) -> Vec<Self> {
        let whole = self.to_plain();
        if self.width() <= width && !whole.contains('\n') {
            return vec![self.clone()];
        }
        let lines = self.filled(&whole, width, limit, |_| true);
        let even_width = (self.width() / lines.len() as f32 + 3.0 * self.size).min(width);
        let clauses = Vec::from_iter(clause_starts(&whole));
        let ends_sentence =
            |at: usize| whole[..at].trim_end().ends_with(['.', '?', '!', '。', '？', '！']);
        let is_whole = |line: &Self| line.cut_from.is_none() && line.width() > 0.2 * width;
        let places: [&dyn Fn(usize) -> bool; 3] =
            [&ends_sentence, &|at| clauses.contains(&at), &|_| true];
        let ways = places.into_iter().flat_map(|place| {
            [even_width, even_width.midpoint(width), width].map(|width| (width, place))
        });
        ways.map(|(width, place)| self.filled(&whole, width, limit, place))
            .find(|way| way.len() == lines.len() && way.iter().all(is_whole))
            .unwrap_or(lines)
    }

    fn filled(
        &self,
        whole: &str,
        width: f32,
        limit: usize,
        may_break: impl Fn(usize) -> bool,
    ) -> Vec<Self> {
        use unicode_linebreak::{BreakOpportunity, linebreaks};
        let line = |start: usize, end: usize| {
            self.slice(start..start + whole[start..end].trim_end().len())
        };
        // A property name stays in one piece, and a number with its unit.
        let is_bound = |at: usize| {
            whole[..at].ends_with('-')
                || whole[..at].trim_end().ends_with(|letter: char| letter.is_ascii_digit())
        };
        let breaks = linebreaks(whole).filter(|(at, kind)| {
            *kind == BreakOpportunity::Mandatory || (may_break(*at) && !is_bound(*at))
        });
        let (mut lines, mut start, mut fitting_end) = (Vec::new(), 0, 0);
        for (end, kind) in breaks {
            if lines.len() + 1 < limit && fitting_end > start && line(start, end).width() > width {
                lines.push(line(start, fitting_end).cut(width));
                start = fitting_end;
            }
            fitting_end = end;
            if end == whole.len()
                || (kind == BreakOpportunity::Mandatory && lines.len() + 1 < limit)
            {
                lines.push(line(start, end).cut(width));
                start = end;
            }
        }
        lines
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines_of(text: &str, width: f32, limit: usize) -> Vec<String> {
        let rich = body().plain(text, Colour::CLEAR);
        rich.wrapped(width, limit).iter().map(Rich::to_plain).collect()
    }

    #[test]
    fn chinese_wraps_between_characters_but_not_before_a_comma() {
        assert_eq!(
            lines_of("先检查上限，再分配资源", 5.2 * BODY_TEXT, 3),
            ["先检查上", "限，再分配", "资源"]
        );
    }

    #[test]
    fn a_property_name_is_not_split() {
        assert_eq!(lines_of("raise user-limit-factor", 240.0, 2), ["raise", "user-limit-factor"]);
    }

    #[test]
    fn a_number_stays_with_its_unit() {
        for width in (130..400).step_by(10) {
            let lines = [
                lines_of("she holds 12 GB of it", width as f32, 4),
                lines_of("她一共占了 12 个格子", width as f32, 4),
            ];
            assert!(lines.concat().iter().all(|line| !line.ends_with("12")), "{lines:?}");
        }
    }

    #[test]
    fn text_past_the_last_line_is_cut_and_reported() {
        let lines = body().plain("word ".repeat(40), Colour::CLEAR).wrapped(300.0, 2);
        assert_eq!(lines.len(), 2);
        assert!(lines[1].cut_from.is_some() && lines[1].width() <= 300.0);
    }

    #[test]
    fn a_long_name_keeps_both_ends() {
        let name = short_name("service-account-etl-07", 7.0);
        assert!(name.starts_with("serv") && name.ends_with("07") && name.contains('…'), "{name}");
        assert_eq!(short_name("alice", 7.0), "alice");
    }
}

//! An article: Markdown with figures, and prose that follows their knobs.
//!
//! Each figure, value and image is cut out of the text and leaves a numbered mark, so that the
//! Markdown around it is read as usual. `html` and `plain` fill the marks in.

mod figure;
mod html;
mod plain;
mod reading;
#[cfg(test)]
mod tests;

use std::path::Path;
use yarnscope_core::error::Problem;
use yarnscope_film::frame::{self, Aspect, Look, Theme};

pub use figure::Figure;
pub(crate) use html::screen_html;
use yarnscope_core::{error::Result, scene::Scene};
use yarnscope_words::Language;

/// A mark is one of these, an index into `parts`, and the other.
const MARK: [char; 2] = ['\u{E000}', '\u{E001}'];

/// Opens a scene by the name that a figure gives.
pub type OpenScene<'a> = &'a dyn Fn(&Path) -> Result<Scene>;

pub struct Article {
    pub title: String,
    pub description: String,
    pub language: Language,
    pub figures: Vec<Figure>,
    /// The Markdown, with a mark for each part.
    text: String,
    parts: Vec<Part>,
}

enum Part {
    Figure(usize),
    /// Each of these three has its figure's index, its index there, and how it stands at first.
    Value(usize, usize, String),
    Knob(usize, usize, String),
    If(usize, usize, bool),
    Else,
    End,
    /// The file, without its metadata.
    Image(Vec<u8>),
}

pub fn is_article(path: &Path) -> bool {
    path.extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("md") || it.eq_ignore_ascii_case("markdown"))
}

impl Article {
    /// Text that overflows, and characters that no font has, on a phone or in a column.
    pub fn flaws(&self) -> Vec<Problem> {
        let mut problems = Vec::new();
        for (figure, width_px) in
            self.figures.iter().flat_map(|figure| [(figure, 360.0), (figure, 700.0)])
        {
            let look = Look {
                language: self.language,
                theme: Theme::Light,
                aspect: Aspect::in_page(width_px),
                has_captions: false,
            };
            let Ok(mut viewer) = figure.viewer(self.language) else { continue };
            viewer.dress(look, false);
            let look = Look { aspect: viewer.frame().aspect, ..look };
            let (story, [first, last]) =
                (&figure.loaded.story, figure.setup.beats.unwrap_or_default());
            let beats = story.timeline(self.language).beats.iter().take(last + 1).skip(first);
            for flaw in beats.flat_map(|beat| frame::flaws(story, beat.rest_s, look)) {
                let problem =
                    Problem { place: figure.place.clone(), ..Problem::new(flaw).warning() };
                problems.extend((!problems.contains(&problem)).then_some(problem));
            }
        }
        problems
    }

    /// Each stretch of `text` up to a mark, and the part that the mark stands for.
    fn pieces<'a>(&'a self, text: &'a str) -> impl Iterator<Item = (&'a str, Option<&'a Part>)> {
        text.split(MARK[1]).map(|piece| match piece.split_once(MARK[0]) {
            Some((before, index)) => {
                (before, index.parse().ok().and_then(|index: usize| self.parts.get(index)))
            }
            None => (piece, None),
        })
    }

    /// `text` as it stands before any knob is turned. `other` writes a figure or an image.
    fn settled(
        &self,
        text: &str,
        escape: fn(&str) -> String,
        other: &mut dyn FnMut(&Part) -> Result<String>,
    ) -> Result<String> {
        let (mut settled, mut is_shown) = (String::new(), true);
        for (before, part) in self.pieces(text) {
            settled += if is_shown { before } else { "" };
            match part {
                Some(Part::If(.., holds)) => is_shown = *holds,
                Some(Part::Else) => is_shown = !is_shown,
                Some(Part::End) => is_shown = true,
                Some(Part::Value(.., shown) | Part::Knob(.., shown)) if is_shown => {
                    settled += &escape(shown)
                }
                Some(part) if is_shown => settled += &other(part)?,
                _ => {}
            }
        }
        Ok(settled)
    }
}

//! A story as a video, a hand-out or a page. The renderer and the page's player are handed in.

#[macro_use]
extern crate yarnscope_words;

pub mod article;
pub mod publish;
pub mod record;
mod svg;

#[cfg(test)]
#[path = "../../../src/assets/fonts.rs"]
mod bundled_fonts;

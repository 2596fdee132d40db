//! A scene told as a story, and laid out as frames of plain shapes and text.
//!
//! It needs no renderer and opens no file: fonts are handed in, and images come with the scene.

#[macro_use]
extern crate yarnscope_words;
#[cfg(test)]
extern crate self as yarnscope_film;

pub mod artwork;
pub mod frame;
#[cfg(feature = "authoring")]
pub mod speech;
pub mod story;

//! A story in a web page, with no renderer: the page asks for paths and words, and draws them.
//!
//! `publish` uses the same [`Viewer`] for a figure's first picture, so the two cannot differ.

#[macro_use]
extern crate yarnscope_words;

#[cfg(target_family = "wasm")]
mod bindings;
mod canvas;
mod linking;
mod package;
mod state;
#[cfg(test)]
mod tests;
mod viewer;

pub use canvas::Canvas;
pub use package::*;
pub use viewer::*;

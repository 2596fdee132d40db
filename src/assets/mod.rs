//! What the program carries, and hands to the crates under it.

#[cfg(not(target_family = "wasm"))]
pub mod articles;
mod fonts;
mod scenes;

use std::path::Path;

use yarnscope_core::error::{Problem, Result};
use yarnscope_film::frame;
use yarnscope_host::{bundled, files};
use yarnscope_words::Language;

/// The bundled story that `play` opens.
pub const CHALLENGES: &str = "challenges";
const FONT_LIMIT_MB: usize = 200;
/// Each font in `assets/fonts` that is named after a language's code.
static FONTS_OF_LANGUAGES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/fonts.rs"));

pub fn hand_in() {
    bundled::hand_in(&scenes::BUNDLE);
    fonts::FONTS.iter().for_each(|(face, bytes)| face.hand_in(bytes));
    for (code, bytes) in FONTS_OF_LANGUAGES {
        Language::of(code).inspect(|language| frame::Face::Of(*language).hand_in(bytes));
    }
}

/// Sets the font for characters that the others lack. Call it before any text is shaped.
pub fn use_extra_font(path: &Path) -> Result<()> {
    let name = path.display();
    if !files::is_file(path) {
        return Err(Problem::new(say!("assets-cannot-use-font", name)));
    }
    let bytes = files::read_bytes(path, FONT_LIMIT_MB)?;
    if !frame::is_font(&bytes) {
        return Err(Problem::new(say!("assets-cannot-use-font-not", name)));
    }
    frame::Face::Extra.hand_in(bytes.leak());
    Ok(())
}

//! What the program carries, and hands to the crates under it.

mod fonts;
mod scenes;

use std::path::Path;

use yarnscope_core::error::{Problem, Result};
use yarnscope_film::frame;
use yarnscope_host::{bundled, files};

const FONT_LIMIT_MB: usize = 200;

pub fn hand_in() {
    bundled::hand_in(&scenes::BUNDLE);
    fonts::FONTS.iter().for_each(|(face, bytes)| face.hand_in(bytes));
}

/// Sets the font for characters that the others lack. Call it before any text is shaped.
pub fn use_extra_font(path: &Path) -> Result<()> {
    let name = path.display();
    if !files::is_file(path) {
        return Err(Problem::new(format!("cannot use the font {name}: it is not a file")));
    }
    let bytes = files::read_bytes(path, FONT_LIMIT_MB)?;
    if !frame::is_font(&bytes) {
        return Err(Problem::new(format!(
            "cannot use the font {name}: it is not a TrueType or OpenType font"
        )));
    }
    frame::Face::Extra.hand_in(bytes.leak());
    Ok(())
}

//! Stills, videos and hand-outs.

mod camera;
mod draft;
mod export;
mod ffmpeg;
mod marks;
mod pdf;
mod picture;
mod png_folder;
mod progress;
mod request;
mod video;

use std::path::{Path, PathBuf};

pub use export::Export;
pub use marks::Subtitles;
use picture::{Picture, RgbPicture};
pub use progress::Progress;
use request::Format;
pub use request::{DEFAULT_FPS, DEFAULT_SIZE_PX, Request};

use crate::{
    error::{Problem, Result},
    files,
    frame::{self, Look},
    gui::stage::Headless,
    story::Story,
};

/// Writes what `request` asks for, whole or not at all, and gives the paths written.
pub fn record(story: &Story, request: &Request, progress: &Progress) -> Result<Vec<PathBuf>> {
    match request.format()? {
        Format::Video(container) => video::write(story, request, container, progress),
        Format::Pdf => pdf::write(story, request, progress),
        Format::PngFolder => png_folder::write(story, request, progress),
    }
}

pub fn still(story: &Story, at_s: f64, look: Look, size_px: [u32; 2], path: &Path) -> Result<()> {
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
        return Err(Problem::new(format!(
            "a still is a PNG, but {} is not named as one",
            path.display()
        ))
        .help("end the name in .png; `yarnscope record` writes the other formats"));
    }
    draft::check_replaceable(path)?;
    let mut picture = RgbPicture::new(size_px);
    let pieces = Headless::new(size_px)?.draw(frame::frame(story, at_s, look))?;
    let png = picture.paste(&pieces).and_then(|()| picture.to_png(png::Compression::Balanced));
    files::write_atomically(path, &png.map_err(|cause| draft::cannot_write(path, cause))?)
}

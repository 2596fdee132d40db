//! Stills, videos and hand-outs.

mod camera;
mod clip;
mod codecs;
mod draft;
mod export;
mod ffmpeg;
mod marks;
mod pdf;
mod pixels;
mod png_folder;
mod pptx;
mod process;
mod progress;
mod renderer;
mod request;
mod soundtrack;
mod video;
mod voice;

pub use codecs::best_extension;
pub use export::Export;
pub use marks::Subtitles;
use pixels::{Pixels, RgbPixels};
pub use progress::{Phase, Progress};
pub use renderer::*;
use request::Format;
pub use request::{DEFAULT_FPS, DEFAULT_SIZE_PX, Request};
pub use voice::{Narration, Voice};
use yarnscope_core::error::{Problem, Result};
use yarnscope_film::{
    frame,
    frame::{Aspect, Look},
    story::Story,
};
use yarnscope_host::output::{self, Written};

/// Writes what `request` asks for, whole or not at all.
pub fn record(story: &Story, request: &Request, progress: &Progress) -> Result<Written> {
    request.audio.iter().for_each(|path| output::spare(path));
    let format = request.format()?;
    if format != Format::ChapterList {
        warn_of_missing_glyphs(story, request.look, progress);
    }
    match format {
        Format::Video(container) => video::write(story, request, container, progress),
        Format::Pdf => pdf::write(story, request, progress),
        Format::Pptx => pptx::write(story, request, progress),
        Format::ChapterList => chapter_list(story, request, progress),
        Format::PngFolder => png_folder::write(story, request, progress),
    }
}

/// Once for each character, at the first beat that has it.
fn warn_of_missing_glyphs(story: &Story, look: Look, progress: &Progress) {
    const MOST_WARNINGS: usize = 10;
    let mut told = std::collections::BTreeSet::new();
    for (number, beat) in (1..).zip(&story.timeline(look.language).beats) {
        for character in frame::frame(story, beat.rest_s, look).missing_characters() {
            if told.len() < MOST_WARNINGS && told.insert(character) {
                let flaw = say!(
                    "flaws-font-lacks-u",
                    character,
                    other_character = format!("{:04X}", u32::from(character))
                );
                progress.warn(Problem::new(say!(
                    "check-beat",
                    name = story.scene.name,
                    number,
                    code = look.language.code(),
                    flaw
                )));
            }
        }
    }
}

fn chapter_list(story: &Story, request: &Request, progress: &Progress) -> Result<Written> {
    let language = request.look.language;
    if story.timeline(language).chapters.is_empty() {
        return Err(Problem::new(say!("record-no-chapters-list", name = story.scene.name))
            .help(said!("record-chapter-step-starts")));
    }
    output::check(&request.path)?;
    let narration = Narration::as_asked(story, request, progress)?;
    let story = narration.as_ref().map_or(story, |narration| &narration.story);
    let clip = clip::Clip::of(&request.span_in(story)?, request.fps)?;
    let chapters = &story.timeline(language).chapters;
    let list = marks::chapter_list(&marks::title(story, language), chapters, &clip);
    output::write(&request.path, list.as_bytes())
}

pub fn still(story: &Story, at_s: f64, request: &Request) -> Result<Written> {
    let path = &request.path;
    let is = |kind| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(kind));
    if !is("png") && !is("svg") {
        return Err(Problem::new(say!("record-still-png-but", path = path.display()))
            .help(said!("record-end-name-png")));
    }
    output::check(path)?;
    let frame =
        frame::frame(story, at_s, Look { aspect: Aspect::of(request.size_px), ..request.look });
    if is("svg") {
        return output::write(path, crate::svg::still(&frame, request.size_px)?.as_bytes());
    }
    let mut picture = RgbPixels::new(request.size_px);
    let pieces = (request.renderer)(request.size_px)?.draw(frame)?;
    let png = picture.paste(&pieces).and_then(|()| picture.to_png(png::Compression::Balanced));
    output::write(path, &png.map_err(|cause| draft::cannot_write(path, cause))?)
}

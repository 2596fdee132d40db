//! What to record, and whether that makes sense.

use std::{
    ops::Range,
    path::{self, PathBuf},
};

use yarnscope_core::error::{Problem, Result};
use yarnscope_film::{
    frame::Look,
    story::{Story, Timeline},
};

use super::{StartRenderer, Subtitles, Voice, video::Container};

pub const DEFAULT_SIZE_PX: [u32; 2] = [1920, 1080];
pub const DEFAULT_FPS: u32 = 30;

/// The extensions of the formats that are one file. A path with none is a folder of PNGs.
const EXTENSIONS: [&str; 6] = ["mp4", "webm", "gif", "pdf", "pptx", "txt"];
const FORMATS: [Format; EXTENSIONS.len()] = [
    Format::Video(Container::Mp4),
    Format::Video(Container::WebM),
    Format::Video(Container::Gif),
    Format::Pdf,
    Format::Pptx,
    Format::ChapterList,
];

/// Browsers slow down any GIF whose frames last under two hundredths of a second.
const GIF_LIMIT_FPS: u32 = 50;

#[derive(Clone, Debug)]
pub struct Request {
    pub path: PathBuf,
    pub look: Look,
    pub renderer: StartRenderer,
    pub size_px: [u32; 2],
    pub fps: u32,
    /// An index into the story's chapters.
    pub chapter: Option<usize>,
    /// In playing time, from the chapter's start if there is one. `None` is all of it.
    pub span_s: Option<Range<f64>>,
    pub audio: Option<PathBuf>,
    /// Speaks the story, and sets its timing.
    pub voice: Option<Voice>,
    /// Makes a video of each beat.
    pub is_split: bool,
    /// Prints the speaker's notes under each page of a PDF.
    pub has_notes: bool,
    /// `None` is what suits the format.
    pub subtitles: Option<Subtitles>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Video(Container),
    Pdf,
    Pptx,
    ChapterList,
    PngFolder,
}

impl Request {
    pub fn new(path: impl Into<PathBuf>, look: Look, renderer: StartRenderer) -> Self {
        Self {
            path: path.into(),
            look,
            renderer,
            size_px: DEFAULT_SIZE_PX,
            fps: DEFAULT_FPS,
            span_s: None,
            audio: None,
            chapter: None,
            voice: None,
            is_split: false,
            has_notes: false,
            subtitles: None,
        }
    }

    /// The format that the path names, provided that the other options suit it.
    pub(super) fn format(&self) -> Result<Format> {
        let format = match self.named_format()? {
            Format::PngFolder if self.is_split => Format::Video(Container::Mp4),
            format => format,
        };
        let is_film = matches!(format, Format::Video(Container::Mp4 | Container::WebM));
        let [width, height] = self.size_px;
        if is_film && (width % 2 == 1 || height % 2 == 1) {
            let [even_width, even_height] = self.size_px.map(|side| side.next_multiple_of(2));
            return Err(Problem::new(say!("request-video-needs-even", width, height)).help(say!(
                "request-try-size-x",
                even_width,
                even_height
            )));
        }
        if !is_film && self.audio.is_some() {
            return Err(Problem::new(said!("request-only-mp4-webm")));
        }
        if !is_film && format != Format::ChapterList && self.voice.is_some() {
            return Err(Problem::new(said!("request-only-mp4-webm-can")));
        }
        if self.is_split && !matches!(format, Format::Video(_)) {
            return Err(Problem::new(said!("request-clips-makes-mp4")));
        }
        if self.has_notes && !matches!(format, Format::Pdf | Format::Pptx) {
            return Err(Problem::new(said!("request-only-pdf-pptx")));
        }
        if !is_film && self.subtitles.is_some_and(|subtitles| subtitles != Subtitles::None) {
            return Err(Problem::new(said!("request-only-mp4-webm-subtitles")));
        }
        if format == Format::Video(Container::Gif) && self.fps > GIF_LIMIT_FPS {
            return Err(Problem::new(say!("request-gif-plays-at", gif_limit_fps = GIF_LIMIT_FPS)));
        }
        Ok(format)
    }

    pub(super) fn named_format(&self) -> Result<Format> {
        if self.path.as_os_str() == "-" {
            return Err(Problem::new(said!("request-recording-cannot-go")));
        }
        let ends_as_folder = self.path.to_string_lossy().ends_with(path::is_separator);
        let Some(extension) = self.path.extension().filter(|_| !ends_as_folder) else {
            return Ok(Format::PngFolder);
        };
        match EXTENSIONS.iter().position(|known| extension.eq_ignore_ascii_case(known)) {
            Some(index) => Ok(FORMATS[index]),
            None if self.path.is_dir() => Ok(Format::PngFolder),
            None => Err(Problem::new(say!(
                "request-cannot-record-not",
                path = self.path.display(),
                extension = extension.display()
            ))
            .help(say!("request-end-name-folder", extensions = EXTENSIONS.join(", .")))),
        }
    }

    /// The playing time of the chapter, or else of the whole story.
    pub(super) fn whole_in(&self, timeline: &Timeline) -> Range<f64> {
        let chapter = self.chapter.and_then(|index| timeline.chapters.get(index));
        chapter.map_or(0.0..timeline.duration_s, |chapter| chapter.span_s.clone())
    }

    /// The playing time to record.
    pub(super) fn span_in(&self, story: &Story) -> Result<Range<f64>> {
        let whole_s = self.whole_in(story.timeline(self.look.language));
        let Range { start: from_s, end: to_s } = self.span_s.clone().unwrap_or(0.0..f64::INFINITY);
        let length_s = whole_s.end - whole_s.start;
        if from_s >= length_s {
            let name = self.chapter.map(|index| say!("request-chapter", value = index + 1));
            let name = name.as_ref().unwrap_or(&story.scene.name);
            return Err(Problem::new(say!(
                "request-from-past-end",
                from_s,
                name,
                length_s = format!("{length_s:.2}")
            )));
        }
        Ok(whole_s.start + from_s..whole_s.end.min(whole_s.start + to_s))
    }

    /// The beats that play in that time, by index.
    pub(super) fn beats_in(&self, story: &Story) -> Result<Range<usize>> {
        let (timeline, span_s) = (story.timeline(self.look.language), self.span_in(story)?);
        let end = timeline.beats.partition_point(|beat| beat.start_s < span_s.end);
        Ok(timeline.beat_index_at(span_s.start)..end)
    }
}

//! What to record, and whether that makes sense.

use std::{
    ops::Range,
    path::{self, PathBuf},
};

use super::{Subtitles, video::Container};
use crate::{
    error::{Problem, Result},
    frame::Look,
    story::Timeline,
};

pub const DEFAULT_SIZE_PX: [u32; 2] = [1920, 1080];
pub const DEFAULT_FPS: u32 = 30;

/// The extensions of the formats that are one file. A path with none is a folder of PNGs.
const EXTENSIONS: [&str; 4] = ["mp4", "webm", "gif", "pdf"];
const FORMATS: [Format; EXTENSIONS.len()] = [
    Format::Video(Container::Mp4),
    Format::Video(Container::WebM),
    Format::Video(Container::Gif),
    Format::Pdf,
];

/// Browsers slow down any GIF whose frames last under two hundredths of a second.
const GIF_LIMIT_FPS: u32 = 50;

#[derive(Clone, Debug)]
pub struct Request {
    pub path: PathBuf,
    pub look: Look,
    pub size_px: [u32; 2],
    pub fps: u32,
    /// In playing time. `None` is the whole story.
    pub span_s: Option<Range<f64>>,
    pub audio: Option<PathBuf>,
    /// `None` is what suits the format.
    pub subtitles: Option<Subtitles>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Video(Container),
    Pdf,
    PngFolder,
}

impl Request {
    pub fn new(path: impl Into<PathBuf>, look: Look) -> Self {
        Self {
            path: path.into(),
            look,
            size_px: DEFAULT_SIZE_PX,
            fps: DEFAULT_FPS,
            span_s: None,
            audio: None,
            subtitles: None,
        }
    }

    /// The format that the path names, provided that the other options suit it.
    pub(super) fn format(&self) -> Result<Format> {
        let format = self.named_format()?;
        let is_film = matches!(format, Format::Video(Container::Mp4 | Container::WebM));
        let [width, height] = self.size_px;
        if is_film && (width % 2 == 1 || height % 2 == 1) {
            let [even_width, even_height] = self.size_px.map(|side| side.next_multiple_of(2));
            return Err(Problem::new(format!("a video needs even sides, not {width}x{height}"))
                .help(format!("try --size {even_width}x{even_height}")));
        }
        if !is_film && self.audio.is_some() {
            return Err(Problem::new("only MP4 and WebM can hold --audio"));
        }
        if !is_film && self.subtitles.is_some_and(|subtitles| subtitles != Subtitles::None) {
            return Err(Problem::new("only MP4 and WebM have --subtitles"));
        }
        if format == Format::Video(Container::Gif) && self.fps > GIF_LIMIT_FPS {
            return Err(Problem::new(format!(
                "a GIF plays at most {GIF_LIMIT_FPS} frames a second"
            )));
        }
        Ok(format)
    }

    fn named_format(&self) -> Result<Format> {
        if self.path.as_os_str() == "-" {
            return Err(Problem::new("a recording cannot go to standard output: name a file"));
        }
        let ends_as_folder = self.path.to_string_lossy().ends_with(path::is_separator);
        let Some(extension) = self.path.extension().filter(|_| !ends_as_folder) else {
            return Ok(Format::PngFolder);
        };
        match EXTENSIONS.iter().position(|known| extension.eq_ignore_ascii_case(known)) {
            Some(index) => Ok(FORMATS[index]),
            None if self.path.is_dir() => Ok(Format::PngFolder),
            None => Err(Problem::new(format!(
                "cannot record {}: .{} is not a format of `record`",
                self.path.display(),
                extension.display()
            ))
            .help(format!(
                "end the name in .{}, or in / for a folder of numbered PNGs; `still` draws one PNG",
                EXTENSIONS.join(", .")
            ))),
        }
    }

    /// The part of `span_s` that the story has.
    pub(super) fn span_in(&self, timeline: &Timeline) -> Range<f64> {
        let span_s = self.span_s.clone().unwrap_or(0.0..f64::INFINITY);
        span_s.start..span_s.end.min(timeline.duration_s)
    }

    pub(super) fn clip_of(&self, timeline: &Timeline) -> Result<Clip> {
        let span_s = self.span_in(timeline);
        let clip = Clip::new(&span_s, self.fps);
        if clip.frames.is_empty() {
            return Err(Problem::new(format!(
                "at {} frames a second, no frame falls between {} s and {} s",
                self.fps, span_s.start, span_s.end
            )));
        }
        Ok(clip)
    }
}

/// Consecutive frames of the whole story's video, in which frame n is the stage at n/fps.
pub struct Clip {
    frames: Range<u64>,
    fps: u32,
}

impl Clip {
    fn new(span_s: &Range<f64>, fps: u32) -> Self {
        // 0.28 × 25 is a little over 7 in floating point, and must not round up to 8.
        let first_at = |at_s: f64| (at_s * f64::from(fps) - 1e-6).ceil() as u64;
        Self { frames: first_at(span_s.start)..first_at(span_s.end), fps }
    }

    pub fn frame_count(&self) -> u64 {
        self.frames.end - self.frames.start
    }

    fn seconds(&self, frames: u64) -> f64 {
        frames as f64 / f64::from(self.fps)
    }

    pub fn duration_s(&self) -> f64 {
        self.seconds(self.frame_count())
    }

    pub fn times_s(&self) -> impl Iterator<Item = f64> {
        self.frames.clone().map(|frame| self.seconds(frame))
    }

    /// When the frames of `span_s` play in this clip, if it has any of them.
    pub fn own_span_ms(&self, span_s: &Range<f64>) -> Option<Range<u64>> {
        let Range { start, end } = Self::new(span_s, self.fps).frames;
        let [start_ms, end_ms] = [start, end].map(|frame| {
            let own = frame.clamp(self.frames.start, self.frames.end) - self.frames.start;
            own * 1000 / u64::from(self.fps)
        });
        (start_ms < end_ms).then_some(start_ms..end_ms)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clip_includes_its_start_and_not_its_end() {
        assert_eq!(Clip::new(&(0.28..0.56), 25).frames, 7..14);
        assert_eq!(Clip::new(&(0.01..1.01), 10).frames, 1..11);
    }

    #[test]
    fn spans_are_cut_to_the_clip_and_counted_from_its_start() {
        let clip = Clip::new(&(2.0..4.0), 10);
        assert_eq!(clip.own_span_ms(&(1.0..2.55)), Some(0..600));
        assert_eq!(clip.own_span_ms(&(3.0..9.0)), Some(1000..2000));
        assert_eq!(clip.own_span_ms(&(0.0..2.0)), None);
    }
}

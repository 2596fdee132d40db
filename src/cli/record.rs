use std::{ops::Range, path::PathBuf};

use indicatif::{ProgressBar, ProgressStyle};

use super::options::{DrawOptions, open_scene};
use crate::{
    error::{Problem, Result},
    files,
    gui::record::{self, DEFAULT_FPS, DEFAULT_SIZE_PX, Progress, Request, Subtitles},
    language::Language,
    story::Story,
};

#[derive(clap::Args)]
pub struct Record {
    /// A scene file, or a bundled name
    scene: PathBuf,
    /// A file ending in .mp4, .webm, .gif or .pdf, or a folder for numbered PNGs
    #[arg(short, long, value_name = "PATH", allow_hyphen_values = true)]
    output: PathBuf,
    #[command(flatten)]
    draw: DrawOptions,
    /// Frames a second
    #[arg(long, default_value_t = DEFAULT_FPS, value_parser = clap::value_parser!(u32).range(1..=240))]
    fps: u32,
    /// Only this chapter, by its number from 1 or its title; --from and --to then count from its start
    #[arg(long)]
    chapter: Option<String>,
    /// Start at this playing time
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, allow_negative_numbers = true)]
    from: Option<f64>,
    /// Stop just before this playing time
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, allow_negative_numbers = true)]
    to: Option<f64>,
    /// Leave the captions out of the picture; the subtitles keep them
    #[arg(long)]
    no_captions: bool,
    /// The subtitle file beside the video [default: srt for MP4, vtt for WebM]
    #[arg(long, value_enum, value_name = "FORMAT")]
    subtitles: Option<Subtitles>,
    /// A voice-over, which starts with the video
    #[arg(long, value_name = "FILE", allow_hyphen_values = true)]
    audio: Option<PathBuf>,
}

impl Record {
    pub fn run(self) -> Result<()> {
        let mut look = self.draw.prepare()?;
        look.has_captions = !self.no_captions;
        let story = Story::play(open_scene(&self.scene)?)?;
        let request = Request {
            size_px: self.draw.size.unwrap_or(DEFAULT_SIZE_PX),
            fps: self.fps,
            span_s: Some(self.span_s(&story, look.language)?),
            audio: self.audio,
            subtitles: self.subtitles,
            ..Request::new(self.output, look)
        };

        // indicatif draws nothing unless standard error is a terminal.
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} frames, {eta} left");
        let bar = ProgressBar::no_length().with_style(style.expect("the template is valid"));
        let progress = Progress::new(bar.clone());
        let interrupted = progress.clone();
        ctrlc::set_handler(move || interrupted.cancel())
            .map_err(|cause| Problem::new(format!("cannot listen for Ctrl-C: {cause}")))?;
        let written = record::record(&story, &request, &progress);
        bar.finish_and_clear();
        let paths = written?;
        files::to_stdout(|out| {
            paths.iter().try_for_each(|path| writeln!(out, "Wrote {}", path.display()))
        })
    }

    fn span_s(&self, story: &Story, language: Language) -> Result<Range<f64>> {
        let timeline = story.timeline(language);
        let (name, whole_s) = match &self.chapter {
            Some(wanted) => {
                let index = chapter_index(story, language, wanted)?;
                (format!("chapter {}", index + 1), timeline.chapters[index].span_s.clone())
            }
            None => (story.scene.name.clone(), 0.0..timeline.duration_s),
        };
        let (from_s, to_s) = (self.from.unwrap_or(0.0), self.to.unwrap_or(f64::INFINITY));
        let length_s = whole_s.end - whole_s.start;
        if to_s <= from_s {
            return Err(Problem::new(format!("--to {to_s} is not after --from {from_s}")));
        }
        if from_s >= length_s {
            return Err(Problem::new(format!(
                "--from {from_s} is past the end: {name} lasts {length_s:.2} s"
            )));
        }
        Ok(whole_s.start + from_s..whole_s.end.min(whole_s.start + to_s))
    }
}

/// By number, by title in either language, or by a part of exactly one title.
fn chapter_index(story: &Story, language: Language, wanted: &str) -> Result<usize> {
    let chapters = &story.timeline(language).chapters;
    if chapters.is_empty() {
        return Err(Problem::new(format!("{} has no chapters", story.scene.name))
            .help("--from and --to choose a part by time"));
    }
    let lowered = wanted.trim().to_lowercase();
    let only_one = |fits: &dyn Fn(&str) -> bool| {
        let mut found = (0..chapters.len()).filter(|index| {
            let titles =
                Language::ALL.iter().filter_map(|any| story.timeline(*any).chapters.get(*index));
            titles.map(|chapter| chapter.title.to_lowercase()).any(|title| fits(&title))
        });
        found.next().filter(|_| found.next().is_none())
    };
    let index = match lowered.parse::<usize>() {
        Ok(number) => number.checked_sub(1).filter(|index| *index < chapters.len()),
        Err(_) => only_one(&|title| title == lowered)
            .or_else(|| only_one(&|title| title.contains(&lowered))),
    };
    index.ok_or_else(|| {
        let list =
            (1..).zip(chapters).map(|(number, chapter)| format!("\n{number}  {}", chapter.title));
        Problem::new(format!("`{wanted}` does not name one chapter of {}", story.scene.name))
            .help(format!("its chapters are:{}", list.collect::<String>()))
    })
}

pub fn parse_seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = text.trim().parse::<f64>().ok();
    seconds
        .filter(|seconds| seconds.is_finite() && *seconds >= 0.0)
        .ok_or("give seconds, from 0 up")
}

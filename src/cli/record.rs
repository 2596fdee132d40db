use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressStyle};
use strum::VariantArray;
use yarnscope_core::error::{Problem, Result};
use yarnscope_export::{
    record,
    record::{DEFAULT_FPS, DEFAULT_SIZE_PX, Progress, Request, Subtitles},
};
use yarnscope_film::story::Story;
use yarnscope_host::files;
use yarnscope_operator::config::ReleaseOption;
use yarnscope_words::Language;

use super::{
    options::{DrawOptions, one_of, open_scene_as},
    voice::VoiceOptions,
};
use crate::stage::Headless;

#[derive(clap::Args)]
pub struct Record {
    /// A scene file, or a bundled name
    scene: PathBuf,
    /// A file ending in .mp4, .webm, .gif, .pdf, .pptx or .txt (the chapter list), or a folder for numbered PNGs
    #[arg(short, long, value_name = "PATH", allow_hyphen_values = true)]
    output: PathBuf,
    #[command(flatten)]
    release: ReleaseOption,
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
    /// Burn the captions into a narrated picture, which otherwise leaves them to the subtitles
    #[arg(long, conflicts_with = "no_captions")]
    captions: bool,
    /// The subtitle file beside the video [default: srt for MP4, vtt for WebM]
    #[arg(long, value_parser = one_of(Subtitles::VARIANTS), value_name = "FORMAT")]
    subtitles: Option<Subtitles>,
    /// Make one video a beat: talk-001.mp4 onwards, or beat-001.mp4 in a folder
    #[arg(long)]
    clips: bool,
    /// Print the speaker's notes under each page of a PDF
    #[arg(long)]
    notes: bool,
    /// A finished voice-over, which starts with the video
    #[arg(long, value_name = "FILE", allow_hyphen_values = true, conflicts_with_all = ["voice", "speak", "takes", "clips"])]
    audio: Option<PathBuf>,
    #[command(flatten)]
    voice: VoiceOptions,
}

impl Record {
    pub fn run(self) -> Result<()> {
        let mut look = self.draw.prepare()?;
        let (story, voice) =
            (Story::play(open_scene_as(&self.scene, self.release)?)?, self.voice.get()?);
        look.language = super::options::language_of(&story);
        look.has_captions = self.captions || !(self.no_captions || voice.is_some());
        let (from_s, to_s) = (self.from.unwrap_or(0.0), self.to.unwrap_or(f64::INFINITY));
        if to_s <= from_s {
            return Err(Problem::new(say!("record-not-after-from", to_s, from_s)));
        }
        let chapter = self.chapter.map(|wanted| chapter_index(&story, look.language, &wanted));
        let request = Request {
            size_px: self.draw.size.unwrap_or(DEFAULT_SIZE_PX),
            fps: self.fps,
            chapter: chapter.transpose()?,
            span_s: Some(from_s..to_s),
            audio: self.audio,
            voice,
            is_split: self.clips,
            has_notes: self.notes,
            subtitles: self.subtitles,
            ..Request::new(self.output, look, Headless::start)
        };
        let written = with_progress(|progress| record::record(&story, &request, progress))?;
        written.warn();
        files::to_stdout(|out| {
            written.paths.iter().try_for_each(|path| writeln!(out, "Wrote {}", path.display()))
        })
    }
}

/// Shows how far `work` is, and lets Ctrl-C end it cleanly. A process can call this once.
pub fn with_progress<T>(work: impl FnOnce(&Progress) -> Result<T>) -> Result<T> {
    // indicatif draws nothing unless standard error is a terminal.
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {msg}, {eta} left");
    let bar = ProgressBar::no_length().with_style(style.expect("the template is valid"));
    let progress = Progress::new(bar.clone());
    let interrupted = progress.clone();
    ctrlc::set_handler(move || interrupted.cancel())
        .map_err(|cause| Problem::new(say!("record-cannot-listen-ctrl", cause)))?;
    let outcome = work(&progress);
    bar.finish_and_clear();
    outcome
}

/// By number, by title in either language, or by a part of exactly one title.
fn chapter_index(story: &Story, language: Language, wanted: &str) -> Result<usize> {
    let chapters = &story.timeline(language).chapters;
    if chapters.is_empty() {
        return Err(Problem::new(say!("record-no-chapters", name = story.scene.name))
            .help(said!("record-from-choose-part")));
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
        Problem::new(say!("record-does-not-name", wanted, name = story.scene.name))
            .help(say!("record-chapters", list = list.collect::<String>()))
    })
}

pub fn parse_seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = text.trim().parse::<f64>().ok();
    seconds
        .filter(|seconds| seconds.is_finite() && *seconds >= 0.0)
        .ok_or(said!("record-give-seconds-from"))
}

//! How well a narrated film follows its words.

mod motion;
mod score;

use std::{
    io::{self, Write},
    path::PathBuf,
};

use indicatif::ProgressBar;
use yarnscope_core::error::Result;
use yarnscope_export::record::{Narration, Progress, Voice};
use yarnscope_film::{
    frame::{Aspect, Look, Theme},
    story::{Story, Timeline},
};
use yarnscope_host::files;
use yarnscope_words::Language;

use crate::open_scene;

#[derive(clap::Args)]
pub struct Film {
    /// A scene file, or a bundled name
    scene: PathBuf,
    #[arg(long, default_value = "en", value_parser = |code: &str| Language::of(code).ok_or("no such language"))]
    lang: Language,
    /// Kokoro's or Piper's, as for `record` [default: the language's]
    #[arg(long, value_name = "NAME")]
    voice: Option<PathBuf>,
    /// A recording of each beat, as for `record`
    #[arg(long, value_name = "FOLDER", conflicts_with = "voice")]
    takes: Option<PathBuf>,
    /// Measure the video that has captions and no voice
    #[arg(long, conflicts_with_all = ["voice", "takes", "words"])]
    silent: bool,
    /// Measure the upright stage
    #[arg(long)]
    portrait: bool,
    /// Print the time of every beat, word, move and light in place of the measures
    #[arg(long)]
    words: bool,
}

impl Film {
    pub fn run(self) -> Result<()> {
        let (mut story, language) = (Story::play(open_scene(&self.scene)?)?, self.lang);
        if !self.silent {
            let voice = self.takes.map_or(Voice::Named(self.voice), Voice::Takes);
            let progress = Progress::new(ProgressBar::no_length());
            let narration = Narration::of_whole(&story, language, &voice, &progress)?;
            if self.words {
                let timeline = narration.story.timeline(language);
                return files::to_stdout(|out| {
                    score::write(out, timeline, &narration.deliveries())
                });
            }
            story = narration.story;
        }
        let aspect = if self.portrait { Aspect::Portrait } else { Aspect::Landscape };
        let look = Look { language, theme: Theme::Dark, aspect, has_captions: self.silent };
        files::to_stdout(|out| {
            let timeline = story.timeline(language);
            let (name, code) = (&story.scene.name, language.code());
            writeln!(out, "{name} ({code}): {:.1} s", timeline.duration_s)?;
            write_timing(out, timeline)?;
            motion::write(out, &story, look)
        })
    }
}

fn place(timeline: &Timeline, at_s: f64) -> String {
    format!("beat {} at {at_s:.1} s", timeline.beat_index_at(at_s) + 1)
}

/// When each cue starts to move. A flood counts once.
fn cue_starts_s(timeline: &Timeline) -> impl Iterator<Item = f64> {
    let runs = timeline.cues.chunk_by(|one, next| one.is_hurried && next.is_hurried);
    runs.map(|cues| cues[0].start_s + cues[0].wait_s)
}

fn write_timing(out: &mut dyn Write, timeline: &Timeline) -> io::Result<()> {
    const MOST_DISTANCE_S: f64 = 0.25;
    let starts_s = Vec::from_iter(cue_starts_s(timeline).chain([timeline.duration_s]));
    let mut gaps =
        Vec::from_iter(starts_s.array_windows().map(|[at_s, next_s]| (next_s - at_s, *at_s)));
    gaps.sort_by(|one, other| one.0.total_cmp(&other.0));
    let (median_s, (longest_s, at_s)) = (gaps[gaps.len() / 2].0, gaps[gaps.len() - 1]);
    let (count, from) = (gaps.len(), place(timeline, at_s));
    writeln!(
        out,
        "  Gap between {count} cues: median {median_s:.2} s, longest {longest_s:.1} s, from {from}"
    )?;

    let moves = timeline.beats.iter().flat_map(|beat| &beat.moves);
    let distances =
        Vec::from_iter(moves.map(|tied| ((tied.move_s - tied.word_s).abs(), tied.word_s)));
    let (count, largest_s) = (distances.len(), distances.iter().map(|it| it.0).fold(0.0, f64::max));
    writeln!(out, "  Largest distance from a word to its move, of {count}: {largest_s:.2} s")?;
    for (distance_s, at_s) in distances.into_iter().filter(|it| it.0 > MOST_DISTANCE_S) {
        writeln!(out, "    {distance_s:.2} s in {}", place(timeline, at_s))?;
    }
    Ok(())
}

use std::path::PathBuf;

use yarnscope_core::error::{Problem, Result};
use yarnscope_export::{
    record,
    record::{DEFAULT_SIZE_PX, Request},
};
use yarnscope_film::story::Story;
use yarnscope_operator::config::ReleaseOption;

use super::{
    options::{DrawOptions, open_scene_as},
    record::parse_seconds,
};
use crate::stage::Headless;

#[derive(clap::Args)]
pub struct Still {
    /// A scene file, or a bundled name
    scene: PathBuf,
    /// The playing time, as in a video of the scene
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, default_value_t = 0.0, allow_negative_numbers = true)]
    at: f64,
    /// The picture that this beat ends on, by its number from 1
    #[arg(long, value_name = "N", conflicts_with = "at")]
    beat: Option<usize>,
    /// The PNG or SVG file to write
    #[arg(short, long, value_name = "FILE", allow_hyphen_values = true)]
    output: PathBuf,
    #[command(flatten)]
    release: ReleaseOption,
    #[command(flatten)]
    draw: DrawOptions,
    /// Leave the caption out of the picture
    #[arg(long)]
    no_captions: bool,
}

impl Still {
    pub fn run(self) -> Result<()> {
        let mut look = self.draw.prepare()?;
        look.has_captions = !self.no_captions;
        let story = Story::play(open_scene_as(&self.scene, self.release)?)?;
        look.language = super::options::language_of(&story);
        let (timeline, name) = (story.timeline(look.language), &story.scene.name);
        let (duration_s, beat_count) = (timeline.duration_s, timeline.beats.len());
        let at_s = match self.beat {
            None => self.at,
            Some(number) if (1..=beat_count).contains(&number) => timeline.beats[number - 1].rest_s,
            Some(number) => {
                let message = say!("still-no-beat-beats", name, number, beat_count);
                return Err(Problem::new(message).help(said!("still-yarnscope-script-lists")));
            }
        };
        if at_s > duration_s {
            let message = say!("still-ends-at-last", name, duration_s = format!("{duration_s:.2}"));
            Problem::new(message).warning().print();
        }
        let size_px = self.draw.size.unwrap_or(DEFAULT_SIZE_PX);
        record::still(
            &story,
            at_s,
            &Request { size_px, ..Request::new(self.output, look, Headless::start) },
        )
        .map(|written| written.warn())
    }
}

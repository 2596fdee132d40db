use std::path::PathBuf;
use std::time::Duration;

use yarnscope_core::error::Result;
use yarnscope_operator::config::ReleaseOption;

use super::options::DrawOptions;
use crate::window::{Launch, Presenting, Source};

#[derive(clap::Args)]
#[command(
    after_help = "Space, the arrows and PageDown play a beat. H lists the keys, P leaves for \
    the window and Ctrl+Q quits. With --size, the talk is in a window of that size."
)]
pub struct Present {
    /// A scene file or a bundled name
    scene: PathBuf,
    /// Start where this beat holds, counting from 1
    #[arg(long, value_name = "NUMBER")]
    beat: Option<usize>,
    /// Play without clicks, over and over, and invite passers-by to a bet or a challenge
    #[arg(long = "loop")]
    is_looping: bool,
    /// With --loop: how long nobody has touched it before it undoes their changes and loops again
    #[arg(long, value_name = "SECONDS", default_value_t = 45, requires = "is_looping", value_parser = clap::value_parser!(u64).range(1..=86_400))]
    idle: u64,
    /// Open the speaker's window too
    #[arg(long = "speaker")]
    has_speaker_window: bool,
    #[command(flatten)]
    release: ReleaseOption,
    #[command(flatten)]
    draw: DrawOptions,
}

impl Present {
    pub fn run(self) -> Result<()> {
        let Self { scene, beat, is_looping, idle, has_speaker_window, release, draw } = self;
        let presenting = Some(Presenting {
            beat,
            booth_idle: is_looping.then_some(Duration::from_secs(idle)),
            has_speaker_window,
        });
        Launch {
            source: Source::Scene(scene, release),
            look: draw.prepare()?,
            size: draw.size,
            is_language_open: super::usage::named_language().is_none(),
            presenting,
            offers_gallery: false,
        }
        .run()
    }
}

use std::{path::PathBuf, time::Instant};

use yarnscope_core::error::Result;
use yarnscope_film::{
    frame,
    frame::{Look, Theme},
    story::Story,
};
use yarnscope_host::files;
use yarnscope_words::Language;

use crate::open_scene;

const PLAYHEADS: u32 = 2000;
/// Each frame is built this often and the quickest counts, so that another process is not measured.
const TRIES: usize = 3;

#[derive(clap::Args)]
pub struct TimeFrames {
    /// A scene file, or a bundled name
    scene: PathBuf,
}

impl TimeFrames {
    pub fn run(self) -> Result<()> {
        let story = Story::play(open_scene(&self.scene)?)?;
        let look = Look {
            language: Language::En,
            theme: Theme::Dark,
            aspect: Default::default(),
            has_captions: true,
        };
        let duration_s = story.timeline(look.language).duration_s;
        let build_ms = |at_s: f64| {
            let start = Instant::now();
            std::hint::black_box(frame::frame(&story, at_s, look));
            start.elapsed().as_secs_f64() * 1000.0
        };
        let mut times_ms: Vec<f64> = (0..=PLAYHEADS)
            .map(|playhead| duration_s * f64::from(playhead) / f64::from(PLAYHEADS))
            .map(|at_s| (0..TRIES).map(|_| build_ms(at_s)).fold(f64::MAX, f64::min))
            .collect();
        times_ms.sort_by(f64::total_cmp);
        let (median_ms, worst_ms) = (times_ms[times_ms.len() / 2], times_ms[times_ms.len() - 1]);
        files::to_stdout(|out| {
            writeln!(out, "building a frame: median {median_ms:.2} ms, worst {worst_ms:.2} ms")
        })
    }
}

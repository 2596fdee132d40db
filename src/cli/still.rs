use std::path::PathBuf;

use super::{
    options::{DrawOptions, open_scene},
    record::parse_seconds,
};
use crate::{
    error::{Problem, Result},
    gui::record::{self, DEFAULT_SIZE_PX},
    story::Story,
};

#[derive(clap::Args)]
pub struct Still {
    /// A scene file, or a bundled name
    scene: PathBuf,
    /// The playing time, as in a video of the scene
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, default_value_t = 0.0, allow_negative_numbers = true)]
    at: f64,
    /// The PNG file to write
    #[arg(short, long, value_name = "FILE", allow_hyphen_values = true)]
    output: PathBuf,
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
        let story = Story::play(open_scene(&self.scene)?)?;
        let duration_s = story.timeline(look.language).duration_s;
        if self.at > duration_s {
            let name = &story.scene.name;
            let message = format!("{name} ends at {duration_s:.2} s, so this is its last picture");
            Problem::new(message).warning().print();
        }
        let size_px = self.draw.size.unwrap_or(DEFAULT_SIZE_PX);
        record::still(&story, self.at, look, size_px, &self.output)
    }
}

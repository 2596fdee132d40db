use std::path::PathBuf;

use yarnscope_core::error::{Problem, Result};
use yarnscope_lab::posing_runs;

use super::options::DrawOptions;
use crate::{
    assets::CHALLENGES,
    window::{Launch, Source},
};

#[derive(clap::Args)]
pub struct Play {
    /// A scene file with challenges, or a bundled name
    #[arg(default_value = CHALLENGES)]
    scene: PathBuf,
    #[command(flatten)]
    draw: DrawOptions,
}

impl Play {
    pub fn run(self) -> Result<()> {
        let (look, source) = (self.draw.prepare()?, Source::Scene(self.scene, Default::default()));
        if posing_runs(&source.read()?).next().is_none() {
            return Err(Problem::new(say!("mark-no-challenge", name = source.name())));
        }
        let is_language_open = super::usage::named_language().is_none();
        Launch {
            source,
            look,
            is_language_open,
            size: self.draw.size,
            presenting: None,
            offers_gallery: false,
        }
        .run()
    }
}

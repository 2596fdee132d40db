use std::path::PathBuf;

use yarnscope_core::error::Result;
use yarnscope_host::bundled;
use yarnscope_operator::config::ClusterOptions;

use super::options::DrawOptions;
use crate::window::{Launch, Source};

#[derive(clap::Args)]
pub struct Open {
    /// A scene file, a bundled name, a snapshot's folder or URL, a ResourceManager's log, or a scheduler configuration [default: the first bundled scene]
    scene: Option<PathBuf>,
    #[command(flatten)]
    cluster: ClusterOptions,
    #[command(flatten)]
    draw: DrawOptions,
}

impl Open {
    pub fn run(self) -> Result<()> {
        let Self { scene, cluster, draw } = self;
        let look = draw.prepare()?;
        let offers_gallery = scene.is_none();
        let path = scene.unwrap_or_else(|| bundled::first().into());
        let source = Source::Files(vec![path], cluster);
        let is_language_open = super::usage::named_language().is_none();
        Launch { source, look, is_language_open, size: draw.size, presenting: None, offers_gallery }
            .run()
    }
}

use std::path::PathBuf;

use yarnscope_core::error::{Problem, Result};
use yarnscope_host::bundled;
use yarnscope_operator::{config, config::ClusterOptions, load, snapshot};

use super::options::DrawOptions;
use crate::window::{Launch, Source};

#[derive(clap::Args)]
pub struct Open {
    /// A scene file, a bundled name, a snapshot's folder or URL, or a scheduler configuration [default: the first bundled scene]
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
        let source = if config::is_configuration(&path) || snapshot::is_named(&path) {
            Source::Configuration { path, cluster, language: look.language }
        } else if !cluster.is_given() {
            Source::scene(path, cluster.release)
        } else {
            let name = load::open(&path)?.name;
            return Err(Problem::new(say!("input-scene-cluster-own", name))
                .help(said!("input-nodes-yarn-site")));
        };
        Launch {
            source,
            look,
            is_language_open: super::usage::named_language().is_none(),
            size: draw.size,
            presenting: None,
            offers_gallery,
        }
        .run()
    }
}

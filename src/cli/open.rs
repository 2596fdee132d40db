use std::path::PathBuf;

use super::options::DrawOptions;
use crate::{
    error::{Problem, Result},
    gui::window::{Launch, Source, config},
    scene::{NodeGroup, bundled},
};

#[derive(clap::Args)]
pub struct Open {
    /// A scene file, a bundled name or a scheduler configuration [default: the first bundled scene]
    scene: Option<PathBuf>,
    /// A configuration's cluster, as 6x16g, or 6x16384m,8 with vcores; repeatable
    #[arg(long, value_name = "COUNTxMEMORY", value_parser = config::parse_nodes, requires = "scene")]
    nodes: Vec<NodeGroup>,
    /// Adds a configuration's allocation sizes and preemption
    #[arg(long, value_name = "FILE", requires = "scene")]
    yarn_site: Option<PathBuf>,
    #[command(flatten)]
    draw: DrawOptions,
}

impl Open {
    pub fn run(self) -> Result<()> {
        let Self { scene, nodes, yarn_site, draw } = self;
        let path = scene.unwrap_or_else(|| bundled::ALL[0].into());
        let source = if config::is_configuration(&path) {
            Source::Configuration { path, yarn_site, nodes }
        } else if nodes.is_empty() && yarn_site.is_none() {
            Source::Scene(path)
        } else {
            Source::Scene(path.clone()).read()?;
            return Err(Problem::new(format!(
                "{} is a scene, with a cluster of its own",
                path.display()
            ))
            .help("--nodes and --yarn-site go with a scheduler configuration"));
        };
        Launch { source, look: draw.prepare()?, size: draw.size, presenting: None }.run()
    }
}

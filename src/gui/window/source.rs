//! Where the scene in the window comes from.

use std::path::PathBuf;

use crate::{
    error::Result,
    scene::{NodeGroup, Scene},
};

#[derive(Clone, Debug)]
pub enum Source {
    /// A file or a bundled name.
    Scene(PathBuf),
    Configuration {
        path: PathBuf,
        yarn_site: Option<PathBuf>,
        nodes: Vec<NodeGroup>,
    },
}

impl Source {
    pub fn read(&self) -> Result<Scene> {
        match self {
            Self::Scene(name) => Scene::open(name),
            Self::Configuration { path, yarn_site, nodes } => {
                config::import(path, yarn_site.as_deref(), nodes)
            }
        }
    }

    pub fn name(&self) -> String {
        let (Self::Scene(path) | Self::Configuration { path, .. }) = self;
        path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into()
    }
}

pub mod config {
    use super::*;
    pub fn is_configuration(_path: &std::path::Path) -> bool {
        false
    }
    pub fn import(
        _: &std::path::Path,
        _: Option<&std::path::Path>,
        _: &[NodeGroup],
    ) -> Result<Scene> {
        todo!()
    }
    pub fn parse_nodes(_: &str) -> Result<NodeGroup, String> {
        todo!()
    }
}

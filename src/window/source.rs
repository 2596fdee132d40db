//! Where the scene in the window comes from.

use std::path::PathBuf;

use yarnscope_core::{
    error::Result,
    scene::{Release, Scene},
};
use yarnscope_operator::{
    config,
    config::{ClusterOptions, ReleaseOption},
    load, snapshot,
};
use yarnscope_words::Language;

#[derive(Clone)]
pub enum Source {
    /// A file or a bundled name.
    Scene(PathBuf),
    /// The same, played as this release whatever it says.
    SceneAs(PathBuf, Release),
    /// Or a snapshot. `language` is that of its warnings.
    Configuration { path: PathBuf, cluster: ClusterOptions, language: Language },
}

impl Source {
    #[cfg_attr(
        target_family = "wasm",
        expect(dead_code, reason = "only the command line names a release")
    )]
    pub fn scene(name: PathBuf, release: ReleaseOption) -> Self {
        match release.hadoop {
            Some(release) => Self::SceneAs(name, release),
            None => Self::Scene(name),
        }
    }

    pub fn read(&self) -> Result<Scene> {
        match self {
            Self::Scene(name) => load::open(name),
            Self::SceneAs(name, release) => load::open_as(name, Some(*release)),
            Self::Configuration { path, cluster, language } if snapshot::is_named(path) => {
                Ok(snapshot::open(path, cluster, *language)?.into_scene())
            }
            Self::Configuration { path, cluster, language } => {
                config::import(path, cluster, *language)
            }
        }
    }

    pub fn name(&self) -> String {
        let (Self::Scene(path) | Self::SceneAs(path, _) | Self::Configuration { path, .. }) = self;
        path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into()
    }
}

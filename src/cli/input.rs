//! The argument of a command that takes a scene or an operator's file alike.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use yarnscope_core::{
    error::{Problem, Result},
    scene::{Scene, looks_like_scene},
    source::Source,
};
use yarnscope_host::files;
use yarnscope_operator::{
    config,
    config::{ClusterOptions, ReleaseOption, looks_like_configuration},
    load, snapshot,
};
use yarnscope_words::Language;

pub enum Input {
    /// A file or standard input. It is read once, since it may be a pipe.
    Text(Arc<Source>),
    /// A bundled scene, a snapshot, or a mistake.
    Name(PathBuf),
}

impl Input {
    pub fn read(name: &Path) -> Result<Self> {
        if name == Path::new("-") || name.exists() && !name.is_dir() {
            files::read_or_stdin(name).map(Self::Text)
        } else {
            Ok(Self::Name(name.into()))
        }
    }

    /// For an input that is not a configuration. It prints nothing.
    pub fn into_plain_scene(self, release: ReleaseOption) -> Result<Scene> {
        match self {
            Self::Text(source) => load::from_source(source, release.hadoop),
            Self::Name(name) => load::open_as(&name, release.hadoop),
        }
    }

    /// Prints the warnings too.
    pub fn into_scene(self, cluster: &ClusterOptions, language: Language) -> Result<Scene> {
        let has_cluster = cluster.is_given();
        let scene = match self {
            Self::Text(source)
                if looks_like_configuration(&source.text)
                    || has_cluster && !looks_like_scene(&source.text) =>
            {
                return open_configuration(&source, cluster, language);
            }
            Self::Name(name) if snapshot::is_named(&name) => {
                let scene = snapshot::open(&name, cluster, language)?.into_scene();
                scene.warnings.iter().for_each(Problem::print);
                return Ok(scene);
            }
            scene => scene.into_plain_scene(cluster.release)?,
        };
        scene.warnings.iter().for_each(Problem::print);
        if has_cluster {
            return Err(Problem::new(say!("input-scene-cluster-own", name = scene.name))
                .help(said!("input-nodes-yarn-site")));
        }
        Ok(scene)
    }
}

/// Imports a configuration on the cluster that the options give, and prints its warnings.
pub fn open_configuration(
    source: &Arc<Source>,
    cluster: &ClusterOptions,
    language: Language,
) -> Result<Scene> {
    let name = &source.name;
    if looks_like_scene(&source.text) {
        return Err(Problem::new(say!("input-scene-not-scheduler", name)));
    }
    let scene = config::import_source(source, cluster, language)?;
    if cluster.nodes.is_empty() && !config::reply::gives_nodes(source) {
        return Err(
            Problem::new(say!("queues-does-not-say", name)).help(said!("input-add-nodes-such"))
        );
    }
    scene.warnings.iter().for_each(Problem::print);
    Ok(scene)
}

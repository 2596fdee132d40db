//! Where the scene in the window comes from.

use std::path::PathBuf;

use yarnscope_core::{error::Result, scene::Scene};
use yarnscope_operator::{
    config::{ClusterOptions, ReleaseOption},
    evidence::{Evidence, Intake},
    load,
};
use yarnscope_words::Language;

#[derive(Clone)]
pub enum Source {
    /// A file, a folder or a bundled name.
    Scene(PathBuf, ReleaseOption),
    /// Whatever the command line takes, read together.
    Files(Vec<PathBuf>, ClusterOptions),
}

impl Source {
    pub fn read(&self) -> Result<Scene> {
        match self {
            Self::Scene(name, release) => load::open_as(name, release.hadoop),
            Self::Files(names, cluster) => scene_of(&evidence_in(names)?, cluster),
        }
    }

    pub fn path(&self) -> &PathBuf {
        match self {
            Self::Scene(path, _) => path,
            Self::Files(names, _) => &names[0],
        }
    }

    pub fn name(&self) -> String {
        self.path().file_name().unwrap_or(self.path().as_os_str()).to_string_lossy().into()
    }
}

pub fn evidence_in(names: &[PathBuf]) -> Result<Evidence> {
    let mut evidence =
        Evidence::read(names, &Intake { language: Language::of_reader(), ..Intake::default() })?;
    // A file that is not used stays on screen.
    evidence.warnings.iter_mut().for_each(|it| it.is_note = false);
    if names.len() > 1 && evidence.is_snapshot() {
        evidence.name = names[0].with_file_name("snapshot").display().to_string();
    }
    Ok(evidence)
}

pub fn scene_of(evidence: &Evidence, cluster: &ClusterOptions) -> Result<Scene> {
    evidence.require_nodes(cluster)?;
    evidence.to_scene(cluster, Language::of_reader())
}

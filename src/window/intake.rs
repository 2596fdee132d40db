//! What is dropped, pasted or chosen: something to put on stage, or only to explain.

use std::path::{Path, PathBuf};

use yarnscope_core::{
    error::{Problem, Result},
    scene::Scene,
};
use yarnscope_host::files;
use yarnscope_operator::config::ClusterOptions;

use super::source::{evidence_in, scene_of};

/// The page gives it the same name.
const PASTED_NAME: &str = "pasted text";

pub enum Route {
    Open(Box<Scene>),
    /// With the name of what needs them.
    AskForNodes(String),
    Explain,
}

#[cfg(not(target_family = "wasm"))]
pub fn pasted(text: String) -> Vec<PathBuf> {
    use std::sync::atomic::{AtomicU32, Ordering};
    // The scene on stage may be an earlier paste, which Explain reads again.
    static COUNT: AtomicU32 = AtomicU32::new(1);
    let path =
        Path::new(&format!("paste-{}", COUNT.fetch_add(1, Ordering::Relaxed))).join(PASTED_NAME);
    files::keep(&path, text.into_bytes());
    vec![path]
}

pub fn is_pasted(name: &Path) -> bool {
    name.ends_with(PASTED_NAME)
}

pub fn route(names: &[PathBuf], cluster: &ClusterOptions) -> Result<Route> {
    // A pipe could hold up the window for ever.
    names.iter().try_for_each(|name| files::refuse_special(name))?;
    let evidence = evidence_in(names)?;
    if evidence.unknown.is_some() && is_pasted(&names[0]) {
        // A clipboard may hold anything, so none of it is quoted.
        return Err(Problem::new(said!("intake-no-scene-scheduler")));
    }
    let has_job = evidence.job.is_some() && evidence.nodes.is_none() && !evidence.is_scene();
    if cluster.nodes.is_empty() && !evidence.is_snapshot() && (evidence.lacks_nodes() || has_job) {
        let name = evidence.queues.as_ref().map_or(&names[0], |queues| &queues.path);
        return Ok(Route::AskForNodes(name.file_name().unwrap_or_default().display().to_string()));
    }
    match scene_of(&evidence, cluster) {
        Ok(scene) => Ok(Route::Open(scene.into())),
        Err(problem) if evidence.is_scene() || evidence.unknown.is_some() => Err(problem),
        Err(problem) if evidence.queues.is_some() && !evidence.is_snapshot() => Err(problem),
        Err(_) => Ok(Route::Explain),
    }
}

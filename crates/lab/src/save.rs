//! A fork as a scene file.

use std::path::{Path, PathBuf};

use yarnscope_core::scene::{Run, Scene, Text};
use yarnscope_host::files;

/// A scene of `runs` alone. The script's captions and `Expect` steps spoke of other settings, so
/// they are left out, and the stage words the decisions itself.
pub fn fork_text<'a>(runs: impl Iterator<Item = &'a Run>) -> String {
    let untold = |run: &Run| Run {
        name: None,
        steps: run.steps.iter().filter(|step| !step.only_tells()).cloned().collect(),
        ..run.clone()
    };
    let title = Some(Text::of(message!("fork-what-if")));
    Scene { title, runs: runs.map(untold).collect(), ..Scene::default() }.to_ron()
}

fn stem(script: &Scene) -> String {
    let stem = Path::new(&script.name).file_stem().unwrap_or_default().to_string_lossy();
    stem.split("-fork").next().unwrap_or_default().to_owned()
}

/// A name beside the script's file that nothing has yet.
pub fn suggested_path(script: &Scene) -> PathBuf {
    let stem = stem(script);
    let numbered = (2..).map(|number: u32| format!("{stem}-fork-{number}.ron"));
    let names = std::iter::once(format!("{stem}-fork.ron")).chain(numbered);
    let mut paths = names.map(|name| Path::new(&script.name).with_file_name(name));
    paths.find(|path| !files::exists(path)).unwrap_or_default()
}

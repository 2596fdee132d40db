//! What the tests of several crates need.

pub mod mangle;
pub mod pictures;
pub mod random;
#[path = "../../../src/assets/scenes.rs"]
mod scenes;

use std::path::{Path, PathBuf};

use yarnscope_core::{error::Result, scene::Scene, source::Source};
use yarnscope_host::bundled;
use yarnscope_operator::load;

/// A file or a bundled scene, as the program opens it.
pub fn open(name: impl AsRef<Path>) -> Result<Scene> {
    bundled::hand_in(&scenes::BUNDLE);
    load::open(name.as_ref())
}

/// As [`open`], with `text` for the file `name`.
pub fn parse(name: &str, text: &str) -> Result<Scene> {
    bundled::hand_in(&scenes::BUNDLE);
    load::from_source(Source::read(name.into(), text.as_bytes())?, None)
}

/// The name and the text of each bundled scene.
pub fn bundled_scenes() -> &'static [(&'static str, &'static str)] {
    scenes::BUNDLE.scenes
}

/// A path below the project's `tests`.
pub fn sample(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap().join("tests").join(path)
}

/// Every scene that has Hadoop's trace beside it.
pub fn recordings() -> Vec<PathBuf> {
    let list = |folder: PathBuf| folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let files = list(sample("recordings")).flat_map(list);
    let mut scenes: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|it| it == "ron")).collect();
    scenes.sort();
    assert!(!scenes.is_empty());
    scenes
}

//! A fork as a scene file, and telling such a file from one that a person wrote.

use std::path::{Path, PathBuf};

use yarnscope_core::scene::{Run, Scene, Text};
use yarnscope_host::files;
use yarnscope_words::Language;

const MARK: &str = "// Saved by yarnscope, checksum";

/// FNV-1a, which unlike the standard library's hash is the same in every release.
fn first_line(body: &str) -> String {
    let step = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    format!("{MARK} {:08x}", body.bytes().fold(0x811c_9dc5, step))
}

/// A scene of `runs` alone. The script's captions and `Expect` steps spoke of other settings, so
/// they are left out, and the stage words the decisions itself.
pub fn fork_text<'a>(script: &Scene, runs: impl Iterator<Item = &'a Run>) -> String {
    let untold = |run: &Run| Run {
        name: None,
        steps: run.steps.iter().filter(|step| !step.only_tells()).cloned().collect(),
        ..run.clone()
    };
    let origin = stem(script);
    let title = Language::ALL.map(|language| {
        (
            language.code().into(),
            tr!(language, "What if: a fork of {origin}", "假设：{origin} 的一个分支"),
        )
    });
    let title = Some(Text::ByLanguage(title.into()));
    let body = Scene { title, runs: runs.map(untold).collect(), ..Scene::default() }.to_ron();
    format!("{}\n{body}", first_line(&body))
}

/// Whether `path` holds anything but a fork exactly as it was saved.
pub fn is_hand_written(path: &Path) -> bool {
    let is_ours =
        |text: &str| text.split_once('\n').is_some_and(|(first, body)| first == first_line(body));
    files::exists(path) && !files::read(path).is_ok_and(|source| is_ours(&source.text))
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

//! The files that a story is read from, named so as to tell nothing of the folders above them.

use std::path::{self, Path, PathBuf};

use yarnscope_core::{
    error::{Problem, Result},
    scene::Scene,
};
use yarnscope_host::files;

/// Above that of any file which a scene can name.
const LIMIT_MB: usize = 256;

pub struct StoryFiles {
    /// One of `files`, or a bundled name.
    pub story: String,
    pub files: Vec<(String, Vec<u8>)>,
}

pub fn gather(scene: &Scene) -> Result<StoryFiles> {
    // A snapshot's replies say much about the cluster that its scene does not need.
    if scene.top.is_none() {
        let story = String::from("snapshot.ron");
        return Ok(StoryFiles { files: vec![(story.clone(), scene.to_ron().into_bytes())], story });
    }
    let absolute = |path: &PathBuf| {
        let problem = |cause| Problem::new(format!("cannot read {}: {cause}", path.display()));
        path::absolute(path).map(|path| files::normalised(&path)).map_err(problem)
    };
    let names =
        names_below_common_folder(&scene.files.iter().map(absolute).collect::<Result<Vec<_>>>()?);
    let own = scene.files.iter().position(|path| path == Path::new(&scene.name));
    let story = own.map_or(&scene.name, |index| &names[index]).clone();
    let read = |(name, path): (String, &PathBuf)| Ok((name, files::read_bytes(path, LIMIT_MB)?));
    let files = names.into_iter().zip(&scene.files).map(read).collect::<Result<_>>()?;
    Ok(StoryFiles { story, files })
}

fn names_below_common_folder(paths: &[PathBuf]) -> Vec<String> {
    let holds_all = |folder: &&Path| paths.iter().all(|path| path.starts_with(folder));
    let common = paths.first().and_then(|path| path.ancestors().skip(1).find(holds_all));
    let name = |path: &PathBuf| {
        let parts = path.iter().skip(common.map_or(0, |folder| folder.iter().count()));
        parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
    };
    paths.iter().map(name).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_keep_only_what_tells_the_files_apart() {
        let names = |paths: &[&str]| {
            names_below_common_folder(&Vec::from_iter(paths.iter().map(PathBuf::from)))
        };
        assert_eq!(names(&["/home/me/talk/story.ron"]), ["story.ron"]);
        assert_eq!(
            names(&["/home/me/talk/story.ron", "/home/me/art/logo.png"]),
            ["talk/story.ron", "art/logo.png"]
        );
    }
}

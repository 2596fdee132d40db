//! A hidden folder in which a recording is made. It goes when dropped, so a failure leaves nothing.

use std::{
    fs::{self, File},
    io,
    path::{self, Path, PathBuf},
};

use tempfile::TempDir;
use yarnscope_core::error::{Problem, Result};
pub use yarnscope_host::output::cannot_write;
use yarnscope_host::output::{Delivery, Written};

pub struct Draft(TempDir);

impl Draft {
    /// A draft on the disk of `path`, so that a rename can put it there.
    pub fn beside(path: &Path) -> Result<Self> {
        let absolute = path::absolute(path).map_err(|cause| cannot_write(path, cause))?;
        Self::inside(absolute.parent().unwrap_or(&absolute), path)
    }

    /// `goal` is the name for errors.
    pub fn inside(folder: &Path, goal: &Path) -> Result<Self> {
        let draft = tempfile::Builder::new().prefix(".yarnscope-").tempdir_in(folder);
        draft.map(Self).map_err(|cause| match cause.kind() {
            io::ErrorKind::NotFound => {
                cannot_write(goal, say!("draft-there-no-folder", folder = folder.display()))
            }
            // The full message would name the draft, of which the user knows nothing.
            kind => cannot_write(goal, kind),
        })
    }

    pub fn folder(&self) -> &Path {
        self.0.path()
    }

    pub fn path_of(&self, name: &str) -> PathBuf {
        self.folder().join(name)
    }

    /// Moves each named file of the draft to its path, once all of them are safely on disk.
    pub fn publish(self, files: &[(String, PathBuf)]) -> Result<Written> {
        for (name, path) in files {
            let file = File::options().write(true).open(self.path_of(name));
            file.and_then(|file| file.sync_all()).map_err(|cause| cannot_write(path, cause))?;
        }
        let mut delivery = Delivery::default();
        for (index, (name, path)) in files.iter().enumerate() {
            if let Err(problem) = delivery.move_in(&self.path_of(name), path) {
                delivery.finish().warn();
                return Err(self.rescue(&files[index..], problem));
            }
        }
        Ok(delivery.finish())
    }

    /// Keeps finished files that cannot take their places, as on Windows while a player holds
    /// the earlier video.
    fn rescue(self, files: &[(String, PathBuf)], problem: Problem) -> Problem {
        let kept = files.iter().filter_map(|(name, path)| {
            let extension = path.extension().unwrap_or_default().display();
            let names =
                (1..).map(|number: u32| path.with_extension(format!("new-{number}.{extension}")));
            let free = names.into_iter().find(|name| name.symlink_metadata().is_err())?;
            fs::rename(self.path_of(name), &free).ok().map(|()| free.display().to_string())
        });
        match kept.collect::<Vec<_>>().join(", ") {
            kept if kept.is_empty() => problem,
            kept => problem.help(say!("draft-finished-recording-kept", kept)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_finished_file_that_cannot_take_its_place_is_kept_beside_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("talk.mp4");
        let draft = Draft::beside(&path).unwrap();
        fs::write(draft.path_of("video"), "finished").unwrap();
        fs::create_dir(&path).unwrap();
        let problem = draft.publish(&[("video".into(), path)]).unwrap_err();
        assert!(problem.help.unwrap().ends_with("talk.new-1.mp4"));
        assert_eq!(fs::read_to_string(folder.path().join("talk.new-1.mp4")).unwrap(), "finished");
    }
}

//! A hidden folder in which a recording is made. It goes when dropped, so a failure leaves nothing.

use std::{
    fmt::Display,
    fs::{self, File},
    io,
    path::{self, Path, PathBuf},
};

use tempfile::TempDir;

use crate::error::{Problem, Result};

pub struct Draft(TempDir);

pub fn cannot_write(path: &Path, cause: impl Display) -> Problem {
    Problem::new(format!("cannot write {}: {cause}", path.display()))
}

/// Only a file gives way to a file.
pub fn check_replaceable(path: &Path) -> Result<()> {
    match fs::metadata(path) {
        Ok(found) if found.is_dir() => Err(cannot_write(path, "it is a folder")),
        Ok(found) if !found.is_file() => Err(cannot_write(path, "it is not an ordinary file")),
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(cannot_write(path, cause)),
        _ => Ok(()),
    }
}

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
                cannot_write(goal, format_args!("there is no folder {}", folder.display()))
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
    pub fn publish(self, files: &[(&str, PathBuf)]) -> Result<Vec<PathBuf>> {
        for (name, path) in files {
            let file = File::options().write(true).open(self.path_of(name));
            file.and_then(|file| file.sync_all()).map_err(|cause| cannot_write(path, cause))?;
        }
        for (name, path) in files {
            fs::rename(self.path_of(name), path).map_err(|cause| cannot_write(path, cause))?;
        }
        Ok(files.iter().map(|(_, path)| path.clone()).collect())
    }
}

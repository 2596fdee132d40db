//! The one rule for every file that yarnscope writes. An input is never written over. A file that
//! yarnscope did not write, or that has been edited since, is kept beside the new one as `NAME.bak`.

#![cfg_attr(
    target_family = "wasm",
    allow(clippy::disallowed_methods, reason = "a browser downloads")
)]

mod draft;
mod ledger;
#[cfg(test)]
mod tests;

use std::{
    collections::BTreeSet,
    fmt::Display,
    fs, io, iter,
    path::{self, Path, PathBuf},
    sync::{Mutex, PoisonError},
};

use yarnscope_core::error::{Problem, Result};

pub use self::draft::{draft_beside, write_whole};
use self::ledger::Ledger;
use crate::files;

static INPUTS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// Makes `path` an input, as reading it through `files` does.
pub fn spare(path: &Path) {
    INPUTS.lock().unwrap_or_else(PoisonError::into_inner).extend(path.canonicalize());
}

pub fn cannot_write(path: &Path, cause: impl Display) -> Problem {
    Problem::new(say!("output-cannot-write", path = path.display(), cause))
}

fn refuse_input(path: &Path) -> Result<()> {
    if INPUTS.lock().unwrap_or_else(PoisonError::into_inner).contains(&real(path)) {
        let message = say!("output-one-files-being", path = path.display());
        return Err(Problem::new(message).help(said!("output-write-another-name")));
    }
    Ok(())
}

/// Fails if a finished file could not be moved to `path`, so that long work need not start.
pub fn check(path: &Path) -> Result<()> {
    match fs::metadata(path) {
        Ok(found) if found.is_dir() => Err(cannot_write(path, said!("output-folder"))),
        Ok(found) if !found.is_file() => Err(cannot_write(path, said!("output-not-ordinary-file"))),
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(cannot_write(path, cause)),
        _ => refuse_input(path),
    }
}

/// Whether `path` holds something that yarnscope did not leave there.
pub fn is_foreign(path: &Path) -> bool {
    Delivery::default().is_foreign(&real(path))
}

/// Through any links, so that a link stays a link.
fn real(path: &Path) -> PathBuf {
    let in_real_folder = || {
        let whole = path::absolute(path).ok()?;
        Some(whole.parent()?.canonicalize().ok()?.join(whole.file_name()?))
    };
    path.canonicalize().ok().or_else(in_real_folder).unwrap_or_else(|| path.into())
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<Written> {
    let mut delivery = Delivery::default();
    delivery.write(path, bytes)?;
    Ok(delivery.finish())
}

/// Writes to `output`, or else to standard output.
pub fn write_or_print(output: Option<&Path>, text: &str) -> Result<()> {
    match output.filter(|output| *output != Path::new("-")) {
        Some(output) => write(output, text.as_bytes()).map(|written| written.warn()),
        None => files::to_stdout(|out| out.write_all(text.as_bytes())),
    }
}

/// As [`write`], for a new edition of the file that is there. It stays whose it was.
pub fn revise(path: &Path, bytes: &[u8]) -> Result<Written> {
    let (mut delivery, was_foreign) = (Delivery::default(), is_foreign(path));
    delivery.write(path, bytes)?;
    if was_foreign {
        delivery.ledger.forget(&real(path));
    }
    Ok(delivery.finish())
}

#[derive(Debug, Default, PartialEq)]
pub struct Written {
    pub paths: Vec<PathBuf>,
    /// Each earlier file that was kept, and its copy.
    pub kept: Vec<(PathBuf, PathBuf)>,
}

impl Written {
    pub fn warning(&self) -> Option<Problem> {
        const MOST_NAMED: usize = 5;
        let line = |(path, copy): &(PathBuf, PathBuf)| {
            let (name, copy) = (path.display(), copy.display());
            say!("output-earlier-kept", name, copy)
        };
        let mut lines: Vec<String> = self.kept.iter().take(MOST_NAMED).map(line).collect();
        if let more @ 1.. = self.kept.len() - lines.len() {
            lines.push(say!("output-more-files-kept", more));
        }
        (!lines.is_empty()).then(|| Problem::new(lines.join("\n")).warning())
    }

    pub fn warn(&self) {
        self.warning().iter().for_each(Problem::print);
    }
}

/// Files that are put in place one after another.
#[derive(Default)]
pub struct Delivery {
    ledger: Ledger,
    written: Written,
}

impl Delivery {
    /// Whole or not at all.
    pub fn write(&mut self, path: &Path, bytes: &[u8]) -> Result<()> {
        let failed = |cause| cannot_write(path, cause);
        // A rename would put a file in the place of a device or a pipe.
        if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
            return fs::write(path, bytes).map_err(failed);
        }
        refuse_input(path)?;
        let draft = draft::holding(&real(path), bytes).map_err(failed)?;
        self.move_in(&draft, path)
    }

    /// Renames the finished file `draft` to `path`.
    pub fn move_in(&mut self, draft: &Path, path: &Path) -> Result<()> {
        check(path)?;
        let (real, failed) = (real(path), |cause| cannot_write(path, cause));
        let digest = ledger::digest_of(draft).map_err(failed)?;
        let is_foreign = self.is_foreign(&real);
        if is_foreign && ledger::digest_of(&real).ok().as_ref() != Some(&digest) {
            let copy = free_name_beside(path);
            draft::copy_whole(path, &copy).map_err(|cause| cannot_write(&copy, cause))?;
            self.written.kept.push((path.into(), copy));
        }
        if let Ok(earlier) = fs::metadata(&real) {
            fs::set_permissions(draft, earlier.permissions()).map_err(failed)?;
        }
        draft::rename(draft, &real).map_err(failed)?;
        self.ledger.enter(&real, digest);
        self.written.paths.push(path.into());
        Ok(())
    }

    /// For what an earlier output had, and this one has not.
    pub fn clear_away(&mut self, path: &Path) -> Result<()> {
        check(path)?;
        let (real, failed) = (real(path), |cause| cannot_write(path, cause));
        if self.is_foreign(&real) {
            let copy = free_name_beside(path);
            fs::rename(path, &copy).map_err(failed)?;
            self.written.kept.push((path.into(), copy));
        } else {
            fs::remove_file(path).map_err(failed)?;
        }
        self.ledger.forget(&real);
        Ok(())
    }

    pub fn finish(self) -> Written {
        self.written
    }

    fn is_foreign(&mut self, real: &Path) -> bool {
        fs::metadata(real).is_ok_and(|found| found.is_file() && found.len() > 0)
            && !self.ledger.has(real)
    }
}

fn free_name_beside(path: &Path) -> PathBuf {
    let endings = iter::once("bak".into()).chain((2..).map(|number: u32| format!("{number}.bak")));
    let mut copies = endings.map(|ending: String| path.with_added_extension(ending));
    copies.find(|copy| copy.symlink_metadata().is_err()).unwrap_or_default()
}

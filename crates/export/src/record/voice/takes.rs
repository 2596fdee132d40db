//! The author's own voice: a folder of recordings, each named by its beat's number.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use yarnscope_core::error::{Problem, Result};

use super::sound::Sound;
use crate::record::Progress;

/// Other files, such as an editor's projects, may lie beside the takes.
const EXTENSIONS: [&str; 14] = [
    "wav", "mp3", "m4a", "flac", "ogg", "oga", "opus", "aac", "aif", "aiff", "caf", "wma", "webm",
    "mp4",
];
const HOW_TO_NAME: &str = "name each take by its number in `yarnscope script`, as in 007.wav";

pub struct Takes {
    folder: PathBuf,
    /// By the beat's index.
    files: BTreeMap<usize, PathBuf>,
}

impl Takes {
    pub fn list(folder: &Path, beat_count: usize) -> Result<Self> {
        let unreadable =
            |cause| Problem::new(format!("cannot read the takes in {}: {cause}", folder.display()));
        let paths = fs::read_dir(folder)
            .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut paths: Vec<PathBuf> = paths.map_err(unreadable)?;
        paths.sort();
        let mut files = BTreeMap::new();
        for path in paths {
            let Some(number) = number_of(&path) else { continue };
            yarnscope_host::output::spare(&path);
            let name = path.display();
            // The story has probably changed, and the other takes may be out of step too.
            if !(1..=beat_count).contains(&number) {
                let message = format!(
                    "{name} is for beat {number}, but the beats run from 1 to {beat_count}"
                );
                return Err(Problem::new(message).help(HOW_TO_NAME));
            }
            if let Some(other) = files.insert(number - 1, path.clone()) {
                return Err(Problem::new(format!(
                    "beat {number} has two takes: {} and {name}",
                    other.display()
                )));
            }
        }
        Ok(Self { folder: folder.into(), files })
    }

    pub fn has(&self, beat: usize) -> bool {
        self.files.contains_key(&beat)
    }

    pub fn sound_of(&self, beat: usize, scratch: &Path, progress: &Progress) -> Result<Sound> {
        let path = self.files.get(&beat).ok_or_else(|| {
            let message = format!("{} has no take {:03}", self.folder.display(), beat + 1);
            Problem::new(message).help(HOW_TO_NAME)
        })?;
        Sound::prepare(
            path,
            &path.display().to_string(),
            scratch.join(format!("take-{beat}")),
            progress,
        )
    }
}

/// `7.wav`, `007 the limit.m4a` and `beat-007.flac` are all for beat 7.
fn number_of(path: &Path) -> Option<usize> {
    let extension = path.extension()?;
    EXTENSIONS.iter().find(|known| extension.eq_ignore_ascii_case(known))?;
    let stem = path.file_stem()?.to_string_lossy();
    let mut numbers =
        stem.strip_prefix("beat-").unwrap_or(&stem).split(|mark: char| !mark.is_ascii_digit());
    numbers.next()?.parse().ok()
}

//! The author's own voice: a folder of recordings, each named by its beat's number.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use yarnscope_core::error::{Problem, Result};

use super::sound::{Sound, Trimmed};
use crate::record::Progress;

/// Other files, such as an editor's projects, may lie beside the takes.
const EXTENSIONS: [&str; 14] = [
    "wav", "mp3", "m4a", "flac", "ogg", "oga", "opus", "aac", "aif", "aiff", "caf", "wma", "webm",
    "mp4",
];

pub struct Takes {
    folder: PathBuf,
    /// By the beat's index.
    files: BTreeMap<usize, PathBuf>,
}

impl Takes {
    pub fn list(folder: &Path, beat_count: usize) -> Result<Self> {
        let unreadable =
            |cause| Problem::new(say!("takes-cannot-read-takes", folder = folder.display(), cause));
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
                let message = say!("takes-beat-but-beats", name, number, beat_count);
                return Err(Problem::new(message).help(said!("takes-name-each-take")));
            }
            if let Some(other) = files.insert(number - 1, path.clone()) {
                return Err(Problem::new(say!(
                    "takes-beat-two-takes",
                    number,
                    other = other.display(),
                    name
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
            let message = say!(
                "takes-no-take",
                folder = self.folder.display(),
                beat = format!("{:03}", beat + 1)
            );
            Problem::new(message).help(said!("takes-name-each-take"))
        })?;
        Trimmed::read(path, &path.display().to_string(), progress)?
            .keep(scratch.join(format!("take-{beat}")))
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

//! Notices when the scene's files are saved.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use yarnscope_host::files::{Stamp, stamp};

#[cfg(not(target_family = "wasm"))]
const POLL_PERIOD: std::time::Duration = std::time::Duration::from_millis(150);

/// A file as it was when this was made.
#[derive(Clone)]
pub struct Watched {
    path: PathBuf,
    stamp: Stamp,
}

impl Watched {
    pub fn new(path: &Path) -> Self {
        Self { path: path.into(), stamp: stamp(path) }
    }
}

/// Polls by path, which follows editors that save by renaming, and works on network drives.
#[derive(Default)]
pub struct Files {
    watched: Vec<Watched>,
    is_being_written: bool,
    pub is_saved: bool,
}

impl Files {
    /// Files that are already watched keep their stamps, so that no save is missed or seen twice.
    pub fn watch(&mut self, mut files: Vec<Watched>) {
        for file in &mut files {
            if let Some(known) = self.watched.iter().find(|known| known.path == file.path) {
                file.stamp = known.stamp;
            }
        }
        self.watched = files;
    }

    pub fn also_watch(&mut self, path: &Path) {
        if self.watched.iter().all(|known| known.path != path) {
            self.watched.push(Watched::new(path));
        }
    }

    /// Whether a save has just ended. A file is left alone until it has stopped changing.
    #[cfg_attr(
        target_family = "wasm",
        expect(dead_code, reason = "nothing saves a browser's files")
    )]
    fn poll(&mut self) -> bool {
        let mut has_changed = false;
        for file in &mut self.watched {
            let now = stamp(&file.path);
            has_changed |= std::mem::replace(&mut file.stamp, now) != now;
        }
        let has_ended = std::mem::replace(&mut self.is_being_written, has_changed) && !has_changed;
        self.is_saved |= has_ended;
        has_ended
    }
}

pub struct Watcher(Arc<Mutex<Files>>);

impl Watcher {
    /// Nothing saves a browser's files.
    #[cfg(target_family = "wasm")]
    pub fn start(_on_save: impl Fn()) -> Self {
        Self(Arc::default())
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn start(on_save: impl Fn() + Send + 'static) -> Self {
        let watcher = Self(Arc::default());
        let files = Arc::downgrade(&watcher.0);
        std::thread::spawn(move || {
            while let Some(watcher) = files.upgrade().map(Self) {
                if watcher.files().poll() {
                    on_save();
                }
                std::thread::sleep(POLL_PERIOD);
            }
        });
        watcher
    }

    pub fn files(&self) -> MutexGuard<'_, Files> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_save_in_several_moves_is_reported_once_when_it_has_ended() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("story.ron");
        std::fs::write(&path, "first").unwrap();
        let mut files = Files::default();
        files.watch(vec![Watched::new(&path)]);
        assert!(!files.poll());
        std::fs::remove_file(&path).unwrap();
        assert!(!files.poll());
        std::fs::write(&path, "the second").unwrap();
        assert_eq!([files.poll(), files.poll(), files.poll()], [false, true, false]);
    }
}

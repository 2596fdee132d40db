//! Files on a disk. A browser's is empty.

#![cfg_attr(target_family = "wasm", allow(clippy::disallowed_methods, reason = "this is the seam"))]

use std::{
    fs,
    io::{self, Read},
    path::{Path, PathBuf},
    time::SystemTime,
};

pub fn open(path: &Path) -> io::Result<impl Read + use<>> {
    match cfg!(target_family = "wasm") {
        true => Err(io::Error::other(said!("disk-page-does-not"))),
        false => fs::File::open(path),
    }
}

pub fn exists(path: &Path) -> bool {
    path.exists()
}

pub fn is_file(path: &Path) -> bool {
    path.is_file()
}

pub fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

pub fn identity(path: &Path) -> Option<PathBuf> {
    path.canonicalize().ok()
}

pub fn names_in(folder: &Path) -> impl Iterator<Item = String> + use<> {
    let entries = folder.read_dir().into_iter().flatten();
    entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok())
}

/// When a file was written and how long it is, or `None` while it is missing.
pub type Stamp = Option<(Option<SystemTime>, u64)>;

pub fn stamp(path: &Path) -> Stamp {
    fs::metadata(path).ok().map(|file| (file.modified().ok(), file.len()))
}

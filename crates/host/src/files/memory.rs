//! Files that are on no disk: what is pasted, and all that a browser is given.

use std::{
    collections::BTreeMap,
    path::{Component, Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
};

static FILES: Mutex<BTreeMap<PathBuf, Arc<[u8]>>> = Mutex::new(BTreeMap::new());

/// Makes `bytes` the file at `path` for the rest of this process.
pub fn keep(path: &Path, bytes: Vec<u8>) {
    FILES.lock().unwrap_or_else(PoisonError::into_inner).insert(normalised(path), bytes.into());
}

/// The file's own name, and its content.
pub fn find(path: &Path) -> Option<(PathBuf, Arc<[u8]>)> {
    let files = FILES.lock().unwrap_or_else(PoisonError::into_inner);
    let entry = |name: PathBuf| files.get(&name).map(|bytes| (name, bytes.clone()));
    let plain = normalised(path);
    if cfg!(not(target_family = "wasm")) {
        entry(plain)
    } else if path.starts_with("dropped") {
        // Each drop has a folder of its own, and a browser tells no folder of a loose file's.
        entry(plain).or_else(|| entry(path.iter().take(2).chain(path.file_name()).collect()))
    } else {
        // A published story is cut from its folders.
        (0..plain.iter().count()).find_map(|lost| entry(plain.iter().skip(lost).collect()))
    }
}

pub fn names_in(folder: &Path) -> Vec<String> {
    let (files, folder) =
        (FILES.lock().unwrap_or_else(PoisonError::into_inner), normalised(folder));
    let inside = files
        .keys()
        .filter(|_| folder.file_name().is_some())
        .filter_map(|path| path.strip_prefix(&folder).ok());
    let mut names =
        Vec::from_iter(inside.filter_map(|rest| Some(rest.iter().next()?.to_str()?.to_owned())));
    names.dedup();
    names
}

/// Without `.`, and without each `..` that has a folder before it.
pub fn normalised(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => drop(plain.pop()),
            part => plain.push(part),
        }
    }
    plain
}

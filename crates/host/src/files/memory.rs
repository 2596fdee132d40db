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
    let path = normalised(path);
    let entry = |name: PathBuf| files.get(&name).map(|bytes| (name, bytes.clone()));
    if cfg!(not(target_family = "wasm")) {
        return entry(path);
    }
    // A published story is cut from its folders, and a browser tells none of a dropped file's.
    let tails = (0..path.iter().count()).map(|lost| path.iter().skip(lost).collect());
    let dropped = path.file_name().filter(|_| path.iter().count() > 1);
    tails.chain(dropped.map(|name| Path::new("dropped").join(name))).find_map(entry)
}

pub fn names_in(folder: &Path) -> Vec<String> {
    let (files, folder) =
        (FILES.lock().unwrap_or_else(PoisonError::into_inner), normalised(folder));
    let is_inside =
        |path: &&PathBuf| path.parent() == Some(&folder) && folder.file_name().is_some();
    files
        .keys()
        .filter(is_inside)
        .filter_map(|path| Some(path.file_name()?.to_str()?.into()))
        .collect()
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

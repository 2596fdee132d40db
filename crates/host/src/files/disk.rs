//! Files on a disk. A browser's is empty.

#![cfg_attr(target_family = "wasm", allow(clippy::disallowed_methods, reason = "this is the seam"))]

use std::{
    fs,
    io::{self, Read, Write},
    path::{Path, PathBuf},
    time::SystemTime,
};

pub fn open(path: &Path) -> io::Result<impl Read + use<>> {
    match cfg!(target_family = "wasm") {
        true => Err(io::Error::other("the page does not have it; drop all the files together")),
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

/// Writes beside `path` and then renames, so that a failure keeps any earlier file.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let earlier = fs::metadata(path).ok();
    // A rename would put a file in the place of a device or a pipe.
    if earlier.as_ref().is_some_and(|earlier| !earlier.is_file()) {
        return fs::write(path, bytes);
    }
    // A link stays a link.
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    let mut file = draft_beside(&path)?;
    if let Some(earlier) = earlier {
        file.as_file().set_permissions(earlier.permissions())?;
    }
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

/// A copy that fails, as on a full disk, leaves nothing.
pub fn copy_whole(path: &Path, copy: &Path) -> io::Result<()> {
    let (mut original, mut draft) = (fs::File::open(path)?, draft_beside(copy)?);
    draft.as_file().set_permissions(original.metadata()?.permissions())?;
    io::copy(&mut original, draft.as_file_mut())?;
    draft.as_file().sync_all()?;
    Ok(draft.persist_noclobber(copy).map(drop)?)
}

/// A temporary file in `path`'s folder, with an ordinary file's permissions.
pub fn draft_beside(path: &Path) -> io::Result<tempfile::NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    tempfile::Builder::new()
        .prefix(".yarnscope-")
        .make_in(folder.unwrap_or(Path::new(".")), |draft| fs::File::create_new(draft))
}

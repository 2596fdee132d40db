//! Writing beside a file and then renaming, so that a failure leaves what was there.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::Path,
};

use tempfile::{NamedTempFile, TempPath};

/// A temporary file in `path`'s folder, with an ordinary file's permissions.
pub fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    tempfile::Builder::new()
        .prefix(".yarnscope-")
        .make_in(folder.unwrap_or(Path::new(".")), |draft| File::create_new(draft))
}

pub fn holding(path: &Path, bytes: &[u8]) -> io::Result<TempPath> {
    let mut file = draft_beside(path)?;
    if let Ok(earlier) = fs::metadata(path) {
        file.as_file().set_permissions(earlier.permissions())?;
    }
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file.into_temp_path())
}

/// For yarnscope's own files, such as a cache's, where there is nothing to keep.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    Ok(holding(path, bytes)?.persist(path)?)
}

/// A link may lead to another disk.
pub fn rename(draft: &Path, path: &Path) -> io::Result<()> {
    match fs::rename(draft, path) {
        Err(cause) if cause.kind() == io::ErrorKind::CrossesDevices => copy_whole(draft, path),
        outcome => outcome,
    }
}

/// A copy that fails, as on a full disk, leaves nothing.
pub fn copy_whole(path: &Path, copy: &Path) -> io::Result<()> {
    let (mut original, mut draft) = (File::open(path)?, draft_beside(copy)?);
    draft.as_file().set_permissions(original.metadata()?.permissions())?;
    io::copy(&mut original, draft.as_file_mut())?;
    draft.as_file().sync_all()?;
    Ok(draft.persist(copy).map(drop)?)
}

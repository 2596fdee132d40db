//! Writing that is whole or not at all.

use std::{
    io::{self, Write},
    path::Path,
};

use crate::error::{Problem, Result};

/// Writes beside `path` and then renames, so that a failure keeps any earlier file.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> io::Result<()> {
        let mut file = draft_beside(path)?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(path)?;
        Ok(())
    };
    write().map_err(|cause| Problem::new(format!("cannot write {}: {cause}", path.display())))
}

/// A temporary file in `path`'s folder, with an ordinary file's permissions.
pub fn draft_beside(path: &Path) -> io::Result<tempfile::NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    tempfile::Builder::new()
        .prefix(".yarnscope-")
        .make_in(folder.unwrap_or(Path::new(".")), |draft| std::fs::File::create_new(draft))
}

/// Runs `print` on buffered standard output. A closed pipe is not an error.
pub fn to_stdout(print: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = io::BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match print(&mut out).and_then(|()| out.flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Problem::new(format!("cannot write to standard output: {cause}")))
        }
        _ => Ok(()),
    }
}

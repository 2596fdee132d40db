//! Reading files, and printing. `output` writes them.
//!
//! This is the only way to a file for code that also runs in a browser, where there is no disk.

mod disk;
mod memory;
mod stream;

use std::{
    env, fs,
    io::{self, Read, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use yarnscope_core::{
    error::{Problem, Result},
    source::{MAX_FILE_MB, Source, bytes_from},
};

pub use self::{
    disk::{Stamp, stamp},
    memory::{keep, normalised},
    stream::{Stream, cannot_read},
};

/// Reads a text file of at most [`MAX_FILE_MB`].
pub fn read(path: &Path) -> Result<Arc<Source>> {
    read_up_to(path, MAX_FILE_MB)
}

pub fn read_up_to(path: &Path, limit_mb: usize) -> Result<Arc<Source>> {
    Source::decode(path.into(), &read_bytes(path, limit_mb)?)
}

fn open(path: &Path) -> Result<Box<dyn Read>> {
    if let Some((_, bytes)) = memory::find(path) {
        return Ok(Box::new(io::Cursor::new(bytes)));
    }
    match disk::open(path) {
        Ok(file) => {
            crate::output::spare(path);
            Ok(Box::new(file))
        }
        Err(cause) => Err(Problem::new(say!("ffmpeg-cannot-read", path = path.display(), cause))),
    }
}

pub fn read_bytes(path: &Path, limit_mb: usize) -> Result<Vec<u8>> {
    bytes_from(&path.display().to_string(), open(path)?, limit_mb)
}

pub fn is_folder(path: &Path) -> bool {
    disk::is_folder(path) || !memory::names_in(path).is_empty()
}

pub fn names_in(folder: &Path) -> impl Iterator<Item = String> + use<> {
    memory::names_in(folder).into_iter().chain(disk::names_in(folder))
}

pub fn exists(path: &Path) -> bool {
    memory::find(path).is_some() || disk::exists(path)
}

pub fn is_file(path: &Path) -> bool {
    memory::find(path).is_some() || disk::is_file(path)
}

/// The same under each of a file's names.
pub fn identity(path: &Path) -> Option<PathBuf> {
    memory::find(path).map(|(name, _)| name).or_else(|| disk::identity(path))
}

/// As [`read`], but `-` is standard input.
pub fn read_or_stdin(path: &Path) -> Result<Arc<Source>> {
    if path == Path::new("-") {
        Source::read(say!("files-standard-input").into(), io::stdin())
    } else {
        read(path)
    }
}

/// Runs `print` on buffered standard output. A closed pipe is not an error.
pub fn to_stdout(print: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = io::BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match print(&mut out).and_then(|()| out.flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Problem::new(say!("files-cannot-write-standard", cause)))
        }
        _ => Ok(()),
    }
}

pub fn print_json(value: &impl serde::Serialize) -> Result<()> {
    to_stdout(|out| {
        serde_json::to_writer_pretty(&mut *out, value)?;
        writeln!(out)
    })
}

/// Prints text that may hold colours, which only a terminal gets.
pub fn print_styled(text: &str) -> Result<()> {
    let mut bytes =
        anstream::AutoStream::new(Vec::new(), anstream::AutoStream::choice(&io::stdout()));
    to_stdout(|out| {
        bytes.write_all(text.as_bytes())?;
        out.write_all(&bytes.into_inner())
    })
}

/// A folder in the cache that the scripts also use.
pub fn cache_folder(name: &str) -> Result<PathBuf> {
    user_folder("XDG_CACHE_HOME", ".cache", name)
}

/// A folder for what should outlast the cache.
pub fn state_folder(name: &str) -> Result<PathBuf> {
    user_folder("XDG_STATE_HOME", ".local/state", name)
}

fn user_folder(variable: &str, in_home: &str, name: &str) -> Result<PathBuf> {
    let chosen = env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute());
    let root = chosen.or_else(|| Some(env::home_dir()?.join(in_home)));
    let root = root.ok_or_else(|| {
        Problem::new(said!("files-there-no-home")).help(said!("files-set-xdg-cache"))
    })?;
    Ok(root.join("yarnscope").join(name))
}

/// A pipe or a device.
pub fn is_special(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// For a file that a scene names. Reading a pipe or a device could wait for ever.
pub fn refuse_special(path: &Path) -> Result<()> {
    match is_special(path) {
        true => Err(Problem::new(say!("files-not-regular-file", path = path.display()))),
        false => Ok(()),
    }
}

//! Reading text however it was saved, and writing that is whole or not at all.
//!
//! This is the only way to a file for code that also runs in a browser, where there is no disk.

mod disk;
mod memory;

use std::{
    fs,
    io::{self, Read, Write},
    iter,
    path::{Path, PathBuf},
    sync::Arc,
};

use yarnscope_core::{
    error::{Problem, Result},
    source::{MAX_FILE_MB, Source, bytes_from, encoding_of},
};

pub use self::{
    disk::{Stamp, draft_beside, stamp},
    memory::{keep, normalised},
};

/// Reads a text file of at most [`MAX_FILE_MB`].
pub fn read(path: &Path) -> Result<Arc<Source>> {
    read_up_to(path, MAX_FILE_MB)
}

pub fn read_up_to(path: &Path, limit_mb: usize) -> Result<Arc<Source>> {
    Source::decode(path.into(), &read_bytes(path, limit_mb)?)
}

/// Enough of any file to tell what kind it is.
pub fn start_of(path: &Path) -> Result<String> {
    const START_BYTES: u64 = 8192;
    let bytes = bytes_from(&path.display().to_string(), open(path)?.take(START_BYTES), 1)?;
    Ok(encoding_of(&bytes).decode(&bytes).0.into_owned())
}

fn open(path: &Path) -> Result<Box<dyn Read>> {
    if let Some((_, bytes)) = memory::find(path) {
        return Ok(Box::new(io::Cursor::new(bytes)));
    }
    match disk::open(path) {
        Ok(file) => Ok(Box::new(file)),
        Err(cause) => Err(Problem::new(format!("cannot read {}: {cause}", path.display()))),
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
        Source::read("standard input".into(), io::stdin())
    } else {
        read(path)
    }
}

/// A failure keeps any earlier file. In a browser it is a download.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    disk::write(path, bytes)
        .map_err(|cause| Problem::new(format!("cannot write {}: {cause}", path.display())))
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

/// Writes to `output`, or else to standard output. It never writes over one of `inputs`.
pub fn write_or_print(output: Option<&Path>, inputs: &[PathBuf], text: &str) -> Result<()> {
    let Some(output) = output.filter(|output| *output != Path::new("-")) else {
        return to_stdout(|out| out.write_all(text.as_bytes()));
    };
    if let Ok(real) = output.canonicalize()
        && inputs.iter().any(|input| input.canonicalize().is_ok_and(|input| input == real))
    {
        let message = format!("{} is one of the files being read", output.display());
        return Err(Problem::new(message).help("write to another name"));
    }
    back_up(output, text)?;
    write_atomically(output, text.as_bytes())
}

/// The file about to be replaced may be an operator's own, with much that `replacement` lacks.
fn back_up(path: &Path, replacement: &str) -> Result<()> {
    let has_content = fs::metadata(path).is_ok_and(|found| found.is_file() && found.len() > 0);
    if !has_content || read(path).is_ok_and(|earlier| earlier.text == replacement) {
        return Ok(());
    }
    let endings = iter::once("bak".into()).chain((2..).map(|number: u32| format!("{number}.bak")));
    let mut copies = endings.map(|ending: String| path.with_added_extension(ending));
    let copy = copies.find(|copy| copy.symlink_metadata().is_err()).unwrap_or_default();
    let (name, copy_name) = (path.display(), copy.display());
    disk::copy_whole(path, &copy)
        .map_err(|cause| Problem::new(format!("cannot copy {name} to {copy_name}: {cause}")))?;
    Problem::new(format!("the earlier {name} is kept as {copy_name}")).warning().print();
    Ok(())
}

/// For a file that a scene names. Reading a pipe or a device could wait for ever.
pub fn refuse_special(path: &Path) -> Result<()> {
    match fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir()) {
        true => Err(Problem::new(format!("{} is not a regular file", path.display()))),
        false => Ok(()),
    }
}

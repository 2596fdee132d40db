//! A file or standard input that may be too large to hold, and may be gzipped.

use std::{
    io::{self, BufRead, BufReader, Read},
    path::{Path, PathBuf},
};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;
use yarnscope_core::error::{Problem, Result};

pub struct Stream {
    /// As the user gave it, or what standard input is called.
    pub path: PathBuf,
    /// What has been read so far.
    pub head: Vec<u8>,
    rest: Box<dyn Read>,
}

impl Stream {
    /// `-` is standard input.
    pub fn open(path: &Path) -> Result<Self> {
        let (path, raw): (PathBuf, Box<dyn Read>) = match path == Path::new("-") {
            true => (say!("files-standard-input").into(), Box::new(io::stdin())),
            false => (path.into(), with_progress(path, super::open(path)?)),
        };
        let mut raw = BufReader::with_capacity(1 << 16, raw);
        let start = raw.fill_buf().map_err(|cause| cannot_read(&path, &cause))?;
        let is_gzipped = start.starts_with(&[0x1f, 0x8b]);
        let rest: Box<dyn Read> =
            if is_gzipped { Box::new(MultiGzDecoder::new(raw)) } else { Box::new(raw) };
        Ok(Self { path, head: Vec::new(), rest })
    }

    /// Adds to `head` until it is longer than `limit_mb`, or the stream ends. Says whether it ended.
    pub fn fill(&mut self, limit_mb: usize) -> Result<bool> {
        let most = limit_mb << 20;
        let mut part = self.rest.by_ref().take((most + 1).saturating_sub(self.head.len()) as u64);
        part.read_to_end(&mut self.head).map_err(|cause| cannot_read(&self.path, &cause))?;
        Ok(self.head.len() <= most)
    }

    /// All of it, as UTF-8 if a byte-order mark names its encoding.
    pub fn into_text(self) -> impl Read {
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder
            .utf8_passthru(true)
            .strip_bom(true)
            .build(io::Cursor::new(self.head).chain(self.rest))
    }
}

pub fn cannot_read(path: &Path, cause: &io::Error) -> Problem {
    let problem = Problem::new(say!("source-cannot-read", name = path.display(), cause));
    match cause.kind() {
        io::ErrorKind::UnexpectedEof => problem.help(said!("stream-file-cut-off")),
        _ => problem,
    }
}

/// A large file shows its progress on a terminal.
#[cfg(not(target_family = "wasm"))]
fn with_progress(path: &Path, file: Box<dyn Read>) -> Box<dyn Read> {
    use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
    const SLOW_BYTES: u64 = 64 << 20;
    let Some((_, size @ SLOW_BYTES..)) = super::stamp(path) else { return file };
    let style = ProgressStyle::with_template("{wide_bar} {bytes}/{total_bytes}, {eta}");
    let bar = ProgressBar::new(size).with_style(style.expect("the template is valid"));
    Box::new(bar.with_finish(ProgressFinish::AndClear).wrap_read(file))
}

#[cfg(target_family = "wasm")]
fn with_progress(_: &Path, file: Box<dyn Read>) -> Box<dyn Read> {
    file
}

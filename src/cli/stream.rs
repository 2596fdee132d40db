//! A file or standard input that may be too large to hold, and may be gzipped.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read},
    path::{Path, PathBuf},
    sync::Arc,
};

use flate2::bufread::MultiGzDecoder;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use yarnscope_core::{
    error::{Problem, Result},
    source::Source,
};
use yarnscope_operator::snapshot::MAX_REPLY_MB;

const BUFFER_BYTES: usize = 1 << 18;
/// Smaller files are read before a bar could be seen.
const SLOW_BYTES: u64 = 64 << 20;

pub struct Stream {
    pub name: String,
    /// As `name`, but exact where that is not UTF-8.
    pub path: PathBuf,
    pub bytes: Box<dyn BufRead>,
}

impl Stream {
    /// `-` is standard input. A large file shows its progress on a terminal.
    pub fn open(path: &Path) -> Result<Self> {
        yarnscope_host::output::spare(path);
        let is_stdin = path == Path::new("-");
        let name = if is_stdin { say!("files-standard-input") } else { path.display().to_string() };
        let open = || -> io::Result<Box<dyn BufRead>> {
            let raw: Box<dyn Read> =
                if is_stdin { Box::new(io::stdin()) } else { with_progress(File::open(path)?)? };
            let mut bytes = BufReader::with_capacity(BUFFER_BYTES, raw);
            Ok(match bytes.fill_buf()?.starts_with(&[0x1f, 0x8b]) {
                true => {
                    Box::new(BufReader::with_capacity(BUFFER_BYTES, MultiGzDecoder::new(bytes)))
                }
                false => Box::new(bytes),
            })
        };
        let bytes = open().map_err(|cause| cannot_read(&name, &cause))?;
        Ok(Self { path: if is_stdin { name.clone().into() } else { path.into() }, name, bytes })
    }

    /// Adds to `head` until it is longer than `limit_mb`, or the stream ends. Says whether it ended.
    pub fn fill(&mut self, head: &mut Vec<u8>, limit_mb: usize) -> Result<bool> {
        let most = limit_mb << 20;
        let mut part = self.bytes.by_ref().take((most + 1).saturating_sub(head.len()) as u64);
        part.read_to_end(head).map_err(|cause| cannot_read(&self.name, &cause))?;
        Ok(head.len() <= most)
    }

    /// The whole of a reply that starts with `head`.
    pub fn into_reply(mut self, mut head: Vec<u8>) -> Result<Arc<Source>> {
        if !self.fill(&mut head, MAX_REPLY_MB)? {
            let name = self.name;
            return Err(Problem::new(say!(
                "stream-larger-than-limit",
                name,
                max_reply_mb = MAX_REPLY_MB
            ))
            .help(said!("stream-ask-less-ws")));
        }
        Ok(Source::new(self.path, String::from_utf8_lossy(&head).into_owned()))
    }
}

pub fn cannot_read(name: &str, cause: &io::Error) -> Problem {
    let problem = Problem::new(say!("source-cannot-read", name, cause));
    match cause.kind() {
        io::ErrorKind::UnexpectedEof => problem.help(said!("stream-file-cut-off")),
        _ => problem,
    }
}

fn with_progress(file: File) -> io::Result<Box<dyn Read>> {
    let size = file.metadata()?.len();
    if size < SLOW_BYTES {
        return Ok(Box::new(file));
    }
    let style = ProgressStyle::with_template("{wide_bar} {bytes}/{total_bytes}, {eta} left");
    let bar = ProgressBar::new(size).with_style(style.expect("the template is valid"));
    Ok(Box::new(bar.with_finish(ProgressFinish::AndClear).wrap_read(file)))
}

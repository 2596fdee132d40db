//! A text that the user gave, however it was saved.

use std::{io::Read, ops::Range, path::PathBuf, sync::Arc};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::error::{Problem, Result};

pub const MAX_FILE_MB: usize = 16;

/// A file's name, as the user gave it, and its text.
#[derive(Debug, PartialEq)]
pub struct Source {
    pub name: String,
    /// As `name`, but exact where that is not UTF-8.
    pub path: PathBuf,
    pub text: String,
}

impl Source {
    pub fn new(path: impl Into<PathBuf>, text: String) -> Arc<Self> {
        let path = path.into();
        Arc::new(Self { name: path.display().to_string(), path, text })
    }

    /// All of `reader`, up to [`MAX_FILE_MB`].
    pub fn read(path: PathBuf, reader: impl Read) -> Result<Arc<Self>> {
        let bytes = bytes_from(&path.display().to_string(), reader, MAX_FILE_MB)?;
        Self::decode(path, &bytes)
    }

    pub fn decode(path: PathBuf, bytes: &[u8]) -> Result<Arc<Self>> {
        let (text, encoding, is_damaged) = encoding_of(bytes).decode(bytes);
        let source = Self::new(path, text.into_owned());
        if is_damaged {
            let first = source.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            return Err(Problem::new(format!("this is not {} text", encoding.name()))
                .help("save the file as UTF-8")
                .discreetly_at(&source, first));
        }
        Ok(source)
    }

    /// The line and the column of a byte, both from 1.
    pub fn position(&self, byte: usize) -> (usize, usize) {
        let before = &self.text[..self.text.floor_char_boundary(byte)];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        (
            memchr::memchr_iter(b'\n', before.as_bytes()).count() + 1,
            before[line_start..].chars().count() + 1,
        )
    }

    /// The whole lines that hold these bytes, so that quoting them does not cost the whole file.
    pub(crate) fn lines_around(&self, bytes: &Range<usize>) -> Range<usize> {
        let start = self.text[..bytes.start].rfind('\n').map_or(0, |newline| newline + 1);
        start
            ..self.text[bytes.end..]
                .find('\n')
                .map_or(self.text.len(), |newline| bytes.end + newline + 1)
    }
}

/// The byte at a line and a column, both from 1.
pub fn byte_at(text: &str, line: usize, column: usize) -> usize {
    let line_start: usize =
        text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    let before = text[line_start..].chars().take(column.saturating_sub(1));
    line_start + before.map(char::len_utf8).sum::<usize>()
}

pub fn bytes_from(name: &str, reader: impl Read, limit_mb: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let most = limit_mb << 20;
    if let Err(cause) = reader.take(most as u64 + 1).read_to_end(&mut bytes) {
        return Err(Problem::new(format!("cannot read {name}: {cause}")));
    }
    if bytes.len() > most {
        return Err(Problem::new(format!("{name} is larger than the limit of {limit_mb} MB")));
    }
    Ok(bytes)
}

/// What the first bytes say. `Encoding::decode` lets a byte-order mark overrule this.
pub fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    let declared = || {
        let head = bytes.trim_ascii_start().strip_prefix(b"<?xml")?;
        let declaration = str::from_utf8(head.split(|byte| *byte == b'>').next()?).ok()?;
        let label = declaration.split_once("encoding")?.1.split(['"', '\'']).nth(1)?;
        // A declaration that can be read byte by byte is not in UTF-16, whatever it says.
        Some(Encoding::for_label(label.as_bytes())?.output_encoding())
    };
    match bytes {
        [1..=127, 0, ..] => UTF_16LE,
        [0, 1..=127, ..] => UTF_16BE,
        _ => declared().unwrap_or(UTF_8),
    }
}

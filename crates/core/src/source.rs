//! A text that the user gave, however it was saved.

use std::{io::Read, ops::Range, path::PathBuf, sync::Arc};

use encoding_rs::{Encoding, UTF_8};
use quick_xml::{encoding::detect_encoding, events::Event};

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
        // UTF-16 without its mark reads as UTF-8 that is half NULs.
        if is_damaged || bytes.iter().take(2).any(|byte| *byte == 0) && encoding == UTF_8 {
            let first = source.text.find([char::REPLACEMENT_CHARACTER, '\0']).unwrap_or(0);
            return Err(Problem::new(say!("source-not-text", name = encoding.name()))
                .help(said!("source-save-file-utf"))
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
        return Err(Problem::new(say!("source-cannot-read", name, cause)));
    }
    if bytes.len() > most {
        return Err(Problem::new(say!("source-larger-than-limit", name, limit_mb)));
    }
    Ok(bytes)
}

/// What a byte-order mark or an XML declaration says, and otherwise UTF-8.
pub fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    let mut reader = quick_xml::Reader::from_reader(bytes);
    let declared = match reader.read_event_into(&mut Vec::new()) {
        Ok(Event::Decl(declaration)) => declaration.encoder().map(Encoding::output_encoding),
        _ => None,
    };
    let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
    marked.or(declared).or(detect_encoding(bytes).map(|found| found.encoding())).unwrap_or(UTF_8)
}

//! The challenges that have been solved on this machine.

use std::path::PathBuf;

use yarnscope_core::error::Result;
use yarnscope_host::{files, output};

/// One empty file for each, named by its key's bytes, so that damage to one costs no other.
pub struct Progress {
    folder: Option<PathBuf>,
}

impl Progress {
    pub fn of_user() -> Self {
        Self { folder: files::state_folder("solved").ok() }
    }

    fn path(&self, key: &str) -> Option<PathBuf> {
        let spelt = |byte: u8| {
            if byte.is_ascii_alphanumeric() || byte == b'-' {
                char::from(byte).into()
            } else {
                format!("_{byte:02x}")
            }
        };
        Some(self.folder.as_ref()?.join(String::from_iter(key.bytes().map(spelt))))
    }

    pub fn has(&self, key: &str) -> bool {
        self.path(key).is_some_and(|path| files::is_file(&path))
    }

    pub fn add(&self, key: &str) -> Result<()> {
        let (Some(folder), Some(path)) = (&self.folder, self.path(key)) else { return Ok(()) };
        let written =
            std::fs::create_dir_all(folder).and_then(|()| output::write_whole(&path, b""));
        written.map_err(|cause| output::cannot_write(&path, cause))
    }
}

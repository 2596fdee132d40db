//! Checksums of what yarnscope has written, in one file of the cache for each folder.
//!
//! It holds no names. Where it is lost or cannot be written, the cost is a needless `.bak`.

use std::{
    collections::BTreeMap,
    ffi::OsStr,
    fs::{self, File},
    io::{self, BufRead, BufReader, Read, Seek, Write},
    path::{Path, PathBuf},
};

use sha2::{Digest, Sha256};

use crate::files;

/// The checksums of files' contents, by those of their names.
type Entries = BTreeMap<String, String>;

#[derive(Default)]
pub struct Ledger {
    /// By the file that holds them.
    read: BTreeMap<PathBuf, Entries>,
    /// Saved on drop. An empty checksum takes an entry out.
    changes: BTreeMap<PathBuf, Entries>,
}

fn short(hasher: Sha256) -> String {
    hasher.finalize()[..16].iter().map(|byte| format!("{byte:02x}")).collect()
}

pub fn digest_of(path: &Path) -> io::Result<String> {
    let (mut file, mut hasher) =
        (BufReader::with_capacity(1 << 16, File::open(path)?), Sha256::new());
    while let piece @ [_, ..] = file.fill_buf()? {
        hasher.update(piece);
        let length = piece.len();
        file.consume(length);
    }
    Ok(short(hasher))
}

/// The ledger's file for `path`, and the key there.
fn place_of(path: &Path) -> Option<(PathBuf, String)> {
    let digest = |name: &OsStr| short(Sha256::new_with_prefix(name.as_encoded_bytes()));
    let file = files::cache_folder("written").ok()?.join(digest(path.parent()?.as_os_str()));
    Some((file, digest(path.file_name()?)))
}

impl Ledger {
    /// Whether the file is just as it was entered.
    pub fn has(&mut self, path: &Path) -> bool {
        let Some((file, key)) = place_of(path) else { return false };
        let read = |file: &PathBuf| serde_json::from_slice(&fs::read(file).ok()?).ok();
        let entries =
            self.read.entry(file).or_insert_with_key(|file| read(file).unwrap_or_default());
        entries.get(&key).is_some_and(|entered| digest_of(path).is_ok_and(|now| now == *entered))
    }

    pub fn enter(&mut self, path: &Path, digest: String) {
        if let Some((file, key)) = place_of(path) {
            self.changes.entry(file).or_default().insert(key, digest);
        }
    }

    pub fn forget(&mut self, path: &Path) {
        self.enter(path, String::new());
    }
}

impl Drop for Ledger {
    fn drop(&mut self) {
        for (file, changes) in std::mem::take(&mut self.changes) {
            let _ = save(&file, changes);
        }
    }
}

/// Under a lock, since several recordings may go to one folder at once.
fn save(path: &Path, changes: Entries) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut file =
        File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    file.lock()?;
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    let mut entries: Entries = serde_json::from_slice(&bytes).unwrap_or_default();
    entries.extend(changes);
    entries.retain(|_, digest| !digest.is_empty());
    let bytes = serde_json::to_vec(&entries)?;
    file.rewind()?;
    file.write_all(&bytes)?;
    file.set_len(bytes.len() as u64)
}

//! Where the files that a scene names come from. Whoever opens the scene hands that in.

use std::{
    fmt,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{Origin, Run, Unmodelled};
use crate::{
    error::{Problem, Result},
    source::Source,
};

/// What is not overridden is missing.
pub trait Shelf: fmt::Debug + Sync {
    /// What an `Include` names.
    fn scene(&self, _folder: &Folder, name: &str) -> Result<Document> {
        Err(missing(name))
    }

    /// An image, or code.
    fn bytes(&self, _folder: &Folder, name: &str, _limit_mb: usize) -> Result<Vec<u8>> {
        Err(missing(name))
    }

    /// The number and the aspect of an image that somebody else draws.
    fn prepared_image(&self, _name: &str) -> Option<(u64, f32)> {
        None
    }

    /// Warnings for the author, who is not there when a page plays.
    fn typing_slips(&self, _scene: &Arc<Source>) -> Vec<Problem> {
        Vec::new()
    }

    /// Gives `run` the settings of the file that its `config` names, and checks it.
    fn configure(&self, name: &str, _run: &mut Run, _origin: &Origin) -> Result<Configured> {
        Err(missing(name))
    }
}

fn missing(name: &str) -> Problem {
    Problem::new(say!("shelf-scene-must-stand", name))
}

impl Default for &'static dyn Shelf {
    fn default() -> Self {
        #[derive(Debug)]
        struct Empty;
        impl Shelf for Empty {}
        &Empty
    }
}

pub struct Configured {
    pub document: Document,
    pub warnings: Vec<Problem>,
    pub unmodelled: Vec<Unmodelled>,
}

pub struct Document {
    pub source: Arc<Source>,
    pub folder: Folder,
    /// The same under each of a file's names.
    pub identity: PathBuf,
}

impl Document {
    pub fn of_file(source: Arc<Source>) -> Self {
        let folder = Folder::At(source.path.parent().unwrap_or(Path::new("")).into());
        Self { identity: source.path.clone(), folder, source }
    }
}

/// Where the files that a document names are looked for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Folder {
    #[default]
    Bundled,
    At(PathBuf),
}

impl Folder {
    pub fn path_of(&self, name: &str) -> Option<PathBuf> {
        match self {
            Self::Bundled => None,
            Self::At(folder) => Some(folder.join(name)),
        }
    }
}

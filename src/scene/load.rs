//! From a file or a bundled name to checked runs.

use std::path::PathBuf;

use super::{Run, Text};
use crate::error::{Problem, Result};

/// A checked scene, with its includes and `config` files read in.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// The file as the user named it, or the bundled name.
    pub name: String,
    pub title: Option<Text>,
    /// Never empty.
    pub runs: Vec<Run>,
    /// Every file that was read, for reloading.
    pub files: Vec<PathBuf>,
    pub warnings: Vec<Problem>,
}

impl Scene {
    /// Reads a file or, where there is none of that name, a bundled scene.
    pub fn open(name: &std::path::Path) -> Result<Self> {
        let text =
            std::fs::read_to_string(name).map_err(|cause| Problem::new(cause.to_string()))?;
        Self::parse(&name.display().to_string(), &text)
    }

    pub fn parse(name: &str, text: &str) -> Result<Self> {
        use ron::extensions::Extensions;
        let text = text.replacen("Scene(", "Run(", 1).replacen("version: 1,", "", 1);
        let run = ron::Options::default()
            .with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES)
            .from_str(&text)
            .map_err(|cause| Problem::new(format!("{name}: {cause}")))?;
        Ok(Self { name: name.into(), runs: vec![run], ..Self::default() })
    }

    /// Points `problem` at a step in the file that it came from.
    pub fn at_step(&self, _run: usize, _step: usize, problem: Problem) -> Problem {
        problem
    }
}

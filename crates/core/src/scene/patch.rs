//! A run as its few differences from another, which is what lets a what-if fit in a link.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use similar::{Algorithm, DiffTag};

use super::{Run, check_run, syntax::dialect};
use crate::error::{Problem, Result};

/// Changes to the lines of a run's RON.
#[derive(Debug, Serialize, Deserialize)]
pub struct Patch(
    /// Of the run that it was made against.
    u32,
    /// How many lines to keep, how many to drop, and what to put in their place.
    Vec<(usize, usize, String)>,
);

fn checksum(text: &str) -> u32 {
    Sha256::digest(text)[..3].iter().fold(0, |sum, byte| sum << 8 | u32::from(*byte))
}

impl Run {
    /// Every field, each on a line of its own.
    pub fn to_full_ron(&self) -> String {
        let style = ron::ser::PrettyConfig::new().indentor("").new_line("\n");
        dialect().to_string_pretty(self, style).expect("scene types are plain data")
    }

    /// Holds the run to the same limits as one in a file.
    pub fn from_full_ron(text: &str) -> Result<Self> {
        let run = dialect().from_str(text).map_err(|cause| Problem::new(cause.code.to_string()))?;
        check_run(&run).map(|()| run)
    }
}

impl Patch {
    pub fn between(script: &Run, fork: &Run) -> Self {
        let texts = [script, fork].map(Run::to_full_ron);
        let [old, new] = texts.each_ref().map(|text| Vec::from_iter(text.split_inclusive('\n')));
        let (mut changes, mut done) = (Vec::new(), 0);
        for step in similar::capture_diff_slices(Algorithm::Myers, &old, &new) {
            let (tag, dropped, added) = step.as_tag_tuple();
            if tag != DiffTag::Equal {
                changes.push((dropped.start - done, dropped.len(), new[added].concat()));
                done = dropped.end;
            }
        }
        Self(checksum(&texts[0]), changes)
    }

    pub fn apply(&self, script: &Run) -> Result<Run> {
        let old = script.to_full_ron();
        if checksum(&old) != self.0 {
            return Err(Problem::new(said!("patch-was-made-another")));
        }
        let (mut lines, mut new) = (old.split_inclusive('\n'), String::new());
        for (kept, dropped, added) in &self.1 {
            new.extend(lines.by_ref().take(*kept));
            lines.by_ref().take(*dropped).for_each(drop);
            new.push_str(added);
        }
        new.extend(lines);
        Run::from_full_ron(&new)
    }
}

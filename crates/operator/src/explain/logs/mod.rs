//! Messages, logs and the output of `yarn` commands, of any size and however they were pasted.

mod activated;
mod casebook;
mod catalogue;
mod commands;
mod message;
mod not_activated;
mod notices;
mod rejections;
mod scanner;
mod squeezed;
#[cfg(test)]
mod tests;

use std::io::{self, BufRead};

use yarnscope_core::scene::Am;
use yarnscope_words::Language;

use self::casebook::Casebook;
pub(super) use self::not_activated::without_diagnostics;
use super::Explanation;
use crate::snapshot::Resources;

/// What is known beside a message.
#[derive(Clone, Default)]
pub struct Clues {
    pub am: Option<Resources>,
    /// The cluster's size, when all of it is known to be in use.
    pub full_cluster_mb: Option<i64>,
}

impl Clues {
    pub fn of_am(am: Option<&Am>) -> Self {
        let am = am.map(|am| Resources::of_memory(am.memory_mb.into()));
        Self { am, full_cluster_mb: None }
    }
}

/// `None` when the log holds nothing that is known.
pub fn explain_log(
    log: impl BufRead,
    clues: Clues,
    language: Language,
) -> io::Result<Option<Explanation>> {
    let mut casebook = Casebook::new(clues, language);
    scanner::scan(log, &mut |entry, message| casebook.add(entry, message))?;
    Ok(casebook.close())
}

/// As [`explain_log`], for text at hand.
pub fn explain_pasted(text: &str, clues: Clues, language: Language) -> Option<Explanation> {
    explain_log(text.as_bytes(), clues, language).ok().flatten()
}

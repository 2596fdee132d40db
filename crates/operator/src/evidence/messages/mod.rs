//! Hadoop's messages, its clients' and the output of `yarn` commands, however they were pasted.

mod casebook;
mod catalogue;
mod commands;
mod message;
mod notices;
mod rejections;
mod scanner;
mod squeezed;
#[cfg(test)]
mod tests;
mod waits;

use yarnscope_words::Language;

pub use self::{
    casebook::{Casebook, only_accepted},
    scanner::{Scanner, has_any, has_phrase},
};
use super::Resources;
use crate::explain::Finding;

/// What is known beside a message.
#[derive(Clone, Default)]
pub struct Clues {
    pub am: Option<Resources>,
    /// The cluster's size, when all of it is known to be in use.
    pub full_cluster_mb: Option<i64>,
}

/// The last word in one app's diagnostics.
pub fn finding_in(diagnostics: &str, clues: Clues, language: Language) -> Option<Finding> {
    let (mut scanner, mut casebook) = (Scanner::default(), Casebook::new(clues, language));
    diagnostics.split_inclusive('\n').for_each(|line| scanner.push(line, &mut casebook));
    scanner.finish(&mut casebook);
    casebook.close(None)?.findings.pop()
}

//! Saved replies of the ResourceManager's web services, in JSON or XML.

mod apps;
mod books;
mod nodes;
mod queues;
#[cfg(test)]
mod tests;

use yarnscope_words::Language;

use super::{Clues, Explanation};
use crate::{config::Element, snapshot::Live};

/// `None` for a document that is no reply that `explain` knows.
pub fn explain_reply(document: &Element, clues: &Clues, language: Language) -> Option<Explanation> {
    (Live::read(document).map(|live| queues::explain(&live, language)))
        .or_else(|| apps::explain(document, clues, language))
        .or_else(|| nodes::explain(document, language))
}

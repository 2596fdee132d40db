//! Saved replies of the ResourceManager's web services, in JSON or XML.

mod apps;
mod books;
mod live;
mod nodes;
mod queues;
mod stand_ins;
#[cfg(test)]
mod tests;

pub use self::live::Live;
use super::{Clues, Explanation};
use crate::{config::Element, language::Language};

/// `None` for a document that is no reply that `explain` knows.
pub fn explain_reply(document: &Element, clues: &Clues, language: Language) -> Option<Explanation> {
    (Live::read(document).map(|live| queues::explain(&live, language)))
        .or_else(|| apps::explain(document, clues, language))
        .or_else(|| nodes::explain(document, language))
}

/// The elements that `is_wanted` picks, in the reply or in what `jq` has left of it.
fn find<'a>(element: &'a Element, is_wanted: &dyn Fn(&Element) -> bool) -> Vec<&'a Element> {
    match is_wanted(element) {
        true => vec![element],
        false => element.children.iter().flat_map(|child| find(child, is_wanted)).collect(),
    }
}

/// Whether the reply is the list `name`, which an empty one shows by nothing else.
fn is_list_of(document: &Element, name: &str) -> bool {
    document.name == name || document.child("").is_some_and(|outer| outer.child(name).is_some())
}

fn printable(owner: &Element, name: &str) -> Option<String> {
    let text = owner.text_of(name).filter(|text| !text.is_empty())?;
    Some(text.chars().take(400).map(|it| if it.is_control() { '?' } else { it }).collect())
}

/// A count, which Hadoop gives as -1 where there is none.
fn count(owner: &Element, name: &str) -> Option<i64> {
    owner.whole(name).filter(|count| *count >= 0).map(|count| count.min(i32::MAX.into()))
}

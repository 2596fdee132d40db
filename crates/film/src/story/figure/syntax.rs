//! What each character of some code is, for its colour.

use std::{cell::RefCell, collections::BTreeMap};

use serde::{Deserialize, Serialize};
use yarnscope_core::error::Result;

use crate::story::names;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Syntax {
    #[default]
    Plain,
    Comment,
    /// Tags and operators, which carry the least.
    Markup,
    Keyword,
    Name,
    Text,
    Number,
    /// The end of a property's name, which tells it from the others.
    Strong,
}

/// Each language's name, and the file extension by which `synoptic` knows it.
const LANGUAGES: [(&str, &str); 22] = [
    ("text", "txt"),
    ("log", "txt"),
    ("xml", "xml"),
    ("properties", "properties"),
    ("conf", "properties"),
    ("yaml", "yml"),
    ("json", "json"),
    ("toml", "toml"),
    ("shell", "sh"),
    ("bash", "sh"),
    ("sql", "sql"),
    ("java", "java"),
    ("scala", "scala"),
    ("kotlin", "kt"),
    ("python", "py"),
    ("rust", "rs"),
    ("ron", "rs"),
    ("go", "go"),
    ("c", "c"),
    ("cpp", "cpp"),
    ("javascript", "js"),
    ("typescript", "ts"),
];

/// The extension for a language's name, or for an extension.
pub fn extension_of(language: &str) -> Result<&'static str> {
    let language = language.to_ascii_lowercase();
    match LANGUAGES.iter().find(|(_, extension)| *extension == language) {
        Some((_, extension)) => Ok(extension),
        None => names::pick("language", &language, &LANGUAGES),
    }
}

/// By a language's extension and some code: one kind for each character of each line.
pub type Colourings = BTreeMap<String, Vec<Vec<Syntax>>>;

thread_local! {
    static KNOWN: RefCell<Option<Colourings>> = const { RefCell::new(None) };
}

/// Has `work` use these colourings, and gives them back with any that it has added. This is how a
/// page comes by them without a highlighter.
pub fn with_colourings<T>(known: Colourings, work: impl FnOnce() -> T) -> (T, Colourings) {
    KNOWN.set(Some(known));
    (work(), KNOWN.take().unwrap_or_default())
}

/// The lines hold no tabs.
pub fn classify(lines: &[String], extension: &str) -> Vec<Vec<Syntax>> {
    #[cfg(feature = "authoring")]
    let work_out = || super::highlighting::classify(lines, extension);
    #[cfg(not(feature = "authoring"))]
    let work_out =
        || Vec::from_iter(lines.iter().map(|line| vec![Syntax::Plain; line.chars().count()]));
    KNOWN.with_borrow_mut(|known| match known {
        Some(known) => known
            .entry(format!("{extension}\n{}", lines.join("\n")))
            .or_insert_with(work_out)
            .clone(),
        None => work_out(),
    })
}

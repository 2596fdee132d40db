//! What each character of some code is, for its colour.

use synoptic::{Highlighter, TokOpt};
use yarnscope_core::error::Result;

use crate::story::names;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
    let language = language.to_lowercase();
    match LANGUAGES.iter().find(|(_, extension)| *extension == language) {
        Some((_, extension)) => Ok(extension),
        None => names::pick("language", &language, &LANGUAGES),
    }
}

/// One kind for each character of each line. The lines hold no tabs.
pub fn classify(lines: &[String], extension: &str) -> Vec<Vec<Syntax>> {
    let mut highlighter = highlighter(extension);
    highlighter.run(lines);
    let kinds = |(index, line): (usize, &String)| {
        let spread = |token| {
            let (text, kind) = match token {
                TokOpt::Some(text, name) => (text, kind_named(&name)),
                TokOpt::None(text) => (text, Syntax::Plain),
            };
            std::iter::repeat_n(kind, text.chars().count())
        };
        let mut kinds: Vec<_> =
            highlighter.line(index, line).into_iter().flat_map(spread).collect();
        kinds.resize(line.chars().count(), Syntax::Plain);
        kinds
    };
    lines.iter().enumerate().map(kinds).collect()
}

fn highlighter(extension: &str) -> Highlighter {
    let mut highlighter = synoptic::from_extension(extension, 4).unwrap_or(Highlighter::new(4));
    if extension == "properties" {
        highlighter.keyword("comment", r"^\s*([#!].*)$");
        highlighter.keyword("key", r"^\s*([^\s=:#!]+)");
        highlighter.keyword("boolean", r"[=:\s](true|false|[\d.]+)\s*$");
    }
    highlighter
}

fn kind_named(name: &str) -> Syntax {
    match name {
        "comment" => Syntax::Comment,
        "tag" | "operator" => Syntax::Markup,
        "keyword" | "kw" | "macro" | "header" => Syntax::Keyword,
        "key" | "attribute" | "function" | "struct" | "table" | "namespace" => Syntax::Name,
        "string" | "character" => Syntax::Text,
        "digit" | "boolean" => Syntax::Number,
        _ => Syntax::Plain,
    }
}

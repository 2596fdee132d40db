//! Finds the keywords, names and comments of some code.

use synoptic::{Highlighter, TokOpt};

use super::Syntax;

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

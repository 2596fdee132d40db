//! The shape of a RON text with the place of each part. Serde forgets places, so this second
//! reading finds them, and only when there is something to point at.

use std::ops::Range;

use ron2::ast::{Expr, StructBody, StructField, TupleElement};

/// One step down from a value to a part of it.
#[derive(Clone, Debug, PartialEq)]
pub enum Key {
    /// A field of a struct, or a key of a map.
    Name(String),
    Index(usize),
}

impl From<&str> for Key {
    fn from(name: &str) -> Self {
        Self::Name(name.into())
    }
}

impl From<usize> for Key {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

#[derive(Debug)]
pub struct Outline {
    pub name: Option<String>,
    /// Where the field's name starts, or the value if it has none.
    pub start: usize,
    pub value: Range<usize>,
    pub parts: Vec<Outline>,
}

impl Outline {
    /// `ron2` recurses without a limit, so `text` must be one that `ron` has read or written.
    pub fn of(text: &str) -> Option<Self> {
        Some(Self::unnamed(ron2::ast::parse_document(text).ok()?.value.as_ref()?))
    }

    fn unnamed(expression: &Expr) -> Self {
        let fields = |fields: &[StructField]| {
            let part = |field: &StructField| {
                Self::named(&field.name.name, field.name.span.start_offset, &field.value)
            };
            fields.iter().map(part).collect()
        };
        let elements =
            |items: &[TupleElement]| items.iter().map(|item| Self::unnamed(&item.expr)).collect();
        let parts = match expression {
            Expr::Seq(list) => list.items.iter().map(|item| Self::unnamed(&item.expr)).collect(),
            Expr::Map(map) => (map.entries.iter())
                .map(|entry| {
                    let name = if let Expr::String(key) = &entry.key { &key.value } else { "" };
                    Self::named(name, entry.key.span().start_offset, &entry.value)
                })
                .collect(),
            Expr::Tuple(tuple) => elements(&tuple.elements),
            Expr::AnonStruct(body) => fields(&body.fields),
            Expr::Struct(named) => match &named.body {
                Some(StructBody::Fields(body)) => fields(&body.fields),
                Some(StructBody::Tuple(body)) => elements(&body.elements),
                None => Vec::new(),
            },
            _ => Vec::new(),
        };
        let span = expression.span();
        Self {
            name: None,
            start: span.start_offset,
            value: span.start_offset..span.end_offset,
            parts,
        }
    }

    fn named(name: &str, start: usize, value: &Expr) -> Self {
        Self { name: Some(name.into()), start, ..Self::unnamed(value) }
    }

    pub fn part(&self, key: &Key) -> Option<&Self> {
        match key {
            Key::Name(name) => self.parts.iter().find(|part| part.name.as_ref() == Some(name)),
            Key::Index(index) => self.parts.get(*index),
        }
    }

    /// The bytes of the part that `keys` lead to, or of the last one on the way that is written.
    /// Of a part that takes several lines, only the first line.
    pub fn locate(text: &str, keys: &[Key]) -> Range<usize> {
        Self::of(text).map_or(0..0, |outline| outline.find(text, keys))
    }

    /// The same in the text that this is the outline of.
    pub fn find(&self, text: &str, keys: &[Key]) -> Range<usize> {
        let mut found = self;
        for key in keys {
            let Some(part) = found.part(key) else { break };
            found = part;
        }
        let first_line = text[found.start..found.value.end].lines().next().unwrap_or("");
        found.start..found.start + first_line.len()
    }
}

//! XML and JSON as one kind of tree, since the ResourceManager says the same things in both.

use std::ops::Range;

use jsonc_parser::{ast::Value, common::Ranged};
use quick_xml::events::Event;

const MAX_XML_DEPTH: usize = 128;
const MAX_ENTITY_BYTES: usize = 64 << 20;

/// An XML element or attribute, or a JSON member. Each item of an array takes the array's name.
#[derive(Default)]
pub struct Element {
    pub name: String,
    pub text: String,
    pub children: Vec<Element>,
    /// Where it starts in the text.
    pub byte: usize,

    pub is_attribute: bool,
}

/// The cause, and the byte at fault. It quotes no value, since the file may hold secrets.
pub type Malformed = (String, usize);

impl Element {
    pub fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().rfind(|child| child.name == name)
    }

    pub fn text_of(&self, name: &str) -> Option<&str> {
        Some(self.child(name)?.text.trim())
    }

    pub fn number<T: std::str::FromStr>(&self, name: &str) -> Option<T> {
        self.text_of(name)?.parse().ok()
    }

    /// Tools that rewrite JSON may give a whole number a decimal point.
    pub fn whole(&self, name: &str) -> Option<i64> {
        self.number::<f64>(name).map(|number| number as i64)
    }

    /// With the text of the elements in it.
    pub fn whole_text(&self) -> String {
        let inner = self.children.iter().filter(|child| !child.is_attribute).map(Self::whole_text);
        std::iter::once(self.text.clone()).chain(inner).collect()
    }

    /// For a tree that was read with `bytes` put before its text.
    pub fn move_back(&mut self, bytes: usize) {
        self.byte = self.byte.saturating_sub(bytes);
        self.children.iter_mut().for_each(|child| child.move_back(bytes));
    }

    /// Reads XML. Entities declared in the text are expanded; nothing outside it is ever read.
    pub fn from_xml(text: &str) -> Result<Self, Malformed> {
        check_xml_size(text)?;
        let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
        match roxmltree::Document::parse_with_options(text, options) {
            Ok(document) => Ok(Self::of_xml(document.root_element())),
            Err(error) => Err(describe_xml(text, &error)),
        }
    }

    fn of_xml(node: roxmltree::Node) -> Self {
        let leaf = |name: &str, text: String, Range { start: byte, .. }| Self {
            name: name.into(),
            text,
            byte,
            ..Self::default()
        };
        let attributes = node.attributes().map(|each| Self {
            is_attribute: true,

            ..leaf(each.name(), each.value().into(), each.range())
        });
        let elements = node.children().filter(roxmltree::Node::is_element).map(Self::of_xml);
        let text = node.children().filter(roxmltree::Node::is_text).filter_map(|part| part.text());
        Self {
            children: attributes.chain(elements).collect(),
            ..leaf(node.tag_name().name(), text.collect(), node.range())
        }
    }

    pub fn from_json(text: &str) -> Result<Self, Malformed> {
        let parsed = jsonc_parser::parse_to_ast(text, &Default::default(), &Default::default())
            .map_err(|error| {
                (say!("element-not-valid-json", kind = error.kind()), error.range().start)
            })?;
        let mut document = Self::default();
        if let Some(value) = parsed.value {
            document.add_json("", 0, value);
        }
        Ok(document)
    }

    fn add_json(&mut self, name: &str, byte: usize, value: Value) {
        let mut child = Self { name: name.into(), byte, ..Self::default() };
        match value {
            Value::NullKeyword(_) => return,
            Value::Array(array) => {
                for item in array.elements {
                    self.add_json(name, item.range().start, item);
                }
                return;
            }
            Value::Object(object) => {
                for member in object.properties {
                    child.add_json(member.name.as_str(), member.range.start, member.value);
                }
            }
            Value::StringLit(text) => child.text = text.value.into_owned(),
            Value::NumberLit(number) => child.text = number.value.into(),
            Value::BooleanLit(flag) => child.text = flag.value.to_string(),
        }
        self.children.push(child);
    }
}

/// `roxmltree` recurses, and expands entities in memory, so a flat reading goes first.
fn check_xml_size(text: &str) -> Result<(), Malformed> {
    // The most references that `roxmltree` follows within one.
    const NESTED_REFERENCES: usize = 255;
    let mut reader = quick_xml::Reader::from_str(text);
    reader.config_mut().check_end_names = false;
    reader.config_mut().allow_dangling_amp = true;
    let mut depth = 0usize;
    loop {
        let start = reader.buffer_position() as usize;
        match reader.read_event() {
            Ok(Event::Start(_)) => depth += 1,
            Ok(Event::End(_)) => depth = depth.saturating_sub(1),
            Ok(Event::DocType(_)) => {
                let declarations = &text[start..reader.buffer_position() as usize];
                let copies = if declarations.contains('&') { NESTED_REFERENCES } else { 1 };
                let each = declarations.len() * copies;
                let has_deep_markup = declarations.matches('<').count() > 4 * MAX_XML_DEPTH;
                if has_deep_markup
                    || each.saturating_mul(text.matches('&').count()) > MAX_ENTITY_BYTES
                {
                    return Err((say!("element-xmls-entities-expand"), start));
                }
            }
            Ok(Event::Eof) | Err(_) => return Ok(()),
            Ok(_) => {}
        }
        if depth > MAX_XML_DEPTH {
            return Err((say!("element-xml-nested-past", max_xml_depth = MAX_XML_DEPTH), start));
        }
    }
}

fn describe_xml(text: &str, error: &roxmltree::Error) -> Malformed {
    use roxmltree::Error::{UnclosedRootNode, UnexpectedEndOfStream, UnknownEntityReference};
    let place = error.pos();
    let byte = yarnscope_core::source::byte_at(text, place.row as usize, place.col as usize);
    match error {
        UnclosedRootNode | UnexpectedEndOfStream => {
            (say!("element-xml-ends-before"), text.trim_end().len())
        }
        UnknownEntityReference(..) => (say!("element-xml-uses-unknown"), byte),
        // The parser would quote one byte of it.
        _ if let Some(letter) = text[byte..].chars().next().filter(|letter| !letter.is_ascii()) => {
            (say!("element-not-valid-xml", letter = format!("{:04X}", u32::from(letter))), byte)
        }
        _ => {
            let cause = error.to_string().replace(&format!(" at {place}"), "");
            (say!("element-not-valid-xml-2", cause), byte)
        }
    }
}

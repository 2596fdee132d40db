//! Changing single properties of Hadoop's XML, and nothing else of the text.

use std::{
    collections::{BTreeMap, HashMap},
    ops::Range,
    sync::Arc,
};

use quick_xml::escape::escape;
use roxmltree::{Document, Node, ParsingOptions};
use yarnscope_core::{
    error::{Problem, Result},
    source::Source,
};

use super::Element;

/// By full name. `None` takes the property out.
pub type Edits = BTreeMap<String, Option<String>>;

pub fn edited(source: &Arc<Source>, edits: &Edits) -> Result<String> {
    let text = source.text.as_str();
    let refusal = |cause: String, byte| Problem::new(cause).discreetly_at(source, byte);
    Element::from_xml(text).map_err(|(cause, byte)| refusal(cause, byte))?;
    let options = ParsingOptions { allow_dtd: true, ..Default::default() };
    let document = Document::parse_with_options(text, options).expect("it has just been read");
    let root = document.root_element();
    if !root.has_tag_name("configuration") {
        return Err(refusal(say!("xml-edit-root-not-configuration"), root.range().start));
    }
    let properties = root.descendants().filter(|node| node.has_tag_name("property"));
    let properties: Vec<(String, Node)> =
        properties.filter_map(|node| Some((name_of(node)?, node))).collect();
    let mut changes: Vec<(Range<usize>, String)> = Vec::new();
    let mut missing = edits.clone();
    for (name, node) in &properties {
        match edits.get(name) {
            Some(Some(value)) => {
                let Some(change) = new_value(*node, value) else { continue };
                changes.push(change);
                missing.remove(name);
            }
            Some(None) => changes.push((with_its_lines(text, node.range()), String::new())),
            None => {}
        }
    }

    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    // A new property follows the last one of its queue, or else of its parent, or of the file.
    let last_below: HashMap<&str, Node> = (properties.iter())
        .flat_map(|(name, node)| name.match_indices('.').map(|(dot, _)| (&name[..dot], *node)))
        .collect();
    let mut at_the_end = String::new();
    for (name, value) in missing.iter().filter_map(|(name, value)| Some((name, value.as_ref()?))) {
        let model = name.rmatch_indices('.').find_map(|(dot, _)| last_below.get(&name[..dot]));
        let [name, value] = [name, value].map(escape);
        let indent = model.map_or("  ", |node| indent_at(text, node.range().start));
        let inner = match model.map(|node| (node.first_element_child(), &text[node.range()])) {
            Some((Some(child), written)) if written.contains('\n') => {
                [newline, indent_at(text, child.range().start)].concat()
            }
            Some(_) => String::new(),
            None => [newline, "    "].concat(),
        };
        let last = if inner.is_empty() { String::new() } else { [newline, indent].concat() };
        let new = format!(
            "{indent}<property>{inner}<name>{name}</name>{inner}<value>{value}</value>{last}</property>{newline}"
        );
        match model {
            Some(node) => {
                let end = with_its_lines(text, node.range()).end;
                changes.push((end..end, new));
            }
            None => at_the_end += &new,
        }
    }
    if !at_the_end.is_empty() {
        changes.push(inside_the_end(root, &at_the_end));
    }

    changes.sort_by_key(|(bytes, _)| (bytes.start, bytes.end));
    let (mut whole, mut done) = (String::new(), 0);
    for (bytes, new) in changes {
        // A property within another, or one that an entity brings.
        let kept = text
            .get(done..bytes.start)
            .ok_or_else(|| refusal(say!("xml-edit-property-cannot-changed"), bytes.start))?;
        whole.extend([kept, &new]);
        done = bytes.end;
    }
    Ok(whole + &text[done..])
}

fn last_child<'a, 'b>(property: Node<'a, 'b>, tag: &str) -> Option<Node<'a, 'b>> {
    property.children().rfind(|node| node.has_tag_name(tag))
}

fn name_of(property: Node) -> Option<String> {
    let texts = |node: Node| {
        node.descendants().filter(Node::is_text).filter_map(|it| it.text()).collect::<String>()
    };
    let name =
        last_child(property, "name").map(texts).or(property.attribute("name").map(Into::into))?;
    Some(name.trim().into())
}

fn new_value(property: Node, value: &str) -> Option<(Range<usize>, String)> {
    let value = escape(value);
    match last_child(property, "value") {
        Some(node) => Some((node.range(), format!("<value>{value}</value>"))),
        None => Some((property.attribute_node("value")?.range_value(), value.into())),
    }
}

fn inside_the_end(root: Node, new: &str) -> (Range<usize>, String) {
    let (end, written) = (root.range().end, &root.document().input_text()[root.range()]);
    match written.rfind("</") {
        Some(tag) => (root.range().start + tag..root.range().start + tag, new.into()),
        None => (end - "/>".len()..end, format!(">\n{new}</configuration>")),
    }
}

/// The white space that a line starts with, if nothing else stands before `byte`.
fn indent_at(text: &str, byte: usize) -> &str {
    let before = text[..byte].trim_end_matches([' ', '\t']);
    if before.ends_with('\n') { &text[before.len()..byte] } else { "" }
}

/// Widens `bytes` to whole lines, where they have those to themselves.
fn with_its_lines(text: &str, bytes: Range<usize>) -> Range<usize> {
    let rest = text[bytes.end..].trim_start_matches([' ', '\t', '\r']);
    let start = bytes.start - indent_at(text, bytes.start).len();
    match rest.strip_prefix('\n').filter(|_| text[..start].ends_with('\n')) {
        Some(after) => start..text.len() - after.len(),
        None => bytes,
    }
}

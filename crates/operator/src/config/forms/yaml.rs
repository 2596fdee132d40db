//! YAML as the same kind of tree as JSON.

use std::{collections::HashMap, sync::LazyLock};

use regex::Regex;
use yaml_rust2::parser::{Event, Parser};

use super::{body_of, pattern};
use crate::config::element::{Element, Malformed};

const MAX_DEPTH: usize = 128;
const MAX_ALIASED_BYTES: usize = 16 << 20;

pub fn looks_like_yaml(text: &str) -> bool {
    static START: LazyLock<Regex> =
        LazyLock::new(|| pattern(r#"\A(?:---\s|(?:- +)?["']?[\w.:-]+["']?:(?:\s|\z))"#));
    !text.starts_with("HTTP/") && START.is_match(body_of(text).1)
}

/// A mapping or a list that has yet to end.
#[derive(Default)]
struct Open {
    element: Element,
    is_list: bool,
    /// Of a mapping, the key that waits for its value.
    key: Option<(String, usize)>,
}

impl Open {
    /// The name and the place of the value that starts at `byte`.
    fn next_child(&mut self, byte: usize) -> Element {
        let (name, byte) = self.key.take().unwrap_or((self.element.name.clone(), byte));
        Element { name, byte, ..Element::default() }
    }
}

/// An alias of a mapping or a list stays empty, since what it stands for has been read already.
pub fn parse(text: &str) -> Result<Element, Malformed> {
    let line_starts: Vec<usize> = text.match_indices('\n').map(|(at, _)| at + 1).collect();
    let byte_of = |mark: &yaml_rust2::scanner::Marker| {
        let line_start = mark.line().checked_sub(2).and_then(|line| line_starts.get(line));
        line_start.unwrap_or(&0) + mark.col()
    };
    let mut parser = Parser::new_from_str(text);
    let (mut top, mut outer) = (Open { is_list: true, ..Open::default() }, Vec::<Open>::new());
    let (mut anchored, mut aliased_bytes) = (HashMap::<usize, String>::new(), 0);
    loop {
        let (event, mark) = (parser.next_token()).map_err(|error| {
            (say!("yaml-not-valid-yaml", info = error.info()), byte_of(error.marker()))
        })?;
        let byte = byte_of(&mark);
        let scalar = match event {
            Event::StreamEnd => return Ok(top.element),
            Event::MappingStart(..) | Event::SequenceStart(..) => {
                let (element, is_list) =
                    (top.next_child(byte), matches!(event, Event::SequenceStart(..)));
                outer.push(std::mem::replace(&mut top, Open { element, is_list, key: None }));
                if outer.len() > MAX_DEPTH {
                    return Err((say!("yaml-yaml-nested-past", max_depth = MAX_DEPTH), byte));
                }
                continue;
            }
            Event::MappingEnd | Event::SequenceEnd => {
                let ended = std::mem::replace(&mut top, outer.pop().unwrap_or_default());
                match ended.is_list {
                    true => top.element.children.extend(ended.element.children),
                    false => top.element.children.push(ended.element),
                }
                continue;
            }
            // CloudFormation's `!Ref` and `!Sub` are filled in when the stack is made.
            Event::Scalar(text, _, _, Some(tag)) if tag.handle == "!" => {
                format!("{{{{ {text} }}}}")
            }
            Event::Scalar(text, _, 0, _) => text,
            Event::Scalar(text, _, anchor, _) => anchored.entry(anchor).or_insert(text).clone(),
            Event::Alias(anchor) => {
                let text = anchored.get(&anchor).cloned().unwrap_or_default();
                aliased_bytes += text.len();
                if aliased_bytes > MAX_ALIASED_BYTES {
                    return Err((say!("yaml-yamls-aliases-expand"), byte));
                }
                text
            }
            _ => continue,
        };
        if top.is_list || top.key.is_some() {
            let child = Element { text: scalar, ..top.next_child(byte) };
            top.element.children.push(child);
        } else {
            top.key = Some((scalar, byte));
        }
    }
}

//! Hadoop's XML as Hadoop reads it, slips and all.
//!
//! Its reader does not look at how tags nest. `<property>` forgets the name and the value, each
//! `<name>` or `<value>` replaces the last, and `</property>` sets whatever is then known.

use super::{Place, Reader, pattern, template_mark};
use crate::config::{
    element::{Element, Malformed},
    is_schedulers,
    notes::Kind,
    settings::java_trim,
};

const TAGS: [&str; 6] = ["name", "value", "final", "source", "tag", "description"];

/// The document, and whether the text is a run of properties without one root.
pub fn parse(text: &str) -> Result<(Element, bool), Malformed> {
    const OPENING: &str = "<configuration>";
    let malformed = match Element::from_xml(text) {
        Ok(document) => {
            let is_fragment = document.name == "property";
            return Ok((document, is_fragment));
        }
        Err(malformed) => malformed,
    };
    let loose = text.split_once("<configuration").map_or(text.into(), |(before, rest)| {
        // A root that never closes is a file cut short, whose end may matter.
        rest.split_once("</configuration")
            .map_or(String::new(), |(_, after)| [before, after].concat())
    });
    if !loose.contains("<property") {
        return Err(malformed);
    }
    let blank = |found: &regex::Captures| " ".repeat(found[0].len());
    let inside = pattern(r"<\?xml[^>]*>|</?configuration[^>]*>").replace_all(text, blank);
    match Element::from_xml(&format!("{OPENING}{inside}</configuration>")) {
        Ok(mut document) => {
            document.move_back(OPENING.len());
            Ok((document, true))
        }
        Err(_) if text.contains("<configuration") => Err(malformed),
        Err((cause, byte)) => Err((cause, byte.saturating_sub(OPENING.len()))),
    }
}

#[derive(Default)]
struct Known {
    name: Option<(String, usize)>,
    value: String,
    is_final: bool,
    open_properties: usize,
}

impl Reader<'_> {
    pub(super) fn add_xml(&mut self, document: &Element, place: Place) {
        self.visit(document, &mut Known::default(), place);
    }

    fn visit(&mut self, element: &Element, known: &mut Known, place: Place) {
        let is_text = TAGS.contains(&&*element.name) || element.is_attribute;
        if !is_text && template_mark(&element.text).is_some() {
            self.template_byte.get_or_insert(place(element.byte));
        }
        if let Some(why) = slip_in(element, known.open_properties > 0) {
            let key = key_in(element);
            if key.is_empty() || is_schedulers(&key) {
                self.settings.notes.explain(Kind::Tags, &key, why, place(element.byte));
            }
        }
        match &*element.name {
            "property" => {
                let open_properties = known.open_properties + 1;
                *known = Known { open_properties, ..Known::default() };
                element.children.iter().for_each(|child| self.visit(child, known, place));
                known.open_properties -= 1;
                if let Some((name, byte)) = &known.name {
                    self.add(name, &known.value, *byte, known.is_final);
                }
            }
            "name" | "value" if element.whole_text().is_empty() => {}
            "name" => {
                let text = element.whole_text();
                let name = if element.is_attribute { &text } else { java_trim(&text) };
                known.name = Some((name.into(), place(element.byte)));
            }
            "value" => known.value = element.whole_text(),
            "final" => known.is_final = element.text == "true",
            "include" if element.child("href").is_some() => {
                self.settings.notes.add(Kind::Included, "", place(element.byte));
            }
            _ => tags_in(element).for_each(|child| self.visit(child, known, place)),
        }
    }
}

fn tags_in(element: &Element) -> impl Iterator<Item = &Element> {
    element.children.iter().filter(|child| !child.is_attribute)
}

/// The key that was meant, under whatever tag. Empty if there is none.
fn key_in(element: &Element) -> String {
    let texts = element.children.iter().map(|child| child.text.trim());
    let mut candidates = texts.chain([&*element.name]);
    let key = candidates.find(|text| is_schedulers(text) && !text.contains(char::is_whitespace));
    key.or(element.text_of("name")).unwrap_or_default().into()
}

/// How many such tags are in a property, at any depth.
fn count(element: &Element, tag: &str) -> usize {
    let own = element.children.iter().filter(|child| child.name != "property");
    own.map(|child| if child.name == tag { 1 } else { count(child, tag) }).sum()
}

fn slip_in(element: &Element, is_in_property: bool) -> Option<String> {
    let tag = &element.name;
    if tag != "property" {
        let has_name = element.child("name").is_some() && !is_in_property;
        let is_outside = has_name && tag == "configuration" || is_schedulers(tag);
        return match (is_outside, has_name) {
            (true, _) => Some(say!("xml-outside-any-property")),
            (_, true) => Some(say!("xml-not-property-hadoop", tag)),
            _ => None,
        };
    }
    if element.child("property").is_some() {
        return Some(say!("xml-property-inside-another"));
    }
    let counts = ["name", "value"].map(|wanted| (wanted, count(element, wanted)));
    if let Some((wanted, _)) = counts.iter().find(|(_, count)| *count > 1) {
        return Some(say!("xml-second-one-property", wanted));
    }
    let (wanted, _) = counts.iter().find(|(_, count)| *count == 0)?;
    if let Some(Element { name: tag, .. }) =
        element.children.iter().find(|it| !TAGS.contains(&&*it.name))
    {
        return Some(say!("xml-not-hadoop-ignores", tag, wanted));
    }
    let has_content = !element.text.trim().is_empty()
        || element.text_of("value").is_some_and(|it| !it.is_empty());
    has_content.then(|| say!("xml-no-hadoop-ignores", wanted))
}

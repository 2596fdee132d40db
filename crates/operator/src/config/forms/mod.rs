//! The forms that people keep their settings in. The content says which it is, never the name.

mod lines;
mod pasted;
mod tree;
mod vendor;
mod xml;
mod yaml;

use std::sync::LazyLock;

use pasted::Pasted;
pub use pasted::body_of;
use regex::Regex;
use vendor::Layer;
use yarnscope_core::{
    error::{Problem, Result},
    scene::looks_like_scene,
};

use super::{
    element::{Element, Malformed},
    notes::Kind,
    settings::Settings,
};
use crate::evidence::replies::{self, Live};

/// Turns a byte of some part of the file into one of the file.
type Place<'a> = &'a dyn Fn(usize) -> usize;

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is a constant")
}

/// Whether the text has the look of an operator's file, as opposed to a scene or a log.
pub fn looks_like_configuration(text: &str) -> bool {
    static SETTING: LazyLock<Regex> = LazyLock::new(|| {
        pattern(concat!(
            r#"(?mR)^[^\p{L}\r\n]*(?:(?:export|ENV|e|D|property|name:|key:)[\s"']*)?"#,
            r#"yarn\.scheduler\.capacity\.[^\s=]+(?:\s*=|\s*:\s|\t| {2}|\s*\||\s*$)"#,
            r#"|(?:\.XML_|capacity-scheduler:)yarn\.scheduler\.|_CONF_yarn_scheduler_"#,
            r#"|<name>\s*yarn\.scheduler\.|["”]yarn\.scheduler\.capacity\.[^\s"”]+["”]\s*[:=]"#,
            r#"|[Cc]lassification["'”]?\s*:\s*["'“]?(?:capacity-scheduler|yarn-site)"#,
        ))
    });
    starts_as_document(body_of(text).1)
        || !looks_like_scene(text) && SETTING.is_match(&Pasted::of(text).text)
}

fn starts_as_document(text: &str) -> bool {
    let mut marks = text.chars().filter(|mark| !mark.is_whitespace());
    matches!((marks.next(), marks.next()), (Some('<' | '{'), _) | (Some('['), Some('{')))
}

/// Where a mark of Jinja, ERB or Go's templates stands.
fn template_mark(text: &str) -> Option<usize> {
    ["{{", "{%", "<%"].into_iter().filter_map(|mark| text.find(mark)).min()
}

/// Puts all that the file holds into `settings`.
pub fn read(settings: &mut Settings) -> Result<()> {
    let source = settings.source().clone();
    let mut reader = Reader { settings, layer: None, template_byte: None };
    let outcome = reader.add_file(&source.text);
    let Reader { settings, layer, template_byte } = reader;
    if let Some(byte) = template_byte.or(template_mark(&source.text).filter(|_| outcome.is_err())) {
        return Err(Problem::new(said!("forms-template-whose-values"))
            .help(said!("forms-render-first-take"))
            .discreetly_at(&source, byte));
    }
    outcome?;
    vendor::lay_under(settings, layer);
    Ok(())
}

struct Reader<'a> {
    settings: &'a mut Settings,
    /// What the file changes, where it does not stand alone.
    layer: Option<Layer>,
    template_byte: Option<usize>,
}

impl Reader<'_> {
    fn add_file(&mut self, text: &str) -> Result<()> {
        let mut pasted = Pasted::of(text);
        if let Some(document) =
            yaml::looks_like_yaml(&pasted.text).then(|| yaml::parse(&pasted.text))
        {
            match document {
                Ok(document) => return self.add_tree(&document, &|byte| pasted.place(byte), true),
                // A command's output may start as YAML does.
                Err(_) if pasted.document().is_some() || pasted.text.contains('=') => {}
                Err(malformed) => return Err(self.refusal(malformed, &|byte| pasted.place(byte))),
            }
        }
        if pasted.document().is_none() {
            self.add_lines(&pasted.text, &|byte| pasted.place(byte));
            self.layer.get_or_insert(Layer::Part);
            return Ok(());
        }
        let document = match self.parse(&pasted) {
            Ok(document) => document,
            Err(problem) => {
                let Some(byte) = pasted.straighten() else { return Err(problem) };
                let document = self.parse(&pasted)?;
                let why = say!("forms-curly-quotes-no");
                self.settings.notes.explain(Kind::Refused, "", why, byte);
                document
            }
        };
        let start = pasted.document().map_or(0, |bytes| bytes.start);
        let place = |byte| pasted.place(start + byte);
        if let Some((problem, byte)) = replies::other_scheduler(&document) {
            return Err(problem.discreetly_at(self.settings.source(), place(byte)));
        }
        if let Some(live) = Live::read(&document) {
            for (key, value, byte) in live.settings {
                self.settings.add(&key, &value, place(byte), false);
            }
            self.settings.is_reply = true;
            return Ok(());
        }
        if !pasted.text[start..].starts_with('<') {
            return self.add_tree(&document, &place, true);
        }
        if let Some(byte) = pasted.stray_byte() {
            let why = say!("forms-text-outside-xml");
            self.settings.notes.explain(Kind::Refused, "", why, byte);
        }
        self.add_xml(&document, &place);
        Ok(())
    }

    fn parse(&mut self, pasted: &Pasted) -> Result<Element> {
        let bytes = pasted.document().unwrap_or_default();
        let text = &pasted.text[bytes.clone()];
        let place = |byte| pasted.place(bytes.start + byte);
        if !text.starts_with('<') {
            return Element::from_json(text).map_err(|malformed| self.refusal(malformed, &place));
        }
        let (document, is_fragment) =
            xml::parse(text).map_err(|malformed| self.refusal(malformed, &place))?;
        if is_fragment {
            self.layer = Some(Layer::Part);
            self.settings.notes.add(Kind::Fragment, "", place(0));
        }
        Ok(document)
    }

    fn refusal(&self, (cause, byte): Malformed, place: Place) -> Problem {
        Problem::new(cause).discreetly_at(self.settings.source(), place(byte))
    }

    fn add(&mut self, key: &str, value: &str, byte: usize, is_final: bool) {
        let key = self.without_its_file(key);
        if super::is_schedulers(&key) && template_mark(&key).or(template_mark(value)).is_some() {
            self.template_byte.get_or_insert(byte);
        }
        self.settings.add(&key, value, byte, is_final);
    }
}

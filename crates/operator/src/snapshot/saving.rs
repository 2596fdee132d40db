//! Replies as the files of a folder.

use yarnscope_core::error::Result;

use super::{
    Anonymity, anonymous,
    fetch::PAGES,
    replies::{Kind, Replies, Reply},
};
use crate::config::{self, Properties};

impl Replies {
    /// Each file's name and text. Of the settings, only those that bear on scheduling are kept.
    pub fn to_files(&self, anonymity: Anonymity) -> Result<Vec<(String, String)>> {
        let texts = match anonymity.anonymise {
            true => anonymous::texts_of(self, anonymity),
            false => {
                self.all.iter().map(|reply| text_of(reply).map(Some)).collect::<Result<_>>()?
            }
        };
        let file = |(index, text): (usize, Option<String>)| {
            let (kind, text) = (self.all[index].kind, text?);
            let name = PAGES.iter().find(|page| page.0 == kind).map_or("", |page| page.1);
            let page = match self.all[..index].iter().filter(|it| it.kind == kind).count() {
                0 => String::new(),
                earlier => format!("-{}", earlier + 1),
            };
            let form = if config::body_of(&text).1.starts_with('<') { "xml" } else { "json" };
            Some((format!("{name}{page}.{form}"), text))
        };
        Ok(texts.into_iter().enumerate().filter_map(file).collect())
    }
}

fn text_of(reply: &Reply) -> Result<String> {
    Ok(match reply.kind {
        Kind::Queues | Kind::Site => settings_file(&config::scheduling_properties(&reply.source)?),
        _ => reply.source.text.clone(),
    })
}

pub(super) fn settings_file(settings: &Properties) -> String {
    config::properties_xml(settings, "Saved by yarnscope: the scheduler's settings alone.")
}

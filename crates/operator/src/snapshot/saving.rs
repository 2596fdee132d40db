//! A cluster's replies and settings as the files of a folder.

use yarnscope_core::error::Result;

use super::{Anonymity, anonymous};
use crate::{
    config::{self, Properties},
    evidence::{Evidence, fetch::PAGES},
};

impl Evidence {
    /// Each file's name and text. Of the settings, only those that bear on scheduling are kept.
    pub fn to_files(&self, anonymity: Anonymity) -> Result<Vec<(String, String)>> {
        let (replies, settings) = match anonymity.anonymise {
            true => anonymous::texts_of(self, anonymity),
            false => {
                let [queues, site] = [&self.queues, &self.site]
                    .map(|it| it.as_ref().map(config::scheduling_properties).transpose());
                (
                    self.replies.iter().map(|reply| reply.source.text.clone()).collect(),
                    [queues?, site?],
                )
            }
        };
        let reply = |(index, text): (usize, String)| {
            let kind = self.replies[index].kind;
            let name = PAGES.iter().find(|page| page.0 == Some(kind)).map_or("", |page| page.1);
            let page = match self.replies[..index].iter().filter(|it| it.kind == kind).count() {
                0 => String::new(),
                earlier => format!("-{}", earlier + 1),
            };
            let form = if config::body_of(&text).1.starts_with('<') { "xml" } else { "json" };
            (format!("{name}{page}.{form}"), text)
        };
        // The name is what tells a mutable store.
        let names = [
            if self.has_mutable_store { "scheduler-conf.xml" } else { "capacity-scheduler.xml" },
            "conf.xml",
        ];
        let file = |(name, settings): (&str, Option<Properties>)| {
            Some((
                name.into(),
                config::properties_xml(
                    &settings?,
                    "Saved by yarnscope: the scheduler's settings alone.",
                ),
            ))
        };
        Ok(replies
            .into_iter()
            .enumerate()
            .map(reply)
            .chain(names.into_iter().zip(settings).filter_map(file))
            .collect())
    }
}

//! Copies to share. They are written anew from what yarnscope reads, under made-up names, so that a
//! field or a property that it does not know cannot get through.

mod aliases;
mod diagnostics;
mod replies;
mod run;
#[cfg(test)]
mod tests;

use yarnscope_core::{error::Result, scene::Run};
use yarnscope_words::Language;

use self::aliases::Aliases;
use super::{
    replies::{Kind, Replies, Reply},
    saving::settings_file,
};
use crate::config::{self, ClusterOptions, HEARTBEAT_KEY, Properties, ReleaseOption};

#[derive(clap::Args, Clone, Copy, Default)]
pub struct Anonymity {
    /// Write only what yarnscope reads, with made-up names for users, groups, queues, labels, apps and hosts
    #[arg(long, alias = "anonymize")]
    pub anonymise: bool,
    /// With --anonymise, keep the names of labels, and of the queues that are not named after a user
    #[arg(long, requires = "anonymise")]
    pub keep_queue_names: bool,
}

pub fn anonymise_run(run: &mut Run, anonymity: Anonymity) {
    *run = Aliases::after_a_rehearsal(anonymity, |aliases| aliases.run(run));
}

/// For each reply, in order. Settings that cannot be played give none, and play no part in the original.
pub(super) fn texts_of(replies: &Replies, anonymity: Anonymity) -> Vec<Option<String>> {
    let settings: Vec<_> =
        replies.all.iter().map(|reply| settings_in(reply, replies).ok().flatten()).collect();
    Aliases::after_a_rehearsal(anonymity, |aliases| {
        let text = |(reply, settings): (&Reply, &Option<Run>)| match settings {
            Some(run) => Some(settings_file(&properties_of(&aliases.run(run), reply.kind))),
            None => aliases.reply(reply).map(|json| format!("{json:#}\n")),
        };
        replies.all.iter().zip(&settings).map(text).collect()
    })
}

fn settings_in(reply: &Reply, replies: &Replies) -> Result<Option<Run>> {
    Ok(match reply.kind {
        Kind::Site => Some(config::run_of_site(&reply.source)?),
        Kind::Queues => {
            let site = replies.get(Kind::Site).map(|site| &site.source);
            let options = ClusterOptions {
                release: ReleaseOption { hadoop: replies.release() },
                ..Default::default()
            };
            config::read_cluster(&reply.source, site, &options, Language::default())?.runs.pop()
        }
        _ => None,
    })
}

fn properties_of(run: &Run, kind: Kind) -> Properties {
    let of_site = |run: &Run| {
        [
            config::site_properties(run),
            vec![(HEARTBEAT_KEY.into(), run.cluster.heartbeat_ms.to_string())],
        ]
        .concat()
    };
    let (mut properties, stock) = (of_site(run), of_site(&Run::default()));
    if kind == Kind::Queues {
        properties.retain(|property| !stock.contains(property));
        properties.extend(config::scheduler_properties(run));
    }
    properties
}

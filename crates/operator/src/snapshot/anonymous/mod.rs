//! Copies to share. They are written anew from what yarnscope reads, under made-up names, so that a
//! field or a property that it does not know cannot get through.

mod aliases;
mod diagnostics;
mod replies;
mod run;
#[cfg(test)]
mod tests;

use yarnscope_core::scene::Run;
use yarnscope_words::Language;

use self::aliases::Aliases;
use crate::{
    config::{self, ClusterOptions, HEARTBEAT_KEY, Properties, ReleaseOption},
    evidence::Evidence,
};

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

/// Each reply's text, and the queues' and the site's settings. Those that cannot be played are left
/// out, and play no part in the original.
pub(super) fn texts_of(
    evidence: &Evidence,
    anonymity: Anonymity,
) -> (Vec<String>, [Option<Properties>; 2]) {
    let options = ClusterOptions {
        release: ReleaseOption { hadoop: evidence.release() },
        ..Default::default()
    };
    let read = |source| {
        config::read_cluster(source, evidence.site.as_ref(), &options, Language::default())
    };
    let queues = evidence.queues.as_ref().and_then(|source| read(source).ok()?.runs.pop());
    let site = evidence.site.as_ref().and_then(|source| config::run_of_site(source).ok());
    Aliases::after_a_rehearsal(anonymity, |aliases| {
        let replies =
            evidence.replies.iter().map(|reply| format!("{:#}\n", aliases.reply(reply))).collect();
        let mut settings = |run: &Option<Run>, has_queues| {
            Some(properties_of(&aliases.run(run.as_ref()?), has_queues))
        };
        (replies, [settings(&queues, true), settings(&site, false)])
    })
}

fn properties_of(run: &Run, has_queues: bool) -> Properties {
    let of_site = |run: &Run| {
        [
            config::site_properties(run),
            vec![(HEARTBEAT_KEY.into(), run.cluster.heartbeat_ms.to_string())],
        ]
        .concat()
    };
    let (mut properties, stock) = (of_site(run), of_site(&Run::default()));
    if has_queues {
        properties.retain(|property| !stock.contains(property));
        properties.extend(config::scheduler_properties(run));
    }
    properties
}

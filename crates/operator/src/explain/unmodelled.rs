//! What a configuration sets and the simulation leaves out, where that bears on the answer.

use yarnscope_core::{
    scene::{Topic, Unmodelled},
    vocabulary::Verdict,
};
use yarnscope_words::Language;

use super::Explanation;

const MOST_NAMED: usize = 3;

/// Whether the simulated verdict is then about some other cluster than the real one.
fn decides(setting: &Unmodelled) -> bool {
    setting.topic == Topic::Scheduler || setting.property.ends_with("default-node-label-expression")
}

fn bears_on(setting: &Unmodelled, queue: &str) -> bool {
    setting.queue.as_ref().is_none_or(|above| crate::config::is_within(queue, above))
}

fn consequence(topic: Topic, language: Language) -> Option<&'static str> {
    let message = match topic {
        Topic::Scheduler => message!("unmodelled-another-scheduler-decides"),
        Topic::Labels => message!("unmodelled-app-labelled-nodes"),
        Topic::Resources => {
            message!("unmodelled-app-asks-such")
        }
        Topic::Placement => message!("unmodelled-app-may-placed"),
        Topic::Acls => {
            message!("unmodelled-app-may-rejected")
        }
        Topic::MaximumAllocation => {
            message!("unmodelled-large-container-may")
        }
        Topic::Priority => {
            message!("unmodelled-free-room-may")
        }
        Topic::Lifetime | Topic::Preemption | Topic::Other => return None,
    };
    Some(message.text(language))
}

impl Explanation {
    /// Says first what is left out in `queues`, which are the apps', and withdraws the verdicts that it
    /// decides. Says whether that is all of them.
    pub(super) fn allow_for(
        &mut self,
        left_out: &[Unmodelled],
        queues: &std::collections::BTreeSet<&str>,
        language: Language,
    ) -> bool {
        let mut bearing: Vec<&Unmodelled> =
            left_out.iter().filter(|it| queues.iter().any(|queue| bears_on(it, queue))).collect();
        bearing.sort_by_key(|it| (it.topic != Topic::Scheduler, it.topic as u8, !decides(it)));
        let lines =
            bearing.chunk_by(|left, right| left.topic == right.topic).filter_map(|settings| {
                let consequence = consequence(settings[0].topic, language)?;
                let names: Vec<&str> =
                    settings.iter().take(MOST_NAMED).map(|it| it.property.as_str()).collect();
                let names = yarnscope_core::error::printable(&names.join(", ")).into_owned();
                Some(tr!(language, "unmodelled-not-simulated", names, consequence))
            });
        self.preface.splice(..0, lines);
        for finding in &mut self.findings {
            let queue = finding.queue.as_deref().unwrap_or("");
            if bearing.iter().any(|it| decides(it) && bears_on(it, queue)) {
                finding.possible =
                    vec![std::mem::replace(&mut finding.verdict, Verdict::Unmodelled)];

                finding.notes = vec![tr!(language, "unmodelled-only-without-what")];
            }
        }
        !self.findings.is_empty()
            && self.findings.iter().all(|it| it.verdict == Verdict::Unmodelled)
    }
}

//! Holding the explanation of a snapshot to what the ResourceManager itself said.

use std::collections::HashMap;

use yarnscope_core::{
    error::Result,
    scene::Run,
    sim::simulate,
    trace::AppId,
    vocabulary::{Verdict, Verdict::*},
};
use yarnscope_words::Language;

use super::{Clues, Explanation, Finding, describe, explain_pasted};
use crate::snapshot::{Obstacle, Wait};

impl Explanation {
    /// Gives a finding to every one of `waits`. `present` ends at the moment of the replies.
    pub fn hold_to(&mut self, waits: &[Wait], present: &Run, language: Language) -> Result<()> {
        let trace = simulate(present)?;
        let ids: HashMap<&str, AppId> =
            trace.apps.iter().map(|app| app.name.as_str()).zip((0..).map(AppId)).collect();
        let mut simulated: HashMap<Option<String>, Finding> =
            self.findings.drain(..).map(|finding| (finding.app.clone(), finding)).collect();
        for wait in waits {
            let served_soon = || {
                let app = *ids.get(&*wait.app)?;
                let mut finding = describe(&trace, app, language)?;
                if trace.blocking_gate(app, trace.end()).is_none() {
                    finding.verdict = AwaitingHeartbeat;
                }
                Some(finding.note(phrase!(language, "snapshot-no-change-needed")))
            };
            let ours = simulated.remove(&Some(wait.app.clone()));
            let ours = match &wait.obstacle {
                Some((obstacle, reason)) => {
                    Some(beside(ours, undrawn(*obstacle, reason, language)))
                }
                None => ours.or_else(served_soon),
            };
            let finding = match (ours, own_finding(wait, language)) {
                (Some(ours), Some(own)) if ours.verdict != own.verdict => {
                    Some(overruled(&ours, own, language))
                }
                (ours, own) => ours.or(own),
            };
            let path = ids
                .get(&*wait.app)
                .map(|app| trace.queues[trace.apps[app.index()].queue.index()].path.clone());
            let finding = finding.map(|it| Finding { app: Some(wait.app.clone()), ..it });
            self.findings.extend(finding.map(|it| {
                Finding { queue: path.or(Some(wait.queue.clone())), ..it }.by_user(Some(&wait.user))
            }));
        }
        // Preemption may have made others wait since.
        let mut later: Vec<Finding> = simulated.into_values().collect();
        later.sort_by(|left, right| left.app.cmp(&right.app));
        self.findings.extend(later);
        let waiting = waits.len();
        self.preface = vec![match waiting {
            0 => tr!(language, "snapshot-no-app-waiting"),
            _ => tr!(language, "snapshot-apps-waiting", waiting),
        }];
        Ok(())
    }
}

fn undrawn(obstacle: Obstacle, reason: &str, language: Language) -> Finding {
    match obstacle {
        Obstacle::Spent => {
            Finding::new(Unmodelled, reason).note(phrase!(language, "snapshot-waits-until-holder"))
        }
        Obstacle::Unknown => {
            Finding::new(Unmodelled, reason).or(&[UserLimit, QueueMaximum, NoRoom])
        }
        Obstacle::NoNodeIsLargeEnough => {
            Finding::new(NoRoom, reason).note(phrase!(language, "snapshot-no-setting-helps"))
        }
    }
}

/// For an app that waits for requests of both kinds.
fn beside(simulated: Option<Finding>, undrawn: Finding) -> Finding {
    match simulated {
        Some(finding) => finding.note(undrawn.reason),
        None => undrawn,
    }
}

/// The diagnostics name the gate of an app that is not activated.
fn own_finding(wait: &Wait, language: Language) -> Option<Finding> {
    const CERTAIN: [Verdict; 3] = [QueueAmLimit, UserAmLimit, NoNodes];
    let found = explain_pasted(wait.diagnostics.as_ref()?, Clues::default(), language)?;
    found.findings.into_iter().rfind(|it| CERTAIN.contains(&it.verdict))
}

fn overruled(ours: &Finding, own: Finding, language: Language) -> Finding {
    let code = ours.verdict.code();
    own.note(tr!(language, "snapshot-resourcemanagers-own-word", code))
}

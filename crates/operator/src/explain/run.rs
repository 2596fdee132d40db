//! The apps that wait at the end of a simulated run, and why.

use yarnscope_core::{
    naming::Unit,
    scene::{Calculator, Run},
    trace::{AppId, Status, Trace, Wording},
};
use yarnscope_words::Language;

use super::{Basis, Explanation, Finding, GateRow, observed::advice};
use crate::evidence::messages::{Clues, finding_in};

impl Explanation {
    /// The first `stand_ins` apps only set the stage.
    pub(super) fn of_trace(run: &Run, trace: &Trace, stand_ins: usize, language: Language) -> Self {
        let mut explanation = Self::default();
        for app in (stand_ins as u32..trace.apps.len() as u32).map(AppId) {
            match describe(trace, app, language) {
                Some(finding) => explanation.findings.push(finding),
                None => explanation.other_apps.push(trace.apps[app.index()].name.clone()),
            }
            if trace.app_at(app, trace.end()).is_some_and(|it| it.status == Status::Rejected) {
                explanation.remarks.extend(rejection(trace, app, language));
            }
        }
        let (seconds, apps) = (trace.end().t_ms as f64 / 1000.0, trace.apps.len() - stand_ins);
        let headline = match explanation.findings.len() {
            0 => tr!(language, "run-after-no-app", seconds),
            waiting => tr!(language, "run-apps-waiting-after", seconds, waiting, apps),
        };
        let asked = run
            .submissions()
            .flat_map(|(_, it)| it.tasks.iter().map(|it| it.vcores).chain([it.am.vcores]));
        let most = asked.max().filter(|most| {
            *most > 1 && run.scheduler.resource_calculator != Some(Calculator::Dominant)
        });
        explanation
            .assumptions
            .extend(most.map(|most| tr!(language, "run-container-asks-vcores", most)));
        Self { headline: Some((headline, Basis::Simulated)), ..explanation }
    }
}

/// Hadoop's message, then what it means and what to do.
fn rejection(trace: &Trace, app: AppId, language: Language) -> Vec<String> {
    let message = trace.diagnostics(app, trace.end()).unwrap_or_default();
    let meaning = finding_in(&message, Clues::default(), language)
        .into_iter()
        .flat_map(|it| [it.reason].into_iter().chain(it.notes));
    let first = tr!(language, "run-was-rejected", name = trace.apps[app.index()].name, message);
    [first].into_iter().chain(meaning.map(|line| format!("  {line}"))).collect()
}

/// Hadoop's own messages are in MB.
pub(super) fn wording(trace: &Trace, language: Language) -> Wording<'_> {
    Wording { trace, language, unit: Unit::Mb }
}

/// An app's verdict and gates at the end. `None` if it asks for nothing.
pub fn describe(trace: &Trace, app: AppId, language: Language) -> Option<Finding> {
    let (info, wait, words) =
        (&trace.apps[app.index()], trace.wait(app, trace.end())?, wording(trace, language));
    let gates = trace.gates(app, trace.end()).into_iter().map(|gate| GateRow {
        gate: words.name(gate.check),
        outcome: words.outcome(gate.outcome),
        numbers: words.numbers(gate.check),
        has_failed: gate.fails(),
    });
    let placed = info.rule.map(|index| {
        tr!(language, "run-placement-rule-put", rule = index + 1, named = info.named_queue)
    });
    let label = &trace.partitions[wait.partition.index()].label;
    Some(Finding {
        app: Some(info.name.clone()),
        basis: Basis::Simulated,
        user: Some(trace.users[info.user.index()].clone()),
        queue: Some(trace.queues[info.queue.index()].path.clone()),
        behind: wait.behind.map(|other| trace.apps[other.index()].name.clone()),
        gates: gates.collect(),
        notes: placed.into_iter().chain(advice(wait.verdict, label, language)).collect(),
        ..Finding::new(
            wait.verdict,
            tr!(language, "run-waits-because", cause = words.reason(app, wait)),
        )
    })
}

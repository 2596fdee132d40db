//! The apps that wait at the end of a run: why, what helps now, and what helps next time.

use yarnscope_core::{
    error::Result,
    naming::Unit,
    scene::{Calculator, Run, Step},
    sim::simulate,
    trace::{AppId, Check, Status, Trace, Wording},
    vocabulary::Verdict,
};
use yarnscope_words::Language;

use super::{
    Clues, Explanation, Finding, GateRow, Loser, Proof, explain_pasted,
    plan::{Advice, Reliefs, Trials},
};

/// Of those that each finding repeats in its proof.
const MOST_LOSERS: usize = 100;

#[derive(Clone, Copy)]
pub struct Inquiry<'a> {
    pub only_app: Option<&'a str>,
    /// How many of the first apps only set the stage.
    pub stand_ins: usize,
    /// The steps that follow the moment in question, which only the proof plays.
    pub later: &'a [Step],
    pub language: Language,
    /// Told the fraction of its trials that the search has used, from any thread.
    pub progress: &'a (dyn Fn(f32) + Sync),
}

impl Inquiry<'_> {
    /// About every app, at the run's end.
    pub fn new(language: Language) -> Self {
        Self { only_app: None, stand_ins: 0, later: &[], language, progress: &|_| {} }
    }
}

pub fn explain_run(run: &Run, inquiry: Inquiry) -> Result<Explanation> {
    let Inquiry { only_app, stand_ins, later, language, progress } = inquiry;
    let trace = &simulate(run)?;
    let apps = || (stand_ins as u32..trace.apps.len() as u32).map(AppId);
    let is_asked = |app: &AppId| only_app.is_none_or(|name| name == trace.apps[app.index()].name);
    let waiting: Vec<AppId> = apps().filter(|app| verdict_of(trace, *app).is_some()).collect();
    let asked: Vec<AppId> = waiting.iter().copied().filter(is_asked).collect();
    let is_rejected = |app: &AppId| {
        trace.app_at(*app, trace.end()).is_some_and(|it| it.status == Status::Rejected)
    };
    let mut explanation = Explanation {
        preface: vec![headline(trace, asked.len(), inquiry)],
        findings: asked.iter().filter_map(|app| describe(trace, *app, language)).collect(),
        remarks: apps()
            .filter(is_asked)
            .filter(is_rejected)
            .map(|app| rejection(trace, app, language))
            .collect(),
        ..Explanation::default()
    };
    explanation.assumptions.extend(ignored_vcores(run, language));
    if asked.is_empty() {
        return Ok(explanation);
    }
    let mut reliefs = Reliefs::new(trace, &asked);
    let has_nodes = explanation.findings.iter().any(|finding| finding.verdict != Verdict::NoNodes);
    let Some(mut trials) = has_nodes.then(|| Trials::new(run, later, trace, progress)).flatten()
    else {
        for (finding, app) in explanation.findings.iter_mut().zip(asked) {
            let known = known_to_be_hopeless(trace, app, &reliefs, language);
            finding.out_of_time = known.is_none();
            finding.notes.push(known.unwrap_or(too_large(language)).into());
            finding.now = Some(reliefs.for_app(app, None, false, language));
        }
        return Ok(explanation);
    };
    let is_held = |app: &AppId| !awaits_its_turn(&trials, *app);
    let held: Vec<AppId> = waiting.into_iter().filter(is_held).collect();
    let chosen = only_app.map(|_| asked[0]);
    let advice = asked.iter().any(is_held).then(|| Advice::find(&mut trials, &held, chosen));
    // A snapshot starts now, so its plan is tried on the containers that run.
    let is_for_now = run.is_snapshot() && stand_ins == 0;
    let when = match is_for_now {
        true => phrase!(language, "run-from-now"),
        false => phrase!(language, "run-next-time"),
    };
    let mut planned = None;
    if let Some(advice) = &advice {
        reliefs.try_out(&trials, &asked, &advice.changes);
        explanation.plan = Some(advice.to_plan(&trials, language));
        if !advice.changes.is_empty() {
            let mut losers = advice.losers(&trials);
            losers.truncate(MOST_LOSERS);
            planned = Some((advice, simulate(&trials.changed(&advice.changes))?, losers));
        }
    }
    for (finding, app) in explanation.findings.iter_mut().zip(asked) {
        let is_held = held.contains(&app);
        finding.plan.clone_from(&explanation.plan);
        let gains = |advice: &Advice| {
            advice.outcome.apps[app.index()].gains_on(&trials.baseline.apps[app.index()])
        };
        let helps_now = is_for_now && planned.as_ref().is_some_and(|(advice, ..)| gains(advice));
        finding.now = is_held.then(|| reliefs.for_app(app, Some(&trials), helps_now, language));
        match &planned {
            Some((advice, after, losers)) if gains(advice) => {
                add_fix(finding, app, [trace, after], losers, when, language);
                if let Some(now) =
                    finding.now.as_mut().filter(|_| !helps_now && reliefs.plan_frees_nothing(app))
                {
                    now.notes.push(tr!(language, "run-applied-now-plan"));
                }
            }
            _ if !is_held => {}
            Some((advice, ..)) => {
                finding.notes.push(without_gain(&trials, advice, app, when, language))
            }
            None => {
                let known = known_to_be_hopeless(trace, app, &reliefs, language);
                finding.notes.push(known.unwrap_or(none_found(language)).into());
            }
        }
        if !is_held {
            finding.notes.push(tr!(language, "run-no-change-needed"));
        }
    }
    Ok(explanation)
}

fn headline(trace: &Trace, waiting: usize, inquiry: Inquiry) -> String {
    let Inquiry { only_app, stand_ins, language, .. } = inquiry;
    let (seconds, apps) = (trace.end().t_ms as f64 / 1000.0, trace.apps.len() - stand_ins);
    match (only_app, waiting) {
        (Some(name), 0) => tr!(language, "run-after-not-waiting", seconds, name),
        (None, 0) => tr!(language, "run-after-no-app", seconds),
        (Some(_), _) => tr!(language, "run-after", seconds),
        (None, _) => tr!(language, "run-apps-waiting-after", seconds, waiting, apps),
    }
}

/// Hadoop's message, then what it means and what to do.
fn rejection(trace: &Trace, app: AppId, language: Language) -> String {
    let name = &trace.apps[app.index()].name;
    let message = trace.diagnostics(app, trace.end()).unwrap_or_default();
    let mut lines = vec![tr!(language, "run-was-rejected", name, message)];
    for finding in explain_pasted(&message, Clues::default(), language).unwrap_or_default().findings
    {
        lines.push(finding.reason);
        lines.extend(finding.notes);
    }
    lines.join("\n  ")
}

fn ignored_vcores(run: &Run, language: Language) -> Option<String> {
    let asked = run.steps.iter().filter_map(|step| match step {
        Step::Submit(submit) => {
            submit.tasks.iter().map(|it| it.vcores).chain([submit.am.vcores]).max()
        }
        _ => None,
    });
    let most = asked.max().filter(|most| *most > 1)?;
    (run.scheduler.resource_calculator != Some(Calculator::Dominant))
        .then(|| tr!(language, "run-container-asks-vcores", most))
}

/// It passes every gate, and a few more heartbeats serve it.
fn awaits_its_turn(trials: &Trials, app: AppId) -> bool {
    let fate = &trials.baseline.apps[app.index()];
    fate.gate.is_none() && fate.next_grant_ms.is_some_and(|ms| ms <= 5 * trials.trace.heartbeat_ms)
}

fn wording(trace: &Trace, language: Language) -> Wording<'_> {
    // Hadoop's own messages are in MB.
    Wording { trace, language, unit: Unit::Mb }
}

/// `None` for an app that asks for nothing at the end.
fn verdict_of(trace: &Trace, app: AppId) -> Option<Verdict> {
    Some(trace.wait(app, trace.end())?.verdict)
}

fn cause_of(trace: &Trace, app: AppId, language: Language) -> String {
    let reason = |wait| wording(trace, language).reason(app, wait);
    trace.wait(app, trace.end()).map(reason).unwrap_or_default()
}

/// An app's verdict and gates at the end, without advice. `None` if it asks for nothing.
pub fn describe(trace: &Trace, app: AppId, language: Language) -> Option<Finding> {
    let info = &trace.apps[app.index()];
    let (name, cause) = (&info.name, cause_of(trace, app, language));
    let words = wording(trace, language);
    let gates = trace.gates(app, trace.end()).into_iter().map(|gate| GateRow {
        gate: words.name(gate.check),
        outcome: words.outcome(gate.outcome),
        numbers: words.numbers(gate.check),
        has_failed: gate.fails(),
    });
    let reason = tr!(language, "run-waits-because", name, cause);
    let finding = Finding::new(verdict_of(trace, app)?, reason)
        .by_user(Some(&trace.users[info.user.index()]))
        .in_queue(Some(&trace.queues[info.queue.index()].path));
    let placed = info.rule.map(|index| {
        let (rule, named) = (index + 1, &info.named_queue);
        tr!(language, "run-placement-rule-put", rule, named)
    });
    Some(Finding {
        app: Some(name.clone()),
        gates: gates.collect(),
        notes: placed.into_iter().collect(),
        ..finding
    })
}

/// Where it takes no search to know that no setting helps.
fn known_to_be_hopeless(
    trace: &Trace,
    app: AppId,
    reliefs: &Reliefs,
    language: Language,
) -> Option<&'static str> {
    match trace.blocking_gate(app, trace.end())? {
        Check::NodesExist { .. } => Some(phrase!(language, "run-no-setting-helps")),
        Check::NodeRoom { .. } if reliefs.is_alone(app) && trace.partitions.len() == 1 => {
            Some(phrase!(language, "run-no-setting-helps-whole"))
        }
        _ => None,
    }
}

fn none_found(language: Language) -> &'static str {
    phrase!(language, "run-settings-tried-none")
}

fn too_large(language: Language) -> &'static str {
    phrase!(language, "run-run-too-large")
}

/// For an app that has no more containers at the end of the run under the plan.
fn without_gain(
    trials: &Trials,
    advice: &Advice,
    app: AppId,
    when: &str,
    language: Language,
) -> String {
    let [was, is] = [&trials.baseline, &advice.outcome].map(|outcome| &outcome.apps[app.index()]);
    let sooner = yarnscope_core::naming::duration((was.wait_ms - is.wait_ms) as u64, language);
    if is.is_served && !was.is_served {
        tr!(language, "run-plan-queues-then", when)
    } else if was.waits_longer_than(is, trials.trace.heartbeat_ms) {
        tr!(language, "run-plan-still-queues", when, sooner)
    } else {
        tr!(language, "run-plan-wins-nothing", when)
    }
}

fn add_fix(
    finding: &mut Finding,
    app: AppId,
    traces: [&Trace; 2],
    losers: &[Loser],
    when: &str,
    language: Language,
) {
    let [was, is] = traces.map(|trace| trace.apps[app.index()].containers.len());
    let binds_next = verdict_of(traces[1], app);
    finding.notes.push(match binds_next.map(|_| cause_of(traces[1], app, language)) {
        Some(cause) => tr!(language, "run-plan-containers-go", when, was, is, cause),
        None => tr!(language, "run-plan-containers-go-from", when, was, is),
    });
    finding.fix = finding.plan.as_ref().map(|plan| plan.settings.clone()).unwrap_or_default();
    finding.proof = Some(Proof {
        containers_before: was,
        containers_after: is,
        losers: losers.into(),
        binds_next,
    });
}

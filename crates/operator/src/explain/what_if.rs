//! What would happen: left alone, and under a plan. It is tried only for waits that it reproduces.

use std::{collections::HashMap, sync::Arc};

use yarnscope_core::{
    error::Result,
    naming::duration,
    policy::Check,
    scene::{Run, Step},
    sim::simulate,
    source::Source,
    trace::{AppId, Trace},
    vocabulary::Verdict,
};
use yarnscope_words::Language;

use super::{
    Basis, Explanation, Finding, Loser, Proof, patch,
    plan::{Advice, Progress, Reliefs, Trials},
    run::wording,
};

/// Of those that each finding repeats in its proof.
const MOST_LOSERS: usize = 100;

#[derive(Default)]
pub struct WhatIf {
    /// It ends at the moment in question.
    pub run: Run,
    /// The steps that follow, which only the search plays.
    pub later: Vec<Step>,
    /// How many of the first apps only set the stage.
    pub stand_ins: usize,
    /// One app was asked about.
    pub is_chosen: bool,
    /// Patterns of the properties that must not change.
    pub kept: Vec<String>,
    /// The operator's own file.
    pub file: Option<Arc<Source>>,
    pub has_mutable_store: bool,
}

impl Explanation {
    pub fn has_more_to_find(&self) -> bool {
        self.what_if.is_some() && !self.findings.is_empty()
    }

    /// Adds the plan, and each finding's outlook. `progress` is told the fraction done, from any thread.
    pub fn search(&mut self, progress: Progress, language: Language) -> Result<()> {
        let Some(what_if) = self.what_if.take().filter(|_| !self.findings.is_empty()) else {
            return Ok(());
        };
        let WhatIf { run, later, stand_ins, kept, .. } = &what_if;
        let trace = &simulate(run)?;
        let is_for_now = run.is_snapshot() && *stand_ins == 0;
        let (mut findings, doubted) = reproduced(&mut self.findings, trace, is_for_now, language);
        let asked: Vec<AppId> = findings.iter().map(|(app, _)| *app).collect();
        let mut reliefs = Reliefs::new(trace, &asked, is_for_now);
        let has_nodes = findings.iter().any(|(_, finding)| finding.verdict != Verdict::NoNodes);
        let Some(mut trials) =
            has_nodes.then(|| Trials::new(run, later, trace, kept, progress)).flatten()
        else {
            for (app, finding) in findings {
                let known = known_to_be_hopeless(trace, app, &reliefs, language);
                finding.out_of_time = known.is_none();
                finding
                    .outlook
                    .push(known.unwrap_or(phrase!(language, "run-run-too-large")).into());
                finding.now = Some(reliefs.for_app(app, None, false, language));
            }
            return Ok(());
        };
        // One that passes every gate, and that a few more heartbeats serve, needs no plan.
        let is_held = |app: &AppId| {
            let fate = &trials.baseline.apps[app.index()];
            fate.is_waiting
                && (fate.gate.is_some()
                    || fate.next_grant_ms.is_none_or(|ms| ms > 5 * trace.heartbeat_ms))
        };
        let apps = (*stand_ins as u32..trace.apps.len() as u32).map(AppId);
        let held: Vec<AppId> = apps.filter(|app| is_held(app) && !doubted.contains(app)).collect();
        let chosen = asked.first().copied().filter(|_| what_if.is_chosen);
        let advice = asked
            .iter()
            .any(|app| held.binary_search(app).is_ok())
            .then(|| Advice::find(&mut trials, &held, chosen));
        let when = if is_for_now {
            phrase!(language, "run-from-now")
        } else {
            phrase!(language, "run-next-time")
        };
        let mut planned = None;
        if let Some(advice) = &advice {
            reliefs.try_out(&trials, &asked, &advice.changes);
            let mut plan = advice.to_plan(&trials, &asked, language);
            plan.command = patch::command(&plan.settings, what_if.has_mutable_store);
            plan.patch = what_if.file.as_ref().and_then(|file| patch::patch(file, &plan.settings));
            self.plan = Some(plan);
            if !advice.changes.is_empty() {
                let losers = Vec::from_iter(advice.losers(&trials).into_iter().take(MOST_LOSERS));
                planned = Some((advice, simulate(&trials.changed(&advice.changes))?, losers));
            }
        }
        self.assumptions.extend(
            trials
                .continuation
                .assumed_task_ms
                .map(|ms| tr!(language, "what-if-task-time", time = duration(ms, language))),
        );
        for (app, finding) in &mut findings {
            let (app, was) = (*app, &trials.baseline.apps[app.index()]);
            let gains = |advice: &Advice| advice.outcome.apps[app.index()].gains_on(was);
            let helps_now =
                is_for_now && planned.as_ref().is_some_and(|(advice, ..)| gains(advice));
            let is_held = held.binary_search(&app).is_ok();
            finding.plan.clone_from(&self.plan);
            finding.now = (is_held || is_for_now)
                .then(|| reliefs.for_app(app, Some(&trials), helps_now, language));
            let line = match &planned {
                Some((advice, after, losers)) if gains(advice) => {
                    if let Some(now) = finding
                        .now
                        .as_mut()
                        .filter(|_| !helps_now && reliefs.plan_frees_nothing(app))
                    {
                        now.notes.push(tr!(language, "run-applied-now-plan"));
                    }
                    add_fix(finding, app, [trace, after], losers, when, language)
                }
                _ if !is_held && is_for_now => continue,
                _ if !is_held => tr!(language, "run-no-change-needed"),
                Some((advice, ..)) => match &advice.outcome.apps[app.index()] {
                    is if is.is_served && !was.is_served => {
                        tr!(language, "run-plan-queues-then", when)
                    }
                    is if was.waits_longer_than(is, trace.heartbeat_ms) => {
                        tr!(
                            language,
                            "run-plan-still-queues",
                            when,
                            sooner = duration((was.wait_ms - is.wait_ms) as u64, language)
                        )
                    }
                    _ => tr!(language, "run-plan-wins-nothing", when),
                },
                None => known_to_be_hopeless(trace, app, &reliefs, language)
                    .unwrap_or(phrase!(language, "run-settings-tried-none"))
                    .into(),
            };
            finding.outlook.push(line);
        }
        Ok(())
    }
}

/// The findings whose wait the simulation has too, and the apps for which it has another or none.
fn reproduced<'a>(
    findings: &'a mut [Finding],
    trace: &Trace,
    is_for_now: bool,
    language: Language,
) -> (Vec<(AppId, &'a mut Finding)>, Vec<AppId>) {
    let ids: HashMap<&str, AppId> =
        trace.apps.iter().map(|app| app.name.as_str()).zip((0..).map(AppId)).collect();
    // A snapshot is played on a little from the moment of its replies.
    let moments =
        [trace.steps.last().filter(|_| is_for_now).map(|step| step.start), Some(trace.end())];
    let (mut kept, mut doubted) = (Vec::new(), Vec::new());
    for finding in findings {
        let Some(&app) = finding.app.as_deref().and_then(|name| ids.get(name)) else { continue };
        let verdicts = Vec::from_iter(
            moments.into_iter().flatten().filter_map(|at| Some(trace.wait(app, at)?.verdict)),
        );
        let is_open = [Verdict::Undecided, Verdict::NotActivated].contains(&finding.verdict);
        if verdicts
            .iter()
            .any(|it| *it == finding.verdict || is_open && finding.possible.contains(it))
        {
            kept.push((app, finding));
            continue;
        } else if finding.verdict != Verdict::Unmodelled {
            finding.outlook.push(match verdicts.last() {
                Some(verdict) => tr!(language, "what-if-other-verdict", code = verdict.code()),
                None => tr!(language, "what-if-no-wait"),
            });
        }
        doubted.push(app);
    }
    (kept, doubted)
}

/// Where it takes no search to know that no setting helps.
fn known_to_be_hopeless(
    trace: &Trace,
    app: AppId,
    reliefs: &Reliefs,
    language: Language,
) -> Option<&'static str> {
    match trace.wait(app, trace.end())? {
        wait if matches!(wait.gate?.check, Check::NodesExist { .. }) => {
            Some(phrase!(language, "run-no-setting-helps"))
        }
        wait if wait.verdict == Verdict::NoRoom
            && reliefs.is_alone(app)
            && trace.partitions.len() == 1 =>
        {
            Some(phrase!(language, "run-no-setting-helps-whole"))
        }
        _ => None,
    }
}

/// Gives the line that tells of it.
fn add_fix(
    finding: &mut Finding,
    app: AppId,
    traces: [&Trace; 2],
    losers: &[Loser],
    when: &str,
    language: Language,
) -> String {
    let [was, is] = traces.map(|trace| trace.apps[app.index()].containers.len());
    let next = traces[1].wait(app, traces[1].end());
    finding.fix = finding.plan.as_ref().map(|plan| plan.settings.clone()).unwrap_or_default();
    let binds_next = next.map(|wait| wait.verdict);
    finding.proof = Some(Proof {
        basis: Basis::Simulated,
        containers_before: was,
        containers_after: is,
        losers: losers.into(),
        binds_next,
    });
    match next.map(|wait| wording(traces[1], language).reason(app, wait)) {
        Some(cause) => tr!(language, "run-plan-containers-go", when, was, is, cause),
        None => tr!(language, "run-plan-containers-go-from", when, was, is),
    }
}

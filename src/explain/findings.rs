//! The apps that wait at the end of a run: why, what would help, and at what cost.

use std::{collections::BTreeMap, time::Duration};

use serde::Serialize;

use super::{
    Wording, explain_pasted,
    levers::Situation,
    search::{Fix, Remedy, Search},
};
use crate::{
    config::allowances,
    error::Result,
    language::Language,
    naming::Unit,
    scene::{Run, Step},
    sim::simulate,
    trace::{AppId, Check, Ending, Happening, Outcome, Refusal, Status, Trace},
};

/// After this long, the apps that are left get their reason but no fix.
const PATIENCE: Duration = Duration::from_secs(30);

/// One element of the array that `--json` prints, whatever was explained.
#[derive(Default, Serialize)]
pub struct Finding {
    /// `None` where the input does not name it.
    pub app: Option<String>,
    pub verdict: &'static str,
    pub fix: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub user: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub queue: Option<String>,
    /// One sentence, with the numbers.
    pub reason: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub gates: Vec<GateRow>,
    /// What to do, or what the fix does.
    pub notes: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proof: Option<Proof>,
    /// The figures that a pasted message lacks.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub missing: Vec<&'static str>,
    /// An empty `fix` then says nothing.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub out_of_time: bool,
}

#[derive(Serialize)]
pub struct GateRow {
    pub gate: &'static str,
    pub outcome: &'static str,
    pub numbers: String,
    #[serde(skip)]
    pub has_failed: bool,
}

/// The run again, with the fix.
#[derive(Serialize)]
pub struct Proof {
    pub containers_before: usize,
    pub containers_after: usize,
    pub losers: Vec<Loser>,
    /// The app's verdict then; `None` when it waits no more.
    pub binds_next: Option<&'static str>,
}

#[derive(Serialize)]
pub struct Loser {
    pub app: String,
    pub containers_before: usize,
    pub containers_after: usize,
}

/// What `explain` has to say.
#[derive(Default)]
pub struct Explanation {
    /// Shown above the findings, and left out of the JSON.
    pub preface: Vec<String>,
    pub findings: Vec<Finding>,
    /// Apps that were turned away, and what could not be checked. With `--json` they are warnings.
    pub remarks: Vec<String>,
}

pub fn explain_run(run: &Run, only_app: Option<&str>, language: Language) -> Result<Explanation> {
    let trace = simulate(run)?;
    let end = trace.end();
    let allowances = allowances(run);
    let mut search = Search::new(run, PATIENCE);
    let mut explanation = Explanation::default();
    let mut longer: Option<Trace> = None;
    for (app, info) in (0..).map(AppId).zip(&trace.apps) {
        if only_app.is_some_and(|name| name != info.name) {
            continue;
        }
        if trace.app_at(app, end).is_some_and(|state| state.status == Status::Rejected) {
            explanation.remarks.push(rejection(&trace, app, language));
        }
        let Some(verdict) = verdict_of(&trace, app) else { continue };
        let mut finding = describe(&trace, app, verdict, language);
        let gate = trace.blocking_gate(app, end);
        if gate.is_none() && longer.is_none() {
            longer = Some(simulate(&extended(run))?);
        }
        let awaits_its_turn = gate.is_none()
            && longer.as_ref().is_some_and(|longer| grants(longer, app) > grants(&trace, app));
        let situation = Situation { run, trace: &trace, allowances: &allowances, app };
        let remedy = search.remedy(&situation, gate);
        if !awaits_its_turn || !matches!(remedy, Remedy::Nothing) {
            add_remedy(&mut finding, remedy, &situation, language);
        }
        if awaits_its_turn {
            finding.notes.push(tr!(
                language,
                "No change is needed: it gets its next container if the scene plays a little longer.",
                "不改配置也可以：场景再多运行一会儿，它就能拿到下一个 container。"
            ));
        }
        explanation.findings.push(finding);
    }
    let (seconds, apps) = (end.t_ms as f64 / 1000.0, trace.apps.len());
    let waiting = explanation.findings.len();
    explanation.preface.push(match (only_app, waiting) {
        (Some(name), 0) => tr!(
            language,
            "After {seconds} s, {name} is not waiting.",
            "运行 {seconds} 秒后，{name} 没有在等待。"
        ),
        (None, 0) => tr!(
            language,
            "After {seconds} s, no app is waiting.",
            "运行 {seconds} 秒后，没有应用在等待。"
        ),
        (Some(_), _) => tr!(language, "After {seconds} s:", "运行 {seconds} 秒后："),
        (None, _) => tr!(
            language,
            "Apps waiting after {seconds} s: {waiting} of {apps}.",
            "运行 {seconds} 秒后，{apps} 个应用中有 {waiting} 个在等待。"
        ),
    });
    Ok(explanation)
}

/// Hadoop's message, then what it means and what to do.
fn rejection(trace: &Trace, app: AppId, language: Language) -> String {
    let name = &trace.apps[app.index()].name;
    let message = trace.diagnostics(app, trace.end()).unwrap_or_default();
    let mut lines =
        vec![tr!(language, "{name} was rejected: {message}", "{name} 提交时被拒绝：{message}")];
    for finding in explain_pasted(&message, language).unwrap_or_default().findings {
        lines.push(finding.reason);
        lines.extend(finding.notes);
    }
    lines.join("\n  ")
}

/// Long enough for every node to beat a few times.
fn extended(run: &Run) -> Run {
    let mut run = run.clone();
    run.steps.push(Step::Wait { ms: 5 * run.cluster.heartbeat_ms });
    run
}

fn grants(trace: &Trace, app: AppId) -> usize {
    trace.apps[app.index()].containers.len()
}

fn wording(trace: &Trace, language: Language) -> Wording<'_> {
    // Hadoop's own messages are in MB.
    Wording { trace, language, unit: Unit::Mb }
}

/// `None` for an app that asks for nothing at the end.
fn verdict_of(trace: &Trace, app: AppId) -> Option<&'static str> {
    let state = trace.app_at(app, trace.end())?;
    match state.status {
        Status::Finished | Status::Killed | Status::Rejected => return None,
        Status::Activated | Status::Running => state.next_request?,
        waiting => return Some(waiting.name()),
    };
    let cause = match trace.blocking_gate(app, trace.end()) {
        Some(Check::UserLimit { .. }) => Refusal::UserLimit,
        Some(Check::QueueMaximum { .. }) => Refusal::QueueMaximum,
        Some(_) => Refusal::NoRoom,
        None if stopper_of(trace, app).is_some() => Refusal::QueueMaximum,
        None => last_refusal(trace, app).unwrap_or(Refusal::NoRoom),
    };
    Some(match cause {
        Refusal::UserLimit => "user_limit",
        Refusal::QueueMaximum => "queue_maximum",
        Refusal::NoRoom => "no_room",
    })
}

/// Since the app's last grant.
fn last_refusal(trace: &Trace, app: AppId) -> Option<Refusal> {
    let last_grant = trace.apps[app.index()].containers.last();
    let since = last_grant.map_or(0, |container| trace.containers[container.index()].life.from_seq);
    trace.entries.iter().skip(since as usize).rev().find_map(|entry| match entry.what {
        Happening::Refuse { app: refused, cause, .. } if refused == app => Some(cause),
        _ => None,
    })
}

/// Another app of the leaf whose request is too large for the queue, which stops the whole leaf.
fn stopper_of(trace: &Trace, app: AppId) -> Option<AppId> {
    let neighbours = &trace.queues[trace.apps[app.index()].queue.index()].apps;
    neighbours.iter().copied().find(|other| {
        matches!(trace.blocking_gate(*other, trace.end()), Some(Check::QueueMaximum { .. }))
    })
}

fn cause_of(trace: &Trace, app: AppId, language: Language) -> String {
    match trace.blocking_gate(app, trace.end()) {
        Some(gate) => wording(trace, language).cause(app, gate),
        None => match stopper_of(trace, app).map(|other| &trace.apps[other.index()].name) {
            Some(other) => tr!(
                language,
                "the request of {other} would pass the queue's maximum, which holds up the whole queue",
                "{other} 的请求会超出队列最大容量，整个队列都被它堵住了"
            ),
            None => tr!(
                language,
                "its turn has not come: it passes every gate, but no heartbeat has offered it room",
                "各项检查都能通过，只是还没有哪次心跳轮到给它分配"
            ),
        },
    }
}

fn describe(trace: &Trace, app: AppId, verdict: &'static str, language: Language) -> Finding {
    let info = &trace.apps[app.index()];
    let (name, cause) = (&info.name, cause_of(trace, app, language));
    let words = wording(trace, language);
    let gates = trace.gates(app, trace.end()).into_iter().map(|gate| GateRow {
        gate: words.name(gate.check),
        outcome: words.outcome(gate.outcome),
        numbers: words.numbers(gate.check),
        has_failed: gate.outcome == Outcome::Failed,
    });
    Finding {
        app: Some(info.name.clone()),
        verdict,
        user: Some(trace.users[info.user.index()].clone()),
        queue: Some(trace.queues[info.queue.index()].path.clone()),
        reason: tr!(language, "{name} waits because {cause}.", "{name} 在等待：{cause}。"),
        gates: gates.collect(),
        ..Finding::default()
    }
}

fn add_remedy(finding: &mut Finding, remedy: Remedy, situation: &Situation, language: Language) {
    let Situation { run, trace, app, .. } = *situation;
    let note = match remedy {
        Remedy::Fix(fix) => return add_fix(finding, fix, trace, app, language),
        Remedy::NotSearched => {
            finding.out_of_time = true;
            language.pick(
                "There was no time left to search for a fix; ask for this app alone with --app.",
                "时间有限，没有为它寻找修复方案；可以用 --app 单独查看这个应用。",
            )
        }
        Remedy::Nothing if trace.nodes.is_empty() => language.pick(
            "No queue setting helps. Start a NodeManager, and check that it registers.",
            "改队列配置没有用。请启动 NodeManager，并确认它已注册。",
        ),
        Remedy::Nothing if was_preempted(trace, app) => language.pick(
            "No setting wins it more grants: it waits to replace what preemption took. Less preemption would let it keep those.",
            "改任何配置都不能让它多分到 container：它等的是被抢占后的补充。减少抢占可以让它保住原有的 container。",
        ),
        Remedy::Nothing if run.steps.iter().any(|step| matches!(step, Step::Set { .. })) => language.pick(
            "No setting helps when made at the start; the scene's own Set steps override it later.",
            "在一开始修改任何配置都没有用；注意场景里的 Set 步骤会覆盖初始配置。",
        ),
        Remedy::Nothing => language.pick(
            "No setting helps. It needs more nodes, smaller containers, or for other work to end.",
            "改任何配置都没有用。只能增加节点、调小 container，或者等其他任务结束。",
        ),
    };
    finding.notes.push(note.into());
}

fn was_preempted(trace: &Trace, app: AppId) -> bool {
    trace.entries.iter().any(|entry| {
        matches!(entry.what, Happening::Release(container, Ending::Preempted)
            if trace.containers[container.index()].app == app)
    })
}

fn add_fix(finding: &mut Finding, fix: Fix, before: &Trace, app: AppId, language: Language) {
    const MOST_NAMED: usize = 5;
    let after = &*fix.trace;
    let all = (before.apps.iter().zip(&after.apps)).map(|(was, is)| Loser {
        app: was.name.clone(),
        containers_before: was.containers.len(),
        containers_after: is.containers.len(),
    });
    let losers: Vec<Loser> =
        all.filter(|each| each.containers_after < each.containers_before).collect();
    let binds_next = verdict_of(after, app);

    let (name, was, is) = (&before.apps[app.index()].name, grants(before, app), grants(after, app));
    finding.notes.push(tr!(
        language,
        "Simulated from the start, the containers granted to {name} go from {was} to {is}.",
        "从头重新模拟，{name} 拿到的 container 从 {was} 个增加到 {is} 个。"
    ));
    let loss = |Loser { app, containers_before: was, containers_after: is }: &Loser| {
        tr!(language, "{app} (from {was} to {is})", "{app}（从 {was} 个减到 {is} 个）")
    };
    let named: Vec<String> = losers.iter().take(MOST_NAMED).map(loss).collect();
    let (named, count) = (named.join(language.pick(", ", "、")), losers.len());
    finding.notes.push(match count {
        0 => tr!(
            language,
            "Who loses: no app in this run.",
            "谁受影响：本次模拟中没有应用因此少拿资源。"
        ),
        1..=MOST_NAMED => tr!(language, "Who loses: {named}.", "谁受影响：{named}。"),
        _ => tr!(
            language,
            "Who loses: {count} apps, among them {named}.",
            "谁受影响：{named}等 {count} 个应用。"
        ),
    });
    finding.notes.push(match binds_next.map(|_| cause_of(after, app, language)) {
        Some(cause) => tr!(language, "What binds next: {cause}.", "下一个瓶颈：{cause}。"),
        None => tr!(
            language,
            "What binds next: nothing; it no longer waits.",
            "下一个瓶颈：没有了，它不再等待。"
        ),
    });
    finding.fix = fix.properties.into_iter().collect();
    finding.proof =
        Some(Proof { containers_before: was, containers_after: is, losers, binds_next });
}

//! What `explain` has to say, whatever it was given.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use yarnscope_core::{error::Problem, vocabulary::Verdict};
use yarnscope_words::Language;

use super::{observed::advice, what_if::WhatIf};

/// What a statement rests on.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "snake_case")]
pub enum Basis {
    /// The cluster says so.
    #[default]
    Seen,
    /// It follows from the cluster's figures.
    WorkedOut,
    Simulated,
}

impl Basis {
    pub fn text(self, language: Language) -> &'static str {
        match self {
            Self::Seen => phrase!(language, "basis-seen"),
            Self::WorkedOut => phrase!(language, "basis-worked-out"),
            Self::Simulated => phrase!(language, "basis-simulated"),
        }
    }
}

#[derive(Default)]
pub struct Explanation {
    /// About the files.
    pub warnings: Vec<Problem>,
    /// What must be read before the findings, such as that the apps are samples.
    pub preface: Vec<String>,
    pub headline: Option<(String, Basis)>,
    pub findings: Vec<Finding>,
    /// Apps that were turned away, and what could not be checked. With `--json` they are warnings.
    pub remarks: Vec<String>,
    /// What the simulation rests on.
    pub assumptions: Vec<String>,
    /// The one plan for a run, which each finding repeats.
    pub plan: Option<Plan>,
    /// The apps that the evidence names, and that have no finding.
    pub other_apps: Vec<String>,
    /// What is left to simulate.
    pub(crate) what_if: Option<WhatIf>,
}

/// One element of the array that `--json` prints.
#[derive(Clone, Serialize)]
pub struct Finding {
    /// `None` where the input does not name it.
    pub app: Option<String>,
    pub verdict: Verdict,
    pub basis: Basis,
    /// The other verdicts that the evidence allows. With any, `verdict` is only the likeliest.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub possible: Vec<Verdict>,
    /// The plan's settings, if they win this app containers.
    pub fix: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub user: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub queue: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub node: Option<String>,
    /// The app whose request holds this one up.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub behind: Option<String>,
    /// How long a log has seen it wait for its AM so far.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub waited_s: Option<f64>,
    /// What a log saw of the wait, whatever `basis` says of the verdict.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seen: Option<String>,
    pub reason: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub gates: Vec<GateRow>,
    /// What to do. JSON has the `outlook` here too.
    pub notes: Vec<String>,
    /// What the plan does for it.
    #[serde(skip)]
    pub outlook: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub now: Option<Now>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proof: Option<Proof>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plan: Option<Plan>,
    /// Of all in it that is simulated.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub assumptions: Vec<String>,
    /// The figures that the evidence lacks.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub missing: Vec<&'static str>,
    /// The run is too large to search, so an empty `fix` says nothing.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub out_of_time: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GateRow {
    pub gate: String,
    pub outcome: String,
    pub numbers: String,
    pub has_failed: bool,
}

/// What helps an app at this moment, with everything else left running.
#[derive(Clone, Default, Serialize)]
pub struct Now {
    pub basis: Basis,
    /// The apps that hold the most of what it waits for.
    pub holders: Vec<Holder>,
    /// When it gets its next container if nothing is done. `None` if it does not in the simulation.
    pub frees_in_s: Option<f64>,
    /// Whether refreshing the queues with the plan's settings wins it a container.
    pub plan_helps: bool,
    /// The holders of which any one's death wins it a container.
    pub kill: Vec<String>,
    /// The settings that turn preemption on, if that wins it a container.
    pub preemption: BTreeMap<String, String>,
    pub notes: Vec<String>,
}

#[derive(Clone, Serialize)]
pub struct Holder {
    pub app: String,
    pub memory_mb: i64,
    pub vcores: i64,
}

/// The run again, with the plan from the start.
#[derive(Clone, Serialize)]
pub struct Proof {
    pub basis: Basis,
    pub containers_before: usize,
    pub containers_after: usize,
    pub losers: Vec<Loser>,
    /// The app's verdict then; `None` when it waits no more.
    pub binds_next: Option<Verdict>,
}

/// An app that holds less at the end of the run, or waits longer, under the plan.
#[derive(Clone, Serialize)]
pub struct Loser {
    pub app: String,
    pub containers_before: usize,
    pub containers_after: usize,
    pub held_before_mb: i64,
    pub held_after_mb: i64,
    /// The mean over its containers, from its submission.
    pub wait_before_s: f64,
    pub wait_after_s: f64,
}

/// What helps next time.
#[derive(Clone, Default, Serialize)]
pub struct Plan {
    pub basis: Basis,
    pub settings: BTreeMap<String, String>,
    /// The least change that wins any waiting app a container, and is as safe.
    pub smallest_step: BTreeMap<String, String>,
    /// How many more of the largest nodes it takes, with `settings`, for no app to be held.
    pub more_nodes: Option<u32>,
    /// How long the simulation lets a task run that has no time of its own.
    pub task_time_s: Option<f64>,
    /// Up to 100 apps that borrow while preemption is on, whatever the simulation does to them.
    pub at_risk: Vec<String>,
    /// What puts the settings into force.
    pub command: Option<String>,
    pub notes: Vec<String>,
    /// To the operator's own file. It quotes that, so it is not in the JSON.
    #[serde(skip)]
    pub patch: Option<String>,
}

impl Explanation {
    /// As `--json` prints them.
    pub fn into_findings(mut self) -> Vec<Finding> {
        for finding in &mut self.findings {
            finding.notes.append(&mut finding.outlook);
            if finding.basis == Basis::Simulated || finding.now.is_some() {
                finding.assumptions = [&self.preface[..], &self.assumptions].concat();
            }
        }
        self.findings
    }
}

impl Finding {
    pub fn new(verdict: Verdict, reason: impl Into<String>) -> Self {
        Self {
            app: None,
            verdict,
            basis: Basis::Seen,
            possible: Vec::new(),
            fix: BTreeMap::new(),
            user: None,
            queue: None,
            node: None,
            behind: None,
            waited_s: None,
            seen: None,
            reason: reason.into(),
            gates: Vec::new(),
            notes: Vec::new(),
            outlook: Vec::new(),
            now: None,
            proof: None,
            plan: None,
            assumptions: Vec::new(),
            missing: Vec::new(),
            out_of_time: false,
        }
    }

    pub fn is_before_activation(&self) -> bool {
        use Verdict::*;
        [MaxParallelApps, QueueAmLimit, UserAmLimit, NotActivated].contains(&self.verdict)
    }

    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    pub fn advised(mut self, language: Language) -> Self {
        self.notes.extend(advice(self.verdict, "", language));
        self
    }

    pub fn worked_out(self) -> Self {
        Self { basis: Basis::WorkedOut, ..self }
    }

    pub fn or(mut self, others: &[Verdict]) -> Self {
        self.possible.extend(others);
        self.worked_out()
    }

    pub fn lacking(mut self, figure: &'static str, is_absent: bool) -> Self {
        self.missing.extend(is_absent.then_some(figure));
        self
    }

    pub fn by_user(self, user: Option<&str>) -> Self {
        Self { user: user.filter(|it| !it.is_empty()).map(Into::into).or(self.user), ..self }
    }

    pub fn in_queue(self, queue: Option<&str>) -> Self {
        Self { queue: queue.filter(|it| !it.is_empty()).map(Into::into).or(self.queue), ..self }
    }
}

pub fn fetch_scheduler(language: Language) -> &'static str {
    phrase!(language, "advice-settle-save-resourcemanagers")
}

pub fn fetch_diagnostics(app: Option<&str>, language: Language) -> String {
    tr!(language, "advice-cause-diagnostics-row", app = app.unwrap_or("ID"))
}

//! What `explain` has to say, whatever it was given.

use std::collections::BTreeMap;

use serde::Serialize;
use yarnscope_core::vocabulary::Verdict;

#[derive(Default)]
pub struct Explanation {
    /// What the findings rest on, which comes first. With `--json` they are notes.
    pub assumptions: Vec<String>,
    /// Shown above the findings, and left out of the JSON.
    pub preface: Vec<String>,
    pub findings: Vec<Finding>,
    /// The one plan for a run, which each finding repeats.
    pub plan: Option<Plan>,
    /// Apps that were turned away, and what could not be checked. With `--json` they are warnings.
    pub remarks: Vec<String>,
    /// The apps that a log or a reply names, and that have no finding.
    pub other_apps: Vec<String>,
}

/// One element of the array that `--json` prints.
#[derive(Clone, Serialize)]
pub struct Finding {
    /// `None` where the input does not name it.
    pub app: Option<String>,
    pub verdict: Verdict,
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
    /// One sentence, with the numbers.
    pub reason: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub gates: Vec<GateRow>,
    /// What to do, or what the plan does for it.
    pub notes: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub now: Option<Now>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proof: Option<Proof>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plan: Option<Plan>,
    /// The figures that the evidence lacks.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub missing: Vec<&'static str>,
    /// The run is too large to search, so an empty `fix` says nothing.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub out_of_time: bool,
}

#[derive(Clone, Serialize)]
pub struct GateRow {
    pub gate: String,
    pub outcome: String,
    pub numbers: String,
    #[serde(skip)]
    pub has_failed: bool,
}

/// What helps an app at this moment, with everything else left running.
#[derive(Clone, Default, Serialize)]
pub struct Now {
    /// The apps that hold the most of what it waits for.
    pub holders: Vec<Holder>,
    /// When it gets its next container if nothing is done. `None` for never.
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
    pub settings: BTreeMap<String, String>,
    /// The least change that wins any waiting app a container, and is as safe.
    pub smallest_step: BTreeMap<String, String>,
    /// How many more of the largest nodes it takes, with `settings`, for no app to be held.
    pub more_nodes: Option<u32>,
    /// How long the proof lets a task run that has no time of its own.
    pub task_time_s: Option<f64>,
    pub notes: Vec<String>,
}

impl Finding {
    pub fn new(verdict: Verdict, reason: impl Into<String>) -> Self {
        Self {
            app: None,
            verdict,
            possible: Vec::new(),
            fix: BTreeMap::new(),
            user: None,
            queue: None,
            node: None,
            reason: reason.into(),
            gates: Vec::new(),
            notes: Vec::new(),
            now: None,
            proof: None,
            plan: None,
            missing: Vec::new(),
            out_of_time: false,
        }
    }

    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    pub fn or(mut self, others: &[Verdict]) -> Self {
        self.possible.extend(others);
        self
    }

    pub fn lacking(mut self, figure: &'static str, is_absent: bool) -> Self {
        self.missing.extend(is_absent.then_some(figure));
        self
    }

    pub fn by_user(self, user: Option<&str>) -> Self {
        Self { user: user.map(Into::into).or(self.user), ..self }
    }

    pub fn in_queue(self, queue: Option<&str>) -> Self {
        Self { queue: queue.map(Into::into).or(self.queue), ..self }
    }
}

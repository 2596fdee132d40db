//! What a log has said so far of each app and of the cluster. A later word cancels an earlier one.

use std::collections::BTreeMap;

use yarnscope_core::vocabulary::Verdict;
use yarnscope_words::Language;

use super::{
    Clues,
    catalogue::{Entry, Reading, Role, Stage},
    message::Message,
    not_activated::without_diagnostics,
};
use crate::{
    explain::{Explanation, Finding, advice},
    snapshot::Resources,
};

/// Of apps, and of messages that name none. Past it, the explanation says what it left out.
const MOST_CASES: usize = 200_000;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Subject {
    App(Option<String>),
    Node(String),
    /// A message that names no app or node, by its queue and what it comes to.
    Anonymous(Option<String>, String),
}

#[derive(Default)]
struct Case {
    /// Its place in the order of first mention.
    rank: usize,
    last_mention: usize,
    stage: Option<Stage>,
    finding: Option<Finding>,
    /// The stage that cancels the finding. `None` for one that stands.
    cancelled_by: Option<Stage>,
    user: Option<String>,
    queue: Option<String>,
    /// The ResourceManager's own log is the source, which tells of every activation.
    is_in_rm_log: bool,
    has_empty_diagnostics: bool,
}

pub struct Casebook {
    cases: BTreeMap<Subject, Case>,
    /// The anonymous waits that no stage has cancelled yet.
    open: Vec<Subject>,
    mentions: usize,
    left_out: usize,
    /// The count of mentions when a node or an app was last seen to run.
    last_sign_of_life: usize,
    clues: Clues,
    language: Language,
}

impl Casebook {
    pub fn new(clues: Clues, language: Language) -> Self {
        let (cases, open) = Default::default();
        Self { cases, open, mentions: 0, left_out: 0, last_sign_of_life: 0, clues, language }
    }

    pub fn add(&mut self, entry: &Entry, message: &Message) {
        let reading = Reading { message, clues: &self.clues, language: self.language };
        match entry.role {
            Role::Wait(read) => self.add_about_app(read(reading), message, Some(Stage::Running)),
            Role::TaskWait(read) => {
                self.add_about_app(read(reading), message, Some(Stage::HasTasks));
            }
            Role::Rejection(read) => self.add_about_app(read(reading), message, None),
            Role::Notice(read) => read(reading).into_iter().for_each(|it| self.add_notice(it)),
            Role::Table(read) => read(reading).into_iter().for_each(|it| self.add_notice(it)),
            Role::Reaches(stage) => self.reach(stage, message),
            Role::Report => drop(self.case_of(message)),
            Role::NodeRuns => {
                self.last_sign_of_life = self.mentions;
                self.cases.remove(&Subject::Node(message.word_before().unwrap_or("").into()));
            }
            Role::AmSize => {
                let size_mb = message.whole("with").or(message.whole("MB="));
                self.clues.am = size_mb.map(Resources::of_memory).or(self.clues.am.take());
            }
            Role::ClusterUse => {
                let is_full = message.number("usedCapacity=").is_some_and(|share| share > 0.99);
                let cluster = message.amount("cluster=").filter(|_| is_full);
                self.clues.full_cluster_mb = cluster.map(|cluster| cluster.memory_mb());
            }
            Role::Release => self.clues.full_cluster_mb = None,
        }
    }

    fn case(&mut self, subject: Subject) -> Option<&mut Case> {
        if self.cases.len() >= MOST_CASES && !self.cases.contains_key(&subject) {
            self.left_out += 1;
            return None;
        }
        self.mentions += 1;
        let rank = self.mentions;
        let case = self.cases.entry(subject).or_insert_with(|| Case { rank, ..Case::default() });
        case.last_mention = rank;
        Some(case)
    }

    fn case_of(&mut self, message: &Message) -> Option<&mut Case> {
        let case = self.case(Subject::App(message.app.clone()))?;
        case.user = message.field("user").map(Into::into).or(case.user.take());
        case.queue = message.field("queue").map(Into::into).or(case.queue.take());
        Some(case)
    }

    fn add_about_app(&mut self, finding: Option<Finding>, message: &Message, until: Option<Stage>) {
        let Some(finding) = finding else { return };
        let case = if message.app.is_some() {
            self.case_of(message)
        } else {
            let subject = Subject::Anonymous(finding.queue.clone(), finding.reason.clone());
            if until.is_some() && !self.cases.contains_key(&subject) {
                self.open.push(subject.clone());
            }
            self.case(subject)
        };
        let Some(case) = case else { return };
        let is_rejected = case.finding.is_some() && case.cancelled_by.is_none();
        // A client goes on showing that the AM has its container.
        let is_stale =
            finding.verdict == Verdict::NotScheduler && case.stage >= Some(Stage::Running);
        if until.is_none() || !is_rejected && !is_stale {
            (case.finding, case.cancelled_by) = (Some(finding), until);
        }
    }

    fn add_notice(&mut self, finding: Finding) {
        let subject = match (&finding.app, &finding.node) {
            (Some(_), _) => Subject::App(finding.app.clone()),
            (None, Some(node)) => Subject::Node(node.clone()),
            (None, None) => Subject::Anonymous(finding.queue.clone(), finding.reason.clone()),
        };
        if let Some(case) = self.case(subject).filter(|case| case.finding.is_none()) {
            case.cancelled_by = finding.app.is_some().then_some(Stage::Running);
            case.finding = Some(finding);
        }
    }

    fn reach(&mut self, stage: Stage, message: &Message) {
        let cancels = |case: &Case| case.cancelled_by.is_some_and(|until| until <= stage);
        if (Stage::Running..Stage::Stopped).contains(&stage) {
            self.last_sign_of_life = self.mentions;
        }
        if message.app.is_none() && stage != Stage::Stopped {
            for subject in std::mem::take(&mut self.open) {
                match self.cases.get(&subject).is_some_and(cancels) {
                    true => drop(self.cases.remove(&subject)),
                    false => self.open.push(subject),
                }
            }
        }
        let Some(case) = self.case_of(message) else { return };
        if message.has("Scheduler: Accepted application") {
            case.is_in_rm_log = true;
            case.user = message.between("from user:", ",").map(Into::into);
        }
        if let Some(queue) = message.first_line().word_after("in queue:") {
            case.queue = Some(queue.into());
        }
        case.has_empty_diagnostics |=
            message.has("diagnostics: N/A") || message.has("Diagnostics : Unmanaged");
        let is_new_attempt = stage == Stage::Accepted && case.stage >= Some(Stage::Running);
        let is_let_in = stage == Stage::Activated && case.cancelled_by.is_some();
        if is_let_in || stage != Stage::Stopped && cancels(case) {
            case.finding = None;
        }
        if is_new_attempt || case.stage < Some(stage) {
            case.stage = Some(stage);
        }
    }

    pub fn close(mut self) -> Option<Explanation> {
        let language = self.language;
        let mut cases: Vec<(Subject, Case)> = std::mem::take(&mut self.cases).into_iter().collect();
        cases.sort_by_key(|(_, case)| case.rank);
        let says =
            |case: &Case, verdict| case.finding.as_ref().is_some_and(|it| it.verdict == verdict);
        cases.retain(|(subject, case)| {
            let is_of_cluster =
                case.cancelled_by.is_none() && matches!(subject, Subject::Anonymous(..));
            let is_of_outage = says(case, Verdict::NoNodes) || says(case, Verdict::NotScheduler);
            !(is_of_cluster && is_of_outage && case.last_mention <= self.last_sign_of_life)
        });
        let has_no_nodes = cases.iter().any(|(_, case)| says(case, Verdict::NoNodes));
        let has_cause =
            cases.iter().any(|(_, case)| case.finding.is_some() && case.cancelled_by.is_some());
        let mut explanation = Explanation::default();
        let mut running = 0;
        let is_empty = cases.is_empty();
        for (subject, mut case) in cases {
            let app = if let Subject::App(app) = subject { app } else { None };
            let bare = || self.by_stage(&case, app.as_deref(), has_no_nodes);
            let bare = if app.is_none() && has_cause { None } else { bare() };
            let Some(mut finding) = case.finding.take().or(bare) else {
                running += usize::from(case.stage == Some(Stage::Running));
                explanation.other_apps.extend(app);
                continue;
            };
            if case.stage == Some(Stage::Stopped) && case.cancelled_by.is_some() {
                let note = phrase!(language, "casebook-since-been-killed");
                finding.notes.insert(0, note.into());
            }
            let (user, queue) = (finding.user.or(case.user), finding.queue.or(case.queue));
            explanation.findings.push(Finding { app, user, queue, ..finding });
        }
        if explanation.findings.is_empty() {
            let line = phrase!(language, "casebook-no-app-still");
            explanation.preface.push(line.into());
        }
        if running > 0 {
            explanation.remarks.push(tr!(language, "casebook-apps-running-does", running));
        }
        if let left_out @ 1.. = self.left_out {
            explanation.remarks.push(tr!(
                language,
                "casebook-only-first-apps",
                most_cases = MOST_CASES,
                left_out
            ));
        }
        (!is_empty).then_some(explanation)
    }

    /// For an app of which no message gives a cause.
    fn by_stage(&self, case: &Case, app: Option<&str>, has_no_nodes: bool) -> Option<Finding> {
        let language = self.language;
        let finding = match (case.stage?, self.clues.full_cluster_mb) {
            (Stage::Accepted, _) if has_no_nodes => {
                let reason = phrase!(language, "casebook-app-accepted-there");
                return Some(Finding::new(Verdict::NoNodes, reason));
            }
            (Stage::Accepted, _) if case.is_in_rm_log => {
                let reason = phrase!(language, "casebook-app-was-accepted");
                Finding::new(Verdict::NotActivated, reason)
                    .or(&[Verdict::QueueAmLimit, Verdict::UserAmLimit])
            }
            (Stage::Accepted, _) if case.has_empty_diagnostics => {
                return Some(without_diagnostics(language));
            }
            (Stage::Accepted, _) => {
                Finding::new(Verdict::Undecided, phrase!(language, "casebook-app-accepted-every"))
            }
            (Stage::Activated, Some(cluster_mb)) => {
                let reason = tr!(language, "casebook-app-was-activated", cluster_mb);
                let advice = advice::for_gate(Verdict::NoRoom, None, language);
                return Some(Finding::new(Verdict::NoRoom, reason).note(advice));
            }
            (Stage::Activated, None) => {
                let reason = phrase!(language, "casebook-app-was-activated-never");
                let possible = [Verdict::NoRoom, Verdict::UserLimit, Verdict::QueueMaximum];
                Finding::new(Verdict::Undecided, reason).or(&possible)
            }
            _ => return None,
        };
        Some(finding.note(advice::fetch_diagnostics(app, language)))
    }
}

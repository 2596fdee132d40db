//! What messages have said so far of each app and of the cluster. A later word cancels an earlier one.

use std::collections::BTreeMap;

use yarnscope_core::{
    judge::Reading::Passes,
    scene::Fate,
    vocabulary::{GateName, Verdict},
};
use yarnscope_words::Language;

use super::{
    Clues,
    catalogue::{Entry, Reading, Role, Stage},
    message::Message,
};
use crate::{
    evidence::{
        Resources,
        log::{Past, PastApp},
    },
    explain::{Basis, Bound, Explanation, Finding, Observed, fetch_diagnostics, fetch_scheduler},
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
    has_empty_diagnostics: bool,
}

#[derive(Default)]
pub struct Casebook {
    cases: BTreeMap<Subject, Case>,
    /// The anonymous waits that no stage has cancelled yet.
    open: Vec<Subject>,
    pub mentions: usize,
    left_out: usize,
    /// The count of mentions when a node or an app was last seen to run.
    last_sign_of_life: usize,
    clues: Clues,
    language: Language,
}

impl Casebook {
    pub fn new(clues: Clues, language: Language) -> Self {
        Self { clues, language, ..Self::default() }
    }

    pub(super) fn add(&mut self, entry: &Entry, message: &Message) {
        let reading = Reading { message, clues: &self.clues, language: self.language };
        match entry.role {
            Role::Wait(read) => self.add_about_app(read(reading), message, Some(Stage::Running)),
            Role::TaskWait(read) => {
                self.add_about_app(read(reading), message, Some(Stage::HasTasks))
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
        case.has_empty_diagnostics |=
            message.has("diagnostics: N/A") || message.has("Diagnostics : Unmanaged");
        let is_new_attempt = stage == Stage::Accepted && case.stage >= Some(Stage::Running);
        if stage != Stage::Stopped && cancels(case) {
            case.finding = None;
        }
        if is_new_attempt || case.stage < Some(stage) {
            case.stage = Some(stage);
        }
    }

    /// What the ResourceManager did with an app counts for more than what was said of it before.
    fn hold_to(&mut self, app: &PastApp, past: &Past) {
        let language = self.language;
        let Some(case) = self.case(Subject::App(Some(app.id.clone()))) else { return };
        let is_activated = app.activated_ms.is_some() && app.retried_ms.is_none();
        let waits = app.am_ms.is_none() || app.retried_ms.is_some();
        if (!waits
            || is_activated && case.finding.as_ref().is_some_and(Finding::is_before_activation))
            && case.cancelled_by == Some(Stage::Running)
        {
            case.finding = None;
        }
        let known = |name: &String| Some(name.clone()).filter(|name| !name.is_empty());
        (case.user, case.queue) =
            (known(&app.user).or(case.user.take()), known(&app.queue).or(case.queue.take()));
        case.stage = match app.ended {
            Some((_, Fate::Finished)) => Some(Stage::Finished),
            Some(_) => Some(Stage::Stopped),
            None => (!waits).then_some(Stage::Running),
        };
        let is_parked = app.parked_ms[0].is_some() && app.parked_ms[1].is_none() && !is_activated;
        if waits
            && app.ended.is_none()
            && case.finding.is_none()
            && (app.submitted_ms.is_some() || is_parked)
        {
            let full = past.full_cluster_mb.map(Resources::of_memory);
            let observed = Observed {
                is_activated: (past.has_activations && app.retried_ms.is_none())
                    .then_some(is_activated),
                named: is_parked.then_some(GateName::ParallelApps),
                cluster: Bound::of(full.as_ref().filter(|_| is_activated), full.as_ref()),
                otherwise: vec![(GateName::NodesExist, Passes), (GateName::ParallelApps, Passes)],
                ..Observed::default()
            };
            let mut finding = observed.finding(language);
            finding.waited_s = app
                .submitted_ms
                .map(|ms| (past.last_ms - app.retried_ms.unwrap_or(ms)) as f64 / 1000.0);
            finding.notes.extend(
                (!finding.possible.is_empty()).then(|| fetch_diagnostics(Some(&app.id), language)),
            );
            (case.finding, case.cancelled_by) = (Some(finding), Some(Stage::Running));
        } else if app.am_ms.is_some()
            && app.am.is_none()
            && app.registered_ms.is_none()
            && app.ended.is_none()
        {
            case.finding = Some(super::notices::has_container(Some(&app.id), language));
        }
    }

    pub fn close(mut self, past: Option<&Past>) -> Option<Explanation> {
        let language = self.language;
        past.iter().for_each(|past| past.apps.iter().for_each(|app| self.hold_to(app, past)));
        let mut cases: Vec<(Subject, Case)> = std::mem::take(&mut self.cases).into_iter().collect();
        cases.sort_by_key(|(_, case)| case.rank);
        let says =
            |case: &Case, verdict| case.finding.as_ref().is_some_and(|it| it.verdict == verdict);
        let is_of_cluster = |(subject, case): &(Subject, Case)| {
            case.cancelled_by.is_none() && matches!(subject, Subject::Anonymous(..))
        };
        // With the first app's AM above the queue's limit, the user's limit is beside the point.
        let is_above_queues =
            cases.iter().any(|it| is_of_cluster(it) && says(&it.1, Verdict::QueueAmLimit));
        cases.retain(|both @ (_, case)| {
            let is_of_outage = says(case, Verdict::NoNodes) || says(case, Verdict::NotScheduler);
            !is_of_cluster(both)
                || !(is_of_outage && case.last_mention <= self.last_sign_of_life
                    || is_above_queues && says(case, Verdict::UserAmLimit))
        });
        let has_no_nodes = cases.iter().any(|(_, case)| says(case, Verdict::NoNodes));
        let has_cause =
            cases.iter().any(|(_, case)| case.finding.is_some() && case.cancelled_by.is_some());
        let has_apps =
            past.is_some_and(|past| past.apps.iter().any(|app| app.submitted_ms.is_some()));
        let (mut explanation, mut running) = (Explanation::default(), 0);
        let is_empty = cases.is_empty() && past.is_none();
        for (subject, mut case) in cases {
            let app = if let Subject::App(app) = subject { app } else { None };
            let is_bare = case.stage == Some(Stage::Accepted) && (app.is_some() || !has_cause);
            let bare = is_bare.then(|| {
                only_accepted(case.has_empty_diagnostics, has_no_nodes, app.as_deref(), language)
            });
            let Some(mut finding) = case.finding.take().or(bare) else {
                running += usize::from(case.stage == Some(Stage::Running));
                explanation.other_apps.extend(app);
                continue;
            };
            if has_apps
                && app.is_none()
                && finding.is_before_activation()
                && case.cancelled_by.is_none()
            {
                explanation.remarks.push(
                    [finding.reason, finding.notes.join(" ")].join(phrase!(language, "mark-space")),
                );
                continue;
            } else if case.stage == Some(Stage::Stopped) && case.cancelled_by.is_some() {
                finding.notes.insert(0, phrase!(language, "casebook-since-been-killed").into());
            }
            let (user, queue) = (finding.user.or(case.user), finding.queue.or(case.queue));
            explanation.findings.push(Finding { app, user, queue, ..finding });
        }
        if past.is_some() {
            explanation.findings.sort_by(|left, right| left.app.cmp(&right.app));
        }
        let waiting = explanation.findings.iter().filter(|it| it.waited_s.is_some()).count();
        explanation.headline = match past {
            Some(_) if !has_apps && explanation.findings.is_empty() => {
                Some(tr!(language, "casebook-no-app-submitted"))
            }
            Some(_) if waiting > 0 => Some(tr!(language, "casebook-apps-waiting", waiting)),
            _ if explanation.findings.iter().all(|it| it.app.is_none() && has_apps) => {
                Some(tr!(language, "casebook-no-app-still"))
            }
            _ => None,
        }
        .map(|line| (line, Basis::Seen));
        explanation
            .remarks
            .extend((running > 0).then(|| tr!(language, "casebook-apps-running-does", running)));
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
}

/// For an app of which nothing is known but that it is ACCEPTED.
pub fn only_accepted(
    has_empty_diagnostics: bool,
    has_no_nodes: bool,
    app: Option<&str>,
    language: Language,
) -> Finding {
    let otherwise = vec![(GateName::NodesExist, Passes)];
    let observed = Observed {
        named: has_no_nodes.then_some(GateName::NodesExist),
        otherwise,
        ..Observed::default()
    };
    let finding = observed.finding(language);
    match (has_no_nodes, has_empty_diagnostics) {
        (true, _) => finding,
        (_, true) => Finding { reason: tr!(language, "not-activated-app-accepted-no"), ..finding }
            .note(fetch_scheduler(language)),
        _ => Finding::new(finding.verdict, tr!(language, "casebook-app-accepted-every"))
            .note(fetch_diagnostics(app, language)),
    }
}

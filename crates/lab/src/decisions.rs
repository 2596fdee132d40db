//! The list of decisions: a line for each entry of a trace, and the filter.

use yarnscope_core::{
    naming::{container_name, role},
    trace::{AppId, ContainerId, Happening, NodeId, QueueId, Subject, Trace, UserId},
    vocabulary::Word,
};
use yarnscope_words::Language;

use super::words::{ending_name, status_name};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Grant,
    Refusal,
    Release,
    /// Submissions, states, attempts and changes of settings.
    Other,
}

impl Kind {
    pub fn of(what: Happening) -> Self {
        match what {
            Happening::Allocate(_) | Happening::Reserve(_) => Self::Grant,
            Happening::Refuse { .. } => Self::Refusal,
            Happening::Release(..)
            | Happening::Unreserve(_)
            | Happening::Mark(_)
            | Happening::Unmark(_) => Self::Release,
            _ => Self::Other,
        }
    }
}

/// What to inspect for an entry.
pub fn subject_of(trace: &Trace, what: Happening) -> Option<Subject> {
    use Happening::*;
    match what {
        Allocate(id) | Release(id, _) | Mark(id) | Unmark(id) => Some(Subject::Container(id)),
        Reserve(id) | Unreserve(id) => Some(Subject::Reservation(id)),
        Refuse { app, .. } => Some(Subject::Request(app)),
        RecordDeleted(queue, user) | RecordRestored(queue, user) => {
            Some(Subject::User(queue, user))
        }
        NodeJoin(node) | NodeLoss(node) | NodeGone(node) => Some(Subject::Node(node)),
        QueueCreated(queue) => Some(Subject::Queue(queue)),
        _ => trace.app_of(what).map(Subject::App),
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Filter {
    pub kind: Option<Kind>,
    /// Each word must be part of the app's name, its user's or its queue's path.
    pub words: String,
}

impl Filter {
    /// The indices of the entries that pass.
    pub fn apply(&self, trace: &Trace) -> Vec<usize> {
        let wanted = self.words.to_lowercase();
        let matches = |names: [&str; 3]| {
            let names = names.join(" ").to_lowercase();
            wanted.split_whitespace().all(|word| names.contains(word))
        };
        let app_matches: Vec<bool> = (trace.apps.iter())
            .map(|app| {
                let queue = &trace.queues[app.queue.index()].path;
                matches([&app.name, &trace.users[app.user.index()], queue])
            })
            .collect();
        let passes = |index: &usize| {
            let what = trace.entries[*index].what;
            let is_named = match (trace.app_of(what), what) {
                (Some(app), _) => app_matches[app.index()],
                (
                    None,
                    Happening::RecordDeleted(queue, user) | Happening::RecordRestored(queue, user),
                ) => matches(["", &trace.users[user.index()], &trace.queues[queue.index()].path]),
                (None, _) => wanted.trim().is_empty(),
            };
            is_named && self.kind.is_none_or(|kind| kind == Kind::of(what))
        };
        (0..trace.entries.len()).filter(passes).collect()
    }
}

/// An entry in a few words, and the app, user and queue that it concerns.
#[derive(Debug, PartialEq)]
pub struct Line {
    pub what: String,
    pub whose: String,
}

pub fn describe(trace: &Trace, index: usize, language: Language) -> Line {
    let names = |queue: QueueId, user: UserId| {
        format!("{} · {}", trace.users[user.index()], trace.queues[queue.index()].name)
    };
    let what = trace.entries[index].what;
    if let Some(app) = trace.app_of(what) {
        let info = &trace.apps[app.index()];
        let whose = format!("{} · {}", info.name, names(info.queue, info.user));
        return Line { what: predicate(trace, index, app, language), whose };
    }
    let node_name = |node: NodeId| format!("{} {}", Word::Node.text(language), node.0 + 1);
    let (what, whose) = match what {
        Happening::NodeJoin(node) => {
            (phrase!(language, "decisions-joins-cluster"), node_name(node))
        }
        Happening::NodeLoss(node) => (phrase!(language, "decisions-lost"), node_name(node)),
        Happening::NodeGone(node) => {
            (phrase!(language, "decisions-leaves-cluster"), node_name(node))
        }
        Happening::QueueCreated(queue) => {
            (phrase!(language, "decisions-queue-created"), trace.queues[queue.index()].path.clone())
        }
        Happening::RecordDeleted(queue, user) => {
            (phrase!(language, "decisions-users-record-deleted"), names(queue, user))
        }
        Happening::RecordRestored(queue, user) => {
            (phrase!(language, "decisions-users-record-made"), names(queue, user))
        }
        _ => (phrase!(language, "decisions-queues-refreshed"), "rmadmin -refreshQueues".into()),
    };
    Line { what: what.into(), whose }
}

fn predicate(trace: &Trace, index: usize, app: AppId, language: Language) -> String {
    let info = &trace.apps[app.index()];
    let state = || trace.app_at(app, trace.moment_after(index));
    let name_of = |id: ContainerId| {
        let container = &trace.containers[id.index()];
        container_name(info, container.group, container.task_number, language)
    };
    match trace.entries[index].what {
        Happening::Submit(_) => {
            let status = state().map_or("", |state| status_name(state.status, language));
            tr!(language, "decisions-submitted", status)
        }
        Happening::StatusChange(_, status) => status_name(status, language).into(),
        Happening::Allocate(id) => {
            let (name, node) = (name_of(id), trace.containers[id.index()].node.0 + 1);
            tr!(language, "decisions-granted-node", name, node)
        }
        Happening::Release(id, ending) => {
            format!("{} {}", name_of(id), ending_name(ending, language))
        }
        Happening::Mark(id) => {
            let name = name_of(id);
            tr!(language, "decisions-marked-preemption", name)
        }
        Happening::Unmark(id) => {
            let name = name_of(id);
            tr!(language, "decisions-no-longer-marked", name)
        }
        Happening::Reserve(id) => {
            let node = trace.reservations[id.index()].node.0 + 1;
            tr!(language, "decisions-node-reserved", node)
        }
        Happening::Unreserve(id) => {
            let node = trace.reservations[id.index()].node.0 + 1;
            tr!(language, "decisions-reservation-node-ended", node)
        }
        Happening::Refuse { .. } => {
            let request = state().and_then(|state| state.next_request);
            let name = request.map_or_else(String::new, |request| {
                container_name(info, request.group, request.task_number, language) + " "
            });
            let failed = trace.decision_gates(index).pop();
            let cause = failed.map_or("", |gate| gate.check.name().text(language));
            tr!(language, "decisions-refused", name, cause)
        }
        Happening::FailAm(_) => {
            let am = role(info, 0, language);
            tr!(language, "decisions-exits-error", am)
        }
        Happening::Kill(_) => phrase!(language, "decisions-kill-requested").into(),
        Happening::Ask(_) => phrase!(language, "decisions-tasks-requested").into(),
        Happening::Withdraw(_) => phrase!(language, "decisions-requests-withdrawn").into(),
        Happening::AttemptEnd(_) => phrase!(language, "decisions-attempt-ended").into(),
        Happening::AttemptStart(_) => {
            let attempt = state().map_or(0, |state| state.attempt);
            tr!(language, "decisions-attempt-started", attempt)
        }
        // The rest concern no app.
        _ => String::new(),
    }
}

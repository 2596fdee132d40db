//! A trace's entries, grouped into the things that a viewer sees happen.

use std::collections::{BTreeMap, BTreeSet};

use yarnscope_core::{
    scene::Happens,
    trace::{AppId, Ending, Happening, Moment, NodeId, Refusal, Status, Trace},
};

use super::Move;

/// A run with no more events than this gives each a beat.
const FEW_EVENTS: usize = 12;

/// One entry, or several alike within a millisecond.
#[derive(Clone, Copy, Debug)]
pub struct Event {
    pub kind: Kind,
    pub app: Option<AppId>,
    /// The node whose heartbeat decided it.
    pub node: Option<NodeId>,
    /// The last of its entries, by index, and how many there are.
    pub entry: usize,
    pub count: usize,
    pub before: Moment,
    pub after: Moment,
    /// Whether it gets a beat and a caption when no author says otherwise.
    pub is_featured: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Submit,
    Held,
    Rejected,
    Activated,
    Finished,
    Set,
    FailAm,
    Kill,
    Request,
    AmGrant,
    Grant,
    OverUserLimit,
    OverQueueMaximum,
    NoRoom,
    Reservation,
    Release,
    AmFailed,
    Mark,
    Preemption,
    RecordDeleted,
    NewAttempt,
    NodeJoin,
    NodeLoss,
}

impl Kind {
    pub fn is_refusal(self) -> bool {
        matches!(self, Self::OverUserLimit | Self::OverQueueMaximum | Self::NoRoom)
    }

    /// Whether a heartbeat decides it.
    pub fn is_decision(self) -> bool {
        self.is_refusal() || matches!(self, Self::AmGrant | Self::Grant | Self::Reservation)
    }

    pub fn is(self, wanted: Happens) -> bool {
        match wanted {
            Happens::Anything => true,
            Happens::Request => self == Self::Request,
            Happens::Grant => matches!(self, Self::AmGrant | Self::Grant),
            Happens::Refusal => self.is_refusal(),
            Happens::Reservation => self == Self::Reservation,
            Happens::Release => matches!(self, Self::Release | Self::AmFailed | Self::Preemption),
            Happens::Mark => self == Self::Mark,
            Happens::Preemption => self == Self::Preemption,
            Happens::RecordDeleted => self == Self::RecordDeleted,
            Happens::NodeLoss => self == Self::NodeLoss,
            Happens::NewAttempt => self == Self::NewAttempt,
        }
    }

    pub fn as_move(self) -> Move {
        match self {
            _ if self.is_decision() => Move::Answer,
            Self::Submit | Self::Held | Self::Rejected => Move::Submit,
            Self::Request => Move::Request,
            Self::Set => Move::Set,
            Self::FailAm => Move::Fail,
            Self::Release | Self::AmFailed => Move::Release,
            Self::Mark => Move::Mark,
            Self::Kill | Self::Preemption => Move::Kill,
            Self::RecordDeleted => Move::Delete,
            Self::NewAttempt => Move::Attempt,
            Self::NodeJoin | Self::NodeLoss => Move::Node,
            _ => Move::Change,
        }
    }

    /// Whether it changes the course of a run, and so must not be lost in a flood.
    pub fn is_turning_point(self) -> bool {
        matches!(
            self,
            Self::Set
                | Self::Kill
                | Self::Mark
                | Self::Preemption
                | Self::RecordDeleted
                | Self::NodeJoin
                | Self::NodeLoss
        )
    }

    fn comes_in_bunches(self) -> bool {
        matches!(
            self,
            Self::Submit | Self::Release | Self::Mark | Self::Preemption | Self::NodeJoin
        )
    }

    /// How many of a busy run's first and last events of this kind are featured.
    fn quota(self) -> (usize, usize) {
        match self {
            Self::Request | Self::Release | Self::Finished | Self::Activated => (1, 0),
            Self::Grant | Self::Reservation | Self::NewAttempt => (1, 0),
            Self::NoRoom | Self::Rejected | Self::AmFailed => (1, 0),
            Self::AmGrant | Self::OverQueueMaximum => (1, 1),
            Self::Mark | Self::Preemption | Self::Kill | Self::Held => (1, 1),
            Self::Submit | Self::OverUserLimit | Self::Set => (2, 1),
            Self::FailAm | Self::RecordDeleted | Self::NodeJoin | Self::NodeLoss => (2, 1),
        }
    }
}

/// No event spans one of `cuts`, which are ascending values of `Moment::seq`.
pub fn gather(trace: &Trace, cuts: &[u32]) -> Vec<Event> {
    let mut events: Vec<Event> = Vec::new();
    // A refusal is news only when the app's last answer was another.
    let mut last_answers: Vec<Option<Kind>> = vec![None; trace.apps.len()];
    for (index, entry) in trace.entries.iter().enumerate() {
        let (before, after) =
            (Moment { t_ms: entry.t_ms, seq: index as u32 }, trace.moment_after(index));
        let joinable = events.last_mut().filter(|last| last.after == before);
        let joinable = joinable.filter(|_| cuts.binary_search(&before.seq).is_err());
        let Some((kind, app, node)) = classify(trace, index) else {
            if let Some(last) = joinable {
                last.after = after;
            }
            continue;
        };
        if let (Some(app), Some(_)) = (app, node) {
            let last_answer = last_answers[app.index()].replace(kind);
            if kind.is_refusal() && last_answer == Some(kind) {
                continue;
            }
        } else if kind == Kind::Set {
            last_answers.fill(None);
        }
        match joinable {
            Some(last) if last.kind == kind && kind.comes_in_bunches() => {
                (last.entry, last.count, last.after, last.app) =
                    (index, last.count + 1, after, app);
            }
            _ => {
                let (entry, count, is_featured) = (index, 1, false);
                events.push(Event { kind, app, node, entry, count, before, after, is_featured });
            }
        }
    }
    feature(&mut events);
    events
}

/// `None` for an entry that only follows from the one before.
fn classify(trace: &Trace, index: usize) -> Option<(Kind, Option<AppId>, Option<NodeId>)> {
    let moment = trace.moment_after(index);
    let of = |kind, app| Some((kind, Some(app), None));
    let of_status = |status, app, activated| match status {
        Status::Running | Status::Activated => of(activated, app),
        Status::Rejected => of(Kind::Rejected, app),
        Status::Finished => of(Kind::Finished, app),
        Status::Killed => None,
        _ => of(Kind::Held, app),
    };
    match trace.entries[index].what {
        Happening::Submit(app) => of_status(trace.app_at(app, moment)?.status, app, Kind::Submit),
        Happening::StatusChange(_, Status::Running) => None,
        Happening::StatusChange(app, status) => of_status(status, app, Kind::Activated),
        Happening::Set { .. } => Some((Kind::Set, None, None)),
        Happening::FailAm(app) => of(Kind::FailAm, app),
        Happening::Kill(app) => of(Kind::Kill, app),
        Happening::Ask(app) => trace.app_at(app, moment)?.next_request.and(of(Kind::Request, app)),
        Happening::Allocate(id) => {
            let container = &trace.containers[id.index()];
            let kind = if container.group == 0 { Kind::AmGrant } else { Kind::Grant };
            Some((kind, Some(container.app), Some(container.node)))
        }
        Happening::NodeJoin(_) => Some((Kind::NodeJoin, None, None)),
        Happening::NodeLoss(_) => Some((Kind::NodeLoss, None, None)),
        Happening::Release(_, Ending::Lost) => None,
        Happening::Release(id, ending) => {
            let kind = match ending {
                Ending::Failed => Kind::AmFailed,
                Ending::Preempted => Kind::Preemption,
                Ending::Finished | Ending::Killed | Ending::Lost => Kind::Release,
            };
            of(kind, trace.containers[id.index()].app)
        }
        Happening::Reserve(id) => {
            let reservation = &trace.reservations[id.index()];
            Some((Kind::Reservation, Some(reservation.app), Some(reservation.node)))
        }
        Happening::Refuse { app, node, cause } => {
            let kind = match cause {
                Refusal::UserLimit => Kind::OverUserLimit,
                Refusal::QueueMaximum => Kind::OverQueueMaximum,
                Refusal::NoRoom => Kind::NoRoom,
            };
            Some((kind, Some(app), Some(node)))
        }
        Happening::Mark(id) => of(Kind::Mark, trace.containers[id.index()].app),
        Happening::AttemptStart(app) => of(Kind::NewAttempt, app),
        Happening::Unmark(_) | Happening::RecordRestored(..) => None,
        Happening::RecordDeleted(queue, user) => {
            let holds_on = trace.user_at(queue, user, moment).held.memory_mb > 0;
            holds_on.then_some((Kind::RecordDeleted, None, None))
        }
        _ => None,
    }
}

/// In a busy run, features the first and last few of each kind, so that the beats are bounded.
fn feature(events: &mut [Event]) {
    if events.len() <= FEW_EVENTS {
        events.iter_mut().for_each(|event| event.is_featured = true);
        return;
    }
    let mut by_kind: BTreeMap<Kind, Vec<usize>> = BTreeMap::new();
    for (index, event) in events.iter().enumerate() {
        by_kind.entry(event.kind).or_default().push(index);
    }
    let chosen: BTreeSet<usize> = by_kind
        .iter()
        .flat_map(|(kind, indices)| {
            let (first, last) = kind.quota();
            indices.iter().take(first).chain(indices.iter().rev().take(last)).copied()
        })
        .collect();
    chosen.into_iter().for_each(|index| events[index].is_featured = true);
}

//! Where a fork first parts from its script.

use yarnscope_core::{
    naming::seconds,
    policy::Amount,
    trace::{AppId, Ending, Happening, Moment, NodeId, Status, Trace},
};
use yarnscope_words::Language;

use super::decisions::describe;

/// The first decision that one of the two makes and the other does not, by its entry's index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Difference {
    InFork(usize),
    InScript(usize),
}

/// What the scheduler decided for an app, in terms that mean the same in both traces.
#[derive(PartialEq)]
enum Decision {
    Status(Option<Status>),
    Allocate(NodeId, u32, Amount),
    Release(u32, Ending),
    Reserve(NodeId),
    Unreserve(NodeId),
    Mark(u32),
    FailAm,
    Kill,
}

/// Refusals are left out: one with other numbers has the same outcome, and one that is missing
/// shows as a grant.
fn decision(trace: &Trace, index: usize) -> Option<(AppId, Decision)> {
    Some(match trace.entries[index].what {
        Happening::Submit(app) => {
            let status = trace.app_at(app, trace.moment_after(index)).map(|app| app.status);
            (app, Decision::Status(status))
        }
        Happening::StatusChange(app, status) => (app, Decision::Status(Some(status))),
        Happening::FailAm(app) => (app, Decision::FailAm),
        Happening::Kill(app) => (app, Decision::Kill),
        Happening::Allocate(id) | Happening::Release(id, _) | Happening::Mark(id) => {
            let container = &trace.containers[id.index()];
            let decision = match trace.entries[index].what {
                Happening::Release(_, ending) => Decision::Release(container.number, ending),
                Happening::Mark(_) => Decision::Mark(container.number),
                _ => Decision::Allocate(container.node, container.group, container.size),
            };
            (container.app, decision)
        }
        Happening::Reserve(id) => {
            let reservation = &trace.reservations[id.index()];
            (reservation.app, Decision::Reserve(reservation.node))
        }
        Happening::Unreserve(id) => {
            let reservation = &trace.reservations[id.index()];
            (reservation.app, Decision::Unreserve(reservation.node))
        }
        _ => return None,
    })
}

fn decisions(trace: &Trace) -> impl Iterator<Item = (usize, (u64, &str, Decision))> {
    (0..trace.entries.len()).filter_map(|index| {
        let (app, decision) = decision(trace, index)?;
        Some((index, (trace.entries[index].t_ms, &*trace.apps[app.index()].name, decision)))
    })
}

pub fn first_difference(script: &Trace, fork: &Trace) -> Option<Difference> {
    let (mut scripted, mut forked) = (decisions(script), decisions(fork));
    loop {
        return match (scripted.next(), forked.next()) {
            (Some((_, old)), Some((_, new))) if old == new => continue,
            (Some((index, old)), Some((_, new))) if old.0 < new.0 => {
                Some(Difference::InScript(index))
            }
            (_, Some((index, _))) => Some(Difference::InFork(index)),
            (old, None) => old.map(|(index, _)| Difference::InScript(index)),
        };
    }
}

impl Difference {
    /// The first moment of the fork at which it shows.
    pub fn moment(self, script: &Trace, fork: &Trace) -> Moment {
        match self {
            Self::InFork(index) => fork.moment_after(index),
            Self::InScript(index) => fork.moment_at(script.entries[index].t_ms),
        }
    }

    pub fn describe(self, script: &Trace, fork: &Trace, language: Language) -> String {
        let time = seconds(self.moment(script, fork).t_ms);
        let (trace, index) = match self {
            Self::InFork(index) => (fork, index),
            Self::InScript(index) => (script, index),
        };
        let app = decision(trace, index).map_or("", |(app, _)| &trace.apps[app.index()].name);
        let what = describe(trace, index, language).what;
        match self {
            Self::InFork(_) => {
                tr!(language, "difference-first-at", time, app, what)
            }
            Self::InScript(_) => tr!(language, "difference-first-at-where", time, app, what),
        }
    }
}

/// When the last decision from `from_ms` on is made, if the two do not make the same ones.
pub(super) fn last_of_unlike_tails(script: &Trace, fork: &Trace, from_ms: u64) -> Option<u64> {
    let tail =
        |trace| decisions(trace).map(|(_, decision)| decision).skip_while(|it| it.0 < from_ms);
    tail(script).chain(tail(fork)).map(|it| it.0).max().filter(|_| !tail(script).eq(tail(fork)))
}

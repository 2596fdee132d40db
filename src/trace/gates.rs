//! Why a request waits: Hadoop's checks in order, with their numbers.

use std::{cmp::Reverse, iter};

use super::{
    AppId, Entry, Happening, Moment, NodeId, QueueId, Status, Trace,
    history::{AmCheck, AppState, Note, Pass},
};
use crate::policy::{Amount, UserAmLimit};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gate {
    pub check: Check,
    pub outcome: Outcome,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Passed,
    /// Over an AM limit, but let through as the first app.
    Exempt,
    Failed,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Check {
    NodesExist {
        count: usize,
    },
    /// `queue` is the one whose limit is tightest.
    ParallelApps {
        queue: QueueId,
        running: u32,
        limit: Option<i32>,
    },
    /// `wanted` is the AMs' use with this AM added, as at the pass that decided.
    QueueAmLimit {
        wanted: Amount,
        limit: Amount,
    },
    UserAmLimit {
        wanted: Amount,
        limit: Amount,
    },
    /// `queue` is the leaf or the ancestor that binds; `wanted` is its use with the request added.
    /// This and `used` below leave out the app's own reservations, which it can give up.
    /// `limit` is below the maximum while headroom is withheld for a sibling's larger request.
    QueueMaximum {
        queue: QueueId,
        wanted: Amount,
        limit: Amount,
    },
    UserLimit {
        used: Amount,
        limit: Amount,
    },
    NodeRoom {
        request: Amount,
        most_free: Amount,
    },
}

impl Gate {
    fn new(check: Check, passes: bool) -> Self {
        Self { check, outcome: if passes { Outcome::Passed } else { Outcome::Failed } }
    }

    fn failure(self) -> Option<Check> {
        (self.outcome == Outcome::Failed).then_some(self.check)
    }
}

impl Trace {
    /// All seven gates for the app's next request; those after a failed one say what would happen.
    /// Empty when the app asks for nothing.
    pub fn gates(&self, app: AppId, moment: Moment) -> Vec<Gate> {
        let Some(asking) = self.asking(app, moment) else { return Vec::new() };
        let limits = [asking.queue_maximum(), asking.user_limit(), asking.node_room()];
        asking.admission().into_iter().chain(limits).collect()
    }

    /// The first gate that fails. `None` when the app asks for nothing or only awaits its turn.
    /// A maximum that is the whole cluster is named only if no later gate fails.
    pub fn blocking_gate(&self, app: AppId, moment: Moment) -> Option<Check> {
        let asking = self.asking(app, moment)?;
        asking.admission().into_iter().find_map(Gate::failure).or_else(|| {
            let maximum = asking.queue_maximum().failure();
            let is_setting = |check: &Check| {
                !matches!(check, Check::QueueMaximum { limit, .. } if self.scale().fits(self.cluster, *limit))
            };
            let no_room = || if asking.has_room() { None } else { asking.node_room().failure() };
            maximum
                .filter(is_setting)
                .or_else(|| asking.user_limit().failure())
                .or_else(no_room)
                .or(maximum)
        })
    }

    fn asking(&self, app: AppId, moment: Moment) -> Option<Asking<'_>> {
        let history = &self.history.apps[app.index()];
        let state = *history.states.at(moment.seq).filter(|state| state.outstanding > 0)?;
        let request = history.sizes[state.next_group as usize];
        Some(Asking { trace: self, app, moment, state, request })
    }

    /// The activation pass that last looked at an app that is not activated.
    pub(super) fn last_pass_over(&self, app: AppId, moment: Moment) -> &Pass {
        let passes = &self.history.queues[self.apps[app.index()].queue.index()].passes;
        let pass = passes.at(moment.seq).expect("a leaf has had a pass from the start");
        // A pass is filed under the last of its status changes, which may be still to come.
        match self.history.apps[app.index()].notes.point_at(moment) {
            Some((since, Note::Held(Status::QueueAmLimit | Status::UserAmLimit)))
                if since.seq > pass.seq =>
            {
                passes.after(moment.seq).unwrap_or(pass)
            }
            _ => pass,
        }
    }

    /// The AM checks as `pass` made them, or would have, on reaching `app`.
    pub(super) fn am_check_in(&self, pass: &Pass, app: AppId) -> AmCheck {
        let info = &self.apps[app.index()];
        let rank = |app: AppId| (Reverse(self.apps[app.index()].priority), app);
        let later = pass.activated.iter().filter(|&&other| rank(other) >= rank(app));
        let later = later.map(|other| &self.apps[other.index()]);
        let later_of_user = later.clone().filter(|other| other.user == info.user);
        let user_am_used = self.user_state_at(info.queue, info.user, pass.seq).am_used;
        let rules = self.rules_at(info.queue, pass.seq);
        let weight = rules.weight_of(&self.users[info.user.index()]);
        let queue_limit = pass.am_limit.limit;
        AmCheck {
            queue_wanted: pass.am_used - later.map(|other| other.am).sum() + info.am,
            queue_limit,
            user_wanted: user_am_used - later_of_user.map(|other| other.am).sum() + info.am,
            user_limit: UserAmLimit::new(self.scale(), rules, queue_limit, pass.user_count, weight)
                .limit,
        }
    }
}

/// An app with a request, at one moment.
struct Asking<'a> {
    trace: &'a Trace,
    app: AppId,
    moment: Moment,
    state: AppState,
    request: Amount,
}

impl Asking<'_> {
    /// The leaf and its ancestors.
    fn lineage(&self) -> impl Iterator<Item = QueueId> {
        iter::successors(Some(self.leaf()), |queue| self.trace.queues[queue.index()].parent)
    }

    fn leaf(&self) -> QueueId {
        self.trace.apps[self.app.index()].queue
    }

    /// The four gates before activation.
    fn admission(&self) -> [Gate; 4] {
        let count = self.trace.nodes.len();
        let nodes = Gate::new(Check::NodesExist { count }, count > 0);
        let [queue_am, user_am] = self.am_limits();
        [nodes, self.parallel_apps(), queue_am, user_am]
    }

    fn parallel_apps(&self) -> Gate {
        let (trace, seq) = (self.trace, self.moment.seq);
        let running =
            |queue: QueueId| trace.history.queues[queue.index()].running.or_default_at(seq);
        let limit = |queue| trace.rules_at(queue, seq).max_parallel_apps;
        let slots = |&queue: &QueueId| {
            limit(queue).map_or(i64::MAX, |limit| i64::from(limit) - i64::from(running(queue)))
        };
        let queue = self.lineage().min_by_key(slots).unwrap_or(self.leaf());
        let check = Check::ParallelApps { queue, running: running(queue), limit: limit(queue) };
        Gate::new(check, self.state.status != Status::MaxParallelApps)
    }

    fn am_limits(&self) -> [Gate; 2] {
        let (trace, status) = (self.trace, self.state.status);
        let is_activated = matches!(status, Status::Activated | Status::Running);
        let admissions = &trace.history.apps[self.app.index()].admissions;
        let admitted =
            admissions.at(self.moment.seq).filter(|(attempt, _)| *attempt == self.state.attempt);
        let figures = match admitted {
            Some(&(_, figures)) if is_activated => figures,
            _ => {
                let pass = trace.last_pass_over(self.app, self.moment);
                let own = trace.am_check_in(pass, self.app);
                let shared = pass.user_am_limit.filter(|_| status == Status::UserAmLimit);
                AmCheck { user_limit: shared.unwrap_or(own.user_limit), ..own }
            }
        };
        let AmCheck { queue_wanted, queue_limit, user_wanted, user_limit } = figures;
        let is_first = queue_wanted == trace.apps[self.app.index()].am;
        let outcome = |wanted, limit, held: Status| {
            if status == held {
                Outcome::Failed
            } else if trace.scale().fits(wanted, limit) {
                Outcome::Passed
            } else if is_activated || is_first {
                Outcome::Exempt
            } else {
                Outcome::Failed
            }
        };
        [
            Gate {
                check: Check::QueueAmLimit { wanted: queue_wanted, limit: queue_limit },
                outcome: outcome(queue_wanted, queue_limit, Status::QueueAmLimit),
            },
            Gate {
                check: Check::UserAmLimit { wanted: user_wanted, limit: user_limit },
                outcome: outcome(user_wanted, user_limit, Status::UserAmLimit),
            },
        ]
    }

    fn queue_maximum(&self) -> Gate {
        let (trace, seq, scale) = (self.trace, self.moment.seq, self.trace.scale());
        let figures = |queue| {
            let wanted = trace.used_at(queue, seq) - self.state.reserved + self.request;
            (queue, wanted, trace.rules_at(queue, seq).maximum)
        };
        // A maximum that somebody set comes before the size of the cluster.
        let binds_first = |&(_, wanted, limit): &(QueueId, Amount, Amount)| {
            let is_whole = scale.fits(trace.cluster, limit);
            let room_mb = if is_whole { 0 } else { limit.memory_mb - wanted.memory_mb };
            (scale.fits(wanted, limit), is_whole, room_mb)
        };
        let tightest = self.lineage().map(figures).min_by_key(binds_first);
        let gate = |(queue, wanted, limit)| {
            Gate::new(Check::QueueMaximum { queue, wanted, limit }, scale.fits(wanted, limit))
        };
        let (leaf, wanted, _) = figures(self.leaf());
        let squeezed = self.squeezed_limit().map(|limit| (leaf, wanted, limit));
        let gates = tightest.into_iter().chain(squeezed).map(gate);
        gates.min_by_key(|gate| gate.outcome != Outcome::Failed).expect("the lineage has the leaf")
    }

    /// The leaf's limit while headroom is withheld for a sibling.
    fn squeezed_limit(&self) -> Option<Amount> {
        let (trace, seq) = (self.trace, self.moment.seq);
        let squeeze = trace.history.queues[self.leaf().index()].squeezes.at(seq)?;
        let changes_nothing = |entry: &Entry| {
            matches!(
                entry.what,
                Happening::Refuse { .. } | Happening::Mark(_) | Happening::Unmark(_)
            )
        };
        let still_holds =
            trace.entries[squeeze.seq as usize..seq as usize].iter().all(changes_nothing);
        still_holds.then(|| trace.used_at(self.leaf(), seq) + squeeze.headroom)
    }

    fn user_limit(&self) -> Gate {
        let (trace, user) = (self.trace, self.trace.apps[self.app.index()].user);
        let believed = trace.user_state_at(self.leaf(), user, self.moment.seq).believed;
        let used = believed - self.state.reserved;
        let limit = trace.user_limit_under(trace.formula, self.leaf(), user, self.moment).limit;
        Gate::new(Check::UserLimit { used, limit }, !trace.scale().is_above(used, limit))
    }

    /// What is free on each node that is not reserved for another app.
    fn rooms(&self) -> impl Iterator<Item = Amount> {
        let nodes = (0..self.trace.nodes.len() as u32).map(NodeId);
        nodes
            .map(|node| self.trace.node_at(node, self.moment))
            .filter(|node| node.reserved_for.is_none_or(|app| app == self.app))
            .map(|node| node.free)
    }

    fn has_room(&self) -> bool {
        self.rooms().any(|free| self.trace.scale().fits(self.request, free))
    }

    fn node_room(&self) -> Gate {
        let fits = |free| self.trace.scale().fits(self.request, free);
        let best = self.rooms().max_by_key(|&free| (fits(free), free.memory_mb));
        let most_free = best.unwrap_or_default();
        Gate::new(Check::NodeRoom { request: self.request, most_free }, fits(most_free))
    }
}

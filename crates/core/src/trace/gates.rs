//! Why a request waits: Hadoop's checks in order, with their numbers.

use std::cmp::Reverse;

use super::{
    Account, AppId, Check, Entry, Gate, Happening, Moment, NodeId, Outcome, PartitionId, QueueId,
    Status, Trace,
    history::{AmCheck, AppState, Note, Pass},
};
use crate::{
    judge::{Figures, Reading, Ruling, judge, stops_its_queue},
    policy::{Amount, UserAmLimit, UserLimit},
    scene::OrderingPolicy,
    vocabulary::{GateName, Verdict},
};

/// Why an app's next request waits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wait {
    pub verdict: Verdict,
    /// Its own gate that is to blame. `None` where it passes them all.
    pub gate: Option<Gate>,
    /// The app whose request does not fit, and keeps the room from this one meanwhile.
    pub behind: Option<AppId>,
    pub partition: PartitionId,
}

impl Trace {
    /// All seven gates for the app's next request; those after a failed one say what would happen.
    /// `None` when the app asks for nothing.
    pub fn account(&self, app: AppId, moment: Moment) -> Option<Account> {
        let asking = self.asking(app, moment)?;
        let limits = [asking.queue_maximum(), asking.user_gate(), asking.node_room()];
        let am_check = asking.am_check();
        Some(Account {
            app,
            request: asking.request,
            partition: asking.partition,
            node: None,
            gates: asking.admission().into_iter().chain(limits).collect(),
            user_limit: Some(asking.user_limit()),
            queue_am_limit: am_check.queue_limit,
            user_am_limit: am_check.user_limit,
            fulfils: None,
            gives_up: None,
        })
    }

    pub fn gates(&self, app: AppId, moment: Moment) -> Vec<Gate> {
        self.account(app, moment).map_or_else(Vec::new, |account| account.gates)
    }

    /// The judge's answer. `None` when the app asks for nothing.
    pub fn wait(&self, app: AppId, moment: Moment) -> Option<Wait> {
        let asking = self.asking(app, moment)?;
        let Ruling { verdict, gate, behind, .. } = judge(&asking);
        let gate = gate.map(|name| asking.gate(name));
        let is_withheld = gate.is_some_and(|it| self.is_what_others_leave(app, it.check, moment));
        let behind = behind.or_else(|| asking.withholder().filter(|_| is_withheld));
        Some(Wait { verdict, gate, behind, partition: asking.partition })
    }

    /// What [`Self::wait`] blames among the app's own gates.
    pub fn blocking_gate(&self, app: AppId, moment: Moment) -> Option<Check> {
        Some(self.wait(app, moment)?.gate?.check)
    }

    /// Whether a check of a queue's maximum went by what other queues leave, which is less.
    pub fn is_what_others_leave(&self, app: AppId, check: Check, moment: Moment) -> bool {
        let (Check::QueueMaximum { queue, limit, .. }, Some(asking)) =
            (check, self.asking(app, moment))
        else {
            return false;
        };
        let maximum = self.rules_in(queue, asking.partition, moment.seq).maximum;
        limit.memory_mb + self.minimum_allocation.memory_mb <= maximum.memory_mb
    }

    pub(super) fn asking(&self, app: AppId, moment: Moment) -> Option<Asking<'_>> {
        let history = &self.history.apps[app.index()];
        let state = *history.states.at(moment.seq).filter(|state| state.outstanding > 0)?;
        let request = history.sizes[state.next_group as usize];
        let partition = self.apps[app.index()].partitions[state.next_group as usize];
        let reserved = history.reserved[partition].or_default_at(moment.seq);
        Some(Asking { trace: self, app, moment, state, request, partition, reserved })
    }

    /// The activation pass that last looked at an app that is not activated.
    pub(super) fn last_pass_over(&self, app: AppId, moment: Moment) -> &Pass {
        let info = &self.apps[app.index()];
        let passes = &self.part(info.queue, info.partitions[0]).passes;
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

    /// What the AM limits count for an attempt. Only the first keeps a size that a queue's maximum
    /// has cut short of a whole step.
    pub(crate) fn am_of_attempt(&self, app: AppId, attempt: u32) -> Amount {
        if attempt > 1 {
            self.history.apps[app.index()].sizes[0]
        } else {
            self.apps[app.index()].am
        }
    }

    /// The same for the attempt that the app had at `seq`.
    pub(super) fn counted_am(&self, app: AppId, seq: u32) -> Amount {
        let state = self.history.apps[app.index()].states.at(seq);
        self.am_of_attempt(app, state.map_or(1, |state| state.attempt))
    }

    /// The AM checks as `pass` made them, or would have, on reaching `app`.
    pub(super) fn am_check_in(&self, pass: &Pass, app: AppId, am: Amount) -> AmCheck {
        let info = &self.apps[app.index()];
        let rank = |app: AppId| (Reverse(self.apps[app.index()].priority), app);
        let later = pass.activated.iter().filter(|&&other| rank(other) >= rank(app));
        let later_of_user =
            later.clone().filter(|other| self.apps[other.index()].user == info.user);
        let am_of = |&other: &AppId| self.counted_am(other, pass.seq);
        let user_am_used =
            self.user_state_in(info.queue, info.user, info.partitions[0], pass.seq).am_used;
        let rules = self.rules_in(info.queue, info.partitions[0], pass.seq);
        let weight = rules.weight_of(&self.users[info.user.index()]);
        let queue_limit = pass.am_limit;
        AmCheck {
            queue_wanted: pass.am_used - later.map(am_of).sum() + am,
            queue_limit,
            user_wanted: user_am_used - later_of_user.map(am_of).sum() + am,
            user_limit: UserAmLimit::new(
                self.scale_at(pass.seq),
                rules,
                queue_limit.limit,
                pass.user_count,
                weight,
            ),
        }
    }
}

/// An app with a request, at one moment.
pub(super) struct Asking<'a> {
    trace: &'a Trace,
    app: AppId,
    moment: Moment,
    state: AppState,
    request: Amount,
    partition: PartitionId,
    /// By the app, on that partition.
    reserved: Amount,
}

impl Figures for Asking<'_> {
    fn is_activated(&self) -> Option<bool> {
        Some(self.is_let_in())
    }

    fn named(&self) -> Option<GateName> {
        match self.state.status {
            Status::NoNodes => Some(GateName::NodesExist),
            Status::MaxParallelApps => Some(GateName::ParallelApps),
            Status::QueueAmLimit => Some(GateName::QueueAmLimit),
            Status::UserAmLimit => Some(GateName::UserAmLimit),
            _ => None,
        }
    }

    fn reading(&self, name: GateName) -> Reading {
        Reading::of(Some(match name {
            GateName::NodeRoom => !self.has_room(),
            GateName::QueueMaximum => self.passed_maximum() == Some(false),
            _ => self.gate(name).fails(),
        }))
    }

    fn overfills_the_cluster(&self) -> bool {
        self.passed_maximum() == Some(true)
    }

    /// The walk has noted whose request last ended the queue's turn.
    fn ahead(&self) -> impl Iterator<Item = (AppId, Self)> {
        let (trace, moment) = (self.trace, self.moment);
        let is_fair =
            trace.rules_at(self.leaf(), moment.seq).ordering_policy == OrderingPolicy::Fair;
        let rank = |it: &Self| match is_fair {
            true => (it.state.used.memory_mb, it.app),
            false => (-i64::from(trace.apps[it.app.index()].priority), it.app),
        };
        let stopper = trace.part(self.leaf(), self.partition).stoppers.at(moment.seq);
        let stopper = stopper.and_then(|&app| trace.asking(app, moment));
        stopper.filter(|it| rank(it) < rank(self)).map(|it| (it.app, it)).into_iter()
    }
}

impl Asking<'_> {
    fn gate(&self, name: GateName) -> Gate {
        match name {
            GateName::NodesExist => self.nodes_exist(),
            GateName::ParallelApps => self.parallel_apps(),
            GateName::QueueAmLimit => self.am_limits()[0],
            GateName::UserAmLimit => self.am_limits()[1],
            GateName::QueueMaximum => self.queue_maximum(),
            GateName::UserLimit => self.user_gate(),
            GateName::NodeRoom => self.node_room(),
        }
    }

    /// If the request would pass a maximum: whether that is the whole partition.
    fn passed_maximum(&self) -> Option<bool> {
        let (_, limit) = Some(self.queue_maximum()).filter(|gate| gate.fails())?.amounts()?;
        Some(self.trace.scale().fits(self.trace.partition_at(self.partition, self.moment), limit))
    }

    /// The app of another queue for whose request headroom is withheld from this one's.
    fn withholder(&self) -> Option<AppId> {
        let &app = self.trace.history.withholders.at(self.moment.seq)?;
        let other = self.trace.asking(app, self.moment).filter(|it| it.leaf() != self.leaf())?;
        stops_its_queue(&other).map(|_| app)
    }

    fn nodes_exist(&self) -> Gate {
        Gate::nodes_exist(self.trace.history.live_nodes.or_default_at(self.moment.seq) as usize)
    }

    /// The leaf and its ancestors.
    fn lineage(&self) -> impl Iterator<Item = QueueId> {
        self.trace.lineage(self.leaf())
    }

    fn leaf(&self) -> QueueId {
        self.trace.apps[self.app.index()].queue
    }

    /// The four gates before activation.
    pub fn admission(&self) -> [Gate; 4] {
        let [queue_am, user_am] = self.am_limits();
        [self.nodes_exist(), self.parallel_apps(), queue_am, user_am]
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
        // The status decides: an admitted app keeps its slot, and a free one is not always offered.
        let is_parked = self.state.status == Status::MaxParallelApps;
        let outcome = if is_parked { Outcome::Failed } else { Outcome::Passed };
        let user = &trace.history.users[trace.apps[self.app.index()].user.index()];
        let of_user = user.running.or_default_at(seq);
        let gate = match user.max_parallel_apps {
            Some(limit) if i64::from(limit) - i64::from(of_user) < slots(&queue) => {
                Gate::user_parallel_apps(of_user, limit)
            }
            _ => Gate::parallel_apps(queue, running(queue), limit(queue)),
        };
        Gate { outcome, ..gate }
    }

    fn is_let_in(&self) -> bool {
        matches!(self.state.status, Status::Activated | Status::Running)
    }

    /// The figures with which the attempt was activated, or last held.
    pub fn am_check(&self) -> AmCheck {
        let trace = self.trace;
        match trace.history.apps[self.app.index()].admissions.at(self.moment.seq) {
            Some(&(attempt, figures)) if attempt == self.state.attempt && self.is_let_in() => {
                figures
            }
            _ => {
                let pass = trace.last_pass_over(self.app, self.moment);
                let own =
                    trace.am_check_in(pass, self.app, trace.counted_am(self.app, self.moment.seq));
                let shared =
                    pass.user_am_limit.filter(|_| self.state.status == Status::UserAmLimit);
                AmCheck { user_limit: shared.unwrap_or(own.user_limit), ..own }
            }
        }
    }

    fn am_limits(&self) -> [Gate; 2] {
        let AmCheck { queue_wanted, queue_limit, user_wanted, user_limit } = self.am_check();
        let is_first =
            self.is_let_in() || queue_wanted == self.trace.counted_am(self.app, self.moment.seq);
        let is_waived = |held| is_first && self.state.status != held;
        let scale = self.trace.scale();
        [
            Gate::queue_am_limit(
                scale,
                queue_wanted,
                queue_limit.limit,
                is_waived(Status::QueueAmLimit),
            ),
            Gate::user_am_limit(
                scale,
                user_wanted,
                user_limit.limit,
                is_waived(Status::UserAmLimit),
            ),
        ]
    }

    fn queue_maximum(&self) -> Gate {
        let (trace, seq, scale) = (self.trace, self.moment.seq, self.trace.scale());
        let figures = |queue| {
            let wanted = trace.used_in(queue, self.partition, seq) - self.reserved + self.request;
            (queue, wanted, trace.rules_in(queue, self.partition, seq).maximum)
        };
        // A maximum that somebody set comes before the size of the cluster.
        let binds_first = |&(_, wanted, limit): &(QueueId, Amount, Amount)| {
            let is_whole = scale.fits(trace.partition_at(self.partition, self.moment), limit);
            let room_mb = if is_whole { 0 } else { limit.memory_mb - wanted.memory_mb };
            (scale.fits(wanted, limit), is_whole, room_mb)
        };
        let tightest = self.lineage().map(figures).min_by_key(binds_first);
        let gate = |(queue, wanted, limit)| {
            let reserved = self.reserved;
            Gate::queue_maximum(scale, queue, wanted + reserved, reserved, limit)
        };
        let (leaf, wanted, _) = figures(self.leaf());
        let withheld = self.limit_while_withheld().map(|limit| (leaf, wanted, limit));
        let gates = tightest.into_iter().chain(withheld).map(gate);
        gates.min_by_key(|gate| !gate.fails()).expect("the lineage has the leaf")
    }

    /// The leaf's limit while headroom is withheld for a sibling.
    fn limit_while_withheld(&self) -> Option<Amount> {
        let (trace, seq) = (self.trace, self.moment.seq);
        let changes_nothing = |entry: &Entry| {
            matches!(
                entry.what,
                Happening::Refuse { .. } | Happening::Mark(_) | Happening::Unmark(_)
            )
        };
        let still_holds =
            |since: u32| trace.entries[since as usize..seq as usize].iter().all(changes_nothing);
        let used = trace.used_in(self.leaf(), self.partition, seq);
        if let Some(withheld) = trace.part(self.leaf(), self.partition).withheld.at(seq)
            && still_holds(withheld.seq)
        {
            return Some(used + withheld.headroom);
        }
        let was_passed_over = self.partition == PartitionId::DEFAULT
            && trace.history.queues[self.leaf().index()].is_settled.or_default_at(seq)
            && trace.history.passings_over.at(seq).is_some_and(|&since| still_holds(since));
        was_passed_over.then_some(used)
    }

    fn user_limit(&self) -> UserLimit {
        let user = self.trace.apps[self.app.index()].user;
        self.trace.user_limit_in(self.leaf(), user, self.partition, self.moment.seq)
    }

    fn user_gate(&self) -> Gate {
        let (trace, user, seq) =
            (self.trace, self.trace.apps[self.app.index()].user, self.moment.seq);
        let believed = trace.user_state_in(self.leaf(), user, self.partition, seq).believed;
        Gate::user_limit(trace.scale_at(seq), believed, self.reserved, self.user_limit().limit)
    }

    /// What is free on each live node of the partition that is not reserved for another app.
    fn rooms(&self) -> impl Iterator<Item = Amount> {
        let nodes = (0..).map(NodeId).zip(&self.trace.nodes);
        nodes
            .filter(|(_, info)| info.partition == self.partition && info.life.covers(self.moment))
            .map(|(node, _)| self.trace.node_at(node, self.moment))
            .filter(|node| node.reserved_for.is_none_or(|app| app == self.app))
            .map(|node| node.free)
    }

    fn has_room(&self) -> bool {
        self.rooms().any(|free| self.trace.scale().fits(self.request, free))
    }

    fn node_room(&self) -> Gate {
        let fits = |free| self.trace.scale().fits(self.request, free);
        let best = self.rooms().max_by_key(|&free| (fits(free), free.memory_mb));
        Gate::node_room(self.trace.scale(), self.request, best.unwrap_or_default())
    }
}

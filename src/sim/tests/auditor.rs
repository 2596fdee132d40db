//! A checker that shares no code with the scheduler. It adds the trace's spans up afresh at every
//! moment, and holds the queries and each decision against those sums.

use crate::{
    policy::Amount,
    scene::Calculator,
    trace::{
        AppId, Check, ContainerId, Entry, Happening, Moment, NodeId, Outcome, QueueId, Refusal,
        Status, Trace,
    },
};

pub struct Auditor<'a> {
    pub trace: &'a Trace,
    /// Names the run in a failure.
    pub label: String,
}

/// A container or a reservation.
struct Holding {
    app: AppId,
    node: NodeId,
    size: Amount,
    is_reserved: bool,
}

impl Auditor<'_> {
    pub fn audit(&self) {
        let trace = self.trace;
        assert!(trace.entries.is_sorted_by_key(|entry| entry.t_ms), "{}", self.label);
        // From an AM's release until its attempt leaves, the books may hold a grant that is never shown.
        let (mut ending_attempts, mut has_forgotten) = (Vec::new(), false);
        for (index, &Entry { t_ms, what }) in trace.entries.iter().enumerate() {
            let (before, after) = (Moment { t_ms, seq: index as u32 }, trace.moment_after(index));
            let is_plain = ending_attempts.is_empty() && !has_forgotten;
            match what {
                Happening::Allocate(container) => self.check_grant(container, before, is_plain),
                Happening::Refuse { app, node, cause } => {
                    self.check_heartbeat(node, t_ms);
                    self.check_refusal(app, cause, after, is_plain);
                }
                Happening::Release(id, _) if trace.containers[id.index()].group == 0 => {
                    ending_attempts.push(trace.containers[id.index()].app);
                }
                Happening::AttemptEnd(app) => ending_attempts.retain(|&other| other != app),
                Happening::RecordDeleted(queue, user) => {
                    let held = trace.user_at(queue, user, after).held;
                    assert!(!trace.fix_yarn_11396 || held == Amount::ZERO, "{}", self.at(after));
                    has_forgotten |= held != Amount::ZERO;
                }
                _ => {}
            }
            if ending_attempts.is_empty() {
                self.check_sums(after, has_forgotten);
            }
            self.check_statuses(after);
        }
    }

    fn at(&self, moment: Moment) -> String {
        let last = moment.seq.checked_sub(1).map(|index| self.trace.entries[index as usize].what);
        format!("{} at {moment:?}, after {last:?}", self.label)
    }

    fn fits(&self, part: Amount, room: Amount) -> bool {
        let counts_vcores = self.trace.calculator == Calculator::Dominant;
        part.memory_mb <= room.memory_mb && (!counts_vcores || part.vcores <= room.vcores)
    }

    fn holdings(&self, moment: Moment) -> Vec<Holding> {
        let containers =
            self.trace.containers.iter().map(|it| (it.life, it.app, it.node, it.size, false));
        let reservations =
            self.trace.reservations.iter().map(|it| (it.life, it.app, it.node, it.size, true));
        (containers.chain(reservations).filter(|(life, ..)| life.covers(moment)))
            .map(|(_, app, node, size, is_reserved)| Holding { app, node, size, is_reserved })
            .collect()
    }

    fn check_sums(&self, moment: Moment, has_forgotten: bool) {
        let (trace, holdings, at) = (self.trace, self.holdings(moment), self.at(moment));
        let sum = |counts: &dyn Fn(&Holding) -> bool| -> Amount {
            holdings.iter().filter(|held| counts(held)).map(|held| held.size).sum()
        };
        for (node, info) in (0..).map(NodeId).zip(&trace.nodes) {
            let (used, state) =
                (sum(&|held| held.node == node && !held.is_reserved), trace.node_at(node, moment));
            assert!(self.fits(used, info.total), "{at}: {node:?} is overfull");
            assert_eq!(state.free, info.total - used, "{at}");
            let reserved = holdings.iter().filter(|held| held.node == node && held.is_reserved);
            assert!(reserved.map(|held| held.app).eq(state.reserved_for), "{at}");
        }
        for (queue, info) in (0..).map(QueueId).zip(&trace.queues) {
            let below = info.children.iter().map(|&child| trace.queue_at(child, moment).used).sum();
            let own = sum(&|held| trace.apps[held.app.index()].queue == queue);
            assert_eq!(trace.queue_at(queue, moment).used, own + below, "{at}");
        }
        for (app, info) in (0..).map(AppId).zip(&trace.apps) {
            let Some(state) = trace.app_at(app, moment) else { continue };
            assert_eq!(state.used, sum(&|held| held.app == app && !held.is_reserved), "{at}");
            let of_user = sum(&|held| {
                let other = &trace.apps[held.app.index()];
                (other.queue, other.user) == (info.queue, info.user)
            });
            let user = trace.user_at(info.queue, info.user, moment);
            assert_eq!(user.held, of_user, "{at}");
            assert!(has_forgotten || user.believed == of_user, "{at}");
        }
    }

    fn check_heartbeat(&self, node: NodeId, t_ms: u64) {
        assert_eq!(
            t_ms % self.trace.heartbeat_ms,
            self.trace.first_heartbeat_ms(node),
            "{}",
            self.label
        );
    }

    fn check_grant(&self, container: ContainerId, before: Moment, is_plain: bool) {
        let (trace, at) = (self.trace, self.at(before));
        let span = &trace.containers[container.index()];
        self.check_heartbeat(span.node, before.t_ms);
        let state = trace.app_at(span.app, before).unwrap();
        let request = state.next_request.unwrap();
        assert_eq!(
            state.status,
            if span.group == 0 { Status::Activated } else { Status::Running },
            "{at}"
        );
        // A reservation is fulfilled whatever the limits have become, and whichever group is lowest.
        if trace.node_at(span.node, before).reserved_for.is_some() {
            return;
        }
        assert_eq!(
            (request.group, request.size, request.task_number),
            (span.group, span.size, span.task_number)
        );
        let mut queue = Some(trace.apps[span.app.index()].queue);
        while let Some(id) = queue {
            let state = trace.queue_at(id, Moment { seq: before.seq + 1, ..before });
            assert!(self.fits(state.used, state.maximum), "{at}: {id:?} is over its maximum");
            queue = trace.queues[id.index()].parent;
        }
        if is_plain {
            assert_eq!(trace.blocking_gate(span.app, before), None, "{at}");
        }
    }

    fn check_refusal(&self, app: AppId, cause: Refusal, moment: Moment, is_plain: bool) {
        let gates = self.trace.gates(app, moment);
        assert_eq!(gates.len(), 7, "{}", self.at(moment));
        let has_reservation =
            self.holdings(moment).iter().any(|held| held.app == app && held.is_reserved);
        if cause == Refusal::UserLimit && is_plain && !has_reservation {
            assert_eq!(gates[5].outcome, Outcome::Failed, "{}", self.at(moment));
        }
    }

    /// The gates name the reason that the status gives, with figures that bear it out.
    fn check_statuses(&self, moment: Moment) {
        let trace = self.trace;
        for app in (0..trace.apps.len() as u32).map(AppId) {
            let Some(state) = trace.app_at(app, moment) else { break };
            let gate = trace.blocking_gate(app, moment);
            let agrees = match (state.status, gate) {
                (Status::QueueAmLimit, Some(Check::QueueAmLimit { wanted, limit }))
                | (Status::UserAmLimit, Some(Check::UserAmLimit { wanted, limit })) => {
                    !self.fits(wanted, limit)
                }
                (Status::MaxParallelApps, Some(Check::ParallelApps { .. })) => true,
                (Status::Finished | Status::Killed | Status::Rejected, gate) => gate.is_none(),
                (Status::Activated | Status::Running, None) => true,
                (Status::Activated | Status::Running, Some(check)) => matches!(
                    check,
                    Check::QueueMaximum { .. } | Check::UserLimit { .. } | Check::NodeRoom { .. }
                ),
                _ => false,
            };
            assert!(
                agrees,
                "{}: {app:?} is {:?}, but stopped by {gate:?}",
                self.at(moment),
                state.status
            );
        }
    }
}

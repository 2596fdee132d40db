//! A checker that shares no code with the scheduler. It adds the trace's spans up afresh at every
//! moment, and holds the queries and each decision against those sums.

use crate::{
    policy::Amount,
    scene::{Calculator, Formula},
    trace::{
        AppId, AppInfo, Check, ContainerId, Entry, Happening, Moment, NodeId, Outcome, PartitionId,
        QueueId, Refusal, Status, Trace, UserId,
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
                    self.check_refusal(app, node, cause, after, is_plain);
                }
                Happening::Release(id, _) if trace.containers[id.index()].group == 0 => {
                    ending_attempts.push(trace.containers[id.index()].app);
                }
                Happening::AttemptEnd(app) => ending_attempts.retain(|&other| other != app),
                Happening::RecordDeleted(queue, user) => {
                    let partitions = (0..trace.partitions.len() as u32).map(PartitionId);
                    let held: Amount =
                        partitions.map(|it| trace.user_in(queue, user, it, after).held).sum();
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
            if !info.life.covers(moment) {
                assert!(
                    holdings.iter().all(|held| held.node != node),
                    "{at}: {node:?} is not there"
                );
                continue;
            }
            assert!(self.fits(used, info.total), "{at}: {node:?} is overfull");
            assert_eq!(state.free, info.total - used, "{at}");
            let reserved = holdings.iter().filter(|held| held.node == node && held.is_reserved);
            assert!(reserved.map(|held| held.app).eq(state.reserved_for), "{at}");
        }
        for (app, state) in (0..trace.apps.len() as u32)
            .map(AppId)
            .filter_map(|app| Some((app, trace.app_at(app, moment)?)))
        {
            assert_eq!(state.used, sum(&|held| held.app == app && !held.is_reserved), "{at}");
        }
        for partition in (0..trace.partitions.len() as u32).map(PartitionId) {
            let live = trace
                .nodes
                .iter()
                .filter(|node| node.partition == partition && node.life.covers(moment));
            assert_eq!(
                trace.partition_at(partition, moment),
                live.map(|node| node.total).sum(),
                "{at}"
            );
            let sum = |counts: &dyn Fn(&AppInfo) -> bool| {
                sum(&|held| {
                    trace.nodes[held.node.index()].partition == partition
                        && counts(&trace.apps[held.app.index()])
                })
            };
            for (queue, info) in (0..).map(QueueId).zip(&trace.queues) {
                let used = |queue| trace.queue_in(queue, partition, moment).used;
                let below = info.children.iter().copied().map(used).sum();
                assert_eq!(used(queue), sum(&|app| app.queue == queue) + below, "{at}");
                for &id in &info.users {
                    let of_user = sum(&|app| (app.queue, app.user) == (queue, id));
                    let user = trace.user_state_in(queue, id, partition, moment.seq);
                    assert_eq!(user.held, of_user, "{at}");
                    assert!(has_forgotten || user.believed == of_user, "{at}");
                }
            }
        }
    }

    fn check_heartbeat(&self, node: NodeId, t_ms: u64) {
        assert_eq!(
            t_ms % self.trace.heartbeat_ms,
            self.trace.first_heartbeat_ms(node) % self.trace.heartbeat_ms,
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
        if state.status == Status::MaxParallelApps {
            let ordering =
                trace.rules_at(trace.apps[span.app.index()].queue, before.seq).ordering_policy;
            let may_slip = trace.apps[span.app.index()].keep_containers
                && ordering == crate::scene::OrderingPolicy::Fair;
            return assert!(may_slip, "{at}");
        }
        assert_eq!(
            state.status,
            if span.group == 0 { Status::Activated } else { Status::Running },
            "{at}"
        );
        // A reservation is fulfilled whatever the limits have become, and whichever group is lowest.
        if trace.node_at(span.node, before).reserved_for.is_some() {
            return;
        }
        let (partition, asked_for) = (
            trace.nodes[span.node.index()].partition,
            trace.apps[span.app.index()].partitions[span.group as usize],
        );
        if partition != asked_for {
            let is_shared = !trace.partitions[partition.index()].is_exclusive;
            assert!(is_shared && asked_for == PartitionId::DEFAULT && span.group > 0, "{at}");
        }
        // The limits below are those of the lowest group's own partition.
        if partition != asked_for || partition != request.partition {
            return;
        }
        assert_eq!(
            (request.group, request.size, request.task_number),
            (span.group, span.size, span.task_number)
        );
        let mut queue = Some(trace.apps[span.app.index()].queue);
        while let Some(id) = queue {
            let state = trace.queue_in(id, partition, Moment { seq: before.seq + 1, ..before });
            assert!(self.fits(state.used, state.maximum), "{at}: {id:?} is over its maximum");
            queue = trace.queues[id.index()].parent;
        }
        // With labels, a reservation on one partition can be given up for a grant on another.
        if is_plain && (trace.partitions.len() == 1 || span.replaces.is_none()) {
            assert_eq!(trace.blocking_gate(span.app, before), None, "{at}");
            let [used, _, highest] = self.use_and_limit_mb(span.app, partition, before);
            assert!(used <= highest, "{at}: {used} MB is above a limit of {highest}");
        }
    }

    /// The user's containers and other apps' reservations, and bounds on the user limit, worked out
    /// from the spans by the table in `docs/fidelity.md`. The bounds allow for single precision.
    /// Under `Dominant` they allow anything.
    fn use_and_limit_mb(&self, app: AppId, partition: PartitionId, moment: Moment) -> [f64; 3] {
        let (trace, mut holdings) = (self.trace, self.holdings(moment));
        holdings.retain(|held| trace.nodes[held.node.index()].partition == partition);
        let info = &trace.apps[app.index()];
        let in_queue =
            holdings.iter().filter(|held| trace.apps[held.app.index()].queue == info.queue);
        let held_by = |user| -> f64 {
            let own = in_queue.clone().filter(|held| trace.apps[held.app.index()].user == user);
            own.map(|held| held.size.memory_mb as f64).sum()
        };
        let reserved = in_queue.clone().filter(|held| held.app == app && held.is_reserved);
        let used =
            held_by(info.user) - reserved.map(|held| held.size.memory_mb as f64).sum::<f64>();
        if trace.calculator == Calculator::Dominant {
            return [used, f64::NEG_INFINITY, f64::INFINITY];
        }
        let rules = trace.rules_in(info.queue, partition, moment.seq);
        let weight_of = |user: UserId| f64::from(rules.weight_of(&trace.users[user.index()]));
        let users = trace.queues[info.queue.index()].users.iter().copied();
        let active =
            users.clone().filter(|&user| trace.user_at(info.queue, user, moment).is_active);
        let weights: f64 = active.clone().map(weight_of).sum();
        let (queue_used, active_used): (f64, f64) =
            (users.map(held_by).sum(), active.map(held_by).sum());

        let (step, guarantee) =
            (trace.minimum_allocation.memory_mb as f64, rules.guarantee.memory_mb as f64);
        let is_hadoop = trace.formula == Formula::Hadoop;
        let (capacity, next) =
            if is_hadoop { (guarantee.max(step), step) } else { (guarantee, 0.0) };
        let current = if queue_used >= capacity { queue_used + next } else { capacity };
        let shared = if is_hadoop { active_used + next } else { current };
        let even = if weights > 0.0 { shared / weights } else { 0.0 };
        let share = even.max(current * f64::from(rules.minimum_percent) / 100.0).ceil();
        let cap = if rules.factor == -1.0 || rules.guarantee == Amount::ZERO {
            (rules.maximum.memory_mb as f64 / step).floor() * step
        } else {
            (capacity * f64::from(rules.factor)).floor()
        };
        let limit = |error: f64| {
            let weighted = ((share + error).min(cap) / step).ceil() * step * weight_of(info.user);
            if is_hadoop { (weighted / step).floor() * step } else { weighted.floor() }
        };
        [used, limit(-1.0), limit(1.0)]
    }

    fn check_refusal(
        &self,
        app: AppId,
        node: NodeId,
        cause: Refusal,
        moment: Moment,
        is_plain: bool,
    ) {
        let gates = self.trace.gates(app, moment);
        assert_eq!(gates.len(), 7, "{}", self.at(moment));
        let has_reservation =
            self.holdings(moment).iter().any(|held| held.app == app && held.is_reserved);
        let partition = self.trace.nodes[node.index()].partition;
        let state = self.trace.app_at(app, moment).unwrap();
        let is_next = state.next_request.unwrap().partition == partition;
        // Hadoop refuses a user whose record it has deleted, whatever the figures.
        let info = &self.trace.apps[app.index()];
        let is_plain = is_plain && self.trace.user_at(info.queue, info.user, moment).has_record;
        if cause == Refusal::UserLimit && is_plain && !has_reservation && is_next {
            assert_eq!(gates[5].outcome, Outcome::Failed, "{}", self.at(moment));
            let [used, lowest, _] = self.use_and_limit_mb(app, partition, moment);
            assert!(used > lowest, "{}: {used} MB is within a limit of {lowest}", self.at(moment));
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
                (
                    Status::MaxParallelApps,
                    Some(Check::ParallelApps { .. } | Check::UserParallelApps { .. }),
                ) => true,
                (Status::NoNodes, _) => true,
                (_, Some(Check::NodesExist { .. })) => trace.cluster_at(moment) == Amount::ZERO,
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

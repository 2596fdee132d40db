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

/// Memory and vcores, or two shares.
type Pair = [f64; 2];

fn pair(amount: Amount) -> Pair {
    [amount.memory_mb as f64, amount.vcores as f64]
}

fn each(left: Pair, right: Pair, combine: impl Fn(f64, f64) -> f64) -> Pair {
    [0, 1].map(|index| combine(left[index], right[index]))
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
        if self.trace.is_asynchronous {
            return;
        }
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
        // Hadoop counts a reservation that is given up as room, even one on another partition.
        let given_up = span.replaces.map(|id| trace.reservations[id.index()].node);
        let is_miscounted =
            given_up.is_some_and(|it| trace.nodes[it.index()].partition != partition);
        let mut queue = Some(trace.apps[span.app.index()].queue).filter(|_| !is_miscounted);
        while let Some(id) = queue {
            let state = trace.queue_in(id, partition, Moment { seq: before.seq + 1, ..before });
            assert!(self.fits(state.used, state.maximum), "{at}: {id:?} is over its maximum");
            queue = trace.queues[id.index()].parent;
        }
        // With labels, a reservation on one partition can be given up for a grant on another.
        if is_plain && (trace.partitions.len() == 1 || span.replaces.is_none()) {
            assert_eq!(trace.blocking_gate(span.app, before), None, "{at}");
            let [used, _, highest] = self.use_and_limit(span.app, partition, before);
            assert!(used <= highest, "{at}: {used:?} is above a limit of {highest:?}");
        }
    }

    /// The user's containers and other apps' reservations, and the least and the most that the user
    /// limit can be in single precision, worked out from the spans by the table in `docs/reference/fidelity.md`.
    /// Each is given as it is compared: by its memory, or by its larger share and then its smaller.
    fn use_and_limit(&self, app: AppId, partition: PartitionId, moment: Moment) -> [Pair; 3] {
        let (trace, mut holdings) = (self.trace, self.holdings(moment));
        let info = &trace.apps[app.index()];
        holdings.retain(|held| {
            trace.nodes[held.node.index()].partition == partition
                && trace.apps[held.app.index()].queue == info.queue
        });
        let sum = |counts: &dyn Fn(&Holding) -> bool| {
            pair(holdings.iter().filter(|it| counts(it)).map(|it| it.size).sum())
        };
        let user_of = |held: &Holding| trace.apps[held.app.index()].user;
        let (whole, step) =
            (pair(trace.partition_at(partition, moment)), pair(trace.minimum_allocation));
        let is_dominant = trace.calculator == Calculator::Dominant;
        let rank_in = |whole: Pair, amount: Pair| {
            let [memory, vcores] = each(amount, whole, |part, whole| part / whole);
            if is_dominant { [memory.max(vcores), memory.min(vcores)] } else { [amount[0], 0.0] }
        };
        let rank = |amount| rank_in(whole, amount);
        // The formula takes shares of the partition, but the gate takes them of the whole cluster.
        let at_the_gate = |amount| rank_in(pair(trace.cluster_at(moment)), amount);
        let larger = |left: Pair, right: Pair| if rank(right) > rank(left) { right } else { left };
        let smaller = |left: Pair, right: Pair| if rank(left) > rank(right) { right } else { left };
        let plus = |left, right| each(left, right, |left, right| left + right);
        let up = |amount| each(amount, step, |value, step| (value / step).ceil() * step);
        let down = |amount| each(amount, step, |value, step| (value / step).floor() * step);

        let rules = trace.rules_in(info.queue, partition, moment.seq);
        let weight_of = |user: UserId| f64::from(rules.weight_of(&trace.users[user.index()]));
        let users = &trace.queues[info.queue.index()].users;
        let is_active = |user: UserId| trace.user_at(info.queue, user, moment).is_active;
        let weights: f64 =
            users.iter().copied().filter(|user| is_active(*user)).map(weight_of).sum();
        let (is_hadoop, guarantee) = (trace.formula == Formula::Hadoop, pair(rules.guarantee));
        let (capacity, next) =
            if is_hadoop { (larger(guarantee, step), step) } else { (guarantee, [0.0; 2]) };
        // Hadoop adds up the users' larger shares, and takes that much of both resources.
        let ratio: f64 =
            users.iter().map(|user| rank(sum(&|held| user_of(held) == *user))[0]).sum();
        let limit = |[in_use, in_share, in_product]: [f64; 3]| {
            let times = |amount: Pair, factor: f64| {
                amount.map(|value| (value * factor * in_product).floor())
            };
            let queue_used = match is_dominant && is_hadoop {
                true => up(whole.map(|whole| whole * (ratio + in_use - 1.0))),
                false => sum(&|_| true),
            };
            let current =
                if rank(queue_used) >= rank(capacity) { plus(queue_used, next) } else { capacity };
            let shared =
                if is_hadoop { plus(sum(&|held| is_active(user_of(held))), next) } else { current };
            let even = shared
                .map(|value| if weights > 0.0 { (value / weights * in_share).ceil() } else { 0.0 });
            let least =
                times(current, rules.minimum_percent.into()).map(|value| (value / 100.0).ceil());
            let cap = match rules.factor == -1.0 || rules.guarantee == Amount::ZERO {
                true => down(pair(rules.maximum)),
                false => times(capacity, rules.factor.into()),
            };
            let weighted = times(up(smaller(larger(even, least), cap)), weight_of(info.user));
            at_the_gate(if is_hadoop { down(weighted) } else { weighted })
        };
        let errors = (0..27)
            .map(|way| [way % 3, way / 3 % 3, way / 9].map(|it| 1.0 + f64::from(it - 1) * 1e-6));
        let mut limits = Vec::from_iter(errors.map(limit));
        limits.sort_by(|left, right| left.partial_cmp(right).unwrap());
        let used =
            sum(&|held| user_of(held) == info.user && !(held.app == app && held.is_reserved));
        [at_the_gate(used), limits[0], limits[limits.len() - 1]]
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
            let [used, lowest, _] = self.use_and_limit(app, partition, moment);
            assert!(used > lowest, "{}: {used:?} is within a limit of {lowest:?}", self.at(moment));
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

//! The gates that one decision met, exactly as it met them.

use super::{
    AppId, Check, Gate, Happening, Moment, NodeId, PartitionId, Refusal, ReservationId, Trace,
    history::MetLimit,
};
use crate::policy::{Amount, Line, QueueAmLimit, UserAmLimit, UserLimit, UserLimitInputs};

/// A request against the gates, with the limits behind them.
#[derive(Clone, Debug, PartialEq)]
pub struct Account {
    pub app: AppId,
    pub request: Amount,
    /// The one that the limits are of: the node's, or else the request's.
    pub partition: PartitionId,
    /// The node whose heartbeat decided.
    pub node: Option<NodeId>,
    pub gates: Vec<Gate>,
    /// `None` where the user limit was not reached, or was one that Hadoop had cached before it
    /// deleted a user's record.
    pub user_limit: Option<UserLimit>,
    pub queue_am_limit: QueueAmLimit,
    pub user_am_limit: UserAmLimit,
    pub fulfils: Option<ReservationId>,
    /// A reservation on another node.
    pub gives_up: Option<ReservationId>,
}

impl Account {
    /// How the gate's limit comes about. Empty for one that is a setting or a plain fact.
    pub fn working(&self, check: Check) -> Vec<Line> {
        match check {
            Check::QueueAmLimit { .. } => self.queue_am_limit.working(),
            Check::UserAmLimit { .. } => self.user_am_limit.working(),
            Check::UserLimit { .. } => {
                self.user_limit.iter().flat_map(UserLimit::working).collect()
            }
            _ => Vec::new(),
        }
    }
}

impl Trace {
    /// The account of a grant, a reservation or a refusal. It has only the gates that were reached,
    /// in Hadoop's order, and a refusal's last gate is the one that its cause names.
    pub fn decision(&self, index: usize) -> Option<Account> {
        let (app, node, group, replaces) = match self.entries[index].what {
            Happening::Allocate(id) => {
                let span = &self.containers[id.index()];
                (span.app, span.node, Some(span.group), span.replaces)
            }
            Happening::Reserve(id) => {
                let span = &self.reservations[id.index()];
                (span.app, span.node, Some(span.group), None)
            }
            Happening::Refuse { app, node, .. } => (app, node, None, None),
            _ => return None,
        };
        let before = Moment { t_ms: self.entries[index].t_ms, seq: index as u32 };
        let asking = self.asking(app, before)?;
        let met = self.history.met.or_default_at(before.seq);
        let (group, partition) = (group.unwrap_or(met.group), self.nodes[node.index()].partition);
        let request = self.history.apps[app.index()].sizes[group as usize];
        let (info, scale) = (&self.apps[app.index()], self.scale_at(before.seq));

        let user_gate = met.user.map(|MetLimit { limit, credit }| {
            let used = self.user_state_in(info.queue, info.user, partition, before.seq).believed;
            let gate = Gate::user_limit(scale, used, credit, limit);
            let what = self.entries[index].what;
            let is_cause = matches!(what, Happening::Refuse { cause: Refusal::UserLimit, .. });
            if is_cause { gate.failed() } else { gate }
        });
        let queue_gate = met.queue.map(|(queue, MetLimit { limit, credit })| {
            Gate::queue_maximum(
                scale,
                queue,
                self.used_in(queue, partition, before.seq) + request,
                credit,
                limit,
            )
        });
        let node_gate =
            met.has_node.then(|| Gate::node_room(scale, request, self.node_at(node, before).free));
        let is_here = |id: &ReservationId| self.reservations[id.index()].node == node;
        let fulfils = replaces.filter(is_here);
        // Under `Fair` an attempt can slip in while its status still says that it is held.
        let slipped = |gate: Gate| {
            if gate.fails() {
                Gate { outcome: crate::policy::Outcome::Exempt, ..gate }
            } else {
                gate
            }
        };
        let admission = (group == 0 && fulfils.is_none()).then(|| asking.admission().map(slipped));
        let (am_check, inputs) =
            (asking.am_check(), self.user_limit_inputs(info.queue, partition, before.seq));
        let is_borrowed = info.partitions[group as usize] != partition;
        let weight = inputs.rules.weight_of(&self.users[info.user.index()]);
        let user_limit = UserLimitInputs { is_borrowed, ..inputs }.limit(weight);
        Some(Account {
            app,
            request,
            partition,
            node: Some(node),
            gates: (admission.into_iter().flatten())
                .chain([user_gate, queue_gate, node_gate].into_iter().flatten())
                .collect(),
            user_limit: met.user.filter(|met| met.limit == user_limit.limit).map(|_| user_limit),
            queue_am_limit: am_check.queue_limit,
            user_am_limit: am_check.user_limit,
            fulfils,
            gives_up: replaces.filter(|id| !is_here(id)),
        })
    }

    /// Empty for an entry that is no decision.
    pub fn decision_gates(&self, index: usize) -> Vec<Gate> {
        self.decision(index).map_or_else(Vec::new, |account| account.gates)
    }
}

//! The walk within a leaf: each app in turn, against the queue's limit, the user limit and the node.

use bevy_ecs::prelude::*;

use super::{Outcome, Proposal, Room, Visit};
use crate::{
    policy,
    policy::{Amount, Check, Gate, Starvation},
    sim::{
        activation::LeafApps,
        agenda::{Agenda, PERIOD},
        attempts::{AmState, Attempt, Group},
        log::Log,
        queues::Queue,
        users::{CachedLimit, QueueUser, Users},
        world::Cluster,
    },
    trace::{
        Happening, PartitionId, QueueId, Refusal,
        history::{Note, Remark},
    },
};

pub struct Examiner<'a, 'w, 's> {
    pub cluster: &'a Cluster,
    pub agenda: &'a mut Agenda,
    pub log: &'a mut Log,
    pub attempts: Query<'w, 's, &'static mut Attempt>,
    pub users: Query<'w, 's, &'static mut QueueUser>,
}

/// One attempt before one node.
struct Examination<'a> {
    cluster: &'a Cluster,
    agenda: &'a Agenda,
    log: &'a mut Log,
    visit: &'a mut Visit,
    queue: &'a Queue,
    entity: Entity,
    attempt: &'a mut Attempt,
}

impl Examiner<'_, '_, '_> {
    pub(super) fn leaf(
        &mut self,
        queue: &Queue,
        apps: &mut LeafApps,
        users: &mut Users,
        offered: Amount,
        room: Room,
        visit: &mut Visit,
    ) -> Outcome {
        let scale = self.cluster.scale;
        if !apps.unsorted.is_empty() && apps.resort(&mut self.attempts, self.log) {
            self.agenda.note_change();
        }
        let (mut must_check_queue, mut has_examined) = (true, false);
        let mut outcome = Outcome::Nothing;
        // Apps that ask for nothing take part too, while the queue's check runs with their reservations.
        let (mut line, mut passed) = (apps.active.iter(), None);
        while let Some((&rank, &entity)) = line.find(|&(&rank, _)| Some(rank) > passed) {
            self.log.count_work(1);
            let attempt = self.attempts.get_mut(entity).expect("a leaf lists only live attempts");
            let attempt = attempt.into_inner();
            if attempt.has_left {
                continue;
            }
            let reserved = attempt.parts[PartitionId::DEFAULT].reserved;
            if must_check_queue && !policy::is_below_limit(scale, room.used, reserved, room.limit) {
                let rest = apps.asking.range(rank..).map(|(_, &entity)| entity);
                self.refuse_first(rest, queue.id, room, reserved, visit);
                outcome = self.settle(apps);
                break;
            }
            let mut user =
                self.users.get_mut(attempt.user_key.user).expect("users are never removed");
            has_examined |= user.record.is_some();
            let Self { cluster, agenda, log, .. } = self;
            let mut examination =
                Examination { cluster, agenda, log, visit, queue, entity, attempt };
            if let Some(gate) = examination.check_user(&mut user, users) {
                outcome = examination.check_requests(gate, room);
                if !matches!(outcome, Outcome::Nothing) {
                    break;
                }
            }
            if must_check_queue && reserved == Amount::ZERO {
                must_check_queue = false;
                if !apps.is_irregular {
                    (line, passed) = (apps.asking.iter(), Some(rank));
                }
            }
        }
        if has_examined {
            apps.see_limit(scale, queue.rules().maximum, offered);
        }
        outcome
    }

    /// For a leaf that has been turned down at a limit.
    pub(super) fn settle(&self, apps: &LeafApps) -> Outcome {
        let mut attempts =
            apps.active.values().filter_map(|&entity| self.attempts.get(entity).ok());
        let first = attempts.find(|attempt| !attempt.has_left);
        let has_none =
            first.is_none_or(|it| it.parts[PartitionId::DEFAULT].reserved == Amount::ZERO);
        if has_none && apps.unsorted.is_empty() { Outcome::Settled } else { Outcome::Nothing }
    }

    /// Logs that a queue at its limit, even without `credit`, turned down the first request among
    /// `attempts`.
    pub(super) fn refuse_first(
        &mut self,
        attempts: impl Iterator<Item = Entity>,
        leaf: QueueId,
        room: Room,
        credit: Amount,
        visit: &Visit,
    ) {
        for entity in attempts {
            self.log.count_work(1);
            let mut attempt =
                self.attempts.get_mut(entity).expect("a leaf lists only live attempts");
            if let Some(size) = next_size(&attempt, visit) {
                let gate = room.gate(self.cluster.scale, size, credit);
                return refuse_at_limit(
                    &mut attempt,
                    leaf,
                    room,
                    &[gate],
                    visit,
                    self.cluster,
                    self.log,
                );
            }
        }
    }

    pub(super) fn refuse_proposal(&mut self, proposal: Proposal, visit: &Visit, gates: &[Gate]) {
        let mut attempt = self.attempts.get_mut(proposal.attempt).expect("it was just examined");
        if attempt.am == AmState::Awaited && !proposal.is_reservation {
            attempt.jot(proposal.attempt, Note::Assigned, self.log);
        }
        let limit = match gates {
            [Gate { check: Check::UserLimit { limit, .. }, .. }] => *limit,
            _ => Amount::ZERO,
        };
        refuse(&mut attempt, visit, gates, (Amount::ZERO, limit), self.log);
    }
}

impl Examination<'_> {
    /// The user limit, unless it stops the app.
    #[inline]
    fn check_user(&mut self, user: &mut QueueUser, users: &mut Users) -> Option<Gate> {
        let (scale, offer, version) = (self.cluster.scale, self.visit.offer, users.version);
        let (has_record, unlabelled) =
            (user.record.is_some(), user.parts[PartitionId::DEFAULT].used);
        let (weight, part) = (user.weight, &mut user.parts[offer.partition]);
        let cache = &mut part.cached_limits[usize::from(offer.is_borrowed)];
        cache.take_if(|cached| cached.version != version);
        let cached = cache.get_or_insert_with(|| {
            let limit = has_record.then(|| users.limit(weight, offer, self.queue, self.cluster));
            CachedLimit { version, limit: limit.unwrap_or_default(), refused_despite: None }
        });
        let (limit, reserved) = (cached.limit, self.attempt.parts[PartitionId::DEFAULT].reserved);
        let is_labelled = offer.partition != PartitionId::DEFAULT;
        let gate = Gate::user_limit(
            scale,
            part.used,
            if is_labelled { Amount::ZERO } else { reserved },
            limit,
        );
        if cached.refused_despite.is_none_or(|despite| !reserved.is_within(despite)) {
            // On a label Hadoop looks again at the default partition's figures, and lets the app go
            // on if those pass. It must then give up a reservation, or gets nothing.
            let goes_on = !gate.fails()
                || (is_labelled && !Gate::user_limit(scale, unlabelled, reserved, limit).fails());
            if has_record && goes_on {
                return Some(gate);
            } else if cached.refused_despite.unwrap_or_default().is_within(reserved) {
                cached.refused_despite = Some(reserved);
            }
        }
        self.remark(Remark::UserLimit { limit, used: has_record.then_some(part.used) });
        refuse(self.attempt, self.visit, &[gate.failed()], (part.used, limit), self.log);
        None
    }

    /// Only the lowest group that asks for this partition is tried.
    #[inline]
    fn check_requests(&mut self, user: Gate, room: Room) -> Outcome {
        let (cluster, offer) = (self.cluster, self.visit.offer);
        let is_awaited = self.attempt.am == AmState::Awaited;
        if self.attempt.parts[offer.asked_for()].outstanding == 0 {
            return self.pass_over(false);
        } else if offer.is_borrowed && is_awaited {
            return self.pass_over(true);
        }
        for group in self.attempt.next_group..self.attempt.groups.len() {
            let Group { size, partition, outstanding, .. } = self.attempt.groups[group];
            let is_elsewhere = partition != offer.asked_for();
            if outstanding == 0
                || (is_elsewhere && !cluster.site.release.checks_other_labels_requests())
            {
                continue;
            }
            let reserved = self.attempt.parts[offer.partition].reserved;
            let headroom = room.gate(cluster.scale, size, reserved);
            if headroom.fails()
                && cluster.site.release.is_blocked(cluster.scale, size, room.headroom() + reserved)
            {
                if !is_elsewhere {
                    refuse_at_limit(
                        self.attempt,
                        self.queue.id,
                        room,
                        &[user, headroom],
                        self.visit,
                        cluster,
                        self.log,
                    );
                }
                return Outcome::Blocked { headroom: room.headroom() };
            }
            // A shared label's nodes go only to a request that has missed a chance for each node.
            if cluster.has_shared_labels
                && self.count_chance(group) < cluster.live_nodes
                && offer.is_borrowed
            {
                return self.pass_over(false);
            }
            if !is_elsewhere {
                let node = Gate::node_room(cluster.scale, size, self.visit.node.free);
                return self.try_node(group, [user, headroom, node], room);
            }
        }
        self.pass_over(false)
    }

    /// The count stops once no number of nodes in this run could exceed it.
    fn count_chance(&mut self, group: usize) -> u32 {
        let requests = &mut self.attempt.groups[group];
        let most = self.log.trace.nodes.len() as u32;
        if requests.partition == PartitionId::DEFAULT && requests.missed_chances < most {
            requests.missed_chances += 1;
            self.visit.failure.has_counted = true;
        }
        requests.missed_chances
    }

    #[inline]
    fn try_node(&mut self, group: usize, mut gates: [Gate; 3], room: Room) -> Outcome {
        self.visit.failure.is_about_node = true;
        match self.place(group, &gates, room) {
            Ok(gives_up) => {
                if self.cluster.has_shared_labels
                    && self.visit.node.partition == PartitionId::DEFAULT
                {
                    self.attempt.groups[group].missed_chances = 0;
                    self.visit.failure.has_counted = true;
                }
                if let Gate { check: Check::UserLimit { used, limit }, .. } = gates[0]
                    && gates[0].fails()
                {
                    gates[0] = Gate::user_limit(
                        self.cluster.scale,
                        used,
                        self.attempt.groups[group].size,
                        limit,
                    );
                }
                self.log.file_gates(&gates);
                let is_reservation = gates[2].fails();
                Outcome::Proposed(Proposal {
                    attempt: self.entity,
                    group,
                    is_reservation,
                    gives_up,
                })
            }
            Err(count) => {
                self.log.count_work(self.attempt.groups[group].reservations.len());
                let (scale, size) = (self.cluster.scale, self.attempt.groups[group].size);
                match count {
                    1 => gates[0] = gates[0].without_credit(scale),
                    2 => gates[1] = room.gate(scale, size, Amount::ZERO),
                    _ => {}
                }
                self.pass_over(false);
                refuse(self.attempt, self.visit, &gates[..count], Default::default(), self.log);
                Outcome::Nothing
            }
        }
    }

    /// Returns any reservation that must be given up, or how many gates were met up to the one that
    /// fails. An app that passed a limit only by its reservations must give up one that is large enough.
    #[inline]
    fn place(
        &mut self,
        group: usize,
        [user, _, node]: &[Gate; 3],
        room: Room,
    ) -> Result<Option<Entity>, usize> {
        let (scale, size) = (self.cluster.scale, self.attempt.groups[group].size);
        let strict = if user.credit == Amount::ZERO { *user } else { user.without_credit(scale) };
        let over = strict.amounts().filter(|_| strict.fails());
        let user_excess = over.map_or(Amount::ZERO, |(used, limit)| used - limit);
        let to_free = scale.max(size - room.headroom(), user_excess);
        let must_free = scale.has_any(to_free);
        if node.fails() {
            let may_reserve = scale.fits(size, self.visit.node.total) && !must_free;
            return if may_reserve && self.may_claim_another_node(group) {
                Ok(None)
            } else {
                Err(3)
            };
        }
        if !must_free && self.may_claim_another_node(group) {
            return Ok(None);
        }
        match self.attempt.groups[group].reservations.values().next() {
            Some(&(_, oldest)) if !must_free || scale.fits(to_free, size) => Ok(Some(oldest)),
            _ if scale.has_any(user_excess) => Err(1),
            _ => Err(2),
        }
    }

    /// A group claims one node for each request, and more as its reservations keep being renewed.
    #[inline]
    fn may_claim_another_node(&mut self, group: usize) -> bool {
        let requests = &self.attempt.groups[group];
        let (wanted, reservations) = (requests.outstanding as usize, requests.reservations.len());
        if wanted > reservations {
            return true;
        }
        let (pulse, now) = (&self.agenda.pulse, self.agenda.next_beat());
        let nodes = || requests.reservations.values().map(|&(node, _)| node);
        let beats = |node| pulse.next_of(node, now) - pulse.next_of(node, requests.renewing_since);
        let starvation = Starvation {
            size: requests.size,
            maximum_allocation: self.queue.rules().maximum_allocation,
            reservations,
            renewals: nodes().map(|node| beats(node) / PERIOD).sum(),
        };
        if wanted + starvation.extra_reservations(self.cluster.scale) > reservations {
            return true;
        }
        let failure = &mut self.visit.failure;
        failure.holds_until =
            nodes().map(|node| pulse.next_of(node, now)).chain(failure.holds_until).min();
        false
    }

    /// An AM that waits has the node written into its diagnostics.
    fn pass_over(&mut self, is_for_sharing: bool) -> Outcome {
        if self.attempt.am == AmState::Awaited {
            self.visit.failure.names_node = true;
            let (node, free) = (self.visit.node.id, self.visit.node.free);
            self.remark(Remark::PassedOver { node, free, is_for_sharing });
        }
        Outcome::Nothing
    }

    fn remark(&mut self, remark: Remark) {
        if self.attempt.am == AmState::Awaited {
            let queue_used = self.queue.parts[self.attempt.groups[0].partition].used;
            let note = Note::Activated { remark, queue_used, seq: self.log.seq() };
            self.attempt.jot(self.entity, note, self.log);
        }
    }
}

/// The size of the attempt's next request, if this node could take it. An AM never borrows.
fn next_size(attempt: &Attempt, visit: &Visit) -> Option<Amount> {
    let (group, requests) =
        attempt.requests().find(|(_, it)| it.partition == visit.offer.asked_for())?;
    (group > 0 || !visit.offer.is_borrowed).then_some(requests.size)
}

fn refuse_at_limit(
    attempt: &mut Attempt,
    leaf: QueueId,
    room: Room,
    gates: &[Gate],
    visit: &Visit,
    cluster: &Cluster,
    log: &mut Log,
) {
    let Some(size) = next_size(attempt, visit).filter(|_| log.keeps_decisions()) else { return };
    let (scale, partition) = (cluster.scale, visit.offer.partition);
    let net_size = size - attempt.parts[partition].reserved;
    // A cluster that is full limits every queue, but that is no queue's maximum.
    let node = Gate::node_room(scale, size, visit.node.free);
    let is_full = scale.fits(net_size, room.allowed) && node.fails();
    let mut met = [node; 3];
    met[..gates.len()].copy_from_slice(gates);
    refuse(attempt, visit, &met[..gates.len() + usize::from(is_full)], Default::default(), log);
    let is_withheld_from =
        !visit.offer.is_borrowed && scale.fits(net_size, room.allowed.min_each(visit.free));
    if is_withheld_from {
        log.file_withheld(leaf, partition, room.headroom());
    }
    if room.headroom().memory_mb > 0 {
        log.file_stopper(attempt.app_id, partition, is_withheld_from);
    }
}

/// Logs a refusal at the last of `gates`, unless it repeats the last one in its cause and `figures`.
#[inline]
fn refuse(
    attempt: &mut Attempt,
    visit: &Visit,
    gates: &[Gate],
    figures: (Amount, Amount),
    log: &mut Log,
) {
    if !log.keeps_decisions()
        || visit.is_repeat
        || attempt.is_ending()
        || next_size(attempt, visit).is_none()
    {
        return;
    }
    let cause = match gates.last().map(|gate| gate.check) {
        Some(Check::UserLimit { .. }) => Refusal::UserLimit,
        Some(Check::QueueMaximum { .. }) => Refusal::QueueMaximum,
        _ => Refusal::NoRoom,
    };
    let refusal = Some((cause, figures.0, figures.1));
    if std::mem::replace(&mut attempt.parts[visit.offer.partition].refusal, refusal) != refusal {
        let group = attempt.requests().find(|(_, it)| it.partition == visit.offer.asked_for());
        log.file_refused_gates(gates, group.map_or(0, |(group, _)| group as u32));
        log.record(Happening::Refuse { app: attempt.app_id, node: visit.node.id, cause });
        if attempt.am == AmState::Awaited {
            attempt.file_note(log);
        }
    }
}

//! The walk within a leaf: each app in turn, against the queue's limit, the user limit and the node.

use bevy_ecs::{prelude::*, system::SystemParam};

use super::{Outcome, Proposal, Room, Visit};
use crate::{
    policy::{self, Amount, Starvation},
    sim::{
        activation::Lineup,
        agenda::Agenda,
        attempts::{AmState, Attempt, Group},
        containers::NodeManager,
        log::Log,
        queues::Queue,
        users::{UserRecord, Users, Verdict},
        world::Constants,
    },
    trace::{
        Happening, NodeId, Refusal,
        history::{Note, Remark},
    },
};

#[derive(SystemParam)]
pub struct Examiner<'w, 's> {
    constants: Res<'w, Constants>,
    attempts: Query<'w, 's, &'static mut Attempt>,
    records: Query<'w, 's, &'static UserRecord>,
    agenda: ResMut<'w, Agenda>,
    log: ResMut<'w, Log>,
}

/// How far an app is over a limit, and so how large a reservation it must give up for a grant.
#[derive(Clone, Copy)]
struct Excess {
    of_user: Amount,
    of_queue: Amount,
}

impl Examiner<'_, '_> {
    pub fn count_work(&mut self, looks: usize) {
        self.log.count_work(looks);
    }

    pub(super) fn leaf(
        &mut self,
        queue: &Queue,
        lineup: &mut Lineup,
        users: &mut Users,
        offered_limit: Amount,
        allowed: Amount,
        visit: &mut Visit,
    ) -> Outcome {
        let scale = self.constants.scale;
        if lineup.resort(&mut self.attempts, &mut self.log) {
            self.agenda.note_change();
        }
        let limit = scale.min(queue.rules.maximum, offered_limit);
        let room = Room { headroom: limit - queue.used, allowed };
        let (mut must_check_queue, mut has_examined) = (true, false);
        let mut outcome = Outcome::Nothing;
        // Apps that ask for nothing take part too: the queue's check runs with their reservations.
        for (place, &entity) in lineup.active.values().enumerate() {
            self.log.count_work(1);
            let attempt = self.attempts.get(entity).expect("the lineup names live attempts");
            if attempt.has_left {
                continue;
            }
            if must_check_queue
                && !policy::is_below_limit(scale, queue.used, attempt.reserved, limit)
            {
                self.refuse_first(lineup.active.values().skip(place).copied(), queue, room, visit);
                break;
            }
            must_check_queue &= attempt.reserved != Amount::ZERO;
            has_examined |= users.occupants[attempt.seat.index].record.is_some();
            let Some(of_user) = self.check_user(entity, queue, users, visit) else { continue };
            outcome = self.check_request(entity, queue, of_user, room, visit);
            if !matches!(outcome, Outcome::Nothing) {
                break;
            }
        }
        if has_examined {
            lineup.see_limit(scale, queue.rules.maximum, offered_limit);
        }
        outcome
    }

    /// A user is refused only when already above the limit, so one container overshoots it.
    /// Returns how far above it the user is, if the app's reservations could make up for that.
    fn check_user(
        &mut self,
        entity: Entity,
        queue: &Queue,
        users: &mut Users,
        visit: &Visit,
    ) -> Option<Amount> {
        let scale = self.constants.scale;
        let mut attempt = self.attempts.get_mut(entity).expect("the lineup names live attempts");
        let (index, reserved, version) = (attempt.seat.index, attempt.reserved, users.version);
        let record = users.occupants[index].record.and_then(|record| self.records.get(record).ok());
        let used = record.map(|record| record.used);
        let cached = users.occupants[index].verdict.filter(|verdict| verdict.version == version);
        let verdict = cached.unwrap_or_else(|| {
            let limit = used.map(|_| users.limit_of(index, queue, &self.constants));
            Verdict { version, limit: limit.unwrap_or_default(), refused_despite: None }
        });
        let Verdict { limit, refused_despite, .. } =
            *users.occupants[index].verdict.insert(verdict);

        if refused_despite.is_none_or(|despite| !reserved.is_within(despite)) {
            match used {
                Some(used) if !scale.is_above(used, limit) => return Some(Amount::ZERO),
                Some(used) if !scale.is_above(used - reserved, limit) => return Some(used - limit),
                _ if refused_despite.unwrap_or_default().is_within(reserved) => {
                    users.occupants[index].verdict =
                        Some(Verdict { refused_despite: Some(reserved), ..verdict });
                }
                _ => {}
            }
        }
        remark(&mut attempt, Remark::UserLimit { limit, used }, queue, &self.log);
        let refusal = (Refusal::UserLimit, used.unwrap_or_default(), limit);
        refuse(&mut attempt, visit.node.id, refusal, &mut self.log);
        None
    }

    /// Only the lowest group with a request is tried.
    fn check_request(
        &mut self,
        entity: Entity,
        queue: &Queue,
        of_user: Amount,
        room: Room,
        visit: &mut Visit,
    ) -> Outcome {
        let (scale, headroom) = (self.constants.scale, room.headroom);
        let attempt = self.attempts.get(entity).expect("the lineup names live attempts");
        if attempt.outstanding == 0 {
            return Outcome::Nothing;
        }
        let (group, requests) = (attempt.next_group, &attempt.groups[attempt.next_group]);
        if !scale.fits(requests.size, headroom + attempt.reserved) {
            self.refuse_first([entity].into_iter(), queue, room, visit);
            return Outcome::Blocked { headroom };
        }
        visit.failure.is_about_node = true;
        let excess = Excess { of_user, of_queue: requests.size - headroom };
        let cause = match self.place(requests, excess, visit) {
            Ok((is_reservation, gives_up)) => {
                return Outcome::Proposed(Proposal {
                    attempt: entity,
                    group,
                    is_reservation,
                    gives_up,
                });
            }
            Err(cause) => cause,
        };
        self.log.count_work(requests.reservations.len());
        let mut attempt = self.attempts.get_mut(entity).expect("the lineup names live attempts");
        let NodeManager { id, free, .. } = visit.node;
        visit.failure.names_node |= attempt.am == AmState::Awaited;
        remark(&mut attempt, Remark::PassedOver { node: id, free }, queue, &self.log);
        refuse(&mut attempt, id, (cause, Amount::ZERO, Amount::ZERO), &mut self.log);
        Outcome::Nothing
    }

    /// Returns whether to reserve rather than grant, and any reservation to give up.
    fn place(
        &self,
        requests: &Group,
        excess: Excess,
        visit: &mut Visit,
    ) -> Result<(bool, Option<Entity>), Refusal> {
        let (scale, size) = (self.constants.scale, requests.size);
        let to_free = scale.max(excess.of_queue, excess.of_user);
        let must_free = scale.has_any(to_free);
        if !scale.fits(size, visit.node.free) {
            let may_reserve = scale.fits(size, visit.node.total) && !must_free;
            let reserves = may_reserve && self.may_claim_another_node(requests, visit);
            return if reserves { Ok((true, None)) } else { Err(Refusal::NoRoom) };
        }
        if !must_free && self.may_claim_another_node(requests, visit) {
            return Ok((false, None));
        }
        match requests.reservations.values().next() {
            Some(&(_, oldest)) if !must_free || scale.fits(to_free, size) => {
                Ok((false, Some(oldest)))
            }
            _ if scale.has_any(excess.of_user) => Err(Refusal::UserLimit),
            _ => Err(Refusal::QueueMaximum),
        }
    }

    /// A group claims one node for each request, and more as its reservations keep being renewed.
    fn may_claim_another_node(&self, requests: &Group, visit: &mut Visit) -> bool {
        let (wanted, reservations) = (requests.outstanding as usize, requests.reservations.len());
        if wanted > reservations {
            return true;
        }
        let (pulse, now) = (self.agenda.pulse, self.agenda.next_beat());
        let nodes = || requests.reservations.values().map(|&(node, _)| node);
        let beats = |node| pulse.next_of(node, now) - pulse.next_of(node, requests.renewing_since);
        let starvation = Starvation {
            size: requests.size,
            maximum_allocation: self.constants.maximum_allocation,
            reservations,
            renewals: nodes().map(|node| beats(node) / pulse.nodes).sum(),
        };
        if wanted + starvation.extra_reservations(self.constants.scale) > reservations {
            return true;
        }
        let renewals = nodes().map(|node| pulse.next_of(node, now));
        visit.failure.holds_until = renewals.chain(visit.failure.holds_until).min();
        false
    }

    /// Logs that a queue's limit turned down the first request among `attempts`.
    pub(super) fn refuse_first(
        &mut self,
        mut attempts: impl Iterator<Item = Entity>,
        leaf: &Queue,
        room: Room,
        visit: &Visit,
    ) {
        let asks = |&entity: &Entity| {
            self.log.count_work(1);
            self.attempts.get(entity).is_ok_and(|attempt| attempt.outstanding > 0)
        };
        let Some(Ok(mut attempt)) = attempts.find(asks).map(|first| self.attempts.get_mut(first))
        else {
            return;
        };
        let (scale, size) = (self.constants.scale, attempt.groups[attempt.next_group].size);
        let net_size = size - attempt.reserved;
        // A cluster that is full limits every queue, but that is no queue's maximum.
        let is_full = scale.fits(net_size, room.allowed) && !scale.fits(size, visit.node.free);
        let cause = if is_full { Refusal::NoRoom } else { Refusal::QueueMaximum };
        refuse(&mut attempt, visit.node.id, (cause, Amount::ZERO, Amount::ZERO), &mut self.log);
        if scale.fits(net_size, room.allowed.min_each(visit.cluster_free)) {
            self.log.file_squeeze(leaf.id, room.headroom);
        }
    }

    pub fn refuse_proposal(
        &mut self,
        proposal: Proposal,
        node: NodeId,
        cause: Refusal,
        limit: Amount,
    ) {
        let mut attempt = self.attempts.get_mut(proposal.attempt).expect("it was just examined");
        if attempt.am == AmState::Awaited && !proposal.is_reservation {
            attempt.note = Note::Assigned;
        }
        refuse(&mut attempt, node, (cause, Amount::ZERO, limit), &mut self.log);
    }
}

fn remark(attempt: &mut Attempt, remark: Remark, queue: &Queue, log: &Log) {
    if attempt.am == AmState::Awaited {
        attempt.note = Note::Activated { remark, queue_used: queue.used, seq: log.seq() };
    }
}

/// Logs a refusal, unless it repeats the last one.
fn refuse(attempt: &mut Attempt, node: NodeId, refusal: (Refusal, Amount, Amount), log: &mut Log) {
    let asks = attempt.outstanding > 0 && !attempt.is_ending();
    if asks && attempt.refusal.replace(refusal) != Some(refusal) {
        log.record(Happening::Refuse { app: attempt.app_id, node, cause: refusal.0 });
        if attempt.am == AmState::Awaited {
            attempt.file_note(log);
        }
    }
}

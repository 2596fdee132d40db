//! The walk down the queues that finds who gets a node. It proposes, and checks the proposal again.

mod examine;

use std::hint::select_unpredictable;

use bevy_ecs::prelude::*;

use self::examine::Examiner;
use super::{
    activation::LeafApps,
    agenda::Failure,
    nodes::NodeManager,
    queues::{Child, Queue},
    store::Entities,
    users::{Offer, Users},
    world::Sim,
};
use crate::{
    policy,
    policy::{Amount, Gate, Scale},
    scene::Calculator,
    trace::{PartitionId, QueueId},
};

pub enum Walked {
    Accepted {
        attempt: Entity,
        group: usize,
        is_reservation: bool,
        /// A reservation elsewhere that the grant replaces.
        gives_up: Option<Entity>,
    },
    /// The `Failure` says how far the outcome would repeat.
    Failed { failure: Failure, was_grant_refused: bool },
}

#[derive(Clone, Copy)]
struct Proposal {
    attempt: Entity,
    group: usize,
    is_reservation: bool,
    gives_up: Option<Entity>,
}

enum Outcome {
    Proposed(Proposal),
    Nothing,
    /// Nothing, and as `Child::is_settled` says.
    Settled,
    /// A request is larger than the queue's headroom, which is then withheld from its siblings.
    Blocked {
        headroom: Amount,
    },
}

/// How far a walk has come among one parent's children.
#[derive(Clone, Copy)]
enum Tried {
    None,
    One(usize),
    Several { was_dry: bool },
}

/// One node's offer to the queues.
struct Visit {
    node: NodeManager,
    offer: Offer,
    /// What the node's partition has free.
    free: Amount,
    failure: Failure,
    has_passed_over: bool,
    /// Where such walks fall rests on how the time is cut into `Wait`s, so they record no refusal.
    is_repeat: bool,
}

/// What a queue may still take.
#[derive(Clone, Copy)]
struct Room {
    queue: QueueId,
    used: Amount,
    /// What the walk goes by.
    limit: Amount,
    /// The least that any maximum below the whole partition leaves. It tells a refusal's cause.
    allowed: Amount,
}

impl Room {
    fn headroom(self) -> Amount {
        self.limit - self.used
    }

    #[inline]
    fn gate(self, scale: Scale, request: Amount, credit: Amount) -> Gate {
        Gate::queue_maximum(scale, self.queue, self.used + request, credit, self.limit)
    }
}

#[derive(Default)]
pub struct WalkState {
    /// The children still to try, of every queue on the way down: their ranks and places.
    to_try: Vec<(u64, usize)>,
}

struct Walk<'a, 'w, 's> {
    queues: Query<'w, 's, &'static mut Queue>,
    leaves: Query<'w, 's, (&'static mut LeafApps, &'static mut Users)>,
    examiner: Examiner<'a, 'w, 's>,
    to_try: &'a mut Vec<(u64, usize)>,
    scale: Scale,
}

/// Offers the node to the requests for its partition, and then, if its label is shared, to those
/// that name none.
pub fn run(sim: &mut Sim, node: NodeManager) -> Walked {
    let Sim { cluster, agenda, log, .. } = sim;
    let (root, total) = (cluster.root, cluster.totals[node.partition]);
    let part = &sim.world.read::<Queue>(root).parts[node.partition];
    if part.outstanding == 0 && !cluster.is_shared[node.partition] {
        return Walked::Failed { failure: Failure::default(), was_grant_refused: false };
    }
    let (free, is_repeat) = (total - part.used, agenda.is_repeat);
    let Entities { queues, leaves, attempts, users } = sim.world.entities();
    let examiner = Examiner { cluster, agenda, log, attempts, users };
    let mut walk =
        Walk { queues, leaves, examiner, to_try: &mut sim.walk.to_try, scale: cluster.scale };

    let offer = Offer::of(node.partition);
    let mut visit =
        Visit { node, offer, free, failure: Failure::default(), has_passed_over: false, is_repeat };
    let mut outcome = walk.enter(root, total, total, &mut visit);
    if cluster.is_shared[node.partition] && !matches!(outcome, Outcome::Proposed(_)) {
        visit.offer.is_borrowed = true;
        outcome = walk.enter(root, cluster.totals[PartitionId::DEFAULT], total, &mut visit);
    }
    let Outcome::Proposed(proposal) = outcome else {
        if visit.has_passed_over {
            walk.examiner.log.file_passing_over();
        }
        return Walked::Failed { failure: visit.failure, was_grant_refused: false };
    };
    let Proposal { attempt, group, is_reservation, gives_up } = proposal;
    if walk.accept(proposal, &visit) {
        return Walked::Accepted { attempt, group, is_reservation, gives_up };
    }
    let failure = Failure { is_about_node: true, was_cut_short: true, ..visit.failure };
    Walked::Failed { failure, was_grant_refused: !is_reservation }
}

impl Walk<'_, '_, '_> {
    fn queue(&self, entity: Entity) -> &Queue {
        self.queues.get(entity).expect("queues are never removed")
    }

    /// `offered` is what the parent can spare, and `allowed` is as in `Room`.
    fn enter(
        &mut self,
        entity: Entity,
        offered: Amount,
        mut allowed: Amount,
        visit: &mut Visit,
    ) -> Outcome {
        let (scale, offer) = (self.scale, visit.offer);
        let queue = self.queues.get(entity).expect("queues are never removed");
        let part = &queue.parts[offer.partition];
        let (whole, maximum) = (part.rules.whole, part.rules.maximum);
        if queue.parts[offer.asked_for()].outstanding == 0
            || !(offer.is_borrowed || part.rules.is_accessible)
        {
            return Outcome::Nothing;
        }
        if !offer.is_borrowed && !scale.fits(whole, maximum) {
            allowed = allowed.min_each(maximum - part.used);
        }
        // On a shared label's nodes no maximum applies.
        let limit = if offer.is_borrowed { whole } else { scale.min(maximum, offered) };
        let room = Room { queue: queue.id, used: part.used, limit, allowed };
        if queue.is_leaf {
            let (apps, users) = self.leaves.get_mut(entity).expect("a leaf has apps");
            return self.examiner.leaf(
                queue,
                apps.into_inner(),
                users.into_inner(),
                offered,
                room,
                visit,
            );
        }
        // Hadoop takes the reservations of the default partition, whichever the node is in.
        let reserved = queue.parts[PartitionId::DEFAULT].reserved;
        if !policy::is_below_limit(scale, part.used, reserved, limit) {
            return self.refuse_below(entity, room, reserved, visit);
        }
        let first = self.to_try.len();
        self.examiner.log.count_work(1 + queue.children.len() / 8);
        let is_bounded = part.rules.release.offers_within_the_parent();
        let to_share = if is_bounded { scale.min(offered, maximum) } else { offered };
        let outcome = self.try_children(entity, first, to_share, room, visit);
        self.to_try.truncate(first);
        outcome
    }

    fn try_children(
        &mut self,
        parent: Entity,
        first: usize,
        limit: Amount,
        room: Room,
        visit: &mut Visit,
    ) -> Outcome {
        let scale = self.scale;
        let (mut withheld, mut is_dry, mut tried) = (None, false, Tried::None);
        loop {
            let spare = limit - withheld.unwrap_or_default();
            is_dry |=
                visit.node.partition == PartitionId::DEFAULT && !scale.has_any(spare - room.used);
            let Some((child, place, entity)) =
                self.next_child(parent, first, &mut tried, is_dry, visit)
            else {
                break;
            };
            let ceiling = (!self.examiner.cluster.site.release.offers_within_the_parent())
                .then(|| self.queue(entity).parts[visit.offer.partition].rules.maximum);
            let offered = policy::child_limit(scale, spare - room.used, child.used, ceiling);
            let outcome = self.enter(entity, offered, room.allowed, visit);
            self.note_settled(parent, (child, place, entity), &outcome, visit);
            match outcome {
                Outcome::Nothing | Outcome::Settled => {}
                Outcome::Blocked { headroom } => {
                    *withheld.get_or_insert(Amount::ZERO) += scale.max(headroom, Amount::ZERO);
                }
                proposed @ Outcome::Proposed(_) => return proposed,
            }
        }
        withheld.map_or_else(|| self.sum_up(parent), |headroom| Outcome::Blocked { headroom })
    }

    /// Passes over settled children once the parent `is_dry`. Most walks end at the first child, so
    /// only those that go on pay for a list, which starts at `first` in `to_try`.
    #[inline]
    fn next_child(
        &mut self,
        parent: Entity,
        first: usize,
        tried: &mut Tried,
        is_dry: bool,
        visit: &mut Visit,
    ) -> Option<(Child, usize, Entity)> {
        let queue = self.queues.get(parent).expect("queues are never removed");
        let children = &queue.parts[visit.offer.partition].children;
        let asking =
            children.iter().zip(&queue.parts[visit.offer.asked_for()].children).enumerate();
        if let Tried::None = tried {
            let place = first_child(asking, is_dry, visit)?;
            *tried = Tried::One(place);
            return Some((children[place], place, queue.children[place]));
        }
        let skipped = if let Tried::One(place) = *tried { place } else { usize::MAX };
        let mut is_open = |child: &Child| {
            visit.has_passed_over |= is_dry && child.is_settled;
            !(is_dry && child.is_settled)
        };
        let open = asking
            .filter(|&(place, (child, asker))| asker.asks && place != skipped && is_open(child));
        let ranked = open.map(|(place, (child, _))| (child.rank, place));
        match *tried {
            Tried::One(_) => {
                self.to_try.extend(ranked);
                self.to_try[first..].sort_unstable_by(|left, right| right.cmp(left));
            }
            Tried::Several { was_dry } if is_dry && !was_dry => {
                self.to_try
                    .extract_if(first.., |(_, place)| !is_open(&children[*place]))
                    .for_each(drop);
            }
            Tried::None | Tried::Several { .. } => {}
        }
        *tried = Tried::Several { was_dry: is_dry };
        let (_, place) = (self.to_try.len() > first).then(|| self.to_try.pop())??;
        Some((children[place], place, queue.children[place]))
    }

    #[inline]
    fn note_settled(
        &mut self,
        parent: Entity,
        (child, place, entity): (Child, usize, Entity),
        outcome: &Outcome,
        visit: &Visit,
    ) {
        let is_settled = matches!(outcome, Outcome::Settled);
        if is_settled != child.is_settled && visit.node.partition == PartitionId::DEFAULT {
            let [mut parent, mut queue] =
                self.queues.get_many_mut([parent, entity]).expect("queues are never removed");
            parent.parts[PartitionId::DEFAULT].children[place].is_settled = is_settled;
            queue.is_settled = is_settled;
            self.examiner.log.file_settled(queue.id, is_settled);
        }
    }

    /// Under `Dominant`, a parent that gets past by its reservations may offer more of one resource.
    fn sum_up(&self, parent: Entity) -> Outcome {
        let part = &self.queue(parent).parts[PartitionId::DEFAULT];
        let is_settled = part.children.iter().all(|child| child.is_settled || !child.asks)
            && (self.scale.calculator == Calculator::Memory || part.reserved == Amount::ZERO);
        if is_settled { Outcome::Settled } else { Outcome::Nothing }
    }

    /// A parent at its limit turns down the first request of each leaf below it.
    fn refuse_below(
        &mut self,
        entity: Entity,
        room: Room,
        credit: Amount,
        visit: &mut Visit,
    ) -> Outcome {
        let queue = self.queues.get(entity).expect("queues are never removed");
        if let Ok((apps, _)) = self.leaves.get(entity) {
            self.examiner.refuse_first(
                apps.asking.values().copied(),
                queue.id,
                room,
                credit,
                visit,
            );
            return self.examiner.settle(apps);
        }
        let children = queue.parts[visit.offer.asked_for()].children.iter().zip(&queue.children);
        let children =
            children.enumerate().map(|(place, (&child, &entity))| (child, place, entity));
        self.examiner.log.count_work(1 + queue.children.len() / 8);
        for next @ (child, _, below) in
            children.filter(|(child, ..)| child.asks).collect::<Vec<_>>()
        {
            if child.is_settled && !visit.offer.is_borrowed {
                visit.has_passed_over = true;
            } else {
                let outcome = self.refuse_below(below, room, credit, visit);
                self.note_settled(entity, next, &outcome, visit);
            }
        }
        self.sum_up(entity)
    }

    /// A proposal must pass the user limit and every maximum once more, exactly, before it is made.
    fn accept(&mut self, proposal: Proposal, visit: &Visit) -> bool {
        let (scale, offer, examiner) = (self.scale, visit.offer, &mut self.examiner);
        let attempt = examiner.attempts.get(proposal.attempt).expect("it was just examined");
        let (key, size) = (attempt.user_key, attempt.groups[proposal.group].size);
        let freed = if proposal.gives_up.is_some() { size } else { Amount::ZERO };
        let mut queue = self.queues.get(key.queue).expect("queues are never removed");
        let (_, mut users) = self.leaves.get_mut(key.queue).expect("a leaf has users");
        let user = examiner.users.get(key.user).expect("users are never removed");
        let limit = users.limit(user.weight, offer, queue, examiner.cluster);
        let user_gate = Gate::user_limit(scale, user.parts[offer.partition].used, freed, limit);
        if user.record.is_none() || user_gate.fails() {
            examiner.refuse_proposal(proposal, visit, &[user_gate.failed()]);
            return false;
        }
        loop {
            let part = &queue.parts[offer.partition];
            let most = if offer.is_borrowed { part.rules.whole } else { part.rules.maximum };
            let maximum = Gate::queue_maximum(scale, queue.id, part.used + size, freed, most);
            if maximum.fails() {
                examiner.refuse_proposal(proposal, visit, &[user_gate, maximum]);
                return false;
            }
            let Some((parent, _)) = queue.parent else { return true };
            queue = self.queues.get(parent).expect("queues are never removed");
        }
    }
}

/// The place of the open child of the lowest rank. Which that is cannot be predicted, so it has no branches.
#[inline]
fn first_child<'a>(
    children: impl Iterator<Item = (usize, (&'a Child, &'a Child))>,
    is_dry: bool,
    visit: &mut Visit,
) -> Option<usize> {
    let (mut lowest, mut first, mut has_passed_over) = (u64::MAX, 0, false);
    for (place, (child, asker)) in children {
        let is_passed_over = is_dry & child.is_settled;
        has_passed_over |= asker.asks & is_passed_over;
        let rank = select_unpredictable(asker.asks & !is_passed_over, child.rank, u64::MAX);
        first = select_unpredictable(rank < lowest, place, first);
        lowest = lowest.min(rank);
    }
    visit.has_passed_over |= has_passed_over;
    (lowest < u64::MAX).then_some(first)
}

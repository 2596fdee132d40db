//! `max_parallel_apps`, of queues and of users: attempts that are parked before the AM limits.

use bevy_ecs::prelude::*;

use super::{
    activation::LeafApps,
    attempts::{self, Attempt},
    queues::{self, Queue},
    store::Store,
    world::{Sim, UserSlots},
};
use crate::{policy::Gate, trace::UserId};

fn has_slot(queue: &Queue) -> bool {
    !Gate::parallel_apps(queue.id, queue.running, queue.rules().max_parallel_apps).fails()
}

fn user_has_slot(slots: &UserSlots) -> bool {
    slots.limit.is_none_or(|limit| !Gate::user_parallel_apps(slots.running, limit).fails())
}

fn has_one_left(running: u32, limit: Option<i32>) -> bool {
    limit.is_some_and(|limit| i64::from(limit) == i64::from(running) + 1)
}

/// Takes a slot of the user, and one in the leaf and all its ancestors, if each has one.
pub fn take_slot(sim: &mut Sim, leaf: Entity, user: UserId) -> bool {
    let is_free = user_has_slot(&sim.roster.slots[user.index()])
        && queues::lineage(&sim.world, leaf).all(|(_, queue)| has_slot(queue));
    if is_free {
        count(sim, leaf, user, 1);
    }
    is_free
}

fn count(sim: &mut Sim, leaf: Entity, user: UserId, change: i32) {
    let (seq, history) = (sim.log.figure_seq(), &mut sim.log.trace.history);
    let slots = &mut sim.roster.slots[user.index()];
    slots.running = slots.running.saturating_add_signed(change);
    history.users[user.index()].running.set(seq, slots.running);
    let mut next = Some(leaf);
    while let Some(entity) = next {
        let queue = sim.world.edit::<Queue>(entity);
        queue.running = queue.running.saturating_add_signed(change);
        history.queues[queue.id.index()].running.set(seq, queue.running);
        next = queue.parent.map(|(parent, _)| parent);
    }
}

/// Gives a slot back. It is offered below the highest queue that had been full, and to the user's
/// other apps if the user had been.
pub fn return_slot(sim: &mut Sim, leaf: Entity, user: UserId) {
    count(sim, leaf, user, -1);
    let was_full = |queue: &Queue| has_one_left(queue.running, queue.rules().max_parallel_apps);
    let highest = queues::lineage(&sim.world, leaf).filter(|(_, queue)| was_full(queue)).last();
    let leaves =
        highest.map_or_else(Vec::new, |(highest, _)| leaves_with_slots(&sim.world, highest));
    let slots = &sim.roster.slots[user.index()];
    let user = has_one_left(slots.running, slots.limit).then_some(user);
    release(sim, &leaves, user, leaves.len() + usize::from(user.is_some()));
}

pub fn release_all(sim: &mut Sim) {
    let leaves = leaves_with_slots(&sim.world, sim.cluster.root);
    release(sim, &leaves, None, usize::MAX);
}

fn leaves_with_slots(world: &Store, entity: Entity) -> Vec<Entity> {
    let queue = world.read::<Queue>(entity);
    if !has_slot(queue) {
        Vec::new()
    } else if queue.is_leaf {
        vec![entity]
    } else {
        queue.children.iter().flat_map(|&child| leaves_with_slots(world, child)).collect()
    }
}

/// Lets up to `most` parked attempts of the leaves and of the user go on, oldest first.
fn release(sim: &mut Sim, leaves: &[Entity], user: Option<UserId>, most: usize) {
    let mut from = 0;
    for _ in 0..most {
        let Some((serial, entity)) = oldest_with_slot(sim, leaves, user, from) else { return };
        unpark(sim, entity);
        from = serial;
    }
}

pub fn unpark(sim: &mut Sim, entity: Entity) {
    let attempt = sim.world.edit::<Attempt>(entity);
    attempt.is_parked = false;
    let (leaf, user, serial) = (attempt.user_key.queue, attempt.user_id, attempt.serial);
    count(sim, leaf, user, 1);
    sim.world.edit::<LeafApps>(leaf).parked.remove(&serial);
    sim.roster.slots[user.index()].parked.remove(&serial);
    attempts::line_up(sim, entity);
}

fn oldest_with_slot(
    sim: &mut Sim,
    leaves: &[Entity],
    user: Option<UserId>,
    from: u64,
) -> Option<(u64, Entity)> {
    let (world, slots) = (&sim.world, &sim.roster.slots);
    let queues_allow = |leaf| queues::lineage(world, leaf).all(|(_, queue)| has_slot(queue));
    let user_allows = |user: UserId| user_has_slot(&slots[user.index()]);
    let in_leaves = leaves.iter().filter(|&&leaf| queues_allow(leaf));
    let lists = (in_leaves.map(|&leaf| &world.read::<LeafApps>(leaf).parked))
        .chain(user.filter(|&user| user_allows(user)).map(|user| &slots[user.index()].parked));
    let mut looks = leaves.len();
    let mut may_go = |&(_, &entity): &(&u64, &Entity)| {
        let attempt = world.read::<Attempt>(entity);
        looks += 1;
        user_allows(attempt.user_id) && queues_allow(attempt.user_key.queue)
    };
    let oldest = lists.filter_map(|parked| parked.range(from..).find(&mut may_go)).min();
    let oldest = oldest.map(|(&serial, &entity)| (serial, entity));
    sim.log.count_work(looks);
    oldest
}

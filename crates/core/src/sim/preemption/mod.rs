//! A preemption round: it chooses containers, marks them, and kills those still chosen after the wait.

mod between;
mod within;

use std::collections::{BTreeMap, HashSet};

pub use between::{choose_between_queues, weigh_queues};
use bevy_ecs::prelude::*;
pub use within::choose_within_queues;

use super::{
    apps::Application,
    attempts::Attempt,
    containers::{self, Container, Reservation},
    queues::Queue,
    store::Store,
    users::{self, QueueUser, UserKey},
    world::Sim,
};
use crate::{
    policy::{Amount, Redistribution},
    scene::Preemption,
    sorting::Sorting,
    trace::{Ending, Happening, MarkSpan, PartitionId},
};

/// The work of the round in progress, and the marks that outlast it.
#[derive(Default)]
pub struct Round {
    /// What may still be taken from the whole cluster.
    budget: Amount,
    /// By partition.
    redistributions: Vec<Redistribution>,
    chosen: Vec<Choice>,
    is_chosen: HashSet<Entity>,
    /// Reservations go at once, whether or not they counted towards what their queue owes.
    doomed_reservations: Vec<Entity>,
    has_failed: bool,
    marked: Vec<Entity>,
    /// When borrowed reservations were marked, by serial. They alone wait as containers do.
    marked_reservations: BTreeMap<u64, u64>,
}

/// A container or a reservation that counts towards what its queue owes.
#[derive(Clone, Copy)]
struct Choice {
    entity: Entity,
    leaf: Entity,
    attempt: Entity,
    partition: PartitionId,
    is_borrowed: bool,
    size: Amount,
    /// Hadoop lists a borrowed container as the reservation that it was, and killing that does nothing.
    is_spared: bool,
}

impl Choice {
    fn of(entity: Entity, container: &Container) -> Self {
        let &Container { attempt, partition, size, .. } = container;
        let (leaf, is_borrowed) = (container.user_key.queue, container.borrowed_by.is_some());
        Self { entity, leaf, attempt, partition, is_borrowed, size, is_spared: false }
    }

    fn of_reservation(world: &Store, entity: Entity) -> Self {
        let &Reservation { attempt, partition, group, size, .. } = world.read(entity);
        let owner = world.read::<Attempt>(attempt);
        let (leaf, is_borrowed) =
            (owner.user_key.queue, owner.groups[group].partition != partition);
        Self { entity, leaf, attempt, partition, is_borrowed, size, is_spared: false }
    }
}

impl Round {
    fn choose(&mut self, choice: Choice) {
        self.is_chosen.insert(choice.entity);
        self.chosen.push(choice);
    }
}

fn settings(sim: &Sim) -> Preemption {
    sim.cluster.site.scheduler.preemption.clone().unwrap_or_default()
}

/// An app's containers in the order in which they are taken: highest group, then newest.
fn victims(world: &Store, attempt: &Attempt) -> Vec<(Entity, Container)> {
    let containers = world.read::<Application>(attempt.app).containers.oldest_first().rev();
    let mut victims: Vec<_> =
        containers.map(|entity| (entity, *world.read::<Container>(entity))).collect();
    victims.order_by_key(|(_, container)| std::cmp::Reverse(container.group));
    victims
}

/// The user's use. A round opens a record for the user of any app that it meets.
fn use_on_record(sim: &mut Sim, key: UserKey, partition: PartitionId) -> Amount {
    let user = sim.world.read::<QueueUser>(key.user);
    let used = user.parts[partition].used;
    if user.record.is_none() {
        sim.log.record(Happening::RecordRestored(sim.world.read::<Queue>(key.queue).id, user.id));
        sim.agenda.note_change();
        users::open_record(sim, key);
    }
    used
}

pub fn resort_fair_queues(sim: &mut Sim) {
    let is_preemptable = |queue: &&Entity| sim.world.read::<Queue>(**queue).rules().is_preemptable;
    let queues: Vec<Entity> = sim.roster.queues.iter().filter(is_preemptable).copied().collect();
    let mut entities = sim.world.entities();
    for queue in queues {
        if let Ok((mut apps, _)) = entities.leaves.get_mut(queue)
            && apps.resort(&mut entities.attempts, sim.log)
        {
            sim.agenda.note_change();
        }
    }
}

/// A container dies when it is chosen again at least the wait after it was marked.
pub fn mark_or_kill(sim: &mut Sim) {
    let Preemption { max_wait_before_kill_ms: wait_ms, monitoring_interval_ms, .. } = settings(sim);
    let now_ms = sim.log.now_ms;
    sim.round.is_chosen.clear();
    for reservation in std::mem::take(&mut sim.round.doomed_reservations) {
        containers::unreserve(sim, reservation);
    }
    for Choice { entity, is_spared, .. } in std::mem::take(&mut sim.round.chosen) {
        if let Some(&Reservation { serial, .. }) = sim.world.get(entity) {
            let marked_ms = *sim.round.marked_reservations.entry(serial).or_insert(now_ms);
            if marked_ms.saturating_add(wait_ms.max(1)) <= now_ms {
                containers::unreserve(sim, entity);
            }
        }
        let found = sim.world.get::<Container>(entity).filter(|_| !is_spared);
        let Some(&Container { id: Some(container), mark, .. }) = found else { continue };
        if let Some(mark) = mark {
            if sim.log.trace.marks[mark as usize].due_ms <= now_ms {
                containers::release(sim, entity, Ending::Preempted);
            }
            continue;
        }
        sim.log.record(Happening::Mark(container));
        let due_ms = now_ms.saturating_add(wait_ms.max(1));
        let span = MarkSpan {
            container,
            marked_ms: now_ms,
            due_ms: due_ms.checked_next_multiple_of(monitoring_interval_ms).unwrap_or(u64::MAX),
            life: sim.log.life_from_now(),
        };
        sim.world.edit::<Container>(entity).mark = Some(sim.log.trace.marks.len() as u32);
        sim.log.trace.marks.push(span);
        sim.round.marked.push(entity);
    }
}

/// Lets marks lapse after twice the wait. Until a mark is due or lapses, or something else changes,
/// further rounds would only repeat this one.
pub fn plan_next_round(sim: &mut Sim) {
    let wait_ms = settings(sim).max_wait_before_kill_ms;
    let lapse_ms =
        |marked_ms: u64| marked_ms.saturating_add(wait_ms.saturating_mul(2)).saturating_add(1);
    let Sim { world, log, agenda, round, .. } = sim;
    if std::mem::take(&mut round.has_failed) {
        return;
    }
    round.marked.retain(|&entity| {
        let Some(container) = world.get_mut::<Container>(entity) else { return false };
        let Some(mark) = container.mark.map(|mark| mark as usize) else { return false };
        let MarkSpan { container: id, marked_ms, due_ms, .. } = log.trace.marks[mark];
        if lapse_ms(marked_ms) <= log.now_ms {
            log.record(Happening::Unmark(id));
            log.trace.marks[mark].life.until_seq = log.seq();
            container.mark = None;
        } else {
            agenda.need_round_from(if due_ms > log.now_ms { due_ms } else { lapse_ms(marked_ms) });
        }
        container.mark.is_some()
    });
    if !round.marked_reservations.is_empty() {
        round.marked_reservations.retain(|_, &mut marked_ms| lapse_ms(marked_ms) > log.now_ms);
        agenda.need_round_from(log.now_ms + 1);
    }
}

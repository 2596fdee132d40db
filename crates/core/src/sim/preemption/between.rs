//! Choosing containers of queues that hold more than they should.

use std::collections::HashMap;

use bevy_ecs::prelude::*;

use super::{Choice, Round, settings, use_on_record, victims};
use crate::{
    policy,
    policy::{Amount, QueueClaim, Scale, ToObtain},
    sim::{
        activation::LeafApps, attempts::Attempt, containers::Container, log::Log, queues::Queue,
        store::Store, users, world::Sim,
    },
    trace::{ByPartition, PartitionId},
};

pub fn weigh_queues(sim: &mut Sim) {
    let (scale, settings, queues) = (sim.cluster.scale, settings(sim), sim.roster.queues.clone());
    sim.round.budget = scale.whole.times(settings.total_preemption_per_round);
    sim.round.redistributions.clear();
    for partition in sim.cluster.totals.ids() {
        sim.log.count_work(queues.len() * Log::WORK_OF_AN_EVENT);
        let claims = queues.iter().map(|&queue| claim(sim, queue, partition)).collect();
        sim.round.redistributions.push(policy::redistribute(
            scale,
            &settings,
            sim.round.budget,
            claims,
        ));
    }
}

/// A leaf's demand counts only as far as its users' limits would let it be granted.
fn claim(sim: &mut Sim, entity: Entity, partition: PartitionId) -> QueueClaim {
    let apps = sim.world.get::<LeafApps>(entity);
    let attempts: Vec<Entity> =
        apps.iter().flat_map(|apps| apps.active.values()).copied().collect();
    sim.log.count_work(5 * attempts.len());
    let mut headrooms = HashMap::new();
    let mut demands = [Amount::ZERO; 2];
    for attempt in attempts {
        let attempt = sim.world.read::<Attempt>(attempt);
        let (key, asked) = (attempt.user_key, attempt.demand(partition));
        let wants = [asked, (asked - attempt.parts[partition].reserved).at_least_zero()];
        let left = headrooms.entry(key.user).or_insert_with(|| {
            let used = use_on_record(sim, key, partition);
            [(users::limit(sim, key, partition) - used).at_least_zero(); 2]
        });
        for ((demand, left), wanted) in demands.iter_mut().zip(left).zip(wants) {
            let allowed = left.min_each(wanted);
            *demand += allowed;
            *left -= allowed;
        }
    }
    let queue = sim.world.read::<Queue>(entity);
    let mut rules = queue.parts[partition].rules.clone();
    if sim.cluster.is_shared[partition] && rules.maximum == Amount::ZERO {
        rules.maximum = rules.whole;
    }
    QueueClaim {
        rules,
        children: queue
            .children
            .iter()
            .map(|&child| sim.world.read::<Queue>(child).id.index())
            .collect(),
        used: queue.parts[partition].used,
        demand: demands[0],
        unreserved_demand: demands[1],
    }
}

/// Leaves share the round's budget in listed order.
pub fn choose_between_queues(sim: &mut Sim) {
    let scale = sim.cluster.scale;
    for (index, &leaf) in sim.roster.queues.iter().enumerate() {
        let owed = sim.cluster.for_each_partition(|partition| {
            ToObtain::new(scale, sim.round.redistributions[partition.index()].to_give[index], false)
        });
        let mut collector = Collector { world: &sim.world, scale, owed, round: sim.round };
        if !collector.is_paid() {
            sim.log.count_work(collector.collect(leaf));
        }
    }
}

struct Collector<'a> {
    world: &'a Store<'a>,
    scale: Scale,
    owed: ByPartition<ToObtain>,
    round: &'a mut Round,
}

impl Collector<'_> {
    fn is_paid(&self) -> bool {
        self.owed.values().all(|owed| owed.is_paid())
    }

    fn take(&mut self, choice: Choice) -> bool {
        let is_taken = !self.round.is_chosen.contains(&choice.entity)
            && self.owed[choice.partition].take(self.scale, choice.size, &mut self.round.budget);
        if is_taken {
            self.round.choose(choice);
        }
        is_taken
    }

    /// What was borrowed on shared labels goes first. Then the last app pays: its reservations, then
    /// its tasks. AMs go last of all, and only while they hold more than the queue's AM share.
    /// Returns how many containers it looked at.
    fn collect(&mut self, leaf: Entity) -> usize {
        let (world, scale) = (self.world, self.scale);
        let apps = world.read::<LeafApps>(leaf);
        for &entity in apps.borrowed.values().rev() {
            self.take(match world.get::<Container>(entity) {
                Some(it) => Choice { is_spared: it.was_reserved, ..Choice::of(entity, it) },
                None => Choice::of_reservation(world, entity),
            });
        }
        let (mut ams, mut looks) = (Vec::new(), apps.borrowed.len());
        for &attempt in apps.active.values().rev() {
            let owner = world.read::<Attempt>(attempt);
            for &(_, entity) in owner.groups.iter().flat_map(|group| group.reservations.values()) {
                if !self.is_paid() && !self.round.is_chosen.contains(&entity) {
                    self.take(Choice::of_reservation(world, entity));
                    self.round.doomed_reservations.push(entity);
                }
            }
            if self.is_paid() {
                return looks;
            }
            for (entity, container) in victims(world, owner) {
                looks += 1;
                if container.group == 0 {
                    ams.push(Choice::of(entity, &container));
                } else {
                    self.take(Choice::of(entity, &container));
                }
            }
        }
        let rules = world.read::<Queue>(leaf).rules();
        let am_share = rules.guarantee.times(rules.am_percent);
        let mut am_used: Amount = ams.iter().map(|am| am.size).sum();
        for am in ams {
            if scale.is_above(am_used, am_share) && self.take(am) {
                am_used -= am.size;
            }
        }
        looks
    }
}

//! Putting an app in place as it was found, without the scheduler's say.

use bevy_ecs::prelude::*;

use super::{
    activation::{self, LeafApps},
    agenda::Cue,
    apps,
    attempts::{self, Attempt},
    containers::{self, Assignment},
    nodes::NodeManager,
    parallel_apps,
    queues::{self, Queue},
    world::Sim,
};
use crate::{
    policy::Amount,
    scene::{Holding, Offer, Standing},
    trace::PartitionId,
};

/// The attempt has just asked for its AM.
pub fn restore(sim: &mut Sim, attempt: Entity, standing: &Standing) {
    if !standing.is_activated() {
        return;
    }
    if sim.world.read::<Attempt>(attempt).is_parked {
        parallel_apps::unpark(sim, attempt);
    }
    if !sim.world.read::<Attempt>(attempt).is_examined {
        activation::exempt(sim, attempt);
    }
    let mut holds = standing.holds.iter();
    if holds.any(|held| held.group == 0 && grant(sim, attempt, held)) {
        apps::follow_cue(sim, attempt, Cue::Ask(0));
    }
    for held in &standing.holds {
        (0..held.count).take_while(|_| grant(sim, attempt, held)).for_each(drop);
    }
    for reserved in &standing.reserves {
        if let Some((assignment, node, _)) = assignment(sim, attempt, reserved)
            && node.reservation.is_none()
        {
            sim.log.file_gates(&[]);
            containers::reserve(sim, assignment);
        }
    }
    while let Some((attempt, leaf)) = sim.updates.granted_ams.pop() {
        attempts::call_allocate(sim, attempt, leaf);
    }
}

fn grant(sim: &mut Sim, attempt: Entity, held: &Holding) -> bool {
    let fitting = assignment(sim, attempt, held)
        .filter(|(_, node, size)| sim.cluster.scale.fits(*size, node.free));
    let Some((assignment, ..)) = fitting else { return false };
    sim.log.file_gates(&[]);
    containers::grant(sim, assignment, None);
    true
}

/// With the request's size. `None` where the node is gone or of another label, or nothing is asked for.
fn assignment(
    sim: &Sim,
    attempt: Entity,
    held: &Holding,
) -> Option<(Assignment, NodeManager, Amount)> {
    let node = *sim.roster.nodes.get(held.node.checked_sub(1)? as usize)?;
    let (manager, group) = (*sim.world.read::<NodeManager>(node), held.group as usize);
    let requests = sim.world.read::<Attempt>(attempt).groups.get(group)?;
    let NodeManager { id: node_id, partition, is_lost, .. } = manager;
    let may_borrow =
        group > 0 && requests.partition == PartitionId::DEFAULT && sim.cluster.is_shared[partition];
    (requests.outstanding > 0 && !is_lost && (requests.partition == partition || may_borrow))
        .then_some((
            Assignment { attempt, group, node, node_id, partition },
            manager,
            requests.size,
        ))
}

pub fn recall_offers(sim: &mut Sim, offers: &[Offer]) {
    for offer in offers {
        let found = queues::find(sim, &offer.queue);
        let Some(leaf) = found.filter(|&it| sim.world.read::<Queue>(it).is_leaf) else { continue };
        let maximum = sim.world.read::<Queue>(leaf).rules().maximum;
        let offered = Amount::new(offer.memory_mb.into(), offer.vcores.into());
        sim.world.edit::<LeafApps>(leaf).see_limit(sim.cluster.scale, maximum, offered);
        if sim.cluster.live_nodes > 0 {
            activation::activate(sim, leaf);
        }
    }
}

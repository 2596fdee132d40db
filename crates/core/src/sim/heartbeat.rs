//! One NodeManager's heartbeat: it reports what has ended, and is offered to the queues.

use bevy_ecs::prelude::*;

use super::{
    attempts::{self, AmState, Attempt},
    containers::{self, Assignment, Container, Reservation},
    nodes::NodeManager,
    walk::{self, Walked},
    world::Sim,
};
use crate::{policy::Gate, trace::Ending};

pub fn report_ended_containers(sim: &mut Sim) {
    // They have long left the cache. Fetched together, they cost one wait for memory and not one each.
    for entity in sim.agenda.begin_reports() {
        std::hint::black_box(sim.world.get::<Container>(entity).copied());
    }
    while let Some(entity) = sim.agenda.next_report() {
        let Some(container) = sim.world.get::<Container>(entity) else { continue };
        let has_failed = container.group == 0
            && sim.world.read::<Attempt>(container.attempt).am == AmState::Failing;
        containers::release(
            sim,
            entity,
            if has_failed { Ending::Failed } else { Ending::Finished },
        );
    }
    // A node reports in order of grant, but starts the containers of one heartbeat app by app.
    sim.updates.ended_attempts.sort_by_key(|&entity| {
        let attempt = sim.world.read::<Attempt>(entity);
        (attempt.am_since, attempt.app_id)
    });
}

pub fn assign(sim: &mut Sim) {
    let Some(&node) = sim.roster.nodes.get(sim.agenda.beating_node().index()) else { return };
    let mut manager = *sim.world.read::<NodeManager>(node);
    if let Some((reservation, _)) = manager.reservation {
        serve_reservation(sim, manager, reservation);
    } else {
        for left in (0..sim.cluster.grants_per_heartbeat).rev() {
            if !manager.is_open || !offer_to_queues(sim, node, manager) || left == 0 {
                break;
            }
            manager = *sim.world.read(node);
        }
    }
    // The ResourceManager takes an AM's container with an `allocate` call of its own.
    while let Some((attempt, leaf)) = sim.updates.granted_ams.pop() {
        attempts::call_allocate(sim, attempt, leaf);
    }
}

/// A reserved node does nothing else, and no limit is checked. A renewal needs no record here:
/// renewals are counted from the heartbeats that have passed.
fn serve_reservation(sim: &mut Sim, manager: NodeManager, entity: Entity) {
    let &Reservation { attempt, node, partition, group, size, .. } = sim.world.read(entity);
    if sim.world.read::<Attempt>(attempt).groups[group].outstanding == 0 {
        return containers::unreserve(sim, entity);
    }
    let room = Gate::node_room(sim.cluster.scale, size, manager.free);
    if !room.fails() {
        sim.log.file_gates(&[room]);
        let assignment = Assignment { attempt, group, node, node_id: manager.id, partition };
        containers::grant(sim, assignment, Some(entity));
    }
}

/// Returns whether the heartbeat goes on to another assignment.
fn offer_to_queues(sim: &mut Sim, node: Entity, manager: NodeManager) -> bool {
    let (node_id, partition) = (manager.id, manager.partition);
    match walk::run(sim, manager) {
        Walked::Accepted { attempt, group, is_reservation, gives_up } => {
            let assignment = Assignment { attempt, group, node, node_id, partition };
            if is_reservation {
                containers::reserve(sim, assignment);
            } else {
                containers::grant(sim, assignment, gives_up);
            }
            !is_reservation
        }
        Walked::Failed { failure, was_grant_refused } => {
            sim.agenda.note_failure(partition, failure);
            // Hadoop tries again, which matters only for the chances that it counts.
            was_grant_refused && failure.has_counted
        }
    }
}

//! Nodes, and how they join and are lost.

use bevy_ecs::prelude::*;

use super::{containers, queues, world::Sim};
use crate::{
    error::{Problem, Result},
    policy::Amount,
    sorting::Sorting,
    trace::{AppId, Ending, Happening, NodeAt, NodeId, PartitionId},
};

#[derive(Component, Clone, Copy)]
pub struct NodeManager {
    pub id: NodeId,
    pub partition: PartitionId,
    pub total: Amount,
    pub free: Amount,
    pub reservation: Option<(Entity, AppId)>,
    pub is_lost: bool,
    /// Whether a heartbeat of this node walks the queues.
    pub is_open: bool,
}

#[inline]
pub fn edit(sim: &mut Sim, entity: Entity, change: impl FnOnce(&mut NodeManager)) {
    let scale = sim.cluster.scale;
    let node = sim.world.edit::<NodeManager>(entity);
    change(node);
    let was_open = node.is_open;
    node.is_open = node.reservation.is_none() && !node.is_lost && scale.fits(scale.step, node.free);
    sim.agenda.note_node(node, was_open);
    let reserved_for = node.reservation.map(|(_, app)| app);
    sim.log.file_node(node.id, NodeAt { free: node.free, reserved_for });
}

/// Adds the next of the trace's nodes to the cluster. The queues have yet to be refreshed.
pub fn register(sim: &mut Sim) {
    let (id, seq) = (NodeId(sim.roster.nodes.len() as u32), sim.log.seq());
    let info = &mut sim.log.trace.nodes[id.index()];
    info.life.from_seq = seq;
    let (total, partition) = (info.total, info.partition);
    let (free, reservation) = (total, None);
    let node =
        NodeManager { id, partition, total, free, reservation, is_lost: false, is_open: false };
    let entity = sim.world.spawn(node);
    sim.roster.nodes.push(entity);
    edit(sim, entity, |_| {});

    let cluster = &mut *sim.cluster;
    let others = if cluster.live_nodes == 0 { Amount::ZERO } else { cluster.largest_container };
    cluster.largest_container =
        others.zip(total, i64::max).min_each(cluster.site.maximum_allocation);
    cluster.live_nodes += 1;
    resize(sim, partition, total);
}

fn resize(sim: &mut Sim, partition: PartitionId, change: Amount) {
    let (cluster, seq) = (&mut *sim.cluster, sim.log.seq());
    cluster.totals[partition] += change;
    cluster.scale.whole += change;
    let history = &mut sim.log.trace.history;
    history.partitions[partition.index()].set(seq, cluster.totals[partition]);
    history.cluster.set(seq, cluster.scale.whole);
    history.live_nodes.set(seq, cluster.live_nodes);
}

/// Hadoop works every queue out again for each node.
pub fn join(sim: &mut Sim, count: u32) -> Result<()> {
    for _ in 0..count {
        sim.log.record(Happening::NodeJoin(NodeId(sim.roster.nodes.len() as u32)));
        register(sim);
        queues::resize(sim);
        sim.log.check_limits()?;
    }
    Ok(())
}

/// The node's containers end, its AMs last, and then the cluster shrinks. `number` counts from 1.
pub fn lose(sim: &mut Sim, number: u32) -> Result<()> {
    let found = number.checked_sub(1).and_then(|index| sim.roster.nodes.get(index as usize));
    let &entity = found.ok_or_else(|| Problem::new(say!("nodes-node-not-joined", number)))?;
    let &NodeManager { id, partition, total, reservation, is_lost, .. } = sim.world.read(entity);
    if is_lost {
        return Ok(());
    }
    sim.log.record(Happening::NodeLoss(id));
    let running = sim.world.containers().filter(|(_, container)| !container.is_spare);
    let mut lost: Vec<_> = running
        .inspect(|_| sim.log.count_work(1))
        .filter(|(_, container)| container.node == entity)
        .map(|(entity, container)| (container.group == 0, container.id, entity))
        .collect();
    sim.log.count_work(sim.roster.nodes.len());
    lost.order();
    for (.., container) in lost {
        containers::release(sim, container, Ending::Lost);
    }
    if let Some((reservation, _)) = reservation {
        containers::unreserve(sim, reservation);
    }
    sim.log.record(Happening::NodeGone(id));
    sim.log.trace.nodes[id.index()].life.until_seq = sim.log.seq();
    edit(sim, entity, |node| (node.is_lost, node.free) = (true, Amount::ZERO));

    let nodes = sim.roster.nodes.iter().map(|&node| sim.world.read::<NodeManager>(node));
    let sizes = nodes.filter(|node| !node.is_lost).map(|node| node.total);
    let most = sim.cluster.site.maximum_allocation;
    let largest = sizes.reduce(|left, right| left.zip(right, i64::max));
    sim.cluster.largest_container = largest.unwrap_or(most).min_each(most);
    sim.cluster.live_nodes -= 1;
    resize(sim, partition, -total);
    queues::resize(sim);
    Ok(())
}

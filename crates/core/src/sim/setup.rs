//! A run's cluster and queues, as entities.

use bevy_ecs::prelude::*;

use super::{
    agenda::{Agenda, Pulse},
    log::Log,
    nodes, queues,
    store::Queries,
    world::{Cluster, Shared},
};
use crate::{
    error::{Problem, Result},
    policy::{Amount, Site},
    scene,
    scene::{NodeGroup, Run, Step},
    trace::{ByPartition, Life, NodeInfo, PartitionInfo, Trace},
};

/// Hadoop's `maximum-container-assignments`, which caps `maximum_offswitch_assignments`.
const MAX_GRANTS_PER_HEARTBEAT: i32 = 100;

/// Also returns how long the run lasts.
pub fn build(world: &mut World, run: &Run) -> Result<(Shared, u64)> {
    let (scheduler, site) = (&run.scheduler, Site::of(run));
    let (trace, duration_ms) = empty_trace(run, &site);
    if duration_ms / Pulse::period_of(&trace) >= u64::from(u32::MAX) || duration_ms > u64::MAX / 4 {
        return Err(
            Problem::new(said!("setup-run-too-long")).help(said!("setup-shorten-wait-steps"))
        );
    }
    let round_interval_ms =
        scheduler.preemption.as_ref().map(|on| on.monitoring_interval_ms.max(1));
    let is_shared = ByPartition::from_fn(trace.partitions.len(), |id| {
        !trace.partitions[id.index()].is_exclusive
    });
    let grants =
        scheduler.maximum_offswitch_assignments.filter(|_| !trace.is_asynchronous).unwrap_or(1);
    let cluster = Cluster {
        scale: trace.scale_at(0),
        totals: ByPartition::from_fn(trace.partitions.len(), |_| Amount::ZERO),
        has_shared_labels: trace.partitions.iter().any(|partition| !partition.is_exclusive),
        is_shared,
        live_nodes: 0,
        largest_container: site.maximum_allocation,
        formula: scheduler.user_limit_formula,
        fix_yarn_11396: scheduler.fix_yarn_11396,
        grants_per_heartbeat: grants.clamp(1, MAX_GRANTS_PER_HEARTBEAT) as u32,
        root: Entity::PLACEHOLDER,
        site,
    };
    let mut shared = Shared {
        cluster,
        roster: Default::default(),
        agenda: Agenda::new(&trace, round_interval_ms, duration_ms),
        log: Log::new(trace),
        updates: Default::default(),
        round: Default::default(),
        walk: Default::default(),
        queries: Queries::new(world),
    };
    let sim = &mut shared.on(world);
    let root = scene::Queue {
        name: "root".into(),
        auto_create: scheduler.placement.root_auto_create.clone(),
        queues: run.queues.clone(),
        ..scene::Queue::default()
    };
    sim.cluster.root = queues::spawn(sim, root, None);
    for _ in 0..run.cluster.nodes.iter().map(|group| group.count).sum() {
        nodes::register(sim);
    }
    queues::refresh(sim);
    if run.queues.is_empty() && scheduler.placement.root_auto_create.is_none() {
        sim.log.trace.queues.clear();
    }
    Ok((shared, duration_ms))
}

/// A trace that lists every node that will ever join, and how long the run lasts.
fn empty_trace(run: &Run, site: &Site) -> (Trace, u64) {
    let (cluster, scheduler) = (&run.cluster, &run.scheduler);
    let heartbeat_ms = cluster.heartbeat_ms.max(1);
    let mut nodes = Vec::new();
    // Nodes that join together spread their heartbeats over one period.
    let mut add = |groups: &[NodeGroup], at_ms: u64| {
        let count: u64 = groups.iter().map(|group| u64::from(group.count)).sum();
        let each = groups.iter().flat_map(|group| std::iter::repeat_n(group, group.count as usize));
        nodes.extend(each.zip(0..).map(|(group, place): (_, u64)| NodeInfo {
            total: Amount::new(group.memory_mb.into(), group.vcores.into()),
            partition: site.partition(group.label.as_deref().unwrap_or("")).unwrap_or_default(),
            first_heartbeat_ms: at_ms.saturating_add(place.saturating_mul(heartbeat_ms) / count),
            life: Life { from_seq: u32::MAX, until_seq: u32::MAX },
            containers: Vec::new(),
        }));
    };
    add(&cluster.nodes, 0);
    let mut duration_ms = 0_u64;
    for step in &run.steps {
        match step {
            Step::Wait { ms } => duration_ms = duration_ms.saturating_add(*ms),
            Step::AddNodes(group) => add(std::slice::from_ref(group), duration_ms),
            _ => {}
        }
    }
    let minimum_allocation =
        Amount::new(cluster.minimum_allocation_mb.into(), cluster.minimum_allocation_vcores.into());
    let partitions = site
        .labels
        .iter()
        .map(|label| PartitionInfo { label: label.name.clone(), is_exclusive: label.exclusive });
    let mut trace = Trace {
        cluster: nodes.iter().map(|node| node.total).sum(),
        minimum_allocation: minimum_allocation.map(|step| step.max(1)),
        heartbeat_ms,
        is_asynchronous: scheduler.asynchronous == Some(true),
        release: site.release,
        calculator: scheduler.resource_calculator.unwrap_or_default(),
        formula: scheduler.user_limit_formula,
        fix_yarn_11396: scheduler.fix_yarn_11396,
        preemption: scheduler.preemption.clone(),
        placement_rules: scheduler.placement.rules.clone(),
        partitions: partitions.collect(),
        nodes,
        ..Trace::default()
    };
    trace.history.nodes.resize_with(trace.nodes.len(), Default::default);
    trace.history.partitions.resize_with(trace.partitions.len(), Default::default);
    (trace, duration_ms)
}

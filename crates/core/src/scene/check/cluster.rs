//! Checks of the nodes, the allocation sizes and the scheduler's global settings.

use super::{Checked, check_not_negative, check_range};
use crate::scene::{
    Cluster, NodeGroup, Preemption, Scheduler,
    limits::{MAX_DURATION_MS, MAX_MEMORY_MB, MAX_NODES, MAX_VCORES},
};

pub fn check(cluster: &Cluster) -> Checked {
    let sizes = [
        ("mb", cluster.minimum_allocation_mb, cluster.maximum_allocation_mb),
        ("vcores", cluster.minimum_allocation_vcores, cluster.maximum_allocation_vcores),
    ];
    for (unit, minimum, maximum) in sizes {
        let field = &*format!("minimum_allocation_{unit}");
        check_range(field, minimum, 1, i32::MAX as u32)?;
        check_range(&format!("maximum_allocation_{unit}"), maximum, 1, i32::MAX as u32)?;
        if minimum > maximum {
            refuse!([field], "cluster-minimum-allocation-above", minimum, unit, maximum);
        }
    }
    check_range("heartbeat_ms", cluster.heartbeat_ms, 1, MAX_DURATION_MS)?;
    super::labels::check_listed(&cluster.labels)?;
    let mut nodes = 0;
    for (index, group) in cluster.nodes.iter().enumerate() {
        nodes += u64::from(group.count);
        check_nodes(cluster, group, nodes).map_err(|flaw| flaw.in_item("nodes", index))?;
    }
    Ok(())
}

pub fn check_nodes(cluster: &Cluster, group: &NodeGroup, nodes_so_far: u64) -> Checked {
    let NodeGroup { memory_mb, vcores, .. } = *group;
    if nodes_so_far > MAX_NODES {
        refuse!(["count"], "cluster-nodes-more-than", nodes_so_far, max_nodes = MAX_NODES);
    }
    if memory_mb < cluster.minimum_allocation_mb {
        let minimum = cluster.minimum_allocation_mb;
        refuse!(["memory_mb"], "cluster-node-mb-below", memory_mb, minimum);
    }
    if vcores < cluster.minimum_allocation_vcores {
        let minimum = cluster.minimum_allocation_vcores;
        refuse!(["vcores"], "cluster-node-vcores-below", vcores, minimum);
    }
    super::labels::check_label("label", group.label.as_deref().unwrap_or(""))?;
    check_range("memory_mb", memory_mb, 1, MAX_MEMORY_MB)?;
    check_range("vcores", vcores, 1, MAX_VCORES)
}

pub fn check_scheduler(scheduler: &Scheduler) -> Checked {
    if let Some(share) = scheduler.maximum_am_resource_percent {
        check_not_negative("maximum_am_resource_percent", share)?;
    }
    super::labels::check_label("am_label", scheduler.am_label.as_deref().unwrap_or(""))?;
    for user in scheduler.max_parallel_apps_by_user.keys() {
        super::check_name("max_parallel_apps_by_user", user)?;
    }
    let preemption = scheduler.preemption.as_ref();
    preemption.map_or(Ok(()), check_preemption).map_err(|flaw| flaw.within("preemption"))
}

fn check_preemption(settings: &Preemption) -> Checked {
    check_range("monitoring_interval_ms", settings.monitoring_interval_ms, 1, MAX_DURATION_MS)?;
    check_range("max_wait_before_kill_ms", settings.max_wait_before_kill_ms, 0, MAX_DURATION_MS)?;
    check_not_negative("total_preemption_per_round", settings.total_preemption_per_round)?;
    check_not_negative("max_ignored_over_capacity", settings.max_ignored_over_capacity)?;
    check_not_negative("natural_termination_factor", settings.natural_termination_factor)?;
    check_not_negative("intra_queue_minimum_threshold", settings.intra_queue_minimum_threshold)?;
    check_not_negative("intra_queue_max_allowable_limit", settings.intra_queue_max_allowable_limit)
}

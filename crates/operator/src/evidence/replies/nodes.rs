//! The nodes, by a reply of `/nodes` or `/metrics`.

use yarnscope_core::{
    policy::Amount,
    scene::{
        NodeGroup, Release,
        limits::{MAX_MEMORY_MB, MAX_VCORES},
    },
};

use super::{count, printable};
use crate::{
    config::Element,
    evidence::{Resource, Resources, release_of},
};

#[derive(Clone, Default)]
pub struct LiveNode {
    /// Its id and its web address.
    pub names: Vec<String>,
    pub state: String,
    pub health: Option<String>,
    pub release: Option<Release>,
    pub label: String,
    /// Nothing, for one that the scheduler does not have.
    pub total: Resources,
    pub used: Resources,
    pub containers: i64,
}

/// The nodes in sum, as `yarn node` and `yarn top` give them too.
#[derive(Clone, Default)]
pub struct Census {
    pub running: i64,
    pub unhealthy: i64,
    pub lost: i64,
    /// One unhealthy node's own report.
    pub health: Option<String>,
    /// Each running node's size, and what it has free.
    pub nodes: Vec<(Resources, Resources)>,
    pub free_mb: Option<i64>,
    pub used_mb: Option<i64>,
    pub pending_mb: Option<i64>,
    /// Whether any app or container is pending.
    pub has_pending: Option<bool>,
}

impl LiveNode {
    /// In the order of the scene's nodes: like with like.
    pub fn read_all(elements: &[&Element]) -> Vec<Self> {
        let mut nodes: Vec<Self> = elements.iter().map(|it| Self::read(it)).collect();
        nodes.sort_by_cached_key(|it| {
            (it.label.clone(), -it.total.memory_mb(), it.total.vcores(), it.names.clone())
        });
        nodes
    }

    fn read(node: &Element) -> Self {
        let amount = |whole: &str, memory: &str, vcores: &str| {
            Resources::read(node, whole).unwrap_or_else(|| {
                let [memory_mb, vcores] = [memory, vcores].map(|it| node.whole(it).unwrap_or(0));
                Resources::of_memory(memory_mb).with(Resource::Vcores, vcores)
            })
        };
        let used = amount("usedResource", "usedMemoryMB", "usedVirtualCores");
        let free = amount("availableResource", "availMemoryMB", "availableVirtualCores");
        let state = printable(node, "state").unwrap_or("RUNNING".into());
        Self {
            names: ["id", "nodeHTTPAddress"].iter().filter_map(|it| printable(node, it)).collect(),
            health: printable(node, "healthReport"),
            release: node.text_of("version").and_then(release_of),
            label: printable(node, "nodeLabels").unwrap_or_default(),
            total: match &*state {
                "RUNNING" => Resources::read(node, "totalResource").unwrap_or(&used + &free),
                // Hadoop shrinks it to what still runs there.
                "DECOMMISSIONING" => used.clone(),
                _ => Resources::default(),
            },
            state,
            used,
            containers: count(node, "numContainers").unwrap_or(0),
        }
    }

    pub fn is_scheduled(&self) -> bool {
        self.total.memory_mb() > 0
    }

    /// Nodes of which only the size is known.
    pub fn of_groups(groups: &[NodeGroup]) -> Vec<Self> {
        let alike = |group: &NodeGroup| {
            let total = Amount::new(group.memory_mb.into(), group.vcores.into()).into();
            let label = group.label.clone().unwrap_or_default();
            std::iter::repeat_n(Self { label, total, ..Self::default() }, group.count as usize)
        };
        groups.iter().flat_map(alike).collect()
    }
}

pub fn groups_of(nodes: &[LiveNode]) -> Vec<NodeGroup> {
    let shape = |node: &LiveNode| NodeGroup {
        count: 1,
        memory_mb: node.total.memory_mb().clamp(1, MAX_MEMORY_MB.into()) as u32,
        vcores: node.total.vcores().clamp(1, MAX_VCORES.into()) as u32,
        label: Some(node.label.clone()).filter(|label| !label.is_empty()),
    };
    let alike = nodes.chunk_by(|left, right| shape(left) == shape(right));
    alike.map(|nodes| NodeGroup { count: nodes.len() as u32, ..shape(&nodes[0]) }).collect()
}

impl Census {
    pub fn of_metrics(metrics: &Element) -> Self {
        let pending =
            ["appsPending", "containersPending", "pendingMB"].map(|name| count(metrics, name));
        Self {
            running: count(metrics, "activeNodes").unwrap_or(0),
            unhealthy: count(metrics, "unhealthyNodes").unwrap_or(0),
            lost: count(metrics, "lostNodes").unwrap_or(0),
            free_mb: count(metrics, "availableMB"),
            used_mb: count(metrics, "allocatedMB"),
            pending_mb: pending[2],
            has_pending: pending[1].or(pending[2]).map(|_| pending.iter().any(|it| *it > Some(0))),
            ..Self::default()
        }
    }

    pub fn of_nodes(nodes: &[LiveNode]) -> Self {
        let those = |state: &'static str| nodes.iter().filter(move |node| node.state == state);
        Self {
            running: those("RUNNING").count() as i64,
            unhealthy: those("UNHEALTHY").count() as i64,
            lost: those("LOST").count() as i64,
            health: those("UNHEALTHY").find_map(|node| node.health.clone()),
            nodes: those("RUNNING")
                .map(|node| (node.total.clone(), &node.total - &node.used))
                .collect(),
            ..Self::default()
        }
    }
}

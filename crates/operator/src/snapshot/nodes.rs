//! The nodes in a reply of `/nodes` that the scheduler has.

use yarnscope_core::scene::{
    NodeGroup,
    limits::{MAX_MEMORY_MB, MAX_VCORES},
};

use super::{Resource, Resources, count, printable};
use crate::config::Element;

#[derive(Clone, Default)]
pub struct LiveNode {
    /// Its id and its web address.
    pub names: Vec<String>,
    pub label: String,
    pub total: Resources,
    pub used: Resources,
    pub containers: i64,
}

impl LiveNode {
    /// In the order of the scene's nodes: like with like.
    pub fn read_all(elements: &[&Element]) -> Vec<Self> {
        let mut nodes: Vec<Self> = elements.iter().filter_map(|it| Self::read(it)).collect();
        nodes.sort_by_cached_key(|it| {
            (it.label.clone(), -it.total.memory_mb(), it.total.vcores(), it.names.clone())
        });
        nodes
    }

    fn read(node: &Element) -> Option<Self> {
        let amount = |whole: &str, memory: &str, vcores: &str| {
            Resources::read(node, whole).unwrap_or_else(|| {
                let [memory_mb, vcores] = [memory, vcores].map(|it| node.whole(it).unwrap_or(0));
                Resources::of_memory(memory_mb).with(Resource::Vcores, vcores)
            })
        };
        let used = amount("usedResource", "usedMemoryMB", "usedVirtualCores");
        let free = amount("availableResource", "availMemoryMB", "availableVirtualCores");
        let total = match node.text_of("state") {
            Some("RUNNING") | None => {
                Resources::read(node, "totalResource").unwrap_or(&used + &free)
            }
            // Hadoop shrinks it to what still runs there.
            Some("DECOMMISSIONING") => used.clone(),
            Some(_) => return None,
        };
        (total.memory_mb() > 0).then(|| Self {
            names: ["id", "nodeHTTPAddress"].iter().filter_map(|it| printable(node, it)).collect(),
            label: printable(node, "nodeLabels").unwrap_or_default(),
            total,
            used,
            containers: count(node, "numContainers").unwrap_or(0),
        })
    }

    /// Nodes of which only the size is known.
    pub fn of_groups(groups: &[NodeGroup]) -> Vec<Self> {
        let alike = |group: &NodeGroup| {
            let total = Resources::of_memory(group.memory_mb.into())
                .with(Resource::Vcores, group.vcores.into());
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

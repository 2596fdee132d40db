//! Node labels, which divide a cluster into partitions.

use std::collections::{BTreeSet, HashSet};

use serde::{Deserialize, Serialize};

use super::{Queue, Run, Step};

/// In `accessible_labels`, every label.
pub const ANY_LABEL: &str = "*";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Label {
    pub name: String,
    /// If not, its idle nodes also serve tasks that name no label.
    #[serde(default = "super::placement::yes")]
    pub exclusive: bool,
}

impl Queue {
    /// The labels for which it has a capacity, a maximum or an AM percent.
    pub fn configured_labels(&self) -> BTreeSet<&str> {
        let sized = self.label_capacities.keys().chain(self.label_maximum_capacities.keys());
        sized.chain(self.label_am_percents.keys()).map(String::as_str).collect()
    }

    pub fn configures(&self, label: &str) -> bool {
        self.label_capacities.contains_key(label)
            || self.label_maximum_capacities.contains_key(label)
            || self.label_am_percents.contains_key(label)
    }

    /// Forgets its capacity, maximum and AM percent on every other label.
    pub fn keep_labels(&mut self, kept: &BTreeSet<String>) {
        self.label_capacities.retain(|label, _| kept.contains(label));
        self.label_maximum_capacities.retain(|label, _| kept.contains(label));
        self.label_am_percents.retain(|label, _| kept.contains(label));
    }

    /// This queue, then its templates and the queues below it, depth first.
    pub fn and_all_below(&self) -> Vec<&Self> {
        let templates =
            self.auto_create.iter().flat_map(|it| [&it.leaf_template, &it.parent_template]);
        let below = templates.chain(&self.queues).flat_map(Self::and_all_below);
        std::iter::once(self).chain(below).collect()
    }
}

impl Run {
    /// Every queue's settings as written: the tree's, the templates' and the `Set` steps'.
    pub fn all_settings(&self) -> Vec<&Queue> {
        let of_root = self.scheduler.placement.root_auto_create.iter();
        let templates = of_root.flat_map(|it| [&it.leaf_template, &it.parent_template]);
        let changes = self.steps.iter().flat_map(|step| match step {
            Step::Set { queues } => &queues[..],
            _ => &[],
        });
        self.queues.iter().chain(templates).chain(changes).flat_map(Queue::and_all_below).collect()
    }

    /// The cluster's labels: those listed, then any other that a node or a setting names.
    pub fn labels(&self) -> Vec<Label> {
        let added = self.steps.iter().filter_map(|step| match step {
            Step::AddNodes(group) => Some(group),
            _ => None,
        });
        let of_nodes =
            self.cluster.nodes.iter().chain(added).filter_map(|group| group.label.as_deref());
        let of_queues = self.all_settings().into_iter().flat_map(|queue| {
            let named = queue.accessible_labels.iter().flatten().chain(&queue.default_label);
            queue.configured_labels().into_iter().chain(named.map(String::as_str))
        });
        let mut labels = self.cluster.labels.clone();
        let mut seen: HashSet<&str> =
            self.cluster.labels.iter().map(|label| &*label.name).collect();
        seen.extend(["", ANY_LABEL]);
        for name in of_nodes.chain(self.scheduler.am_label.as_deref()).chain(of_queues) {
            if seen.insert(name) {
                labels.push(Label { name: name.into(), exclusive: true });
            }
        }
        labels
    }
}

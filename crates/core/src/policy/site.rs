//! What holds for a whole run, and from it each queue's rules on each partition at any size.

use super::{Amount, QueueRules, Scale};
use crate::{
    ids::{ByPartition, PartitionId},
    scene::{Label, Queue, Release, Run, Scheduler},
};

pub struct Site {
    pub release: Release,
    pub scheduler: Scheduler,
    /// By partition; the default one's name is empty.
    pub labels: Vec<Label>,
    pub maximum_allocation: Amount,
}

impl Site {
    pub fn of(run: &Run) -> Self {
        let (cluster, default) = (&run.cluster, Label { name: String::new(), exclusive: true });
        Self {
            release: run.hadoop.unwrap_or_default(),
            scheduler: run.scheduler.clone(),
            labels: std::iter::once(default).chain(run.labels()).collect(),
            maximum_allocation: Amount::new(
                cluster.maximum_allocation_mb.into(),
                cluster.maximum_allocation_vcores.into(),
            ),
        }
    }

    pub fn partition(&self, label: &str) -> Option<PartitionId> {
        self.labels.iter().position(|it| it.name == label).map(|index| PartitionId(index as u32))
    }

    /// Root has all of each partition, but nothing of a label that no queue `is_configured` for.
    pub fn root(
        &self,
        settings: &Queue,
        totals: &ByPartition<Amount>,
        is_configured: impl Fn(&str) -> bool,
    ) -> ByPartition<QueueRules> {
        ByPartition::from_fn(self.labels.len(), |id| {
            let is_whole =
                id == PartitionId::DEFAULT || is_configured(&self.labels[id.index()].name);
            QueueRules::of_root(self, id, settings, totals[id], is_whole)
        })
    }

    /// The rules of a queue's children, which share it between them. `scale` is the whole cluster's.
    /// The last `flexible_count` were made by flexible auto-creation.
    pub fn children(
        &self,
        parent: &ByPartition<QueueRules>,
        children: &[&Queue],
        flexible_count: usize,
        scale: Scale,
    ) -> Vec<ByPartition<QueueRules>> {
        let mut parts: Vec<_> = parent
            .values()
            .map(|rules| rules.of_children(children, flexible_count, self, scale).into_iter())
            .collect();
        let rules_of = |settings: &&Queue| {
            let next =
                |id: PartitionId| parts[id.index()].next().expect("each has rules for every child");
            let mut rules = ByPartition::from_fn(self.labels.len(), next);
            let counted = if self.release.counts_apps_by_label() { rules.count() } else { 1 };
            let is_set = |label: &str| label.is_empty() || settings.configures(label);
            let parts = rules.values().zip(&self.labels).take(counted);
            let shares = parts.filter(|(_, label)| is_set(&label.name)).map(|(it, _)| it.share);
            let share = shares.fold(0.0, f32::max);
            rules.values_mut().for_each(|rules| rules.count_apps(share, settings, &self.scheduler));
            rules
        };
        children.iter().map(rules_of).collect()
    }
}

//! What each queue's settings come to on an idle cluster, by the scheduler's own functions.

use super::{
    Amount, Gate, QueueAmLimit, QueueRules, Scale, Site, UserAmLimit, UserLimitInputs, UserTotals,
};
use crate::{
    ids::{ByPartition, PartitionId},
    scene::{Calculator, NodeGroup, Queue, Run},
};

pub struct Allowance {
    pub path: String,
    /// 0 for root's children.
    pub depth: usize,
    pub rules: QueueRules,
    pub leaf: Option<LeafAllowance>,
}

/// For a user of weight 1 who is alone in the queue.
#[derive(Clone, Copy)]
pub struct LeafAllowance {
    /// The user limit where that user is stopped.
    pub user_limit: Amount,
    /// What that user then holds, in containers of the minimum allocation.
    pub one_user: Amount,
    pub am_limit: Amount,
    /// When other queues leave it only its guarantee.
    pub busy_am_limit: Amount,
    pub user_am_limit: Amount,
}

fn total(group: &NodeGroup) -> Amount {
    Amount::new(group.memory_mb.into(), group.vcores.into())
        .map(|each| each * i64::from(group.count))
}

/// Of the cluster as it starts.
pub fn scale_of(run: &Run) -> Scale {
    let cluster = &run.cluster;
    Scale {
        calculator: run.scheduler.resource_calculator.unwrap_or_default(),
        whole: cluster.nodes.iter().map(total).sum(),
        step: Amount::new(
            cluster.minimum_allocation_mb.into(),
            cluster.minimum_allocation_vcores.into(),
        ),
    }
}

/// Every listed queue below root on the default partition, depth first, before any step.
pub fn allowances(run: &Run) -> Vec<Allowance> {
    allowances_on(run, "")
}

/// The same on the nodes with this label.
pub fn allowances_on(run: &Run, label: &str) -> Vec<Allowance> {
    let (scale, site) = (scale_of(run), Site::of(run));
    let nodes_of = |label: &str| -> Vec<&NodeGroup> {
        run.cluster
            .nodes
            .iter()
            .filter(|group| group.label.as_deref().unwrap_or("") == label)
            .collect()
    };
    let totals = ByPartition::from_fn(site.labels.len(), |id| {
        nodes_of(&site.labels[id.index()].name).into_iter().map(total).sum()
    });
    let slots = nodes_of(label).into_iter().map(|group| {
        let by_memory = i64::from(group.memory_mb) / scale.step.memory_mb;
        let each = match scale.calculator {
            Calculator::Memory => by_memory,
            Calculator::Dominant => by_memory.min(i64::from(group.vcores) / scale.step.vcores),
        };
        each * i64::from(group.count)
    });
    let partition = site.partition(label).unwrap_or_default();
    let is_configured = |label: &str| {
        run.queues.iter().flat_map(Queue::and_all_below).any(|it| it.configures(label))
    };
    let root = site.root(&Queue::default(), &totals, is_configured);
    let mut survey = Survey { site, partition, scale, slots: slots.sum(), found: Vec::new() };
    survey.add("root", &root, &run.queues, 0);
    survey.found
}

struct Survey {
    site: Site,
    partition: PartitionId,
    scale: Scale,
    /// How many containers of the minimum allocation the nodes hold.
    slots: i64,
    found: Vec<Allowance>,
}

impl Survey {
    fn add(
        &mut self,
        parent_path: &str,
        parent: &ByPartition<QueueRules>,
        queues: &[Queue],
        depth: usize,
    ) {
        let children: Vec<&Queue> = queues.iter().collect();
        let all_rules = self.site.children(parent, &children, 0, self.scale);
        for (queue, rules) in queues.iter().zip(all_rules) {
            let path = format!("{parent_path}.{}", queue.name);
            let leaf = queue.is_leaf().then(|| self.leaf(&rules[self.partition]));
            self.found.push(Allowance {
                path: path.clone(),
                depth,
                rules: rules[self.partition].clone(),
                leaf,
            });
            self.add(&path, &rules, &queue.queues, depth + 1);
        }
    }

    fn leaf(&self, rules: &QueueRules) -> LeafAllowance {
        let scale = self.scale;
        let held = |containers: i64| scale.step.map(|each| each * containers);
        let limit_at = |used: Amount| {
            let consumed_ratio = scale.ratio(used, scale.max(rules.whole, scale.step));
            let totals = UserTotals { consumed_ratio, active_used: used, active_weights: 1.0 };
            let formula = self.site.scheduler.user_limit_formula;
            UserLimitInputs { formula, scale, rules, queue_used: used, totals, is_borrowed: false }
                .limit(1.0)
                .limit
        };
        let gets_another = |containers: i64| {
            scale.fits(held(containers + 1), rules.maximum)
                && !Gate::user_limit(
                    scale,
                    held(containers),
                    Amount::ZERO,
                    limit_at(held(containers)),
                )
                .fails()
        };
        let (mut fewest, mut most) = (0, self.slots);
        while fewest < most {
            let middle = i64::midpoint(fewest, most);
            if gets_another(middle) { fewest = middle + 1 } else { most = middle }
        }
        let takes_apps = !rules.is_stopped && rules.max_apps_per_user > 0;
        let am_limit = QueueAmLimit::new(scale, rules, scale.round_down(rules.maximum)).limit;
        LeafAllowance {
            user_limit: limit_at(held(fewest)),
            one_user: if takes_apps { held(fewest) } else { Amount::ZERO },
            am_limit,
            busy_am_limit: QueueAmLimit::new(scale, rules, Amount::ZERO).limit,
            user_am_limit: UserAmLimit::new(scale, rules, am_limit, 1, 1.0).limit,
        }
    }
}

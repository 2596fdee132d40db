//! The figures of a `/scheduler` reply: who holds what, and what is pending, in each partition.

use std::collections::BTreeMap;

use super::{Resources, count, printable};
use crate::config::{Element, reply};

/// By the partition's label. The default partition's is empty.
pub type ByLabel<T> = BTreeMap<String, T>;

/// Figures are `None` where the release that replied does not give them.
pub struct Live {
    /// Depth first, without root.
    pub queues: Vec<LiveQueue>,
    pub totals: ByLabel<Resources>,
    pub used: ByLabel<Resources>,
    pub counts_vcores: bool,
}

pub struct LiveQueue {
    pub path: String,
    pub parent: Option<usize>,
    pub is_leaf: bool,
    pub usage: ByLabel<Usage>,
    pub guarantee: ByLabel<Resources>,
    pub maximum: ByLabel<Resources>,
    /// In the default partition.
    pub pending_containers: Option<i64>,
    /// Those that are not activated.
    pub pending_apps: i64,
    /// Those that `max-parallel-apps` holds, which count as neither active nor pending.
    pub unrunnable_apps: i64,
    pub users: Vec<LiveUser>,
}

#[derive(Clone, Default)]
pub struct Usage {
    /// With reservations.
    pub used: Resources,
    pub reserved: Resources,
    pub pending: Option<Resources>,
    pub am_used: Option<Resources>,
    pub am_limit: Option<Resources>,
}

pub struct LiveUser {
    pub name: String,
    pub usage: ByLabel<Usage>,
    /// In the default partition.
    pub limit: Option<Resources>,
    pub active_apps: i64,
    pub pending_apps: i64,
    /// Whether they ask for anything.
    pub is_active: Option<bool>,
}

impl Live {
    pub fn read(document: &Element) -> Option<Self> {
        let root = reply::scheduler_info(document)?;
        let mut live = Self {
            queues: Vec::new(),
            totals: ByLabel::new(),
            used: ByLabel::new(),
            counts_vcores: reply::counts_vcores(root),
        };
        for (label, shares) in partitions(root, "capacities") {
            live.totals
                .extend(Resources::read(shares, "effectiveMaxResource").map(|it| (label, it)));
        }
        // Root reports no resources in some releases, though it has some.
        live.totals.retain(|_, total| total.memory_mb() > 0);
        if let Some(cluster) = reply::cluster_of(root) {
            live.totals.entry(String::new()).or_insert(Resources::of_memory(cluster.memory_mb));
        }
        live.add_children(root, None);
        for queue in live.queues.iter().filter(|queue| queue.parent.is_none()) {
            for (label, usage) in &queue.usage {
                let sum = live.used.entry(label.clone()).or_default();
                *sum = &*sum + &usage.used;
            }
        }
        Some(live)
    }

    pub fn leaves(&self) -> impl Iterator<Item = &LiveQueue> {
        self.queues.iter().filter(|queue| queue.is_leaf)
    }

    /// The queue and its ancestors.
    pub fn lineage<'a>(&'a self, queue: &'a LiveQueue) -> impl Iterator<Item = &'a LiveQueue> {
        std::iter::successors(Some(queue), |queue| Some(&self.queues[queue.parent?]))
    }

    fn add_children(&mut self, element: &Element, parent: Option<usize>) {
        for queue in reply::children(element) {
            let name = printable(queue, "queueName").unwrap_or_default();
            let above = parent.map_or("root", |parent| &self.queues[parent].path);
            let apps = |name| count(queue, name).unwrap_or(0);
            let counted = apps("numActiveApplications") + apps("numPendingApplications");
            // Before max-parallel-apps, the counts could differ for other reasons.
            let all =
                if queue.child("maxParallelApps").is_some() { apps("numApplications") } else { 0 };
            self.queues.push(LiveQueue {
                path: format!("{above}.{}", name.rsplit('.').next().unwrap_or(&name)),
                parent,
                is_leaf: queue.child("userLimitFactor").is_some(),
                usage: usage_of(queue, "usedAMResource", Resources::read(queue, "AMResourceLimit")),
                guarantee: (partitions(queue, "capacities").into_iter())
                    .filter_map(|(label, it)| {
                        Some((label, Resources::read(it, "effectiveMinResource")?))
                    })
                    .collect(),
                maximum: self.maximum_of(queue),
                pending_containers: count(queue, "pendingContainers"),
                pending_apps: apps("numPendingApplications"),
                unrunnable_apps: (all - counted).max(0),
                users: reply::users(queue).map(|user| user_of(user, queue)).collect(),
            });
            self.add_children(queue, Some(self.queues.len() - 1));
        }
    }

    fn maximum_of(&self, queue: &Element) -> ByLabel<Resources> {
        let mut all = partitions(queue, "capacities");
        all.entry(String::new()).or_insert(queue);
        let maximum = |(label, shares): (String, &Element)| {
            let given = ["effectiveMaxResource", "maxEffectiveCapacity"]
                .iter()
                .find_map(|it| Resources::read(shares, it));
            let by_share = || {
                let share = shares.number::<f64>("absoluteMaxCapacity")? / 100.0;
                Some(self.totals.get(&label)?.map(|whole| (whole as f64 * share) as i64))
            };
            let maximum = given.or_else(by_share)?;
            Some((label, maximum))
        };
        all.into_iter().filter_map(maximum).collect()
    }
}

fn partitions<'a>(owner: &'a Element, list: &'a str) -> ByLabel<&'a Element> {
    let all = owner.all(list).flat_map(|list| &list.children);
    all.map(|it| (printable(it, "partitionName").unwrap_or_default(), it)).collect()
}

/// Older releases give the default partition's figures alone, each under a name of its own.
fn usage_of(owner: &Element, am_used: &str, am_limit: Option<Resources>) -> ByLabel<Usage> {
    let usage = |partition: &Element| Usage {
        used: Resources::read(partition, "used").unwrap_or_default(),
        reserved: Resources::read(partition, "reserved").unwrap_or_default(),
        pending: Resources::read(partition, "pending"),
        am_used: Resources::read(partition, "amUsed"),
        am_limit: Resources::read(partition, "amLimit"),
    };
    let mut all: ByLabel<Usage> =
        partitions(owner, "resources").into_iter().map(|(label, it)| (label, usage(it))).collect();
    // Releases differ on whether `resourcesUsed` counts the other partitions.
    let has_labelled = all.iter().any(|(label, it)| !label.is_empty() && it.used.memory_mb() != 0);
    let default = all.entry(String::new()).or_default();
    if let Some(used) = Resources::read(owner, "resourcesUsed").filter(|_| !has_labelled) {
        default.used = used;
    }
    default.am_used = default.am_used.take().or(Resources::read(owner, am_used));
    default.am_limit = default.am_limit.take().or(am_limit);
    all
}

fn user_of(user: &Element, leaf: &Element) -> LiveUser {
    LiveUser {
        name: printable(user, "username").unwrap_or_default(),
        usage: usage_of(user, "AMResourceUsed", Resources::read(leaf, "userAMResourceLimit")),
        // It stays 0 until the user has first been considered for a container.
        limit: Resources::read(user, "userResourceLimit").filter(|limit| limit.memory_mb() > 0),
        active_apps: count(user, "numActiveApplications").unwrap_or(0),
        pending_apps: count(user, "numPendingApplications").unwrap_or(0),
        is_active: user.number("isActive"),
    }
}

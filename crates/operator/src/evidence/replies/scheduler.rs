//! A reply of `/scheduler`: who holds what, what is pending, and the limits, in each partition.

use std::collections::BTreeMap;

use yarnscope_core::{policy::Amount, scene::NodeGroup};

use super::{Kind, count, implied, printable};
use crate::{config::Element, evidence::Resources};

/// By the partition's label. The default partition's is empty.
pub type ByLabel<T> = BTreeMap<String, T>;

/// Figures are `None` where the release that replied does not give them.
#[derive(Default)]
pub struct Live {
    /// Depth first, without root.
    pub queues: Vec<LiveQueue>,
    pub totals: ByLabel<Resources>,
    pub used: ByLabel<Resources>,
    /// The maximum allocation.
    pub largest: Option<Amount>,
    pub counts_vcores: bool,
    /// With preemption off, every queue says that it is disabled.
    pub is_preempting: bool,
    /// As it has from 3.4 on.
    pub has_weights: bool,
    /// The keys and values that it implies, each with the byte that it was worked out from.
    pub settings: Vec<(String, String, usize)>,
}

pub struct LiveQueue {
    pub path: String,
    pub parent: Option<usize>,
    pub is_leaf: bool,
    pub is_fair: bool,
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

#[derive(Clone, Default)]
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
        let root = Kind::Scheduler.items_in(document)?[0];
        let largest = Resources::read(root, "maximumAllocation").map(|it| it.amount());
        let mut live = Self {
            largest: largest.filter(|it| it.memory_mb > 0 && it.vcores > 0),
            ..Self::default()
        };
        for (label, shares) in partitions(root, "capacities") {
            live.totals
                .extend(Resources::read(shares, "effectiveMaxResource").map(|it| (label, it)));
        }
        // Root reports no resources in some releases, though it has some.
        live.totals.retain(|_, total| total.memory_mb() > 0);
        if let Some(cluster) = cluster_by_shares(root) {
            live.totals.entry(String::new()).or_insert(cluster);
        }
        live.add_children(root, None);
        for queue in live.queues.iter().filter(|queue| queue.parent.is_none()) {
            for (label, usage) in &queue.usage {
                *live.used.entry(label.clone()).or_default() += &usage.used;
            }
        }
        live.settings = implied::settings(&live, root);
        Some(live)
    }

    pub fn leaves(&self) -> impl Iterator<Item = &LiveQueue> {
        self.queues.iter().filter(|queue| queue.is_leaf)
    }

    /// The queue and its ancestors.
    pub fn lineage<'a>(&'a self, queue: &'a LiveQueue) -> impl Iterator<Item = &'a LiveQueue> {
        std::iter::successors(Some(queue), |queue| Some(&self.queues[queue.parent?]))
    }

    /// Every limit is a share of the nodes, so they are all 0 until one registers.
    pub fn has_no_nodes(&self) -> bool {
        let is_zero = |it: Option<&Resources>| it.is_some_and(|it| it.memory_mb() == 0);
        let has_nothing =
            |leaf: &LiveQueue| is_zero(leaf.maximum.get("").or(leaf.usage[""].am_limit.as_ref()));
        self.totals.is_empty() && is_zero(self.used.get("")) && self.leaves().all(has_nothing)
    }

    /// For each partition, the most nodes of at least 16 GB that divide it evenly and hold the
    /// largest container.
    pub fn equal_nodes(&self) -> Vec<NodeGroup> {
        let largest = self.largest.unwrap_or_default();
        let group = |(label, all): (&String, &Resources)| {
            let Amount { memory_mb, vcores } = all.amount();
            let most = (memory_mb / largest.memory_mb.max(16 * 1024)).clamp(1, 10_000);
            let divides = |count: &i64| {
                memory_mb % (count * 1024) == 0
                    && vcores % count == 0
                    && vcores / count >= largest.vcores
            };
            let count = ((most / 4).max(1)..=most).rev().find(divides).unwrap_or(most);
            Some(NodeGroup {
                count: count as u32,
                memory_mb: u32::try_from(memory_mb / count).ok()?,
                vcores: u32::try_from(vcores / count)
                    .ok()
                    .filter(|vcores| *vcores > 0)
                    .unwrap_or(8),
                label: Some(label.clone()).filter(|label| !label.is_empty()),
            })
        };
        self.totals.iter().filter_map(group).collect()
    }

    fn add_children(&mut self, element: &Element, parent: Option<usize>) {
        for queue in children(element) {
            let name = printable(queue, "queueName").unwrap_or_default();
            let above = parent.map_or("root", |parent| &self.queues[parent].path);
            let apps = |name| count(queue, name).unwrap_or(0);
            let counted = apps("numActiveApplications") + apps("numPendingApplications");
            // Before max-parallel-apps, the counts could differ for other reasons.
            let all =
                if queue.child("maxParallelApps").is_some() { apps("numApplications") } else { 0 };
            let am_limit = Resources::read(queue, "AMResourceLimit");
            let users: Vec<LiveUser> = users(queue).map(|user| user_of(user, queue)).collect();
            // Scheduling by memory alone leaves every limit a token vcore.
            let mut limits = users.iter().filter_map(|user| user.limit.as_ref()).chain(&am_limit);
            self.counts_vcores |= limits.any(|limit| limit.vcores() > 1);
            self.is_preempting |= queue.text_of("preemptionDisabled") == Some("false");
            self.has_weights |= queue.child("weight").is_some();
            let guarantee =
                |(label, it)| Some((label, Resources::read(it, "effectiveMinResource")?));
            self.queues.push(LiveQueue {
                path: format!("{above}.{}", name.rsplit('.').next().unwrap_or(&name)),
                parent,
                is_leaf: queue.child("userLimitFactor").is_some(),
                is_fair: queue
                    .text_of("orderingPolicyInfo")
                    .is_some_and(|it| it.to_lowercase().starts_with("fair")),
                usage: usage_of(queue, "usedAMResource", am_limit),
                guarantee: partitions(queue, "capacities")
                    .into_iter()
                    .filter_map(guarantee)
                    .collect(),
                maximum: self.maximum_of(queue),
                pending_containers: count(queue, "pendingContainers"),
                pending_apps: apps("numPendingApplications"),
                unrunnable_apps: (all - counted).max(0),
                users,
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

pub(super) fn children(queue: &Element) -> impl Iterator<Item = &Element> {
    queue.all("queues").flat_map(|list| list.all("queue"))
}

pub(super) fn users(queue: &Element) -> impl Iterator<Item = &Element> {
    queue.all("users").flat_map(|list| list.all("user"))
}

pub(super) fn partitions<'a>(owner: &'a Element, list: &'a str) -> ByLabel<&'a Element> {
    let all = owner.all(list).flat_map(|list| &list.children);
    all.map(|it| (printable(it, "partitionName").unwrap_or_default(), it)).collect()
}

/// The default partition, from a queue's amount and its share.
fn cluster_by_shares(root: &Element) -> Option<Resources> {
    let by_share = |part: &str, share: &str| {
        let each = children(root)
            .filter_map(|queue| Some((Resources::read(queue, part)?, queue.number::<f64>(share)?)));
        let (part, percent) = each.max_by(|left, right| left.1.total_cmp(&right.1))?;
        (percent > 0.0 && part.memory_mb() > 0)
            .then(|| part.map(|it| (it as f64 * 100.0 / percent).round() as i64))
    };
    // The share in use is of memory alone.
    let by_use = || {
        Some(Resources::of_memory(by_share("resourcesUsed", "absoluteUsedCapacity")?.memory_mb()))
    };
    by_share("maxEffectiveCapacity", "absoluteMaxCapacity")
        .or_else(by_use)
        .filter(|it| it.memory_mb() > 0)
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

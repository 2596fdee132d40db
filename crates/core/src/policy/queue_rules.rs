//! From a queue's settings to what they come to on a cluster, by Hadoop's defaults and inheritance.

use std::{collections::BTreeMap, sync::Arc};

use super::{Amount, Scale, Site};
use crate::{
    ids::PartitionId,
    scene::{ANY_LABEL, Capacity, OrderingPolicy, Queue, QueueState, Release, Scheduler},
};

pub(crate) const DEFAULT_AM_PERCENT: f32 = 0.1;
const DEFAULT_MAX_APPS: i32 = 10_000;

/// The `user_limit_factor` that turns the cap off.
pub const NO_FACTOR: f32 = -1.0;

/// A queue's rules on one partition.
#[derive(Clone, Debug, PartialEq)]
pub struct QueueRules {
    pub release: Release,
    pub partition: PartitionId,
    /// What the partition's live nodes add up to.
    pub whole: Amount,
    pub is_accessible: bool,
    /// `None` is every label.
    pub accessible_labels: Option<Arc<[String]>>,
    pub default_label: Option<Arc<str>>,
    pub maximum_allocation: Amount,
    pub capacity: Capacity,
    pub maximum_capacity: Option<Capacity>,
    /// Hadoop's "absolute capacity": the fraction of the partition that is guaranteed.
    pub share: f32,
    pub maximum_share: f32,
    /// Whether Hadoop's own figures for those two are 0 ÷ 0. It decides as if they were 0.
    pub shares_are_undefined: [bool; 2],
    pub guarantee: Amount,
    pub maximum: Amount,
    /// Zero unless it is set as an amount, here or above.
    absolute_maximum: Amount,
    pub factor: f32,
    pub minimum_percent: f32,
    pub am_percent: f32,
    pub max_apps: i32,
    pub max_apps_per_user: i32,
    pub max_parallel_apps: Option<i32>,
    pub ordering_policy: OrderingPolicy,
    pub is_stopped: bool,
    pub is_preemptable: bool,
    user_weights: Arc<BTreeMap<String, f32>>,
}

impl QueueRules {
    /// For a queue that has yet to get its share.
    pub fn empty(site: &Site, partition: PartitionId) -> Self {
        Self::of_root(site, partition, &Queue::default(), Amount::ZERO, false)
    }

    pub(super) fn of_root(
        site: &Site,
        partition: PartitionId,
        settings: &Queue,
        whole: Amount,
        has_it: bool,
    ) -> Self {
        let (scheduler, share) = (&site.scheduler, f32::from(has_it));
        Self {
            release: site.release,
            partition,
            whole,
            is_accessible: true,
            accessible_labels: None,
            default_label: settings.default_label.as_deref().map(Into::into),
            maximum_allocation: own_maximum_allocation(settings, site.maximum_allocation),
            capacity: Capacity::Percent(100.0 * share),
            maximum_capacity: None,
            share,
            maximum_share: share,
            shares_are_undefined: [false; 2],
            guarantee: whole.times(share),
            maximum: whole.times(share),
            absolute_maximum: Amount::ZERO,
            factor: 1.0,
            minimum_percent: 100.0,
            am_percent: scheduler.maximum_am_resource_percent.unwrap_or(DEFAULT_AM_PERCENT),
            max_apps: scheduler.maximum_applications.unwrap_or(DEFAULT_MAX_APPS),
            max_apps_per_user: scheduler.maximum_applications.unwrap_or(DEFAULT_MAX_APPS),
            max_parallel_apps: settings.max_parallel_apps.or(scheduler.max_parallel_apps),
            ordering_policy: OrderingPolicy::Fifo,
            is_stopped: settings.state == Some(QueueState::Stopped),
            is_preemptable: settings.disable_preemption != Some(true),
            user_weights: Arc::new(settings.user_weights.clone()),
        }
    }

    /// Their numbers of apps are left to `count_apps`.
    pub(super) fn of_children(
        &self,
        children: &[&Queue],
        flexible_count: usize,
        site: &Site,
        scale: Scale,
    ) -> Vec<Self> {
        let label = &*site.labels[self.partition.index()].name;
        let mut all: Vec<Self> =
            children.iter().map(|child| self.passed_down(child, site, label)).collect();
        // On a label that its templates do not name, a flexible queue has a weight of 1. That takes
        // from its siblings, though Hadoop never turns it into resources.
        let is_idle = |&index: &usize| !label.is_empty() && !children[index].configures(label);
        let idle: Vec<_> = (all.len() - flexible_count..all.len()).filter(is_idle).collect();
        idle.iter().for_each(|&index| all[index].capacity = Capacity::Weight(1.0));
        let capacities = || all.iter().map(|child| child.capacity);
        let weights: f32 = capacities()
            .map(|capacity| if let Capacity::Weight(weight) = capacity { weight } else { 0.0 })
            .sum();
        let promised = capacities().map(|capacity| absolute(Some(capacity))).sum();
        for rules in &mut all {
            match rules.capacity {
                Capacity::Percent(percent) => rules.take_fraction(self, percent / 100.0),
                Capacity::Weight(weight) if weights > 1e-6 => {
                    rules.take_fraction(self, weight / weights);
                }
                Capacity::Weight(_) => rules.take_fraction(self, 0.0),
                Capacity::Absolute { .. } => rules.take_amount(self, promised, scale),
            }
        }
        idle.iter().for_each(|&index| all[index].guarantee = Amount::ZERO);
        all
    }

    pub fn has_factor(&self) -> bool {
        self.factor != NO_FACTOR || !self.release.lifts_the_cap()
    }

    pub fn weight_of(&self, user: &str) -> f32 {
        self.user_weights.get(user).copied().unwrap_or(1.0)
    }

    /// The capacity as it was set, if it was set as an amount; otherwise zero.
    pub fn absolute_capacity(&self) -> Amount {
        absolute(Some(self.capacity))
    }

    /// Only the state, `disable_preemption`, users' weights, labels and the maximum allocation are
    /// inherited.
    fn passed_down(&self, settings: &Queue, site: &Site, label: &str) -> Self {
        let scheduler = &site.scheduler;
        let mut user_weights = self.user_weights.clone();
        if !settings.user_weights.is_empty() {
            Arc::make_mut(&mut user_weights).extend(settings.user_weights.clone());
        }
        let am_percent =
            settings.maximum_am_resource_percent.or(scheduler.maximum_am_resource_percent);
        let accessible_labels = match &settings.accessible_labels {
            Some(labels) if labels.iter().any(|label| label == ANY_LABEL) => None,
            Some(labels) => Some(labels[..].into()),
            None => self.accessible_labels.clone(),
        };
        let may_use = |label: &str| {
            accessible_labels
                .as_ref()
                .is_none_or(|all: &Arc<[String]>| all.iter().any(|it| it == label))
        };
        // The parent's default label passes only to a queue that may use all of the parent's labels.
        let has_all = match &self.accessible_labels {
            Some(labels) => {
                accessible_labels.is_some() && labels.iter().all(|label| may_use(label))
            }
            None => accessible_labels.is_none(),
        };
        let is_accessible = label.is_empty() || may_use(label);
        let (capacity, maximum_capacity, am_percent) = match label {
            "" => (settings.capacity, settings.maximum_capacity, am_percent),
            _ if settings.configures(label) => (
                settings.label_capacities.get(label).copied(),
                settings.label_maximum_capacities.get(label).copied(),
                settings.label_am_percents.get(label).copied().or(am_percent),
            ),
            _ => (None, Some(Capacity::Percent(0.0)), Some(0.0)),
        };
        Self {
            is_accessible,
            default_label: (settings.default_label.as_deref().map(Into::into))
                .or_else(|| self.default_label.clone().filter(|_| has_all)),
            accessible_labels,
            maximum_allocation: own_maximum_allocation(settings, self.maximum_allocation),
            capacity: capacity.unwrap_or(Capacity::Percent(0.0)),
            maximum_capacity,
            factor: settings.user_limit_factor.unwrap_or(1.0),
            minimum_percent: settings.minimum_user_limit_percent.unwrap_or(100.0),
            am_percent: am_percent.unwrap_or(DEFAULT_AM_PERCENT),
            max_parallel_apps: settings.max_parallel_apps.or(scheduler.max_parallel_apps),
            ordering_policy: settings.ordering_policy.unwrap_or_default(),
            is_stopped: self.is_stopped || settings.state == Some(QueueState::Stopped),
            is_preemptable: settings.disable_preemption.map_or(self.is_preemptable, |off| !off),
            user_weights,
            ..*self
        }
    }

    /// Fractions multiply down the tree in `f32`, so 35% can come out 1 MB short.
    fn take_fraction(&mut self, parent: &Self, fraction: f32) {
        let maximum_percent = match self.maximum_capacity {
            Some(Capacity::Percent(percent)) if percent >= 0.0 => percent,
            _ => 100.0,
        };
        self.share = fraction * parent.share;
        self.maximum_share = maximum_percent / 100.0 * parent.maximum_share;
        self.guarantee = self.whole.times(self.share);
        self.maximum = self.whole.times(self.maximum_share);
    }

    /// When the siblings were `promised` more than the parent has, all shrink in proportion.
    fn take_amount(&mut self, parent: &Self, promised: Amount, scale: Scale) {
        self.guarantee = self.absolute_capacity();
        if self.whole != Amount::ZERO && scale.is_above(promised, parent.guarantee) {
            let shrink = |own: i64, available: i64, promised: i64| {
                (own as f32 * (available as f32 / promised.max(1) as f32)) as i64
            };
            self.guarantee = Amount::new(
                shrink(self.guarantee.memory_mb, parent.guarantee.memory_mb, promised.memory_mb),
                shrink(self.guarantee.vcores, parent.guarantee.vcores, promised.vcores),
            );
        }
        let or = |amount, fallback| if amount == Amount::ZERO { fallback } else { amount };
        let ceiling = or(parent.absolute_maximum, parent.maximum);
        self.absolute_maximum = absolute(self.maximum_capacity);
        if self.absolute_capacity() != Amount::ZERO {
            self.absolute_maximum = or(self.absolute_maximum, parent.absolute_maximum);
        }
        self.maximum = scale.of(self.whole).min(or(self.absolute_maximum, ceiling), ceiling);

        let of_guarantee = scale.divide(self.guarantee, parent.guarantee);
        let of_maximum = scale.divide(self.maximum, parent.maximum);
        self.shares_are_undefined[0] |= of_guarantee.is_nan();
        self.shares_are_undefined[1] |= of_maximum.is_nan();
        let finite = |fraction: f32| if fraction.is_finite() { fraction } else { 0.0 };
        self.share = finite(of_guarantee) * parent.share;
        self.maximum_share = finite(of_maximum) * parent.maximum_share;
    }

    pub(super) fn count_apps(&mut self, share: f32, settings: &Queue, scheduler: &Scheduler) {
        let in_cluster = scheduler.maximum_applications.unwrap_or(DEFAULT_MAX_APPS);
        let by_share = (in_cluster as f32 * share) as i32;
        self.max_apps = settings.maximum_applications.filter(|max| *max >= 0).unwrap_or(by_share);
        let per_user = self.max_apps as f32 * (self.minimum_percent / 100.0) * self.factor;
        self.max_apps_per_user =
            if self.has_factor() { self.max_apps.min(per_user as i32) } else { self.max_apps };
    }

    /// Use as a fraction of the guarantee, Hadoop's "used capacity".
    #[inline]
    pub fn fullness(&self, used: Amount, scale: Scale) -> f32 {
        let scale = scale.of(self.whole);
        if self.whole.memory_mb == 0 {
            0.0
        } else {
            scale.divide(used, scale.max(self.guarantee, scale.step))
        }
    }

    /// Use as a fraction of the partition, Hadoop's "absolute used capacity".
    pub fn share_used(&self, used: Amount, scale: Scale) -> f32 {
        if self.whole.memory_mb == 0 { 0.0 } else { scale.of(self.whole).divide(used, self.whole) }
    }
}

/// -1 is as good as none.
fn own_maximum_allocation(settings: &Queue, inherited: Amount) -> Amount {
    let own = |setting: Option<i32>| setting.filter(|&most| most >= 0).map(i64::from);
    Amount::new(
        own(settings.maximum_allocation_mb).unwrap_or(inherited.memory_mb),
        own(settings.maximum_allocation_vcores).unwrap_or(inherited.vcores),
    )
}

/// Hadoop ignores an amount that has no memory.
fn absolute(capacity: Option<Capacity>) -> Amount {
    match capacity {
        Some(Capacity::Absolute { memory_mb, vcores }) if memory_mb != 0 => {
            Amount::new(memory_mb, vcores)
        }
        _ => Amount::ZERO,
    }
}

/// A child's current limit: what it uses, and what its parent has `left`, under any `ceiling`.
pub fn child_limit(scale: Scale, left: Amount, used: Amount, ceiling: Option<Amount>) -> Amount {
    let limit = left + used;
    scale.round_down(ceiling.map_or(limit, |most| scale.min(limit, scale.round_down(most))))
}

/// Whether a queue is below `limit`, or would be without reservations that it may give up.
pub fn is_below_limit(scale: Scale, used: Amount, reserved: Amount, limit: Amount) -> bool {
    scale.is_above(limit, used)
        || (scale.is_positive(reserved) && scale.is_above(limit, used - reserved))
}

/// When an app may reserve more nodes than it has requests: after enough renewals, and later for
/// larger containers.
#[derive(Clone, Copy, Debug)]
pub struct Starvation {
    pub size: Amount,
    pub maximum_allocation: Amount,
    pub reservations: usize,
    pub renewals: u64,
}

impl Starvation {
    pub fn extra_reservations(self, scale: Scale) -> usize {
        let maximum = self.maximum_allocation;
        let bulk = scale.ratio(self.size, maximum).min(scale.ratio(maximum - scale.step, maximum));
        let renewals = self.renewals.min(i32::MAX as u64) as f32;
        (renewals / self.reservations as f32 * (1.0 - bulk)) as usize
    }
}

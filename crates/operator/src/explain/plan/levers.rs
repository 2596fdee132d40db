//! The settings that might let an app move, each with the values worth trying.

use std::collections::BTreeMap;

use yarnscope_core::{
    policy::{Amount, NO_FACTOR, QueueRules},
    scene::{Capacity, OrderingPolicy, Queue, QueueSetting, Run},
    trace::{AppId, Moment, PartitionId, QueueId, Trace},
};

use super::change::{Change, more_preemption, properties_of};

/// What moving a lever does, from the most natural kind of change to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    /// Lifts a limit on the app.
    Loosens,
    /// Lets more AMs in, which may leave tasks no room.
    Admits,
    /// Lets fewer AMs in.
    Queues,
    /// Favours the app, or holds others back.
    Redistributes,
    /// Moves a guarantee, which is somebody's policy.
    Reapportions,
    /// Kills others' containers.
    Preempts,
}

/// One value of a lever.
pub struct Notch {
    pub changes: Vec<Change>,
    /// How many times larger or smaller the value becomes, for comparing different settings.
    pub ratio: f32,
}

/// One setting, moved in one direction.
pub struct Lever {
    pub effect: Effect,
    /// From the smallest change to the largest.
    pub notches: Vec<Notch>,
}

impl Lever {
    /// Of its first and last notch, which tell it from any other lever.
    pub fn identity(&self) -> Vec<BTreeMap<String, String>> {
        [self.notches.first(), self.notches.last()]
            .iter()
            .flatten()
            .map(|it| properties_of(&it.changes))
            .collect()
    }

    pub fn shares_a_property_with(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|lever| properties_of(&lever.notches[0].changes));
        ours.keys().any(|name| theirs.contains_key(name))
    }
}

/// A waiting app, and the queues as they were set at the start.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub run: &'a Run,
    pub trace: &'a Trace,
    pub app: AppId,
    /// When it waits.
    pub moment: Moment,
}

/// The multiples of the setting's step, up to `most`.
fn values_of(setting: QueueSetting, most: u16) -> impl DoubleEndedIterator<Item = f32> + Clone {
    let per_unit = (1.0 / setting.row().step).round().max(1.0) as u16;
    (1..=most * per_unit).map(move |step| f32::from(step) / f32::from(per_unit))
}

fn factors() -> impl DoubleEndedIterator<Item = f32> {
    values_of(QueueSetting::UserLimitFactor, 10)
        .chain((11..=100_u16).chain([200, 500, 1000]).map(f32::from))
}

/// The same, in one of the partitions that the app asks for.
struct InPartition<'a> {
    run: &'a Run,
    trace: &'a Trace,
    app: AppId,
    moment: Moment,
    partition: PartitionId,
}

impl Situation<'_> {
    pub fn levers(self) -> Vec<Lever> {
        let Self { run, trace, app, moment } = self;
        let (mut levers, mut seen) = (Vec::new(), Vec::new());
        for &partition in &trace.apps[app.index()].partitions {
            if !seen.contains(&partition) {
                seen.push(partition);
                let within = InPartition { run, trace, app, moment, partition };
                levers.extend(QueueSetting::ALL.iter().flat_map(|it| within.levers_of(*it)));
            }
        }
        let preempt = |changes| Lever {
            effect: Effect::Preempts,
            notches: vec![Notch { changes, ratio: 2.0 }],
        };
        levers.extend(more_preemption(self.run).into_iter().map(preempt));
        levers.retain(|lever| !lever.notches.is_empty());
        levers
    }
}

impl InPartition<'_> {
    fn levers_of(&self, setting: QueueSetting) -> Vec<Lever> {
        let leaf = self.leaf();
        let lineage = || self.lineage(leaf);
        let is_of_label = match setting {
            QueueSetting::Capacity
            | QueueSetting::MaximumCapacity
            | QueueSetting::MaximumAmResourcePercent => Some(false),
            QueueSetting::LabelCapacity
            | QueueSetting::LabelMaximumCapacity
            | QueueSetting::LabelAmPercent => Some(true),
            _ => None,
        };
        if is_of_label.is_some_and(|is_of_label| is_of_label != self.label().is_some()) {
            return Vec::new();
        }
        match setting {
            QueueSetting::Capacity | QueueSetting::LabelCapacity => {
                lineage().map(|queue| self.capacity_up(queue)).collect()
            }
            QueueSetting::MaximumCapacity | QueueSetting::LabelMaximumCapacity => {
                let mut others: Vec<QueueId> =
                    self.rivals().into_iter().flat_map(|it| self.lineage(it)).collect();
                others.retain(|queue| lineage().all(|own| own != *queue));
                let down = others.into_iter().map(|queue| self.maximum_down(queue));
                lineage().map(|queue| self.maximum_up(queue)).chain(down).collect()
            }
            QueueSetting::UserLimitFactor => {
                // Another queue's users keep the right to its whole guarantee.
                let down = self.rivals().into_iter().map(|rival| self.factor_down(rival, 1.0));
                [self.factor_up(), self.factor_down(leaf, 0.0)].into_iter().chain(down).collect()
            }
            QueueSetting::MinimumUserLimitPercent => self.both_ways(
                [Effect::Loosens, Effect::Redistributes],
                self.rules(leaf).minimum_percent,
                values_of(setting, 100),
                |queue, percent| queue.minimum_user_limit_percent = Some(percent),
            ),
            QueueSetting::MaximumAmResourcePercent | QueueSetting::LabelAmPercent => self
                .both_ways(
                    [Effect::Admits, Effect::Queues],
                    self.rules(leaf).am_percent,
                    values_of(QueueSetting::MaximumAmResourcePercent, 1),
                    |queue, share| {
                        self.put(
                            &mut queue.maximum_am_resource_percent,
                            &mut queue.label_am_percents,
                            share,
                        )
                    },
                ),
            QueueSetting::UserWeight => vec![self.weight_up()],
            QueueSetting::MaxParallelApps => self.parallel_apps(),
            QueueSetting::OrderingPolicy => {
                let other = match self.rules(leaf).ordering_policy {
                    OrderingPolicy::Fifo => OrderingPolicy::Fair,
                    OrderingPolicy::Fair => OrderingPolicy::Fifo,
                };
                vec![self.switch(Effect::Redistributes, leaf, |queue| {
                    queue.ordering_policy = Some(other)
                })]
            }
            QueueSetting::DisablePreemption => {
                let mut spared = self.rivals();
                spared.retain(|it| {
                    self.run.scheduler.preemption.is_some() && !self.rules(*it).is_preemptable
                });
                let expose = |rival| {
                    self.switch(Effect::Preempts, rival, |queue| {
                        queue.disable_preemption = Some(false)
                    })
                };
                spared.into_iter().map(expose).collect()
            }
            // These turn an app away, or say where it runs, and never keep it waiting.
            QueueSetting::MaximumApplications
            | QueueSetting::State
            | QueueSetting::MaximumAllocationMb
            | QueueSetting::MaximumAllocationVcores
            | QueueSetting::AccessibleLabels
            | QueueSetting::DefaultLabel => Vec::new(),
        }
    }

    fn label(&self) -> Option<&String> {
        Some(&self.trace.partitions[self.partition.index()].label).filter(|label| !label.is_empty())
    }

    /// Sets the default partition's value, or the label's.
    fn put<T>(&self, plain: &mut Option<T>, by_label: &mut BTreeMap<String, T>, value: T) {
        match self.label() {
            Some(label) => drop(by_label.insert(label.clone(), value)),
            None => *plain = Some(value),
        }
    }

    fn leaf(&self) -> QueueId {
        self.trace.apps[self.app.index()].queue
    }

    fn rules(&self, queue: QueueId) -> &QueueRules {
        self.trace.rules_in(queue, self.partition, self.trace.queues[queue.index()].life.from_seq)
    }

    /// The queue and its ancestors, without root.
    fn lineage(&self, queue: QueueId) -> impl Iterator<Item = QueueId> {
        self.trace.lineage(queue).filter(|queue| self.trace.queues[queue.index()].parent.is_some())
    }

    /// The other leaves that hold the most beyond their guarantees.
    fn rivals(&self) -> Vec<QueueId> {
        const MOST: usize = 3;
        let excess_mb = |queue: &QueueId| {
            let state = self.trace.queue_in(*queue, self.partition, self.moment);
            (state.used - state.guarantee).memory_mb
        };
        let mut rivals: Vec<QueueId> = (0..self.trace.queues.len() as u32).map(QueueId).collect();
        rivals.retain(|queue| {
            *queue != self.leaf() && !self.trace.queues[queue.index()].apps.is_empty()
        });
        rivals.sort_by_cached_key(|queue| -excess_mb(queue));
        rivals.truncate(MOST);
        rivals
    }

    /// A leaf that was created on demand has its settings from its parent's template.
    fn change(&self, queue: QueueId, set: impl FnOnce(&mut Queue)) -> Change {
        let info = &self.trace.queues[queue.index()];
        let mut settings = Box::<Queue>::default();
        set(&mut settings);
        match info.parent.filter(|_| info.life.from_seq > 0 && info.is_leaf) {
            Some(parent) => Change::Template {
                parent: self.trace.queues[parent.index()].path.clone(),
                is_flexible: matches!(self.rules(queue).capacity, Capacity::Weight(_)),
                settings,
            },
            None => Change::Queue(Box::new(Queue { path: info.path.clone(), ..*settings })),
        }
    }

    fn lever(
        &self,
        effect: Effect,
        queue: QueueId,
        now: f32,
        values: impl Iterator<Item = f32>,
        set: impl Fn(&mut Queue, f32),
    ) -> Lever {
        let notch = |value: f32| Notch {
            changes: vec![self.change(queue, |change| set(change, value))],
            ratio: (value / now).max(now / value).min(1000.0),
        };
        Lever { effect, notches: values.map(notch).collect() }
    }

    fn switch(&self, effect: Effect, queue: QueueId, set: impl FnOnce(&mut Queue)) -> Lever {
        Lever {
            effect,
            notches: vec![Notch { changes: vec![self.change(queue, set)], ratio: 2.0 }],
        }
    }

    /// The leaf's setting up, and down.
    fn both_ways(
        &self,
        [up, down]: [Effect; 2],
        now: f32,
        values: impl DoubleEndedIterator<Item = f32> + Clone,
        set: impl Fn(&mut Queue, f32),
    ) -> Vec<Lever> {
        vec![
            self.lever(up, self.leaf(), now, values.clone().filter(|value| *value > now), &set),
            self.lever(down, self.leaf(), now, values.rev().filter(|value| *value < now), &set),
        ]
    }

    fn factor_up(&self) -> Lever {
        let now = self.rules(self.leaf()).factor;
        let higher = factors().filter(|factor| now != NO_FACTOR && *factor > now);
        self.lever(Effect::Loosens, self.leaf(), now, higher, |queue, it| {
            queue.user_limit_factor = Some(it)
        })
    }

    /// From the factor at which it begins to bind.
    fn factor_down(&self, leaf: QueueId, least: f32) -> Lever {
        let rules = self.rules(leaf);
        let binding = (rules.maximum_share / rules.share).min(100.0);
        let now = if rules.factor == NO_FACTOR { binding } else { rules.factor.min(binding) };
        let lower = factors().rev().filter(|factor| (least..now).contains(factor));
        self.lever(Effect::Redistributes, leaf, now, lower, |queue, it| {
            queue.user_limit_factor = Some(it)
        })
    }

    /// Hadoop refuses a weight above 100 divided by the minimum percent.
    fn weight_up(&self) -> Lever {
        let rules = self.rules(self.leaf());
        let user = &self.trace.users[self.trace.apps[self.app.index()].user.index()];
        let now = rules.weight_of(user);
        let allowed = values_of(QueueSetting::UserWeight, 10)
            .filter(|weight| *weight > now && *weight <= 100.0 / rules.minimum_percent);
        self.lever(Effect::Redistributes, self.leaf(), now, allowed, |queue, weight| {
            queue.user_weights.insert(user.clone(), weight);
        })
    }

    fn parallel_apps(&self) -> Vec<Lever> {
        let apps = self.trace.apps.len() as f32;
        let counts = |now: i32| {
            let near = values_of(QueueSetting::MaxParallelApps, 100)
                .map(move |more| now.max(0) as f32 + more);
            near.filter(move |count| *count < apps).chain((apps > now as f32).then_some(apps))
        };
        let of_queue = |queue: QueueId| {
            let now = self.rules(queue).max_parallel_apps?;
            Some(self.lever(Effect::Loosens, queue, now as f32, counts(now), |queue, count| {
                queue.max_parallel_apps = Some(count as i32);
            }))
        };
        let of_scheduler = |now: i32, change: &dyn Fn(i32) -> Change| {
            let notch = |count: f32| Notch {
                changes: vec![change(count as i32)],
                ratio: count / now.max(1) as f32,
            };
            Lever { effect: Effect::Loosens, notches: counts(now).map(notch).collect() }
        };
        let global = (self.run.scheduler.max_parallel_apps)
            .map(|now| of_scheduler(now, &Change::ParallelAppsEverywhere));
        let user = &self.trace.users[self.trace.apps[self.app.index()].user.index()];
        let scheduler = &self.run.scheduler;
        let own = scheduler
            .max_parallel_apps_by_user
            .get(user)
            .copied()
            .or(scheduler.user_max_parallel_apps);
        let of_user = own.map(|now| {
            of_scheduler(now, &|most| Change::ParallelAppsOf { user: user.clone(), most })
        });
        global
            .into_iter()
            .chain(of_user)
            .chain(self.lineage(self.leaf()).filter_map(of_queue))
            .collect()
    }

    /// The maximum as a percentage: of the parent's, or of the cluster where it is absolute.
    fn maximum_percent(&self, queue: QueueId) -> f32 {
        let rules = self.rules(queue);
        match (rules.capacity, rules.maximum_capacity) {
            (Capacity::Absolute { .. }, _) => self.percent_of_cluster(rules.maximum),
            (_, Some(Capacity::Percent(percent))) if percent >= 0.0 => percent,
            _ => 100.0,
        }
    }

    fn cluster(&self) -> Amount {
        self.rules(QueueId::default()).maximum
    }

    fn percent_of_cluster(&self, amount: Amount) -> f32 {
        100.0 * amount.memory_mb as f32 / self.cluster().memory_mb as f32
    }

    fn maximum(
        &self,
        effect: Effect,
        queue: QueueId,
        percents: impl Iterator<Item = f32>,
    ) -> Lever {
        let is_absolute = matches!(self.rules(queue).capacity, Capacity::Absolute { .. });
        self.lever(effect, queue, self.maximum_percent(queue), percents, |change, percent| {
            let Amount { memory_mb, vcores } =
                self.cluster().map(|whole| (whole * percent as i64 + 99) / 100);
            let absolute = is_absolute.then_some(Capacity::Absolute { memory_mb, vcores });
            let maximum = absolute.unwrap_or(Capacity::Percent(percent));
            self.put(&mut change.maximum_capacity, &mut change.label_maximum_capacities, maximum);
        })
    }

    fn maximum_up(&self, queue: QueueId) -> Lever {
        let now = self.maximum_percent(queue);
        let higher = values_of(QueueSetting::MaximumCapacity, 100).filter(|percent| *percent > now);
        self.maximum(Effect::Loosens, queue, higher)
    }

    /// Never below the queue's guarantee.
    fn maximum_down(&self, queue: QueueId) -> Lever {
        let (rules, now) = (self.rules(queue), self.maximum_percent(queue));
        let floor = match rules.capacity {
            Capacity::Percent(percent) => percent,
            Capacity::Weight(_) => now * rules.share / rules.maximum_share,
            Capacity::Absolute { .. } => self.percent_of_cluster(rules.guarantee),
        };
        let lower = values_of(QueueSetting::MaximumCapacity, 100).rev();
        self.maximum(
            Effect::Redistributes,
            queue,
            lower.filter(|percent| (floor..now).contains(percent)),
        )
    }

    /// A percentage or an amount comes out of the largest sibling's, which keeps half at least.
    fn capacity_up(&self, queue: QueueId) -> Lever {
        let effect = Effect::Reapportions;
        let parent = self.trace.queues[queue.index()].parent.unwrap_or_default();
        let siblings =
            self.trace.queues[parent.index()].children.iter().filter(|other| **other != queue);
        let Some(&giver) = siblings.max_by_key(|other| self.rules(**other).guarantee.memory_mb)
        else {
            return Lever { effect, notches: Vec::new() };
        };
        let put = |change: &mut Queue, capacity| {
            self.put(&mut change.capacity, &mut change.label_capacities, capacity)
        };
        let moved = |ratio: f32, capacities: [Capacity; 2]| {
            let set = |(queue, capacity)| self.change(queue, |change| put(change, capacity));
            Notch {
                changes: [queue, giver].into_iter().zip(capacities).map(set).collect(),
                ratio: ratio.min(1000.0),
            }
        };
        let steps = values_of(QueueSetting::Capacity, 100);
        let notches = match (self.rules(queue).capacity, self.rules(giver).capacity) {
            (Capacity::Weight(now), Capacity::Weight(theirs)) => {
                let higher = steps.filter(|weight| *weight > now && *weight <= 2.0 * now + theirs);
                return self.lever(effect, queue, now, higher, |queue, it| {
                    put(queue, Capacity::Weight(it))
                });
            }
            (Capacity::Percent(now), Capacity::Percent(theirs)) => {
                let tidy = |percent: f32| Capacity::Percent((percent * 1e3).round() / 1e3);
                let amounts = steps.filter(|more| {
                    *more <= theirs / 2.0 && now + more <= self.maximum_percent(queue)
                });
                amounts
                    .map(|more| moved((now + more) / now, [now + more, theirs - more].map(tidy)))
                    .collect()
            }
            (Capacity::Absolute { .. }, Capacity::Absolute { .. }) => {
                let [now, theirs] =
                    [queue, giver].map(|queue| self.rules(queue).absolute_capacity());
                let absolute =
                    |Amount { memory_mb, vcores }| Capacity::Absolute { memory_mb, vcores };
                let notch = |percent: i64| {
                    let more = theirs.map(|each| each * percent / 100);
                    let ratio = (now + more).memory_mb as f32 / now.memory_mb as f32;
                    moved(ratio, [now + more, theirs - more].map(absolute))
                };
                (1..=50).map(notch).collect()
            }
            _ => Vec::new(),
        };
        Lever { effect, notches }
    }
}

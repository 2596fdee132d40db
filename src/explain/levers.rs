//! The settings that might let an app move, each with the values worth trying.

use crate::{
    config::{self, Allowance, MONITOR_KEY, PREEMPTION_PREFIX, PREFIX, Properties},
    policy::{Amount, NO_FACTOR, QueueRules},
    scene::{Capacity, OrderingPolicy, Queue, Run},
    trace::{AppId, Check, QueueId, Trace},
};

#[derive(Clone, Debug)]
pub enum Change {
    /// As in a `Set`.
    Queue(Queue),
    ParallelAppsEverywhere(i32),
    Preemption,
    IntraQueuePreemption,
}

impl Change {
    pub fn apply(&self, run: &mut Run) {
        match self {
            Self::Queue(change) => {
                run.queue_mut(&change.path).into_iter().for_each(|queue| queue.apply(change));
            }
            Self::ParallelAppsEverywhere(most) => run.scheduler.max_parallel_apps = Some(*most),
            Self::Preemption => drop(run.scheduler.preemption.get_or_insert_default()),
            Self::IntraQueuePreemption => {
                run.scheduler.preemption.get_or_insert_default().intra_queue = true;
            }
        }
    }

    pub fn properties(&self) -> Properties {
        let (name, value) = match self {
            Self::Queue(change) => return config::queue_properties(&change.path, change),
            Self::ParallelAppsEverywhere(most) => {
                (format!("{PREFIX}max-parallel-apps"), most.to_string())
            }
            Self::Preemption => (MONITOR_KEY.into(), "true".into()),
            Self::IntraQueuePreemption => {
                (format!("{PREEMPTION_PREFIX}intra-queue-preemption.enabled"), "true".into())
            }
        };
        vec![(name, value)]
    }
}

#[derive(Clone)]
pub struct Rung {
    pub changes: Vec<Change>,
    /// How many times larger or smaller the value becomes, for comparing different settings.
    pub ratio: f32,
}

/// Values of one setting, from the smallest change to the largest.
pub type Lever = Vec<Rung>;

/// An app at the end of its run, and the queues as they were set at the start.
pub struct Situation<'a> {
    pub run: &'a Run,
    pub trace: &'a Trace,
    pub allowances: &'a [Allowance],
    pub app: AppId,
}

/// Multiples of `1 / per_unit`, up to `most`.
fn steps(per_unit: u16, most: u16) -> impl DoubleEndedIterator<Item = f32> {
    (1..=most * per_unit).map(move |step| f32::from(step) / f32::from(per_unit))
}

fn factors() -> impl DoubleEndedIterator<Item = f32> {
    steps(10, 10).chain(steps(1, 100).filter(|factor| *factor > 10.0)).chain([1000.0])
}

impl Situation<'_> {
    /// The settings behind a gate.
    pub fn for_gate(&self, check: Check) -> Vec<Lever> {
        let leaf = self.leaf();
        match check {
            Check::ParallelApps { .. } => self.parallel_apps(),
            Check::QueueAmLimit { .. } => vec![self.am_percent(steps(100, 1))],
            Check::UserAmLimit { .. } => {
                vec![self.am_percent(steps(100, 1)), self.factor_up(), self.minimum_percent_up()]
            }
            Check::QueueMaximum { .. } => {
                self.lineage(leaf).map(|queue| self.maximum_up(queue)).collect()
            }
            Check::UserLimit { .. } => vec![self.factor_up(), self.minimum_percent_up()],
            Check::NodesExist { .. } | Check::NodeRoom { .. } => Vec::new(),
        }
    }

    /// Every setting that loosens a limit on the app.
    pub fn loosening(&self) -> Vec<Lever> {
        let mut levers = self.parallel_apps();
        levers.extend([self.am_percent(steps(100, 1)), self.factor_up()]);
        levers.extend(self.lineage(self.leaf()).map(|queue| self.maximum_up(queue)));
        levers.push(self.minimum_percent_up());
        levers
    }

    /// Settings that favour the app over others, or hold others back.
    pub fn redistributing(&self) -> Vec<Lever> {
        let leaf = self.leaf();
        let rules = self.rules(leaf);
        let lower_percents = steps(1, 100).rev().filter(|percent| *percent < rules.minimum_percent);
        let mut levers = vec![
            self.lever(leaf, rules.minimum_percent, lower_percents, |queue, percent| {
                queue.minimum_user_limit_percent = Some(percent);
            }),
            self.weight_up(),
            self.factor_down(leaf),
        ];
        for rival in self.rivals() {
            let apart = |queue: &QueueId| self.lineage(leaf).all(|own| own != *queue);
            levers.extend(self.lineage(rival).filter(apart).map(|queue| self.maximum_down(queue)));
            levers.push(self.factor_down(rival));
        }
        levers.extend(self.lineage(leaf).map(|queue| self.capacity_up(queue)));
        if rules.ordering_policy == OrderingPolicy::Fifo {
            levers.push(self.lever(leaf, 1.0, [2.0].into_iter(), |queue, _| {
                queue.ordering_policy = Some(OrderingPolicy::Fair);
            }));
        }
        levers
    }

    /// An AM share above the whole, or killing containers.
    pub fn drastic(&self) -> Vec<Lever> {
        let preemption = self.run.scheduler.preemption.as_ref();
        let turn_on: Vec<Change> =
            preemption.is_none().then_some(Change::Preemption).into_iter().collect();
        let mut within_queue = turn_on.clone();
        if !preemption.is_some_and(|preemption| preemption.intra_queue) {
            within_queue.push(Change::IntraQueuePreemption);
        }
        let rungs = [turn_on, within_queue].map(|changes| Rung { changes, ratio: 1.0 });
        vec![
            rungs.into_iter().filter(|rung| !rung.changes.is_empty()).collect(),
            self.am_percent(steps(10, 10).filter(|share| *share > 1.0)),
        ]
    }

    fn leaf(&self) -> QueueId {
        self.trace.apps[self.app.index()].queue
    }

    fn rules(&self, queue: QueueId) -> &QueueRules {
        // Both lists are depth first, and only the trace's has root.
        &self.allowances[queue.index() - 1].rules
    }

    /// The queue and its ancestors, without root.
    fn lineage(&self, queue: QueueId) -> impl Iterator<Item = QueueId> {
        let parent = |queue: &QueueId| self.trace.queues[queue.index()].parent;
        std::iter::successors(Some(queue), parent).filter(move |queue| parent(queue).is_some())
    }

    /// The other leaves that hold the most.
    fn rivals(&self) -> Vec<QueueId> {
        const MOST: usize = 3;
        let used_mb =
            |queue: &QueueId| self.trace.queue_at(*queue, self.trace.end()).used.memory_mb;
        let mut rivals: Vec<QueueId> = (0..self.trace.queues.len() as u32).map(QueueId).collect();
        rivals.retain(|queue| {
            *queue != self.leaf() && !self.trace.queues[queue.index()].apps.is_empty()
        });
        rivals.sort_by_cached_key(|queue| -used_mb(queue));
        rivals.truncate(MOST);
        rivals
    }

    fn change(&self, queue: QueueId, set: impl FnOnce(&mut Queue)) -> Change {
        let mut change =
            Queue { path: self.trace.queues[queue.index()].path.clone(), ..Queue::default() };
        set(&mut change);
        Change::Queue(change)
    }

    fn lever(
        &self,
        queue: QueueId,
        now: f32,
        values: impl Iterator<Item = f32>,
        set: impl Fn(&mut Queue, f32),
    ) -> Lever {
        let rung = |value: f32| Rung {
            changes: vec![self.change(queue, |change| set(change, value))],
            ratio: (value / now).max(now / value),
        };
        values.map(rung).collect()
    }

    fn am_percent(&self, shares: impl Iterator<Item = f32>) -> Lever {
        let now = self.rules(self.leaf()).am_percent;
        self.lever(self.leaf(), now, shares.filter(|share| *share > now), |queue, share| {
            queue.maximum_am_resource_percent = Some(share);
        })
    }

    fn factor_up(&self) -> Lever {
        let now = self.rules(self.leaf()).factor;
        let higher = factors().filter(|factor| now != NO_FACTOR && *factor > now);
        self.lever(self.leaf(), now, higher, |queue, factor| queue.user_limit_factor = Some(factor))
    }

    fn factor_down(&self, leaf: QueueId) -> Lever {
        let now = Some(self.rules(leaf).factor).filter(|now| *now != NO_FACTOR).unwrap_or(100.0);
        let lower = factors().rev().filter(|factor| *factor < now);
        self.lever(leaf, now, lower, |queue, factor| queue.user_limit_factor = Some(factor))
    }

    /// Hadoop refuses a weight above 100 divided by the minimum percent.
    fn minimum_percent_up(&self) -> Lever {
        let now = self.rules(self.leaf()).minimum_percent;
        let higher = steps(1, 100).filter(|percent| *percent > now);
        let mut lever = self.lever(self.leaf(), now, higher, |queue, percent| {
            queue.minimum_user_limit_percent = Some(percent);
        });
        let mut queues_only = Run { queues: self.run.queues.clone(), ..Run::default() };
        queues_only.scheduler.clone_from(&self.run.scheduler);
        let valid = lever.partition_point(|rung| {
            rung.changes.iter().for_each(|change| change.apply(&mut queues_only));
            crate::scene::check_run(&queues_only).is_ok()
        });
        lever.truncate(valid);
        lever
    }

    fn weight_up(&self) -> Lever {
        let rules = self.rules(self.leaf());
        let user = &self.trace.users[self.trace.apps[self.app.index()].user.index()];
        let now = rules.weight_of(user);
        let allowed = steps(10, 10)
            .filter(|weight| *weight > now && *weight <= 100.0 / rules.minimum_percent);
        self.lever(self.leaf(), now, allowed, |queue, weight| {
            queue.user_weights.insert(user.clone(), weight);
        })
    }

    fn parallel_apps(&self) -> Vec<Lever> {
        let apps = self.trace.apps.len() as f32;
        let counts = |now: i32| {
            let near = steps(1, 100).map(move |more| now.max(0) as f32 + more);
            near.filter(move |count| *count < apps).chain((apps > now as f32).then_some(apps))
        };
        let of_queue = |queue: QueueId| {
            let now = self.rules(queue).max_parallel_apps?;
            Some(self.lever(queue, now as f32, counts(now), |queue, count| {
                queue.max_parallel_apps = Some(count as i32);
            }))
        };
        let global = self.run.scheduler.max_parallel_apps.map(|now| {
            let rung = |count: f32| Rung {
                changes: vec![Change::ParallelAppsEverywhere(count as i32)],
                ratio: count / now.max(1) as f32,
            };
            counts(now).map(rung).collect()
        });
        global.into_iter().chain(self.lineage(self.leaf()).filter_map(of_queue)).collect()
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

    fn percent_of_cluster(&self, amount: Amount) -> f32 {
        100.0 * amount.memory_mb as f32 / self.trace.cluster.memory_mb as f32
    }

    fn maximum(&self, queue: QueueId, percents: impl Iterator<Item = f32>) -> Lever {
        let is_absolute = matches!(self.rules(queue).capacity, Capacity::Absolute { .. });
        self.lever(queue, self.maximum_percent(queue), percents, |change, percent| {
            let Amount { memory_mb, vcores } =
                self.trace.cluster.map(|whole| (whole * percent as i64 + 99) / 100);
            let absolute = is_absolute.then_some(Capacity::Absolute { memory_mb, vcores });
            change.maximum_capacity = absolute.or(Some(Capacity::Percent(percent)));
        })
    }

    fn maximum_up(&self, queue: QueueId) -> Lever {
        let now = self.maximum_percent(queue);
        self.maximum(queue, steps(1, 100).filter(|percent| *percent > now))
    }

    /// Never below the queue's guarantee.
    fn maximum_down(&self, queue: QueueId) -> Lever {
        let (rules, now) = (self.rules(queue), self.maximum_percent(queue));
        let floor = match rules.capacity {
            Capacity::Percent(percent) => percent,
            Capacity::Weight(_) => now * rules.share / rules.maximum_share,
            Capacity::Absolute { .. } => self.percent_of_cluster(rules.guarantee),
        };
        self.maximum(queue, steps(1, 100).rev().filter(|percent| (floor..now).contains(percent)))
    }

    /// A percentage or an amount comes out of the largest sibling's.
    fn capacity_up(&self, queue: QueueId) -> Lever {
        let parent = self.trace.queues[queue.index()].parent.unwrap_or_default();
        let siblings =
            self.trace.queues[parent.index()].children.iter().filter(|other| **other != queue);
        let Some(&giver) = siblings.max_by_key(|other| self.rules(**other).guarantee.memory_mb)
        else {
            return Vec::new();
        };
        let moved = |ratio: f32, capacities: [Capacity; 2]| {
            let changes = [queue, giver].into_iter().zip(capacities);
            let set =
                |(queue, capacity)| self.change(queue, |change| change.capacity = Some(capacity));
            Rung { changes: changes.map(set).collect(), ratio }
        };
        match (self.rules(queue).capacity, self.rules(giver).capacity) {
            (Capacity::Weight(now), _) => {
                let higher = steps(1, 100).filter(|weight| *weight > now);
                self.lever(queue, now, higher, |queue, weight| {
                    queue.capacity = Some(Capacity::Weight(weight))
                })
            }
            (Capacity::Percent(now), Capacity::Percent(theirs)) => {
                let tidy = |percent: f32| Capacity::Percent((percent * 1e3).round() / 1e3);
                let amounts = steps(1, 100)
                    .filter(|more| *more < theirs && now + more <= self.maximum_percent(queue));
                amounts
                    .map(|more| moved((now + more) / now, [now + more, theirs - more].map(tidy)))
                    .collect()
            }
            (Capacity::Absolute { .. }, Capacity::Absolute { .. }) => {
                let [now, theirs] =
                    [queue, giver].map(|queue| self.rules(queue).absolute_capacity());
                let absolute =
                    |Amount { memory_mb, vcores }| Capacity::Absolute { memory_mb, vcores };
                let rung = |percent: i64| {
                    let more = theirs.map(|each| each * percent / 100);
                    let ratio = (now + more).memory_mb as f32 / now.memory_mb as f32;
                    moved(ratio, [now + more, theirs - more].map(absolute))
                };
                (1..100).map(rung).collect()
            }
            _ => Vec::new(),
        }
    }
}

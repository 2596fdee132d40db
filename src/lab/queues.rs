//! Reading and writing a queue's settings, in the tree or in the `Set` that overrides it.

use super::{Measure, QueueSetting};
use crate::scene::{Capacity, OrderingPolicy, Queue, QueueState, Run, Step};

/// A run's queues as they stand once some of its steps are done.
#[derive(Clone, Copy)]
pub struct InForce<'a> {
    pub run: &'a Run,
    pub steps_done: usize,
}

fn find<'a>(run: &'a Run, path: &str) -> Option<&'a Queue> {
    let mut names = path.split('.').skip(1);
    let child = |queues: &'a [Queue], name: &str| queues.iter().find(|queue| queue.name == name);
    let top = child(&run.queues, names.next()?)?;
    names.try_fold(top, |queue, name| child(&queue.queues, name))
}

fn parent_of(path: &str) -> Option<&str> {
    path.rsplit_once('.').map(|(parent, _)| parent)
}

fn changes_in(step: &Step) -> &[Queue] {
    if let Step::Set { queues } = step { queues } else { &[] }
}

impl<'a> InForce<'a> {
    /// All that configures the queue, latest first, with the index of its `Set` if it is in one.
    fn layers(self, path: &'a str) -> impl Iterator<Item = (Option<usize>, &'a Queue)> {
        let steps = self.run.steps[..self.steps_done].iter().enumerate().rev();
        let sets = steps.flat_map(move |(index, step)| {
            let changes = changes_in(step).iter().rev().filter(move |change| change.path == path);
            changes.map(move |change| (Some(index), change))
        });
        sets.chain(find(self.run, path).map(|queue| (None, queue)))
    }

    fn capacity(self, path: &'a str) -> Option<Capacity> {
        self.layers(path).find_map(|(_, queue)| queue.capacity)
    }

    /// The value as it is written, without defaults or inheritance.
    fn written(self, path: &'a str, setting: &QueueSetting) -> Option<f32> {
        self.layers(path).find_map(|(_, queue)| setting.get(queue))
    }

    /// The value that takes effect; `None` for a limit that is not set.
    pub fn read(self, path: &'a str, setting: &QueueSetting) -> Option<f32> {
        use QueueSetting::*;
        let inherited = || parent_of(path).and_then(|parent| self.read(parent, setting));
        let scheduler = &self.run.scheduler;
        self.written(path, setting).or_else(|| match setting {
            Capacity(_) | OrderingPolicy => Some(0.0),
            MaximumCapacity(measure) => (*measure == Measure::Percent).then_some(100.0),
            UserLimitFactor => Some(1.0),
            MinimumUserLimitPercent => Some(100.0),
            MaximumAmResourcePercent => scheduler.maximum_am_resource_percent.or(Some(0.1)),
            MaximumApplications => None,
            MaxParallelApps => scheduler.max_parallel_apps.map(|count| count as f32),
            State | DisablePreemption => inherited().or(Some(0.0)),
            UserWeight(_) => inherited().or(Some(1.0)),
        })
    }

    /// The settings that have an effect on the queue, in the panel's order, with the weights of
    /// `users` and of anyone who has one already.
    pub fn settings(self, path: &'a str, mut users: Vec<&'a str>) -> Vec<QueueSetting> {
        use QueueSetting::*;
        let Some(queue) = find(self.run, path) else { return Vec::new() };
        let (measures, maximum_measures): (&[_], &[_]) = match self.capacity(path) {
            Some(crate::scene::Capacity::Absolute { .. }) => {
                (&[Measure::Memory, Measure::Vcores], &[Measure::Memory, Measure::Vcores])
            }
            Some(crate::scene::Capacity::Weight(_)) => (&[Measure::Weight], &[Measure::Percent]),
            _ => (&[Measure::Percent], &[Measure::Percent]),
        };
        let is_leaf = queue.is_leaf();
        let mut all: Vec<_> = measures.iter().copied().map(Capacity).collect();
        if is_leaf {
            all.extend([UserLimitFactor, MinimumUserLimitPercent, MaximumAmResourcePercent]);
        }
        all.extend(maximum_measures.iter().copied().map(MaximumCapacity));
        users.extend(self.layers(path).flat_map(|(_, it)| it.user_weights.keys().map(|u| &**u)));
        users.sort_unstable();
        users.dedup();
        all.extend(users.into_iter().map(|user| UserWeight(user.to_owned())));
        all.push(MaxParallelApps);
        if is_leaf {
            all.extend([MaximumApplications, OrderingPolicy]);
        }
        all.extend([State, DisablePreemption]);
        all
    }

    /// The latest `Set` that gives any of these queues the setting.
    fn deciding_set(self, paths: &'a [String], setting: &QueueSetting) -> Option<usize> {
        let layers = paths.iter().flat_map(|path| self.layers(path));
        layers.filter(|(_, queue)| setting.get(queue).is_some()).filter_map(|(set, _)| set).max()
    }
}

/// Changes the value that is in force after `steps_done` steps: in the `Set` at index `set` if one
/// is given, or else wherever it was last written. `None` takes a limit away.
pub(super) fn write(
    run: &mut Run,
    script: &Run,
    (steps_done, set): (usize, Option<usize>),
    (path, setting): (&str, &QueueSetting),
    value: Option<f32>,
) {
    let is_shared = *setting == QueueSetting::Capacity(Measure::Percent);
    let paths = if is_shared { siblings(run, path) } else { vec![path.to_owned()] };
    let in_force = InForce { run, steps_done };
    let set = set.or_else(|| in_force.deciding_set(&paths, setting));
    let mut values: Vec<_> = paths.iter().map(|path| in_force.read(path, setting)).collect();
    let own = paths.iter().position(|sibling| sibling == path).unwrap_or(0);
    if is_shared {
        let percents: Vec<_> = values.iter().map(|value| value.unwrap_or(0.0)).collect();
        values = share_out(&percents, own, value.unwrap_or(0.0)).into_iter().map(Some).collect();
        complete_sets(run, set.map_or(0, |set| set + 1), &paths, setting);
    } else {
        values[own] = value;
    }
    let scripted = InForce { run: script, steps_done: 0 };
    for (path, mut value) in paths.iter().zip(values) {
        // Back at a default that the script leaves unsaid, the run equals the script again.
        let is_unsaid = set.is_none() && scripted.written(path, setting).is_none();
        if is_unsaid && unwritten_value(run, path, setting) == value {
            value = None;
        }
        write_one(run, set, path, setting, value);
    }
}

/// What the tree gives the queue when it does not have the setting itself.
fn unwritten_value(run: &mut Run, path: &str, setting: &QueueSetting) -> Option<f32> {
    write_one(run, None, path, setting, None);
    InForce { run, steps_done: 0 }.read(path, setting)
}

fn write_one(
    run: &mut Run,
    set: Option<usize>,
    path: &str,
    setting: &QueueSetting,
    value: Option<f32>,
) {
    let in_force = InForce { run, steps_done: set.map_or(0, |set| set + 1) };
    let absolute = match setting {
        QueueSetting::MaximumCapacity(_) => {
            let maximum = in_force.layers(path).find_map(|(_, queue)| queue.maximum_capacity);
            maximum
                .filter(|it| matches!(it, Capacity::Absolute { .. }))
                .or(Some(whole_cluster(run)))
        }
        _ => in_force.capacity(path),
    };
    let queue = match set.map(|set| &mut run.steps[set]) {
        Some(Step::Set { queues }) => {
            if !queues.iter().any(|change| change.path == path) {
                queues.push(Queue { path: path.to_owned(), ..Queue::default() });
            }
            queues.iter_mut().rfind(|change| change.path == path)
        }
        _ => run.queue_mut(path),
    };
    if let Some(queue) = queue {
        setting.put(queue, value, absolute);
    }
}

fn whole_cluster(run: &Run) -> Capacity {
    let total = |each: fn(&crate::scene::NodeGroup) -> u32| {
        run.cluster.nodes.iter().map(|group| i64::from(group.count) * i64::from(each(group))).sum()
    };
    Capacity::Absolute { memory_mb: total(|it| it.memory_mb), vcores: total(|it| it.vcores) }
}

/// The queue and those beside it whose capacities are percentages.
fn siblings(run: &Run, path: &str) -> Vec<String> {
    let parent = parent_of(path).unwrap_or("root");
    let queues = find(run, parent).map_or(&run.queues, |parent| &parent.queues);
    let is_percent = |queue: &&Queue| matches!(queue.capacity, None | Some(Capacity::Percent(_)));
    let paths = queues.iter().filter(is_percent).map(|queue| format!("{parent}.{}", queue.name));
    let paths: Vec<_> = paths.collect();
    if paths.iter().any(|sibling| sibling == path) { paths } else { vec![path.to_owned()] }
}

/// Makes each later `Set` that changes some of the capacities state them all, so that they still
/// sum to 100 whatever comes before it.
fn complete_sets(run: &mut Run, first_step: usize, paths: &[String], setting: &QueueSetting) {
    for set in first_step..run.steps.len() {
        let is_among = |change: &Queue| change.capacity.is_some() && paths.contains(&change.path);
        if changes_in(&run.steps[set]).iter().any(is_among) {
            for path in paths {
                let value = InForce { run, steps_done: set + 1 }.read(path, setting);
                write_one(run, Some(set), path, setting, value);
            }
        }
    }
}

/// Gives `percents[own]` a new value, and the others the rest of 100 in their old proportions.
fn share_out(percents: &[f32], own: usize, percent: f32) -> Vec<f32> {
    // Whole thousandths make the sum exact, and the saved figures short.
    const WHOLE: i64 = 100_000;
    if percents.len() == 1 {
        return vec![percent];
    }
    let thousandths = |percent: f32| (f64::from(percent) * 1000.0).round() as i64;
    let rest = (WHOLE - thousandths(percent)).max(0);
    let mut weights: Vec<_> = percents.iter().map(|percent| thousandths(*percent)).collect();
    weights[own] = 0;
    if weights.iter().all(|weight| *weight == 0) {
        weights.fill(1);
        weights[own] = 0;
    }
    let grain = if percents.len() <= 10 && rest % 100 == 0 { 100 } else { 1 };
    let total: i64 = weights.iter().sum();
    // Rounding the running sum spreads the error, where rounding each share would gather it.
    let (mut running, mut given) = (0, 0);
    let mut shares = Vec::new();
    for weight in weights {
        running += weight;
        let due = (rest / grain * running + total / 2) / total * grain;
        shares.push((due - given) as f32 / 1000.0);
        given = due;
    }
    shares[own] = percent;
    shares
}

impl Measure {
    fn of(self, capacity: Capacity) -> Option<f32> {
        match (self, capacity) {
            (Self::Percent, Capacity::Percent(value)) | (Self::Weight, Capacity::Weight(value)) => {
                Some(value)
            }
            (Self::Memory, Capacity::Absolute { memory_mb, .. }) => Some(memory_mb as f32),
            (Self::Vcores, Capacity::Absolute { vcores, .. }) => Some(vcores as f32),
            _ => None,
        }
    }

    /// `absolute` supplies the other half of an absolute amount.
    fn capacity(self, value: f32, absolute: Option<Capacity>) -> Capacity {
        let (memory_mb, vcores) = match absolute {
            Some(Capacity::Absolute { memory_mb, vcores }) => (memory_mb, vcores),
            _ => (0, 0),
        };
        match self {
            Self::Percent => Capacity::Percent(value),
            Self::Weight => Capacity::Weight(value),
            Self::Memory => Capacity::Absolute { memory_mb: value as i64, vcores },
            Self::Vcores => Capacity::Absolute { memory_mb, vcores: value as i64 },
        }
    }
}

impl QueueSetting {
    fn get(&self, queue: &Queue) -> Option<f32> {
        match self {
            Self::Capacity(measure) => measure.of(queue.capacity?),
            // Hadoop reads -1 as no maximum.
            Self::MaximumCapacity(measure) => {
                measure.of(queue.maximum_capacity?).map(|it| if it == -1.0 { 100.0 } else { it })
            }
            Self::UserLimitFactor => queue.user_limit_factor,
            Self::MinimumUserLimitPercent => queue.minimum_user_limit_percent,
            Self::MaximumAmResourcePercent => queue.maximum_am_resource_percent,
            Self::MaximumApplications => queue.maximum_applications.map(|count| count as f32),
            Self::MaxParallelApps => queue.max_parallel_apps.map(|count| count as f32),
            Self::OrderingPolicy => Some((queue.ordering_policy? == OrderingPolicy::Fair).into()),
            Self::State => Some((queue.state? == QueueState::Stopped).into()),
            Self::DisablePreemption => queue.disable_preemption.map(f32::from),
            Self::UserWeight(user) => queue.user_weights.get(user).copied(),
        }
    }

    fn put(&self, queue: &mut Queue, value: Option<f32>, absolute: Option<Capacity>) {
        let capacity = |measure: &Measure| value.map(|value| measure.capacity(value, absolute));
        let count = value.map(|value| value as i32);
        let choice = value.map(|value| usize::from(value != 0.0));
        match self {
            Self::Capacity(measure) => queue.capacity = capacity(measure),
            Self::MaximumCapacity(measure) => queue.maximum_capacity = capacity(measure),
            Self::UserLimitFactor => queue.user_limit_factor = value,
            Self::MinimumUserLimitPercent => queue.minimum_user_limit_percent = value,
            Self::MaximumAmResourcePercent => queue.maximum_am_resource_percent = value,
            Self::MaximumApplications => queue.maximum_applications = count,
            Self::MaxParallelApps => queue.max_parallel_apps = count,
            Self::OrderingPolicy => {
                queue.ordering_policy =
                    choice.map(|choice| [OrderingPolicy::Fifo, OrderingPolicy::Fair][choice]);
            }
            Self::State => {
                queue.state = choice.map(|it| [QueueState::Running, QueueState::Stopped][it]);
            }
            Self::DisablePreemption => queue.disable_preemption = choice.map(|choice| choice == 1),
            Self::UserWeight(user) => {
                queue.user_weights.remove(user);
                queue.user_weights.extend(value.map(|weight| (user.clone(), weight)));
            }
        }
    }
}

//! Reading and writing a queue's settings, in the tree or in the `Set` that overrides it.

use yarnscope_core::sorting::Sorting;

use yarnscope_core::scene::{
    Capacity, Dial, Form, Inherits, Measure, Queue, QueueSetting, Run, Scope, Step,
};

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

pub(super) fn changes_in(step: &Step) -> &[Queue] {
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

    fn capacity(self, path: &'a str, setting: QueueSetting, key: &str) -> Option<Capacity> {
        self.layers(path).find_map(|(_, queue)| setting.of(queue).capacity(key))
    }

    /// The value as it is written, without defaults or inheritance.
    fn written(self, path: &'a str, dial: &Dial) -> Option<f32> {
        self.layers(path).find_map(|(_, queue)| dial.get(queue))
    }

    /// The value that takes effect; `None` for a limit that is not set.
    pub fn read(self, path: &'a str, dial: &Dial) -> Option<f32> {
        let inherited = || match dial.setting.row().inherits {
            Inherits::Nothing => None,
            Inherits::Parent => self.read(parent_of(path)?, dial),
            Inherits::Scheduler(value_in) => value_in(&self.run.scheduler),
        };
        self.written(path, dial).or_else(inherited).or_else(|| dial.default())
    }

    /// The settings that have an effect on the queue, in the panel's order, with the weights of
    /// `users` and of anyone who has one already.
    pub fn settings(self, path: &'a str, users: Vec<&'a str>) -> Vec<Dial> {
        use QueueSetting::{MaximumAmResourcePercent, MinimumUserLimitPercent, UserLimitFactor};
        const MOST_TURNED: [QueueSetting; 4] = [
            QueueSetting::Capacity,
            UserLimitFactor,
            MinimumUserLimitPercent,
            MaximumAmResourcePercent,
        ];
        let Some(queue) = find(self.run, path) else { return Vec::new() };
        let others = QueueSetting::ALL.iter().filter(|setting| !MOST_TURNED.contains(setting));
        let mut dials = Vec::new();
        for &setting in MOST_TURNED.iter().chain(others) {
            if setting.row().scope == Scope::Leaf && !queue.is_leaf() {
                continue;
            }
            let mut keys = match setting {
                QueueSetting::UserWeight => users.clone(),
                _ if setting.row().is_keyed() => Vec::new(),
                _ => vec![""],
            };
            let written = self.layers(path).flat_map(|(_, layer)| setting.of(layer).texts());
            keys.extend(written.map(|(key, _)| key));
            keys.order();
            keys.dedup();
            for key in keys {
                let dial = |&measure| Dial { setting, key: key.into(), measure };
                dials.extend(self.measures(path, setting, key).iter().map(dial));
            }
        }
        dials
    }

    /// One for each control that the setting has.
    fn measures(
        self,
        path: &'a str,
        setting: QueueSetting,
        key: &str,
    ) -> &'static [Option<Measure>] {
        // Hadoop heeds a maximum only in the capacity's own mode.
        let is_maximum = setting == QueueSetting::MaximumCapacity;
        let deciding = if is_maximum { QueueSetting::Capacity } else { setting };
        match (setting.form(), self.capacity(path, deciding, key)) {
            (Form::Text, _) => &[],
            (Form::Capacity, Some(Capacity::Absolute { .. })) => {
                &[Some(Measure::Memory), Some(Measure::Vcores)]
            }
            (Form::Capacity, Some(Capacity::Weight(_))) if !is_maximum => &[Some(Measure::Weight)],
            (Form::Capacity, _) => &[Some(Measure::Percent)],
            _ => &[None],
        }
    }

    /// The latest `Set` that gives any of these queues the dial.
    fn deciding_set(self, paths: &'a [String], dial: &Dial) -> Option<usize> {
        let layers = paths.iter().flat_map(|path| self.layers(path));
        layers.filter(|(_, queue)| dial.get(queue).is_some()).filter_map(|(set, _)| set).max()
    }
}

/// Changes the value that is in force after `steps_done` steps: in the `Set` at index `set` if one
/// is given, or else wherever it was last written. `None` takes a limit away.
pub(super) fn write(
    run: &mut Run,
    script: &Run,
    (steps_done, set): (usize, Option<usize>),
    (path, dial): (&str, &Dial),
    value: Option<f32>,
) {
    let is_shared = *dial == QueueSetting::Capacity.into();
    let paths = if is_shared { siblings(run, path) } else { vec![path.to_owned()] };
    let in_force = InForce { run, steps_done };
    let set = set.or_else(|| in_force.deciding_set(&paths, dial));
    let mut values: Vec<_> = paths.iter().map(|path| in_force.read(path, dial)).collect();
    let own = paths.iter().position(|sibling| sibling == path).unwrap_or(0);
    if is_shared {
        let percents: Vec<_> = values.iter().map(|value| value.unwrap_or(0.0)).collect();
        values = share_out(&percents, own, value.unwrap_or(0.0)).into_iter().map(Some).collect();
        complete_sets(run, set.map_or(0, |set| set + 1), &paths, dial);
    } else {
        values[own] = value;
    }
    let scripted = InForce { run: script, steps_done: 0 };
    for (path, mut value) in paths.iter().zip(values) {
        // Back at a default that the script leaves unsaid, the run equals the script again.
        let is_unsaid = set.is_none() && scripted.written(path, dial).is_none();
        if is_unsaid && unwritten_value(run, path, dial) == value {
            value = None;
        }
        write_one(run, set, path, dial, value);
    }
}

/// What the tree gives the queue when it does not have the setting itself.
fn unwritten_value(run: &mut Run, path: &str, dial: &Dial) -> Option<f32> {
    write_one(run, None, path, dial, None);
    InForce { run, steps_done: 0 }.read(path, dial)
}

fn write_one(run: &mut Run, set: Option<usize>, path: &str, dial: &Dial, value: Option<f32>) {
    let in_force = InForce { run, steps_done: set.map_or(0, |set| set + 1) };
    let absolute = (in_force.capacity(path, dial.setting, &dial.key))
        .filter(|it| matches!(it, Capacity::Absolute { .. }))
        .or((dial.setting == QueueSetting::MaximumCapacity).then(|| whole_cluster(run)));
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
        dial.put(queue, value, absolute);
    }
}

fn whole_cluster(run: &Run) -> Capacity {
    let total = |each: fn(&yarnscope_core::scene::NodeGroup) -> u32| {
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
fn complete_sets(run: &mut Run, first_step: usize, paths: &[String], dial: &Dial) {
    for set in first_step..run.steps.len() {
        let is_among = |change: &Queue| change.capacity.is_some() && paths.contains(&change.path);
        if changes_in(&run.steps[set]).iter().any(is_among) {
            for path in paths {
                let value = InForce { run, steps_done: set + 1 }.read(path, dial);
                write_one(run, Some(set), path, dial, value);
            }
        }
    }
}

/// Gives `percents[own]` a new value, and the others the rest of 100 in their old proportions.
pub(super) fn share_out(percents: &[f32], own: usize, percent: f32) -> Vec<f32> {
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

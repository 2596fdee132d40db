//! Adding, splitting and removing queues. Each applies from the start of the run.

use std::collections::BTreeSet;

use yarnscope_core::scene::{Capacity, Queue, Run, Step};

use super::queues::{changes_in, share_out};

const NOTHING: Capacity = Capacity::Percent(0.0);

#[derive(Clone, Debug, PartialEq)]
pub enum Reshape {
    /// A sibling with Hadoop's defaults.
    Add { name: String },
    /// A sibling with the same settings, half of the capacity, and these users' apps.
    Split { name: String, users: Vec<String> },
    /// With all below it. Their apps go to the leaf at the path `heir`.
    Remove { heir: String },
}

impl Reshape {
    pub(super) fn apply(&self, run: &mut Run, path: &str) -> Option<()> {
        let (parent, own_name) = path.rsplit_once('.')?;
        let own = children(run, parent)?.iter().position(|queue| queue.name == own_name)?;
        // A new queue has no share of any labelled nodes.
        let labels =
            if matches!(self, Self::Add { .. }) { Vec::new() } else { labels_of(run, path) };
        let partitions = labels.iter().map(|label| Some(label.as_str())).chain([None]);
        let layers = partitions
            .map(|label| capacity_layers(run, parent, label))
            .collect::<Option<Vec<_>>>()?;
        match self {
            Self::Add { name } => {
                children(run, parent)?.push(Queue { name: name.clone(), ..Queue::default() });
            }
            Self::Split { name, users } => split(run, (parent, own), name, users)?,
            Self::Remove { heir } => remove(run, (parent, own), heir)?,
        }
        for mut layer in layers.into_iter().flatten() {
            self.share(&mut layer.capacities, own);
            layer.write(run, parent);
        }
        Some(())
    }

    /// Makes the siblings' capacities fit the new list of siblings.
    fn share(&self, capacities: &mut Vec<Capacity>, own: usize) {
        match (self, capacities[own]) {
            (Self::Add { .. }, Capacity::Percent(_)) => {
                capacities.push(NOTHING);
                let even = (1000.0 / capacities.len() as f32).round().max(1.0) / 10.0;
                let last = capacities.len() - 1;
                share_percents(capacities, last, even);
            }
            (Self::Add { .. }, weight @ Capacity::Weight(_)) => capacities.push(weight),
            (Self::Add { .. } | Self::Split { .. }, whole) => {
                let [kept, given] = halves(whole);
                capacities[own] = kept;
                capacities.push(given);
            }
            (Self::Remove { .. }, capacity) => {
                if matches!(capacity, Capacity::Percent(_)) {
                    share_percents(capacities, own, 0.0);
                }
                capacities.remove(own);
            }
        }
    }
}

fn children<'a>(run: &'a mut Run, parent: &str) -> Option<&'a mut Vec<Queue>> {
    if parent == "root" { Some(&mut run.queues) } else { Some(&mut run.queue_mut(parent)?.queues) }
}

fn paths_under(run: &mut Run, parent: &str) -> Option<Vec<String>> {
    Some(children(run, parent)?.iter().map(|queue| format!("{parent}.{}", queue.name)).collect())
}

/// The labels of which the queue has a share at any time.
fn labels_of(run: &Run, path: &str) -> Vec<String> {
    let in_tree =
        run.queues_by_path().into_iter().filter(|(other, _)| other == path).map(|(_, queue)| queue);
    let changes = run.steps.iter().flat_map(changes_in).filter(|change| change.path == path);
    let labels = in_tree.chain(changes).flat_map(|queue| queue.label_capacities.keys().cloned());
    Vec::from_iter(BTreeSet::from_iter(labels))
}

/// The capacities of a parent's children, in the tree or after one `Set`.
#[derive(Clone)]
struct Layer<'a> {
    /// The index of the step.
    set: Option<usize>,
    /// `None` for the nodes without a label.
    label: Option<&'a str>,
    capacities: Vec<Capacity>,
}

/// The tree's, and one for each `Set` that changes a capacity.
fn capacity_layers<'a>(
    run: &mut Run,
    parent: &str,
    label: Option<&'a str>,
) -> Option<Vec<Layer<'a>>> {
    let paths = paths_under(run, parent)?;
    let written = |queue: &Queue| {
        label.map_or(queue.capacity, |label| queue.label_capacities.get(label).copied())
    };
    let capacities =
        children(run, parent)?.iter().map(|queue| written(queue).unwrap_or(NOTHING)).collect();
    let mut layers = vec![Layer { set: None, label, capacities }];
    for (index, step) in run.steps.iter().enumerate() {
        let change_of = |change: &Queue| {
            Some((paths.iter().position(|path| *path == change.path)?, written(change)?))
        };
        let changes: Vec<_> = changes_in(step).iter().filter_map(change_of).collect();
        if !changes.is_empty() {
            let mut layer = Layer { set: Some(index), ..layers.last()?.clone() };
            changes
                .into_iter()
                .for_each(|(sibling, capacity)| layer.capacities[sibling] = capacity);
            layers.push(layer);
        }
    }
    Some(layers)
}

impl Layer<'_> {
    fn write(self, run: &mut Run, parent: &str) -> Option<()> {
        let paths = paths_under(run, parent)?;
        for (index, (path, capacity)) in paths.into_iter().zip(self.capacities).enumerate() {
            let queue = match self.set.map(|set| &mut run.steps[set]) {
                Some(Step::Set { queues }) => {
                    match queues.iter().rposition(|change| change.path == path) {
                        Some(change) => &mut queues[change],
                        None => queues.push_mut(Queue { path, ..Queue::default() }),
                    }
                }
                _ => &mut children(run, parent)?[index],
            };
            match self.label {
                None => queue.capacity = Some(capacity),
                Some(label)
                    if capacity == NOTHING && !queue.label_capacities.contains_key(label) => {}
                Some(label) => drop(queue.label_capacities.insert(label.into(), capacity)),
            }
        }
        Some(())
    }
}

fn share_percents(capacities: &mut Vec<Capacity>, own: usize, percent: f32) {
    let percent_of =
        |capacity: &Capacity| if let Capacity::Percent(it) = capacity { *it } else { 0.0 };
    let percents: Vec<f32> = capacities.iter().map(percent_of).collect();
    *capacities = share_out(&percents, own, percent).into_iter().map(Capacity::Percent).collect();
}

fn halves(whole: Capacity) -> [Capacity; 2] {
    match whole {
        Capacity::Percent(percent) => [Capacity::Percent(percent / 2.0); 2],
        Capacity::Weight(weight) => [Capacity::Weight(weight / 2.0); 2],
        Capacity::Absolute { memory_mb, vcores } => [
            Capacity::Absolute {
                memory_mb: memory_mb - memory_mb / 2,
                vcores: vcores - vcores / 2,
            },
            Capacity::Absolute { memory_mb: memory_mb / 2, vcores: vcores / 2 },
        ],
    }
}

/// An app names its queue by its path, or by the last part of that.
fn is_named(path: &str, name: &str) -> bool {
    path == name || path.rsplit('.').next() == Some(name)
}

fn split(run: &mut Run, (parent, own): (&str, usize), name: &str, users: &[String]) -> Option<()> {
    let siblings = children(run, parent)?;
    let (path, twin_path) =
        (format!("{parent}.{}", siblings[own].name), format!("{parent}.{name}"));
    siblings.push(Queue { name: name.into(), queues: Vec::new(), ..siblings[own].clone() });
    for step in &mut run.steps {
        match step {
            Step::Submit(submit)
                if is_named(&path, &submit.queue) && users.contains(&submit.user) =>
            {
                submit.queue = twin_path.clone();
            }
            Step::Set { queues } => {
                let own = queues.iter().filter(|change| change.path == path);
                let copies: Vec<_> =
                    own.map(|change| Queue { path: twin_path.clone(), ..change.clone() }).collect();
                queues.extend(copies);
            }
            _ => {}
        }
    }
    Some(())
}

fn remove(run: &mut Run, (parent, own): (&str, usize), heir: &str) -> Option<()> {
    let paths = |run: &Run| Vec::from_iter(run.queues_by_path().into_iter().map(|(path, _)| path));
    let mut gone = paths(run);
    children(run, parent)?.remove(own);
    let left = paths(run);
    gone.retain(|path| !left.contains(path));
    let names_any = |paths: &[String], name: &str| paths.iter().any(|path| is_named(path, name));
    for step in &mut run.steps {
        match step {
            Step::Submit(submit)
                if names_any(&gone, &submit.queue) && !names_any(&left, &submit.queue) =>
            {
                submit.queue = heir.into();
            }
            Step::Set { queues } => queues.retain(|change| !gone.contains(&change.path)),
            _ => {}
        }
    }
    Some(())
}

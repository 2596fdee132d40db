//! Each app as a `Submit` that finds it holding what it holds, and asking for what it asks.

use std::collections::{BTreeMap, HashMap};

use yarnscope_core::{
    error::{Problem, Result},
    policy::{Amount, Scale},
    scene::{Am, Calculator, Holding, Run, Standing, Submit, TaskGroup},
};

use super::packing::Packing;
use crate::evidence::{
    Resources,
    replies::{LiveApp, LiveNode},
};

const MAX_CONTAINERS: i64 = 1_000_000;
/// Of a task, where nothing says how many an app has.
const USUAL_TASK_MB: i64 = 2048;

/// The apps' steps, and the memory that found no room.
pub fn submissions(
    apps: &[LiveApp],
    nodes: &[LiveNode],
    run: &Run,
    scale: Scale,
) -> Result<(Vec<Submit>, i64)> {
    let most = [run.cluster.maximum_allocation_mb, run.cluster.maximum_allocation_vcores];
    let sizer = Sizer { scale, most: Amount::new(most[0].into(), most[1].into()) };
    let mut packing = Packing::new(nodes, scale);
    let by_name: HashMap<&String, usize> = (nodes.iter().zip(0..))
        .flat_map(|(node, index)| node.names.iter().map(move |name| (name, index)))
        .collect();
    let mut drafts: Vec<Draft> =
        apps.iter().map(|app| Draft::of(app, sizer, nodes, &by_name)).collect();
    // AMs whose nodes are known go first.
    for draft in &mut drafts {
        draft.am_node = draft.am_node.filter(|node| packing.put_on(*node, draft.am));
    }
    let mut homeless_mb = 0;
    for draft in drafts.iter_mut().filter(|it| it.app.has_am() && it.am_node.is_none()) {
        draft.am_node = packing.put_whole(&draft.am_label, draft.am);
        homeless_mb += if draft.am_node.is_none() { draft.am.memory_mb } else { 0 };
    }

    let mut tasks = Vec::new();
    for (index, draft) in drafts.iter().enumerate() {
        for (label, used) in &draft.app.used {
            let (all, count) = draft.tasks_on(label, used, sizer);
            if tasks.len() as i64 + count > MAX_CONTAINERS {
                let message = say!("steps-apps-hold-more", max_containers = MAX_CONTAINERS);
                return Err(Problem::new(message));
            }
            tasks.extend(sizer.split(all, count).map(|size| (size, label, index)));
        }
    }
    tasks.sort_by_key(|(size, ..)| (-size.memory_mb, -size.vcores));
    for (mut rest, label, index) in tasks {
        while rest.memory_mb > 0 {
            let Some((node, piece)) = packing.put(label, rest) else { break };
            let group = drafts[index].held.entry((label.clone(), -piece.memory_mb, piece.vcores));
            *group.or_default().entry(node).or_default() += 1;
            rest -= piece;
            rest.vcores = rest.vcores.max(scale.step.vcores);
        }
        homeless_mb += rest.memory_mb.max(0);
    }
    let submit = |draft: Draft| draft.into_submit(run, sizer, &mut packing);
    Ok((drafts.into_iter().map(submit).collect(), homeless_mb))
}

#[derive(Clone, Copy)]
struct Sizer {
    scale: Scale,
    /// The maximum allocation.
    most: Amount,
}

impl Sizer {
    /// As the scheduler would round it.
    fn container(self, size: Amount) -> Amount {
        self.scale.container_size(size.zip(self.scale.step, i64::max), self.most)
    }

    /// Into containers that differ by a step at most.
    fn split(self, all: Amount, count: i64) -> impl Iterator<Item = Amount> {
        (0..count).map(move |index| {
            let share = |all: i64, step: i64| {
                let steps = all / step;
                (steps / count + i64::from(index < steps % count)) * step
            };
            self.container(all.zip(self.scale.step, share))
        })
    }
}

struct Draft<'a> {
    app: &'a LiveApp,
    am: Amount,
    am_label: String,
    am_node: Option<usize>,
    /// How many on each node, by label and size, the largest first.
    held: BTreeMap<(String, i64, i64), BTreeMap<usize, u32>>,
}

impl<'a> Draft<'a> {
    fn of(
        app: &'a LiveApp,
        sizer: Sizer,
        nodes: &[LiveNode],
        by_name: &HashMap<&String, usize>,
    ) -> Self {
        let am_node =
            app.am_nodes.iter().find_map(|name| by_name.get(name)).filter(|_| app.has_am());
        let named = am_node.map(|node| &nodes[*node].label).or(app.am_label.as_ref());
        let named = named.cloned().unwrap_or_default();
        // An older reply has all of an app's use under one label, which may not be its AM's.
        let (am_label, used) = (app.used.get_key_value(&named).or(app.used.first_key_value()))
            .map_or((named.clone(), None), |(label, used)| (label.clone(), Some(used.amount())));
        let mean = used.map(|used| used.map(|all| all / app.containers.unwrap_or(1).max(1)));
        let am = app.am_size.as_ref().map(Resources::amount).or(mean).unwrap_or_default();
        Self {
            app,
            am: sizer.container(used.map_or(am, |used| am.min_each(used))),
            am_node: am_node.copied().filter(|_| am_label == named),
            am_label,
            held: BTreeMap::new(),
        }
    }

    /// What its tasks hold of one partition, and how many they are.
    fn tasks_on(&self, label: &str, used: &Resources, sizer: Sizer) -> (Amount, i64) {
        let step = sizer.scale.step;
        let all = used.amount() - if label == self.am_label { self.am } else { Amount::ZERO };
        if all.memory_mb < step.memory_mb {
            return (all, 0);
        }
        let everywhere_mb: i64 = self.app.used.values().map(Resources::memory_mb).sum();
        let part = all.memory_mb as f64 / (everywhere_mb - self.am.memory_mb).max(1) as f64;
        let by_vcores = Some(all.vcores / step.vcores).filter(|count| *count > 0);
        let count = match (self.app.containers, sizer.scale.calculator) {
            (Some(count), _) => ((count - 1) as f64 * part).round() as i64,
            // By memory alone each container has one vcore.
            (None, Calculator::Memory) => by_vcores.unwrap_or(all.memory_mb / USUAL_TASK_MB),
            (None, _) => (all.memory_mb / USUAL_TASK_MB).min(by_vcores.unwrap_or(1)),
        };
        let fewest = (all.memory_mb + sizer.most.memory_mb - 1) / sizer.most.memory_mb;
        (all, count.max(fewest).min(all.memory_mb / step.memory_mb))
    }

    fn into_submit(self, run: &Run, sizer: Sizer, packing: &mut Packing) -> Submit {
        let Self { app, am, am_label, am_node, held } = self;
        let holding = |group: usize, node: usize, count| Holding {
            group: group as u32,
            node: node as u32 + 1,
            count,
        };
        let has_labels = run.cluster.nodes.iter().any(|group| group.label.is_some());
        let group = |size: Amount, count: i64, label: &str| TaskGroup {
            count: count as u32,
            memory_mb: size.memory_mb as u32,
            vcores: size.vcores as u32,
            label: (has_labels || !label.is_empty()).then(|| label.into()),
            ..TaskGroup::default()
        };
        let mut holds = Vec::from_iter(am_node.map(|node| holding(0, node, 1)));
        let mut tasks = Vec::new();
        for ((label, minus_mb, vcores), nodes) in held {
            let count: u32 = nodes.values().sum();
            let label = if is_borrowed(app, run, &label) { "" } else { &label };
            tasks.push(group(Amount::new(-minus_mb, vcores), count.into(), label));
            holds.extend(nodes.into_iter().map(|(node, count)| holding(tasks.len(), node, count)));
        }
        let (mut reserves, mut reserved) = (Vec::new(), app.reserved.clone());
        let mut reserve = |group: usize, label: &str, size: Amount| {
            let Some(left) = reserved.get_mut(label) else { return };
            let count = left.memory_mb() / size.memory_mb;
            *left = Resources::of_memory(left.memory_mb() - count * size.memory_mb);
            let nodes = (0..count).map_while(|_| packing.reserve(label, size));
            reserves.extend(nodes.map(|node| holding(group, node, 1)));
        };
        if !app.has_am() {
            reserve(0, &am_label, am);
        }
        for ask in &app.asks {
            let (size, label) =
                (sizer.container(ask.size.amount()), ask.label.as_deref().unwrap_or(""));
            tasks.push(group(size, ask.count, label));
            reserve(tasks.len(), label, size);
        }
        Submit {
            app: app.id.clone(),
            user: if app.user.is_empty() { "others".into() } else { app.user.clone() },
            queue: app.queue.clone(),
            am: Am {
                memory_mb: am.memory_mb as u32,
                vcores: am.vcores as u32,
                label: Some(am_label).filter(|label| !label.is_empty()),
                ..Am::default()
            },
            tasks,
            priority: app.priority,
            keep_containers: false,
            seen: None,
            framework: app.framework,
            standing: Some(Standing {
                activated: app.is_activated == Some(true) && holds.is_empty(),
                holds,
                reserves,
            }),
        }
    }
}

/// Whether the app's tasks on a shared label's nodes came there without naming it.
fn is_borrowed(app: &LiveApp, run: &Run, label: &str) -> bool {
    run.cluster.labels.iter().any(|it| it.name == label && !it.exclusive)
        && app.task_label.as_deref() != Some(label)
        && app.asks.iter().all(|ask| ask.label.as_deref() != Some(label))
}

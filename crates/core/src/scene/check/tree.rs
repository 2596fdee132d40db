//! The queue tree, with Hadoop's rules for loading it.

use std::collections::{BTreeMap, HashMap};

use super::{
    Checked, Flaw, check_name,
    settings::{check_sense, check_settings},
};
use crate::scene::{
    Calculator, Capacity, Key, Queue, QueueState, Run,
    limits::{MAX_DEPTH, MAX_QUEUES},
};

/// How far from 1 Hadoop lets the siblings' fractions add up.
pub const PRECISION: f32 = 0.0005;

pub struct Tree {
    /// Depth first; root is first.
    pub members: Vec<Member>,
    pub by_path: HashMap<String, usize>,
    calculator: Calculator,
    /// The cluster's, in MB and vcores.
    maximum_allocation: [u32; 2],
}

pub struct Member {
    pub path: String,
    /// Without its children.
    pub settings: Queue,
    pub children: Vec<usize>,
    parent: Option<usize>,
    /// From the run down to this queue.
    keys: Vec<Key>,
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Percent,
    Weight,
    Absolute,
}

impl Tree {
    pub fn of(run: &Run) -> Checked<Self> {
        let root = Member {
            path: "root".into(),
            settings: Queue {
                name: "root".into(),
                auto_create: run.scheduler.placement.root_auto_create.clone(),
                ..Queue::default()
            },
            children: Vec::new(),
            parent: None,
            keys: Vec::new(),
        };
        let mut tree = Self {
            members: vec![root],
            by_path: HashMap::from([("root".into(), 0)]),
            calculator: run.scheduler.resource_calculator.unwrap_or_default(),
            maximum_allocation: [
                run.cluster.maximum_allocation_mb,
                run.cluster.maximum_allocation_vcores,
            ],
        };
        tree.add_children(0, &run.queues)?;
        tree.check().map_err(|(member, flaw)| tree.place(member, flaw))?;
        Ok(tree)
    }

    fn add_children(&mut self, parent: usize, queues: &[Queue]) -> Checked {
        for (position, queue) in queues.iter().enumerate() {
            let path = format!("{}.{}", self.members[parent].path, queue.name);
            self.check_newcomer(parent, &path, queue)
                .map_err(|flaw| self.place(parent, flaw.in_item("queues", position)))?;
            let index = self.members.len();
            let mut settings = Queue { name: queue.name.clone(), ..Queue::default() };
            settings.apply(queue);
            settings.auto_create_children = queue.auto_create_children;
            settings.auto_create = queue.auto_create.clone();
            let keys =
                [&self.members[parent].keys[..], &["queues".into(), position.into()]].concat();
            self.by_path.insert(path.clone(), index);
            self.members[parent].children.push(index);
            let parent = Some(parent);
            self.members.push(Member { path, settings, children: Vec::new(), parent, keys });
            self.add_children(index, &queue.queues)?;
        }
        Ok(())
    }

    fn check_newcomer(&self, parent: usize, path: &str, queue: &Queue) -> Checked {
        let name = &queue.name;
        if !queue.path.is_empty() {
            refuse!(["path"], "tree-queue-tree-name");
        }
        check_name("name", name)?;
        if name.contains(['.', ',']) || name.contains("${") {
            refuse!(["name"], "tree-queue-name-cannot", name);
        }
        if self.by_path.contains_key(path) {
            refuse!(["name"], "tree-there-two-queues", path);
        }
        if self.ancestry(parent).count() > MAX_DEPTH {
            refuse!(["name"], "tree-queues-nested-past", max_depth = MAX_DEPTH);
        }
        if self.members.len() > MAX_QUEUES {
            refuse!(["name"], "tree-there-more-than", max_queues = MAX_QUEUES);
        }
        check_settings(path, queue)
    }

    pub fn place(&self, member: usize, flaw: Flaw) -> Flaw {
        Flaw { keys: [&self.members[member].keys[..], &flaw.keys].concat(), ..flaw }
    }

    /// A member, its parent, and so on up to root.
    pub fn ancestry(&self, member: usize) -> impl Iterator<Item = &Member> {
        std::iter::successors(Some(&self.members[member]), |member| {
            Some(&self.members[member.parent?])
        })
    }

    /// The rules that tie settings to one another. An error names the member at fault.
    pub fn check(&self) -> Result<(), (usize, Flaw)> {
        (0..self.members.len()).try_for_each(|member| {
            (self.check_state(member))
                .and_then(|()| self.check_absolute_maximum(member))
                .and_then(|()| {
                    self.check_maximum_allocation(
                        &self.members[member].path,
                        &self.members[member].settings,
                    )
                })
                .and_then(|()| super::labels::check_member(self, member))
                .and_then(|()| match self.members[member].children[..] {
                    [] if !self.members[member].settings.is_leaf() => Ok(()),
                    [] => self.check_user_weights(member),
                    _ => self.check_children(member),
                })
                .map_err(|flaw| (member, flaw))
        })
    }

    fn check_state(&self, member: usize) -> Checked {
        let Member { path, settings, .. } = &self.members[member];
        let is_stopped = |above: &&Member| above.settings.state == Some(QueueState::Stopped);
        if settings.state == Some(QueueState::Running)
            && let Some(Member { path: stopped, .. }) = self.ancestry(member).find(is_stopped)
        {
            refuse!(["state"], "tree-cannot-running-while", path, stopped);
        }
        Ok(())
    }

    pub fn check_maximum_allocation(&self, path: &str, queue: &Queue) -> Checked {
        let fields = ["maximum_allocation_mb", "maximum_allocation_vcores"];
        let own = [queue.maximum_allocation_mb, queue.maximum_allocation_vcores];
        for ((field, own), most) in fields.into_iter().zip(own).zip(self.maximum_allocation) {
            match own {
                None | Some(-1) => {}
                Some(own @ ..=0) => refuse!([field], "tree-must-at-least", field, own),
                Some(own) if own as u32 > most => {
                    refuse!([field], "tree-maximum-allocation-above", own, path, most)
                }
                Some(_) => {}
            }
        }
        Ok(())
    }

    /// What one container of the queue may have, in MB and vcores.
    pub fn maximum_allocation(&self, member: usize) -> [u32; 2] {
        let nearest = |own: fn(&Queue) -> Option<i32>| {
            self.ancestry(member).find_map(|it| u32::try_from(own(&it.settings)?).ok())
        };
        [
            nearest(|queue| queue.maximum_allocation_mb).unwrap_or(self.maximum_allocation[0]),
            nearest(|queue| queue.maximum_allocation_vcores).unwrap_or(self.maximum_allocation[1]),
        ]
    }

    fn check_user_weights(&self, leaf: usize) -> Checked {
        let Member { path, settings, .. } = &self.members[leaf];
        let percent = settings.minimum_user_limit_percent.unwrap_or(100.0).min(100.0);
        let most = 100.0 / percent;
        let mut weights = BTreeMap::new();
        for (user, weight) in self.ancestry(leaf).flat_map(|member| &member.settings.user_weights) {
            weights.entry(user.as_str()).or_insert(*weight);
        }
        match weights.into_iter().find(|(_, weight)| *weight > most) {
            Some((user, weight)) => Err(flaw!(
                ["user_weights", user],
                "tree-weight-above-which",
                weight,
                user,
                path,
                most,
                percent
            )
            .with(|problem| problem.help(said!("tree-lower-weight-queues")))),
            None => Ok(()),
        }
    }

    /// A queue with an absolute capacity and no maximum of its own takes its parent's.
    fn absolute_maximum(&self, member: usize) -> Option<[i64; 2]> {
        let Member { settings, parent, .. } = &self.members[member];
        absolute(settings.maximum_capacity)
            .or_else(|| absolute(settings.capacity).and_then(|_| self.absolute_maximum((*parent)?)))
    }

    fn check_absolute_maximum(&self, member: usize) -> Checked {
        let Member { path, settings, parent, .. } = &self.members[member];
        let Some(maximum) = self.absolute_maximum(member) else { return Ok(()) };
        let shown = show(maximum);
        if let Some(above) = parent.and_then(|parent| self.absolute_maximum(parent))
            && self.exceeds(maximum, above)
        {
            let above = show(above);
            refuse!(["maximum_capacity"], "tree-maximum-capacity-above", shown, path, above);
        }
        match absolute(settings.capacity) {
            Some(capacity) if self.exceeds(capacity, maximum) => refuse!(
                ["maximum_capacity"],
                "tree-maximum-capacity-below",
                shown,
                path,
                capacity = show(capacity)
            ),
            _ => Ok(()),
        }
    }

    /// Hadoop loads queues before it has nodes, when no resource is dominant.
    fn exceeds(&self, left: [i64; 2], right: [i64; 2]) -> bool {
        match self.calculator {
            Calculator::Memory => left[0] > right[0],
            Calculator::Dominant => left != right && left[0] >= right[0] && left[1] >= right[1],
        }
    }

    fn check_children(&self, parent: usize) -> Checked {
        let Member { path, settings, children, .. } = &self.members[parent];
        let capacities = || children.iter().map(|child| self.members[*child].settings.capacity);
        let own = if parent == 0 { Some(Capacity::Percent(100.0)) } else { settings.capacity };
        let (Some(mode), Some(own_mode)) = (mode_of(capacities()), mode_of([own].into_iter()))
        else {
            refuse!(["queues"], "tree-children-mix-capacity", path);
        };
        if parent != 0 && (mode == Mode::Absolute) != (own_mode == Mode::Absolute) {
            refuse!(["queues"], "tree-children-must-all", path);
        }
        if let Some(own) = absolute(own) {
            let sum = (capacities().filter_map(absolute))
                .fold([0, 0], |sum, child| [sum[0] + child[0], sum[1] + child[1]]);
            if self.exceeds(sum, own) {
                let (sum, own) = (show(sum), show(own));
                refuse!(["queues"], "tree-children-sum-above", path, sum, own);
            }
        }
        if mode != Mode::Percent {
            return Ok(());
        }
        let sum: f32 = capacities().map(fraction).sum();
        let (is_whole, is_zero) = ((1.0 - sum).abs() <= PRECISION, sum <= PRECISION);
        let own_fraction = (own_mode == Mode::Percent).then(|| fraction(own));
        if is_whole && own_fraction == Some(0.0) {
            refuse!(["capacity"], "tree-capacity-0-children", path);
        }
        if is_whole || is_zero && own_fraction.is_none_or(|own| own <= PRECISION) {
            return Ok(());
        }
        let percent = (f64::from(sum) * 1e5).round() / 1e3;
        let flaw = flaw!(["queues"], "tree-capacities-children-sum", path, percent);
        Err(flaw.with(|problem| problem.help(self.list_capacities(children))))
    }

    fn list_capacities(&self, members: &[usize]) -> String {
        const MOST_LISTED: usize = 20;
        let entry = |member: &usize| match &self.members[*member].settings {
            Queue { name, capacity: Some(capacity), .. } => say!("tree-has", name, capacity),
            Queue { name, .. } => say!("tree-none", name),
        };
        let listed: Vec<String> = members.iter().take(MOST_LISTED).map(entry).collect();
        listed.join(", ") + if members.len() > MOST_LISTED { ", ..." } else { "" }
    }

    pub fn warnings(&self) -> Vec<Flaw> {
        const MOST_REPORTED: usize = 10;
        let doubts = self.members.iter().enumerate().filter_map(|(index, member)| {
            let flaw = check_sense(&member.path, &member.settings).err()?;
            Some(self.place(index, flaw.with(|problem| problem.warning())))
        });
        doubts.take(MOST_REPORTED).collect()
    }
}

/// `None` for a mix. Like Hadoop, this overlooks a percentage that an absolute capacity follows.
fn mode_of(capacities: impl Iterator<Item = Option<Capacity>>) -> Option<Mode> {
    let (mut has_percent, mut has_weight, mut has_absolute) = (false, false, false);
    for capacity in capacities.flatten() {
        match capacity {
            Capacity::Percent(percent) => has_percent |= percent > 0.0,
            Capacity::Weight(_) => has_weight = true,
            Capacity::Absolute { .. } => (has_absolute, has_percent) = (true, false),
        }
    }
    match (has_percent, has_weight, has_absolute) {
        (_, false, false) => Some(Mode::Percent),
        (false, true, false) => Some(Mode::Weight),
        (false, false, true) => Some(Mode::Absolute),
        _ => None,
    }
}

fn fraction(capacity: Option<Capacity>) -> f32 {
    if let Some(Capacity::Percent(percent)) = capacity { percent / 100.0 } else { 0.0 }
}

/// Memory and vcores. To Hadoop, resources without memory are not set at all.
fn absolute(capacity: Option<Capacity>) -> Option<[i64; 2]> {
    match capacity? {
        Capacity::Absolute { memory_mb: memory_mb @ 1.., vcores } => Some([memory_mb, vcores]),
        _ => None,
    }
}

fn show([memory_mb, vcores]: [i64; 2]) -> Capacity {
    Capacity::Absolute { memory_mb, vcores }
}

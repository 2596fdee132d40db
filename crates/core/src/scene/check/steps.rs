//! Checks of the steps, each against the state that the earlier ones leave.

use std::collections::{HashMap, HashSet};

use super::{
    Checked, Flaw, check_name, check_range, cluster::check_nodes, labels, settings::check_settings,
    standing, tree::Tree,
};
use crate::scene::{Cluster, NodeGroup, Queue, Run, Step, Submit, TaskGroup, limits::*};

struct Checker<'a> {
    cluster: &'a Cluster,
    /// The most memory and the most vcores that any node has.
    largest_node: Option<(u32, u32)>,
    tree: Tree,
    by_name: HashMap<String, Vec<usize>>,
    apps: HashSet<&'a str>,
    tasks: u64,
    clock_ms: u64,
    refreshes: usize,
    labels: Vec<String>,
    has_rules: bool,
    creates_queues: bool,
    /// How many nodes have joined, and which of them are lost.
    nodes: u64,
    lost: HashSet<u32>,
}

pub fn check(run: &Run, tree: Tree) -> Checked {
    let mut by_name: HashMap<String, Vec<usize>> = HashMap::new();
    for (index, member) in tree.members.iter().enumerate() {
        by_name.entry(member.settings.name.clone()).or_default().push(index);
    }
    let added = run.steps.iter().filter_map(|step| match step {
        Step::AddNodes(group) => Some(group),
        _ => None,
    });
    let sizes = run.cluster.nodes.iter().chain(added).filter(|group| group.count > 0);
    let mut checker = Checker {
        cluster: &run.cluster,
        largest_node: (sizes.map(|group| (group.memory_mb, group.vcores)))
            .reduce(|most, size| (most.0.max(size.0), most.1.max(size.1))),
        labels: run.labels().into_iter().map(|label| label.name).collect(),
        has_rules: !run.scheduler.placement.rules.is_empty(),
        creates_queues: tree.members.iter().any(|member| member.settings.auto_create.is_some()),
        nodes: run.cluster.nodes.iter().map(|group| u64::from(group.count)).sum(),
        lost: HashSet::new(),
        tree,
        by_name,
        apps: HashSet::new(),
        tasks: 0,
        clock_ms: 0,
        refreshes: 0,
    };
    if run.queues.is_empty() && run.steps.is_empty() {
        refuse!([], "steps-there-nothing-play");
    }
    for (index, step) in run.steps.iter().enumerate().filter(|(_, step)| !step.only_tells()) {
        if run.queues.is_empty() {
            refuse!(["steps", index], "steps-step-needs-queues");
        }
        checker.step(run, step).map_err(|flaw| flaw.in_item("steps", index))?;
    }
    Ok(())
}

impl<'a> Checker<'a> {
    fn step(&mut self, run: &Run, step: &'a Step) -> Checked {
        match step {
            Step::Submit(submit) => self.submit(submit),
            Step::Repeat(_) => refuse!([], "repeat-only-in-files"),
            Step::Wait { ms } => self.wait(*ms),
            Step::Set { queues } => self.set(queues),
            Step::FailAm { app } | Step::Kill { app } if !self.apps.contains(app.as_str()) => {
                Err(unknown_app(run, app))
            }
            Step::AddNodes(group) => self.add_nodes(group),
            Step::LoseNode { node } => self.lose_node(*node),
            Step::Offered(_) => self.count_refreshes(1),
            _ => Ok(()),
        }
    }

    fn add_nodes(&mut self, group: &NodeGroup) -> Checked {
        check_range("count", group.count, 1, u32::MAX)?;
        self.nodes += u64::from(group.count);
        check_nodes(self.cluster, group, self.nodes)?;
        self.count_refreshes(group.count as usize)
    }

    fn lose_node(&mut self, node: u32) -> Checked {
        if node == 0 || u64::from(node) > self.nodes {
            refuse!(["node"], "steps-there-no-node", node, nodes = self.nodes);
        }
        if !self.lost.insert(node) {
            refuse!(["node"], "steps-node-already-lost", node);
        }
        self.count_refreshes(1)
    }

    fn count_refreshes(&mut self, count: usize) -> Checked {
        self.refreshes += count * self.tree.members.len() * (1 + self.labels.len());
        if self.refreshes > MAX_QUEUE_REFRESHES {
            refuse!([], "steps-set-steps-changes", max_queue_refreshes = MAX_QUEUE_REFRESHES);
        }
        Ok(())
    }

    fn check_label(&self, label: Option<&str>) -> Checked {
        match label {
            Some(label) if !label.is_empty() && !self.labels.iter().any(|known| known == label) => {
                Err(flaw!(["label"], "steps-unknown-label", label)
                    .with(|problem| problem.suggest(label, self.labels.iter().map(String::as_str))))
            }
            _ => Ok(()),
        }
    }

    /// What the app's queue, where that is known, would refuse its AM.
    fn check_against_queue(&self, group: &TaskGroup, leaf: usize) -> Checked {
        let path = &self.tree.members[leaf].path;
        let sizes = [("memory_mb", "MB", group.memory_mb), ("vcores", "vcores", group.vcores)];
        for ((field, unit, size), most) in sizes.into_iter().zip(self.tree.maximum_allocation(leaf))
        {
            if size > most {
                refuse!([field], "steps-task-above-maximum", size, unit, path, most);
            }
        }
        match (&group.label, labels::access(&self.tree, leaf)) {
            (Some(label), Some(labels)) if !label.is_empty() && !labels.contains(label) => {
                refuse!(["label"], "steps-label-not-among", label, path)
            }
            _ => Ok(()),
        }
    }

    fn wait(&mut self, ms: u64) -> Checked {
        if ms == 0 {
            refuse!(["ms"], "steps-ms-must-above");
        }
        self.clock_ms = self.clock_ms.saturating_add(ms);
        if self.clock_ms > MAX_DURATION_MS {
            refuse!(["ms"], "steps-runs-duration-passes", max_days = MAX_DAYS);
        }
        Ok(())
    }

    fn submit(&mut self, submit: &'a Submit) -> Checked {
        let app = &submit.app;
        check_name("app", app)?;
        check_name("user", &submit.user)?;
        if !self.apps.insert(app) {
            refuse!(["app"], "steps-there-already-app", app);
        }
        if self.apps.len() > MAX_APPS {
            refuse!([], "steps-there-more-than", max_apps = MAX_APPS);
        }
        // Hadoop rejects an app that the rules leave without a leaf, which is no fault of the scene.
        let may_be_created = self.creates_queues
            && submit.queue.contains('.')
            && !self.tree.by_path.contains_key(&submit.queue);
        let leaf = match self.has_rules && submit.standing.is_none() || may_be_created {
            true => check_name("queue", &submit.queue).map(|()| None)?,
            false => Some(self.check_leaf(&submit.queue)?),
        };
        check_range("memory_mb", submit.am.memory_mb, 1, MAX_MEMORY_MB)
            .and_then(|()| check_range("vcores", submit.am.vcores, 1, MAX_VCORES))
            .and_then(|()| check_range("run_ms", submit.am.run_ms.unwrap_or(0), 0, MAX_DURATION_MS))
            .and_then(|()| check_range("linger_ms", submit.am.linger_ms, 0, MAX_DURATION_MS))
            .and_then(|()| self.check_label(submit.am.label.as_deref()))
            .map_err(|flaw| flaw.within("am"))?;
        standing::check(submit).map_err(|flaw| flaw.within("standing"))?;
        check_seen(submit).map_err(|flaw| flaw.within("seen"))?;
        (submit.tasks.iter().enumerate()).try_for_each(|(index, group)| {
            self.add_tasks(group)
                .and_then(|()| self.check_label(group.label.as_deref()))
                .and_then(|()| leaf.map_or(Ok(()), |leaf| self.check_against_queue(group, leaf)))
                .and_then(|()| check_phase(group, index))
                .map_err(|flaw| flaw.in_item("tasks", index))
        })
    }

    fn check_leaf(&self, queue: &str) -> Checked<usize> {
        let members = &self.tree.members;
        let named = self.by_name.get(queue).map_or(&[][..], Vec::as_slice);
        let paths = |some: &[usize]| {
            let paths: Vec<&str> =
                some.iter().take(8).map(|index| &*members[*index].path).collect();
            say!("steps-name-one", paths = paths.join(", "))
        };
        let index = match (self.tree.by_path.get(queue), named) {
            (Some(index), _) | (None, [index]) => *index,
            (None, []) => {
                let leaves = members.iter().filter(|member| member.children.is_empty());
                let is_path = queue.contains('.');
                let names =
                    leaves.map(|leaf| if is_path { &*leaf.path } else { &leaf.settings.name });
                return Err(flaw!(["queue"], "steps-unknown-queue", queue)
                    .with(|problem| problem.suggest(queue, names)));
            }
            (None, several) => {
                return Err(flaw!(["queue"], "steps-queue-name-ambiguous", queue)
                    .with(|problem| problem.help(paths(several))));
            }
        };
        let member = &members[index];
        if member.children.is_empty() {
            if !member.settings.is_leaf() {
                refuse!(["queue"], "steps-parent-auto-created", queue);
            }
            return Ok(index);
        }
        Err(flaw!(["queue"], "steps-parent-queue-only", queue)
            .with(|problem| problem.help(paths(&member.children))))
    }

    fn add_tasks(&mut self, group: &TaskGroup) -> Checked {
        self.tasks += u64::from(group.count);
        if self.tasks > MAX_TASKS {
            refuse!(["count"], "steps-apps-ask-more", max_tasks = MAX_TASKS);
        }
        check_range("count", group.count, 1, u32::MAX)?;
        // A task may outlast any run, but the time of its end must not overflow.
        check_range("run_ms", group.run_ms.unwrap_or(0), 0, 1 << 50)?;
        check_range("work_ms", group.work_ms.unwrap_or(0), 0, 1 << 50)?;
        check_range("delay_ms", group.delay_ms, 0, MAX_DURATION_MS)?;
        let longest_ms = group.runs_ms.iter().copied().max();
        check_range("runs_ms", longest_ms.unwrap_or(0), 0, MAX_DURATION_MS)?;
        let (node_mb, node_vcores) = self.largest_node.unwrap_or((MAX_MEMORY_MB, MAX_VCORES));
        let sizes = [
            ("memory_mb", "MB", group.memory_mb, self.cluster.maximum_allocation_mb, node_mb),
            ("vcores", "vcores", group.vcores, self.cluster.maximum_allocation_vcores, node_vcores),
        ];
        for (field, unit, size, maximum, node) in sizes {
            check_range(field, size, 1, u32::MAX)?;
            if size > maximum {
                let setting = format!("maximum_allocation_{}", unit.to_ascii_lowercase());
                return Err(flaw!(
                    [field],
                    "steps-task-above-maximum-allocation",
                    size,
                    unit,
                    maximum
                )
                .with(|problem| problem.help(say!("steps-ask-less-raise", setting))));
            }
            if size > node {
                refuse!([field], "steps-task-above-maximum-allocation-which", size, unit, node);
            }
        }
        Ok(())
    }

    fn set(&mut self, changes: &[Queue]) -> Checked {
        self.count_refreshes(1)?;
        let touches_sizes = changes
            .iter()
            .any(|it| it.maximum_allocation_mb.or(it.maximum_allocation_vcores).is_some());
        let leaves = (0..self.tree.members.len())
            .filter(|&it| touches_sizes && self.tree.members[it].children.is_empty());
        let before: Vec<_> =
            leaves.map(|leaf| (leaf, self.tree.maximum_allocation(leaf))).collect();
        for (index, change) in changes.iter().enumerate() {
            self.change(change).map_err(|flaw| flaw.in_item("queues", index))?;
        }
        for (leaf, old) in before {
            let (path, new) = (&self.tree.members[leaf].path, self.tree.maximum_allocation(leaf));
            if new[0] < old[0] || new[1] < old[1] {
                refuse!(["queues"], "steps-hadoop-would-refuse", path);
            }
        }
        self.tree.check().map_err(|(member, mut flaw)| {
            flaw.problem.message.insert_str(0, said!("steps-hadoop-would-refuse-set"));
            let path = &self.tree.members[member].path;
            match changes.iter().position(|change| change.path == *path) {
                Some(index) => flaw.in_item("queues", index),
                None => Flaw { keys: vec!["queues".into()], ..flaw },
            }
        })
    }

    fn change(&mut self, change: &Queue) -> Checked {
        let path = &change.path;
        if !change.name.is_empty() || path.is_empty() {
            refuse!(["name"], "steps-set-names-each");
        }
        if !change.is_leaf() {
            refuse!(["queues"], "steps-set-cannot-add");
        }
        let Some(index) = self.tree.by_path.get(path) else {
            let members = &self.tree.members;
            let named = self.by_name.get(path).map(|named| &members[named[0]].path);
            let paths = members.iter().map(|member| &*member.path);
            return Err(flaw!(["path"], "steps-unknown-queue-path", path)
                .with(|problem| problem.suggest(named.unwrap_or(path), paths)));
        };
        if *index == 0 && change.capacity.or(change.maximum_capacity).is_some() {
            refuse!(["path"], "steps-root-always-whole");
        }
        check_settings(path, change)?;
        self.tree.members[*index].settings.apply(change);
        Ok(())
    }
}

fn check_seen(submit: &Submit) -> Checked {
    let Some(seen) = &submit.seen else { return Ok(()) };
    check_range("before_ms", seen.before_ms, 0, 1 << 50)?;
    check_range("until_ms", seen.until_ms, 0, 1 << 50)?;
    check_range("used_mb_s", seen.used_mb_s.max(seen.preempted_mb_s), 0, 1 << 46)?;
    let times =
        [seen.activated_ms, seen.parked_ms, seen.am_ms, seen.first_task_ms, seen.last_task_ms];
    let latest_ms = times.into_iter().flatten().max().unwrap_or(0);
    check_range("until_ms", seen.until_ms, latest_ms, u64::MAX)?;
    seen.doubts.iter().enumerate().try_for_each(|(index, doubt)| {
        check_range("group", doubt.group as usize, 1, submit.tasks.len())
            .and_then(|()| {
                check_range("delay_ms", doubt.delay_ms.1, doubt.delay_ms.0, MAX_DURATION_MS)
            })
            .and_then(|()| check_range("count", doubt.count.0, 1, doubt.count.1))
            .and_then(|()| check_range("count", u64::from(doubt.count.1), 1, MAX_TASKS))
            .map_err(|flaw| flaw.in_item("doubts", index))
    })
}

/// `earlier` is how many groups come before this one.
fn check_phase(group: &TaskGroup, earlier: usize) -> Checked {
    check_range("doubling_ms", group.doubling_ms.unwrap_or(1), 1, MAX_DURATION_MS)?;
    match group.after {
        Some(after) if after.group == 0 || after.group as usize > earlier => {
            refuse!(["after", "group"], "steps-group-can-only", group = after.group)
        }
        Some(after) if !(0.0..=1.0).contains(&after.fraction) => {
            refuse!(["after", "fraction"], "steps-fraction-must-from", fraction = after.fraction)
        }
        _ => Ok(()),
    }
}

fn unknown_app(run: &Run, app: &str) -> Flaw {
    let apps = run.steps.iter().filter_map(|step| match step {
        Step::Submit(submit) => Some(submit.app.as_str()),
        _ => None,
    });
    if apps.clone().any(|later| later == app) {
        return flaw!(["app"], "steps-app-not-been", app);
    }
    flaw!(["app"], "steps-unknown-app", app).with(|problem| problem.suggest(app, apps))
}

//! From what the log saw granted to what the apps must have asked for.

use std::collections::BTreeMap;

use yarnscope_core::{
    clock::time_of_day,
    error::{Problem, Result},
    scene::{
        Am, Cluster, Framework, NodeGroup, Queue, Run, Step, TaskGroup, limits::MAX_DURATION_MS,
    },
};
use yarnscope_words::Language;

use super::{Bound, Past, PastApp, PastContainer};
use crate::config::{am_of, parse_nodes, submit};

/// An app's containers of one size fall into this many classes of run time at most.
const MOST_CLASSES: usize = 4;
/// An AM that outlives its tasks by more than this is kept alive.
const LINGER_MS: i64 = 30_000;
/// Played after the last submission or ending, in heartbeats, for a replay that runs a little late.
const SPARE_BEATS: u64 = 30;

impl Past {
    /// Keeps what was submitted by `to` and had not ended by `from`. What ran at `from` starts there,
    /// with what it had left to do.
    pub fn cut(&mut self, from: Option<Bound>, to: Option<Bound>) -> Result<()> {
        let Some(first_ms) = self.first_ms else { return Ok(()) };
        let from_ms = from.map_or(first_ms, |from| from.within(first_ms, self.last_ms));
        let to_ms = to.map_or(i64::MAX, |to| to.not_before(from_ms));
        let had_apps = !self.apps.is_empty();
        self.apps
            .retain(|app| app.submitted_ms <= to_ms && app.ended_ms.is_none_or(|it| it > from_ms));
        if had_apps && self.apps.is_empty() {
            let [first, last] = [first_ms, self.last_ms].map(time_of_day);
            return Err(Problem::new(said!("rebuild-no-app-runs")).help(say!(
                "rebuild-goes-from",
                first,
                last
            )));
        }
        for app in self.apps.iter_mut().filter(|app| app.submitted_ms < from_ms) {
            app.submitted_ms = from_ms;
            app.tasks.retain_mut(|task| task.start_at(from_ms));
            if app.am.as_mut().is_some_and(|am| am.granted_ms < from_ms && am.start_at(from_ms)) {
                app.registered_ms = app.registered_ms.map(|it| it.max(from_ms));
            }
        }
        self.nodes
            .retain(|_, it| it.joined_ms < Some(to_ms) && it.left_ms.is_none_or(|it| it > from_ms));
        Ok(())
    }

    /// The nodes that were there together when the cluster was largest.
    pub fn node_groups(&self) -> Vec<NodeGroup> {
        let mut changes: Vec<(Option<i64>, i64)> = Vec::new();
        for node in self.nodes.values() {
            changes.push((node.joined_ms, 1));
            changes.extend(node.left_ms.map(|left_ms| (Some(left_ms), -1)));
        }
        changes.sort();
        let counts = changes.iter().scan(0, |count, (at_ms, change)| {
            *count += change;
            Some((*count, *at_ms))
        });
        let (_, peak_ms) = counts.max().unwrap_or_default();
        let mut counts: BTreeMap<(i64, i64), u32> = BTreeMap::new();
        for node in self
            .nodes
            .values()
            .filter(|it| it.joined_ms <= peak_ms && it.left_ms.is_none_or(|it| Some(it) > peak_ms))
        {
            *counts.entry((node.size.memory_mb, node.size.vcores)).or_default() += 1;
        }
        let group = |((memory_mb, vcores), count)| {
            parse_nodes(&format!("{count}x{memory_mb}m,{vcores}")).ok()
        };
        counts.into_iter().filter_map(group).collect()
    }

    /// The allocation sizes: as the ResourceManager started with, or else such that every container fits them.
    pub fn fit(&self, cluster: &mut Cluster, is_configured: bool) {
        let containers = || self.apps.iter().flat_map(|app| app.am.iter().chain(&app.tasks));
        if let Some([least, most]) = self.allocations.filter(|_| !is_configured) {
            (cluster.minimum_allocation_mb, cluster.maximum_allocation_mb) =
                (least.memory_mb as u32, most.memory_mb as u32);
            (cluster.minimum_allocation_vcores, cluster.maximum_allocation_vcores) =
                (least.vcores as u32, most.vcores as u32);
        } else if !is_configured {
            let divisor = |mut left: u32, mut right: u32| {
                while right != 0 {
                    (left, right) = (right, left % right);
                }
                left
            };
            cluster.minimum_allocation_mb =
                containers().map(|it| it.memory_mb).fold(cluster.minimum_allocation_mb, divisor);
        }
        for container in containers() {
            cluster.maximum_allocation_mb = cluster.maximum_allocation_mb.max(container.memory_mb);
            cluster.maximum_allocation_vcores =
                cluster.maximum_allocation_vcores.max(container.vcores.into());
        }
    }

    /// Gives `run` the workload, less the apps of queues that it lacks, and says what was assumed.
    pub fn put_into(&mut self, run: &mut Run, language: Language) -> Result<Vec<String>> {
        let left_out = self.keep_known_queues(run, language)?;
        if run.cluster.nodes.iter().all(|group| group.label.is_none()) {
            run.scheduler.am_label = None;
            drop_default_labels(&mut run.queues);
        }
        let start_ms = self.apps.first().map_or(0, |app| app.submitted_ms).div_euclid(1000) * 1000;
        let mut sizes: Vec<u32> =
            self.apps.iter().filter_map(|app| Some(app.am?.memory_mb)).collect();
        sizes.sort_unstable();
        let usual_am_mb = sizes.get(sizes.len() / 2).copied().unwrap_or(1024);
        let mut timed: Vec<(i64, Step)> = Vec::new();
        for app in &self.apps {
            timed.push((app.submitted_ms, app.submission(&run.cluster, usual_am_mb)));
            let kill = Step::Kill { app: app.id.clone() };
            timed.extend(
                app.ended_ms.filter(|_| app.tasks.is_empty()).map(|ended_ms| (ended_ms, kill)),
            );
        }
        timed.sort_by_key(|(at_ms, _)| *at_ms);
        run.steps = vec![Step::Clock(time_of_day(start_ms))];
        let mut now_ms = start_ms;
        for (at_ms, step) in timed {
            run.steps.extend((at_ms > now_ms).then(|| Step::Wait { ms: (at_ms - now_ms) as u64 }));
            run.steps.push(step);
            now_ms = at_ms;
        }
        let end_ms = self
            .apps
            .iter()
            .map(|app| app.ended_ms.unwrap_or(self.last_ms))
            .max()
            .unwrap_or(now_ms);
        let is_over = self.apps.iter().all(|app| app.ended_ms.is_some());
        let spare_ms = if is_over { SPARE_BEATS } else { 1 } * run.cluster.heartbeat_ms;
        run.steps.push(Step::Wait { ms: (end_ms - now_ms).max(0) as u64 + spare_ms });
        if (end_ms - start_ms) as u64 + spare_ms > MAX_DURATION_MS {
            return Err(
                Problem::new(said!("rebuild-covers-more-days")).help(said!("rebuild-give-from"))
            );
        }
        Ok(self.assumptions(usual_am_mb, language).into_iter().chain(left_out).collect())
    }

    fn keep_known_queues(&mut self, run: &Run, language: Language) -> Result<Option<String>> {
        let mut paths: BTreeMap<String, Option<String>> = BTreeMap::new();
        for (path, queue) in run.queues_by_path().into_iter().filter(|(_, queue)| queue.is_leaf()) {
            paths
                .entry(queue.name.clone())
                .and_modify(|it| *it = None)
                .or_insert(Some(path.clone()));
            paths.insert(path.clone(), Some(path));
        }
        let creators: Vec<String> = (run.queues_by_path().into_iter())
            .filter_map(|(path, queue)| queue.auto_create.is_some().then_some(path))
            .chain(run.scheduler.placement.root_auto_create.is_some().then(|| "root".into()))
            .collect();
        let is_created = |path: &str| {
            path.rsplit_once('.').is_some_and(|(parent, _)| creators.iter().any(|it| it == parent))
        };
        let (mut unknown, before) = (BTreeMap::<String, usize>::new(), self.apps.len());
        self.apps.retain_mut(|app| match paths.get(&app.queue) {
            Some(Some(path)) => {
                app.queue.clone_from(path);
                true
            }
            _ if is_created(&app.queue) => true,
            _ => {
                *unknown.entry(app.queue.replace(char::is_control, "?")).or_default() += 1;
                false
            }
        });
        let (count, names) =
            (before - self.apps.len(), unknown.into_keys().take(5).collect::<Vec<_>>().join(", "));
        if self.apps.is_empty() {
            return Err(Problem::new(say!("rebuild-configuration-none-apps", names))
                .help(said!("rebuild-give-configuration-cluster")));
        }
        Ok((count > 0).then(|| tr!(language, "rebuild-apps-left-out", names, count)))
    }

    fn assumptions(&self, usual_am_mb: u32, language: Language) -> Vec<String> {
        let mut all = vec![match self.is_estimated {
            true => tr!(language, "rebuild-reply-only-each"),
            false => tr!(language, "rebuild-log-does-not"),
        }];
        if let count @ 1.. = self.apps.iter().filter(|app| app.am.is_none()).count() {
            all.push(tr!(language, "rebuild-apps-never-got", usual_am_mb, count));
        }
        if let count @ 1.. = self.strays {
            all.push(tr!(language, "rebuild-containers-left-out", count));
        }
        let first_ms = self.apps.first().map(|app| app.submitted_ms);
        if let count @ 1.. =
            self.nodes.values().filter(|it| it.left_ms.is_some() || it.joined_ms > first_ms).count()
        {
            all.push(tr!(language, "rebuild-nodes-came-went", count));
        }
        all.extend(self.has_labels.then(|| tr!(language, "rebuild-cluster-node-labels")));
        all.extend(self.is_cut_off.then(|| {
            let open = self.apps.iter().filter(|app| app.ended_ms.is_none()).count();
            tr!(language, "rebuild-log-cut-off", open)
        }));
        all
    }
}

/// An app would wait for ever for a label that no node has.
fn drop_default_labels(queues: &mut [Queue]) {
    for queue in queues {
        queue.default_label = None;
        drop_default_labels(&mut queue.queues);
    }
}

impl PastContainer {
    /// Whether it still runs then.
    fn start_at(&mut self, from_ms: i64) -> bool {
        let gone_ms = u32::try_from((from_ms - self.granted_ms).max(0)).unwrap_or(u32::MAX);
        let still_runs = gone_ms == 0 || self.ran_ms.is_none_or(|ran_ms| ran_ms > gone_ms);
        self.ran_ms = self.ran_ms.map(|ran_ms| ran_ms.saturating_sub(gone_ms));
        self.granted_ms = self.granted_ms.max(from_ms);
        still_runs
    }
}

impl PastApp {
    fn submission(&self, cluster: &Cluster, usual_am_mb: u32) -> Step {
        let am = match self.am {
            Some(am) => {
                let start_ms =
                    self.registered_ms.and_then(|it| u32::try_from(it - am.granted_ms).ok());
                let usual = am_of(am.memory_mb, am.vcores.into());
                Am { start_ms: start_ms.map_or(usual.start_ms, |it| it.max(1)), ..usual }
            }
            None => am_of(usual_am_mb, 1),
        };
        let mut step =
            submit(self.id.clone(), &self.user, &self.queue, am, self.task_groups(cluster));
        if let Step::Submit(submit) = &mut step {
            let kinds = [
                ("SPARK", Framework::Spark),
                ("FLINK", Framework::Flink),
                ("MAPREDUCE", Framework::MapReduce),
            ];
            submit.framework = kinds
                .into_iter()
                .find(|(name, _)| self.kind.to_uppercase().contains(name))
                .map(|it| it.1);
        }
        step
    }

    /// In the order of their first grants.
    fn task_groups(&self, cluster: &Cluster) -> Vec<TaskGroup> {
        // A preempted container was asked for again, and the replay preempts for itself.
        let mut preempted = self.preempted.min(self.tasks.len().saturating_sub(1));
        let mut by_size: BTreeMap<(u32, u16, bool), Vec<&PastContainer>> = BTreeMap::new();
        for task in &self.tasks {
            if task.was_killed && preempted > 0 {
                preempted -= 1;
            } else {
                by_size
                    .entry((task.memory_mb, task.vcores, task.ran_ms.is_some()))
                    .or_default()
                    .push(task);
            }
        }
        let group = |count: usize, memory_mb, vcores: u16, run_ms| TaskGroup {
            count: count as u32,
            memory_mb,
            vcores: vcores.into(),
            run_ms,
            ..TaskGroup::default()
        };
        let mut groups = Vec::new();
        for ((memory_mb, vcores, _), mut tasks) in by_size {
            tasks.sort_by_key(|task| task.ran_ms);
            for class in classes(&tasks, cluster.heartbeat_ms) {
                let total_ms: Option<u64> =
                    class.iter().map(|task| task.ran_ms.map(u64::from)).sum();
                // The log saw each end at a heartbeat, and so will the replay.
                let run_ms = total_ms.map(|it| {
                    (it / class.len() as u64).saturating_sub(cluster.heartbeat_ms / 2).max(1)
                });
                let first_ms = class.iter().map(|task| task.granted_ms).min();
                groups.push((first_ms, group(class.len(), memory_mb, vcores, run_ms)));
            }
        }
        groups.sort_by_key(|(first_ms, _)| *first_ms);
        let mut groups: Vec<TaskGroup> = groups.into_iter().map(|(_, group)| group).collect();
        // A simulated app ends with its last task, so the smallest container stands in for a session's idling.
        let ends = self.tasks.iter().map(|task| Some(task.granted_ms + i64::from(task.ran_ms?)));
        let last_end_ms =
            ends.collect::<Option<Vec<i64>>>().and_then(|ends| ends.into_iter().max());
        if let Some((last_end_ms, last)) = last_end_ms.zip(self.tasks.last())
            && self.ended_ms.is_none_or(|ended_ms| ended_ms - last_end_ms > LINGER_MS)
        {
            let run_ms = self.ended_ms.map(|ended_ms| (ended_ms - last.granted_ms) as u64);
            groups.push(group(1, cluster.minimum_allocation_mb, 1, run_ms));
        }
        groups
    }
}

/// Of tasks that are sorted by their times. The widest class is halved until all are narrow.
fn classes<'a, 'b>(
    tasks: &'a [&'b PastContainer],
    heartbeat_ms: u64,
) -> Vec<&'a [&'b PastContainer]> {
    let time_ms = |index: usize| u64::from(tasks[index].ran_ms.unwrap_or(0));
    let mut classes = vec![(0, tasks.len())];
    while classes.len() < MOST_CLASSES {
        let width_ms = |(start, end): (usize, usize)| time_ms(end - 1) - time_ms(start);
        let widest = (0..classes.len()).max_by_key(|it| width_ms(classes[*it])).unwrap_or(0);
        let (start, end) = classes[widest];
        if width_ms((start, end)) <= (3 * heartbeat_ms / 2).max(time_ms(start) / 10) {
            break;
        }
        let middle_ms = u64::midpoint(time_ms(start), time_ms(end - 1));
        let cut = (start..end).find(|index| time_ms(*index) > middle_ms).unwrap_or(end - 1);
        classes[widest] = (start, cut);
        classes.push((cut, end));
    }
    classes.into_iter().map(|(start, end)| &tasks[start..end]).collect()
}

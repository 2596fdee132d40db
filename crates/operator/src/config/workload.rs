//! A cluster and apps for a configuration, which has neither.

use yarnscope_core::scene::{
    Am, Capacity, NodeGroup, Queue, Run, Step, Submit, TaskGroup,
    limits::{MAX_DURATION_MS, MAX_NODES},
};

use super::{Allowance, allowances, am_of};

/// Six small nodes, or as many more as many leaves or absolute capacities call for.
pub fn assumed_nodes(run: &Run) -> NodeGroup {
    let memory_mb =
        run.cluster.maximum_allocation_mb.clamp(16 * 1024, 1 << 20).next_multiple_of(1024);
    let leaves = run.queues_by_path().iter().filter(|(_, queue)| queue.is_leaf()).count();
    let promised_mb = run.queues.iter().map(|queue| match queue.capacity {
        Some(Capacity::Absolute { memory_mb, .. }) => memory_mb as f64,
        _ => 0.0,
    });
    let for_promises = (promised_mb.sum::<f64>() / f64::from(memory_mb)).ceil() as usize;
    let count = (leaves / 2).max(for_promises).clamp(6, MAX_NODES as usize / 100);
    NodeGroup {
        count: count as u32,
        memory_mb,
        vcores: run.cluster.maximum_allocation_vcores.clamp(8, 1024),
        ..Default::default()
    }
}

/// Two nodes like `plain` for each label that a queue has a share of or sends requests to.
pub fn assumed_labelled_nodes(run: &Run, plain: &NodeGroup) -> Vec<NodeGroup> {
    let is_used = |label: &String| {
        let is_queues =
            |queue: &&Queue| queue.configures(label) || queue.default_label.as_ref() == Some(label);
        run.scheduler.am_label.as_ref() == Some(label) || run.all_settings().iter().any(is_queues)
    };
    let labels = run.labels().into_iter().map(|label| label.name).filter(is_used);
    labels.map(|label| NodeGroup { count: 2, label: Some(label), ..plain.clone() }).collect()
}

pub fn submit(app: String, user: &str, queue: &str, am: Am, tasks: Vec<TaskGroup>) -> Step {
    let (user, queue) = (user.into(), queue.into());
    Step::Submit(Submit { app, user, queue, am, tasks, ..Submit::default() })
}

/// Long enough for an AM to start, and for the largest node to fill with containers of `size_mb`.
pub fn wait_to_settle(run: &Run, size_mb: u32) -> u64 {
    let cluster = &run.cluster;
    let largest_mb = cluster.nodes.iter().map(|group| group.memory_mb).max().unwrap_or(0);
    let beats = u64::from(largest_mb / size_mb.max(cluster.minimum_allocation_mb)) + 2;
    (beats * cluster.heartbeat_ms + 2000).min(MAX_DURATION_MS / 8)
}

/// In the leaf that gives a user least, one asks for more than that and submits again, and a second
/// user follows. Then a third asks for too much in the leaf that gives most.
pub fn sample_workload(run: &Run) -> Vec<Step> {
    const MOST_TASKS: i64 = 200_000;
    let cluster = &run.cluster;
    let step_mb = cluster.minimum_allocation_mb;
    let smallest_mb = cluster.nodes.iter().map(|group| group.memory_mb).min().unwrap_or(0);
    let own_maxima_mb = run
        .all_settings()
        .into_iter()
        .filter_map(|it| u32::try_from(it.maximum_allocation_mb?).ok());
    let task_mb = own_maxima_mb.fold(cluster.maximum_allocation_mb, u32::min).min(smallest_mb / 8)
        / step_mb
        * step_mb;
    let task_mb = task_mb.max(step_mb);
    let am_mb = task_mb.min(2048_u32.next_multiple_of(step_mb));

    let one_user_mb = |queue: &Allowance| queue.leaf.map_or(0, |leaf| leaf.one_user.memory_mb);
    let mut leaves = allowances(run);
    leaves.retain(|queue| one_user_mb(queue) >= i64::from(am_mb));
    leaves.sort_by_key(one_user_mb);
    let Some(last) = leaves.len().checked_sub(1) else { return vec![Step::Wait { ms: 1000 }] };

    // The second user asks for little, so that the end still shows what stopped the first.
    let tasks_past_limit = |leaf: usize| one_user_mb(&leaves[leaf]) / i64::from(task_mb) + 2;
    let mut apps = vec![(0, "alice", tasks_past_limit(0)), (0, "alice", 1), (0, "bob", 1)];
    apps.extend((last > 0).then(|| (last, "carol", tasks_past_limit(last))));
    let steps = apps.into_iter().zip(1..).flat_map(|((leaf, user, count), number)| {
        let count = count.min(MOST_TASKS) as u32;
        let tasks = vec![TaskGroup {
            count,
            memory_mb: task_mb,
            vcores: 1,
            run_ms: None,
            ..Default::default()
        }];
        let app = submit(format!("app-{number}"), user, &leaves[leaf].path, am_of(am_mb, 1), tasks);
        [app, Step::Wait { ms: wait_to_settle(run, task_mb) }]
    });
    steps.collect()
}

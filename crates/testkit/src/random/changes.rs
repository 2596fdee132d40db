//! What the `nodes` and `phases` families add to a random run.

use yarnscope_core::scene::{After, NodeGroup, Queue, Run, Step, Submit, TaskGroup};

use super::dice::{Dice, USERS};

pub fn submissions(run: &mut Run) -> impl Iterator<Item = &mut Submit> {
    run.steps
        .iter_mut()
        .filter_map(|step| if let Step::Submit(submit) = step { Some(submit) } else { None })
}

pub fn for_each_queue(queues: &mut [Queue], change: &mut impl FnMut(&mut Queue)) {
    for queue in queues {
        change(queue);
        for_each_queue(&mut queue.queues, change);
    }
}

/// Sometimes the cluster starts empty, and sometimes every node is lost.
pub fn add_node_steps(dice: &mut Dice, run: &mut Run) {
    let mut to_join =
        if dice.chance(12) { std::mem::take(&mut run.cluster.nodes) } else { Vec::new() };
    let mut count: u32 = run.cluster.nodes.iter().map(|group| group.count).sum();
    let mut live: Vec<u32> = (1..=count).collect();
    let (step_mb, losses) = (run.cluster.minimum_allocation_mb, dice.pick(&[10, 20, 45]));
    for step in std::mem::take(&mut run.steps) {
        let is_wait = matches!(step, Step::Wait { .. });
        if dice.chance(if to_join.is_empty() { 12 } else { 35 }) {
            let group = to_join.pop().unwrap_or_else(|| NodeGroup {
                count: dice.between(1, 3),
                memory_mb: step_mb * dice.between(2, 16),
                vcores: dice.pick(&[4, 8, 12]),
                label: None,
            });
            live.extend(count + 1..=count + group.count);
            count += group.count;
            run.steps.push(Step::AddNodes(group));
        }
        run.steps.push(step);
        while is_wait && !live.is_empty() && dice.chance(losses) {
            let node = live.remove(dice.between(1, live.len() as u32) as usize - 1);
            run.steps.push(Step::LoseNode { node });
        }
    }
    run.steps.extend(to_join.into_iter().map(Step::AddNodes));
    run.steps.push(Step::Wait { ms: 8000 });
}

/// Queues' own maximum allocations, and users' parallel apps.
pub fn add_own_limits(dice: &mut Dice, run: &mut Run) {
    let step_mb = run.cluster.minimum_allocation_mb as i32;
    let most_mb = dice.pick(&[2 * step_mb, 3 * step_mb - 100, 4 * step_mb]);
    let mut is_limited = false;
    for_each_queue(&mut run.queues, &mut |queue| {
        queue.maximum_allocation_mb = dice.perhaps(15, &[most_mb]);
        queue.maximum_allocation_vcores = dice.perhaps(5, &[3]);
        is_limited |= queue.maximum_allocation_mb.or(queue.maximum_allocation_vcores).is_some();
    });
    for group in submissions(run).flat_map(|submit| &mut submit.tasks).filter(|_| is_limited) {
        (group.memory_mb, group.vcores) =
            (group.memory_mb.min(most_mb as u32), group.vcores.min(3));
    }
    run.scheduler.user_max_parallel_apps = dice.perhaps(25, &[1, 2, 3]);
    let own = dice.chance(20).then(|| (dice.pick(&USERS[..2]).into(), dice.pick(&[1, 2, 5])));
    run.scheduler.max_parallel_apps_by_user.extend(own);
}

pub fn add_phases(dice: &mut Dice, run: &mut Run) {
    for submit in submissions(run) {
        if let Some(first) = submit.tasks.first().filter(|_| dice.chance(50)).cloned() {
            submit.tasks.push(TaskGroup { count: dice.pick(&[1, 2, 5]), ..first });
        }
        for index in 0..submit.tasks.len() {
            submit.tasks[index].doubling_ms = dice.perhaps(35, &[300, 1000, 1000, 4000]);
            if index > 0 && dice.chance(70) {
                let group = dice.between(1, index as u32);
                submit.tasks[index].after =
                    Some(After { group, fraction: dice.pick(&[0.0, 0.05, 0.5, 0.8, 1.0]) });
                submit.tasks[group as usize - 1].run_ms.get_or_insert(dice.pick(&[0, 1500, 5000]));
            }
        }
    }
}

//! What the `labels` family adds to a random run.

use yarnscope_core::scene::{Capacity, Label, NodeGroup, Queue, Run, Step};

use super::{changes::submissions, dice::Dice};

pub fn add(dice: &mut Dice, run: &mut Run) {
    // With two labels, Hadoop's preemption rests on the hash order of their names.
    let count = if run.scheduler.preemption.is_some() { 1 } else { dice.between(1, 2) };
    let names = &["core", "gpu"][..count as usize];
    let step_mb = run.cluster.minimum_allocation_mb;
    // New nodes go last, so that those which are lost keep their numbers.
    let has_joins = run.steps.iter().any(|step| matches!(step, Step::AddNodes(_)));
    for &name in names {
        run.cluster.labels.push(Label { name: name.into(), exclusive: dice.chance(45) });
        let (count, memory_mb) = (dice.between(1, 3), step_mb * dice.between(4, 12));
        let group =
            NodeGroup { count, memory_mb, vcores: dice.pick(&[4, 8]), label: Some(name.into()) };
        let whole = [count * memory_mb, count * group.vcores].map(f64::from);
        run.cluster.nodes.insert(if dice.chance(50) { 0 } else { run.cluster.nodes.len() }, group);
        if dice.chance(92) {
            share_out(dice, &mut run.queues, name, whole);
        }
    }
    for step in run.steps.iter_mut().filter(|_| has_joins) {
        if let Step::AddNodes(group) = step {
            group.label = dice.perhaps(30, names).map(Into::into);
        }
    }
    for queue in &mut run.queues {
        if dice.chance(30) {
            queue.accessible_labels =
                Some(queue.configured_labels().into_iter().map(Into::into).collect());
        }
        let own = queue.label_capacities.keys().next().cloned();
        queue.default_label = own.filter(|_| dice.chance(20));
    }
    run.scheduler.am_label = dice.perhaps(25, names).map(Into::into);
    let tops = run.queues.clone();
    for submit in submissions(run) {
        let top = tops.iter().find(|queue| submit.queue.split('.').nth(1) == Some(&queue.name));
        let access = top.and_then(|queue| queue.accessible_labels.as_ref());
        let may_use =
            |label: &String| label.is_empty() || access.is_none_or(|all| all.contains(label));
        submit.am.label = dice.perhaps(20, names).map(Into::into);
        for group in &mut submit.tasks {
            group.label =
                dice.perhaps(45, &[names, &[""]].concat()).map(Into::into).filter(may_use);
        }
    }
}

/// Gives all of the label to some of `queues`, in the kind of capacity that they have.
fn share_out(dice: &mut Dice, queues: &mut [Queue], label: &str, whole: [f64; 2]) {
    let (count, mut left) = (queues.len(), 100);
    for (place, queue) in queues.iter_mut().enumerate() {
        let percent =
            if place + 1 == count { left } else { dice.pick(&[0, 20, 35, 50, 100]).min(left) };
        left -= percent;
        let is_absolute = matches!(queue.capacity, Some(Capacity::Absolute { .. }));
        if percent == 0 && (is_absolute || dice.chance(60)) {
            continue;
        }
        let part = whole.map(|whole| whole * f64::from(percent) / 100.0);
        let amount = |times: f64| Capacity::Absolute {
            memory_mb: (part[0] * times) as i64,
            vcores: (part[1] * times) as i64,
        };
        let capacity = match queue.capacity {
            Some(Capacity::Absolute { .. }) => amount(1.0),
            Some(Capacity::Weight(_)) => Capacity::Weight(percent as f32 / 10.0),
            _ => Capacity::Percent(percent as f32),
        };
        queue.label_capacities.insert(label.into(), capacity);
        if dice.chance(25) && (queue.queues.is_empty() || !is_absolute) {
            let most = if is_absolute {
                amount(1.5)
            } else {
                Capacity::Percent((percent as f32 * 1.5).clamp(30.0, 100.0))
            };
            queue.label_maximum_capacities.insert(label.into(), most);
        }
        queue
            .label_am_percents
            .extend(dice.perhaps(30, &[0.2, 0.6, 1.0]).map(|it| (label.into(), it)));
        if percent > 0 {
            share_out(dice, &mut queue.queues, label, part);
        }
    }
}

//! What the `placement` family adds to a random run.

use yarnscope_core::scene::{
    AutoCreate, Capacity, DEFAULT_QUEUE, Kind, Otherwise, Queue, Rule, Run, Step, Then, When,
};

use super::{
    changes::submissions,
    dice::{Dice, USERS},
};

pub fn add(dice: &mut Dice, run: &mut Run) {
    let is_recent = run.hadoop.unwrap_or_default().has_flexible_queues();
    if let Some(queue) =
        run.queues.iter_mut().find(|queue| queue.is_leaf()).filter(|_| dice.chance(70))
    {
        let old = format!("root.{}", std::mem::replace(&mut queue.name, DEFAULT_QUEUE.into()));
        rename(run, &old, "root.default");
    }
    let parents = add_auto_creation(dice, run, is_recent);
    let queues = run.queues_by_path();
    let leaves: Vec<(String, String)> = queues
        .iter()
        .filter(|(_, it)| it.is_leaf())
        .map(|(path, it)| (path.clone(), it.name.clone()))
        .collect();
    let Some(first_leaf) = leaves.first() else { return };
    let groups = ["ops", "dev", &first_leaf.1, &dice.pick(&leaves).1];
    let placement = &mut run.scheduler.placement;
    for user in USERS {
        let mut own: Vec<String> = Vec::new();
        for _ in 0..dice.between(1, 3) {
            own.extend(Some(dice.pick(&groups).to_owned()).filter(|group| !own.contains(group)));
        }
        placement.groups.insert(user.into(), own);
    }
    placement.overrides = dice.chance(40);

    let mut paths: Vec<String> =
        vec!["%primary_group".into(), "%secondary_group".into(), "%user".into()];
    paths.extend(
        leaves.iter().take(3).map(|(path, name)| if dice.chance(50) { path } else { name }.clone()),
    );
    for (parent, kind) in &parents {
        let mut rests = vec!["%user", "%user", "%user", "%primary_group", "fixed"];
        rests.extend(
            (*kind == Kind::Flexible)
                .then_some(["%primary_group.%user", "%application"])
                .into_iter()
                .flatten(),
        );
        paths.extend(rests.into_iter().map(|rest| format!("{parent}.{rest}")));
    }
    let is_json = is_recent && dice.chance(55);
    placement.rules =
        (0..dice.between(1, 4)).map(|_| rule(dice, &paths, &groups, is_json)).collect();

    let mut named = vec![DEFAULT_QUEUE.to_owned(); 6];
    named.extend(["nowhere".into(), "root".into(), first_leaf.1.clone()]);
    named.extend(parents.iter().flat_map(|(parent, _)| {
        ["alice", "own", "dev.own"].map(|name| format!("{parent}.{name}"))
    }));
    for submit in submissions(run) {
        if let Some(queue) = dice.perhaps(70, &named) {
            submit.queue = queue;
        }
    }
}

fn rename(run: &mut Run, old: &str, new: &str) {
    for step in &mut run.steps {
        let path = match step {
            Step::Submit(submit) => &mut submit.queue,
            Step::Set { queues } => &mut queues[0].path,
            _ => continue,
        };
        if path == old {
            *path = new.into();
        }
    }
}

/// Turns some queues into parents that create their children, and returns their paths.
fn add_auto_creation(dice: &mut Dice, run: &mut Run, is_recent: bool) -> Vec<(String, Kind)> {
    let (mut parents, labels) = (Vec::new(), run.labels());
    for queue in run.queues.iter_mut().filter(|queue| queue.name != DEFAULT_QUEUE) {
        let kind = match (queue.capacity, queue.is_leaf()) {
            (Some(Capacity::Weight(_)), _) => Kind::Flexible,
            (Some(Capacity::Percent(_)), true) if is_recent && dice.chance(40) => Kind::Flexible,
            (Some(Capacity::Percent(1.0..)), true) => Kind::Legacy,
            _ => continue,
        };
        if dice.chance(65) {
            queue.ordering_policy = None;
            queue.auto_create = Some(auto_create(dice, kind, queue));
            parents.push((format!("root.{}", queue.name), kind));
        }
    }
    if labels.is_empty()
        && matches!(run.queues[0].capacity, Some(Capacity::Weight(_)))
        && dice.chance(40)
    {
        run.scheduler.placement.root_auto_create =
            Some(auto_create(dice, Kind::Flexible, &Queue::default()));
        parents.push(("root".into(), Kind::Flexible));
    }
    // A refresh makes Hadoop share a legacy parent out again, which is not modelled.
    let has_legacy = parents.iter().any(|(_, kind)| *kind == Kind::Legacy);
    run.steps.retain(|step| match step {
        Step::Set { queues } => {
            !has_legacy && parents.iter().all(|(parent, _)| *parent != queues[0].path)
        }
        _ => true,
    });
    parents
}

fn auto_create(dice: &mut Dice, kind: Kind, parent: &Queue) -> Box<AutoCreate> {
    let capacity = |dice: &mut Dice| match kind {
        Kind::Legacy => Capacity::Percent(dice.pick(&[20.0, 35.0, 50.0, 100.0])),
        Kind::Flexible => Capacity::Weight(dice.pick(&[1.0, 2.0, 0.5])),
    };
    let template = |dice: &mut Dice| Queue {
        capacity: Some(capacity(dice)).filter(|_| kind == Kind::Legacy || dice.chance(50)),
        maximum_capacity: dice.perhaps(30, &[Capacity::Percent(50.0), Capacity::Percent(100.0)]),
        label_capacities: parent
            .label_capacities
            .keys()
            .map(|label| (label.clone(), capacity(dice)))
            .collect(),
        user_limit_factor: dice.perhaps(50, &[1.0, 3.0]),
        maximum_am_resource_percent: dice.perhaps(50, &[0.2, 0.6]),
        maximum_applications: dice.perhaps(10, &[2]),
        max_parallel_apps: dice.perhaps(10, &[1, 2]),
        ..Queue::default()
    };
    let mut auto = AutoCreate {
        kind,
        leaf_template: template(dice),
        max_queues: dice.perhaps(12, &[2, 3]),
        ..AutoCreate::default()
    };
    // Hadoop 3.3 does not load a template whose capacity is above its maximum.
    if auto.leaf_template.capacity == Some(Capacity::Percent(100.0)) {
        auto.leaf_template.maximum_capacity = None;
    }
    if kind == Kind::Flexible && parent.label_capacities.is_empty() && dice.chance(40) {
        auto.parent_template.capacity = Some(capacity(dice));
        let below = AutoCreate { leaf_template: template(dice), ..AutoCreate::default() };
        auto.parent_template.auto_create =
            (!parent.name.is_empty() && dice.chance(50)).then(|| Box::new(below));
    }
    Box::new(auto)
}

fn rule(dice: &mut Dice, paths: &[String], groups: &[&str], is_json: bool) -> Rule {
    let when = match dice.between(1, if is_json { 7 } else { 6 }) {
        1..=3 => When::Anyone,
        4 | 5 => When::User(dice.pick(&USERS[..3]).into()),
        6 => When::Group(dice.pick(groups).into()),
        _ => When::App(format!("app-{}", dice.between(1, 4))),
    };
    let then = Then::Queue(dice.pick(paths));
    if !is_json {
        return Rule { when, then, create: true, otherwise: Otherwise::Default };
    }
    let others = [
        Then::Queue("%specified".into()),
        Then::Default,
        Then::SetDefault(paths[3].clone()),
        Then::Reject,
    ];
    let others = &others[..if when == When::Anyone { 3 } else { 4 }];
    Rule {
        when,
        then: dice.perhaps(30, others).unwrap_or(then),
        create: dice.chance(85),
        otherwise: dice.pick(&[
            Otherwise::Skip,
            Otherwise::Skip,
            Otherwise::Default,
            Otherwise::Reject,
        ]),
    }
}

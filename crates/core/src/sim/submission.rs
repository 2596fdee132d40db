//! A `Submit` step: the app's queue, labels and sizes, and the checks that may turn it away.

use std::iter;

use bevy_ecs::prelude::*;

use super::{
    activation::LeafApps,
    apps::{Application, Plan},
    attempts,
    placement::{self, Destination},
    queues::{self, Queue},
    standing, users,
    world::{Sim, UserSlots},
};
use crate::{
    error::{Problem, Result},
    policy::{Amount, QueueRules},
    scene::Submit,
    trace::{
        AppId, AppInfo, Happening, PartitionId, QueueId, Rejection, UserId,
        history::{AppHistory, AppState, UserHistory},
    },
};

/// The cluster's highest priority; Hadoop lowers any above it.
const MAX_PRIORITY: i32 = 10_000;

/// A rejection, with Hadoop's message where the trace could not make it from its figures.
pub type Rejected = (Rejection, Option<String>);

pub fn submit(sim: &mut Sim, submit: &Submit) -> Result<()> {
    let (id, user) = (AppId(sim.log.trace.apps.len() as u32), user_id(sim, &submit.user));
    let destination = placement::choose(sim, submit);
    // The AM's request is checked before any queue is created for it.
    let known = queues::find(sim, &destination.name);
    let (mut am, am_verdict) = am_plan(sim, submit, known);
    let placed = (destination.verdict.clone().and(if submit.standing.is_some() {
        Ok(())
    } else {
        am_verdict
    }))
    .and_then(|()| placement::find_or_create(sim, submit, id, &destination));
    let known_leaf = known.filter(|&queue| sim.world.read::<Queue>(queue).is_leaf);
    let leaf = placed.as_ref().ok().copied().or(known_leaf.filter(|_| destination.verdict.is_ok()));
    if known.is_none() && leaf.is_some() {
        am.partition = am_plan(sim, submit, leaf).0.partition;
    }
    let plans = task_plans(sim, submit, leaf, placed.is_ok())?;
    // A queue's maximum may cut the request to an odd size, which the scheduler rounds up again.
    let submitted_am = am.size;
    am.size = container_size(sim, am.size, sim.cluster.largest_container.zip(am.size, i64::max));
    let plans: Vec<Plan> = iter::once(am).chain(plans).collect();
    introduce(sim, submit, (id, user), leaf, &plans, &destination);
    sim.log.trace.apps[id.index()].am = submitted_am;

    let key = leaf.map(|leaf| users::key(sim, leaf, user));
    let admitted = placed.and_then(|_| {
        let key = key.expect("an app that is placed has a leaf");
        if submit.standing.is_some() {
            return Ok(key);
        }
        admit(sim, key).map(|()| key).map_err(|rejection| (rejection, None))
    });
    let app = match admitted {
        Ok(user_key) => {
            let application = Application {
                id,
                user_id: user,
                user_key,
                priority: submit.priority.min(MAX_PRIORITY),
                keeps_containers: submit.keep_containers,
                am: submit.am.clone(),
                plans,
                runs_ms: submit.tasks.iter().map(|group| group.runs_ms.clone()).collect(),
                attempt: None,
                attempts: 0,
                containers: Default::default(),
            };
            let app = sim.world.spawn(application);
            sim.roster.live_apps += 1;
            let attempt = attempts::join(sim, app);
            attempts::ask(sim, attempt, 0, 1);
            submit.standing.iter().for_each(|found| standing::restore(sim, attempt, found));
            Some(app)
        }
        Err((rejection, message)) => {
            let history = &mut sim.log.trace.history.apps[id.index()];
            (history.rejection, history.rejection_message) = (Some(rejection), message);
            sim.log.file_app(id, AppState::REJECTED);
            None
        }
    };
    sim.roster.apps_by_name.insert(submit.app.clone(), (id, app));
    Ok(())
}

fn user_id(sim: &mut Sim, name: &str) -> UserId {
    if let Some(&id) = sim.roster.users_by_name.get(name) {
        return id;
    }
    let (trace, scheduler) = (&mut sim.log.trace, &sim.cluster.site.scheduler);
    let id = UserId(trace.users.len() as u32);
    let limit =
        scheduler.max_parallel_apps_by_user.get(name).copied().or(scheduler.user_max_parallel_apps);
    trace.users.push(name.into());
    trace.history.users.push(UserHistory { max_parallel_apps: limit, ..UserHistory::default() });
    sim.roster.users_by_name.insert(name.into(), id);
    sim.roster.slots.push(UserSlots { limit, ..UserSlots::default() });
    id
}

/// Under `Memory` a container has one vcore even where the nodes have none.
fn container_size(sim: &Sim, request: Amount, most: Amount) -> Amount {
    sim.cluster.scale.container_size(request, most.map(|most| most.max(1)))
}

fn am_plan(sim: &Sim, submit: &Submit, queue: Option<Entity>) -> (Plan, Result<(), Rejected>) {
    let (site, largest) = (&sim.cluster.site, sim.cluster.largest_container);
    let queue = queue.map(|queue| sim.world.read::<Queue>(queue));
    let own_most = queue.filter(|queue| queue.is_leaf).map(|leaf| leaf.rules().maximum_allocation);
    let allowed = own_most.map_or(largest, |most| most.min_each(largest));
    let request = Amount::new(submit.am.memory_mb.into(), submit.am.vcores.into());
    let labels = [&submit.am.label, &site.scheduler.am_label].map(Option::as_deref);
    let label = labels.into_iter().flatten().find(|label| !label.is_empty());
    let label = label.or(queue.and_then(|queue| queue.rules().default_label.as_deref()));
    let label = if submit.standing.is_some() { submit.am.label.as_deref() } else { label };
    let partition = site.partition(label.unwrap_or("")).unwrap_or_default();

    let verdict = match queue {
        _ if !request.is_within(allowed) => Err((
            Rejection::AmTooLarge { request, allowed, configured: site.maximum_allocation },
            None,
        )),
        Some(queue) if !queue.parts[partition].rules.is_accessible => {
            Err((Rejection::LabelDenied, Some(denial(sim, queue, partition))))
        }
        _ => Ok(()),
    };
    (
        Plan {
            size: container_size(sim, request, allowed),
            partition,
            count: 1,
            ..Plan::default()
        },
        verdict,
    )
}

fn denial(sim: &Sim, queue: &Queue, partition: PartitionId) -> String {
    let name = &sim.log.trace.queues[queue.id.index()].name;
    format!(
        "Invalid resource request, queue={name} doesn't have permission to access all labels in \
         resource request. labelExpression of resource request={}. Queue labels={}",
        sim.cluster.site.labels[partition.index()].name,
        queue.rules().accessible_labels.as_deref().unwrap_or_default().join(","),
    )
}

/// A task that its queue would refuse is an error in the scene, since what follows is up to the AM.
fn task_plans(
    sim: &Sim,
    submit: &Submit,
    leaf: Option<Entity>,
    will_run: bool,
) -> Result<Vec<Plan>> {
    let (site, largest) = (&sim.cluster.site, sim.cluster.largest_container);
    let leaf = leaf.map(|leaf| sim.world.read::<Queue>(leaf));
    let default_label = leaf.and_then(|leaf| leaf.rules().default_label.as_deref());
    let plans = submit.tasks.iter().zip(1..).map(|(group, number)| {
        let request = Amount::new(group.memory_mb.into(), group.vcores.into());
        let label = group.label.as_deref().or(default_label).unwrap_or("");
        let partition = site.partition(label).unwrap_or_default();
        if let Some(leaf) = leaf.filter(|_| will_run) {
            let path = &sim.log.trace.queues[leaf.id.index()].path;
            check_task(&submit.app, path, request, label, &leaf.parts[partition].rules)?;
        }
        let most = if request.is_within(largest) { largest } else { site.maximum_allocation };
        Ok(Plan {
            size: container_size(sim, request, most),
            partition,
            count: group.count,
            run_ms: group.run_ms,
            after: group.after.map(|after| (after.group as usize, after.needed(&submit.tasks))),
            is_followed: submit
                .tasks
                .iter()
                .any(|it| it.after.is_some_and(|it| it.group == number)),
            doubling_ms: group.doubling_ms,
            delay_ms: group.delay_ms,
            work_ms: group.work_ms,
        })
    });
    plans.collect()
}

fn check_task(
    app: &str,
    path: &str,
    request: Amount,
    label: &str,
    rules: &QueueRules,
) -> Result<()> {
    let most = rules.maximum_allocation;
    if !request.is_within(most) {
        let message = say!("submission-task-above-maximum", app, request, path, most);
        return Err(Problem::new(message).help(said!("submission-ask-less-raise")));
    }
    if !rules.is_accessible {
        let message = say!("submission-task-asks-label", app, label, path);
        return Err(Problem::new(message).help(said!("submission-add-queues-accessible")));
    }
    Ok(())
}

fn introduce(
    sim: &mut Sim,
    submit: &Submit,
    (id, user): (AppId, UserId),
    leaf: Option<Entity>,
    plans: &[Plan],
    destination: &Destination,
) {
    let queue = leaf.map(|leaf| sim.world.read::<Queue>(leaf).id);
    sim.log.record(Happening::Submit(id));
    let (submitted_seq, trace) = (sim.log.seq(), &mut sim.log.trace);
    if let Some(queue) = queue {
        trace.queues[queue.index()].apps.push(id);
    }
    trace.apps.push(AppInfo {
        name: submit.app.clone(),
        user,
        queue: queue.unwrap_or(QueueId(0)),
        named_queue: submit.queue.clone(),
        rule: destination.rule,
        framework: submit.framework,
        keep_containers: submit.keep_containers,
        asks_in_waves: submit.tasks.iter().any(|group| group.delay_ms > 0),
        priority: submit.priority.min(MAX_PRIORITY),
        am: plans[0].size,
        partitions: plans.iter().map(|plan| plan.partition).collect(),
        submitted_seq,
        containers: Vec::new(),
    });
    let sizes = plans.iter().map(|plan| plan.size).collect();
    trace.history.apps.push(AppHistory::new(sizes, trace.partitions.len()));
}

/// The leaf's own checks. One that the older kind of auto-creation made counts no apps.
fn admit(sim: &mut Sim, key: users::UserKey) -> Result<(), Rejection> {
    let &QueueRules { is_stopped, max_apps, max_apps_per_user, .. } =
        sim.world.read::<Queue>(key.queue).rules();
    let counts_apps = !placement::is_legacy_child(&sim.world, key.queue);
    let apps = sim.world.read::<LeafApps>(key.queue).app_count();
    if is_stopped {
        return Err(Rejection::QueueStopped);
    } else if counts_apps && apps as i64 >= max_apps.into() {
        return Err(Rejection::QueueFull { apps });
    }
    // The record that this check opens stays, even if the app is turned away.
    let apps = users::open_record(sim, key).attempts();
    if counts_apps && apps >= max_apps_per_user {
        Err(Rejection::UserFull { apps })
    } else {
        Ok(())
    }
}

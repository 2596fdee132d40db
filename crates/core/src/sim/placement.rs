//! Which queue an app goes to, and the queues that are created for it.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;

use super::{
    queues::{self, Queue, Settings},
    store::Store,
    submission::Rejected,
    world::Sim,
};
use crate::{
    policy,
    policy::Placed,
    scene,
    scene::{AutoCreate, Capacity, Found, Kind, Submit},
    trace::{AppId, Happening, QueueId, Rejection},
};

/// How far a legacy template may pass what its parent has left, as a fraction of the cluster.
const TOLERANCE: f32 = 0.001;

pub struct Destination {
    /// What the AM's request is checked against. Hadoop 3.3 also takes the queue by it.
    pub name: String,
    /// The full path that a rule gave.
    path: Option<String>,
    pub rule: Option<u32>,
    pub verdict: Result<(), Rejected>,
}

fn auto_create<'a>(world: &'a Store, queue: Entity) -> Option<&'a AutoCreate> {
    world.read::<Settings>(queue).0.auto_create.as_deref()
}

fn path_of<'a>(sim: &'a Sim, queue: Entity) -> &'a str {
    &sim.log.trace.queues[sim.world.read::<Queue>(queue).id.index()].path
}

fn is_created(sim: &Sim, queue: Entity) -> bool {
    sim.log.trace.queues[sim.world.read::<Queue>(queue).id.index()].life.from_seq > 0
}

pub fn is_legacy_child(world: &Store, leaf: Entity) -> bool {
    let parent = world.read::<Queue>(leaf).parent;
    parent
        .and_then(|(parent, _)| auto_create(world, parent))
        .is_some_and(|it| it.kind == Kind::Legacy)
}

pub fn is_flexible_child(sim: &Sim, queue: Entity) -> bool {
    is_created(sim, queue) && !is_legacy_child(&sim.world, queue)
}

pub fn choose(sim: &Sim, submit: &Submit) -> Destination {
    let look_up = |name: &str| match sim.roster.queues_by_name.get(name) {
        None => Found::Nothing,
        Some(None) => Found::Several,
        Some(&Some(queue)) => Found::Queue {
            path: path_of(sim, queue).into(),
            is_leaf: sim.world.read::<Queue>(queue).is_leaf,
            creates: auto_create(&sim.world, queue).map(|it| it.kind),
        },
    };
    let named = Destination { name: submit.queue.clone(), path: None, rule: None, verdict: Ok(()) };
    if submit.standing.is_some() {
        return Destination { path: Some(submit.queue.clone()), ..named };
    }
    match policy::place(&sim.cluster.site, submit, &look_up) {
        Placed::AsNamed => named,
        Placed::Rejected { rule, message } => Destination {
            rule: Some(rule),
            verdict: Err((Rejection::ByRule, Some(message))),
            ..named
        },
        Placed::In { rule, path } => {
            // Hadoop keeps the name that was submitted where it is the leaf's.
            let last = path.rsplit('.').next().unwrap_or_default();
            let is_misled = sim.cluster.site.release.places_by_last_name()
                && queues::find(sim, last).is_some_and(|queue| path_of(sim, queue) != path);
            let name = if last.eq_ignore_ascii_case(&submit.queue) {
                named.name
            } else if is_misled {
                last.into()
            } else {
                path.clone()
            };
            Destination { name, path: Some(path), rule: Some(rule), verdict: Ok(()) }
        }
    }
}

/// The app's leaf, which is created if need be, unless the cluster has all the apps that it takes.
pub fn find_or_create(
    sim: &mut Sim,
    submit: &Submit,
    app: AppId,
    destination: &Destination,
) -> Result<Entity, Rejected> {
    let by_path =
        destination.path.as_ref().filter(|_| !sim.cluster.site.release.places_by_last_name());
    let (name, user) = (by_path.unwrap_or(&destination.name), &submit.user);
    let subject = format!("Application application_0_{:04}", app.0 + 1);
    let refuse = |words: String| (Rejection::NoSuchLeaf, Some(format!("{subject} {words}")));
    let is_early = sim.cluster.site.release.creates_queues_early();
    let reach = |sim: &mut Sim, name: &str| match sim.roster.queues_by_name.get(name) {
        Some(&Some(queue)) => Ok(queue),
        Some(None) => Err(refuse(format!(
            "submitted by user {user} to ambiguous queue: {name} please use full queue path instead."
        ))),
        None => match &destination.path {
            Some(path) => create(sim, path).map_err(|cause| {
                let name =
                    if by_path.is_some() { name } else { name.rsplit('.').next().unwrap_or(name) };
                refuse(format!("submission by user : {user} to  queue : {name} failed : {cause}"))
            }),
            None => {
                let may_create = sim.cluster.site.release.has_flexible_queues();
                // Hadoop 3.5 says the beginning twice.
                let again = if is_early {
                    format!("{subject} submitted by user {user}")
                } else {
                    String::new()
                };
                let created = may_create.then(|| create(sim, name).ok()).flatten();
                created.ok_or_else(|| {
                    refuse(format!("submitted by user {user}{again} to unknown queue: {name}"))
                })
            }
        },
    };
    if is_early {
        reach(sim, name)?;
    }
    if sim.roster.live_apps >= sim.world.read::<Queue>(sim.cluster.root).rules().max_apps {
        return Err((Rejection::ClusterFull, None));
    }
    let queue = reach(sim, name)?;
    if !sim.world.read::<Queue>(queue).is_leaf {
        return Err(refuse(format!("submitted by user : {user} to non-leaf queue : {name}")));
    }
    if destination.path.is_none() && is_legacy_child(&sim.world, queue) {
        return Err(refuse(format!(
            "submission by user : {user} to specified queue : {name}  is prohibited. Verify automatic \
             queue mapping for user exists in yarn.scheduler.capacity.queue-mappings"
        )));
    }
    if let Some((meant, leaf)) = destination.path.as_deref().and_then(|it| it.rsplit_once('.'))
        && let Some((parent, _)) = sim.world.read::<Queue>(queue).parent
        && is_legacy_child(&sim.world, queue)
        && path_of(sim, parent) != meant
    {
        let found = &sim.world.read::<Settings>(parent).0.name;
        let message = format!(
            "Auto created Leaf queue {leaf} already exists under queue : {found}. But Queue mapping \
             configuration yarn.scheduler.capacity.queue-mappings has been updated to a different \
             parent queue : {meant} for the specified user : {user}"
        );
        return Err((Rejection::NoSuchLeaf, Some(message)));
    }
    Ok(queue)
}

/// Creates the leaf, and under flexible auto-creation one missing parent. An error is Hadoop's cause.
fn create(sim: &mut Sim, path: &str) -> Result<Entity, String> {
    let impossible = || format!("Could not auto-create queue {path} parent queue does not exist.");
    let has_empty_part = path.split('.').any(str::is_empty);
    let (parent_name, name) =
        path.rsplit_once('.').filter(|_| !has_empty_part).ok_or_else(impossible)?;
    let parent = match queues::find(sim, parent_name) {
        Some(parent) => parent,
        None => {
            let (above, middle) = parent_name.rsplit_once('.').ok_or_else(impossible)?;
            let above = queues::find(sim, above).ok_or_else(impossible)?;
            if auto_create(&sim.world, above).is_none_or(|it| it.kind != Kind::Flexible) {
                return Err(impossible());
            }
            if is_created(sim, above) {
                return Err(format!(
                    "Could not auto create queue {path}. The distance of the LeafQueue from the first \
                     static ParentQueue is 3, which is above the limit."
                ));
            }
            add_child(sim, above, middle, false)?
        }
    };
    auto_create(&sim.world, parent).ok_or_else(impossible)?;
    add_child(sim, parent, name, true)
}

fn add_child(sim: &mut Sim, parent: Entity, name: &str, is_leaf: bool) -> Result<Entity, String> {
    let auto = auto_create(&sim.world, parent).expect("the caller has looked");
    let (path, count) = (path_of(sim, parent), sim.world.read::<Queue>(parent).children.len());
    let most = auto.max_queues.unwrap_or(AutoCreate::DEFAULT_MAX_QUEUES);
    if count >= most as usize {
        return Err(match auto.kind {
            Kind::Legacy => format!(
                "Cannot auto create leaf queue {path}.{name}.Max Child Queue limit exceeded which is \
                 configured as : {most} and number of child queues is : {count}"
            ),
            Kind::Flexible => format!(
                "Cannot auto create queue {path}.{name}. Max Child Queue limit exceeded which is \
                 configured as: {most} and number of child queues is: {count}"
            ),
        });
    }
    let children = &sim.world.read::<Queue>(parent).children;
    let is_weighted = |&child: &Entity| {
        matches!(sim.world.read::<Settings>(child).0.capacity, Some(Capacity::Weight(_)))
    };
    if auto.kind == Kind::Flexible && count > 0 && !children.iter().any(is_weighted) {
        return Err(format!(
            "Trying to create new queue={path}.{name} but not all the queues under parent={path} are \
             using weight-based capacity. Failed to created queue"
        ));
    }
    let mut settings = auto.child(name, is_leaf);
    if is_leaf && let Some(cause) = excess_weight(sim, parent, &settings) {
        return Err(if auto.kind == Kind::Legacy {
            cause
        } else {
            format!("java.io.IOException: {cause}")
        });
    }
    if auto.kind == Kind::Legacy {
        withhold_what_is_gone(sim, parent, &mut settings);
        if !sim.cluster.site.release.gives_legacy_leaves_the_am_percent() {
            settings.maximum_am_resource_percent.get_or_insert(policy::DEFAULT_AM_PERCENT);
        }
    }
    let id = QueueId(sim.log.trace.queues.len() as u32);
    sim.log.record(Happening::QueueCreated(id));
    let child = queues::spawn(sim, settings, Some(parent));
    queues::take_up_child(sim, parent, child);
    Ok(child)
}

/// A legacy leaf gets its template's capacity while its parent has that left, and otherwise none.
fn withhold_what_is_gone(sim: &Sim, parent: Entity, settings: &mut scene::Queue) {
    let (queue, site) = (sim.world.read::<Queue>(parent), &sim.cluster.site);
    for partition in queue.parts.ids() {
        let label = &site.labels[partition.index()].name;
        let capacity = match label.as_str() {
            "" => settings.capacity.as_mut(),
            label => settings.label_capacities.get_mut(label),
        };
        let Some(Capacity::Percent(percent)) = capacity else { continue };
        let share_of =
            |&child: &Entity| sim.world.read::<Queue>(child).parts[partition].rules.share;
        let given: f32 = queue.children.iter().map(share_of).sum();
        let share = queue.parts[partition].rules.share;
        if share - given + TOLERANCE < *percent / 100.0 * share {
            // Hadoop 3.3 has counted the leaf's apps by its template.
            if label.is_empty() && !site.release.counts_apps_by_label() {
                let apps = sim.world.read::<Queue>(sim.cluster.root).rules().max_apps;
                settings
                    .maximum_applications
                    .get_or_insert((apps as f32 * (*percent / 100.0 * share)) as i32);
            }
            *percent = 0.0;
        }
    }
}

/// A new leaf inherits users' weights, which may be too large for its own minimum percent.
fn excess_weight(sim: &Sim, parent: Entity, leaf: &scene::Queue) -> Option<String> {
    let percent = leaf.minimum_user_limit_percent.unwrap_or(100.0).min(100.0);
    let above =
        queues::lineage(&sim.world, parent).map(|(queue, _)| &sim.world.read::<Settings>(queue).0);
    let mut weights = BTreeMap::new();
    for (user, &weight) in std::iter::once(leaf).chain(above).flat_map(|it| &it.user_weights) {
        weights.entry(user).or_insert(weight);
    }
    let (most, path) = (100.0 / percent, format!("{}.{}", path_of(sim, parent), leaf.name));
    let (user, weight) = weights.into_iter().find(|&(_, weight)| weight > most)?;
    let percent = if sim.cluster.site.release.has_flexible_queues() {
        format!("{percent:?}")
    } else {
        percent.to_string()
    };
    Some(format!(
        "Weight ({weight:?}) for user \"{user}\" must be between 0 and 100 / {percent} (= {most:?}, the \
         number of concurrent active users in {path})"
    ))
}

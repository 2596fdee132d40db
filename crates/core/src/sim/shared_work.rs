//! Tasks that share their work, as Spark's executors do: the more there are, the sooner all end.

use bevy_ecs::entity::Entity;

use super::{
    agenda::Cue,
    apps,
    attempts::{self, Attempt},
    containers::Container,
    world::Sim,
};

#[derive(Clone, Copy, Default)]
pub struct SharedWork {
    pub left_ms: u64,
    since_ms: u64,
    /// How many have run since then. They are the group's `stalled`.
    workers: u64,
}

impl SharedWork {
    pub fn of(left_ms: u64) -> Self {
        Self { left_ms, ..Self::default() }
    }
}

/// Counts the work done so far, after a task has come or gone or its end may be due.
pub fn recount(sim: &mut Sim, entity: Entity, group: usize) {
    let now_ms = sim.log.now_ms;
    let attempt = sim.world.edit::<Attempt>(entity);
    let (app, requests) = (attempt.app_id, &mut attempt.groups[group]);
    let Some(work) = &mut requests.work else { return };
    let left_ms =
        work.left_ms.saturating_sub((now_ms - work.since_ms).saturating_mul(work.workers));
    let workers = requests.stalled.len() as u64;
    let has_changed = workers != work.workers;
    *work = SharedWork { left_ms, since_ms: now_ms, workers };
    if has_changed && workers > 0 {
        sim.agenda.wake_am(entity, app, Cue::EndWork(group), now_ms + left_ms.div_ceil(workers));
    }
}

/// After a task was preempted or lost. The others take over what it had left to do.
pub fn drop_the_dead(sim: &mut Sim, entity: Entity, group: usize) {
    let mut workers = std::mem::take(&mut sim.world.edit::<Attempt>(entity).groups[group].stalled);
    workers.retain(|&worker| sim.world.get::<Container>(worker).is_some());
    sim.world.edit::<Attempt>(entity).groups[group].stalled = workers;
    recount(sim, entity, group);
}

/// Once the work is done, the tasks end and the AM takes back what it still asks for.
pub fn end_if_done(sim: &mut Sim, entity: Entity, group: usize) {
    recount(sim, entity, group);
    let requests = &mut sim.world.edit::<Attempt>(entity).groups[group];
    if requests.work.take_if(|work| work.left_ms == 0).is_some() {
        let withdrawn = attempts::withdraw(sim, entity, group);
        apps::start_stalled(sim, entity, group);
        apps::count_finished(sim, entity, group, withdrawn);
    }
}

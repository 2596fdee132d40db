//! Apps: the steps that stop them, and what their ApplicationMasters do.

use bevy_ecs::prelude::*;

use super::{
    attempts::{self, AmState, Attempt},
    containers::{self, Container},
    holdings::Holdings,
    users::{self, UserKey},
    world::Sim,
};
use crate::{
    error::{Problem, Result},
    policy::Amount,
    trace::{AppId, Ending, Happening, PartitionId, Status, UserId},
};

#[derive(Component)]
pub struct Application {
    pub id: AppId,
    pub user_id: UserId,
    pub user_key: UserKey,
    pub priority: i32,
    pub keeps_containers: bool,
    pub am_start_ms: u64,
    /// The AM, then each group of tasks.
    pub plans: Vec<Plan>,
    /// `None` once it is finished or killed.
    pub attempt: Option<Entity>,
    pub attempts: u32,
    /// Those that run, of any attempt.
    pub containers: Holdings,
}

#[derive(Clone, Copy, Default)]
pub struct Plan {
    pub size: Amount,
    pub partition: PartitionId,
    pub count: u32,
    pub run_ms: Option<u64>,
    /// The group that it follows, and how many of that must finish before it is asked for.
    pub after: Option<(usize, u32)>,
    pub is_followed: bool,
    pub doubling_ms: Option<u64>,
}

/// What a heartbeat, a preemption round or a lost node has done that AMs have yet to hear of.
#[derive(Default)]
pub struct AmUpdates {
    pub ended_attempts: Vec<Entity>,
    pub ended_tasks: Vec<(Container, Ending)>,
    /// Attempts with their leaves.
    pub granted_ams: Vec<(Entity, Entity)>,
    pub granted_tasks: Vec<(Entity, Entity)>,
}

impl AmUpdates {
    pub fn has_any(&self) -> bool {
        !(self.ended_attempts.is_empty()
            && self.ended_tasks.is_empty()
            && self.granted_tasks.is_empty())
    }
}

/// The app's id, and its entity and attempt while it has one.
fn find(sim: &Sim, name: &str) -> Result<(AppId, Option<(Entity, Entity)>)> {
    let found = sim.roster.apps_by_name.get(name);
    let &(id, app) = found.ok_or_else(|| Problem::new(say!("apps-no-app-been", name)))?;
    Ok((id, app.and_then(|app| Some((app, sim.world.read::<Application>(app).attempt?)))))
}

pub fn fail_am(sim: &mut Sim, name: &str) -> Result<()> {
    let (id, live) = find(sim, name)?;
    sim.log.record(Happening::FailAm(id));
    if let Some((_, attempt)) = live {
        stop_am(sim, attempt, AmState::Failing);
    }
    Ok(())
}

fn stop_am(sim: &mut Sim, attempt: Entity, state: AmState) {
    let attempt = sim.world.edit::<Attempt>(attempt);
    if let AmState::Running(container) = attempt.am {
        attempt.am = state;
        containers::end_after(sim, container, 0);
    }
}

pub fn kill(sim: &mut Sim, name: &str) -> Result<()> {
    let (id, live) = find(sim, name)?;
    sim.log.record(Happening::Kill(id));
    if let Some((app, attempt)) = live
        && sim.world.read::<Attempt>(attempt).am != AmState::Unregistered
    {
        attempts::end_as(sim, attempt, Status::Killed);
        close(sim, app);
    }
    Ok(())
}

/// The app's last attempt has left.
pub fn close(sim: &mut Sim, app: Entity) {
    let &Application { id, user_key, .. } = sim.world.read(app);
    users::stop_asking(sim, user_key, id);
    sim.roster.live_apps -= 1;
}

/// The AM starts, for group 0, or asks for more of a group that doubles. Every attempt asks for all
/// of the app's tasks, even where containers were kept.
pub fn wake_am(sim: &mut Sim, entity: Entity, group: usize) {
    let is_due = |attempt: &&Attempt| !attempt.has_left && (group > 0 || !attempt.has_started);
    let Some(attempt) = sim.world.get::<Attempt>(entity).filter(is_due) else {
        return;
    };
    let (leaf, plans) = (attempt.user_key.queue, &sim.world.read::<Application>(attempt.app).plans);
    let mut groups = vec![group];
    if group == 0 {
        let tasks = plans[1..].iter().map(|plan| u64::from(plan.count)).sum();
        let starts_now = |&group: &usize| plans[group].after.is_none_or(|(_, needed)| needed == 0);
        groups = (1..plans.len()).filter(starts_now).collect();
        let attempt = sim.world.edit::<Attempt>(entity);
        (attempt.unfinished_tasks, attempt.has_started) = (tasks, true);
    }
    ask_for(sim, entity, &groups);
    attempts::call_allocate(sim, entity, leaf);
    sim.agenda.note_change();
}

/// Asks for all of each group, or for one more than it has so far where it doubles: 1, 2, 4.
fn ask_for(sim: &mut Sim, entity: Entity, groups: &[usize]) {
    let &Attempt { app, app_id, .. } = sim.world.read(entity);
    let mut is_recorded = false;
    for &group in groups {
        let Plan { count, doubling_ms, .. } = sim.world.read::<Application>(app).plans[group];
        let unasked = &mut sim.world.edit::<Attempt>(entity).groups[group].unasked;
        let more =
            if doubling_ms.is_some() { (count - *unasked + 1).min(*unasked) } else { *unasked };
        *unasked -= more;
        if let Some(doubling_ms) = doubling_ms.filter(|_| *unasked > 0) {
            sim.agenda.wake_am(
                entity,
                app_id,
                group,
                sim.log.now_ms.saturating_add(doubling_ms.max(1)),
            );
        }
        if more > 0 {
            if !std::mem::replace(&mut is_recorded, true) {
                sim.log.record(Happening::Ask(app_id));
            }
            attempts::ask(sim, entity, group, more);
        }
    }
}

/// Each AM takes its new containers, replaces those preempted or lost, moves on to its next phase,
/// and unregisters after its last task.
pub fn answer_ams(sim: &mut Sim) {
    while let Some((attempt, leaf)) = sim.updates.granted_tasks.pop() {
        attempts::call_allocate(sim, attempt, leaf);
    }
    sim.updates.ended_tasks.sort_by_key(|(task, _)| std::cmp::Reverse(task.serial));
    while let Some((task, ending)) = sim.updates.ended_tasks.pop() {
        let Some(attempt) = sim.world.get_mut::<Attempt>(task.attempt) else { continue };
        if attempt.has_left {
            continue;
        } else if ending != Ending::Finished {
            attempts::ask(sim, task.attempt, task.group, 1);
            attempts::call_allocate(sim, task.attempt, task.user_key.queue);
            continue;
        }
        attempt.groups[task.group].finished += 1;
        attempt.unfinished_tasks -= 1;
        if attempt.unfinished_tasks == 0 {
            stop_am(sim, task.attempt, AmState::Unregistered);
        } else if task.is_followed {
            advance_phases(sim, task);
        }
    }
}

fn advance_phases(sim: &mut Sim, task: Container) {
    let finished = sim.world.read::<Attempt>(task.attempt).groups[task.group].finished;
    let plans = sim.world.read::<Application>(task.app).plans.clone();
    for (group, plan) in plans.iter().enumerate() {
        let Some((_, needed)) = plan.after.filter(|&(first, _)| first == task.group) else {
            continue;
        };
        if finished == needed {
            ask_for(sim, task.attempt, &[group]);
            attempts::call_allocate(sim, task.attempt, task.user_key.queue);
        }
        if let Some(run_ms) = plan.run_ms.filter(|_| finished == plans[task.group].count) {
            for stalled in
                std::mem::take(&mut sim.world.edit::<Attempt>(task.attempt).groups[group].stalled)
            {
                containers::end_after(sim, stalled, run_ms);
            }
        }
    }
}

//! Apps: the steps that stop them, and what their ApplicationMasters do.

use bevy_ecs::prelude::*;

use super::{
    agenda::Cue,
    attempts::{self, AmState, Attempt},
    containers::{self, Container},
    holdings::Holdings,
    shared_work,
    users::{self, UserKey},
    world::Sim,
};
use crate::{
    error::{Problem, Result},
    policy::Amount,
    scene::Am,
    trace::{AppId, Ending, Happening, PartitionId, Status, UserId},
};

#[derive(Component)]
pub struct Application {
    pub id: AppId,
    pub user_id: UserId,
    pub user_key: UserKey,
    pub priority: i32,
    pub keeps_containers: bool,
    pub am: Am,
    /// The AM, then each group of tasks.
    pub plans: Vec<Plan>,
    /// By group of tasks, from 0: the times that they take in turn, where they differ.
    pub runs_ms: Vec<Vec<u64>>,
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
    pub delay_ms: u64,
    pub work_ms: Option<u64>,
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

pub fn follow_cue(sim: &mut Sim, entity: Entity, cue: Cue) {
    let Some(attempt) = sim.world.get::<Attempt>(entity).filter(|it| !it.has_left) else { return };
    let leaf = attempt.user_key.queue;
    match cue {
        Cue::Ask(0) if attempt.has_started => return,
        Cue::Ask(0) => start_am(sim, entity),
        Cue::Ask(group) => ask_for(sim, entity, &[group]),
        Cue::EndWork(group) => return shared_work::end_if_done(sim, entity, group),
        Cue::Stop => return stop_am(sim, entity, AmState::Unregistered),
    }
    attempts::call_allocate(sim, entity, leaf);
    sim.agenda.note_change();
}

/// Every attempt asks for all of the app's tasks, even where containers were kept.
fn start_am(sim: &mut Sim, entity: Entity) {
    let application = sim.world.read::<Application>(sim.world.read::<Attempt>(entity).app);
    let (id, plans) = (application.id, &application.plans);
    if let Some(run_ms) = application.am.run_ms {
        sim.agenda.wake_am(entity, id, Cue::Stop, sim.log.now_ms + run_ms);
    }
    let tasks = plans[1..].iter().map(|plan| u64::from(plan.count)).sum();
    let starts_now = |&group: &usize| plans[group].after.is_none_or(|(_, needed)| needed == 0);
    let groups = (1..plans.len()).filter(starts_now).collect();
    let attempt = sim.world.edit::<Attempt>(entity);
    (attempt.unfinished_tasks, attempt.has_started) = (tasks, true);
    begin(sim, entity, groups);
}

/// Asks for each group now, or after its delay.
fn begin(sim: &mut Sim, entity: Entity, mut groups: Vec<usize>) {
    let &Attempt { app, app_id, .. } = sim.world.read(entity);
    groups.retain(|&group| {
        sim.world.edit::<Attempt>(entity).groups[group].is_due = true;
        let delay_ms = sim.world.read::<Application>(app).plans[group].delay_ms;
        if delay_ms > 0 {
            sim.agenda.wake_am(entity, app_id, Cue::Ask(group), sim.log.now_ms + delay_ms);
        }
        delay_ms == 0
    });
    ask_for(sim, entity, &groups);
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
                Cue::Ask(group),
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
        }
        let is_working = attempt.groups[task.group].work.is_some();
        let is_spare = !is_working
            && sim.world.read::<Application>(task.app).plans[task.group].work_ms.is_some();
        if ending == Ending::Finished || is_spare {
            count_finished(sim, task.attempt, task.group, 1);
            continue;
        } else if is_working {
            shared_work::drop_the_dead(sim, task.attempt, task.group);
        }
        attempts::ask(sim, task.attempt, task.group, 1);
        attempts::call_allocate(sim, task.attempt, task.user_key.queue);
    }
}

#[inline]
pub fn count_finished(sim: &mut Sim, entity: Entity, group: usize, count: u32) {
    let attempt = sim.world.edit::<Attempt>(entity);
    attempt.groups[group].finished += count;
    attempt.unfinished_tasks -= u64::from(count);
    let (app, is_done) = (attempt.app, attempt.unfinished_tasks == 0);
    if !is_done && !attempt.groups[group].is_followed {
        return;
    }
    let &Application { id, am: Am { linger_ms, .. }, .. } = sim.world.read(app);
    match (is_done, linger_ms) {
        (false, _) => advance_phases(sim, entity, group),
        (true, 0) => stop_am(sim, entity, AmState::Unregistered),
        (true, _) => sim.agenda.wake_am(entity, id, Cue::Stop, sim.log.now_ms + linger_ms),
    }
}

fn advance_phases(sim: &mut Sim, entity: Entity, ended: usize) {
    let attempt = sim.world.read::<Attempt>(entity);
    let (finished, leaf) = (attempt.groups[ended].finished, attempt.user_key.queue);
    let plans = sim.world.read::<Application>(attempt.app).plans.clone();
    for (group, plan) in plans.iter().enumerate() {
        let Some((_, needed)) = plan.after.filter(|&(first, _)| first == ended) else { continue };
        if finished >= needed && !sim.world.read::<Attempt>(entity).groups[group].is_due {
            begin(sim, entity, vec![group]);
            attempts::call_allocate(sim, entity, leaf);
        }
        if finished == plans[ended].count && plan.work_ms.is_none() {
            start_stalled(sim, entity, group);
        }
    }
}

/// From now on their own times count.
pub fn start_stalled(sim: &mut Sim, entity: Entity, group: usize) {
    for task in std::mem::take(&mut sim.world.edit::<Attempt>(entity).groups[group].stalled) {
        if let Some(run_ms) = next_run_ms(sim, entity, group) {
            containers::end_after(sim, task, run_ms);
        }
    }
}

pub fn next_run_ms(sim: &mut Sim, entity: Entity, group: usize) -> Option<u64> {
    let attempt = sim.world.edit::<Attempt>(entity);
    let (app, turn) = (attempt.app, attempt.groups[group].timed);
    attempt.groups[group].timed += 1;
    let Application { plans, runs_ms, .. } = sim.world.read(app);
    let own_ms = turn.checked_rem(runs_ms[group - 1].len()).map(|turn| runs_ms[group - 1][turn]);
    own_ms.or(plans[group].run_ms).or(plans[group].work_ms.map(|_| 0))
}

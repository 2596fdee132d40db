//! Attempts: what they ask for, and how they join and leave their queue.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;

use super::{
    activation::{self, LeafApps, Rank},
    agenda::HeartbeatNumber,
    apps::{self, Application},
    containers::{self, Container},
    log::Log,
    parallel_apps, queues,
    shared_work::SharedWork,
    store::Store,
    users::{self, UserKey},
    world::Sim,
};
use crate::{
    policy::Amount,
    scene::OrderingPolicy,
    trace::{
        AppId, ByPartition, Happening, NodeId, PartitionId, Refusal, Status, UserId,
        history::{AppState, Need, Note},
    },
};

/// An attempt's requests of one size. Group 0 is the AM.
#[derive(Default)]
pub struct Group {
    pub size: Amount,
    pub partition: PartitionId,
    pub outstanding: u32,
    /// Tasks that the AM has yet to ask for.
    pub unasked: u32,
    pub has_asked: bool,
    pub is_followed: bool,
    /// Its time has come, though it may yet wait out a delay.
    pub is_due: bool,
    pub finished: u32,
    /// Tasks that run, but cannot finish until the group that they follow has, or their work is done.
    pub stalled: Vec<Entity>,
    /// While there is some left.
    pub work: Option<SharedWork>,
    /// How many of its tasks have been given their time.
    pub timed: usize,
    /// Heartbeats that could have served it, since its last place on an unlabelled node.
    pub missed_chances: u32,
    /// By serial, so oldest first.
    pub reservations: BTreeMap<u64, (NodeId, Entity)>,
    /// Each heartbeat of a reserved node from this one on has renewed a reservation.
    pub renewing_since: HeartbeatNumber,
}

/// An attempt on one partition.
#[derive(Clone, Copy, Default)]
pub struct AttemptPart {
    /// Kept containers count; reservations do not.
    pub used: Amount,
    pub reserved: Amount,
    pub outstanding: u64,
    /// The last refusal in the trace, with its figures.
    pub refusal: Option<(Refusal, Amount, Amount)>,
}

#[derive(Component)]
pub struct Attempt {
    pub app: Entity,
    pub app_id: AppId,
    pub user_id: UserId,
    pub user_key: UserKey,
    pub number: u32,
    pub serial: u64,
    pub priority: i32,

    /// What the AM limits count.
    pub am_size: Amount,
    pub groups: Vec<Group>,
    pub parts: ByPartition<AttemptPart>,
    /// The lowest group with a request, if `outstanding` is above zero.
    pub next_group: usize,
    pub outstanding: u64,
    pub tasks_granted: u32,
    pub unfinished_tasks: u64,
    /// The use by which `Fair` last ranked it.
    pub ranked_mb: i64,

    pub am: AmState,
    /// The heartbeat after the one that granted its AM.
    pub am_since: HeartbeatNumber,
    /// Whether its AM has made its first call.
    pub has_started: bool,
    pub is_parked: bool,
    /// Whether it is among the attempts that heartbeats examine.
    pub is_examined: bool,
    pub has_left: bool,
    /// As last announced.
    pub status: Option<Status>,
    pub note: Note,
    /// Whether it is among the log's attempts whose notes are still to be filed.
    pub has_unfiled_note: bool,
    has_unfiled_figures: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AmState {
    Awaited,
    Running(Entity),
    /// It has ended with an error that its node has not yet reported.
    Failing,
    /// It has unregistered, and its node has not yet reported its end.
    Unregistered,
    /// Its container is released, but the attempt has not yet left.
    Ended {
        has_succeeded: bool,
    },
}

impl Attempt {
    pub fn is_ending(&self) -> bool {
        matches!(self.am, AmState::Ended { .. })
    }

    /// Whether examining it can have any effect. One that is ending may leave a verdict on its user
    /// that outlasts the user's record.
    pub fn concerns_walks(&self) -> bool {
        self.is_examined && !self.has_left && (self.outstanding > 0 || self.is_ending())
    }

    pub fn rank(&self, ordering: OrderingPolicy) -> Rank {
        match ordering {
            OrderingPolicy::Fifo => (-i64::from(self.priority), self.app_id.0, self.serial),
            OrderingPolicy::Fair => (self.ranked_mb, 0, self.serial),
        }
    }

    pub fn all_used(&self) -> Amount {
        self.parts.values().map(|part| part.used).sum()
    }

    /// The groups that have a request, lowest first.
    pub fn requests(&self) -> impl Iterator<Item = (usize, &Group)> {
        self.groups.iter().enumerate().skip(self.next_group).filter(|(_, it)| it.outstanding > 0)
    }

    pub fn demand(&self, partition: PartitionId) -> Amount {
        let here = self.requests().filter(|(_, group)| group.partition == partition);
        here.map(|(_, group)| group.size.times(group.outstanding)).sum()
    }

    pub fn take_request(&mut self, group: usize) {
        self.groups[group].outstanding -= 1;
        self.parts[self.groups[group].partition].outstanding -= 1;
        self.outstanding -= 1;
        while self.outstanding > 0 && self.groups[self.next_group].outstanding == 0 {
            self.next_group += 1;
        }
    }

    fn present_status(&self) -> Status {
        match self.note {
            _ if self.am != AmState::Awaited => Status::Running,
            _ if self.is_parked => Status::MaxParallelApps,
            Note::Held(reason) if !self.is_examined => reason,
            _ => Status::Activated,
        }
    }

    /// Files its status and its note, under an entry of their own if the status is news.
    pub fn announce(&mut self, log: &mut Log) {
        if self.has_left {
            return;
        }
        let status = self.present_status();
        if self.status.replace(status).is_some_and(|before| before != status) {
            log.record(Happening::StatusChange(self.app_id, status));
        }
        self.file(log);
        self.file_note(log);
    }

    /// Between entries a walk's notes change too often to keep, so they wait for the end of the `Wait`.
    pub fn jot(&mut self, entity: Entity, note: Note, log: &mut Log) {
        self.note = note;
        if !std::mem::replace(&mut self.has_unfiled_note, true) {
            log.unfiled_notes.push(entity);
        }
    }

    pub fn file_note(&self, log: &mut Log) {
        let moment = log.moment();
        log.trace.history.apps[self.app_id.index()].notes.set(moment, self.note);
    }

    #[inline]
    pub fn file_need(&self, group: usize, log: &mut Log) {
        let Group { outstanding: asked, unasked, .. } = self.groups[group];
        log.file_need(self.app_id, group, Need { asked, unasked });
    }

    /// At once, or at the end of the `Wait` where only that will be asked about.
    #[inline]
    pub fn file_soon(&mut self, entity: Entity, log: &mut Log) {
        if log.keeps_decisions() {
            self.file(log);
        } else if !std::mem::replace(&mut self.has_unfiled_figures, true) {
            log.unfiled_attempts.push(entity);
        }
    }

    #[inline]
    pub fn file(&self, log: &mut Log) {
        let status = self.status.unwrap_or(Status::Activated);
        let is_over = matches!(status, Status::Finished | Status::Killed);
        // The AM's request is made a moment after the attempt joins.
        let outstanding = self.outstanding.max(u64::from(self.am == AmState::Awaited));
        let state = AppState {
            status,
            is_between_attempts: self.has_left && !is_over,
            attempt: self.number,
            next_group: self.next_group as u32,
            outstanding: if is_over { 0 } else { outstanding.try_into().unwrap_or(u32::MAX) },
            tasks_granted: self.tasks_granted,
            used: self.all_used(),
        };
        log.file_app(self.app_id, state);
    }
}

/// Brings the figures and the diagnostics in the trace up to date.
pub fn file_the_rest(sim: &mut Sim) {
    for entity in std::mem::take(&mut sim.log.unfiled_attempts) {
        // One that has left was filed then, and its app may have another by now.
        if let Some(attempt) = sim.world.get_mut::<Attempt>(entity).filter(|it| !it.has_left) {
            attempt.has_unfiled_figures = false;
            attempt.file(sim.log);
        }
    }
    for entity in std::mem::take(&mut sim.log.unfiled_notes) {
        let Some(attempt) = sim.world.get_mut::<Attempt>(entity) else { continue };
        attempt.has_unfiled_note = false;
        if attempt.am == AmState::Awaited && !attempt.has_left {
            attempt.file_note(sim.log);
        }
    }
}

pub fn ask(sim: &mut Sim, entity: Entity, group: usize, count: u32) {
    let attempt = sim.world.edit::<Attempt>(entity);
    let had_none = attempt.outstanding == 0;
    attempt.next_group = if had_none { group } else { group.min(attempt.next_group) };
    attempt.outstanding += u64::from(count);
    let requests = &mut attempt.groups[group];
    let (partition, is_new_request) = (requests.partition, requests.outstanding == 0);
    requests.outstanding += count;
    requests.has_asked = true;
    attempt.parts[partition].outstanding += u64::from(count);
    attempt.file(sim.log);
    attempt.file_need(group, sim.log);
    let (key, app) = (attempt.user_key, attempt.app_id);
    queues::edit_lineage(sim, key.queue, partition, |part| part.outstanding += u64::from(count));
    if had_none {
        activation::relist(sim, entity);
    }
    if is_new_request {
        users::start_asking(sim, key, app);
    }
    sim.agenda.note_change();
}

/// Takes back all of a group that has not been granted, and says how many that is.
pub fn withdraw(sim: &mut Sim, entity: Entity, group: usize) -> u32 {
    let attempt = sim.world.edit::<Attempt>(entity);
    let Group { outstanding, partition, .. } = attempt.groups[group];
    let unasked = std::mem::take(&mut attempt.groups[group].unasked);
    (0..outstanding).for_each(|_| attempt.take_request(group));
    if outstanding > 0 {
        sim.log.record(Happening::Withdraw(attempt.app_id));
    }
    attempt.file(sim.log);
    attempt.file_need(group, sim.log);
    attempt.groups[group].reservations.values().for_each(|&(node, _)| sim.agenda.wake(node));
    let (key, app, asks_no_more) = (attempt.user_key, attempt.app_id, attempt.outstanding == 0);
    queues::edit_lineage(sim, key.queue, partition, |part| {
        part.outstanding -= u64::from(outstanding)
    });
    if outstanding > 0 && asks_no_more {
        activation::relist(sim, entity);
        users::stop_asking(sim, key, app);
    }
    sim.agenda.note_change();
    outstanding + unasked
}

/// An AM's `allocate` call, which refreshes the user limit on each partition that it has asked for.
#[inline]
pub fn call_allocate(sim: &mut Sim, entity: Entity, leaf: Entity) {
    if sim.cluster.totals.count() == 1 {
        return users::refresh_limit(sim, leaf, PartitionId::DEFAULT);
    }
    for partition in partitions_asked(&sim.world, entity) {
        users::refresh_limit(sim, leaf, partition);
    }
}

fn partitions_asked(world: &Store, entity: Entity) -> Vec<PartitionId> {
    let groups = world.get::<Attempt>(entity).into_iter().flat_map(|attempt| &attempt.groups);
    groups.filter(|group| group.has_asked).map(|group| group.partition).collect()
}

/// Adds the app's next attempt to its queue. It has yet to ask for its AM.
pub fn join(sim: &mut Sim, app: Entity) -> Entity {
    let serial = sim.log.next_serial();
    let &Application { user_key: key, user_id, .. } = sim.world.read(app);
    let is_parked = !parallel_apps::take_slot(sim, key.queue, user_id);
    let application = sim.world.read::<Application>(app);
    let mut parts = sim.cluster.for_each_partition(|_| AttemptPart::default());
    for kept in application.containers.oldest_first().map(|kept| sim.world.read::<Container>(kept))
    {
        parts[kept.partition].used += kept.size;
    }
    let groups = application.plans.iter().enumerate().map(|(group, plan)| Group {
        size: plan.size,
        partition: plan.partition,
        unasked: if group == 0 { 0 } else { plan.count },
        work: plan.work_ms.map(SharedWork::of),
        is_followed: plan.is_followed,
        ..Group::default()
    });
    let attempt = Attempt {
        app,
        app_id: application.id,
        user_id,
        user_key: key,
        number: application.attempts + 1,
        serial,
        priority: application.priority,
        am_size: sim.log.trace.am_of_attempt(application.id, application.attempts + 1),
        groups: groups.collect(),
        parts,
        next_group: 0,
        outstanding: 0,
        tasks_granted: 0,
        unfinished_tasks: 0,
        ranked_mb: 0,
        am: AmState::Awaited,
        am_since: 0,
        has_started: false,
        is_examined: false,
        has_left: false,
        status: None,
        note: Note::Nothing,
        has_unfiled_note: false,
        has_unfiled_figures: false,
        is_parked,
    };
    (1..attempt.groups.len()).for_each(|group| attempt.file_need(group, sim.log));
    let entity = sim.world.spawn(attempt);
    let application = sim.world.edit::<Application>(app);
    application.attempts += 1;
    application.attempt = Some(entity);
    if is_parked {
        users::open_record(sim, key);
        sim.world.edit::<LeafApps>(key.queue).parked.insert(serial, entity);
        sim.roster.slots[user_id.index()].parked.insert(serial, entity);
        sim.world.edit::<Attempt>(entity).announce(sim.log);
    } else {
        line_up(sim, entity);
    }
    entity
}

/// Puts an attempt before the AM limits.
pub fn line_up(sim: &mut Sim, entity: Entity) {
    let (attempt, apps) = sim.world.attempt_and_leaf(entity);
    apps.waiting.insert(entity, attempt);
    let key = attempt.user_key;
    users::edit_record(sim, key, |record, _| record.waiting_attempts += 1);
    if sim.cluster.live_nodes > 0 {
        activation::activate(sim, key.queue);
    } else {
        let attempt = sim.world.edit::<Attempt>(entity);
        attempt.note = Note::Held(Status::NoNodes);
        attempt.announce(sim.log);
    }
}

/// Takes an attempt out of its queue, with its reservations and whatever is not kept.
pub fn leave(sim: &mut Sim, entity: Entity, keeps_containers: bool) {
    containers::end_all(sim, entity, keeps_containers);
    let &Attempt { app, app_id, user_id, user_key: key, serial, is_parked, .. } =
        sim.world.read(entity);
    sim.log.record(Happening::AttemptEnd(app_id));
    sim.world.edit::<Application>(app).attempt = None;
    for partition in sim.cluster.totals.ids() {
        let asked =
            std::mem::take(&mut sim.world.edit::<Attempt>(entity).parts[partition].outstanding);
        queues::edit_lineage(sim, key.queue, partition, |part| part.outstanding -= asked);
    }
    let (attempt, apps) = sim.world.attempt_and_leaf(entity);
    (attempt.has_left, attempt.outstanding) = (true, 0);
    attempt.groups.iter_mut().for_each(|group| group.outstanding = 0);
    attempt.file(sim.log);

    let (am, partition) = (attempt.am_size, attempt.groups[0].partition);
    apps.parked.remove(&serial);
    apps.unsorted.remove(&serial);
    apps.is_irregular |= is_parked;
    sim.roster.slots[user_id.index()].parked.remove(&serial);
    let was_active = apps.strike(attempt);
    if was_active {
        apps.am_used[partition] -= am;
    } else {
        apps.waiting.remove(attempt);
    }
    // One that slipped past the AM limits is left in the waiting line, as it is in Hadoop.
    if !apps.waiting.contains(attempt) {
        sim.world.despawn(entity);
    }
    users::edit_record(sim, key, |record, parts| {
        if was_active {
            parts[partition].am_used -= am;
            record.active_attempts -= 1;
        } else {
            record.waiting_attempts -= 1;
        }
    });
    users::delete_record_if_done(sim, key);
    activation::activate(sim, key.queue);
    if !is_parked {
        parallel_apps::return_slot(sim, key.queue, user_id);
    }
}

pub fn end_as(sim: &mut Sim, entity: Entity, status: Status) {
    let attempt = sim.world.edit::<Attempt>(entity);
    attempt.status = Some(status);
    attempt.file(sim.log);
    leave(sim, entity, false);
}

/// What follows from the end of AMs, in the order of Hadoop's events: attempts that succeeded
/// leave first, and all old attempts are gone before any new one joins.
pub fn follow_ended_ams(sim: &mut Sim) {
    if sim.updates.ended_attempts.is_empty() {
        return;
    }
    let describe = |entity| {
        let attempt = sim.world.read::<Attempt>(entity);
        (entity, attempt.app, attempt.am == AmState::Ended { has_succeeded: true })
    };
    let ended: Vec<_> = sim.updates.ended_attempts.drain(..).map(describe).collect();
    for &(entity, ..) in ended.iter().filter(|&&(.., has_succeeded)| has_succeeded) {
        let app = sim.world.read::<Attempt>(entity).app_id;
        sim.log.record(Happening::StatusChange(app, Status::Finished));
        end_as(sim, entity, Status::Finished);
    }
    let mut restarting = Vec::new();
    for (entity, app, has_succeeded) in ended {
        if has_succeeded {
            apps::close(sim, app);
            continue;
        }
        // The next attempt's request refreshes limits only through the headroom that is handed on
        // with kept containers.
        let keeps_containers = sim.world.read::<Application>(app).keeps_containers;
        let handed_on =
            if keeps_containers { partitions_asked(&sim.world, entity) } else { Vec::new() };
        leave(sim, entity, keeps_containers);
        restarting.push((app, handed_on));
    }
    let restart = |(app, handed_on)| {
        sim.log.record(Happening::AttemptStart(sim.world.read::<Application>(app).id));
        (join(sim, app), handed_on)
    };
    for (entity, handed_on) in restarting.into_iter().map(restart).collect::<Vec<_>>() {
        ask(sim, entity, 0, 1);
        let leaf = sim.world.read::<Attempt>(entity).user_key.queue;
        for partition in handed_on {
            users::refresh_limit(sim, leaf, partition);
        }
    }
    sim.agenda.note_change();
}

//! Containers and reservations.

use bevy_ecs::prelude::*;

use super::{
    activation::{self, LeafApps},
    agenda::Cue,
    apps,
    apps::Application,
    attempts::{self, AmState, Attempt},
    log::Log,
    nodes, queues, shared_work,
    users::{self, UserKey},
    world::Sim,
};
use crate::{
    policy::Amount,
    scene::OrderingPolicy,
    sorting::Sorting,
    trace::{
        AppId, ContainerId, ContainerSpan, Ending, Happening, NodeId, PartitionId, ReservationId,
        ReservationSpan, Status,
    },
};

#[derive(Component, Clone, Copy)]
pub struct Container {
    pub app: Entity,
    /// Gone, if the container was kept for a later one.
    pub attempt: Entity,
    pub user_key: UserKey,
    pub node: Entity,
    /// The node's.
    pub partition: PartitionId,
    pub group: usize,
    pub size: Amount,
    /// Given when it was reserved, if it was.
    pub serial: u64,
    /// Among its app's.
    slot: u32,
    pub was_reserved: bool,

    /// Its attempt's ids, if it runs on a shared label that it did not ask for.
    pub borrowed_by: Option<(AppId, u32)>,
    /// `None` for an attempt whose AM has ended in this heartbeat: it is killed unseen.
    pub id: Option<ContainerId>,
    /// Its index in `Trace::marks`, while it is marked for preemption.
    pub mark: Option<u32>,
    /// It has ended, and its entity is among `Roster::spare_containers`.
    pub is_spare: bool,
}

#[derive(Component, Clone, Copy)]
pub struct Reservation {
    pub attempt: Entity,
    pub node: Entity,
    pub partition: PartitionId,
    pub group: usize,
    pub size: Amount,
    pub serial: u64,
    /// `None` as for a container.
    id: Option<ReservationId>,
}

/// One request of an attempt, on one node.
#[derive(Clone, Copy)]
pub struct Assignment {
    pub attempt: Entity,
    pub group: usize,
    pub node: Entity,
    pub node_id: NodeId,
    pub partition: PartitionId,
}

/// Whose use changes.
#[derive(Clone, Copy)]
struct Payer {
    attempt: Entity,
    serial: u64,
    user_key: UserKey,
}

impl Payer {
    fn of(entity: Entity, attempt: &Attempt) -> Self {
        Self { attempt: entity, serial: attempt.serial, user_key: attempt.user_key }
    }

    /// Adds to the use of the queues and the user, or with a negative amount takes from it.
    /// `served` is the requests for this partition that go with it.
    #[inline]
    fn charge(self, sim: &mut Sim, partition: PartitionId, amount: Amount, served: u64) {
        let leaf = self.user_key.queue;
        let mut ordering = None;
        queues::edit_lineage(sim, leaf, partition, |part| {
            part.used += amount;
            part.outstanding -= served;
            ordering.get_or_insert(part.rules.ordering_policy);
        });
        if ordering == Some(OrderingPolicy::Fair) {
            sim.world.edit::<LeafApps>(leaf).unsorted.insert(self.serial, self.attempt);
        }
        users::charge(sim, self.user_key, partition, amount);
    }
}

/// Grants a container, perhaps in place of a reservation: on this node, or given up elsewhere.
pub fn grant(sim: &mut Sim, assignment: Assignment, replaces: Option<Entity>) {
    let Assignment { attempt: owner, group, node, node_id, partition } = assignment;
    let replaced = replaces.map(|reservation| *sim.world.read::<Reservation>(reservation));
    let fulfilled = replaced.filter(|reservation| reservation.node == node);
    let serial = fulfilled.map_or_else(|| sim.log.next_serial(), |reserved| reserved.serial);
    // The reservation ends with the grant, or with its own entry where the grant is unseen.
    let mut to_announce = replaced.and_then(|reservation| reservation.id);
    let attempt = sim.world.read::<Attempt>(owner);
    let id = (!attempt.is_ending()).then(|| introduce(sim.log, attempt, assignment, to_announce));
    if let Some(reservation) = to_announce.take_if(|_| id.is_none()) {
        sim.log.record(Happening::Unreserve(reservation));
    }
    let &Attempt { app, app_id, user_key, number, .. } = attempt;
    let payer = Payer::of(owner, attempt);
    let application = sim.world.read::<Application>(app);
    let (plan, am_start_ms) = (application.plans[group], u64::from(application.am.start_ms));
    let has_own_times = group > 0 && !application.runs_ms[group - 1].is_empty();
    let is_stalled = plan.work_ms.is_some()
        || plan.after.is_some_and(|(first, _)| {
            attempt.groups[first].finished < application.plans[first].count
        });
    let size = plan.size;
    let borrowed_by = (plan.partition != partition).then_some((app_id, number));
    let container = Container {
        app,
        attempt: owner,
        user_key,
        node,
        partition,
        group,
        size,
        serial,
        slot: application.containers.next_slot(),
        was_reserved: fulfilled.is_some(),
        borrowed_by,
        id,
        mark: None,
        is_spare: false,
    };
    let entity = embody(sim, container);
    sim.world.edit::<Application>(app).containers.add(serial, entity);

    let attempt = sim.world.edit::<Attempt>(owner);
    attempt.take_request(group);
    attempt.parts[partition].used += size;
    attempt.parts.values_mut().for_each(|part| part.refusal = None);
    if group == 0 {
        (attempt.am, attempt.status) = (AmState::Running(entity), Some(Status::Running));
        attempt.am_since = sim.agenda.next_beat();
    } else {
        attempt.tasks_granted += 1;
    }
    if is_stalled && id.is_some() {
        attempt.groups[group].stalled.push(entity);
    }
    attempt.file_soon(owner, sim.log);
    attempt.file_need(group, sim.log);
    // A group that needs no more drops its reservations, each at its node's next heartbeat.
    let requests = &attempt.groups[group];
    if requests.outstanding == 0 {
        requests.reservations.values().for_each(|&(node, _)| sim.agenda.wake(node));
    }
    if attempt.outstanding == 0 {
        activation::relist(sim, owner);
        users::stop_asking(sim, user_key, app_id);
    }
    if let Some(reservation) = replaces {
        take_off_node(sim, reservation);
    }
    if let Some(given_up) = replaced.filter(|_| fulfilled.is_none()) {
        payer.charge(sim, given_up.partition, -size, 0);
    }
    // A fulfilled reservation is already charged, and does not move the app under `Fair`.
    let served_here = fulfilled.is_none() && borrowed_by.is_none();
    if fulfilled.is_none() {
        payer.charge(sim, partition, size, served_here.into());
    }
    if !served_here {
        queues::edit_lineage(sim, user_key.queue, plan.partition, |part| part.outstanding -= 1);
    }
    if borrowed_by.is_some() {
        sim.world
            .edit::<LeafApps>(user_key.queue)
            .borrowed
            .insert((app_id, number, serial), entity);
    }
    nodes::edit(sim, node, |node| node.free -= size);
    if let Some(reservation) = to_announce {
        sim.log.record(Happening::Unreserve(reservation));
    }

    let Some(id) = id else { return };
    if group == 0 {
        sim.agenda.wake_am(owner, app_id, Cue::Ask(0), sim.log.now_ms + am_start_ms);
        sim.updates.granted_ams.push((owner, user_key.queue));
    } else {
        sim.updates.granted_tasks.push((owner, user_key.queue));
        let run_ms = match (is_stalled, has_own_times) {
            (true, _) => None,
            (false, true) => apps::next_run_ms(sim, owner, group),
            (false, false) => plan.run_ms,
        };
        if plan.work_ms.is_some() {
            shared_work::recount(sim, owner, group);
        } else if let Some(run_ms) = run_ms {
            sim.agenda.report(entity, id.0, node_id, sim.log.now_ms.saturating_add(run_ms));
        }
    }
}

/// Spawning and despawning cost more than the rest of a container's life, so entities are used again.
#[inline]
fn embody(sim: &mut Sim, container: Container) -> Entity {
    let Some(spare) = sim.roster.spare_containers.pop() else { return sim.world.spawn(container) };
    *sim.world.edit(spare) = container;
    spare
}

/// Only a task that finishes unmarked leaves a spare entity. Another may still be named by a report, a
/// mark or a stalled group, which must find it gone.
#[inline]
fn retire(sim: &mut Sim, entity: Entity, ending: Ending) -> Container {
    let live = sim.world.edit::<Container>(entity);
    let container = *live;
    if ending == Ending::Finished && container.group > 0 && container.mark.is_none() {
        live.is_spare = true;
        sim.roster.spare_containers.push(entity);
    } else {
        sim.world.despawn(entity);
    }
    container
}

/// Enters a grant in the trace.
#[inline]
fn introduce(
    log: &mut Log,
    attempt: &Attempt,
    Assignment { group, node_id, .. }: Assignment,
    replaces: Option<ReservationId>,
) -> ContainerId {
    let id = ContainerId(log.trace.containers.len() as u32);
    log.record(Happening::Allocate(id));
    let (life, granted) =
        (log.life_from_now(), &mut log.trace.apps[attempt.app_id.index()].containers);
    granted.push(id);
    let number = granted.len() as u32;
    log.trace.containers.push(ContainerSpan {
        app: attempt.app_id,
        node: node_id,
        attempt: attempt.number,
        number,
        group: group as u32,
        task_number: if group == 0 { 0 } else { attempt.tasks_granted + 1 },
        size: attempt.groups[group].size,
        replaces,
        ending: None,
        life,
    });
    id
}

/// The container ends by itself `delay_ms` from now, to be reported at its node's next heartbeat.
pub fn end_after(sim: &mut Sim, entity: Entity, delay_ms: u64) {
    let Some(id) = sim.world.get::<Container>(entity).and_then(|container| container.id) else {
        return;
    };
    let node = sim.log.trace.containers[id.index()].node;
    sim.agenda.report(entity, id.0, node, sim.log.now_ms.saturating_add(delay_ms));
}

pub fn release(sim: &mut Sim, entity: Entity, ending: Ending) {
    let container = retire(sim, entity, ending);
    let Container { app, node, partition, group, size, serial, id, mark, .. } = container;
    if let Some(id) = id {
        sim.log.record(Happening::Release(id, ending));
        let (seq, trace) = (sim.log.seq(), &mut sim.log.trace);
        let span = &mut trace.containers[id.index()];
        (span.life.until_seq, span.ending) = (seq, Some(ending));
        if let Some(mark) = mark {
            trace.marks[mark as usize].life.until_seq = seq;
        }
    }
    if let Some((app, number)) = container.borrowed_by {
        sim.world
            .edit::<LeafApps>(container.user_key.queue)
            .borrowed
            .remove(&(app, number, serial));
    }
    let application = sim.world.edit::<Application>(app);
    application.containers.remove(container.slot);
    let owner = application.attempt.expect("an app with containers has an attempt");
    let attempt = sim.world.edit::<Attempt>(owner);
    attempt.parts[partition].used -= size;
    if group == 0 {
        attempt.am = AmState::Ended { has_succeeded: attempt.am == AmState::Unregistered };
    }
    attempt.file_soon(owner, sim.log);
    let payer = Payer::of(owner, attempt);
    if group == 0 {
        activation::relist(sim, owner);
    }
    nodes::edit(sim, node, |node| node.free += size);
    payer.charge(sim, partition, -size, 0);

    if id.is_none() {
        // Hadoop puts back the request of a container that its AM never took.
        attempts::ask(sim, owner, group, 1);
    } else if ending != Ending::Killed {
        match group {
            0 => sim.updates.ended_attempts.push(owner),
            _ => sim.updates.ended_tasks.push((container, ending)),
        }
    }
}

/// Ends what an attempt holds. What is unseen goes first, so that no later entry shows it.
pub fn end_all(sim: &mut Sim, attempt: Entity, keeps_containers: bool) {
    let world = &sim.world;
    let owner = world.read::<Attempt>(attempt);
    let reservations = owner.groups.iter().flat_map(|group| group.reservations.values());
    let mut reservations: Vec<Entity> = reservations.map(|&(_, reservation)| reservation).collect();
    reservations.order_by_key(|&reservation| world.read::<Reservation>(reservation).id);
    let containers = world.read::<Application>(owner.app).containers.oldest_first();
    let (unseen, seen): (Vec<Entity>, Vec<Entity>) =
        containers.partition(|&container| world.read::<Container>(container).id.is_none());
    for container in unseen {
        release(sim, container, Ending::Killed);
    }
    for reservation in reservations {
        unreserve(sim, reservation);
    }
    for container in seen.into_iter().filter(|_| !keeps_containers) {
        release(sim, container, Ending::Killed);
    }
}

/// Sets a node aside for a request. The queues and the user are charged as for a container.
pub fn reserve(sim: &mut Sim, assignment: Assignment) {
    let Assignment { attempt: owner, group, node, node_id, partition } = assignment;
    let attempt = sim.world.read::<Attempt>(owner);
    let (app, number, size) = (attempt.app_id, attempt.number, attempt.groups[group].size);
    let (payer, is_borrowed) =
        (Payer::of(owner, attempt), attempt.groups[group].partition != partition);
    let id =
        (!attempt.is_ending()).then_some(ReservationId(sim.log.trace.reservations.len() as u32));
    if let Some(id) = id {
        sim.log.record(Happening::Reserve(id));
        let life = sim.log.life_from_now();
        let span = ReservationSpan { app, node: node_id, group: group as u32, size, life };
        sim.log.trace.reservations.push(span);
    }
    let serial = sim.log.next_serial();
    let reservation = Reservation { attempt: owner, node, partition, group, size, serial, id };
    let entity = sim.world.spawn(reservation);
    sim.world.edit::<Attempt>(owner).groups[group].reservations.insert(serial, (node_id, entity));
    if is_borrowed {
        sim.world
            .edit::<LeafApps>(payer.user_key.queue)
            .borrowed
            .insert((app, number, serial), entity);
    }
    count_reserved(sim, reservation, size);
    nodes::edit(sim, node, |node| node.reservation = Some((entity, app)));
    payer.charge(sim, partition, size, 0);
}

fn count_reserved(sim: &mut Sim, reservation: Reservation, amount: Amount) {
    let (attempt, partition) =
        (sim.world.edit::<Attempt>(reservation.attempt), reservation.partition);
    attempt.parts[partition].reserved += amount;
    attempt.groups[reservation.group].renewing_since = sim.agenda.next_beat();
    sim.log.file_reserved(attempt.app_id, partition, attempt.parts[partition].reserved);
    let leaf = attempt.user_key.queue;
    queues::edit_lineage(sim, leaf, partition, |part| part.reserved += amount);
}

pub fn unreserve(sim: &mut Sim, entity: Entity) {
    let &Reservation { attempt, partition, size, id, .. } = sim.world.read(entity);
    if let Some(id) = id {
        sim.log.record(Happening::Unreserve(id));
    }
    take_off_node(sim, entity);
    Payer::of(attempt, sim.world.read(attempt)).charge(sim, partition, -size, 0);
}

/// Ends a reservation, but leaves the queues and the user charged.
fn take_off_node(sim: &mut Sim, entity: Entity) {
    let reservation = *sim.world.read::<Reservation>(entity);
    let Reservation { node, partition, group, size, serial, id, .. } = reservation;
    sim.world.despawn(entity);
    if let Some(id) = id {
        sim.log.trace.reservations[id.index()].life.until_seq = sim.log.seq();
    }
    let attempt = sim.world.edit::<Attempt>(reservation.attempt);
    attempt.groups[group].reservations.remove(&serial);
    if attempt.groups[group].partition != partition {
        let (leaf, key) = (attempt.user_key.queue, (attempt.app_id, attempt.number, serial));
        sim.world.edit::<LeafApps>(leaf).borrowed.remove(&key);
    }
    count_reserved(sim, reservation, -size);
    nodes::edit(sim, node, |node| node.reservation = None);
}

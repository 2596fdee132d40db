//! A leaf's apps in order, and the AM limits that let them in.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BinaryHeap},
    ops::Bound,
};

use bevy_ecs::prelude::*;

use super::{
    attempts::Attempt,
    backlog::{Backlog, Class},
    log::Log,
    queues::{self, Queue},
    users::{self, QueueUser, Users},
    world::{Cluster, Sim},
};
use crate::{
    policy::{Amount, Gate, QueueAmLimit, Scale, UserAmLimit},
    scene::OrderingPolicy,
    trace::{
        AppId, ByPartition, Status,
        history::{AmCheck, Note, Pass, Remark},
    },
};

/// An attempt's place in line; the lowest goes first.
pub type Rank = (i64, u32, u64);

#[derive(Component)]
pub struct LeafApps {
    pub ordering: OrderingPolicy,
    /// The attempts that heartbeats examine.
    pub active: BTreeMap<Rank, Entity>,
    /// Those of them that `Attempt::concerns_walks`.
    pub asking: BTreeMap<Rank, Entity>,
    /// Whether an active attempt's user may lack a record, so that every attempt concerns walks.
    pub is_irregular: bool,
    /// Those held by an AM limit.
    pub waiting: Backlog,
    /// Those held by `max_parallel_apps`, by serial.
    pub parked: BTreeMap<u64, Entity>,
    /// Under `Fair`, those whose use has changed since they were ranked, by serial.
    pub unsorted: BTreeMap<u64, Entity>,
    /// Containers and reservations on shared labels that they did not ask for, by Hadoop's id.
    pub borrowed: BTreeMap<(AppId, u32, u64), Entity>,
    pub am_used: ByPartition<Amount>,
    /// What the message of an attempt that is activated now would remark.
    pub first_remark: Remark,
    /// The queue's maximum less what others use, as of the last time that it examined an app.
    current_limit: Amount,
}

impl LeafApps {
    pub fn new(cluster: &Cluster) -> Self {
        Self {
            ordering: OrderingPolicy::Fifo,
            active: BTreeMap::new(),
            asking: BTreeMap::new(),
            is_irregular: false,
            waiting: Backlog::default(),
            parked: BTreeMap::new(),
            unsorted: BTreeMap::new(),
            borrowed: BTreeMap::new(),
            am_used: cluster.for_each_partition(|_| Amount::ZERO),
            first_remark: Remark::None,
            current_limit: Amount::ZERO,
        }
    }

    pub fn app_count(&self) -> usize {
        self.active.len() + self.waiting.count() + self.parked.len()
    }

    pub fn see_limit(&mut self, scale: Scale, maximum: Amount, limit: Amount) {
        self.current_limit = scale.min(scale.round_down(maximum), limit);
    }

    pub fn see_whole_cluster(&mut self, scale: Scale) {
        self.current_limit = scale.whole;
    }

    fn enlist(&mut self, entity: Entity, attempt: &Attempt) {
        let rank = attempt.rank(self.ordering);
        self.active.insert(rank, entity);
        if attempt.concerns_walks() {
            self.asking.insert(rank, entity);
        }
    }

    /// Returns whether the attempt was active.
    pub fn strike(&mut self, attempt: &Attempt) -> bool {
        let rank = attempt.rank(self.ordering);
        self.asking.remove(&rank);
        self.active.remove(&rank).is_some()
    }

    /// Ranks attempts by their present use. Hadoop does not check that they were activated, so one
    /// whose kept container has ended slips in past the AM limits. Returns whether one did.
    pub fn resort(&mut self, attempts: &mut Query<&mut Attempt>, log: &mut Log) -> bool {
        let mut has_slipped = false;
        while let Some((_, entity)) = self.unsorted.pop_first() {
            let Ok(mut attempt) = attempts.get_mut(entity) else { continue };
            self.strike(&attempt);
            attempt.ranked_mb = attempt.all_used().memory_mb;
            let slips = !std::mem::replace(&mut attempt.is_examined, true);
            self.enlist(entity, &attempt);
            if slips {
                (has_slipped, self.is_irregular) = (true, true);
                if self.waiting.contains(&attempt) {
                    self.waiting.insert(entity, &attempt);
                }
                attempt.announce(log);
            }
        }
        has_slipped
    }
}

/// Lists the attempt among those that ask, or takes it off that list.
pub fn relist(sim: &mut Sim, entity: Entity) {
    let attempt = sim.world.read::<Attempt>(entity);
    let (leaf, concerns_walks) = (attempt.user_key.queue, attempt.concerns_walks());
    let rank = attempt.rank(sim.world.read::<LeafApps>(leaf).ordering);
    let asking = &mut sim.world.edit::<LeafApps>(leaf).asking;
    if concerns_walks {
        asking.insert(rank, entity);
    } else {
        asking.remove(&rank);
    }
}

/// A refresh keeps each attempt's ranked use, and forgets which of them were out of date.
pub fn rebuild_order(sim: &mut Sim, leaf: Entity) {
    let ordering = sim.world.read::<Queue>(leaf).rules().ordering_policy;
    let apps = sim.world.edit::<LeafApps>(leaf);
    apps.unsorted.clear();
    if std::mem::replace(&mut apps.ordering, ordering) == ordering {
        return;
    }
    let lists = [&mut apps.active, &mut apps.asking].map(std::mem::take);
    sim.log.count_work(lists[0].len());
    let ranked = |entity| (sim.world.read::<Attempt>(entity).rank(ordering), entity);
    let [active, asking] = lists.map(|list| list.into_values().map(ranked).collect());
    let apps = sim.world.edit::<LeafApps>(leaf);
    (apps.active, apps.asking) = (active, asking);
}

/// Works the AM limits out again and activates the waiting attempts that fit. This happens only when
/// an attempt joins or leaves the leaf, a node joins or is lost, or queues are refreshed.
pub fn activate(sim: &mut Sim, leaf: Entity) {
    let (queue, apps) = (sim.world.read::<Queue>(leaf), sim.world.read::<LeafApps>(leaf));
    let (id, user_count) = (queue.id, sim.world.read::<Users>(leaf).count());
    let mut passes = sim.cluster.for_each_partition(|partition| Pass {
        seq: 0,
        am_limit: QueueAmLimit::new(
            sim.cluster.scale,
            &queue.parts[partition].rules,
            apps.current_limit,
        ),
        am_used: apps.am_used[partition],
        user_count,
        user_am_limit: None,
        activated: Vec::new(),
    });
    let mut changed = Vec::new();
    let mut waiting = std::mem::take(&mut sim.world.edit::<LeafApps>(leaf).waiting);
    waiting.go_through(|classes| pass_over(sim, classes, &mut passes, &mut changed));
    sim.world.edit::<LeafApps>(leaf).waiting = waiting;

    // A new attempt's first status belongs to the entry that began it, so it comes before the rest.
    changed
        .sort_by_key(|&(rank, entity)| (sim.world.read::<Attempt>(entity).status.is_some(), rank));
    sim.log.count_work(5 * changed.len());
    for (_, entity) in changed {
        sim.world.edit::<Attempt>(entity).announce(sim.log);
    }
    if passes.values().any(|pass| !pass.activated.is_empty()) {
        queues::unsettle(sim, leaf);
    }
    let seq = sim.log.seq();
    let history = &mut sim.log.trace.history.queues[id.index()];
    for (part, pass) in history.parts.values_mut().zip(passes.into_values()) {
        part.passes.set(seq, Pass { seq, ..pass });
    }
}

/// Goes through the waiting attempts in order. Between two activations a class has one outcome, so
/// only its first attempt is checked. Returns how many it let in.
fn pass_over(
    sim: &mut Sim,
    mut classes: Vec<&mut Class>,
    passes: &mut ByPartition<Pass>,
    changed: &mut Vec<(Rank, Entity)>,
) -> usize {
    let head = |index: usize, class: &Class, from| {
        class.first_from(from).map(|(rank, entity)| Reverse((rank, index, entity)))
    };
    let mut from = Bound::Unbounded;
    let mut heads: BinaryHeap<_> =
        classes.iter().enumerate().filter_map(|(index, class)| head(index, class, from)).collect();
    let (mut held, mut count) = (Vec::new(), 0);
    loop {
        let mut admitted = None;
        while let Some(Reverse((rank, index, entity))) = heads.pop() {
            sim.log.count_work(5);
            match check(sim, classes[index], &mut passes[classes[index].partition]) {
                Err(reason) => held.push((index, reason)),
                Ok(figures) => {
                    admitted = Some((rank, index, entity, figures));
                    break;
                }
            }
        }
        let until = admitted.map_or(Bound::Unbounded, |(rank, ..)| Bound::Excluded(rank));
        for &(index, reason) in &held {
            classes[index].hold((from, until), reason, |rank, entity| {
                let attempt = sim.world.edit::<Attempt>(entity);
                if std::mem::replace(&mut attempt.note, Note::Held(reason)) != Note::Held(reason) {
                    changed.push((rank, entity));
                }
                attempt.is_examined
            });
        }
        let Some((rank, index, entity, figures)) = admitted else { return count };
        classes[index].take(rank);
        let_in(sim, entity, figures, &mut passes[classes[index].partition]);
        changed.push((rank, entity));
        (from, count) = (until, count + 1);
        let again = held.drain(..).map(|(index, _)| index).chain([index]);
        heads.extend(again.filter_map(|index| head(index, classes[index], from)));
    }
}

fn check(sim: &mut Sim, class: &Class, pass: &mut Pass) -> Result<AmCheck, Status> {
    let (scale, key) = (sim.cluster.scale, class.user_key);
    let is_first =
        !scale.is_positive(pass.am_used) || sim.world.read::<LeafApps>(key.queue).active.is_empty();
    let (queue_wanted, queue_limit) = (pass.am_used + class.am, pass.am_limit);
    if Gate::queue_am_limit(scale, queue_wanted, queue_limit.limit, is_first).fails() {
        return Err(Status::QueueAmLimit);
    }
    users::open_record(sim, key);
    let user = sim.world.read::<QueueUser>(key.user);
    let user_wanted = user.parts[class.partition].am_used + class.am;
    let user_limit = *pass.user_am_limit.get_or_insert_with(|| {
        let rules = &sim.world.read::<Queue>(key.queue).parts[class.partition].rules;
        UserAmLimit::new(scale, rules, queue_limit.limit, pass.user_count, user.weight)
    });
    if Gate::user_am_limit(scale, user_wanted, user_limit.limit, is_first).fails() {
        return Err(Status::UserAmLimit);
    }
    Ok(AmCheck { queue_wanted, queue_limit, user_wanted, user_limit })
}

fn let_in(sim: &mut Sim, entity: Entity, figures: AmCheck, pass: &mut Pass) {
    make_active(sim, entity);
    let (attempt, seq) = (sim.world.read::<Attempt>(entity), sim.log.seq());
    pass.am_used += attempt.am_size;
    pass.activated.push(attempt.app_id);
    if !attempt.has_left {
        let admissions = &mut sim.log.trace.history.apps[attempt.app_id.index()].admissions;
        admissions.set(seq, (attempt.number, figures));
    }
}

/// Activates an attempt that waits, whatever the AM limits say.
pub fn exempt(sim: &mut Sim, entity: Entity) {
    let (attempt, apps) = sim.world.attempt_and_leaf(entity);
    apps.waiting.remove(attempt);
    let leaf = attempt.user_key.queue;
    make_active(sim, entity);
    sim.world.edit::<Attempt>(entity).announce(sim.log);
    queues::unsettle(sim, leaf);
    activate(sim, leaf);
}

fn make_active(sim: &mut Sim, entity: Entity) {
    let attempt = sim.world.read::<Attempt>(entity);
    let (am, partition, key) = (attempt.am_size, attempt.groups[0].partition, attempt.user_key);
    let queue_used = sim.world.read::<Queue>(key.queue).parts[partition].used;
    let (attempt, apps) = sim.world.attempt_and_leaf(entity);
    attempt.is_examined = true;
    attempt.note = Note::Activated { remark: apps.first_remark, queue_used, seq: sim.log.seq() };
    apps.enlist(entity, attempt);
    apps.am_used[partition] += am;
    users::edit_record(sim, key, |record, parts| {
        record.waiting_attempts -= 1;
        record.active_attempts += 1;
        parts[partition].am_used += am;
    });
}

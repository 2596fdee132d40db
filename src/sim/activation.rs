//! A leaf's apps in order, and the AM limits that let them in.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;

use super::{
    attempts::{self, Attempt},
    log::Log,
    queues::Queue,
    users::{self, Users},
    world::Books,
};
use crate::{
    policy::{Amount, QueueAmLimit, Scale, UserAmLimit},
    scene::OrderingPolicy,
    trace::{
        Status,
        history::{AmCheck, Note, Pass, Remark},
    },
};

/// An attempt's place in line; the lowest goes first.
pub type Rank = (i64, u32, u64);

#[derive(Component, Default)]
pub struct Lineup {
    pub ordering: OrderingPolicy,
    /// The attempts that heartbeats examine.
    pub active: BTreeMap<Rank, Entity>,
    /// Those held by an AM limit, always in FIFO order.
    pub waiting: BTreeMap<Rank, Entity>,
    /// Those held by `max_parallel_apps`, by serial.
    pub parked: BTreeMap<u64, Entity>,
    /// Under `Fair`, those whose use has changed since they were ranked, by serial.
    pub unsorted: BTreeMap<u64, Entity>,
    pub am_used: Amount,
    /// The queue's maximum less what others use, as of the last time that it examined an app.
    current_limit: Amount,
}

impl Lineup {
    pub fn app_count(&self) -> usize {
        self.active.len() + self.waiting.len() + self.parked.len()
    }

    pub fn see_limit(&mut self, scale: Scale, maximum: Amount, limit: Amount) {
        self.current_limit = scale.min(scale.round_down(maximum), limit);
    }

    pub fn note_use_changed(&mut self, attempt: Entity, serial: u64) {
        if self.ordering == OrderingPolicy::Fair {
            self.unsorted.insert(serial, attempt);
        }
    }

    /// Ranks attempts by their present use. Hadoop does not check that they were activated, so one
    /// whose kept container has ended slips in past the AM limits. Returns whether one did.
    pub fn resort(&mut self, attempts: &mut Query<&mut Attempt>, log: &mut Log) -> bool {
        let mut has_slipped = false;
        while let Some((_, entity)) = self.unsorted.pop_first() {
            let Ok(mut attempt) = attempts.get_mut(entity) else { continue };
            self.active.remove(&attempt.rank(self.ordering));
            attempt.ranked_mb = attempt.used.memory_mb;
            self.active.insert(attempt.rank(self.ordering), entity);
            if !std::mem::replace(&mut attempt.is_examined, true) {
                has_slipped = true;
                attempt.announce(log);
            }
        }
        has_slipped
    }
}

/// A refresh keeps each attempt's ranked use, and forgets which of them were out of date.
pub fn rebuild_order(world: &mut World, leaf: Entity) {
    let ordering = world.read::<Queue>(leaf).rules.ordering_policy;
    let attempts = world.read::<Lineup>(leaf).active.values();
    let active =
        attempts.map(|&entity| (world.read::<Attempt>(entity).rank(ordering), entity)).collect();
    let lineup = world.edit::<Lineup>(leaf);
    (lineup.ordering, lineup.active) = (ordering, active);
    lineup.unsorted.clear();
    let count = lineup.active.len();
    world.log().count_work(count);
}

/// Works the AM limit out again and activates the waiting attempts that fit. This happens only when
/// an attempt joins or leaves the leaf, or queues are refreshed.
pub fn activate(world: &mut World, leaf: Entity) {
    let scale = world.constants().scale;
    let (queue, lineup) = (world.read::<Queue>(leaf), world.read::<Lineup>(leaf));
    let id = queue.id;
    let waiting: Vec<Entity> = lineup.waiting.values().copied().collect();
    let mut pass = Pass {
        seq: 0,
        am_limit: QueueAmLimit::new(scale, &queue.rules, lineup.current_limit),
        am_used: lineup.am_used,
        user_count: world.read::<Users>(leaf).count(),
        user_am_limit: None,
        activated: Vec::new(),
    };
    let mut changed = Vec::new();
    for &entity in &waiting {
        let note = match check(world, entity, &mut pass) {
            Ok(figures) => let_in(world, entity, figures, &mut pass),
            Err(reason) => Note::Held(reason),
        };
        let attempt = world.edit::<Attempt>(entity);
        if std::mem::replace(&mut attempt.note, note) != note {
            changed.push(entity);
        }
    }
    // A new attempt's first status belongs to the entry that began it, so it comes before the rest.
    changed.sort_by_key(|&entity| world.read::<Attempt>(entity).status.is_some());
    for entity in changed {
        attempts::announce(world, entity);
    }
    let log = world.log();
    log.count_work(5 * waiting.len());
    pass.seq = log.seq();
    log.trace.history.queues[id.index()].passes.set(pass.seq, pass);
}

fn check(world: &mut World, entity: Entity, pass: &mut Pass) -> Result<AmCheck, Status> {
    let scale = world.constants().scale;
    let attempt = world.read::<Attempt>(entity);
    let (am, seat) = (attempt.am_size(), attempt.seat);
    // One app may always start, however small the queue.
    let is_exempt =
        world.read::<Lineup>(seat.queue).active.is_empty() || !scale.is_positive(pass.am_used);
    let (queue_wanted, queue_limit) = (pass.am_used + am, pass.am_limit.limit);
    if !scale.fits(queue_wanted, queue_limit) && !is_exempt {
        return Err(Status::QueueAmLimit);
    }
    let user_wanted = users::open_record(world, seat).am_used + am;
    let user_limit = *pass.user_am_limit.get_or_insert_with(|| {
        let rules = &world.read::<Queue>(seat.queue).rules;
        let weight = users::occupant(world, seat).weight;
        UserAmLimit::new(scale, rules, queue_limit, pass.user_count, weight).limit
    });
    if !scale.fits(user_wanted, user_limit) && !is_exempt {
        return Err(Status::UserAmLimit);
    }
    Ok(AmCheck { queue_wanted, queue_limit, user_wanted, user_limit })
}

fn let_in(world: &mut World, entity: Entity, figures: AmCheck, pass: &mut Pass) -> Note {
    let attempt = world.edit::<Attempt>(entity);
    attempt.is_examined = true;
    let (am, seat, app, number) = (attempt.am_size(), attempt.seat, attempt.app_id, attempt.number);
    let has_left = attempt.has_left;
    let ordering = world.read::<Lineup>(seat.queue).ordering;
    let ranks = [OrderingPolicy::Fifo, ordering].map(|by| world.read::<Attempt>(entity).rank(by));

    let lineup = world.edit::<Lineup>(seat.queue);
    lineup.waiting.remove(&ranks[0]);
    lineup.active.insert(ranks[1], entity);
    lineup.am_used += am;
    pass.am_used += am;
    pass.activated.push(app);
    users::edit_record(world, seat, |record, _| {
        record.waiting_attempts -= 1;
        record.active_attempts += 1;
        record.am_used += am;
    });
    let queue_used = world.read::<Queue>(seat.queue).used;
    let log = world.log();
    let seq = log.seq();
    if !has_left {
        log.trace.history.apps[app.index()].admissions.set(seq, (number, figures));
    }
    Note::Activated { remark: Remark::None, queue_used, seq }
}

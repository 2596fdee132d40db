//! What a leaf knows about its users.

use std::collections::{BTreeMap, BTreeSet};

use bevy_ecs::prelude::*;

use super::{
    log::Log,
    queues::Queue,
    world::{Cluster, Sim},
};
use crate::{
    policy,
    policy::{Amount, UserLimitInputs, UserTotals},
    trace::{AppId, ByPartition, Happening, PartitionId, QueueId, UserId, history::UserState},
};

/// Names one user in one leaf.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct UserKey {
    pub queue: Entity,
    pub user: Entity,
}

/// Where a request is being placed: on a partition that it asked for, or on a shared label's nodes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Offer {
    pub partition: PartitionId,
    pub is_borrowed: bool,
}

impl Offer {
    pub fn of(partition: PartitionId) -> Self {
        Self { partition, is_borrowed: false }
    }

    /// The partition that a request must name to take it.
    pub fn asked_for(self) -> PartitionId {
        if self.is_borrowed { PartitionId::DEFAULT } else { self.partition }
    }
}

/// One user in one leaf, with or without a record.
#[derive(Component)]
pub struct QueueUser {
    pub id: UserId,
    /// Among the leaf's users.
    pub place: usize,
    pub weight: f32,
    pub record: Option<UserRecord>,
    pub parts: ByPartition<UserPart>,
    asking_apps: BTreeSet<AppId>,
    is_unfiled: bool,
}

#[derive(Clone, Copy, Default)]
pub struct UserRecord {
    /// Signed: Hadoop lowers it for an attempt held by `max_parallel_apps`, which never raised it.
    pub waiting_attempts: i32,
    pub active_attempts: i32,
    is_active: bool,
}

#[derive(Clone, Copy, Default)]
pub struct UserPart {
    /// What the leaf believes, which goes with the record. The user limit is checked against this.
    pub used: Amount,
    pub am_used: Amount,
    consumed_ratio: f32,
    /// What the user's containers and reservations really add up to.
    held: Amount,
    /// By `Offer::is_borrowed`.
    pub cached_limits: [Option<CachedLimit>; 2],
}

/// What a walk found out about a user. Later walks reuse it until the version changes.
#[derive(Clone, Copy)]
pub struct CachedLimit {
    pub version: u64,
    pub limit: Amount,
    /// The user was over the limit even without this much of an app's reservations.
    pub refused_despite: Option<Amount>,
}

impl UserRecord {
    pub fn attempts(self) -> i32 {
        self.waiting_attempts + self.active_attempts
    }

    fn only_waits(self) -> bool {
        self.waiting_attempts > 0 && self.active_attempts <= 0
    }
}

#[derive(Component)]
pub struct Users {
    queue: QueueId,
    members: Vec<Entity>,
    parts: ByPartition<UsersPart>,
    /// By place.
    active_weights: BTreeMap<usize, f32>,
    asking_users: u32,
    only_waiting_users: u32,
    /// The same, as of the last time that a user limit was worked out.
    only_waiting_users_seen: u32,
    /// Moves on when use or activity changes, or queues are refreshed; not when a record is deleted.
    pub version: u64,
}

#[derive(Default)]
struct UsersPart {
    totals: UserTotals,
    /// The limit before weighting, with the version that it was worked out at: by
    /// `Offer::is_borrowed`, and then preemption's.
    bases: [Option<(u64, Amount)>; 3],
}

impl Users {
    pub fn new(queue: QueueId, cluster: &Cluster) -> Self {
        Self {
            queue,
            members: Vec::new(),
            parts: cluster.for_each_partition(|_| UsersPart::default()),
            active_weights: BTreeMap::new(),
            asking_users: 0,
            only_waiting_users: 0,
            only_waiting_users_seen: 0,
            version: 0,
        }
    }

    /// The divisor of the user AM limit.
    pub fn count(&self) -> u32 {
        self.asking_users + self.only_waiting_users_seen
    }

    /// The user limit, from the cached base if that is still of this version.
    #[inline]
    pub fn limit(&mut self, weight: f32, offer: Offer, queue: &Queue, cluster: &Cluster) -> Amount {
        let kind = usize::from(offer.is_borrowed);
        let base = self.cached(offer.partition, kind).unwrap_or_else(|| {
            self.cache(offer.partition, kind, self.inputs(offer, queue, cluster).limit(1.0).base)
        });
        policy::weighted_limit(cluster.formula, cluster.scale, base, weight)
    }

    #[inline]
    fn cached(&self, partition: PartitionId, kind: usize) -> Option<Amount> {
        let cache = self.parts[partition].bases[kind];
        cache.filter(|&(version, _)| version == self.version).map(|(_, base)| base)
    }

    fn cache(&mut self, partition: PartitionId, kind: usize, base: Amount) -> Amount {
        self.parts[partition].bases[kind] = Some((self.version, base));
        self.only_waiting_users_seen = self.only_waiting_users;
        base
    }

    #[inline]
    fn inputs<'a>(&self, offer: Offer, queue: &'a Queue, cluster: &Cluster) -> UserLimitInputs<'a> {
        let part = &queue.parts[offer.partition];
        UserLimitInputs {
            formula: cluster.formula,
            scale: cluster.scale,
            rules: &part.rules,
            queue_used: part.used,
            totals: self.parts[offer.partition].totals,
            is_borrowed: offer.is_borrowed,
        }
    }

    /// Enters the user's weight among the active ones, or takes it out.
    fn weigh(&mut self, user: &QueueUser, is_active: bool) {
        if is_active {
            self.active_weights.insert(user.place, user.weight);
        } else {
            self.active_weights.remove(&user.place);
        }
        let sum = self.active_weights.values().fold(0.0, |sum, weight| sum + weight);
        self.parts.values_mut().for_each(|part| part.totals.active_weights = sum);
    }

    fn set_active(&mut self, user: &mut QueueUser, is_active: bool) {
        user.record.get_or_insert_default().is_active = is_active;
        for (all, own) in self.parts.values_mut().zip(user.parts.values()) {
            all.totals.active_used += if is_active { own.used } else { -own.used };
        }
        self.weigh(user, is_active);
    }
}

/// Finds the user in a leaf, or adds the user to it.
pub fn key(sim: &mut Sim, queue: Entity, id: UserId) -> UserKey {
    let leaf = sim.world.read::<Queue>(queue);
    let (seq, trace) = (sim.log.seq(), &mut sim.log.trace);
    let history = &mut trace.history.queues[leaf.id.index()];
    let place = *history.places.entry(id).or_insert(history.users.len());
    if place == history.users.len() {
        history.users.push(sim.cluster.for_each_partition(|_| Default::default()));
        history.arrival_seqs.push(seq);
        trace.queues[leaf.id.index()].users.push(id);
        let user = QueueUser {
            id,
            place,
            weight: leaf.rules().weight_of(&trace.users[id.index()]),
            record: None,
            parts: sim.cluster.for_each_partition(|_| UserPart::default()),
            asking_apps: BTreeSet::new(),
            is_unfiled: false,
        };
        let user = sim.world.spawn(user);
        sim.world.edit::<Users>(queue).members.push(user);
    }
    UserKey { queue, user: sim.world.read::<Users>(queue).members[place] }
}

/// Changes a user and the leaf's totals together, and files both.
#[inline]
fn edit<T>(sim: &mut Sim, key: UserKey, change: impl FnOnce(&mut QueueUser, &mut Users) -> T) -> T {
    let (user, users) = sim.world.user_and_leaf(key);
    users.only_waiting_users -= u32::from(user.record.is_some_and(UserRecord::only_waits));
    let result = change(user, users);
    users.only_waiting_users += u32::from(user.record.is_some_and(UserRecord::only_waits));
    if sim.log.keeps_decisions() {
        file(sim.log, user, users);
    } else if !std::mem::replace(&mut user.is_unfiled, true) {
        sim.log.unfiled_users.push(key);
    }
    result
}

pub fn file_the_rest(sim: &mut Sim) {
    for key in std::mem::take(&mut sim.log.unfiled_users) {
        sim.world.edit::<QueueUser>(key.user).is_unfiled = false;
        file(sim.log, sim.world.read(key.user), sim.world.read(key.queue));
    }
}

#[inline]
fn file(log: &mut Log, user: &QueueUser, users: &Users) {
    let (seq, record) = (log.figure_seq(), user.record.unwrap_or_default());
    let history = &mut log.trace.history.queues[users.queue.index()];
    for partition in user.parts.ids() {
        let UserPart { used, am_used, held, .. } = user.parts[partition];
        let state = UserState {
            has_record: user.record.is_some(),
            is_active: record.is_active,
            attempts: record.attempts().max(0) as u32,
            believed: used,
            held,
            am_used,
        };
        history.users[user.place][partition].set(seq, state);
        history.parts[partition].totals.set(seq, users.parts[partition].totals);
    }
    history.user_count.set(seq, users.count());
}

/// Changes the user's record. A user who has none gets an empty one, whatever the user holds.
pub fn edit_record(
    sim: &mut Sim,
    key: UserKey,
    change: impl FnOnce(&mut UserRecord, &mut ByPartition<UserPart>),
) -> UserRecord {
    edit(sim, key, |user, _| {
        let record = user.record.get_or_insert_default();
        change(record, &mut user.parts);
        *record
    })
}

pub fn open_record(sim: &mut Sim, key: UserKey) -> UserRecord {
    let found = sim.world.read::<QueueUser>(key.user).record;
    found.unwrap_or_else(|| edit_record(sim, key, |_, _| {}))
}

/// YARN-11396. The record goes with the user's last attempt, though containers that were kept for
/// the next attempt still run. The proposed fix waits for those too.
pub fn delete_record_if_done(sim: &mut Sim, key: UserKey) {
    let user = sim.world.read::<QueueUser>(key.user);
    let is_kept_by_fix =
        sim.cluster.fix_yarn_11396 && user.parts.values().any(|part| part.held != Amount::ZERO);
    if user.record.is_none_or(|record| record.attempts() != 0) || is_kept_by_fix {
        return;
    }
    sim.log.record(Happening::RecordDeleted(sim.world.read::<Users>(key.queue).queue, user.id));
    // The leaf's totals keep the use that the record held.
    edit(sim, key, |user, users| {
        user.record = None;
        for part in user.parts.values_mut() {
            (part.used, part.am_used, part.consumed_ratio) = (Amount::ZERO, Amount::ZERO, 0.0);
        }
        users.weigh(user, false);
    });
}

/// Adds to the user's use, or with a negative amount takes from it.
#[inline]
pub fn charge(sim: &mut Sim, key: UserKey, partition: PartitionId, amount: Amount) {
    let (scale, whole) = (sim.cluster.scale, sim.cluster.totals[partition]);
    edit(sim, key, |user, users| {
        let (own, totals) = (&mut user.parts[partition], &mut users.parts[partition].totals);
        own.used += amount;
        own.held += amount;
        if user.record.get_or_insert_default().is_active {
            totals.active_used += amount;
        }
        let ratio = scale.ratio(own.used, whole);
        totals.consumed_ratio += ratio - own.consumed_ratio;
        own.consumed_ratio = ratio;
        users.version += 1;
    });
    if sim.cluster.fix_yarn_11396 && amount.memory_mb < 0 {
        delete_record_if_done(sim, key);
    }
}

/// An app has a new request. It does not count while the user has no activated app.
pub fn start_asking(sim: &mut Sim, key: UserKey, app: AppId) {
    let user = sim.world.edit::<QueueUser>(key.user);
    if user.record.is_some_and(|record| record.active_attempts <= 0) {
        return;
    }
    if user.asking_apps.insert(app) && user.asking_apps.len() == 1 {
        edit(sim, key, |user, users| {
            users.asking_users += 1;
            users.version += 1;
            users.set_active(user, true);
        });
    }
}

/// An app has had its last grant, or has ended. The end of an attempt is not enough.
pub fn stop_asking(sim: &mut Sim, key: UserKey, app: AppId) {
    let apps = &mut sim.world.edit::<QueueUser>(key.user).asking_apps;
    if apps.remove(&app) && apps.is_empty() {
        edit(sim, key, |user, users| {
            users.asking_users -= 1;
            users.version += 1;
            if user.record.is_some_and(|record| record.is_active) {
                users.set_active(user, false);
            }
        });
    }
}

/// Brings the leaf's cached user limit up to date, as an AM's `allocate` call does.
pub fn refresh_limit(sim: &mut Sim, leaf: Entity, partition: PartitionId) {
    let (queue, users) = sim.world.leaf_and_users(leaf);
    if users.cached(partition, 0).is_none() {
        let base = users.inputs(Offer::of(partition), queue, sim.cluster).limit(1.0).base;
        users.cache(partition, 0, base);
    }
}

/// The limit that the scheduler would enforce on the partition.
pub fn limit(sim: &mut Sim, key: UserKey, partition: PartitionId) -> Amount {
    refresh_limit(sim, key.queue, partition);
    let base = sim.world.read::<Users>(key.queue).cached(partition, 0);
    weighted(sim, key, base.expect("it was just refreshed"))
}

/// The limit that preemption within a queue goes by.
pub fn limit_among_all(sim: &mut Sim, key: UserKey, partition: PartitionId) -> Amount {
    let users = sim.world.read::<Users>(key.queue);
    if let Some(base) = users.cached(partition, 2) {
        return weighted(sim, key, base);
    }
    let members = users.members.iter().map(|&user| sim.world.read::<QueueUser>(user));
    let weights = members.filter(|user| user.record.is_some()).map(|user| user.weight).sum();
    let inputs = users.inputs(Offer::of(partition), sim.world.read(key.queue), sim.cluster);
    let base = inputs.base_among_all(weights);
    sim.world.edit::<Users>(key.queue).cache(partition, 2, base);
    weighted(sim, key, base)
}

fn weighted(sim: &Sim, key: UserKey, base: Amount) -> Amount {
    let weight = sim.world.read::<QueueUser>(key.user).weight;
    policy::weighted_limit(sim.cluster.formula, sim.cluster.scale, base, weight)
}

/// Takes up new weights, and sums the consumed ratio afresh from the records that exist.
pub fn recount(sim: &mut Sim, queue: Entity) {
    let users = sim.world.edit::<Users>(queue);
    users.parts.values_mut().for_each(|part| part.totals.consumed_ratio = 0.0);
    let members = users.members.clone();
    sim.log.count_work(members.len() * Log::WORK_OF_AN_EVENT);
    let (scale, totals) = (sim.cluster.scale, sim.cluster.totals.clone());
    for user in members {
        let name = &sim.log.trace.users[sim.world.read::<QueueUser>(user).id.index()];
        let weight = sim.world.read::<Queue>(queue).rules().weight_of(name);
        edit(sim, UserKey { queue, user }, |user, users| {
            user.weight = weight;
            for partition in totals.ids() {
                let own = &mut user.parts[partition];
                own.consumed_ratio = scale.ratio(own.used, totals[partition]);
                users.parts[partition].totals.consumed_ratio += own.consumed_ratio;
            }
            if users.active_weights.get(&user.place).is_some_and(|&old| old != weight) {
                users.weigh(user, true);
            }
        });
    }
}

//! Choosing containers within a leaf, for its starved users and its apps of higher priority.

use std::{cmp::Ordering, collections::HashMap};

use bevy_ecs::prelude::*;

use super::{Choice, settings, use_on_record, victims};
use crate::{
    policy,
    policy::{Amount, AppClaim, ToObtain, UserClaim},
    scene::{OrderingPolicy, Preemption},
    sim::{
        activation::LeafApps,
        attempts::{AmState, Attempt},
        containers::Container,
        queues::Queue,
        users,
        users::QueueUser,
        world::Sim,
    },
    sorting::Sorting,
    trace::PartitionId,
};

/// One leaf's figures on one partition, for the round.
struct Inquiry {
    leaf: Entity,
    partition: PartitionId,
    users: Vec<UserClaim>,
    /// Least deserving first: an attempt, its user's index, and what it gives up.
    givers: Vec<(Entity, usize, Amount)>,
}

/// The user limits that the round has worked out.
type Limits = HashMap<(Entity, PartitionId), Amount>;

/// Looks only at the leaves that the pass between queues found underserved.
pub fn choose_within_queues(sim: &mut Sim) {
    let settings = settings(sim);
    if !settings.intra_queue {
        return;
    }
    let (mut inquiries, mut limits) = (Vec::new(), Limits::new());
    for partition in sim.cluster.totals.ids() {
        for index in sim.round.redistributions[partition.index()].underserved.clone() {
            inquiries.extend(inquire(sim, index, partition, &settings, &mut limits));
        }
    }
    if sim.round.chosen.iter().any(|choice| has_ambiguous_queue(sim, choice)) {
        sim.round.chosen.clear();
        sim.round.has_failed = true;
        return;
    }
    for inquiry in inquiries {
        if sim.world.read::<Queue>(inquiry.leaf).rules().is_preemptable {
            collect(sim, inquiry, &limits);
        }
    }
}

/// A container keeps only its leaf's name if another queue had that name too when it was granted.
/// Hadoop cannot look the leaf up again, and abandons the round.
fn has_ambiguous_queue(sim: &Sim, choice: &Choice) -> bool {
    let trace = &sim.log.trace;
    let name = &trace.queues[sim.world.read::<Queue>(choice.leaf).id.index()].name;
    if sim.roster.queues_by_name.get(name) != Some(&None) {
        return false;
    }
    let id = sim.world.get::<Container>(choice.entity).and_then(|container| container.id);
    let granted_seq = id.map_or(u32::MAX, |id| trace.containers[id.index()].life.from_seq);
    trace
        .queues
        .iter()
        .filter(|it| it.name == *name && it.life.from_seq <= granted_seq)
        .nth(1)
        .is_some()
}

fn inquire(
    sim: &mut Sim,
    index: usize,
    partition: PartitionId,
    settings: &Preemption,
    limits: &mut Limits,
) -> Option<Inquiry> {
    let (scale, leaf) = (sim.cluster.scale, sim.roster.queues[index]);
    let (apps, part) =
        (sim.world.get::<LeafApps>(leaf)?, &sim.world.read::<Queue>(leaf).parts[partition]);
    if part.rules.fullness(part.used, scale) < settings.intra_queue_minimum_threshold {
        return None;
    }
    let mut waiting = apps.waiting.attempts();
    waiting.retain(|&attempt| !sim.world.read::<Attempt>(attempt).is_examined);
    let mut attempts: Vec<Entity> = apps.active.values().copied().chain(waiting).collect();
    if attempts.len() < 2 {
        return None;
    }
    let (used, to_give) = (part.used, sim.round.redistributions[partition.index()].to_give[index]);
    let most = part.rules.guarantee.times(settings.intra_queue_max_allowable_limit);
    let allowance = if scale.is_above(most, to_give) { most - to_give } else { Amount::ZERO };

    let (users, user_of) = user_claims(sim, partition, &attempts, limits);
    sort_by_desert(sim, leaf, &mut attempts, |attempt| {
        let user = users[user_of[&attempt.user_key.user]];
        user.used - user.am_used
    });
    let chosen: Vec<&Choice> =
        sim.round.chosen.iter().filter(|choice| choice.leaf == leaf).collect();
    let claim = |&entity: &Entity| {
        let attempt = sim.world.read::<Attempt>(entity);
        let has_am_here =
            attempt.am != AmState::Awaited && attempt.groups[0].partition == partition;
        let asked_for = |choice: &Choice| {
            if choice.is_borrowed { PartitionId::DEFAULT } else { choice.partition }
        };
        let own = chosen
            .iter()
            .filter(|choice| choice.attempt == entity && asked_for(choice) == partition);
        AppClaim {
            user: user_of[&attempt.user_key.user],
            priority: attempt.priority,
            used: attempt.parts[partition].used,
            am_used: if has_am_here { attempt.am_size } else { Amount::ZERO },
            demand: attempt.demand(partition),
            chosen: own.map(|choice| choice.size).sum(),
        }
    };
    let apps: Vec<AppClaim> = attempts.iter().map(claim).collect();
    let reassignable = used - to_give - users.iter().map(|user| user.am_used).sum();
    let mut owed = policy::rebalance(
        scale,
        &users,
        &apps,
        reassignable,
        scale.min(allowance, sim.round.budget),
    );
    // Hadoop credits every app with every container already chosen in the leaf.
    let of_partition = scale.of(sim.cluster.totals[partition]);
    for owed in &mut owed {
        for choice in chosen.iter().filter(|choice| choice.partition == partition) {
            if of_partition.is_above(*owed, choice.size) {
                *owed -= choice.size;
            }
        }
    }
    sim.log.count_work(apps.len() * (10 + chosen.len() + apps.len() / 10));
    let all = attempts
        .into_iter()
        .zip(apps)
        .zip(owed)
        .map(|((attempt, app), owed)| (attempt, app.user, owed));
    let givers = all.rev().filter(|&(.., owed)| owed != Amount::ZERO).collect();
    Some(Inquiry { leaf, partition, users, givers })
}

/// Also returns the index of each user's claim.
fn user_claims(
    sim: &mut Sim,
    partition: PartitionId,
    attempts: &[Entity],
    limits: &mut Limits,
) -> (Vec<UserClaim>, HashMap<Entity, usize>) {
    let (mut claims, mut user_of) = (Vec::new(), HashMap::new());
    for &attempt in attempts {
        let attempt = sim.world.read::<Attempt>(attempt);
        let counts = attempt.is_examined && attempt.groups[0].partition == partition;
        let (key, am) = (attempt.user_key, if counts { attempt.am_size } else { Amount::ZERO });
        let user = *user_of.entry(key.user).or_insert_with(|| {
            let used = use_on_record(sim, key, partition);
            let limit = users::limit_among_all(sim, key, partition);
            limits.insert((key.user, partition), limit);
            claims.push(UserClaim { used, am_used: Amount::ZERO, limit });
            claims.len() - 1
        });
        claims[user].am_used += am;
    }
    (claims, user_of)
}

/// Most deserving first. Under `Fair` users go by their use, and each user's apps by theirs.
fn sort_by_desert(
    sim: &Sim,
    leaf: Entity,
    attempts: &mut [Entity],
    user_use: impl Fn(&Attempt) -> Amount,
) {
    let read = |entity: &Entity| sim.world.read::<Attempt>(*entity);
    if sim.world.read::<LeafApps>(leaf).ordering == OrderingPolicy::Fifo {
        attempts.order_by_key(|entity| read(entity).rank(OrderingPolicy::Fifo));
        return;
    }
    let by_users = |left: &Attempt, right: &Attempt| -> Ordering {
        sim.cluster
            .scale
            .compare(user_use(left), user_use(right))
            .then(left.app_id.cmp(&right.app_id))
    };
    attempts.order_by(|left, right| by_users(read(left), read(right)));
    let user = |entity: &Entity| sim.world.read::<QueueUser>(read(entity).user_key.user).place;
    let mut places: Vec<usize> = (0..attempts.len()).collect();
    places.order_by_key(|&place| user(&attempts[place]));
    let mut ranked = attempts.to_vec();
    ranked.order_by_key(|entity| (user(entity), read(entity).rank(OrderingPolicy::Fair)));
    for (place, attempt) in places.into_iter().zip(ranked) {
        attempts[place] = attempt;
    }
}

/// Never takes an AM, nor a container that would bring its user down to the limit. Hadoop takes
/// that limit from the container's partition, and the use from the one that it is collecting on.
fn collect(sim: &mut Sim, Inquiry { partition, mut users, givers, .. }: Inquiry, limits: &Limits) {
    let scale = sim.cluster.scale;
    let mut owed = ToObtain::new(scale, givers.iter().map(|&(.., owed)| owed).sum(), true);
    for (attempt, user, _) in givers {
        let (victims, user) = (victims(&sim.world, sim.world.read(attempt)), &mut users[user]);
        sim.log.count_work(victims.len());
        for (entity, container) in victims {
            if container.group == 0 || sim.round.is_chosen.contains(&entity) {
                continue;
            }
            let limit = limits.get(&(container.user_key.user, container.partition));
            if owed.is_paid()
                || limit.is_some_and(|&limit| !scale.is_above(user.used - container.size, limit))
            {
                break;
            }
            if container.partition == partition
                && owed.take(scale, container.size, &mut sim.round.budget)
            {
                sim.round.choose(Choice::of(entity, &container));
                user.used -= container.size;
            }
        }
    }
}

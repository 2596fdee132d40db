//! A leaf's attempts that wait to be activated.
//!
//! The AM limits cannot tell apart one user's AMs of one size and partition. Those form a class,
//! which a pass checks once, so that it costs what it changes and not what waits.

use std::{collections::BTreeMap, ops::Bound};

use bevy_ecs::prelude::*;

use super::{activation::Rank, attempts::Attempt, users::UserKey};
use crate::{
    policy::Amount,
    scene::OrderingPolicy,
    trace::{PartitionId, Status},
};

type ClassKey = (Entity, PartitionId, i64, i64);

#[derive(Default)]
pub struct Backlog {
    /// In no order that decides anything: a pass goes by rank.
    classes: BTreeMap<ClassKey, Class>,
    count: usize,
}

pub struct Class {
    pub user_key: UserKey,
    pub partition: PartitionId,
    pub am: Amount,
    /// Those last held by the queue's limit, those by the user's, and those to be told afresh.
    held: [BTreeMap<Rank, Entity>; 3],
}

const UNTOLD: usize = 2;

fn keys_of(attempt: &Attempt) -> (ClassKey, Rank) {
    let (am, rank) = (&attempt.groups[0], attempt.rank(OrderingPolicy::Fifo));
    ((attempt.user_key.user, am.partition, attempt.am_size.memory_mb, attempt.am_size.vcores), rank)
}

impl Backlog {
    pub fn count(&self) -> usize {
        self.count
    }

    /// Adds the attempt, or has the next pass write its note again.
    pub fn insert(&mut self, entity: Entity, attempt: &Attempt) {
        self.remove(attempt);
        let (key, rank) = keys_of(attempt);
        let class = self.classes.entry(key).or_insert_with(|| Class {
            user_key: attempt.user_key,
            partition: key.1,
            am: attempt.am_size,
            held: Default::default(),
        });
        class.held[UNTOLD].insert(rank, entity);
        self.count += 1;
    }

    pub fn remove(&mut self, attempt: &Attempt) {
        let (key, rank) = keys_of(attempt);
        let Some(class) = self.classes.get_mut(&key) else { return };
        self.count -= usize::from(class.take(rank));
        if class.is_empty() {
            self.classes.remove(&key);
        }
    }

    pub fn contains(&self, attempt: &Attempt) -> bool {
        let (key, rank) = keys_of(attempt);
        let has_it = |class: &Class| class.held.iter().any(|held| held.contains_key(&rank));
        self.classes.get(&key).is_some_and(has_it)
    }

    /// In FIFO order.
    pub fn attempts(&self) -> Vec<Entity> {
        let mut all: Vec<_> =
            self.classes.values().flat_map(|class| &class.held).flatten().collect();
        all.sort_unstable_by_key(|&(rank, _)| rank);
        all.into_iter().map(|(_, &entity)| entity).collect()
    }

    /// Lets `pass` take attempts out of the classes, and say how many it took.
    pub fn go_through(&mut self, pass: impl FnOnce(Vec<&mut Class>) -> usize) {
        let taken = pass(self.classes.values_mut().collect());
        if taken > 0 {
            self.count -= taken;
            self.classes.retain(|_, class| !class.is_empty());
        }
    }
}

impl Class {
    fn is_empty(&self) -> bool {
        self.held.iter().all(BTreeMap::is_empty)
    }

    pub fn take(&mut self, rank: Rank) -> bool {
        self.held.iter_mut().any(|held| held.remove(&rank).is_some())
    }

    pub fn first_from(&self, from: Bound<Rank>) -> Option<(Rank, Entity)> {
        let firsts =
            self.held.iter().filter_map(|held| held.range((from, Bound::Unbounded)).next());
        firsts.map(|(&rank, &entity)| (rank, entity)).min_by_key(|&(rank, _)| rank)
    }

    /// Holds all in `range` for `reason`, and tells those for whom that is news. `tell` says
    /// whether a walk may overwrite the attempt's note, so that it must be told again next time.
    pub fn hold(
        &mut self,
        range: (Bound<Rank>, Bound<Rank>),
        reason: Status,
        mut tell: impl FnMut(Rank, Entity) -> bool,
    ) {
        let target = usize::from(reason == Status::UserAmLimit);
        for source in [UNTOLD, 1 - target] {
            let moved: Vec<_> = self.held[source].extract_if(range, |_, _| true).collect();
            for (rank, entity) in moved {
                self.held[if tell(rank, entity) { UNTOLD } else { target }].insert(rank, entity);
            }
        }
    }
}

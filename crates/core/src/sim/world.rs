//! What every system shares besides the entities: the cluster's figures, names, the log and the agenda.

use std::collections::{BTreeMap, HashMap};

use bevy_ecs::{prelude::*, system::BoxedSystem};

use super::{
    agenda::Agenda,
    apps::AmUpdates,
    log::Log,
    preemption::Round,
    store::{Queries, Store},
    walk::WalkState,
};
use crate::{
    policy::{Amount, Scale, Site},
    scene::Formula,
    trace::{AppId, ByPartition, PartitionId, UserId},
};

pub struct Cluster {
    /// Its whole is what the live nodes add up to.
    pub scale: Scale,
    pub site: Site,
    pub totals: ByPartition<Amount>,
    pub is_shared: ByPartition<bool>,
    pub has_shared_labels: bool,
    pub live_nodes: u32,
    /// The maximum allocation, cut down to the largest live node.
    pub largest_container: Amount,
    pub formula: Formula,
    pub fix_yarn_11396: bool,
    pub grants_per_heartbeat: u32,
    pub root: Entity,
}

impl Cluster {
    pub fn for_each_partition<T>(&self, make: impl FnMut(PartitionId) -> T) -> ByPartition<T> {
        ByPartition::from_fn(self.totals.count(), make)
    }
}

/// The entities behind ids and names.
#[derive(Default)]
pub struct Roster {
    pub nodes: Vec<Entity>,
    /// By id, so each parent comes before its children.
    pub queues: Vec<Entity>,
    /// By full path and by name. `None` for a name that several have.
    pub queues_by_name: HashMap<String, Option<Entity>>,
    /// A rejected app has no entity.
    pub apps_by_name: HashMap<String, (AppId, Option<Entity>)>,
    pub users_by_name: HashMap<String, UserId>,
    /// By user.
    pub slots: Vec<UserSlots>,
    /// Accepted, and neither finished nor killed.
    pub live_apps: i32,
    /// The entities of finished tasks, for the next grants.
    pub spare_containers: Vec<Entity>,
}

/// One user's attempts in all queues, as `user.max-parallel-apps` counts them.
#[derive(Default)]
pub struct UserSlots {
    pub limit: Option<i32>,
    pub running: u32,
    /// By serial.
    pub parked: BTreeMap<u64, Entity>,
}

/// Systems get this as their input. As resources, its parts would be looked up at each use, which
/// costs as much as the scheduling does.
pub struct Shared {
    pub queries: Queries,
    pub cluster: Cluster,
    pub roster: Roster,
    pub log: Log,
    pub agenda: Agenda,
    pub updates: AmUpdates,
    pub round: Round,
    pub walk: WalkState,
}

pub struct Sim<'w> {
    pub world: Store<'w>,
    pub cluster: &'w mut Cluster,
    pub roster: &'w mut Roster,
    pub log: &'w mut Log,
    pub agenda: &'w mut Agenda,
    pub updates: &'w mut AmUpdates,
    pub round: &'w mut Round,
    pub walk: &'w mut WalkState,
}

impl Shared {
    #[inline]
    pub fn on<'w>(&'w mut self, world: &'w mut World) -> Sim<'w> {
        let Self { queries, cluster, roster, log, agenda, updates, round, walk } = self;
        Sim {
            world: Store::new(world, queries),
            cluster,
            roster,
            log,
            agenda,
            updates,
            round,
            walk,
        }
    }
}

/// Systems that run one after another.
pub struct Systems(Vec<BoxedSystem<InMut<'static, Shared>>>);

impl Systems {
    pub fn new(world: &mut World, jobs: &[fn(&mut Sim)]) -> Self {
        let systems = jobs.iter().map(|&job| {
            let run =
                move |InMut(shared): InMut<Shared>, world: &mut World| job(&mut shared.on(world));
            let mut system: BoxedSystem<InMut<'static, Shared>> =
                Box::new(IntoSystem::into_system(run));
            system.initialize(world);
            system
        });
        Self(systems.collect())
    }

    #[inline]
    pub fn run(&mut self, shared: &mut Shared, world: &mut World) {
        for system in &mut self.0 {
            system.run(shared, world).expect("an exclusive system has all that it needs");
        }
    }
}

//! The way to the entities' components. `World::get` hashes the component's type at each use, so
//! each kind has a query that is built once.

use bevy_ecs::{
    component::Mutable,
    prelude::*,
    system::{SystemParam, SystemState},
};

use super::{
    activation::LeafApps,
    apps::Application,
    attempts::Attempt,
    containers::{Container, Reservation},
    nodes::NodeManager,
    queues::{Queue, Settings},
    users::{QueueUser, UserKey, Users},
};

const LIVE: &str = "only live entities are named";

/// A component that has its query among `Queries`.
pub trait Kind: Component<Mutability = Mutable> + Sized {
    fn query(kinds: &Kinds) -> &QueryState<&'static mut Self>;
    fn query_mut(kinds: &mut Kinds) -> &mut QueryState<&'static mut Self>;
}

macro_rules! kinds {
    ($($field:ident: $kind:ty),*) => {
        pub struct Kinds {
            $($field: QueryState<&'static mut $kind>),*
        }

        impl Kinds {
            fn new(world: &mut World) -> Self {
                Self { $($field: world.query()),* }
            }

            fn catch_up(&mut self, world: &World) {
                $(self.$field.update_archetypes(world);)*
            }
        }

        $(impl Kind for $kind {
            fn query(kinds: &Kinds) -> &QueryState<&'static mut Self> {
                &kinds.$field
            }

            fn query_mut(kinds: &mut Kinds) -> &mut QueryState<&'static mut Self> {
                &mut kinds.$field
            }
        })*
    };
}

kinds! {
    nodes: NodeManager, queues: Queue, settings: Settings, leaf_apps: LeafApps, leaf_users: Users,
    users: QueueUser, apps: Application, attempts: Attempt, containers: Container,
    reservations: Reservation
}

/// What a walk of the queues holds all at once.
#[derive(SystemParam)]
pub struct Entities<'w, 's> {
    pub queues: Query<'w, 's, &'static mut Queue>,
    pub leaves: Query<'w, 's, (&'static mut LeafApps, &'static mut Users)>,
    pub attempts: Query<'w, 's, &'static mut Attempt>,
    pub users: Query<'w, 's, &'static mut QueueUser>,
}

pub struct Queries {
    kinds: Kinds,
    entities: SystemState<Entities<'static, 'static>>,
    user_or_leaf: QueryState<AnyOf<(&'static mut QueueUser, &'static mut Users)>>,
    leaves: QueryState<(&'static Queue, &'static mut Users)>,
    containers: QueryState<(Entity, &'static Container)>,
}

impl Queries {
    pub fn new(world: &mut World) -> Self {
        Self {
            kinds: Kinds::new(world),
            entities: SystemState::new(world),
            user_or_leaf: world.query(),
            leaves: world.query(),
            containers: world.query(),
        }
    }
}

pub struct Store<'w> {
    world: &'w mut World,
    queries: &'w mut Queries,
}

impl<'w> Store<'w> {
    pub fn new(world: &'w mut World, queries: &'w mut Queries) -> Self {
        Self { world, queries }
    }

    pub fn spawn(&mut self, components: impl Bundle) -> Entity {
        let known = self.world.archetypes().len();
        let entity = self.world.spawn(components).id();
        // A query that only reads cannot find new archetypes by itself.
        if self.world.archetypes().len() > known {
            self.queries.kinds.catch_up(self.world);
        }
        entity
    }

    pub fn despawn(&mut self, entity: Entity) {
        self.world.despawn(entity);
    }

    /// In no order that may decide anything.
    pub fn containers(&mut self) -> impl Iterator<Item = (Entity, &Container)> {
        self.queries.containers.iter(self.world)
    }

    #[inline]
    pub fn all_mut<T: Kind>(&mut self) -> Query<'_, '_, &'static mut T> {
        T::query_mut(&mut self.queries.kinds).query_mut(self.world)
    }

    #[inline]
    pub fn get<T: Kind>(&self, entity: Entity) -> Option<&T> {
        T::query(&self.queries.kinds).get_manual(self.world, entity).ok()
    }

    #[inline]
    pub fn get_mut<T: Kind>(&mut self, entity: Entity) -> Option<&mut T> {
        self.all_mut::<T>().get_inner(entity).ok().map(Mut::into_inner)
    }

    /// For an entity that the scheduler knows to exist.
    #[inline]
    pub fn read<T: Kind>(&self, entity: Entity) -> &T {
        self.get(entity).expect(LIVE)
    }

    #[inline]
    pub fn edit<T: Kind>(&mut self, entity: Entity) -> &mut T {
        self.get_mut(entity).expect(LIVE)
    }

    #[inline]
    pub fn entities(&mut self) -> Entities<'_, '_> {
        self.queries.entities.get_mut(self.world).expect("queries are always valid")
    }

    pub fn attempt_and_leaf(&mut self, attempt: Entity) -> (&mut Attempt, &mut LeafApps) {
        let Entities { attempts, leaves, .. } = self.entities();
        let attempt = attempts.get_inner(attempt).expect(LIVE).into_inner();
        let (apps, _) = leaves.get_inner(attempt.user_key.queue).expect(LIVE);
        (attempt, apps.into_inner())
    }

    #[inline]
    pub fn user_and_leaf(&mut self, key: UserKey) -> (&mut QueueUser, &mut Users) {
        let either = self.queries.user_or_leaf.query_mut(self.world);
        let [(user, _), (_, users)] = either.get_many_mut_inner([key.user, key.queue]).expect(LIVE);
        (user.expect(LIVE).into_inner(), users.expect(LIVE).into_inner())
    }

    #[inline]
    pub fn leaf_and_users(&mut self, leaf: Entity) -> (&Queue, &mut Users) {
        let (queue, users) = self.queries.leaves.get_mut(self.world, leaf).expect(LIVE);
        (queue, users.into_inner())
    }
}

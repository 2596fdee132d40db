//! Who is on stage, where each was and will be, and where it is now.

use bevy_ecs::prelude::*;
use yarnscope_core::trace::Subject;

use super::Playhead;
use crate::frame::{
    Rect, Shape,
    geometry::along,
    picture::{Figure, Picture, QuickMap, Role, Routes, Side},
};

/// Something that keeps its identity from one shot to the next.
#[derive(Component, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Actor {
    pub role: Role,
    pub side: Side,
}

/// How the actor looks in the last picture and in the next. It is in one of them at least.
#[derive(Component)]
pub struct Poses {
    pub from: Option<Figure>,
    pub to: Option<Figure>,
}

/// Where the actor is at this playing time.
#[derive(Component, Default)]
pub struct Place {
    pub rect: Rect,
    pub is_flying: bool,
    /// A flood has it in the air, and draws it itself.
    pub is_hidden: bool,
}

/// Lower ones are painted first. Query order is not to decide that.
#[derive(Component, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Depth(usize);

/// The entity of each actor, for as long as it is on stage, and of any that is drawn a second time.
#[derive(Resource, Default)]
pub struct Cast(QuickMap<Actor, Entity>, Vec<Entity>);

/// What the two pictures say beyond their figures.
#[derive(Resource, Default)]
pub struct Layout {
    pub close_ups: [Option<Rect>; 2],
    pub all_routes: Vec<Routes>,
    pub targets: Vec<(Rect, Subject)>,
    pub glows: Vec<Shape>,
}

pub fn lay_out(world: &mut World) {
    let playhead = world.resource::<Playhead>();
    let picture = playhead.later.picture(playhead.progress);
    let glows = super::lights::glows(playhead, &picture);
    let Picture { figures, targets, close_up, all_routes, .. } = picture;
    let is_new_run =
        playhead.earlier.as_ref().is_some_and(|it| it.shot.run != playhead.later.shot.run);
    let earlier = playhead.earlier.as_ref().map(|setup| setup.picture_before(&playhead.later));
    let close_ups = [earlier.as_ref().map_or(close_up, |earlier| earlier.close_up), close_up];

    let actor_of = |figure: &Figure| Actor { role: figure.role, side: figure.side };
    let mut leaving: Vec<Option<Figure>> =
        earlier.into_iter().flat_map(|earlier| earlier.figures).map(Some).collect();
    let known: QuickMap<Actor, usize> = leaving.iter().flatten().map(actor_of).zip(0..).collect();
    let mut pair = |to: Figure| {
        // Another run's container is the same only where it stands in the same place.
        let is_same = |from: &mut Figure| {
            !is_new_run
                || !matches!(to.role, Role::Container { .. })
                || from.place.overlaps(to.place)
        };
        let from = known.get(&actor_of(&to)).and_then(|at| leaving[*at].take_if(is_same));
        (actor_of(&to), Poses { from, to: Some(to) })
    };
    let staying: Vec<_> = figures.into_iter().map(&mut pair).collect();
    let leaving = leaving.into_iter().flatten();
    let leaving = leaving.map(|from| (actor_of(&from), Poses { from: Some(from), to: None }));
    world.resource_scope(|world, mut cast: Mut<Cast>| {
        let mut offstage = std::mem::take(&mut cast.0);
        cast.0.reserve(offstage.len());
        let mut twins = std::mem::take(&mut cast.1);
        twins.drain(..).for_each(|entity| _ = world.despawn(entity));
        for ((actor, poses), depth) in leaving.chain(staying).zip(0..) {
            let state = (poses, Place::default(), Depth(depth));
            // Not `spawn_batch`: mixed with despawning, it gave stale ids in bevy_ecs 0.19.1.
            let entity = match offstage.remove(&actor) {
                Some(entity) => world.entity_mut(entity).insert(state).id(),
                None => world.spawn((actor, state)).id(),
            };
            twins.extend(cast.0.insert(actor, entity));
        }
        offstage.into_values().for_each(|entity| _ = world.despawn(entity));
        cast.1 = twins;
    });
    world.insert_resource(Layout { close_ups, all_routes, targets, glows });
}

pub fn travel(playhead: Res<Playhead>, mut actors: Query<(&Poses, &mut Place)>) {
    for (poses, mut place) in &mut actors {
        let Some(to) = &poses.to else {
            place.rect = poses.from.as_ref().map(|from| from.place).unwrap_or_default();
            continue;
        };
        let last_place = poses.from.as_ref().map(|from| from.place).filter(|_| !to.way.is_passing);
        let start = last_place.or(to.way.origin).unwrap_or(to.place);
        let travelled = playhead.travelled(to.timing);
        place.rect = start.towards(to.place, travelled);
        if !to.way.via.is_empty() && travelled < 1.0 && !playhead.is_hurried {
            let path = [&[start.centre()], &to.way.via[..], &[to.place.centre()]].concat();
            place.rect =
                Rect::centred(along(&path, travelled), place.rect.width, place.rect.height);
            place.is_flying = true;
        }
    }
}

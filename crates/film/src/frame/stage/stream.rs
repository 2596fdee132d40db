//! A flood's heartbeats and flights, each of which outlasts its cue and overlaps the next.

use bevy_ecs::prelude::*;
use yarnscope_core::trace::{Happening, Moment, NodeId, QueueId, Trace, UserId};

use super::{
    Playhead,
    actors::{Actor, Layout, Place, Poses},
};
use crate::{
    frame::{
        Rect, Shape,
        geometry::{along, eased},
        picture::{Picture, QuickMap, Role, Routes, Side},
    },
    story::{Cue, Shot},
};

const FLIGHT_S: f64 = 0.55;
/// More than this in one cue would be a wall and not a stream. The rest land unseen.
const MOST_FLIGHTS_A_CUE: usize = 8;
const SMALLEST_PX: f32 = 12.0;

/// What the flights draw, over everything else in the shot.
#[derive(Resource, Default)]
pub struct Stream(pub Vec<Shape>);

pub struct Flight {
    actor: Actor,
    owner: (QueueId, UserId),
    node: NodeId,
    /// From 0 to 1.
    progress: f32,
}

/// The containers that are in the air at `at_s`, which lies in the cue at `index`.
pub fn flights(cues: &[Cue], index: usize, at_s: f64) -> Vec<Flight> {
    let is_in_flood = |cue: &&Cue| cue.is_hurried && cue.shot.run == cues[index].shot.run;
    let is_near = |cue: &&Cue| cue.start_s < at_s + FLIGHT_S;
    // All are down when the flood's motion ends, so that a presenter's hold is still.
    let mut landed_s = f64::INFINITY;
    let mut to_come = cues[index..].iter().take_while(is_near).peekable();
    while let Some(cue) = to_come.next_if(is_in_flood) {
        if cue.end_s - cue.rest_s() > FLIGHT_S
            || to_come.peek().is_some_and(|next| !is_in_flood(next))
        {
            landed_s = cue.rest_s();
            break;
        }
    }
    let mut flights = Vec::new();
    for [before, cue] in cues[..=index].array_windows().rev() {
        if !is_in_flood(&cue) || before.shot.run != cue.shot.run || cue.rest_s() + FLIGHT_S < at_s {
            break;
        }
        let progress = (at_s - cue.start_s) / FLIGHT_S.min(landed_s - cue.start_s);
        if !(0.0..1.0).contains(&progress) {
            continue;
        }
        for side in [Side::Own, Side::Other] {
            if let Some(((_, from), (trace, to))) =
                run_on(side, &before.shot).zip(run_on(side, &cue.shot))
            {
                flights.extend(granted(trace, from, to, side, progress as f32));
            }
        }
    }
    flights
}

fn run_on(side: Side, shot: &Shot) -> Option<(&Trace, Moment)> {
    match side {
        Side::Own => Some((&shot.trace, shot.moment)),
        Side::Other => shot.beside.as_ref().map(|beside| (&*beside.trace, beside.moment)),
    }
}

fn granted(
    trace: &Trace,
    from: Moment,
    to: Moment,
    side: Side,
    progress: f32,
) -> impl Iterator<Item = Flight> {
    let entries = trace.entries.get(from.seq as usize..to.seq as usize).unwrap_or_default();
    let grants = entries.iter().filter_map(|entry| match entry.what {
        Happening::Allocate(id) => Some(&trace.containers[id.index()]),
        _ => None,
    });
    let stride = grants.clone().count().div_ceil(MOST_FLIGHTS_A_CUE).max(1);
    grants.step_by(stride).map(move |span| {
        let (app, info) = (span.app, &trace.apps[span.app.index()]);
        let role = Role::Container { app, attempt: span.attempt, task: span.task_number };
        let owner = (info.queue, info.user);
        Flight { actor: Actor { role, side }, owner, node: span.node, progress }
    })
}

pub fn fly(
    playhead: Res<Playhead>,
    layout: Res<Layout>,
    mut actors: Query<(&Actor, &Poses, &mut Place)>,
    mut shapes: ResMut<Stream>,
) {
    shapes.0.clear();
    if playhead.flights.is_empty() {
        return;
    }
    let mut offsets: QuickMap<Actor, Option<Rect>> =
        playhead.flights.iter().map(|flight| (flight.actor, None)).collect();
    for (actor, poses, mut place) in &mut actors {
        if let Some(offset) = offsets.get_mut(actor) {
            (*offset, place.is_hidden) = (poses.to.as_ref().map(|to| to.place), true);
        }
    }
    let palette = playhead.later.look.theme.palette();
    let mut stream = Picture::default();
    for flight in playhead.flights.iter().rev() {
        let routes = layout.all_routes.iter().find(|routes| routes.side == flight.actor.side);
        let Some((routes, node)) =
            routes.and_then(|way| Some((way, *way.nodes.get(flight.node.index())?)))
        else {
            continue;
        };
        let mut pen = stream.pen();
        let beat = (1.0 - 2.5 * flight.progress).max(0.0);
        pen.outline(node.grown(6.0 - 3.0 * beat), 8.0, 2.5, palette.text.faded(0.8 * beat));
        let rect = in_the_air(routes, flight, node, offsets[&flight.actor]);
        pen.fill(
            rect,
            (0.12 * rect.height).min(8.0),
            routes.inks.of(flight.owner.0, flight.owner.1),
        );
    }
    shapes.0.extend(stream.items().map(|item| item.shape.clone()));
}

fn in_the_air(routes: &Routes, flight: &Flight, node: Rect, offset: Option<Rect>) -> Rect {
    let (queue, user) = flight.owner;
    let offset = offset.unwrap_or_else(|| Rect::centred(node.centre(), SMALLEST_PX, SMALLEST_PX));
    // A container whose line is not on stage swells where it lands.
    let speck = Rect::centred(offset.centre(), 0.0, 0.0);
    let head = routes.head_of(queue, user).unwrap_or(speck);
    let route = routes.route(head.centre(), offset.centre());
    let path = [&[head.centre()], &route[..], &[offset.centre()]].concat();
    let travelled = eased(flight.progress);
    let size = head.towards(offset, travelled);
    Rect::centred(along(&path, travelled), size.width, size.height)
}

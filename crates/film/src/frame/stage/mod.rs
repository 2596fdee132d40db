//! The stage as a world of entities: one for each node, queue, user, app, container and prop.
//!
//! For every frame the systems lay out the last cue's shot and this one's, move each actor between
//! its two places, aim the camera and paint. They read the playing time and nothing that an earlier
//! frame left, so a moment looks the same however it is reached.

mod actors;
mod blend;
mod camera;
mod paint;
mod stream;

use std::cell::RefCell;

use bevy_ecs::{prelude::*, schedule::SingleThreadedExecutor};

pub use self::{blend::mapped, camera::Camera};
use super::{
    Frame, Look, Shape, Tile,
    geometry::{eased, within},
    picture::{Timing, WHOLE_CUE},
    shot::Setup,
};
use crate::story::{Cue, Focus};

const FADE_OUT_S: f64 = 0.3;
const BLUR_S: f64 = 0.15;
const BLUR_NODES: usize = 200;
const LONGEST_MOVE_S: f32 = 1.3;

/// The playing time, as the systems need it.
#[derive(Resource)]
struct Playhead {
    /// `None` once the motion is over.
    earlier: Option<Setup>,
    later: Setup,
    /// Through the cue's motion, from 0 to 1.
    progress: f32,
    elapsed_s: f32,
    move_s: f32,
    is_hurried: bool,
    /// The two pictures are of different shots.
    is_new_shot: bool,
    flights: Vec<stream::Flight>,
}

#[derive(Resource, Default)]
struct Painted(Frame);

impl Playhead {
    /// The part of the cue in which whatever has no timing of its own moves or arrives. A new shot
    /// may take its time to fill in, but the move to it is brisk.
    fn moving(&self) -> Timing {
        if self.is_new_shot { (0.0, (LONGEST_MOVE_S / self.move_s).min(1.0)) } else { WHOLE_CUE }
    }

    /// How far things have come along their ways. In a flood they never come to rest.
    fn travelled(&self, timing: Timing) -> f32 {
        let timing = if timing == WHOLE_CUE { self.moving() } else { timing };
        if self.is_hurried { self.progress } else { eased(within(timing, self.progress)) }
    }
}

fn schedule() -> Schedule {
    let mut schedule = Schedule::default();
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.add_systems(
        (actors::lay_out, actors::travel, stream::fly, camera::aim, paint::paint).chain(),
    );
    schedule
}

/// The frame at `at_s`, which lies in the cue at `index`.
pub fn frame(cues: &[Cue], index: usize, at_s: f64, look: Look, selection: Focus) -> Frame {
    thread_local! {
        static STAGE: RefCell<(World, Schedule)> = RefCell::new((World::new(), schedule()));
    }
    let cue = &cues[index];
    // Among hundreds of nodes, the eye cannot follow a glide of a few frames, which costs a second layout.
    let is_a_blur =
        cue.is_hurried && cue.move_s < BLUR_S && cue.shot.trace.nodes.len() > BLUR_NODES;
    let is_moving = index > 0 && at_s < cue.rest_s() && cue.move_s > 0.0 && !is_a_blur;
    let last = &cues[index.saturating_sub(1)];
    // Nothing keeps its identity from one run to the next, so the last fades out first.
    let fade_s = if last.shot.run == cue.shot.run { 0.0 } else { FADE_OUT_S.min(cue.move_s / 3.0) };
    if is_moving && at_s < cue.start_s + fade_s {
        let mut leaving = frame(cues, index - 1, last.end_s, look, selection);
        let fill = leaving.background.faded(((at_s - cue.start_s) / fade_s) as f32);
        leaving.shapes.push(Shape::Tile(Tile {
            rect: look.aspect.stage(),
            fill,
            ..Tile::default()
        }));
        leaving.targets.clear();
        return leaving;
    }
    let move_s = cue.move_s - fade_s;
    let elapsed_s = if is_moving { (at_s - cue.start_s - fade_s).max(0.0) } else { move_s };
    let playhead = Playhead {
        earlier: is_moving.then(|| Setup::of(&cues[..index], look, selection)),
        later: Setup::of(&cues[..=index], look, selection),
        progress: if is_moving { (elapsed_s / move_s) as f32 } else { 1.0 },
        elapsed_s: elapsed_s as f32,
        move_s: move_s as f32,
        is_hurried: cue.is_hurried,
        is_new_shot: last.shot.run == cue.shot.run && last.shot.framing != cue.shot.framing,
        flights: stream::flights(cues, index, at_s),
    };
    STAGE.with_borrow_mut(|(world, schedule)| {
        world.insert_resource(playhead);
        world.init_resource::<actors::Layout>();
        world.init_resource::<actors::Cast>();
        world.init_resource::<stream::Stream>();
        world.init_resource::<Camera>();
        world.init_resource::<Painted>();
        schedule.run(world);
        // A trace that nobody shows any more is not to be kept alive by the stage.
        world.remove_resource::<Playhead>();
        world.clear_trackers();
        std::mem::take(&mut world.resource_mut::<Painted>().0)
    })
}

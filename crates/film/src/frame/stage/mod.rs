//! The stage as a world of entities: one for each node, queue, user, app, container and prop.
//!
//! For every frame the systems lay out the last cue's shot and this one's, move each actor between
//! its two places, aim the camera and paint. They read the playing time and nothing that an earlier
//! frame left, so a moment looks the same however it is reached.

mod actors;
mod blend;
mod camera;
mod lights;
mod paint;
mod stream;

use std::cell::RefCell;

use bevy_ecs::{prelude::*, schedule::SingleThreadedExecutor};

pub use self::{
    blend::{is_visible, mapped},
    camera::Camera,
};
use super::{
    Frame, Look, Shape, caption,
    geometry::{eased, within},
    picture::{Picture, Timing, WHOLE_CUE},
    shot::Setup,
};
use crate::story::{Beat, Focus, Target, Timeline};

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
    /// What words have lit, and how far through its light each is.
    lights: Vec<(Target, bool, f32)>,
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

/// The cue whose picture is on stage at `at_s`. While one waits for its word, that is the one before.
pub fn shown_cue(timeline: &Timeline, at_s: f64) -> usize {
    let index = timeline.cue_index_at(at_s);
    let cue = &timeline.cues[index];
    index.saturating_sub(usize::from(at_s < cue.start_s + cue.wait_s))
}

/// This beat's caption as far as it has come, and what is left of the last one's.
fn captions(timeline: &Timeline, at_s: f64, look: Look) -> Vec<Shape> {
    let (index, mut picture) = (timeline.beat_index_at(at_s), Picture::default());
    let since = |from_s: f64| {
        if at_s >= from_s + Beat::REVEAL_S || from_s == 0.0 {
            1.0
        } else {
            ((at_s - from_s) / Beat::REVEAL_S).max(0.0) as f32
        }
    };
    let mut draw = |beat: &Beat, opacity_at: &dyn Fn(f64) -> f32| {
        let is_question = timeline.shot_at(beat.rest_s).direction.is_question;
        caption::draw(&mut picture.pen(), beat, is_question, look, opacity_at);
    };
    let left = 1.0 - since(timeline.beats[index].start_s);
    if index > 0 && left > 0.0 {
        draw(&timeline.beats[index - 1], &|_| left);
    }
    draw(&timeline.beats[index], &since);
    picture.items().map(|item| item.shape.clone()).filter(is_visible).collect()
}

pub fn frame(timeline: &Timeline, at_s: f64, look: Look, selection: Focus) -> Frame {
    thread_local! {
    static STAGE: RefCell<(World, Schedule)> = RefCell::new((World::new(), schedule()));
    }
    let (cues, index) = (&timeline.cues, shown_cue(timeline, at_s));
    let (cue, last) = (&cues[index], &cues[index.saturating_sub(1)]);
    // Among hundreds of nodes, the eye cannot follow a glide of a few frames, which costs a second layout.
    let is_a_blur =
        cue.is_hurried && cue.move_s < BLUR_S && cue.shot.trace.nodes.len() > BLUR_NODES;
    let is_moving = index > 0 && at_s < cue.rest_s() && cue.move_s > 0.0 && !is_a_blur;
    let elapsed_s = if is_moving { at_s - cue.start_s - cue.wait_s } else { cue.move_s };
    let lights = timeline.beats[timeline.beat_index_at(at_s)]
        .lights
        .iter()
        .filter(|light| light.span_s.contains(&at_s));
    let lights = lights.map(|light| {
        let fraction = (at_s - light.span_s.start) / (light.span_s.end - light.span_s.start);
        (light.target, light.is_asked, fraction as f32)
    });
    let kind_of =
        |shot: &crate::story::Shot| (shot.run, shot.framing, shot.direction.card.is_some());
    let playhead = Playhead {
        earlier: is_moving.then(|| Setup::of(&cues[..index], look, selection)),
        later: Setup::of(&cues[..=index], look, selection),
        progress: if is_moving { (elapsed_s / cue.move_s) as f32 } else { 1.0 },
        elapsed_s: elapsed_s as f32,
        move_s: cue.move_s as f32,
        is_hurried: cue.is_hurried,
        is_new_shot: kind_of(&last.shot) != kind_of(&cue.shot),
        flights: stream::flights(cues, index, at_s),
        lights: lights.collect(),
    };
    let mut frame = STAGE.with_borrow_mut(|(world, schedule)| {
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
    });
    frame.shapes.extend(captions(timeline, at_s, look));
    frame
}

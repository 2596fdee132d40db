//! From actors to the shapes of a frame. Shapes with the same key glide; the rest come and go.

use bevy_ecs::prelude::*;

use super::{
    Camera, Painted, Playhead,
    actors::{Depth, Layout, Place, Poses},
    blend::{self, carried, faded},
    stream::Stream,
};
use crate::frame::{
    Frame, Rect, Shape, banner,
    geometry::{eased, within},
    picture::{Entrance, Figure, Item, Layer, QuickMap, Timing, WHOLE_CUE},
};

/// What leaves is gone before most of what arrives is seen.
const EXIT: Timing = (0.0, 0.35);
const ARRIVAL: Timing = (0.35, 0.9);
/// Neither leaving nor a change of words is to be slowed down with its cue.
const LONGEST_EXIT_S: f32 = 0.4;
const PROMPT_S: f32 = 0.36;

pub fn paint(
    playhead: Res<Playhead>,
    layout: Res<Layout>,
    camera: Res<Camera>,
    stream: Res<Stream>,
    actors: Query<(&Poses, &Place, &Depth)>,
    mut painted: ResMut<Painted>,
) {
    let mut brush = Brush { playhead: &playhead, shapes: Vec::new(), floor: Layer::Tray };
    for (poses, place, _) in actors.iter().sort::<&Depth>().filter(|actor| !actor.1.is_hidden) {
        brush.floor = if place.is_flying { Layer::Flight } else { Layer::Tray };
        brush.actor(poses, place.rect);
    }
    let look = playhead.later.look;
    let background = look.theme.palette().background;
    let mut shapes = brush.shapes;
    let flying = stream.0.iter().chain(&layout.glows).filter(|shape| blend::is_visible(shape));
    shapes.extend(flying.map(|shape| (Layer::Flight, shape.clone())));
    shapes.sort_by_key(|(layer, _)| *layer);
    let seen =
        |(layer, shape)| if layer < Layer::Banner { camera.shape(shape) } else { Some(shape) };
    let mut shapes: Vec<Shape> = shapes.into_iter().filter_map(seen).collect();
    shapes.extend(clock(&playhead));
    let targets = layout.targets.iter().map(|(rect, subject)| (camera.rect(*rect), *subject));
    let targets = targets.filter(|(rect, _)| rect.overlaps(camera.window())).collect();
    painted.0 = Frame { aspect: look.aspect, background, shapes, targets, choices: Vec::new() };
}

/// The clock runs on between pictures, so it is not a part of them.
fn clock(playhead: &Playhead) -> Vec<Shape> {
    let later = &playhead.later;
    let mut t_ms = later.shot.moment.t_ms;
    if let Some(earlier) =
        playhead.earlier.as_ref().filter(|setup| setup.shot.run == later.shot.run)
    {
        // A heartbeat's time is on the clock before its outcome is on the stage.
        let timing = if later.shot.heartbeat.is_some() { (0.0, 0.25) } else { WHOLE_CUE };
        let to_go = f64::from(1.0 - playhead.travelled(timing));
        t_ms -= (t_ms.saturating_sub(earlier.shot.moment.t_ms) as f64 * to_go) as u64;
    }
    banner::clock(&later.shot, t_ms, later.look)
}

struct Brush<'a> {
    playhead: &'a Playhead,
    shapes: Vec<(Layer, Shape)>,
    floor: Layer,
}

impl Brush<'_> {
    fn put(&mut self, item: &Item, shape: Shape) {
        if blend::is_visible(&shape) {
            self.shapes.push((item.layer.max(self.floor), shape));
        }
    }

    fn actor(&mut self, poses: &Poses, place: Rect) {
        let from = poses.from.as_ref().filter(|from| !from.way.is_passing);
        let (earlier, later) = (items_of(from), items_of(poses.to.as_ref()));
        let from_place = from.map_or(place, |from| from.place);
        let mut is_paired = vec![false; earlier.len()];
        // Most actors keep their shapes in order, and need no map.
        let mut index_of: Option<QuickMap<u64, usize>> = None;
        let first_staying = self.shapes.len();
        for (index, item) in later.iter().enumerate() {
            let Some(to) = &poses.to else { break };
            let twin = match earlier.get(index) {
                _ if matches!(item.entrance, Entrance::Ripple(_) | Entrance::Ready) => None,
                Some(twin) if twin.key == item.key => Some(index),
                _ => index_of
                    .get_or_insert_with(|| earlier.iter().map(|item| item.key).zip(0..).collect())
                    .get(&item.key)
                    .copied(),
            };
            if item.entrance == Entrance::Sweep {
                let opacity = if from.is_some() { 1.0 } else { self.arrived(item) };
                let swept = blend::up_to(&item.shape, place.right());
                swept.into_iter().for_each(|shape| self.put(item, faded(&shape, opacity)));
                continue;
            }
            let shape = carried(&item.shape, to.place, place);
            // What keeps its figure's time goes straight there, and so keeps its length on the way.
            let is_direct = item.timing == to.timing && to.way.via.is_empty();
            let direct = twin.filter(|_| is_direct).and_then(|twin| {
                blend::glide(
                    &earlier[twin].shape,
                    &item.shape,
                    self.playhead.travelled(item.timing),
                )
            });
            let twin_shape = twin
                .filter(|_| direct.is_none())
                .map(|twin| carried(&earlier[twin].shape, from_place, place));

            let travelled = self.playhead.travelled(item.timing);
            let between = twin_shape.and_then(|twin| {
                blend::glide(&twin, &shape, travelled).or_else(|| self.ticking(item, &twin, &shape))
            });
            match direct.or(between) {
                Some(between) => {
                    twin.into_iter().for_each(|twin| is_paired[twin] = true);
                    self.put(item, between);
                }
                None => self.enter(item, shape, to, from.is_none()),
            }
        }
        let staying = self.shapes.len() - first_staying;
        for (item, _) in earlier.iter().zip(is_paired).filter(|(_, is_paired)| !is_paired) {
            if item.entrance != Entrance::Sweep || poses.to.is_none() {
                self.leave(item, carried(&item.shape, from_place, place));
            }
        }
        self.shapes[first_staying..].rotate_left(staying);
    }

    /// Words that change in their place do so at a stroke, so that no figure is ever blank.
    fn ticking(&self, item: &Item, from: &Shape, to: &Shape) -> Option<Shape> {
        let (Shape::Label(old), Shape::Label(new)) = (from, to) else { return None };
        let is_in_place = old.text_box().grown(old.size).overlaps(new.text_box())
            && item.entrance != Entrance::Prompt;
        let has_ticked = self.playhead.is_hurried || self.playhead.travelled(item.timing) >= 0.6;
        is_in_place.then(|| if has_ticked { to } else { from }.clone())
    }

    fn prompt(&self) -> f32 {
        within((0.0, PROMPT_S.min(self.playhead.move_s)), self.playhead.elapsed_s)
    }

    fn arrived(&self, item: &Item) -> f32 {
        let until = self.playhead.moving().1;
        let timing = if item.timing == WHOLE_CUE {
            (if self.dissolves(item) { 0.0 } else { ARRIVAL.0 * until }, ARRIVAL.1 * until)
        } else {
            item.timing
        };
        // Words wait for those that they replace to go.
        let is_words = matches!(item.shape, Shape::Label(_));
        let from = if is_words { timing.0.max(self.exit().1) } else { timing.0 };
        within((from.min(timing.1 - 0.05), timing.1), self.playhead.progress)
    }

    /// One shot's shapes stay until the next one's are seen, so that the stage is never dark.
    fn dissolves(&self, item: &Item) -> bool {
        self.playhead.is_new_shot && !matches!(item.shape, Shape::Label(_))
    }

    fn exit(&self) -> Timing {
        (EXIT.0, EXIT.1.min(LONGEST_EXIT_S / self.playhead.move_s))
    }

    fn enter(&mut self, item: &Item, shape: Shape, figure: &Figure, is_newcomer: bool) {
        let playhead = self.playhead;
        let fraction = within(item.timing, playhead.progress);
        let shape = match item.entrance {
            Entrance::Ripple(reach_px) if fraction > 0.0 && fraction < 1.0 => {
                faded(&blend::grown(&shape, reach_px * fraction), 1.0 - fraction)
            }
            Entrance::Ripple(_) => return,
            _ if figure.way.is_passing => {
                faded(&shape, within((0.0, 0.1), fraction) * (1.0 - within((0.9, 1.0), fraction)))
            }
            _ if playhead.earlier.is_none() => shape,
            Entrance::Ready => shape,
            // Numbers tick over without fading, so that nothing flashes.
            _ if playhead.is_hurried && matches!(shape, Shape::Label(_)) => shape,
            _ if playhead.is_hurried => faded(&shape, playhead.progress),
            Entrance::Prompt => faded(&shape, within((0.45, 1.0), self.prompt())),
            _ if is_newcomer && figure.way.origin.is_some() => {
                faded(&shape, within((0.0, 0.25), fraction))
            }
            Entrance::Draw if !matches!(shape, Shape::Label(_)) => {
                let is_one_of_many = matches!(shape, Shape::Line(_));
                let drawn = if is_one_of_many { fraction } else { eased(fraction) };
                faded(&blend::drawn(&shape, drawn), fraction.ceil())
            }
            _ => faded(&shape, self.arrived(item)),
        };
        self.put(item, shape);
    }

    fn leave(&mut self, item: &Item, shape: Shape) {
        let playhead = self.playhead;
        let gone = match item.entrance {
            Entrance::Ripple(_) => return,
            _ if playhead.is_hurried && matches!(shape, Shape::Label(_)) => return,
            _ if playhead.is_hurried => playhead.progress,
            Entrance::Prompt => within((0.0, 0.45), self.prompt()),
            Entrance::Solid if !playhead.is_new_shot => within((0.0, 0.7), playhead.progress),
            _ if self.dissolves(item) => {
                within((0.1, 0.75), playhead.progress / playhead.moving().1)
            }
            _ => within(self.exit(), playhead.progress),
        };
        let shrinking_px = match (&shape, item.entrance) {
            (Shape::Tile(tile), Entrance::Solid) => 0.3 * tile.rect.width.min(tile.rect.height),
            _ => 0.0,
        };
        self.put(item, faded(&blend::grown(&shape, -shrinking_px * gone), 1.0 - gone));
    }
}

fn items_of(figure: Option<&Figure>) -> &[Item] {
    figure.map_or(&[], |figure| &figure.items)
}

//! The requests that wait, in a line whose head is on the right.

use yarnscope_core::trace::{AppId, Subject};

use super::block::{self, Block, State};
use crate::{
    frame::{
        Rect,
        picture::{Layer, Pen, Role, Way, baseline_for},
        rich::{Rich, SMALLEST_TEXT},
        view::View,
    },
    story::Prop,
};

const NARROWEST_PX: f32 = 32.0;
/// No line is wide enough for more.
const MOST_BLOCKS: usize = 60;

/// The first requests of a line, and how long it is.
#[derive(Default)]
pub struct Line {
    blocks: Vec<Block>,
    pub asked: u64,
    unasked: u64,
    /// The request that words mean has stepped out of it.
    is_headless: bool,
}

/// A request that travels to its place in line by these points.
pub type Detour = Option<(Role, Way)>;

impl Line {
    /// What `apps` ask for, in their order, and then the tasks that their AMs have yet to ask for.
    pub fn of(view: &View, apps: impl Iterator<Item = AppId>) -> Self {
        let (mut line, mut later) = (Self::default(), Vec::new());
        for app in apps {
            let Some(state) = view.trace.app_at(app, view.moment) else { continue };
            let mut task = state.next_request.map_or(1, |request| request.task_number.max(1));
            for waiting in view.trace.line_of(app, view.moment) {
                let (blocks, count, look) = match waiting.is_asked {
                    true => (&mut line.blocks, &mut line.asked, State::Waiting),
                    false => (&mut later, &mut line.unasked, State::Unasked),
                };
                *count += u64::from(waiting.count);
                let first = if waiting.group == 0 { 0 } else { task };
                let block = |number| Block {
                    app,
                    attempt: state.attempt,
                    group: waiting.group,
                    task: first + number,
                    size_mb: waiting.size.memory_mb,
                    state: look,
                };
                blocks.extend((0..waiting.count).take(MOST_BLOCKS - blocks.len()).map(block));
                task += if waiting.group == 0 { 0 } else { waiting.count };
            }
        }
        line.blocks.extend(later);
        line
    }

    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    pub fn largest_mb(&self) -> f32 {
        self.blocks.iter().take(8).map(|block| block.size_mb as f32).fold(1.0, f32::max)
    }

    pub fn next_of(&self, app: AppId) -> Option<Block> {
        self.blocks.iter().copied().find(|block| block.app == app)
    }

    /// Without the request that has stepped up.
    pub fn without(mut self, role: Option<Role>) -> Self {
        if let Some(at) = self.blocks.iter().position(|block| Some(block.role()) == role) {
            self.blocks.remove(at);
            self.is_headless = true;
            self.asked = self.asked.saturating_sub(1);
        }
        self
    }

    /// Draws as many as fit, to one scale that is `px_per_mb` if it can be, and counts the rest.
    /// Returns the place at the head of the line, and each block's.
    pub fn draw(
        &self,
        pen: &mut Pen,
        view: &View,
        lane: Rect,
        px_per_mb: f32,
        detour: Detour,
    ) -> (Rect, Vec<(Block, Rect)>) {
        pen.group("lane").on(Layer::Tray).fill(
            lane,
            (0.2 * lane.height).min(14.0),
            view.palette.tray,
        );
        let inside = lane.grown(-(0.09 * lane.height).clamp(3.0, 8.0));
        let sizes = || self.blocks.iter().take(8).map(|block| block.size_mb.max(1) as f32);
        let px_per_mb = px_per_mb
            .max(NARROWEST_PX / sizes().fold(f32::MAX, f32::min))
            .min(0.55 * inside.width / self.largest_mb());
        let count_of = |shown: usize| {
            let (asked, shown) = (self.asked, shown as u64);
            let (rest, colour) = match asked.checked_sub(shown).filter(|rest| *rest > 0) {
                Some(rest) => (rest, self.blocks.first().map(|block| view.app_ink(block.app))),
                None => (asked + self.unasked - shown, None),
            };
            let size = (0.5 * lane.height).clamp(SMALLEST_TEXT, 32.0).floor();
            (rest > 0).then(|| {
                Rich::new(size).bold(format!("+{rest}"), colour.unwrap_or(view.palette.muted))
            })
        };

        let mut places: Vec<(Block, Rect)> = Vec::new();
        let mut right = inside.right();
        for block in &self.blocks {
            let width = block.size_mb as f32 * px_per_mb;
            let count_width = count_of(places.len() + 1).map_or(0.0, |count| count.width() + 12.0);
            if right - width < inside.x + count_width - 0.5 {
                break;
            }
            let gap = (0.04 * width).clamp(1.5, 3.0);
            places.push((*block, Rect { x: right - width, width, ..inside }.inset(gap, 0.0)));
            right -= width;
        }
        for (index, (block, rect)) in places.iter().enumerate() {
            let mut pen = pen.group(index);
            let way = match &detour {
                Some((role, way)) if *role == block.role() => way.clone(),
                _ => {
                    // The line moves up only once its head is out of the way.
                    pen = if view.decision.is_some() {
                        pen.during(0.5, 1.0)
                    } else {
                        pen.in_turn(index, places.len())
                    };
                    let x = (rect.x - 3.0 * rect.width).max(inside.x - 30.0);
                    Way { origin: Some(Rect { x, ..*rect }), ..Way::default() }
                }
            };
            pen.target(*rect, Subject::Request(block.app));
            block::draw(&mut pen.figure(block.role(), *rect).by(way), view, *block, *rect);
        }
        if let Some(count) = count_of(places.len()) {
            let baseline = baseline_for(lane.centre().y, count.size);
            pen.group("count").text_before(
                (right - 8.0).max(inside.x + count.width()),
                baseline,
                &count,
            );
        }
        if let Some(all) = places.iter().map(|place| place.1).reduce(Rect::union) {
            pen.prop(all, Prop::Line);
            if !self.is_headless {
                pen.prop(places[0].1, Prop::Request);
            }
        }
        let empty_head =
            Rect { x: inside.right() - 2.0 * NARROWEST_PX, width: 2.0 * NARROWEST_PX, ..inside };
        (places.first().map_or(empty_head, |first| first.1), places)
    }
}

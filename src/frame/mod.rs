//! Layout and motion: a story and a playing time in, shapes and text out.

mod fonts;
mod shape;
mod theme;

pub use fonts::*;
pub use shape::*;
pub use theme::*;

use crate::{
    language::Language,
    story::Story,
    trace::{AppId, ContainerId, NodeId, QueueId, ReservationId, UserId},
};

pub const STAGE_WIDTH: f32 = 1920.0;
pub const STAGE_HEIGHT: f32 = 1080.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    pub language: Language,
    pub theme: Theme,
    pub has_captions: bool,
}

/// All that is on stage at one playing time, in stage pixels with y downwards.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    pub background: Colour,
    /// From back to front.
    pub shapes: Vec<Shape>,
    /// From back to front.
    pub targets: Vec<(Rect, Subject)>,
}

/// Something on stage that can be pointed at. The ids belong to the trace of the shot on stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Node(NodeId),
    Container(ContainerId),
    Reservation(ReservationId),
    Request(AppId),
    App(AppId),
    User(QueueId, UserId),
    Queue(QueueId),
}

impl Frame {
    pub fn target_at(&self, point: Point) -> Option<(Rect, Subject)> {
        self.targets.iter().rev().find(|(rect, _)| rect.contains(point)).copied()
    }
}

/// The stage at `at_s`, which is clamped to the story.
pub fn frame(_story: &Story, _at_s: f64, _look: Look) -> Frame {
    todo!()
}

/// Overlap, clipping, missing glyphs and small text in the picture at rest in the cue at `at_s`.
pub fn flaws(_story: &Story, _at_s: f64, _look: Look) -> Vec<String> {
    todo!()
}

//! The window and the presenter.
//!
//! Keys and buttons become [`keys::Action`]s, which move three plain state machines: the
//! [`Session`], its playhead, and the mode. egui then draws from them. The app sleeps between
//! inputs, so whatever changes by itself sets the alarm.

mod alarm;
mod app;
mod chooser;
mod cluster_prompt;
mod display;
mod export;
mod help;
mod input;
mod keys;
mod loader;
mod mode;
mod monitors;
mod notices;
mod picture;
mod playhead;
mod probe;
mod scene_bar;
mod screens;
mod session;
mod source;
mod speaker;
pub mod style;
mod transport;
mod view;
mod watch;
pub mod widgets;

pub use app::{Launch, Presenting};
use bevy_egui::egui;
pub use playhead::Command;
pub use session::{Departure, Session};
pub use source::Source;

use crate::frame::{self, Frame};

/// The keys that belong to the laboratory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LabKey {
    BackToScript,
    Compare,
    Undo,
    Redo,
    SaveAs,
}

/// The stage as it stands in the window.
pub struct StageView<'a> {
    /// Senses hover and clicks. Its rectangle is exactly the picture's.
    pub response: &'a egui::Response,
    pub frame: &'a Frame,
}

impl StageView<'_> {
    fn points_per_stage_px(&self) -> f32 {
        self.response.rect.width() / frame::STAGE_WIDTH
    }

    pub fn stage_from_screen(&self, position: egui::Pos2) -> frame::Point {
        let offset = (position - self.response.rect.min) / self.points_per_stage_px();
        frame::point(offset.x, offset.y)
    }

    pub fn screen_from_stage(&self, rect: frame::Rect) -> egui::Rect {
        let scale = self.points_per_stage_px();
        egui::Rect::from_min_size(
            self.response.rect.min + egui::vec2(rect.x, rect.y) * scale,
            egui::vec2(rect.width, rect.height) * scale,
        )
    }
}

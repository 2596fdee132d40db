//! A dot that the room can see. It follows the mouse over the stage, in either window.

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Rect, Stroke, Ui, Vec2};

use super::{alarm::Alarm, mode::Mode};

/// Of the stage's width.
const RADIUS: f32 = 0.008;
const RED: Color32 = Color32::from_rgb(0xFF, 0x2D, 0x2D);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Pointer>();
}

#[derive(Clone, Copy)]
pub enum Viewer {
    Room,
    Speaker,
}

/// Where the mouse is over each viewer's picture of the stage, in fractions of it.
#[derive(Resource, Default)]
pub struct Pointer([Option<Vec2>; 2]);

impl Pointer {
    /// Follows the mouse over one picture, and draws the dot on it.
    pub fn ui(&mut self, ui: &Ui, viewer: Viewer, picture: Rect, mode: &Mode, alarm: &Alarm) {
        let mouse =
            ui.ctx().pointer_hover_pos().filter(|at| mode.is_pointing && picture.contains(*at));
        let place = mouse.map(|at| (at - picture.min) / picture.size());
        if std::mem::replace(&mut self.0[viewer as usize], place) != place {
            // The other window may have been drawn already.
            alarm.ring();
        }
        let [room, speaker] = self.0;
        let Some(place) = speaker.filter(|_| mode.has_speaker_window).or(room) else { return };
        if mode.is_pointing && !mode.is_blank {
            let (centre, radius) = (picture.min + place * picture.size(), RADIUS * picture.width());
            ui.painter().circle_filled(centre, 2.0 * radius, RED.gamma_multiply(0.3));
            ui.painter().circle(centre, radius, RED, Stroke::new(radius / 4.0, Color32::WHITE));
        }
    }
}

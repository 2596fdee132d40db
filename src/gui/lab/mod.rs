//! The laboratory panel: the inspector and the what-if controls.

use bevy_egui::egui::{Context, Ui};

use super::window::{LabKey, Session, StageView};

#[derive(Default)]
pub struct Laboratory {}

impl Laboratory {
    pub fn panel_ui(&mut self, _ui: &mut Ui, _session: &mut Session) {}
    pub fn stage_ui(&mut self, _ui: &mut Ui, _stage: &StageView, _session: &mut Session) {}
    pub fn dialogs_ui(&mut self, _context: &Context, _session: &mut Session) {}
    pub fn on_key(&mut self, _key: LabKey, _session: &mut Session) {}
}

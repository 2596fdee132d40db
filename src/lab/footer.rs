//! The foot of the panel: the history, Compare and Save.

use bevy_egui::egui::{Ui, vec2};

use super::{
    LabKey,
    editor::Editor,
    parts::{CONTROL_HEIGHT, enabled_button},
};
use crate::session::Session;

/// Returns the key whose button was clicked.
pub fn footer_ui(ui: &mut Ui, editor: &Editor, session: &Session) -> Option<LabKey> {
    ui.add_space(8.0);
    ui.spacing_mut().button_padding.x = 8.0;
    let (language, experiment) = (session.look().language, &editor.experiment);
    let is_forked = !experiment.forks().is_empty();
    let compare_hint = phrase!(language, "footer-shows-script-beside");
    let buttons = [
        (LabKey::Undo, phrase!(language, "footer-undo"), "Ctrl+Z", experiment.can_undo(), 0.2),
        (LabKey::Redo, phrase!(language, "footer-redo"), "Ctrl+Y", experiment.can_redo(), 0.2),
        (LabKey::Compare, phrase!(language, "footer-compare"), compare_hint, is_forked, 0.29),
        (LabKey::SaveAs, phrase!(language, "footer-save"), "Ctrl+S", true, 0.31),
    ];
    let mut clicked = None;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 8.0;
        let width = ui.available_width() - 3.0 * 8.0 - 1.0;
        for (key, text, hint, is_enabled, share) in buttons {
            let is_down = key == LabKey::Compare && is_forked && editor.is_compared;
            let button = enabled_button(text, is_enabled).selected(is_down);
            let size = vec2(width * share, CONTROL_HEIGHT + 2.0);
            let response = ui.add_enabled_ui(is_enabled, |ui| ui.add_sized(size, button)).inner;
            if response.on_hover_text(hint).clicked() {
                clicked = Some(key);
            }
        }
    });
    clicked
}

//! Shares out the stage's window: on a laptop, on a phone, and in a frame of somebody's page.

use bevy_egui::egui::{self, Frame, Margin, Panel, Rect, Ui, vec2};

use super::{
    Session, gallery,
    keys::Action,
    mode::Mode,
    scene_bar::{compact_scene_bar_ui, scene_bar_ui},
    transport::{compact_transport_ui, transport_ui},
    view::{Controls, MARGIN, bar},
    widgets::StageImages,
};

pub const PANEL_WIDTH: f32 = 432.0;

/// All that stands around the stage.
pub struct Parts<'a, 'w, 's> {
    pub session: &'a mut Session,
    pub mode: &'a mut Mode,
    pub controls: &'a mut Controls,
    pub actions: &'a mut Vec<Action>,
    pub images: &'a mut StageImages<'w, 's>,
}

impl Parts<'_, '_, '_> {
    /// Draws them, and returns the room that is left for the stage.
    pub fn arrange(&mut self, ui: &mut Ui, is_compact: bool) -> Rect {
        self.mode.is_gallery_open &= !self.session.is_panel_open;
        if is_compact { self.compact(ui) } else { self.wide(ui) }
    }

    /// At the right of `ui`.
    pub fn laboratory_ui(&mut self, ui: &mut Ui) {
        let frame = match self.mode.is_presenting {
            true => Frame::new().fill(ui.visuals().panel_fill).inner_margin(16),
            false => Frame::new().inner_margin(Margin { left: 8, right: 24, top: 16, bottom: 24 }),
        };
        let panel = bar(Panel::right("laboratory").exact_size(PANEL_WIDTH)).frame(frame);
        panel.show(ui, |ui| self.controls.laboratory.panel_ui(ui, self.session, self.images));
    }

    fn wide(&mut self, ui: &mut Ui) -> Rect {
        // Not what the panel leaves, which moves by a pixel with its contents.
        let mut beside_panel = ui.max_rect();
        if self.session.is_panel_open && !self.mode.is_blank {
            self.laboratory_ui(ui);
            beside_panel.max.x -= PANEL_WIDTH;
        }
        if self.mode.is_presenting {
            return beside_panel;
        }
        let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(beside_panel));
        bar(Panel::top("scene bar").exact_size(72.0)).show(ui, |ui| {
            scene_bar_ui(ui, self.session, &mut self.controls.exporter, self.actions);
        });
        if self.mode.is_gallery_open {
            bar(Panel::right("gallery").exact_size(gallery::WIDTH))
                .show(ui, |ui| self.gallery_ui(ui));
        }
        bar(Panel::bottom("transport").exact_size(124.0))
            .show(ui, |ui| transport_ui(ui, self.session));
        ui.available_rect_before_wrap().shrink2(vec2(MARGIN.into(), 2.0))
    }

    fn compact(&mut self, ui: &mut Ui) -> Rect {
        let tight = |panel| bar(panel).frame(Frame::new().inner_margin(Margin::symmetric(12, 4)));
        let (top, bottom) = (60.0, 80.0);
        let whole = ui.max_rect();
        let has_panel = self.session.is_panel_open || self.mode.is_gallery_open;
        let mut rest = whole;
        if has_panel {
            let panel = if whole.aspect_ratio() > 1.4 {
                let width = PANEL_WIDTH.min(whole.width() / 2.0);
                rest.max.x -= width;
                Panel::right("side panel").exact_size(width)
            } else {
                let spare = whole.height() - top - bottom - whole.width() * 9.0 / 16.0;
                let height = spare.max(whole.height() * 0.45);
                rest.max.y -= height;
                Panel::bottom("lower panel").exact_size(height)
            };
            tight(panel).show(ui, |ui| self.compact_panel_ui(ui));
        }
        let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(rest));
        tight(Panel::top("scene bar").exact_size(top)).show(ui, |ui| {
            compact_scene_bar_ui(ui, self.session, &mut self.controls.exporter, self.actions);
        });
        tight(Panel::bottom("transport").exact_size(bottom))
            .show(ui, |ui| compact_transport_ui(ui, self.session));
        rest.with_min_y(rest.top() + top).with_max_y(rest.bottom() - bottom)
    }

    fn compact_panel_ui(&mut self, ui: &mut Ui) {
        if self.session.is_panel_open {
            self.controls.laboratory.panel_ui(ui, self.session, self.images);
        } else {
            self.gallery_ui(ui);
        }
    }

    fn gallery_ui(&mut self, ui: &mut Ui) {
        if self.controls.gallery.ui(ui, self.session, self.images) {
            self.mode.is_gallery_open = false;
        }
    }
}

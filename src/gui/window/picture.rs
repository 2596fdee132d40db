//! The stage's image, shown in a window pixel for pixel.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::{EguiTextureHandle, EguiUserTextures, egui};

use crate::{
    frame::{self, Frame, Look, STAGE_HEIGHT, STAGE_WIDTH},
    gui::stage::Stage,
    story::{Focus, Story},
};

const SIDE_LIMIT_PX: f32 = 8192.0;

pub struct Picture {
    stage: Entity,
    texture: egui::TextureId,
    /// What `frame` was made from, and the size that it was drawn at.
    drawn: Option<(Arc<Story>, f64, Look, Focus, [u32; 2])>,
    frame: Frame,
}

impl FromWorld for Picture {
    fn from_world(world: &mut World) -> Self {
        let stage = Stage::new(world.resource::<Assets<Image>>());
        let image = EguiTextureHandle::Strong(stage.image().clone());
        let texture = world.resource_mut::<EguiUserTextures>().add_image(image);
        Self { stage: world.spawn(stage).id(), texture, drawn: None, frame: Frame::default() }
    }
}

impl Picture {
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// Paints the story at `at_s` as large as it fits in `room`, and returns where.
    pub fn paint(
        &mut self,
        painter: &egui::Painter,
        room: egui::Rect,
        stages: &mut Query<&mut Stage>,
        (story, at_s, look, selection): (&Arc<Story>, f64, Look, Focus),
    ) -> egui::Rect {
        let pixels_per_point = painter.pixels_per_point();
        let rect_px = fit_px(room * pixels_per_point);
        let size_px = [rect_px.width() as u32, rect_px.height() as u32];
        let is_drawn = self.drawn.as_ref().is_some_and(|drawn| {
            Arc::ptr_eq(&drawn.0, story)
                && (drawn.1, drawn.2, drawn.3, drawn.4) == (at_s, look, selection, size_px)
        });
        if !is_drawn && let Ok(mut stage) = stages.get_mut(self.stage) {
            self.frame = frame::frame_with_focus(story, at_s, look, selection);
            stage.show(self.frame.clone(), size_px);
            self.drawn = Some((story.clone(), at_s, look, selection, size_px));
        }
        let rect = rect_px / pixels_per_point;
        let whole = egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0));
        painter.image(self.texture, rect, whole, egui::Color32::WHITE);
        rect
    }
}

/// The largest 16:9 rectangle of whole pixels in the middle of `room_px`.
fn fit_px(room_px: egui::Rect) -> egui::Rect {
    let room =
        room_px.size().round().clamp(egui::Vec2::splat(16.0), egui::Vec2::splat(SIDE_LIMIT_PX));
    let scale = (room.x / STAGE_WIDTH).min(room.y / STAGE_HEIGHT);
    let size = (egui::vec2(STAGE_WIDTH, STAGE_HEIGHT) * scale).round();
    egui::Rect::from_min_size((room_px.center() - size / 2.0).round(), size)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stage_keeps_its_shape_on_any_screen() {
        let fit = |width, height| {
            let rect =
                fit_px(egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(width, height)));
            [rect.min.x, rect.min.y, rect.width(), rect.height()]
        };
        assert_eq!(fit(1024.0, 768.0), [0.0, 96.0, 1024.0, 576.0]);
        assert_eq!(fit(1920.0, 1200.0), [0.0, 60.0, 1920.0, 1080.0]);
        assert_eq!(fit(2560.0, 1080.0), [320.0, 0.0, 1920.0, 1080.0]);
        assert_eq!(fit(0.0, 0.0)[2..], [16.0, 9.0]);
    }
}

//! Pictures of the stage in a window, pixel for pixel: the stage itself, previews and thumbnails.

use std::{collections::BTreeMap, sync::Arc};

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::{EguiTextureHandle, EguiUserTextures, egui};
use yarnscope_film::{
    frame,
    frame::{Aspect, Frame, Look},
    story::{Focus, Story},
};

use super::style::{self, RADIUS, SMALL_SIZE};
use crate::{session::Session, stage::Stage};

const SIDE_LIMIT_PX: f32 = 8192.0;
/// Two lines of text.
const THUMBNAIL_TITLE_HEIGHT: f32 = 54.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Slots>().add_systems(Last, drop_unpainted);
}

/// What a picture is of.
#[derive(Clone)]
pub struct Showing {
    pub story: Arc<Story>,
    pub at_s: f64,
    pub look: Look,
    pub selection: Focus,
}

impl Showing {
    pub fn new(story: &Arc<Story>, at_s: f64, look: Look) -> Self {
        Self { story: story.clone(), at_s, look, selection: Focus::default() }
    }

    pub fn on_stage(session: &Session) -> Self {
        let at_s = session.screening.picture_s(session.reduces_motion);
        Self { selection: session.selection, ..Self::new(session.story(), at_s, session.look()) }
    }
}

impl PartialEq for Showing {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.story, &other.story)
            && (self.at_s, self.look, self.selection) == (other.at_s, other.look, other.selection)
    }
}

struct Slot {
    entity: Entity,
    stage: Stage,
    texture: egui::TextureId,
    drawn: Option<(Showing, [u32; 2])>,
    /// In this update.
    is_painted: bool,
}

#[derive(Resource, Default)]
struct Slots(BTreeMap<u64, Slot>);

/// Each picture keeps a texture under its id for as long as it is painted on every pass, and is
/// drawn again only when it changes.
#[derive(SystemParam)]
pub struct StageImages<'w, 's> {
    commands: Commands<'w, 's>,
    slots: ResMut<'w, Slots>,
    images: Res<'w, Assets<Image>>,
    textures: ResMut<'w, EguiUserTextures>,
}

impl StageImages<'_, '_> {
    /// Paints a picture as large as it fits in `room`, upright if that is, and returns where, and what it holds.
    pub fn paint(
        &mut self,
        painter: &egui::Painter,
        id: egui::Id,
        room: egui::Rect,
        mut showing: Showing,
    ) -> (egui::Rect, Arc<Frame>) {
        let slot = self.slots.0.entry(id.value()).or_insert_with(|| {
            let stage = Stage::new(&self.images);
            let texture = self.textures.add_image(EguiTextureHandle::Strong(stage.image().clone()));
            let entity = self.commands.spawn_empty().id();
            Slot { entity, stage, texture, drawn: None, is_painted: true }
        });
        slot.is_painted = true;
        let pixels_per_point = painter.pixels_per_point();
        let rect_px = fit_px(room * pixels_per_point);
        let size_px = [rect_px.width() as u32, rect_px.height() as u32];
        showing.look.aspect = Aspect::of(size_px);
        let wanted = (showing, size_px);
        if slot.drawn.as_ref() != Some(&wanted) {
            let (Showing { story, at_s, look, selection }, size_px) = slot.drawn.insert(wanted);
            slot.stage.show(frame::frame_with_focus(story, *at_s, *look, *selection), *size_px);
            self.commands.entity(slot.entity).insert(slot.stage.clone());
        }
        let rect = rect_px / pixels_per_point;
        let whole = egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0));
        painter.image(slot.texture, rect, whole, egui::Color32::WHITE);
        (rect, slot.stage.frame().clone())
    }

    /// Has every picture drawn anew, as it must be with other fonts.
    #[cfg(target_family = "wasm")]
    pub fn forget(&mut self) {
        self.drop_where(|_| true);
    }

    fn drop_where(&mut self, mut is_spent: impl FnMut(&mut Slot) -> bool) {
        for (_, slot) in self.slots.0.extract_if(.., |_, slot| is_spent(slot)) {
            self.textures.remove_image(slot.stage.image());
            self.commands.entity(slot.entity).despawn();
        }
    }

    /// A button of a small picture over its title. One that is scrolled out of sight costs
    /// nothing, and one without a picture yet keeps its place.
    pub fn thumbnail(
        &mut self,
        ui: &mut egui::Ui,
        width: f32,
        showing: Option<Showing>,
        title: &str,
        is_current: bool,
    ) -> egui::Response {
        let picture_size = egui::vec2(width, width * 9.0 / 16.0);
        let size = picture_size + egui::vec2(0.0, THUMBNAIL_TITLE_HEIGHT);
        let (rect, response) = ui.allocate_exact_size(size, egui::Sense::click());
        if !ui.is_rect_visible(rect) {
            return response;
        }
        let room = egui::Rect::from_min_size(rect.min, picture_size).shrink(3.0);
        let (painter, visuals) = (ui.painter(), ui.visuals());
        painter.rect_filled(room, 0.0, visuals.extreme_bg_color);
        if let Some(showing) = showing {
            self.paint(painter, response.id, room, showing);
        }
        let stroke = match (is_current, response.hovered() || response.has_focus()) {
            (true, _) => egui::Stroke::new(3.0, visuals.text_color()),
            (_, true) => egui::Stroke::new(3.0, visuals.weak_text_color()),
            _ => visuals.window_stroke,
        };
        painter.rect_stroke(room, RADIUS / 2, stroke, egui::StrokeKind::Outside);
        let font = if is_current { style::bold(SMALL_SIZE) } else { style::regular(SMALL_SIZE) };
        let ink = visuals.text_color();
        let mut text = egui::text::LayoutJob::simple(title.into(), font, ink, room.width());
        text.wrap.max_rows = 2;
        painter.galley(room.left_bottom() + egui::vec2(0.0, 8.0), painter.layout_job(text), ink);
        response.on_hover_cursor(egui::CursorIcon::PointingHand)
    }
}

fn drop_unpainted(mut images: StageImages) {
    images.drop_where(|slot| !std::mem::take(&mut slot.is_painted));
}

/// The stage as it stands in the window.
pub struct StageView<'a> {
    /// Senses hover and clicks. Its rectangle is exactly the picture's.
    pub response: &'a egui::Response,
    pub frame: &'a Frame,
}

impl StageView<'_> {
    fn points_per_stage_px(&self) -> f32 {
        self.response.rect.width() / self.frame.aspect.stage().width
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

/// The largest 16:9 or 9:16 rectangle of whole pixels in the middle of `room_px`.
fn fit_px(room_px: egui::Rect) -> egui::Rect {
    let room =
        room_px.size().round().clamp(egui::Vec2::splat(16.0), egui::Vec2::splat(SIDE_LIMIT_PX));
    let stage = Aspect::of([room.x as u32, room.y as u32]).stage();
    let scale = (room.x / stage.width).min(room.y / stage.height);
    let size = (egui::vec2(stage.width, stage.height) * scale).round();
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
        assert_eq!(fit(1080.0, 2000.0), [0.0, 232.0, 1080.0, 1536.0]);
        assert_eq!(fit(0.0, 0.0)[2..], [16.0, 9.0]);
    }
}

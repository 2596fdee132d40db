//! The camera: which part of a shot fills the frame.

use bevy_ecs::prelude::*;

use super::{Playhead, actors::Layout, blend};
use crate::frame::{Aspect, Point, Rect, Shape, picture::WHOLE_CUE, point};

const CLOSEST_ZOOM: f32 = 3.0;
/// Shapes fade over this distance as they leave a close-up, and so are never cut.
const FADE_PX: f32 = 16.0;

#[derive(Resource, Clone, Copy, Debug, Default)]
pub struct Camera {
    /// The part of the shot that is seen where the whole shot would be.
    sees: Rect,
    aspect: Aspect,
}

pub fn aim(playhead: Res<Playhead>, layout: Res<Layout>, mut camera: ResMut<Camera>) {
    let aspect = playhead.later.look.aspect;
    let [from, to] = layout.close_ups.map(|close_up| Camera::on(close_up, aspect).sees);
    *camera = Camera { sees: from.towards(to, playhead.travelled(WHOLE_CUE)), aspect };
}

impl Camera {
    pub fn on(close_up: Option<Rect>, aspect: Aspect) -> Self {
        let body = aspect.body();
        let fitted = |subject: Rect| {
            let zoom = (body.width / subject.width).min(body.height / subject.height);
            let zoom = zoom.clamp(1.0, CLOSEST_ZOOM);
            Rect::centred(subject.centre(), body.width / zoom, body.height / zoom)
        };
        Self { sees: close_up.map_or(body, fitted), aspect }
    }

    pub fn is_wide(self) -> bool {
        self.sees == self.aspect.body()
    }

    fn zoom(self) -> f32 {
        self.aspect.body().width / self.sees.width
    }

    /// The part of the stage between the title's band and the caption's.
    pub fn window(self) -> Rect {
        let (stage, body) = (self.aspect.stage(), self.aspect.body());
        Rect::between(stage.x, body.y - 12.0, stage.right(), body.bottom() + 12.0)
    }

    fn point(self, in_shot: Point) -> Point {
        let (body, zoom) = (self.aspect.body(), self.zoom());
        point(body.x + (in_shot.x - self.sees.x) * zoom, body.y + (in_shot.y - self.sees.y) * zoom)
    }

    pub fn rect(self, in_shot: Rect) -> Rect {
        let corner = self.point(point(in_shot.x, in_shot.y));
        Rect::new(corner.x, corner.y, in_shot.width * self.zoom(), in_shot.height * self.zoom())
    }

    /// The shape as it is seen, if it is.
    pub fn shape(self, in_shot: Shape) -> Option<Shape> {
        if self.is_wide() {
            return Some(in_shot);
        }
        let (shape, window) =
            (blend::mapped(&in_shot, |at| self.point(at), self.zoom()), self.window());
        let (bounds, is_words) = (shape.bounds(), matches!(shape, Shape::Label(_)));
        let past_px = (window.y - bounds.y).max(bounds.bottom() - window.bottom());
        // The frame's own sides may cut a shape, but not a word.
        let aside_px =
            if is_words { (window.x - bounds.x).max(bounds.right() - window.right()) } else { 0.0 };
        let opacity = (1.0 - past_px.max(aside_px) / FADE_PX + (1.1 - self.zoom()).max(0.0) * 10.0)
            .clamp(0.0, 1.0);
        (opacity > 0.0).then(|| blend::faded(&shape, opacity))
    }
}

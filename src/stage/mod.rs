//! Draws a frame into an image. The window shows that image and the recorder reads it.
//!
//! Shapes become quads (`quads`), the quads are compared with the last frame's (`damage`), and only
//! the areas that differ are painted (`painter`). A pixel's colour depends on its position and on
//! the quads over it alone, so a repaired picture equals one painted from nothing.

mod atlas;
mod damage;
#[cfg(not(target_family = "wasm"))]
mod driver;
#[cfg(not(target_family = "wasm"))]
mod headless;
mod images;
mod painter;
mod quads;
#[cfg(target_family = "wasm")]
mod srgb_copy;
#[cfg(test)]
mod tests;

use std::{collections::BTreeMap, sync::Arc};

use bevy::{
    prelude::*,
    render::{
        Extract, Render, RenderApp, RenderStartup, RenderSystems,
        render_asset::RenderAssets,
        render_resource::DefaultImageSampler,
        renderer::{RenderDevice, RenderQueue},
        texture::GpuImage,
    },
};
#[cfg(not(target_family = "wasm"))]
pub use driver::open_device;
#[cfg(not(target_family = "wasm"))]
pub use headless::Headless;
use painter::{Canvas, Painter};
use yarnscope_film::frame::{Area, Frame, Letterbox, whole};

/// Draws every [`Stage`]. Add it after Bevy's `RenderPlugin`.
pub struct StagePlugin;

impl Plugin for StagePlugin {
    fn build(&self, app: &mut App) {
        app.sub_app_mut(RenderApp)
            .init_resource::<ExtractedStages>()
            .add_systems(RenderStartup, start_painter)
            .add_systems(ExtractSchedule, extract_stages)
            // Before egui looks the images up.
            .add_systems(Render, paint_stages.in_set(RenderSystems::PrepareAssets));
    }
}

/// A picture of the stage, and the image that it is drawn into.
#[derive(Component, Clone)]
pub struct Stage {
    image: Handle<Image>,
    frame: Arc<Frame>,
    size_px: [u32; 2],
}

impl Stage {
    pub fn new(images: &Assets<Image>) -> Self {
        Self { image: images.reserve_handle(), frame: Arc::default(), size_px: [1, 1] }
    }

    /// The image exists in the render world only, so that a new size needs no extra frame.
    pub fn image(&self) -> &Handle<Image> {
        &self.image
    }

    pub fn frame(&self) -> &Arc<Frame> {
        &self.frame
    }

    /// Has `frame` drawn in this update, and tells whether that changes anything.
    pub fn show(&mut self, frame: Frame, size_px: [u32; 2]) -> bool {
        let has_changed = size_px != self.size_px || frame != *self.frame;
        if has_changed {
            self.frame = Arc::new(frame);
            self.size_px = size_px;
        }
        has_changed
    }
}

#[derive(Resource, Default)]
struct ExtractedStages(Vec<Stage>);

#[derive(Resource, Default)]
struct Canvases(BTreeMap<AssetId<Image>, Canvas>);

fn start_painter(mut commands: Commands, device: Res<RenderDevice>, queue: Res<RenderQueue>) {
    commands.insert_resource(Painter::new(device.wgpu_device(), &queue));
    commands.insert_resource(Canvases::default());
}

fn extract_stages(stages: Extract<Query<&Stage>>, mut extracted: ResMut<ExtractedStages>) {
    extracted.0 = stages.iter().cloned().collect();
}

fn paint_stages(
    stages: Res<ExtractedStages>,
    painter: Res<Painter>,
    sampler: Res<DefaultImageSampler>,
    mut canvases: ResMut<Canvases>,
    mut images: ResMut<RenderAssets<GpuImage>>,
) {
    let is_gone = |image: &AssetId<Image>| stages.0.iter().all(|stage| stage.image.id() != *image);
    for (image, _) in canvases.0.extract_if(.., |image, _| is_gone(image)) {
        images.remove(image);
    }
    for stage in &stages.0 {
        let size_px = stage.size_px.map(|side| side.clamp(1, painter.side_limit_px()));
        let canvas = canvases.0.remove(&stage.image.id());
        let mut canvas = canvas.filter(|canvas| canvas.size_px == size_px).unwrap_or_else(|| {
            let canvas = Canvas::new(&painter, size_px);
            images.insert(&stage.image, canvas.gpu_image(&sampler));
            canvas
        });
        canvas.paint(&painter, &stage.frame);
        canvases.0.insert(stage.image.id(), canvas);
    }
}

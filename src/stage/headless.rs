//! The stage without a window: a Bevy app that is stepped by hand, and read back.

use std::sync::{Arc, OnceLock, mpsc};

use bevy::{
    camera::CameraPlugin,
    diagnostic::FrameCountPlugin,
    ecs::schedule::SingleThreadedExecutor,
    mesh::MeshPlugin,
    prelude::*,
    render::{RenderApp, RenderPlugin, renderer::RenderDevice},
    time::TimePlugin,
    window::ExitCondition,
};
use yarnscope_core::error::{Problem, Result};
use yarnscope_export::record::{Piece, Renderer};
use yarnscope_film::frame::Frame;

use super::{
    Area, Canvases, Stage, StagePlugin, check_driver,
    painter::{Painter, texture_part},
};

const RGBA_BYTES: u32 = 4;

pub struct Headless {
    app: App,
    stage: Entity,
    size_px: [u32; 2],
    readback: wgpu::Buffer,
    /// The first error that the driver has reported.
    fault: Arc<OnceLock<String>>,
}

impl Headless {
    pub fn start(size_px: [u32; 2]) -> Result<Box<dyn Renderer>> {
        check_driver()?;
        let mut app = windowless_app();
        let device = app.world().resource::<RenderDevice>().wgpu_device().clone();
        let limit_px = device.limits().max_texture_dimension_2d;
        if size_px.iter().any(|side| *side > limit_px) {
            return Err(Problem::new(say!("headless-graphics-driver-draws", limit_px)));
        }
        let fault = Arc::new(OnceLock::new());
        let reported = fault.clone();
        device.on_uncaptured_error(Arc::new(move |error| {
            reported.get_or_init(|| error.to_string());
        }));
        // Pieces are disjoint and start on aligned columns, so they fit where the whole picture does.
        let readback = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("stage readback"),
            size: padded_bytes(Area::of_size(size_px)) as u64,
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let stage = Stage::new(app.world().resource::<Assets<Image>>());
        let stage = app.world_mut().spawn(stage).id();
        Ok(Box::new(Self { app, stage, size_px, readback, fault }))
    }

    fn read_damage(&self) -> Result<Vec<Piece>, String> {
        let world = self.app.sub_app(RenderApp).world();
        let Painter { device, queue, .. } = world.resource::<Painter>();
        let canvas =
            world.resource::<Canvases>().0.values().next().ok_or(said!("headless-drew-nothing"))?;
        if canvas.damage.is_empty() {
            return Ok(Vec::new());
        }
        let mut encoder = device.create_command_encoder(&default());
        let mut offset = 0;
        for &area in &canvas.damage {
            let (source, extent) = texture_part(&canvas.texture, area);
            let layout = wgpu::TexelCopyBufferLayout {
                offset,
                bytes_per_row: Some(stride(area)),
                rows_per_image: None,
            };
            let destination = wgpu::TexelCopyBufferInfo { buffer: &self.readback, layout };
            encoder.copy_texture_to_buffer(source, destination, extent);
            offset += padded_bytes(area) as u64;
        }
        queue.submit([encoder.finish()]);

        let (sender, receiver) = mpsc::channel();
        self.readback.map_async(wgpu::MapMode::Read, ..offset, move |mapped| {
            sender.send(mapped).ok();
        });
        device.poll(wgpu::PollType::wait_indefinitely()).map_err(|cause| cause.to_string())?;
        receiver.recv().map_err(|cause| cause.to_string())?.map_err(|cause| cause.to_string())?;
        let pieces = split(&self.readback.get_mapped_range(..offset), &canvas.damage);
        self.readback.unmap();
        Ok(pieces)
    }
}

impl Renderer for Headless {
    fn draw(&mut self, frame: Frame) -> Result<Vec<Piece>> {
        let mut stage = self.app.world_mut().get_mut::<Stage>(self.stage).expect("it was spawned");
        if !stage.show(frame, self.size_px) {
            return Ok(Vec::new());
        }
        self.app.update();
        let pieces = self.read_damage();
        self.fault.get().cloned().map_or(pieces, Err).map_err(|cause| {
            Problem::new(say!("headless-graphics-driver-failed", cause))
                .help(said!("headless-smaller-size-needs"))
        })
    }
}

fn split(mut bytes: &[u8], areas: &[Area]) -> Vec<Piece> {
    let piece = |&area: &Area| {
        let rgba;
        (rgba, bytes) = bytes.split_at(padded_bytes(area));
        Piece { area, rgba: rgba.to_vec(), stride: stride(area) }
    };
    areas.iter().map(piece).collect()
}

fn stride(area: Area) -> u32 {
    (area.width() * RGBA_BYTES).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}

fn padded_bytes(area: Area) -> usize {
    stride(area) as usize * area.height() as usize
}

/// No more than the renderer needs.
fn windowless_app() -> App {
    let mut app = App::new();
    app.add_plugins((
        TaskPoolPlugin::default(),
        FrameCountPlugin,
        TimePlugin,
        WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() },
        AssetPlugin::default(),
        RenderPlugin { synchronous_pipeline_compilation: true, ..default() },
        ImagePlugin::default(),
        MeshPlugin,
        CameraPlugin,
        StagePlugin,
    ));
    app.finish();
    app.cleanup();
    // The systems are too small to gain from threads, and a live window keeps the pool to itself.
    for sub_app in app.sub_apps_mut().iter_mut() {
        for (_, schedule) in sub_app.world_mut().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
    }
    app
}

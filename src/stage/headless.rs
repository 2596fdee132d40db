//! The stage without a window: the window's painter and one canvas, which is read back.

use std::sync::{Arc, OnceLock, mpsc};

use bevy::prelude::default;
use yarnscope_core::error::{Problem, Result};
use yarnscope_export::record::{Piece, Renderer};
use yarnscope_film::frame::Frame;

use super::{
    Area, open_device,
    painter::{Canvas, Painter, texture_part},
};

const RGBA_BYTES: u32 = 4;

pub struct Headless {
    painter: Painter,
    canvas: Canvas,
    readback: wgpu::Buffer,
    /// The first error that the driver has reported.
    fault: Arc<OnceLock<String>>,
}

impl Headless {
    pub fn start(size_px: [u32; 2]) -> Result<Box<dyn Renderer>> {
        let (device, queue) = open_device()?;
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
        let painter = Painter::new(&device, &queue);
        let canvas = Canvas::new(&painter, size_px);
        Ok(Box::new(Self { painter, canvas, readback, fault }))
    }

    fn read_damage(&self) -> Result<Vec<Piece>, String> {
        let Self { painter: Painter { device, queue, .. }, canvas, .. } = self;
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
        self.canvas.paint(&self.painter, &Arc::new(frame));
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

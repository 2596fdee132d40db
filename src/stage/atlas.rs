//! Glyphs, rasterised at the size that they have in the image and packed into one texture.

use std::collections::HashMap;

use guillotiere::{SimpleAtlasAllocator, size2};
use swash::{
    scale::{Render, ScaleContext, Source},
    zeno::Vector,
};
use yarnscope_film::frame::{Face, Glyph, Point};

use super::{
    Area,
    painter::{Painter, texture_descriptor, texture_part},
    whole,
};

/// Horizontal positions within a pixel. Baselines stay on whole pixels, which keeps them crisp.
const SUBPIXEL_STEPS: i32 = 4;

pub struct Atlas {
    texture: wgpu::Texture,
    pub bind_group: wgpu::BindGroup,
    queue: wgpu::Queue,
    allocator: SimpleAtlasAllocator,
    scaler: ScaleContext,
    /// `None` for a glyph without ink.
    slots: HashMap<Key, Option<Slot>>,
    /// A glyph has been left out for want of room.
    pub has_overflowed: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    face: Face,
    id: u16,
    size_bits: u32,
    subpixel: i32,
}

#[derive(Clone, Copy)]
pub struct Slot {
    /// The ink: from the pen in the atlas's own slots, and in the image once placed.
    pub area: Area,
    /// The top left corner of the ink in the atlas.
    pub texel: [i32; 2],
}

impl Atlas {
    pub fn new(painter: &Painter, side_px: u32) -> Self {
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let descriptor = texture_descriptor([side_px; 2], wgpu::TextureFormat::R8Unorm, usage);
        let texture = painter.device.create_texture(&descriptor);
        Self {
            bind_group: painter.bind_atlas(&texture),
            texture,
            queue: painter.queue.clone(),
            allocator: SimpleAtlasAllocator::new(size2(side_px as i32, side_px as i32)),
            scaler: ScaleContext::new(),
            slots: HashMap::new(),
            has_overflowed: false,
        }
    }

    pub fn side_px(&self) -> u32 {
        self.texture.width()
    }

    /// Where `glyph` has ink when its pen is at `pen_px`.
    pub fn place(&mut self, glyph: &Glyph, size_px: f32, pen_px: Point) -> Option<Slot> {
        let steps = whole((pen_px.x * SUBPIXEL_STEPS as f32).round());
        let (x, y) = (steps.div_euclid(SUBPIXEL_STEPS), whole(pen_px.y.round()));
        let subpixel = steps.rem_euclid(SUBPIXEL_STEPS);
        let key = Key { face: glyph.face, id: glyph.id, size_bits: size_px.to_bits(), subpixel };
        let slot = self.slots.get(&key).copied().unwrap_or_else(|| {
            let slot = self.rasterise(key);
            self.slots.insert(key, slot);
            slot
        })?;
        let Area { left, top, right, bottom } = slot.area;
        let area = Area { left: left + x, top: top + y, right: right + x, bottom: bottom + y };
        Some(Slot { area, ..slot })
    }

    fn rasterise(&mut self, key: Key) -> Option<Slot> {
        let size_px = f32::from_bits(key.size_bits);
        let mut scaler = self.scaler.builder(key.face.font()?).size(size_px).build();
        let mask = Render::new(&[Source::Outline])
            .offset(Vector::new(key.subpixel as f32 / SUBPIXEL_STEPS as f32, 0.0))
            .render(&mut scaler, key.id)
            .filter(|mask| !mask.data.is_empty())?;
        let (left, top) = (mask.placement.left, -mask.placement.top);
        let (width, height) = (mask.placement.width as i32, mask.placement.height as i32);
        let Some(room) = self.allocator.allocate(size2(width, height)) else {
            self.has_overflowed = true;
            return None;
        };
        let at = |left, top| Area { left, top, right: left + width, bottom: top + height };
        let (destination, extent) = texture_part(&self.texture, at(room.min.x, room.min.y));
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(extent.width), ..Default::default() };
        self.queue.write_texture(destination, &mask.data, layout, extent);
        Some(Slot { area: at(left, top), texel: room.min.to_array() })
    }
}

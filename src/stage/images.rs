//! Images as textures, each of the size that it has in the picture.

use std::cmp::Reverse;

use yarnscope_film::frame::Image;

use super::{
    Area,
    painter::{Painter, texture_descriptor, texture_part},
};

/// Besides those of the frame being painted, so that stepping back and forth decodes nothing.
const KEPT_TEXTURES: usize = 6;
const LONGEST_SIDE_PX: u32 = 8192;

#[derive(Default)]
pub struct Images {
    textures: Vec<Texture>,
    made: u32,
    frame: u64,
}

struct Texture {
    artwork: (u64, bool),
    size_px: [u32; 2],
    /// Never used again, so that a quad's paint tells one texture from another.
    serial: u32,
    last_frame: u64,
    bind_group: wgpu::BindGroup,
}

impl Images {
    pub fn start_frame(&mut self) {
        self.textures.sort_by_key(|texture| Reverse(texture.last_frame));
        let in_use = self.textures.partition_point(|texture| texture.last_frame == self.frame);
        self.textures.truncate(in_use + KEPT_TEXTURES);
        self.frame += 1;
    }

    /// The serial of `image`'s texture, on a stage that is drawn at `scale`.
    pub fn prepare(&mut self, painter: &Painter, image: &Image, scale: f32) -> u32 {
        let limit_px = painter.side_limit_px().min(LONGEST_SIDE_PX);
        let size_px =
            image.rest_size.map(|side| ((side * scale).round() as u32).clamp(1, limit_px));
        let artwork = image.key();
        let is_it = |texture: &Texture| (texture.artwork, texture.size_px) == (artwork, size_px);
        let index = self.textures.iter().position(is_it).unwrap_or_else(|| {
            self.made += 1;
            let bind_group = upload(painter, &image.pixels(size_px), size_px);
            let serial = self.made;
            self.textures.push(Texture { artwork, size_px, serial, last_frame: 0, bind_group });
            self.textures.len() - 1
        });
        self.textures[index].last_frame = self.frame;
        self.textures[index].serial
    }

    pub fn bind_group(&self, serial: u32) -> Option<&wgpu::BindGroup> {
        let texture = self.textures.iter().find(|texture| texture.serial == serial);
        texture.map(|texture| &texture.bind_group)
    }
}

fn upload(painter: &Painter, pixels: &[u8], size_px: [u32; 2]) -> wgpu::BindGroup {
    let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
    let descriptor = texture_descriptor(size_px, wgpu::TextureFormat::Rgba8Unorm, usage);
    let texture = painter.device.create_texture(&descriptor);
    let (destination, extent) = texture_part(&texture, Area::of_size(size_px));
    let layout =
        wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * size_px[0]), ..Default::default() };
    painter.queue.write_texture(destination, pixels, layout, extent);
    painter.bind_image(&texture)
}

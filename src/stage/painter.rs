//! The pipelines, and the texture that they paint: one pass, with no camera, MSAA or blit.

use std::sync::Arc;

use bevy::{
    prelude::{Resource, default},
    render::{render_resource::Sampler, texture::GpuImage},
};
use bytemuck::{Pod, Zeroable};
use wgpu::{TextureFormat, TextureUsages, util::DeviceExt};
use yarnscope_film::frame::Frame;

#[cfg(target_family = "wasm")]
use super::srgb_copy::{self, SrgbCopy};
use super::{
    Area,
    atlas::Atlas,
    damage::Grid,
    images::Images,
    quads::{Brush, Paint, Quad, quads_of},
};

/// Painted without conversion, so that colours blend as sRGB values.
const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
/// How a shader that samples the finished picture must see it.
pub const SAMPLED_FORMAT: TextureFormat = TextureFormat::Rgba8UnormSrgb;
/// An atlas starts about as wide as its picture, since a window may hold dozens of thumbnails.
const FIRST_ATLAS_SIDES_PX: [u32; 2] = [512, 2048];
const CORNERS_PER_QUAD: u32 = 6;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Corner {
    position: [f32; 2],
    paint: Paint,
}

const CORNER_ATTRIBUTES: [wgpu::VertexAttribute; 7] = wgpu::vertex_attr_array![
    0 => Float32x2, 1 => Float32x4, 2 => Float32x4, 3 => Float32x2,
    4 => Unorm8x4, 5 => Unorm8x4, 6 => Unorm8x4,
];

/// The pipelines are made at once, not by Bevy's cache, so that the first frame lacks nothing.
#[derive(Resource)]
pub struct Painter {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pipelines: [wgpu::RenderPipeline; Brush::ALL.len()],
    sampler: wgpu::Sampler,
    #[cfg(target_family = "wasm")]
    srgb_copier: wgpu::RenderPipeline,
}

impl Painter {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let shader = device.create_shader_module(wgpu::include_wgsl!("stage.wgsl"));
        let pipelines = Brush::ALL.map(|brush| pipeline(device, &shader, brush));
        Self {
            device: device.clone(),
            queue: queue.clone(),
            pipelines,
            sampler: device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                ..default()
            }),
            #[cfg(target_family = "wasm")]
            srgb_copier: srgb_copy::pipeline(device),
        }
    }

    pub fn side_limit_px(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    pub fn bind_image(&self, image: &wgpu::Texture) -> wgpu::BindGroup {
        let view = image.create_view(&default());
        let entry = |binding, resource| wgpu::BindGroupEntry { binding, resource };
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("image"),
            layout: &self.pipelines[Brush::Image as usize].get_bind_group_layout(0),
            entries: &[
                entry(1, wgpu::BindingResource::TextureView(&view)),
                entry(2, wgpu::BindingResource::Sampler(&self.sampler)),
            ],
        })
    }

    pub fn bind_atlas(&self, atlas: &wgpu::Texture) -> wgpu::BindGroup {
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("glyph atlas"),
            layout: &self.pipelines[Brush::Glyph as usize].get_bind_group_layout(0),
            entries: &[wgpu::BindGroupEntry {
                binding: 0,
                resource: wgpu::BindingResource::TextureView(&atlas.create_view(&default())),
            }],
        })
    }
}

fn pipeline(
    device: &wgpu::Device,
    shader: &wgpu::ShaderModule,
    brush: Brush,
) -> wgpu::RenderPipeline {
    let entry_point = match brush {
        Brush::Opaque | Brush::Translucent => "flat_colour",
        Brush::Tile => "tile",
        Brush::DecoratedTile => "decorated_tile",
        Brush::Line => "stroke",
        Brush::Glyph => "glyph",
        Brush::Image => "image",
    };
    let blend = (brush != Brush::Opaque).then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(entry_point),
        layout: None,
        vertex: wgpu::VertexState {
            module: shader,
            entry_point: None,
            compilation_options: default(),
            buffers: &[wgpu::VertexBufferLayout {
                array_stride: size_of::<Corner>() as u64,
                step_mode: wgpu::VertexStepMode::Vertex,
                attributes: &CORNER_ATTRIBUTES,
            }],
        },
        fragment: Some(wgpu::FragmentState {
            module: shader,
            entry_point: Some(entry_point),
            compilation_options: default(),
            targets: &[Some(wgpu::ColorTargetState { blend, ..FORMAT.into() })],
        }),
        primitive: default(),
        depth_stencil: None,
        multisample: default(),
        multiview_mask: None,
        cache: None,
    })
}

pub fn texture_descriptor(
    [width, height]: [u32; 2],
    format: TextureFormat,
    usage: TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: Some("stage"),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}

/// `area` of `texture`, as a copy command names it.
pub fn texture_part(
    texture: &wgpu::Texture,
    area: Area,
) -> (wgpu::TexelCopyTextureInfo<'_>, wgpu::Extent3d) {
    let origin = wgpu::Origin3d { x: area.left as u32, y: area.top as u32, z: 0 };
    (
        wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() },
        wgpu::Extent3d { width: area.width(), height: area.height(), depth_or_array_layers: 1 },
    )
}

/// A texture, and what it shows.
pub struct Canvas {
    pub size_px: [u32; 2],
    #[cfg_attr(
        target_family = "wasm",
        expect(dead_code, reason = "only a recording reads it back")
    )]
    pub texture: wgpu::Texture,
    /// What the last call of `paint` changed.
    pub damage: Vec<Area>,
    view: wgpu::TextureView,
    #[cfg(target_family = "wasm")]
    srgb_copy: SrgbCopy,
    atlas: Atlas,
    images: Images,
    grid: Grid,
    frame: Option<Arc<Frame>>,
}

impl Canvas {
    fn descriptor(size_px: [u32; 2]) -> wgpu::TextureDescriptor<'static> {
        let usage = TextureUsages::RENDER_ATTACHMENT
            | TextureUsages::TEXTURE_BINDING
            | TextureUsages::COPY_SRC;
        wgpu::TextureDescriptor {
            view_formats: if cfg!(target_family = "wasm") { &[] } else { &[SAMPLED_FORMAT] },
            ..texture_descriptor(size_px, FORMAT, usage)
        }
    }

    pub fn new(painter: &Painter, size_px: [u32; 2]) -> Self {
        let texture = painter.device.create_texture(&Self::descriptor(size_px));
        let [least_px, most_px] = FIRST_ATLAS_SIDES_PX;
        Self {
            size_px,
            view: texture.create_view(&default()),
            #[cfg(target_family = "wasm")]
            srgb_copy: SrgbCopy::of(&texture, &painter.device, &painter.srgb_copier),
            texture,
            damage: Vec::new(),
            atlas: Atlas::new(painter, size_px[0].next_power_of_two().clamp(least_px, most_px)),
            images: Images::default(),
            grid: Grid::new(size_px),
            frame: None,
        }
    }

    pub fn gpu_image(&self, sampler: &Sampler) -> GpuImage {
        let view = wgpu::TextureViewDescriptor { format: Some(SAMPLED_FORMAT), ..default() };
        #[cfg(target_family = "wasm")]
        let texture = &self.srgb_copy.texture;
        #[cfg(not(target_family = "wasm"))]
        let texture = &self.texture;
        GpuImage {
            texture: texture.clone().into(),
            texture_view: texture.create_view(&view).into(),
            sampler: sampler.clone(),
            texture_descriptor: Self::descriptor(self.size_px),
            texture_view_descriptor: Some(view),
            had_data: false,
        }
    }

    pub fn paint(&mut self, painter: &Painter, frame: &Arc<Frame>) {
        self.damage.clear();
        if self
            .frame
            .replace(frame.clone())
            .is_some_and(|last| Arc::ptr_eq(&last, frame) || last == *frame)
        {
            return;
        }
        let quads = self.quads_with_every_glyph(painter, frame);
        self.damage = self.grid.damage_by(&quads);
        if !self.damage.is_empty() {
            self.submit(painter, &self.grid.repairs(&quads, &self.damage));
        }
    }

    /// A full atlas is emptied of earlier frames' glyphs, and grows if that is not enough.
    fn quads_with_every_glyph(&mut self, painter: &Painter, frame: &Frame) -> Vec<Quad> {
        let mut side_px = self.atlas.side_px();
        self.images.start_frame();
        loop {
            let quads = quads_of(frame, self.size_px, &mut self.atlas, &mut |image, scale| {
                self.images.prepare(painter, image, scale)
            });
            if !self.atlas.has_overflowed || side_px > painter.side_limit_px() {
                return quads;
            }
            self.atlas = Atlas::new(painter, side_px);
            // The grid knows a glyph by its place in the atlas.
            self.grid = Grid::new(self.size_px);
            side_px *= 2;
        }
    }

    fn corners(&self, quad: &Quad) -> [Corner; CORNERS_PER_QUAD as usize] {
        let [width, height] = self.size_px.map(|side| side as f32);
        let Area { left, top, right, bottom } = quad.area;
        [(left, top), (left, bottom), (right, top), (right, top), (left, bottom), (right, bottom)]
            .map(|(x, y)| Corner {
                position: [2.0 * x as f32 / width - 1.0, 1.0 - 2.0 * y as f32 / height],
                paint: quad.paint,
            })
    }

    fn submit(&self, painter: &Painter, quads: &[Quad]) {
        let corners: Vec<_> = quads.iter().map(|quad| self.corners(quad)).collect();
        let buffer = painter.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: Some("stage quads"),
            contents: bytemuck::cast_slice(&corners),
            usage: wgpu::BufferUsages::VERTEX,
        });
        let mut encoder = painter.device.create_command_encoder(&default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("stage"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self.view,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store },
            })],
            ..default()
        });
        pass.set_vertex_buffer(0, buffer.slice(..));
        let mut first = 0;
        for batch in
            quads.chunk_by(|one, next| (one.brush, one.texture()) == (next.brush, next.texture()))
        {
            let end = first + batch.len() as u32 * CORNERS_PER_QUAD;
            pass.set_pipeline(&painter.pipelines[batch[0].brush as usize]);
            if batch[0].brush == Brush::Glyph {
                pass.set_bind_group(0, &self.atlas.bind_group, &[]);
            } else if let Some(serial) = batch[0].texture() {
                pass.set_bind_group(0, self.images.bind_group(serial), &[]);
            }
            pass.draw(first..end, 0..1);
            first = end;
        }
        drop(pass);
        #[cfg(target_family = "wasm")]
        self.srgb_copy.renew(&mut encoder, &painter.srgb_copier);
        painter.queue.submit([encoder.finish()]);
    }
}

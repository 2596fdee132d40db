//! A picture copied into an sRGB texture, since WebGL2 cannot see one texture in two formats.

use bevy::prelude::default;

use super::painter::{SAMPLED_FORMAT, texture_descriptor};

pub struct SrgbCopy {
    pub texture: wgpu::Texture,
    source: wgpu::BindGroup,
}

pub fn pipeline(device: &wgpu::Device) -> wgpu::RenderPipeline {
    let module = &device.create_shader_module(wgpu::include_wgsl!("srgb_copy.wgsl"));
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("sRGB copy"),
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: default(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: default(),
            targets: &[Some(SAMPLED_FORMAT.into())],
        }),
        primitive: default(),
        depth_stencil: None,
        multisample: default(),
        multiview_mask: None,
        cache: None,
    })
}

impl SrgbCopy {
    pub fn of(
        picture: &wgpu::Texture,
        device: &wgpu::Device,
        pipeline: &wgpu::RenderPipeline,
    ) -> Self {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
        let size_px = [picture.width(), picture.height()];
        let resource = wgpu::BindingResource::TextureView(&picture.create_view(&default()));
        Self {
            texture: device.create_texture(&texture_descriptor(size_px, SAMPLED_FORMAT, usage)),
            source: device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: Some("sRGB copy"),
                layout: &pipeline.get_bind_group_layout(0),
                entries: &[wgpu::BindGroupEntry { binding: 0, resource }],
            }),
        }
    }

    pub fn renew(&self, encoder: &mut wgpu::CommandEncoder, pipeline: &wgpu::RenderPipeline) {
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("sRGB copy"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self.texture.create_view(&default()),
                depth_slice: None,
                resolve_target: None,
                ops: default(),
            })],
            ..default()
        });
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &self.source, &[]);
        pass.draw(0..3, 0..1);
    }
}

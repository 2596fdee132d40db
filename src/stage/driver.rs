//! Opens the graphics device, or says why nothing can be drawn, where Bevy would panic.

use bevy::{prelude::default, render::settings::WgpuSettings, tasks::block_on};
use yarnscope_core::error::{Problem, Result};

fn advice() -> &'static str {
    if cfg!(target_os = "linux") {
        said!("driver-install-vulkan-driver")
    } else {
        said!("driver-install-update-graphics")
    }
}

/// The one that Bevy would choose for a window.
pub fn open_device() -> Result<(wgpu::Device, wgpu::Queue)> {
    let settings = WgpuSettings::default();
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends: settings.backends.unwrap_or_default(),
        flags: settings.instance_flags,
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    let problem = |message: String| {
        Problem::new(message).help(say!("driver-trace-explain-limits", advice = advice()))
    };
    let options = wgpu::RequestAdapterOptions {
        power_preference: settings.power_preference,
        force_fallback_adapter: std::env::var("WGPU_FORCE_FALLBACK_ADAPTER")
            .is_ok_and(|value| !matches!(&*value, "" | "0" | "false")),
        ..default()
    };
    let adapter = block_on(instance.request_adapter(&options))
        .map_err(|_| problem(say!("driver-found-no-graphics")))?;
    let wanted = wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..default() };
    block_on(adapter.request_device(&wanted)).map_err(|cause| {
        problem(say!("driver-cannot-use-graphics", name = adapter.get_info().name, cause))
    })
}

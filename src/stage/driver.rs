//! Finding out whether anything can be drawn, since Bevy panics where it cannot.

use bevy::{prelude::default, render::settings::WgpuSettings, tasks::block_on};
use yarnscope_core::error::{Problem, Result};

fn advice() -> &'static str {
    if cfg!(target_os = "linux") {
        said!("driver-install-vulkan-driver")
    } else {
        said!("driver-install-update-graphics")
    }
}

/// Asks for a device as Bevy is about to.
pub fn check_driver() -> Result<()> {
    let settings = WgpuSettings::default();
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends: settings.backends.unwrap_or_default(),
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    let problem = |message: String| {
        Problem::new(message).help(say!("driver-trace-explain-limits", advice = advice()))
    };
    let options =
        wgpu::RequestAdapterOptions { power_preference: settings.power_preference, ..default() };
    let adapter = block_on(instance.request_adapter(&options))
        .map_err(|_| problem(say!("driver-found-no-graphics")))?;
    let wanted = wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..default() };
    block_on(adapter.request_device(&wanted)).map(drop).map_err(|cause| {
        problem(say!("driver-cannot-use-graphics", name = adapter.get_info().name, cause))
    })
}

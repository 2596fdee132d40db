//! Finding out whether anything can be drawn, since Bevy panics where it cannot.

use bevy::{prelude::default, render::settings::WgpuSettings, tasks::block_on};
use yarnscope_core::error::{Problem, Result};

const ADVICE: &str = if cfg!(target_os = "linux") {
    "install a Vulkan driver; on Debian or Ubuntu, `sudo apt install mesa-vulkan-drivers \
     libvulkan1` gives one that needs no GPU"
} else {
    "install or update the graphics driver: yarnscope needs Vulkan, Metal or DirectX 12"
};

/// Asks for a device as Bevy is about to.
pub fn check_driver() -> Result<()> {
    let settings = WgpuSettings::default();
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends: settings.backends.unwrap_or_default(),
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    let problem = |message: String| {
        Problem::new(message)
            .help(format!("{ADVICE}.\n`trace`, `explain`, `limits` and `check` need no driver"))
    };
    let options =
        wgpu::RequestAdapterOptions { power_preference: settings.power_preference, ..default() };
    let adapter = block_on(instance.request_adapter(&options))
        .map_err(|_| problem("found no graphics driver".into()))?;
    let wanted = wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..default() };
    block_on(adapter.request_device(&wanted)).map(drop).map_err(|cause| {
        problem(format!("cannot use the graphics driver {}: {cause}", adapter.get_info().name))
    })
}

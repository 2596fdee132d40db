//! Wakes the app, which otherwise sleeps until there is input.

use std::time::Duration;

use bevy::{
    prelude::*,
    render::{
        Render, RenderApp, RenderSystems,
        render_resource::{PipelineCache, PipelineDescriptor},
    },
    window::{WindowResized, WindowScaleFactorChanged},
    winit::EventLoopProxyWrapper,
};
use yarnscope_host::jobs;

use super::host::Timer;

pub(super) fn plugin(app: &mut App) {
    let alarm = app.init_resource::<Alarm>().world().resource::<Alarm>().clone();
    app.add_systems(Last, ring_after_resizing)
        .sub_app_mut(RenderApp)
        .insert_resource(alarm.clone())
        .add_systems(Render, ring_while_pipelines_wait.in_set(RenderSystems::Cleanup));
    jobs::on_end(move || alarm.ring());
}

/// bevy_egui answers a delayed repaint by redrawing without pause, so delays go through this.
#[derive(Resource, Clone)]
pub struct Alarm(Timer);

impl FromWorld for Alarm {
    fn from_world(world: &mut World) -> Self {
        Self(Timer::new((**world.resource::<EventLoopProxyWrapper>()).clone()))
    }
}

impl Alarm {
    pub fn ring(&self) {
        self.ring_within(Duration::ZERO);
    }

    /// Only the earliest request is kept: whoever still waits asks again on each update.
    pub fn ring_within(&self, delay: Duration) {
        self.0.wake_within(delay);
    }
}

/// Only those that draw: on WebGL2 one of Bevy's compute pipelines waits for ever.
pub fn are_pipelines_waiting(cache: &PipelineCache) -> bool {
    let draws = |index| {
        let descriptor = cache.pipelines().nth(index).map(|pipeline| &pipeline.descriptor);
        !matches!(descriptor, Some(PipelineDescriptor::ComputePipelineDescriptor(_)))
    };
    cache.waiting_pipelines().any(draws)
}

/// A window stays empty until its shaders have loaded, and nothing else tells the app that they have.
fn ring_while_pipelines_wait(pipelines: Res<PipelineCache>, alarm: Res<Alarm>) {
    if are_pipelines_waiting(&pipelines) {
        alarm.ring_within(Duration::from_millis(20));
    }
}

/// egui takes its size from the camera, which learns of a new one only at the end of this update.
fn ring_after_resizing(
    mut sizes: MessageReader<WindowResized>,
    mut scales: MessageReader<WindowScaleFactorChanged>,
    alarm: Res<Alarm>,
) {
    if sizes.read().count() + scales.read().count() > 0 {
        alarm.ring();
    }
}

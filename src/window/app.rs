//! Builds the app: what the desktop and the browser have in common.

use std::time::Duration;

use bevy::{
    app::PluginGroupBuilder,
    asset::AssetEventSystems,
    log::{Level, LogPlugin},
    prelude::*,
    render::RenderPlugin,
    window::ExitCondition,
    winit::{UpdateMode, WinitPlugin, WinitSettings},
};
use bevy_egui::{EguiGlobalSettings, EguiPlugin, EguiPostUpdateSet};
use yarnscope_core::scene::Scene;
use yarnscope_film::frame::Look;

use super::{
    Presenting, Source, alarm::Alarm, loader::Loader, mode::Mode, opening::Opening,
    screens::Screens,
};
use crate::stage::StagePlugin;

pub struct Launch {
    pub source: Source,
    pub look: Look,
    pub is_language_open: bool,
    /// In logical pixels. The presenter is full screen without one.
    pub size: Option<[u32; 2]>,
    pub presenting: Option<Presenting>,
    /// No scene was named, so the others are offered beside this one.
    pub offers_gallery: bool,
}

/// All of Bevy that the window needs, but for its connection to the display.
pub fn engine(primary_window: Option<Window>) -> PluginGroupBuilder {
    DefaultPlugins
        .set(WindowPlugin {
            primary_window,
            exit_condition: ExitCondition::DontExit,
            close_when_requested: false,
            ..default()
        })
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .set(LogPlugin { level: Level::ERROR, ..default() })
        .disable::<WinitPlugin>()
}

impl Launch {
    /// Adds the window's plugins to an app that has the engine. `scene` is yet to be simulated.
    pub(super) fn install(self, app: &mut App, scene: Scene, window: Entity) {
        let asleep = UpdateMode::reactive_low_power(Duration::from_secs(3600));
        app.add_plugins((
            StagePlugin,
            EguiPlugin { bindless_mode_array_size: None },
            super::plugin,
        ))
        .insert_resource(WinitSettings { focused_mode: asleep, unfocused_mode: asleep });
        // Otherwise a new glyph reaches the screen an update late, which may be never.
        let output = EguiPostUpdateSet::PostProcessOutput;
        app.configure_sets(PostUpdate, output.before(AssetEventSystems));
        app.world_mut().resource_mut::<EguiGlobalSettings>().auto_create_primary_context = false;

        let mode = match self.presenting {
            Some(presenting) => Mode::presenter(self.size.is_none(), presenting.has_speaker_window),
            None => Mode::window(self.offers_gallery),
        };
        let screens = Screens::new(&mut app.world_mut().commands(), window);
        app.world_mut().flush();
        let alarm = app.world().resource::<Alarm>().clone();
        app.insert_resource(Loader::new(self.source, scene, alarm))
            .insert_resource(Opening::new(self.look, self.is_language_open, self.presenting))
            .insert_resource(mode)
            .insert_resource(screens);
    }
}

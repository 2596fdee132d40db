//! The stage's window and the speaker's, and their titles, zoom and colours.

use bevy::{
    camera::RenderTarget,
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    ecs::schedule::ScheduleLabel,
    prelude::*,
    window::{WindowRef, WindowResizeConstraints},
};
use bevy_egui::{EguiContext, EguiSchedule};
use yarnscope_film::frame::Colour;

use super::{Session, WindowSystems, mode::Mode, opening::Opening, style};

#[cfg(not(target_family = "wasm"))]
pub const DEFAULT_SIZE: [u32; 2] = [1280, 720];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, dress.in_set(WindowSystems::Screens));
}

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct StagePass;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct SpeakerPass;

/// A window, and the camera that carries its egui context.
#[derive(Clone, Copy)]
pub struct Screen {
    pub window: Entity,
    pub camera: Entity,
}

#[derive(Resource)]
pub struct Screens {
    pub stage: Screen,
    pub speaker: Option<Screen>,
    pub is_swap_wanted: bool,
    /// The stage's window is laid out as on a phone.
    pub is_compact: bool,
}

impl Screen {
    pub fn new(commands: &mut Commands, window: Entity, pass: impl ScheduleLabel) -> Self {
        let mut context = EguiContext::default();
        style::install(context.get_mut());
        let camera = commands.spawn((
            Camera2d,
            RenderTarget::Window(WindowRef::Entity(window)),
            (Msaa::Off, Tonemapping::None, DebandDither::Disabled),
            context,
            EguiSchedule::new(pass),
        ));
        Self { window, camera: camera.id() }
    }
}

impl Screens {
    pub fn new(commands: &mut Commands, window: Entity) -> Self {
        let stage = Screen::new(commands, window, StagePass);
        Self { stage, speaker: None, is_swap_wanted: false, is_compact: false }
    }

    /// Where the laboratory and the dialogs are: out of the room's sight, if that can be.
    pub fn with_controls(&self) -> Screen {
        self.speaker.unwrap_or(self.stage)
    }

    pub fn is_stage(&self, window: Entity) -> bool {
        self.stage.window == window
    }
}

#[cfg_attr(target_family = "wasm", expect(dead_code, reason = "the page makes its own"))]
pub fn window([width, height]: [u32; 2]) -> Window {
    Window {
        title: "yarnscope".into(),
        name: Some("yarnscope".into()),
        resolution: (width, height).into(),
        resize_constraints: WindowResizeConstraints {
            min_width: 320.0,
            min_height: 180.0,
            ..default()
        },
        ..default()
    }
}

/// Keeps each window's title, zoom, theme and background up to date.
pub fn dress(
    mut screens: ResMut<Screens>,
    mode: Res<Mode>,
    session: Option<Res<Session>>,
    opening: Res<Opening>,
    mut windows: Query<&mut Window>,
    mut cameras: Query<(&mut Camera, &mut EguiContext)>,
) {
    let look = session.as_ref().map_or(opening.look, |session| session.look());
    let palette = look.theme.palette();
    let stage_background = match (mode.is_presenting, mode.is_blank) {
        (true, true) => Colour::hex(0),
        (true, false) => palette.background,
        (false, _) => palette.tray,
    };
    let stage_title = session.map_or("yarnscope".into(), |session| {
        let mark = if session.has_unsaved_changes { "*" } else { "" };
        format!("{mark}{} — yarnscope", session.short_name())
    });
    let speaker_title = tr!(look.language, "screens-speaker-yarnscope");
    let stage = Some((screens.stage, stage_title, stage_background));
    let speaker = screens.speaker.map(|screen| (screen, speaker_title, palette.tray));
    for (screen, title, Colour([red, green, blue, _])) in [stage, speaker].into_iter().flatten() {
        let (Ok(mut window), Ok((mut camera, mut context))) =
            (windows.get_mut(screen.window), cameras.get_mut(screen.camera))
        else {
            continue;
        };
        if window.title != title {
            window.title = title;
        }
        camera.clear_color = Color::srgb_u8(red, green, blue).into();
        let is_small = style::is_compact(window.width(), window.height());
        screens.is_compact = is_small && !mode.is_presenting;
        style::fit(context.get_mut(), look.theme, window.size().into(), screens.is_compact);
    }
}

//! The stage's window and the speaker's, and the monitors that they are on.

use std::time::{Duration, Instant};

use bevy::{
    camera::RenderTarget,
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    ecs::schedule::ScheduleLabel,
    prelude::*,
    window::{Monitor, OnMonitor, WindowMode, WindowRef, WindowResizeConstraints},
};
use bevy_egui::{EguiContext, EguiSchedule};

use super::{Session, alarm::Alarm, mode::Mode, style};
use crate::frame::{Colour, Look};

const SPEAKER_SIZE: [u32; 2] = [1200, 675];
/// How long a window manager has to make a window full screen, before it is taken to be absent.
const FULL_SCREEN_PATIENCE: Duration = Duration::from_millis(700);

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
    full_screen_asked_at: Option<Instant>,
}

/// The look until the first scene has loaded.
#[derive(Resource)]
pub struct FirstLook(pub Look);

/// Stands in for Bevy's `OnMonitor`.
#[derive(Component)]
pub struct LastMonitor(Entity);

impl Screen {
    fn spawn(commands: &mut Commands, window: Window, pass: impl ScheduleLabel) -> Self {
        let window = commands.spawn(window).id();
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
    pub fn new(commands: &mut Commands, size: [u32; 2]) -> Self {
        let stage = Screen::spawn(commands, window(size), StagePass);
        Self { stage, speaker: None, is_swap_wanted: false, full_screen_asked_at: None }
    }

    pub fn is_stage(&self, window: Entity) -> bool {
        self.stage.window == window
    }
}

fn window([width, height]: [u32; 2]) -> Window {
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

/// Bevy despawns the windows of a monitor that is unplugged, which would end the talk.
pub fn outlive_monitor(
    linked: On<Insert, OnMonitor>,
    links: Query<&OnMonitor>,
    mut commands: Commands,
) {
    if let Ok(OnMonitor(monitor)) = links.get(linked.entity) {
        commands.entity(linked.entity).try_insert(LastMonitor(*monitor)).try_remove::<OnMonitor>();
    }
}

/// Opens, closes and swaps the windows.
pub fn arrange(
    mut commands: Commands,
    mut screens: ResMut<Screens>,
    mode: Res<Mode>,
    mut windows: Query<(&mut Window, Option<&LastMonitor>)>,
    monitors: Query<Entity, With<Monitor>>,
    alarm: Res<Alarm>,
) {
    let Ok((mut stage, last_monitor)) = windows.get_mut(screens.stage.window) else { return };
    let mut monitors: Vec<Entity> = monitors.iter().collect();
    monitors.sort();
    let here = last_monitor.and_then(|last| monitors.iter().position(|each| *each == last.0));
    let next_monitor = here.map(|here| monitors[(here + 1) % monitors.len()]);

    match (screens.speaker, mode.has_speaker_window) {
        (None, true) => {
            let mut speaker = window(SPEAKER_SIZE);
            if let Some(monitor) = next_monitor {
                speaker.position = WindowPosition::Centered(MonitorSelection::Entity(monitor));
            }
            screens.speaker = Some(Screen::spawn(&mut commands, speaker, SpeakerPass));
            alarm.ring();
        }
        (Some(speaker), false) => {
            commands.entity(speaker.camera).despawn();
            commands.entity(speaker.window).despawn();
            screens.speaker = None;
            // Bevy destroys a window on the update after its entity has gone.
            alarm.ring();
        }
        _ => {}
    }

    if !std::mem::take(&mut screens.is_swap_wanted) {
        return;
    }
    if let Some(speaker) = screens.speaker {
        // The windows trade contents, since window managers disagree on how one may be moved.
        commands.entity(speaker.camera).insert(EguiSchedule::new(StagePass));
        commands.entity(screens.stage.camera).insert(EguiSchedule::new(SpeakerPass));
        screens.speaker = Some(std::mem::replace(&mut screens.stage, speaker));
    } else if let Some(monitor) = next_monitor.filter(|_| mode.is_full_screen) {
        stage.mode = WindowMode::BorderlessFullscreen(MonitorSelection::Entity(monitor));
    }
}

/// Makes the stage's window full screen or not. The speaker's never is.
pub fn set_modes(
    mut screens: ResMut<Screens>,
    mode: Res<Mode>,
    mut windows: Query<(Entity, &mut Window, Option<&LastMonitor>)>,
    monitors: Query<&Monitor>,
    alarm: Res<Alarm>,
) {
    for (entity, mut window, last_monitor) in &mut windows {
        let is_full_screen = mode.is_full_screen && screens.is_stage(entity);
        if is_full_screen && window.mode == WindowMode::Windowed {
            window.mode = WindowMode::BorderlessFullscreen(MonitorSelection::Current);
            screens.full_screen_asked_at = Some(Instant::now());
        } else if !is_full_screen && window.mode != WindowMode::Windowed {
            window.mode = WindowMode::Windowed;
        }

        let Some(asked_at) = screens.full_screen_asked_at.filter(|_| is_full_screen) else {
            continue;
        };
        if let Some(left) = FULL_SCREEN_PATIENCE.checked_sub(asked_at.elapsed()) {
            alarm.ring_within(left);
            continue;
        }
        screens.full_screen_asked_at = None;
        // A kiosk's bare X server has no window manager to do this.
        if let (Ok(only), Some(_)) = (monitors.single(), last_monitor)
            && cfg!(not(any(windows, target_os = "macos")))
            && window.physical_size() != only.physical_size()
        {
            window.position = WindowPosition::At(only.physical_position);
            window.resolution.set_physical_resolution(only.physical_width, only.physical_height);
        }
    }
}

/// Keeps each window's title, zoom, theme and background up to date.
pub fn dress(
    screens: Res<Screens>,
    mode: Res<Mode>,
    session: Option<Res<Session>>,
    first_look: Res<FirstLook>,
    mut windows: Query<&mut Window>,
    mut cameras: Query<(&mut Camera, &mut EguiContext)>,
) {
    let look = session.as_ref().map_or(first_look.0, |session| session.look());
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
    let speaker_title = tr!(look.language, "Speaker — yarnscope", "演讲者视图 — yarnscope");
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
        style::fit(context.get_mut(), look.theme, window.width(), window.height());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_outlives_its_monitor() {
        let mut world = World::new();
        world.add_observer(outlive_monitor);
        let monitor = world.spawn_empty().id();
        let window = world.spawn((Window::default(), OnMonitor(monitor))).id();
        world.flush();
        world.despawn(monitor);
        assert_eq!(world.get::<LastMonitor>(window).map(|last| last.0), Some(monitor));
    }
}

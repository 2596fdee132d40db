//! Where the windows stand: opening the speaker's, swapping, and full screen.

use std::time::Duration;

use bevy::{prelude::*, window::WindowMode};
use bevy_egui::EguiSchedule;
use yarnscope_host::clock::Instant;

use super::monitors::Monitors;
use crate::window::{
    Session, WindowSystems,
    alarm::Alarm,
    mode::Mode,
    screens::{DEFAULT_SIZE, Screen, Screens, SpeakerPass, StagePass, dress, window},
};

/// How long a window manager has to make a window full screen, before it is taken to be absent.
const FULL_SCREEN_PATIENCE: Duration = Duration::from_millis(700);

pub fn plugin(app: &mut App) {
    let speaker = (open_or_close_speaker, swap).chain().run_if(resource_exists::<Session>);
    let place = (speaker, set_modes).chain().before(dress);
    app.init_resource::<Placement>().add_systems(Update, place.in_set(WindowSystems::Screens));
}

#[derive(Resource, Default)]
struct Placement {
    /// The monitor that the full-screen stage is to move to.
    destination: Option<Entity>,
    full_screen_asked_at: Option<Instant>,
}

fn open_or_close_speaker(
    mut commands: Commands,
    mut screens: ResMut<Screens>,
    mut placement: ResMut<Placement>,
    mode: Res<Mode>,
    monitors: Monitors,
    alarm: Res<Alarm>,
) {
    match (screens.speaker, mode.has_speaker_window) {
        (None, true) => {
            let stage = screens.stage.window;
            let mut monitor = monitors.after(stage);
            // The primary monitor is the laptop's, and the notes must not go to the projector.
            if mode.is_full_screen && monitors.is_on_primary(stage) {
                placement.destination = std::mem::replace(&mut monitor, monitors.under(stage));
            }
            let mut speaker = window(DEFAULT_SIZE);
            if let Some(monitor) = monitor {
                monitors.spread(&mut speaker, monitor, stage);
            }
            let speaker = commands.spawn(speaker).id();
            screens.speaker = Some(Screen::new(&mut commands, speaker, SpeakerPass));
        }
        (Some(speaker), false) => {
            commands.entity(speaker.camera).despawn();
            commands.entity(speaker.window).despawn();
            screens.speaker = None;
        }
        _ => return,
    }
    // Bevy makes or destroys the window on the next update.
    alarm.ring();
}

fn swap(
    mut commands: Commands,
    mut screens: ResMut<Screens>,
    mut placement: ResMut<Placement>,
    mode: Res<Mode>,
    mut windows: Query<&mut Window>,
    monitors: Monitors,
) {
    if !std::mem::take(&mut screens.is_swap_wanted) {
        return;
    }
    let stage = screens.stage;
    let own = monitors.under(stage.window);
    let Some(speaker) = screens.speaker.filter(|speaker| {
        // After a projector has been unplugged and plugged in again, both are on the laptop.
        !mode.is_full_screen || monitors.only().is_some() || monitors.under(speaker.window) != own
    }) else {
        placement.destination = monitors.after(stage.window);
        return;
    };
    // The windows trade contents, since window managers disagree on how one may be moved.
    (screens.stage, screens.speaker) = (speaker, Some(stage));
    commands.entity(speaker.camera).insert(EguiSchedule::new(StagePass));
    commands.entity(stage.camera).insert(EguiSchedule::new(SpeakerPass));
    // Out of full screen it would go back to where it was before, maybe on the other monitor.
    if let (Ok(mut window), Some(monitor)) = (windows.get_mut(stage.window), own)
        && mode.is_full_screen
    {
        monitors.spread(&mut window, monitor, stage.window);
    }
}

/// Makes the stage's window full screen or not. The speaker's never is.
fn set_modes(
    screens: Res<Screens>,
    mut placement: ResMut<Placement>,
    mode: Res<Mode>,
    mut windows: Query<(Entity, &mut Window)>,
    monitors: Monitors,
    alarm: Res<Alarm>,
) {
    placement.destination.take_if(|_| !mode.is_full_screen || monitors.only().is_some());
    for (entity, mut window) in &mut windows {
        let is_full_screen = mode.is_full_screen && screens.is_stage(entity);
        if window.mode != WindowMode::Windowed {
            // It moves by way of a window: winit ignores a move to where it last put it.
            if !is_full_screen || placement.destination.is_some() {
                window.mode = WindowMode::Windowed;
                alarm.ring();
                continue;
            }
        } else if is_full_screen {
            let monitor = placement.destination.take().or_else(|| monitors.under(entity));
            let monitor = monitor.map_or(MonitorSelection::Current, MonitorSelection::Entity);
            window.mode = WindowMode::BorderlessFullscreen(monitor);
            placement.full_screen_asked_at = Some(Instant::now());
        }

        let Some(asked_at) = placement.full_screen_asked_at.filter(|_| is_full_screen) else {
            continue;
        };
        if let Some(left) = FULL_SCREEN_PATIENCE.checked_sub(asked_at.elapsed()) {
            alarm.ring_within(left);
            continue;
        }
        placement.full_screen_asked_at = None;
        // A kiosk's bare X server has no window manager to do this.
        if let Some(only) = monitors.only()
            && cfg!(not(any(windows, target_os = "macos")))
            && window.physical_size() != only.physical_size()
        {
            window.position = WindowPosition::At(only.physical_position);
            window.resolution.set_physical_resolution(only.physical_width, only.physical_height);
        }
    }
}

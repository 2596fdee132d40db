//! Which monitor a window is on, and how it gets to another.

use bevy::{
    ecs::system::{NonSendMarker, SystemParam},
    prelude::*,
    window::{Monitor, OnMonitor, PrimaryMonitor},
    winit::WINIT_WINDOWS,
};

/// The most of a monitor that the speaker's window takes, leaving room for title and task bars.
const WINDOW_SHARE: f32 = 0.88;

pub fn plugin(app: &mut App) {
    app.add_observer(outlive_monitor);
}

#[derive(SystemParam)]
pub struct Monitors<'w, 's> {
    all: Query<'w, 's, (Entity, &'static Monitor)>,
    primary: Query<'w, 's, (), With<PrimaryMonitor>>,
    /// winit's windows are on the main thread.
    _main_thread: NonSendMarker,
}

impl Monitors<'_, '_> {
    /// Goes by the window's position, since `OnMonitor` lags behind a move to full screen.
    pub fn under(&self, window: Entity) -> Option<Entity> {
        WINIT_WINDOWS.with_borrow(|windows| {
            let window = windows.get_window(window)?;
            let Ok(corner) = window.inner_position() else {
                // Wayland tells a window its monitor, but not its place.
                let name = window.current_monitor()?.name();
                return self.all.iter().find(|(_, it)| it.name == name).map(|(entity, _)| entity);
            };
            let size =
                Vec2::new(window.inner_size().width as f32, window.inner_size().height as f32);
            let centre_px = IVec2::new(corner.x, corner.y).as_vec2() + size / 2.0;
            let holds = |monitor| DESKTOP.holds(monitor, centre_px, window.scale_factor());
            self.all.iter().find(|(_, monitor)| holds(monitor)).map(|(entity, _)| entity)
        })
    }

    /// The monitor after the window's, which is its own if there is no other.
    pub fn after(&self, window: Entity) -> Option<Entity> {
        let mut all: Vec<Entity> = self.all.iter().map(|(entity, _)| entity).collect();
        all.sort();
        let own = self.under(window);
        let next = all.iter().position(|each| Some(*each) == own).map_or(0, |index| index + 1);
        all.get(next).or(all.first()).copied()
    }

    pub fn is_on_primary(&self, window: Entity) -> bool {
        self.under(window).is_some_and(|monitor| self.primary.contains(monitor))
    }

    pub fn only(&self) -> Option<&Monitor> {
        self.all.single().ok().map(|(_, monitor)| monitor)
    }

    /// Puts a window that is not full screen in the middle of `monitor`, and over most of it.
    /// macOS reads the place at the scale of `scaled_as`: the window itself, or for a new one the
    /// window in use.
    pub fn spread(&self, window: &mut Window, monitor: Entity, scaled_as: Entity) {
        let Ok((_, monitor)) = self.all.get(monitor) else { return };
        let scale =
            WINIT_WINDOWS.with_borrow(|all| Some(all.get_window(scaled_as)?.scale_factor()));
        let corner = DESKTOP.corner_to_spread(monitor, scale.unwrap_or(monitor.scale_factor));
        window.position = WindowPosition::At(corner);
        let size = monitor.physical_size().as_vec2() * WINDOW_SHARE / monitor.scale_factor as f32;
        window.resolution.set(size.x, size.y);
    }
}

/// How winit counts places on the desktop.
#[derive(Clone, Copy)]
enum Desktop {
    InPixels,
    /// Each monitor and each window multiplies its place by its own scale factor.
    InPoints,
}

const DESKTOP: Desktop =
    if cfg!(target_os = "macos") { Desktop::InPoints } else { Desktop::InPixels };

impl Desktop {
    fn pixels_per_unit(self, scale_factor: f64) -> f32 {
        match self {
            Self::InPixels => 1.0,
            Self::InPoints => scale_factor as f32,
        }
    }

    fn rect_of(self, monitor: &Monitor) -> Rect {
        let (corner, scale) =
            (monitor.physical_position.as_vec2(), self.pixels_per_unit(monitor.scale_factor));
        Rect::from_corners(corner / scale, (corner + monitor.physical_size().as_vec2()) / scale)
    }

    fn holds(self, monitor: &Monitor, place_px: Vec2, window_scale: f64) -> bool {
        self.rect_of(monitor).contains(place_px / self.pixels_per_unit(window_scale))
    }

    fn corner_to_spread(self, monitor: &Monitor, window_scale: f64) -> IVec2 {
        let rect = self.rect_of(monitor);
        let corner = rect.min + rect.size() * (1.0 - WINDOW_SHARE) / 2.0;
        (corner * self.pixels_per_unit(window_scale)).as_ivec2()
    }
}

/// Bevy despawns the windows of a monitor that is unplugged, which would end the talk.
fn outlive_monitor(linked: On<Insert, OnMonitor>, mut commands: Commands) {
    commands.entity(linked.entity).try_remove::<OnMonitor>();
}

#[cfg(test)]
mod tests {
    use super::*;

    fn monitor(
        left: i32,
        [physical_width, physical_height]: [u32; 2],
        scale_factor: f64,
    ) -> Monitor {
        Monitor {
            name: None,
            physical_width,
            physical_height,
            physical_position: IVec2::new(left, 0),
            refresh_rate_millihertz: None,
            scale_factor,
            video_modes: Vec::new(),
        }
    }

    #[test]
    fn a_projector_beside_a_retina_laptop_is_told_from_it() {
        // In winit's pixels the projector begins in the middle of the laptop.
        let (laptop, projector) = (monitor(0, [3024, 1964], 2.0), monitor(1512, [1920, 1080], 1.0));
        let under = |place_px, scale| {
            [&laptop, &projector].map(|monitor| Desktop::InPoints.holds(monitor, place_px, scale))
        };
        assert_eq!(under(Vec2::new(1512.0 + 960.0, 540.0), 1.0), [false, true]);
        assert_eq!(under(Vec2::new(2000.0, 982.0), 2.0), [true, false]);
        let corner = Desktop::InPoints.corner_to_spread(&projector, 2.0);
        assert_eq!(under(corner.as_vec2(), 2.0), [false, true]);
    }

    #[test]
    fn elsewhere_scale_factors_do_not_move_monitors() {
        let projector = monitor(3024, [1920, 1080], 1.0);
        assert!(Desktop::InPixels.holds(&projector, Vec2::new(3100.0, 540.0), 2.0));
        assert_eq!(Desktop::InPixels.corner_to_spread(&projector, 2.0), IVec2::new(3139, 64));
    }

    #[test]
    fn a_window_outlives_its_monitor() {
        let mut world = World::new();
        world.add_observer(outlive_monitor);
        let monitor = world.spawn_empty().id();
        let window = world.spawn((Window::default(), OnMonitor(monitor))).id();
        world.flush();
        world.despawn(monitor);
        assert!(world.get::<Window>(window).is_some());
    }
}

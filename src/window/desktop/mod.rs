//! What only the desktop has: a display, monitors, threads and a second window.

mod awake;
mod display;
#[cfg(target_os = "macos")]
mod menu;
mod monitors;
mod placement;
mod timer;

use std::sync::mpsc::Sender;

use bevy::{
    app::TerminalCtrlCHandlerPlugin, prelude::*,
    render::pipelined_rendering::PipelinedRenderingPlugin,
};
use bevy_egui::EguiClipboard;
use yarnscope_core::error::{Problem, Result};
use yarnscope_words::Language;

pub use self::timer::Timer;
pub use super::export::Exporter;
use super::{
    Launch, WindowSystems,
    alarm::Alarm,
    app, explainer,
    explainer::{Subject, Update},
    opening::Opening,
    screens::{self, DEFAULT_SIZE},
    view::Controls,
};
use crate::stage;

impl Launch {
    /// Returns when the window has closed.
    pub fn run(self) -> Result<()> {
        let scene = self.source.read()?;
        scene.warnings.iter().for_each(Problem::print);
        let mut app = App::new();
        display::connect(&mut app)?;
        stage::open_device()?;
        exit_on_interrupt(app.init_resource::<Alarm>().world().resource::<Alarm>().clone());
        // It shows each picture an update late, and a sleeping app has no next update.
        app.add_plugins(app::engine(None).disable::<PipelinedRenderingPlugin>());
        let window = app.world_mut().spawn(screens::window(self.size.unwrap_or(DEFAULT_SIZE))).id();
        self.install(&mut app, scene, window);
        app.add_plugins((monitors::plugin, placement::plugin, awake::plugin));
        app.add_systems(Update, paste.in_set(WindowSystems::Host));
        #[cfg(target_os = "macos")]
        app.add_plugins(menu::plugin);
        let failure = app.world().resource::<Opening>().failure.clone();
        match (app.run(), failure.get()) {
            (_, Some(problem)) => Err(problem.clone()),
            (AppExit::Success, None) => Ok(()),
            (AppExit::Error(_), None) => Err(Problem::new(said!("desktop-window-was-interrupted"))),
        }
    }
}

/// Bevy's own handler only sets a flag, which a sleeping app would never see.
fn exit_on_interrupt(alarm: Alarm) {
    // Without a handler the process still ends, if less tidily.
    let _ = ctrlc::set_handler(move || {
        TerminalCtrlCHandlerPlugin::gracefully_exit();
        alarm.ring();
    });
}

fn paste(mut controls: ResMut<Controls>, mut clipboard: ResMut<EguiClipboard>) {
    if std::mem::take(&mut controls.is_paste_wanted) {
        controls.given = super::intake::pasted(clipboard.get_text().unwrap_or_default());
    }
}

pub fn explain(subject: Subject, language: Language, updates: Sender<Update>) {
    // If the dialog has closed, nobody listens.
    let work = move || explainer::answer(subject, language, &|update| drop(updates.send(update)));
    drop(std::thread::Builder::new().stack_size(8 << 20).spawn(work));
}

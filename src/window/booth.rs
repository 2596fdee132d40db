//! Takes a looping story back from a passer-by who has left, with all their changes undone.

use std::{path::PathBuf, time::Duration};

use bevy::{prelude::*, window::WindowEvent};
use yarnscope_film::frame::Look;
use yarnscope_host::clock::Instant;

use super::{
    Command, Departure, Session, WindowSystems, alarm::Alarm, loader::Loader, mode::Mode,
    view::Controls,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, take_back.in_set(WindowSystems::Host));
}

#[derive(Resource)]
pub struct Booth {
    home: PathBuf,
    look: Look,
    idle: Duration,
    touched: Option<Instant>,
}

impl Booth {
    pub fn new(home: PathBuf, look: Look, idle: Duration) -> Self {
        Self { home, look, idle, touched: None }
    }
}

fn take_back(
    mut booth: If<ResMut<Booth>>,
    mut events: MessageReader<WindowEvent>,
    mut session: ResMut<Session>,
    mut mode: ResMut<Mode>,
    mut controls: ResMut<Controls>,
    loader: Res<Loader>,
    alarm: Res<Alarm>,
) {
    use WindowEvent::{KeyboardInput, MouseButtonInput, MouseWheel, TouchInput};
    if events
        .read()
        .filter(|event| {
            matches!(event, KeyboardInput(_) | MouseButtonInput(_) | MouseWheel(_) | TouchInput(_))
        })
        .count()
        > 0
    {
        booth.touched = Some(Instant::now());
    }
    let Some(touched) = booth.touched.filter(|_| session.is_in_booth) else { return };
    if let Some(left) = booth.idle.checked_sub(touched.elapsed()) {
        return alarm.ring_within(left);
    }
    booth.touched = None;
    (*controls, *mode) =
        (Controls::default(), Mode::presenter(mode.is_full_screen, mode.has_speaker_window));
    let script = session.script().clone();
    session.set_script(script);
    session.set_look(booth.look);
    session.is_panel_open = false;
    session.set_looping(true);
    let at_s = session.at_s();
    session.command(Command::Speed(1.0));
    session.command(Command::PlayFrom(at_s));
    if *loader.source().path() != booth.home {
        session.depart(Departure::Open(booth.home.clone()));
    }
    alarm.ring();
}

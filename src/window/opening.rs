//! From the start of the app until its first scene is on stage.

use super::booth::Booth;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use bevy::{prelude::*, window::WindowCloseRequested};
use bevy_egui::EguiContext;
use yarnscope_core::error::{Problem, Result};
use yarnscope_film::{frame::Look, story::Story};

use super::{
    Command, Session, WindowSystems,
    alarm::Alarm,
    loader::Loader,
    mode::Mode,
    screens::{Screens, StagePass},
    view::{self, Controls},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, open_session.in_set(WindowSystems::Open))
        .add_systems(StagePass, first_pass.run_if(not(resource_exists::<Session>)));
}

#[derive(Clone, Copy)]
pub struct Presenting {
    /// From 1.
    pub beat: Option<usize>,
    /// It loops, and goes back to that after this long with nobody at it.
    pub booth_idle: Option<Duration>,
    pub has_speaker_window: bool,
}

/// What is to be done once the first scene has been simulated, and why it could not be.
#[derive(Resource)]
pub struct Opening {
    pub look: Look,
    /// Nobody has chosen the language, so a story's own may replace it.
    is_language_open: bool,
    presenting: Option<Presenting>,
    pub failure: Arc<OnceLock<Problem>>,
}

impl Opening {
    pub fn new(look: Look, is_language_open: bool, presenting: Option<Presenting>) -> Self {
        Self { look, is_language_open, presenting, failure: Arc::default() }
    }
}

fn open_session(
    mut commands: Commands,
    mut loader: ResMut<Loader>,
    mut controls: ResMut<Controls>,
    mut opening: ResMut<Opening>,
    mode: Res<Mode>,
    alarm: Res<Alarm>,
    mut close_requests: MessageReader<WindowCloseRequested>,
    mut exit: MessageWriter<AppExit>,
) {
    if close_requests.read().count() > 0 {
        exit.write(AppExit::Success);
    }
    let Some(story) = loader.poll_first(&alarm) else { return };
    let own =
        story.as_ref().ok().and_then(Story::own_language).filter(|_| opening.is_language_open);
    opening.look.language = own.unwrap_or(opening.look.language);
    match story.and_then(|story| first_session(story, opening.look, opening.presenting)) {
        Ok(mut session) => {
            session.is_panel_open = !mode.is_presenting && !mode.offers_gallery;
            if let Some(idle) = opening.presenting.and_then(|presenting| presenting.booth_idle) {
                session.is_in_booth = true;
                commands.insert_resource(Booth::new(
                    loader.source().path().clone(),
                    opening.look,
                    idle,
                ));
            }
            let warnings = &session.script().scene.warnings;
            controls.notices.warn(warnings, opening.look.language, opening.presenting.is_some());
            commands.insert_resource(session);
        }
        Err(problem) => {
            opening.failure.get_or_init(|| problem);
            exit.write(AppExit::error());
        }
    }
}

fn first_session(story: Story, look: Look, presenting: Option<Presenting>) -> Result<Session> {
    let mut session = Session::new(Arc::new(story), look);
    if let Some(beat) = presenting.and_then(|presenting| presenting.beat) {
        let (name, count) = (&session.script().scene.name, session.timeline().beats.len());
        if !(1..=count).contains(&beat) {
            return Err(Problem::new(say!("opening-no-beat", name, beat))
                .help(say!("opening-give-beat-number", count)));
        }
        session.command(Command::Beat(beat - 1));
    }
    if presenting.is_none_or(|presenting| presenting.booth_idle.is_some()) {
        session.set_looping(presenting.is_some());
        session.command(Command::TogglePlay);
    }
    Ok(session)
}

fn first_pass(
    screens: Res<Screens>,
    mut contexts: Query<&mut EguiContext>,
    mut loader: ResMut<Loader>,
    opening: Res<Opening>,
) {
    if let Some(ui) = view::root_ui(&mut contexts, screens.stage) {
        loader.ui(ui.ctx(), opening.look.language);
    }
}

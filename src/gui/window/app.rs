//! Builds the app, and runs it until its window closes.

use std::{
    sync::{Arc, OnceLock},
    time::{Duration, Instant},
};

use bevy::{
    app::TerminalCtrlCHandlerPlugin,
    asset::AssetEventSystems,
    log::{Level, LogPlugin},
    prelude::*,
    render::{
        Render, RenderApp, RenderPlugin, RenderSystems,
        pipelined_rendering::PipelinedRenderingPlugin,
    },
    time::{TimeSystems, TimeUpdateStrategy},
    window::{CursorOptions, ExitCondition, WindowCloseRequested},
    winit::{EventLoopProxyWrapper, UpdateMode, WinitPlugin, WinitSettings},
};
use bevy_egui::{EguiContext, EguiGlobalSettings, EguiPlugin, EguiPostUpdateSet};

use super::{
    Command, Session, Source,
    alarm::{self, Alarm},
    display,
    input::{self, Input},
    keys::Focus,
    loader::{self, Loader},
    mode::Mode,
    monitors, probe,
    screens::{self, DEFAULT_SIZE, FirstLook, Screens, SpeakerPass, StagePass},
    speaker::{self, Previews},
    view::{self, Controls, MainStage},
};
use crate::{
    error::{Problem, Result},
    frame::Look,
    gui::stage::{self, StagePlugin},
    scene::Scene,
    story::Story,
};

/// How often the scrubber moves on while the stage stands still.
const SCRUBBER_PERIOD_S: f64 = 0.25;
/// A stall longer than this delays the story, where it would otherwise skip part of it.
const STALL_LIMIT_S: f64 = 0.5;

pub struct Launch {
    pub source: Source,
    pub look: Look,
    /// In logical pixels. The presenter is full screen without one.
    pub size: Option<[u32; 2]>,
    pub presenting: Option<Presenting>,
}

#[derive(Clone, Copy)]
pub struct Presenting {
    /// From 1.
    pub beat: Option<usize>,
    pub is_looping: bool,
    pub has_speaker_window: bool,
}

/// What is to be done once the first scene has been simulated, and why it could not be.
#[derive(Resource)]
struct Opening {
    presenting: Option<Presenting>,
    failure: Arc<OnceLock<Problem>>,
}

impl Launch {
    pub fn run(self) -> Result<()> {
        let scene = self.source.read()?;
        scene.warnings.iter().for_each(Problem::print);
        let mut app = App::new();
        display::connect(&mut app)?;
        stage::check_driver()?;
        let alarm = Alarm::new(app.world().resource::<EventLoopProxyWrapper>());
        exit_on_interrupt(alarm.clone());
        add_engine(&mut app);
        add_systems(&mut app);
        let failure = self.add_resources(&mut app, scene, alarm);
        match (app.run(), failure.get()) {
            (_, Some(problem)) => Err(problem.clone()),
            (AppExit::Success, None) => Ok(()),
            (AppExit::Error(_), None) => Err(Problem::new("the window was interrupted")),
        }
    }

    fn add_resources(self, app: &mut App, scene: Scene, alarm: Alarm) -> Arc<OnceLock<Problem>> {
        let mode = self.presenting.map_or(Mode::default(), |presenting| {
            Mode::presenter(self.size.is_none(), presenting.has_speaker_window)
        });
        let screens =
            Screens::new(&mut app.world_mut().commands(), self.size.unwrap_or(DEFAULT_SIZE));
        app.world_mut().flush();
        let failure = Arc::new(OnceLock::new());
        app.sub_app_mut(RenderApp).insert_resource(alarm.clone());
        app.insert_resource(Loader::new(self.source, scene, alarm.clone()))
            .insert_resource(Opening { presenting: self.presenting, failure: failure.clone() })
            .insert_resource(FirstLook(self.look))
            .insert_resource(alarm)
            .insert_resource(mode)
            .insert_resource(screens)
            .init_resource::<Input>()
            .init_resource::<Controls>()
            .init_resource::<MainStage>()
            .init_resource::<Previews>()
            .init_resource::<speaker::Timer>();
        failure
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

fn add_engine(app: &mut App) {
    let engine = DefaultPlugins
        .set(WindowPlugin {
            primary_window: None,
            exit_condition: ExitCondition::DontExit,
            close_when_requested: false,
            ..default()
        })
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .set(LogPlugin { level: Level::ERROR, ..default() })
        .disable::<WinitPlugin>()
        // It shows each picture an update late, and a sleeping app has no next update.
        .disable::<PipelinedRenderingPlugin>();
    let asleep = UpdateMode::reactive_low_power(Duration::from_secs(3600));
    app.add_plugins((engine, StagePlugin, EguiPlugin { bindless_mode_array_size: None }))
        .insert_resource(WinitSettings { focused_mode: asleep, unfocused_mode: asleep });
    // Otherwise a new glyph reaches the screen an update late, which may be never.
    app.configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
    app.world_mut().resource_mut::<EguiGlobalSettings>().auto_create_primary_context = false;
}

/// Bevy dates an update by the end of the one before, so after a sleep egui would take a mouse
/// button to have been held down all that while, and drop the click.
fn read_clock(mut strategy: ResMut<TimeUpdateStrategy>) {
    *strategy = TimeUpdateStrategy::ManualInstant(Instant::now());
}

fn add_systems(app: &mut App) {
    app.add_systems(First, read_clock.before(TimeSystems));
    let has_session = || resource_exists::<Session>;
    let play = (
        keep_time,
        input::act,
        loader::depart,
        loader::arrive,
        screens::open_or_close_speaker,
        screens::swap,
    );
    let update = (
        open_session.run_if(not(has_session())),
        play.chain().run_if(has_session()),
        input::tidy_egui_input,
        screens::set_modes,
        screens::dress,
    );
    let stage_pass =
        (view::stage_pass.run_if(has_session()), first_pass.run_if(not(has_session())));
    app.add_plugins(probe::plugin)
        .add_observer(monitors::outlive_monitor)
        .add_systems(Update, update.chain())
        .add_systems(StagePass, stage_pass.chain())
        .add_systems(SpeakerPass, speaker::speaker_pass)
        .add_systems(Last, (alarm::ring_after_resizing, input::note_focus.before(hide_pointer)))
        .add_systems(Last, (set_alarm, speaker::start_timer, hide_pointer).run_if(has_session()));
    app.sub_app_mut(RenderApp)
        .add_systems(Render, alarm::ring_while_pipelines_wait.in_set(RenderSystems::Cleanup));
}

fn open_session(
    mut commands: Commands,
    mut loader: ResMut<Loader>,
    mut controls: ResMut<Controls>,
    opening: Res<Opening>,
    look: Res<FirstLook>,
    alarm: Res<Alarm>,
    mut close_requests: MessageReader<WindowCloseRequested>,
    mut exit: MessageWriter<AppExit>,
) {
    if close_requests.read().count() > 0 {
        exit.write(AppExit::Success);
    }
    let Some(story) = loader.poll_first(&alarm) else { return };
    match story.and_then(|story| first_session(story, look.0, opening.presenting)) {
        Ok(session) => {
            let warnings = &session.script().scene.warnings;
            controls.notices.warn(warnings, look.0.language, opening.presenting.is_some());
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
    session.is_panel_open = presenting.is_none();
    if let Some(beat) = presenting.and_then(|presenting| presenting.beat) {
        let (name, count) = (&session.script().scene.name, session.timeline().beats.len());
        if !(1..=count).contains(&beat) {
            return Err(Problem::new(format!("{name} has no beat {beat}"))
                .help(format!("give --beat a number from 1 to {count}")));
        }
        session.command(Command::Beat(beat - 1));
    }
    if presenting.is_none_or(|presenting| presenting.is_looping) {
        session.set_looping(presenting.is_some());
        session.command(Command::TogglePlay);
    }
    Ok(session)
}

fn first_pass(
    screens: Res<Screens>,
    mut contexts: Query<&mut EguiContext>,
    mut loader: ResMut<Loader>,
    look: Res<FirstLook>,
) {
    if let Some(ui) = view::root_ui(&mut contexts, screens.stage) {
        loader.ui(ui.ctx(), look.0.language);
    }
}

fn keep_time(mut session: ResMut<Session>, mut last_update: Local<Option<Instant>>) {
    let now = Instant::now();
    let elapsed_s = last_update.replace(now).map_or(0.0, |last| (now - last).as_secs_f64());
    if let Some(still_s) = session.playhead().stillness_s(session.timeline()) {
        session.advance(elapsed_s.min(still_s + STALL_LIMIT_S));
    }
}

fn set_alarm(session: Res<Session>, mode: Res<Mode>, input: Res<Input>, alarm: Res<Alarm>) {
    if !input.actions.is_empty() || session.may_depart() {
        alarm.ring();
    }
    if let Some(still_s) = session.playhead().stillness_s(session.timeline()) {
        let longest_s = if mode.is_presenting { 60.0 } else { SCRUBBER_PERIOD_S };
        alarm.ring_within(Duration::from_secs_f64(still_s.min(longest_s)));
    }
}

fn hide_pointer(
    session: Res<Session>,
    mode: Res<Mode>,
    input: Res<Input>,
    screens: Res<Screens>,
    mut windows: Query<(Entity, &mut CursorOptions)>,
) {
    let has_controls = session.is_panel_open || input.focus != Focus::Stage;
    let is_bare = mode.is_presenting && mode.is_full_screen && !has_controls;
    for (window, mut pointer) in &mut windows {
        let is_visible = !(is_bare && screens.is_stage(window));
        if pointer.visible != is_visible {
            pointer.visible = is_visible;
        }
    }
}

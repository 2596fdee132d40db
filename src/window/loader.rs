//! Reads and simulates scenes in the background: the first, those opened later, and each save.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use bevy::prelude::*;
use bevy_egui::egui::{self, Context};
use yarnscope_core::{
    error::{Problem, Result},
    scene::Scene,
};
use yarnscope_film::story::Story;
use yarnscope_host::jobs::Job;
use yarnscope_operator::config::ClusterOptions;
use yarnscope_words::Language;

use super::{
    Command, Departure, Session, Source, WindowSystems,
    alarm::Alarm,
    cluster_prompt::{Answer, ClusterPrompt},
    explainer::{Explainer, Subject},
    intake::{self, Route},
    mode::Mode,
    view::Controls,
    watch::{Watched, Watcher},
    widgets,
};

/// Quicker work than this shows no progress bar, which would only flash.
const PATIENCE: Duration = Duration::from_millis(250);
const PROGRESS_PERIOD: Duration = Duration::from_millis(100);

pub(super) fn plugin(app: &mut App) {
    let follow_language = follow_language.run_if(resource_exists::<Session>);
    app.add_systems(
        Update,
        (follow_language, take_in, depart, arrive).chain().in_set(WindowSystems::Load),
    );
}

/// Errors are worded where they arise, so they must know the language on screen.
fn follow_language(session: Res<Session>) {
    session.look().language.make_the_readers();
}

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    First,
    Open,
    Reload,
}

struct Load {
    source: Source,
    purpose: Purpose,
    job: Job<(Story, Vec<Watched>)>,
}

impl Load {
    fn start(source: Source, purpose: Purpose, scene: Option<Scene>) -> Self {
        let to_read = source.clone();
        let job = Job::start(async move |progress| {
            let scene = scene.map_or_else(|| to_read.read(), Ok)?;
            let files = scene.files.iter().map(|path| Watched::new(path)).collect();
            let mut report = |fraction| progress.report(fraction);
            Ok((Story::play_with_progress(scene, &mut report).await?, files))
        });
        Self { source, purpose, job }
    }
}

#[derive(Resource)]
pub struct Loader {
    /// Of the script.
    source: Source,
    /// It keeps its options if it is opened again.
    first: Source,
    load: Option<Load>,
    /// Files that have been given, while they are read, and then their scene until it may go on stage.
    reading: Option<(Vec<PathBuf>, ClusterOptions, Job<Route>)>,
    ready: Option<(Source, Scene)>,
    prompt: Option<ClusterPrompt>,
    watcher: Watcher,
}

impl Loader {
    /// `scene` has been read from `source`, and is yet to be simulated.
    pub fn new(source: Source, scene: Scene, alarm: Alarm) -> Self {
        let load = Some(Load::start(source.clone(), Purpose::First, Some(scene)));
        Self {
            first: source.clone(),
            source,
            load,
            reading: None,
            ready: None,
            prompt: None,
            watcher: Watcher::start(move || alarm.ring()),
        }
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    fn open(&mut self, path: PathBuf) {
        let (source, scene) =
            self.ready.take().filter(|(source, _)| *source.path() == path).unzip();
        self.load = Some(Load::start(
            source
                .or(Some(self.first.clone()).filter(|first| *first.path() == path))
                .unwrap_or(Source::Scene(path, Default::default())),
            Purpose::Open,
            scene,
        ));
    }

    fn read(&mut self, names: Vec<PathBuf>, cluster: ClusterOptions) {
        let given = (names.clone(), cluster.clone());
        self.reading =
            Some((names, cluster, Job::start(async move |_| intake::route(&given.0, &given.1))));
    }

    /// The story that has just loaded, or why it could not. Keeps the progress bar moving until then.
    fn poll(&mut self, alarm: &Alarm) -> Option<(Purpose, String, Result<Story>)> {
        let Some(outcome) = self.load.as_mut()?.job.outcome() else {
            alarm.ring_within(PROGRESS_PERIOD);
            return None;
        };
        let Load { source, purpose, .. } = self.load.take()?;
        let name = source.name();
        let story = outcome.map(|(story, files)| {
            self.watcher.files().watch(files);
            self.source = source;
            story
        });
        Some((purpose, name, story))
    }

    pub fn poll_first(&mut self, alarm: &Alarm) -> Option<Result<Story>> {
        self.poll(alarm).map(|(.., story)| story)
    }

    pub fn ui(&mut self, context: &Context, language: Language) {
        match self.prompt.as_mut().and_then(|prompt| prompt.ui(context, language)) {
            Some(Answer::Open(names, cluster)) => {
                self.prompt = None;
                self.read(names, cluster);
            }
            Some(Answer::Cancel) => self.prompt = None,
            None => {}
        }
        let is_shown =
            |load: &&Load| load.purpose != Purpose::Reload && load.job.elapsed() > PATIENCE;
        let Some(load) = self.load.as_ref().filter(is_shown) else { return };
        let name = load.source.name();
        let title = tr!(language, "loader-simulating", name);
        let dialog = widgets::dialog(context, &title, 640.0, |ui| {
            widgets::progress_bar(ui, load.job.fraction());
            load.purpose == Purpose::Open && cancel_ui(ui, language)
        });
        if dialog.inner {
            self.load = None;
        }
    }
}

fn cancel_ui(ui: &mut egui::Ui, language: Language) -> bool {
    ui.add_space(8.0);
    widgets::button(ui, phrase!(language, "reshape-cancel")).clicked()
        || ui.input(|input| input.key_pressed(egui::Key::Escape))
}

/// Reads the files that have been given, and sends them where they belong.
fn take_in(
    mut loader: ResMut<Loader>,
    mut session: ResMut<Session>,
    mut controls: ResMut<Controls>,
    alarm: Res<Alarm>,
) {
    if !controls.given.is_empty() {
        loader.read(std::mem::take(&mut controls.given), ClusterOptions::default());
    }
    let Some((names, cluster, mut job)) = loader.reading.take() else { return };
    let (language, source) =
        (session.look().language, Source::Files(names.clone(), cluster.clone()));
    let Some(route) = job.outcome() else {
        if job.elapsed() > PATIENCE {
            controls.notices.say(tr!(language, "loader-reading", name = source.name()));
        }
        loader.reading = Some((names, cluster, job));
        return alarm.ring_within(PROGRESS_PERIOD);
    };
    // Whoever gives files to an open Explain wants the answer about them.
    let was_explaining = !matches!(std::mem::take(&mut controls.explainer), Explainer::Closed);
    match route {
        Ok(Route::Open(scene)) => {
            if (was_explaining || intake::is_pasted(&names[0])) && scene.origins.is_empty() {
                controls.explainer = Explainer::of(Subject::Files(names, cluster), language);
            }
            session.depart(Departure::Open(source.path().clone()));
            loader.ready = Some((source, *scene));
        }
        Ok(Route::AskForNodes(name)) => {
            loader.prompt = Some(ClusterPrompt::new(names, name, &loader.source))
        }
        Ok(Route::Explain) => {
            controls.explainer = Explainer::of(Subject::Files(names, cluster), language)
        }
        Err(problem) if intake::is_pasted(&names[0]) => {
            controls.notices.report(tr!(language, "intake-cannot-use-what"), &problem)
        }
        Err(problem) => controls
            .notices
            .report(tr!(language, "loader-cannot-open", name = source.name()), &problem),
    }
    alarm.ring();
}

/// Carries out the departure that has been allowed, and asks for a reload after a save.
fn depart(
    mut loader: ResMut<Loader>,
    mut session: ResMut<Session>,
    mut exit: MessageWriter<AppExit>,
) {
    if loader.load.is_none()
        && !session.is_departing()
        && std::mem::take(&mut loader.watcher.files().is_saved)
    {
        session.depart(Departure::Reload);
    }
    match session.take_departure() {
        Some(Departure::Close) => {
            exit.write(AppExit::Success);
        }
        Some(Departure::Open(path)) => loader.open(path),
        Some(Departure::Reload) => {
            loader.load = Some(Load::start(loader.source.clone(), Purpose::Reload, None));
        }
        None => {}
    }
}

/// Puts a story that has loaded on stage. A failure keeps the one that is there.
fn arrive(
    mut loader: ResMut<Loader>,
    mut session: ResMut<Session>,
    mut controls: ResMut<Controls>,
    mode: Res<Mode>,
    alarm: Res<Alarm>,
) {
    let Some((purpose, name, story)) = loader.poll(&alarm) else { return };
    // A save may have been waiting for this job to end.
    alarm.ring();
    let language = session.look().language;
    match story {
        Ok(story) => {
            controls.notices.dismiss();
            story.scene.warnings.iter().for_each(Problem::print);
            controls.notices.warn(&story.scene.warnings, language, mode.is_presenting);
            session.set_script(Arc::new(story));
            if purpose == Purpose::Open {
                session.command(Command::Seek(0.0));
                if !mode.is_presenting || session.is_in_booth {
                    session.command(Command::TogglePlay);
                }
            }
        }
        Err(problem) if purpose == Purpose::Reload => {
            // The fault may lie in a file that this save was the first to include.
            if let Some((file, _)) = &problem.place {
                loader.watcher.files().also_watch(Path::new(&file.name));
            }
            let heading = tr!(language, "loader-error-last-good", name);
            controls.notices.report(heading, &problem);
        }
        Err(problem) => {
            controls.notices.report(tr!(language, "loader-cannot-open", name), &problem);
        }
    }
}

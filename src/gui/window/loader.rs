//! Reads and simulates scenes in the background: the first, those opened later, and each save.

use std::{
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
    },
    thread::JoinHandle,
    time::{Duration, Instant},
};

use bevy::prelude::*;
use bevy_egui::egui::{self, Context};

use super::{
    Command, Departure, Session, Source,
    alarm::Alarm,
    cluster_prompt::{Answer, ClusterPrompt},
    mode::Mode,
    view::Controls,
    watch::{Watched, Watcher},
    widgets,
};
use crate::{
    config,
    error::{Problem, Result},
    language::Language,
    scene::Scene,
    story::Story,
};

/// Quicker work than this shows no progress bar, which would only flash.
const PATIENCE: Duration = Duration::from_millis(250);
const PROGRESS_PERIOD: Duration = Duration::from_millis(100);
/// As much as the main thread has, on which the other commands read the same scenes.
const STACK_BYTES: usize = 8 << 20;

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    First,
    Open,
    Reload,
}

struct Job {
    source: Source,
    purpose: Purpose,
    started: Instant,
    per_mille: Arc<AtomicU32>,
    worker: std::io::Result<JoinHandle<Result<(Story, Vec<Watched>)>>>,
}

impl Job {
    fn start(source: Source, purpose: Purpose, scene: Option<Scene>) -> Self {
        let per_mille = Arc::new(AtomicU32::new(0));
        let (progress, to_read) = (per_mille.clone(), source.clone());
        let worker = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            let scene = scene.map_or_else(|| to_read.read(), Ok)?;
            let files = scene.files.iter().map(|path| Watched::new(path)).collect();
            let story = Story::play_with_progress(scene, &mut |fraction| {
                progress.store((fraction * 1000.0) as u32, Ordering::Relaxed);
            })?;
            Ok((story, files))
        });
        Self { source, purpose, started: Instant::now(), per_mille, worker }
    }

    fn is_finished(&self) -> bool {
        self.worker.as_ref().map_or(true, JoinHandle::is_finished)
    }
}

#[derive(Resource)]
pub struct Loader {
    /// Of the script.
    source: Source,
    job: Option<Job>,
    prompt: Option<ClusterPrompt>,
    watcher: Watcher,
}

impl Loader {
    /// `scene` has been read from `source`, and is yet to be simulated.
    pub fn new(source: Source, scene: Scene, alarm: Alarm) -> Self {
        let job = Some(Job::start(source.clone(), Purpose::First, Some(scene)));
        Self { source, job, prompt: None, watcher: Watcher::start(move || alarm.ring()) }
    }

    fn open(&mut self, path: PathBuf) {
        if config::is_configuration(&path) {
            self.prompt = Some(ClusterPrompt::new(path, &self.source));
        } else {
            self.job = Some(Job::start(Source::Scene(path), Purpose::Open, None));
        }
    }

    /// The story that the job has just made, or why it could not. Keeps the app awake until then.
    fn poll(&mut self, alarm: &Alarm) -> Option<(Purpose, String, Result<Story>)> {
        let Some(job) = self.job.take_if(|job| job.is_finished()) else {
            let elapsed = self.job.as_ref()?.started.elapsed();
            alarm.ring_within((elapsed / 2).min(PROGRESS_PERIOD));
            return None;
        };
        let name = job.source.name();
        let outcome = job.worker.ok().and_then(|worker| worker.join().ok()).unwrap_or_else(|| {
            Err(Problem::new(format!("the simulation of {name} stopped unexpectedly")))
        });
        let story = outcome.map(|(story, files)| {
            self.watcher.files().watch(files);
            self.source = job.source;
            story
        });
        Some((job.purpose, name, story))
    }

    pub fn poll_first(&mut self, alarm: &Alarm) -> Option<Result<Story>> {
        self.poll(alarm).map(|(.., story)| story)
    }

    pub fn ui(&mut self, context: &Context, language: Language) {
        match self.prompt.as_mut().and_then(|prompt| prompt.ui(context, language)) {
            Some(Answer::Open(source)) => {
                self.prompt = None;
                self.job = Some(Job::start(source, Purpose::Open, None));
            }
            Some(Answer::Cancel) => self.prompt = None,
            None => {}
        }
        let is_shown =
            |job: &&Job| job.purpose != Purpose::Reload && job.started.elapsed() > PATIENCE;
        let Some(job) = self.job.as_ref().filter(is_shown) else { return };
        let name = job.source.name();
        let title = tr!(language, "Simulating {name}", "正在模拟 {name}");
        let dialog = widgets::dialog(context, &title, 640.0, |ui| {
            widgets::progress_bar(ui, job.per_mille.load(Ordering::Relaxed) as f32 / 1000.0);
            job.purpose == Purpose::Open && cancel_ui(ui, language)
        });
        if dialog.inner {
            self.job = None;
        }
    }
}

fn cancel_ui(ui: &mut egui::Ui, language: Language) -> bool {
    ui.add_space(8.0);
    widgets::button(ui, language.pick("Cancel", "取消")).clicked()
        || ui.input(|input| input.key_pressed(egui::Key::Escape))
}

/// Carries out the departure that has been allowed, and asks for a reload after a save.
pub fn depart(
    mut loader: ResMut<Loader>,
    mut session: ResMut<Session>,
    mut exit: MessageWriter<AppExit>,
) {
    if loader.job.is_none()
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
            loader.job = Some(Job::start(loader.source.clone(), Purpose::Reload, None));
        }
        None => {}
    }
}

/// Puts a story that has loaded on stage. A failure keeps the one that is there.
pub fn arrive(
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
                if !mode.is_presenting || session.playhead().is_looping {
                    session.command(Command::TogglePlay);
                }
            }
        }
        Err(problem) if purpose == Purpose::Reload => {
            // The fault may lie in a file that this save was the first to include.
            if let Some((file, _)) = &problem.place {
                loader.watcher.files().also_watch(Path::new(&file.name));
            }
            let heading = tr!(
                language,
                "{name} has an error, so this is its last good version",
                "{name} 有错误，当前显示的是上一个正确的版本"
            );
            controls.notices.report(heading, &problem);
        }
        Err(problem) => {
            controls
                .notices
                .report(tr!(language, "Cannot open {name}", "无法打开 {name}"), &problem);
        }
    }
}

//! The bundled stories and the sandbox, each offered with a picture of its own.

use std::{path::Path, sync::Arc};
use yarnscope_film::story::hold_s;

use bevy_egui::egui::{self, Ui};
use yarnscope_core::scene::{Scene, Text};
use yarnscope_film::{frame::Look, story::Story};
use yarnscope_host::{bundled, jobs::Job};
use yarnscope_operator::load;

use super::{
    Departure, Session,
    widgets::{Showing, StageImages},
};

pub const WIDTH: f32 = 600.0;
const GAP: f32 = 14.0;

#[derive(Default)]
pub struct Gallery {
    /// A published story, which comes before the bundled ones.
    pub own_story: Option<String>,
    entries: Vec<Entry>,
}

struct Entry {
    name: String,
    title: Option<Text>,
    /// Until it is simulated, which begins when the entry comes into sight.
    scene: Option<Scene>,
    job: Option<Job<Story>>,
    /// The story, and the index of the beat that stands for it.
    cover: Option<(Arc<Story>, usize)>,
}

impl Gallery {
    /// True when one is chosen.
    pub fn ui(&mut self, ui: &mut Ui, session: &mut Session, images: &mut StageImages) -> bool {
        if self.entries.is_empty() {
            let bundled = names().filter(|name| Some(*name) != self.own_story.as_deref());
            let all = self.own_story.iter().cloned().chain(bundled.map(String::from));
            self.entries = all.map(Entry::new).collect();
        }
        let look = Look { has_captions: false, ..session.look() };
        let mut is_chosen = false;
        let mut is_busy = self.entries.iter().any(|entry| entry.job.is_some());
        egui::ScrollArea::vertical().id_salt("gallery").auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing = egui::vec2(GAP, 6.0);
            let width = (ui.available_width() - 2.0 * GAP) / 2.0;
            ui.horizontal_wrapped(|ui| {
                for entry in &mut self.entries {
                    let is_current = entry.name == session.script().scene.name;
                    let title =
                        entry.title.as_ref().map_or(&*entry.name, |it| it.get(look.language));
                    let button = images.thumbnail(ui, width, entry.cover(look), title, is_current);
                    // One at a time, so that the story on stage keeps moving.
                    if !is_busy && ui.is_rect_visible(button.rect) {
                        is_busy = entry.simulate();
                    }
                    if entry.take_story() {
                        ui.ctx().request_repaint();
                    }
                    if button.clicked() {
                        session.depart(Departure::Open(entry.name.clone().into()));
                        is_chosen = true;
                    }
                }
            });
        });
        is_chosen
    }
}

/// In listing order, but with the sandbox beside the first story, where it is never scrolled away.
fn names() -> impl Iterator<Item = &'static str> {
    let others = bundled::names().skip(1).filter(|name| *name != "sandbox");
    [bundled::first(), "sandbox"].into_iter().chain(others)
}

impl Entry {
    fn new(name: String) -> Self {
        let scene = load::open(Path::new(&name)).ok();
        let title = scene.as_ref().and_then(|scene| scene.title.clone());
        Self { name, title, scene, job: None, cover: None }
    }

    /// Whether this has begun the work.
    fn simulate(&mut self) -> bool {
        let Some(scene) = self.scene.take() else { return false };
        let play = async move |_: &_| Story::play_with_progress(scene, &mut |_| {}).await;
        self.job = Some(Job::start(play));
        true
    }

    /// Whether the work has just ended.
    fn take_story(&mut self) -> bool {
        let Some(outcome) = self.job.as_mut().and_then(Job::outcome) else { return false };
        self.job = None;
        self.cover = outcome.ok().map(|story| {
            let beat = story.cover_beat();
            (Arc::new(story), beat)
        });
        true
    }

    fn cover(&self, look: Look) -> Option<Showing> {
        let (story, beat) = self.cover.as_ref()?;
        Some(Showing::new(story, hold_s(&story.timeline(look.language).beats[*beat]), look))
    }
}

//! A scene, simulated and paced: what is on stage at each playing time.
//!
//! `events` groups a trace's entries, `director` turns them into cues and beats, and one of
//! `script` (the author's steps), `narration` (generated captions) or `fork` supplies the words.

mod cover;
mod direction;
mod director;
mod events;
mod facts;
mod figure;
mod fork;
mod library;
mod names;
mod narration;
mod passage;
mod script;
mod seek;
mod shared;
#[cfg(test)]
mod tests;
mod timeline;
mod voicing;
mod words;

use std::sync::Arc;

pub use direction::*;
pub use figure::*;
pub use shared::*;
pub use timeline::*;
use yarnscope_core::{
    error::{Problem, Result},
    scene::{Run, Scene},
    sim,
    trace::Trace,
    work,
};
use yarnscope_words::Language;

use self::passage::Passage;

/// One for each language, in the order of `Language::ALL`.
type ByLanguage<T> = [T; Language::COUNT];

#[derive(Clone, Debug)]
pub struct Story {
    pub scene: Scene,
    /// One for each of the scene's runs.
    pub traces: Vec<Arc<Trace>>,
    /// One for each of the scene's runs.
    passages: Vec<Arc<Passage>>,
    timelines: ByLanguage<Timeline>,
}

impl Story {
    pub fn play(scene: Scene) -> Result<Self> {
        work::finish(Self::play_with_progress(scene, &mut |_| {}))
    }

    pub async fn play_with_progress(scene: Scene, progress: &mut dyn FnMut(f32)) -> Result<Self> {
        let (story, problems) = Self::rehearse_as_job(scene, progress).await?;
        problems.into_iter().next().map_or(Ok(story), Err)
    }

    /// Plays on past faults in the telling, such as a false `Expect`, and returns them all.
    pub fn rehearse(scene: Scene, progress: &mut dyn FnMut(f32)) -> Result<(Self, Vec<Problem>)> {
        work::finish(Self::rehearse_as_job(scene, progress))
    }

    async fn rehearse_as_job(
        scene: Scene,
        progress: &mut dyn FnMut(f32),
    ) -> Result<(Self, Vec<Problem>)> {
        let count = scene.runs.len() as f32;
        let mut traces = Vec::new();
        for (index, run) in scene.runs.iter().enumerate() {
            let mut report = |fraction| progress((index as f32 + fraction) / count);
            traces.push(Arc::new(sim::simulate_with_progress(run, &mut report).await?));
        }
        let mut problems = Vec::new();
        let mut library = library::Library::of(&scene, &mut problems);
        let passages: Vec<_> = (0..traces.len())
            .map(|run| Arc::new(script::tell(&scene, &traces, run, &mut library, &mut problems)))
            .collect();
        if passages.iter().all(|passage| passage.beats.is_empty()) {
            let problem = Problem::new(say!("story-nothing-show", name = scene.name));
            return Err(problem.help(said!("story-give-card-run")));
        }
        Ok((Self::of(scene, traces, passages), problems))
    }

    fn of(scene: Scene, traces: Vec<Arc<Trace>>, passages: Vec<Arc<Passage>>) -> Self {
        let timelines = Language::ALL.map(|language| passage::join(&passages, language));
        Self { scene, traces, passages, timelines }
    }

    /// Every language has the same cues and beats; only the words and the holds differ.
    pub fn timeline(&self, language: Language) -> &Timeline {
        &self.timelines[language as usize]
    }

    /// This story with one run replaced and only that run simulated again. Its shots are labelled
    /// as a fork, and captions that may now be false give way to generated ones. With
    /// `beside_original`, the script's version of the run is shown next to it.
    pub async fn fork(&self, run: usize, replacement: Run, beside_original: bool) -> Result<Self> {
        let trace = Arc::new(sim::simulate_with_progress(&replacement, &mut |_| {}).await?);
        let (mut scene, mut traces) = (self.scene.clone(), self.traces.clone());
        let mut passages = self.passages.clone();
        let original = passages[run].original.as_ref().unwrap_or(&passages[run]);
        passages[run] = Arc::new(fork::tell(&scene, run, &trace, original, beside_original));
        scene.runs[run] = replacement;
        traces[run] = trace;
        Ok(Self::of(scene, traces, passages))
    }
}

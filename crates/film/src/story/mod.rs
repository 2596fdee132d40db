//! A scene, simulated and paced: what is on stage at each playing time.
//!
//! `events` groups a trace's entries, `director` turns them into cues and beats, and
//! `script` (the author's steps) or `narration` (generated captions) supplies the words.
//! `caption` ties those to moves and things, and `timing` starts each move on its word.

mod caption;
mod cast;
mod cover;
mod delivery;
mod direction;
mod director;
mod events;
mod facts;
mod figure;

mod library;
mod moves;
mod names;
mod narration;
mod passage;
mod playhead;
mod plot;
mod reading;
mod screening;
mod script;
mod seek;
#[cfg(feature = "authoring")]
mod shared;
mod shown;
mod target;
#[cfg(test)]
mod tests;
mod timeline;
mod timing;

mod words;

use std::sync::Arc;

pub use cast::{Ink, Inks, QUEUE_COLOURS, USER_COLOURS};
pub use delivery::*;
pub use direction::*;
pub use figure::*;
pub use moves::Move;
pub use playhead::*;
pub use plot::*;
pub use screening::Screening;
#[cfg(feature = "authoring")]
pub use shared::*;
pub use shown::shown_runs;
pub use target::*;
pub use timeline::*;
pub use words::plain;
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
    cast: cast::Cast,
    library: library::Library,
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
        let mut cast = cast::Cast::of(&scene, &traces, &mut problems);
        // A run that nobody sees takes no colour from those that they do.
        shown_runs(&scene).into_iter().for_each(|run| _ = cast.admit(&traces[run]));
        library.inks = traces.iter().map(|trace| cast.admit(trace)).collect();
        library.users = cast.users();
        if let Some(code) =
            scene.branding.language.as_ref().filter(|code| Language::of(code).is_none())
        {
            problems.push(
                scene.at_field("language", names::unknown("language", code, Language::CODES)),
            );
        }
        let passages: Vec<_> = (0..traces.len())
            .map(|run| {
                Arc::new(script::tell(&scene, &traces, run, &mut library, None, &mut problems))
            })
            .collect();
        if passages.iter().all(|passage| passage.beats.is_empty()) {
            let problem = Problem::new(say!("story-nothing-show", name = scene.name));
            return Err(problem.help(said!("story-give-card-run")));
        }
        Ok((Self::of(scene, traces, passages, cast, library), problems))
    }

    fn of(
        scene: Scene,
        traces: Vec<Arc<Trace>>,
        passages: Vec<Arc<Passage>>,
        cast: cast::Cast,
        library: library::Library,
    ) -> Self {
        let timelines = Language::ALL.map(|language| passage::join(&passages, language, None));
        Self { scene, traces, passages, cast, library, timelines }
    }

    /// This story with one language timed by a voice, which has a delivery for each beat that it
    /// says. Any other beat keeps its reading time.
    pub fn voiced(&self, language: Language, deliveries: &[Option<Delivery>]) -> Self {
        let mut story = self.clone();
        story.timelines[language as usize] =
            passage::join(&self.passages, language, Some(deliveries));
        story
    }

    /// The language that its words are in, if they are in only one: the one that the scene names, or
    /// Chinese where most captions are.
    pub fn own_language(&self) -> Option<Language> {
        if let Some(code) = &self.scene.branding.language {
            return Language::of(code);
        }
        let beats = self.timeline(Language::En).beats.iter().filter(|beat| beat.step.is_some());
        let (chinese, other): (Vec<_>, Vec<_>) =
            beats.partition(|beat| words::is_chinese(&beat.caption));
        (chinese.len() > other.len()).then_some(Language::Zh)
    }

    /// Every language has the same cues and beats; only the words and the holds differ.
    pub fn timeline(&self, language: Language) -> &Timeline {
        &self.timelines[language as usize]
    }

    /// The telling decisions of a run, each as a bet on whether it is a grant. `None` if it has none.
    pub fn quiz(&self, run: usize) -> Option<Self> {
        let told = |(index, passage): (usize, &Arc<Passage>)| {
            let mut director =
                director::Director::new(index, &passage.trace, passage.inks.clone(), &[]);
            if index == run {
                director.direct(|to, _| {
                    (to.brand, to.is_fork) =
                        (self.library.brand.clone(), passage.original.is_some())
                });
                director.quiz();
            }
            Arc::new(director.finish(None))
        };
        let passages = Vec::from_iter(self.passages.iter().enumerate().map(told));
        let has_any = !passages[run].beats.is_empty();
        has_any.then(|| {
            Self::of(
                self.scene.clone(),
                self.traces.clone(),
                passages,
                self.cast.clone(),
                self.library.clone(),
            )
        })
    }

    /// This story with one run replaced and only that run simulated again. Its shots are labelled
    /// as a fork, and captions that may now be false give way to generated ones. A trace of
    /// the script's run may stand `beside` it.
    pub async fn fork(
        &self,
        run: usize,
        replacement: Run,
        beside: Option<&Arc<Trace>>,
    ) -> Result<Self> {
        let trace = Arc::new(sim::simulate_with_progress(&replacement, &mut |_| {}).await?);
        let (mut scene, mut traces) = (self.scene.clone(), self.traces.clone());
        let (mut passages, mut cast, mut library) =
            (self.passages.clone(), self.cast.clone(), self.library.clone());
        let original = self.passages[run].original.as_ref().unwrap_or(&self.passages[run]);
        library.inks[run] = cast.admit(&trace);
        (scene.runs[run], traces[run]) = (replacement, trace);
        let what_if = script::WhatIf { original, beside, has_failed: false, is_off_course: false };
        passages[run] = Arc::new(script::tell(
            &scene,
            &traces,
            run,
            &mut library,
            Some(what_if),
            &mut Vec::new(),
        ));
        Ok(Self::of(scene, traces, passages, cast, library))
    }
}

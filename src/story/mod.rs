//! A scene, simulated and paced: what is on stage at each playing time.

mod direction;
mod timeline;

use std::sync::Arc;

pub use direction::*;
pub use timeline::*;

use crate::{
    error::Result,
    language::Language,
    scene::{Run, Scene},
    trace::Trace,
};

#[derive(Clone, Debug)]
pub struct Story {
    pub scene: Scene,
    /// One for each of the scene's runs.
    pub traces: Vec<Arc<Trace>>,
}

impl Story {
    pub fn play(scene: Scene) -> Result<Self> {
        Self::play_with_progress(scene, &mut |_| {})
    }

    pub fn play_with_progress(_scene: Scene, _progress: &mut dyn FnMut(f32)) -> Result<Self> {
        todo!()
    }

    /// Every language has the same cues and beats; only the words and the holds differ.
    pub fn timeline(&self, _language: Language) -> &Timeline {
        todo!()
    }

    /// This story with one run replaced and only that run simulated again. Its shots are labelled
    /// as a fork, and captions that may now be false give way to generated ones. With
    /// `beside_original`, the run that it replaces is shown next to it.
    pub fn fork(&self, _run: usize, _replacement: Run, _beside_original: bool) -> Result<Self> {
        todo!()
    }
}

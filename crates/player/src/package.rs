//! A story as a page holds it, with the heavy work done.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};
use yarnscope_core::{
    error::{Problem, Result},
    scene::{Document, Folder, Run, Scene, Shelf},
    sim,
    source::Source,
};
use yarnscope_film::story::{Colourings, Delivery, Story, with_colourings};
use yarnscope_words::Language;

/// The page stands still while it simulates, so a link may ask for no more than a few seconds of that.
const MOST_WORK_FOR_A_LINK: u64 = 50_000_000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Package {
    pub name: String,
    /// RON, which names only `texts` and `images`.
    pub scene: String,
    pub texts: BTreeMap<String, String>,
    /// A frame names an image by its index here.
    pub images: Vec<PackedImage>,
    pub colourings: Colourings,
    pub voice: Option<Voice>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PackedImage {
    pub name: String,
    pub aspect: f32,
    /// A `data:` address.
    pub url: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Voice {
    pub language: String,
    /// For each beat.
    pub deliveries: Vec<Option<Delivery>>,
}

/// A package that has been simulated. Several figures may share one.
pub struct Loaded {
    pub story: Arc<Story>,
    pub colourings: Colourings,
}

impl Shelf for Package {
    fn bytes(&self, _: &Folder, name: &str, _: usize) -> Result<Vec<u8>> {
        let text = self.texts.get(name).map(|text| text.clone().into_bytes());
        text.ok_or_else(|| Problem::new(say!("shelf-scene-must-stand", name)))
    }

    fn prepared_image(&self, name: &str) -> Option<(u64, f32)> {
        self.images
            .iter()
            .zip(0..)
            .find(|(image, _)| image.name == name)
            .map(|(image, index)| (index, image.aspect))
    }
}

impl Package {
    /// One that `is_from_link` is held to a limit.
    pub fn load(mut self, is_from_link: bool) -> Result<Loaded> {
        let source = Source::new(&self.name, std::mem::take(&mut self.scene));
        let (known, voice) = (std::mem::take(&mut self.colourings), self.voice.take());
        self.images.iter_mut().for_each(|image| image.url = String::new());
        let scene = Scene::load(&Document::of_file(source), Box::leak(Box::new(self)), None)?;
        if is_from_link {
            refuse_costly(scene.runs.iter())?;
        }
        let (story, colourings) = with_colourings(known, || Story::play(scene));
        let story = match voice {
            Some(voice) => {
                story?.voiced(Language::of(&voice.language).unwrap_or_default(), &voice.deliveries)
            }
            None => story?,
        };
        Ok(Loaded { story: Arc::new(story), colourings })
    }
}

pub(crate) fn refuse_costly<'a>(runs: impl Iterator<Item = &'a Run>) -> Result<()> {
    let mut work_left = MOST_WORK_FOR_A_LINK;
    for run in runs {
        match sim::simulate_within(run, work_left)? {
            (trace, true) => work_left -= trace.cost(),
            _ => return Err(Problem::new(said!("viewer-too-costly"))),
        }
    }
    Ok(())
}

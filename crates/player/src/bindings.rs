//! What the page may call. Anything with parts is JSON, and an error is a sentence.

use std::{cell::RefCell, rc::Rc};

use serde::{Deserialize, de::DeserializeOwned};
use wasm_bindgen::prelude::wasm_bindgen;
use yarnscope_core::{
    error::Problem, scene::Scene, sim, trace::Snapshots, vocabulary::capitalised,
};
use yarnscope_film::{
    frame::{self, Aspect, Face, Look, Theme},
    story::hold_s,
};
use yarnscope_lab::link::{self, Link};
use yarnscope_words::Language;

use crate::{Canvas, Loaded, Package, Viewer};

thread_local! {
    static CANVAS: RefCell<Canvas> = RefCell::default();
}

fn sentence(problem: Problem) -> String {
    let stop = said!("mark-stop").trim_end();
    let parts = [Some(problem.message), problem.help].into_iter().flatten();
    Vec::from_iter(
        parts.map(|part| capitalised(&part) + if part.ends_with(['?', '？']) { "" } else { stop }),
    )
    .join(" ")
}

fn parsed<T: DeserializeOwned>(json: &str) -> Result<T, String> {
    serde_json::from_str(json).map_err(|cause| cause.to_string())
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Dress {
    language: String,
    is_light: bool,
    reduces_motion: bool,
    width_px: f32,
    /// Only where the picture fills the screen, with its title and its caption.
    height_px: Option<f32>,
}

impl Dress {
    fn look(&self) -> Look {
        Look {
            language: Language::of(&self.language).unwrap_or_default(),
            theme: if self.is_light { Theme::Light } else { Theme::Dark },
            aspect: self.height_px.map_or(Aspect::in_page(self.width_px), |height_px| {
                Aspect::of([self.width_px as u32, height_px as u32])
            }),
            has_captions: true,
        }
    }
}

#[wasm_bindgen(js_name = useLanguage)]
pub fn use_language(code: &str) {
    Language::of(code).unwrap_or_default().make_the_readers();
}

/// `face` is an index among all faces.
#[wasm_bindgen(js_name = useFont)]
pub fn use_font(face: usize, bytes: Vec<u8>) {
    Face::all().nth(face).inspect(|face| face.hand_in(bytes.leak()));
    CANVAS.take();
}

/// What `yarnscope trace` prints for a scene's first run.
#[wasm_bindgen]
pub fn trace(scene: &str) -> Result<String, String> {
    let (scene, mut lines) = (Scene::parse("scene", scene).map_err(sentence)?, Vec::new());
    let write = sim::simulate_for_lines(&scene.runs[0], Snapshots::Whole).map_err(sentence)?;
    write(&mut lines).map_err(|cause| cause.to_string())?;
    Ok(String::from_utf8_lossy(&lines).into())
}

#[wasm_bindgen(js_name = Story)]
pub struct StoryHandle(Rc<Loaded>);

#[wasm_bindgen(js_class = Story)]
impl StoryHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(package: &str) -> Result<Self, String> {
        parsed::<Package>(package)?.load(false).map(|loaded| Self(loaded.into())).map_err(sentence)
    }

    /// From a link's `scene`.
    pub fn linked(packed: &str) -> Result<Self, String> {
        let package = link::unpack("scene", packed).map(|scene| Package {
            name: "scene".into(),
            scene,
            ..Package::default()
        });
        package.and_then(|it| it.load(true)).map(|loaded| Self(loaded.into())).map_err(sentence)
    }
}

#[wasm_bindgen(js_name = Viewer)]
pub struct ViewerHandle(Viewer);

#[wasm_bindgen(js_class = Viewer)]
impl ViewerHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(story: &StoryHandle, setup: &str, dress: &str) -> Result<Self, String> {
        Viewer::new(story.0.clone(), parsed(setup)?, parsed::<Dress>(dress)?.look())
            .map(Self)
            .map_err(sentence)
    }

    pub fn dress(&mut self, dress: &str) -> Result<(), String> {
        parsed(dress).map(|dress: Dress| self.0.dress(dress.look(), dress.reduces_motion))
    }

    pub fn act(&mut self, act: &str) -> Result<(), String> {
        self.0.act(parsed(act)?).map_err(sentence)
    }

    pub fn advance(&mut self, elapsed_s: f64) {
        self.0.advance(elapsed_s);
    }

    pub fn follow(&mut self, link: &str) -> Result<(), String> {
        let link: Link = parsed(link)?;
        link.look(self.0.look).and_then(|_| self.0.follow(&link)).map_err(sentence)
    }

    pub fn link(&self) -> String {
        serde_json::json!(self.0.link()).to_string()
    }

    pub fn outline(&self) -> String {
        self.0.outline().to_string()
    }

    pub fn state(&self) -> String {
        self.0.state().to_string()
    }

    pub fn drawing(&self) -> String {
        CANVAS.with_borrow_mut(|canvas| canvas.drawing(&self.0.frame(), self.0.window()))
    }

    /// Of where the next click will hold, for the speaker.
    #[wasm_bindgen(js_name = nextDrawing)]
    pub fn next_drawing(&self) -> Option<String> {
        let (screening, timeline) = (&self.0.screening, self.0.screening.timeline());
        let beat = &timeline.beats[screening.playhead.next_beat_to_play(timeline)?];
        let frame = frame::frame(screening.story(), hold_s(beat), self.0.look);
        Some(CANVAS.with_borrow_mut(|canvas| canvas.drawing(&frame, self.0.window())))
    }
}

//! The window in a page: what the page may call, and what only a browser has.
//!
//! `crate::page` is the way out, and `inbox` the way in.

mod fonts;
mod inbox;
mod opening;
mod report;
mod voice;
mod wish;

use std::{cell::RefCell, path::Path, sync::Mutex, time::Duration};

use bevy::{
    prelude::*,
    winit::{EventLoopProxy, WinitUserEvent},
};
use bevy_egui::egui::{Context, Ui};
use wasm_bindgen::prelude::wasm_bindgen;
use yarnscope_core::{
    error::Problem,
    scene::{Run, Scene},
    sim,
    trace::Snapshots,
};
use yarnscope_host::{
    files,
    jobs::{Job, Reply},
};
use yarnscope_words::Language;

use super::{Session, alarm::Alarm, explainer, notices::Notices, widgets};
use crate::page;

thread_local! {
    static EVENT_LOOP: RefCell<Option<EventLoopProxy<WinitUserEvent>>> = const { RefCell::new(None) };
}

/// For the explanation that a worker is busy with.
static AWAITED: Mutex<Option<Reply<String>>> = Mutex::new(None);

/// Opens the window on the page's canvas. `settings` is JSON.
#[wasm_bindgen]
pub fn start(settings: &str) {
    std::panic::set_hook(Box::new(|panic| page::fail(&panic.to_string())));
    crate::assets::hand_in();
    yarnscope_core::error::on_print(|problem| page::warn(&problem.to_string()));
    yarnscope_film::frame::on_missing_chinese(page::fetch_chinese_fonts);
    if let Err(problem) = opening::open(settings) {
        page::fail(&problem.to_string());
    }
}

#[wasm_bindgen]
pub fn wake() {
    // This fails only once the app has ended.
    let _ =
        EVENT_LOOP.with_borrow(|it| it.as_ref().map(|it| it.send_event(WinitUserEvent::WakeUp)));
}

#[wasm_bindgen(js_name = keepFile)]
pub fn keep_file(name: &str, bytes: Vec<u8>) {
    files::keep(Path::new(name), bytes);
}

/// For a worker to call, since the search for a fix has no pauses.
#[wasm_bindgen(js_name = explain)]
pub fn explain_here(run: &str, language: &str) -> String {
    let language = Language::of(language).unwrap_or_default();
    language.make_the_readers();
    let report = Run::from_full_ron(run).and_then(|run| explainer::report_on(&run, language));
    report.unwrap_or_else(|problem| problem.to_string())
}

/// What `yarnscope trace` prints for a scene's first run.
#[wasm_bindgen]
pub fn trace(scene: &str) -> Result<String, String> {
    let described = |problem: Problem| problem.to_string();
    let scene = Scene::parse("scene", scene).map_err(described)?;
    let mut lines = Vec::new();
    let write = sim::simulate_for_lines(&scene.runs[0], Snapshots::Whole).map_err(described)?;
    write(&mut lines).map_err(|cause| cause.to_string())?;
    String::from_utf8(lines).map_err(|cause| cause.to_string())
}

pub fn explain(run: Run, language: Language) -> Job<String> {
    let (job, reply) = Job::done_elsewhere();
    if let Ok(mut awaited) = AWAITED.lock() {
        *awaited = Some(reply);
    }
    page::explain(&run.to_full_ron(), language.code());
    job
}

/// The alarm's works, which are the page's.
#[derive(Clone)]
pub struct Timer;

impl Timer {
    pub fn new(event_loop: EventLoopProxy<WinitUserEvent>) -> Self {
        EVENT_LOOP.set(Some(event_loop));
        Self
    }

    pub fn wake_within(&self, delay: Duration) {
        page::wake_within(delay.as_secs_f64() * 1000.0);
    }
}

/// Where the desktop exports a video, a page exports a link.
#[derive(Default)]
pub struct Exporter {
    is_link_wanted: bool,
}

impl Exporter {
    pub fn open(&mut self) {
        self.is_link_wanted = true;
    }

    pub fn button_ui(&mut self, ui: &mut Ui, language: Language) {
        let hint = phrase!(language, "browser-link-exactly-ctrl");
        let button = widgets::button(ui, phrase!(language, "browser-copy-link"));
        self.is_link_wanted |= button.on_hover_text(hint).clicked();
    }

    /// The page says whether the link was copied, so there is nothing to draw.
    pub fn ui(&mut self, _: &Context, _: &Session, _: &mut Notices, _: &Alarm) {}
}

/// What this page is, as against what it shows just now.
#[derive(Resource)]
struct Tab {
    is_speaker: bool,
    /// The name of the story that `publish` put in the page.
    published: Option<String>,
    /// As the link gave them.
    sliders: Option<String>,
}

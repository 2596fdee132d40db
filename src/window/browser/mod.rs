//! The window in a page: what the page may call, and what only a browser has.
//!
//! `crate::page` is the way out, and `inbox` the way in.

mod fonts;
mod inbox;
mod opening;
mod report;
mod wish;

use std::{
    cell::RefCell,
    path::Path,
    sync::{Mutex, mpsc::Sender},
    time::Duration,
};

use bevy::{
    prelude::*,
    winit::{EventLoopProxy, WinitUserEvent},
};
use bevy_egui::egui::{Context, Ui};
use wasm_bindgen::prelude::wasm_bindgen;
use yarnscope_core::scene::{NodeGroup, Run};
use yarnscope_host::files;
use yarnscope_operator::config::ClusterOptions;
use yarnscope_words::Language;

use super::{
    Session,
    alarm::Alarm,
    explainer,
    explainer::{Subject, Update},
    notices::Notices,
    widgets,
};
use crate::page;

thread_local! {
    static EVENT_LOOP: RefCell<Option<EventLoopProxy<WinitUserEvent>>> = const { RefCell::new(None) };
}

/// For the explanation that a worker is busy with.
static AWAITED: Mutex<Option<Sender<Update>>> = Mutex::new(None);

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

/// What a worker is asked to explain: these files on these nodes, or else a run.
#[derive(Default, serde::Serialize, serde::Deserialize)]
struct Order {
    names: Vec<std::path::PathBuf>,
    nodes: Vec<NodeGroup>,
    run: String,
    language: String,
}

/// For a worker to call, since the search for a fix has no pauses. `order` is JSON.
#[wasm_bindgen(js_name = explain)]
pub fn explain_here(order: &str) -> Result<(), String> {
    let Order { names, nodes, run, language } =
        serde_json::from_str(order).map_err(|cause| cause.to_string())?;
    let language = Language::of(&language).unwrap_or_default();
    language.make_the_readers();
    let subject = match names.is_empty() {
        true => {
            Subject::Run(Run::from_full_ron(&run).map_err(|problem| problem.to_string())?.into())
        }
        false => Subject::Files(names, ClusterOptions::of(&nodes)),
    };
    explainer::answer(subject, language, &|update| {
        page::answer(&serde_json::json!(update).to_string())
    });
    Ok(())
}

pub fn explain(subject: Subject, language: Language, updates: Sender<Update>) {
    if let Ok(mut awaited) = AWAITED.lock() {
        *awaited = Some(updates);
    }
    let order = match subject {
        Subject::Files(names, cluster) => Order { names, nodes: cluster.nodes, ..Order::default() },
        Subject::Run(run) => Order { run: run.to_full_ron(), ..Order::default() },
    };
    page::explain(
        &serde_json::json!(Order { language: language.code().into(), ..order }).to_string(),
    );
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
    is_presenter_wanted: bool,
}

impl Exporter {
    pub fn open(&mut self) {
        self.is_link_wanted = true;
    }

    pub fn present(&mut self) {
        self.is_presenter_wanted = true;
    }

    pub fn button_ui(&mut self, ui: &mut Ui, language: Language) {
        let hint = phrase!(language, "browser-link-exactly-ctrl");
        let button = widgets::button(ui, phrase!(language, "page-copy-link"));
        self.is_link_wanted |= button.on_hover_text(hint).clicked();
    }

    /// The page says whether the link was copied, so there is nothing to draw.
    pub fn ui(&mut self, _: &Context, _: &Session, _: &mut Notices, _: &Alarm) {}
}

/// The name of the story that `publish` put in the page.
#[derive(Resource)]
struct Published(Option<String>);

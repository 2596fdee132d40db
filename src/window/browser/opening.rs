//! From the page's settings and its address to a running app.

use std::path::Path;

use bevy::{app::PanicHandlerPlugin, prelude::*, window::PrimaryWindow, winit::WinitPlugin};
use bevy_egui::EguiSchedule;
use serde::Deserialize;
use yarnscope_core::error::{Problem, Result};
use yarnscope_film::frame::{Look, Theme};
use yarnscope_host::{bundled, files};
use yarnscope_words::Language;

use super::{
    Tab, fonts, inbox, report,
    voice::{self, Voice},
    wish::{self, Wish},
};
use crate::{
    page,
    window::{
        Command, Launch, Presenting, Session, Source, WindowSystems, app, link,
        link::Link,
        mode::Mode,
        opening::Opening,
        screens::{Screens, SpeakerPass},
        view::Controls,
    },
};

const MOST_SLIDERS: usize = 12;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Settings {
    link: Link,
    /// The published story's file, which the page has already handed over, as it has `font`.
    story: Option<String>,
    font: Option<String>,
    voice: Option<Voice>,
    language: String,
    is_light: bool,
    reduces_motion: bool,
    /// The gallery would leave the stage too small to read.
    is_small: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum View {
    Stage,
    Laboratory,
    Gallery,
    Presenter,
    Speaker,
    Embedded,
}

const VIEWS: [(&str, View); 6] = [
    ("stage", View::Stage),
    ("lab", View::Laboratory),
    ("gallery", View::Gallery),
    ("present", View::Presenter),
    ("speaker", View::Speaker),
    ("embed", View::Embedded),
];

/// `usual`, but for what the link says.
pub fn look_of(link: &Link, usual: Look) -> Result<Look> {
    let languages = Language::ALL.map(|language| (language.code(), language));
    let themes = [("dark", Theme::Dark), ("light", Theme::Light)];
    Ok(Look {
        language: link::choice("lang", &link.lang, &languages)?.unwrap_or(usual.language),
        theme: link::choice("theme", &link.theme, &themes)?.unwrap_or(usual.theme),
        ..usual
    })
}

impl Settings {
    fn source(&self) -> Result<Source> {
        // A page has one story of its own, by whatever name a link knows it.
        let is_other = |name: &&String| {
            self.story.is_none() || !name.ends_with(".ron") || name.starts_with("dropped/")
        };
        let named = self.link.story.as_ref().filter(is_other).or(self.story.as_ref());
        let Some(packed) = &self.link.scene else {
            return Ok(Source::Scene(
                named.map_or(bundled::first(), String::as_str).into(),
                Default::default(),
            ));
        };
        // Under a name of its own, so that it can pass for no story that the page has.
        let name = self.link.story.as_ref().and_then(|name| Path::new(name).file_stem());
        let name = name.map_or("scene".into(), |stem| stem.to_string_lossy());
        let path = format!("linked/{}.ron", name.chars().take(80).collect::<String>());
        files::keep(Path::new(&path), link::unpack("scene", packed)?.into_bytes());
        Ok(Source::Scene(path.into(), Default::default()))
    }

    fn view(&self) -> Result<View> {
        let has_story = self.link.story.is_some() || self.link.scene.is_some();
        let usual = if has_story || self.story.is_some() || self.is_small {
            View::Stage
        } else {
            View::Gallery
        };
        Ok(link::choice("view", &self.link.view, &VIEWS)?.unwrap_or(usual))
    }

    fn look(&self) -> Result<Look> {
        let language = Language::of(&self.language).unwrap_or_default();
        let theme = if self.is_light { Theme::Light } else { Theme::Dark };
        look_of(
            &self.link,
            Look { language, theme, aspect: Default::default(), has_captions: true },
        )
    }
}

pub fn open(settings: &str) -> Result<()> {
    let settings: Settings =
        serde_json::from_str(settings).map_err(|cause| Problem::new(cause.to_string()))?;
    Language::of(&settings.language).unwrap_or_default().make_the_readers();
    settings.font.iter().try_for_each(|name| crate::assets::use_extra_font(Path::new(name)))?;
    let (source, view, look) = (settings.source()?, settings.view()?, settings.look()?);
    let scene = source.read()?;
    let presenting = matches!(view, View::Presenter | View::Speaker).then_some(Presenting {
        beat: None,
        is_looping: false,
        has_speaker_window: false,
    });

    let mut app = App::new();
    let engine = app::engine(Some(canvas(view))).disable::<PanicHandlerPlugin>();
    app.add_plugins(engine.enable::<WinitPlugin>());
    let mut windows = app.world_mut().query_filtered::<Entity, With<PrimaryWindow>>();
    let window = windows.single(app.world()).expect("the engine has just made it");
    let offers_gallery = view == View::Gallery;
    Launch { source, look, is_language_open: false, size: None, presenting, offers_gallery }
        .install(&mut app, scene, window);
    arrange(app.world_mut(), view, &settings);

    let Settings { link, story, voice, reduces_motion, .. } = settings;
    // A browser makes no sound before it is clicked.
    let may_play = !reduces_motion && voice.is_none();
    let settle_in = move |mut session: ResMut<Session>| {
        session.reduces_motion = reduces_motion;
        session.is_panel_open = matches!(view, View::Laboratory | View::Embedded);
        if !may_play {
            session.command(Command::Pause);
        }
    };
    let hear = (
        settle_in.run_if(resource_added::<Session>),
        inbox::hear,
        voice::time_story,
        wish::grant,
        fonts::follow,
    );
    if let Some(voice) = voice {
        app.insert_resource(voice);
    }
    let is_speaker = view == View::Speaker;
    app.insert_resource(Tab { is_speaker, published: story, sliders: link.sliders.clone() })
        .insert_resource(Wish::new(link, None))
        .add_systems(Update, hear.chain().in_set(WindowSystems::Host))
        .add_systems(Last, (report::report.in_set(WindowSystems::Rest), report_failure))
        .run();
    Ok(())
}

fn canvas(view: View) -> Window {
    Window {
        canvas: Some("#stage".into()),
        fit_canvas_to_parent: true,
        // The page decides which keys are the browser's.
        prevent_default_event_handling: false,
        // Taking the keyboard would scroll a reader's article to the frame.
        focused: view != View::Embedded,
        resize_constraints: WindowResizeConstraints {
            min_width: 1.0,
            min_height: 1.0,
            ..default()
        },
        ..default()
    }
}

fn arrange(world: &mut World, view: View, settings: &Settings) {
    let mut mode = world.resource_mut::<Mode>();
    // Only a click or a key may ask for it.
    mode.is_full_screen = false;
    mode.is_embedded = view == View::Embedded;
    mode.has_speaker_window = view == View::Speaker;
    let mut controls = world.resource_mut::<Controls>();
    let names = settings.link.sliders.iter().flat_map(|names| names.split(','));
    controls.sliders = names.map(|name| name.trim().into()).take(MOST_SLIDERS).collect();
    controls.gallery.own_story.clone_from(&settings.story);
    if view == View::Speaker {
        let mut screens = world.resource_mut::<Screens>();
        let screen = screens.stage;
        screens.speaker = Some(screen);
        world.entity_mut(screen.camera).insert(EguiSchedule::new(SpeakerPass));
    }
}

fn report_failure(opening: Res<Opening>) {
    opening.failure.get().inspect(|problem| page::fail(&problem.to_string()));
}

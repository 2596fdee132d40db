//! From the page's settings and its address to a running app.

use std::path::Path;

use bevy::{app::PanicHandlerPlugin, prelude::*, window::PrimaryWindow, winit::WinitPlugin};
use serde::Deserialize;
use yarnscope_core::error::{Problem, Result};
use yarnscope_film::frame::{Look, Theme};
use yarnscope_host::{bundled, files};
use yarnscope_lab::link::{self, Link};
use yarnscope_words::Language;

use super::{
    Published, fonts, inbox, report,
    wish::{self, Wish},
};
use crate::{
    page,
    window::{
        Command, Launch, Session, Source, WindowSystems, app, opening::Opening, view::Controls,
    },
};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Settings {
    link: Link,
    /// The published story's file, which the page has already handed over, as it has `font`.
    story: Option<String>,
    font: Option<String>,

    language: String,
    is_light: bool,
    reduces_motion: bool,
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

    fn look(&self) -> Result<Look> {
        let language = Language::of(&self.language).unwrap_or_default();
        let theme = if self.is_light { Theme::Light } else { Theme::Dark };
        self.link.look(Look { language, theme, aspect: Default::default(), has_captions: true })
    }
}

pub fn open(settings: &str) -> Result<()> {
    let settings: Settings =
        serde_json::from_str(settings).map_err(|cause| Problem::new(cause.to_string()))?;
    Language::of(&settings.language).unwrap_or_default().make_the_readers();
    settings.font.iter().try_for_each(|name| crate::assets::use_extra_font(Path::new(name)))?;
    let (source, look) = (settings.source()?, settings.look()?);
    let scene = source.read()?;
    let canvas = Window {
        canvas: Some("#lab-canvas".into()),
        fit_canvas_to_parent: true,
        // The page decides which keys are the browser's.
        prevent_default_event_handling: false,
        resize_constraints: WindowResizeConstraints {
            min_width: 1.0,
            min_height: 1.0,
            ..default()
        },
        ..default()
    };
    let mut app = App::new();
    app.add_plugins(
        app::engine(Some(canvas)).disable::<PanicHandlerPlugin>().enable::<WinitPlugin>(),
    );
    let mut windows = app.world_mut().query_filtered::<Entity, With<PrimaryWindow>>();
    let window = windows.single(app.world()).expect("the engine has just made it");
    Launch {
        source,
        look,
        is_language_open: false,
        size: None,
        presenting: None,
        offers_gallery: false,
    }
    .install(&mut app, scene, window);
    let Settings { link, story, reduces_motion, .. } = settings;
    app.world_mut().resource_mut::<Controls>().gallery.own_story.clone_from(&story);
    let settle_in = move |mut session: ResMut<Session>| {
        session.reduces_motion = reduces_motion;
        if reduces_motion {
            session.command(Command::Pause);
        }
    };
    let hear =
        (settle_in.run_if(resource_added::<Session>), inbox::hear, wish::grant, fonts::follow);
    app.insert_resource(Published(story))
        .insert_resource(Wish::new(link))
        .add_systems(Update, hear.chain().in_set(WindowSystems::Host))
        .add_systems(Last, (report::report.in_set(WindowSystems::Rest), report_failure))
        .run();
    Ok(())
}

fn report_failure(opening: Res<Opening>) {
    opening.failure.get().inspect(|problem| page::fail(&problem.to_string()));
}

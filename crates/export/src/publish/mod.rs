//! Stories and articles as web pages: one file, or a folder to serve.

mod fonts;
mod html;
mod output;
mod package;

use std::{io::Read, rc::Rc};

use flate2::{Compression, bufread::GzEncoder};
use serde_json::{Value, json};
use yarnscope_core::{error::Result, scene::Scene};
use yarnscope_film::{
    frame::{self, Aspect, Face, Look, Theme},
    story::{Delivery, Story},
};
use yarnscope_host::output::Written;
use yarnscope_player::{Package, Setup, Voice};
use yarnscope_words::Language;

use self::html::Page;
pub use self::output::Destination;
pub(crate) use self::package::package_of;
use crate::{
    article::{Article, Figure, screen_html},
    svg::{self, Definitions},
};

/// The shape that chat and social sites show with a link.
const PREVIEW_SIZE_PX: [u32; 2] = [1200, 630];

/// WebAssembly, and the script that starts it.
pub struct Program {
    /// Compressed with gzip.
    pub wasm: Vec<u8>,
    pub script: String,
    /// The licences of all that is in it.
    pub notices: String,
}

/// What a page is made of.
pub struct Kit {
    /// HTML, with a `{{name}}` for each part.
    pub template: &'static str,
    pub style: &'static str,
    pub player: Program,
    pub laboratory: Option<Program>,
}

/// One page's text.
pub struct Essay {
    /// Of the page, such as `capacity.zh.html`. The first is the site's index, whatever its name.
    pub file_name: String,
    pub article: Article,
}

#[derive(Default)]
pub struct Publication {
    /// The story that the page opens on.
    pub own: Option<Story>,
    /// Those that a link or the gallery can open.
    pub others: Vec<Scene>,
    pub essays: Vec<Essay>,
    /// Of the title and the first picture.
    pub language: Language,
    /// The page starts in this language, and this theme, whatever its reader prefers.
    pub fixes_language: bool,
    pub theme: Option<Theme>,
    pub has_notes: bool,
    /// In `language`, for each of the own story's beats: its timing, and the MP3.
    pub speech: Option<Vec<Option<(Delivery, Vec<u8>)>>>,
    /// Where the site will be served, for the picture of a shared link.
    pub url: Option<String>,
}

/// The files that the pages read, by the names under which they ask for them.
#[derive(Default)]
struct Assets(Vec<(String, Vec<u8>)>);

impl Assets {
    /// The page unpacks it, so a server need not know how to compress. Gives its name, or its twin's.
    fn pack(&mut self, name: &str, bytes: &[u8]) -> String {
        let mut packed = Vec::new();
        GzEncoder::new(bytes, Compression::best())
            .read_to_end(&mut packed)
            .expect("memory can be read");
        match self.0.iter().find(|known| known.1 == packed) {
            Some((twin, _)) => twin.clone(),
            None => self.0.push_mut((format!("{name}.gz"), packed)).0.clone(),
        }
    }

    fn add_story(&mut self, package: &Package) -> String {
        self.pack(&format!("story-{}.json", self.0.len()), json!(package).to_string().as_bytes())
    }
}

impl Publication {
    pub fn write(mut self, kit: &Kit, destination: &Destination) -> Result<Written> {
        let mut assets = Assets(vec![("player.wasm.gz".into(), kit.player.wasm.clone())]);
        let (speech, language) = (self.speech.take(), self.language);
        let deliveries = speech
            .as_ref()
            .map(|speech| speech.iter().map(|clip| Some(clip.as_ref()?.0.clone())).collect());
        let mut voice =
            deliveries.map(|deliveries| Voice { language: language.code().into(), deliveries });
        let has_voice = voice.is_some();
        for (beat, clip) in speech.into_iter().flatten().enumerate() {
            assets.0.extend(clip.map(|(_, bytes)| (format!("voice-{beat}.mp3"), bytes)));
        }
        let whole = |scene| {
            let (package, loaded) = package_of(scene, self.has_notes, voice.take())?;
            Ok(Figure {
                package,
                loaded: Rc::new(loaded),
                setup: Setup::default(),
                caption: String::new(),
                place: None,
            })
        };
        let stories = self
            .own
            .iter()
            .map(|story| &story.scene)
            .chain(&self.others)
            .map(whole)
            .collect::<Result<Vec<_>>>()?;
        let in_each = |text: &dyn Fn(Language) -> Value| {
            Value::from_iter(Language::ALL.map(|it| (it.code(), text(it))))
        };
        let listed = Value::from_iter(stories.iter().map(|story| {
            json!({ "name": story.package.name, "title": in_each(&|it| title_of(&story.loaded.story, it).into()), "asset": assets.add_story(&story.package) })
        }));
        let figures = self.essays.iter().flat_map(|essay| {
            essay.article.figures.iter().map(|it| (Some(essay.article.language), it))
        });
        let shown = Vec::from_iter(
            stories
                .iter()
                .map(|it| (None, it))
                .chain(figures)
                .map(|(only, it)| (only, &*it.loaded.story)),
        );
        let manifest = json!({
            "story": self.own.as_ref().map(|_| &stories[0].package.name),
            "stories": listed,
            "lang": (self.fixes_language || has_voice).then(|| language.code()),
            "theme": self.theme.map(<&str>::from),
            "hasVoice": has_voice,
            "fonts": fonts::add_subsets(&shown, &mut assets)?,
            "lab": kit.laboratory.as_ref().map(|laboratory| add_laboratory(laboratory, &mut assets)),
            "notices": assets.pack("notices.txt", kit.laboratory.as_ref().unwrap_or(&kit.player).notices.as_bytes()),
            "words": in_each(&|it| Value::from_iter(it.texts_from("page-"))),
        });
        let blank = Page {
            manifest,
            theme: self.theme,
            language,
            url: self.url.clone(),
            title: "yarnscope".into(),
            ..Page::default()
        };
        let pages = match self.essays.is_empty() {
            true => vec![self.story_page(blank, stories.first(), destination)?],
            false => self
                .essays
                .iter()
                .map(|essay| self.essay_page(essay, blank.clone(), &mut assets, destination))
                .collect::<Result<_>>()?,
        };
        destination.write(pages, assets, kit)
    }

    fn story_page(
        &self,
        mut page: Page,
        first: Option<&Figure>,
        destination: &Destination,
    ) -> Result<Page> {
        let Some((story, figure)) = self.own.as_ref().zip(first) else { return Ok(page) };
        let (mut definitions, beats) =
            (Definitions::default(), &story.timeline(self.language).beats);
        page.title = title_of(&figure.loaded.story, self.language);
        page.description = beats
            .iter()
            .map(|beat| beat.caption.clone())
            .find(|it| !it.is_empty())
            .unwrap_or_default();
        page.stage = screen_html(figure, self.language, &mut definitions)?;
        page.definitions = definitions.to_markup();
        if matches!(destination, Destination::Site(_)) {
            // No later than the first question, whose answer it would give away.
            let is_asked = |beat: &usize| {
                story.timeline(self.language).shot_at(beats[*beat].rest_s).direction.is_question
            };
            let beat = (0..story.cover_beat()).find(is_asked).unwrap_or(story.cover_beat());
            page.preview = Some(self.preview(story, beat, self.language)?);
        }
        Ok(page)
    }

    fn essay_page(
        &self,
        Essay { file_name, article }: &Essay,
        mut page: Page,
        assets: &mut Assets,
        destination: &Destination,
    ) -> Result<Page> {
        let mut definitions = Definitions::default();
        page.article = article.to_html(&mut definitions)?;
        (page.file_name, page.definitions, page.language) =
            (file_name.clone(), definitions.to_markup(), article.language);
        (page.title, page.description) = (article.title.clone(), article.description.clone());
        page.manifest["figures"] = article
            .figures
            .iter()
            .map(|it| json!({ "asset": assets.add_story(&it.package), "setup": it.setup }))
            .collect();
        let stem = |name: &str| name.split('.').next().map(str::to_owned);
        let twins = self.essays.iter().filter(|other| stem(&other.file_name) == stem(file_name));
        page.manifest["translations"] =
            twins.map(|twin| (twin.article.language.code(), twin.file_name.clone())).collect();
        if let (Some(figure), Destination::Site(_)) = (article.figures.first(), destination) {
            page.preview = Some(self.preview_of(figure, article.language)?);
        }
        Ok(page)
    }

    fn preview_of(&self, figure: &Figure, language: Language) -> Result<Vec<u8>> {
        let (story, at_s) = (&figure.loaded.story, figure.viewer(language)?.at_s());
        let [width_px, height_px] = PREVIEW_SIZE_PX.map(|side| side as u16 / 2 * 3);
        let look = Look { aspect: Aspect::InPage { width_px, height_px }, ..self.look(language) };
        let frame = frame::picture_alone(story, at_s, look, Default::default());
        svg::png(&frame, frame.aspect.stage(), PREVIEW_SIZE_PX, &|artwork| figure.url_of(artwork))
    }

    fn look(&self, language: Language) -> Look {
        Look {
            language,
            theme: self.theme.unwrap_or_default(),
            aspect: Aspect::Landscape,
            has_captions: true,
        }
    }

    fn preview(&self, story: &Story, beat: usize, language: Language) -> Result<Vec<u8>> {
        let frame =
            frame::frame(story, story.timeline(language).beats[beat].rest_s, self.look(language));
        svg::png(
            &frame,
            svg::window_on(&frame, PREVIEW_SIZE_PX),
            PREVIEW_SIZE_PX,
            &svg::url_of_file,
        )
    }
}

fn title_of(story: &Story, language: Language) -> String {
    story.scene.title.as_ref().map_or(&*story.scene.name, |title| title.get(language)).into()
}

/// It shows whatever is dropped on it, so it has whole fonts. Each comes with its face's index.
fn add_laboratory(laboratory: &Program, assets: &mut Assets) -> Value {
    assets.0.push(("lab.wasm.gz".into(), laboratory.wasm.clone()));
    let script = assets.pack("lab.js", html::as_hashed(&laboratory.script).as_bytes());
    let mut font = |face: Face, name| Some(json!([face.index(), assets.pack(name, face.bytes()?)]));
    let chinese = [font(Face::Chinese, "chinese.otf"), font(Face::ChineseBold, "chinese-bold.otf")];
    json!({ "script": script, "chineseFonts": chinese, "extraFont": font(Face::Extra, "extra.otf") })
}

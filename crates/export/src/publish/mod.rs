//! A story as a web page: one file, or a folder to serve.

mod html;
mod output;

use std::io::Read;

use flate2::{Compression, read::GzEncoder};
use serde_json::{Value, json};
use yarnscope_core::{
    error::{Problem, Result},
    scene::Folder,
};
use yarnscope_film::{
    frame::{Face, Look, Theme},
    story::{Delivery, Extras, Files, Shared, Story},
};
use yarnscope_host::output::Written;
use yarnscope_words::Language;

use self::html::Page;
pub use self::output::Destination;
use crate::record::{self, Request, StartRenderer};

const POSTER_SIZE_PX: [u32; 2] = [960, 540];

pub struct Player {
    /// Compressed with gzip.
    pub wasm: Vec<u8>,
    pub script: String,
    /// The licences of all that is in it.
    pub notices: String,
    /// HTML, with a `{{name}}` for each part.
    pub template: &'static str,
    pub style: &'static str,
}

pub struct Publication<'a> {
    pub story: &'a Story,
    pub renderer: StartRenderer,
    /// Otherwise the page is yarnscope's own, with every bundled story on offer.
    pub is_named: bool,
    /// Of the poster and the title.
    pub look: Look,
    /// Whether the page starts in that language, and that theme, whatever its reader prefers.
    pub fixes_language: bool,
    pub fixes_theme: bool,
    pub has_notes: bool,
    /// In `look`'s language, for each beat: the length in seconds, and the MP3.
    pub speech: Option<Vec<Option<(Delivery, Vec<u8>)>>>,
}

/// A file that the page reads, by the name under which it asks for it.
struct Asset {
    name: String,
    bytes: Vec<u8>,
}

impl Asset {
    /// The page unpacks it, so a server need not know how to compress.
    fn packed(name: &str, bytes: &[u8]) -> Self {
        let mut packed = Vec::new();
        let mut packer = GzEncoder::new(bytes, Compression::best());
        packer.read_to_end(&mut packed).expect("memory can be read");
        Self { name: format!("{name}.gz"), bytes: packed }
    }
}

impl Publication<'_> {
    pub fn write(self, mut player: Player, destination: &Destination) -> Result<Written> {
        let (scene, language) = (&self.story.scene, self.look.language);
        let (story, own_files) = self.files()?;
        let mut assets =
            vec![Asset { name: "player.wasm.gz".into(), bytes: std::mem::take(&mut player.wasm) }];
        let fonts = [
            ("chinese", Face::Chinese),
            ("chinese-bold", Face::ChineseBold),
            ("extra", Face::Extra),
        ];
        for (name, face) in fonts {
            assets.extend(face.bytes().map(|bytes| Asset::packed(&format!("{name}.otf"), bytes)));
        }
        let contents = own_files.iter().enumerate();
        assets.extend(
            contents.map(|(index, (_, bytes))| Asset::packed(&format!("file-{index}"), bytes)),
        );
        let manifest = json!({
            "story": self.is_named.then_some(&story),
            "files": Vec::from_iter(own_files.iter().map(|(name, _)| name)),
            "lang": (self.fixes_language || self.speech.is_some()).then(|| language.code()),
            "theme": self.fixes_theme.then_some(if self.look.theme == Theme::Light { "light" } else { "dark" }),
            "voice": self.voice(),
            "words": Value::from_iter(Language::ALL.map(|it| (it.code(), Value::from_iter(it.texts_from("page-"))))),
        });
        let title = match (&scene.title, self.is_named) {
            (_, false) => "yarnscope".into(),
            (Some(title), _) => title.get(language).into(),
            (None, _) => story.clone(),
        };
        let poster = self.poster().inspect_err(|problem| {
            Problem::new(say!("publish-page-no-poster", cause = problem.message)).warning().print();
        });
        for (beat, clip) in self.speech.into_iter().flatten().enumerate() {
            assets
                .extend(clip.map(|(_, bytes)| Asset { name: format!("voice-{beat}.mp3"), bytes }));
        }

        let page = Page { title, language, poster: poster.ok(), player, manifest };
        destination.write(page, &assets)
    }

    /// The name that the page opens, and the files that it needs for that.
    fn files(&self) -> Result<(String, Files)> {
        let scene = &self.story.scene;
        // The player has it already.
        if scene.top.as_ref().is_some_and(|top| top.folder == Folder::Bundled) {
            return Ok((scene.name.clone(), Files::new()));
        }
        let extras = Extras { notes: self.has_notes, voice: self.speech.is_some() };
        let Shared { scene, mut files } = Shared::of(scene, extras)?;
        files.insert(0, (scene.name.clone(), scene.to_ron().into_bytes()));
        Ok((scene.name, files))
    }

    fn voice(&self) -> Option<Value> {
        let deliveries = self.speech.as_ref()?.iter().map(|clip| Some(&clip.as_ref()?.0));

        Some(
            json!({ "language": self.look.language.code(), "deliveries": Vec::from_iter(deliveries) }),
        )
    }

    fn poster(&self) -> Result<Vec<u8>> {
        let beat = &self.story.timeline(self.look.language).beats[self.story.cover_beat()];
        let look = Look { has_captions: false, ..self.look };
        let request =
            Request { size_px: POSTER_SIZE_PX, ..Request::new("poster.png", look, self.renderer) };
        record::png_of(self.story, beat.rest_s, &request)
    }
}

use super::options::{language_of, open_article};
use crate::assets::articles::ARTICLES;
use std::path::{Path, PathBuf};
use yarnscope_export::{article::is_article, publish::Essay};
use yarnscope_operator::load;

use strum::VariantArray;
use yarnscope_core::error::{Problem, Result};
use yarnscope_export::{
    publish::{Destination, Publication},
    record::{Narration, Progress, Voice},
};
use yarnscope_film::{
    frame::Theme,
    story::{Delivery, Story},
};
use yarnscope_host::{bundled, files};
use yarnscope_words::Language;

use super::{
    options::{FontOption, one_of, open_scene},
    record::with_progress,
    voice::VoiceOptions,
};

#[derive(clap::Args)]
pub struct Publish {
    /// A scene file, a bundled name, or an article in Markdown [default: the project's own site]
    scene: Option<PathBuf>,
    /// NAME.html for one file that needs no network, a folder for a site, or NAME.md for an article with plain pictures
    #[arg(short, long, value_name = "PATH")]
    output: PathBuf,
    /// The language that the page starts in [default: its reader's]
    #[arg(long, value_parser = one_of(&Language::ALL))]
    lang: Option<Language>,
    /// The colours that the page starts in [default: its reader's]
    #[arg(long, value_parser = one_of(Theme::VARIANTS))]
    theme: Option<Theme>,
    /// Put the speaker's notes in the page, where any visitor can read them
    #[arg(long)]
    notes: bool,
    /// Put the laboratory in too, with Explain and the bundled stories. It is fetched only when asked for
    #[arg(long)]
    lab: bool,
    /// Where the site will be served, which the picture of a shared link needs
    #[arg(long, value_name = "URL")]
    url: Option<String>,
    #[command(flatten)]
    font: FontOption,
    #[command(flatten)]
    voice: VoiceOptions,
}

impl Publish {
    pub fn run(self) -> Result<()> {
        self.font.install()?;
        let (voice, post) =
            (self.voice.get()?, self.scene.as_deref().filter(|name| is_article(name)));
        if voice.is_some() && (self.scene.is_none() || post.is_some()) {
            return Err(Problem::new(said!("publish-voice-speaks-one"))
                .help(said!("publish-name-scene-publish")));
        }
        if let Some(post) = post.filter(|_| is_article(&self.output)) {
            open_article(post, self.lang)?
                .write_plain(&self.output, self.theme.unwrap_or(Theme::Light))?
                .warn();
            return files::to_stdout(|out| writeln!(out, "Wrote {}", self.output.display()));
        }
        let (destination, has_laboratory) =
            (Destination::of(&self.output)?, self.lab || self.scene.is_none());
        let mut publication = Publication {
            language: Language::of_reader(),
            fixes_language: self.lang.is_some(),
            theme: self.theme,
            has_notes: self.notes,
            url: self.url,
            ..Publication::default()
        };
        match (&self.scene, post) {
            (_, Some(post)) => publication
                .essays
                .push(Essay { file_name: String::new(), article: open_article(post, self.lang)? }),
            (Some(name), _) => publication.own = Some(Story::play(open_scene(name)?)?),
            _ if matches!(destination, Destination::Site(_)) => publication.essays = own_essays()?,
            _ => {}
        }
        let kit = crate::player::find(has_laboratory)?;
        if let Some(story) = &publication.own {
            publication.language = language_of(story);
            publication.fixes_language |= story.own_language().is_some();
            let speak = |voice| {
                with_progress(|progress| speech(story, publication.language, &voice, progress))
            };
            publication.speech = voice.map(speak).transpose()?;
        }
        let others = bundled::names()
            .filter(|name| has_laboratory && self.scene.as_deref() != Some(Path::new(name)));
        publication.others = others.map(load::open_bundled).collect::<Result<_>>()?;
        publication.write(&kit, &destination)?.warn();
        files::to_stdout(|out| writeln!(out, "Wrote {}", destination.page().display()))
    }
}

fn own_essays() -> Result<Vec<Essay>> {
    let folder = Path::new("yarnscope-articles");
    ARTICLES
        .iter()
        .for_each(|(name, text)| files::keep(&folder.join(name), text.as_bytes().into()));
    let essay = |name: &str| {
        Ok(Essay {
            file_name: name.replace(".md", ".html"),
            article: open_article(&folder.join(name), None)?,
        })
    };
    ARTICLES.iter().map(|it| it.0).filter(|name| is_article(Path::new(name))).map(essay).collect()
}

fn speech(
    story: &Story,
    language: Language,
    voice: &Voice,
    progress: &Progress,
) -> Result<Vec<Option<(Delivery, Vec<u8>)>>> {
    let narration = Narration::of_whole(story, language, voice, progress)?;
    let clip = |(beat, delivery): (usize, Option<Delivery>)| {
        Ok(delivery.zip(narration.mp3_of(beat, progress)?))
    };
    narration.deliveries().into_iter().enumerate().map(clip).collect()
}

use std::path::{Path, PathBuf};

use strum::VariantArray;
use yarnscope_core::error::{Problem, Result};
use yarnscope_export::{
    publish::{Destination, Publication},
    record::{Narration, Progress, Voice},
};
use yarnscope_film::{
    frame::{Look, Theme},
    story::{Delivery, Story},
};
use yarnscope_host::{bundled, files};
use yarnscope_words::Language;

use super::{
    options::{FontOption, one_of, open_scene},
    record::with_progress,
    voice::VoiceOptions,
};
use crate::stage::Headless;

#[derive(clap::Args)]
pub struct Publish {
    /// A scene file or a bundled name [default: all the bundled scenes]
    scene: Option<PathBuf>,
    /// NAME.html for one file that needs no network, or a folder for a site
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
    #[command(flatten)]
    font: FontOption,
    #[command(flatten)]
    voice: VoiceOptions,
}

impl Publish {
    pub fn run(self) -> Result<()> {
        let destination = Destination::of(&self.output)?;
        self.font.install()?;
        let scene = open_scene(self.scene.as_deref().unwrap_or(Path::new(bundled::first())))?;
        let voice = self.voice.get()?;
        if voice.is_some() && self.scene.is_none() {
            return Err(Problem::new(said!("publish-voice-speaks-one"))
                .help(said!("publish-name-scene-publish")));
        }
        let player = crate::player::find()?;
        let story = Story::play(scene)?;
        let language = super::options::language_of(&story);
        let speak = |voice| with_progress(|progress| speech(&story, language, &voice, progress));
        let publication = Publication {
            story: &story,
            renderer: Headless::start,
            is_named: self.scene.is_some(),
            look: Look {
                language,
                theme: self.theme.unwrap_or_default(),
                aspect: Default::default(),
                has_captions: true,
            },
            fixes_language: self.lang.is_some() || story.own_language().is_some(),
            fixes_theme: self.theme.is_some(),
            has_notes: self.notes,
            speech: voice.map(speak).transpose()?,
        };
        publication.write(player, &destination)?.warn();
        files::to_stdout(|out| writeln!(out, "Wrote {}", destination.page().display()))
    }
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

use std::path::PathBuf;

use yarnscope_core::error::Result;
use yarnscope_film::{speech, story::Story};
use yarnscope_host::files;
use yarnscope_operator::config::ReleaseOption;

use super::options::open_scene_as;

#[derive(clap::Args)]
pub struct Script {
    /// A scene file, or a bundled name
    scene: PathBuf,
    #[command(flatten)]
    release: ReleaseOption,
    /// Print the words as a synthesiser gets them, with sizes, numbers and signs spelt out
    #[arg(long)]
    spoken: bool,
}

impl Script {
    pub fn run(self) -> Result<()> {
        let story = Story::play(open_scene_as(&self.scene, self.release)?)?;
        let language = super::options::language_of(&story);
        let timeline = story.timeline(language);
        let shown = |text: &str| {
            if self.spoken {
                speech::spoken(text, language)
            } else {
                text.replace(char::is_control, " ")
            }
        };
        files::to_stdout(|out| {
            for (index, beat) in timeline.beats.iter().enumerate() {
                if let Some(chapter) =
                    timeline.chapters.iter().find(|it| it.span_s.start == beat.start_s)
                {
                    writeln!(out, "# {}\n", chapter.title)?;
                }
                let sentences = beat.paragraphs().flat_map(|(_, text)| speech::sentences(text));
                let lines: Vec<String> = sentences.map(shown).collect();
                if !lines.is_empty() {
                    writeln!(out, "{:03}  {}\n", index + 1, lines.join("\n     "))?;
                }
            }
            Ok(())
        })
    }
}

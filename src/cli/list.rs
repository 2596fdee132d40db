use yarnscope_core::{error::Result, scene::SceneFile, source::Source};
use yarnscope_host::{bundled, files};
use yarnscope_words::Language;

#[derive(clap::Args)]
pub struct List {}

impl List {
    pub fn run(self) -> Result<()> {
        let width = bundled::names().map(|name| name.len()).max().unwrap_or(0);
        let mut listing = String::new();
        for name in bundled::names() {
            let scene = SceneFile::parse(&Source::new(
                name,
                bundled::text(name).unwrap_or_default().into(),
            ))?;
            let title = scene.title.as_ref().map_or("", |title| title.get(Language::of_reader()));
            listing += &format!("{name:width$}  {title}\n");
        }
        files::to_stdout(|out| out.write_all(listing.as_bytes()))
    }
}

use super::options::LanguageOption;
use crate::{
    error::Result,
    files,
    scene::{Scene, bundled},
};

#[derive(clap::Args)]
pub struct List {
    #[command(flatten)]
    language: LanguageOption,
}

impl List {
    pub fn run(self) -> Result<()> {
        let width = bundled::ALL.iter().map(|name| name.len()).max().unwrap_or(0);
        let mut listing = String::new();
        for name in bundled::ALL {
            let scene = Scene::parse(name, bundled::text(name).unwrap_or_default())?;
            let title = scene.title.as_ref().map_or("", |title| title.get(self.language.get()));
            listing += &format!("{name:width$}  {title}\n");
        }
        files::to_stdout(|out| out.write_all(listing.as_bytes()))
    }
}

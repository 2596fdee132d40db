use std::path::PathBuf;

use super::{
    input::Input,
    options::{LanguageOption, RunOption},
};
use crate::{config::ClusterOptions, error::Result, explain, files};

#[derive(clap::Args)]
pub struct Limits {
    /// A scheduler configuration (with --nodes), a scene file or a bundled name
    config: PathBuf,
    #[command(flatten)]
    cluster: ClusterOptions,
    /// Print an array with one object a queue
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    run: RunOption,
    #[command(flatten)]
    language: LanguageOption,
}

impl Limits {
    pub fn run(self) -> Result<()> {
        let language = self.language.get();
        let scene = Input::read(&self.config)?.into_scene(&self.cluster, language)?;
        let run = &scene.runs[self.run.index_in(&scene)?];
        if self.json {
            files::print_json(&explain::limits_json(run))
        } else {
            files::print_styled(&explain::limits_table(run, language))
        }
    }
}

use std::path::PathBuf;

use yarnscope_core::{error::Result, sim::simulate};
use yarnscope_host::files;
use yarnscope_operator::{config::ClusterOptions, report};
use yarnscope_words::Language;

use super::{input::Input, options::RunOption};

#[derive(clap::Args)]
pub struct Report {
    /// A scene file or a bundled name
    scene: PathBuf,
    /// Print an object with queues, users and apps
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    cluster: ClusterOptions,
    #[command(flatten)]
    run: RunOption,
}

impl Report {
    pub fn run(self) -> Result<()> {
        let language = Language::of_reader();
        let scene = Input::read(&self.scene)?.into_scene(&self.cluster, language)?;
        let trace = simulate(&scene.runs[self.run.index_in(&scene)?])?;
        let report = report::Report::of(&trace, trace.end());
        match self.json {
            true => files::print_json(&report),
            false => files::print_styled(&report.to_text(language)),
        }
    }
}

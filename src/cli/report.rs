use std::path::PathBuf;

use yarnscope_core::{error::Result, sim::simulate};
use yarnscope_host::files;
use yarnscope_operator::{config::ClusterOptions, report};
use yarnscope_words::Language;

use super::options::{RunOption, scene_of};

#[derive(clap::Args)]
pub struct Report {
    /// A scene, a bundled name, or the ResourceManager's log or a folder that holds it
    scene: PathBuf,
    /// Print an object with queues, users and apps
    #[arg(long)]
    json: bool,
    /// For an imported log, give the replay's figures in the place of the log's
    #[arg(long)]
    simulated: bool,
    #[command(flatten)]
    cluster: ClusterOptions,
    #[command(flatten)]
    run: RunOption,
}

impl Report {
    pub fn run(self) -> Result<()> {
        let language = Language::of_reader();
        let scene = scene_of(&self.scene, &self.cluster)?;
        let run = &scene.runs[self.run.index_in(&scene)?];
        let trace = simulate(run)?;
        let report = report::Report::of(&trace, trace.end());
        let report = if self.simulated { report } else { report.held_to_log(run) };
        match self.json {
            true => files::print_json(&report),
            false => files::print_styled(&report.to_text(language)),
        }
    }
}

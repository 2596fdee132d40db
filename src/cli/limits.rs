use std::path::PathBuf;

use yarnscope_core::error::Result;
use yarnscope_host::files;
use yarnscope_operator::{
    config::ClusterOptions,
    limits,
    limits::{Selection, Units},
};
use yarnscope_words::Language;

use super::options::{RunOption, scene_of};

#[derive(clap::Args)]
pub struct Limits {
    /// A scheduler configuration (with --nodes), a scene file or a bundled name
    config: PathBuf,
    #[command(flatten)]
    cluster: ClusterOptions,
    #[command(flatten)]
    selection: Selection,
    /// How sizes are written [default: mb, or readable from 1 TB of cluster up]
    #[arg(long, value_enum, conflicts_with = "json")]
    units: Option<Units>,
    /// Short for --units percent
    #[arg(long, conflicts_with_all = ["json", "units"])]
    percent: bool,
    /// Print an array with one object a queue
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    run: RunOption,
}

impl Limits {
    pub fn run(self) -> Result<()> {
        let language = Language::of_reader();
        let scene = scene_of(&self.config, &self.cluster)?;
        let run = &scene.runs[self.run.index_in(&scene)?];
        if self.json {
            files::print_json(&limits::to_json(run, &self.selection)?)
        } else {
            let units = self.units.or(self.percent.then_some(Units::Percent));
            files::print_styled(&limits::to_table(run, &self.selection, units, language)?)
        }
    }
}

use std::path::PathBuf;

use super::options::{RunOption, open_scene};
use crate::{error::Result, files, sim};

#[derive(clap::Args)]
pub struct Trace {
    /// A scene file, or a bundled name
    scene: PathBuf,
    #[command(flatten)]
    run: RunOption,
}

impl Trace {
    pub fn run(self) -> Result<()> {
        let scene = open_scene(&self.scene)?;
        files::to_stdout(sim::simulate_for_lines(&scene.runs[self.run.index_in(&scene)?])?)
    }
}

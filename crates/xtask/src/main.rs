//! The project's own tools, which the scripts run. None of this is in the user's program.

mod challenges;
mod conformance;
mod film;
#[path = "../../../src/assets/fonts.rs"]
mod fonts;
mod time_frames;
mod workload;

use std::{path::Path, process::ExitCode};

use clap::Parser;
use yarnscope_core::{
    error::{Problem, Result},
    scene::Scene,
};

#[derive(Parser)]
enum Task {
    /// List the values of each knob that solve each challenge, and time the verdicts
    Challenges(challenges::Challenges),
    /// Compare with real Hadoop; run it through scripts/conformance
    Conformance(conformance::Conformance),
    /// Measure how a narrated film follows its words; run it through scripts/bench-motion
    Film(film::Film),
    /// Time the building of frames all along a scene
    TimeFrames(time_frames::TimeFrames),
}

fn open_scene(name: &Path) -> Result<Scene> {
    yarnscope_testkit::open(name).inspect(|scene| scene.warnings.iter().for_each(Problem::print))
}

fn main() -> ExitCode {
    fonts::FONTS.iter().for_each(|(face, bytes)| face.hand_in(bytes));
    let outcome = match Task::parse() {
        Task::Challenges(task) => task.run(),
        Task::Conformance(task) => task.run(),
        Task::Film(task) => task.run(),
        Task::TimeFrames(task) => task.run(),
    };
    outcome.inspect_err(Problem::print).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

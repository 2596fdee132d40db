use std::{path::PathBuf, time::Instant};

use yarnscope_core::error::Result;
use yarnscope_film::story::Story;
use yarnscope_host::files;
use yarnscope_lab::{Posed, posing_runs};

use super::open_scene;

#[derive(clap::Args)]
pub struct Challenges {
    /// A scene file, or a bundled name
    scene: PathBuf,
}

impl Challenges {
    pub fn run(self) -> Result<()> {
        let script = Story::play(open_scene(&self.scene)?)?;
        let (scene, mut text, mut slowest_ms) = (&script.scene, String::new(), 0.0_f64);
        for run in posing_runs(scene) {
            let Some(posed) = Posed::of(scene, run)? else { continue };
            text += &format!(
                "{} {}\n",
                posed.number(scene),
                scene.runs[run].name.as_deref().unwrap_or_default()
            );
            for (index, knob) in posed.knobs.iter().enumerate() {
                let mut values = posed.values_in(&scene.runs[run]);
                let mut is_solved_at = |stop: &&f32| {
                    let start = Instant::now();
                    values[index] = Some(**stop);
                    let is_solved =
                        posed.marks_of(&script, &values).is_ok_and(|marks| marks.is_solved());
                    slowest_ms = slowest_ms.max(start.elapsed().as_secs_f64() * 1000.0);
                    is_solved
                };
                let solving = Vec::from_iter(knob.stops.iter().filter(&mut is_solved_at));
                text +=
                    &format!("  {} alone, of {} stops: {solving:?}\n", knob.name, knob.stops.len());
            }
        }
        files::to_stdout(|out| writeln!(out, "{text}the slowest verdict took {slowest_ms:.1} ms"))
    }
}

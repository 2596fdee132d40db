use std::path::{Path, PathBuf};

use yarnscope_core::{
    error::{Problem, Result, printable},
    scene::{Run, Scene},
};
use yarnscope_film::story::Story;
use yarnscope_host::files;
use yarnscope_lab::{Marks, Posed, link::Link, posing_runs};
use yarnscope_operator::config::ClusterOptions;
use yarnscope_words::Language;

use super::{changed::changed, options::open_scene};

#[derive(clap::Args)]
pub struct Mark {
    /// The scene that sets the challenge: a file or a bundled name
    scene: PathBuf,
    /// A student's link, in quotes, or their capacity-scheduler.xml
    #[arg(required = true, value_name = "ANSWER")]
    answers: Vec<String>,
    /// Which challenge, by its run's name or by number from 1 [default: the link's, or the only one]
    #[arg(long, value_name = "NAME")]
    challenge: Option<String>,
}

impl Mark {
    pub fn run(self) -> Result<()> {
        let (script, language) = (Story::play(open_scene(&self.scene)?)?, Language::of_reader());
        if posing_runs(&script.scene).next().is_none() {
            return Err(Problem::new(say!("mark-no-challenge", name = script.scene.name)));
        }
        let mut solved = 0;
        for answer in &self.answers {
            let mut text = format!("{}\n", printable(answer));
            match self.mark(&script, answer) {
                Ok((posed, marks)) => {
                    for (goal, is_met) in posed.challenge.goals.iter().zip(&marks.met) {
                        text += &format!(
                            "  {} {}\n",
                            if *is_met { '✓' } else { '✗' },
                            printable(&posed.worded(&script, &goal.text, language))
                        );
                    }
                    text += &format!("  {}\n", printable(&marks.verdict(language)));
                    solved += usize::from(marks.is_solved());
                    files::to_stdout(|out| out.write_all(text.as_bytes()))?;
                }
                Err(problem) if problem.place.is_some() => problem.print(),
                Err(problem) => {
                    Problem { message: format!("{answer}: {}", problem.message), ..problem }.print()
                }
            }
        }
        match self.answers.len() {
            count if count == solved => Ok(()),
            count => Err(Problem::new(say!("mark-not-all-solved", solved, count))),
        }
    }

    fn mark(&self, script: &Story, answer: &str) -> Result<(Posed, Marks)> {
        let (posed, attempt) = self.attempt(&script.scene, answer)?;
        // Only the knobs are played, so that no other change can help.
        let marks =
            posed.marks(&script.scene, &*posed.play(script, posed.fair(&script.scene, &attempt)?)?);
        let strays = posed.strays(&script.scene, &attempt)?;
        Ok((posed, Marks { strays, ..marks }))
    }

    fn attempt(&self, scene: &Scene, answer: &str) -> Result<(Posed, Run)> {
        let asked = self.challenge.as_ref().map(|name| Posed::named(scene, name)).transpose()?;
        let only = || match posing_runs(scene).count() {
            1 => Posed::named(scene, "1"),
            _ => Err(Problem::new(said!("mark-which-challenge"))),
        };
        if !answer.contains('#') || files::exists(Path::new(answer)) {
            let posed = asked.map_or_else(only, Ok)?;
            let attempt = changed(
                &scene.runs[posed.run],
                &self.scene,
                Some(Path::new(answer)),
                &ClusterOptions::default(),
            )?;
            return Ok((posed, attempt));
        }
        let link = Link::parse(answer)?;
        let forks = link.forks(scene)?;
        let forked = posing_runs(scene)
            .find(|run| forks.contains_key(run))
            .map(|run| Posed::of(scene, run))
            .transpose()?
            .flatten();
        let posed = asked.or(link.posed(scene)?).or(forked).map_or_else(only, Ok)?;
        let attempt = forks.get(&posed.run).map_or(&scene.runs[posed.run], AsRef::as_ref).clone();
        Ok((posed, attempt))
    }
}

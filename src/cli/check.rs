use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use super::options::FontOption;
use crate::{
    error::{Problem, Result},
    files,
    frame::{self, Look, Theme},
    language::Language,
    scene::Scene,
    story::Story,
};

#[derive(clap::Args)]
pub struct Check {
    /// Scene files, or bundled names
    #[arg(required = true, value_name = "SCENE")]
    scenes: Vec<PathBuf>,
    /// Fail on warnings too, such as text that overflows
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    font: FontOption,
}

impl Check {
    pub fn run(self) -> Result<()> {
        self.font.install()?;
        let mut failures = 0;
        for name in &self.scenes {
            let (story, problems) = match examine(name) {
                Ok((story, problems)) => (Some(story), problems),
                Err(problem) => (None, vec![problem]),
            };
            problems.iter().for_each(Problem::print);
            let has_failed = problems.iter().any(|problem| self.strict || !problem.is_warning);
            match story.filter(|_| !has_failed) {
                Some(story) => {
                    let line = summary(&story, problems.len());
                    files::to_stdout(|out| writeln!(out, "{}: {line}", name.display()))?;
                }
                None => failures += 1,
            }
        }
        match (failures, &self.scenes[..]) {
            (0, _) => Ok(()),
            (_, [name]) => Err(Problem::new(format!("{} did not pass", name.display()))),
            (_, all) => {
                Err(Problem::new(format!("{failures} of {} scenes did not pass", all.len())))
            }
        }
    }
}

fn examine(name: &Path) -> Result<(Story, Vec<Problem>)> {
    let (story, faults) = Story::rehearse(Scene::open(name)?, &mut |_| {})?;
    let problems = [story.scene.warnings.clone(), faults, flaws(&story)].concat();
    Ok((story, problems))
}

/// Each flaw once, at the first beat that has it. The themes differ only in colour.
fn flaws(story: &Story) -> Vec<Problem> {
    let mut seen = BTreeSet::new();
    let mut problems = Vec::new();
    for language in Language::ALL {
        let look = Look { language, theme: Theme::Dark, has_captions: true };
        let timeline = story.timeline(language);
        for (number, beat) in (1..).zip(&timeline.beats) {
            for flaw in frame::flaws(story, beat.rest_s, look) {
                if !seen.insert(flaw.clone()) {
                    continue;
                }
                let (name, code) = (&story.scene.name, language.code());
                let problem =
                    Problem::new(format!("{name}, beat {number} ({code}): {flaw}")).warning();
                problems.push(match beat.step {
                    Some(step) => {
                        story.scene.at_step(timeline.shot_at(beat.rest_s).run, step, problem)
                    }
                    None => problem,
                });
            }
        }
    }
    problems
}

fn summary(story: &Story, warnings: usize) -> String {
    let counted = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let [english, chinese] = Language::ALL.map(|language| {
        let seconds = story.timeline(language).duration_s.round() as u64;
        format!("{}:{:02}", seconds / 60, seconds % 60)
    });
    let verdict = if warnings == 0 { "ok".into() } else { counted(warnings, "warning") };
    let beats = counted(story.timeline(Language::En).beats.len(), "beat");
    format!("{verdict}; {beats}, {english} in English and {chinese} in Chinese")
}

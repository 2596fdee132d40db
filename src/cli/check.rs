use super::options::open_article;
use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};
use yarnscope_export::article::is_article;
use yarnscope_lab::challenge_problems;

use yarnscope_core::{
    clock,
    error::{Problem, Result, printable},
};
use yarnscope_film::{
    frame,
    frame::{Look, Theme},
    story::Story,
};
use yarnscope_host::files;
use yarnscope_operator::{config, config::ClusterOptions, evidence::Evidence};
use yarnscope_words::Language;

use super::options::FontOption;

#[derive(clap::Args)]
pub struct Check {
    /// Scene files, bundled names, articles or scheduler configurations
    #[arg(required = true, value_name = "FILE")]
    scenes: Vec<PathBuf>,
    #[command(flatten)]
    cluster: ClusterOptions,
    /// Fail on warnings too, such as text that overflows or a key that Hadoop ignores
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
            let (extent, problems) =
                self.examine(name).unwrap_or_else(|problem| (String::new(), vec![problem]));
            problems.iter().for_each(Problem::print);
            let faults = problems.iter().filter(|problem| !problem.is_note);
            if faults.clone().any(|problem| self.strict || !problem.is_warning) {
                failures += 1;
                continue;
            }
            let verdict = match faults.count() {
                0 => "ok".into(),
                warnings => counted(warnings, "warning"),
            };
            let name = name.display().to_string();
            files::to_stdout(|out| writeln!(out, "{}: {verdict}; {extent}", printable(&name)))?;
        }
        match (failures, &self.scenes[..]) {
            (0, _) => Ok(()),
            (_, [name]) => Err(Problem::new(say!("check-did-not-pass", name = name.display()))),
            (_, all) => Err(Problem::new(say!("check-files-did-not", failures, count = all.len()))),
        }
    }

    /// How much the file holds, and what is wrong with it.
    fn examine(&self, name: &Path) -> Result<(String, Vec<Problem>)> {
        if is_article(name) {
            let article = open_article(name, None)?;
            return Ok((counted(article.figures.len(), "figure"), article.flaws()));
        }
        let evidence = Evidence::of(name)?;
        if let Some(queues) =
            evidence.queues.as_ref().filter(|_| !evidence.is_snapshot() && !evidence.has_past())
        {
            let scene = config::with_samples(
                queues,
                evidence.site(&self.cluster)?,
                &self.cluster,
                Language::of_reader(),
            )?;
            return Ok((
                counted(scene.runs[0].queues_by_path().len(), "queue"),
                [evidence.warnings, scene.warnings].concat(),
            ));
        }
        let release = ClusterOptions { release: self.cluster.release, ..ClusterOptions::default() };
        let scene = evidence.to_scene(
            if evidence.is_scene() || evidence.unknown.is_some() {
                &release
            } else {
                &self.cluster
            },
            Language::of_reader(),
        )?;
        let (story, faults) = Story::rehearse(scene, &mut |_| {})?;
        Ok((
            extent(&story),
            [story.scene.warnings.clone(), faults, challenge_problems(&story), flaws(&story)]
                .concat(),
        ))
    }
}

/// Each flaw once, at the first beat that has it. The themes differ only in colour.
fn flaws(story: &Story) -> Vec<Problem> {
    let mut seen = BTreeSet::new();
    let mut problems = Vec::new();
    for language in Language::ALL {
        let look =
            Look { language, theme: Theme::Dark, aspect: Default::default(), has_captions: true };
        let timeline = story.timeline(language);
        for (number, beat) in (1..).zip(&timeline.beats) {
            for flaw in frame::flaws(story, beat.rest_s, look) {
                if !seen.insert(flaw.clone()) {
                    continue;
                }
                let (name, code) = (&story.scene.name, language.code());
                let problem = Problem::new(say!("check-beat", name, number, code, flaw)).warning();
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

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn extent(story: &Story) -> String {
    let length = |language: Language| {
        let time = clock::length(story.timeline(language).duration_s.round() as u64);
        let name =
            if language == Language::Zh { "Chinese" } else { phrase!(language, "language-name") };
        format!("{time} in {name}")
    };
    let beats = counted(story.timeline(Language::En).beats.len(), "beat");
    format!("{beats}, {}", Language::ALL.map(length).join(" and "))
}

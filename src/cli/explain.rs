use std::{
    io::IsTerminal,
    path::{Path, PathBuf},
};

use yarnscope_core::error::{Problem, Result};
use yarnscope_host::{files, output};
use yarnscope_operator::explain::{Question, text_of};
use yarnscope_words::Language;

use super::{options::RunOption, progress::while_searching};

#[derive(clap::Args)]
pub struct Explain {
    /// A snapshot's folder or URL, saved replies, logs, a scheduler configuration (with --nodes), a
    /// scene, or - to paste a message or pipe in a command's output. Several are read together
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    #[command(flatten)]
    question: Question,
    /// Give each app on its own, with every gate that it meets, and the smallest step that helps
    #[arg(long)]
    all: bool,
    /// Write the plan as a patch to the configuration file
    #[arg(long, value_name = "FILE")]
    patch: Option<PathBuf>,
    /// Print an array of objects with app, verdict, basis and fix
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    run: RunOption,
}

impl Explain {
    pub fn run(self) -> Result<()> {
        let language = Language::of_reader();
        if self.inputs.iter().any(|it| it == Path::new("-")) && std::io::stdin().is_terminal() {
            eprintln!("{}", phrase!(language, "explain-paste-message-then"));
        }
        let (in_full, question) =
            (self.all || self.question.app.is_some(), Question { language, ..self.question });
        let evidence = question.read(&self.inputs)?;
        let mut explanation = question.answer(evidence, &|scene| self.run.index_in(scene))?;
        explanation.warnings.iter().for_each(Problem::print);
        if !self.json {
            files::print_styled(&text_of(&explanation.verdicts(in_full, language), language))?;
        }
        while_searching(language, |progress| explanation.search(progress, language))?;
        if let Some(path) = &self.patch {
            match explanation.plan.as_ref().and_then(|plan| plan.patch.as_ref()) {
                Some(patch) => output::write_or_print(Some(path), patch)?,
                None => Problem::new(said!("explain-no-patch")).warning().print(),
            }
        }
        if !self.json {
            let forecasts = text_of(&explanation.forecasts(in_full, language), language);
            return files::print_styled(&if forecasts.is_empty() {
                forecasts
            } else {
                format!("\n{forecasts}")
            });
        }
        explanation
            .preface
            .iter()
            .chain(&explanation.assumptions)
            .for_each(|line| Problem::new(line).note().print());
        explanation.remarks.iter().for_each(|line| Problem::new(line).warning().print());
        files::print_json(&explanation.into_findings())
    }
}

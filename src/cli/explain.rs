use std::path::{Path, PathBuf};

use super::{
    input::Input,
    options::{LanguageOption, RunOption},
};
use crate::{
    config::{self, ClusterOptions, looks_like_configuration, parse_am, parse_tasks},
    error::{Problem, Result},
    explain::{Explanation, explain_pasted, explain_reply, explain_run},
    files,
    language::Language,
    scene::{Am, Run, Step, TaskGroup, check_run, looks_like_scene},
};

#[derive(clap::Args)]
pub struct Explain {
    /// A scene, a scheduler configuration (with --nodes), a saved /scheduler reply, or - to paste
    /// one of Hadoop's diagnostics
    input: PathBuf,
    #[command(flatten)]
    cluster: ClusterOptions,
    #[command(flatten)]
    workload: Workload,
    /// Explain only this app
    #[arg(long, value_name = "NAME")]
    app: Option<String>,
    /// Print an array of objects with app, verdict and fix
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    run: RunOption,
    #[command(flatten)]
    language: LanguageOption,
}

/// The apps to try on a configuration. Without any of these, it gets the sample of `import`.
#[derive(clap::Args, Default, PartialEq)]
struct Workload {
    /// The leaf queue to submit to [default: default]
    #[arg(long)]
    queue: Option<String>,
    /// Each app's AM: 2g, or 2048m,2 with vcores [default: 1g]
    #[arg(long, value_name = "SIZE", value_parser = parse_am)]
    am: Option<Am>,
    /// Each app's tasks, which never end: 10x4g, or 10x4096m,2 with vcores; repeatable
    #[arg(long, value_name = "COUNTxSIZE", value_parser = parse_tasks)]
    tasks: Vec<TaskGroup>,
    /// How many such apps are submitted together [default: 1]
    #[arg(long, value_name = "COUNT", value_parser = clap::value_parser!(u32).range(1..=10_000))]
    apps: Option<u32>,
    /// Who submits them; repeat it and the users take turns [default: alice]
    #[arg(long, value_name = "NAME")]
    user: Vec<String>,
}

impl Explain {
    pub fn run(self) -> Result<()> {
        let language = self.language.get();
        if self.input == Path::new("-") && std::io::IsTerminal::is_terminal(&std::io::stdin()) {
            eprintln!("{}", language.pick(
                "Paste the message, then press Ctrl-D on a new line (Ctrl-Z and Enter on Windows).",
                "请粘贴诊断信息，然后在新的一行按 Ctrl-D（Windows 上是 Ctrl-Z 再回车）。",
            ));
        }
        let input = Input::read(&self.input)?;
        let explanation = match self.without_simulating(&input, language)? {
            Some(explanation) => self.narrow(explanation)?,
            None => self.by_simulating(input, language)?,
        };
        if !self.json {
            return files::print_styled(&explanation.to_text(language));
        }
        explanation.remarks.iter().for_each(|line| Problem::new(line).warning().print());
        files::print_json(&explanation.findings)
    }

    /// For a pasted message or a live reply, which speak for themselves.
    fn without_simulating(&self, input: &Input, language: Language) -> Result<Option<Explanation>> {
        let Input::Text(source) = input else { return Ok(None) };
        if looks_like_scene(&source.text) || self.workload != Workload::default() {
            return Ok(None);
        }
        let is_configuration = looks_like_configuration(&source.text);
        let has_queues = is_configuration && source.text.contains("root.queues");
        if !has_queues && let Some(explanation) = explain_pasted(&source.text, language) {
            return Ok(Some(explanation));
        }
        if is_configuration {
            return Ok(config::read_reply(source)?.map(|reply| explain_reply(&reply, language)));
        }
        let is_ron = self.input.extension().is_some_and(|extension| extension == "ron");
        if is_ron || self.cluster.is_given() {
            return Ok(None);
        }
        let name = &source.name;
        Err(Problem::new(format!(
            "{name} holds no diagnostic of the Capacity Scheduler, and no scene or configuration"
        ))
        .help("give the Diagnostics of the app's page, or the output of `yarn application -status ID`"))
    }

    /// Applies the options to what needed no simulation.
    fn narrow(&self, mut explanation: Explanation) -> Result<Explanation> {
        if self.cluster.is_given() {
            Problem::new("--nodes and --yarn-site are unused: this input has its own figures")
                .help("to simulate a configuration or a reply, add --queue, --am or --tasks")
                .warning()
                .print();
        }
        if let Some(wanted) = self.app.as_deref() {
            let apps = explanation.findings.iter().filter_map(|finding| finding.app.as_deref());
            check_app(wanted, apps)?;
            explanation.findings.retain(|finding| finding.app == self.app);
        }
        Ok(explanation)
    }

    fn by_simulating(&self, input: Input, language: Language) -> Result<Explanation> {
        let mut scene = input.into_scene(&self.cluster, language)?;
        let mut run = scene.runs.swap_remove(self.run.index_in(&scene)?);
        if self.workload != Workload::default() {
            if !scene.origins.is_empty() {
                return Err(Problem::new(format!(
                    "{} is a scene, with apps of its own",
                    scene.name
                ))
                .help(
                    "--queue, --am, --tasks, --apps and --user go with a configuration; see --app",
                ));
            }
            run.steps = self.workload.steps(&run);
            check_run(&run).map_err(|problem| {
                match problem.message.contains("maximum allocation") {
                    true => problem
                        .help("see --tasks and --nodes; --yarn-site gives the maximum allocation"),
                    false => problem,
                }
            })?;
        }
        let apps = run.steps.iter().filter_map(|step| match step {
            Step::Submit(submit) => Some(submit.app.as_str()),
            _ => None,
        });
        self.app.as_deref().map_or(Ok(()), |wanted| check_app(wanted, apps))?;
        explain_run(&run, self.app.as_deref(), language)
    }
}

fn check_app<'a>(wanted: &str, apps: impl Iterator<Item = &'a str> + Clone) -> Result<()> {
    if apps.clone().any(|app| app == wanted) {
        return Ok(());
    }
    Err(Problem::new(format!("unknown app `{wanted}`")).suggest(wanted, apps))
}

impl Workload {
    fn steps(&self, run: &Run) -> Vec<Step> {
        let queue = self.queue.as_deref().unwrap_or("default");
        let am = self.am.clone().unwrap_or(config::am_of(1024, 1));
        let mut users = self.user.iter().map(String::as_str).cycle();
        let mut steps: Vec<Step> = (1..=self.apps.unwrap_or(1))
            .map(|number| {
                let user = users.next().unwrap_or("alice");
                config::submit(format!("app-{number}"), user, queue, am.clone(), self.tasks.clone())
            })
            .collect();
        // Twice, so that a fix which lets more in has time to show it.
        let smallest_mb =
            self.tasks.iter().map(|group| group.memory_mb).fold(am.memory_mb, u32::min);
        steps.extend(std::iter::repeat_n(config::wait_to_settle(run, smallest_mb), 2));
        steps
    }
}

use std::{
    collections::BTreeSet,
    io::Read,
    path::{Path, PathBuf},
    sync::Arc,
};

use yarnscope_core::{
    error::{Problem, Result},
    scene::{Queue, Run, Scene, Step, check_run, looks_like_scene},
    source::{MAX_FILE_MB, Source},
    vocabulary::Word,
};
use yarnscope_host::files;
use yarnscope_operator::{
    config::{ClusterOptions, SparkJob, looks_like_configuration, parse_duration_ms, reply},
    explain::{
        Clues, Explanation, Inquiry, end_tasks_after, explain_log, explain_pasted, explain_reply,
        explain_run,
    },
    replay::Stop,
    snapshot,
    snapshot::{Live, Replies, Snapshot},
};
use yarnscope_words::Language;

use super::{
    input::Input,
    options::RunOption,
    progress::while_searching,
    stream::{Stream, cannot_read},
    workload::Workload,
};

#[derive(clap::Args)]
pub struct Explain {
    /// A scene, a snapshot's folder or URL, a scheduler configuration (with --nodes), a log, a
    /// saved reply of the ResourceManager, or - to paste a message or pipe in a command's output
    input: PathBuf,
    #[command(flatten)]
    cluster: ClusterOptions,
    #[command(flatten)]
    workload: Workload,
    /// How long a task runs that has no time of its own: 90s, 10m, 2h [default: for ever, but 10m
    /// in the proof of a plan]
    #[arg(long, value_name = "TIME", value_parser = parse_duration_ms)]
    task_time: Option<u64>,
    /// Stop the scene here: 90s from its start, or 02:00 if it has a Clock, as an import does
    #[arg(long, value_name = "TIME")]
    at: Option<Stop>,
    /// Explain only this app
    #[arg(long, value_name = "NAME")]
    app: Option<String>,
    /// Print an array of objects with app, verdict and fix
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    run: RunOption,
}

impl Explain {
    pub fn run(mut self) -> Result<()> {
        let language = Language::of_reader();
        let is_stdin = self.input == Path::new("-");
        if is_stdin && std::io::IsTerminal::is_terminal(&std::io::stdin()) {
            eprintln!("{}", phrase!(language, "explain-paste-message-then"));
        }
        let sizes = self.workload.take_spark_job(language)?;
        let explanation = if is_stdin || self.input.exists() && !self.input.is_dir() {
            self.explain_stream(Stream::open(&self.input)?, language)
        } else if snapshot::is_named(&self.input) {
            Replies::named(&self.input)
                .and_then(|replies| self.explain_snapshot(&replies, language))
        } else {
            self.explain_scene(Input::Name(self.input.clone()), language)
        };
        // A refusal may name a size that the user never typed.
        let mut explanation = explanation
            .inspect_err(|_| sizes.iter().for_each(|line| Problem::new(line).note().print()))?;
        explanation.assumptions.splice(..0, sizes);
        if !self.json {
            return files::print_styled(&explanation.to_text(language));
        }
        explanation.assumptions.iter().for_each(|line| Problem::new(line).note().print());
        explanation.remarks.iter().for_each(|line| Problem::new(line).warning().print());
        files::print_json(&explanation.findings)
    }

    fn clues(&self) -> Clues {
        Clues::of_am(self.workload.am.as_ref())
    }

    /// What is too large or too damaged to be read as text may still be a log.
    fn explain_stream(&self, mut stream: Stream, language: Language) -> Result<Explanation> {
        let mut head = Vec::new();
        stream.fill(&mut head, MAX_FILE_MB)?;
        let refusal = match Source::read(stream.path.clone(), &head[..]) {
            Ok(source) => return self.explain_text(source, language),
            Err(refusal) => refusal,
        };
        let name = stream.name.clone();
        let start = String::from_utf8_lossy(&head[..head.len().min(4096)]);
        if reply::is_announced(&start) {
            return self.explain_text(stream.into_reply(head)?, language);
        }
        if looks_like_scene(&start) {
            return Err(refusal);
        }
        let found = explain_log(head.chain(stream.bytes), self.clues(), language);
        match found.map_err(|cause| cannot_read(&name, &cause))? {
            Some(explanation) => self.narrow(explanation, language),
            None if self.cluster.is_given() => Err(refusal),
            None => Err(nothing_known(&name)),
        }
    }

    fn explain_text(&self, source: Arc<Source>, language: Language) -> Result<Explanation> {
        let text = &source.text;
        if looks_like_scene(text) {
            return self.explain_scene(Input::Text(source), language);
        }
        let document = reply::document_of(&source)?;
        if self.workload.is_given() && document.as_ref().and_then(Live::read).is_some() {
            return self.explain_snapshot(&Replies::of_one(source)?, language);
        }
        let is_configuration = looks_like_configuration(text);
        let by_reply = document.and_then(|it| explain_reply(&it, &self.clues(), language));
        let has_queues = is_configuration && text.contains("root.queues");
        let by_log =
            || if has_queues { None } else { explain_pasted(text, self.clues(), language) };
        if let Some(explanation) = by_reply.or_else(by_log) {
            return self.narrow(explanation, language);
        }
        if let Some(job) = SparkJob::from_text(text, language) {
            let next = phrase!(language, "explain-try-job-your");
            let assumptions = job?.working.into_iter().chain([next.into()]).collect();
            return Ok(Explanation { assumptions, ..Explanation::default() });
        }
        let is_ron = self.input.extension().is_some_and(|extension| extension == "ron");
        if is_configuration || is_ron || self.cluster.is_given() {
            return self.explain_scene(Input::Text(source), language);
        }
        Err(nothing_known(&source.name))
    }

    /// Applies the options to what needed no simulation.
    fn narrow(&self, mut explanation: Explanation, language: Language) -> Result<Explanation> {
        if self.cluster.is_given() || self.task_time.is_some() || self.at.is_some() {
            Problem::new(said!("explain-nodes-yarn-site"))
                .help(said!("explain-simulate-configuration-scheduler"))
                .warning()
                .print();
        }
        if let Some(wanted) = self.app.as_deref() {
            let apps = explanation.findings.iter().filter_map(|finding| finding.app.as_deref());
            check_app(wanted, apps.chain(explanation.other_apps.iter().map(String::as_str)))?;
            explanation.findings.retain(|finding| finding.app == self.app);
            if explanation.findings.is_empty() {
                explanation.preface = vec![tr!(language, "explain-shows-no-wait", wanted)];
            }
        }
        Ok(explanation)
    }

    fn explain_snapshot(&self, replies: &Replies, language: Language) -> Result<Explanation> {
        let is_about_new_job = self.workload.is_given();
        if let Some(scheduler) =
            replies.scheduler().filter(|_| replies.apps().is_none() && !is_about_new_job)
        {
            replies.warnings.iter().for_each(Problem::print);
            return self.narrow(
                explain_reply(scheduler, &self.clues(), language).unwrap_or_default(),
                language,
            );
        }
        let Snapshot { mut scene, assumptions, differences, waits } =
            Snapshot::of(replies, &self.cluster, language)?;
        scene.warnings.iter().for_each(Problem::print);
        let mut run = scene.runs.remove(0);
        let present = Run { steps: run.steps[..run.steps.len() - 1].into(), ..run.clone() };
        let mut explanation = if is_about_new_job {
            let stand_ins = apps_of(&run).count();
            run.steps.clone_from(&present.steps);
            run.steps.extend(self.workload.steps(&run));
            self.by_simulating(run, &scene, stand_ins, self.app.as_deref(), language)?
        } else {
            let mut waits = waits.unwrap_or_default();
            let wanted = self.app.as_deref();
            wanted.map_or(Ok(()), |wanted| {
                check_app(wanted, apps_of(&run).chain(waits.iter().map(|it| &*it.app)))
            })?;
            waits.retain(|wait| wanted.is_none_or(|it| it == wait.app));
            let in_scene = wanted.filter(|wanted| apps_of(&run).any(|app| app == *wanted));
            let mut explanation = self.by_simulating(run, &scene, 0, in_scene, language)?;
            explanation.findings.retain(|it| wanted.is_none() || it.app == self.app);
            explanation.hold_to(&waits, &present, language)?;
            if let Some(wanted) = wanted {
                let idle = || tr!(language, "explain-not-waiting", wanted);
                explanation.preface = Vec::from_iter(waits.is_empty().then(idle));
            }
            explanation
        };
        explanation.assumptions.splice(..0, assumptions);
        explanation.remarks.extend(differences);
        Ok(explanation)
    }

    fn explain_scene(&self, input: Input, language: Language) -> Result<Explanation> {
        let mut scene = input.into_scene(&self.cluster, language)?;
        let mut run = scene.runs.swap_remove(self.run.index_in(&scene)?);
        if self.workload.is_given() {
            if !scene.origins.is_empty() {
                return Err(Problem::new(say!("explain-scene-apps-own", name = scene.name))
                    .help(said!("explain-queue-am-tasks")));
            }
            run.steps = self.workload.steps(&run);
        }
        self.by_simulating(run, &scene, 0, self.app.as_deref(), language)
    }

    /// The first `stand_ins` apps only set the stage.
    fn by_simulating(
        &self,
        mut run: Run,
        scene: &Scene,
        stand_ins: usize,
        only_app: Option<&str>,
        language: Language,
    ) -> Result<Explanation> {
        self.task_time.into_iter().for_each(|task_ms| end_tasks_after(&mut run, task_ms));
        check_run(&run).map_err(|problem| {
            match problem.message.contains(Word::MaximumAllocation.text(Language::of_reader())) {
                true => problem.help(said!("explain-see-tasks-nodes")),
                false => problem,
            }
        })?;
        let later = &self.at.map_or(Ok(Vec::new()), |at| at.split(&mut run))?;
        only_app.map_or(Ok(()), |wanted| check_app(wanted, apps_of(&run).skip(stand_ins)))?;

        let mut explanation = while_searching(language, |progress| {
            explain_run(&run, Inquiry { only_app, stand_ins, later, language, progress })
        })?;
        explanation.allow_for(&scene.unmodelled, &queues_in_use(&run, stand_ins), language);
        Ok(explanation)
    }
}

fn nothing_known(name: &str) -> Problem {
    Problem::new(say!("explain-holds-no-diagnostic", name))
        .help(said!("explain-give-diagnostics-apps"))
}

fn apps_of(run: &Run) -> impl Iterator<Item = &str> + Clone {
    run.steps.iter().filter_map(|step| match step {
        Step::Submit(submit) => Some(submit.app.as_str()),
        _ => None,
    })
}

/// The full paths of the queues that apps are submitted to, after the first `skipped`.
fn queues_in_use(run: &Run, skipped: usize) -> Vec<String> {
    let named = run.steps.iter().filter_map(|step| match step {
        Step::Submit(submit) => Some(submit.queue.as_str()),
        _ => None,
    });
    let named: BTreeSet<&str> = named.skip(skipped).collect();
    let is_named =
        |(path, queue): &(String, &Queue)| named.contains(&**path) || named.contains(&*queue.name);
    run.queues_by_path().into_iter().filter(is_named).map(|(path, _)| path).collect()
}

fn check_app<'a>(wanted: &str, apps: impl Iterator<Item = &'a str> + Clone) -> Result<()> {
    if apps.clone().any(|app| app == wanted) {
        return Ok(());
    }
    Err(Problem::new(say!("explain-unknown-app", wanted)).suggest(wanted, apps))
}

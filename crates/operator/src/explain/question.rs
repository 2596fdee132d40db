//! From evidence and a question to the verdicts. The command line, the window and the page all ask here.

use std::{collections::HashMap, path::PathBuf};

use yarnscope_core::{
    error::{Problem, Result},
    judge::Reading,
    properties::{MONITOR_KEY, PREEMPTION_PREFIX, PREFIX},
    scene::{Cluster, QueueSetting, Run, Scene, Step, Submit, check_run},
    sim::simulate,
    source::Source,
    trace::AppId,
    vocabulary::{GateName, Verdict, Word},
};
use yarnscope_words::Language;

use super::{
    Basis, Explanation, Finding, Observed, Workload, describe, end_tasks_after, what_if::WhatIf,
};
use crate::{
    config::{self, ClusterOptions, SparkJob},
    evidence::{Evidence, Intake, Resources, messages::Clues, replies::Census},
    replay::{Fit, Stop, Window},
    snapshot::Rebuilt,
};

#[derive(clap::Args, Clone, Default)]
pub struct Question {
    #[command(flatten)]
    pub cluster: ClusterOptions,
    #[command(flatten)]
    pub workload: Workload,
    /// How long a task runs that has no time of its own: 90s, 10m, 2h [default: for ever, but 10m
    /// when a plan is tried]
    #[arg(long, value_name = "TIME", value_parser = config::parse_duration_ms, help_heading = None)]
    pub task_time: Option<u64>,
    /// Ask about this time: 90s from the start, or 02:00 in a log or in a scene with a Clock
    #[arg(long, value_name = "TIME")]
    pub at: Option<Stop>,
    /// Explain only this app, with every gate that it meets
    #[arg(long, value_name = "NAME")]
    pub app: Option<String>,
    /// Settings that the plan must not change: a part of their names, where * stands for anything; repeatable
    #[arg(long, value_name = "PATTERN")]
    pub keep: Vec<String>,
    #[arg(skip)]
    pub language: Language,
}

/// Picks one of a scene's runs.
pub type Chooser<'a> = &'a dyn Fn(&Scene) -> Result<usize>;

impl Question {
    pub fn read(&self, names: &[PathBuf]) -> Result<Evidence> {
        Evidence::read(
            names,
            &Intake { clues: self.clues(), language: self.language, wants_past: self.at.is_some() },
        )
    }

    fn clues(&self) -> Clues {
        Clues {
            am: self.workload.am.as_ref().map(|am| Resources::of_memory(am.memory_mb.into())),
            full_cluster_mb: None,
        }
    }

    /// The verdicts. [`Explanation::search`] then adds what would help.
    pub fn answer(mut self, mut evidence: Evidence, choose: Chooser) -> Result<Explanation> {
        let job = self.workload.take_spark_job(evidence.job.as_ref(), self.language)?;
        let sizes = job.as_ref().map(|job| job.working.clone()).unwrap_or_default();
        // A refusal may name a size that the user never typed.
        let answered = self.by_kind(&mut evidence, job.as_ref(), choose);
        let mut explanation = answered
            .inspect_err(|_| sizes.iter().for_each(|line| Problem::new(line).note().print()))?;
        explanation.preface.splice(..0, sizes);
        explanation.warnings.splice(..0, evidence.warnings);
        if let Some(what_if) = &mut explanation.what_if {
            what_if.has_mutable_store = evidence.has_mutable_store;
            what_if.file = evidence.queues.filter(|_| !evidence.has_mutable_store);
        }
        self.narrow(explanation)
    }

    /// The same for a run that is at hand.
    pub fn answer_on(&self, run: Run) -> Result<Explanation> {
        self.narrow(self.of_run(run, &Scene::default(), 0)?)
    }

    fn by_kind(
        &self,
        evidence: &mut Evidence,
        job: Option<&SparkJob>,
        choose: Chooser,
    ) -> Result<Explanation> {
        let (language, is_new_job) = (self.language, self.workload.is_given());
        let has_queues = evidence.queues.is_some() || evidence.live.is_some();
        let has_past_apps = evidence.past.as_ref().is_some_and(|past| !past.apps.is_empty());
        if evidence.is_snapshot() && !(is_new_job && has_queues) {
            return self.of_present(evidence);
        } else if has_past_apps && (has_queues || self.at.is_some()) {
            let Rebuilt { mut scene, assumptions, differences } =
                evidence.replay(&self.cluster, Window::default(), language)?;
            let mut explanation = self.of_run(scene.runs.remove(0), &scene, 0)?;
            explanation.assumptions.splice(..0, assumptions.into_iter().chain(differences));
            return Ok(Explanation { warnings: scene.warnings, ..explanation });
        }
        let mut options = self.cluster.clone();
        if let Some(nodes) =
            evidence.nodes.as_ref().filter(|_| options.nodes.is_empty() && !evidence.is_snapshot())
        {
            options.nodes = crate::evidence::replies::groups_of(&Vec::from_iter(
                nodes.iter().filter(|it| it.is_scheduled()).cloned(),
            ));
        }
        let is_stock =
            job.is_some() && !has_queues && !evidence.is_scene() && !options.nodes.is_empty();
        if is_stock {
            let name = self.workload.queue().rsplit('.').next().unwrap_or_default();
            let text = format!("{PREFIX}root.queues={name}\n{PREFIX}root.{name}.capacity=100\n");
            evidence.queues = Some(Source::new(&evidence.name, text));
        } else if !has_queues
            && !evidence.is_scene()
            && (evidence.unknown.is_none() || !options.is_given())
        {
            return self.of_words(evidence, job);
        }
        evidence.require_nodes(&options)?;
        evidence.past = None;
        let (mut scene, mut assumed) = match evidence.is_snapshot() {
            true => evidence
                .snapshot(&options, language)
                .map(|it| (it.scene, [it.assumptions, it.differences].concat()))?,
            false => (evidence.to_scene(&options, language)?, Vec::new()),
        };
        scene.warnings.retain(|it| !evidence.warnings.contains(it));
        let mut run = scene.runs.swap_remove(choose(&scene)?);
        let (mut preface, mut stand_ins) = (Vec::new(), 0);
        if is_new_job && !scene.origins.is_empty() {
            return Err(Problem::new(say!("explain-scene-apps-own", name = scene.name))
                .help(said!("explain-queue-am-tasks")));
        } else if is_new_job {
            // A snapshot stays as it stands, without the wait that plays it on.
            run.steps.truncate(if evidence.is_snapshot() { run.steps.len() - 1 } else { 0 });
            stand_ins = run.submissions().count();
            run.steps.extend(self.workload.steps(&run, job.is_some()));
            let is_unsaid = evidence.site(&options)?.is_none() && evidence.live.is_none();
            preface.extend(is_unsaid.then(|| fit_maximum_allocation(&mut run, language)).flatten());
        } else if scene.origins.is_empty() {
            preface.push(tr!(language, "question-samples"));
        }
        if is_stock {
            preface.push(tr!(language, "question-stock-settings"));
            evidence.queues = None;
        }
        if scene.origins.is_empty()
            && !evidence.is_snapshot()
            && run.scheduler.asynchronous == Some(true)
        {
            assumed.push(tr!(language, "question-asynchronous"));
        }
        let mut explanation = self.of_run(run, &scene, stand_ins)?;
        job.iter().try_for_each(|job| explanation.count_executors(job, language))?;
        explanation.preface.splice(..0, preface);
        explanation.assumptions.splice(..0, assumed);
        explanation.remarks.extend(
            evidence
                .messages
                .iter()
                .flat_map(|it| &it.findings)
                .map(|it| tr!(language, "question-log-also-says", reason = it.reason)),
        );
        Ok(Explanation { warnings: scene.warnings, ..explanation })
    }

    /// What needs no simulation, and has nothing to simulate.
    fn of_words(&self, evidence: &mut Evidence, job: Option<&SparkJob>) -> Result<Explanation> {
        let language = self.language;
        let census = evidence
            .nodes
            .as_deref()
            .map(Census::of_nodes)
            .into_iter()
            .chain(evidence.metrics.clone());
        let census = census.reduce(|nodes, metrics| Census {
            nodes: nodes.nodes,
            health: nodes.health,
            ..metrics
        });
        let mut explanation = match (evidence.messages.take(), &census, job) {
            (None, None, None) => {
                let problem =
                    Problem::new(say!("explain-holds-no-diagnostic", name = evidence.name));
                return Err(problem.help(said!("explain-give-diagnostics-apps")));
            }
            (said, ..) => said.unwrap_or_default(),
        };
        explanation.findings.extend(census.iter().flat_map(|it| it.findings(language)));
        if census.is_some_and(|it| it.has_pending == Some(false)) {
            explanation.headline = Some((tr!(language, "present-nothing-pending"), Basis::Seen));
        }
        explanation
            .remarks
            .extend(evidence.past.as_ref().and_then(|past| past.longest_waits(language)));
        if let Some((job, asked)) = job.and_then(|job| Some((job, job.tasks.first()?.count))) {
            let otherwise = vec![(GateName::NodesExist, Reading::Passes)];
            let finding = Observed { is_activated: Some(true), otherwise, ..Observed::default() }
                .finding(language);
            let next = tr!(language, "question-try-the-job");
            explanation.headline = job.granted.map(|granted| {
                (
                    tr!(
                        language,
                        "question-executors-granted",
                        granted = granted.min(asked),
                        asked
                    ),
                    Basis::Seen,
                )
            });
            match job.granted {
                Some(granted) if granted < asked => {
                    explanation.findings.retain(|it| it.verdict != Verdict::Undecided);
                    explanation.findings.push(finding.note(next));
                }
                Some(_) => {}
                None => explanation.remarks.push(next),
            }
            explanation
                .remarks
                .extend(job.asks_for_more.then(|| tr!(language, "spark-job-also-asks")));
        }
        Ok(self.with_unused_options(explanation))
    }

    fn with_unused_options(&self, mut explanation: Explanation) -> Explanation {
        if self.cluster.is_given() || self.task_time.is_some() || self.at.is_some() {
            let problem = Problem::new(said!("explain-nodes-yarn-site"));
            explanation
                .warnings
                .push(problem.help(said!("explain-simulate-configuration-scheduler")).warning());
        }
        explanation
    }

    fn of_present(&self, evidence: &Evidence) -> Result<Explanation> {
        let language = self.language;
        let mut explanation = Explanation::of_replies(
            evidence,
            &evidence.accounts(),
            self.app.as_deref(),
            &self.clues(),
            language,
        );
        if evidence.apps.is_none() || evidence.live.is_none() && evidence.queues.is_none() {
            return Ok(self.with_unused_options(explanation));
        }
        let Rebuilt { mut scene, assumptions, differences } =
            match evidence.snapshot(&self.cluster, language) {
                Ok(rebuilt) => rebuilt,
                // What the replies show still stands.
                Err(problem) => {
                    explanation.warnings.push(
                        Problem {
                            message: say!("question-no-what-if", cause = problem.message),
                            ..problem
                        }
                        .warning(),
                    );
                    return Ok(explanation);
                }
            };
        let mut run = scene.runs.remove(0);
        explanation.assumptions = assumptions;
        explanation
            .assumptions
            .extend(take_like_fellows(&mut run).then(|| tr!(language, "rebuild-app-without-am")));
        if let (Some(Step::Wait { ms }), Some(task_ms)) = (run.steps.last_mut(), self.task_time) {
            *ms = task_ms.div_ceil(2).min(*ms);
        }
        let simulated = self.of_run(run, &scene, 0)?;
        let mut by_app: HashMap<_, _> =
            simulated.findings.into_iter().map(|it| (it.app.clone(), it)).collect();
        // The scene may settle what the figures leave open, and nothing else.
        for finding in explanation
            .findings
            .iter_mut()
            .filter(|it| it.app.is_some() && it.verdict != Verdict::Unmodelled)
        {
            let settles = |it: &Finding| {
                it.verdict != Verdict::AwaitingHeartbeat
                    && (finding.verdict == Verdict::AwaitingHeartbeat
                        || finding.possible.contains(&it.verdict)
                            && [Verdict::Undecided, Verdict::NotActivated]
                                .contains(&finding.verdict))
            };
            if let Some(simulated) = by_app.remove(&finding.app).filter(settles) {
                *finding = simulated;
            }
        }
        explanation.remarks.extend(differences);
        Ok(Explanation {
            warnings: scene.warnings,
            preface: simulated.preface,
            what_if: simulated.what_if,
            ..explanation
        })
    }

    /// The first `stand_ins` apps only set the stage.
    fn of_run(&self, mut run: Run, scene: &Scene, stand_ins: usize) -> Result<Explanation> {
        let language = self.language;
        self.task_time.into_iter().for_each(|task_ms| end_tasks_after(&mut run, task_ms));
        check_run(&run).map_err(|problem| {
            match problem.message.contains(Word::MaximumAllocation.text(Language::of_reader())) {
                true => problem.help(said!("explain-see-tasks-nodes")),
                false => problem,
            }
        })?;
        check_kept(&self.keep, &run)?;
        let whole = run.is_replay().then(|| run.clone());
        let later = self
            .at
            .filter(|_| !run.is_snapshot())
            .map_or(Ok(Vec::new()), |at| at.split(&mut run))?;
        let trace = simulate(&run)?;
        let mut explanation = match whole {
            Some(_) => Explanation::of_replay(&run, &trace, language),
            None => Explanation::of_trace(&run, &trace, stand_ins, language),
        };
        explanation.other_apps.extend(later.iter().filter_map(|step| {
            if let Step::Submit(it) = step { Some(it.app.clone()) } else { None }
        }));
        let queues =
            trace.apps[stand_ins..].iter().map(|app| &*trace.queues[app.queue.index()].path);
        let is_decided_elsewhere =
            explanation.allow_for(&scene.unmodelled, &queues.collect(), language);
        if let Some(whole) = whole.filter(|_| !explanation.findings.is_empty()) {
            let queues =
                Vec::from_iter(explanation.findings.iter().filter_map(|it| it.queue.as_deref()));
            let miss =
                Fit::of(&whole)?.misses().into_iter().find(|it| queues.contains(&&*it.queue));
            explanation.assumptions.push(tr!(language, "question-one-replay"));
            if let Some(miss) = miss {
                explanation.remarks.push(tr!(
                    language,
                    "question-no-plan-for-a-miss",
                    miss = miss.in_words(language)
                ));
                return Ok(explanation);
            }
        }
        let what_if = WhatIf {
            run,
            later,
            stand_ins,
            is_chosen: self.app.is_some(),
            kept: self.keep.clone(),
            ..WhatIf::default()
        };
        Ok(Explanation { what_if: (!is_decided_elsewhere).then_some(what_if), ..explanation })
    }

    fn narrow(&self, mut explanation: Explanation) -> Result<Explanation> {
        let Some(wanted) = self.app.as_deref() else { return Ok(explanation) };
        let apps = explanation
            .findings
            .iter()
            .filter_map(|it| it.app.as_deref())
            .chain(explanation.other_apps.iter().map(String::as_str));
        // An answer shortens ids, and so may the question.
        let mut ends = apps.clone().filter(|app| {
            app.starts_with("application_")
                && app.ends_with(&format!("_{}", wanted.trim_start_matches('_')))
        });
        let found = apps
            .clone()
            .find(|app| *app == wanted)
            .or(ends.next().filter(|first| ends.all(|it| it == *first)));
        let wanted = found
            .ok_or_else(|| Problem::new(say!("explain-unknown-app", wanted)).suggest(wanted, apps))?
            .to_owned();
        explanation.findings.retain(|finding| finding.app.as_ref() == Some(&wanted));
        let basis = explanation.headline.take().map_or(Basis::Seen, |it| it.1);
        explanation.headline = explanation
            .findings
            .is_empty()
            .then(|| (tr!(self.language, "explain-shows-no-wait", wanted), basis));
        Ok(explanation)
    }
}

impl Explanation {
    /// Leads with how many of a Spark job's executors it gets.
    fn count_executors(&mut self, job: &SparkJob, language: Language) -> Result<()> {
        let (Some(what_if), Some(asked)) = (&self.what_if, job.tasks.first().map(|it| it.count))
        else {
            return Ok(());
        };
        let (trace, app) = (simulate(&what_if.run)?, AppId(what_if.stand_ins as u32));
        let info = &trace.apps[app.index()];
        let granted = info
            .containers
            .iter()
            .filter(|id| trace.containers[id.index()].group > 0)
            .count()
            .min(asked as usize);
        if job.asks_for_more {
            let finding = Finding {
                app: Some(info.name.clone()),
                ..Finding::new(Verdict::Unmodelled, tr!(language, "spark-job-also-asks"))
            };
            let by_memory = describe(&trace, app, language).map(|it| it.verdict);
            self.findings.retain(|it| it.app != finding.app);
            self.findings.insert(
                0,
                finding.or(by_memory.as_slice()).note(tr!(language, "waits-fetch-nodes")),
            );
            self.headline = Some((
                tr!(language, "question-executors-by-memory", granted, asked),
                Basis::Simulated,
            ));
        } else if trace.apps.len() == what_if.stand_ins + 1 {
            self.headline =
                Some((tr!(language, "question-executors", granted, asked), Basis::Simulated));
        }
        Ok(())
    }
}

/// Where nobody gave a maximum allocation, a container above Hadoop's default shows that it was raised.
fn fit_maximum_allocation(run: &mut Run, language: Language) -> Option<String> {
    let stock = Cluster::default();
    let sizes = run.submissions().flat_map(|(_, it)| {
        it.tasks.iter().map(|it| (it.memory_mb, it.vcores)).chain([(it.am.memory_mb, it.am.vcores)])
    });
    let is_above = sizes.into_iter().any(|(memory_mb, vcores)| {
        memory_mb > stock.maximum_allocation_mb || vcores > stock.maximum_allocation_vcores
    });
    let cluster = &mut run.cluster;
    let is_stock = (cluster.maximum_allocation_mb, cluster.maximum_allocation_vcores)
        == (stock.maximum_allocation_mb, stock.maximum_allocation_vcores);
    (is_above && is_stock).then_some(())?;
    let memory_mb =
        cluster.nodes.iter().map(|it| it.memory_mb).fold(stock.maximum_allocation_mb, u32::max);
    let vcores =
        cluster.nodes.iter().map(|it| it.vcores).fold(stock.maximum_allocation_vcores, u32::max);
    (cluster.maximum_allocation_mb, cluster.maximum_allocation_vcores) = (memory_mb, vcores);
    Some(tr!(language, "question-maximum-allocation", memory_mb, vcores))
}

/// Gives each app without its AM the tasks of the youngest that has one: its user's in its queue, or
/// else any in its queue. Says whether there was such an app.
fn take_like_fellows(run: &mut Run) -> bool {
    let has_am = |submit: &Submit| submit.standing.as_ref().is_some_and(|it| !it.holds.is_empty());
    let mut fellows = HashMap::new();
    for (_, submit) in run.submissions().filter(|(_, it)| has_am(it)) {
        fellows.extend(
            [Some(submit.user.clone()), None]
                .map(|user| ((submit.queue.clone(), user), submit.tasks.clone())),
        );
    }
    let take = |submit: &mut Submit| {
        let fellow = [Some(submit.user.clone()), None]
            .into_iter()
            .find_map(|user| fellows.get(&(submit.queue.clone(), user)));
        submit.tasks = fellow.cloned().unwrap_or_default();
    };
    run.submissions_mut().filter(|it| !has_am(it) && it.tasks.is_empty()).map(take).count() > 0
}

/// A slip in a pattern would keep nothing, without a word.
pub fn check_kept(kept: &[String], run: &Run) -> Result<()> {
    let paths = Vec::from_iter(
        run.queues_by_path().into_iter().map(|it| it.0).filter(|_| !kept.is_empty()),
    );
    let own = paths.iter().flat_map(|path| {
        QueueSetting::ALL
            .iter()
            .map(move |it| format!("{PREFIX}{path}.{}", it.row().property_of("*")))
    });
    let others = [
        MONITOR_KEY.into(),
        format!("{PREEMPTION_PREFIX}intra-queue-preemption.enabled"),
        format!("{PREFIX}user.*.max-parallel-apps"),
    ];
    let names = Vec::from_iter(
        own.chain(others).chain(config::scheduler_properties(run).into_iter().map(|it| it.0)),
    );
    let is_known = |pattern: &&String| {
        names.iter().any(|name| {
            config::holds_pattern(name, pattern)
                || name.contains('*') && name.rsplit('.').next() == pattern.rsplit('.').next()
        })
    };
    kept.iter().find(|it| !is_known(it)).map_or(Ok(()), |pattern| {
        Err(Problem::new(say!("question-keep-names-nothing", pattern))
            .suggest(pattern, names.iter().filter_map(|it| it.rsplit('.').next())))
    })
}

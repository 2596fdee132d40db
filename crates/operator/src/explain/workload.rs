//! The apps that the command line puts on a configuration.

use yarnscope_core::{
    error::Result,
    scene::{Am, Framework, Run, Step, Submit, TaskGroup},
};
use yarnscope_words::Language;

use crate::config::{self, SparkJob, SparkOptions, Submission, parse_am, parse_tasks};

/// The apps to try on a configuration. Without any of these, it gets the sample of `import`.
#[derive(clap::Args, Clone, Default, PartialEq)]
pub struct Workload {
    /// The leaf queue to submit to [default: default]
    #[arg(long)]
    queue: Option<String>,
    /// Each app's AM: 2g, or 2048m,2 with vcores, or 2g@LABEL [default: 1g]
    #[arg(long, value_name = "SIZE", value_parser = parse_am)]
    pub am: Option<Am>,
    /// Each app's tasks: 10x4g, or 10x4096m,2 with vcores, or 10x4g@LABEL; repeatable
    #[arg(long, value_name = "COUNTxSIZE", value_parser = parse_tasks)]
    tasks: Vec<TaskGroup>,
    /// How many such apps are submitted together [default: 1]
    #[arg(long, value_name = "COUNT", value_parser = clap::value_parser!(u32).range(1..=10_000))]
    apps: Option<u32>,
    /// Who submits them; repeat it and the users take turns [default: alice]
    #[arg(long, value_name = "NAME")]
    user: Vec<String>,
    #[command(flatten)]
    spark: SparkOptions,
}

impl Workload {
    pub fn is_given(&self) -> bool {
        *self != Self::default()
    }

    pub(super) fn queue(&self) -> &str {
        self.queue.as_deref().unwrap_or("default")
    }

    /// Turns Spark's terms into an AM and tasks.
    pub(super) fn take_spark_job(
        &mut self,
        pasted: Option<&Submission>,
        language: Language,
    ) -> Result<Option<SparkJob>> {
        let Some(job) = self.spark.job(pasted, language)? else { return Ok(None) };
        self.am = self.am.take().or(Some(job.am.clone()));
        self.tasks.extend(
            job.tasks.iter().filter(|_| self.tasks.is_empty()).cloned().collect::<Vec<_>>(),
        );
        self.queue = self.queue.take().or(job.queue.clone());
        self.user.extend(job.user.clone().filter(|_| self.user.is_empty()));
        Ok(Some(job))
    }

    pub(super) fn steps(&self, run: &Run, is_spark: bool) -> Vec<Step> {
        let am = self.am.clone().unwrap_or_default();
        let mut users = self.user.iter().map(String::as_str).cycle();
        let submit = |number| Submit {
            app: format!("app-{number}"),
            user: users.next().unwrap_or("alice").into(),
            queue: self.queue().into(),
            am: am.clone(),
            tasks: self.tasks.clone(),
            framework: is_spark.then_some(Framework::Spark),
            ..Submit::default()
        };
        let submits = (1..=self.apps.unwrap_or(1)).map(submit).map(Step::Submit);
        // Twice, so that a plan which lets more in has time to show it.
        let smallest_mb =
            self.tasks.iter().map(|group| group.memory_mb).fold(am.memory_mb, u32::min);
        submits
            .chain(std::iter::repeat_n(
                Step::Wait { ms: config::wait_to_settle(run, smallest_mb) },
                2,
            ))
            .collect()
    }
}

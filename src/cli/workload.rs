//! The apps that the command line puts on a configuration.

use yarnscope_core::{
    error::Result,
    scene::{Am, Run, Step, TaskGroup},
};
use yarnscope_operator::{
    config,
    config::{SparkOptions, parse_am, parse_tasks},
};
use yarnscope_words::Language;

/// The apps to try on a configuration. Without any of these, it gets the sample of `import`.
#[derive(clap::Args, Default, PartialEq)]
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

    /// Turns Spark's terms into an AM and tasks, and says how.
    pub fn take_spark_job(&mut self, language: Language) -> Result<Vec<String>> {
        let Some(job) = self.spark.job(language)? else { return Ok(Vec::new()) };
        (self.am, self.tasks) = (Some(job.am), job.tasks);
        self.queue = self.queue.take().or(job.queue);
        self.user.extend(job.user.filter(|_| self.user.is_empty()));
        Ok(job.working)
    }

    pub fn steps(&self, run: &Run) -> Vec<Step> {
        let queue = self.queue.as_deref().unwrap_or("default");
        let am = self.am.clone().unwrap_or(config::am_of(1024, 1));
        let mut users = self.user.iter().map(String::as_str).cycle();
        let mut steps: Vec<Step> = (1..=self.apps.unwrap_or(1))
            .map(|number| {
                let user = users.next().unwrap_or("alice");
                config::submit(format!("app-{number}"), user, queue, am.clone(), self.tasks.clone())
            })
            .collect();
        // Twice, so that a plan which lets more in has time to show it.
        let smallest_mb =
            self.tasks.iter().map(|group| group.memory_mb).fold(am.memory_mb, u32::min);
        steps.extend(std::iter::repeat_n(config::wait_to_settle(run, smallest_mb), 2));
        steps
    }
}

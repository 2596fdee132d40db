use super::changed::changed;
use std::path::PathBuf;

use yarnscope_core::{
    error::{Problem, Result},
    scene::Run,
};
use yarnscope_host::files;
use yarnscope_operator::{
    config::{ClusterOptions, parse_duration_ms},
    explain::{Target, check_kept, end_tasks_after},
    report::{Answer, Comparison},
};
use yarnscope_words::Language;

use super::{
    options::{RunOption, scene_of},
    progress::while_searching,
};

#[derive(clap::Args)]
pub struct Compare {
    /// The workload, and the cluster and queues as they are
    scene: PathBuf,
    /// The scheduler configuration to try [default: the scene's own]
    #[arg(value_name = "NEW-CONFIG", required_unless_present_any = ["nodes", "max_wait", "yarn_site"])]
    config: Option<PathBuf>,
    #[command(flatten)]
    cluster: ClusterOptions,
    /// Fail if an app of this queue waits longer for its AM, and find what meets that; repeatable
    #[arg(long, value_name = "QUEUE=TIME", value_parser = parse_target)]
    max_wait: Vec<Target>,
    /// Settings that must not change to meet --max-wait: a part of their names, where * stands for anything; repeatable
    #[arg(long, value_name = "PATTERN", requires = "max_wait")]
    keep: Vec<String>,
    /// How long a task runs that has no time of its own: 90s, 10m, 2h [default: for ever]
    #[arg(long, value_name = "TIME", value_parser = parse_duration_ms)]
    task_time: Option<u64>,
    /// Also write a scene that plays the two side by side
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print an object with queues, users, apps and targets
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    run: RunOption,
}

fn parse_target(text: &str) -> Result<Target, String> {
    let (queue, time) = text.rsplit_once('=').ok_or(said!("compare-write-adhoc-30s"))?;
    Ok(Target { queue: queue.trim().into(), max_wait_ms: parse_duration_ms(time)? })
}

impl Compare {
    pub fn run(self) -> Result<()> {
        let language = Language::of_reader();
        let mut scene = scene_of(&self.scene, &ClusterOptions::default())?;
        let mut before = scene.runs.swap_remove(self.run.index_in(&scene)?);
        self.task_time.into_iter().for_each(|task_ms| end_tasks_after(&mut before, task_ms));
        let after = changed(&before, &self.scene, self.config.as_deref(), &self.cluster)?;
        let targets: Vec<Target> =
            self.max_wait.iter().map(|it| resolved(it, &after)).collect::<Result<_>>()?;
        check_kept(&self.keep, &after)?;
        let runs = [&before, &after];
        let comparison = while_searching(language, |progress| {
            Comparison::of(runs, &targets, &self.keep, progress)
        })?;
        if let Some(output) = &self.output {
            yarnscope_host::output::write_or_print(
                Some(output),
                &comparison.on_stage(runs).to_ron(),
            )?;
        }
        match self.json {
            true => files::print_json(&comparison)?,
            false => files::print_styled(&comparison.to_text(language))?,
        }
        match comparison
            .targets
            .iter()
            .filter(|it| !it.is_met)
            .min_by_key(|it| it.result != Answer::Missed)
        {
            Some(it) if it.result == Answer::Missed => {
                Err(Problem::new(say!("compare-misses-max-wait", queue = it.queue)))
            }
            Some(it) => Err(Problem::new(say!("compare-may-miss-max-wait", queue = it.queue))),
            None => Ok(()),
        }
    }
}

/// With the queue's full path, from that or from the end of it.
fn resolved(target: &Target, run: &Run) -> Result<Target> {
    let paths: Vec<String> = ["root".into()]
        .into_iter()
        .chain(run.queues_by_path().into_iter().map(|it| it.0))
        .collect();
    let (name, ending) = (&target.queue, format!(".{}", target.queue));
    let found: Vec<&str> = paths
        .iter()
        .filter(|it| *it == name || it.ends_with(&ending))
        .map(String::as_str)
        .collect();
    match found[..] {
        [path] => Ok(Target { queue: path.into(), ..*target }),
        [] => Err(Problem::new(say!("compare-max-wait-names", name))
            .suggest(name, paths.iter().map(|path| path.trim_start_matches("root.")))),
        _ => Err(Problem::new(say!(
            "compare-max-wait-names-which",
            name,
            found = found.join(" or ")
        ))),
    }
}

//! A scene's workload under another configuration.

use std::path::Path;

use yarnscope_core::{
    error::{Problem, Result},
    scene::{Run, Scheduler, Step, check_run, looks_like_scene},
    source::Source,
};
use yarnscope_host::files;
use yarnscope_operator::config::{self, ClusterOptions};
use yarnscope_words::Language;

/// What the new files do not set stays as the scene, which is called `name`, has it.
pub fn changed(
    before: &Run,
    name: &Path,
    file: Option<&Path>,
    options: &ClusterOptions,
) -> Result<Run> {
    let language = Language::of_reader();
    let mut after = before.clone();
    if !options.nodes.is_empty() {
        after.cluster.nodes.clone_from(&options.nodes);
    }
    after.hadoop = options.release.hadoop.or(before.hadoop);
    let own =
        || Source::new(name, config::properties_xml(&config::scheduler_properties(before), ""));
    let source = file.map(files::read_or_stdin).transpose()?;
    if let Some(source) = source.or_else(|| options.yarn_site.as_ref().map(|_| own())) {
        if looks_like_scene(&source.text) {
            return Err(Problem::new(say!("input-scene-not-scheduler", name = source.name)));
        }
        let cluster = ClusterOptions { nodes: after.cluster.nodes.clone(), ..options.clone() };
        let site = cluster.yarn_site.as_deref().map(files::read).transpose()?;
        let mut scene = config::read_cluster(&source, site.as_ref(), &cluster, language)?;
        scene.warnings.iter().for_each(Problem::print);
        let new = scene.runs.remove(0);
        let Scheduler { user_limit_formula, fix_yarn_11396, .. } = before.scheduler;
        let asynchronous = new.scheduler.asynchronous.or(before.scheduler.asynchronous);
        after.queues = new.queues;
        after.scheduler =
            Scheduler { user_limit_formula, fix_yarn_11396, asynchronous, ..new.scheduler };
        if cluster.groups.is_empty() {
            after.scheduler.placement.groups.clone_from(&before.scheduler.placement.groups);
        }
        if !cluster.shared_label.is_empty() {
            after.cluster.labels.clone_from(&new.cluster.labels);
        }
        if site.is_some() {
            after.cluster = new.cluster;
        } else {
            after.scheduler.am_label =
                after.scheduler.am_label.or(before.scheduler.am_label.clone());
            after.scheduler.preemption =
                after.scheduler.preemption.or(before.scheduler.preemption.clone());
        }
        if before.steps.iter().any(|step| matches!(step, Step::Set { .. })) {
            Problem::new(said!("compare-scenes-set-steps")).warning().print();
        }
    } else if (ClusterOptions { nodes: Vec::new(), ..options.clone() }).is_given() {
        return Err(Problem::new(said!("compare-yarn-site-shared")));
    }
    if after != *before {
        after.refresh_offers();
    }
    check_run(&after).map_err(|problem| Problem {
        message: say!("compare-workload-cannot-played", cause = problem.message),
        ..problem
    })?;
    Ok(after)
}

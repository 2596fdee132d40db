//! Meeting a target for the longest wait: with the fewest nodes, or with settings alone.

use std::collections::BTreeMap;

use serde::Serialize;
use yarnscope_core::{error::Result, scene::Run, sim::simulate, trace::AppId};

use super::{
    change::properties_of,
    search::Search,
    trials::{Progress, Trials},
};
use crate::config::is_within;

/// No app of `queue`, or of a queue below it, waits longer than this for its AM.
#[derive(Clone, Debug)]
pub struct Target {
    /// The full path.
    pub queue: String,
    pub max_wait_ms: u64,
}

#[derive(Default, Serialize)]
pub struct Remedies {
    pub nodes: usize,
    /// With more or fewer of the largest nodes.
    pub fewest_nodes: Option<usize>,
    /// With the nodes that there are. Empty where the targets are met, or none was found.
    pub settings: BTreeMap<String, String>,
}

impl Remedies {
    pub fn none(run: &Run) -> Self {
        Self {
            nodes: run.cluster.nodes.iter().map(|group| group.count as usize).sum(),
            ..Self::default()
        }
    }

    /// What meets the targets in all of `runs`, which differ only in their guesses.
    pub fn find(
        runs: &[Run],
        targets: &[Target],
        kept: &[String],
        progress: Progress,
    ) -> Result<Self> {
        let trace = &simulate(&runs[0])?;
        let limit_of = |app: AppId| {
            let path = &trace.queues[trace.apps[app.index()].queue.index()].path;
            Some((
                app,
                targets
                    .iter()
                    .filter(|it| is_within(path, &it.queue))
                    .map(|it| it.max_wait_ms)
                    .min()?,
            ))
        };
        let limits_ms = (0..trace.apps.len() as u32).map(AppId).filter_map(limit_of).collect();
        let mut trials = Trials::as_given(&runs[0], trace, &runs[1..], kept, progress)?;
        let (more_nodes, changes) = Search::new(&mut trials, Vec::new(), limits_ms).meet_limits();
        let nodes = Self::none(&runs[0]).nodes;
        let fewest_nodes = more_nodes.map(|more| nodes.saturating_add_signed(more as isize));
        Ok(Self { nodes, fewest_nodes, settings: properties_of(&changes.unwrap_or_default()) })
    }
}

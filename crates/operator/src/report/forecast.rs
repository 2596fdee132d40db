//! A what-if on an imported log: for each queue a range, from several replays that all fit the log.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::Serialize;
use yarnscope_core::{error::Result, scene::Run, trace::Span};
use yarnscope_words::Language;

use super::{Report, comparison::played_out, seconds};
use crate::{
    config::is_within,
    explain::{Progress, Remedies, Target},
    replay::{Wait, plausible},
};

/// What real runs differ by beyond the replays: this part of a wait, and these heartbeats.
const MARGIN_PART: f64 = 0.1;
const MARGIN_BEATS: f64 = 2.0;

/// Of the worst wait for an AM in a queue.
#[derive(Clone, Serialize)]
pub struct Forecast {
    pub seen_worst_wait_s: f64,
    /// An end is `None` where an app never gets its AM. There is no range where the replay misses.
    pub worst_wait_range_s: Option<[Option<f64>; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replay_misses: Option<String>,
}

pub struct Forecasts {
    /// Under the new configuration.
    pub runs: Vec<Run>,
    /// By leaf, for each of those and then for the log.
    worst_s: Vec<BTreeMap<String, f64>>,
    seen_s: BTreeMap<String, f64>,
    misses: Vec<Wait>,
    margin_s: f64,
}

/// Infinite where an app never gets its AM.
fn worst_waits_s(run: &Run) -> Result<BTreeMap<String, f64>> {
    let ((trace, end), mut worst_s) = (played_out(run)?, BTreeMap::new());
    for (app, reached) in trace.apps.iter().zip(trace.milestones()) {
        let wait = reached.span(Span::AmWait, end).filter(|wait| !wait.is_open);
        let known_s: &mut f64 =
            worst_s.entry(trace.queues[app.queue.index()].path.clone()).or_default();
        *known_s = known_s.max(wait.map_or(f64::INFINITY, |wait| seconds(wait.ms)));
    }
    Ok(worst_s)
}

impl Forecasts {
    pub fn of([before, after]: [&Run; 2], seen: &Report) -> Result<Self> {
        let (replays, misses) = plausible(before)?;
        let runs = Vec::from_iter(
            replays.into_iter().map(|replay| Run { steps: replay.steps, ..after.clone() }),
        );
        Ok(Self {
            worst_s: runs.par_iter().map(worst_waits_s).collect::<Result<_>>()?,
            seen_s: seen
                .queues
                .iter()
                .filter_map(|it| Some((it.name.clone(), seconds(it.am_wait_s?.worst.ms))))
                .collect(),
            margin_s: MARGIN_BEATS * seconds(after.cluster.heartbeat_ms),
            runs,
            misses,
        })
    }

    /// For a leaf, or for all the leaves of a parent.
    pub fn below(&self, queue: &str) -> Forecast {
        let worst_s = |all: &BTreeMap<String, f64>| {
            let own = all.range(queue.to_owned()..).take_while(|it| it.0.starts_with(queue));
            own.filter(|it| is_within(it.0, queue)).map(|it| *it.1).fold(0.0, f64::max)
        };
        let (least_s, most_s) = self
            .worst_s
            .iter()
            .map(worst_s)
            .fold((f64::INFINITY, 0.0), |all, it| (it.min(all.0), it.max(all.1)));
        let range_s = [
            (least_s * (1.0 - MARGIN_PART) - self.margin_s).max(0.0).floor(),
            (most_s * (1.0 + MARGIN_PART) + self.margin_s).ceil(),
        ];
        let miss = self.misses.iter().find(|it| is_within(&it.queue, queue));
        Forecast {
            seen_worst_wait_s: worst_s(&self.seen_s),
            worst_wait_range_s: miss
                .is_none()
                .then(|| range_s.map(|it| Some(it).filter(|it| it.is_finite()))),
            replay_misses: miss.map(|it| it.in_words(Language::of_reader())),
        }
    }

    /// What puts each target's whole range within it.
    pub fn remedies(
        &self,
        targets: &[Target],
        kept: &[String],
        progress: Progress,
    ) -> Result<Remedies> {
        let tighter = |target: &Target| {
            let max_wait_s =
                (seconds(target.max_wait_ms).floor() - self.margin_s) / (1.0 + MARGIN_PART);
            Target { max_wait_ms: (max_wait_s * 1000.0) as u64, ..target.clone() }
        };
        Remedies::find(&self.runs, &Vec::from_iter(targets.iter().map(tighter)), kept, progress)
    }
}

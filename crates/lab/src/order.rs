//! From a script and its changed runs to the story that shows them.

use std::{collections::BTreeMap, sync::Arc};

use yarnscope_core::{
    error::Result,
    scene::{Run, Step},
    sim,
    trace::Trace,
};
use yarnscope_film::story::Story;

use super::{
    Difference, Forks, Gains, difference::last_of_unlike_tails, duration_ms, edit::preemption_ms,
    first_difference, lengthen,
};

/// How far past its end a run is searched for the result of a change.
const MOST_HEARTBEATS: u64 = 15;
/// A costlier run is long enough as it is, and two more simulations of it would be felt.
const MOST_COST: u64 = 2_000_000;

pub struct Order {
    pub script: Arc<Story>,
    pub forks: Forks,
    pub is_compared: bool,
    /// Each goes on past its end, until the change has shown its result.
    pub plays_on: bool,
}

pub struct Forked {
    pub story: Arc<Story>,
    /// For each forked run.
    pub changes: BTreeMap<usize, Change>,
}

pub struct Change {
    /// The script's run, played for as long as the fork.
    pub baseline: Arc<Trace>,
    pub difference: Option<Difference>,
    pub gains: Gains,
}

async fn played_until(run: &Run, end_ms: u64) -> Result<Trace> {
    let mut run = run.clone();
    lengthen(&mut run, end_ms);
    sim::simulate_with_progress(&run, &mut |_| {}).await
}

impl Order {
    pub async fn fill(&self) -> Result<Forked> {
        let (mut story, mut changes) = (self.script.clone(), BTreeMap::new());
        for (&index, fork) in &self.forks {
            let (mut run, end_ms) = (Run::clone(fork), self.end_ms(index, fork).await?);
            lengthen(&mut run, end_ms);
            let baseline = match &self.script.traces[index] {
                trace if trace.end().t_ms == end_ms => trace.clone(),
                _ => Arc::new(played_until(&self.script.scene.runs[index], end_ms).await?),
            };
            story = Arc::new(story.fork(index, run, self.is_compared.then_some(&baseline)).await?);
            let trace = &story.traces[index];
            changes.insert(
                index,
                Change {
                    difference: first_difference(&baseline, trace),
                    gains: Gains::of(&baseline, trace),
                    baseline,
                },
            );
        }
        Ok(Forked { story, changes })
    }

    /// For both sides.
    async fn end_ms(&self, index: usize, fork: &Run) -> Result<u64> {
        let scripted = &self.script.scene.runs[index];
        let end_ms = duration_ms(fork).max(duration_ms(scripted));
        // An action has given itself the time that it needs.
        let is_settled = duration_ms(fork) > duration_ms(scripted)
            || fork.steps.iter().any(|step| matches!(step, Step::Challenge(_)));
        if !self.plays_on || is_settled || self.script.traces[index].cost() > MOST_COST {
            return Ok(end_ms);
        }
        let later_ms = end_ms + MOST_HEARTBEATS * fork.cluster.heartbeat_ms + preemption_ms(fork);
        let (script, forked) =
            (played_until(scripted, later_ms).await?, played_until(fork, later_ms).await?);
        Ok(last_of_unlike_tails(&script, &forked, end_ms)
            .map_or(end_ms, |last_ms| last_ms + fork.cluster.heartbeat_ms))
    }
}

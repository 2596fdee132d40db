//! How near a replay comes to the log, in each app's wait for its AM.

use yarnscope_core::{
    error::Result,
    naming::duration,
    scene::{Run, Step},
    sim::simulate,
    trace::Span,
};
use yarnscope_words::Language;

use super::Past;

const NEAR_MS: u64 = 3000;
/// The check plays no more containers than this, so that it adds little to a day's import.
const MOST_CONTAINERS: u64 = 150_000;

impl Past {
    /// The difference for each app that got an AM in the log, sorted; `None` where it gets none in
    /// the replay. A large run is played only in part.
    pub fn differences_ms(&self, run: &Run) -> Result<Vec<Option<u64>>> {
        let mut containers = 0;
        let is_affordable = |step: &&Step| {
            if let Step::Submit(submit) = step {
                containers +=
                    1 + submit.tasks.iter().map(|group| u64::from(group.count)).sum::<u64>();
            }
            containers <= MOST_CONTAINERS
        };
        let steps: Vec<Step> = run.steps.iter().take_while(is_affordable).cloned().collect();
        let is_whole = steps.len() == run.steps.len();
        let trace = simulate(&Run { steps, ..run.clone() })?;
        let end_ms = self.apps.first().map_or(0, |app| app.submitted_ms) + trace.end().t_ms as i64;
        let each = self.apps.iter().zip(trace.milestones()).filter_map(|(app, milestones)| {
            (!app.is_wait_unknown).then_some(())?;
            let am =
                app.am.filter(|am| is_whole || am.granted_ms + 2 * (NEAR_MS as i64) < end_ms)?;
            let replayed = milestones.am.and(milestones.span(Span::AmWait, trace.end()));
            Some(
                replayed
                    .map(|wait| wait.ms.abs_diff((am.granted_ms - app.submitted_ms).max(0) as u64)),
            )
        });
        let mut differences: Vec<Option<u64>> = each.collect();
        differences.sort_by_key(|it| it.unwrap_or(u64::MAX));
        Ok(differences)
    }

    pub fn closeness(&self, run: &Run, language: Language) -> Result<Option<String>> {
        let differences = self.differences_ms(run)?;
        let Some(worst) = differences.last() else { return Ok(None) };
        let (all, near) =
            (differences.len(), differences.iter().flatten().filter(|it| **it <= NEAR_MS).count());
        let shown = |difference: Option<u64>| match difference {
            Some(ms) => duration(ms, language),
            None => phrase!(language, "closeness-am-replay-never").into(),
        };
        let [within, median, worst] = [Some(NEAR_MS), differences[all / 2], *worst].map(shown);
        let is_part =
            all < self.apps.iter().filter(|app| app.am.is_some() && !app.is_wait_unknown).count();
        let first = if is_part { phrase!(language, "closeness-first") } else { "" };
        Ok(Some(tr!(
            language,
            "closeness-replay-apps-wait",
            near,
            first,
            all,
            within,
            median,
            worst
        )))
    }
}

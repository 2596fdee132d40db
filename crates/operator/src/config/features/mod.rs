//! What a configuration has beyond its queues: limits by user, a queue's own maximum allocation,
//! labels and placement.
//!
//! Each is tried on a run that is sound without it. One that fails is left out with a warning, so
//! that a slip in a label does not keep an operator from seeing the queues.

mod allocation;
mod labels;
mod placement;

pub use labels::note_labels_without_nodes;
use yarnscope_core::{
    error::{Problem, Result},
    scene::{Flaw, Queue, Run, flaws_of},
};

use super::{PREFIX, notes::Kind, settings::Settings};

type Feature = fn(&mut Settings, &mut Run) -> Result<()>;

/// Gives the run all that passes, and says what Hadoop would refuse.
/// `place` points a flaw at its property.
pub fn add(settings: &mut Settings, run: &mut Run, place: fn(&Settings, &Run, Flaw) -> Problem) {
    let steps = std::mem::take(&mut run.steps);
    let mut fuller = run.clone();
    run.steps = steps;
    // A scene's own rules may name queues that only the file's templates allow.
    let own_rules = std::mem::take(&mut fuller.scheduler.placement.rules);
    if flaws_of(&fuller).is_err() {
        return;
    }
    // Hadoop wrote a reply itself, and these two switches loosen its checks.
    let is_lenient = settings.is_reply
        || settings.is(&format!("{PREFIX}legacy-queue-mode.enabled"), "false")
        || settings.keys_from(PREFIX).any(|key| key.ends_with(".allow-zero-capacity-sum"));
    let mut attempt = |feature: Feature, is_hadoops_check: bool| {
        let (before, mut trial) = (settings.progress(), fuller.clone());
        let outcome = feature(settings, &mut trial).and_then(|()| match trial == fuller {
            true => Ok(()),
            false => flaws_of(&trial).map(drop).map_err(|flaw| place(settings, &trial, flaw)),
        });
        if outcome.is_err() {
            settings.go_back_to(before);
        }
        match &outcome {
            Ok(()) => fuller = trial,
            Err(Problem { message, place, .. }) if is_hadoops_check => {
                let byte = place.as_ref().map_or(0, |(_, bytes)| bytes.start);
                settings.notes.explain(Kind::Refused, "", message.clone(), byte);
            }
            Err(_) => {}
        }
        outcome.is_ok()
    };
    attempt(add_limits_by_user, true);
    attempt(allocation::add, true);
    attempt(labels::add, !is_lenient);
    // Some templates that Hadoop takes cannot be played, and the rules rest on them.
    if attempt(placement::add_auto_creation, false) && own_rules.is_empty() {
        attempt(placement::add_rules, true);
    }
    fuller.scheduler.placement.rules.extend(own_rules);
    (run.queues, run.scheduler) = (fuller.queues, fuller.scheduler);
}

fn add_limits_by_user(settings: &mut Settings, run: &mut Run) -> Result<()> {
    let (prefix, scheduler) = (format!("{PREFIX}user."), &mut run.scheduler);
    let for_all = settings.take_whole(&format!("{prefix}max-parallel-apps"))?;
    scheduler.user_max_parallel_apps = scheduler.user_max_parallel_apps.or(for_all);
    for key in settings.keys_from(&prefix).map(String::from).collect::<Vec<_>>() {
        if let Some(user) = key[prefix.len()..].strip_suffix(".max-parallel-apps")
            && let Some(limit) = settings.take_whole(&key)?
        {
            scheduler.max_parallel_apps_by_user.entry(user.into()).or_insert(limit);
        }
    }
    Ok(())
}

/// Visits each of `queues`, which are the children of `parent`, and all below them.
fn for_each_queue(
    parent: &str,
    queues: &mut [Queue],
    visit: &mut dyn FnMut(&str, &mut Queue) -> Result<()>,
) -> Result<()> {
    queues.iter_mut().try_for_each(|queue| {
        let path = format!("{parent}.{}", queue.name);
        visit(&path, queue)?;
        for_each_queue(&path, &mut queue.queues, visit)
    })
}

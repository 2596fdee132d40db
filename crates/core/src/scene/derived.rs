//! A run that takes another's cluster, queues and actions, and changes a few things.

use std::{collections::HashSet, sync::Arc};

use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::{
    Flaw, Origin, Pace, Queue, Run, Scene, Step,
    interleaving::{Interleaving, StepPlaces},
    limits::MAX_INHERITED,
    outline::Outline,
};
use crate::{error::Problem, source::Source};

#[derive(Default)]
pub struct Deriver {
    /// Of the file that was last needed.
    outline: Option<(Arc<Source>, Outline)>,
    inherited: usize,
}

impl Deriver {
    /// Writes out `run`'s repeats, and fills it in from one of `scene`'s runs so far, if it names one.
    pub fn fill(
        &mut self,
        run: &mut Run,
        origin: &mut Origin,
        scene: &Scene,
    ) -> Result<(), Problem> {
        let repeated = super::repeat::expand(&mut run.steps)
            .map_err(|flaw| origin.point(&flaw.keys, flaw.problem))?;
        let Some(name) = run.from.take() else {
            origin.step_places = repeated;
            return Ok(());
        };
        let at_from = |problem| origin.point(&["from".into()], problem);
        let earlier = scene.named_in(&origin.scope);
        let Some((_, base)) = earlier.iter().find(|(known, _)| *known == name) else {
            let problem = Problem::new(say!("derived-no-earlier-run", name));
            return Err(at_from(problem.suggest(&name, earlier.iter().map(|(known, _)| *known))));
        };
        let base = &scene.runs[*base];
        self.inherited += base.steps.len() + base.queues_by_path().len();
        if self.inherited > MAX_INHERITED {
            return Err(at_from(Problem::new(say!(
                "derived-runs-take-more",
                max_inherited = MAX_INHERITED
            ))));
        }
        let source = &origin.source;
        self.outline.take_if(|(known, _)| !Arc::ptr_eq(known, source));
        if self.outline.is_none() {
            self.outline = Outline::of(&source.text).map(|outline| (source.clone(), outline));
        }
        let top = self.outline.as_ref().map(|(_, outline)| outline);
        let written = top.and_then(|top| origin.keys.iter().try_fold(top, Outline::part));
        let written =
            written.ok_or_else(|| at_from(Problem::new(said!("derived-cannot-tell-what"))))?;
        let places =
            derive(run, base, written).map_err(|flaw| origin.point(&flaw.keys, flaw.problem))?;
        let written = |place: Option<usize>| repeated.as_ref().map_or(place, |all| all[place?]);
        (origin.step_places, origin.is_derived) =
            (Some(places.into_iter().map(written).collect()), true);
        Ok(())
    }
}

/// Fills `run` in from `base`. `written` is the run's text, which tells a default that the author
/// chose from one that they left alone.
fn derive(run: &mut Run, base: &Run, written: &Outline) -> Result<StepPlaces, Flaw> {
    run.hadoop = run.hadoop.or(base.hadoop);
    run.cluster = merged(&base.cluster, &run.cluster, written, "cluster")?;
    run.scheduler = merged(&base.scheduler, &run.scheduler, written, "scheduler")?;
    if run.config.is_none() && run.queues.iter().all(|queue| queue.name.is_empty()) {
        let changes = std::mem::replace(&mut run.queues, base.queues.clone());
        for (index, change) in changes.iter().enumerate() {
            change_queue(run, change)
                .map_err(|problem| Flaw { keys: vec!["queues".into(), index.into()], problem })?;
        }
    }
    let places;
    (places, run.steps) = weave(std::mem::take(&mut run.steps), &base.steps).into_iter().unzip();
    Ok(places)
}

fn merged<T>(base: &T, own: &T, run: &Outline, field: &str) -> Result<T, Flaw>
where
    T: Clone + PartialEq + Serialize + DeserializeOwned,
{
    let Some(written) = run.part(&field.into()) else { return Ok(base.clone()) };
    let merge = || {
        let (mut whole, changes) =
            (serde_json::to_value(base).ok()?, serde_json::to_value(own).ok()?);
        // JSON has no place for a number that is not finite.
        T::deserialize(&changes).ok().filter(|again| again == own)?;
        overlay(&mut whole, &changes, written);
        T::deserialize(&whole).ok()
    };
    merge().ok_or_else(|| Flaw {
        keys: vec![field.into()],
        problem: Problem::new(say!("derived-every-number-must", field)),
    })
}

fn overlay(whole: &mut Value, changes: &Value, written: &Outline) {
    for part in &written.parts {
        let Some(name) = part.name.as_deref() else { continue };
        if whole[name].is_object() && changes[name].is_object() && !part.parts.is_empty() {
            overlay(&mut whole[name], &changes[name], part);
        } else {
            whole[name] = changes[name].clone();
        }
    }
}

fn change_queue(run: &mut Run, change: &Queue) -> Result<(), Problem> {
    if let Some(queue) = run.queue_mut(&change.path) {
        queue.apply(change);
        if !change.queues.is_empty() {
            queue.queues = change.queues.clone();
        }
        return Ok(());
    }
    if change.path.is_empty() {
        return Err(Problem::new(said!("derived-change-queue-needs")));
    }
    let queues = run.queues_by_path();
    let paths = queues.iter().map(|(path, _)| path.as_str());
    Err(Problem::new(say!("derived-unknown-queue", path = change.path))
        .suggest(&change.path, paths))
}

/// The base's actions at their own times, among the run's steps, whose `Wait`s let time pass.
fn weave(own: Vec<Step>, base: &[Step]) -> Vec<(Option<usize>, Step)> {
    let app_of = |step: &Step| match step {
        Step::Submit(submit) => Some(submit.app.clone()),
        _ => None,
    };
    let replaced: HashSet<String> = own.iter().filter_map(app_of).collect();
    let mut interleaving = Interleaving::default();
    let mut base_end_ms = 0_u64;
    for step in base {
        match step {
            Step::Wait { ms } => base_end_ms = base_end_ms.saturating_add(*ms),
            _ if app_of(step).is_some_and(|app| replaced.contains(&app)) => {}
            _ if step.only_tells() && !matches!(step, Step::Clock(_)) => {}
            _ => interleaving.plan(base_end_ms, None, step.clone()),
        }
    }
    let speaks = |step: &Step| step.speaks() || matches!(step, Step::Card(_));
    let has_words = own.iter().any(speaks);
    for (place, step) in own.into_iter().enumerate() {
        interleaving.release(|step| step.only_tells());
        match step {
            Step::Wait { ms } if ms > 0 => interleaving.wait(ms, Some(place)),
            _ => {
                if matches!(step, Step::Until(_)) || !step.only_tells() {
                    interleaving.release(|_| true);
                }
                interleaving.steps.push((Some(place), step));
            }
        }
    }
    // The rest is played, so that the run's values are final, but the author has said all.
    if has_words {
        interleaving.steps.push((None, Step::Pace(Pace::Skip)));
    }
    interleaving.wait(base_end_ms.saturating_sub(interleaving.now_ms), None);
    interleaving.release(|_| true);
    interleaving.steps
}

//! A submission that comes again and again, while the run's other steps go on.

use serde::{Deserialize, Serialize};

use super::{
    Flaw, Step, Submit,
    interleaving::{Interleaving, StepPlaces},
    limits::MAX_APPS,
    spans,
};
use crate::error::Problem;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Repeat {
    times: usize,
    every_ms: Option<u64>,
    every_s: Option<f64>,
    every_min: Option<f64>,
    submit: Submit,
}

impl Repeat {
    /// `{n}` in a name is the number, from 1 and of one width. An app's name gets it in any case.
    fn submission(&self, index: usize) -> Submit {
        let number = format!("{:01$}", index + 1, self.times.to_string().len());
        let Submit { app, user, .. } = &self.submit;
        let app = if app.contains("{n}") {
            app.replace("{n}", &number)
        } else {
            format!("{app}-{number}")
        };
        Submit { app, user: user.replace("{n}", &number), ..self.submit.clone() }
    }
}

/// `None` if nothing repeats. The run is lengthened to its last submission.
pub(super) fn expand(steps: &mut Vec<Step>) -> Result<Option<StepPlaces>, Flaw> {
    if !steps.iter().any(|step| matches!(step, Step::Repeat(_))) {
        return Ok(None);
    }
    let (mut all, mut count, mut last) = (Interleaving::default(), 0_usize, (0, None));
    for (place, step) in std::mem::take(steps).into_iter().enumerate() {
        let flaw = |message| Flaw {
            keys: vec!["steps".into(), place.into()],
            problem: Problem::new(message),
        };
        match step {
            Step::Repeat(repeat) => {
                count = count
                    .saturating_add(repeat.times.saturating_mul(repeat.submit.tasks.len().max(1)));
                if repeat.times == 0 || count > MAX_APPS {
                    return Err(flaw(say!("repeat-times", most = MAX_APPS)));
                }
                let every_ms =
                    spans::in_ms("every_", repeat.every_ms, repeat.every_s, repeat.every_min);
                let every_ms = every_ms.map_err(flaw)?.unwrap_or(0);
                for index in 0..repeat.times {
                    let due_ms = all.now_ms.saturating_add(every_ms.saturating_mul(index as u64));
                    all.plan(due_ms, Some(place), Step::Submit(repeat.submission(index)));
                    last = last.max((due_ms, Some(place)));
                }
            }
            Step::Wait { ms } if ms > 0 => all.wait(ms, Some(place)),
            step => all.steps.push((Some(place), step)),
        }
        all.release(|_| true);
    }
    all.wait(last.0.saturating_sub(all.now_ms), last.1);
    all.release(|_| true);
    let places;
    (places, *steps) = all.steps.into_iter().unzip();
    Ok(Some(places))
}

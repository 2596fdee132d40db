//! The playhead's place among a run's steps, and putting a step there.

use yarnscope_core::{
    scene::{Run, Step},
    trace::{Moment, Trace},
};

/// A gap between steps, or inside a `Wait`. Unlike a moment, it outlives edits to the run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub t_ms: u64,
    /// How many of the actions at `t_ms` come before it.
    pub actions_done: usize,
}

fn is_action(step: &Step) -> bool {
    !step.only_tells() && !matches!(step, Step::Wait { .. })
}

impl Place {
    /// The earliest place at which a new step leaves all that has happened by `moment` as it was.
    pub fn of(run: &Run, trace: &Trace, moment: Moment) -> Self {
        let done = trace.steps.partition_point(|step| step.end <= moment);
        let is_mid_wait = trace.steps.get(done).is_some_and(|step| step.start.seq < moment.seq);
        // Steps come first in a millisecond, so this one is too late for them.
        if is_mid_wait && trace.entries[moment.seq as usize - 1].t_ms == moment.t_ms {
            return Self { t_ms: moment.t_ms + 1, actions_done: 0 };
        }
        let actions_done = (run.steps.iter().zip(&trace.steps[..done]))
            .filter(|(step, span)| is_action(step) && span.start.t_ms == moment.t_ms)
            .count();
        Self { t_ms: moment.t_ms, actions_done }
    }

    /// After every action at `t_ms`.
    pub fn late_in(t_ms: u64) -> Self {
        Self { t_ms, actions_done: usize::MAX }
    }

    /// How many steps lie wholly before this place.
    pub fn steps_done(self, run: &Run) -> usize {
        self.locate(run).0
    }

    /// The first step that is not wholly done, and the time from its start to this place.
    fn locate(self, run: &Run) -> (usize, u64) {
        let (mut left_ms, mut actions_left) = (self.t_ms, self.actions_done);
        for (index, step) in run.steps.iter().enumerate() {
            match step {
                Step::Wait { ms } if *ms > left_ms => return (index, left_ms),
                Step::Wait { ms } => left_ms -= ms,
                _ if left_ms > 0 || !is_action(step) => {}
                _ if actions_left == 0 => return (index, 0),
                _ => actions_left -= 1,
            }
        }
        (run.steps.len(), left_ms)
    }

    /// Splits a `Wait` or lengthens the run as needed, and returns the new step's index.
    pub fn insert(self, run: &mut Run, step: Step) -> usize {
        let (mut index, into_ms) = self.locate(run);
        if into_ms > 0 {
            if let Some(Step::Wait { ms }) = run.steps.get_mut(index) {
                *ms -= into_ms;
            }
            run.steps.insert(index, Step::Wait { ms: into_ms });
            index += 1;
        }
        run.steps.insert(index, step);
        index
    }
}

pub fn duration_ms(run: &Run) -> u64 {
    run.steps.iter().map(|step| if let Step::Wait { ms } = step { *ms } else { 0 }).sum()
}

/// Makes the run last at least until `end_ms`.
pub fn lengthen(run: &mut Run, end_ms: u64) {
    let missing_ms = end_ms.saturating_sub(duration_ms(run));
    match run.steps.last_mut() {
        Some(Step::Wait { ms }) => *ms += missing_ms,
        _ if missing_ms > 0 => run.steps.push(Step::Wait { ms: missing_ms }),
        _ => {}
    }
}

//! The Capacity Scheduler, as entities and systems in a `World` of its own.

use crate::{error::Result, scene::Run, trace::Trace};

/// Plays a checked run. Fails only past a limit that no check could foresee, such as containers.
pub fn simulate(run: &Run) -> Result<Trace> {
    simulate_with_progress(run, &mut |_| {})
}

/// As [`simulate`], reporting the fraction of simulated time that has been played.
pub fn simulate_with_progress(_run: &Run, _progress: &mut dyn FnMut(f32)) -> Result<Trace> {
    todo!()
}

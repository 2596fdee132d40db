//! A user's figures over time, sampled from the trace.

use crate::{
    frame::view::View,
    trace::{Happening, Moment, UserId},
};

/// About one for every two pixels of the chart.
const MOST_SAMPLES: usize = 300;

#[derive(Clone, Copy)]
pub struct Sample {
    pub t_ms: u64,
    pub held_mb: i64,
    pub believed_mb: i64,
    pub limit_mb: i64,
}

/// From the start to the moment on stage. Earlier samples do not change as the moment moves on.
pub fn samples(view: &View, user: UserId) -> Vec<Sample> {
    let trace = view.trace;
    let stride = trace.entries.len().div_ceil(MOST_SAMPLES).max(1);
    let is_deletion = |index: usize| {
        trace
            .entries
            .get(index)
            .is_some_and(|entry| entry.what == Happening::RecordDeleted(view.queue, user))
    };
    let ends_a_burst = |index: usize| {
        let quiet_until_ms = trace.entries[index].t_ms + trace.end().t_ms / 50;
        trace.entries.get(index + 1).is_none_or(|next| next.t_ms > quiet_until_ms)
    };
    let sampled = (0..view.moment.seq as usize)
        .filter(|index| index % stride == 0 || is_deletion(*index) || ends_a_burst(*index));
    let moments = [Moment::default()]
        .into_iter()
        .chain(sampled.map(|index| trace.moment_after(index)))
        .chain([view.moment]);
    moments
        .map(|moment| {
            let state = trace.user_at(view.queue, user, moment);
            Sample {
                t_ms: moment.t_ms,
                held_mb: state.held.memory_mb,
                believed_mb: state.believed.memory_mb,
                limit_mb: state.limit.limit.memory_mb,
            }
        })
        .collect()
}

/// The corners of a step curve, with steps narrower than `grain_ms` joined into a slope.
pub fn corners(samples: &[Sample], value_mb: fn(&Sample) -> i64, grain_ms: u64) -> Vec<(u64, i64)> {
    let mut corners: Vec<(u64, i64)> = Vec::new();
    let mut push = |next: (u64, i64)| match corners[..] {
        [.., one, other] if one.1 == other.1 && other.1 == next.1 => {
            corners.pop();
            corners.push(next);
        }
        [.., last] if last == next => {}
        _ => corners.push(next),
    };
    let mut last: Option<(u64, i64)> = None;
    for sample in samples {
        let next = (sample.t_ms, value_mb(sample));
        if let Some((_, last_mb)) = last.filter(|(last_ms, _)| next.0 - last_ms > grain_ms) {
            push((next.0, last_mb));
        }
        push(next);
        last = Some(next);
    }
    corners
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slow_change_is_a_step_and_a_quick_one_a_slope() {
        let sample = |t_ms, held_mb| Sample { t_ms, held_mb, believed_mb: 0, limit_mb: 0 };
        let samples =
            [sample(0, 0), sample(500, 0), sample(1000, 1), sample(1010, 2), sample(2000, 2)];
        assert_eq!(
            corners(&samples, |sample| sample.held_mb, 20),
            [(0, 0), (1000, 0), (1000, 1), (1010, 2), (2000, 2)]
        );
    }
}

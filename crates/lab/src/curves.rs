//! Use and limit over time, for the plot.

use std::ops::Range;

use yarnscope_core::trace::{Moment, QueueId, Trace, UserId};

/// More than the plot has pixels across.
const MOST_SAMPLES: usize = 800;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    Used,
    /// The queue's own figure for a user, where it ever differs from what the user holds.
    Believed,
    UserLimit,
    Guarantee,
    Maximum,
}

/// A value that holds from each point's time until the next point's.
#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    pub quantity: Quantity,
    /// Milliseconds and MB, from the start of the span to its end.
    pub points: Vec<(u64, i64)>,
}

/// Every instant at which something happens or, where those are many, evenly spaced ones.
fn samples(trace: &Trace, span_ms: Range<u64>) -> Vec<Moment> {
    let Range { start, end } = span_ms;
    let first = trace.entries.partition_point(|entry| entry.t_ms < start);
    let entries = &trace.entries[first..trace.entries.partition_point(|entry| entry.t_ms <= end)];
    let mut times: Vec<u64> = if entries.len() <= MOST_SAMPLES {
        entries.iter().map(|entry| entry.t_ms).collect()
    } else {
        // Half by entry, to catch a burst in a quiet day, and half by time.
        let count = MOST_SAMPLES / 2;
        let by_entry = (0..count)
            .map(|at| entries[(at as u64 * entries.len() as u64 / count as u64) as usize].t_ms);
        by_entry
            .chain((0..count as u64).map(|at| start + at * (end - start) / count as u64))
            .collect()
    };
    times.extend([start, end]);
    times.sort_unstable();
    times.dedup();
    times.into_iter().map(|t_ms| trace.moment_at(t_ms)).collect()
}

/// What is plotted of a user in a queue or, without one, of the queue; in MB.
pub fn quantities_at(
    trace: &Trace,
    queue: QueueId,
    user: Option<UserId>,
    moment: Moment,
) -> [(Quantity, i64); 3] {
    use Quantity::*;
    let amounts = match user.map(|user| trace.user_at(queue, user, moment)) {
        Some(user) => [(Used, user.held), (UserLimit, user.limit.limit), (Believed, user.believed)],
        None => {
            let queue = trace.queue_at(queue, moment);
            [(Used, queue.used), (Guarantee, queue.guarantee), (Maximum, queue.maximum)]
        }
    };
    amounts.map(|(quantity, amount)| (quantity, amount.memory_mb))
}

pub fn curves(
    trace: &Trace,
    queue: QueueId,
    user: Option<UserId>,
    span_ms: Range<u64>,
) -> Vec<Curve> {
    let empty = |(quantity, _)| Curve { quantity, points: Vec::new() };
    let mut curves = Vec::from(quantities_at(trace, queue, user, Moment::default()).map(empty));
    for moment in samples(trace, span_ms) {
        for (curve, (_, size_mb)) in
            curves.iter_mut().zip(quantities_at(trace, queue, user, moment))
        {
            curve.points.push((moment.t_ms, size_mb));
        }
    }
    if user.is_some() && curves[0].points == curves[2].points {
        curves.pop();
    }
    curves
}

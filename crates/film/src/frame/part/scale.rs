//! How much memory a whole bar, or a chart's height, stands for. It holds for a whole run.

use yarnscope_core::{
    scene::Framing,
    trace::{Happening, QueueId, Trace},
};

use super::per_trace::per_trace;
use crate::frame::view::View;

/// A cluster of so few cells is its own scale, since they can be counted.
const MOST_COUNTED_CELLS: f64 = 32.0;

/// By `QueueId`: the most that a leaf ever holds.
struct Peaks(Vec<i64>);

fn peaks(trace: &Trace) -> Peaks {
    let (mut held_mb, mut peaks_mb) = (vec![0; trace.queues.len()], vec![0; trace.queues.len()]);
    for entry in &trace.entries {
        let (Happening::Allocate(id) | Happening::Release(id, _)) = entry.what else { continue };
        let span = &trace.containers[id.index()];
        let queue = trace.apps[span.app.index()].queue.index();
        held_mb[queue] +=
            span.size.memory_mb * if entry.what == Happening::Allocate(id) { 1 } else { -1 };
        peaks_mb[queue] = peaks_mb[queue].max(held_mb[queue]);
    }
    Peaks(peaks_mb)
}

/// The cluster, unless the shot's queues never come near that.
pub fn most_mb(view: &View) -> f64 {
    let cluster_mb = view.cluster_mb();
    if cluster_mb <= MOST_COUNTED_CELLS * view.cell_mb()
        || !view.trace.queues[view.queue.index()].life.covers(view.moment)
    {
        return cluster_mb;
    }
    let peaks = per_trace(view.trace, peaks);
    let needed_mb = |queue: QueueId| {
        let rules = view.rules(queue);
        let maximum_mb = Some(rules.maximum.memory_mb).filter(|mb| (*mb as f64) < 0.6 * cluster_mb);
        peaks.0[queue.index()].max(rules.guarantee.memory_mb).max(maximum_mb.unwrap_or(0)) as f64
    };
    let needed_mb = match view.framing {
        Framing::Queues | Framing::QueueBars | Framing::QueueChart => {
            let leaves =
                view.queues().into_iter().filter(|queue| view.trace.queues[queue.index()].is_leaf);
            leaves.map(needed_mb).fold(0.0, f64::max)
        }
        _ => needed_mb(view.queue),
    };
    if needed_mb > 0.6 * cluster_mb {
        cluster_mb
    } else {
        (1.2 * needed_mb).max(4.0 * view.cell_mb())
    }
}

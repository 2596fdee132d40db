//! Where on its node each container is drawn. YARN gives it no address, so this is the stage's own.

use std::{rc::Rc, sync::Arc};

use yarnscope_core::trace::{ContainerId, Happening, Series, Trace};

use super::per_trace::per_trace;

/// A container takes the first gap that holds it, and stays there. Only where no gap does are its
/// neighbours moved up.
pub struct Offsets {
    /// By `ContainerId`: the memory to its left.
    offsets_mb: Vec<Series<i64>>,
}

impl Offsets {
    pub fn of(trace: &Arc<Trace>) -> Rc<Self> {
        per_trace(trace, Self::new)
    }

    fn new(trace: &Trace) -> Self {
        let mut offsets_mb = vec![Series::default(); trace.containers.len()];
        // On each node, from left to right.
        let mut placed: Vec<Vec<(i64, ContainerId)>> = vec![Vec::new(); trace.nodes.len()];
        let size_mb = |id: ContainerId| trace.containers[id.index()].size.memory_mb;
        for entry in &trace.entries {
            let (Happening::Allocate(id) | Happening::Release(id, _)) = entry.what else {
                continue;
            };
            let span = &trace.containers[id.index()];
            let row = &mut placed[span.node.index()];
            if entry.what != Happening::Allocate(id) {
                row.retain(|(_, other)| *other != id);
                continue;
            }
            let total_mb = trace.nodes[span.node.index()].total.memory_mb;
            let end_before = |row: &[(i64, ContainerId)], at: usize| {
                row[..at].last().map_or(0, |(offset_mb, other)| offset_mb + size_mb(*other))
            };
            let gap = (0..=row.len()).find(|at| {
                row.get(*at).map_or(total_mb, |next| next.0) - end_before(row, *at) >= size_mb(id)
            });
            let at = gap.unwrap_or_else(|| {
                for at in 0..row.len() {
                    row[at].0 = end_before(row, at);
                    offsets_mb[row[at].1.index()].set(span.life.from_seq, row[at].0);
                }
                row.len()
            });
            row.insert(at, (end_before(row, at), id));
            offsets_mb[id.index()].set(span.life.from_seq, row[at].0);
        }
        Self { offsets_mb }
    }

    pub fn offset_mb(&self, container: ContainerId, seq: u32) -> i64 {
        self.offsets_mb[container.index()].or_default_at(seq)
    }
}

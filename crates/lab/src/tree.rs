//! The queue tree as rows, folded or searched.

use std::collections::BTreeSet;

use yarnscope_core::trace::{QueueId, Trace};

/// A tree of more queues than this starts folded.
const UNFOLDED_QUEUES: usize = 30;

#[derive(Clone, Debug, Default)]
pub struct QueueTree {
    /// Each word must be part of a queue's path.
    pub search: String,
    /// The paths whose fold the user has turned from how the tree started.
    toggled: BTreeSet<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TreeRow {
    pub queue: QueueId,
    pub depth: usize,
    /// `None` for a leaf.
    pub is_open: Option<bool>,
    /// False for an ancestor that is listed only to lead to a match.
    pub is_match: bool,
}

impl QueueTree {
    pub fn toggle(&mut self, path: &str) {
        if !self.toggled.remove(path) {
            self.toggled.insert(path.to_owned());
        }
    }

    /// Unfolds the queue's ancestors.
    pub fn reveal(&mut self, trace: &Trace, queue: QueueId) {
        for ancestor in trace.lineage(queue).skip(1) {
            if !self.is_open(trace, ancestor.index()) {
                self.toggle(&trace.queues[ancestor.index()].path);
            }
        }
    }

    fn is_open(&self, trace: &Trace, index: usize) -> bool {
        let starts_open = trace.queues.len() <= UNFOLDED_QUEUES;
        starts_open != self.toggled.contains(&trace.queues[index].path)
    }

    /// Without root, which has no settings.
    pub fn rows(&self, trace: &Trace) -> Vec<TreeRow> {
        let wanted = self.search.to_lowercase();
        let is_searching = !wanted.trim().is_empty();
        let matches: Vec<bool> = (trace.queues.iter())
            .map(|queue| {
                let path = queue.path.to_lowercase();
                wanted.split_whitespace().all(|word| path.contains(word))
            })
            .collect();
        // Children follow their parents, so one pass backwards reaches every ancestor.
        let mut leads_to_match = matches.clone();
        for (index, queue) in trace.queues.iter().enumerate().rev() {
            if let Some(parent) = queue.parent.filter(|_| leads_to_match[index]) {
                leads_to_match[parent.index()] = true;
            }
        }
        let mut rows = Vec::new();
        let mut child_depths = vec![None; trace.queues.len()];
        for (index, queue) in trace.queues.iter().enumerate() {
            let Some(parent) = queue.parent else {
                child_depths[index] = Some(0);
                continue;
            };
            let Some(depth) = child_depths[parent.index()].filter(|_| leads_to_match[index]) else {
                continue;
            };
            let is_open = is_searching || self.is_open(trace, index);
            child_depths[index] = is_open.then_some(depth + 1);
            rows.push(TreeRow {
                queue: QueueId(index as u32),
                depth,
                is_open: (!queue.children.is_empty()).then_some(is_open),
                is_match: matches[index],
            });
        }
        rows
    }
}

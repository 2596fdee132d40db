//! Steps that are due at times of their own, put among a run's steps by cutting its `Wait`s.

use std::collections::BTreeMap;

use super::Step;

/// For each step of a run, its place among the steps that the author wrote.
pub type StepPlaces = Vec<Option<usize>>;

#[derive(Default)]
pub struct Interleaving {
    /// What is still to come, by its time and then in the order that it was planned.
    planned: BTreeMap<(u64, usize), (Option<usize>, Step)>,
    planned_count: usize,
    pub now_ms: u64,
    pub steps: Vec<(Option<usize>, Step)>,
}

impl Interleaving {
    pub fn plan(&mut self, due_ms: u64, place: Option<usize>, step: Step) {
        self.planned_count += 1;
        self.planned.insert((due_ms, self.planned_count), (place, step));
    }

    /// Adds the planned steps that are due, for as long as they are `wanted`.
    pub fn release(&mut self, wanted: impl Fn(&Step) -> bool) {
        while let Some(next) = self.planned.first_entry()
            && next.key().0 <= self.now_ms
            && wanted(&next.get().1)
        {
            self.steps.push(next.remove());
        }
    }

    pub fn wait(&mut self, ms: u64, place: Option<usize>) {
        let end_ms = self.now_ms.saturating_add(ms);
        while self.now_ms < end_ms {
            self.release(|_| true);
            let next_ms = self.planned.keys().next().map_or(end_ms, |next| end_ms.min(next.0));
            self.steps.push((place, Step::Wait { ms: next_ms - self.now_ms }));
            self.now_ms = next_ms;
        }
    }
}

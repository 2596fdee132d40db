//! Values over time, sampled from a trace.

use yarnscope_core::trace::{Happening, Moment, Trace};

use super::{Target, Tone, Words};

/// A chart whose values the author has chosen.
#[derive(Debug, PartialEq)]
pub struct Plot {
    pub series: Vec<Series>,
    /// As it follows a number, with its space.
    pub unit: String,
    pub up_to: Option<f64>,
    pub marks: Vec<f64>,
    pub has_nodes: bool,
}

#[derive(Debug, PartialEq)]
pub struct Series {
    pub label: Words,
    pub tone: Tone,
    /// What it measures.
    pub thing: Option<Target>,
    /// In the story's own run, and in the one beside it.
    pub samples: [Vec<(Moment, f64)>; 2],
}

/// About one for every three pixels of a chart.
const MOST_SAMPLES: usize = 300;

/// Moments from the start of the run to its end, with more of them where more happens.
pub fn moments(trace: &Trace) -> Vec<Moment> {
    let stride = trace.entries.len().div_ceil(MOST_SAMPLES).max(1);
    let is_telling = |index: &usize| {
        let quiet_until_ms = trace.entries[*index].t_ms + trace.end().t_ms / 50;
        index.is_multiple_of(stride)
            || (stride < 20 && matches!(trace.entries[*index].what, Happening::RecordDeleted(..)))
            || trace.entries.get(index + 1).is_none_or(|next| next.t_ms > quiet_until_ms)
    };
    let sampled =
        (0..trace.entries.len()).filter(is_telling).map(|index| trace.moment_after(index));
    [Moment::default()].into_iter().chain(sampled).chain([trace.end()]).collect()
}

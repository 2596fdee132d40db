mod accounts;
mod articles;
mod auditor;
mod extremes;
mod properties;
mod waves;

use super::simulate;
use crate::{
    scene::{Run, Scene},
    trace::{Happening, Moment, Trace},
};

fn parse(text: &str) -> Run {
    let scene = Scene::parse("test.ron", text).unwrap_or_else(|problem| panic!("{problem}"));
    scene.runs.into_iter().next().unwrap()
}

fn play(run: &Run) -> Trace {
    simulate(run).unwrap_or_else(|problem| panic!("{problem}"))
}

fn lines(trace: &Trace) -> String {
    let mut bytes = Vec::new();
    trace.write_lines(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// The moments just after each entry that `is_wanted`.
fn moments_after(trace: &Trace, is_wanted: impl Fn(Happening) -> bool) -> Vec<Moment> {
    let wanted = (0..trace.entries.len()).filter(|&index| is_wanted(trace.entries[index].what));
    wanted.map(|index| trace.moment_after(index)).collect()
}

fn just_before(moment: Moment) -> Moment {
    Moment { seq: moment.seq - 1, ..moment }
}

//! Finding a place in a timeline: a decision, a moment, or the same place in another timeline.

use std::sync::Arc;

use yarnscope_core::trace::{Happening, Moment, Trace};

use super::{Beat, Cue, Shot, Timeline};

/// The same place in another version of the run: the same time, and as far through that
/// millisecond's entries.
pub fn translate(moment: Moment, from: &Trace, to: &Trace) -> Moment {
    let t_ms = moment.t_ms;
    let first_seq = |trace: &Trace| trace.entries.partition_point(|entry| entry.t_ms < t_ms) as u32;
    let whole = to.moment_at(t_ms);
    if moment == from.moment_at(t_ms) {
        return whole.min(to.end());
    }
    let seq = first_seq(to) + moment.seq.saturating_sub(first_seq(from));
    Moment { t_ms, seq }.min(whole).min(to.end())
}

impl Timeline {
    /// The playing times, ascending, at which each of the scheduler's decisions stands on stage.
    pub fn decisions_s(&self) -> Vec<f64> {
        let decides = |[before, cue]: &[Cue; 2]| {
            let from = if before.shot.run == cue.shot.run { before.shot.moment.seq } else { 0 };
            let entries = cue.shot.trace.entries.get(from as usize..cue.shot.moment.seq as usize);
            entries.unwrap_or_default().iter().any(|entry| !matches!(entry.what, Happening::Ask(_)))
        };
        self.cues
            .array_windows()
            .filter(|pair| decides(pair))
            .map(|[_, cue]| self.settled_s(cue))
            .collect()
    }

    /// The playing time at which a run first stands at or after `moment`.
    pub fn time_of(&self, run: usize, moment: Moment) -> f64 {
        let found = self.pictures_of(run).find(|cue| cue.shot.moment >= moment);
        found.or_else(|| self.pictures_of(run).next_back()).map_or(0.0, |cue| self.settled_s(cue))
    }

    /// The playing time of a run's last picture that is wanted.
    pub fn last_time_when(&self, run: usize, is_wanted: impl Fn(Moment) -> bool) -> Option<f64> {
        self.pictures_of(run).rfind(|cue| is_wanted(cue.shot.moment)).map(|cue| self.settled_s(cue))
    }

    /// When the cue starts, moves, rests, has all its words and ends.
    fn phases_s(&self, cue: &Cue) -> [f64; 5] {
        [cue.start_s, cue.start_s + cue.wait_s, cue.rest_s(), self.settled_s(cue), cue.end_s]
    }

    /// A run's cues, but for its cards.
    fn pictures_of(&self, run: usize) -> impl DoubleEndedIterator<Item = &Cue> {
        let first = self.cues.partition_point(|cue| cue.shot.run < run);
        let end = self.cues.partition_point(|cue| cue.shot.run <= run);
        self.cues[first..end].iter().filter(|cue| cue.shot.direction.card.is_none())
    }

    /// The same place in `other`, which is this story in another language, reloaded or forked.
    pub fn carry_over(&self, at_s: f64, other: &Timeline) -> f64 {
        let index = self.cue_index_at(at_s);
        let (cue, shot) = (&self.cues[index], &self.cues[index].shot);
        let has_same_cues = self.cues.len() == other.cues.len()
            && self.beats.len() == other.beats.len()
            && (shot.run, shot.moment)
                == (other.cues[index].shot.run, other.cues[index].shot.moment)
            && shot.direction.is_fork == other.cues[index].shot.direction.is_fork;
        if has_same_cues {
            return same_phase(self.phases_s(cue), at_s, other.phases_s(&other.cues[index]));
        }
        let is_forked = |cue: &Cue| cue.shot.direction.is_fork;
        if is_forked(cue) || other.pictures_of(shot.run).next().is_some_and(is_forked) {
            return other.time_like(shot);
        }
        let beat = &other.beats[self.same_beat(at_s, other)];
        let own = &self.beats[self.beat_index_at(at_s)];
        if at_s >= own.rest_s {
            beat.rest_s
        } else {
            (beat.start_s + at_s - own.start_s).min(beat.rest_s)
        }
    }

    /// The nearest beat with the same caption, which survives edits above it, or else the beat
    /// at the same place in its run.
    fn same_beat(&self, at_s: f64, other: &Timeline) -> usize {
        let index = self.beat_index_at(at_s);
        let (caption, (run, place)) = (&self.beats[index].caption, self.place_of(index));
        let unlikeness = |beat: &usize| {
            let (its_run, its_place) = other.place_of(*beat);
            let is_reworded = caption.is_empty() || other.beats[*beat].caption != *caption;
            (is_reworded, its_run.abs_diff(run), its_place.abs_diff(place))
        };
        (0..other.beats.len()).min_by_key(unlikeness).unwrap_or(0)
    }

    /// A beat's run, and how many of that run's beats come before it.
    fn place_of(&self, index: usize) -> (usize, usize) {
        let run_of = |beat: &Beat| self.shot_at(beat.rest_s).run;
        let run = run_of(&self.beats[index]);
        (run, index - self.beats.partition_point(|beat| run_of(beat) < run))
    }

    /// Where this timeline shows the moment of `shot`, which is of another version of the run.
    fn time_like(&self, shot: &Shot) -> f64 {
        let Some(first) = self.pictures_of(shot.run).next() else { return 0.0 };
        let wanted = if Arc::ptr_eq(&shot.trace, &first.shot.trace) {
            shot.moment
        } else {
            translate(shot.moment, &shot.trace, &first.shot.trace)
        };
        let unlikeness = |cue: &&Cue| {
            let (moment, direction) = (cue.shot.moment, &cue.shot.direction);
            (
                moment.seq.abs_diff(wanted.seq),
                moment.t_ms.abs_diff(wanted.t_ms),
                cue.shot.phase != shot.phase,
                (direction.framing, direction.panel)
                    != (shot.direction.framing, shot.direction.panel),
                direction.focus.term != shot.direction.focus.term,
                direction.focus.user != shot.direction.focus.user,
                self.beats[self.beat_index_at(cue.start_s)].end_s != cue.end_s,
            )
        };
        // The clock matters more than the count of entries, which a fork changes.
        let on_time = self.pictures_of(shot.run).filter(|cue| cue.shot.moment.t_ms == wanted.t_ms);
        let nearest = on_time.min_by_key(unlikeness);
        self.settled_s(
            nearest.or_else(|| self.pictures_of(shot.run).min_by_key(unlikeness)).unwrap_or(first),
        )
    }
}

/// As far between two of `to` as `at_s` is between the same two of `from`.
fn same_phase(from_s: [f64; 5], at_s: f64, to_s: [f64; 5]) -> f64 {
    let phase = from_s[..4].iter().rposition(|start_s| *start_s <= at_s).unwrap_or(0);
    let length_s = (from_s[phase + 1] - from_s[phase]).max(f64::EPSILON);
    to_s[phase]
        + ((at_s - from_s[phase]) / length_s).clamp(0.0, 1.0) * (to_s[phase + 1] - to_s[phase])
}

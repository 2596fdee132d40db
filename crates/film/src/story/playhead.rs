//! The playing time on stage, and every way to move it.

use super::{Beat, Timeline};
use serde::Deserialize;
use serde::Serialize;

pub const SPEEDS: [f64; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
/// Times closer than this are the same place.
const EPSILON_S: f64 = 1e-6;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Command {
    TogglePlay,
    /// Plays, and pauses at a playing time.
    PlayUntil(f64),
    /// Jumps to a playing time, and plays.
    PlayFrom(f64),
    Pause,
    /// Jumps to a playing time, and pauses there.
    Seek(f64),
    NextDecision,
    PreviousDecision,
    /// Plays one beat and holds. During motion, finishes the beat at once.
    NextBeat,
    /// Back to where the beat before held.
    PreviousBeat,
    /// To where a beat holds, by index.
    Beat(usize),
    /// To where a chapter's first beat holds, by index.
    Chapter(usize),
    NextChapter,
    PreviousChapter,
    Start,
    End,
    Speed(f64),
    Faster,
    Slower,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Motion {
    Paused,
    Playing,
    /// Plays until the current beat holds.
    PlayingBeat,
    PlayingUntil(f64),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Playhead {
    at_s: f64,
    motion: Motion,
    speed: f64,
    pub is_looping: bool,
}

impl Default for Playhead {
    fn default() -> Self {
        Self { at_s: 0.0, motion: Motion::Paused, speed: 1.0, is_looping: false }
    }
}

/// Where a beat holds. Its very end already belongs to the next beat.
pub fn hold_s(beat: &Beat) -> f64 {
    beat.rest_s.min(beat.end_s - 2.0 * EPSILON_S).max(beat.start_s)
}

pub fn chapter_index_at(timeline: &Timeline, at_s: f64) -> Option<usize> {
    timeline.chapters.partition_point(|chapter| chapter.span_s.start <= at_s).checked_sub(1)
}

impl Playhead {
    pub fn at_s(&self) -> f64 {
        self.at_s
    }

    pub fn speed(&self) -> f64 {
        self.speed
    }

    pub fn is_playing(&self) -> bool {
        self.motion != Motion::Paused
    }

    pub fn apply(&mut self, command: Command, timeline: &Timeline) {
        // A passer-by's click must not leave a booth standing still.
        let plays_on = self.is_looping
            && self.is_playing()
            && !matches!(command, Command::TogglePlay | Command::Pause | Command::Seek(_));
        self.obey(command, timeline);
        if plays_on {
            self.motion = Motion::Playing;
        }
    }

    fn obey(&mut self, command: Command, timeline: &Timeline) {
        match command {
            Command::TogglePlay if self.is_playing() => self.motion = Motion::Paused,
            Command::TogglePlay => {
                if self.at_s >= timeline.duration_s {
                    self.at_s = 0.0;
                }
                self.motion = Motion::Playing;
            }
            Command::Pause => self.motion = Motion::Paused,
            Command::PlayFrom(at_s) => {
                (self.at_s, self.motion) = (at_s.clamp(0.0, timeline.duration_s), Motion::Playing)
            }
            Command::PlayUntil(end_s) => self.motion = Motion::PlayingUntil(end_s),
            Command::Seek(at_s) => self.stop_at(at_s.clamp(0.0, timeline.duration_s)),
            Command::NextDecision => {
                let later_s = self.at_s + EPSILON_S;
                let next = timeline.decisions_s().into_iter().find(|at_s| *at_s > later_s);
                self.stop_at(next.unwrap_or(timeline.duration_s));
            }
            Command::PreviousDecision => {
                let earlier_s = self.picture_start_s(timeline) - EPSILON_S;
                let previous = timeline.decisions_s().into_iter().rfind(|at_s| *at_s < earlier_s);
                self.stop_at(previous.unwrap_or(0.0));
            }
            Command::NextBeat => self.next_beat(timeline),
            Command::PreviousBeat => match timeline.beat_index_at(self.at_s).checked_sub(1) {
                Some(previous) => self.obey(Command::Beat(previous), timeline),
                None => self.stop_at(0.0),
            },
            Command::Beat(index) => {
                self.stop_at(hold_s(&timeline.beats[index.min(timeline.beats.len() - 1)]));
            }
            Command::Chapter(index) => {
                if let Some(chapter) = timeline.chapters.get(index) {
                    let beat = timeline.beat_index_at(chapter.span_s.start + EPSILON_S);
                    self.obey(Command::Beat(beat), timeline);
                }
            }
            Command::NextChapter => {
                let next = chapter_index_at(timeline, self.at_s).map_or(0, |index| index + 1);
                self.obey(Command::Chapter(next), timeline);
            }
            Command::PreviousChapter => self.previous_chapter(timeline),
            Command::Start => self.stop_at(0.0),
            Command::End => self.obey(Command::Beat(usize::MAX), timeline),
            Command::Speed(speed) => self.speed = speed,
            Command::Faster => {
                self.speed = SPEEDS.into_iter().find(|to| *to > self.speed).unwrap_or(self.speed);
            }
            Command::Slower => {
                self.speed = SPEEDS.into_iter().rfind(|to| *to < self.speed).unwrap_or(self.speed);
            }
        }
    }

    fn stop_at(&mut self, at_s: f64) {
        self.at_s = at_s;
        self.motion = Motion::Paused;
    }

    /// When the picture at the playhead came to rest, or the playhead's time if it is in motion.
    fn picture_start_s(&self, timeline: &Timeline) -> f64 {
        let cue = &timeline.cues[timeline.cue_index_at(self.at_s)];
        self.at_s.min(timeline.settled_s(cue))
    }

    /// The beat that a click would play or finish.
    fn coming_beat(&self, timeline: &Timeline) -> Option<usize> {
        let current = timeline.beat_index_at(self.at_s);
        let is_held = self.at_s + EPSILON_S >= hold_s(&timeline.beats[current]);
        Some(current + usize::from(is_held)).filter(|index| *index < timeline.beats.len())
    }

    /// As `coming_beat`, but past the one that is being played.
    pub fn next_beat_to_play(&self, timeline: &Timeline) -> Option<usize> {
        if self.is_playing() {
            Some(timeline.beat_index_at(self.at_s) + 1).filter(|next| *next < timeline.beats.len())
        } else {
            self.coming_beat(timeline)
        }
    }

    fn next_beat(&mut self, timeline: &Timeline) {
        let Some(coming) = self.coming_beat(timeline) else {
            return self.stop_at(self.at_s);
        };
        let beat = &timeline.beats[coming];
        if self.is_playing() && self.at_s >= beat.start_s {
            self.stop_at(hold_s(beat));
        } else {
            self.at_s = self.at_s.max(beat.start_s);
            self.motion = Motion::PlayingBeat;
            self.advance(0.0, timeline);
        }
    }

    /// To the start of this chapter or, from there, of the one before.
    fn previous_chapter(&mut self, timeline: &Timeline) {
        let beat = &timeline.beats[timeline.beat_index_at(self.at_s)];
        match chapter_index_at(timeline, beat.start_s - EPSILON_S) {
            Some(index) => self.obey(Command::Chapter(index), timeline),
            None => self.stop_at(0.0),
        }
    }

    /// Where playing waits for an answer, or else ends.
    fn next_bet_s(&self, timeline: &Timeline) -> f64 {
        let bets = timeline.beats[timeline.beat_index_at(self.at_s)..]
            .iter()
            .filter(|beat| beat.bet.is_some() || beat.is_challenge);
        bets.map(hold_s).find(|at_s| *at_s > self.at_s).unwrap_or(timeline.duration_s)
    }

    pub fn advance(&mut self, elapsed_s: f64, timeline: &Timeline) {
        let to_s = self.at_s + elapsed_s * self.speed;
        let end_s = match self.motion {
            Motion::Paused => return,
            Motion::Playing if self.is_looping => timeline.duration_s,
            Motion::Playing => self.next_bet_s(timeline),
            Motion::PlayingUntil(end_s) => end_s.max(self.at_s).min(self.next_bet_s(timeline)),
            Motion::PlayingBeat => hold_s(&timeline.beats[timeline.beat_index_at(self.at_s)]),
        };
        if to_s < end_s {
            self.at_s = to_s;
        } else if self.motion == Motion::Playing && self.is_looping && end_s > 0.0 {
            self.at_s = to_s % end_s;
        } else {
            self.stop_at(end_s);
        }
    }

    /// How long, on the wall clock, the picture will stand as it is. `None` is until a command.
    pub fn stillness_s(&self, timeline: &Timeline) -> Option<f64> {
        let still_s = timeline.still_until_s(self.at_s) - self.at_s;
        self.is_playing().then_some(still_s / self.speed)
    }

    /// Moves to the same place in `to`.
    pub fn carry_over(&mut self, from: &Timeline, to: &Timeline) {
        if let Motion::PlayingUntil(end_s) = &mut self.motion {
            *end_s = from.carry_over(*end_s, to);
        }
        self.at_s = from.carry_over(self.at_s, to).clamp(0.0, to.duration_s);
    }

    /// As `carry_over`, but a playhead that held on a beat still does, whatever is now in it.
    pub fn carry_over_by_beat(&mut self, from: &Timeline, to: &Timeline) {
        let beat = &from.beats[from.beat_index_at(self.at_s)];
        let was_held = !self.is_playing() && self.at_s == hold_s(beat);
        self.carry_over(from, to);
        if was_held {
            self.at_s = hold_s(&to.beats[to.beat_index_at(self.at_s)]);
        }
    }
}

#[cfg(test)]
mod tests;

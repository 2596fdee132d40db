//! What a voice says in each beat, and the timing that its speech then sets.

use std::sync::Arc;

use yarnscope_words::Language;

use super::{Beat, Cue, Direction, Story, Timeline, words};

/// The picture starts to change just before the voice, and stands for a breath after it.
const LEAD_S: f64 = 0.2;
const BREATH_S: f64 = 0.5;
/// Motion ends this far through the speech, so that the last words fall on the finished picture.
const MOVING_SHARE: f64 = 0.8;
/// Slower than this, motion looks like drift. Quicker, the eye loses it, so the beat waits.
const MOST_STRETCH: f64 = 2.5;
const LEAST_STRETCH: f64 = 0.6;

impl Story {
    /// This story with one language timed anew, as by [`Timeline::voiced`].
    pub fn with_timeline(&self, language: Language, timeline: Timeline) -> Self {
        let mut story = self.clone();
        story.timelines[language as usize] = timeline;
        story
    }
}

impl Timeline {
    fn cues_of(&self, beat: &Beat) -> &[Cue] {
        &self.cues[self.cue_index_at(beat.start_s)..=self.cue_index_at(beat.rest_s)]
    }

    /// The paragraphs that a voice says in a beat: its own text, or else the words that it brings
    /// on stage.
    pub fn script_of(&self, index: usize) -> Vec<String> {
        let direction = |index: usize| &*self.shot_at(self.beats[index].rest_s).direction;
        let mut paragraphs = match &self.beats[index].spoken {
            Some(text) => vec![text.clone()],
            None => words::fresh_words(direction(index), index.checked_sub(1).map(direction))
                .into_iter()
                .map(|words| words::plain(words))
                .collect(),
        };
        paragraphs.retain(|text| text.contains(char::is_alphanumeric));
        paragraphs
    }

    /// The same cues and beats, with each beat as long as its speech and its motion spread under
    /// that. A beat with no speech keeps its length. Also gives the time at which each beat's
    /// speech starts.
    pub fn voiced(&self, speech_s: &[Option<f64>]) -> (Self, Vec<f64>) {
        let mut voiced =
            Self { cues: Vec::new(), beats: Vec::new(), duration_s: 0.0, ..self.clone() };
        let mut starts_s = Vec::new();
        for (index, beat) in self.beats.iter().enumerate() {
            let speech_s = speech_s.get(index).copied().flatten();
            starts_s.push(voiced.add_voiced(beat, self.cues_of(beat), speech_s));
        }
        let moved = |at_s: f64| {
            let index = self.beat_index_at(at_s);
            let (beat, cue) = (&self.beats[index], self.cue_index_at(at_s));
            let is_spoken = speech_s.get(index).is_some_and(Option::is_some);
            match at_s {
                _ if at_s >= self.duration_s => voiced.duration_s,
                _ if at_s == beat.start_s => voiced.beats[index].start_s,
                _ if is_spoken => starts_s[index],
                _ => voiced.cues[cue].start_s + (at_s - self.cues[cue].start_s),
            }
        };
        let (mut chapters, mut subtitles) = (self.chapters.clone(), self.subtitles.clone());
        let spans = chapters.iter_mut().map(|chapter| &mut chapter.span_s);
        for span_s in spans.chain(subtitles.iter_mut().map(|subtitle| &mut subtitle.span_s)) {
            *span_s = moved(span_s.start)..moved(span_s.end);
        }
        (Self { chapters, subtitles, ..voiced }, starts_s)
    }

    /// Gives the time at which the speech starts.
    fn add_voiced(&mut self, beat: &Beat, cues: &[Cue], speech_s: Option<f64>) -> f64 {
        let (start_s, first) = (self.duration_s, self.cues.len());
        let last = &cues[cues.len() - 1].shot.direction;
        let stretch = match speech_s {
            Some(speech_s) if last.card.is_none() => stretch(beat.rest_s - beat.start_s, speech_s),
            // A card has its own pace, which only a short speech changes.
            Some(speech_s) => stretch(beat.rest_s - beat.start_s, speech_s).min(1.0),
            None => 1.0,
        };
        for cue in cues {
            let start_s = self.duration_s;
            self.duration_s += stretch * (cue.end_s - cue.start_s);
            let move_s = stretch * cue.move_s;
            self.cues.push(Cue { start_s, move_s, end_s: self.duration_s, ..cue.clone() });
        }
        let added = &mut self.cues[first..];
        let rest_s = added[cues.len() - 1].rest_s();
        let mut speaks_s = start_s + LEAD_S;
        if let Some(speech_s) = speech_s {
            // Words about the last picture wait, where the motion before it outlasts them.
            let captioned = added.iter().find(|cue| !cue.shot.direction.caption.is_empty());
            let captioned_s = captioned.map_or(start_s, |cue| cue.start_s);
            speaks_s = speaks_s.max(captioned_s.min(rest_s - speech_s));
            self.duration_s = rest_s.max(speaks_s + speech_s) + BREATH_S + beat.silence_s;
            added[cues.len() - 1].end_s = self.duration_s;
            let spoken_over = added.partition_point(|cue| cue.end_s <= speaks_s - LEAD_S);
            caption(&mut added[spoken_over..], last);
        }
        self.beats.push(Beat { start_s, rest_s, end_s: self.duration_s, ..beat.clone() });
        speaks_s
    }
}

fn stretch(motion_s: f64, speech_s: f64) -> f64 {
    if motion_s > speech_s {
        (speech_s / motion_s).max(LEAST_STRETCH)
    } else {
        (MOVING_SHARE * speech_s / motion_s.max(f64::EPSILON)).clamp(1.0, MOST_STRETCH)
    }
}

/// Shows the beat's caption for as long as it is being said.
fn caption(cues: &mut [Cue], last: &Direction) {
    let same_direction =
        |one: &Cue, next: &Cue| Arc::ptr_eq(&one.shot.direction, &next.shot.direction);
    for sharing in cues.chunk_by_mut(same_direction) {
        let bare = &sharing[0].shot.direction;
        if bare.caption.is_empty() {
            let captioned =
                Arc::new(Direction { caption: last.caption.clone(), ..(**bare).clone() });
            sharing.iter_mut().for_each(|cue| cue.shot.direction = captioned.clone());
        }
    }
}

//! The beats of one run before they have playing times, and how runs join into a timeline.

use std::sync::Arc;

use yarnscope_core::trace::Trace;
use yarnscope_words::Language;

use super::{Beat, ByLanguage, Chapter, Cue, Shot, Subtitle, Timeline, words};

/// Every cue stands this long at least, so that its finished picture has a time of its own.
const INSTANT_S: f64 = 0.001;
/// A beat's last picture stands this long at least.
const TAKE_IN_S: f64 = 1.2;
/// What watching adds to reading.
const WATCHING_S: f64 = 0.7;

#[derive(Debug)]
pub struct Passage {
    pub trace: Arc<Trace>,
    pub beats: Vec<Draft>,
    pub headings: Vec<Heading>,
    /// For a fork, the script's version of the run.
    pub original: Option<Arc<Passage>>,
}

/// A beat whose hold is not yet known, since that depends on the language.
#[derive(Debug)]
pub struct Draft {
    /// Never empty.
    pub cues: Vec<DraftCue>,
    /// What the author adds to its hold, with `Hold` or by asking a question.
    pub silence_s: f64,
    pub notes: ByLanguage<String>,
    pub spoken: Option<ByLanguage<String>>,
    pub step: Option<usize>,
}

/// A cue in both languages, with lengths in place of times.
#[derive(Debug)]
pub struct DraftCue {
    pub shots: ByLanguage<Shot>,
    pub length: Length,
}

#[derive(Clone, Copy, Debug)]
pub struct Length {
    pub move_s: f64,
    pub stand_s: f64,
    /// How many times longer the motion may take, to last while its caption is read.
    pub stretch: f64,
    pub is_hurried: bool,
}

impl Length {
    pub const fn of(move_s: f64) -> Self {
        Self { move_s, stand_s: INSTANT_S, stretch: 1.0, is_hurried: false }
    }

    pub const fn standing(self, stand_s: f64) -> Self {
        Self { stand_s, ..self }
    }

    pub const fn up_to(self, stretch: f64) -> Self {
        Self { stretch, ..self }
    }

    pub const fn hurried(self) -> Self {
        Self { is_hurried: true, ..self }
    }
}

#[derive(Clone, Debug)]
pub struct Heading {
    /// The beat that it starts at; one past the last means the next run's first.
    pub beat: usize,
    pub is_section: bool,
    pub titles: ByLanguage<String>,
}

impl Draft {
    /// The picture that the beat ends on.
    pub fn shot(&self) -> &Shot {
        &self.cues[self.cues.len() - 1].shots[0]
    }
}

pub fn join(passages: &[Arc<Passage>], language: Language) -> Timeline {
    let mut timeline = Timeline::default();
    let mut headings = Vec::new();
    for passage in passages {
        let first = timeline.beats.len();
        headings.extend(passage.headings.iter().map(|heading| (first + heading.beat, heading)));
        for draft in &passage.beats {
            add_beat(&mut timeline, draft, language);
        }
    }
    if headings.iter().any(|(_, heading)| !heading.is_section) {
        headings.retain(|(_, heading)| !heading.is_section);
    }
    for (beat, heading) in headings {
        let Some(beat) = timeline.beats.get(beat) else { break };
        let mut start_s = 0.0;
        if let Some(previous) = timeline.chapters.last_mut() {
            if previous.span_s.start >= beat.start_s {
                continue;
            }
            start_s = beat.start_s;
            previous.span_s.end = start_s;
        }
        let title = heading.titles[language as usize].clone();
        timeline.chapters.push(Chapter { title, span_s: start_s..timeline.duration_s });
    }
    timeline
}

fn add_beat(timeline: &mut Timeline, draft: &Draft, language: Language) {
    let start_s = timeline.duration_s;
    let before = timeline.cues.last().map(|cue| cue.shot.direction.clone());
    let shot_of = |cue: &DraftCue| cue.shots[language as usize].clone();
    let Some(direction) = draft.cues.last().map(|cue| shot_of(cue).direction) else { return };

    // The motion under the words slows down, within its bounds, to last while they are read.
    let is_captioned = |cue: &DraftCue| !shot_of(cue).direction.caption.is_empty();
    let first_captioned = draft.cues.iter().position(is_captioned);
    let first_read = first_captioned.unwrap_or(draft.cues.len() - 1);
    let lengths = || draft.cues[first_read..].iter().map(|cue| cue.length);
    let reading_s = words::fresh_reading_s(&direction, before.as_deref()) + WATCHING_S;
    let natural_s: f64 = lengths().map(|length| length.move_s + length.stand_s).sum();
    let spare_s: f64 = lengths().map(|length| length.move_s * (length.stretch - 1.0)).sum();
    let slowing = ((reading_s - TAKE_IN_S - natural_s) / spare_s.max(INSTANT_S)).clamp(0.0, 1.0);

    let (mut now_s, mut read_from_s) = (start_s, start_s);
    for (index, cue) in draft.cues.iter().enumerate() {
        let Length { mut move_s, stand_s, stretch, is_hurried } = cue.length;
        if index == first_read {
            read_from_s = now_s;
        }
        if timeline.cues.is_empty() {
            move_s = 0.0;
        } else if index >= first_read {
            move_s *= 1.0 + slowing * (stretch - 1.0);
        }
        let end_s = now_s + move_s + stand_s;
        timeline.cues.push(Cue { start_s: now_s, move_s, end_s, is_hurried, shot: shot_of(cue) });
        now_s = end_s;
    }
    let Some(last) = timeline.cues.last_mut() else { return };
    let rest_s = last.rest_s();
    last.end_s = (read_from_s + reading_s).max(rest_s + TAKE_IN_S) + draft.silence_s;
    let end_s = last.end_s;
    let captioned_s = first_captioned.map(|_| read_from_s);

    let mut caption = words::plain(&direction.caption);
    if let Some(from_s) = captioned_s {
        timeline.subtitles.push(Subtitle { text: caption.clone(), span_s: from_s..end_s });
    } else if let Some(card) = &direction.card {
        let newest = card.lines.get(card.lines_shown.wrapping_sub(1));
        let is_revealing = before.as_ref().and_then(|before| before.card.as_ref());
        let is_revealing = is_revealing.is_some_and(|before| before.title == card.title);
        caption = words::plain(newest.filter(|_| is_revealing).unwrap_or(&card.title));
    }
    let notes = draft.notes[language as usize].clone();
    let spoken = draft.spoken.as_ref().map(|both| both[language as usize].clone());
    let (silence_s, step) = (draft.silence_s, draft.step);
    timeline.beats.push(Beat { start_s, rest_s, end_s, silence_s, caption, notes, spoken, step });
    timeline.duration_s = end_s;
}

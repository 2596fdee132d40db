//! The beats of one run before they have playing times, and how runs join into a timeline.

use std::sync::Arc;

use yarnscope_core::trace::Trace;
use yarnscope_words::Language;

use super::{ByLanguage, Chapter, Delivery, Inks, Move, Shot, Timeline, caption::Caption, timing};

/// Every cue stands this long at least, so that its finished picture has a time of its own.
pub const INSTANT_S: f64 = 0.001;

#[derive(Debug)]
pub struct Passage {
    pub trace: Arc<Trace>,
    pub inks: Arc<Inks>,
    pub beats: Vec<Draft>,
    pub headings: Vec<Heading>,
    /// For a fork, the script's version of the run.
    pub original: Option<Arc<Passage>>,
}

/// A beat whose hold is not yet known, since that depends on the language.
#[derive(Debug, Default)]
pub struct Draft {
    /// Never empty.
    pub cues: Vec<DraftCue>,
    /// The cue from which its words are true: that of its last movement, or its first.
    pub first_told: usize,
    /// The cues that the author has named.
    pub names: Vec<(String, usize)>,
    pub captions: ByLanguage<Caption>,
    /// What the author adds to its hold, with `Hold` or by asking a question.
    pub silence_s: f64,
    pub notes: ByLanguage<String>,
    pub spoken: Option<ByLanguage<Caption>>,
    pub step: Option<usize>,
    /// How many of its run's captions come before its own, if an author wrote that.
    pub captions_before: Option<usize>,
    pub bet: Option<ByLanguage<super::Bet>>,
    pub is_challenge: bool,
}

/// A cue in both languages, with lengths in place of times.
#[derive(Debug)]
pub struct DraftCue {
    pub shots: ByLanguage<Shot>,
    pub what: Move,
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

pub fn join(
    passages: &[Arc<Passage>],
    language: Language,
    voice: Option<&[Option<Delivery>]>,
) -> Timeline {
    let mut timeline = Timeline { is_spoken: voice.is_some(), ..Timeline::default() };
    let mut headings = Vec::new();
    for passage in passages {
        let first = timeline.beats.len();
        headings.extend(passage.headings.iter().map(|heading| (first + heading.beat, heading)));
        for draft in &passage.beats {
            let delivery = voice.and_then(|all| all.get(timeline.beats.len())?.as_ref());
            timing::add_beat(&mut timeline, draft, language, delivery);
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

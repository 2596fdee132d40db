//! Moves the stage through a run, and gathers its pictures into beats.

mod pacing;
mod shots;

use std::sync::Arc;

use yarnscope_core::{
    scene::{Framing, Happens, Pace},
    trace::{Moment, Trace},
};
use yarnscope_words::Language;

use self::pacing::IDLE_HEARTBEATS;
use super::{
    Beside, ByLanguage, Direction, Phase, Shot, Words,
    events::{self, Event},
    narration::Narrator,
    passage::{Draft, DraftCue, Heading, Length, Passage},
    seek, words,
};

/// From one picture to another of the same shot.
const CHANGE: Length = Length::of(0.7).up_to(2.4);
/// From one caption to the next, over the same picture.
const REWORDING: Length = Length::of(0.4);
/// A card's lines and pictures come in one after another.
const CARD: Length = Length::of(1.4).up_to(3.5);

pub struct Director {
    run: usize,
    pub trace: Arc<Trace>,
    events: Vec<Event>,
    played_events: usize,
    pub at: Moment,
    /// The event that the picture at `at` is about.
    pub subject: Option<Event>,
    directions: ByLanguage<Arc<Direction>>,
    /// The run on the left, and the headings of the two halves.
    pub beside: Option<(Arc<Trace>, ByLanguage<[String; 2]>)>,
    pub pace: Pace,
    /// Whether beats are ended with generated captions as the run plays.
    pub narrates: bool,
    /// The shot on stage, or about to be. Never `Auto`.
    framing: Framing,
    /// The shots that this run has had.
    framings_seen: Vec<Framing>,
    /// When the latest beat that moved the clock began.
    since_ms: u64,
    idle_heartbeats_left: usize,
    /// The beat so far.
    cues: Vec<DraftCue>,
    /// Where, among `cues`, the movement that leads to the present picture begins.
    movement: Option<usize>,
    pub beats: Vec<Draft>,
    pub headings: Vec<Heading>,
}

impl Director {
    pub fn new(run: usize, trace: &Arc<Trace>, cuts: &[u32]) -> Self {
        let mut events = events::gather(trace, cuts);
        events.retain(|event| event.after > trace.opening);
        Self {
            run,
            trace: trace.clone(),
            events,
            played_events: 0,
            at: trace.opening,
            subject: None,
            directions: ByLanguage::default(),
            beside: None,
            pace: Pace::Auto,
            narrates: false,
            framing: Framing::Cluster,
            framings_seen: Vec::new(),
            since_ms: 0,
            idle_heartbeats_left: IDLE_HEARTBEATS,
            cues: Vec::new(),
            movement: None,
            beats: Vec::new(),
            headings: Vec::new(),
        }
    }

    pub fn finish(self, original: Option<Arc<Passage>>) -> Passage {
        Passage { trace: self.trace, beats: self.beats, headings: self.headings, original }
    }

    pub fn direction(&self) -> &Direction {
        &self.directions[0]
    }

    /// Changes how the stage looks from now on.
    pub fn direct(&mut self, change: impl Fn(&mut Direction, Language)) {
        for language in Language::ALL {
            change(Arc::make_mut(&mut self.directions[language as usize]), language);
        }
    }

    pub fn coming_events(&self) -> &[Event] {
        &self.events[self.played_events..]
    }

    fn last_shot(&self) -> Option<&Shot> {
        self.cues.last().map(|cue| &cue.shots[0]).or_else(|| self.beats.last().map(Draft::shot))
    }

    /// Whether `shot` is the present picture, but for its caption and its callouts.
    fn is_like(&self, shot: &Shot) -> bool {
        let (caption, callouts) = (Words::new(), self.direction().callouts.clone());
        let unsaid =
            Direction { caption, is_question: false, callouts, ..(*shot.direction).clone() };
        shot.moment == self.at && unsaid == *self.direction()
    }

    /// Whether the picture has moved on since the last beat ended.
    pub fn has_untold_picture(&self) -> bool {
        let is_told = |told: &Shot| {
            self.is_like(told) || (told.moment == self.at && told.direction.card.is_some())
        };
        !self.cues.is_empty() || !self.last_shot().is_some_and(is_told)
    }

    /// The moment after the next such event, if it comes by `limit`.
    pub fn next(&self, wanted: Happens, limit: Moment) -> Option<Moment> {
        let mut within = self.coming_events().iter().take_while(|event| event.after <= limit);
        within.find(|event| event.kind.is(wanted)).map(|event| event.after)
    }

    fn cue(&mut self, phase: Phase, length: Length) -> &mut DraftCue {
        let shots = Language::ALL.map(|language| Shot {
            run: self.run,
            trace: self.trace.clone(),
            moment: self.at,
            since_ms: self.since_ms,
            framing: self.framing,
            phase,
            entry: self.subject.map(|event| event.entry),
            heartbeat: self.subject.and_then(|event| event.node),
            beside: self.beside.as_ref().map(|(trace, labels)| Beside {
                trace: trace.clone(),
                moment: seek::translate(self.at, &self.trace, trace),
                labels: labels[language as usize].clone(),
            }),
            direction: self.directions[language as usize].clone(),
        });
        self.cues.push_mut(DraftCue { shots, length })
    }

    pub fn narrate(&self, tell: impl Fn(&Narrator) -> Words) -> ByLanguage<Words> {
        let (trace, moment) = (&*self.trace, self.at);
        Language::ALL.map(|language| tell(&Narrator { trace, moment, language }))
    }

    /// Brings the present picture on stage, unless the beat so far ends on it.
    fn settle(&mut self, is_over_motion: bool) {
        if self.direction().card.is_some() {
            self.movement = None;
            self.cue(Phase::Done, CARD);
            return;
        }
        self.build(self.framing_for(self.subject.map(|event| event.kind)));
        let entry = self.subject.map(|event| event.entry);
        let is_same = self.last_shot().is_some_and(|shot| {
            self.is_like(shot)
                && (shot.entry, shot.framing) == (entry, self.framing)
                && self.direction().callouts.is_empty()
        });
        match self.cues.last() {
            Some(last) if is_same && (is_over_motion || !last.length.is_hurried) => {}
            _ => _ = self.cue(Phase::Done, if is_same { REWORDING } else { CHANGE }),
        }
    }

    /// Ends the beat on the present picture. With `is_over_motion` the caption stands from the
    /// beat's start, and otherwise over the last movement: a decision, or the building of a shot.
    pub fn end_beat(&mut self, captions: ByLanguage<Words>, is_over_motion: bool) -> &mut Draft {
        self.settle(is_over_motion);
        let (mut cues, movement) = (std::mem::take(&mut self.cues), self.movement.take());
        let first = if is_over_motion { 0 } else { movement.unwrap_or(cues.len() - 1) };
        for (language, caption) in captions.iter().enumerate() {
            // Cues that shared a direction still do, so a long flood stays small.
            let mut last: Option<(Arc<Direction>, Arc<Direction>)> = None;
            for cue in &mut cues[first..] {
                let direction = &mut cue.shots[language].direction;
                last.take_if(|(bare, _)| !Arc::ptr_eq(bare, direction));
                let (_, captioned) = last.get_or_insert_with(|| {
                    let captioned = Direction { caption: caption.clone(), ..(**direction).clone() };
                    (direction.clone(), Arc::new(captioned))
                });
                *direction = captioned.clone();
            }
        }
        self.beats.push_mut(Draft {
            cues,
            silence_s: 0.0,
            notes: ByLanguage::default(),
            spoken: None,
            step: None,
        })
    }

    /// Opens a run that no author introduces.
    pub fn introduce(&mut self) {
        let captions = self.narrate(|narrator| narrator.opening());
        self.end_beat(captions, false);
    }

    /// Ends the beat with what stands out in the present picture.
    pub fn describe(&mut self) {
        let focus = self.direction().focus;
        let about = std::cell::Cell::new(None);
        let mut captions = match self.subject {
            Some(event) => self.narrate(|narrator| narrator.event(&event)),
            None => self.narrate(|narrator| {
                let (words, app) = narrator.state(focus);
                about.set(app);
                words
            }),
        };
        let told =
            self.beats.last().map(Draft::shot).filter(|told| told.moment.t_ms < self.at.t_ms);
        if told.is_some_and(|told| told.direction.caption == captions[0]) {
            for (caption, language) in captions.iter_mut().zip(Language::ALL) {
                caption.splice(..0, words::literal(phrase!(language, "director-time-passes")));
            }
        }
        let Some(app) = about.get() else {
            self.end_beat(captions, false);
            return;
        };
        self.direct(|to, _| to.captioned_app = Some(app));
        self.end_beat(captions, false);
        self.direct(|to, _| to.captioned_app = None);
    }
}

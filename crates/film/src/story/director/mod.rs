//! Moves the stage through a run, and gathers its pictures into beats.

mod pacing;
mod quiz;
mod shots;

use std::{cell::Cell, sync::Arc};

use yarnscope_core::{
    scene::{Framing, Happens, Pace},
    trace::{Moment, QueueId, Trace},
};
use yarnscope_words::Language;

use self::pacing::IDLE_HEARTBEATS;
use super::{
    Beside, ByLanguage, Direction, Inks, Move, Phase, Shot,
    caption::Caption,
    events::{self, Event},
    moments, names,
    narration::Narrator,
    passage::{Draft, DraftCue, Heading, Length, Passage},
    seek,
    words::Marked,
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
    pub inks: Arc<Inks>,
    events: Vec<Event>,
    played_events: usize,
    pub at: Moment,
    /// The event that the picture at `at` is about.
    pub subject: Option<Event>,
    directions: ByLanguage<Arc<Direction>>,
    /// The run on the left.
    pub beside: Option<ByLanguage<Beside>>,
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
    /// The cues of the beat so far that the author has named.
    names: Vec<(String, usize)>,
    pub beats: Vec<Draft>,
    pub headings: Vec<Heading>,
}

impl Director {
    pub fn new(run: usize, trace: &Arc<Trace>, inks: Arc<Inks>, cuts: &[u32]) -> Self {
        let mut events = events::gather(trace, cuts);
        events.retain(|event| event.after > trace.opening);
        Self {
            run,
            trace: trace.clone(),
            inks,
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
            names: Vec::new(),
            beats: Vec::new(),
            headings: Vec::new(),
        }
    }

    pub fn finish(self, original: Option<Arc<Passage>>) -> Passage {
        Passage {
            trace: self.trace,
            inks: self.inks,
            beats: self.beats,
            headings: self.headings,
            original,
        }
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

    /// Changes the pictures that the beat so far has of the present moment.
    pub fn redirect_present(&mut self, change: impl Fn(&mut Direction, Language)) {
        for cue in self.cues.iter_mut().filter(|cue| cue.shots[0].moment == self.at) {
            for (shot, language) in cue.shots.iter_mut().zip(Language::ALL) {
                change(Arc::make_mut(&mut shot.direction), language);
            }
        }
    }

    pub fn show_beside(
        &mut self,
        other: &Arc<Trace>,
        inks: &Arc<Inks>,
        labels: ByLanguage<[String; 2]>,
    ) {
        let (own, moments) = (&*self.trace, moments(&self.trace));
        let difference_mb = |queue: QueueId| {
            let twin = names::queue(other, &own.queues[queue.index()].path).ok()?;
            let used_mb = |trace: &Trace, queue, at: &Moment| {
                trace.used_in(queue, Default::default(), trace.moment_at(at.t_ms).seq).memory_mb
            };
            Some(
                moments
                    .iter()
                    .map(|at| used_mb(own, queue, at).abs_diff(used_mb(other, twin, at)))
                    .sum::<u64>(),
            )
        };
        let busy = (0..).map(QueueId).zip(&own.queues).filter(|(_, queue)| !queue.apps.is_empty());
        let differing =
            busy.filter_map(|(queue, _)| Some((difference_mb(queue).filter(|mb| *mb > 0)?, queue)));
        let queue = differing.max().map(|(_, queue)| queue);
        self.beside = Some(labels.map(|labels| Beside {
            trace: other.clone(),
            inks: inks.clone(),
            moment: other.opening,
            queue,
            labels,
        }));
    }

    pub fn coming_events(&self) -> &[Event] {
        &self.events[self.played_events..]
    }

    fn last_shot(&self) -> Option<&Shot> {
        self.cues.last().map(|cue| &cue.shots[0]).or_else(|| self.beats.last().map(Draft::shot))
    }

    /// Whether `shot` is the present picture, but for its question and its callouts.
    fn is_like(&self, shot: &Shot) -> bool {
        let Direction { callouts, captioned_app, .. } = self.direction().clone();
        let unsaid =
            Direction { is_question: false, callouts, captioned_app, ..(*shot.direction).clone() };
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

    fn cue(&mut self, what: Move, phase: Phase, length: Length) -> &mut DraftCue {
        let shots = Language::ALL.map(|language| Shot {
            run: self.run,
            trace: self.trace.clone(),
            inks: self.inks.clone(),
            moment: self.at,
            since_ms: self.since_ms,
            framing: self.framing,
            phase,
            entry: self.subject.map(|event| event.entry),
            heartbeat: self.subject.and_then(|event| event.node),
            beside: self.beside.as_ref().map(|all| Beside {
                moment: seek::translate(self.at, &self.trace, &all[0].trace),
                ..all[language as usize].clone()
            }),
            direction: self.directions[language as usize].clone(),
            is_under_voice: false,
        });
        self.cues.push_mut(DraftCue { shots, what, length })
    }

    /// Ends the beat with a generated caption.
    pub fn narrate(&mut self, is_over_motion: bool, tell: impl Fn(&Narrator) -> Marked) {
        let captions = self.told(tell);
        let beat = self.end_beat(is_over_motion);
        // A shot that was on stage already lacks the moves that would have built it.
        beat.captions = captions.map(|marked| {
            let words = marked.words.clone();
            beat.tied(marked, &()).unwrap_or(Caption { words, ties: Vec::new() })
        });
    }

    fn told(&self, tell: impl Fn(&Narrator) -> Marked) -> ByLanguage<Marked> {
        let (trace, inks, moment, clock) =
            (&*self.trace, &*self.inks, self.at, self.direction().clock);
        Language::ALL.map(|language| tell(&Narrator { trace, inks, moment, clock, language }))
    }

    /// Names the next move. What has changed so far comes on stage before it.
    pub fn name_next_move(&mut self, name: &str) {
        if self.has_untold_picture() {
            self.settle(true);
        }
        self.names.push((name.into(), self.cues.len()));
    }

    /// Brings the present picture on stage, unless the beat so far ends on it.
    fn settle(&mut self, is_over_motion: bool) {
        if self.direction().card.is_some() {
            self.movement = None;
            self.cue(Move::Shot, Phase::Done, CARD);
            return;
        }
        self.build(self.framing_for(self.subject.map(|event| event.kind)));
        let entry = self.subject.map(|event| event.entry);
        let is_same = self.last_shot().is_some_and(|shot| {
            self.is_like(shot)
                && (shot.entry, shot.framing) == (entry, self.framing)
                && self
                    .direction()
                    .captioned_app
                    .is_none_or(|app| shot.direction.captioned_app == Some(app))
                && self.direction().callouts.iter().all(|it| shot.direction.callouts.contains(it))
        });
        match self.cues.last() {
            Some(last) if is_same && (is_over_motion || !last.length.is_hurried) => {}
            _ => _ = self.cue(Move::Shot, Phase::Done, if is_same { REWORDING } else { CHANGE }),
        }
    }

    /// Ends the beat on the present picture. With `is_over_motion` the caption stands from the
    /// beat's start, and otherwise over the last movement: a decision, or the building of a shot.
    pub fn end_beat(&mut self, is_over_motion: bool) -> &mut Draft {
        self.settle(is_over_motion);
        if self.names.last().is_some_and(|(_, cue)| *cue == self.cues.len()) {
            self.cue(Move::Shot, Phase::Done, REWORDING);
        }
        let (cues, names) = (std::mem::take(&mut self.cues), std::mem::take(&mut self.names));
        let last_movement = self.movement.take().unwrap_or(cues.len() - 1);
        let first_told = if is_over_motion { 0 } else { last_movement };
        self.beats.push_mut(Draft { cues, names, first_told, ..Draft::default() })
    }

    /// Opens a run that no author introduces.
    pub fn introduce(&mut self) {
        self.narrate(false, |narrator| narrator.opening());
    }

    /// Ends the beat with what stands out in the present picture.
    pub fn describe(&mut self) {
        let (focus, subject) = (self.direction().focus, self.subject);
        let about = Cell::new(None);
        let tell = |narrator: &Narrator| match subject {
            Some(event) => narrator.event(&event),
            None => {
                let (told, app) = narrator.state(focus);
                about.set(app);
                told
            }
        };
        let words = self.told(tell)[0].words.clone();
        let earlier = self.beats.last().filter(|told| told.shot().moment.t_ms < self.at.t_ms);
        let is_repeat = earlier.is_some_and(|told| told.captions[0].words == words);
        self.direct(|to, _| to.captioned_app = about.get());
        self.narrate(false, |narrator| {
            if is_repeat { narrator.later(tell(narrator)) } else { tell(narrator) }
        });
        self.direct(|to, _| to.captioned_app = None);
    }
}

//! Pacing: moves the stage through a run, slowly for what matters and quickly for the rest.

use std::sync::Arc;

use super::{
    Beside, Both, Direction, Shot, Words,
    events::{self, Event},
    narration::Narrator,
    passage::{Draft, Heading, Passage, Take},
    seek,
};
use crate::{
    language::Language,
    scene::{Happens, Pace},
    trace::{Moment, NodeId, Trace},
};

/// The motion of the heartbeat that matters.
const SLOW_S: f64 = 1.1;
/// The motion between two pictures of one moment, and of an event that no heartbeat decided.
const CHANGE_S: f64 = 0.6;
const IDLE_S: f64 = 0.9;
const IDLE_HEARTBEAT_S: f64 = 0.45;
const IDLE_HEARTBEATS: usize = 2;
/// Beyond this many nodes an idle pulse would be lost among the tiles.
const MOST_PULSING_NODES: usize = 16;

/// Up to this many events in a row keep their rings and flights.
const MOST_UNHURRIED: usize = 9;
/// All of a run's floods together take about this long at most, in cues no shorter than the next.
const FLOOD_BUDGET_S: f64 = 120.0;
const SHORTEST_CUE_S: f64 = 0.04;
/// A generated caption sums up this much of a flood.
const FLOOD_BEAT_S: f64 = 8.0;
/// Every cue stands this long at least, so that its finished picture has a time of its own.
const INSTANT_S: f64 = 0.001;

pub struct Director {
    run: usize,
    pub trace: Arc<Trace>,
    events: Vec<Event>,
    played_events: usize,
    pub at: Moment,
    /// The event that the picture at `at` is about.
    pub subject: Option<Event>,
    directions: Both<Arc<Direction>>,
    /// The run on the left, and the headings of the two halves.
    pub beside: Option<(Arc<Trace>, Both<[String; 2]>)>,
    pub pace: Pace,
    /// Whether beats are ended with generated captions as the run plays.
    pub narrates: bool,
    idle_heartbeats_left: usize,
    /// The beat so far.
    takes: Vec<Take>,
    pub beats: Vec<Draft>,
    pub headings: Vec<Heading>,
}

impl Director {
    pub fn new(run: usize, trace: &Arc<Trace>, cuts: &[u32]) -> Self {
        Self {
            run,
            trace: trace.clone(),
            events: events::gather(trace, cuts),
            played_events: 0,
            at: Moment::default(),
            subject: None,
            directions: Both::default(),
            beside: None,
            pace: Pace::Auto,
            narrates: false,
            idle_heartbeats_left: IDLE_HEARTBEATS,
            takes: Vec::new(),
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

    /// Whether the picture has moved on since the last beat ended.
    pub fn has_untold_picture(&self) -> bool {
        let told = self.beats.last().map(Draft::shot);
        !self.takes.is_empty()
            || told.is_none_or(|told| {
                let (told_moment, told, now) = (told.moment, &told.direction, self.direction());
                let unsaid =
                    Direction { caption: Words::new(), is_question: false, ..(**told).clone() };
                told_moment != self.at || (told.card.is_none() && unsaid != *now)
            })
    }

    /// The moment after the next such event, if it comes by `limit`.
    pub fn next(&self, wanted: Happens, limit: Moment) -> Option<Moment> {
        let mut within = self.coming_events().iter().take_while(|event| event.after <= limit);
        within.find(|event| event.kind.is(wanted)).map(|event| event.after)
    }

    /// With `dwells`, an event that ends at `target` is the one that matters.
    pub fn play_to(&mut self, target: Moment, dwells: bool) {
        if target <= self.at {
            return;
        }
        let count = self.coming_events().partition_point(|event| event.before.seq < target.seq);
        let mut events = self.coming_events()[..count].to_vec();
        self.played_events += count;
        let target = events.last().map_or(target, |last| last.after.max(target));
        let is_slow = self.pace == Pace::Slow && count as f64 * SLOW_S < FLOOD_BUDGET_S;
        let is_narrated = self.narrates && matches!(self.pace, Pace::Slow | Pace::Auto);
        for event in &mut events {
            event.is_featured =
                is_slow || (is_narrated && event.is_featured) || (dwells && event.after == target);
        }
        self.establish();
        for stretch in events.split_inclusive(|event| event.is_featured) {
            match stretch.split_last() {
                Some((last, lead_in)) if last.is_featured => {
                    self.flow(lead_in);
                    self.dwell_on(*last);
                }
                _ => self.flow(stretch),
            }
        }
        if target != self.at {
            self.idle_to(target);
        }
    }

    /// Motion needs a picture of this run to start from.
    fn establish(&mut self) {
        let on_stage = self.beats.last().map(Draft::shot);
        let is_elsewhere = on_stage.is_none_or(|shot| shot.direction.card.is_some());
        if self.takes.is_empty() && is_elsewhere && self.pace != Pace::Skip {
            self.take(CHANGE_S, 0.4, false);
        }
    }

    fn dwell_on(&mut self, event: Event) {
        self.approach(event);
        (self.at, self.subject) = (event.after, Some(event));
        self.take(if event.node.is_some() { SLOW_S } else { CHANGE_S }, 0.2, false);
        if self.narrates {
            let captions = self.narrate(|narrator| narrator.event(&event));
            self.end_beat(captions, false);
        }
    }

    /// Runs the clock up to an event that is a heartbeat or more away.
    fn approach(&mut self, event: Event) {
        if event.before.t_ms >= self.at.t_ms + self.trace.heartbeat_ms {
            self.idle_to(event.before);
        }
    }

    fn flow(&mut self, events: &[Event]) {
        let Some(last) = events.last() else { return };
        let is_few = events.len() <= MOST_UNHURRIED && self.events.len() < 1000;
        match self.pace {
            Pace::Skip => (self.at, self.subject) = (last.after, None),
            Pace::Slow | Pace::Auto if is_few => {
                for event in events {
                    if events.len() <= 3 {
                        self.approach(*event);
                    }
                    (self.at, self.subject) = (event.after, Some(*event));
                    self.take(if events.len() <= 4 { CHANGE_S } else { 0.42 }, 0.05, false);
                }
                if events.len() > 3 {
                    self.sum_up(events);
                }
            }
            _ => self.flood(events),
        }
    }

    fn flood(&mut self, events: &[Event]) {
        let count = events.len() as f64;
        let haste = if self.pace == Pace::Fast { 0.55 } else { 1.0 };
        let each_s = haste * (0.5 / count.sqrt()).min(0.2);
        let each_s = each_s.min(FLOOD_BUDGET_S / self.events.len() as f64);
        let per_cue = (SHORTEST_CUE_S / each_s).ceil() as usize;
        let beats = if self.narrates { (count * each_s / FLOOD_BEAT_S).ceil() } else { 1.0 };
        for beat in events.chunks((count / beats).ceil() as usize) {
            for cue in beat.chunks(per_cue) {
                (self.at, self.subject) = (cue[cue.len() - 1].after, None);
                self.take(each_s * per_cue as f64, INSTANT_S, true);
            }
            if beat.len() > 3 && count * each_s > 1.0 {
                self.sum_up(beat);
            }
        }
    }

    fn sum_up(&mut self, events: &[Event]) {
        if self.narrates {
            let captions = self.narrate(|narrator| narrator.flood(events));
            self.end_beat(captions, true);
        }
    }

    fn idle_to(&mut self, target: Moment) {
        self.subject = None;
        let is_shown = matches!(self.pace, Pace::Slow | Pace::Auto);
        while let Some((node, t_ms)) = self.next_idle_heartbeat(target).filter(|_| is_shown) {
            self.idle_heartbeats_left -= 1;
            self.at = self.trace.moment_at(t_ms);
            self.take(IDLE_HEARTBEAT_S, INSTANT_S, false);
            if let Some(take) = self.takes.last_mut() {
                take.shots.iter_mut().for_each(|shot| shot.heartbeat = Some(node));
            }
        }
        let is_long = target.t_ms >= self.at.t_ms + self.trace.heartbeat_ms;
        self.at = target;
        if self.pace != Pace::Skip {
            self.take(if is_long && is_shown { IDLE_S } else { 0.3 }, INSTANT_S, false);
        }
    }

    fn next_idle_heartbeat(&self, target: Moment) -> Option<(NodeId, u64)> {
        let trace = &self.trace;
        if self.idle_heartbeats_left == 0 || trace.nodes.len() > MOST_PULSING_NODES {
            return None;
        }
        let period_start_ms = self.at.t_ms - self.at.t_ms % trace.heartbeat_ms;
        let next = |node| {
            let t_ms = period_start_ms + trace.first_heartbeat_ms(node);
            (node, if t_ms > self.at.t_ms { t_ms } else { t_ms + trace.heartbeat_ms })
        };
        let soonest = (0..trace.nodes.len() as u32).map(NodeId).map(next).min_by_key(|beat| beat.1);
        soonest.filter(|(_, t_ms)| *t_ms < target.t_ms)
    }

    fn take(&mut self, move_s: f64, stand_s: f64, is_hurried: bool) {
        let shots = Language::ALL.map(|language| Shot {
            run: self.run,
            trace: self.trace.clone(),
            moment: self.at,
            entry: self.subject.map(|event| event.entry),
            heartbeat: self.subject.and_then(|event| event.node),
            beside: self.beside.as_ref().map(|(trace, labels)| Beside {
                trace: trace.clone(),
                moment: seek::translate(self.at, &self.trace, trace),
                labels: labels[language as usize].clone(),
            }),
            direction: self.directions[language as usize].clone(),
        });
        self.takes.push(Take { shots, move_s, stand_s, is_hurried });
    }

    pub fn narrate(&self, tell: impl Fn(&Narrator) -> Words) -> Both<Words> {
        let (trace, moment) = (&*self.trace, self.at);
        Language::ALL.map(|language| tell(&Narrator { trace, moment, language }))
    }

    /// Ends the beat on the present picture. With `is_over_motion` the caption stands from the
    /// beat's start, and otherwise only over that picture.
    pub fn end_beat(&mut self, captions: Both<Words>, is_over_motion: bool) -> &mut Draft {
        let is_on_stage = self.takes.last().is_some_and(|take| {
            let shot = &take.shots[0];
            (shot.moment, shot.entry) == (self.at, self.subject.map(|event| event.entry))
                && (is_over_motion || !take.is_hurried)
                && shot.beside.is_some() == self.beside.is_some()
                && *shot.direction == *self.direction()
        });
        if !is_on_stage {
            self.take(CHANGE_S, INSTANT_S, false);
        }
        let mut takes = std::mem::take(&mut self.takes);
        let first = if is_over_motion { 0 } else { takes.len() - 1 };
        for (language, caption) in captions.iter().enumerate() {
            // Cues that shared a direction still do, so a long flood stays small.
            let mut last: Option<(Arc<Direction>, Arc<Direction>)> = None;
            for take in &mut takes[first..] {
                let direction = &mut take.shots[language].direction;
                last.take_if(|(bare, _)| !Arc::ptr_eq(bare, direction));
                let (_, captioned) = last.get_or_insert_with(|| {
                    let captioned = Direction { caption: caption.clone(), ..(**direction).clone() };
                    (direction.clone(), Arc::new(captioned))
                });
                *direction = captioned.clone();
            }
        }
        let pause_s = if is_over_motion { 0.4 } else { 0.0 };
        self.beats.push_mut(Draft { takes, pause_s, notes: Both::default(), step: None })
    }

    /// Opens a run that no author introduces.
    pub fn introduce(&mut self) {
        let captions = self.narrate(|narrator| narrator.opening());
        self.end_beat(captions, false);
    }

    /// Ends the beat with what stands out in the present picture.
    pub fn describe(&mut self) {
        let focus = self.direction().focus;
        let captions = match self.subject {
            Some(event) => self.narrate(|narrator| narrator.event(&event)),
            None => self.narrate(|narrator| narrator.state(focus)),
        };
        self.end_beat(captions, false);
    }
}

//! How long each thing takes: slow for what matters, and quick for the rest.

use yarnscope_core::{
    scene::{Framing, Pace},
    trace::{Happening, Moment, NodeId},
};

use super::Director;
use crate::story::{
    Move, Phase, Shot,
    events::{Event, Kind},
    passage::Length,
};

/// The decision that matters, acted out in the ring.
pub const DECISION: [(Move, Phase, Length); 4] = [
    (Move::Offer, Phase::Offer, Length::of(0.75).up_to(1.6)),
    (Move::Step, Phase::Step, Length::of(0.65).up_to(1.6)),
    (Move::Compare, Phase::Compare, Length::of(0.85).standing(0.15).up_to(1.8)),
    (Move::Answer, Phase::Answer, Length::of(0.4).standing(0.35)),
];
const DECISION_S: f64 = 4.0;
/// The container's flight, or the request's way back into line.
pub const FLIGHT: Length = Length::of(1.0).up_to(1.4);
/// An event that matters, but that no heartbeat decided.
const EVENT: Length = Length::of(1.3).up_to(3.0);
/// One of a few events on the way to what matters.
const REPEAT: Length = Length::of(0.9).up_to(2.4);
/// The last flights of a flood come down.
const LANDING: Length = Length::of(0.55).hurried();
const IDLE: Length = Length::of(0.9).up_to(4.0);
const IDLE_HEARTBEAT: Length = Length::of(0.7).standing(0.1).up_to(2.0);
/// How many heartbeats that bring nothing are shown on the way to a run's first events.
pub const IDLE_HEARTBEATS: usize = 2;
/// How many are shown of a wait in which nothing happens at all.
const WAITING_HEARTBEATS: usize = 3;
/// Beyond this many nodes an idle pulse would be lost among the tiles.
const MOST_PULSING_NODES: usize = 16;

/// Up to this many turning points in one stretch are each shown slowly.
const MOST_TURNING_POINTS: usize = 6;
/// Up to this many decisions in a row, among so many events, fly one at a time.
const MOST_REPEATS: usize = 3;
const MOST_UNHURRIED: usize = 6;
/// A run with this many events is too busy for the eye to follow any one flight.
const BUSY_RUN_EVENTS: usize = 1000;
/// All of a run's floods together take about this long at most, in cues no shorter than the next.
const FLOOD_BUDGET_S: f64 = 120.0;
const SHORTEST_CUE_S: f64 = 0.04;
/// A generated caption sums up this much of a flood.
const FLOOD_BEAT_S: f64 = 8.0;

impl Director {
    /// With `dwells`, an event that ends at `target` is the one that matters.
    pub fn play_to(&mut self, target: Moment, dwells: bool) {
        if target <= self.at {
            return;
        }
        if self.cues.is_empty() {
            self.since_ms = self.at.t_ms;
        }
        let count = self.coming_events().partition_point(|event| event.before.seq < target.seq);
        let mut events = self.coming_events()[..count].to_vec();
        self.played_events += count;
        let target = events.last().map_or(target, |last| last.after.max(target));
        let is_slow = self.pace == Pace::Slow && count as f64 * DECISION_S < FLOOD_BUDGET_S;
        let is_narrated = self.narrates && matches!(self.pace, Pace::Slow | Pace::Auto);
        let turns = events.iter().filter(|event| event.kind.is_turning_point()).count();
        let shows_turns = !self.narrates
            && self.pace != Pace::Skip
            && !self.is_quick_chart()
            && turns <= MOST_TURNING_POINTS;
        for event in &mut events {
            event.is_featured = is_slow
                || (is_narrated && event.is_featured)
                || (shows_turns && event.kind.is_turning_point())
                || (dwells && event.after == target);
        }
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
            self.idle_to(target, if events.is_empty() { WAITING_HEARTBEATS } else { 0 });
        }
    }

    fn dwell_on(&mut self, event: Event) {
        let first = self.cues.len();
        // The shot that says why an app is held can only be built once it is.
        let framing = self.framing_for(Some(event.kind).filter(|kind| *kind != Kind::Held));
        // A request that has stepped up stays where it is.
        let is_posed =
            |last: &Shot| last.framing == Framing::Comparison && last.direction.card.is_none();
        if framing.has_ring() && event.node.is_some() && self.last_shot().is_some_and(is_posed) {
            self.framing = framing;
        } else {
            self.move_to(framing);
        }
        self.approach(event);
        self.subject = Some(event);
        if event.node.is_some() && framing.has_nodes() {
            self.at = event.before;
            let acted = if framing.has_ring() { DECISION.len() } else { 1 };
            let has_stepped_up =
                self.last_shot().is_some_and(|last| last.framing == Framing::Comparison);
            for (what, phase, length) in
                DECISION[..acted].iter().filter(|(what, ..)| *what != Move::Step || !has_stepped_up)
            {
                self.cue(*what, *phase, *length);
            }
        }
        self.at = event.after;
        let what = if event.node.is_some() && framing.has_ring() {
            Move::Fly
        } else {
            event.kind.as_move()
        };
        self.cue(what, Phase::Done, if event.node.is_some() { FLIGHT } else { EVENT });
        self.movement = Some(first);
        if self.narrates {
            self.narrate(false, |narrator| narrator.event(&event));
            if let Some(app) = event.app.filter(|_| event.kind == Kind::OverUserLimit) {
                self.explain_limit(app);
            }
        }
    }

    /// Runs the clock up to an event that is a heartbeat or more away.
    fn approach(&mut self, event: Event) {
        self.let_other_run_play(event.before);
        if event.before.t_ms >= self.at.t_ms + self.trace.heartbeat_ms {
            self.idle_heartbeats_left -= self.idle_to(event.before, self.idle_heartbeats_left);
        }
    }

    fn flow(&mut self, events: &[Event]) {
        let Some(last) = events.last() else { return };
        let decisions = events.iter().filter(|event| event.kind.is_decision()).count();
        let is_few = decisions <= MOST_REPEATS
            && events.len() <= MOST_UNHURRIED
            && self.events.len() < BUSY_RUN_EVENTS;
        self.movement = None;
        match self.pace {
            Pace::Skip => {
                (self.at, self.subject, self.since_ms) = (last.after, None, last.after.t_ms);
            }
            Pace::Slow | Pace::Auto if is_few => {
                let is_submission = events.iter().all(|event| {
                    matches!(self.trace.entries[event.entry].what, Happening::Submit(_))
                });
                self.move_to(self.framing_for(is_submission.then_some(Kind::Submit)));
                self.movement = is_submission.then_some(self.cues.len());
                for event in events {
                    self.let_other_run_play(event.before);
                    (self.at, self.subject) = (event.after, Some(*event));
                    self.cue(
                        event.kind.as_move(),
                        Phase::Done,
                        if is_submission { EVENT } else { REPEAT },
                    );
                }
                if events.len() > 2 {
                    self.sum_up(events);
                }
            }
            _ => self.flood(events),
        }
    }

    fn flood(&mut self, events: &[Event]) {
        let (per_cue, length) = self.flood_cue(events.len(), self.events.len());
        let flood_s = length.move_s * events.len().div_ceil(per_cue) as f64;
        let beats = if self.narrates { (flood_s / FLOOD_BEAT_S).ceil() as usize } else { 1 };
        // A trickle is not worth a move of the camera.
        let is_brief = flood_s < 1.0 && self.framing.has_nodes();
        self.move_to(if is_brief { self.framing_for(None) } else { self.overview() });
        for beat in events.chunks(events.len().div_ceil(beats)) {
            for cue in beat.chunks(per_cue) {
                self.let_other_run_play(cue[0].before);
                (self.at, self.subject) = (cue[cue.len() - 1].after, None);
                self.cue(Move::Flood, Phase::Done, length);
            }
            if beat.iter().any(|event| event.kind.is_decision()) {
                self.cue(Move::Flood, Phase::Done, LANDING);
            }
            if beat.len() > 3 && flood_s > 1.0 {
                self.sum_up(beat);
            }
        }
    }

    fn sum_up(&mut self, events: &[Event]) {
        if self.narrates {
            // The summary is of them all, so the last is not to draw the camera.
            self.subject = None;
            self.narrate(true, |narrator| narrator.flood(events));
        }
    }

    /// Runs the clock, showing at most `most_heartbeats` on the way. Returns how many it showed.
    fn idle_to(&mut self, target: Moment, most_heartbeats: usize) -> usize {
        self.let_other_run_play(target);
        self.subject = None;
        if self.pace == Pace::Skip {
            (self.at, self.movement) = (target, None);
            return 0;
        }
        if self.cues.is_empty() {
            self.move_to(self.framing_for(None));
        }
        let is_shown = self.pace != Pace::Fast;
        self.movement = Some(self.cues.len());
        let (mut shown, mut beating) = (0, None);
        while is_shown
            && shown < most_heartbeats
            && let Some((node, t_ms)) = self.next_idle_heartbeat(target)
        {
            (shown, beating, self.at) = (shown + 1, Some(node), self.trace.moment_at(t_ms));
            let cue = self.cue(Move::Wait, Phase::Done, IDLE_HEARTBEAT);
            cue.shots.iter_mut().for_each(|shot| shot.heartbeat = beating);
        }
        let is_long = target.t_ms >= self.at.t_ms + self.trace.heartbeat_ms;
        // A wait that ends before the next heartbeat ends on the last.
        let beating = beating.filter(|_| self.next_idle_heartbeat(target).is_none());
        self.at = target;
        let cue = self.cue(
            Move::Wait,
            Phase::Done,
            if is_long && is_shown { IDLE } else { Length::of(0.3) },
        );
        cue.shots.iter_mut().for_each(|shot| shot.heartbeat = beating);
        shown
    }

    fn next_idle_heartbeat(&self, target: Moment) -> Option<(NodeId, u64)> {
        let trace = &self.trace;
        if !self.framing.has_nodes() || trace.nodes.len() > MOST_PULSING_NODES {
            return None;
        }
        let period_start_ms = self.at.t_ms - self.at.t_ms % trace.heartbeat_ms;
        let next = |node| {
            let t_ms = period_start_ms + trace.first_heartbeat_ms(node);
            (node, if t_ms > self.at.t_ms { t_ms } else { t_ms + trace.heartbeat_ms })
        };
        let nodes = (0..trace.nodes.len() as u32).map(NodeId);
        let live = nodes.filter(|node| trace.nodes[node.index()].life.covers(self.at));
        let soonest = live.map(next).min_by_key(|beat| beat.1);
        soonest.filter(|(_, t_ms)| *t_ms < target.t_ms)
    }

    /// A curve has no flights for the eye to follow.
    fn is_quick_chart(&self) -> bool {
        self.pace == Pace::Fast
            && self.direction().plot.as_ref().is_some_and(|plot| !plot.has_nodes)
    }

    /// How a flood of `count` things plays: how many go in one cue, and how long that cue takes.
    fn flood_cue(&self, count: usize, count_in_run: usize) -> (usize, Length) {
        let haste = match self.pace {
            _ if self.is_quick_chart() => 0.25,
            Pace::Fast => 0.55,
            _ => 1.0,
        };
        let each_s = haste * (0.6 / (count as f64).sqrt()).min(0.3);
        let each_s = each_s.min(FLOOD_BUDGET_S / count_in_run as f64);
        let per_cue = (SHORTEST_CUE_S / each_s).ceil();
        (per_cue as usize, Length::of(each_s * per_cue).up_to(3.0).hurried())
    }

    /// Plays what the run on the left does before `until`, while this one stands still.
    fn let_other_run_play(&mut self, until: Moment) {
        let Some(other) = self
            .beside
            .as_ref()
            .filter(|_| self.pace != Pace::Skip)
            .map(|all| all[0].trace.clone())
        else {
            return;
        };
        let from = other.moment_at(self.at.t_ms).seq as usize;
        let meanwhile = other.entries[from..].iter().take_while(|entry| entry.t_ms < until.t_ms);
        let times_ms: Vec<u64> = meanwhile
            .filter(|entry| matches!(entry.what, Happening::Allocate(_) | Happening::Release(..)))
            .map(|entry| entry.t_ms)
            .collect();
        let (per_cue, length) = self.flood_cue(times_ms.len().max(1), other.entries.len().max(1));
        // So little can ride along with this run's next cue.
        if times_ms.len() <= 3 * per_cue {
            return;
        }
        for cue in times_ms.chunks(per_cue) {
            let moment = self.trace.moment_at(cue[cue.len() - 1]);
            if moment > self.at {
                (self.at, self.subject) = (moment, None);
                self.cue(Move::Flood, Phase::Done, length);
            }
        }
    }
}

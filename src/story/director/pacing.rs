//! How long each thing takes: slow for what matters, and quick for the rest.

use super::Director;
use crate::{
    scene::Pace,
    story::{events::Event, passage::Draft},
    trace::{Happening, Moment, NodeId},
};

/// The motion of the heartbeat that matters.
const SLOW_S: f64 = 1.1;
/// The motion of an event that matters, but that no heartbeat decided.
const TURN_S: f64 = 0.8;
/// The motion between two pictures of one moment, or of one of a few events.
pub const CHANGE_S: f64 = 0.6;
const IDLE_S: f64 = 0.9;
const IDLE_HEARTBEAT_S: f64 = 0.45;
pub const IDLE_HEARTBEATS: usize = 2;
/// Beyond this many nodes an idle pulse would be lost among the tiles.
const MOST_PULSING_NODES: usize = 16;

/// Up to this many turning points in one stretch are each shown slowly.
const MOST_TURNING_POINTS: usize = 6;
/// Up to this many events in a row keep their rings and flights.
const MOST_UNHURRIED: usize = 9;
/// A run with this many events is too busy for the eye to follow any one flight.
const BUSY_RUN_EVENTS: usize = 1000;
/// All of a run's floods together take about this long at most, in cues no shorter than the next.
const FLOOD_BUDGET_S: f64 = 120.0;
const SHORTEST_CUE_S: f64 = 0.04;
/// A generated caption sums up this much of a flood.
const FLOOD_BEAT_S: f64 = 8.0;
/// Every cue stands this long at least, so that its finished picture has a time of its own.
pub const INSTANT_S: f64 = 0.001;

impl Director {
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
        let turns = events.iter().filter(|event| event.kind.is_turning_point()).count();
        let shows_turns = !self.narrates && self.pace != Pace::Skip && turns <= MOST_TURNING_POINTS;
        for event in &mut events {
            event.is_featured = is_slow
                || (is_narrated && event.is_featured)
                || (shows_turns && event.kind.is_turning_point())
                || (dwells && event.after == target);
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
        self.take(if event.node.is_some() { SLOW_S } else { TURN_S }, 0.2, false);
        if self.narrates {
            let captions = self.narrate(|narrator| narrator.event(&event));
            self.end_beat(captions, false);
        }
    }

    /// Runs the clock up to an event that is a heartbeat or more away.
    fn approach(&mut self, event: Event) {
        self.let_other_run_play(event.before);
        if event.before.t_ms >= self.at.t_ms + self.trace.heartbeat_ms {
            self.idle_to(event.before);
        }
    }

    fn flow(&mut self, events: &[Event]) {
        let Some(last) = events.last() else { return };
        let is_few = events.len() <= MOST_UNHURRIED && self.events.len() < BUSY_RUN_EVENTS;
        match self.pace {
            Pace::Skip => (self.at, self.subject) = (last.after, None),
            Pace::Slow | Pace::Auto if is_few => {
                for event in events {
                    self.let_other_run_play(event.before);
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
        let (per_cue, cue_s) = self.flood_cue(events.len(), self.events.len());
        let flood_s = cue_s * events.len().div_ceil(per_cue) as f64;
        let beats = if self.narrates { (flood_s / FLOOD_BEAT_S).ceil() as usize } else { 1 };
        for beat in events.chunks(events.len().div_ceil(beats)) {
            for cue in beat.chunks(per_cue) {
                self.let_other_run_play(cue[0].before);
                (self.at, self.subject) = (cue[cue.len() - 1].after, None);
                self.take(cue_s, INSTANT_S, true);
            }
            if beat.len() > 3 && flood_s > 1.0 {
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
        self.let_other_run_play(target);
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

    /// How a flood of `count` things plays: how many go in one cue, and how long that cue takes.
    fn flood_cue(&self, count: usize, count_in_run: usize) -> (usize, f64) {
        let haste = if self.pace == Pace::Fast { 0.55 } else { 1.0 };
        let each_s = haste * (0.5 / (count as f64).sqrt()).min(0.2);
        let each_s = each_s.min(FLOOD_BUDGET_S / count_in_run as f64);
        let per_cue = (SHORTEST_CUE_S / each_s).ceil();
        (per_cue as usize, each_s * per_cue)
    }

    /// Plays what the run on the left does before `until`, while this one stands still.
    fn let_other_run_play(&mut self, until: Moment) {
        let Some((other, _)) = self.beside.clone().filter(|_| self.pace != Pace::Skip) else {
            return;
        };
        let from = other.moment_at(self.at.t_ms).seq as usize;
        let meanwhile = other.entries[from..].iter().take_while(|entry| entry.t_ms < until.t_ms);
        let times_ms: Vec<u64> = meanwhile
            .filter(|entry| matches!(entry.what, Happening::Allocate(_) | Happening::Release(..)))
            .map(|entry| entry.t_ms)
            .collect();
        let (per_cue, cue_s) = self.flood_cue(times_ms.len().max(1), other.entries.len().max(1));
        // So little can ride along with this run's next cue.
        if times_ms.len() <= 3 * per_cue {
            return;
        }
        for cue in times_ms.chunks(per_cue) {
            let moment = self.trace.moment_at(cue[cue.len() - 1]);
            if moment > self.at {
                (self.at, self.subject) = (moment, None);
                self.take(cue_s, INSTANT_S, true);
            }
        }
    }
}

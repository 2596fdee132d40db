//! What happens next. Heartbeats and preemption rounds that cannot change anything are passed over,
//! so that a run costs what its changes cost.

use std::{
    cmp::Reverse,
    collections::{BTreeSet, BinaryHeap, HashSet},
};

use bevy_ecs::prelude::*;

use super::{due::Due, nodes::NodeManager};
use crate::{
    policy::Amount,
    scene::Calculator,
    sorting::Sorting,
    trace::{AppId, ByPartition, NodeId, PartitionId, Trace},
};

/// Orders the heartbeats of all nodes: the period in the high half, and the node's slot within a
/// period in the low half.
pub type HeartbeatNumber = u64;
pub const PERIOD: HeartbeatNumber = 1 << 32;
const NEVER: u64 = u64::MAX;

/// Hadoop's `schedule-asynchronously.scheduling-interval-ms`.
const ASYNCHRONOUS_PERIOD_MS: u64 = 5;

/// When nodes beat. A node has its slot before it joins and after it is lost.
///
/// Under asynchronous scheduling a beat is a node's turn in the scheduler's own round. Hadoop starts
/// each round at a random node, and here the rounds simply follow one another.
pub struct Pulse {
    period_ms: u64,
    /// Under asynchronous scheduling: the period of the real heartbeats, and each node's phase in it.
    reports: Option<(u64, Vec<u64>)>,
    /// In order of time within a period.
    by_slot: Vec<(u64, NodeId)>,
    slots: Vec<u32>,
}

impl Pulse {
    pub fn period_of(trace: &Trace) -> u64 {
        if trace.is_asynchronous { ASYNCHRONOUS_PERIOD_MS } else { trace.heartbeat_ms }
    }

    fn new(trace: &Trace) -> Self {
        let period_ms = Self::period_of(trace);
        let real = || trace.nodes.iter().map(|node| node.first_heartbeat_ms % trace.heartbeat_ms);
        let reports = trace.is_asynchronous.then(|| (trace.heartbeat_ms, real().collect()));
        let phases = real().map(|phase_ms| phase_ms * period_ms / trace.heartbeat_ms);
        let mut by_slot: Vec<_> = phases.zip((0..).map(NodeId)).collect();
        by_slot.order();
        let mut slots = vec![0; by_slot.len()];
        for (slot, (_, node)) in (0..).zip(&by_slot) {
            slots[node.index()] = slot;
        }
        Self { period_ms, reports, by_slot, slots }
    }

    /// When the scheduler can first hear of a container that ends at `ends_ms`.
    #[inline]
    fn heard_ms(&self, node: NodeId, ends_ms: u64) -> u64 {
        let Some((period_ms, phases_ms)) = &self.reports else { return ends_ms };
        let phase_ms = phases_ms[node.index()];
        ends_ms.saturating_sub(phase_ms).next_multiple_of(*period_ms) + phase_ms
    }

    fn time_ms(&self, beat: HeartbeatNumber) -> u64 {
        beat / PERIOD * self.period_ms + self.by_slot[(beat % PERIOD) as usize].0
    }

    fn first_at(&self, t_ms: u64) -> HeartbeatNumber {
        let (period, phase_ms) = (t_ms / self.period_ms, t_ms % self.period_ms);
        period * PERIOD + self.by_slot.partition_point(|slot| slot.0 < phase_ms) as u64
    }

    /// The node's first heartbeat that is not before `from`.
    pub fn next_of(&self, node: NodeId, from: HeartbeatNumber) -> HeartbeatNumber {
        next_in(self.slots[node.index()], from)
    }
}

fn next_in(slot: u32, from: HeartbeatNumber) -> HeartbeatNumber {
    from + u64::from(slot.wrapping_sub(from as u32))
}

/// What an AM does by its own clock.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cue {
    /// It starts, for group 0, or asks for that group or for more of it.
    Ask(usize),
    /// That group's shared work may be done.
    EndWork(usize),
    Stop,
}

pub enum Event {
    Am(Entity, Cue),
    Heartbeat,
    PreemptionRound,
}

/// What a walk of the queues that won nothing says about the next ones in its partition.
#[derive(Clone, Copy, Default)]
pub struct Failure {
    /// It looked at the node, so it speaks only for nodes of the same size with the same room.
    pub is_about_node: bool,
    /// It wrote the node into an app's diagnostics, so the last such walk must really run.
    pub names_node: bool,
    /// It ended at a proposal that was refused, so a walk for another node may reach other apps.
    pub was_cut_short: bool,
    /// It counted a missed chance towards a shared label's nodes, so it speaks for no other walk.
    pub has_counted: bool,
    /// The renewal of a reservation at this heartbeat may change the outcome.
    pub holds_until: Option<HeartbeatNumber>,
}

/// A node's free and total resources, without the vcores where those decide nothing.
type Shape = (Amount, Amount);

#[derive(Default)]
struct Partition {
    /// The slots of the nodes that are not reserved and have a minimum allocation free.
    open_slots: BTreeSet<u32>,
    /// The walks that have failed since the last change.
    failed_everywhere: bool,
    failed_shapes: Vec<Shape>,
    must_run_last: bool,
    must_run_last_of_each_shape: bool,
}

pub struct Agenda {
    pub pulse: Pulse,
    /// Plays every heartbeat and round, to show that passing over them changes nothing.
    pub plays_everything: bool,
    /// The heartbeat being played.
    beat: HeartbeatNumber,
    /// It is played only for what its walk leaves behind, since the walk is known to fail.
    pub is_repeat: bool,
    next_beat: HeartbeatNumber,
    /// The last time that was looked up, with its first heartbeat.
    horizon: (u64, HeartbeatNumber),
    end_ms: u64,
    due: Due,
    asks: BinaryHeap<Reverse<(u64, AppId, Cue, Entity)>>,

    /// By slot.
    shapes: Vec<Shape>,
    counts_vcores: bool,
    partitions: ByPartition<Partition>,
    has_failures: bool,
    failures_hold_until: HeartbeatNumber,

    round_interval_ms: Option<u64>,
    /// The earliest time of the next round.
    next_round_ms: u64,
    /// Rounds before this would repeat the last one.
    rounds_idle_until_ms: u64,
}

impl Agenda {
    pub fn new(trace: &Trace, round_interval_ms: Option<u64>, end_ms: u64) -> Self {
        Self {
            pulse: Pulse::new(trace),
            plays_everything: false,
            beat: 0,
            is_repeat: false,
            next_beat: 0,
            horizon: (0, 0),
            end_ms,
            due: Due::default(),
            asks: BinaryHeap::new(),
            shapes: vec![Shape::default(); trace.nodes.len()],
            counts_vcores: trace.calculator == Calculator::Dominant,
            partitions: ByPartition::from_fn(trace.partitions.len(), |_| Partition::default()),
            has_failures: false,
            failures_hold_until: NEVER,
            round_interval_ms,
            next_round_ms: 1,
            rounds_idle_until_ms: 0,
        }
    }

    pub fn beating_node(&self) -> NodeId {
        self.pulse.by_slot[(self.beat % PERIOD) as usize].1
    }

    /// Within a millisecond: AMs' requests, then heartbeats, then the preemption round.
    pub fn next_before(&mut self, end_ms: u64) -> Option<(u64, Event)> {
        if self.plays_everything {
            self.note_change();
        }
        let ask_ms = self.asks.peek().map_or(NEVER, |ask| ask.0.0);
        let round_ms = self.round_interval_ms.map_or(NEVER, |interval_ms| {
            let from_ms = self.next_round_ms.max(self.rounds_idle_until_ms);
            from_ms.checked_next_multiple_of(interval_ms).unwrap_or(NEVER)
        });
        let horizon_ms = end_ms.min(ask_ms).min(round_ms.saturating_add(1));
        if self.horizon.0 != horizon_ms {
            self.horizon = (horizon_ms, self.pulse.first_at(horizon_ms));
        }
        if let Some(beat) = self.next_useful_beat(self.horizon.1) {
            (self.beat, self.next_beat) = (beat, beat + 1);
            let now_ms = self.pulse.time_ms(beat);
            self.next_round_ms = self.next_round_ms.max(now_ms);
            return Some((now_ms, Event::Heartbeat));
        }
        self.next_beat = self.next_beat.max(self.horizon.1);
        self.next_round_ms = self.next_round_ms.max(horizon_ms);
        if round_ms < end_ms.min(ask_ms) {
            self.rounds_idle_until_ms = NEVER;
            return Some((round_ms, Event::PreemptionRound));
        }
        let Reverse((_, _, cue, attempt)) = *self.asks.peek().filter(|_| ask_ms < end_ms)?;
        self.asks.pop();
        Some((ask_ms, Event::Am(attempt, cue)))
    }

    fn next_useful_beat(&mut self, horizon: HeartbeatNumber) -> Option<HeartbeatNumber> {
        if self.plays_everything {
            let beats = (0..self.shapes.len() as u32).map(|slot| next_in(slot, self.next_beat));
            return beats.min().filter(|&beat| beat < horizon);
        }
        loop {
            let due = self.due.first().unwrap_or(NEVER);
            let until = horizon.min(due).min(self.failures_hold_until);
            let partitions = || self.partitions.values();
            let untried = partitions().filter_map(|it| self.untried_beat(it, until)).min();
            let before = untried.unwrap_or(until);
            let last = partitions().filter_map(|it| self.last_failing_beat(it, before)).min();
            self.is_repeat = last.is_some();
            if let Some(beat) = last.or(untried) {
                return Some(beat);
            }
            if until == horizon {
                return None;
            } else if until == due {
                return Some(due);
            }
            self.next_beat = until;
            self.forget_failures();
        }
    }

    fn untried_beat(
        &self,
        partition: &Partition,
        until: HeartbeatNumber,
    ) -> Option<HeartbeatNumber> {
        let Partition { open_slots, failed_shapes, .. } = partition;
        if partition.failed_everywhere || open_slots.is_empty() || until <= self.next_beat {
            return None;
        }
        let first = self.next_beat as u32;
        let earlier = [()].into_iter().flat_map(|()| open_slots.range(..first));
        (open_slots.range(first..).chain(earlier))
            .map(|&slot| (slot, next_in(slot, self.next_beat)))
            .take_while(|&(_, beat)| beat < until)
            .find(|&(slot, _)| !failed_shapes.contains(&self.shapes[slot as usize]))
            .map(|(_, beat)| beat)
    }

    /// The last of the walks that would be passed over, if it leaves a trace that others do not.
    fn last_failing_beat(
        &self,
        partition: &Partition,
        until: HeartbeatNumber,
    ) -> Option<HeartbeatNumber> {
        if !partition.must_run_last {
            return None;
        }
        let open = &partition.open_slots;
        let later = [()].into_iter().flat_map(|()| open.range(until as u32..).rev());
        let mut backwards = open.range(..until as u32).rev().chain(later).map_while(|&slot| {
            let beat = next_in(slot, until).checked_sub(PERIOD)?;
            (beat >= self.next_beat).then_some((beat, self.shapes[slot as usize]))
        });
        if !partition.must_run_last_of_each_shape {
            return backwards.next().map(|(beat, _)| beat);
        }
        let mut seen = HashSet::new();
        backwards.filter(|&(_, shape)| seen.insert(shape)).last().map(|(beat, _)| beat)
    }

    /// Comes before `next_report`. A period's first heartbeat gets all the containers due in it.
    #[inline]
    pub fn begin_reports(&mut self) -> impl Iterator<Item = Entity> {
        self.due.reach(self.beat)
    }

    /// The next container that this heartbeat reports. It may have been killed meanwhile.
    pub fn next_report(&mut self) -> Option<Entity> {
        std::iter::from_fn(|| self.due.take(self.beat)).flatten().next()
    }

    /// `order` sorts the reports of one heartbeat.
    pub fn report(&mut self, container: Entity, order: u32, node: NodeId, ends_ms: u64) {
        if ends_ms < self.end_ms {
            let slot = self.pulse.slots[node.index()];
            let since_ms = self
                .pulse
                .heard_ms(node, ends_ms)
                .saturating_sub(self.pulse.by_slot[slot as usize].0);
            let beat = since_ms.div_ceil(self.pulse.period_ms) * PERIOD + u64::from(slot);
            self.due.add((beat.max(next_in(slot, self.next_beat)), order, Some(container)));
        }
    }

    /// Makes the next heartbeat of a reserved node run. The others only renew the reservation.
    pub fn wake(&mut self, node: NodeId) {
        self.due.add((self.pulse.next_of(node, self.next_beat), 0, None));
    }

    /// No heartbeat from this one on has begun.
    pub fn next_beat(&self) -> HeartbeatNumber {
        self.next_beat
    }

    pub fn wake_am(&mut self, attempt: Entity, app: AppId, cue: Cue, at_ms: u64) {
        self.asks.push(Reverse((at_ms, app, cue, attempt)));
    }

    #[inline]
    pub fn note_node(&mut self, node: &NodeManager, was_open: bool) {
        let slot = self.pulse.slots[node.id.index()];
        let counted =
            |it: Amount| if self.counts_vcores { it } else { Amount::new(it.memory_mb, 0) };
        self.shapes[slot as usize] = (counted(node.free), counted(node.total));
        let open_slots = &mut self.partitions[node.partition].open_slots;
        if node.is_open && !was_open {
            open_slots.insert(slot);
        } else if was_open && !node.is_open {
            open_slots.remove(&slot);
        }
        if node.reservation.is_some() {
            self.wake(node.id);
        }
        self.note_change();
    }

    pub fn note_failure(&mut self, id: PartitionId, failure: Failure) {
        if failure.has_counted {
            return self.forget_failures();
        }
        let shape = self.shapes[(self.beat % PERIOD) as usize];
        // Each partition's walks overwrite the limit that a leaf's AM limit is taken from.
        let has_rivals = self.partitions.count() > 1;
        let partition = &mut self.partitions[id];
        if !failure.is_about_node {
            partition.failed_everywhere = true;
        } else if !partition.failed_shapes.contains(&shape) {
            partition.failed_shapes.push(shape);
        }
        partition.must_run_last |= failure.names_node || has_rivals;
        partition.must_run_last_of_each_shape |= failure.was_cut_short;
        self.has_failures = true;
        self.failures_hold_until =
            self.failures_hold_until.min(failure.holds_until.unwrap_or(NEVER));
    }

    /// Something has changed that a walk or a preemption round reads.
    #[inline]
    pub fn note_change(&mut self) {
        self.forget_failures();
        self.rounds_idle_until_ms = 0;
    }

    #[inline]
    fn forget_failures(&mut self) {
        if std::mem::take(&mut self.has_failures) {
            for partition in self.partitions.values_mut() {
                (partition.failed_everywhere, partition.must_run_last) = (false, false);
                partition.must_run_last_of_each_shape = false;
                partition.failed_shapes.clear();
            }
            self.failures_hold_until = NEVER;
        }
    }

    /// Asks for a preemption round at or after `t_ms`, even if nothing changes.
    pub fn need_round_from(&mut self, t_ms: u64) {
        self.rounds_idle_until_ms = self.rounds_idle_until_ms.min(t_ms);
    }
}

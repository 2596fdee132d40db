//! The heartbeats that must run, with the containers that they report.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;

use super::agenda::{HeartbeatNumber, PERIOD};

/// The heartbeat, the order among its reports, and the container if there is one.
type Item = (HeartbeatNumber, u32, Option<Entity>);

/// Most items are due many periods ahead, so each period's are sorted only once it comes.
#[derive(Default)]
pub struct Due {
    /// Those before `near_until`, the earliest last.
    near: Vec<Item>,
    near_until: HeartbeatNumber,
    /// By period, each with its earliest heartbeat.
    far: BTreeMap<u64, (HeartbeatNumber, Vec<Item>)>,
}

impl Due {
    #[inline]
    pub fn add(&mut self, item: Item) {
        if item.0 >= self.near_until {
            let (first, items) = self.far.entry(item.0 / PERIOD).or_insert((item.0, Vec::new()));
            *first = item.0.min(*first);
            items.push(item);
        } else if let Err(place) = self.near.binary_search_by(|other| item.cmp(other)) {
            self.near.insert(place, item);
        }
    }

    #[inline]
    pub fn first(&self) -> Option<HeartbeatNumber> {
        let of_far = || self.far.first_key_value().map(|(_, (first, _))| *first);
        self.near.last().map(|item| item.0).or_else(of_far)
    }

    /// Moves on to the period of `beat`. If that is a new one, returns the containers due in it.
    #[inline]
    pub fn reach(&mut self, beat: HeartbeatNumber) -> impl Iterator<Item = Entity> {
        let is_new = beat >= self.near_until;
        if is_new {
            self.near_until = (beat / PERIOD + 1) * PERIOD;
            self.near = self.far.remove(&(beat / PERIOD)).unwrap_or_default().1;
            self.near.sort_unstable_by_key(|&(beat, order, _)| std::cmp::Reverse((beat, order)));
        }
        let items = if is_new { &self.near[..] } else { &[] };
        items.iter().filter_map(|item| item.2)
    }

    /// The next item of `beat`, which has been reached.
    #[inline]
    pub fn take(&mut self, beat: HeartbeatNumber) -> Option<Option<Entity>> {
        self.near.pop_if(|item| item.0 == beat).map(|item| item.2)
    }
}

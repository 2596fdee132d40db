//! An app's running containers. They come and go far more often than they are listed.

use bevy_ecs::prelude::*;

#[derive(Default)]
pub struct Holdings {
    /// Each with its serial.
    slots: Vec<Option<(u64, Entity)>>,
    vacant: Vec<u32>,
}

impl Holdings {
    /// The slot that the next one will have.
    pub fn next_slot(&self) -> u32 {
        self.vacant.last().copied().unwrap_or(self.slots.len() as u32)
    }

    pub fn add(&mut self, serial: u64, container: Entity) {
        match self.vacant.pop() {
            Some(slot) => self.slots[slot as usize] = Some((serial, container)),
            None => self.slots.push(Some((serial, container))),
        }
    }

    pub fn remove(&mut self, slot: u32) {
        self.slots[slot as usize] = None;
        self.vacant.push(slot);
        if self.vacant.len() == self.slots.len() {
            *self = Self::default();
        }
    }

    pub fn oldest_first(&self) -> impl DoubleEndedIterator<Item = Entity> + use<> {
        let mut all: Vec<_> = self.slots.iter().flatten().copied().collect();
        all.sort_unstable_by_key(|&(serial, _)| serial);
        all.into_iter().map(|(_, container)| container)
    }
}

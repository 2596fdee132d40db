//! Indices, from 0, into a trace's lists.

use std::{iter, ops};

macro_rules! ids {
    ($($name:ident),*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub u32);

        impl $name {
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

ids!(NodeId, PartitionId, QueueId, UserId, AppId, ContainerId, ReservationId);

impl PartitionId {
    /// The nodes without a label.
    pub const DEFAULT: Self = Self(0);
}

/// A value for each partition. Most clusters have only the default one, which is kept inline.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ByPartition<T> {
    default: T,
    labelled: Box<[T]>,
}

impl<T> ByPartition<T> {
    pub fn from_fn(count: usize, mut make: impl FnMut(PartitionId) -> T) -> Self {
        let default = make(PartitionId::DEFAULT);
        Self { default, labelled: (1..count as u32).map(PartitionId).map(make).collect() }
    }

    #[inline]
    pub fn count(&self) -> usize {
        1 + self.labelled.len()
    }

    #[inline]
    pub fn ids(&self) -> impl Iterator<Item = PartitionId> + use<T> {
        (0..self.count() as u32).map(PartitionId)
    }

    #[inline]
    pub fn values(&self) -> impl Iterator<Item = &T> {
        iter::once(&self.default).chain(&self.labelled)
    }

    #[inline]
    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        iter::once(&mut self.default).chain(&mut self.labelled)
    }

    pub fn into_values(self) -> impl Iterator<Item = T> {
        iter::once(self.default).chain(self.labelled)
    }

    pub fn map<U>(&self, change: impl Fn(&T) -> U) -> ByPartition<U> {
        ByPartition::from_fn(self.count(), |id| change(&self[id]))
    }
}

impl<T> ops::Index<PartitionId> for ByPartition<T> {
    type Output = T;

    #[inline]
    fn index(&self, id: PartitionId) -> &T {
        if id.0 == 0 { &self.default } else { &self.labelled[id.index() - 1] }
    }
}

impl<T> ops::IndexMut<PartitionId> for ByPartition<T> {
    #[inline]
    fn index_mut(&mut self, id: PartitionId) -> &mut T {
        if id.0 == 0 { &mut self.default } else { &mut self.labelled[id.index() - 1] }
    }
}

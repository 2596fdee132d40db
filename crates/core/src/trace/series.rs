//! Places in a trace, and values that change between them.

/// The state at `t_ms` once the first `seq` entries have happened, with all that they caused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Moment {
    pub t_ms: u64,
    pub seq: u32,
}

/// The values of `Moment::seq` over which something exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Life {
    pub from_seq: u32,
    /// Exclusive; `u32::MAX` when it outlives the run.
    pub until_seq: u32,
}

impl Life {
    pub fn covers(self, moment: Moment) -> bool {
        (self.from_seq..self.until_seq).contains(&moment.seq)
    }
}

/// A value that changes in steps, by `Moment::seq` unless another key is named.
#[derive(Clone, Debug)]
pub struct Series<T, Key = u32> {
    points: Vec<(Key, T)>,
}

impl<T, Key> Default for Series<T, Key> {
    fn default() -> Self {
        Self { points: Vec::new() }
    }
}

impl<T: PartialEq, Key: Copy + Ord> Series<T, Key> {
    /// Keys never decrease. The last value set at a key stands.
    pub fn set(&mut self, key: Key, value: T) {
        match self.points.last_mut() {
            Some(last) if last.0 == key => last.1 = value,
            Some(last) if last.1 == value => {}
            _ => self.points.push((key, value)),
        }
    }

    pub fn at(&self, key: Key) -> Option<&T> {
        self.point_at(key).map(|(_, value)| value)
    }

    /// The value at `key`, with the key from which it has held.
    pub fn point_at(&self, key: Key) -> Option<&(Key, T)> {
        self.points[..self.count_until(key)].last()
    }

    /// The first value set after `key`.
    pub fn after(&self, key: Key) -> Option<&T> {
        self.points.get(self.count_until(key)).map(|(_, value)| value)
    }

    fn count_until(&self, key: Key) -> usize {
        self.points.partition_point(|point| point.0 <= key)
    }
}

impl<T: PartialEq + Copy + Default> Series<T> {
    pub fn or_default_at(&self, seq: u32) -> T {
        self.at(seq).copied().unwrap_or_default()
    }
}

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

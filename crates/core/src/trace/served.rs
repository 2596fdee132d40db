//! Whether an app fares better or worse in another run. `compare` and a what-if both go by this.

use std::cmp::Ordering;

use serde::Serialize;

/// A wait that changes by no more than this many heartbeats is the same.
const NOISE_HEARTBEATS: u64 = 3;

/// What an app got, and how soon.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Served {
    /// From its submission until it had all that it asks for. `None` if it has not.
    pub full_wait_ms: Option<u64>,
    pub am_wait_ms: Option<u64>,
    pub granted: usize,
    /// Those of its containers whose work was thrown away.
    pub cut_short: usize,
    pub is_rejected: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    Gains,
    Same,
    Loses,
}

impl Served {
    pub fn kept(self) -> usize {
        self.granted - self.cut_short
    }

    /// By the wait for all its containers. One that never gets them all goes by how many it gets, and
    /// then by its AM's wait. Also gives the change in the wait, if that decides.
    pub fn compared_with(self, after: Self, heartbeat_ms: u64) -> (Effect, Option<i64>) {
        let change = |wait: fn(Self) -> Option<u64>| Some(wait(after)? as i64 - wait(self)? as i64);
        let extent = |app: Self| {
            (
                app.full_wait_ms.is_some(),
                app.full_wait_ms.map_or(app.kept(), |_| 0),
                !app.is_rejected,
            )
        };
        let order = extent(self).cmp(&extent(after));
        let changes =
            [change(|app| app.full_wait_ms), change(|app| app.am_wait_ms)].into_iter().flatten();
        let change_ms = changes
            .filter(|_| order.is_eq())
            .find(|ms| ms.unsigned_abs() > NOISE_HEARTBEATS * heartbeat_ms);
        let effect = match order
            .then(change_ms.unwrap_or(0).cmp(&0))
            .then(after.cut_short.cmp(&self.cut_short))
        {
            Ordering::Less => Effect::Gains,
            Ordering::Equal => Effect::Same,
            Ordering::Greater => Effect::Loses,
        };
        (effect, change_ms)
    }
}

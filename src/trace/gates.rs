//! Why a request waits: Hadoop's checks in order, with their numbers.

use super::{AppId, Moment, QueueId, Trace};
use crate::policy::Amount;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gate {
    pub check: Check,
    pub outcome: Outcome,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Passed,
    /// Over an AM limit, but let through as the first app.
    Exempt,
    Failed,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Check {
    NodesExist {
        count: usize,
    },
    /// `queue` is the one whose limit is tightest.
    ParallelApps {
        queue: QueueId,
        running: u32,
        limit: Option<i32>,
    },
    /// `wanted` is the AMs' use with this AM added, as at the pass that decided.
    QueueAmLimit {
        wanted: Amount,
        limit: Amount,
    },
    UserAmLimit {
        wanted: Amount,
        limit: Amount,
    },
    /// `queue` is the leaf or the ancestor that binds; `wanted` is its use with the request added.
    QueueMaximum {
        queue: QueueId,
        wanted: Amount,
        limit: Amount,
    },
    UserLimit {
        used: Amount,
        limit: Amount,
    },
    NodeRoom {
        request: Amount,
        most_free: Amount,
    },
}

impl Trace {
    /// All seven gates for the app's next request; those after a failed one say what would happen.
    /// Empty when the app asks for nothing.
    pub fn gates(&self, _app: AppId, _moment: Moment) -> Vec<Gate> {
        todo!()
    }

    /// The first gate that fails. `None` when the app asks for nothing or only awaits its turn.
    pub fn blocking_gate(&self, app: AppId, moment: Moment) -> Option<Check> {
        let gates = self.gates(app, moment);
        gates.iter().find(|gate| gate.outcome == Outcome::Failed).map(|gate| gate.check)
    }
}

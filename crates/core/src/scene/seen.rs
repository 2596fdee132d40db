//! What a log saw of an app. The simulator never reads it, so no replay can overrule it.

use serde::{Deserialize, Serialize};

use super::{Run, Step, Submit};

/// Times count from the app's `Submit`. `None` is what had not happened by `until_ms`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Seen {
    /// How long it had waited for its AM already, if the scene begins in mid-wait.
    #[serde(skip_serializing_if = "is_default")]
    pub before_ms: u64,
    /// The log has no lines about activation, so `activated_ms` says nothing.
    #[serde(skip_serializing_if = "is_default")]
    pub lacks_activation: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub activated_ms: Option<u64>,
    /// It met `max-parallel-apps`, which let it go at this time or at `until_ms`.
    #[serde(skip_serializing_if = "is_default")]
    pub parked_ms: Option<u64>,
    #[serde(skip_serializing_if = "is_default")]
    pub am_ms: Option<u64>,
    #[serde(skip_serializing_if = "is_default")]
    pub first_task_ms: Option<u64>,
    #[serde(skip_serializing_if = "is_default")]
    pub last_task_ms: Option<u64>,
    /// When the app ended, or else the log.
    pub until_ms: u64,
    #[serde(skip_serializing_if = "is_default")]
    pub fate: Fate,
    /// 0 beside an `am_ms` where the evidence lists no containers.
    pub containers: u32,
    pub used_mb_s: u64,
    #[serde(skip_serializing_if = "is_default")]
    pub preempted_containers: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub preempted_mb_s: u64,
    #[serde(skip_serializing_if = "is_default")]
    pub doubts: Vec<Doubt>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fate {
    #[default]
    Finished,
    /// Or it failed.
    Killed,
    /// It had not ended where the log does.
    Open,
}

/// The least and the most that the log allows for a group of tasks, which has a value in between.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Doubt {
    /// From 1.
    pub group: u32,
    pub delay_ms: (u64, u64),
    pub count: (u32, u32),
}

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Run {
    /// Each `Submit`, with its time.
    pub fn submissions(&self) -> impl Iterator<Item = (u64, &Submit)> + Clone {
        let mut now_ms = 0_u64;
        self.steps.iter().filter_map(move |step| match step {
            Step::Submit(submit) => Some((now_ms, submit)),
            Step::Wait { ms } => {
                now_ms = now_ms.saturating_add(*ms);
                None
            }
            _ => None,
        })
    }

    pub fn submissions_mut(&mut self) -> impl Iterator<Item = &mut Submit> {
        let each = self.steps.iter_mut();
        each.filter_map(|step| if let Step::Submit(submit) = step { Some(submit) } else { None })
    }

    /// Whether it was imported from a log.
    pub fn is_replay(&self) -> bool {
        self.submissions().any(|(_, submit)| submit.seen.is_some())
    }

    /// For a what-if, of which the log saw nothing.
    pub fn forget_the_log(&mut self) {
        self.submissions_mut().for_each(|submit| submit.seen = None);
    }
}

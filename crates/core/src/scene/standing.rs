//! Apps that are already in the cluster when a run begins, as in a snapshot of a real one.

use serde::{Deserialize, Serialize};

use super::{Run, Step, constant};

/// Such an app is in the queue that it names, whatever the rules and limits would now make of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Standing {
    /// It is past the AM limits, as any app is that holds its AM.
    pub activated: bool,
    /// What does not fit on its node is asked for instead.
    pub holds: Vec<Holding>,
    pub reserves: Vec<Holding>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Holding {
    /// Of `tasks`, from 1. The AM is 0.
    pub group: u32,
    /// From 1.
    pub node: u32,
    #[serde(default = "constant::<1>")]
    pub count: u32,
}

/// What a leaf's parent last had to spare for it. Hadoop keeps this, and takes the AM limit from it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Offer {
    /// A full path. One that is no leaf's is passed over.
    pub queue: String,
    pub memory_mb: u32,
    pub vcores: u32,
}

impl Standing {
    pub fn is_activated(&self) -> bool {
        self.activated || !self.holds.is_empty()
    }
}

impl Run {
    /// Whether it starts from a cluster that is already at work.
    pub fn is_snapshot(&self) -> bool {
        self.steps.iter().any(|step| match step {
            Step::Submit(submit) => submit.standing.is_some(),
            step => matches!(step, Step::Offered(_)),
        })
    }

    /// New settings reach a running cluster by a refresh, which works every offer out again.
    pub fn refresh_offers(&mut self) {
        for step in self.steps.iter_mut().filter(|step| matches!(step, Step::Offered(_))) {
            *step = Step::Set { queues: Vec::new() };
        }
    }
}

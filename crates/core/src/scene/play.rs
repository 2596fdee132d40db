//! The parts of a scene that a viewer plays: a question's choices, and challenges.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Text;

/// One answer to a question.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Choice {
    pub text: Text,
    /// What the simulation must go on to do for it to be right, as in an `Expect`.
    pub when: String,
    /// For whoever picked it.
    #[serde(default)]
    pub reply: Option<Text>,
}

/// Goals for the run so far, and the few settings that may be changed to meet them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Challenge {
    pub brief: Text,
    pub goals: Vec<Goal>,
    /// Each is a setting's name, and maybe a range: `small.capacity 5..50`.
    pub knobs: Vec<String>,
    /// How few knobs it can be done with.
    pub par: usize,
    #[serde(default)]
    pub hints: Vec<Text>,
    /// By knob. A published page has none.
    #[serde(default)]
    pub solution: BTreeMap<String, f32>,
    /// For whoever has solved it.
    pub why: Text,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Goal {
    pub text: Text,
    /// As in an `Expect`.
    pub when: String,
}

//! The parts of a scene that only tell the story.

use serde::{Deserialize, Serialize};

use crate::language::Language;

/// Words in one language or several.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Text {
    Any(String),
    ByLanguage(std::collections::BTreeMap<String, String>),
}

impl Text {
    pub fn get(&self, language: Language) -> &str {
        match self {
            Self::Any(text) => text,
            Self::ByLanguage(texts) => {
                texts.get(language.code()).or(texts.values().next()).map_or("", String::as_str)
            }
        }
    }
}

/// What the right of the stage shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Panel {
    /// Whichever explains the app or user in focus.
    #[default]
    Auto,
    Empty,
    /// The queue's settings, as property names and values.
    Settings,
    /// The cluster's memory times each percentage, down to the queue.
    Guarantee,
    UserLimit,
    /// The article's user limit beside Hadoop's, from the same inputs.
    BothFormulas,
    QueueAmLimit,
    UserAmLimit,
    /// The queue's use against its guarantee and its maximum.
    QueueMaximum,
    /// Each app, with its state and its reason for waiting.
    Apps,
    /// `maximum-applications` and its share for one user.
    AppCounts,
    /// Use over time.
    Chart,
    /// The queue's record of the user, beside the app's own figure.
    Record,
    /// Marked containers and their countdown.
    Preemption,
}

/// A step of the user limit. The article's formula has the same steps but for `Capacity`'s floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Term {
    Capacity,
    Current,
    Share,
    Cap,
    Base,
    Limit,
}

/// A part of the stage that a story can hold back until it has been introduced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Part {
    Cluster,
    Queues,
    Users,
    LimitLine,
    /// The queue's own figure for a user, where it differs from what is running.
    Believed,
    /// Colouring an app's containers by the attempt that asked for them.
    Attempts,
    Verdict,
}

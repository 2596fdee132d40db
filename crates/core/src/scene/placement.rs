//! Placement rules, which pick an app's queue, and the queues that Hadoop creates on demand.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
};

use serde::{Deserialize, Serialize};

use super::{Capacity, Queue};

/// What an app is submitted to when it names no queue.
pub const DEFAULT_QUEUE: &str = "default";
const DEFAULT_GROUP: &str = "users";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Placement {
    pub rules: Vec<Rule>,
    /// Whether the rules also place an app that names a queue.
    pub overrides: bool,
    /// Each user's groups, the primary one first.
    pub groups: BTreeMap<String, Vec<String>>,
    pub root_auto_create: Option<Box<AutoCreate>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    #[serde(default)]
    pub when: When,
    pub then: Then,
    /// Whether the queue may be created.
    #[serde(default = "yes")]
    pub create: bool,
    /// What happens where the queue cannot take the app.
    #[serde(default)]
    pub otherwise: Otherwise,
}

pub(super) fn yes() -> bool {
    true
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum When {
    #[default]
    Anyone,
    User(String),
    Group(String),
    App(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Then {
    /// A path, whose parts may be variables such as `%user`.
    Queue(String),
    Default,
    Reject,
    /// Changes the default queue for the rules that follow.
    SetDefault(String),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Otherwise {
    #[default]
    Skip,
    Default,
    Reject,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AutoCreate {
    pub kind: Kind,
    pub leaf_template: Queue,
    pub parent_template: Queue,
    pub max_queues: Option<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    /// `auto-create-child-queue`: leaves with a percentage, for as long as the parent has it.
    Legacy,
    /// `auto-queue-creation-v2`: leaves and one level of parents, with weights.
    #[default]
    Flexible,
}

impl Placement {
    pub fn groups_of(&self, user: &str) -> Vec<&str> {
        let listed = self.groups.get(user).filter(|groups| !groups.is_empty());
        listed.map_or(vec![DEFAULT_GROUP], |groups| groups.iter().map(String::as_str).collect())
    }
}

impl AutoCreate {
    pub const DEFAULT_MAX_QUEUES: u32 = 1000;

    /// The labels on which the queues that are created here have a share.
    pub fn labels(&self) -> BTreeSet<String> {
        let templates = [&self.leaf_template, &self.parent_template];
        templates.into_iter().flat_map(Queue::configured_labels).map(String::from).collect()
    }

    /// The settings of a queue that is created here.
    pub fn child(&self, name: &str, is_leaf: bool) -> Queue {
        let template = if is_leaf { &self.leaf_template } else { &self.parent_template };
        let mut child = Queue { name: name.into(), ..template.clone() };
        if self.kind == Kind::Flexible {
            child.capacity.get_or_insert(Capacity::Weight(1.0));
            for label in self.labels() {
                child.label_capacities.entry(label).or_insert(Capacity::Weight(1.0));
            }
            if is_leaf {
                child.user_limit_factor.get_or_insert(-1.0);
                child.maximum_am_resource_percent.get_or_insert(1.0);
            } else {
                // Hadoop looks labels up under the parent's own path, which no template has.
                child
                    .auto_create
                    .get_or_insert_default()
                    .leaf_template
                    .keep_labels(&BTreeSet::new());
            }
        }
        child
    }
}

/// What a full path or a queue's name stands for.
pub enum Found {
    Nothing,
    Several,
    Queue { path: String, is_leaf: bool, creates: Option<Kind> },
}

/// Where a rule's path leads, with its first name made a full path.
#[derive(Debug, PartialEq)]
pub enum Target {
    Leaf(String),
    Creatable(String),
    Parent(String),
    Nowhere,
}

impl Target {
    pub fn of(path: &str, look_up: &dyn Fn(&str) -> Found) -> Self {
        let (first, rest) = path.split_at(path.find('.').unwrap_or(path.len()));
        let Found::Queue { path: top, .. } = look_up(first) else { return Self::Nowhere };
        let path = top + rest;
        let mut above = std::iter::successors(Some(&*path), |it| Some(it.rsplit_once('.')?.0));
        match [(); 3].map(|()| above.next().map_or(Found::Nothing, look_up)) {
            _ if path.split('.').any(str::is_empty) => Self::Nowhere,
            [Found::Queue { is_leaf: true, .. }, ..] => Self::Leaf(path),
            [Found::Queue { .. }, ..] => Self::Parent(path),
            [_, Found::Queue { creates: Some(_), .. }, _]
            | [_, Found::Nothing, Found::Queue { creates: Some(Kind::Flexible), .. }] => {
                Self::Creatable(path)
            }
            _ => Self::Nowhere,
        }
    }
}

/// As an entry of `queue-mappings` where it is one, and otherwise as a scene has it.
impl fmt::Display for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.to_mapping() {
            Some(mapping) => formatter.write_str(&mapping),
            None => write!(formatter, "{:?} → {:?}", self.when, self.then),
        }
    }
}

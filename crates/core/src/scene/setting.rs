//! The columns of the table of queue settings, and what is made from its rows.

use yarnscope_words::Message;

use super::{Scheduler, Topic};

#[derive(Clone, Copy)]
pub struct Row {
    /// What follows the queue's path. `{}` stands for a user or a label.
    pub property: &'static str,
    /// For a setting that is read with its topic, which is left out whole if it cannot be played.
    pub topic: Option<Topic>,
    pub scope: Scope,
    pub inherits: Inherits,
    /// As a slider's number, where nothing is inherited. `None` is no limit.
    pub default: Option<f32>,
    /// A property without a queue's path, which gives the value to each leaf that has none.
    pub for_every_leaf: Option<&'static str>,
    /// Whether -1 lifts the limit.
    pub may_be_lifted: bool,
    /// For a number. A capacity's follow from its measure.
    pub stops: Stops,
    /// The finest change that is worth advising.
    pub step: f32,
    /// One sentence.
    pub help: Message,
}

impl Row {
    /// The columns that most rows leave alone.
    pub const fn of(property: &'static str, help: Message) -> Self {
        Self {
            property,
            topic: None,
            scope: Scope::AnyQueue,
            inherits: Inherits::Nothing,
            default: None,
            for_every_leaf: None,
            may_be_lifted: false,
            stops: Stops::Counts(10_000.0),
            step: 1.0,
            help,
        }
    }

    /// The property for one user or label.
    pub fn property_of(&self, key: &str) -> String {
        self.property.replace("{}", key)
    }

    pub fn is_keyed(&self) -> bool {
        self.property.contains("{}")
    }

    /// The user or label that `name` is this property of; empty where it takes none.
    pub fn key_in<'a>(&self, name: &'a str) -> Option<&'a str> {
        match self.property.split_once("{}") {
            Some((before, after)) => name.strip_prefix(before)?.strip_suffix(after),
            None => (name == self.property).then_some(""),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    AnyQueue,
    /// Hadoop passes over it on a parent.
    Leaf,
}

/// Where a queue that lacks the setting gets it.
#[derive(Clone, Copy)]
pub enum Inherits {
    Nothing,
    Parent,
    Scheduler(fn(&Scheduler) -> Option<f32>),
}

/// The values at which a slider stops.
#[derive(Clone, Copy)]
pub enum Stops {
    /// From `first` to `last` parts, of which `per_unit` make 1.
    Evenly { first: u16, last: u16, per_unit: u16 },
    /// About eight round numbers to each power of ten.
    ByDecades(f32, f32),
    /// Each count below 20, then by decades.
    Counts(f32),
    /// Whole gigabytes in MB, further apart as they grow.
    Gigabytes(u32),
}

impl Stops {
    /// Ascending.
    pub fn values(self) -> Vec<f32> {
        match self {
            Self::Evenly { first, last, per_unit } => {
                (first..=last).map(|parts| f32::from(parts) / f32::from(per_unit)).collect()
            }
            Self::ByDecades(first, last) => {
                let hundredths =
                    [1, 10, 100, 1000, 10_000, 100_000].into_iter().flat_map(|scale| {
                        [10, 15, 20, 30, 40, 50, 60, 80].map(|tenths| tenths * scale)
                    });
                let stops = hundredths.map(|hundredths| hundredths as f32 / 100.0);
                stops.filter(|stop| (first..=last).contains(stop)).collect()
            }
            Self::Counts(last) => {
                (1..20u8).map(f32::from).chain(Self::ByDecades(20.0, last).values()).collect()
            }
            Self::Gigabytes(last) => {
                let next = |gb: &u32| Some(gb + ((gb + 1).next_power_of_two() / 16).max(1));
                let stops = std::iter::successors(Some(1), next).take_while(|gb| *gb <= last);
                stops.map(|gb| gb as f32 * 1024.0).collect()
            }
        }
    }
}

/// Makes `Queue` and `QueueSetting` from rows of `Variant, field: Type => Row;`.
macro_rules! queue_settings {
    ($($variant:ident, $field:ident: $type:ty => $row:expr;)*) => {
        /// A queue of the tree, which has a `name`, or a change in a `Set`, which has a `path`.
        #[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct Queue {
            pub name: String,
            pub path: String,
            $(pub $field: $type,)*
            /// A parent whose children Hadoop would create on demand. It keeps its share and takes
            /// no apps.
            pub auto_create_children: bool,
            pub auto_create: Option<Box<$crate::scene::AutoCreate>>,
            pub queues: Vec<Queue>,
        }

        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum QueueSetting {
            $($variant,)*
        }

        impl QueueSetting {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn row(self) -> &'static Row {
                match self {
                    $(Self::$variant => &const { $row },)*
                }
            }

            /// What a scene calls it.
            pub fn field_name(self) -> &'static str {
                match self {
                    $(Self::$variant => stringify!($field),)*
                }
            }

            pub fn form(self) -> Form {
                match self {
                    $(Self::$variant => <<$type as Slot>::Value as Value>::FORM,)*
                }
            }

            pub fn of(self, queue: &Queue) -> &dyn Field {
                match self {
                    $(Self::$variant => &queue.$field,)*
                }
            }

            pub fn of_mut(self, queue: &mut Queue) -> &mut dyn Field {
                match self {
                    $(Self::$variant => &mut queue.$field,)*
                }
            }

            /// Gives `queue` what `other` sets and it does not.
            pub fn fill(self, queue: &mut Queue, other: &Queue) {
                match self {
                    $(Self::$variant => for (key, value) in other.$field.entries() {
                        if queue.$field.at(key).is_none() {
                            queue.$field.put(key, Some(Clone::clone(value)));
                        }
                    })*
                }
            }
        }

        impl Queue {
            /// Takes over the settings that a change in a `Set` names.
            pub fn apply(&mut self, change: &Self) {
                $(for (key, value) in change.$field.entries() {
                    self.$field.put(key, Some(Clone::clone(value)));
                })*
            }
        }
    };
}

pub(super) use queue_settings;

//! The parts of a scene that only tell the story.

use std::{collections::BTreeMap, fmt};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, MapAccess, Visitor},
    ser::SerializeStruct,
};
use yarnscope_words::{Language, Message};

use super::Term;

/// Words in one language or several: `"text"`, or `(en: "text", zh: "文字")`.
#[derive(Clone, Debug, PartialEq)]
pub enum Text {
    Any(String),
    ByLanguage(BTreeMap<String, String>),
}

impl Text {
    pub fn of(message: Message) -> Self {
        Self::in_each(|language| message.text(language).into())
    }

    pub fn in_each(words: impl Fn(Language) -> String) -> Self {
        Self::ByLanguage(
            Language::ALL.map(|language| (language.code().into(), words(language))).into(),
        )
    }

    pub fn get(&self, language: Language) -> &str {
        match self {
            Self::Any(text) => text,
            Self::ByLanguage(texts) => texts
                .get(language.code())
                .or(texts.get(Language::En.code()))
                .or(texts.values().next())
                .map_or("", String::as_str),
        }
    }

    pub fn versions(&self) -> [&str; Language::COUNT] {
        Language::ALL.map(|language| self.get(language))
    }
}

impl Serialize for Text {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let texts = match self {
            Self::Any(text) => return serializer.serialize_str(text),
            Self::ByLanguage(texts) => texts,
        };
        let mut fields = serializer.serialize_struct("Text", texts.len())?;
        for code in Language::ALL.map(Language::code) {
            if let Some(text) = texts.get(code) {
                fields.serialize_field(code, text)?;
            }
        }
        fields.end()
    }
}

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(TextVisitor)
    }
}

struct TextVisitor;

impl<'de> Visitor<'de> for TextVisitor {
    type Value = Text;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(said!("telling-expected-text"))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Text, E> {
        Ok(Text::Any(text.into()))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Text, A::Error> {
        const CODES: &[&str] = &Language::CODES;
        let mut texts = BTreeMap::new();
        while let Some(written) = map.next_key::<String>()? {
            let Some(code) = CODES.iter().find(|code| **code == written) else {
                if written == "cn" {
                    return Err(de::Error::custom(said!("telling-unknown-language-cn")));
                }
                return Err(de::Error::unknown_field(&written, CODES));
            };
            if texts.insert(written, map.next_value()?).is_some() {
                return Err(de::Error::duplicate_field(code));
            }
        }
        if texts.is_empty() {
            return Err(de::Error::invalid_length(0, &self));
        }
        Ok(Text::ByLanguage(texts))
    }
}

/// What a story lights, by name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Spotlight {
    pub queue: Option<String>,
    pub user: Option<String>,
    pub app: Option<String>,
    pub term: Option<Term>,
    pub part: Option<Part>,
}

/// What `Until` can stop at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Happens {
    /// Whichever of the others comes first.
    Anything,
    /// An AM has started and asks for its tasks.
    Request,
    Grant,
    Refusal,
    Reservation,
    Release,
    Mark,
    Preemption,
    RecordDeleted,
    NewAttempt,
    NodeLoss,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pace {
    /// Every decision takes its time.
    Slow,
    /// The more decisions there are, the quicker each goes.
    #[default]
    Auto,
    Fast,
    /// Cuts straight to the next beat's picture.
    Skip,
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

/// The containers that a story lights. With no field, none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LitSet {
    pub only: Option<Sort>,
    pub queue: Option<String>,
    pub user: Option<String>,
    pub app: Option<String>,
    /// What a bar calls them.
    pub label: Option<Text>,
}

/// A sort of container.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Sort {
    Ams,
    Tasks,
    /// For preemption.
    Marked,
    /// From an attempt that has ended.
    Kept,
}

/// Values over time.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Chart {
    pub series: Vec<ChartSeries>,
    /// The top of the axis, and its marks, in the series' unit.
    pub up_to: Option<f64>,
    pub marks: Vec<f64>,
    /// Keeps the nodes above it.
    pub nodes: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChartSeries {
    pub value: String,
    #[serde(default)]
    pub label: Option<Text>,
}

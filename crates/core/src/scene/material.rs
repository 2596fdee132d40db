//! What an author brings to a story: images, code, charts, callouts and a brand.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Run, Step, Term, Text};

/// A card: words, and at most one of `image`, `qr`, `code`, `settings`, `bars`, `table` and `corners`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Slide {
    pub kicker: Option<Text>,
    pub title: Option<Text>,
    pub lines: Vec<Text>,
    pub numbered: bool,
    /// Each callout, bar or stretch of lit lines is a beat of its own; without those, each line.
    pub one_by_one: bool,
    pub caption: Option<Text>,
    /// A file, which may differ by language.
    pub image: Option<Text>,
    /// The image covers the whole frame, and loses what sticks out.
    pub fill: bool,
    pub callouts: Vec<ImageCallout>,
    pub qr: Option<String>,
    pub code: Option<Code>,
    pub settings: Option<SettingsDiff>,
    pub bars: Vec<ChartBar>,
    /// Rows of cells, of which the first is the heading.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub table: Vec<Vec<Text>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub corners: Vec<Corner>,
}

/// A user's bar from some run, in small, at a corner of a card's title.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Corner {
    pub label: Text,
    /// Such as `before@5s/alice`.
    pub user: String,
    #[serde(default)]
    pub with: Option<Detail>,
    #[serde(default)]
    pub caption: Option<Text>,
}

/// What a corner shows besides use and limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Detail {
    Request,
    EarlierLimits,
    Record,
}

/// A ring round a part of an image, in fractions of the image from its top left corner.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ImageCallout {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
    #[serde(default)]
    pub text: Option<Text>,
    #[serde(default)]
    pub caption: Option<Text>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Code {
    pub text: Option<String>,
    pub file: Option<String>,
    /// With one of these, the card shows what has changed.
    pub before: Option<String>,
    pub before_file: Option<String>,
    pub language: Option<String>,
    /// The first line shown of a file, or the number of a text's first line.
    pub first_line: Option<usize>,
    pub last_line: Option<usize>,
    pub lit: Vec<usize>,
}

/// Two runs, by name. `to` is by default the card's own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SettingsDiff {
    pub from: String,
    #[serde(default)]
    pub to: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChartBar {
    /// Starts a group of bars.
    #[serde(default)]
    pub heading: Option<Text>,
    pub label: Text,
    /// A value's name, or a number with its unit.
    pub value: String,
    #[serde(default)]
    pub caption: Option<Text>,
}

/// Words that point at one thing on stage, for one beat.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StageCallout {
    /// From 1.
    pub node: Option<u32>,
    pub queue: Option<String>,
    pub user: Option<String>,
    pub app: Option<String>,
    /// One of `app`'s.
    pub container: Option<Which>,
    pub term: Option<Term>,
    pub text: Option<Text>,
}

/// One of an app's running containers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Which {
    Am,
    /// From 1, in order of grant.
    Task(u32),
    Newest,
    /// The first of those that are marked for preemption.
    Marked,
}

/// The author's own logo, colours and language, in place of ours.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Branding {
    pub logo: Option<String>,
    /// For the light theme, where `logo` would not show.
    pub light_logo: Option<String>,
    pub accent: Option<String>,
    /// By the name of a user or a queue.
    pub colours: BTreeMap<String, String>,
    /// The code of the language that its words are in.
    pub language: Option<String>,
}

impl Branding {
    pub fn file_names(&self) -> impl Iterator<Item = &str> {
        [&self.logo, &self.light_logo].into_iter().filter_map(Option::as_deref)
    }
}

impl Run {
    /// The images and the code that its cards show.
    pub fn file_names(&self) -> Vec<&str> {
        let mut names = Vec::new();
        for step in &self.steps {
            let Step::Card(slide) = step else { continue };
            names.extend(slide.image.iter().flat_map(Text::versions));
            let files = slide.code.iter().flat_map(|code| [&code.file, &code.before_file]);
            names.extend(files.filter_map(Option::as_deref));
        }
        names
    }
}

//! The releases of Hadoop that a run can be played as.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Run, check};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Release {
    V3_3,
    V3_4,
    #[default]
    V3_5,
}

impl Release {
    pub const ALL: [Self; 3] = [Self::V3_3, Self::V3_4, Self::V3_5];

    /// Its own name, and then those of its versions.
    pub fn names(self) -> &'static [&'static str] {
        match self {
            Self::V3_3 => &["3.3", "3.3.0", "3.3.1", "3.3.2", "3.3.3", "3.3.4", "3.3.5", "3.3.6"],
            Self::V3_4 => &["3.4", "3.4.0", "3.4.1", "3.4.2", "3.4.3"],
            Self::V3_5 => &["3.5", "3.5.0"],
        }
    }

    /// The version that yarnscope is checked against.
    pub fn version(self) -> &'static str {
        match self {
            Self::V3_3 => "3.3.6",
            Self::V3_4 => "3.4.2",
            Self::V3_5 => "3.5.0",
        }
    }

    /// Unless its configuration says otherwise.
    pub fn schedules_asynchronously(self) -> bool {
        self >= Self::V3_5
    }

    /// Weights, JSON placement rules and flexible auto-creation.
    pub fn has_flexible_queues(self) -> bool {
        self >= Self::V3_4
    }
}

impl Run {
    /// Whether it names no release, and has nothing that 3.3 could not load.
    pub fn may_be_hadoop_3_3(&self) -> bool {
        let as_3_3 = Self { hadoop: Some(Release::V3_3), steps: Vec::new(), ..self.clone() };
        self.hadoop.is_none() && check::check_run(&as_3_3).is_ok()
    }
}

impl fmt::Display for Release {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.version()[..3])
    }
}

impl std::str::FromStr for Release {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let release = Self::ALL.into_iter().find(|release| release.names().contains(&text));
        release.ok_or_else(|| say!("release-hadoop-not-modelled", text = format!("{text:?}")))
    }
}

impl TryFrom<String> for Release {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Release> for String {
    fn from(release: Release) -> Self {
        release.to_string()
    }
}

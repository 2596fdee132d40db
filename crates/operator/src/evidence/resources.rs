//! Amounts as a real cluster reports them: with GPUs and the like, or with only some of their parts.

use std::{collections::BTreeMap, ops, sync::LazyLock};

use regex::Regex;
use yarnscope_core::policy::Amount;
use yarnscope_words::Language;

use crate::config::Element;

/// Far above any cluster, and small enough that no sum of damaged figures overflows.
const MOST: i64 = 1 << 40;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Resource {
    Memory,
    Vcores,
    /// By Hadoop's name for it, such as `yarn.io/gpu`.
    Other(String),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Resources(BTreeMap<Resource, i64>);

impl Resource {
    pub fn named(name: &str) -> Self {
        match name.to_lowercase().as_str() {
            "memory" | "memory-mb" => Self::Memory,
            "vcores" => Self::Vcores,
            _ => Self::Other(name.replace(char::is_control, "?")),
        }
    }

    /// "2048 MB", "4 vcores", "1 GPU".
    pub fn show(&self, value: i64, language: Language) -> String {
        match self {
            Self::Memory => format!("{value} MB"),
            Self::Vcores => tr!(language, "resources-vcore", value),
            Self::Other(name) if name == "yarn.io/gpu" => {
                tr!(language, "resources-gpu", value)
            }
            Self::Other(name) => format!("{value} {name}"),
        }
    }

    pub fn is_modelled(&self) -> bool {
        !matches!(self, Self::Other(_))
    }
}

impl Resources {
    pub fn of_memory(memory_mb: i64) -> Self {
        Self::default().with(Resource::Memory, memory_mb)
    }

    pub fn with(mut self, resource: Resource, value: i64) -> Self {
        self.0.insert(resource, value.clamp(-MOST, MOST));
        self
    }

    /// The `<memory:2048,vCores:1,yarn.io/gpu:1>` that starts a text without white space.
    pub fn parse(text: &str) -> Option<Self> {
        static PART: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"^[<,]?([A-Za-z][A-Za-z0-9_./-]{0,80}):(-?[0-9]{1,18})(?:[KMGTP]i|[kMGTP])?([,>;]?)")
                .expect("the pattern is valid")
        });
        let (mut found, mut rest) = (Self::default(), text);
        while let Some(part) = PART.captures(rest) {
            // A figure at the very end of a paste may have lost digits.
            if part[3].is_empty() && part[0].len() == rest.len() {
                break;
            }
            if !["maxmemory", "maxvCores"].contains(&&part[1]) {
                found = found.with(Resource::named(&part[1]), part[2].parse().ok()?);
            }
            rest = if &part[3] == "," { &rest[part[0].len()..] } else { "" };
        }
        found.has(&Resource::Memory).then_some(found)
    }

    /// The child `name` of an element of a reply.
    pub fn read(owner: &Element, name: &str) -> Option<Self> {
        let amount = owner.child(name)?;
        let mut found = Self::of_memory(amount.whole("memory")?);
        if let Some(vcores) = amount.whole("vCores") {
            found = found.with(Resource::Vcores, vcores);
        }
        let parts = amount.all("resourceInformations").flat_map(|list| &list.children);
        for (name, value) in parts.filter_map(|part| part.text_of("name").zip(part.whole("value")))
        {
            if let other @ Resource::Other(_) = Resource::named(name) {
                found = found.with(other, value);
            }
        }
        Some(found)
    }

    pub fn has(&self, resource: &Resource) -> bool {
        self.0.contains_key(resource)
    }

    pub fn get(&self, resource: &Resource) -> i64 {
        self.0.get(resource).copied().unwrap_or(0)
    }

    pub fn memory_mb(&self) -> i64 {
        self.get(&Resource::Memory)
    }

    pub fn vcores(&self) -> i64 {
        self.get(&Resource::Vcores)
    }

    /// The part that is simulated.
    pub fn amount(&self) -> Amount {
        Amount::new(self.memory_mb(), self.vcores())
    }

    /// Its resources above zero.
    pub fn kinds(&self) -> impl Iterator<Item = &Resource> {
        self.0.iter().filter(|(_, value)| **value > 0).map(|(resource, _)| resource)
    }

    pub fn map(&self, change: impl Fn(i64) -> i64) -> Self {
        self.0.iter().fold(Self::default(), |all, (resource, value)| {
            all.with(resource.clone(), change(*value))
        })
    }

    /// The resources in which this is above `limit`. A whole amount leaves out a GPU count of 0.
    pub fn above(&self, limit: &Self) -> Vec<Resource> {
        let is_known = |resource: &Resource| limit.has(resource) || !resource.is_modelled();
        let is_above = |resource: &&Resource| self.get(resource) > limit.get(resource);
        self.kinds().filter(is_above).filter(|resource| is_known(resource)).cloned().collect()
    }

    /// Those of `resources`, or else the memory.
    pub fn show(&self, resources: &[Resource], language: Language) -> String {
        let resources = if resources.is_empty() { &[Resource::Memory] } else { resources };
        let parts = resources.iter().map(|resource| resource.show(self.get(resource), language));
        parts.collect::<Vec<_>>().join(" / ")
    }

    pub fn show_all(&self, language: Language) -> String {
        self.show(&self.0.keys().cloned().collect::<Vec<_>>(), language)
    }
}

impl ops::Add for &Resources {
    type Output = Resources;

    fn add(self, other: Self) -> Resources {
        other.0.iter().fold(self.clone(), |sum, (resource, value)| {
            sum.with(resource.clone(), self.get(resource) + value)
        })
    }
}

impl ops::AddAssign<&Self> for Resources {
    fn add_assign(&mut self, other: &Self) {
        *self = &*self + other;
    }
}

impl ops::Sub for &Resources {
    type Output = Resources;

    fn sub(self, other: Self) -> Resources {
        other.0.iter().fold(self.clone(), |rest, (resource, value)| {
            rest.with(resource.clone(), self.get(resource) - value)
        })
    }
}

impl From<Amount> for Resources {
    fn from(amount: Amount) -> Self {
        Self::of_memory(amount.memory_mb).with(Resource::Vcores, amount.vcores)
    }
}

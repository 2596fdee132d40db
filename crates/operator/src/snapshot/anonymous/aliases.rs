//! Made-up names. Each real name has one, wherever it stands.

use std::collections::{BTreeMap, HashMap};

use aho_corasick::AhoCorasick;

use super::Anonymity;

/// A dot in a user's name, as it stands in the name of the user's queue.
const DOT: &str = "_dot_";
const HADOOPS_OWN: [&str; 13] = [
    "",
    "*",
    "root",
    "default",
    "N/A",
    "<DEFAULT_PARTITION>",
    "<NOT_SET>",
    "%user",
    "%primary_group",
    "%secondary_group",
    "%application",
    "%specified",
    "%default",
];
const HADOOPS_RESOURCES: [&str; 4] = ["memory-mb", "vcores", "yarn.io/gpu", "yarn.io/fpga"];

#[derive(Default)]
pub struct Aliases {
    keeps_queue_names: bool,
    by_kind: BTreeMap<&'static str, HashMap<String, String>>,
    /// Finds any user's name within another name.
    users: Option<AhoCorasick>,
}

impl Aliases {
    /// Has `write` go through everything twice, since a queue may be named after a user who turns up later.
    pub fn after_a_rehearsal<T>(anonymity: Anonymity, mut write: impl FnMut(&mut Self) -> T) -> T {
        let mut aliases = Self { keeps_queue_names: anonymity.keep_queue_names, ..Self::default() };
        write(&mut aliases);
        aliases.by_kind.remove("queue");
        // Nodes are played in the order of their labels and names.
        for kind in ["host", "label"] {
            let mut names = Vec::from_iter(aliases.by_kind.entry(kind).or_default());
            names.sort_by_cached_key(|(name, _)| {
                if kind == "host" { format!("{name}:") } else { name.to_string() }
            });
            let digits = names.len().to_string().len();
            (1..)
                .zip(names)
                .for_each(|(number, (_, alias))| *alias = format!("{kind}{number:0digits$}"));
        }
        let users = aliases.by_kind.entry("user").or_default().keys();
        aliases.users = AhoCorasick::builder().ascii_case_insensitive(true).build(users).ok();
        write(&mut aliases)
    }

    /// `user1`, `queue2`: in order of first sight.
    fn of(&mut self, kind: &'static str, name: &str) -> String {
        if HADOOPS_OWN.contains(&name) {
            return name.into();
        }
        let known = self.by_kind.entry(kind).or_default();
        let next = format!("{kind}{}", known.len() + 1);
        known.entry(name.replace(DOT, ".")).or_insert(next).clone()
    }

    /// A user or a group, since a rule may name a queue after either.
    pub fn user(&mut self, name: &str) -> String {
        self.of("user", name)
    }

    /// An application id says nothing, and stays.
    pub fn app(&mut self, name: &str) -> String {
        let is_number = |part: &str| !part.is_empty() && part.bytes().all(|it| it.is_ascii_digit());
        let is_id =
            name.strip_prefix("application_").is_some_and(|rest| rest.split('_').all(is_number));
        if is_id { name.into() } else { self.of("app", name) }
    }

    /// A host's name, with its port if it has one.
    pub fn host(&mut self, address: &str) -> String {
        match address
            .rsplit_once(':')
            .and_then(|(host, port)| Some((host, port.parse::<u16>().ok()?)))
        {
            Some((host, port)) => format!("{}:{port}", self.of("host", host)),
            None => self.of("host", address),
        }
    }

    pub fn label(&mut self, name: &str) -> String {
        if self.may_keep(name) { name.into() } else { self.of("label", name) }
    }

    pub fn resource(&mut self, name: &str) -> String {
        if HADOOPS_RESOURCES.contains(&name) { name.into() } else { self.of("resource", name) }
    }

    /// A name or a path.
    pub fn queue(&mut self, path: &str) -> String {
        let part = |part: &str| {
            let plain = part.replace(DOT, ".");
            let namesake =
                ["user", "app"].iter().find_map(|kind| self.by_kind.get(kind)?.get(&plain));
            match namesake {
                Some(alias) => alias.clone(),
                None if self.may_keep(part) => part.into(),
                None => self.of("queue", part),
            }
        };
        path.split('.').map(part).collect::<Vec<_>>().join(".")
    }

    fn may_keep(&self, name: &str) -> bool {
        let is_an_alias =
            |kind: &str| name.strip_prefix(kind).is_some_and(|rest| rest.parse::<u32>().is_ok());
        self.keeps_queue_names
            && self.users.as_ref().is_some_and(|users| !users.is_match(&name.replace(DOT, ".")))
            && !["user", "app", "queue", "label"].into_iter().any(is_an_alias)
    }
}

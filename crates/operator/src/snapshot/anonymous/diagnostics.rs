//! What the scheduler wrote about an AM that waits, put together again from its phrases and figures.

use std::sync::LazyLock;

use aho_corasick::AhoCorasick;

use super::Aliases;
use crate::evidence::{Resource, Resources};

/// The first two open a message. One that ends in `=` or `:` may have a figure after it.
const PHRASES: &[&str] = &[
    "Application is added to the scheduler and is not yet activated.",
    "Application is Activated, waiting for resources to be assigned for AM.",
    "Queue's AM resource limit exceeded.",
    "User's AM resource limit exceeded.",
    "Skipping AM assignment as cluster resource is empty.",
    "User capacity has reached its maximum limit.",
    "Skipped scheduling for this Node as its black listed.",
    "Skipping assigning to Node in Ignore Exclusivity mode.",
    "Skipping assigning to Node as request locality is not matching.",
    "Scheduling of container failed.",
    "Last Node which was processed for the application :",
    "Total resource :",
    "Available resource :",
    "Details :",
    "AM Partition =",
    "AM Resource Request =",
    "Queue Resource Limit for AM =",
    "User AM Resource Limit of the queue =",
    "Queue AM Resource Usage =",
    "Partition Resource =",
    "Queue's Absolute capacity =",
    "Queue's Absolute used capacity =",
    "Queue's Absolute max capacity =",
    "Queue's capacity (absolute resource) =",
    "Queue's used capacity (absolute resource) =",
    "Queue's max capacity (absolute resource) =",
];

impl Aliases {
    pub(super) fn diagnostics(&mut self, text: &str) -> String {
        static FINDER: LazyLock<AhoCorasick> = LazyLock::new(|| {
            AhoCorasick::new(PHRASES.iter().map(|phrase| phrase.trim_end_matches('.')))
                .expect("they are few")
        });
        let found: Vec<_> = FINDER.find_iter(text).collect();
        let start = found.iter().rposition(|it| it.pattern().as_usize() < 2).unwrap_or(found.len());
        let piece = |found: &aho_corasick::Match| {
            let phrase = PHRASES[found.pattern().as_usize()];
            let rest: String =
                text[found.end()..].chars().take_while(|it| *it != ';').take(400).collect();
            let figure = match phrase {
                "AM Partition =" => Some(self.label(rest.trim())),
                _ if phrase.ends_with('.') => None,
                _ => self.figure(&rest.replace(' ', "")),
            };
            figure.map_or(phrase.into(), |figure| format!("{phrase} {figure};"))
        };
        found[start..].iter().map(piece).collect::<Vec<_>>().join(" ")
    }

    fn figure(&mut self, text: &str) -> Option<String> {
        if let Some(percent) = text.strip_suffix('%') {
            return percent.parse::<f32>().ok().map(|percent| format!("{percent:?} %"));
        }
        let amount = Resources::parse(text)?;
        let others = amount.kinds().filter_map(|kind| match kind {
            Resource::Other(name) => {
                Some(format!(", {}: {}", self.resource(name), amount.get(kind)))
            }
            _ => None,
        });
        Some(format!(
            "<memory:{}, vCores:{}{}>",
            amount.memory_mb(),
            amount.vcores(),
            others.collect::<String>()
        ))
    }
}

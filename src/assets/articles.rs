//! The articles that are the front of the project's site.

macro_rules! files {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../../articles/", $name)))),*] };
}

/// Names and texts, with the index first.
pub static ARTICLES: &[(&str, &str)] = files![
    "index.md",
    "index.zh.md",
    "capacity.md",
    "capacity.zh.md",
    "user-limit.md",
    "user-limit.zh.md",
    "preemption.md",
    "preemption.zh.md",
    "yarn-11396.md",
    "yarn-11396.zh.md",
    "figures.ron"
];

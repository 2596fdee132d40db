//! Operators' files in, `capacity-scheduler.xml` out.

mod capacities;
mod configuration;
mod element;
mod export;
mod features;
mod forms;
mod leftovers;
mod notes;
mod queues;
mod release;

mod revision;
mod settings;
mod site;
mod sizes;
mod spark;
mod startup;
#[cfg(test)]
mod tests;
mod unmodelled;
mod workload;
mod xml_edit;

pub use configuration::*;
pub use element::Element;
pub use export::*;
pub use forms::{body_of, looks_like_configuration};
pub use revision::*;
pub use site::{HEARTBEAT_KEY, PREEMPTION_KEYS, STORE_KEY, run_of_site, scheduling_properties};
pub use sizes::*;
pub use spark::*;
pub use workload::*;
pub use xml_edit::edited;
pub use yarnscope_core::{
    policy::{Allowance, allowances},
    properties::*,
};

/// Whether a key bears on scheduling. Any other may be a secret, and is never named.
fn is_schedulers(key: &str) -> bool {
    ["yarn.scheduler.", "yarn.resourcemanager.scheduler.", PREEMPTION_PREFIX]
        .iter()
        .any(|start| key.starts_with(start))
}

/// Whether `path` is that of `ancestor`, or of a queue below it.
pub fn is_within(path: &str, ancestor: &str) -> bool {
    path.strip_prefix(ancestor).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

/// Whether `text` holds `pattern` in any case of letters, where `*` stands for anything.
pub fn holds_pattern(text: &str, pattern: &str) -> bool {
    let (text, pattern) = (text.to_lowercase(), pattern.to_lowercase());
    pattern.split('*').try_fold(&*text, |rest, part| Some(rest.split_once(part)?.1)).is_some()
}

pub fn common_divisor(left: i64, right: i64) -> i64 {
    if right == 0 { left } else { common_divisor(right, left % right) }
}

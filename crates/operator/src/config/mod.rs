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
pub mod reply;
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
pub use site::{HEARTBEAT_KEY, run_of_site, scheduling_properties};
pub use sizes::*;
pub use spark::*;
pub use workload::*;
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

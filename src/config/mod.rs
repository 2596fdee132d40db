//! Operators' files in, `capacity-scheduler.xml` out.

mod export;

pub use export::*;

/// What every key of the scheduler's own file starts with.
pub const PREFIX: &str = "yarn.scheduler.capacity.";
const PREEMPTION_PREFIX: &str = "yarn.resourcemanager.monitor.capacity.preemption.";
const MONITOR_KEY: &str = "yarn.resourcemanager.scheduler.monitor.enable";

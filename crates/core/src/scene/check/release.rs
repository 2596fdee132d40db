//! What Hadoop 3.3 cannot load.

use super::{Checked, Flaw};
use crate::scene::{AutoCreate, Capacity, Kind, Queue, Run};

pub fn check(run: &Run) -> Checked {
    if run.hadoop.unwrap_or_default().has_flexible_queues() {
        return Ok(());
    }
    let placement = &run.scheduler.placement;
    let is_flexible =
        |auto: &Option<Box<AutoCreate>>| auto.as_ref().is_some_and(|it| it.kind == Kind::Flexible);
    let has_weight = |queue: &&Queue| {
        let mut capacities = queue.capacity.iter().chain(queue.label_capacities.values());
        capacities.any(|capacity| matches!(capacity, Capacity::Weight(_)))
    };
    let has_fraction =
        |queue: &&Queue| queue.minimum_user_limit_percent.is_some_and(|it| it.fract() != 0.0);
    let queues = run.all_settings();
    let named = |queue: &Queue| format!("`{}{}`", queue.name, queue.path);
    let lacking = if let Some(queue) = queues.iter().copied().find(has_weight) {
        say!("release-no-weights-capacities", queue = named(queue))
    } else if let Some(queue) = queues.iter().copied().find(has_fraction) {
        say!("release-only-whole-minimum", queue = named(queue))
    } else if is_flexible(&placement.root_auto_create)
        || queues.iter().any(|it| is_flexible(&it.auto_create))
    {
        say!("release-no-flexible-auto")
    } else if let Some(queue) = queues.iter().copied().find_map(empty_below_absolute) {
        say!("release-no-absolute-capacity", queue = named(queue))
    } else if let Some(index) = placement.rules.iter().position(|rule| rule.to_mapping().is_none())
    {
        say!("release-only-queue-mappings", value = index + 1)
    } else {
        return Ok(());
    };
    let flaw: Flaw = flaw!(["hadoop"], "release-hadoop-3-3", lacking);
    Err(flaw.with(|problem| problem.help(said!("release-play-3-4"))))
}

/// Hadoop 3.3 takes it for a percentage, and so for a mix of two kinds.
fn empty_below_absolute(parent: &Queue) -> Option<&Queue> {
    let is_empty = |queue: &Queue| match queue.capacity? {
        Capacity::Absolute { memory_mb, vcores } => Some(memory_mb == 0 && vcores == 0),
        _ => None,
    };
    parent
        .queues
        .iter()
        .find(|child| (is_empty(parent), is_empty(child)) == (Some(false), Some(true)))
}

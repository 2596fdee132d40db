//! Checks of one queue's settings, which need no other queue.

use super::{Checked, check_name, check_not_negative};
use crate::scene::{Capacity, Form, Queue, QueueSetting};

/// What Hadoop loads, but cannot have been meant.
pub fn check_sense(path: &str, queue: &Queue) -> Checked {
    let is_absolute = matches!(queue.capacity, Some(Capacity::Absolute { .. }));
    match (queue.capacity, queue.maximum_capacity) {
        (Some(Capacity::Percent(capacity)), Some(Capacity::Percent(maximum)))
            if (0.0..capacity).contains(&maximum) =>
        {
            refuse!(
                ["maximum_capacity"],
                "settings-maximum-capacity-below",
                maximum,
                path,
                capacity
            )
        }
        (_, Some(Capacity::Percent(maximum))) if maximum > 100.0 => {
            refuse!(["maximum_capacity"], "settings-maximum-capacity-above", maximum, path)
        }
        (_, Some(maximum @ Capacity::Absolute { .. })) if !is_absolute => {
            refuse!(["maximum_capacity"], "settings-hadoop-ignores-maximum", maximum, path)
        }
        (_, Some(Capacity::Percent(maximum @ 0.0..100.0))) if is_absolute => {
            refuse!(["maximum_capacity"], "settings-hadoop-ignores-maximum-capacity", maximum, path)
        }
        _ => {}
    }
    match queue.minimum_user_limit_percent {
        Some(percent) if percent > 100.0 => {
            refuse!(["minimum_user_limit_percent"], "settings-minimum-user-limit", percent, path)
        }
        _ => Ok(()),
    }
}

/// The rules for each setting by itself.
pub fn check_settings(path: &str, queue: &Queue) -> Checked {
    const MOST_ABSOLUTE: i64 = 1 << 46;
    let is_absolute_valid = |capacity| {
        matches!(
            capacity,
            Capacity::Absolute { memory_mb: 0..MOST_ABSOLUTE, vcores: 0..=0x7fff_ffff }
        )
    };
    match queue.capacity {
        None | Some(Capacity::Percent(0.0..=100.0) | Capacity::Weight(0.0..=10_000.0)) => {}
        Some(capacity) if is_absolute_valid(capacity) => {}
        Some(capacity) => refuse!(["capacity"], "settings-capacity-out-range", capacity, path),
    }
    match queue.maximum_capacity {
        None | Some(Capacity::Percent(-1.0 | 0.0..=10_000.0)) => {}
        Some(maximum) if is_absolute_valid(maximum) => {}
        Some(maximum) => {
            refuse!(["maximum_capacity"], "settings-maximum-capacity-must", maximum, path)
        }
    }
    for setting in QueueSetting::ALL.iter().filter(|setting| setting.form() == Form::Fraction) {
        let may_be_lifted = setting.row().may_be_lifted;
        match setting.of(queue).number("") {
            Some(-1.0) if may_be_lifted => {}
            Some(value) if may_be_lifted => check_not_negative(setting.field_name(), value)
                .map_err(|flaw| flaw.with(|problem| problem.help(said!("settings-1-turns-off"))))?,
            Some(value) => check_not_negative(setting.field_name(), value)?,
            None => {}
        }
    }
    super::labels::check_settings(path, queue)?;
    for (user, weight) in &queue.user_weights {
        check_name("user_weights", user)?;
        if !(weight.is_finite() && *weight >= 0.0) {
            refuse!(["user_weights", &**user], "settings-weight-must-from", user, weight);
        }
    }
    Ok(())
}

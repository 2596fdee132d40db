//! The limits for programs to read.

use serde::Serialize;
use yarnscope_core::{error::Result, policy::Allowance, scene::Run};

use super::{Row, Selection, Trouble};

#[derive(Serialize)]
pub struct QueueLimits {
    queue: String,
    leaf: bool,
    stopped: bool,
    capacity: String,
    capacity_mb: i64,
    capacity_vcores: i64,
    maximum_mb: i64,
    maximum_vcores: i64,
    max_parallel_apps: Option<i32>,
    problems: Vec<Trouble>,
    #[serde(flatten)]
    of_leaf: Option<LeafLimits>,
}

#[derive(Serialize)]
struct LeafLimits {
    user_limit_mb: i64,
    one_user_mb: i64,
    am_limit_mb: i64,
    busy_am_limit_mb: i64,
    user_am_limit_mb: i64,
    max_apps: i32,
    max_apps_per_user: i32,
}

pub fn to_json(run: &Run, selection: &Selection) -> Result<Vec<QueueLimits>> {
    let limits = |Row { allowance: Allowance { path, rules, leaf, .. }, troubles }| QueueLimits {
        queue: path,
        leaf: leaf.is_some(),
        stopped: rules.is_stopped,
        capacity: rules.capacity.to_string(),
        capacity_mb: rules.guarantee.memory_mb,
        capacity_vcores: rules.guarantee.vcores,
        maximum_mb: rules.maximum.memory_mb,
        maximum_vcores: rules.maximum.vcores,
        max_parallel_apps: rules.max_parallel_apps,
        problems: troubles,
        of_leaf: leaf.map(|leaf| LeafLimits {
            user_limit_mb: leaf.user_limit.memory_mb,
            one_user_mb: leaf.one_user.memory_mb,
            am_limit_mb: leaf.am_limit.memory_mb,
            busy_am_limit_mb: leaf.busy_am_limit.memory_mb,
            user_am_limit_mb: leaf.user_am_limit.memory_mb,
            max_apps: rules.max_apps,
            max_apps_per_user: rules.max_apps_per_user,
        }),
    };
    Ok(selection.rows(run)?.0.into_iter().map(limits).collect())
}

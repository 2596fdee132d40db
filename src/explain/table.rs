//! What each queue really allows, as a table or as JSON.

use comfy_table::{CellAlignment, Table, presets};
use serde::Serialize;

use super::paint::{BOLD, paint};
use crate::{
    config::{Allowance, allowances, scale_of},
    language::Language,
    policy::Amount,
    scene::{Calculator, Run},
};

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

pub fn limits_json(run: &Run) -> Vec<QueueLimits> {
    let limits = |Allowance { path, rules, leaf, .. }| QueueLimits {
        queue: path,
        leaf: leaf.is_some(),
        stopped: rules.is_stopped,
        capacity: rules.capacity.to_string(),
        capacity_mb: rules.guarantee.memory_mb,
        capacity_vcores: rules.guarantee.vcores,
        maximum_mb: rules.maximum.memory_mb,
        maximum_vcores: rules.maximum.vcores,
        max_parallel_apps: rules.max_parallel_apps,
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
    allowances(run).into_iter().map(limits).collect()
}

pub fn limits_table(run: &Run, language: Language) -> String {
    let scale = scale_of(run);
    let has_vcores = scale.calculator == Calculator::Dominant;
    let headings = language.pick(
        [
            "Queue",
            "Guarantee",
            "Maximum",
            "User limit",
            "One user",
            "AM limit",
            "User's AMs",
            "Apps",
            "Per user",
        ],
        [
            "队列",
            "保证容量",
            "最大容量",
            "用户上限",
            "单用户可得",
            "AM 上限",
            "用户 AM 上限",
            "应用数",
            "每用户",
        ],
    );
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(headings);
    table.add_rows(allowances(run).iter().map(|queue| row(queue, has_vcores, language)));
    for (index, column) in table.column_iter_mut().enumerate() {
        match index {
            0 => column.set_padding((0, 0)),
            _ => column.set_padding((2, 0)),
        }
        .set_cell_alignment(if index == 0 {
            CellAlignment::Left
        } else {
            CellAlignment::Right
        });
    }
    let table = table.trim_fmt();
    let (heading, rows) = table.split_once('\n').unwrap_or((&table, ""));
    let heading = paint(BOLD, heading);
    let Amount { memory_mb, vcores } = scale.whole;
    let step_mb = scale.step.memory_mb;
    let unit = if has_vcores { "MB/vcores" } else { "MB" };
    tr!(
        language,
        "The cluster has {memory_mb} MB and {vcores} vcores. Sizes are in {unit}.\n\n{heading}\n{rows}\n\n\
         One user: what a lone user really gets in containers of {step_mb} MB. The limit is checked before\n\
         each grant, so the last container may pass it.\n\
         AM limit: from a busy cluster to an idle one. The first app always starts.\n",
        "集群共 {memory_mb} MB、{vcores} 核。表中单位为 {unit}。\n\n{heading}\n{rows}\n\n\
         单用户可得：队列里只有一个用户、container 为 {step_mb} MB 时实际能拿到的资源。上限在分配之前检查，\n\
         所以最后一个 container 可以超出上限。\n\
         AM 上限：集群繁忙时取前一个值，空闲时取后一个值。第一个应用总能启动。\n"
    )
}

fn row(queue: &Allowance, has_vcores: bool, language: Language) -> Vec<String> {
    let Allowance { path, depth, rules, leaf } = queue;
    let size = |Amount { memory_mb, vcores }| {
        if has_vcores { format!("{memory_mb}/{vcores}") } else { memory_mb.to_string() }
    };
    let mut name = "  ".repeat(*depth) + path.rsplit('.').next().unwrap_or(path);
    if rules.is_stopped {
        name += language.pick(" (stopped)", "（已停止）");
    }
    if let Some(most) = rules.max_parallel_apps {
        name += &tr!(language, " ({most} at a time)", "（最多并行 {most} 个）");
    }
    let mut cells = vec![name, size(rules.guarantee), size(rules.maximum)];
    if let Some(leaf) = leaf {
        let mut am_limits = vec![size(leaf.busy_am_limit), size(leaf.am_limit)];
        am_limits.dedup();
        cells.extend([size(leaf.user_limit), size(leaf.one_user), am_limits.join("-")]);
        cells.push(size(leaf.user_am_limit));
        cells.extend([rules.max_apps, rules.max_apps_per_user].map(|count| count.to_string()));
    }
    cells
}

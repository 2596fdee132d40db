//! The table of queue settings. A row is all that scenes, Hadoop's properties in and out, `Set` and
//! the sliders need; `policy` gives the setting its effect.

use std::collections::BTreeMap;

use super::{
    Capacity, Field, Form, Inherits, OrderingPolicy, QueueState, Row, Scope, Slot, Stops, Topic,
    Value, setting::queue_settings,
};

queue_settings! {
    Capacity, capacity: Option<Capacity> => Row {
        default: Some(0.0),
        ..Row::of("capacity", (
            "What the queue is guaranteed of its parent: a percentage, a weight among its siblings, or an amount.",
            "队列在父队列中的保证容量：可以是百分比、与同级队列相比的权重，或绝对值。",
        ))
    };
    MaximumCapacity, maximum_capacity: Option<Capacity> => Row {
        default: Some(100.0),
        ..Row::of("maximum-capacity", (
            "The most that the queue may hold, even when the rest of the cluster is idle.",
            "队列最多能占用的资源，即使集群还有空闲也不能超过。",
        ))
    };
    UserLimitFactor, user_limit_factor: Option<f32> => Row {
        scope: Scope::Leaf,
        default: Some(1.0),
        for_every_leaf: Some("user-limit-factor"),
        may_be_lifted: true,
        stops: Stops::ByDecades(0.3, 100.0),
        step: 0.1,
        ..Row::of("user-limit-factor", (
            "One user may hold this many times the queue's guarantee; -1 lifts the cap.",
            "单个用户最多可使用队列保证容量的多少倍，-1 表示不限制。",
        ))
    };
    MinimumUserLimitPercent, minimum_user_limit_percent: Option<f32> => Row {
        scope: Scope::Leaf,
        default: Some(100.0),
        for_every_leaf: Some("minimum-user-limit-percent"),
        stops: Stops::Evenly { first: 1, last: 100, per_unit: 1 },
        ..Row::of("minimum-user-limit-percent", (
            "However many users compete, one user's share stays at or above this percentage.",
            "无论有多少活跃用户，每个用户的份额都不低于这个百分比。",
        ))
    };
    MaximumAmResourcePercent, maximum_am_resource_percent: Option<f32> => Row {
        scope: Scope::Leaf,
        inherits: Inherits::Scheduler(|scheduler| scheduler.maximum_am_resource_percent),
        default: Some(0.1),
        stops: Stops::Evenly { first: 1, last: 20, per_unit: 20 },
        step: 0.01,
        ..Row::of("maximum-am-resource-percent", (
            "The fraction of the queue that AMs may hold; further apps wait in ACCEPTED.",
            "队列中可用于运行 AM 的资源比例，超出后新应用会停在 ACCEPTED 状态。",
        ))
    };
    UserWeight, user_weights: BTreeMap<String, f32> => Row {
        inherits: Inherits::Parent,
        default: Some(1.0),
        stops: Stops::Evenly { first: 1, last: 20, per_unit: 4 },
        step: 0.1,
        ..Row::of("user-settings.{}.weight", (
            "Multiplies this user's limit in the queue.",
            "该用户在队列中的资源使用上限会乘以这个权重。",
        ))
    };
    MaxParallelApps, max_parallel_apps: Option<i32> => Row {
        inherits: Inherits::Scheduler(|scheduler| scheduler.max_parallel_apps.map(|it| it as f32)),
        stops: Stops::Counts(1000.0),
        ..Row::of("max-parallel-apps", (
            "How many apps may run at once; any more wait in ACCEPTED.",
            "同时运行的应用数上限，超出的应用会停在 ACCEPTED 状态。",
        ))
    };
    MaximumApplications, maximum_applications: Option<i32> => Row {
        scope: Scope::Leaf,
        ..Row::of("maximum-applications", (
            "How many apps may run or wait in the queue; any more are rejected.",
            "队列中运行和等待的应用总数上限，超出后提交会被拒绝。",
        ))
    };
    OrderingPolicy, ordering_policy: Option<OrderingPolicy> => Row {
        scope: Scope::Leaf,
        default: Some(0.0),
        ..Row::of("ordering-policy", (
            "Whether the oldest app (fifo) or the one that holds least (fair) is served first.",
            "先满足最早提交的应用（fifo），还是占用资源最少的应用（fair）。",
        ))
    };
    State, state: Option<QueueState> => Row {
        inherits: Inherits::Parent,
        default: Some(0.0),
        ..Row::of("state", (
            "A stopped queue rejects new apps and lets those that it has finish.",
            "队列停止后不再接受新应用，已有的应用继续运行。",
        ))
    };
    DisablePreemption, disable_preemption: Option<bool> => Row {
        inherits: Inherits::Parent,
        default: Some(0.0),
        ..Row::of("disable_preemption", (
            "Keeps the queue's containers from being preempted.",
            "禁止抢占这个队列的 container。",
        ))
    };
    MaximumAllocationMb, maximum_allocation_mb: Option<i32> => Row {
        topic: Some(Topic::MaximumAllocation),
        inherits: Inherits::Parent,
        stops: Stops::Gigabytes(512),
        step: 1024.0,
        ..Row::of("maximum-allocation-mb", (
            "The most memory that one container of this queue may have.",
            "这个队列中单个 container 最多可申请的内存。",
        ))
    };
    MaximumAllocationVcores, maximum_allocation_vcores: Option<i32> => Row {
        topic: Some(Topic::MaximumAllocation),
        inherits: Inherits::Parent,
        stops: Stops::Counts(200.0),
        ..Row::of("maximum-allocation-vcores", (
            "The most vcores that one container of this queue may have.",
            "这个队列中单个 container 最多可申请的核数。",
        ))
    };
    AccessibleLabels, accessible_labels: Option<Vec<String>> => Row {
        topic: Some(Topic::Labels),
        inherits: Inherits::Parent,
        ..Row::of("accessible-node-labels", (
            "The node labels that the queue's apps may ask for; * is all of them.",
            "队列中的应用可以申请的节点标签，* 表示全部。",
        ))
    };
    DefaultLabel, default_label: Option<String> => Row {
        topic: Some(Topic::Labels),
        inherits: Inherits::Parent,
        ..Row::of("default-node-label-expression", (
            "The label of a request that names none.",
            "请求没有指定标签时使用的节点标签。",
        ))
    };
    LabelCapacity, label_capacities: BTreeMap<String, Capacity> => Row {
        topic: Some(Topic::Labels),
        default: Some(0.0),
        ..Row::of("accessible-node-labels.{}.capacity", (
            "What the queue is guaranteed of its parent's part of this label's nodes.",
            "队列在带这个标签的节点上，占父队列的保证容量。",
        ))
    };
    LabelMaximumCapacity, label_maximum_capacities: BTreeMap<String, Capacity> => Row {
        topic: Some(Topic::Labels),
        default: Some(100.0),
        ..Row::of("accessible-node-labels.{}.maximum-capacity", (
            "The most that the queue may hold of this label's nodes.",
            "队列在带这个标签的节点上最多能占用的资源。",
        ))
    };
    LabelAmPercent, label_am_percents: BTreeMap<String, f32> => Row {
        topic: Some(Topic::Labels),
        scope: Scope::Leaf,
        stops: Stops::Evenly { first: 1, last: 20, per_unit: 20 },
        step: 0.01,
        ..Row::of("accessible-node-labels.{}.maximum-am-resource-percent", (
            "The fraction of the queue's guarantee on this label that AMs may hold.",
            "队列在这个标签上的保证容量中，可用于运行 AM 的比例。",
        ))
    };
}

impl Queue {
    pub fn is_leaf(&self) -> bool {
        self.queues.is_empty() && !self.auto_create_children && self.auto_create.is_none()
    }
}

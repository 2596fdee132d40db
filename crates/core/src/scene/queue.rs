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
        ..Row::of("capacity", message!("queue-what-queue-guaranteed"))
    };
    MaximumCapacity, maximum_capacity: Option<Capacity> => Row {
        default: Some(100.0),
        ..Row::of("maximum-capacity", message!("queue-most-queue-may"))
    };
    UserLimitFactor, user_limit_factor: Option<f32> => Row {
        scope: Scope::Leaf,
        default: Some(1.0),
        for_every_leaf: Some("user-limit-factor"),
        may_be_lifted: true,
        stops: Stops::ByDecades(0.3, 100.0),
        step: 0.1,
        ..Row::of("user-limit-factor", message!("queue-one-user-may"))
    };
    MinimumUserLimitPercent, minimum_user_limit_percent: Option<f32> => Row {
        scope: Scope::Leaf,
        default: Some(100.0),
        for_every_leaf: Some("minimum-user-limit-percent"),
        stops: Stops::Evenly { first: 1, last: 100, per_unit: 1 },
        ..Row::of("minimum-user-limit-percent", message!("queue-however-many-users"))
    };
    MaximumAmResourcePercent, maximum_am_resource_percent: Option<f32> => Row {
        scope: Scope::Leaf,
        inherits: Inherits::Scheduler(|scheduler| scheduler.maximum_am_resource_percent),
        default: Some(0.1),
        stops: Stops::Evenly { first: 1, last: 20, per_unit: 20 },
        step: 0.01,
        ..Row::of("maximum-am-resource-percent", message!("queue-fraction-queue-ams"))
    };
    UserWeight, user_weights: BTreeMap<String, f32> => Row {
        inherits: Inherits::Parent,
        default: Some(1.0),
        stops: Stops::Evenly { first: 1, last: 20, per_unit: 4 },
        step: 0.1,
        ..Row::of("user-settings.{}.weight", message!("queue-multiplies-users-limit"))
    };
    MaxParallelApps, max_parallel_apps: Option<i32> => Row {
        inherits: Inherits::Scheduler(|scheduler| scheduler.max_parallel_apps.map(|it| it as f32)),
        stops: Stops::Counts(1000.0),
        ..Row::of("max-parallel-apps", message!("queue-how-many-apps"))
    };
    MaximumApplications, maximum_applications: Option<i32> => Row {
        scope: Scope::Leaf,
        ..Row::of("maximum-applications", message!("queue-how-many-apps-may"))
    };
    OrderingPolicy, ordering_policy: Option<OrderingPolicy> => Row {
        scope: Scope::Leaf,
        default: Some(0.0),
        ..Row::of("ordering-policy", message!("queue-whether-oldest-app"))
    };
    State, state: Option<QueueState> => Row {
        inherits: Inherits::Parent,
        default: Some(0.0),
        ..Row::of("state", message!("queue-stopped-queue-rejects"))
    };
    DisablePreemption, disable_preemption: Option<bool> => Row {
        inherits: Inherits::Parent,
        default: Some(0.0),
        ..Row::of("disable_preemption", message!("queue-keeps-queues-containers"))
    };
    MaximumAllocationMb, maximum_allocation_mb: Option<i32> => Row {
        topic: Some(Topic::MaximumAllocation),
        inherits: Inherits::Parent,
        stops: Stops::Gigabytes(512),
        step: 1024.0,
        ..Row::of("maximum-allocation-mb", message!("queue-most-memory-one"))
    };
    MaximumAllocationVcores, maximum_allocation_vcores: Option<i32> => Row {
        topic: Some(Topic::MaximumAllocation),
        inherits: Inherits::Parent,
        stops: Stops::Counts(200.0),
        ..Row::of("maximum-allocation-vcores", message!("queue-most-vcores-one"))
    };
    AccessibleLabels, accessible_labels: Option<Vec<String>> => Row {
        topic: Some(Topic::Labels),
        inherits: Inherits::Parent,
        ..Row::of("accessible-node-labels", message!("queue-node-labels-queues"))
    };
    DefaultLabel, default_label: Option<String> => Row {
        topic: Some(Topic::Labels),
        inherits: Inherits::Parent,
        ..Row::of("default-node-label-expression", message!("queue-label-request-names"))
    };
    LabelCapacity, label_capacities: BTreeMap<String, Capacity> => Row {
        topic: Some(Topic::Labels),
        default: Some(0.0),
        ..Row::of("accessible-node-labels.{}.capacity", message!("queue-what-queue-guaranteed-parents"))
    };
    LabelMaximumCapacity, label_maximum_capacities: BTreeMap<String, Capacity> => Row {
        topic: Some(Topic::Labels),
        default: Some(100.0),
        ..Row::of("accessible-node-labels.{}.maximum-capacity", message!("queue-most-queue-may-hold"))
    };
    LabelAmPercent, label_am_percents: BTreeMap<String, f32> => Row {
        topic: Some(Topic::Labels),
        scope: Scope::Leaf,
        stops: Stops::Evenly { first: 1, last: 20, per_unit: 20 },
        step: 0.01,
        ..Row::of("accessible-node-labels.{}.maximum-am-resource-percent", message!("queue-fraction-queues-guarantee"))
    };
}

impl Queue {
    pub fn is_leaf(&self) -> bool {
        self.queues.is_empty() && !self.auto_create_children && self.auto_create.is_none()
    }
}

//! Who and what takes part in a run.

use super::{
    AppId, ContainerId, Ending, Life, NodeId, PartitionId, QueueId, ReservationId, UserId,
};
use crate::{policy::Amount, scene::Framework};

/// Something in a run that can be pointed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Node(NodeId),
    Container(ContainerId),
    Reservation(ReservationId),
    Request(AppId),
    App(AppId),
    User(QueueId, UserId),
    Queue(QueueId),
}

/// The nodes that share a label.
#[derive(Clone, Debug)]
pub struct PartitionInfo {
    /// Empty for the default partition.
    pub label: String,
    pub is_exclusive: bool,
}

#[derive(Clone, Debug)]
pub struct NodeInfo {
    pub total: Amount,
    pub partition: PartitionId,
    pub first_heartbeat_ms: u64,
    pub life: Life,
    /// Every container that ever ran here, in order of grant.
    pub containers: Vec<ContainerId>,
}

#[derive(Clone, Debug)]
pub struct QueueInfo {
    pub name: String,
    pub path: String,
    pub parent: Option<QueueId>,
    pub children: Vec<QueueId>,
    /// False also for a parent that creates its children on demand, and may have none.
    pub is_leaf: bool,
    /// From 0, unless it was created for an app.
    pub life: Life,
    /// Every app ever submitted to this leaf, in order.
    pub apps: Vec<AppId>,
    /// Everyone who ever submitted to this leaf, in order.
    pub users: Vec<UserId>,
}

#[derive(Clone, Debug)]
pub struct AppInfo {
    pub name: String,
    pub user: UserId,
    /// Root, for an app that was rejected before it had a leaf.
    pub queue: QueueId,
    /// As it was submitted.
    pub named_queue: String,
    /// The placement rule that placed or rejected it, from 0.
    pub rule: Option<u32>,
    /// What the AM asks for, then each group.
    pub partitions: Vec<PartitionId>,
    pub framework: Option<Framework>,
    pub keep_containers: bool,
    /// Some of its tasks are asked for after a pause.
    pub asks_in_waves: bool,
    pub priority: i32,
    pub am: Amount,
    /// The `Moment::seq` from which it exists.
    pub submitted_seq: u32,
    /// Every container that it was ever granted, in order.
    pub containers: Vec<ContainerId>,
}

#[derive(Clone, Debug)]
pub struct ContainerSpan {
    pub app: AppId,
    pub node: NodeId,
    /// From 1.
    pub attempt: u32,
    /// Counts the app's grants from 1, across attempts.
    pub number: u32,
    /// 0 for the AM.
    pub group: u32,
    /// Counts the attempt's tasks from 1; 0 for the AM.
    pub task_number: u32,
    pub size: Amount,
    /// The reservation that ended with the grant: fulfilled on this node, or given up on another.
    pub replaces: Option<ReservationId>,
    /// `None` if it outlives the run.
    pub ending: Option<Ending>,
    pub life: Life,
}

#[derive(Clone, Debug)]
pub struct ReservationSpan {
    pub app: AppId,
    pub node: NodeId,
    pub group: u32,
    pub size: Amount,
    pub life: Life,
}

/// A container marked for preemption, until it ends or the mark lapses.
#[derive(Clone, Debug)]
pub struct MarkSpan {
    pub container: ContainerId,
    pub marked_ms: u64,
    /// The first preemption round that may kill it.
    pub due_ms: u64,
    pub life: Life,
}

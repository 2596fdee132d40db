//! How the cluster and the ledger share a column. It never depends on the moment.

use super::{
    Rect,
    view::{lineage, user_rows},
};
use crate::trace::{Happening, QueueId, Trace};

pub const MARGIN: f32 = 72.0;
pub const TOP: f32 = 170.0;
pub const BOTTOM: f32 = 940.0;
pub const HEADING_BASELINE: f32 = 196.0;
pub const LEFT_COLUMN: Rect = Rect::new(MARGIN, TOP, 960.0, BOTTOM - TOP);
/// For a cluster that has the stage to itself.
pub const CENTRE_STAGE: Rect = Rect::new(240.0, 310.0, 1440.0, 520.0);
pub const PANEL: Rect = Rect::new(1096.0, TOP, 752.0, 570.0);
pub const VERDICT: Rect = Rect::new(1096.0, 756.0, 752.0, 184.0);
/// Where names stand, left of compact bars and of rows of nodes.
pub const GUTTER: f32 = 184.0;

pub const HEADING_HEIGHT: f32 = 54.0;
pub const LEGEND_HEIGHT: f32 = 44.0;
pub const QUEUE_HEIGHT: f32 = 116.0;
pub const COMPACT_QUEUE_HEIGHT: f32 = 82.0;
pub const COMPACT_HEADER_HEIGHT: f32 = 42.0;
pub const SLIM_QUEUE_HEIGHT: f32 = 62.0;
const CLUSTER_GAP: f32 = 20.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NodeStyle {
    SideBySide,
    Rows,
    Tiles,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LedgerStyle {
    /// Labels above and below each bar.
    Tall,
    /// Names in a gutter.
    Compact,
    /// One user whose AM fails: what runs, above what the queue believes.
    Books,
}

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub nodes: NodeStyle,
    pub ledger: LedgerStyle,
    pub heading_baseline: f32,
    /// Below the heading.
    pub cluster: Rect,
    pub users: Rect,
    pub user_pitch: f32,
    pub queues: Rect,
    pub slim_queues: usize,
}

impl Layout {
    /// The whole column for the nodes, with no ledger.
    pub fn for_cluster_alone(self, column: Rect) -> Self {
        let cluster = Rect { height: column.bottom() - self.cluster.y, ..self.cluster };
        Self { cluster, users: Rect { y: column.bottom(), ..self.users }, ..self }
    }

    pub fn of(trace: &Trace, column: Rect, has_queues: bool) -> Self {
        let busy: Vec<QueueId> = (0..trace.queues.len() as u32)
            .map(QueueId)
            .filter(|queue| !trace.queues[queue.index()].apps.is_empty())
            .collect();
        let users = busy
            .iter()
            .map(|queue| trace.queues[queue.index()].users.len())
            .max()
            .unwrap_or(1)
            .min(user_rows(trace)) as f32;
        let parents =
            busy.iter().map(|queue| lineage(trace, *queue).count() - 2).max().unwrap_or(0);
        let wanted_slim = (busy.len().saturating_sub(1) + parents).min(3);
        let has_books = trace.users.len() == 1
            && busy.len() == 1
            && trace.entries.iter().any(|entry| matches!(entry.what, Happening::AttemptStart(_)));

        let nodes = node_style(trace);
        let heading = HEADING_HEIGHT + if has_books { LEGEND_HEIGHT } else { 0.0 };
        let least_cluster = match nodes {
            NodeStyle::SideBySide => 200.0,
            NodeStyle::Rows => {
                (trace.nodes.len() as f32 * 20.0).max(trace.nodes.len().min(4) as f32 * 48.0)
            }
            NodeStyle::Tiles if trace.nodes.len() > 200 => 410.0,
            NodeStyle::Tiles => 300.0,
        };
        let room = column.height - heading - least_cluster - CLUSTER_GAP;

        let tall_pitch = if users < 2.0 { 238.0 } else { 150.0 };
        let tall_height =
            users * tall_pitch + QUEUE_HEIGHT + wanted_slim.min(1) as f32 * SLIM_QUEUE_HEIGHT;
        let (ledger, user_pitch, users_height, queue_height) = if has_books {
            (LedgerStyle::Books, 192.0, 192.0, QUEUE_HEIGHT)
        } else if users <= 2.0 && tall_height <= room {
            (LedgerStyle::Tall, tall_pitch, users * tall_pitch, QUEUE_HEIGHT)
        } else {
            let others = COMPACT_HEADER_HEIGHT
                + COMPACT_QUEUE_HEIGHT
                + wanted_slim.min(2) as f32 * SLIM_QUEUE_HEIGHT;
            let pitch = ((room - others) / users)
                .clamp(50.0, if nodes == NodeStyle::SideBySide { 84.0 } else { 66.0 })
                .floor();
            (
                LedgerStyle::Compact,
                pitch,
                COMPACT_HEADER_HEIGHT + users * pitch,
                COMPACT_QUEUE_HEIGHT,
            )
        };
        let slim_queues =
            wanted_slim.min(((room - users_height - queue_height) / SLIM_QUEUE_HEIGHT) as usize);
        let queues_height = queue_height + slim_queues as f32 * SLIM_QUEUE_HEIGHT;
        // Nodes side by side have a fixed height, and no use for more.
        let is_room_given_up = !has_queues && !has_books && nodes != NodeStyle::SideBySide;
        let queues_top = column.bottom() - if is_room_given_up { 0.0 } else { queues_height };
        let users_top = queues_top - users_height;
        let band = |top: f32, bottom: f32| Rect::between(column.x, top, column.right(), bottom);
        Self {
            nodes,
            ledger,
            heading_baseline: column.y + HEADING_BASELINE - TOP,
            cluster: band(column.y + heading, users_top - CLUSTER_GAP),
            users: band(users_top, queues_top),
            user_pitch,
            queues: band(queues_top, column.bottom()),
            slim_queues,
        }
    }
}

fn node_style(trace: &Trace) -> NodeStyle {
    let cell_mb = trace.minimum_allocation.memory_mb.max(1);
    let smallest_mb = trace.nodes.iter().map(|node| node.total.memory_mb).min().unwrap_or(0);
    let has_room_for_labels = smallest_mb * 4 >= trace.cluster.memory_mb;
    match trace.nodes.len() {
        _ if trace.cluster.memory_mb <= 12 * cell_mb && has_room_for_labels => {
            NodeStyle::SideBySide
        }
        ..=16 => NodeStyle::Rows,
        _ => NodeStyle::Tiles,
    }
}

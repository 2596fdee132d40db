//! How the nodes share an area. Their rows and columns are the same in every shot.

use yarnscope_core::{
    sorting::Sorting,
    trace::{NodeId, PartitionId, Trace},
};

use crate::frame::{Aspect, Rect};

/// Beyond this many nodes, each is a small bar that is filled by owner.
const MOST_DETAILED_NODES: usize = 64;
const MOST_BLOCKS: i64 = 4200;
/// A block needs no more than this, and nodes then stand side by side.
const ROOMY_BLOCK_PX: f32 = 140.0;
const LABEL_WIDTH: f32 = 128.0;
const NUMBER_WIDTH: f32 = 48.0;
const NAME_HEIGHT: f32 = 44.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Naming {
    /// "node 1", in the tray under its memory.
    Below,
    /// "1", before the tray.
    Before,
    Nameless,
}

#[derive(Clone, Copy)]
pub struct Slot {
    pub node: NodeId,
    pub tray: Rect,
    pub memory: Rect,
}

pub struct Grid {
    pub slots: Vec<Slot>,
    pub px_per_mb: f32,
    pub naming: Naming,
    /// Whether each container is a block of its own.
    pub is_detailed: bool,
    pub columns: usize,
    /// Where nodes have different labels: the place for each label's name, before its rows.
    pub groups: Vec<(PartitionId, Rect)>,
}

impl Grid {
    /// In as many columns as let a container be largest, and with the nodes of a label together.
    pub fn new(trace: &Trace, aspect: Aspect, area: Rect) -> Self {
        let mut nodes: Vec<NodeId> = (0..trace.nodes.len() as u32).map(NodeId).collect();
        nodes.order_by_key(|node| trace.nodes[node.index()].partition);
        let cells = trace.cluster.memory_mb / trace.minimum_allocation.memory_mb.max(1);
        let is_detailed = nodes.len() <= MOST_DETAILED_NODES
            && cells.min(trace.containers.len() as i64) <= MOST_BLOCKS;
        Self::of(trace, &nodes, aspect, area, is_detailed)
    }

    pub fn of(
        trace: &Trace,
        nodes: &[NodeId],
        aspect: Aspect,
        mut area: Rect,
        is_detailed: bool,
    ) -> Self {
        let partition_of = |node: &NodeId| trace.nodes[node.index()].partition;
        let groups: Vec<&[NodeId]> =
            nodes.chunk_by(|one, next| partition_of(one) == partition_of(next)).collect();
        let names = area.cut_left(if groups.len() > 1 { LABEL_WIDTH } else { 0.0 });
        let rows_for = |columns: usize| {
            groups.iter().map(|group| group.len().div_ceil(columns)).sum::<usize>().max(1)
        };
        let total_mb = |node: &NodeId| trace.nodes[node.index()].total.memory_mb;
        let largest_mb = nodes.iter().map(total_mb).max().unwrap_or(1).max(1) as f32;
        let cells = largest_mb / trace.minimum_allocation.memory_mb.max(1) as f32;
        let blocks_across = match nodes.len() {
            _ if !is_detailed => 2.0,
            ..=16 => cells.clamp(1.0, 16.0),
            _ => cells.clamp(1.0, 5.0),
        };
        let pitch = |area: Rect, columns: usize| {
            (area.width / columns as f32, area.height / rows_for(columns) as f32)
        };
        let usual = Rect { height: 0.45 * aspect.body().height, ..aspect.body() };
        let roomy_px = ROOMY_BLOCK_PX.min(0.35 * usual.height);
        let block_px = |columns: &usize| {
            let (width, height) = pitch(usual, *columns);
            let filled = nodes.len() as f32 / (columns * rows_for(*columns)) as f32;
            (width / blocks_across).min(1.7 * height).min(roomy_px) * filled * filled
        };
        let columns = (1..=nodes.len().clamp(1, 400))
            .max_by(|one, other| block_px(one).total_cmp(&block_px(other)))
            .unwrap_or(1);
        let rows = rows_for(columns);

        let (width, height) = pitch(area, columns);
        let gap = (0.14 * width.min(height)).clamp(1.0, 28.0);
        let naming = match height - gap {
            140.0.. if width >= 200.0 => Naming::Below,
            24.0.. if width >= 340.0 && nodes.len() < 100 => Naming::Before,
            _ => Naming::Nameless,
        };
        let (number_width, name_height) = match naming {
            Naming::Below => (0.0, NAME_HEIGHT),
            Naming::Before => (NUMBER_WIDTH, 0.0),
            Naming::Nameless => (0.0, 0.0),
        };
        let pad = if is_detailed { (0.07 * height).clamp(1.0, 12.0) } else { 0.0 };
        let gap_across = gap.max((0.05 * width).min(18.0));
        let full_width = (area.width + gap_across) / columns as f32 - gap_across;
        let memory_width = (full_width - number_width - 2.0 * pad).max(1.0);
        let tallest = 1.7 * memory_width / blocks_across + name_height + 2.0 * pad;
        let tray_height = ((area.height + gap) / rows as f32 - gap).min(tallest.max(40.0));
        let top = area.centre().y - (rows as f32 * (tray_height + gap) - gap) / 2.0;
        let px_per_mb = memory_width / largest_mb;
        let slot = |(index, node): (usize, &NodeId)| {
            let x = area.x + (index % columns) as f32 * (full_width + gap_across) + number_width;
            let y = top + (index / columns) as f32 * (tray_height + gap);
            let width = total_mb(node) as f32 * px_per_mb + 2.0 * pad;
            let tray = Rect::new(x, y, width, tray_height);
            let mut memory = tray.grown(-pad);
            memory.cut_bottom(name_height);
            Slot { node: *node, tray, memory }
        };
        let (mut slots, mut named, mut first) = (Vec::<Slot>::new(), Vec::new(), 0);
        for group in &groups {
            let y = top + (first / columns) as f32 * (tray_height + gap);
            slots.extend((first..).zip(*group).map(slot));
            first += group.len().next_multiple_of(columns);
            let height = slots[slots.len() - 1].tray.bottom() - y;
            named.extend(
                (groups.len() > 1)
                    .then_some((partition_of(&group[0]), Rect { y, height, ..names })),
            );
        }
        Self { slots, px_per_mb, naming, is_detailed, columns, groups: named }
    }

    /// By `NodeId`.
    pub fn memories(&self) -> Vec<Rect> {
        let mut slots = self.slots.clone();
        slots.order_by_key(|slot| slot.node);
        slots.into_iter().map(|slot| slot.memory).collect()
    }

    /// The part of a node's memory that starts at `offset_mb`, less a hair to part it from the next.
    pub fn part(&self, slot: Slot, offset_mb: i64, size_mb: i64) -> Rect {
        let (x, width) = (offset_mb as f32 * self.px_per_mb, size_mb as f32 * self.px_per_mb);
        let part = Rect { x: slot.memory.x + x, width, ..slot.memory };
        part.inset((0.06 * width).min(0.03 * part.height + 0.5).min(3.0), 0.0)
    }
}

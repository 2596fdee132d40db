//! Nodes as trays of memory cells, which containers fill from the left in order of grant.

use crate::{
    frame::{
        Colour, Rect, Subject, Tile, block,
        icons::{PULSE_WIDTH, pulse},
        layout::{GUTTER, Layout, NodeStyle},
        picture::{Layer, Pen, baseline_for},
        point,
        rich::{BODY_TEXT, Rich, body},
        view::View,
    },
    trace::{Happening, NodeId},
};

const NARROWEST_CELL: f32 = 24.0;
const LABELLED_ROW_PITCH: f32 = 40.0;

pub fn side_by_side_band(layout: &Layout) -> Rect {
    let area = layout.cluster;
    Rect::new(
        area.x,
        area.y + 56.0,
        area.width,
        (area.height - 60.0).min((0.152 * area.width).round()),
    )
}

pub fn side_by_side(
    pen: &mut Pen,
    view: &View,
    layout: &Layout,
    granted: Option<Rect>,
) -> Option<Rect> {
    const GAP: f32 = 12.0;
    let band = side_by_side_band(layout);
    let px_per_mb = (band.width + GAP) / view.trace.cluster.memory_mb.max(1) as f32;
    let (mut x, mut beating) = (band.x, None);
    for (info, id) in view.trace.nodes.iter().zip((0..).map(NodeId)) {
        let tray = Rect { x, width: info.total.memory_mb as f32 * px_per_mb - GAP, ..band };
        let mut pen = pen.group(id);
        let name = name(view, id);
        pen.group("name").text(tray.x + 8.0, tray.y - 26.0, &name);
        if view.heartbeat == Some(id) {
            beating = Some(tray);
            let left = point(tray.x + name.width() + 22.0, tray.y - 36.0);
            pulse(&mut pen.group("pulse").during(0.0, 0.3), left, view.palette.text);
        }
        node(&mut pen, view, id, tray, GAP - 2.0, granted);
        x = tray.right() + GAP;
    }
    beating
}

pub fn row_pitch(view: &View, layout: &Layout) -> f32 {
    (layout.cluster.height / view.trace.nodes.len() as f32).min(84.0).floor()
}

/// Rows that are far enough apart have their names in a gutter.
pub fn rows_left(view: &View, layout: &Layout) -> f32 {
    let is_labelled =
        layout.nodes == NodeStyle::Rows && row_pitch(view, layout) >= LABELLED_ROW_PITCH;
    layout.cluster.x + if is_labelled { GUTTER } else { 0.0 }
}

pub fn rows(pen: &mut Pen, view: &View, layout: &Layout, granted: Option<Rect>) -> Option<Rect> {
    let (area, pitch) = (layout.cluster, row_pitch(view, layout));
    let left = rows_left(view, layout);
    let is_labelled = left > area.x;
    let overhang = if view.trace.reservations.is_empty() { 0.0 } else { 74.0 };
    let largest_mb = view.trace.nodes.iter().map(|node| node.total.memory_mb).max().unwrap_or(1);
    let px_per_mb = (area.right() - overhang - left) / largest_mb as f32;
    let mut beating = None;
    for (info, id) in view.trace.nodes.iter().zip((0..).map(NodeId)) {
        let height = if is_labelled { pitch - 8.0 } else { pitch };
        let tray = Rect::new(
            left,
            area.y + id.0 as f32 * pitch,
            info.total.memory_mb as f32 * px_per_mb,
            height,
        );
        let mut pen = pen.group(id);
        let is_beating = view.heartbeat == Some(id);
        if is_labelled {
            let name = name(view, id);
            pen.group("name").text(area.x, baseline_for(tray.centre().y, BODY_TEXT), &name);
            if is_beating && name.width() + PULSE_WIDTH + 24.0 <= GUTTER {
                let left = point(area.x + name.width() + 10.0, tray.centre().y);
                pulse(&mut pen.group("pulse").during(0.0, 0.3), left, view.palette.text);
            }
        }
        node(&mut pen, view, id, tray, area.right() - tray.right(), granted);
        beating = beating.or(is_beating.then_some(tray));
    }
    beating
}

pub fn name(view: &View, node: NodeId) -> Rich {
    let number = node.0 + 1;
    let is_beating = view.heartbeat == Some(node);
    let colour = if is_beating { view.palette.text } else { view.palette.muted };
    body().plain(tr!(view.language, "node {number}", "节点 {number}"), colour)
}

/// One node in `tray`. A reservation may stick out of it by `overhang`.
pub fn node(
    pen: &mut Pen,
    view: &View,
    id: NodeId,
    tray: Rect,
    overhang: f32,
    granted: Option<Rect>,
) {
    let (palette, info) = (view.palette, &view.trace.nodes[id.index()]);
    let has_walls = tray.height >= LABELLED_ROW_PITCH - 8.0;
    let gap = if tray.height > 100.0 { 7.0 } else { 4.0 };
    let floor = if has_walls { tray.grown(-gap / 2.0 - 1.0) } else { tray };
    let px_per_mb = floor.width / info.total.memory_mb.max(1) as f32;
    let place = |from_mb: i64, size_mb: i64| {
        let width = size_mb as f32 * px_per_mb;
        let gap_x = gap.min(width / 4.0);
        let x = floor.x + from_mb as f32 * px_per_mb + gap_x / 2.0;
        Rect::new(x, floor.y + gap / 2.0, width - gap_x, floor.height - gap)
    };

    pen.target(tray, Subject::Node(id));
    if has_walls {
        let outline = if palette.has_outlines { palette.rule } else { palette.free };
        let radius = (tray.height / 5.0).min(14.0);
        let walls = Tile {
            rect: tray,
            radius,
            fill: palette.tray,
            outline,
            outline_width: 1.5,
            ..Tile::default()
        };
        pen.group("walls").on(Layer::Tray).tile(walls);
    }
    let mut used_mb = 0;
    for container in
        info.containers.iter().copied().filter(|id| view.container(*id).life.covers(view.moment))
    {
        let size_mb = view.container(container).size.memory_mb;
        let origin = granted.filter(|_| view.happening == Some(Happening::Allocate(container)));
        block::container(
            pen,
            view,
            container,
            place(used_mb, size_mb),
            block::Place::Node { origin },
        );
        used_mb += size_mb;
    }

    let mut cell_mb = view.trace.minimum_allocation.memory_mb.max(1);
    while cell_mb as f32 * px_per_mb < NARROWEST_CELL && cell_mb < info.total.memory_mb {
        cell_mb *= 2;
    }
    let mut cells = pen.group("cells").on(Layer::Tray);
    for from_mb in (0..info.total.memory_mb).step_by(cell_mb as usize) {
        let rect = place(from_mb, cell_mb.min(info.total.memory_mb - from_mb));
        // A covered cell would show through the gaps between containers. It goes once the grant has landed.
        let is_covered = from_mb + cell_mb <= used_mb;
        let timing = if is_covered { (0.9, 1.0) } else { (0.0, 0.2) };
        let fill = if is_covered { Colour::CLEAR } else { palette.free };
        cells.group(from_mb).during(timing.0, timing.1).fill(rect, block::radius_of(rect), fill);
    }

    for reservation in view.reservations.iter().copied() {
        let span = &view.trace.reservations[reservation.index()];
        if span.node == id {
            let rect = place(used_mb, span.size.memory_mb);
            let rect = Rect::between(
                rect.x,
                rect.y,
                rect.right().min(tray.right() + overhang),
                rect.bottom(),
            );
            block::reservation(pen, view, reservation, rect, Some(tray.right()));
        }
    }
}

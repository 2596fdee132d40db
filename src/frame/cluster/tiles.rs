//! A large cluster: each node is a small bar, filled from below by user.

use super::cells;
use crate::{
    frame::{
        Rect, Subject,
        layout::{GUTTER, Layout},
        picture::{Layer, Pen, baseline_for},
        rich::BODY_TEXT,
        view::{USER_ROWS, View},
    },
    trace::{NodeId, UserId},
};

/// Past this many nodes, a tile stands for several.
const MOST_TILES: usize = 2400;
const FOCUS_ROW_HEIGHT: f32 = 52.0;

pub fn draw(pen: &mut Pen, view: &View, layout: &Layout) -> Option<Rect> {
    let (palette, nodes) = (view.palette, &view.trace.nodes);
    let area = Rect { height: layout.cluster.height - FOCUS_ROW_HEIGHT, ..layout.cluster };
    let nodes_per_tile = nodes.len().div_ceil(MOST_TILES);
    let count = nodes.len().div_ceil(nodes_per_tile);
    let (columns, side) = (1..=count)
        .map(|columns| {
            (
                columns,
                (area.width / columns as f32).min(area.height / count.div_ceil(columns) as f32),
            )
        })
        .max_by(|one, other| one.1.total_cmp(&other.1))?;
    let gap = (side / 7.0).clamp(1.0, 8.0);
    let pitch_x = (area.width + gap) / columns as f32;

    // The last hue is for everyone outside the ledger.
    let mut held_mb = vec![[0; USER_ROWS + 1]; count];
    for span in view.containers.iter().map(|id| view.container(*id)) {
        let app = view.app_info(span.app);
        let is_listed = app.queue == view.queue || view.trace.users.len() <= USER_ROWS;
        let hue = if is_listed { view.hue(app.user).index() } else { USER_ROWS };
        held_mb[span.node.index() / nodes_per_tile][hue] += span.size.memory_mb;
    }

    let mut beating = None;
    for (index, (held_mb, members)) in held_mb.iter().zip(nodes.chunks(nodes_per_tile)).enumerate()
    {
        let (column, row) = ((index % columns) as f32, (index / columns) as f32);
        let tile =
            Rect::new(area.x + column * pitch_x, area.y + row * side, pitch_x - gap, side - gap);
        let total_mb: i64 = members.iter().map(|node| node.total.memory_mb).sum();
        pen.target(tile, Subject::Node(NodeId((index * nodes_per_tile) as u32)));
        pen.group(index).on(Layer::Tray).fill(tile, gap, palette.free);
        let mut bottom = tile.bottom();
        for (hue, size_mb) in held_mb.iter().enumerate().filter(|(_, size_mb)| **size_mb > 0) {
            let top = bottom - tile.height * *size_mb as f32 / total_mb as f32;
            let fill = if hue == USER_ROWS {
                palette.rule.towards(palette.text, 0.25)
            } else {
                palette.user_fill(UserId(hue as u32))
            };
            pen.group((index, hue)).fill(
                Rect::between(tile.x, top, tile.right(), bottom),
                gap / 2.0,
                fill,
            );
            bottom = top;
        }
        if view.heartbeat.is_some_and(|node| node.index() / nodes_per_tile == index) {
            beating = Some(tile.grown(2.0));
        }
    }

    let node = view.selected_node.or(view.heartbeat).unwrap_or_default();
    let tray =
        Rect::between(area.x + GUTTER, area.bottom() + 8.0, area.right(), layout.cluster.bottom());
    let mut pen = pen.group(node);
    pen.group("name").text(
        area.x,
        baseline_for(tray.centre().y, BODY_TEXT),
        &cells::name(view, node),
    );
    cells::node(&mut pen, view, node, tray, 30.0, None);
    beating
}

//! The nodes, large, above the users or the queues that fill them.

use yarnscope_core::{
    naming::size,
    scene::{Framing, Part},
    trace::Subject,
};

use crate::frame::{
    Rect,
    part::{grid::Grid, nodes, queue_rows, row::LOWEST_ROW, user_rows},
    picture::{Entrance, Pen, Routes},
    point,
    rich::{Rich, SMALLEST_TEXT, body},
    view::View,
};

/// Of a larger node, the close-up shows only the start.
const MOST_CLOSE_CELLS: f32 = 24.0;
const GAP: f32 = 22.0;
const LEAST_NODES_HEIGHT: f32 = 190.0;

pub fn of_users(pen: &mut Pen, view: &View, mut area: Rect) {
    let users = user_rows::count(view);
    let share =
        if view.shows(Part::Cluster) { (0.34 + 0.065 * users as f32).min(0.67) } else { 1.0 };
    let room = (share * area.height).min(area.height - LEAST_NODES_HEIGHT);
    let has_queue = view.shows(Part::Queues) && room / (users + 1) as f32 >= LOWEST_ROW;
    let rows = users + usize::from(has_queue);
    let pitch = (room / rows.max(1) as f32).clamp(LOWEST_ROW, 156.0).floor();
    let mut below = area.cut_bottom(pitch * rows as f32);
    area.cut_bottom(if rows > 0 { GAP } else { 0.0 });
    if has_queue {
        let mut pen = pen.group("queue").dimmed_into(view.dimming(&[Part::Queues]));
        queue_rows::leaf(&mut pen, view, view.queue, below.cut_top(pitch), 0.0, &[], None);
    }
    let mut routes = Routes::default();
    user_rows::draw(pen, view, below, pitch, &mut routes);
    let grid = nodes::with_heading(pen, view, area, routes);
    if view.framing == Framing::Node {
        one_node(&mut pen.group("one node"), view, &grid);
    }
}

pub fn users_alone(pen: &mut Pen, view: &View, area: Rect) {
    let rows = user_rows::count(view).max(1) as f32;
    let pitch = (area.height / rows).min(200.0).floor();
    user_rows::draw(pen, view, area.at_most_high(pitch * rows), pitch, &mut Routes::default());
}

pub fn of_queues(pen: &mut Pen, view: &View, mut area: Rect) {
    let for_nodes =
        if view.shows(Part::Cluster) { (0.3 * area.height).max(LEAST_NODES_HEIGHT) } else { 0.0 };
    let tree = area.cut_bottom(queue_rows::wanted_height(view).min(area.height - for_nodes - GAP));
    area.cut_bottom(GAP);
    let mut routes = Routes::default();
    queue_rows::tree(&mut pen.group("tree"), view, tree, &mut routes);
    nodes::with_heading(pen, view, area, routes);
}

/// Close on one node, with its cells named and its memory measured.
fn one_node(pen: &mut Pen, view: &View, grid: &Grid) {
    let selected = grid.slots.iter().find(|slot| Some(slot.node) == view.selected_node);
    let Some(slot) = selected.or(grid.slots.get(grid.slots.len() / 2)).copied() else { return };
    let (palette, total_mb) = (view.palette, view.trace.nodes[slot.node.index()].total.memory_mb);
    let cell_mb = view.trace.minimum_allocation.memory_mb.max(1);
    let width = slot.tray.width * (MOST_CLOSE_CELLS / (total_mb / cell_mb).max(1) as f32).min(1.0);
    let seen = Rect { width, ..slot.tray };

    let zoom = view.aspect.body().width / (seen.width + 48.0);
    let size_px = (0.25 * slot.memory.height).clamp(14.0, 30.0);
    let mut pieces: Vec<(Rect, i64)> = pen
        .places_within(seen)
        .filter_map(|(rect, subject)| match subject {
            Subject::Container(id) => Some((rect, view.container(id).size.memory_mb)),
            _ => None,
        })
        .collect();
    let colour = if pieces.is_empty() { palette.operand } else { palette.on_fill };
    if pieces.is_empty() {
        pieces.extend(
            (0..total_mb / cell_mb).map(|cell| (grid.part(slot, cell * cell_mb, cell_mb), cell_mb)),
        );
    } else {
        // Larger containers say their size already.
        pieces.retain(|(rect, _)| rect.width < 80.0 && !rect.contains(seen.right_middle()));
    }
    for (index, (rect, size_mb)) in pieces.iter().enumerate() {
        let words = Rich::new(size_px).bold(size(*size_mb as f64), colour);
        let from = 0.45 + 0.4 * index as f32 / pieces.len() as f32;
        if words.width() + 6.0 < rect.width && size_px * zoom.min(3.0) >= SMALLEST_TEXT {
            pen.group(index).during(from, from + 0.15).text_at(rect.centre(), &words);
        }
    }
    pen.close_up(
        seen.union(Rect::centred(point(seen.x, seen.bottom() + 22.0), 0.0, 100.0))
            .inset(-24.0, -8.0),
    );
    let has_room_below = grid.slots.iter().all(|other| other.tray.y <= slot.tray.y);
    if !has_room_below || seen != slot.tray {
        return;
    }
    let y = slot.tray.bottom() + 22.0;
    let (left, right) = (point(slot.memory.x, y), point(slot.memory.right(), y));
    let mut measure = pen.group("measure").entering(Entrance::Draw).during(0.15, 0.5);
    measure.line(left, right, 2.0, palette.operand);
    for end in [left, right] {
        measure.line(end.moved(0.0, -7.0), end.moved(0.0, 7.0), 2.0, palette.operand);
    }
    let total = size(total_mb as f64);
    let words = body().plain(tr!(view.language, "cluster-memory", total), palette.text);
    if user_rows::count(view) == 0 {
        measure.text_at(point(slot.tray.centre().x, y + 28.0), &words);
    }
}

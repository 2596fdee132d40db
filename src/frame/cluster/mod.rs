//! The nodes and what they hold, under a heading and a legend.

mod cells;
mod tiles;

use super::{
    Rect,
    block::Paint,
    icons::{DIAMOND, padlock},
    layout::{Layout, LedgerStyle, NodeStyle},
    picture::Pen,
    point,
    rich::{Rich, body},
    shelf::Shelf,
    view::View,
};
use crate::{naming::Unit, scene::Part, trace::ContainerSpan};

/// Returns the place of the node whose heartbeat is shown. A grant flies in from `granted`.
pub fn draw(
    pen: &mut Pen,
    view: &View,
    layout: &Layout,
    heading: Option<&str>,
    granted: Option<Rect>,
) -> Option<Rect> {
    draw_heading(pen, view, layout, heading);
    if layout.ledger == LedgerStyle::Books && view.shows(Part::Attempts) {
        attempts_legend(&mut pen.group("attempts"), view, layout);
    }
    match layout.nodes {
        NodeStyle::SideBySide => cells::side_by_side(pen, view, layout, granted),
        NodeStyle::Rows => cells::rows(pen, view, layout, granted),
        NodeStyle::Tiles => tiles::draw(pen, view, layout),
    }
}

/// Where the nodes end; the rest of the cluster's area is free.
pub fn bottom_of(view: &View, layout: &Layout) -> f32 {
    match layout.nodes {
        NodeStyle::SideBySide => cells::side_by_side_band(layout).bottom(),
        NodeStyle::Rows => {
            layout.cluster.y + cells::row_pitch(view, layout) * view.trace.nodes.len() as f32
        }
        NodeStyle::Tiles => layout.cluster.bottom(),
    }
}

fn draw_heading(pen: &mut Pen, view: &View, layout: &Layout, heading: Option<&str>) {
    let (palette, language, area) = (view.palette, view.language, layout.cluster);
    let baseline = layout.heading_baseline;
    if let Some(heading) = heading {
        let text = Rich::new(36.0).bold(heading, palette.text).fitted(area.width);
        return pen.group("side").text(area.x, baseline, &text);
    }
    let nodes = &view.trace.nodes;
    let (count, total) = (nodes.len(), Unit::Gb.size(view.trace.cluster.memory_mb));
    let mut summary = match nodes.first().map(|node| node.total.memory_mb) {
        None => tr!(language, "no node has registered", "没有节点注册"),
        Some(_) if count == 1 => tr!(language, "1 node of {total}", "1 个节点，{total}"),
        Some(first_mb) if nodes.iter().all(|node| node.total.memory_mb == first_mb) => {
            let each = Unit::Gb.size(first_mb);
            tr!(language, "{count} nodes × {each}", "{count} 个节点 × {each}")
        }
        Some(_) => tr!(language, "{count} nodes, {total}", "{count} 个节点，共 {total}"),
    };
    if count > 6 {
        let held = view.containers.len();
        summary += &if held == 1 {
            tr!(language, "; 1 container", "；1 个 container")
        } else {
            tr!(language, "; {held} containers", "；{held} 个 container")
        };
    }
    let title = Rich::new(30.0)
        .bold(language.pick("Cluster", "集群"), palette.text)
        .plain(format!("  {summary}"), palette.muted);
    pen.group("heading").text(area.x, baseline, &title);

    let mut shelf = Shelf::new(area.x + title.width() + 30.0..area.right());
    let has_am = view.containers.iter().any(|id| view.container(*id).group == 0);
    let am = body().plain(DIAMOND, palette.text).plain(" AM", palette.muted);
    if has_am
        && layout.nodes == NodeStyle::Rows
        && let Some(x) = shelf.near(area.right(), am.width(), f32::MAX)
    {
        pen.group("am").text(x, baseline, &am);
    }
    let reserved = body().plain(language.pick("reserved", "预留"), palette.muted);
    if !view.reservations.is_empty()
        && layout.nodes != NodeStyle::Tiles
        && let Some(x) = shelf.near(area.right(), reserved.width() + 46.0, f32::MAX)
    {
        let mut pen = pen.group("reserved");
        padlock(&mut pen, point(x + 12.0, baseline - 11.0), 24.0, palette.text);
        pen.text(x + 32.0, baseline, &reserved);
    }
}

/// Names each attempt in its colour, roughly above its band of containers.
fn attempts_legend(pen: &mut Pen, view: &View, layout: &Layout) {
    let left = cells::rows_left(view, layout);
    let area = Rect { x: left, width: layout.cluster.right() - left, ..layout.cluster };
    let mut attempts: Vec<(u32, Paint, i64)> = Vec::new();
    let has_restarted = |span: &&ContainerSpan| {
        let app = view.trace.app_at(span.app, view.moment);
        app.is_some_and(|app| app.attempt > 1 || app.is_between_attempts)
    };
    for span in view.containers.iter().map(|id| view.container(*id)).filter(has_restarted) {
        let paint = Paint::of_container(view, span);
        match attempts.iter_mut().find(|(attempt, ..)| *attempt == span.attempt) {
            Some((_, _, size_mb)) => *size_mb += span.size.memory_mb,
            None => attempts.push((span.attempt, paint, span.size.memory_mb)),
        }
    }
    let mut shelf = Shelf::new(area.x..area.right());
    let mut before_mb = 0;
    let is_roomy = attempts.len() <= 3;
    for (attempt, paint, size_mb) in attempts {
        let kept =
            if paint.is_kept && is_roomy { view.language.pick(", kept", "，保留") } else { "" };
        let text =
            body().bold(format!("attempt {attempt}"), paint.ink).plain(kept, view.palette.muted);
        let wanted_x =
            area.x + area.width * before_mb as f32 / view.trace.cluster.memory_mb.max(1) as f32;
        if let Some(x) = shelf.near(wanted_x, text.width() + 10.0, 200.0) {
            pen.group(attempt).text(x, area.y - 16.0, &text);
        }
        before_mb += size_mb;
    }
}

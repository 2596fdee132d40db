//! The queue in focus against its guarantee and its maximum, and slim bars for its neighbours.

use super::Axis;
use crate::{
    frame::{
        Rect, Subject, Tile,
        layout::{
            COMPACT_QUEUE_HEIGHT, GUTTER, Layout, LedgerStyle, NodeStyle, QUEUE_HEIGHT,
            SLIM_QUEUE_HEIGHT,
        },
        picture::{Layer, Pen},
        point,
        rich::{BODY_TEXT, Rich, body, em, short_name},
        shelf::Shelf,
        view::{View, lineage},
    },
    naming::decimal,
    policy::Amount,
    trace::{QueueAt, QueueId},
};

pub fn draw(pen: &mut Pen, view: &View, layout: &Layout, axis: Axis) {
    let (palette, language, area) = (view.palette, view.language, layout.queues);
    let is_compact = layout.ledger == LedgerStyle::Compact;
    let state = view.queue_at();
    let track = axis.track(area.y + if is_compact { 14.0 } else { 46.0 }, 22.0);
    let mut own = pen.group(view.queue);
    let name = view.queue_name(view.queue);
    let title = tr!(language, "Queue {name}", "队列 {name}");
    if is_compact {
        let mut text = body().bold(title, palette.text);
        if text.width() > GUTTER - 12.0 {
            text = body().bold(short_name(&name, (GUTTER - 12.0) / BODY_TEXT), palette.text);
        }
        own.group("name").text(area.x, track.bottom(), &text);
    } else {
        let stopped = if state.is_stopped { language.pick("  stopped", "  已停止") } else { "" };
        own.group("name").text(
            area.x,
            track.y - 18.0,
            &Rich::new(30.0).bold(title, palette.text).plain(stopped, palette.refusal),
        );
    }
    own.target(Rect { height: track.bottom() + 44.0 - area.y, ..area }, Subject::Queue(view.queue));
    bar(&mut own, view, &state, axis, track, 40.0);
    if layout.nodes == NodeStyle::SideBySide {
        // The same cells as in the nodes above, so that rounding up can be seen.
        let cell_mb = view.trace.minimum_allocation.memory_mb.max(1);
        let mut pen = own.group("cells");
        for x in (cell_mb..axis.end_mb).step_by(cell_mb as usize).map(|size_mb| axis.x(size_mb)) {
            pen.fill(Rect { x: x - 1.5, width: 3.0, ..track }, 0.0, palette.background);
        }
    }
    figures(&mut own, view, &state, axis, area, track.bottom() + 38.0);

    let mut top = area.y + if is_compact { COMPACT_QUEUE_HEIGHT } else { QUEUE_HEIGHT };
    for queue in neighbours(view).into_iter().take(layout.slim_queues) {
        slim(
            &mut pen.group(("slim", queue)),
            view,
            queue,
            axis,
            Rect { y: top, height: SLIM_QUEUE_HEIGHT, ..area },
        );
        top += SLIM_QUEUE_HEIGHT;
    }
}

/// The track ends at the maximum; the guarantee is a tick that reaches `tick_drop` below it.
fn bar(pen: &mut Pen, view: &View, state: &QueueAt, axis: Axis, track: Rect, tick_drop: f32) {
    let palette = view.palette;
    let (maximum_x, guarantee_x) =
        (axis.x(state.maximum.memory_mb), axis.x(state.guarantee.memory_mb));
    let mut pen = pen.group("bar");
    pen.group("track").on(Layer::Tray).fill(
        Rect { width: maximum_x - track.x, ..track },
        5.0,
        palette.free,
    );
    pen.fill(Rect { width: axis.x(state.used.memory_mb) - track.x, ..track }, 5.0, palette.rule);
    if maximum_x < track.right() {
        let beyond = Rect::between(maximum_x, track.y, track.right(), track.bottom());
        pen.group("beyond").on(Layer::Tray).tile(Tile {
            rect: beyond,
            radius: 5.0,
            hatch: palette.free,
            ..Tile::default()
        });
        let (top, foot) =
            (point(maximum_x, track.y - 6.0), point(maximum_x, track.bottom() + tick_drop));
        pen.group("wall").on(Layer::Rule).line(top, foot, 5.0, palette.refusal);
    }
    let (top, foot) = (point(guarantee_x, track.y), point(guarantee_x, track.bottom() + tick_drop));
    pen.group("guarantee").on(Layer::Rule).line(top, foot, 3.0, palette.text);
}

fn figures(pen: &mut Pen, view: &View, state: &QueueAt, axis: Axis, area: Rect, baseline: f32) {
    let (palette, language) = (view.palette, view.language);
    let percent = |amount: Amount| {
        decimal(100.0 * amount.memory_mb as f64 / view.trace.cluster.memory_mb.max(1) as f64, 1)
    };
    let (guarantee_x, maximum_x) =
        (axis.x(state.guarantee.memory_mb), axis.x(state.maximum.memory_mb));
    let (share, guarantee) = (percent(state.guarantee), em(view.figure(state.guarantee)));
    let (used, maximum) = (em(view.figure(state.used)), view.figure(state.maximum));
    let has_wall = maximum_x < axis.right;
    let mut shelf = Shelf::new(area.x..area.right());
    shelf.take(guarantee_x..guarantee_x);
    if has_wall {
        shelf.take(maximum_x..maximum_x);
    }
    let words = tr!(language, "{share}% guarantee {guarantee}", "{share}% 保证容量 {guarantee}");
    let text = body().marked(words, palette.muted, palette.text);
    if let Some(left) = shelf.beside(guarantee_x, text.width()) {
        pen.group("guarantee label").text(left, baseline, &text);
    }
    if has_wall {
        let text =
            body().plain(tr!(language, "maximum {maximum}", "最大 {maximum}"), palette.refusal);
        if let Some(left) = shelf.beside(maximum_x, text.width()) {
            pen.group("maximum label").text(left, baseline, &text);
        }
    }
    let wordings = [
        tr!(language, "used {used} of {maximum}", "已用 {used} / {maximum}"),
        tr!(language, "used {used}", "已用 {used}"),
    ];
    for words in &wordings[usize::from(has_wall)..] {
        let text = body().marked(words, palette.muted, palette.text);
        if shelf.is_free(area.right() - text.width() - 24.0, text.width() + 24.0) {
            return pen.group("used label").text_before(area.right(), baseline, &text);
        } else if axis.left == area.x {
            // The line of the queue's name has room, unless the name stands in the gutter.
            return pen.group("used above").text_before(area.right(), area.y + 28.0, &text);
        } else if shelf.is_free(area.x, text.width()) {
            return pen.group("used below").text(area.x, baseline, &text);
        } else if let Some(left) = shelf.near(area.right(), text.width() + 24.0, f32::MAX) {
            return pen.group("used label").text(left + 12.0, baseline, &text);
        }
    }
}

/// The other leaves that ever have an app, the fullest first, and then the queue's parents.
fn neighbours(view: &View) -> Vec<QueueId> {
    let queues = &view.trace.queues;
    let is_busy = |queue: &QueueId| *queue != view.queue && !queues[queue.index()].apps.is_empty();
    let mut busy: Vec<QueueId> = (0..queues.len() as u32).map(QueueId).filter(is_busy).collect();
    if busy.len() > 3 {
        busy.sort_by_cached_key(|queue| -view.trace.queue_at(*queue, view.moment).used.memory_mb);
    }
    busy.extend(
        lineage(view.trace, view.queue)
            .skip(1)
            .filter(|queue| queues[queue.index()].parent.is_some()),
    );
    busy
}

fn slim(pen: &mut Pen, view: &View, queue: QueueId, axis: Axis, area: Rect) {
    let (palette, language) = (view.palette, view.language);
    let state = view.trace.queue_at(queue, view.moment);
    let name = view.queue_name(queue);
    let is_parent = !view.trace.queues[queue.index()].children.is_empty();
    let title = if is_parent {
        tr!(language, "Parent {name}", "父队列 {name}")
    } else {
        tr!(language, "Queue {name}", "队列 {name}")
    };
    let (used, guarantee) = (em(view.figure(state.used)), view.figure(state.guarantee));
    let words =
        tr!(language, "used {used}, guarantee {guarantee}", "已用 {used}，保证 {guarantee}");
    pen.target(area, Subject::Queue(queue));
    pen.group("name").text(area.x, area.y + 38.0, &body().plain(title, palette.operand));
    pen.group("figures").text_before(
        area.right(),
        area.y + 38.0,
        &body().marked(words, palette.muted, palette.operand).fitted(area.width - 360.0),
    );
    bar(pen, view, &state, axis, axis.track(area.y + 50.0, 12.0), 3.0);
}

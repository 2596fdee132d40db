//! Queues as bars on the scale of the cluster, each against its guarantee and its maximum.

use std::cmp::Reverse;

use yarnscope_core::{
    naming::size,
    scene::Capacity,
    sorting::Sorting,
    trace::{QueueId, Subject},
    vocabulary::Word,
};

use super::{
    bar::Bar,
    comparison, holding,
    lending::{self, Loan},
    line::Line,
    row::{LOWEST_ROW, Row},
};
use crate::{
    frame::{
        Colour, Rect, Tile,
        picture::{Layer, Pen, Role, Routes, baseline_for},
        point,
        rich::{Rich, SMALLEST_TEXT, body, short_name},
        view::View,
    },
    story::{Prop, Target},
};

const PARENT_HEIGHT: f32 = 40.0;
const SLIM_ROW: f32 = 32.0;
const TALLEST_ROW: f32 = 150.0;
const INDENT: f32 = 26.0;

/// The colour of what a queue holds last, and so has borrowed.
pub fn borrower_ink(view: &View, borrower: Option<QueueId>) -> Colour {
    let last = borrower
        .and_then(|queue| holding::of_queue(view, queue).into_iter().rfind(|it| it.1 > 0.0));
    last.map_or(view.palette.muted, |(colour, _)| colour)
}

/// A guarantee that another queue uses.
pub fn lent_tile(view: &View, rect: Rect, borrower: Option<QueueId>) -> Tile {
    Tile {
        rect,
        fill: borrower_ink(view, borrower).towards(view.palette.background, 0.6),
        ..Tile::default()
    }
}

/// "25%", "2w" or a size: the capacity as it was configured.
pub fn configured(view: &View, queue: QueueId) -> String {
    match view.rules(queue).capacity {
        Capacity::Percent(percent) => yarnscope_core::naming::decimal(percent.into(), 2) + "%",
        Capacity::Absolute { memory_mb, .. } => size(memory_mb as f64),
        weight => weight.to_string(),
    }
}

/// Whether the story names this queue, or an app or a user in it.
pub fn is_lit(view: &View, queue: QueueId) -> bool {
    view.lit_queue == Some(queue) || (view.is_user_lit && view.queue == queue)
}

/// The height that the whole tree would like.
pub fn wanted_height(view: &View) -> f32 {
    let height = |is_leaf| if is_leaf { TALLEST_ROW } else { PARENT_HEIGHT };
    view.trace.queues.iter().skip(1).map(|queue| height(queue.is_leaf)).sum()
}

/// The whole tree, or where it does not fit its busiest leaves and the sum of the rest.
pub fn tree(pen: &mut Pen, view: &View, mut area: Rect, routes: &mut Routes) {
    let (trace, loans) = (view.trace, lending::loans(view.trace, view.partition, view.moment));
    let is_leaf = |queue: &QueueId| trace.queues[queue.index()].is_leaf;
    let mut queues = view.queues();
    let leaves = queues.iter().filter(|queue| is_leaf(queue)).count().max(1);
    let mut pitch =
        (area.height - queues.len().saturating_sub(leaves) as f32 * PARENT_HEIGHT) / leaves as f32;
    let mut rest = Vec::new();
    let is_whole = pitch >= SLIM_ROW;
    if !is_whole {
        queues.retain(is_leaf);
        let rows = ((area.height / SLIM_ROW) as usize).max(2);
        let weight = |queue: &QueueId| {
            let apps = trace.queues[queue.index()].apps.iter();
            Reverse((
                *queue == view.queue && view.lit_queue.is_some(),
                apps.map(|app| view.app_info(*app).containers.len()).sum::<usize>(),
            ))
        };
        if queues.len() > rows {
            queues.order_by_key(weight);
            rest = queues.split_off(rows - 1);
            queues.order();
        }
        pitch = area.height / (queues.len() + usize::from(!rest.is_empty())).max(1) as f32;
    }
    let pitch = pitch.min(TALLEST_ROW);
    for (index, queue) in queues.iter().copied().enumerate() {
        let depth = if is_whole { trace.lineage(queue).count() - 2 } else { 0 };
        let indent = INDENT * depth.min(4) as f32;
        let mut pen = pen.group(queue).in_turn(index, queues.len());
        let place = area.cut_top(if is_leaf(&queue) { pitch } else { PARENT_HEIGHT });
        if is_lit(view, queue) {
            let frame = Rect { y: place.y - 7.0, ..place.inset(-12.0, 0.0) };
            pen.group("lit").on(Layer::Tray).outline(frame, 12.0, 2.5, view.queue_ink(queue));
        }
        if depth > 0 {
            let x = place.x + indent - INDENT + 8.0;
            let mut pen = pen.group("branch");
            pen.line(
                point(x, place.y - 6.0),
                point(x, place.bottom() - 6.0),
                2.0,
                view.palette.rule,
            );
            pen.line(
                point(x, place.y + 15.0),
                point(x + 10.0, place.y + 15.0),
                2.0,
                view.palette.rule,
            );
        }
        match (is_leaf(&queue), pitch >= LOWEST_ROW) {
            (false, _) => parent(&mut pen, view, queue, place, indent),
            (true, true) => leaf(&mut pen, view, queue, place, indent, &loans, Some(routes)),
            (true, false) => slim_leaf(&mut pen, view, queue, place, indent, &loans),
        }
    }
    if !rest.is_empty() {
        let used_mb: i64 = rest.iter().map(|queue| view.used(*queue).memory_mb).sum();
        let (count, used) = (rest.len(), size(used_mb as f64));
        let words = tr!(view.language, "queue-rows-more-queues-hold", count, used);
        let baseline = baseline_for(area.y + pitch / 2.0, SMALLEST_TEXT);
        pen.group("rest").text(
            area.x,
            baseline,
            &Rich::new(SMALLEST_TEXT).plain(words, view.palette.muted),
        );
    }
}

fn parent(pen: &mut Pen, view: &View, queue: QueueId, place: Rect, indent: f32) {
    let (palette, rules) = (view.palette, view.rules(queue));
    let name = body().bold(view.queue_name(queue), palette.operand);
    let name = name.plain(format!("  {}", configured(view, queue)), palette.muted);
    let maximum_mb = rules.maximum.memory_mb as f64;
    let words = format!("   {} {}", Word::Maximum.text(view.language), size(maximum_mb));
    let maximum = (maximum_mb < view.cluster_mb()).then(|| body().bold(words, palette.limit));
    pen.target(place, Subject::Queue(queue));
    pen.text(place.x + indent, place.y + 25.0, &name.followed_by(maximum, place.width - indent));
}

/// A leaf's row. With `routes` it has the queue's line, and without it only its name.
pub fn leaf(
    pen: &mut Pen,
    view: &View,
    queue: QueueId,
    place: Rect,
    indent: f32,
    loans: &[Loan],
    routes: Option<&mut Routes>,
) {
    let (palette, language, colour) = (view.palette, view.language, view.queue_ink(queue));
    let mut row = Row::new(place);
    row.lane.cut_left(indent);
    let least = if routes.is_some() { 0.0 } else { super::user_rows::least_mb(view) };
    let bar = Bar { least, ..Bar::new(row.bar, view.scale_mb) };
    let name = short_name(&view.trace.queues[queue.index()].name, row.lane.width / row.text_size);
    let capacity = row.text().plain(format!("  {}", configured(view, queue)), palette.muted);
    let name = row.text().bold(name, colour).followed_by([capacity], row.lane.width);
    let mut obstacle = None;
    if let Some(routes) = routes {
        pen.group("name").text(row.lane.x, row.baseline, &name);
        let (head, _) =
            Line::of(view, view.open_in(queue)).draw(pen, view, row.lane, bar.px_per_unit(), None);
        routes.heads.push((queue, None, head));
        obstacle = comparison::obstacle(view, view.open_in(queue));
    } else {
        let kind = row.text().plain(format!("{} ", Word::Queue.text(language)), palette.muted);
        let full = kind.followed_by([name.clone()], f32::MAX);
        let name = if full.width() <= row.lane.width { full } else { name };
        pen.group("name").text(row.lane.x, baseline_for(row.lane.centre().y, name.size), &name);
    }
    lengths(pen, view, queue, bar, loans);

    let rules = view.rules(queue);
    let (used_mb, guarantee_mb) = (view.used(queue).memory_mb, rules.guarantee.memory_mb);
    let part = |word: &str, size_mb: f64, colour| {
        row.text().plain(format!("   {word} "), palette.muted).bold(size(size_mb), colour)
    };
    let maximum_mb = rules.maximum.memory_mb as f64;
    let lent_mb: f64 =
        loans.iter().filter(|loan| loan.lender == queue).map(|loan| loan.size_mb).sum();
    let parts = [
        holding::lit_note(view, queue, None),
        Some(part(Word::Guarantee.text(language), guarantee_mb as f64, palette.operand)),
        (maximum_mb < view.cluster_mb())
            .then(|| part(Word::Maximum.text(language), maximum_mb, palette.limit)),
        obstacle,
        (used_mb > guarantee_mb).then(|| {
            part(phrase!(language, "queue-rows-borrowed"), (used_mb - guarantee_mb) as f64, colour)
        }),
        (lent_mb >= 1.0)
            .then(|| part(phrase!(language, "queue-rows-lent"), lent_mb, palette.operand)),
    ];
    let lead = row
        .text()
        .plain(phrase!(language, "queue-rows-holds"), palette.muted)
        .bold(size(used_mb as f64), palette.text);
    row.note(pen, lead, parts.into_iter().flatten());
}

fn slim_leaf(
    pen: &mut Pen,
    view: &View,
    queue: QueueId,
    mut place: Rect,
    indent: f32,
    loans: &[Loan],
) {
    let (palette, baseline) = (view.palette, baseline_for(place.centre().y, SMALLEST_TEXT));
    let is_wide = place.width > 1200.0;
    let (names, figures) =
        (place.cut_left(0.22 * place.width), place.cut_right(if is_wide { 440.0 } else { 310.0 }));
    let name = short_name(
        &view.trace.queues[queue.index()].name,
        (names.width - indent - 12.0) / SMALLEST_TEXT,
    );
    let text = || Rich::new(SMALLEST_TEXT);
    pen.group("name").text(names.x + indent, baseline, &text().bold(name, view.queue_ink(queue)));
    lengths(pen, view, queue, Bar::new(place.inset(0.0, 0.2 * place.height), view.scale_mb), loans);

    let used = size(view.used(queue).memory_mb as f64);
    let guarantee = size(view.rules(queue).guarantee.memory_mb as f64);
    let asked =
        view.open_in(queue).filter_map(|app| view.trace.app_at(app, view.moment)?.next_request);
    let waiting: u64 = asked.map(|request| u64::from(request.outstanding)).sum();
    let parts = [(waiting > 0)
        .then(|| text().plain(tr!(view.language, "queue-rows-wait", waiting), palette.text))];
    let lead = text().bold(used, palette.operand);
    let room = figures.width - 16.0 - parts[0].as_ref().map_or(0.0, Rich::width);
    let lead = lead.followed_by([text().plain(format!(" / {guarantee}"), palette.muted)], room);
    pen.group("note").text(
        figures.x + 16.0,
        baseline,
        &lead.followed_by(parts.into_iter().flatten(), figures.width - 16.0),
    );
}

/// The track runs to the maximum. The guarantee is a vessel on it.
fn lengths(pen: &mut Pen, view: &View, queue: QueueId, bar: Bar, loans: &[Loan]) {
    let (palette, colour) = (view.palette, view.queue_ink(queue));
    let rules = view.rules(queue);
    let [guarantee_mb, maximum_mb] =
        [rules.guarantee, rules.maximum].map(|amount| amount.memory_mb as f64);
    let used_mb = view.used(queue).memory_mb as f64;
    pen.target(bar.rect, Subject::Queue(queue));
    let mut pen = pen.figure(Role::Queue(queue), bar.rect).during(0.0, 1.0);
    bar.track(&mut pen, maximum_mb, view.cell_mb(), palette.wash);
    bar.held(&mut pen, view, &holding::of_queue(view, queue), f64::MAX);
    pen.thing(bar.place_of(used_mb.max(guarantee_mb)), Target::Queue(queue));
    let mut from_mb = used_mb;
    for loan in loans.iter().filter(|loan| loan.lender == queue) {
        let rect = bar.span(from_mb, from_mb + loan.size_mb);
        pen.group(("lent", loan.borrower)).tile(lent_tile(view, rect, loan.borrower));
        from_mb += loan.size_mb;
    }
    let vessel = bar.span(0.0, guarantee_mb).grown(3.0);
    let walls = [
        (vessel.x, vessel.y),
        (vessel.x, vessel.bottom()),
        (vessel.right(), vessel.bottom()),
        (vessel.right(), vessel.y),
    ];
    pen.group("vessel").on(Layer::Rule).path(&walls.map(|(x, y)| point(x, y)), 4.0, colour);
    if queue == view.queue {
        pen.prop(vessel, Prop::Guarantee);
    }
    if maximum_mb < view.cluster_mb() && maximum_mb <= bar.most {
        pen.prop(bar.post(maximum_mb), Prop::Maximum);
        let x = bar.x(maximum_mb);
        let (top, foot) = (point(x, bar.rect.y - 4.0), point(x, bar.rect.bottom() + 4.0));
        pen.group("maximum").on(Layer::Rule).line(top, foot, 6.0, palette.limit_fill);
    }
}

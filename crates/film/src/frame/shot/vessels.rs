//! The queues as vessels. Each is as wide as its guarantee, and takes the colours of whoever fills it.

use yarnscope_core::{
    naming::{duration, size},
    scene::Part,
    sorting::Sorting,
    trace::{QueueId, Subject},
    vocabulary::Word,
};

use crate::{
    frame::{
        Colour, Point, Rect,
        icons::arrow,
        part::{
            bar::Bar,
            grid::Grid,
            holding, lending,
            lending::Loan,
            line::Line,
            nodes,
            queue_rows::{borrower_ink, configured, is_lit, lent_tile},
        },
        picture::{Entrance, Layer, Pen, Role, Routes, Way},
        point,
        rich::{Rich, SMALLEST_TEXT, body, first_fitting, short_name},
        view::View,
    },
    story::{Move, Phase, Prop},
};

const NARROWEST_PX: f32 = 150.0;
const WHOLE_HEIGHT: f32 = 740.0;
const MOST_LEVELS: usize = 3;
const LEVEL_HEIGHT: f32 = 46.0;
const WALL_GAP: f32 = 7.0;
const MOST_STREAMS: usize = 5;

fn leaves(view: &View) -> impl Iterator<Item = QueueId> {
    view.queues().into_iter().filter(|queue| view.trace.queues[queue.index()].children.is_empty())
}

fn guarantee_mb(view: &View, queue: QueueId) -> f64 {
    view.rules(queue).guarantee.memory_mb as f64
}

/// How many parents stand above the deepest leaf.
fn levels(view: &View) -> usize {
    leaves(view).map(|leaf| view.trace.lineage(leaf).count() - 1).max().unwrap_or(0)
}

/// Vessels have no way to show a maximum, a very small guarantee or memory that is nobody's.
pub fn suit(view: &View, area: Rect) -> bool {
    let cluster_mb = view.cluster_mb();
    let is_plain = |queue| {
        guarantee_mb(view, queue) * f64::from(area.width) >= f64::from(NARROWEST_PX) * cluster_mb
            && view.rules(queue).maximum.memory_mb as f64 >= cluster_mb
    };
    let guaranteed_mb: f64 = leaves(view).map(|leaf| guarantee_mb(view, leaf)).sum();
    area.height >= 345.0
        && cluster_mb > 0.0
        && view.trace.queues.iter().all(|queue| queue.life.covers(view.moment))
        && leaves(view).all(is_plain)
        && levels(view) <= MOST_LEVELS
        && guaranteed_mb >= 0.99 * cluster_mb
}

pub fn draw(pen: &mut Pen, view: &View, mut area: Rect) {
    let is_used =
        view.trace.queues.iter().any(|queue| !queue.apps.is_empty()) && view.shows(Part::Users);
    // Two runs, one above the other, have room for neither the tree nor the nodes.
    let is_whole = area.height >= WHOLE_HEIGHT;
    let tree =
        area.cut_bottom(if is_whole { LEVEL_HEIGHT * levels(view) as f32 + 14.0 } else { 6.0 });
    let labels = area.cut_bottom(92.0);
    let (depth, above) = match (is_whole, is_used) {
        (true, true) => (150.0, 68.0),
        (true, false) => (190.0, 110.0),
        (false, _) => (110.0, 50.0),
    };
    let length = Bar::new(area.cut_bottom(depth), view.cluster_mb());
    let streams = area.cut_bottom(above);
    let lanes = area.cut_bottom(if is_used { 90.0 } else { 0.0 });
    area.cut_bottom(14.0);

    let loans = lending::loans(view.trace, view.partition, view.moment);
    let (mut routes, mut from_mb, mut spans) = (Routes::default(), 0.0, Vec::new());
    for queue in leaves(view) {
        let span = length.span(from_mb, from_mb + guarantee_mb(view, queue));
        from_mb += guarantee_mb(view, queue);
        spans.push((queue, span));
        let mut pen = pen.group(("vessel", queue));
        if view.has_built(Move::Vessels) {
            vessel(&mut pen, view, queue, span, &loans);
            label(
                &mut pen.group("label").during(0.4, 1.0),
                view,
                queue,
                Rect { y: labels.y, ..span },
            );
        }
        if is_used && view.has_built(Move::Vessels) {
            let place = Rect { y: lanes.y, height: lanes.height, ..span.inset(WALL_GAP, 0.0) };
            routes.heads.push((
                queue,
                None,
                waiting(&mut pen.group("waiting"), view, queue, place, length),
            ));
        }
    }
    let is_built = view.phase >= Phase::Offer;
    if is_built {
        flows(&mut pen.group("streams"), view, &loans, &spans, streams);
    }
    if is_whole {
        let grid = nodes::with_heading(pen, view, area, routes);
        pour(pen, view, &grid, length);
    }
    if is_whole && is_built {
        parent(&mut pen.group("tree").entering(Entrance::Draw), view, QueueId(0), &spans, tree);
    }
}

/// The cluster's memory as one length, which its cells drop into.
fn pour(pen: &mut Pen, view: &View, grid: &Grid, length: Bar) {
    let cell_mb = view.trace.minimum_allocation.memory_mb.max(1);
    let has_cells = cell_mb as f32 * length.px_per_unit() >= 40.0;
    let (count, mut from_mb) = (grid.slots.len(), 0);
    let live = grid.slots.iter().filter(|slot| {
        let node = &view.trace.nodes[slot.node.index()];
        node.life.covers(view.moment) && node.partition == view.partition
    });
    for (index, slot) in live.enumerate().take(if count <= 64 { count } else { 0 }) {
        let total_mb = view.trace.nodes[slot.node.index()].total.memory_mb;
        let piece_mb = if has_cells { cell_mb } else { total_mb.max(1) };
        for offset_mb in (0..total_mb).step_by(piece_mb as usize) {
            let size_mb = piece_mb.min(total_mb - offset_mb);
            let rect = length.span(from_mb as f64, (from_mb + size_mb) as f64).inset(2.0, 0.0);
            let origin = Some(grid.part(*slot, offset_mb, size_mb))
                .filter(|_| view.phase == Phase::Build(Move::Shot));
            let mut pen = pen.group("poured").on(Layer::Tray).in_turn(index, count);
            let mut pen = pen
                .figure(Role::prop(("poured", from_mb)), rect)
                .by(Way { origin, ..Way::default() });
            pen.fill(rect, 8.0, view.palette.free);
            from_mb += size_mb;
        }
    }
    if from_mb == 0 {
        pen.group("length").on(Layer::Tray).fill(length.rect, 8.0, view.palette.free);
    }
}

fn vessel(pen: &mut Pen, view: &View, queue: QueueId, span: Rect, loans: &[Loan]) {
    let (palette, language, colour) = (view.palette, view.language, view.queue_ink(queue));
    pen.target(span, Subject::Queue(queue));
    let mut pen = pen.figure(Role::Queue(queue), span);
    let walls = span.inset(3.5, -6.0);
    let corners = [
        (walls.x, walls.y - 8.0),
        (walls.x, walls.bottom()),
        (walls.right(), walls.bottom()),
        (walls.right(), walls.y - 8.0),
    ];
    let mut wall = pen.group("vessel").on(Layer::Rule).entering(Entrance::Draw);
    wall.path(&corners.map(|(x, y)| point(x, y)), 5.0, colour);
    pen.group("tint").fill(span.inset(WALL_GAP, 0.0), 0.0, colour.faded(0.13));

    let (guarantee_mb, used_mb) = (guarantee_mb(view, queue), view.used(queue).memory_mb as f64);
    let (bar, own_mb) =
        (Bar::new(span.inset(WALL_GAP + 2.0, 0.0), guarantee_mb), used_mb.min(guarantee_mb));
    let mut from_mb = 0.0;
    for (index, (colour, size_mb)) in holding::of_queue(view, queue).into_iter().enumerate() {
        pen.group("held").group(index).entering(Entrance::Draw).fill(
            bar.span(from_mb, from_mb + size_mb),
            3.0,
            colour,
        );
        from_mb += size_mb;
    }
    pen.prop(span, Prop::Guarantee);
    let borrowed = size(used_mb - own_mb);
    let own_words = match used_mb > guarantee_mb {
        true => vec![tr!(language, "vessels-own-borrowed", borrowed), format!("+ {borrowed}")],
        false => vec![phrase!(language, "vessels-own").into()],
    };
    amount(&mut pen.group("own"), bar.span(0.0, own_mb), own_mb, own_words, palette.on_fill);
    let mut from_mb = own_mb;
    for loan in loans.iter().filter(|loan| loan.lender == queue) {
        let rect = bar.span(from_mb, from_mb + loan.size_mb);
        from_mb += loan.size_mb;
        let mut pen = pen.group(("lent", loan.borrower));
        pen.group("tile").entering(Entrance::Draw).tile(lent_tile(view, rect, loan.borrower));
        let to =
            loan.borrower.map(|to| view.queue_name(to)).map(|to| tr!(language, "vessels-lent", to));
        amount(
            &mut pen,
            rect,
            loan.size_mb,
            to.into_iter().chain([phrase!(language, "queue-rows-lent").into()]).collect(),
            palette.text,
        );
    }
}

/// A size, and under it the first of `wordings` that fits.
fn amount(pen: &mut Pen, rect: Rect, size_mb: f64, wordings: Vec<String>, colour: Colour) {
    let Some(figure) =
        first_fitting([Rich::new(46.0).bold(size(size_mb), colour)], rect.width - 14.0)
    else {
        return;
    };
    pen.group("figure").text_at(rect.centre().moved(0.0, -14.0), &figure);
    if let Some(words) = first_fitting(
        wordings.into_iter().map(|words| body().plain(words, colour)),
        rect.width - 14.0,
    ) {
        pen.group("words").text_at(rect.centre().moved(0.0, 32.0), &words);
    }
}

fn label(pen: &mut Pen, view: &View, queue: QueueId, place: Rect) {
    let (palette, room, centre_x) = (view.palette, place.width - 10.0, place.centre().x);
    if is_lit(view, queue) {
        let frame = Rect::new(place.x + 4.0, place.y + 15.0, place.width - 8.0, 84.0);
        pen.group("lit").on(Layer::Tray).fill(frame, 14.0, view.queue_ink(queue).faded(0.2));
    }
    let name = |em: f32| {
        Rich::new(36.0)
            .bold(short_name(&view.trace.queues[queue.index()].name, em), view.queue_ink(queue))
    };
    let with_capacity =
        |name: Rich| name.plain(format!("  {}", configured(view, queue)), palette.operand);
    let names = [with_capacity(name(12.0)), name(room / SMALLEST_TEXT)];
    let guarantee = size(guarantee_mb(view, queue));
    let long = body().plain(format!("{} ", Word::Guarantee.text(view.language)), palette.muted);
    let guarantees = [long, body()].map(|lead| lead.bold(&guarantee, palette.text));
    for (wordings, down) in [(names, 50.0), (guarantees, 86.0)] {
        if let Some(text) = first_fitting(wordings, room) {
            pen.group(down as u32).text_around(centre_x, place.y + down, &text);
        }
    }
}

/// The queue's line, under how long it is. Returns its head.
fn waiting(pen: &mut Pen, view: &View, queue: QueueId, mut place: Rect, length: Bar) -> Rect {
    let (language, colour) = (view.language, view.queue_ink(queue));
    let line = Line::of(view, view.open_in(queue));
    let (baseline, count) = (place.cut_top(42.0).y + 30.0, line.asked);
    if count == 0 {
        return Rect::centred(place.centre(), 20.0, 20.0);
    }
    // Only an app that has yet to start work has waited ever since it was submitted.
    let has_not_started = |app: &yarnscope_core::trace::AppId| {
        let mut tasks = view.app_info(*app).containers.iter().map(|id| view.container(*id));
        view.is_asking(*app)
            && tasks
                .find(|span| span.group > 0)
                .is_none_or(|span| span.life.from_seq > view.moment.seq)
    };
    let since_ms = view
        .open_in(queue)
        .find(has_not_started)
        .map(|app| view.trace.entries[view.app_info(app).submitted_seq as usize - 1].t_ms);
    let waited = since_ms
        .map(|since_ms| view.moment.t_ms - since_ms)
        .filter(|ms| *ms >= 5000)
        .map(|ms| duration(ms, language));
    let long = waited.map(|waited| tr!(language, "vessels-waiting", count, waited));
    let wordings = long.into_iter().chain([tr!(language, "vessels-waiting-2", count)]);
    if let Some(words) =
        first_fitting(wordings.map(|words| Rich::new(32.0).bold(words, colour)), place.width)
    {
        pen.group("count").text_before(place.right(), baseline, &words);
    }
    line.draw(pen, view, place, length.px_per_unit(), None).0
}

/// A stream from each borrower to each lender, as thick as the loan is large.
fn flows(pen: &mut Pen, view: &View, loans: &[Loan], spans: &[(QueueId, Rect)], area: Rect) {
    let place_of = |queue| spans.iter().find(|span| span.0 == queue).map(|span| span.1);
    let mut streams = Vec::new();
    for (index, loan) in loans.iter().enumerate().take(MOST_STREAMS) {
        let Some((borrower, (from, to))) = loan
            .borrower
            .and_then(|borrower| Some((borrower, place_of(borrower).zip(place_of(loan.lender))?)))
        else {
            continue;
        };
        let earlier = loans[..index].iter().filter(|other| other.lender == loan.lender);
        let before_mb = view.used(loan.lender).memory_mb as f64
            + earlier.map(|other| other.size_mb).sum::<f64>();
        let mouth_x = Bar::new(to.inset(WALL_GAP + 2.0, 0.0), guarantee_mb(view, loan.lender))
            .x(before_mb + loan.size_mb / 2.0);
        streams.push((borrower, loan, from, mouth_x));
    }
    // Shorter ones run lower, and start nearer, so that those of one borrower do not cross.
    streams.order_by(|one, other| {
        (one.3 - one.2.centre().x).abs().total_cmp(&(other.3 - other.2.centre().x).abs())
    });
    let mut taken_px = 0.0;
    for (borrower, loan, from, mouth_x) in streams {
        let width = 4.0 + 30.0 * (loan.size_mb / view.cluster_mb()).min(0.6) as f32;
        let (way, middle_px) = ((mouth_x - from.centre().x).signum(), taken_px + width / 2.0);
        taken_px += width + 4.0;
        let (foot, top) = (area.bottom(), (area.bottom() - 26.0 - middle_px).max(area.y + 4.0));
        let start_x = from.centre().x + way * (0.25 * from.width - middle_px).max(0.0);
        let bend = (foot - top - 10.0).min((mouth_x - start_x).abs() / 2.0);
        let corner = |x: f32, side: f32, step: u8| {
            let angle = f32::from(step) / 5.0 * std::f32::consts::FRAC_PI_2;
            point(x + side * bend * (1.0 - angle.cos()), top + bend * (1.0 - angle.sin()))
        };
        let (up, down) = (
            (0..=5).map(|step| corner(start_x, way, step)),
            (0..=5).rev().map(|step| corner(mouth_x, -way, step)),
        );
        let path: Vec<Point> = [point(start_x, foot)].into_iter().chain(up).chain(down).collect();
        let mut pen = pen.group((borrower, loan.lender)).on(Layer::Rule).entering(Entrance::Draw);
        let colour = borrower_ink(view, Some(borrower));
        pen.path(&path, width, colour);
        let mut head = pen.group("head").during(0.85, 1.0);
        arrow(&mut head, path[path.len() - 1], point(mouth_x, foot + 14.0), width.min(7.0), colour);
    }
}

/// Joins a parent's children under their labels. Returns where its own stem starts, and its height.
fn parent(
    pen: &mut Pen,
    view: &View,
    queue: QueueId,
    spans: &[(QueueId, Rect)],
    area: Rect,
) -> (Point, usize) {
    let (palette, info) = (view.palette, &view.trace.queues[queue.index()]);
    if let Some((_, span)) = spans.iter().find(|span| span.0 == queue) {
        return (point(span.centre().x, area.y + 6.0), 0);
    }
    let stems: Vec<_> =
        info.children.iter().map(|child| parent(pen, view, *child, spans, area)).collect();
    let level = stems.iter().map(|stem| stem.1).max().unwrap_or(0) + 1;
    let (Some((first, _)), Some((last, _))) = (stems.first(), stems.last()) else {
        return (area.centre(), level);
    };
    let y = area.y + level as f32 * LEVEL_HEIGHT - 12.0;
    let mut pen = pen.group(queue).in_turn(level - 1, levels(view));
    for (stem, _) in &stems {
        pen.line(*stem, point(stem.x, y), 2.5, palette.rule);
    }
    pen.line(point(first.x, y), point(last.x, y), 2.5, palette.rule);
    let detail =
        if info.parent.is_some() { configured(view, queue) } else { size(view.cluster_mb()) };
    let name = Rich::new(26.0)
        .bold(view.queue_name(queue), palette.text)
        .plain(format!("  {detail}"), palette.muted);
    let pill = Rect::centred(point(first.x.midpoint(last.x), y), name.width() + 36.0, 40.0);
    let mut pen = pen.group("pill").on(Layer::Rule).entering(Entrance::Fade);
    pen.fill(pill, 20.0, palette.tray);
    pen.outline(pill, 20.0, 2.0, palette.rule);
    pen.text_at(pill.centre(), &name);
    pen.target(pill, Subject::Queue(queue));
    (point(pill.centre().x, pill.bottom()), level)
}

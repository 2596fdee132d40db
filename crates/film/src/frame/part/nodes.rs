//! The nodes, and what runs on them.

use yarnscope_core::{
    naming::size,
    scene::Part,
    sorting::Sorting,
    trace::{AppId, ContainerId, Ending, Happening, Subject},
    vocabulary::Word,
};

use super::{
    block::{self, Block, State},
    grid::{Grid, Naming, Slot},
    offsets::Offsets,
};
use crate::{
    frame::{
        Colour, Rect, Tile,
        icons::{Sign, badge, cross, pulse},
        picture::{Entrance, Inks, Layer, Pen, Role, Routes, Way, baseline_for},
        point,
        rich::{Rich, SMALLEST_TEXT, body, first_fitting, short_name},
        view::View,
    },
    story::Prop,
};

const HEADING_HEIGHT: f32 = 50.0;
const NARROWEST_CELL_PX: f32 = 16.0;
/// How far back the entries are searched for the deaths that leave holes.
const MOST_ENTRIES_SEARCHED: usize = 20_000;

/// What is on one node.
#[derive(Clone, Default)]
struct Load {
    /// Where each container is drawn.
    running: Vec<ContainerId>,
    /// Where they are not: the memory of each colour, and whether that is of marked containers.
    stretches: Vec<((bool, [u8; 4]), i64)>,
    holes: Vec<(ContainerId, Word)>,
    reserved_for: Option<(Subject, AppId)>,
}

pub fn under_heading(mut area: Rect) -> Rect {
    area.cut_top(HEADING_HEIGHT);
    area
}

/// A heading and the nodes under it. `routes` has the lines that containers fly in from.
pub fn with_heading(pen: &mut Pen, view: &View, mut area: Rect, routes: Routes) -> Grid {
    let mut pen = pen.group("cluster").dimmed_into(view.dimming(&[Part::Cluster, Part::Attempts]));
    let heading_area = area.cut_top(HEADING_HEIGHT);
    let mut grid = Grid::new(view.trace, view.aspect, area);
    if !view.shows(Part::Cluster) {
        return grid;
    }
    if let Some(node) = view.selected_node.filter(|_| !grid.is_detailed) {
        let mut strip = area.cut_top(64.0).inset(0.0, 6.0);
        let name = body().bold(node_name(view, node.index()), view.palette.text);
        let name_area = strip.cut_left(name.width() + 20.0);
        pen.group("selected").text_at(name_area.centre().moved(-10.0, 0.0), &name);
        let alone = Grid::of(view.trace, &[node], view.aspect, strip, true);
        contents(
            &mut pen,
            view,
            &alone,
            &loads(view, &alone, &Inks::default()),
            &Routes::default(),
            |_| Role::prop("selected"),
        );
        grid = Grid::new(view.trace, view.aspect, area);
    }
    let top = grid.slots.first().map_or(area.y, |slot| slot.tray.y);
    let lowered = if view.selected_node.is_some() { 0.0 } else { top - area.y };
    heading(&mut pen, view, Rect { y: heading_area.y + lowered, ..heading_area });
    draw(&mut pen, view, &grid, routes);
    grid
}

fn draw(pen: &mut Pen, view: &View, grid: &Grid, routes: Routes) {
    let routes = Routes { nodes: grid.memories(), inks: view.inks(), ..routes };
    contents(pen, view, grid, &loads(view, grid, &routes.inks), &routes, |slot| {
        Role::Node(slot.node)
    });
    labels(&mut pen.group("labels"), view, grid);
    grid.slots
        .iter()
        .map(|slot| slot.tray)
        .reduce(Rect::union)
        .into_iter()
        .for_each(|all| pen.prop(all, Prop::Nodes));
    pen.routes(routes);
}

/// Names each group of nodes. The one whose figures the bars give is lit.
fn labels(pen: &mut Pen, view: &View, grid: &Grid) {
    for (partition, place) in &grid.groups {
        let colour =
            if *partition == view.partition { view.palette.text } else { view.palette.muted };
        let name = short_name(&view.label_of(*partition), (place.width - 20.0) / SMALLEST_TEXT);
        let (mut pen, x) = (pen.group(partition), place.right() - 8.0);
        pen.line(point(x, place.y), point(x, place.bottom()), 3.0, colour);
        if place.height + 4.0 >= SMALLEST_TEXT {
            pen.text(
                place.x,
                baseline_for(place.centre().y, SMALLEST_TEXT),
                &Rich::new(SMALLEST_TEXT).bold(name, colour),
            );
        }
    }
}

fn node_name(view: &View, index: usize) -> String {
    format!("{} {}", Word::Node.text(view.language), index + 1)
}

/// `inks` is needed only where the grid has no detail.
fn loads(view: &View, grid: &Grid, inks: &Inks) -> Vec<Load> {
    let trace = view.trace;
    let mut loads = vec![Load::default(); trace.nodes.len()];
    // Stretches a few pixels long need not glide, so the last picture's are never worked out.
    if view.is_past && !grid.is_detailed {
        return loads;
    }
    let mut marked: Vec<ContainerId> = view.marks().map(|mark| mark.container).collect();
    marked.order();
    for id in &view.containers {
        let span = view.container(*id);
        let load = &mut loads[span.node.index()];
        if grid.is_detailed {
            load.running.push(*id);
            continue;
        }
        let is_marked = marked.binary_search(id).is_ok();
        let own = inks.of(view.app_info(span.app).queue, view.app_info(span.app).user);
        let own = if view.is_unlit(*id) { view.dimmed(own) } else { own };
        let owner = (is_marked, if is_marked { view.palette.refusal } else { own }.0);
        match load.stretches.binary_search_by_key(&owner, |stretch| stretch.0) {
            Ok(at) => load.stretches[at].1 += span.size.memory_mb,
            Err(at) => load.stretches.insert(at, (owner, span.size.memory_mb)),
        }
    }
    for id in &view.reservations {
        let span = &trace.reservations[id.index()];
        loads[span.node.index()].reserved_for = Some((Subject::Reservation(*id), span.app));
    }
    let past = trace.entries[..view.moment.seq as usize].iter().rev().take(MOST_ENTRIES_SEARCHED);
    for entry in past.take_while(|entry| entry.t_ms >= view.since_ms) {
        let (id, word) = match entry.what {
            Happening::Release(_, Ending::Finished) => continue,
            Happening::Release(id, Ending::Preempted) => (id, Word::Preempted),
            Happening::Release(id, Ending::Killed) => (id, Word::Killed),
            Happening::Release(id, _) => (id, Word::Crashed),
            _ => continue,
        };
        loads[view.container(id).node.index()].holes.push((id, word));
    }
    loads
}

fn heading(pen: &mut Pen, view: &View, area: Rect) {
    let (palette, language, trace) = (view.palette, view.language, view.trace);
    let count = trace.nodes.iter().filter(|node| node.life.covers(view.moment)).count();
    let used_mb: i64 = view.containers.iter().map(|id| view.container(*id).size.memory_mb).sum();
    let total_mb = trace.cluster_at(view.moment).memory_mb;
    let (total, free) = (size(total_mb as f64), size((total_mb - used_mb).max(0) as f64));
    let nodes = match count {
        1 => tr!(language, "nodes-1-node"),
        _ => tr!(language, "nodes-nodes", count),
    };
    let fullness = match used_mb {
        0 => String::new(),
        _ if used_mb >= total_mb => tr!(language, "nodes-full"),
        _ => tr!(language, "nodes-free", free),
    };
    let text = Rich::new(30.0).bold(nodes, palette.text).plain(format!("  {total}"), palette.muted);
    let baseline = area.bottom() - 18.0;
    let mut pen = pen.group("heading");
    pen.group("nodes").text(area.x, baseline, &text);
    let fullness = Rich::new(30.0).plain(fullness, palette.muted);
    pen.group("free").text(area.x + text.width(), baseline, &fullness);
    let room = area.width - text.width() - fullness.width() - 24.0;
    if let Some(legend) = first_fitting(legends(view), room) {
        pen.prop(
            Rect::between(area.right() - legend.width(), area.y, area.right(), baseline + 8.0),
            Prop::Attempts,
        );
        pen.group("legend").text_before(area.right(), baseline, &legend);
    }
}

/// What the marks on the nodes mean, at length and in short.
fn legends(view: &View) -> Vec<Rich> {
    let (palette, language) = (view.palette, view.language);
    let marked: Vec<i64> =
        view.marks().map(|mark| view.container(mark.container).size.memory_mb).collect();
    if !marked.is_empty() {
        let (count, total) = (marked.len(), size(marked.iter().sum::<i64>() as f64));
        let long = tr!(language, "nodes-marked-preemption", count, total);
        let short = tr!(language, "nodes-marked", count);
        return [long, short].map(|words| body().bold(words, palette.refusal)).into();
    }
    let spans = view.containers.iter().map(|id| view.container(*id));
    let spans = spans.filter(|span| view.is_kept(span));
    let mut kept: Vec<u32> = spans.clone().map(|span| span.attempt).collect();
    kept.order();
    kept.dedup();
    if let Some(app) = spans.map(|span| span.app).min_by_key(|app| Some(*app) != view.app) {
        let (owner, current) = (view.app_ink(app), view.trace.app_at(app, view.moment));
        let current = current.filter(|app| !kept.contains(&app.attempt));
        let kept =
            kept.iter().map(|attempt| (*attempt, block::attempt_colour(view, owner, *attempt)));
        let attempts = kept.chain(current.map(|app| (app.attempt, owner)));
        let listed = |lead: &str| {
            attempts.clone().fold(
                Rich::new(30.0).plain(lead, palette.muted),
                |text, (attempt, colour)| {
                    text.bold(" ■", colour).plain(attempt.to_string(), palette.operand)
                },
            )
        };
        return vec![listed(phrase!(language, "nodes-colour-by-attempt")), listed("attempt")];
    }
    let reserved = view.reservations.iter().map(|id| view.trace.reservations[id.index()].size);
    let total = size(reserved.map(|size| size.memory_mb).sum::<i64>() as f64);
    let long = tr!(language, "nodes-padlock-node-reserved", total);
    let wordings = [long, tr!(language, "nodes-reserved", total)].into_iter();
    wordings
        .filter(|_| !view.reservations.is_empty())
        .map(|words| body().plain(words, palette.muted))
        .collect()
}

fn contents(
    pen: &mut Pen,
    view: &View,
    grid: &Grid,
    loads: &[Load],
    routes: &Routes,
    role_of: impl Fn(Slot) -> Role,
) {
    let mut marks: Vec<(ContainerId, f32)> = view
        .marks()
        .map(|mark| {
            let left_ms = mark.due_ms.saturating_sub(view.moment.t_ms) as f32;
            (mark.container, left_ms / mark.due_ms.saturating_sub(mark.marked_ms).max(1) as f32)
        })
        .collect();
    marks.order_by_key(|mark| mark.0);
    let time_left = |id| marks.binary_search_by_key(&id, |mark| mark.0).ok().map(|at| marks[at].1);
    for (index, slot) in grid.slots.iter().copied().enumerate() {
        let life = view.trace.nodes[slot.node.index()].life;
        if life.from_seq > view.moment.seq {
            continue;
        }
        let load = &loads[slot.node.index()];
        pen.target(slot.tray, Subject::Node(slot.node));
        let mut own = pen.figure(role_of(slot), slot.tray);
        if !life.covers(view.moment) {
            lost(&mut own, view, slot);
        } else if grid.is_detailed {
            tray(&mut own, view, grid, slot, index);
            blocks(pen, view, grid, slot, load, routes, &time_left);
        } else {
            by_owner(&mut own, view, grid, slot, load);
        }
        if view.heartbeat == Some(slot.node) {
            heartbeat(&mut pen.group(("heartbeat", slot.node)), view, slot);
        }
    }
}

fn radius_of(slot: Slot) -> f32 {
    (0.14 * slot.tray.height).min(20.0)
}

fn lost(pen: &mut Pen, view: &View, slot: Slot) {
    let colour = view.palette.refusal;
    pen.group("tray").on(Layer::Tray).tile(block::dashed(slot.tray, colour));
    let radius = (0.25 * slot.tray.height).min(26.0);
    cross(&mut pen.group("lost"), slot.tray.centre(), radius, 0.25 * radius + 1.0, colour);
}

fn tray(pen: &mut Pen, view: &View, grid: &Grid, slot: Slot, index: usize) {
    let (palette, info) = (view.palette, &view.trace.nodes[slot.node.index()]);
    let outline = if grid.naming == Naming::Below { palette.rule } else { Colour::CLEAR };
    let (rect, radius, fill) = (slot.tray, radius_of(slot), palette.tray);
    pen.group("tray").on(Layer::Tray).tile(Tile {
        rect,
        radius,
        fill,
        outline,
        outline_width: 2.0,
        ..Tile::default()
    });

    let (total_mb, cell_mb) =
        (info.total.memory_mb, view.trace.minimum_allocation.memory_mb.max(1));
    let has_cells = cell_mb as f32 * grid.px_per_mb >= NARROWEST_CELL_PX;
    let cell_mb = if has_cells { cell_mb } else { total_mb.max(1) };
    let count = (total_mb + cell_mb - 1) / cell_mb;
    for cell in 0..count {
        let rect = grid.part(slot, cell * cell_mb, cell_mb.min(total_mb - cell * cell_mb));
        let (turn, turns) =
            (index * count as usize + cell as usize, grid.slots.len() * count as usize);
        let mut pen = pen.group(("cell", cell, has_cells)).on(Layer::Tray).in_turn(turn, turns);
        pen.fill(rect, (0.14 * rect.width.min(rect.height)).min(12.0), palette.free);
    }

    let (mut pen, number) = (pen.group("name"), slot.node.index());
    match grid.naming {
        Naming::Below => {
            let name = body().plain(node_name(view, number), palette.muted);
            pen.text(slot.memory.x + 4.0, slot.tray.bottom() - 17.0, &name);
        }
        Naming::Before => {
            let number = Rich::new(SMALLEST_TEXT).plain((number + 1).to_string(), palette.muted);
            pen.text_before(
                slot.tray.x - 12.0,
                baseline_for(slot.tray.centre().y, number.size),
                &number,
            );
        }
        Naming::Nameless => {}
    }
    if grid.naming == Naming::Below && view.heartbeat == Some(slot.node) {
        let place = Rect::new(slot.memory.right() - 54.0, slot.tray.bottom() - 41.0, 50.0, 26.0);
        pulse(
            &mut pen.group("pulse").entering(Entrance::Draw).during(0.0, 0.4),
            place,
            palette.text,
        );
    }
}

fn heartbeat(pen: &mut Pen, view: &View, slot: Slot) {
    let (colour, radius) = (view.palette.text, radius_of(slot));
    pen.group("lit").on(Layer::Rule).during(0.0, 0.2).outline(slot.tray, radius, 3.0, colour);
    for wave in (0..2).filter(|_| view.is_beating) {
        let from = 0.2 * wave as f32;
        let pen = pen.group(wave).on(Layer::Rule).entering(Entrance::Ripple(26.0));
        pen.during(from, from + 0.7).outline(slot.tray, radius, 3.0, colour);
    }
}

fn blocks(
    pen: &mut Pen,
    view: &View,
    grid: &Grid,
    slot: Slot,
    load: &Load,
    routes: &Routes,
    time_left: &dyn Fn(ContainerId) -> Option<f32>,
) {
    let offsets = Offsets::of(view.trace);
    let place = |id: ContainerId| {
        grid.part(slot, offsets.offset_mb(id, view.moment.seq), view.container(id).size.memory_mb)
    };
    let mut taken: Vec<Rect> = load.running.iter().map(|id| place(*id)).collect();
    for (id, rect) in load.running.iter().copied().zip(taken.clone()) {
        let span = view.container(id);
        let state = match time_left(id) {
            _ if view.is_failing(span) => State::Hole(Word::Crashed),
            Some(left) => State::Marked(left),
            None if view.is_kept(span) => State::Kept,
            None => State::Running,
        };
        let (block, info) = (Block::of(span, state), view.app_info(span.app));
        let mut way = Way::default();
        let mut pen =
            pen.group(id).dimmed_into(view.is_unlit(id).then_some(view.palette.background));
        if view.is_news && view.happening == Some(Happening::Allocate(id)) {
            way.origin = routes.head_of(info.queue, info.user);
            if let Some(head) = way.origin.filter(|_| !routes.nodes.is_empty()) {
                way.via = routes.route(head.centre(), rect.centre());
            }
            if view.is_beating {
                pen = pen.during(0.15, 1.0);
            }
        }
        pen.target(rect, Subject::Container(id));
        // It is a container, and solid, from the moment that it sets out.
        let until = if way.via.is_empty() { 1.0 } else { 0.3 };
        block::draw(
            &mut pen.figure(block.role(), rect).by(way).during(0.0, until),
            view,
            block,
            rect,
        );
    }
    if let Some((subject, app)) = load.reserved_for {
        let left = taken.iter().map(|rect| rect.right() + 3.0).fold(slot.memory.x, f32::max);
        let rect = Rect::between(left, slot.memory.y, slot.memory.right(), slot.memory.bottom());
        let (colour, radius) = (view.app_ink(app), (0.36 * rect.height).min(20.0));
        let mut pen = pen.group((subject, "reservation")).on(Layer::Rule);
        pen.outline(rect, 6.0, 3.0, colour);
        let centre = point(rect.centre().x.min(slot.tray.right()), rect.centre().y);
        badge(&mut pen, Sign::Padlock, centre, radius, colour, view.palette.background);
        pen.target(rect.union(Rect::centred(centre, 2.0 * radius, 2.0 * radius)), subject);
        taken.push(rect);
    }
    for (id, word) in &load.holes {
        let rect = place(*id);
        if !taken.iter().any(|other| other.overlaps(rect)) {
            let block = Block::of(view.container(*id), State::Hole(*word));
            block::draw(&mut pen.figure(block.role(), rect), view, block, rect);
            taken.push(rect);
        }
    }
}

/// A node too small for its containers: one stretch for each owner, and the marked ones last.
fn by_owner(pen: &mut Pen, view: &View, grid: &Grid, slot: Slot, load: &Load) {
    let (palette, stretches) = (view.palette, &load.stretches);
    pen.reserve(stretches.len() + 1);
    pen.group("tray").on(Layer::Tray).fill(slot.memory, 0.0, palette.free);
    let mut x = slot.memory.x;
    for ((_, colour), size_mb) in stretches {
        let width = *size_mb as f32 * grid.px_per_mb;
        pen.group(colour).entering(Entrance::Ready).fill(
            Rect { x, width, ..slot.memory },
            0.0,
            Colour(*colour),
        );
        x += width;
    }
    // One container among a thousand nodes can be a pixel wide, so then its node is framed.
    let is_speck = |((is_marked, _), size_mb): &((bool, _), i64)| {
        *is_marked && (*size_mb as f32 * grid.px_per_mb) < 5.0
    };
    if !load.holes.is_empty() || stretches.last().is_some_and(is_speck) {
        pen.group("mark").on(Layer::Rule).entering(Entrance::Ready).outline(
            slot.memory.grown(1.0),
            1.0,
            2.5,
            palette.refusal,
        );
    }
}

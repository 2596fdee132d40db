//! The line, the scheduler and the nodes: requests enter the ring on one side and leave by its gate.

use yarnscope_core::{
    scene::{Framing, Part},
    trace::{AppId, Happening, NodeInfo, QueueId, UserId},
};

use super::ring::Ring;
use crate::{
    frame::{
        Aspect, Point, Rect,
        geometry::track,
        icons::person,
        part::{
            block::{Block, state_word},
            grid::Grid,
            line::Line,
            nodes,
        },
        picture::{Entrance, Layer, Pen, Role, Routes, Way},
        point,
        rich::{Rich, short_name},
        view::{USER_ROWS, View},
    },
    story::Phase,
};

const RADIUS: f32 = 330.0;
const TRACK_PX: f32 = 96.0;
/// More tracks than this would be a tangle, so then only the beating node's is drawn.
const MOST_TRACKS: usize = 16;

pub fn draw(pen: &mut Pen, view: &View, mut area: Rect) {
    let is_upright = view.aspect == Aspect::Portrait;
    let (lanes, nodes) = if is_upright {
        (area.cut_top(340.0), area.cut_bottom(220.0))
    } else {
        let is_small = |node: &NodeInfo| node.total.memory_mb as f64 <= 4.0 * view.cell_mb();
        let nodes_width = if view.trace.nodes.iter().all(is_small) { 376.0 } else { 520.0 };
        let nodes = area.cut_right(nodes_width);
        area.cut_right(40.0);
        (area.cut_left(area.width - 2.0 * RADIUS - 2.0 * TRACK_PX + 42.0), nodes)
    };
    let centre = if is_upright { area.centre() } else { area.centre().moved(-28.0, 0.0) };
    let grid = Grid::new(view.trace, nodes);
    let ring = Ring { centre, radius: RADIUS, is_upright, px_per_mb: grid.px_per_mb };
    let mut routes = Routes {
        nodes: grid.memories(),
        via: vec![ring.mouth(), ring.seat(view).centre(), ring.gate()],
        is_upright,
        ..Routes::default()
    };
    let is_on_line = view.framing == Framing::Line && view.phase == Phase::Done;
    let bystander = is_on_line.then_some(view.palette.background);
    let seated = draw_lanes(pen, view, lanes, ring, &mut routes);
    ring.draw(&mut pen.group("ring").dimmed_into(bystander), view, seated, &routes);
    if view.shows(Part::Cluster) {
        let mut pen =
            pen.group("nodes").dimmed_into(view.dimming(&[Part::Cluster, Part::Attempts]));
        tracks(&mut pen.group("tracks"), view, &grid, ring, &routes);
        // A request that has stepped up does not go back to the mouth.
        if !view.is_beating && view.decision.is_some() {
            routes.via.remove(0);
        }
        nodes::draw(&mut pen, view, &grid, routes);
    }
    let from = if view.was_close { Phase::Offer } else { Phase::Compare };
    let is_close = (from..Phase::Done).contains(&view.phase) && view.shows(Part::Users);
    if is_close || (view.framing == Framing::Comparison && view.phase == Phase::Done) {
        pen.close_up(ring.inside());
    }
}

fn tracks(pen: &mut Pen, view: &View, grid: &Grid, ring: Ring, routes: &Routes) {
    let is_one_file = grid.columns == if ring.is_upright { grid.slots.len() } else { 1 };
    for (index, slot) in grid.slots.iter().enumerate() {
        if !view.trace.nodes[slot.node.index()].life.covers(view.moment) {
            continue;
        }
        let path = track(ring.gate(), routes.door(slot.node), ring.is_upright);
        let mut pen = pen.group(slot.node).on(Layer::Tray);
        if is_one_file && grid.slots.len() <= MOST_TRACKS {
            let mut pen =
                pen.group("track").entering(Entrance::Draw).in_turn(index, grid.slots.len());
            pen.path(&path, 5.0, view.palette.free);
        }
        if view.heartbeat != Some(slot.node) {
            continue;
        }
        let is_granted =
            matches!(view.happening, Some(Happening::Allocate(_))) && view.phase >= Phase::Answer;
        let colour = if is_granted && !view.direction.is_question {
            view.palette.pass
        } else {
            view.palette.operand
        };
        let inwards: Vec<Point> = path.into_iter().rev().collect();
        pen.group("lit")
            .on(Layer::Fill)
            .entering(Entrance::Draw)
            .during(0.0, 0.45)
            .path(&inwards, 5.0, colour);
        if view.is_beating && view.phase == Phase::Done && view.decision.is_some() {
            let dot = |at: Point| Rect::centred(at, 26.0, 26.0);
            let way = Way { origin: Some(dot(inwards[0])), via: inwards, is_passing: true };
            let mut pen = pen.during(0.0, 0.45);
            pen.figure(Role::prop("pulse"), dot(ring.gate())).by(way).disc(
                ring.gate(),
                13.0,
                view.palette.text,
            );
        }
    }
}

/// Whose lines are drawn, and the apps of everyone else.
fn owners(view: &View) -> (Vec<(QueueId, UserId)>, Vec<AppId>) {
    let submitted = view.trace.apps.partition_point(|app| app.submitted_seq <= view.moment.seq);
    let owner_of = |app: AppId| (view.app_info(app).queue, view.app_info(app).user);
    let is_waiting = |app: &AppId| !view.trace.line_of(*app, view.moment).is_empty();
    let mut waiting: Vec<AppId> = view.open_apps.iter().copied().filter(is_waiting).collect();
    let deciding = view.decision.as_ref().map(|decision| decision.app);
    let in_focus = deciding.into_iter().chain(view.app.filter(|app| app.index() < submitted));
    let listed = view.listed_users.iter().filter(|user| view.has_arrived(**user));
    let mut owners = Vec::new();
    let candidates = in_focus.map(owner_of).chain(listed.map(|user| (view.queue, *user)));
    for owner in candidates.chain(waiting.iter().copied().map(owner_of)) {
        if !owners.contains(&owner) && owners.len() <= USER_ROWS {
            owners.push(owner);
        }
    }
    if owners.len() > USER_ROWS {
        owners.truncate(USER_ROWS - 1);
    }
    owners.sort_by_key(|(queue, user)| (*user, *queue));
    waiting.retain(|app| !owners.contains(&owner_of(*app)));
    (owners, waiting)
}

/// Draws a line for each user, and returns the request that has stepped out of one.
fn draw_lanes(
    pen: &mut Pen,
    view: &View,
    area: Rect,
    ring: Ring,
    routes: &mut Routes,
) -> Option<Block> {
    let (owners, others) = owners(view);
    let count = (owners.len() + usize::from(!others.is_empty())).max(1);
    let pitch = (area.height / count as f32).min(if count == 2 { 236.0 } else { 190.0 });
    let text_size = (0.2 * pitch).clamp(26.0, 32.0).floor();
    let lane_height = (pitch - text_size - 26.0).clamp(24.0, 108.0);
    // A single line runs straight into the mouth.
    let first_y = area.centre().y - (count - 1) as f32 * pitch / 2.0
        + if count > 1 { 0.6 * text_size } else { 0.0 };
    let mut seated = None;
    for (index, owner) in owners.iter().copied().map(Some).chain([None]).take(count).enumerate() {
        let lane = Rect::centred(
            point(area.centre().x, first_y + index as f32 * pitch),
            area.width,
            lane_height,
        );
        let dimming = owner.and_then(|(_, user)| view.user_dimming(user));
        let mut pen = pen.group(("lane", owner)).dimmed_into(dimming);
        if !ring.is_upright {
            let path = track(lane.right_middle(), ring.mouth(), false);
            let width = if count == 1 { 0.9 * lane_height } else { 14.0 };
            pen.group("way in").on(Layer::Tray).path(&path, width, view.palette.tray);
        }
        let Some((queue, user)) = owner else {
            let line = Line::of(view, others.iter().copied());
            let words = phrase!(view.language, "scheduler-everyone-else");
            if !others.is_empty() {
                pen.text(
                    lane.x,
                    lane.y - 12.0,
                    &Rich::new(text_size).plain(words, view.palette.muted),
                );
            }
            line.draw(&mut pen, view, lane, ring.px_per_mb, None);
            continue;
        };
        label(&mut pen.group("name"), view, (queue, user), lane, text_size);
        let line =
            Line::of(view, view.open_in(queue).filter(|app| view.app_info(*app).user == user));
        let is_posed = view.framing == Framing::Comparison && view.decision.is_none();
        let deciding = view.decision.as_ref().map(|decision| decision.app);
        let asking = deciding.or(view.app.filter(|_| is_posed)).and_then(|app| line.next_of(app));
        let from = if view.was_close { Phase::Offer } else { Phase::Step };
        let has_stepped_up = is_posed || (from..Phase::Done).contains(&view.phase);
        seated = seated.or(asking.filter(|_| has_stepped_up));
        let is_turned_back =
            view.is_news && !matches!(view.happening, Some(Happening::Allocate(_)));
        let seat = ring.seat(view).centre();
        let knock = vec![seat, seat.towards(ring.gate(), 0.8), seat, ring.mouth()];
        let detour = asking
            .filter(|_| is_turned_back)
            .map(|block| (block.role(), Way { via: knock, ..Way::default() }));
        let line = line.without(asking.filter(|_| has_stepped_up).map(Block::role));
        let (head, places) = line.draw(&mut pen, view, lane, ring.px_per_mb, detour);
        routes.heads.push((queue, Some(user), head));
        if pitch >= 190.0 && count <= 2 && view.framing != Framing::Line {
            state(&mut pen.group("states"), view, (queue, user), lane);
        }
        if view.framing == Framing::Line && view.phase == Phase::Done && view.user == Some(user) {
            let depth = if count == 1 {
                introduce(&mut pen.group("roles"), view, lane, &places)
            } else {
                0.0
            };
            pen.close_up(Rect::between(
                lane.x - 20.0,
                lane.y - 56.0,
                lane.right() + 50.0,
                lane.bottom() + depth,
            ));
        }
    }
    seated
}

fn label(pen: &mut Pen, view: &View, (queue, user): (QueueId, UserId), lane: Rect, size: f32) {
    let (colour, baseline, room) = (view.ink(user), lane.y - 12.0, lane.width - 1.3 * size);
    person(pen, point(lane.x + 0.6 * size, baseline - 0.38 * size), size, colour);
    let name = Rich::new(size)
        .bold(short_name(&view.trace.users[user.index()], 0.7 * room / size), colour);
    let (queue_name, ink, muted) =
        (view.queue_name(queue), view.queue_ink(queue), view.palette.muted);
    let placed = |words: &str| Rich::new(size).plain(words, muted).bold(&queue_name, ink);
    let wordings = [placed(phrase!(view.language, "scheduler-queue")), placed("  ")];
    let fitting = wordings.into_iter().find(|words| name.width() + words.width() <= room);
    pen.text(
        lane.x + 1.4 * size,
        baseline,
        &name.followed_by(fitting.filter(|_| view.shows(Part::Queues)), room),
    );
}

/// The state that the ResourceManager shows for the user's latest app.
fn state(pen: &mut Pen, view: &View, (queue, user): (QueueId, UserId), lane: Rect) {
    let apps: Vec<AppId> =
        view.apps_in(queue).filter(|app| view.app_info(*app).user == user).collect();
    let Some((app, state)) =
        apps.last().and_then(|app| Some((*app, view.trace.app_at(*app, view.moment)?)))
    else {
        return;
    };
    let (word, colour) = state_word(view, state.status);
    let name = Rich::new(26.0).plain(format!("{}  ", view.app_name(app)), view.palette.muted);
    pen.group(app).during(0.6, 1.0).text(
        lane.x + 8.0,
        lane.bottom() + 34.0,
        &name.bold(word, colour).fitted(lane.width),
    );
}

/// Says under the line what its requests are for. Returns how far down that reaches.
fn introduce(pen: &mut Pen, view: &View, lane: Rect, places: &[(Block, Rect)]) -> f32 {
    let (palette, language) = (view.palette, view.language);
    // A portrait stage has its line at full width, where the camera cannot come closer.
    let scale = if view.aspect == Aspect::Portrait { 1.6 } else { 1.0 };
    let kinds = [
        (true, "ApplicationMaster", phrase!(language, "scheduler-goes-first-runs")),
        (
            false,
            phrase!(language, "scheduler-tasks"),
            phrase!(language, "scheduler-follow-do-work"),
        ),
    ];
    for (turn, (is_am, name, duty)) in kinds.into_iter().enumerate() {
        let theirs = places.iter().filter(|(block, _)| (block.group == 0) == is_am);
        let span =
            theirs.map(|place| place.1).reduce(Rect::union).filter(|span| span.width > 150.0);
        let Some(span) = span else { continue };
        let from = 0.4 + 0.3 * turn as f32;
        let mut pen = pen.group(name).entering(Entrance::Draw).during(from, from + 0.3);
        let y = lane.bottom() + 18.0;
        let brace = [(span.x, y - 7.0), (span.x, y), (span.right(), y), (span.right(), y - 7.0)];
        pen.path(&brace.map(|(x, y)| point(x, y)), 1.5, palette.muted);
        pen.text_around(
            span.centre().x,
            y + 24.0 * scale,
            &Rich::new(18.0 * scale).bold(name, palette.text),
        );
        pen.text_around(
            span.centre().x,
            y + 46.0 * scale,
            &Rich::new(15.0 * scale).plain(duty, palette.muted),
        );
    }
    76.0 * scale
}

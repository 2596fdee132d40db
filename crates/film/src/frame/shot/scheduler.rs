//! The lines, the scheduler and the nodes.

use yarnscope_core::{
    scene::{Framing, Part},
    sorting::Sorting,
    trace::{AppId, Happening, QueueId, UserId},
};

use super::chamber::Chamber;
use crate::{
    frame::{
        Point, Rect,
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

const TRACKS_HEIGHT: f32 = 70.0;
const LANES_WIDTH: f32 = 660.0;
/// With the way into it.
const LEAST_CHAMBER_WIDTH: f32 = 810.0;
/// In portrait the lines stand under the chamber, and go up beside it.
const LANES_HEIGHT: f32 = 210.0;
const CHANNEL_WIDTH: f32 = 100.0;

/// Takes from `area` all that lies under the nodes.
fn under_nodes(view: &View, area: &mut Rect) -> Rect {
    let for_lanes = if view.aspect.is_upright() { LANES_HEIGHT + 16.0 } else { 0.0 };
    let under = area.cut_bottom(Chamber::height(view) + for_lanes);
    area.cut_bottom(TRACKS_HEIGHT);
    under
}

pub fn draw(pen: &mut Pen, view: &View, mut area: Rect) {
    let (mut rect, is_mirrored) = (under_nodes(view, &mut area), view.aspect.is_upright());
    let lanes = if is_mirrored {
        rect.cut_bottom(LANES_HEIGHT)
    } else {
        rect.cut_left(LANES_WIDTH.min(rect.width - LEAST_CHAMBER_WIDTH))
    };
    rect.cut_bottom(if is_mirrored { 16.0 } else { 0.0 });
    _ = if is_mirrored { rect.cut_right(CHANNEL_WIDTH) } else { rect.cut_left(64.0) };
    let grid = Grid::new(view.trace, view.aspect, nodes::under_heading(area));
    let largest_mb = view.app.map_or(1.0, |app| Line::of(view, [app].into_iter()).largest_mb());
    let chamber = Chamber {
        rect,
        is_mirrored,
        px_per_mb: grid.px_per_mb.min(0.32 * lanes.width / largest_mb),
    };
    let via = [chamber.way_in(), vec![chamber.seat().centre(), chamber.gate()]].concat();
    let mut routes = Routes { nodes: grid.memories(), via, ..Routes::default() };
    let seated = draw_lanes(pen, view, lanes, chamber, &mut routes);
    chamber.draw(&mut pen.group("chamber"), view, seated, &routes);
    if view.shows(Part::Cluster) {
        tracks(&mut pen.group("tracks"), view, &grid, chamber, &routes);
        // A request that has stepped up does not go back to the mouth.
        if !view.is_beating && view.decision.is_some() {
            routes.via.drain(..chamber.way_in().len());
        }
        nodes::with_heading(pen, view, area, routes);
    }
}

/// To each node of a single row, and otherwise to the one that beats.
fn tracks(pen: &mut Pen, view: &View, grid: &Grid, chamber: Chamber, routes: &Routes) {
    let (palette, gate) = (view.palette, chamber.gate());
    for slot in grid
        .slots
        .iter()
        .filter(|slot| view.trace.nodes[slot.node.index()].life.covers(view.moment))
    {
        let inwards = track(routes.door(slot.node), gate, true);
        let mut pen = pen.group(slot.node).on(Layer::Tray);
        if grid.columns == grid.slots.len() {
            pen.group("track").path(&inwards, 5.0, palette.free);
        }
        if view.heartbeat != Some(slot.node) {
            continue;
        }
        let is_granted =
            matches!(view.happening, Some(Happening::Allocate(_))) && view.phase >= Phase::Answer;
        let colour =
            if is_granted && !view.direction.is_question { palette.pass } else { palette.operand };
        pen.group("lit").entering(Entrance::Draw).during(0.0, 0.45).path(&inwards, 5.0, colour);
        if view.is_beating && view.phase == Phase::Done && view.decision.is_some() {
            let dot = |at: Point| Rect::centred(at, 26.0, 26.0);
            let way = Way { origin: Some(dot(inwards[0])), via: inwards, is_passing: true };
            pen.during(0.0, 0.45).figure(Role::prop("pulse"), dot(gate)).by(way).disc(
                gate,
                13.0,
                palette.text,
            );
        }
    }
}

/// Whose lines are drawn, and the apps of everyone else.
fn owners(view: &View, most: usize) -> (Vec<(QueueId, UserId)>, Vec<AppId>) {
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
        if !owners.contains(&owner) && owners.len() <= most {
            owners.push(owner);
        }
    }
    if owners.len() > most {
        owners.truncate(most - 1);
    }
    owners.order_by_key(|(queue, user)| (*user, *queue));
    waiting.retain(|app| !owners.contains(&owner_of(*app)));
    (owners, waiting)
}

/// Draws a line for each user, and returns the request that has stepped out of one.
fn draw_lanes(
    pen: &mut Pen,
    view: &View,
    area: Rect,
    chamber: Chamber,
    routes: &mut Routes,
) -> Option<Block> {
    let (owners, others) = owners(view, if chamber.is_mirrored { 2 } else { USER_ROWS });
    let count = (owners.len() + usize::from(!others.is_empty())).max(1);
    let pitch = (area.height / count as f32).min(190.0);
    let text_size = (0.2 * pitch).clamp(26.0, 32.0).floor();
    let lane_height = (pitch - text_size - 26.0).clamp(24.0, 96.0);
    // The first line runs straight into the mouth.
    let first_y = area.y
        + (lane_height / 2.0 + text_size + 12.0).max(if pitch >= 150.0 {
            chamber.seat().centre().y - chamber.rect.y
        } else {
            0.0
        });
    let mut seated = None;
    for (index, owner) in owners.iter().copied().map(Some).chain([None]).take(count).enumerate() {
        let lane = Rect::centred(
            point(area.centre().x, first_y + index as f32 * pitch),
            area.width,
            lane_height,
        );
        let dimming = owner.and_then(|(_, user)| view.user_dimming(user));
        let mut pen = pen.group(("lane", owner)).dimmed_into(dimming);
        let way_in = match chamber.is_mirrored {
            true => [
                vec![point(chamber.way_in()[0].x, lane.y)],
                chamber.way_in(),
                vec![chamber.mouth()],
            ]
            .concat(),
            false => track(lane.right_middle(), chamber.mouth(), false),
        };
        pen.group("way in").on(Layer::Tray).path(&way_in, 22.0, view.palette.tray);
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
            line.draw(&mut pen, view, lane, chamber.px_per_mb, None);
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
        let seat = chamber.seat().centre();
        let knock = Vec::from_iter(
            [seat, seat.towards(chamber.gate(), 0.5), seat]
                .into_iter()
                .chain(chamber.way_in().into_iter().rev()),
        );
        let detour = asking
            .filter(|_| is_turned_back)
            .map(|block| (block.role(), Way { via: knock, ..Way::default() }));
        let line = line.without(asking.filter(|_| has_stepped_up).map(Block::role));
        let (head, _) = line.draw(&mut pen, view, lane, chamber.px_per_mb, detour);
        routes.heads.push((queue, Some(user), head));
        if pitch >= 190.0 {
            state(&mut pen.group("states"), view, (queue, user), lane);
        }
    }
    seated
}

pub fn label(pen: &mut Pen, view: &View, (queue, user): (QueueId, UserId), lane: Rect, size: f32) {
    let (colour, baseline, room) = (view.ink(user), lane.y - 12.0, lane.width - 1.3 * size);
    person(pen, point(lane.x + 0.6 * size, baseline - 0.38 * size), size, colour);
    let name = Rich::new(size)
        .bold(short_name(&view.trace.users[user.index()], 0.7 * room / size), colour);
    let (queue_name, ink, muted) =
        (view.queue_name(queue), view.queue_ink(queue), view.palette.muted);
    let placed = |words: &str| Rich::new(size).plain(words, muted).bold(&queue_name, ink);
    let wordings = [
        placed(phrase!(view.language, "scheduler-queue")),
        placed("  "),
        Rich::new(size).bold(format!("  {}", short_name(&queue_name, 6.0)), ink),
    ];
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

//! The scheduler's ring, and the decision that is acted out in it.

use std::f32::consts::{FRAC_PI_2, PI};

use yarnscope_core::{
    naming::{gate_figures, size, sizes},
    policy::{Amount, Gate},
    scene::Part,
    trace::{AppId, Check, Happening, NodeId, Subject},
    vocabulary::Word,
};

use crate::{
    frame::{
        Colour, Point, Rect, Tile,
        geometry::track,
        icons::{Sign, badge, cut_mark},
        part::{bar::Bar, block, block::Block, comparison},
        picture::{Entrance, Layer, Pen, Role, Routes, Way},
        point,
        rich::{Rich, body, first_fitting},
        view::View,
    },
    story::Phase,
};

/// The width of what stands in the ring.
const INSIDE_PX: f32 = 470.0;
const SEAT_HEIGHT: f32 = 100.0;
/// Half of the opening on each side, in radians.
const OPENING: f32 = 0.19;

#[derive(Clone, Copy)]
pub struct Ring {
    pub centre: Point,
    pub radius: f32,
    /// Requests pass through from top to bottom, and not from left to right.
    pub is_upright: bool,
    /// The nodes' scale, which lengths in the ring keep if they can.
    pub px_per_mb: f32,
}

/// What is held against a limit.
struct Claim {
    app: AppId,
    gate: Gate,
    request: Amount,
}

impl Ring {
    /// `angle` is from the gate.
    fn rim(self, angle: f32) -> Point {
        let angle = angle + if self.is_upright { FRAC_PI_2 } else { 0.0 };
        self.centre.moved(self.radius * angle.cos(), self.radius * angle.sin())
    }

    pub fn mouth(self) -> Point {
        self.rim(PI)
    }

    pub fn gate(self) -> Point {
        self.rim(0.0)
    }

    /// Where the request stands while it is decided.
    pub fn seat(self, view: &View) -> Rect {
        let down = if view.shows(Part::Users) { -140.0 } else { 0.0 };
        Rect::centred(self.centre.moved(0.0, down), INSIDE_PX, SEAT_HEIGHT)
    }

    pub fn inside(self) -> Rect {
        Rect::centred(self.centre.moved(0.0, 8.0), INSIDE_PX + 60.0, 500.0)
    }

    pub fn draw(self, pen: &mut Pen, view: &View, seated: Option<Block>, routes: &Routes) {
        let palette = view.palette;
        pen.group("floor").on(Layer::Tray).disc(self.centre, self.radius, palette.tray);
        for side in [-1.0, 1.0] {
            let angle =
                |piece: u8| side * (PI - OPENING - (PI - 2.0 * OPENING) * f32::from(piece) / 28.0);
            let arc: Vec<Point> = (0..=28).map(|piece| self.rim(angle(piece))).collect();
            let pen = pen.group(("wall", side > 0.0)).on(Layer::Rule).entering(Entrance::Draw);
            pen.during(0.15, 0.85).path(&arc, 8.0, palette.operand);
        }
        let name = Rich::new(34.0).bold(phrase!(view.language, "ring-scheduler"), palette.text);
        pen.group("name").text_at(self.centre.moved(0.0, -270.0), &name);

        let claim = claim(view);
        let is_answered = view.phase >= Phase::Answer && !view.direction.is_question;
        let is_granted = matches!(view.happening, Some(Happening::Allocate(_)));
        let answer = match &claim {
            Some(_) if is_answered && is_granted => Some(true),
            Some(claim) if is_answered && claim.gate.fails() => Some(false),
            _ => None,
        };
        self.draw_gate(&mut pen.group("gate"), view, answer);
        let is_on_offer =
            view.decision.is_none() || (Phase::Offer..Phase::Done).contains(&view.phase);
        match view.heartbeat.filter(|_| is_on_offer) {
            Some(node) => self.offer(pen, view, node, routes),
            None if seated.is_none() => self.outcome(&mut pen.group("outcome"), view, answer),
            None => {}
        }
        if let Some(block) = seated {
            let width = block.size_mb as f32 * self.seat_px_per_mb(block.size_mb);
            let rect = Rect { width, ..self.seat(view).grown(-8.0) };
            let via = if view.phase == Phase::Step && !view.was_close {
                vec![self.mouth()]
            } else {
                Vec::new()
            };
            let way =
                Way { origin: Some(Rect::centred(self.mouth(), 0.0, 0.0)), via, is_passing: false };
            pen.target(rect, Subject::Request(block.app));
            block::draw(&mut pen.figure(block.role(), rect).by(way), view, block, rect);
        }
        if view.shows(Part::Users) {
            let is_compared = view.phase >= Phase::Compare && view.shows(Part::Verdict);
            self.lengths(pen, view, claim.filter(|_| is_compared), is_answered);
        }
    }

    fn draw_gate(self, pen: &mut Pen, view: &View, is_open: Option<bool>) {
        let palette = view.palette;
        let colour = is_open
            .map_or(palette.muted, |is_open| if is_open { palette.pass } else { palette.refusal });
        for side in [-OPENING, OPENING] {
            let hinge = self.rim(side);
            let outwards = hinge.moved(
                0.2 * (self.gate().x - self.centre.x),
                0.2 * (self.gate().y - self.centre.y),
            );
            let end =
                if is_open == Some(true) { outwards } else { hinge.towards(self.gate(), 0.9) };
            let mut pen = pen.group(side > 0.0).on(Layer::Rule);
            pen.line(hinge, end, 11.0, colour);
            pen.disc(hinge, 14.0, colour);
            pen.disc(hinge, 8.0, palette.background);
        }
    }

    /// The scale of the request and the room, on which the request is always legible.
    fn seat_px_per_mb(self, request_mb: i64) -> f32 {
        let request_mb = request_mb.max(1) as f32;
        self.px_per_mb.max(150.0 / request_mb).min((INSIDE_PX - 16.0) / request_mb)
    }

    /// The room that the node offers.
    fn offer(self, pen: &mut Pen, view: &View, node: NodeId, routes: &Routes) {
        let (palette, seat) = (view.palette, self.seat(view));
        let free_mb = view.trace.node_at(node, view.moment).free.memory_mb as f32;
        let px_per_mb = view
            .decision
            .as_ref()
            .map_or(self.px_per_mb, |decision| self.seat_px_per_mb(decision.request.memory_mb));
        let wanted_px = free_mb * px_per_mb + 16.0;
        let room = Rect { width: wanted_px.min(seat.width), ..seat };
        let inwards = track(routes.door(node), self.gate(), self.is_upright);
        let memory = routes.nodes[node.index()];
        let on_node_px = free_mb * self.px_per_mb;
        let origin = Rect { x: memory.right() - on_node_px, width: on_node_px, ..memory };
        let via = if view.is_beating { inwards } else { Vec::new() };
        let mut offer = pen.figure(Role::prop(("offer", node)), room).by(Way {
            origin: Some(origin),
            via,
            is_passing: false,
        });
        let (fill, outline) = (palette.text.faded(0.1), palette.text);
        offer.tile(Tile {
            rect: room,
            radius: 16.0,
            fill,
            outline,
            outline_width: 3.0,
            ..Tile::default()
        });
        if wanted_px > seat.width + 1.0 {
            cut_mark(&mut offer, room.right() - 26.0, room, palette.text, palette.tray);
        }
        let (number, free) = (node.0 + 1, size(free_mb.into()));
        let words = tr!(view.language, "ring-node-offers", number, free);
        pen.group(("offered", node)).during(0.5, 1.0).text(
            seat.x + 4.0,
            seat.y - 14.0,
            &body().plain(words, palette.operand),
        );
    }

    /// What stands in the seat when no request does.
    fn outcome(self, pen: &mut Pen, view: &View, answer: Option<bool>) {
        let (palette, language, seat) = (view.palette, view.language, self.seat(view));
        let is_held = view.app.is_some_and(|app| view.is_held_back(app)) && view.decision.is_none();
        let (sign, words, colour) = match answer {
            Some(true) => (Sign::Tick, Word::Granted.text(language), palette.pass),
            Some(false) if matches!(view.happening, Some(Happening::Reserve(_))) => {
                (Sign::Padlock, Word::Reserved.text(language), palette.operand)
            }
            Some(false) if is_held => {
                (Sign::Cross, phrase!(language, "verdict-not-activated"), palette.refusal)
            }
            Some(false) => (Sign::Cross, phrase!(language, "ring-must-wait"), palette.refusal),
            None => {
                return pen.outline(
                    Rect::centred(seat.centre(), 200.0, seat.height),
                    16.0,
                    2.0,
                    palette.rule,
                );
            }
        };
        let text = Rich::new(46.0).bold(words, colour);
        let left = seat.centre().x - (text.width() + 88.0) / 2.0;
        let mut pen = pen.group(words).during(0.55, 0.9);
        badge(
            &mut pen,
            sign,
            point(left + 35.0, seat.centre().y),
            35.0,
            colour,
            palette.background,
        );
        pen.text_at(point(left + 88.0 + text.width() / 2.0, seat.centre().y), &text);
    }

    /// The gate's two sides as lengths, or else the use and the limit of the user in focus.
    fn lengths(self, pen: &mut Pen, view: &View, claim: Option<Claim>, is_answered: bool) {
        let (palette, language) = (view.palette, view.language);
        let deciding = view.decision.as_ref().map(|decision| decision.app);
        let Some(app) =
            deciding.or(view.app).filter(|app| view.trace.app_at(*app, view.moment).is_some())
        else {
            return;
        };
        let (info, colour) = (view.app_info(app), view.app_ink(app));
        let state = view.trace.user_in(info.queue, info.user, view.partition, view.moment);
        // Once the container has flown, the bar shows what the user holds with it.
        let is_past =
            view.phase == Phase::Done && matches!(view.happening, Some(Happening::Allocate(_)));
        let gate = claim.as_ref().map(|claim| claim.gate).filter(|_| !is_past);
        let (left, right, [left_words, right_words], (asked, cell)) = match (gate, &claim) {
            (Some(gate), Some(claim)) => {
                let (left, right) = gate.sides();
                (
                    left,
                    right,
                    gate_figures(gate, language),
                    comparison::request_and_cell(view, gate, claim.request),
                )
            }
            _ => {
                let (used, limit) =
                    (state.believed.memory_mb as f64, state.limit.limit.memory_mb as f64);
                (used, limit, sizes(used, limit), (0.0, view.cell_mb()))
            }
        };
        let check = gate
            .map_or(Check::UserLimit { used: state.believed, limit: state.limit.limit }, |gate| {
                gate.check
            });
        let is_users = matches!(check, Check::UserLimit { .. });
        let has_limit = view.shows(Part::LimitLine) || !is_users;

        let rect = Rect::centred(self.centre.moved(0.0, 62.0), INSIDE_PX, 68.0);
        let longest = left.max(if has_limit && right.is_finite() { right } else { 0.0 });
        let on_node_scale = f64::from(INSIDE_PX / self.px_per_mb);
        let most = match longest <= on_node_scale && on_node_scale <= 12.0 * cell {
            true => on_node_scale,
            false if cell == 1.0 && longest <= 1.0 => 1.0,
            false => (1.08 * longest / cell).ceil().max(2.0) * cell,
        };
        let bar = Bar { least: left.min(0.0), ..Bar::new(rect, most) };
        let role =
            if is_users { Role::User(info.queue, info.user) } else { Role::prop(check.name()) };
        pen.target(
            rect,
            if is_users { Subject::User(info.queue, info.user) } else { Subject::App(app) },
        );
        let mut own = pen.figure(role, rect);
        bar.track(&mut own, (most / cell).floor() * cell, cell, palette.free);
        let owner_colour = if is_users { colour } else { bystanders_colour(view, check, colour) };
        bar.held(
            &mut own,
            view,
            left - asked,
            if has_limit { right } else { f64::MAX },
            owner_colour,
        );
        if asked > 0.0 {
            bar.asked(&mut own, left - asked, left, colour);
        }
        let bound = gate.map_or(palette.limit, |gate| comparison::bound_colour(view, gate));
        if bound != palette.limit {
            own.group("room").on(Layer::Rule).outline(
                bar.span(0.0, right).grown(6.0),
                12.0,
                3.0,
                bound,
            );
        } else if has_limit {
            bar.ruler(&mut own, view, right);
        }

        let [left_name, right_name] = check.name().sides(language);
        let who = match check {
            Check::QueueMaximum { queue, .. } | Check::ParallelApps { queue, .. } => {
                view.queue_name(queue)
            }
            Check::QueueAmLimit { .. } | Check::UserAmLimit { .. } => {
                phrase!(language, "am-limits-ams").into()
            }
            Check::UserLimit { .. } | Check::UserParallelApps { .. } => view.user_name(info.user),
            Check::NodeRoom { .. } | Check::NodesExist { .. } => String::new(),
        };
        let is_credited = gate.is_some_and(|gate| gate.credit != Amount::ZERO);
        let credit =
            is_credited.then(|| body().plain(phrase!(language, "ring-unreserved"), palette.muted));
        let held =
            Rich::new(30.0).bold(who, owner_colour).plain(format!(" {left_name} "), palette.muted);
        let held = held
            .bold(left_words, palette.text)
            .fitted(INSIDE_PX + 60.0)
            .followed_by(credit, INSIDE_PX + 60.0);
        pen.group("held").text(rect.x, rect.y - 16.0, &held);
        if has_limit {
            let right_name = if matches!(check, Check::NodeRoom { .. }) && deciding.is_some() {
                Word::Free.text(language)
            } else {
                right_name
            };
            let limit = Rich::new(30.0).bold(format!("{right_name} {right_words}"), bound);
            let x = (bar.x(right) - limit.width())
                .clamp(rect.x, (rect.right() - limit.width()).max(rect.x));
            pen.group("limit").text(x, rect.bottom() + 48.0, &limit);
        }
        let Some(claim) = claim else { return };
        let question =
            match view.trace.is_what_others_leave(claim.app, claim.gate.check, view.moment)
                && claim.gate.fails()
            {
                true => {
                    phrase!(language, "ring-within-what-other")
                }
                false => claim.gate.check.name().question(language),
            };
        if let Some(question) =
            first_fitting([Rich::new(30.0).bold(question, palette.text)], 2.0 * self.radius - 60.0)
        {
            pen.group("question")
                .during(0.3, 0.8)
                .text_at(self.centre.moved(0.0, -54.0), &question);
        }
        if is_answered {
            let lead = if is_past { phrase!(language, "limits-before") } else { "" };
            let centre = self.centre.moved(0.0, 204.0);
            comparison::answer(pen, view, (claim.app, claim.gate), lead, centre, INSIDE_PX - 10.0);
        }
    }
}

/// What others hold is not drawn in the colour of the one who asks.
fn bystanders_colour(view: &View, check: Check, own: Colour) -> Colour {
    match check {
        Check::QueueMaximum { queue, .. } => view.queue_ink(queue),
        Check::UserAmLimit { .. } => own,
        _ => view.palette.operand,
    }
}

/// The gate that a decision failed, or else its user limit. With no decision, what stops the app.
fn claim(view: &View) -> Option<Claim> {
    let Some(decision) = &view.decision else {
        let app = view.app.filter(|_| view.gives_answers())?;
        let request = view.trace.app_at(app, view.moment)?.next_request?.size;
        return Some(Claim { app, gate: view.known_obstacle(app)?, request });
    };
    let gates = || decision.gates.iter().copied();
    let of_user = gates().find(|gate| matches!(gate.check, Check::UserLimit { .. }));
    let gate = gates().find(|gate| gate.fails()).or(of_user).or(gates().next_back())?;
    Some(Claim { app: decision.app, gate, request: decision.request })
}

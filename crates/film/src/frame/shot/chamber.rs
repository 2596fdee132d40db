//! The scheduler, as a chamber: a request comes in at its side, and leaves by the gate to the nodes.

use std::f32::consts::FRAC_PI_2;

use yarnscope_core::{
    naming::size,
    scene::Part,
    trace::{Happening, NodeId, Subject},
    vocabulary::Word,
};

use super::weighing;
use crate::{
    frame::{
        Point, Rect, Tile,
        geometry::track,
        icons::{Sign, badge, cut_mark},
        part::block::{self, Block},
        picture::{Layer, Pen, Role, Routes, Way, baseline_for},
        point,
        rich::{Rich, SMALLEST_TEXT},
        view::View,
    },
    story::{Phase, Prop},
};

const RADIUS: f32 = 30.0;
const PADDING: f32 = 44.0;
const SEAT_SIZE: [f32; 2] = [430.0, 96.0];
const GATE_WIDTH: f32 = 240.0;

#[derive(Clone, Copy)]
pub struct Chamber {
    pub rect: Rect,
    /// Requests come in on the right, and not on the left.
    pub is_mirrored: bool,
    /// The scale of the line, which the request keeps if it can.
    pub px_per_mb: f32,
}

impl Chamber {
    /// Without the users, it has no lengths to hold.
    pub fn height(view: &View) -> f32 {
        if view.shows(Part::Users) { 510.0 } else { 260.0 }
    }

    /// Where the request stands while it is decided.
    pub fn seat(self) -> Rect {
        let (width, height) = (SEAT_SIZE[0].min(0.52 * self.rect.width), SEAT_SIZE[1]);
        let x = if self.is_mirrored {
            self.rect.right() - PADDING - width
        } else {
            self.rect.x + PADDING
        };
        Rect::new(x, self.rect.y + PADDING, width, height)
    }

    pub fn mouth(self) -> Point {
        point(
            if self.is_mirrored { self.rect.right() } else { self.rect.x },
            self.seat().centre().y,
        )
    }

    pub fn gate(self) -> Point {
        point(self.seat().centre().x, self.rect.y)
    }

    /// The words beside the seat start here.
    fn words_x(self) -> f32 {
        if self.is_mirrored { self.rect.x + PADDING } else { self.seat().right() + 30.0 }
    }

    pub fn draw(self, pen: &mut Pen, view: &View, seated: Option<Block>, routes: &Routes) {
        let claim = weighing::claim(view);
        let is_answered = view.phase >= Phase::Answer && !view.direction.is_question;
        let is_granted = matches!(view.happening, Some(Happening::Allocate(_)));
        let answer = match &claim {
            Some(_) if is_answered && is_granted => Some(true),
            Some(claim) if is_answered && claim.gate.fails() => Some(false),
            _ => None,
        };
        self.walls(pen, view);
        self.doors(&mut pen.group("gate"), view, answer);
        let is_on_offer =
            view.decision.is_none() || (Phase::Offer..Phase::Done).contains(&view.phase);
        match view.heartbeat.filter(|_| is_on_offer) {
            Some(node) => self.offer(pen, view, node, routes),
            None if seated.is_none() => self.outcome(&mut pen.group("outcome"), view, answer),
            None => {}
        }
        let request = seated.map(|block| self.request(pen, view, block));
        if view.shows(Part::Users) {
            let is_compared = view.phase >= Phase::Compare && view.shows(Part::Verdict);
            let area = Rect::between(
                self.rect.x + PADDING,
                self.seat().bottom(),
                self.rect.right() - PADDING,
                self.rect.bottom(),
            );
            weighing::draw(
                pen,
                view,
                area,
                claim.filter(|_| is_compared),
                request.filter(|_| is_compared),
                is_answered,
            );
        }
    }

    fn walls(self, pen: &mut Pen, view: &View) {
        let (palette, rect, inner) = (view.palette, self.rect, self.rect.grown(-RADIUS));
        pen.group("floor").on(Layer::Tray).fill(rect, RADIUS, palette.tray);
        pen.prop(rect, Prop::Scheduler);
        // Drawn as if the mouth were on the left, from the gate round to the gate.
        let mirrored = |at: Point| {
            if self.is_mirrored { point(rect.x + rect.right() - at.x, at.y) } else { at }
        };
        let corner = |x: f32, y: f32, quarter: f32| {
            (0..=4)
                .map(move |step| FRAC_PI_2 * (quarter + step as f32 / 4.0))
                .map(move |angle| point(x + RADIUS * angle.cos(), y + RADIUS * angle.sin()))
        };
        let (gate, seat) = (mirrored(self.gate()), self.seat());
        let long = [gate.moved(GATE_WIDTH / 2.0, 0.0)]
            .into_iter()
            .chain(corner(inner.right(), inner.y, 3.0))
            .chain(corner(inner.right(), inner.bottom(), 0.0))
            .chain(corner(inner.x, inner.bottom(), 1.0))
            .chain([point(rect.x, seat.bottom() + 8.0)]);
        let short = [point(rect.x, seat.y - 8.0)]
            .into_iter()
            .chain(corner(inner.x, inner.y, 2.0))
            .chain([gate.moved(-GATE_WIDTH / 2.0, 0.0)]);
        let mut walls = pen.group("walls").on(Layer::Rule);
        walls.path(&Vec::from_iter(long.map(mirrored)), 6.0, palette.operand);
        walls.path(&Vec::from_iter(short.map(mirrored)), 6.0, palette.operand);
        let name = Rich::new(34.0).bold(phrase!(view.language, "ring-scheduler"), palette.text);
        pen.group("name").text(self.words_x(), seat.y + 26.0, &name);
    }

    fn doors(self, pen: &mut Pen, view: &View, is_open: Option<bool>) {
        let (palette, gate) = (view.palette, self.gate());
        let colour = is_open
            .map_or(palette.muted, |is_open| if is_open { palette.pass } else { palette.refusal });
        pen.prop(Rect::centred(gate, GATE_WIDTH + 28.0, 30.0), Prop::Gate);
        for side in [-1.0_f32, 1.0] {
            let hinge = gate.moved(side * GATE_WIDTH / 2.0, 0.0);
            let end = if is_open == Some(true) {
                hinge.moved(side * 14.0, -46.0)
            } else {
                gate.moved(side * 7.0, 0.0)
            };
            let mut pen = pen.group(side > 0.0).on(Layer::Rule);
            pen.line(hinge, end, 13.0, colour);
            pen.disc(hinge, 14.0, colour);
            pen.disc(hinge, 7.0, palette.background);
        }
        let name = Rich::new(SMALLEST_TEXT).plain(phrase!(view.language, "chamber-gate"), colour);
        pen.text_around(gate.x, gate.y + 32.0, &name);
    }

    /// The scale of the request and the room, on which the request is always legible.
    fn seat_px_per_mb(self, request_mb: i64) -> f32 {
        let request_mb = request_mb.max(1) as f32;
        self.px_per_mb.max(150.0 / request_mb).min((self.seat().width - 16.0) / request_mb)
    }

    fn request(self, pen: &mut Pen, view: &View, block: Block) -> Rect {
        let width = block.size_mb as f32 * self.seat_px_per_mb(block.size_mb);
        let rect = Rect { width, ..self.seat().grown(-8.0) };
        let via =
            if view.phase == Phase::Step && !view.was_close { self.way_in() } else { Vec::new() };
        let way =
            Way { origin: Some(Rect::centred(self.mouth(), 0.0, 0.0)), via, is_passing: false };
        pen.target(rect, Subject::Request(block.app));
        pen.prop(rect, Prop::Request);
        block::draw(&mut pen.figure(block.role(), rect).by(way), view, block, rect);
        rect
    }

    /// From the head of a line to the mouth.
    pub fn way_in(self) -> Vec<Point> {
        let outside = self.mouth().moved(50.0, 0.0);
        if self.is_mirrored {
            vec![point(outside.x, self.rect.bottom()), outside]
        } else {
            vec![self.mouth()]
        }
    }

    /// The room that the node offers.
    fn offer(self, pen: &mut Pen, view: &View, node: NodeId, routes: &Routes) {
        let (palette, seat) = (view.palette, self.seat());
        let free_mb = view.trace.node_at(node, view.moment).free.memory_mb as f32;
        let px_per_mb = view
            .decision
            .as_ref()
            .map_or(self.px_per_mb, |it| self.seat_px_per_mb(it.request.memory_mb));
        let wanted_px = free_mb * px_per_mb + 16.0;
        let room = Rect { width: wanted_px.min(seat.width), ..seat };
        let memory = routes.nodes[node.index()];
        let on_node_px =
            memory.width * free_mb / view.trace.nodes[node.index()].total.memory_mb.max(1) as f32;
        let origin = Some(Rect { x: memory.right() - on_node_px, width: on_node_px, ..memory });
        let via =
            if view.is_beating { track(routes.door(node), self.gate(), true) } else { Vec::new() };
        pen.prop(room, Prop::Offer);
        let mut offer = pen.figure(Role::prop(("offer", node)), room).by(Way {
            origin,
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
        let words = Rich::new(32.0)
            .plain(tr!(view.language, "ring-node-offers", number, free), palette.operand);
        let room_px = self.rect.width - seat.width - 2.0 * PADDING - 30.0;
        let words = Some(words.fitted(room_px))
            .filter(|it| it.cut_from.is_none())
            .unwrap_or_else(|| Rich::new(32.0).plain(size(free_mb.into()), palette.operand));
        pen.group("offered").during(0.3, 1.0).text(self.words_x(), seat.bottom() - 16.0, &words);
    }

    /// What stands in the seat when no request does.
    fn outcome(self, pen: &mut Pen, view: &View, answer: Option<bool>) {
        let (palette, language, seat) = (view.palette, view.language, self.seat());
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
            None => return pen.outline(seat, 16.0, 2.0, palette.free),
        };
        let text = Rich::new(46.0).bold(words, colour).fitted(seat.width - 60.0);
        let (left, middle) = (seat.centre().x - (text.width() + 84.0) / 2.0, seat.centre().y);
        let mut pen = pen.group(words).during(0.55, 0.9);
        badge(&mut pen, sign, point(left + 33.0, middle), 33.0, colour, palette.background);
        pen.text(left + 84.0, baseline_for(middle, text.size), &text);
    }
}

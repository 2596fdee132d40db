//! A still picture of a shot, and the pen that draws it.
//!
//! A picture is a list of figures. Each plays a role, by which it is known in the next picture, and
//! its shapes carry keys, by which they are paired up there.

use std::{
    collections::HashMap,
    hash::{BuildHasher, Hash},
};

use yarnscope_core::{
    policy::Gate,
    trace::{AppId, NodeId, QueueId, Subject, Trace, UserId},
};

use super::{
    Colour, Label, Line, Patch, Point, Rect, Shape, Tile, geometry::track, point, rich::Rich, stage,
};
use crate::story::{Prop, Target};

pub struct Picture {
    /// The first is the scenery.
    pub figures: Vec<Figure>,
    pub targets: Vec<(Rect, Subject)>,
    /// What words can point at, where that is less than a target or is none.
    pub things: Vec<(Rect, Target)>,
    /// What the camera is to fill the frame with. Without it, the camera takes in the whole shot.
    pub close_up: Option<Rect>,
    /// One for each run on stage.
    pub all_routes: Vec<Routes>,
    /// The gates that it holds up as two lengths, and whose they are.
    pub comparisons: Vec<(AppId, Gate)>,
    /// Text that did not fit, as sentences for `check`.
    pub overflows: Vec<String>,
}

/// Who a figure is, in whichever shot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Scenery,
    Node(NodeId),
    Queue(QueueId),
    /// A user's bar, and the ruler of their limit.
    User(UserId),
    LimitOf(UserId),
    App(AppId),
    /// A request, the container that it becomes, and the hole that this leaves. The AM is task 0.
    Container {
        app: AppId,
        attempt: u32,
        task: u32,
    },
    /// Anything else that travels, by name.
    Prop(u64),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Side {
    #[default]
    Own,
    /// The run that is shown beside the story's own.
    Other,
}

pub struct Figure {
    pub role: Role,
    pub side: Side,
    /// Its shapes follow this rectangle wherever it goes.
    pub place: Rect,
    pub way: Way,
    pub timing: Timing,
    pub items: Vec<Item>,
}

/// How a figure comes to its place.
#[derive(Clone, Debug, Default)]
pub struct Way {
    /// Where it sets out from, if it was not in the last picture.
    pub origin: Option<Rect>,
    /// The points that its centre passes. With any, it flies over everything else.
    pub via: Vec<Point>,
    /// It is seen only on its way, as a heartbeat's pulse is.
    pub is_passing: bool,
}

/// What a flood needs of a picture to send its flights across it.
#[derive(Default)]
pub struct Routes {
    pub side: Side,
    /// By `NodeId`: the node's memory, where it is drawn.
    pub nodes: Vec<Rect>,
    /// The head of each line, which is a user's in a queue or the whole queue's.
    pub heads: Vec<(QueueId, Option<UserId>, Rect)>,
    /// The points that every flight passes, of which the last is the scheduler's gate.
    pub via: Vec<Point>,

    pub inks: Inks,
}

/// Every app's colour, which is its queue's or its user's.
#[derive(Default)]
pub struct Inks {
    pub is_by_queue: bool,
    pub colours: Vec<Colour>,
}

impl Inks {
    pub fn of(&self, queue: QueueId, user: UserId) -> Colour {
        self.colours[if self.is_by_queue { queue.index() } else { user.index() }]
    }
}

#[derive(Clone)]
pub struct Item {
    pub key: u64,
    pub shape: Shape,
    pub layer: Layer,
    pub entrance: Entrance,
    /// The part of a cue's motion in which it enters or changes.
    pub timing: Timing,
}

/// A map that is made anew for each frame, and so has to be quick.
pub type QuickMap<Key, Value> = HashMap<Key, Value, foldhash::fast::FixedState>;

pub type Timing = (f32, f32);
pub const WHOLE_CUE: Timing = (0.0, 1.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    Tray,
    Fill,
    Rule,
    /// Under all words, so that a flight hides none.
    Flight,
    Text,
    /// This layer and the next stay where they are when the camera moves.
    Banner,
    Callout,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Entrance {
    Fade,
    /// Fades in, and shrinks as it leaves.
    Solid,
    /// A line is drawn from its start, and a tile grows from its left.
    Draw,
    /// Is uncovered by the right edge of its figure's place.
    Sweep,
    /// Spreads this far and fades away, and so is never seen at rest.
    Ripple(f32),
    /// Comes and goes at once, however long the cue: for words that are to be read.
    Prompt,
    /// Has been drawn as it is at this very time.
    Ready,
}

pub struct Pen<'a> {
    picture: &'a mut Picture,
    figure: usize,
    scope: u64,
    count: u32,
    style: Style,
}

#[derive(Clone, Copy)]
struct Style {
    side: Side,
    layer: Layer,
    entrance: Entrance,
    timing: Timing,
    /// The background, where shapes are to recede into it.
    dimmed_into: Option<Colour>,
    is_gone: bool,
}

/// What is not spoken of keeps a third of its strength.
pub const DIMMING: f32 = 0.66;

pub fn key_of(name: impl Hash) -> u64 {
    foldhash::quality::FixedState::default().hash_one(name)
}

impl Routes {
    /// Where a track from the gate meets a node.
    pub fn door(&self, node: NodeId) -> Point {
        let memory = self.nodes[node.index()];
        point(memory.centre().x, memory.bottom() + 12.0)
    }

    pub fn head_of(&self, queue: QueueId, user: UserId) -> Option<Rect> {
        let mut heads = self.heads.iter();
        heads.find(|head| head.0 == queue && head.1.is_none_or(|of| of == user)).map(|head| head.2)
    }

    /// The points between the head of a line and a place on a node.
    pub fn route(&self, head: Point, offset: Point) -> Vec<Point> {
        [self.via.clone(), track(self.via.last().copied().unwrap_or(head), offset, true)].concat()
    }
}

impl Role {
    pub fn prop(name: impl Hash) -> Self {
        Self::Prop(key_of(name))
    }

    /// Whoever has the same name in another run.
    pub fn in_run(self, from: &Trace, to: &Trace) -> Self {
        let queue = |id: QueueId| {
            to.queues
                .iter()
                .position(|it| it.path == from.queues[id.index()].path)
                .map(|at| QueueId(at as u32))
        };
        let user = |id: UserId| {
            to.users.iter().position(|it| *it == from.users[id.index()]).map(|at| UserId(at as u32))
        };
        let app = |id: AppId| {
            to.apps
                .iter()
                .position(|it| it.name == from.apps[id.index()].name)
                .map(|at| AppId(at as u32))
        };
        let found = match self {
            Self::Queue(id) => queue(id).map(Self::Queue),
            Self::User(id) => user(id).map(Self::User),
            Self::LimitOf(id) => user(id).map(Self::LimitOf),
            Self::App(id) => app(id).map(Self::App),
            Self::Container { app: id, attempt, task } => {
                app(id).map(|app| Self::Container { app, attempt, task })
            }
            other => Some(other),
        };
        found.unwrap_or_else(|| Self::prop(self))
    }
}

impl Figure {
    fn new(role: Role, side: Side, place: Rect, timing: Timing) -> Self {
        Self { role, side, place, way: Way::default(), timing, items: Vec::new() }
    }
}

impl Default for Picture {
    fn default() -> Self {
        Self {
            figures: vec![Figure::new(Role::Scenery, Side::Own, Rect::default(), WHOLE_CUE)],
            targets: Vec::new(),
            things: Vec::new(),
            close_up: None,
            all_routes: Vec::new(),
            comparisons: Vec::new(),
            overflows: Vec::new(),
        }
    }
}

impl Picture {
    pub fn pen(&mut self) -> Pen<'_> {
        let style = Style {
            side: Side::Own,
            layer: Layer::Fill,
            entrance: Entrance::Fade,
            timing: WHOLE_CUE,
            dimmed_into: None,
            is_gone: false,
        };
        Pen { picture: self, figure: 0, scope: 0, count: 0, style }
    }

    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.figures.iter().flat_map(|figure| &figure.items)
    }
}

impl Pen<'_> {
    /// A pen for one thing. Its shapes pair up, in order, with that thing's in the next picture.
    pub fn group(&mut self, name: impl Hash) -> Pen<'_> {
        let scope = key_of((self.scope, name));
        Pen { picture: self.picture, figure: self.figure, scope, count: 0, style: self.style }
    }

    /// A pen for a figure that keeps its identity from shot to shot.
    pub fn figure(&mut self, role: Role, place: Rect) -> Pen<'_> {
        let figure = self.picture.figures.len();
        self.picture.figures.push(Figure::new(role, self.style.side, place, self.style.timing));
        Pen { picture: self.picture, figure, scope: 0, count: 0, style: self.style }
    }

    /// Says how the figure that this pen draws comes to its place.
    pub fn by(self, way: Way) -> Self {
        self.picture.figures[self.figure].way = way;
        self
    }

    pub fn of(mut self, side: Side) -> Self {
        self.style.side = side;
        self
    }

    pub fn on(mut self, layer: Layer) -> Self {
        self.style.layer = layer;
        self
    }

    pub fn entering(mut self, entrance: Entrance) -> Self {
        self.style.entrance = entrance;
        self
    }

    pub fn during(mut self, from: f32, to: f32) -> Self {
        self.style.timing = (from, to);
        self
    }

    /// For the `index`th of `count` things that come in one after another.
    pub fn in_turn(self, index: usize, count: usize) -> Self {
        const EACH: f32 = 0.45;
        let from = (1.0 - EACH) * index as f32 / count.saturating_sub(1).max(1) as f32;
        if count < 2 { self } else { self.during(from, from + EACH) }
    }

    /// Dims towards `background`, if there is one. What is dimmed already stays so.
    pub fn dimmed_into(mut self, background: Option<Colour>) -> Self {
        self.style.dimmed_into = background.or(self.style.dimmed_into);
        self
    }

    /// Draws in no colour, for a figure that fades on its way to its place.
    pub fn gone(mut self) -> Self {
        self.style.is_gone = true;
        self
    }

    fn tint(&self, colour: Colour) -> Colour {
        match self.style.dimmed_into {
            _ if self.style.is_gone => colour.faded(0.0),
            Some(background) if !colour.is_clear() => colour.towards(
                Colour([background.0[0], background.0[1], background.0[2], colour.0[3]]),
                DIMMING,
            ),
            _ => colour,
        }
    }

    fn push(&mut self, shape: Shape, layer: Layer) {
        self.count += 1;
        let Style { entrance, timing, .. } = self.style;
        let key = self.scope.wrapping_add(self.count.into());
        self.picture.figures[self.figure].items.push(Item { key, shape, layer, entrance, timing });
    }

    /// Makes room for so many shapes, which saves time where there are a thousand figures.
    pub fn reserve(&mut self, shapes: usize) {
        self.picture.figures[self.figure].items.reserve_exact(shapes);
    }

    pub fn tile(&mut self, tile: Tile) {
        let (fill, outline, hatch) =
            (self.tint(tile.fill), self.tint(tile.outline), self.tint(tile.hatch));
        self.push(Shape::Tile(Tile { fill, outline, hatch, ..tile }), self.style.layer);
    }

    pub fn fill(&mut self, rect: Rect, radius: f32, fill: Colour) {
        self.tile(Tile { rect, radius, fill, ..Tile::default() });
    }

    pub fn outline(&mut self, rect: Rect, radius: f32, outline_width: f32, outline: Colour) {
        self.tile(Tile { rect, radius, outline, outline_width, ..Tile::default() });
    }

    pub fn disc(&mut self, centre: Point, radius: f32, fill: Colour) {
        self.fill(Rect::centred(centre, 2.0 * radius, 2.0 * radius), radius, fill);
    }

    pub fn line(&mut self, from: Point, to: Point, width: f32, colour: Colour) {
        self.push(
            Shape::Line(Line { from, to, width, colour: self.tint(colour) }),
            self.style.layer,
        );
    }

    /// Lines from point to point. With `Entrance::Draw` they are drawn one after another.
    pub fn path(&mut self, points: &[Point], width: f32, colour: Colour) {
        let (from, to) = self.style.timing;
        let each = (to - from) / points.len().saturating_sub(1).max(1) as f32;
        for (leg, [start, end]) in points.array_windows().enumerate() {
            if self.style.entrance == Entrance::Draw {
                self.style.timing = (from + each * leg as f32, from + each * (leg + 1) as f32);
            }
            self.line(*start, *end, width, colour);
        }
        self.style.timing = (from, to);
    }

    pub fn dotted(&mut self, from: Point, to: Point, width: f32, colour: Colour) {
        let dots = (from.distance_to(to) / 16.0).ceil().max(1.0);
        for dot in 0..dots as usize {
            let at = |part: f32| from.towards(to, (dot as f32 + part) / dots);
            self.line(at(0.0), at(0.45), width, colour);
        }
    }

    pub fn patch(&mut self, corners: [Point; 4], colour: Colour) {
        self.push(Shape::Patch(Patch { corners, colour: self.tint(colour) }), self.style.layer);
    }

    pub fn image(&mut self, image: super::Image) {
        self.push(Shape::Image(image), self.style.layer);
    }

    /// Writes from `x` along `baseline`.
    pub fn text(&mut self, x: f32, baseline: f32, text: &Rich) {
        if let Some(whole) = &text.cut_from {
            self.overflow(say!("picture-too-long-place", whole));
        }
        let mut origin = point(x, baseline.round());
        for (run, colour) in &text.parts {
            let label =
                Label { origin, size: text.size, colour: self.tint(*colour), run: run.clone() };
            self.push(Shape::Label(label), self.style.layer.max(Layer::Text));
            origin.x += run.width_em * text.size;
        }
    }

    pub fn text_before(&mut self, right: f32, baseline: f32, text: &Rich) {
        self.text(right - text.width(), baseline, text);
    }

    pub fn text_around(&mut self, centre_x: f32, baseline: f32, text: &Rich) {
        self.text(centre_x - text.width() / 2.0, baseline, text);
    }

    pub fn text_at(&mut self, centre: Point, text: &Rich) {
        self.text_around(centre.x, baseline_for(centre.y, text.size), text);
    }

    /// A number that flies out of its operand, and comes to rest in the middle of `place`.
    pub fn derived(&mut self, name: impl Hash, operand: Point, place: Point, text: &Rich) {
        let rect = |centre| Rect::centred(centre, text.width(), text.size);
        let way = Way { origin: Some(rect(operand)), ..Way::default() };
        self.figure(Role::prop(name), rect(place)).by(way).text_at(place, text);
    }

    /// Draws `picture` with its rectangle `from` enlarged to stand at the top of `to`.
    pub fn enlarged(&mut self, picture: Picture, from: Rect, to: Rect) {
        let zoom = (to.width / from.width).min(to.height / from.height);
        let corner = point(to.centre().x - from.width * zoom / 2.0, to.y);
        let moved = |at: Point| corner.moved((at.x - from.x) * zoom, (at.y - from.y) * zoom);
        let items = picture
            .items()
            .map(|item| Item { shape: stage::mapped(&item.shape, moved, zoom), ..item.clone() });
        self.picture.figures[self.figure].items.extend(items);
        let placed = |rect: Rect| {
            let corner = moved(point(rect.x, rect.y));
            Rect::new(corner.x, corner.y, rect.width * zoom, rect.height * zoom)
        };
        picture.targets.into_iter().for_each(|(rect, subject)| self.target(placed(rect), subject));
        picture.things.into_iter().for_each(|(rect, thing)| self.thing(placed(rect), thing));
        self.picture.comparisons.extend(picture.comparisons);
        self.picture.overflows.extend(picture.overflows);
    }

    /// The ids of the other run mean nothing to the laboratory, so it has no targets.
    pub fn target(&mut self, rect: Rect, subject: Subject) {
        if self.style.side == Side::Own {
            self.picture.targets.push((rect, subject));
        }
    }

    /// What has been drawn in `area` that can be pointed at.
    pub fn places_within(&self, area: Rect) -> impl Iterator<Item = (Rect, Subject)> {
        self.picture.targets.iter().copied().filter(move |(rect, _)| rect.overlaps(area))
    }

    pub fn thing(&mut self, rect: Rect, thing: Target) {
        if self.style.side == Side::Own {
            self.picture.things.push((rect, thing));
        }
    }

    pub fn prop(&mut self, rect: Rect, prop: Prop) {
        self.thing(rect, Target::Prop(prop));
    }

    pub fn close_up(&mut self, subject: Rect) {
        self.picture.close_up = Some(subject);
    }

    pub fn routes(&mut self, routes: Routes) {
        self.picture.all_routes.push(Routes { side: self.style.side, ..routes });
    }

    pub fn compares(&mut self, app: AppId, gate: Gate) {
        self.picture.comparisons.push((app, gate));
    }

    pub fn overflow(&mut self, sentence: String) {
        self.picture.overflows.push(sentence);
    }
}

/// The baseline that centres capitals of `size` on `centre_y`.
pub fn baseline_for(centre_y: f32, size: f32) -> f32 {
    centre_y + 0.36 * size
}

//! Containers, reservations and requests: the same marks in a node and in a user's bar.

use super::{
    Colour, ON_FILL, Rect, Subject, Tile,
    icons::{DIAMOND, Sign, badge, diamond, padlock},
    picture::{Entrance, Layer, Pen, baseline_for},
    point,
    rich::{BODY_TEXT, Rich, SMALLEST_TEXT, body},
    view::View,
};
use crate::{
    naming::{container_name, role},
    trace::{AppId, ContainerId, ContainerSpan, Request, ReservationId, UserId},
};

const LABEL_HEIGHT: f32 = 36.0;
const TWO_LINE_HEIGHT: f32 = 84.0;

#[derive(Clone, Copy, PartialEq)]
pub struct Paint {
    pub fill: Colour,
    /// For outlines, and for text on the background.
    pub ink: Colour,
    /// For text on the fill.
    pub lettering: Colour,
    pub is_kept: bool,
}

impl Paint {
    pub fn of_user(view: &View, user: UserId) -> Self {
        let palette = view.palette;
        let (fill, ink) = (palette.user_fill(view.hue(user)), view.ink(user));
        if view.is_user_lit && view.user != Some(user) {
            let (fill, ink) =
                (palette.background.towards(fill, 0.42), palette.background.towards(ink, 0.5));
            return Self { fill, ink, lettering: palette.text, is_kept: false };
        }
        Self { fill, ink, lettering: ON_FILL, is_kept: false }
    }

    pub fn of_container(view: &View, span: &ContainerSpan) -> Self {
        let paint = Self {
            is_kept: view.is_kept(span),
            ..Self::of_user(view, view.app_info(span.app).user)
        };
        if paint.is_kept && view.trace.users.len() == 1 {
            let (fill, ink) = view.palette.attempt(span.attempt);
            return Self { fill, ink, lettering: Colour::CLEAR, ..paint };
        }
        paint
    }

    pub fn tile(self, view: &View, rect: Rect) -> Tile {
        let side = rect.width.min(rect.height);
        Tile {
            rect,
            radius: radius_of(rect),
            fill: self.fill,
            outline: if view.palette.has_outlines && side > 8.0 { self.ink } else { Colour::CLEAR },
            outline_width: if side > 30.0 { 2.0 } else { 1.0 },
            corner_cut: if self.is_kept { (0.42 * side).min(20.0) } else { 0.0 },
            ..Tile::default()
        }
    }
}

pub fn radius_of(rect: Rect) -> f32 {
    (rect.width.min(rect.height) / 6.0).min(7.0)
}

#[derive(Clone, Copy)]
pub enum Place {
    /// It carries its name there. A grant in flight starts from `origin`.
    Node {
        origin: Option<Rect>,
    },
    Bar {
        limit_x: Option<f32>,
    },
}

/// The wider side of a block that the limit line crosses.
fn clear_of(limit_x: Option<f32>, rect: Rect) -> Rect {
    match limit_x.filter(|x| (rect.x + 8.0..rect.right() - 8.0).contains(x)) {
        Some(x) if x >= rect.centre().x - 4.0 => Rect { width: x - 4.0 - rect.x, ..rect },
        Some(x) => Rect::between(x + 4.0, rect.y, rect.right(), rect.bottom()),
        None => rect,
    }
}

pub fn container(pen: &mut Pen, view: &View, id: ContainerId, rect: Rect, place: Place) {
    let (is_named, origin, face) = match place {
        Place::Node { origin } => (true, origin, rect),
        Place::Bar { limit_x } => (false, None, clear_of(limit_x, rect)),
    };
    let span = view.container(id);
    let mut paint = Paint::of_container(view, span);
    let is_am = span.group == 0;
    if is_am && rect.height < LABEL_HEIGHT {
        (paint.fill, paint.lettering) = (view.palette.text, view.palette.background);
    }
    let is_failing = view.is_failing(span);
    if is_failing {
        (paint.fill, paint.lettering) = (view.palette.refusal, Colour::CLEAR);
        let radius = (0.36 * rect.height).clamp(17.0, 30.0);
        let mut pen = pen.group(("failing", id)).on(Layer::Flight);
        pen.fill(
            Rect::centred(rect.centre(), 2.0 * radius + 6.0, 2.0 * radius + 6.0),
            radius + 3.0,
            view.palette.background,
        );
        badge(
            &mut pen,
            Sign::Cross,
            rect.centre(),
            radius,
            view.palette.refusal,
            view.palette.background,
        );
    }
    pen.target(rect, Subject::Container(id));
    let mut pen = pen.group((id, span.life.from_seq, span.node));
    let mut tile = paint.tile(view, rect);
    let mark = view.marks().find(|mark| mark.container == id);
    if let Some(mark) = mark {
        let wait_ms = mark.due_ms.saturating_sub(mark.marked_ms).max(1);
        let left = mark.due_ms.saturating_sub(view.moment.t_ms) as f32 / wait_ms as f32;
        let mut pen = pen.group("mark").on(Layer::Rule);
        let inside = rect.grown(-(rect.height / 4.0).min(8.0));
        pen.fill(Rect { width: inside.width * left, ..inside }, 2.0, tile.fill);
        pen.outline(rect, tile.radius, 3.0, view.palette.refusal);
        let side = rect.width.min(rect.height) - 6.0;
        let slash = Rect::centred(rect.centre(), side, side);
        let (foot, head) = (point(slash.x, slash.bottom()), point(slash.right(), slash.y));
        pen.line(foot, head, 4.0, view.palette.refusal);
        tile.fill = view.palette.background;
    }
    match origin {
        Some(origin) => {
            pen.group("body").entering(Entrance::From(origin)).during(0.45, 0.92).tile(tile)
        }
        None => pen.group("body").entering(Entrance::Solid).tile(tile),
    }
    if mark.is_some() || paint.lettering.is_clear() {
        return;
    }
    let mut pen = pen.group("label").on(Layer::Text);
    if origin.is_some() {
        pen = pen.during(0.86, 1.0);
    }
    let is_labelled = is_named
        && label(
            &mut pen,
            view,
            rect,
            (span.app, span.group, span.task_number),
            view.trace.users.len() == 1,
            paint.lettering,
        );
    if is_am && !is_labelled {
        am_diamond(&mut pen, face, paint.lettering);
    }
}

fn am_diamond(pen: &mut Pen, rect: Rect, colour: Colour) {
    let radius =
        (0.34 * rect.width.min(rect.height)).min(if rect.height > 60.0 { 16.0 } else { 12.0 });
    if radius >= 3.0 {
        diamond(&mut pen.group("diamond"), rect.centre(), radius, colour);
    }
}

/// Writes the longest name that fits, if any does: its role, or else its user's name.
fn label(
    pen: &mut Pen,
    view: &View,
    rect: Rect,
    (app, group, task_number): (AppId, u32, u32),
    is_by_role: bool,
    colour: Colour,
) -> bool {
    let info = view.app_info(app);
    let fit =
        |text: Rich| Some(text.fitted(rect.width - 8.0)).filter(|text| text.cut_from.is_none());
    let centre = rect.centre();
    let role = role(info, group, view.language);
    // Two drivers of one user are told apart by their apps.
    let has_siblings = group == 0 && view.apps_of(info.user).nth(1).is_some();
    let role = if has_siblings && is_by_role { &view.app_name(app) } else { role };
    if rect.height >= TWO_LINE_HEIGHT {
        let first = if is_by_role { role.to_owned() } else { view.user_name(info.user) };
        let second = match (group, is_by_role) {
            (0, true) if role == "AM" => body().bold(DIAMOND, colour),
            (0, _) => body().bold(format!("{DIAMOND} AM"), colour),
            (_, true) => Rich::new(32.0).bold(task_number.to_string(), colour),
            (_, false) => body().plain(role, colour),
        };
        if let (Some(first), Some(second)) = (fit(body().plain(first, colour)), fit(second)) {
            pen.text_around(centre.x, centre.y - 9.0, &first);
            pen.text_around(centre.x, centre.y + 31.0, &second);
            return true;
        }
    }
    let name = match (is_by_role, group) {
        (true, 0) => role.to_owned(),
        (true, _) => container_name(info, group, task_number, view.language),
        (false, _) => view.user_name(info.user),
    };
    let names = match group {
        0 => [Some(format!("{DIAMOND} {name}")), is_by_role.then(|| format!("{DIAMOND} AM"))],
        _ => [Some(name), is_by_role.then(|| task_number.to_string())],
    };
    let text = names.into_iter().flatten().find_map(|name| fit(body().plain(name, colour)));
    let text = text.filter(|_| rect.height >= LABEL_HEIGHT);
    text.inspect(|text| pen.text_around(centre.x, baseline_for(centre.y, text.size), text))
        .is_some()
}

/// Draws a reservation. In a node, `wall_x` is where the node ends and what is missing begins.
pub fn reservation(pen: &mut Pen, view: &View, id: ReservationId, rect: Rect, wall_x: Option<f32>) {
    let user = view.app_info(view.trace.reservations[id.index()].app).user;
    let (paint, ink) = (Paint::of_user(view, user), view.ink(user));
    pen.target(rect, Subject::Reservation(id));
    let mut pen = pen.group(id).on(Layer::Rule).entering(Entrance::Solid);
    let fill = view.palette.background.towards(paint.fill, 0.25);
    pen.tile(Tile {
        rect,
        radius: radius_of(rect),
        fill,
        outline: ink,
        outline_width: 3.0,
        ..Tile::default()
    });
    let wall_x = wall_x.unwrap_or(rect.right()).clamp(rect.x, rect.right());
    let inside = if wall_x - rect.x > 30.0 {
        Rect::between(rect.x, rect.y, wall_x, rect.bottom())
    } else {
        rect
    };
    if wall_x < rect.right() {
        pen.group("wall").line(
            point(wall_x, rect.y + 2.0),
            point(wall_x, rect.bottom() - 2.0),
            1.5,
            view.palette.rule,
        );
    }
    let height = (0.6 * inside.width.min(inside.height)).min(26.0);
    if height >= 8.0 {
        padlock(&mut pen.group("padlock").entering(Entrance::Fade), inside.centre(), height, ink);
    }
    let name = Rich::new(SMALLEST_TEXT).bold(view.user_name(user), ink);
    if rect.height >= LABEL_HEIGHT && name.width() + 10.0 <= rect.right() - inside.right() {
        let baseline = baseline_for(rect.centre().y, name.size);
        pen.group("name").text_around((inside.right() + rect.right()) / 2.0 - 1.0, baseline, &name);
    }
}

pub fn request(
    pen: &mut Pen,
    view: &View,
    app: AppId,
    request: Request,
    rect: Rect,
    limit_x: Option<f32>,
    is_refused_now: bool,
) {
    let ink = view.ink(view.app_info(app).user);
    pen.target(rect, Subject::Request(app));
    let mut pen = pen.group((app, request.group, request.task_number)).entering(Entrance::Linger);
    if is_refused_now {
        pen = pen.entering(Entrance::Shake).during(0.4, 0.65);
    }
    let outline_width = if rect.width > 14.0 { 3.0 } else { 2.0 };
    pen.tile(Tile {
        rect,
        radius: radius_of(rect),
        outline: ink,
        outline_width,
        is_dashed: true,
        ..Tile::default()
    });
    let rect = clear_of(limit_x, rect);
    let is_labelled = rect.height > 1.8 * BODY_TEXT
        && label(&mut pen, view, rect, (app, request.group, request.task_number), true, ink);
    if request.group == 0 && !is_labelled {
        am_diamond(&mut pen, rect, ink);
    }
}

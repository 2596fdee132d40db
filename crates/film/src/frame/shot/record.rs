//! What really runs, and the queue's record of the user: a card, which is torn up.

use yarnscope_core::{
    naming::size,
    scene::Part,
    trace::{Happening, Moment, UserAt, UserId},
    vocabulary::Word,
};

use crate::{
    frame::{
        Point, Rect, Tile,
        part::{bar::Bar, line::Line, nodes, user_rows},
        picture::{Layer, Pen, Role, Routes, Way},
        point,
        rich::{Rich, SMALLEST_TEXT},
        view::View,
    },
    story::Prop,
};

const CARD_SIZE: [f32; 2] = [600.0, 420.0];
const TEETH: usize = 8;

pub fn draw(pen: &mut Pen, view: &View, user: UserId, mut area: Rect) {
    let is_wide = area.width > 0.95 * area.height;
    let mut truth = area.cut_bottom(if is_wide { 0.53 } else { 0.66 } * area.height);
    area.cut_bottom(30.0);
    let scale = (truth.height / CARD_SIZE[1])
        .min(if is_wide { 0.46 * truth.width / CARD_SIZE[0] } else { 1.0 })
        .min(1.0);
    let [width, height] = CARD_SIZE.map(|side| scale * side);
    let place = if is_wide { truth.cut_right(width) } else { truth.cut_bottom(height) };
    _ = if is_wide { truth.cut_right(90.0 * scale * scale) } else { truth.cut_bottom(30.0) };
    let (state, mut routes) = (view.user_at(user), Routes::default());
    if view.has_arrived(user) {
        really(
            &mut pen.group("truth"),
            view,
            user,
            &state,
            truth.at_most_high(330.0 * scale.max(0.8)),
            &mut routes,
        );
        card_place(pen, view, user, &state, Rect::centred(place.centre(), width, height));
    }
    nodes::with_heading(pen, view, area, routes);
}

fn really(
    pen: &mut Pen,
    view: &View,
    user: UserId,
    state: &UserAt,
    mut area: Rect,
    routes: &mut Routes,
) {
    let (palette, colour, height) = (view.palette, view.ink(user), area.height);
    let words = Rich::new(34.0).bold(view.user_name(user), colour);
    let words = words
        .plain(format!(" {}", phrase!(view.language, "user-rows-really-holds")), palette.muted);
    pen.group("words").text(
        area.x,
        area.cut_top(0.14 * height).bottom() - 12.0,
        &words.fitted(area.width),
    );
    let mut row = area.cut_top(0.38 * height);
    let figure = Rich::new((0.32 * height).floor())
        .bold(size(state.held.memory_mb as f64), colour)
        .fitted(area.width);
    pen.group("figure").text(row.x, row.bottom() - 0.1 * height, &figure);
    let least = user_rows::least_mb(view);
    let bar = Bar { least, ..Bar::new(area.cut_top(0.28 * height), view.scale_mb) };
    row.cut_left(0.42 * row.width);
    if row.width > 400.0 {
        let (line, pen) = (Line::of(view, view.open_of(user)), pen.group("line"));
        let (head, _) = line.draw(
            &mut if line.is_empty() { pen.gone() } else { pen },
            view,
            row.inset(0.0, 0.07 * height),
            bar.px_per_unit(),
            None,
        );
        routes.heads.push((view.queue, Some(user), head));
    }
    user_rows::length(pen, view, bar, user, state);
    if view.shows(Part::LimitLine) {
        let limit_mb = state.limit.limit.memory_mb as f64;
        let limit = Rich::new(34.0)
            .bold(format!("{} {}", Word::Limit.text(view.language), size(limit_mb)), palette.limit);
        pen.group("limit").text(
            (bar.x(limit_mb) - limit.width()).max(area.x),
            bar.rect.bottom() + 54.0,
            &limit,
        );
    }
}

fn card_place(pen: &mut Pen, view: &View, user: UserId, state: &UserAt, rect: Rect) {
    let past = &view.trace.entries[..view.moment.seq as usize];
    let is_deletion = |what| what == Happening::RecordDeleted(view.queue, user);
    let deletions = past.iter().filter(|entry| is_deletion(entry.what)).count();
    pen.prop(rect, Prop::Record);
    if state.has_record {
        let origin = Some(Rect { x: rect.x + 60.0, ..rect }).filter(|_| deletions > 0);
        for side in [-1.0, 1.0] {
            let way = Way { origin, ..Way::default() };
            half(
                &mut pen.figure(Role::prop(("record", deletions, side > 0.0)), rect).by(way),
                view,
                user,
                state,
                rect,
                side,
            );
        }
        return;
    }
    let outline = view.palette.rule;
    pen.group("no record").on(Layer::Tray).tile(Tile {
        rect,
        radius: 8.0,
        outline,
        outline_width: 3.0,
        is_dashed: true,
        ..Tile::default()
    });
    if let Some(seq) =
        past.iter().rposition(|entry| is_deletion(entry.what)).filter(|_| view.is_news)
    {
        let last = view.trace.user_in(
            view.queue,
            user,
            view.partition,
            Moment { t_ms: past[seq].t_ms, seq: seq as u32 },
        );
        for side in [-1.0, 1.0] {
            let fallen = Rect {
                x: rect.x + side * 0.12 * rect.width,
                y: rect.y + (0.07 + 0.05 * side) * rect.height,
                ..rect
            };
            let own = pen.figure(Role::prop(("record", deletions - 1, side > 0.0)), fallen);
            half(&mut own.during(0.3, 1.0).gone(), view, user, &last, fallen, side);
        }
    }
}

/// The card's left half or, where `side` is 1, its right. The two meet along a tear.
fn half(pen: &mut Pen, view: &View, user: UserId, state: &UserAt, rect: Rect, side: f32) {
    let (palette, language, scale) = (view.palette, view.language, rect.height / CARD_SIZE[1]);
    let edge_x = rect.centre().x + side * rect.width / 2.0;
    let tooth = |at: usize| {
        let x = rect.x + rect.width * (0.55 + if at.is_multiple_of(2) { 0.022 } else { -0.022 });
        point(x, rect.y + rect.height * at as f32 / TEETH as f32)
    };
    let tear: Vec<Point> = (0..=TEETH).map(tooth).collect();
    for (index, [top, foot]) in tear.array_windows().enumerate() {
        pen.group(("paper", index))
            .patch([point(edge_x, top.y), *top, *foot, point(edge_x, foot.y)], palette.wash);
    }
    let is_doomed = state.attempts == 0;
    let border = [tear[0], point(edge_x, rect.y), point(edge_x, rect.bottom()), tear[TEETH]];
    pen.group("border").on(Layer::Rule).path(
        &border,
        5.0,
        if is_doomed { palette.refusal } else { palette.operand },
    );
    let text = |size: f32| Rich::new((size * scale).max(SMALLEST_TEXT).floor());
    let (x, y) = (edge_x - side * 36.0 * scale, |down: f32| rect.y + down * scale);
    let believed = size(state.believed.memory_mb as f64);
    if side < 0.0 {
        let room = 0.5 * rect.width;
        pen.group("kind").text(
            x,
            y(62.0),
            &text(30.0).plain(phrase!(language, "record-card"), palette.muted),
        );
        pen.group("name").text(
            x,
            y(140.0),
            &text(64.0).bold(view.user_name(user), view.ink(user)).fitted(room),
        );
        pen.group("attempts").text(
            x,
            y(256.0),
            &text(42.0).plain(phrase!(language, "record-attempts"), palette.operand),
        );
        pen.group("holds").text(
            x,
            y(364.0),
            &text(42.0).plain(phrase!(language, "record-holds"), palette.operand),
        );
    } else {
        let colour = |is_wrong| if is_wrong { palette.refusal } else { palette.text };
        pen.group("attempts").text_before(
            x,
            y(260.0),
            &text(76.0).bold(state.attempts.to_string(), colour(is_doomed)),
        );
        let believed = text(76.0)
            .bold(believed, colour(state.believed.memory_mb < 0))
            .fitted(0.5 * rect.width);
        pen.group("holds").text_before(x, y(368.0), &believed);
    }
}

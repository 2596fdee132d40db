//! Three or more users, a row each, with names and weights in a gutter.

use super::{
    Anchors, Axis,
    bar::{self, Bar},
    note,
};
use crate::{
    frame::{
        Rect,
        block::Paint,
        layout::{COMPACT_HEADER_HEIGHT, GUTTER, Layout},
        picture::{Layer, Pen, baseline_for},
        rich::{BODY_TEXT, body, short_name},
        shelf::Shelf,
        view::View,
    },
    naming::decimal,
};

pub fn draw(pen: &mut Pen, view: &View, layout: &Layout, axis: Axis, anchors: &mut Anchors) {
    let (palette, language, area) = (view.palette, view.language, layout.users);
    let present =
        || view.listed_users.iter().copied().zip(0..).filter(|(user, _)| view.has_arrived(*user));
    if present().next().is_none() {
        return;
    }
    let has_weights = view.listed_users.iter().any(|user| view.user_at(*user).limit.weight != 1.0);
    let unit = view.unit.name();
    let weights = if has_weights { language.pick("× weight; ", "× 权重；") } else { "" };
    let legend = tr!(language, "  {weights}memory in {unit}", "  {weights}内存单位 {unit}");
    let header =
        body().bold(language.pick("Users", "用户"), palette.text).plain(legend, palette.muted);
    pen.group("header").text(area.x, area.y + 24.0, &header);

    let height = (0.72 * layout.user_pitch).floor();
    let track = |row: u32| {
        axis.track(area.y + COMPACT_HEADER_HEIGHT + row as f32 * layout.user_pitch + 4.0, height)
    };
    for (user, row) in present() {
        let mut pen = pen.group(user);
        let bar = bar::draw(&mut pen, view, user, axis, track(row), anchors);
        gutter(&mut pen, view, &bar, area.x, has_weights);
        labels(&mut pen, view, &bar, axis);
    }
    if !view.unlisted_users.is_empty() {
        let (count, track) = (view.unlisted_users.len(), track(view.listed_users.len() as u32));
        let held_mb =
            view.unlisted_users.iter().map(|user| view.user_at(*user).held.memory_mb).sum();
        let mut pen = pen.group("others");
        let name = body()
            .plain(tr!(language, "{count} others", "其余 {count} 人"), palette.muted)
            .fitted(GUTTER - 12.0);
        pen.text(area.x, baseline_for(track.centre().y, BODY_TEXT), &name);
        pen.fill(Rect { width: axis.x(held_mb) - track.x, ..track }, 6.0, palette.rule);
    }
}

fn gutter(pen: &mut Pen, view: &View, bar: &Bar, left: f32, has_weights: bool) {
    let baseline = baseline_for(bar.track.centre().y, BODY_TEXT);
    let is_in_focus = view.user == Some(bar.user);
    let mut room = GUTTER - 18.0;
    if has_weights {
        let weight = format!("×{}", decimal(bar.state.limit.weight.into(), 2));
        let text = body().with(&weight, is_in_focus, view.palette.operand).fitted(84.0);
        pen.group("weight").text_before(left + room, baseline, &text);
        room -= text.width() + 10.0;
    }
    let name = short_name(&view.trace.users[bar.user.index()], room / BODY_TEXT);
    pen.group("name").text(left, baseline, &body().with(&name, is_in_focus, view.ink(bar.user)));
}

fn labels(pen: &mut Pen, view: &View, bar: &Bar, axis: Axis) {
    let (palette, track) = (view.palette, bar.track);
    let baseline = baseline_for(track.centre().y, BODY_TEXT);
    let mut shelf = Shelf::new(bar.end_x + 12.0..track.right());
    if let Some(x) = bar.limit_x {
        let room_left = Rect::between(bar.used_x, track.y, x, track.bottom());
        pen.group("room left").on(Layer::Tray).fill(room_left, 4.0, palette.wash);
        let is_binding = bar.request.is_some();
        bar::limit_line(pen, view, x, track.y - 5.0..track.bottom() + 5.0, is_binding);
        shelf.take(x - 3.0..x + 3.0);
        let text = body().with(&bar.limit_words(view, axis), is_binding, palette.limit);
        if let Some(left) = shelf.beside(x, text.width()) {
            pen.group("limit").text(left, baseline, &text);
        }
    }
    if bar.has_other_books(view) {
        let believed = view.figure(bar.state.believed);
        let text = body().plain(
            tr!(view.language, "{believed} on the books", "账上 {believed}"),
            palette.refusal,
        );
        if let Some(left) = shelf.near(bar.end_x, text.width(), f32::MAX) {
            pen.group("books").text(left, baseline, &text);
        }
    }
    note::draw(pen, view, bar, &mut shelf, track.centre().y, false);

    let paint = Paint::of_user(view, bar.user);
    let used = body().bold(view.figure(bar.state.held), paint.lettering);
    let clear_width = bar.used_x.min(bar.limit_x.unwrap_or(f32::MAX)) - track.x;
    if bar.is_banded && used.width() + 28.0 <= clear_width {
        pen.group("used").text(track.x + 12.0, baseline, &used);
    }
}

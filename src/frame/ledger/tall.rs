//! One or two users, each on a tall bar with labels above and below.

use super::{
    Anchors, Axis,
    bar::{self, Bar},
    note,
};
use crate::{
    frame::{
        Rect, heartbeat,
        layout::Layout,
        picture::{Layer, Pen},
        point,
        rich::{Rich, body},
        shelf::Shelf,
        view::View,
    },
    naming::{Unit, decimal},
    trace::UserId,
};

/// From a bar's top to the baseline above it, and from its foot to the baseline below.
pub const ABOVE: f32 = 20.0;
pub const BELOW: f32 = 46.0;

pub fn draw(pen: &mut Pen, view: &View, layout: &Layout, axis: Axis, anchors: &mut Anchors) {
    for (user, row) in view.listed_users.iter().copied().zip(0..) {
        if view.has_arrived(user) || (view.is_user_lit && view.user == Some(user)) {
            let mut pen = pen.group(user);
            let bar = draw_bar(&mut pen, view, user, axis, track(layout, axis, row), anchors);
            let is_said = heartbeat::drops_a_line(view, layout) && anchors.granted.is_none();
            labels(&mut pen, view, &bar, axis, is_said, layout.user_pitch > 180.0);
        }
    }
}

pub fn track(layout: &Layout, axis: Axis, row: u32) -> Rect {
    let height = match layout.user_pitch {
        200.0.. => 104.0,
        180.0.. => 62.0,
        _ => 76.0,
    };
    axis.track(layout.users.y + row as f32 * layout.user_pitch + 46.0, height)
}

pub fn draw_bar(
    pen: &mut Pen,
    view: &View,
    user: UserId,
    axis: Axis,
    track: Rect,
    anchors: &mut Anchors,
) -> Bar {
    pen.group("track").on(Layer::Tray).fill(track, 7.0, view.palette.tray);
    bar::draw(pen, view, user, axis, track, anchors)
}

/// Without `has_room_below`, all labels share the line above the bar.
fn labels(pen: &mut Pen, view: &View, bar: &Bar, axis: Axis, is_said: bool, has_room_below: bool) {
    let (palette, track) = (view.palette, bar.track);
    let (upper_baseline, lower_baseline) = (track.y - ABOVE, track.bottom() + BELOW);
    let mut above = Shelf::new(track.x..track.right());
    let mut name = Rich::new(32.0).bold(view.user_name(bar.user), view.ink(bar.user));
    if bar.state.limit.weight != 1.0 {
        name =
            name.plain(format!(" ×{}", decimal(bar.state.limit.weight.into(), 2)), palette.operand);
    }
    pen.group("name").text(track.x, upper_baseline, &name);
    above.take(track.x..track.x + name.width());

    let mut below = Shelf::new(track.x..track.right());
    if let Some(text) = in_use(view, bar) {
        let mut pen = pen.group("used");
        if has_room_below {
            let (top, foot) = (track.bottom() + 8.0, lower_baseline + 2.0);
            pen.group("tick").line(
                point(bar.used_x, top),
                point(bar.used_x, foot),
                3.0,
                view.ink(bar.user),
            );
            below.take(bar.used_x..bar.used_x);
            if let Some(left) = below.beside(bar.used_x, text.width()) {
                pen.text(left, lower_baseline, &text);
            }
        } else if let Some(left) = above.near(track.right(), text.width(), f32::MAX) {
            pen.text(left, upper_baseline, &text);
        }
    }

    let mut inside = Shelf::new(bar.end_x + 14.0..track.right() - 14.0);
    if let Some(x) = bar.limit_x {
        // The line stops short where it would run into a label.
        let top = if above.is_free(x - 4.0, 4.0) { track.y - 48.0 } else { track.y - 8.0 };
        bar::limit_line(pen, view, x, top..track.bottom() + 10.0, bar.request.is_some());
        above.take(x - 3.0..x + 3.0);
        inside.take(x - 3.0..x + 3.0);
        let text = Rich::new(30.0).bold(bar.limit_words(view, axis), palette.limit);
        if let Some(left) = above.beside(x, text.width()) {
            pen.group("limit").text(left, upper_baseline, &text);
        }
    }
    if let Some(span) =
        bar.overshoot.as_ref().filter(|span| has_room_below && span.end - span.start > 10.0)
    {
        let text = body().bold(view.language.pick("overshoot", "超出"), palette.refusal);
        if let Some(left) = below.near(span.end - 16.0 - text.width(), text.width(), 10.0) {
            pen.group("overshoot label").text(left, lower_baseline, &text);
        }
    }
    if !note::draw(pen, view, bar, &mut inside, track.centre().y, is_said) {
        let (shelf, baseline) = if has_room_below {
            (&mut below, lower_baseline)
        } else {
            (&mut above, upper_baseline)
        };
        note::draw(pen, view, bar, shelf, baseline - 10.0, is_said);
    }
}

fn in_use(view: &View, bar: &Bar) -> Option<Rich> {
    let (language, held) = (view.language, bar.state.held);
    let used =
        if view.unit == Unit::Mb { view.figure(held) } else { view.unit.size(held.memory_mb) };
    let mut text =
        Rich::new(30.0).bold(tr!(language, "{used} in use", "已用 {used}"), view.ink(bar.user));
    if bar.has_other_books(view) {
        let believed = view.figure(bar.state.believed);
        text = text.plain(
            tr!(language, ", {believed} on the books", "，账上 {believed}"),
            view.palette.refusal,
        );
    }
    (held.memory_mb > 0).then_some(text)
}

//! One user's two figures: what is really running, above what the queue believes.

use super::{
    Anchors, Axis, bar,
    tall::{self, ABOVE, BELOW},
};
use crate::{
    frame::{
        Rect, Subject, Tile,
        block::Paint,
        layout::Layout,
        picture::{Layer, Pen, baseline_for},
        rich::{Rich, body},
        shelf::Shelf,
        view::View,
    },
    scene::Part,
    trace::Happening,
};

/// From the first failure on, or earlier where the story points at them.
pub fn are_open(view: &View) -> bool {
    let mut so_far = view.trace.entries[..view.moment.seq as usize].iter();
    let has_failed =
        so_far.any(|entry| matches!(entry.what, Happening::FailAm(_) | Happening::AttemptStart(_)));
    view.shows(Part::Believed)
        && view.user.is_some()
        && (has_failed || view.direction.focus.part == Some(Part::Believed))
}

pub fn draw(pen: &mut Pen, view: &View, layout: &Layout, axis: Axis, anchors: &mut Anchors) {
    let Some(user) = view.user else { return };
    let (palette, language) = (view.palette, view.language);
    let mut pen = pen.group(user);
    let bar = tall::draw_bar(&mut pen, view, user, axis, tall::track(layout, axis, 0), anchors);
    let (state, real) = (&bar.state, bar.track);
    let heading = |words: &str, size_mb, colour| {
        Rich::new(30.0)
            .bold(words, palette.text)
            .bold(format!("  {}", view.unit.size(size_mb)), colour)
    };
    let colour = if bar.has_other_books(view) { palette.refusal } else { view.ink(user) };
    let running =
        heading(language.pick("What is really running", "实际占用"), state.held.memory_mb, colour);
    pen.group("running").text(real.x, real.y - ABOVE, &running);

    let track = axis.track(layout.queues.bottom() - real.height, real.height);
    let mut believed = heading(
        language.pick("What the queue believes", "队列的账本"),
        state.believed.memory_mb,
        view.ink(user),
    );
    if !state.has_record {
        believed.parts.truncate(1);
    }
    pen.group("believed").text(track.x, track.y - ABOVE, &believed);
    pen.target(track, Subject::User(view.queue, user));
    let (fill, outline) = if state.has_record {
        (palette.tray, palette.tray)
    } else {
        (palette.background, palette.refusal)
    };
    let tray = Tile {
        rect: track,
        radius: 7.0,
        fill,
        outline,
        outline_width: 3.0,
        is_dashed: !state.has_record,
        ..Tile::default()
    };
    pen.group("believed track").on(Layer::Tray).tile(tray);
    let believed_x = axis.x(state.believed.memory_mb);
    pen.group("believed bar")
        .tile(Paint::of_user(view, user).tile(view, Rect { width: believed_x - track.x, ..track }));

    let mut inside = Shelf::new(believed_x + 20.0..track.right() - 14.0);
    if let Some(x) = bar.limit_x {
        bar::limit_line(&mut pen, view, x, real.y - 6.0..real.bottom() + BELOW + 4.0, true);
        bar::limit_line(
            &mut pen.group("on the books"),
            view,
            x,
            track.y - 6.0..track.bottom() + 6.0,
            true,
        );
        inside.take(x - 8.0..x + 8.0);
        let mut below = Shelf::new(real.x..real.right());
        below.take(x - 3.0..x + 3.0);
        let limit = Rich::new(30.0).bold(bar.limit_words(view, axis), palette.limit);
        if let Some(left) = below.near(x - 17.0 - limit.width(), limit.width(), f32::MAX) {
            pen.group("limit").text(left, real.bottom() + BELOW, &limit);
        }
        let excess = view.unit.size(state.held.memory_mb - state.limit.limit.memory_mb);
        let text =
            body().bold(tr!(language, "overshoot {excess}", "超出 {excess}"), palette.refusal);
        if bar.overshoot.as_ref().is_some_and(|span| span.end - span.start > 10.0)
            && let Some(left) = below.near(bar.used_x - text.width(), text.width(), f32::MAX)
        {
            pen.group("overshoot label").text(left, real.bottom() + BELOW, &text);
        }
    }

    let name = view.user_name(user);
    let forgotten = view.unit.size(state.held.memory_mb - state.believed.memory_mb);
    let remark = match (state.has_record, state.believed.memory_mb) {
        (false, _) => body()
            .bold(tr!(language, "no record of {name}", "{name} 的记录已删除"), palette.refusal),
        (_, ..0) => body().bold(language.pick("below zero", "已经是负数"), palette.refusal),
        _ if bar.has_other_books(view) => {
            body().plain(tr!(language, "{forgotten} forgotten", "漏记 {forgotten}"), palette.muted)
        }
        _ => return,
    };
    if let Some(left) =
        inside.near(bar.limit_x.unwrap_or(believed_x) + 26.0, remark.width(), f32::MAX)
    {
        pen.group("remark").text(left, baseline_for(track.centre().y, remark.size), &remark);
    }
}

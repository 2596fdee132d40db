//! One user's line, large, with what its requests are for or what the queue has for them.

use yarnscope_core::{naming::decimal, vocabulary::Word};

use super::scheduler;
use crate::{
    frame::{
        Rect,
        part::{block::Block, line::Line, nodes, queue_rows::configured},
        picture::{Entrance, Pen, Role, Routes},
        point,
        rich::{Rich, first_fitting},
        view::View,
    },
    story::Prop,
};

const HEIGHT: f32 = 440.0;

pub fn draw(pen: &mut Pen, view: &View, mut area: Rect) {
    let mut under = area.cut_bottom(HEIGHT);
    area.cut_bottom(30.0);
    nodes::with_heading(pen, view, area, Routes::default());
    let Some(user) = view.user else { return };
    let above = under.cut_top(if view.lit_queue.is_some() { 250.0 } else { 110.0 });
    let (lane, line) = (under.cut_top(170.0), Line::of(view, view.open_of(user)));
    let mut pen = pen.group(("lane", Some((view.queue, user))));
    scheduler::label(
        &mut pen.group("name"),
        view,
        (view.queue, user),
        Rect { width: 0.6 * lane.width, ..lane },
        38.0,
    );
    let (_, places) = line.draw(&mut pen, view, lane, 0.325 * lane.width / line.largest_mb(), None);
    match places.first() {
        Some((block, head)) if view.lit_queue.is_some() => {
            guarantee(&mut pen, view, above, *head, block.size_mb)
        }
        _ => introduce(&mut pen.group("roles"), view, lane, &places),
    }
}

/// The queue's guarantee, over the head of the line and to its scale.
fn guarantee(pen: &mut Pen, view: &View, area: Rect, head: Rect, head_mb: i64) {
    let (guarantee_mb, colour) =
        (view.rules(view.queue).guarantee.memory_mb, view.queue_ink(view.queue));
    let width = head.width * guarantee_mb as f32 / head_mb.max(1) as f32;
    if width > area.width {
        return;
    }
    let rect = Rect::new(head.right() - width, area.bottom() - 190.0, width, 130.0);
    pen.prop(rect, Prop::Guarantee);
    let mut own = pen.figure(Role::Queue(view.queue), rect);
    own.group("box").outline(rect, 12.0, 5.0, colour);
    let figure =
        Rich::new(48.0).bold(decimal(guarantee_mb as f64 / 1024.0, 1) + " GB", view.palette.text);
    first_fitting([figure], width - 20.0)
        .iter()
        .for_each(|figure| own.group("size").text_at(rect.centre(), figure));
    let words =
        format!("  {} {}", Word::Capacity.text(view.language), configured(view, view.queue));
    let name =
        Rich::new(34.0).bold(view.queue_name(view.queue), colour).plain(words, view.palette.muted);
    own.group("name").text_before(rect.right(), rect.y - 16.0, &name);
}

/// Says under the line what its requests are for.
fn introduce(pen: &mut Pen, view: &View, lane: Rect, places: &[(Block, Rect)]) {
    let (palette, language) = (view.palette, view.language);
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
        let Some(span) = theirs.map(|place| place.1).reduce(Rect::union) else { continue };
        let from = 0.4 + 0.3 * turn as f32;
        let (mut pen, y) = (
            pen.group(name).entering(Entrance::Draw).during(from, from + 0.3),
            lane.bottom() + 30.0,
        );
        let brace = [(span.x, y - 12.0), (span.x, y), (span.right(), y), (span.right(), y - 12.0)];
        pen.path(&brace.map(|(x, y)| point(x, y)), 3.0, palette.muted);
        let words = [
            (Rich::new(44.0).bold(name, palette.text), 56.0),
            (Rich::new(34.0).plain(duty, palette.muted), 104.0),
        ];
        for (words, down) in words
            .into_iter()
            .filter_map(|(words, down)| Some((first_fitting([words], span.width)?, down)))
        {
            pen.text_around(span.centre().x, y + down, &words);
        }
    }
}

//! Marked containers, their countdown, and what has been taken back so far.

use super::{BOTTOM, LEFT, RIGHT, TOP, heading};
use crate::{
    frame::{
        Rect,
        layout::PANEL,
        picture::{Layer, Pen},
        point,
        rich::{Rich, body, em},
        view::View,
    },
    naming::decimal,
    trace::{Ending, Happening, UserId},
};

const MOST_BATCHES: usize = 3;
const BATCH_HEIGHT: f32 = 132.0;

/// One user's containers that were marked in one round.
struct Batch {
    user: UserId,
    marked_ms: u64,
    due_ms: u64,
    count: usize,
    size_mb: i64,
}

fn seconds(span_ms: u64) -> String {
    decimal(span_ms as f64 / 1000.0, 1)
}

pub fn draw(pen: &mut Pen, view: &View) {
    let (palette, language) = (view.palette, view.language);
    let aside = match &view.trace.preemption {
        None => tr!(language, "off", "未开启"),
        Some(settings) => {
            let (interval, wait) = (
                seconds(settings.monitoring_interval_ms),
                seconds(settings.max_wait_before_kill_ms),
            );
            tr!(
                language,
                "checks every {interval} s; waits {wait} s",
                "每 {interval} 秒检查一次；标记后等 {wait} 秒"
            )
        }
    };
    heading(pen, view, language.pick("Preemption", "资源抢占").into(), aside);

    let batches = batches(view);
    for (batch, row) in batches.iter().take(MOST_BATCHES).zip(0..) {
        let card = Rect::new(
            PANEL.x,
            TOP + 10.0 + row as f32 * (BATCH_HEIGHT + 12.0),
            PANEL.width,
            BATCH_HEIGHT,
        );
        countdown(&mut pen.group((batch.user, batch.marked_ms)), view, batch, card);
    }
    if batches.is_empty() {
        let words = match view.trace.preemption {
            None => language.pick("Nothing is ever taken back", "已分配的资源不会被收回"),
            Some(_) => language.pick("No container is marked", "没有 container 被标记"),
        };
        pen.group("idle").text_around(
            PANEL.centre().x,
            TOP + 220.0,
            &Rich::new(38.0).plain(words, palette.muted),
        );
    }

    let taken =
        view.trace.entries[..view.moment.seq as usize].iter().filter_map(|entry| {
            match entry.what {
                Happening::Release(container, Ending::Preempted) => {
                    Some(view.container(container).size.memory_mb)
                }
                _ => None,
            }
        });
    let taken = em(view.unit.size(taken.sum()));
    let words = tr!(language, "taken back so far: {taken}", "累计收回：{taken}");
    pen.group("taken").text(
        LEFT,
        BOTTOM - 22.0,
        &Rich::new(32.0).marked(words, palette.muted, palette.text),
    );
}

fn batches(view: &View) -> Vec<Batch> {
    let mut batches: Vec<Batch> = Vec::new();
    for mark in view.marks() {
        let span = view.container(mark.container);
        let user = view.app_info(span.app).user;
        match batches
            .iter_mut()
            .find(|batch| batch.user == user && batch.marked_ms == mark.marked_ms)
        {
            Some(batch) => {
                (batch.count, batch.size_mb) =
                    (batch.count + 1, batch.size_mb + span.size.memory_mb)
            }
            None => batches.push(Batch {
                user,
                marked_ms: mark.marked_ms,
                due_ms: mark.due_ms,
                count: 1,
                size_mb: span.size.memory_mb,
            }),
        }
    }
    batches
}

fn countdown(pen: &mut Pen, view: &View, batch: &Batch, card: Rect) {
    let (palette, language) = (view.palette, view.language);
    pen.group("card").on(Layer::Tray).fill(card, 14.0, palette.tray);
    let icon = Rect::new(LEFT, card.y + 26.0, 52.0, 38.0);
    pen.outline(icon, 6.0, 3.5, palette.refusal);
    pen.line(
        point(icon.x + 5.0, icon.bottom() - 5.0),
        point(icon.right() - 5.0, icon.y + 5.0),
        3.5,
        palette.refusal,
    );

    let left_ms = batch.due_ms.saturating_sub(view.moment.t_ms);
    let left = left_ms.div_ceil(1000);
    let timer = Rich::new(48.0).bold(tr!(language, "{left} s", "{left} 秒"), palette.refusal);
    pen.group("timer").text_before(RIGHT, card.y + 62.0, &timer);
    let (count, size) = (batch.count, view.unit.size(batch.size_mb));
    let words = tr!(language, ": {count} marked, {size}", "：标记 {count} 个，共 {size}");
    let text = Rich::new(32.0)
        .bold(view.user_name(batch.user), view.ink(batch.user))
        .plain(words, palette.text);
    pen.group("words").text(
        icon.right() + 18.0,
        card.y + 57.0,
        &text.fitted(RIGHT - timer.width() - icon.right() - 36.0),
    );

    let track = Rect::between(LEFT, card.y + 88.0, RIGHT, card.y + 108.0);
    let fraction = left_ms as f32 / batch.due_ms.saturating_sub(batch.marked_ms).max(1) as f32;
    pen.fill(track, 6.0, palette.free);
    pen.fill(Rect { width: track.width * fraction, ..track }, 6.0, palette.refusal);
}

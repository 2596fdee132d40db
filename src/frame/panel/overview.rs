//! Many queues at once: a bar each, against its guarantee.

use super::{BOTTOM, LEFT, RIGHT, TOP, heading};
use crate::{
    frame::{
        Rect, Subject,
        picture::{Layer, Pen},
        point,
        rich::body,
        shelf::Shelf,
        view::{View, lineage},
    },
    trace::{QueueId, UserId},
};

const MOST_QUEUES: usize = 140;
/// The top of the scale, in guarantees.
const SCALE: f32 = 3.0;

pub fn draw(pen: &mut Pen, view: &View) {
    let (palette, language, queues) = (view.palette, view.language, &view.trace.queues);
    let busy = (0..queues.len() as u32)
        .map(QueueId)
        .filter(|queue| !queues[queue.index()].apps.is_empty());
    let busy: Vec<QueueId> = busy.take(MOST_QUEUES).collect();
    let count = busy.len();
    heading(
        pen,
        view,
        tr!(language, "{count} queues", "{count} 个队列"),
        tr!(language, "use against each one’s guarantee", "各自的用量与保证容量之比"),
    );

    let plot = Rect::between(LEFT + 56.0, TOP + 30.0, RIGHT, BOTTOM - 56.0);
    let y = |guarantees: f32| plot.bottom() - plot.height * guarantees.min(SCALE) / SCALE;
    for times in 0..=SCALE as u32 {
        let (level, colour) =
            (y(times as f32), if times == 1 { palette.text } else { palette.muted });
        let mut pen = pen.group(("level", times));
        pen.text_before(
            plot.x - 14.0,
            level + 10.0,
            &body().with(&format!("{times}×"), times == 1, colour),
        );
        let (width, colour, layer) = if times == 1 {
            (3.0, palette.text, Layer::Rule)
        } else {
            (1.5, palette.free, Layer::Tray)
        };
        pen.group("rule").on(layer).line(
            point(plot.x, level),
            point(plot.right(), level),
            width,
            colour,
        );
    }

    let pitch = plot.width / count as f32;
    let mut names = Shelf::new(plot.x..plot.right());
    let mut last_branch = None;
    for (queue, column) in busy.into_iter().zip(0..) {
        let state = view.trace.queue_at(queue, view.moment);
        let left = plot.x + column as f32 * pitch;
        let top = y(state.used.memory_mb as f32 / state.guarantee.memory_mb.max(1) as f32);
        let colour = if queue == view.queue { palette.user_fill(UserId(0)) } else { palette.rule };
        pen.target(Rect { x: left, width: pitch, ..plot }, Subject::Queue(queue));
        pen.group(queue).fill(
            Rect::between(left, top, left + 0.76 * pitch, plot.bottom()),
            2.0,
            colour,
        );

        let branch = lineage(view.trace, queue)
            .filter(|queue| queues[queue.index()].parent.is_some())
            .last();
        if let Some(branch) = branch.filter(|_| branch != last_branch) {
            let name = body().plain(view.queue_name(branch), palette.muted);
            if let Some(x) = names.near(left, name.width(), 1.0) {
                pen.group(("name", branch)).text(x, plot.bottom() + 38.0, &name);
            }
        }
        last_branch = branch;
    }
}

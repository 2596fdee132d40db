//! The ledger: each user against the limit, and each queue against its guarantee and maximum.

mod bar;
mod books;
mod compact;
mod note;
mod queues;
mod tall;

use super::{
    Rect,
    layout::{GUTTER, Layout, LedgerStyle, NodeStyle},
    picture::Pen,
    view::View,
};
use crate::scene::Part;

pub use note::reasons;

/// Places in the ledger that other parts of the stage point at or fly from.
#[derive(Clone, Copy, Default)]
pub struct Anchors {
    /// The container just granted, in its user's bar.
    pub granted: Option<Rect>,
    /// What the heartbeat granted, reserved or refused.
    pub considered: Option<Rect>,
    /// The end of the bar, and the limit line, of the user in focus.
    pub used: Option<Rect>,
    pub limit: Option<Rect>,
}

/// The one scale that all bars share.
#[derive(Clone, Copy)]
struct Axis {
    left: f32,
    right: f32,
    end_mb: i64,
}

impl Axis {
    /// The whole cluster, halved while the queue in focus would be lost in it.
    fn of(view: &View, layout: &Layout) -> Self {
        let queue = view.queue_at();
        let mut end_mb = view.trace.cluster.memory_mb.max(1);
        let needed_mb = match layout.nodes {
            NodeStyle::SideBySide => end_mb,
            NodeStyle::Rows => queue.maximum.memory_mb.max(queue.used.memory_mb) * 2,
            NodeStyle::Tiles => {
                let reach =
                    f64::from(queue.user_limit_factor).max(2.0) * queue.guarantee.memory_mb as f64;
                (reach as i64).min(queue.maximum.memory_mb).max(queue.used.memory_mb) * 9 / 8
            }
        };
        while end_mb / 2 >= needed_mb.max(8 * view.trace.minimum_allocation.memory_mb).max(1) {
            end_mb /= 2;
        }
        let gutter = if layout.ledger == LedgerStyle::Compact { GUTTER } else { 0.0 };
        Self { left: layout.users.x + gutter, right: layout.users.right(), end_mb }
    }

    fn width_of(self, size_mb: i64) -> f32 {
        (self.right - self.left) * size_mb as f32 / self.end_mb as f32
    }

    fn x(self, size_mb: i64) -> f32 {
        self.left + self.width_of(size_mb.clamp(0, self.end_mb))
    }

    fn track(self, top: f32, height: f32) -> Rect {
        Rect::between(self.left, top, self.right, top + height)
    }
}

pub fn draw(pen: &mut Pen, view: &View, layout: &Layout) -> Anchors {
    let axis = Axis::of(view, layout);
    let mut anchors = Anchors::default();
    let mut has_queues = view.shows(Part::Queues);
    if view.shows(Part::Users) {
        let lit = [Part::Users, Part::LimitLine, Part::Believed, Part::Attempts];
        let mut pen = pen.group(("users", view.queue)).dimmed_into(view.dimming(&lit));
        match layout.ledger {
            LedgerStyle::Compact => compact::draw(&mut pen, view, layout, axis, &mut anchors),
            LedgerStyle::Books if books::are_open(view) => {
                books::draw(&mut pen, view, layout, axis, &mut anchors);
                has_queues = false;
            }
            LedgerStyle::Tall | LedgerStyle::Books => {
                tall::draw(&mut pen, view, layout, axis, &mut anchors)
            }
        }
    }
    if has_queues {
        queues::draw(
            &mut pen.group("queues").dimmed_into(view.dimming(&[Part::Queues])),
            view,
            layout,
            axis,
        );
    }
    anchors
}

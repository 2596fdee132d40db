//! Formulas as geometry: a length is cut, slid to a cell's edge and stretched, and becomes a limit.

mod am_limits;
mod board;
mod both;
mod bounds;
mod four_steps;
mod from_capacity;

use yarnscope_core::scene::Framing;

use crate::frame::{Rect, picture::Pen, view::View};

pub fn draw(pen: &mut Pen, view: &View, area: Rect) {
    let pen = &mut pen.group("formula");
    match (view.framing, view.user) {
        (Framing::QueueAmLimit, _) => am_limits::of_queue(pen, view, area),
        (Framing::UserAmLimit, Some(user)) => am_limits::of_user(pen, view, user, area),
        (Framing::BothFormulas, Some(user)) => both::draw(pen, view, user, area),
        (_, Some(user)) if view.direction.is_short_formula() => {
            from_capacity::draw(pen, view, user, area)
        }
        (_, Some(user)) => four_steps::draw(pen, view, user, area),
        // Where nobody ever submits there is no user to have a limit, only the queue's share.
        (_, None) => super::cluster::of_queues(pen, view, area),
    }
}

//! Which queue has which colour.

use std::cmp::Reverse;

use yarnscope_core::trace::Trace;

use super::{Colour, OWNER_COLOURS, Palette};

/// By `QueueId`. Parents, and leaves past the number of colours, are grey.
///
/// Where queues compete, each takes its first user's colour if it can, so that containers keep
/// theirs when the camera turns from users to queues. Other queues take colours that no user has.
pub fn queue_colours(trace: &Trace, palette: &Palette) -> Vec<Colour> {
    let containers = |queue: usize| -> usize {
        trace.queues[queue]
            .apps
            .iter()
            .map(|app| 1 + trace.apps[app.index()].containers.len())
            .sum()
    };
    let mut leaves: Vec<usize> =
        (0..trace.queues.len()).filter(|at| trace.queues[*at].is_leaf).collect();
    leaves.sort_by_cached_key(|leaf| Reverse(containers(*leaf)));
    leaves.truncate(OWNER_COLOURS);
    let do_compete = leaves.get(1).is_some_and(|second| containers(*second) > 0);

    // Most runs have few users, and a queue is to keep its colour from one to the next.
    let mut free = vec![3, 5, 4, 2, 1, 0];
    free.sort_by_key(|hue| *hue < trace.users.len());
    let mut colours = vec![palette.muted; trace.queues.len()];
    leaves.retain(|leaf| {
        let first_user = trace.queues[*leaf].users.first().filter(|_| do_compete);
        let at = first_user.and_then(|user| free.iter().position(|hue| *hue == user.index()));
        at.map(|at| colours[*leaf] = palette.owner(free.remove(at))).is_none()
    });
    for (leaf, hue) in leaves.into_iter().zip(free) {
        colours[leaf] = palette.owner(hue);
    }
    colours
}

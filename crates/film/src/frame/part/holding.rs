//! What a queue or a user holds, as stretches of colour.

use yarnscope_core::{
    naming::size,
    trace::{QueueId, UserId},
};

use crate::frame::{Colour, banner, rich::Rich, view::View};

/// Each colour and its length in MB.
pub type Stretches = Vec<(Colour, f64)>;

/// How much of it is lit, if the story lights any containers.
fn lit_mb(view: &View, queue: QueueId, user: Option<UserId>) -> Option<f64> {
    view.direction.lit.as_ref()?;
    let lit =
        view.containers.iter().filter(|id| !view.is_unlit(**id)).map(|id| view.container(*id));
    let theirs = lit.filter(|span| {
        let app = view.app_info(span.app);
        app.queue == queue
            && user.is_none_or(|user| user == app.user)
            && view.trace.nodes[span.node.index()].partition == view.partition
    });
    Some(theirs.map(|span| span.size.memory_mb).sum::<i64>() as f64)
}

/// What is lit comes first.
fn parted(view: &View, stretches: Vec<(Colour, f64, Option<f64>)>) -> Stretches {
    let lit = stretches.iter().map(|(colour, all_mb, lit_mb)| (*colour, lit_mb.unwrap_or(*all_mb)));
    let rest = stretches
        .iter()
        .filter_map(|(colour, all_mb, lit_mb)| Some((view.dimmed(*colour), all_mb - (*lit_mb)?)));
    lit.chain(rest).collect()
}

fn own(view: &View, queue: QueueId, user: UserId) -> (Colour, f64, Option<f64>) {
    let held = view.trace.user_state_in(queue, user, view.partition, view.moment.seq).held;
    (view.ink(user), held.memory_mb as f64, lit_mb(view, queue, Some(user)))
}

pub fn of_user(view: &View, user: UserId) -> Stretches {
    parted(view, vec![own(view, view.queue, user)])
}

/// In its users' colours, or in a crowd in its own.
pub fn of_queue(view: &View, queue: QueueId) -> Stretches {
    let users = &view.trace.queues[queue.index()].users;
    if view.is_by_queue() || users.len() > crate::story::USER_COLOURS.len() {
        let used_mb = view.used(queue).memory_mb as f64;
        return parted(view, vec![(view.queue_ink(queue), used_mb, lit_mb(view, queue, None))]);
    }
    parted(view, users.iter().map(|user| own(view, queue, *user)).collect())
}

/// What the lit part is called, and how large it is.
pub fn lit_note(view: &View, queue: QueueId, user: Option<UserId>) -> Option<Rich> {
    let (lit_mb, (_, label)) = lit_mb(view, queue, user).zip(view.direction.lit.as_ref())?;
    let lead = Rich::new(28.0).plain("   ", view.palette.text);
    let label = match label.is_empty() {
        true => lead.bold(phrase!(view.language, "holding-lit"), view.palette.text),
        false => lead.followed_by([banner::rich(label, 28.0, true, view.palette)], f32::MAX),
    };
    Some(label.bold(format!(" {}", size(lit_mb)), view.palette.text))
}

//! The right of the stage: the reason for what happens on the left.

mod am_limits;
mod apps;
mod chart;
mod curves;
mod overview;
mod preemption;
mod queue;
mod record;
mod user_limit;
mod working;

use super::{
    layout::{HEADING_BASELINE, PANEL},
    picture::Pen,
    rich::Rich,
    view::View,
};
use crate::{
    scene::{Panel, Part},
    trace::{Check, Ending, Happening, Rejection, Status},
};

const LEFT: f32 = PANEL.x + 20.0;
const RIGHT: f32 = PANEL.x + PANEL.width - 20.0;
/// Below the heading.
const TOP: f32 = PANEL.y + 50.0;
const BOTTOM: f32 = PANEL.y + PANEL.height;
/// With more busy queues than this, no one of them is the story.
const FEW_QUEUES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Topic {
    /// Never `Auto`.
    Asked(Panel),
    AllQueues,
}

pub fn choose(view: &View, asked: Panel) -> Topic {
    let has_many_queues =
        view.trace.queues.iter().filter(|queue| !queue.apps.is_empty()).count() > FEW_QUEUES;
    let needs_a_user = !matches!(
        asked,
        Panel::Empty
            | Panel::Settings
            | Panel::Guarantee
            | Panel::QueueMaximum
            | Panel::AppCounts
            | Panel::QueueAmLimit
    );
    match asked {
        Panel::Auto if has_many_queues && !view.is_steered && view.happening.is_none() => {
            Topic::AllQueues
        }
        _ if needs_a_user && view.user.is_none() => Topic::Asked(Panel::Guarantee),
        Panel::Auto => Topic::Asked(explaining(view)),
        asked => Topic::Asked(asked),
    }
}

/// The panel that explains the app in focus.
fn explaining(view: &View) -> Panel {
    let Some((app, state)) =
        view.app.and_then(|app| Some((app, view.trace.app_at(app, view.moment)?)))
    else {
        return Panel::Guarantee;
    };
    let user = view.user_at(view.app_info(app).user);
    match (view.happening, view.known_obstacle(app)) {
        (Some(Happening::Set { .. }), _) => Panel::Settings,
        (Some(Happening::Mark(_) | Happening::Release(_, Ending::Preempted)), _) => {
            Panel::Preemption
        }
        (Some(Happening::RecordDeleted(..) | Happening::AttemptEnd(_)), _)
            if view.shows(Part::Believed) =>
        {
            Panel::Record
        }
        _ if matches!(view.trace.rejection(app), Some(Rejection::UserFull { .. })) => {
            Panel::AppCounts
        }
        _ if state.status == Status::Rejected => Panel::Apps,
        _ if view.marks().any(|mark| mark.due_ms > view.moment.t_ms) && !view.is_steered => {
            Panel::Preemption
        }
        _ if user.believed != user.held && view.shows(Part::Believed) => Panel::Chart,
        (_, Some(Check::QueueAmLimit { .. })) => Panel::QueueAmLimit,
        (_, Some(Check::UserAmLimit { .. })) => Panel::UserAmLimit,
        (_, Some(Check::QueueMaximum { limit, .. }))
            if limit.memory_mb < view.trace.cluster.memory_mb =>
        {
            Panel::QueueMaximum
        }
        (_, Some(Check::NodesExist { .. } | Check::ParallelApps { .. })) => Panel::Apps,
        _ => Panel::UserLimit,
    }
}

pub fn draw(pen: &mut Pen, view: &View, topic: Topic) {
    let pen = &mut pen.group(topic);
    match (topic, view.user) {
        (Topic::AllQueues, _) => overview::draw(pen, view),
        (Topic::Asked(Panel::Settings), _) => queue::settings(pen, view),
        (Topic::Asked(Panel::Guarantee), _) => queue::guarantee(pen, view),
        (Topic::Asked(Panel::QueueMaximum), _) => queue::maximum(pen, view),
        (Topic::Asked(Panel::AppCounts), _) => apps::counts(pen, view),
        (Topic::Asked(Panel::Apps), _) => apps::list(pen, view),
        (Topic::Asked(Panel::Preemption), _) => preemption::draw(pen, view),
        (Topic::Asked(Panel::QueueAmLimit), _) => am_limits::of_queue(pen, view),
        (Topic::Asked(Panel::UserAmLimit), Some(user)) => am_limits::of_user(pen, view, user),
        (Topic::Asked(Panel::UserLimit), Some(user)) => user_limit::draw(pen, view, user),
        (Topic::Asked(Panel::BothFormulas), Some(user)) => user_limit::both(pen, view, user),
        (Topic::Asked(Panel::Chart), Some(user)) => chart::draw(pen, view, user),
        (Topic::Asked(Panel::Record), Some(user)) => record::draw(pen, view, user),
        (Topic::Asked(Panel::Auto | Panel::Empty), _) | (_, None) => {}
    }
}

/// The aside is left out where a long name needs its room.
fn heading(pen: &mut Pen, view: &View, title: String, aside: String) {
    let bare = Rich::new(30.0).bold(title, view.palette.text);
    let full =
        bare.clone().plain(format!("  {aside}"), view.palette.muted).fitted(RIGHT - LEFT + 16.0);
    let text = if full.cut_from.is_none() { full } else { bare.fitted(RIGHT - LEFT) };
    pen.group("heading").text(LEFT, HEADING_BASELINE, &text);
}

fn in_unit(view: &View) -> String {
    let unit = view.unit.name();
    tr!(view.language, "in {unit}", "单位 {unit}")
}

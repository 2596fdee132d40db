//! Tables for those who want the figures, shown beside the cluster.

mod apps;
mod limits;
mod preemption;
mod queue;
mod record;
mod table;

use yarnscope_core::scene::{Panel, Part};

use super::{
    Rect,
    picture::{Pen, Picture},
    rich::Rich,
    view::View,
};

/// A table is laid out in this, and then enlarged to its place.
const PANEL: Rect = Rect::new(0.0, 0.0, 800.0, 640.0);
const LEFT: f32 = PANEL.x + 20.0;
const RIGHT: f32 = PANEL.x + PANEL.width - 20.0;
/// Below the heading.
const TOP: f32 = PANEL.y + 50.0;
const BOTTOM: f32 = PANEL.y + PANEL.height;

/// The other panels are shots.
pub fn is_table(panel: Panel) -> bool {
    !matches!(panel, Panel::Auto | Panel::Empty | Panel::Chart)
}

pub fn draw(pen: &mut Pen, view: &View, panel: Panel, area: Rect) {
    let mut table = Picture::default();
    let dimming = view.dimming(&[Part::LimitLine, Part::Believed, Part::Verdict]);
    let mut own = table.pen().dimmed_into(dimming);
    let own = &mut own.group(panel);
    match (panel, view.user) {
        (Panel::Settings, _) => queue::settings(own, view),
        (Panel::QueueMaximum, _) => queue::maximum(own, view),
        (Panel::AppCounts, _) => apps::counts(own, view),
        (Panel::Apps, _) => apps::list(own, view),
        (Panel::Preemption, _) => preemption::draw(own, view),
        (Panel::QueueAmLimit, _) => limits::queue_am_limit(own, view),
        (Panel::UserAmLimit, Some(user)) => limits::user_am_limit(own, view, user),
        (Panel::UserLimit, Some(user)) => limits::user_limit(own, view, user),
        (Panel::BothFormulas, Some(user)) => limits::both(own, view, user),
        (Panel::Record, Some(user)) => record::draw(own, view, user),
        // Also where a table is about a user, and there is none.
        _ => queue::guarantee(own, view),
    }
    pen.enlarged(table, PANEL, area);
}

/// The aside is left out where a long name needs its room.
fn heading(pen: &mut Pen, view: &View, title: String, aside: String) {
    let bare = Rich::new(30.0).bold(title, view.palette.text);
    let full =
        bare.clone().plain(format!("  {aside}"), view.palette.muted).fitted(RIGHT - LEFT + 16.0);
    let text = if full.cut_from.is_none() { full } else { bare.fitted(RIGHT - LEFT) };
    pen.group("heading").text(LEFT, PANEL.y + 30.0, &text);
}

fn in_unit(view: &View) -> String {
    let unit = view.unit.name();
    tr!(view.language, "panel-in", unit)
}

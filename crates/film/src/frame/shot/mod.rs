//! Lays one cue out as a still picture, in which one idea fills the frame.

mod callouts;
mod chamber;
mod chart;
mod cluster;
mod countdown;
mod curves;
mod formula;
mod line;
mod record;
mod scheduler;
mod series;
mod timeline;
mod vessels;
mod weighing;

use std::sync::Arc;

use yarnscope_core::{
    scene::{Framing, Panel, Part},
    trace::{AppId, QueueId, UserId},
};

use super::{
    Look, Rect, banner, card,
    geometry::eased,
    panel,
    part::nodes,
    picture::{Entrance, Pen, Picture, Routes, Side},
    point,
    rich::Rich,
    view::View,
};
use crate::story::{Beside, Cue, Focus, Move, Phase, Shot};

const GUTTER: f32 = 64.0;
const RUN_HEADING_HEIGHT: f32 = 56.0;

/// All that a cue's picture depends on.
pub struct Setup {
    pub shot: Shot,
    pub look: Look,
    /// What the laboratory has picked, if anything.
    selection: Focus,
    followed: Option<AppId>,
    /// The cue before, in the same run.
    last: Option<Shot>,
    was_close: bool,
    is_hurried: bool,
}

impl Setup {
    /// For the last of `cues`. The earlier ones say whom the stage has been following.
    pub fn of(cues: &[Cue], look: Look, selection: Focus) -> Self {
        let shot = cues[cues.len() - 1].shot.clone();
        let last = cues
            .iter()
            .rev()
            .nth(1)
            .map(|cue| cue.shot.clone())
            .filter(|last| last.run == shot.run);
        let mut before_decision =
            cues.iter().rev().map(|cue| &cue.shot).skip_while(|shot| shot.phase != Phase::Done);
        let was_close =
            before_decision.next().is_some_and(|shot| shot.framing == Framing::Comparison);
        Self {
            shot,
            look,
            selection,
            followed: followed_app(cues),
            last,
            was_close,
            is_hurried: cues[cues.len() - 1].is_hurried,
        }
    }

    /// The picture that `next` moves on from. A card that goes on draws itself.
    pub fn picture_before(&self, next: &Self) -> Picture {
        let (own, to) = (&self.shot, &next.shot);
        if own.run == to.run
            && to
                .direction
                .card
                .as_ref()
                .is_some_and(|card| card.continues(own.direction.card.as_ref()))
        {
            return Picture::default();
        }
        let mut picture = self.laid_out(1.0, Some(next));
        for figure in
            picture.figures.iter_mut().filter(|it| own.run != to.run && it.side == Side::Own)
        {
            figure.role = figure.role.in_run(&own.trace, &to.trace);
        }
        picture
    }

    /// Whether only time has passed since the last picture.
    fn goes_on(&self) -> bool {
        let look_of = |shot: &Shot| {
            (
                shot.framing,
                shot.beside.is_some(),
                shot.direction.panel,
                shot.direction.card.is_some(),
            )
        };
        self.last.as_ref().is_some_and(|last| {
            let (earlier, now) = (&last.direction, &self.shot.direction);
            look_of(last) == look_of(&self.shot)
                && earlier.hidden == now.hidden
                && earlier.plot.as_ref().map(Arc::as_ptr) == now.plot.as_ref().map(Arc::as_ptr)
        })
    }

    /// Cards and callouts have a motion of their own, and are drawn `progress` of the way in.
    pub fn picture(&self, progress: f32) -> Picture {
        self.laid_out(progress, None)
    }

    fn laid_out(&self, progress: f32, next: Option<&Self>) -> Picture {
        let (mut picture, shot, look) = (Picture::default(), &self.shot, self.look);
        let mut pen = picture.pen();
        if shot.direction.card.is_some() {
            let before = self.last.as_ref().and_then(|last| last.direction.card.as_ref());
            let stage = look.aspect.stage();
            let area = Rect { height: look.aspect.body().bottom() + 10.0, ..stage };
            let mut own = pen.group("card").entering(Entrance::Ready);
            card::draw(&mut own, &shot.direction, before, stage, area, look.theme, progress);

            return picture;
        }
        let mut view = self.view();
        if let Some(view) = &mut view {
            (view.is_past, view.goes_on) = (next.is_some(), next.unwrap_or(self).goes_on());
            if let Some(last) = self.last.as_ref().filter(|_| self.goes_on()) {
                let from_ms =
                    if last.phase == Phase::Build(Move::Shot) { 0 } else { last.moment.t_ms };
                let to_go = 1.0
                    - if self.is_hurried || view.framing == Framing::Countdown {
                        progress
                    } else {
                        eased(progress)
                    };
                view.now_ms -= ((view.now_ms - from_ms) as f64 * f64::from(to_go)) as u64;
            }
        }
        banner::title(&mut pen, shot, look, view.as_ref());

        match (&view, &shot.beside) {
            (Some(view), Some(beside)) => two_runs(&mut pen, shot, view, beside, look),
            (Some(view), None) => one_run(&mut pen, view, look.aspect.body(), self.panel()),
            (None, _) => {}
        }
        if !shot.direction.callouts.is_empty() && shot.phase == Phase::Done && !self.is_selected() {
            let is_old = self.last.as_ref().is_some_and(|last| {
                last.phase == Phase::Done && last.direction.callouts == shot.direction.callouts
            });
            callouts::draw(&mut picture, shot, look, if is_old { 1.0 } else { progress });
        }
        picture
    }

    fn is_selected(&self) -> bool {
        let Focus { queue, user, app, .. } = self.selection;
        queue.is_some() || user.is_some() || app.is_some()
    }

    fn panel(&self) -> Panel {
        if self.is_selected() { Panel::Auto } else { self.shot.direction.panel }
    }

    fn view(&self) -> Option<View<'_>> {
        let shot = &self.shot;
        let focus = if self.is_selected() { self.selection } else { shot.direction.focus };
        let focus = Focus { node: self.selection.node, span_ms: self.selection.span_ms, ..focus };
        let is_free = (focus.queue, focus.user, focus.app) == (None, None, None);
        let differing = shot.beside.as_ref().and_then(|beside| beside.queue).filter(|_| is_free);
        let focus = Focus { queue: focus.queue.or(differing), ..focus };
        let mut view = View::new(
            shot,
            (&shot.trace, &shot.inks, shot.moment),
            focus,
            self.followed,
            self.look,
        )?;
        let last = self.last.as_ref();
        view.heartbeat = shot.heartbeat;
        view.is_beating = last.is_none_or(|last| {
            (last.heartbeat, last.entry) != (shot.heartbeat, shot.entry)
                || last.moment.t_ms + shot.trace.heartbeat_ms <= shot.moment.t_ms
        });
        view.is_news =
            shot.phase == Phase::Done && last.is_some_and(|last| last.moment != shot.moment);
        view.was_close = self.was_close;
        view.happening = shot.entry.map(|index| shot.trace.entries[index].what);
        view.decision = shot.entry.and_then(|index| shot.trace.decision(index));
        if let Some(decision) = &view.decision {
            view.partition = decision.partition;
        }
        // The ring is about one request, and would not show a queue that has been picked.
        let is_ring =
            matches!(view.framing, Framing::Line | Framing::Scheduler | Framing::Comparison);
        if is_ring && self.selection.queue.is_some() && self.selection.user.is_none() {
            view.framing = Framing::Cluster;
        }
        Some(view)
    }
}

/// The app of the latest decision that the run has slowed down for. A flood moves no focus.
pub fn followed_app(cues: &[Cue]) -> Option<AppId> {
    let Shot { run, ref direction, .. } = cues.last()?.shot;
    if direction.captioned_app.is_some() {
        return direction.captioned_app;
    }
    let in_run = cues.iter().rev().take_while(|cue| cue.shot.run == run);
    in_run
        .filter(|cue| !cue.is_hurried)
        .find_map(|Cue { shot, .. }| shot.trace.app_of(shot.trace.entries[shot.entry?].what))
}

/// Side by side where there is the width for it, and otherwise one above the other.
fn split(mut area: Rect, first_part: f32) -> [Rect; 2] {
    if area.width > 1.4 * area.height {
        let first = area.cut_left(first_part * (area.width - GUTTER));
        area.cut_left(GUTTER);
        return [first, area];
    }
    let first = area.cut_top(first_part * (area.height - GUTTER / 2.0));
    area.cut_top(GUTTER / 2.0);
    [first, area]
}

fn one_run(pen: &mut Pen, view: &View, mut area: Rect, panel: Panel) {
    let has_table = panel::is_table(panel);
    if has_table {
        let [left, table] = split(area, if view.aspect.is_upright() { 0.4 } else { 0.5 });
        panel::draw(pen, view, panel, table);
        area = left;
    }
    match view.framing {
        Framing::Line if view.decision.is_none() => line::draw(pen, view, area),
        Framing::Line | Framing::Scheduler | Framing::Comparison => {
            scheduler::draw(pen, view, area)
        }
        Framing::Record if let Some(user) = view.user => record::draw(pen, view, user, area),
        Framing::Countdown if let Some(user) = view.user => countdown::draw(pen, view, user, area),
        Framing::Queues if !has_table && vessels::suit(view, area) => {
            vessels::draw(pen, view, area)
        }
        Framing::Queues | Framing::QueueBars => cluster::of_queues(pen, view, area),
        Framing::Formula | Framing::BothFormulas | Framing::QueueAmLimit | Framing::UserAmLimit => {
            formula::draw(pen, view, area);
        }
        Framing::Chart | Framing::QueueChart => {
            if view.shows(Part::Cluster)
                && view.direction.plot.as_ref().is_none_or(|plot| plot.has_nodes)
            {
                nodes::with_heading(pen, view, area.cut_top(0.3 * area.height), Routes::default());
            }
            chart::draw(pen, view, area);
        }
        Framing::Timeline => timeline::draw(pen, &[(Side::Own, view, None)], area),
        Framing::Users => cluster::users_alone(pen, view, area),
        Framing::Auto | Framing::Node | Framing::Cluster | Framing::Record | Framing::Countdown => {
            cluster::of_users(pen, view, area);
        }
    }
}

fn two_runs(pen: &mut Pen, shot: &Shot, own: &View, beside: &Beside, look: Look) {
    let (area, [other_label, own_label]) = (look.aspect.body(), &beside.labels);
    let other = view_beside(shot, own, beside, look);
    let runs = other.iter().map(|other| (Side::Other, other, other_label));
    let runs: Vec<_> = runs.chain([(Side::Own, own, own_label)]).collect();
    if own.framing == Framing::Timeline {
        let runs: Vec<_> =
            runs.iter().map(|(side, view, label)| (*side, *view, Some(label.as_str()))).collect();
        return timeline::draw(pen, &runs, area);
    }
    let scale_mb = runs.iter().map(|run| run.1.scale_mb).fold(0.0, f64::max);
    let is_stacked =
        own.framing == Framing::Queues && runs.iter().all(|run| vessels::suit(run.1, area));
    let mut lower = area;
    let halves =
        if is_stacked { [lower.cut_top(area.height / 2.0), lower] } else { split(area, 0.5) };
    if halves[0].y == halves[1].y {
        let x = area.centre().x;
        pen.group("divider").line(point(x, area.y), point(x, area.bottom()), 2.0, own.palette.free);
    }
    for (side, view, label) in runs {
        let (mut pen, mut half) =
            (pen.group(side).of(side), halves[usize::from(side == Side::Own)]);
        let heading = Rich::new(38.0).bold(label, view.palette.text).fitted(half.width);
        pen.group("run").text(half.x, half.cut_top(RUN_HEADING_HEIGHT).y + 36.0, &heading);
        // Half of the stage has no room for the ring, or for a formula.
        let is_small = matches!(
            view.framing,
            Framing::Record
                | Framing::Users
                | Framing::Queues
                | Framing::QueueBars
                | Framing::Chart
                | Framing::QueueChart
        );
        let mut view = view.clone();
        view.framing = if is_small { view.framing } else { Framing::Cluster };
        view.scale_mb = scale_mb;
        one_run(&mut pen, &view, half, Panel::Auto);
    }
}

/// The other run, turned to the queue and user of the same names.
fn view_beside<'a>(shot: &'a Shot, own: &View, beside: &'a Beside, look: Look) -> Option<View<'a>> {
    let other = &beside.trace;
    let path = &own.trace.queues[own.queue.index()].path;
    let queue =
        other.queues.iter().position(|queue| queue.path == *path).map(|at| QueueId(at as u32));
    let name = own.user.map(|user| &own.trace.users[user.index()]);
    let user = other.users.iter().position(|user| Some(user) == name).map(|at| UserId(at as u32));
    let focus = Focus { queue, user, ..Focus::default() };
    let mut view = View::new(shot, (other, &beside.inks, beside.moment), focus, None, look)?;
    (view.is_other, view.is_past, view.goes_on, view.now_ms) =
        (true, own.is_past, own.goes_on, own.now_ms);
    (view.is_user_lit, view.lit_queue) = (own.is_user_lit, own.lit_queue.and(queue));
    Some(view)
}

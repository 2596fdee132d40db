//! The two AM limits: a part is cut from a length, rounded up, and held against the AMs.

use yarnscope_core::{
    naming::decimal,
    policy::{Amount, Gate, Measure},
    trace::{AppId, Subject, UserId},
    vocabulary::{GateName, Word},
};

use super::{
    board::{Board, figure, mb},
    bounds,
};
use crate::{
    frame::{
        Rect,
        icons::DIAMOND,
        part::{block::dashed, comparison},
        picture::{Pen, Role, Way},
        view::View,
    },
    story::{Move, Prop},
};

struct AmLimit {
    name: GateName,
    /// What the part is cut from.
    whole: (String, Amount),
    fraction: f64,
    /// The settings that make up `fraction`.
    settings: String,
    rounded: Amount,
    limit: Amount,
    am_used: Amount,
}

pub fn of_queue(pen: &mut Pen, view: &View, area: Rect) {
    let (state, language) = (view.queue_at(), view.language);
    let account = view.app.and_then(|app| view.trace.account(app, view.moment));
    let limit = account.map_or(state.am_limit, |account| account.queue_am_limit);
    let whole = match limit.basis == limit.current_limit {
        true => phrase!(language, "am-limits-what-queue-could"),
        false => phrase!(language, "am-limits-queues-guarantee"),
    };
    let am_limit = AmLimit {
        name: GateName::QueueAmLimit,
        whole: (whole.into(), limit.basis),
        fraction: limit.am_percent.into(),
        settings: format!("× maximum-am-resource-percent {}", decimal(limit.am_percent.into(), 3)),
        rounded: limit.limit,
        limit: limit.limit,
        am_used: state.am_used,
    };
    draw(pen, view, &am_limit, area);
}

pub fn of_user(pen: &mut Pen, view: &View, user: UserId, area: Rect) {
    let (state, language) = (view.user_at(user), view.language);
    let account = view.app.and_then(|app| view.trace.account(app, view.moment));
    let limit = account.map_or(state.am_limit, |account| account.user_am_limit);
    let mut settings =
        format!("× {} {}", Word::AmPercent.text(language), decimal(limit.am_percent.into(), 3));
    let mut fraction = f64::from(limit.am_percent);
    for (word, value) in [(Word::Share, limit.user_share), (Word::Factor, limit.factor)] {
        if limit.has_factor && value != 1.0 {
            settings += &format!(" × {} {}", word.text(language), decimal(value.into(), 2));
            fraction *= f64::from(value);
        }
    }
    let am_limit = AmLimit {
        name: GateName::UserAmLimit,
        whole: (phrase!(language, "am-limits-queues-guarantee").into(), limit.guarantee),
        fraction,
        settings,
        rounded: limit.own_limit,
        limit: limit.limit,
        am_used: state.am_used,
    };
    draw(pen, view, &am_limit, area);
}

/// This limit's gate, for the app in focus while that waits for its AM.
fn gate(view: &View, name: GateName) -> Option<(AppId, Gate)> {
    let app = view.app.filter(|app| view.is_held_back(*app))?;
    Some((
        app,
        view.trace.gates(app, view.moment).into_iter().find(|gate| gate.check.name() == name)?,
    ))
}

fn draw(pen: &mut Pen, view: &View, am: &AmLimit, mut area: Rect) {
    let (palette, language) = (view.palette, view.language);
    let gate = gate(view, am.name);
    let (wanted, limit) =
        gate.and_then(|(_, gate)| gate.amounts()).unwrap_or((am.am_used, am.limit));
    let (whole_mb, limit_mb, wanted_mb) = (mb(am.whole.1), mb(limit), mb(wanted));
    let part_mb = (whole_mb * am.fraction).min(mb(am.rounded));
    let name = match am.name {
        GateName::UserAmLimit => phrase!(language, "am-limits-of-user"),
        _ => phrase!(language, "am-limits-of-queue"),
    };
    let answer_area = area.cut_bottom(80.0);
    let board = Board::new(pen, view, area, &[1.0; 3], whole_mb.max(wanted_mb).max(mb(am.rounded)));

    let (whole, mut first) = (board.bar(0).span(0.0, whole_mb), pen.group("whole"));
    board.name(&mut first, 0, None, &view.queue_name(view.queue), view.queue_ink(view.queue));
    board.describe(&mut first, 0, &am.whole.0);
    board.piece(&mut first, Role::Queue(view.queue), whole, None, view.queue_ink(view.queue), &[]);
    board.result(&mut first, "whole", 0, whole_mb, "", &figure(whole_mb), palette.text);
    first.target(whole, Subject::Queue(view.queue));
    if view.has_built(Move::Part) {
        let (bar, is_rounded, mut pen) =
            (board.bar(1), view.has_built(Move::Round), pen.group("part"));
        let capped = if am.limit == am.rounded {
            ""
        } else {
            phrase!(language, "am-limits-but-never-above")
        };
        let shown_mb = if is_rounded { part_mb.min(mb(am.limit)) } else { part_mb };
        board.name(&mut pen, 1, None, name, palette.limit);
        board.describe(&mut pen, 1, &format!("{}{capped}", am.settings));
        board.cells(&mut pen, 1, bar.most);
        board.piece(
            &mut pen,
            Role::prop("bound"),
            bar.span(0.0, shown_mb),
            Some(whole),
            palette.operand,
            &[],
        );
        let (end_mb, colour) =
            if is_rounded { (mb(am.limit), palette.limit) } else { (shown_mb, palette.text) };
        if is_rounded {
            bounds::growth(&mut pen, &board, "round", 1, [shown_mb, end_mb]);
            bar.ruler(
                &mut pen.figure(Role::prop("AM limit"), bar.span(0.0, end_mb)).during(0.5, 1.0),
                view,
                end_mb,
            );
        }
        board.result(&mut pen, "part", 1, end_mb, "", &figure(end_mb), colour);
    }
    if !view.has_built(Move::Admitted) {
        return;
    }
    let asked_mb = gate.map_or(0.0, |(app, _)| mb(view.app_info(app).am));
    let (bar, admitted_mb, mut pen) = (board.bar(2), wanted_mb - asked_mb, pen.group("AMs"));
    let colour = view.app.map_or(palette.operand, |app| view.app_ink(app));
    let is_theirs = am.name == GateName::UserAmLimit
        || view.listed_users.iter().filter(|user| view.has_arrived(**user)).count() == 1;
    board.name(
        &mut pen,
        2,
        None,
        &format!("{DIAMOND} {}", phrase!(language, "am-limits-ams")),
        palette.text,
    );
    let mut own = pen.figure(Role::prop("AMs"), bar.rect);
    bar.held(
        &mut own,
        view,
        &[(if is_theirs { colour } else { palette.operand }, admitted_mb)],
        limit_mb,
    );
    bar.ruler(&mut own, view, limit_mb);
    let (admitted, has_newcomer) = (figure(admitted_mb), view.has_built(Move::Newcomer));
    let Some((app, gate)) = gate.filter(|_| has_newcomer) else {
        board.describe(&mut pen, 2, &tr!(language, "am-limits-admitted-2", admitted));
        return board.result(&mut pen, "AMs", 2, admitted_mb, "", &admitted, palette.text);
    };
    board.describe(
        &mut pen,
        2,
        &tr!(
            language,
            "am-limits-admitted",
            admitted,
            asked = figure(asked_mb),
            app = view.app_name(app)
        ),
    );
    board.result(&mut pen, "AMs", 2, wanted_mb, "", &figure(wanted_mb), palette.text);
    let place = bar.span(admitted_mb, wanted_mb).inset(4.0, 0.0);
    let way = Way { origin: Some(Rect { x: place.x + 160.0, ..place }), ..Way::default() };
    pen.figure(Role::prop("newcomer"), place).by(way).tile(dashed(place, colour));
    pen.prop(place, Prop::Request);
    pen.target(bar.rect, Subject::App(app));
    if view.gives_answers() && view.has_built(Move::Answer) {
        let lead = if gate.measure == Measure::Vcores {
            phrase!(language, "am-limits-vcores-decide")
        } else {
            ""
        };
        let centre = answer_area.centre().moved(0.0, 10.0);
        comparison::answer(
            &mut pen.group("outcome").during(0.0, 0.4),
            view,
            (app, gate),
            lead,
            centre,
            answer_area.width,
        );
    }
}

//! The user limit and the two AM limits, line by line as `policy` works them out.

use yarnscope_core::{
    policy::{Line, Quantity},
    scene::{Calculator, Formula, Term},
    trace::UserId,
    vocabulary::GateName,
};

use super::{
    BOTTOM, LEFT, RIGHT, heading, in_unit,
    table::{self, Row},
};
use crate::frame::{part::comparison, picture::Pen, point, rich::em, view::View};

fn row(view: &View, line: &Line) -> Row {
    let (language, figure) = (view.language, |amount| view.figure(amount));
    let is_limit = matches!(
        line.name,
        Quantity::Term(Term::Limit) | Quantity::QueueAmLimit | Quantity::UserAmLimit
    );
    let formula = line.text(language, &|amount| em(figure(amount)));
    Row {
        is_limit,
        term: line.name.term(),
        ..Row::new(line.name.word(language), formula, line.value.text(&figure))
    }
}

/// The table, and under it how the gate that it is about comes out for the app in focus.
fn draw(pen: &mut Pen, view: &View, rows: &[Row], name: GateName) {
    const ANSWER_HEIGHT: f32 = 70.0;
    table::draw_above(pen, view, rows, BOTTOM - ANSWER_HEIGHT);
    let is_this = |gate: &yarnscope_core::policy::Gate| gate.check.name() == name;
    let decided = view
        .decision
        .as_ref()
        .and_then(|decision| Some((decision.app, decision.gates.iter().copied().find(is_this)?)));
    let stopped = || Some((view.app?, view.known_obstacle(view.app?).filter(is_this)?));
    if let Some(compared) = decided.or_else(stopped).filter(|_| view.gives_answers()) {
        let lead = format!("{} ", name.sides(view.language)[0]);
        let is_past = view.phase == crate::story::Phase::Done
            && decided.is_some_and(|(_, gate)| !gate.fails());
        let lead = if is_past { phrase!(view.language, "limits-before") } else { &lead };
        let centre = point(LEFT.midpoint(RIGHT), BOTTOM - ANSWER_HEIGHT / 2.0 + 6.0);
        comparison::answer(pen, view, compared, lead, centre, RIGHT - LEFT);
    }
}

pub fn user_limit(pen: &mut Pen, view: &View, user: UserId) {
    let (language, limit) = (view.language, view.user_at(user).limit);
    let (name, unit, step) =
        (view.user_name(user), view.unit.name(), view.figure(limit.minimum_allocation));
    let aside = match view.trace.calculator {
        Calculator::Memory => {
            tr!(language, "limits-minimum-allocation", unit, step)
        }
        Calculator::Dominant => tr!(language, "limits-memory-vcores-count", unit),
    };
    heading(pen, view, tr!(language, "limits-limit", name), aside);
    let mut lines = limit.working();
    lines.retain(|line| {
        line.name.term().is_none_or(|term| !view.direction.hidden_terms.contains(&term))
    });
    let lit = view.direction.focus.term.unwrap_or(limit.decided_by);
    let rows =
        lines.iter().map(|line| Row { is_lit: line.name.term() == Some(lit), ..row(view, line) });
    draw(pen, view, &rows.collect::<Vec<_>>(), GateName::UserLimit);
}

/// The article's steps beside Hadoop's, with what Hadoop does otherwise at each.
pub fn both(pen: &mut Pen, view: &View, user: UserId) {
    let (language, name) = (view.language, view.user_name(user));
    let title = tr!(language, "limits-limit-article-hadoop", name);
    heading(pen, view, title, in_unit(view));
    let [article, hadoop] = [Formula::Article, Formula::Hadoop]
        .map(|formula| view.limit_under(formula, user).working());
    let rows = article.iter().zip(&hadoop).map(|(article, hadoop)| {
        let (first, second) = (row(view, article), row(view, hadoop));
        let is_lit = hadoop.name.term() == Some(view.direction.focus.term.unwrap_or(Term::Limit));
        Row { value: format!("{} → {}", first.value, second.value), is_lit, ..second }
    });
    table::draw(pen, view, &rows.collect::<Vec<_>>());
}

pub fn queue_am_limit(pen: &mut Pen, view: &View) {
    let (language, name, state) = (view.language, view.queue_name(view.queue), view.queue_at());
    let title = tr!(language, "limits-am-limit-queue", name);
    let account = view.app.and_then(|app| view.trace.account(app, view.moment));
    let lines = account.map_or(state.am_limit, |account| account.queue_am_limit).working();
    am_limit(pen, view, title, &lines, GateName::QueueAmLimit);
}

pub fn user_am_limit(pen: &mut Pen, view: &View, user: UserId) {
    let (language, name, state) = (view.language, view.user_name(user), view.user_at(user));
    let title = tr!(language, "limits-am-limit", name);
    let account = view.app.and_then(|app| view.trace.account(app, view.moment));
    let lines = account.map_or(state.am_limit, |account| account.user_am_limit).working();
    am_limit(pen, view, title, &lines, GateName::UserAmLimit);
}

fn am_limit(pen: &mut Pen, view: &View, title: String, lines: &[Line], name: GateName) {
    heading(pen, view, title, in_unit(view));
    let rows =
        lines.iter().map(|line| row(view, line)).map(|row| Row { is_lit: row.is_limit, ..row });
    draw(pen, view, &rows.collect::<Vec<_>>(), name);
}

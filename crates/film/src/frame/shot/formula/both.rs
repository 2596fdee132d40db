//! One step of the user limit by the article's formula, above the same step by Hadoop's.

use yarnscope_core::{
    policy::Value,
    scene::{Formula, Term},
    trace::UserId,
};

use super::{
    board::{Board, figure},
    user_limit::{mb, steps},
};
use crate::frame::{Rect, picture::Pen, view::View};

pub fn draw(pen: &mut Pen, view: &View, user: UserId, mut area: Rect) {
    let (palette, language) = (view.palette, view.language);
    let term = view.direction.focus.term.unwrap_or(Term::Limit);
    steps(&mut pen.group("steps"), view, term, area.cut_top(56.0));
    let lines = [Formula::Article, Formula::Hadoop].map(|formula| {
        let working = view.limit_under(formula, user).working();
        working.into_iter().find(|line| line.name.term() == Some(term))
    });
    let [Some(article), Some(hadoop)] = lines else { return };
    let size_mb = |value| if let Value::Amount(amount) = value { mb(amount) } else { 0.0 };
    let board = Board::new(pen, view, area, 2, size_mb(article.value).max(size_mb(hadoop.value)));
    let (fill, ink) = if term == Term::Limit {
        (palette.limit_fill, palette.limit)
    } else {
        (palette.operand, palette.text)
    };
    let names = [phrase!(language, "both-article"), "Hadoop 3"];
    for (row, (name, line)) in names.into_iter().zip([&article, &hadoop]).enumerate() {
        // Hadoop's starts as a copy of the other, so that the difference is what moves.
        let is_own = row == 0 || view.has_built(2);
        let length_mb = size_mb(if is_own { line.value } else { article.value });
        if row == 1 && !view.has_built(1) {
            break;
        }
        let detail = if area.width > 1200.0 {
            line.text(language, &|amount| figure(view, mb(amount)))
        } else {
            String::new()
        };
        board.title(pen, row, name, palette.text, &detail);
        let origin = (row == 1).then(|| board.bar(0).span(0.0, length_mb));
        board.piece_from(pen, ("formula", row), row, (0.0, length_mb), fill, "", origin);
        if is_own {
            board.result(
                pen,
                row,
                size_mb(article.value).max(length_mb),
                &figure(view, length_mb),
                ink,
            );
        }
    }
    if view.has_built(1) {
        board.guide(pen, size_mb(article.value), (0, 1));
    }
}

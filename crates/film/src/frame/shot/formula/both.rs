//! One step of the user limit by the article's formula, above the same step by Hadoop's.

use yarnscope_core::{
    policy::Value,
    scene::{Formula, Term},
    trace::UserId,
};

use super::board::{Board, figure, mb};
use crate::{
    frame::{
        Rect,
        picture::{Pen, Role},
        view::View,
    },
    story::Move,
};

pub fn draw(pen: &mut Pen, view: &View, user: UserId, area: Rect) {
    let (palette, language) = (view.palette, view.language);
    let term = view
        .direction
        .focus
        .term
        .map_or(Term::Limit, |term| if term == Term::Piece { Term::Share } else { term });
    let lines = [Formula::Article, Formula::Hadoop].map(|formula| {
        let working = view.limit_under(formula, user).working();
        working.into_iter().find(|line| line.name.term() == Some(term))
    });
    let [Some(article), Some(hadoop)] = lines else { return };
    let size_mb = |value| if let Value::Amount(amount) = value { mb(amount) } else { 0.0 };
    let heights = &[1.0; 2][..if view.has_built(Move::Copy) { 2 } else { 1 }];
    let board =
        Board::new(pen, view, area, heights, size_mb(article.value).max(size_mb(hadoop.value)));
    let (fill, ink) = if term == Term::Limit {
        (palette.limit_fill, palette.limit)
    } else {
        (palette.operand, palette.text)
    };
    let names = [phrase!(language, "both-article"), "Hadoop 3"];
    for (row, (name, line)) in
        names.into_iter().zip([&article, &hadoop]).enumerate().take(heights.len())
    {
        // Hadoop's starts as a copy of the other, so that the difference is what moves.
        let is_own = row == 0 || view.has_built(Move::Stretch);
        let (length_mb, mut pen) =
            (size_mb(if is_own { line.value } else { article.value }), pen.group(row));
        board.name(&mut pen, row, None, name, palette.text);
        if area.width > 1200.0 {
            let formula = line.text(language, &|amount| figure(mb(amount)));
            board.describe(&mut pen, row, &format!("{} = {formula}", term.word().text(language)));
        }
        let origin = (row == 1).then(|| board.bar(0).span(0.0, length_mb));
        board.piece(
            &mut pen,
            Role::prop(("formula", row)),
            board.bar(row).span(0.0, length_mb),
            origin,
            fill,
            &[],
        );
        if is_own {
            board.result(&mut pen, row, row, length_mb, "", &figure(length_mb), ink);
        }
    }
}

//! The queue's record of a user, as a card that is torn up and written afresh.

use yarnscope_core::trace::{ContainerId, Happening, Subject, UserId};

use super::{LEFT, PANEL, RIGHT, TOP, heading};
use crate::frame::{
    Colour, Rect, Tile,
    icons::{Sign, badge},
    picture::{Entrance, Layer, Pen},
    point,
    rich::{Rich, body},
    view::View,
};

const CARD_HEIGHT: f32 = 240.0;

pub fn draw(pen: &mut Pen, view: &View, user: UserId) {
    let (palette, language) = (view.palette, view.language);
    heading(pen, view, phrase!(language, "record-two-sets-books").into(), super::in_unit(view));
    let (state, name, queue) =
        (view.user_at(user), view.user_name(user), view.queue_name(view.queue));
    let so_far = &view.trace.entries[..view.moment.seq as usize];
    let deletions = so_far
        .iter()
        .filter(|entry| entry.what == Happening::RecordDeleted(view.queue, user))
        .count();

    let rect = Rect::new(PANEL.x, TOP + 10.0, PANEL.width, CARD_HEIGHT);
    pen.target(rect, Subject::User(view.queue, user));
    let title = tr!(language, "record-queue-record", queue, name);
    if state.has_record {
        let stamp = if deletions > 0 { phrase!(language, "record-new") } else { "" };
        let figures = [
            (phrase!(language, "record-attempts-queue"), state.attempts.to_string(), palette.text),
            (phrase!(language, "word-used"), view.figure(state.believed), view.ink(user)),
        ];
        card(
            &mut pen.group(("record", deletions)),
            view,
            rect,
            view.ink(user),
            [&title, stamp],
            figures,
        );
    } else {
        let (colour, words) = match deletions {
            0 => (palette.rule, phrase!(language, "record-not-made-yet")),
            _ => (palette.refusal, phrase!(language, "record-deleted")),
        };
        let mut pen = pen.group("gone").during(0.4, 1.0);
        pen.tile(Tile {
            rect,
            radius: 16.0,
            outline: colour,
            outline_width: 3.0,
            is_dashed: true,
            ..Tile::default()
        });
        pen.text(
            LEFT + 8.0,
            rect.y + 52.0,
            &Rich::new(30.0).bold(title, palette.muted).fitted(RIGHT - LEFT),
        );
        let words = Rich::new(56.0).bold(words, colour);
        let left = rect.centre().x - words.width() / 2.0;
        if deletions > 0 {
            badge(
                &mut pen,
                Sign::Cross,
                point(left - 44.0, rect.y + 140.0),
                28.0,
                colour,
                palette.background,
            );
        }
        pen.text(left, rect.y + 160.0, &words);
    }

    let apps: Vec<_> = view
        .apps_of(user)
        .filter_map(|app| Some((app, view.trace.app_at(app, view.moment)?)))
        .collect();
    let rect = Rect { y: rect.bottom() + 20.0, ..rect };
    let (title, stamp) = match &apps[..] {
        [] => return,
        [(app, own)] => {
            pen.target(rect, Subject::App(*app));
            let app = view.app_name(*app);
            (tr!(language, "record-app-own-count", app), format!("attempt {}", own.attempt))
        }
        _ => {
            let count = apps.len();
            (tr!(language, "record-apps-own-count", count), String::new())
        }
    };
    let is_theirs =
        |id: &&ContainerId| apps.iter().any(|(app, _)| *app == view.container(**id).app);
    let running = view.containers.iter().filter(is_theirs).count();
    let used = view.unit.figure(apps.iter().map(|(_, own)| own.used.memory_mb).sum());
    let colour = if state.believed == state.held { view.ink(user) } else { palette.refusal };
    let figures = [
        (phrase!(language, "record-containers-running"), running.to_string(), palette.text),
        (phrase!(language, "word-used"), used, colour),
    ];
    card(&mut pen.group("app"), view, rect, palette.rule, [&title, &stamp], figures);
}

fn card(
    pen: &mut Pen,
    view: &View,
    rect: Rect,
    edge: Colour,
    [title, stamp]: [&str; 2],
    figures: [(&str, String, Colour); 2],
) {
    let palette = view.palette;
    let sheet = Tile {
        rect,
        radius: 16.0,
        fill: palette.card,
        outline: edge,
        outline_width: 3.0,
        ..Tile::default()
    };
    pen.group("sheet").on(Layer::Tray).entering(Entrance::Solid).tile(sheet);
    let stamp = body().bold(stamp, palette.operand);
    pen.group("stamp").text_before(RIGHT - 8.0, rect.y + 52.0, &stamp);
    let title =
        Rich::new(30.0).bold(title, palette.text).fitted(RIGHT - LEFT - stamp.width() - 32.0);
    pen.group("title").text(LEFT + 8.0, rect.y + 52.0, &title);
    for ((name, figure, colour), column) in figures.into_iter().zip([0.27, 0.73]) {
        let x = rect.x + column * rect.width;
        let mut pen = pen.group(name);
        pen.text_around(x, rect.y + 152.0, &Rich::new(72.0).bold(figure, colour).fitted(320.0));
        pen.text_around(x, rect.y + 202.0, &body().plain(name, palette.muted));
    }
}

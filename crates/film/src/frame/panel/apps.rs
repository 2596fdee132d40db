//! The apps of the queue in focus, as the ResourceManager's page would list them, and their count.

use yarnscope_core::{
    naming::{container_name, decimal},
    trace::{AppAt, AppId, Rejection, Status, Subject},
};

use super::{
    BOTTOM, LEFT, PANEL, RIGHT, TOP, heading,
    table::{self, Row},
};
use crate::frame::{
    Rect,
    part::block::state_word,
    picture::{Layer, Pen, baseline_for},
    rich::{Rich, SMALLEST_TEXT, body, em},
    view::View,
};

const MOST_APPS: usize = 5;

pub fn list(pen: &mut Pen, view: &View) {
    let (palette, language) = (view.palette, view.language);
    let queue_apps = view.trace.queues[view.queue.index()].apps.iter();
    let apps: Vec<(AppId, AppAt)> =
        queue_apps.filter_map(|app| Some((*app, view.trace.app_at(*app, view.moment)?))).collect();
    let (name, count) = (view.queue_name(view.queue), apps.len());
    let aside = if count > MOST_APPS {
        tr!(language, "apps-of", most_apps = MOST_APPS, count)
    } else {
        String::new()
    };
    heading(pen, view, tr!(language, "apps-apps-queue", name), aside);

    let in_focus = apps.iter().position(|(app, _)| Some(*app) == view.app).unwrap_or(0);
    let first = (in_focus + 1).saturating_sub(MOST_APPS);
    let ever = view.trace.queues[view.queue.index()].apps.len().clamp(4, MOST_APPS);
    let pitch = ((BOTTOM - TOP) / ever as f32).floor();
    for ((app, state), row) in apps.iter().skip(first).take(MOST_APPS).zip(0..) {
        let card = Rect::new(PANEL.x, TOP + row as f32 * pitch + 4.0, PANEL.width, pitch - 10.0);
        let mut pen = pen.group(app);
        pen.target(card, Subject::App(*app));
        pen.group("card").on(Layer::Tray).fill(card, 14.0, palette.tray);
        let (word, colour) = state_word(view, state.status);
        pen.group("edge").outline(card, 14.0, 2.5, colour.faded(f32::from(view.app == Some(*app))));

        let user = view.app_info(*app).user;
        let title = Rich::new(30.0)
            .bold(view.app_name(*app), palette.text)
            .plain(format!("  {}", view.user_name(user)), view.ink(user));
        let middle = card.centre().y;
        pen.group("name").text(LEFT, middle - 8.0, &title);
        let word = Rich::new(SMALLEST_TEXT).bold(word, palette.background);
        let pill = Rect::between(RIGHT - word.width() - 28.0, middle - 37.0, RIGHT, middle + 1.0);
        pen.group("pill").fill(pill, 19.0, colour);
        pen.group("state").text_around(
            pill.centre().x,
            baseline_for(pill.centre().y, word.size),
            &word,
        );
        let is_stuck = !matches!(state.status, Status::Running | Status::Finished | Status::Killed);
        let detail = body()
            .plain(detail(view, *app, state), if is_stuck { palette.text } else { palette.muted });
        pen.group("detail").text(LEFT, middle + 32.0, &detail.fitted(RIGHT - LEFT));
    }
}

fn detail(view: &View, app: AppId, state: &AppAt) -> String {
    let language = view.language;
    let used = view.unit.size(state.used.memory_mb);
    let obstacle = view
        .known_obstacle(app)
        .filter(|_| !view.direction.is_question)
        .map(|gate| gate.check.name().verdict().text(language));
    match (state.status, state.next_request) {
        (Status::Rejected, _) => {
            let cause = match view.trace.rejection(app) {
                Some(Rejection::AmTooLarge { .. }) => {
                    phrase!(language, "apps-am-too-large")
                }
                Some(Rejection::QueueStopped) => {
                    phrase!(language, "verdict-queue-stopped")
                }
                Some(Rejection::UserFull { .. }) => {
                    phrase!(language, "verdict-max-apps-per-user")
                }
                _ => phrase!(language, "apps-there-too-many"),
            };
            tr!(language, "apps-rejected", cause)
        }
        (Status::Finished | Status::Killed, _) => String::new(),
        (Status::Running, None) => tr!(language, "apps-holds", used),
        (Status::Running, Some(request)) => {
            let next =
                container_name(view.app_info(app), request.group, request.task_number, language);
            tr!(language, "apps-holds-waits", used, next)
        }
        _ => match obstacle {
            Some(reason) => tr!(language, "apps-no-am", reason),
            None => tr!(language, "apps-waits-am-container"),
        },
    }
}

pub fn counts(pen: &mut Pen, view: &View) {
    let (language, state) = (view.language, view.queue_at());
    let name = view.queue_name(view.queue);
    heading(pen, view, tr!(language, "apps-apps-queue-admits", name), String::new());
    let (factor, percent) = (
        decimal(state.user_limit_factor.into(), 2),
        decimal(state.minimum_user_limit_percent.into(), 1),
    );
    let product =
        format!("{} × {} × {}", em(state.max_apps), em(format!("{percent}%")), em(&factor));
    let is_capped = state.max_apps_per_user == state.max_apps;
    let note = if is_capped {
        phrase!(language, "apps-but-never-more")
    } else {
        phrase!(language, "apps-one-more-rejected")
    };
    let mut rows = vec![
        Row::new(
            phrase!(language, "word-queue"),
            "maximum-applications",
            state.max_apps.to_string(),
        ),
        Row::new(
            phrase!(language, "apps-percent"),
            "minimum-user-limit-percent",
            format!("{percent}%"),
        ),
        Row::new(phrase!(language, "apps-factor"), "user-limit-factor", factor),
        Row::new(phrase!(language, "apps-per-user"), product, state.max_apps_per_user.to_string())
            .limit(note),
    ];
    if let Some(user) = view.user.filter(|user| view.has_arrived(*user)) {
        let name = view.user_name(user);
        rows.push(Row::new(
            phrase!(language, "apps-now"),
            tr!(language, "apps-apps", name),
            view.user_at(user).attempts.to_string(),
        ));
    }
    table::draw(pen, view, &rows);
}

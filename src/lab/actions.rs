//! Acting at the playhead: submitting, failing and killing apps.

use super::selection::Selection;
use bevy_egui::egui::{ComboBox, DragValue, RichText, Sides, TextEdit, TextStyle, Ui, vec2};
use yarnscope_core::trace::Subject;
use yarnscope_core::{
    scene::Framework,
    trace::{AppId, QueueId, Status},
};
use yarnscope_lab::{Edit, FRAMEWORKS, NewApp, USERS};

use super::{
    editor::Editor,
    parts::{self, CONTROL_HEIGHT, Inks, enabled_button, small_button},
    what_if::{presets_ui, queue_button},
};
use crate::{session::Session, widgets::style};

const LONGER_MS: u64 = 30_000;

pub struct Actions {
    app: NewApp,
    seed: u64,
}

impl Default for Actions {
    fn default() -> Self {
        Self { app: NewApp::preset(Framework::Spark, USERS[0], ""), seed: 1 }
    }
}

/// Whether the script waits for the user: the bundled sandbox, or a cluster with nothing to do.
pub fn is_sandbox(session: &Session) -> bool {
    let is_wait = |step: &_| matches!(step, yarnscope_core::scene::Step::Wait { .. });
    let scene = &session.script().scene;
    scene.name == "sandbox" || matches!(&scene.runs[..], [only] if only.steps.iter().all(is_wait))
}

impl Actions {
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        editor: &mut Editor,
        (queue, selection): (QueueId, &mut Selection),
        session: &mut Session,
        wants_tree: &mut bool,
    ) {
        parts::scroll("actions").show(ui, |ui| {
            ui.style_mut().override_text_style = Some(TextStyle::Small);
            ui.style_mut().drag_value_text_style = TextStyle::Small;
            let spacing = ui.spacing_mut();
            (spacing.item_spacing, spacing.button_padding) = (vec2(8.0, 7.0), vec2(12.0, 5.0));
            spacing.interact_size.y = CONTROL_HEIGHT;
            let submission = self.submit_ui(ui, queue, session, wants_tree);
            ui.separator();
            let ending = self.ending_ui(ui, selection, session);
            let workload = self.workload_ui(ui, session);
            if is_sandbox(session) {
                presets_ui(ui, editor, session);
            }
            if let Some(edit) = submission.or(ending).or(workload) {
                editor.edit(&edit, session);
            }
        });
    }

    fn submit_ui(
        &mut self,
        ui: &mut Ui,
        queue: QueueId,
        session: &Session,
        wants_tree: &mut bool,
    ) -> Option<Edit> {
        let (trace, language, inks) =
            (&session.shot().trace, session.look().language, Inks::of(session));
        let app = &mut self.app;
        let mut framework = app.framework;
        let (_, submit) = Sides::new().show(
            ui,
            |ui| {
                parts::chips(ui, &mut framework, &FRAMEWORKS, inks.text)
                    .on_hover_text(phrase!(language, "actions-sparks-executors-stay"))
            },
            |ui| {
                let text = RichText::new(phrase!(language, "actions-submit")).color(inks.panel);
                ui.add(bevy_egui::egui::Button::new(text).fill(inks.what_if))
            },
        );
        if framework != app.framework {
            *app = NewApp::preset(framework, &app.user, "");
        }
        ui.horizontal(|ui| {
            ui.weak(phrase!(language, "actions-as"));
            let field =
                TextEdit::singleline(&mut app.user).desired_width(100.0).margin(vec2(8.0, 6.0));
            ui.add(field.font(style::regular(style::SMALL_SIZE)))
                .on_hover_text(phrase!(language, "actions-any-users-name"));
            ComboBox::from_id_salt("user").width(0.0).selected_text("").show_ui(ui, |ui| {
                let others =
                    USERS.into_iter().filter(|user| !trace.users.iter().any(|it| it == user));
                for user in trace.users.iter().map(String::as_str).chain(others) {
                    ui.selectable_value(&mut app.user, user.to_owned(), user);
                }
            });
            ui.weak(phrase!(language, "actions-to"));
            *wants_tree = queue_button(ui, queue, session);
        });
        ui.horizontal(|ui| {
            ui.weak(phrase!(language, "actions-with"));
            ui.add(DragValue::new(&mut app.task_count).range(0..=10_000).speed(0.1));
            ui.weak(match framework {
                Framework::Spark => phrase!(language, "actions-executors"),
                Framework::Flink => phrase!(language, "actions-taskmanagers"),
                Framework::MapReduce => phrase!(language, "actions-maps"),
            });
            ui.add(DragValue::new(&mut app.task_mb).range(1..=1 << 20).speed(16).suffix(" MB"));
        });
        let submit = submit.on_hover_text(phrase!(language, "actions-submits-app-at"));
        let queue = trace.queues[queue.index()].path.clone();
        submit.clicked().then(|| Edit::Submit(NewApp { queue, ..app.clone() }))
    }

    fn ending_ui(&self, ui: &mut Ui, selection: &mut Selection, session: &Session) -> Option<Edit> {
        let (shot, language) = (session.shot(), session.look().language);
        let name = |app: AppId| &shot.trace.apps[app.index()].name;
        let status = |app: AppId| shot.trace.app_at(app, shot.moment).map(|app| app.status);
        let is_live = |app: &AppId| {
            !matches!(
                status(*app),
                None | Some(Status::Finished | Status::Killed | Status::Rejected)
            )
        };
        let all = || (0..shot.trace.apps.len() as u32).map(AppId);

        // Only ever the app that the stage and the inspector are about.
        let target = selection.focus(session).app.filter(is_live);
        let mut edit = None;
        let buttons = |ui: &mut Ui| {
            let mut button =
                |text, is_enabled| ui.add_enabled(is_enabled, enabled_button(text, is_enabled));
            let kill = button(phrase!(language, "actions-kill"), target.is_some());
            let has_am = target.and_then(status) == Some(Status::Running);
            let fail = button(phrase!(language, "actions-fail-am"), has_am);
            let kill = kill.on_hover_text(phrase!(language, "actions-yarn-application-kill"));
            let fail = fail.on_hover_text(phrase!(language, "actions-ends-apps-am"));
            let app = target.map(name).cloned();
            edit = if fail.clicked() {
                app.map(Edit::FailAm)
            } else {
                app.filter(|_| kill.clicked()).map(Edit::Kill)
            };
        };
        let choice = |ui: &mut Ui| {
            let shown = target.map_or(
                if all().any(|app| is_live(&app)) {
                    phrase!(language, "actions-choose-app")
                } else {
                    phrase!(language, "actions-no-app-yet")
                },
                |app| name(app),
            );
            let combo = ComboBox::from_id_salt("app").width(ui.available_width()).truncate();
            combo.selected_text(shown).show_ui(ui, |ui| {
                for app in all().filter(is_live) {
                    if ui.selectable_label(Some(app) == target, name(app)).clicked() {
                        selection.select(Subject::App(app), session);
                    }
                }
            });
        };
        Sides::new().shrink_left().show(ui, choice, buttons);
        edit
    }

    fn workload_ui(&mut self, ui: &mut Ui, session: &Session) -> Option<Edit> {
        let language = session.look().language;
        let random = |ui: &mut Ui| {
            let button = ui.add(small_button(phrase!(language, "actions-random-workload")));
            let seed =
                DragValue::new(&mut self.seed).speed(0.1).prefix(phrase!(language, "actions-seed"));
            ui.add(seed);
            let hint = phrase!(language, "actions-submits-eight-apps");
            button.on_hover_text(hint).clicked()
        };
        let longer = |ui: &mut Ui| {
            let hint = phrase!(language, "actions-lets-run-go");
            ui.add(small_button("+30 s")).on_hover_text(hint).clicked()
        };
        match Sides::new().show(ui, random, longer) {
            (true, _) => Some(Edit::RandomWorkload { seed: self.seed }),
            (_, true) => Some(Edit::Lengthen { ms: LONGER_MS }),
            _ => None,
        }
    }
}

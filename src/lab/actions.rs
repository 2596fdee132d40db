//! Acting at the playhead: submitting, failing and killing apps.

use bevy_egui::egui::{ComboBox, DragValue, RichText, Sides, TextEdit, TextStyle, Ui, vec2};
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
    /// The app to fail or kill, where it is not the one in the inspector.
    target: Option<String>,
    seed: u64,
}

impl Default for Actions {
    fn default() -> Self {
        Self { app: NewApp::preset(Framework::Spark, USERS[0], ""), target: None, seed: 1 }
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
        (queue, app): (QueueId, Option<AppId>),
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
            let ending = self.ending_ui(ui, app, session);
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
                parts::chips(ui, &mut framework, &FRAMEWORKS, inks.text).on_hover_text(language.pick(
                    "Spark's executors stay. Flink's TaskManagers outlive a failed AM. MapReduce's tasks end after a few seconds.",
                    "Spark 的 executor 会一直运行；Flink 的 TaskManager 在 AM 失败后保留；MapReduce 的任务几秒后结束。",
                ))
            },
            |ui| {
                let text = RichText::new(language.pick("Submit", "提交")).color(inks.panel);
                ui.add(bevy_egui::egui::Button::new(text).fill(inks.what_if))
            },
        );
        if framework != app.framework {
            *app = NewApp::preset(framework, &app.user, "");
        }
        ui.horizontal(|ui| {
            ui.weak(language.pick("as", "用户"));
            let field =
                TextEdit::singleline(&mut app.user).desired_width(100.0).margin(vec2(8.0, 6.0));
            ui.add(field.font(style::regular(style::SMALL_SIZE)))
                .on_hover_text(language.pick("Any user's name.", "可以输入任意用户名。"));
            ComboBox::from_id_salt("user").width(0.0).selected_text("").show_ui(ui, |ui| {
                let others =
                    USERS.into_iter().filter(|user| !trace.users.iter().any(|it| it == user));
                for user in trace.users.iter().map(String::as_str).chain(others) {
                    ui.selectable_value(&mut app.user, user.to_owned(), user);
                }
            });
            ui.weak(language.pick("to", "队列"));
            *wants_tree = queue_button(ui, queue, session);
        });
        ui.horizontal(|ui| {
            ui.weak(language.pick("with", "申请"));
            ui.add(DragValue::new(&mut app.task_count).range(0..=10_000).speed(0.1));
            ui.weak(match framework {
                Framework::Spark => language.pick("executors of", "个 executor，每个"),
                Framework::Flink => language.pick("TaskManagers of", "个 TaskManager，每个"),
                Framework::MapReduce => language.pick("maps of", "个 map，每个"),
            });
            ui.add(DragValue::new(&mut app.task_mb).range(1..=1 << 20).speed(16).suffix(" MB"));
        });
        let submit = submit.on_hover_text(
            language.pick("Submits the app at the playhead.", "在当前时刻提交这个应用。"),
        );
        let queue = trace.queues[queue.index()].path.clone();
        submit.clicked().then(|| Edit::Submit(NewApp { queue, ..app.clone() }))
    }

    fn ending_ui(
        &mut self,
        ui: &mut Ui,
        inspected: Option<AppId>,
        session: &Session,
    ) -> Option<Edit> {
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
        let chosen = all().find(|app| Some(name(*app)) == self.target.as_ref()).filter(is_live);
        let target = chosen.or(inspected.filter(is_live)).or_else(|| all().find(is_live));
        let mut edit = None;
        let buttons = |ui: &mut Ui| {
            let mut button =
                |text, is_enabled| ui.add_enabled(is_enabled, enabled_button(text, is_enabled));
            let kill = button(language.pick("Kill", "Kill 应用"), target.is_some());
            let has_am = target.and_then(status) == Some(Status::Running);
            let fail = button(language.pick("Fail AM", "让 AM 失败"), has_am);
            let kill = kill.on_hover_text(
                language.pick("As yarn application -kill.", "相当于 yarn application -kill。"),
            );
            let fail = fail.on_hover_text(language.pick(
                "Ends the app's AM with an error, so that a new attempt starts.",
                "让应用的 AM 异常退出，随后会启动新的 attempt。",
            ));
            let app = target.map(name).cloned();
            edit = if fail.clicked() {
                app.map(Edit::FailAm)
            } else {
                app.filter(|_| kill.clicked()).map(Edit::Kill)
            };
        };
        let choice = |ui: &mut Ui| {
            let shown = target.map_or(language.pick("no app yet", "暂无应用"), |app| name(app));
            let combo = ComboBox::from_id_salt("app").width(ui.available_width()).truncate();
            combo.selected_text(shown).show_ui(ui, |ui| {
                for app in all().filter(is_live) {
                    if ui.selectable_label(Some(app) == target, name(app)).clicked() {
                        self.target = Some(name(app).clone());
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
            let button = ui.add(small_button(language.pick("Random workload", "随机负载")));
            let seed =
                DragValue::new(&mut self.seed).speed(0.1).prefix(language.pick("seed ", "种子 "));
            ui.add(seed);
            let hint = language.pick(
                "Submits eight apps from the playhead on. The same seed gives the same apps.",
                "从当前时刻起陆续提交八个应用。种子相同，结果就相同。",
            );
            button.on_hover_text(hint).clicked()
        };
        let longer = |ui: &mut Ui| {
            let hint = language.pick("Lets the run go on for 30 s more.", "让模拟再多运行 30 秒。");
            ui.add(small_button("+30 s")).on_hover_text(hint).clicked()
        };
        match Sides::new().show(ui, random, longer) {
            (true, _) => Some(Edit::RandomWorkload { seed: self.seed }),
            (_, true) => Some(Edit::Lengthen { ms: LONGER_MS }),
            _ => None,
        }
    }
}

//! The settings of a queue and of the cluster.

use bevy_egui::egui::{RichText, ScrollArea, Sides, Ui, scroll_area::ScrollBarVisibility};
use yarnscope_core::trace::Check;
use yarnscope_core::trace::QueueId;
use yarnscope_lab::{
    CLUSTER_PRESETS_GB, ClusterSetting, Edit, InForce, Reshape, Setting, preset_nodes,
};
use yarnscope_lab::{Knob, is_preset, settings_behind};

use super::{
    editor::{self, Editor},
    parts::{self, Inks},
    reshape::ReshapeForm,
    slider::{Change, SettingControl},
};
use crate::session::Session;

#[derive(Default)]
pub struct WhatIf {
    is_from_now: bool,
    pub reshaping: ReshapeForm,
    /// The one whose settings come first.
    pub gate: Option<Check>,
}

/// Names the queue that the controls are for. True when it is clicked.
pub fn queue_button(ui: &mut Ui, queue: QueueId, session: &Session) -> bool {
    let (info, language) = (&session.shot().trace.queues[queue.index()], session.look().language);
    let path = &info.path;
    let hint = tr!(language, "what-if-queue-click-choose", path);
    ui.add(parts::small_button(&info.name)).on_hover_text(hint).clicked()
}

pub fn presets_ui(ui: &mut Ui, editor: &mut Editor, session: &mut Session) {
    let language = session.look().language;
    if !is_preset(&session.script().scene.runs[session.shot().run]) {
        return;
    }
    let is_current = |total_gb: &u32| editor.run(session).cluster.nodes == preset_nodes(*total_gb);
    let mut total_gb = CLUSTER_PRESETS_GB.into_iter().find(is_current).unwrap_or(0);
    let names = CLUSTER_PRESETS_GB.map(|total_gb| format!("{total_gb} GB"));
    let choices: Vec<_> =
        CLUSTER_PRESETS_GB.into_iter().zip(names.iter().map(String::as_str)).collect();
    let (_, response) = Sides::new().show(
        ui,
        |ui| ui.label(phrase!(language, "what-if-cluster-preset")),
        |ui| parts::chips(ui, &mut total_gb, &choices, Inks::of(session).text),
    );
    let hint = phrase!(language, "what-if-three-equal-nodes");
    if response.on_hover_text(hint).changed() {
        editor.edit(&Edit::ClusterPreset { total_gb }, session);
    }
}

/// A bar that came and went would move the sliders under the pointer.
fn settings_scroll(name: &str) -> ScrollArea {
    parts::scroll(name).scroll_bar_visibility(ScrollBarVisibility::AlwaysVisible)
}

fn settings_of(queue: QueueId, editor: &Editor, session: &Session) -> Vec<Setting> {
    let (trace, run) = (&session.shot().trace, editor.run(session));
    let queue = &trace.queues[queue.index()];
    let users = queue.users.iter().map(|user| &*trace.users[user.index()]).collect();
    let in_force = InForce { run, steps_done: editor::place(session).steps_done(run) };
    let settings = in_force.settings(&queue.path, users).into_iter();
    settings.map(|setting| Setting::Queue(queue.path.clone(), setting)).collect()
}

impl WhatIf {
    /// Gives the path of a queue that is to take this one's place under the controls.
    pub fn queue_ui(
        &mut self,
        ui: &mut Ui,
        editor: &mut Editor,
        queue: QueueId,
        session: &mut Session,
        wants_tree: &mut bool,
    ) -> Option<String> {
        if self.reshaping.is_open() {
            return parts::scroll("reshape")
                .show(ui, |ui| self.reshape_ui(ui, editor, queue, session))
                .inner;
        }
        let language = session.look().language;
        let whens = [
            (false, phrase!(language, "what-if-from-start")),
            (true, phrase!(language, "run-from-now")),
        ];
        let hint = phrase!(language, "what-if-from-start-plays");
        Sides::new().shrink_left().show(
            ui,
            |ui| *wants_tree = queue_button(ui, queue, session),
            |ui| {
                parts::chips(ui, &mut self.is_from_now, &whens, Inks::of(session).text)
                    .on_hover_text(hint)
            },
        );
        settings_scroll("queue settings").show(ui, |ui| {
            let (mut settings, first) =
                (settings_of(queue, editor, session), settings_behind(self.gate));
            let place = |setting: &Setting| {
                first.iter().position(
                    |it| matches!(setting, Setting::Queue(_, dial) if dial.setting == *it),
                )
            };
            settings.sort_by_key(|setting| place(setting).unwrap_or(usize::MAX));
            for setting in settings {
                self.setting_ui(ui, &setting, None, editor, session);
            }
        });
        None
    }

    fn reshape_ui(
        &mut self,
        ui: &mut Ui,
        editor: &mut Editor,
        queue: QueueId,
        session: &mut Session,
    ) -> Option<String> {
        let trace = session.shot().trace.clone();
        let reshape = self.reshaping.ui(ui, &trace, queue, session.look().language)?;
        let path = &trace.queues[queue.index()].path;
        let successor = match &reshape {
            Reshape::Add { name } | Reshape::Split { name, .. } => {
                format!("{}.{name}", path.rsplit_once('.')?.0)
            }
            Reshape::Remove { heir } => heir.clone(),
        };
        editor.edit(&Edit::Reshape(path.clone(), reshape), session);
        ui.ctx().request_repaint();
        editor.problem.is_none().then(|| {
            self.reshaping.close();
            successor
        })
    }

    pub fn cluster_ui(&self, ui: &mut Ui, editor: &mut Editor, session: &mut Session) {
        let language = session.look().language;
        settings_scroll("cluster settings").show(ui, |ui| {
            presets_ui(ui, editor, session);
            let has_groups = editor.run(session).cluster.nodes.len() > 1;
            let scripted = &session.script().scene.runs[session.shot().run];
            let mut settings = ClusterSetting::all_of(editor.run(session));
            settings.retain(|it| it.applies_to(scripted) || it.applies_to(editor.run(session)));
            for setting in settings {
                if let (ClusterSetting::NodeCount(group), true) = (setting, has_groups) {
                    let number = group + 1;
                    let heading = tr!(language, "what-if-node-group", number);
                    ui.label(RichText::new(heading).small().weak());
                }
                self.setting_ui(ui, &Setting::Cluster(setting), None, editor, session);
            }
        });
    }

    pub fn setting_ui(
        &self,
        ui: &mut Ui,
        setting: &Setting,
        knob: Option<&Knob>,
        editor: &mut Editor,
        session: &mut Session,
    ) {
        let (place, language) = (editor::place(session), session.look().language);
        let (script, run) = (session.script(), session.shot().run);
        // A queue that was added has no value in the script to go back to.
        let is_new = matches!(setting, Setting::Queue(path, _) if script.traces[run].queues.iter().all(|queue| queue.path != *path));
        let value = setting.read(editor.run(session), place);
        let control = SettingControl {
            setting,
            knob,
            value,
            scripted: if is_new { value } else { setting.read(&script.scene.runs[run], place) },
            language,
            inks: Inks::of(session),
        };
        let edit = |value| match self.is_from_now {
            true => Edit::ChangeFromNow(setting.clone(), value),
            false => Edit::Change(setting.clone(), value),
        };
        match ui.push_id(setting, |ui| control.ui(ui)).inner {
            Some(Change::To(value)) => editor.edit(&edit(value), session),
            Some(Change::Dragged(value)) => editor.drag(setting, edit(Some(value)), session),
            Some(Change::Typed(text)) => match setting.parse(&text, language) {
                Ok(value) => editor.edit(&edit(Some(value)), session),
                Err(problem) => {
                    editor.problem = Some(problem);
                    ui.ctx().request_repaint();
                }
            },
            None => {}
        }
    }
}

//! Asks for the cluster's nodes, which a scheduler configuration does not state.

use std::path::PathBuf;

use bevy_egui::egui::{self, Context};
use yarnscope_core::scene::NodeGroup;
use yarnscope_operator::{config, config::ClusterOptions};
use yarnscope_words::Language;

use super::{Source, widgets};

pub struct ClusterPrompt {
    names: Vec<PathBuf>,
    name: String,
    nodes: String,
    is_new: bool,
}

pub enum Answer {
    Open(Vec<PathBuf>, ClusterOptions),
    Cancel,
}

impl ClusterPrompt {
    /// Offers the cluster of `last`, if that was a configuration too.
    pub fn new(names: Vec<PathBuf>, name: String, last: &Source) -> Self {
        let written =
            |group: &NodeGroup| format!("{}x{}m,{}", group.count, group.memory_mb, group.vcores);
        let nodes = match last {
            Source::Files(_, cluster) if !cluster.nodes.is_empty() => {
                cluster.nodes.iter().map(written).collect::<Vec<_>>().join(" ")
            }
            _ => "6x16g".into(),
        };
        Self { names, name, nodes, is_new: true }
    }

    pub fn ui(&mut self, context: &Context, language: Language) -> Option<Answer> {
        let title = phrase!(language, "cluster-prompt-how-large-cluster");
        let dialog = widgets::dialog(context, title, 720.0, |ui| {
            ui.weak(tr!(language, "cluster-prompt-describes-queues-but", name = self.name));
            let field = egui::TextEdit::singleline(&mut self.nodes).margin(8).desired_width(720.0);
            let field = ui.add(field);
            let is_entered =
                field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
            let nodes: Result<Vec<NodeGroup>, String> =
                self.nodes.split_whitespace().map(config::parse_nodes).collect();
            ui.colored_label(ui.visuals().error_fg_color, nodes.clone().err().unwrap_or_default());
            let nodes = nodes.ok().filter(|nodes| !nodes.is_empty());
            if std::mem::take(&mut self.is_new) || (is_entered && nodes.is_none()) {
                field.request_focus();
            }
            ui.horizontal(|ui| {
                let open = ui.add_enabled_ui(nodes.is_some(), |ui| {
                    widgets::primary_button(ui, phrase!(language, "cluster-prompt-open")).clicked()
                });
                if widgets::button(ui, phrase!(language, "reshape-cancel")).clicked() {
                    return Some(Answer::Cancel);
                }
                let nodes = nodes.filter(|_| open.inner || is_entered)?;
                Some(Answer::Open(self.names.clone(), ClusterOptions::of(&nodes)))
            })
            .inner
        });
        if dialog.should_close() { Some(Answer::Cancel) } else { dialog.inner }
    }
}

//! The buttons that add, split and remove a queue, and the form that each opens.

use bevy_egui::egui::{ComboBox, Key, RichText, Ui};
use yarnscope_core::trace::{QueueId, QueueInfo, Trace};
use yarnscope_lab::Reshape;
use yarnscope_words::Language;

use super::parts::{self, enabled_button, small_button};

/// The change being filled in, and the path of the queue that it is for.
#[derive(Default)]
pub struct ReshapeForm(Option<(String, Reshape)>);

impl ReshapeForm {
    pub fn is_open(&self) -> bool {
        self.0.is_some()
    }

    pub fn close(&mut self) {
        self.0 = None;
    }

    /// True when one opens the form.
    pub fn buttons_ui(
        &mut self,
        ui: &mut Ui,
        trace: &Trace,
        queue: QueueId,
        language: Language,
    ) -> bool {
        let info = &trace.queues[queue.index()];
        let newest_user =
            info.users.iter().skip(1).last().map(|user| trace.users[user.index()].clone());
        let split = Reshape::Split {
            name: free_name(trace, &info.name),
            users: newest_user.into_iter().collect(),
        };
        let heir =
            heirs(trace, info).next().map(|heir| Reshape::Remove { heir: heir.path.clone() });
        let choices = [
            (
                phrase!(language, "reshape-add-queue"),
                Some(Reshape::Add { name: free_name(trace, "queue") }),
            ),
            (phrase!(language, "reshape-split"), info.is_leaf.then_some(split)),
            (phrase!(language, "reshape-remove"), heir),
        ];
        let mut is_opened = false;
        ui.horizontal(|ui| {
            for (text, reshape) in choices {
                if ui
                    .add_enabled(reshape.is_some(), enabled_button(text, reshape.is_some()))
                    .clicked()
                {
                    self.0 = reshape.map(|reshape| (info.path.clone(), reshape));
                    is_opened = true;
                }
            }
        });
        ui.add_space(4.0);
        is_opened
    }

    /// Gives the change once it is confirmed. The form stays until it is closed, in case it is refused.
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        trace: &Trace,
        queue: QueueId,
        language: Language,
    ) -> Option<Reshape> {
        let info = &trace.queues[queue.index()];
        self.0.take_if(|(path, _)| *path != info.path);
        let (_, reshape) = self.0.as_mut()?;
        let own = &info.name;
        let explain = |ui: &mut Ui, text: String| ui.label(RichText::new(text).small().weak());
        let mut is_confirmed = false;
        match reshape {
            Reshape::Add { name } => {
                explain(ui, tr!(language, "reshape-new-queue-beside", own));
                is_confirmed = name_ui(ui, name, language);
            }
            Reshape::Split { name, users } => {
                explain(ui, tr!(language, "reshape-half-these-users", own));
                is_confirmed = name_ui(ui, name, language);
                ui.horizontal_wrapped(|ui| {
                    for user in info.users.iter().map(|user| &trace.users[user.index()]) {
                        let mut is_moved = users.contains(user);
                        if ui.checkbox(&mut is_moved, user).changed() {
                            users.retain(|other| other != user);
                            users.extend(is_moved.then(|| user.clone()));
                        }
                    }
                });
            }
            Reshape::Remove { heir } => {
                explain(ui, tr!(language, "reshape-removes-from-start", own));
                ComboBox::from_id_salt("heir")
                    .width(ui.available_width())
                    .selected_text(heir.as_str())
                    .show_ui(ui, |ui| {
                        for other in heirs(trace, info) {
                            ui.selectable_value(heir, other.path.clone(), &other.path);
                        }
                    });
            }
        }
        let reshape = reshape.clone();
        ui.horizontal(|ui| {
            is_confirmed |= ui.add(small_button(phrase!(language, "reshape-apply"))).clicked();
            if ui.add(small_button(phrase!(language, "reshape-cancel"))).clicked() {
                self.close();
            }
        });
        is_confirmed.then_some(reshape)
    }
}

/// True on Enter.
fn name_ui(ui: &mut Ui, name: &mut String, language: Language) -> bool {
    let field = parts::search_field(ui, name, phrase!(language, "reshape-new-queues-name"));
    field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
}

fn free_name(trace: &Trace, stem: &str) -> String {
    let mut names = (2..).map(|number: u32| format!("{stem}-{number}"));
    names.find(|name| trace.queues.iter().all(|queue| queue.name != *name)).unwrap_or_default()
}

/// The leaves that are not under `leaving`, with its siblings first.
fn heirs<'a>(trace: &'a Trace, leaving: &'a QueueInfo) -> impl Iterator<Item = &'a QueueInfo> {
    let below = format!("{}.", leaving.path);
    let stays = |queue: &&QueueInfo| {
        queue.is_leaf && queue.path != leaving.path && !queue.path.starts_with(&below)
    };
    let mut leaves: Vec<_> = trace.queues.iter().filter(stays).collect();
    leaves.sort_by_key(|leaf| leaf.parent != leaving.parent);
    leaves.into_iter()
}

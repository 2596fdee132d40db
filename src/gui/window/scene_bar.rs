//! The bar above the stage: the scene, the language, the theme, Export and Present.

use std::{path::Path, sync::LazyLock};

use bevy_egui::egui::{self, Align, Layout, RichText, Ui, vec2};

use super::{
    Departure, Session,
    export::Exporter,
    keys::Action,
    style::{BUTTON_HEIGHT, SMALL_SIZE},
    widgets,
};
use crate::{
    frame::Theme,
    language::Language,
    scene::{Scene, Text, bundled},
};

static BUNDLED_TITLES: LazyLock<Vec<Option<Text>>> = LazyLock::new(|| {
    bundled::ALL.iter().map(|name| Scene::open(Path::new(name)).ok()?.title).collect()
});

pub fn scene_bar_ui(
    ui: &mut Ui,
    session: &mut Session,
    exporter: &mut Exporter,
    actions: &mut Vec<Action>,
) {
    let language = session.look().language;
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let mut offer = |response: egui::Response, hint: String, action| {
            if response.on_hover_text(hint).clicked() {
                actions.push(action);
            }
        };
        let present = widgets::primary_button(ui, language.pick("Present", "演示"));
        let hint =
            tr!(language, "Full screen, one beat a click (F5)", "全屏演示，每按一次走一步（F5）");
        offer(present, hint, Action::Present);
        exporter.button_ui(ui, language);

        let hint = tr!(language, "Why, and what if (I)", "查看原因，试改参数（I）");
        let panel =
            egui::Button::new(language.pick("Lab", "实验室")).selected(session.is_panel_open);
        offer(ui.add(panel.min_size(vec2(0.0, BUTTON_HEIGHT))), hint, Action::TogglePanel);
        let other_theme = match session.look().theme {
            Theme::Dark => language.pick("Light", "浅色"),
            Theme::Light => language.pick("Dark", "深色"),
        };
        let hint = tr!(language, "Switch the theme (T)", "切换主题（T）");
        offer(widgets::button(ui, other_theme), hint, Action::SwitchTheme);
        let languages = [(Language::En, "EN"), (Language::Zh, "中文")];
        let is_language_switched = widgets::segmented(ui, &mut { language }, &languages);
        let help = ui.add(egui::Button::new("?").min_size(vec2(0.0, BUTTON_HEIGHT)));
        offer(help, tr!(language, "List the keys (H)", "查看全部按键（H）"), Action::ToggleHelp);

        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.weak(language.pick("Scene", "场景"));
            picker_ui(ui, session, (ui.available_width() - 140.0).clamp(80.0, 440.0));
            let hint = tr!(
                language,
                "A scene or a scheduler configuration; or drop it on the window (Ctrl+O)",
                "打开场景或调度器配置，也可以把文件拖进窗口（Ctrl+O）"
            );
            offer(widgets::button(ui, language.pick("Open…", "打开…")), hint, Action::Open);
        });
        if is_language_switched {
            actions.push(Action::SwitchLanguage);
        }
    });
}

fn picker_ui(ui: &mut Ui, session: &mut Session, width: f32) {
    let language = session.look().language;
    let scene = &session.script().scene;
    let (current, title) = (scene.name.clone(), session.title());
    let button =
        egui::Button::new(title).right_text(RichText::new("▼").size(14.0).weak()).truncate();
    let layout = Layout::top_down_justified(Align::Min);
    let size = vec2(width, BUTTON_HEIGHT);
    let button = ui.allocate_ui_with_layout(size, layout, |ui| ui.add(button.min_size(size))).inner;
    egui::Popup::menu(&button).gap(4.0).show(|ui| {
        ui.set_min_width(width);
        ui.spacing_mut().button_padding = vec2(12.0, 8.0);
        for (name, title) in bundled::ALL.iter().zip(&*BUNDLED_TITLES) {
            let title = title.as_ref().map_or(*name, |title| title.get(language));
            let name_text = RichText::new(*name).size(SMALL_SIZE).weak();
            let row = egui::Button::selectable(*name == current, title).right_text(name_text);
            if ui.add(row.gap(24.0)).clicked() {
                session.depart(Departure::Open(name.into()));
            }
        }
    });
}

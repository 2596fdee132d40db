//! The bar above the stage: the scene, the language, the theme, Export and Present.

use bevy_egui::egui::{self, Align, Layout, RichText, Ui, vec2};
use yarnscope_film::frame::Theme;
use yarnscope_words::Language;

use super::{Session, host::Exporter, keys::Action, style::BUTTON_HEIGHT, widgets};

pub fn scene_bar_ui(
    ui: &mut Ui,
    session: &Session,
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
        let hint = tr!(language, "Why apps wait, and a fix (E)", "应用为什么在等待，怎样修改（E）");
        offer(widgets::button(ui, language.pick("Explain", "解释")), hint, Action::Explain);
        let hint = tr!(language, "Switch the theme (T)", "切换主题（T）");
        offer(widgets::button(ui, other_theme(session)), hint, Action::SwitchTheme);
        let languages = [(Language::En, "EN"), (Language::Zh, "中文")];
        let is_language_switched = widgets::segmented(ui, &mut { language }, &languages);
        let help = ui.add(egui::Button::new("?").min_size(vec2(0.0, BUTTON_HEIGHT)));
        offer(help, tr!(language, "List the keys (H)", "查看全部按键（H）"), Action::ToggleHelp);

        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let picker = picker_ui(ui, session, (ui.available_width() - 140.0).clamp(80.0, 440.0));
            let hint = tr!(language, "The stories and the sandbox", "全部故事和沙盒");
            offer(picker, hint, Action::ToggleGallery);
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

pub fn compact_scene_bar_ui(
    ui: &mut Ui,
    session: &Session,
    exporter: &mut Exporter,
    actions: &mut Vec<Action>,
) {
    let language = session.look().language;
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let button = |text| egui::Button::new(text).min_size(vec2(0.0, BUTTON_HEIGHT));
        egui::Popup::menu(&ui.add(button(language.pick("Menu", "菜单")))).show(|ui| {
            for (text, action) in [
                (language.pick("中文", "English"), Action::SwitchLanguage),
                (other_theme(session), Action::SwitchTheme),
                (language.pick("Open…", "打开…"), Action::Open),
                (language.pick("Explain", "解释"), Action::Explain),
                (language.pick("Present", "演示"), Action::Present),
            ] {
                actions.extend(widgets::button(ui, text).clicked().then_some(action));
            }
            exporter.button_ui(ui, language);
        });
        let panel = ui.add(button(language.pick("Lab", "实验室")).selected(session.is_panel_open));
        actions.extend(panel.clicked().then_some(Action::TogglePanel));
        let picker = picker_ui(ui, session, ui.available_width());
        actions.extend(picker.clicked().then_some(Action::ToggleGallery));
    });
}

fn other_theme(session: &Session) -> &'static str {
    let language = session.look().language;
    match session.look().theme {
        Theme::Dark => language.pick("Light", "浅色"),
        Theme::Light => language.pick("Dark", "深色"),
    }
}

fn picker_ui(ui: &mut Ui, session: &Session, width: f32) -> egui::Response {
    let arrow = RichText::new("▼").size(14.0).weak();
    let button = egui::Button::new(session.title()).right_text(arrow).truncate();
    let layout = Layout::top_down_justified(Align::Min);
    let size = vec2(width, BUTTON_HEIGHT);
    ui.allocate_ui_with_layout(size, layout, |ui| ui.add(button.min_size(size))).inner
}

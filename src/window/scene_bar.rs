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
        let present = widgets::primary_button(ui, phrase!(language, "scene-bar-present"));
        let hint = tr!(language, "scene-bar-full-screen-one");
        offer(present, hint, Action::Present);
        exporter.button_ui(ui, language);

        let hint = tr!(language, "scene-bar-why-what-if");
        let panel =
            egui::Button::new(phrase!(language, "scene-bar-lab")).selected(session.is_panel_open);
        offer(ui.add(panel.min_size(vec2(0.0, BUTTON_HEIGHT))), hint, Action::TogglePanel);
        let hint = tr!(language, "scene-bar-why-apps-wait");
        offer(widgets::button(ui, phrase!(language, "scene-bar-explain")), hint, Action::Explain);
        let hint = tr!(language, "scene-bar-switch-theme-t");
        offer(widgets::button(ui, other_theme(session)), hint, Action::SwitchTheme);
        let languages = Language::ALL.map(|it| (it, phrase!(it, "language-button")));
        let is_language_switched = widgets::segmented(ui, &mut { language }, &languages);
        let help = ui.add(egui::Button::new("?").min_size(vec2(0.0, BUTTON_HEIGHT)));
        offer(help, tr!(language, "scene-bar-list-keys-h"), Action::ToggleHelp);

        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let picker = picker_ui(ui, session, (ui.available_width() - 140.0).clamp(80.0, 440.0));
            let hint = tr!(language, "scene-bar-stories-sandbox");
            offer(picker, hint, Action::ToggleGallery);
            let hint = tr!(language, "scene-bar-scene-scheduler-configuration");
            offer(widgets::button(ui, phrase!(language, "scene-bar-open")), hint, Action::Open);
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
        egui::Popup::menu(&ui.add(button(phrase!(language, "scene-bar-menu")))).show(|ui| {
            for (text, action) in [
                (phrase!(language, "mark-mark"), Action::SwitchLanguage),
                (other_theme(session), Action::SwitchTheme),
                (phrase!(language, "scene-bar-open"), Action::Open),
                (phrase!(language, "scene-bar-explain"), Action::Explain),
                (phrase!(language, "scene-bar-present"), Action::Present),
            ] {
                actions.extend(widgets::button(ui, text).clicked().then_some(action));
            }
            exporter.button_ui(ui, language);
        });
        let panel =
            ui.add(button(phrase!(language, "scene-bar-lab")).selected(session.is_panel_open));
        actions.extend(panel.clicked().then_some(Action::TogglePanel));
        let picker = picker_ui(ui, session, ui.available_width());
        actions.extend(picker.clicked().then_some(Action::ToggleGallery));
    });
}

fn other_theme(session: &Session) -> &'static str {
    let language = session.look().language;
    match session.look().theme {
        Theme::Dark => phrase!(language, "scene-bar-light"),
        Theme::Light => phrase!(language, "scene-bar-dark"),
    }
}

fn picker_ui(ui: &mut Ui, session: &Session, width: f32) -> egui::Response {
    let arrow = RichText::new("▼").size(14.0).weak();
    let button = egui::Button::new(session.title()).right_text(arrow).truncate();
    let layout = Layout::top_down_justified(Align::Min);
    let size = vec2(width, BUTTON_HEIGHT);
    ui.allocate_ui_with_layout(size, layout, |ui| ui.add(button.min_size(size))).inner
}

//! From the windows' events to actions, and from actions to their owners.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
    window::{CursorOptions, WindowEvent},
};
use bevy_egui::{EguiContext, EguiInput, egui};

use super::{
    Departure, Session, WindowSystems,
    explainer::Explainer,
    keys::{self, Action, Focus, Press},
    mode::Mode,
    screens::Screens,
    view::Controls,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Input>()
        .add_systems(Update, act.in_set(WindowSystems::Input))
        .add_systems(Update, tidy_egui_input.after(WindowSystems::Input))
        .add_systems(Last, note_focus.in_set(WindowSystems::Focus))
        .add_systems(Last, hide_pointer.in_set(WindowSystems::Rest));
}

#[derive(Resource, Default)]
pub struct Input {
    /// From buttons, for the next update.
    pub actions: Vec<Action>,
    /// In the window that has the controls, as of the last pass.
    pub focus: Focus,
    pub keys_pressed: u64,
    /// Whether a text field has the keyboard.
    pub is_editing: bool,
    /// In this update.
    has_used_key: bool,
    /// Followed event by event, since a chord can begin and end within one update.
    held_keys: Vec<KeyCode>,
}

impl Input {
    fn press(&mut self, event: &KeyboardInput) -> Option<Press> {
        use KeyCode::*;
        self.held_keys.retain(|key| *key != event.key_code);
        if !event.state.is_pressed() {
            return None;
        }
        self.held_keys.push(event.key_code);
        self.keys_pressed += 1;
        let holds = |keys: &[KeyCode]| keys.iter().any(|key| self.held_keys.contains(key));
        let has_control = holds(&[ControlLeft, ControlRight, SuperLeft, SuperRight]);
        Some(Press {
            key: chord_letter(&event.logical_key).filter(|_| has_control).unwrap_or(event.key_code),
            has_control,
            has_shift: holds(&[ShiftLeft, ShiftRight]),
            has_alt: holds(&[AltLeft, AltRight]),
            is_repeat: event.repeat,
        })
    }
}

/// Ctrl+Z is the key that is marked Z, wherever the layout has put it.
fn chord_letter(key: &Key) -> Option<KeyCode> {
    let Key::Character(letter) = key else { return None };
    match letter.to_ascii_lowercase().as_str() {
        "z" => Some(KeyCode::KeyZ),
        "y" => Some(KeyCode::KeyY),
        "q" => Some(KeyCode::KeyQ),
        "v" => Some(KeyCode::KeyV),
        "a" => Some(KeyCode::KeyA),
        _ => None,
    }
}

fn act(
    mut events: MessageReader<WindowEvent>,
    mut input: ResMut<Input>,
    mut session: ResMut<Session>,
    mut mode: ResMut<Mode>,
    mut controls: ResMut<Controls>,
    mut screens: ResMut<Screens>,
) {
    for action in std::mem::take(&mut input.actions) {
        perform(action, &mut session, &mut mode, &mut controls, &mut screens);
    }
    input.has_used_key = false;
    for event in events.read() {
        match event {
            WindowEvent::KeyboardInput(event) => {
                let has_controls = screens.with_controls().window == event.window;
                let focus = match input.focus {
                    Focus::Typing if has_controls => Focus::Typing,
                    _ if mode.overview.is_some() => Focus::Overview,
                    focus if has_controls => focus,
                    _ => Focus::Stage,
                };
                let press = input.press(event);
                let action = press.and_then(|press| keys::action(press, focus, mode.is_presenting));
                if let Some(action) = action {
                    input.has_used_key = true;
                    perform(action, &mut session, &mut mode, &mut controls, &mut screens);
                }
            }
            // The release of Alt+Tab goes to another window.
            WindowEvent::WindowFocused(_) => input.held_keys.clear(),
            WindowEvent::WindowCloseRequested(event) if screens.is_stage(event.window) => {
                session.depart(Departure::Close);
            }
            WindowEvent::WindowCloseRequested(_) => mode.has_speaker_window = false,
            WindowEvent::FileDragAndDrop(FileDragAndDrop::DroppedFile { path_buf, .. }) => {
                controls.given.push(path_buf.clone());
            }
            _ => {}
        }
    }
}

/// Takes out of egui's input what it should not react to.
fn tidy_egui_input(input: Res<Input>, mut contexts: Query<(&mut EguiContext, &mut EguiInput)>) {
    for (mut context, mut egui_input) in &mut contexts {
        let modifiers = context.get_mut().input(|input| input.modifiers);
        egui_input.events.retain(|event| match event {
            // bevy_egui sends this on every update, and egui repaints after any event.
            egui::Event::ModifiersChanged(new) => *new != modifiers,
            // The O of Ctrl+O would be typed into the dialog that it opens.
            egui::Event::Text(_) => !input.has_used_key,
            _ => true,
        });
    }
}

/// Runs after egui's pass, within which a dialog that has just gone would still seem to be there.
fn note_focus(
    mut input: ResMut<Input>,
    screens: Res<Screens>,
    mut contexts: Query<&mut EguiContext>,
) {
    let Ok(mut context) = contexts.get_mut(screens.with_controls().camera) else { return };
    let context = context.get_mut();
    let has_dialog = context.memory(|memory| memory.top_modal_layer().is_some());
    input.is_editing = context.text_edit_focused();
    input.focus = if has_dialog || input.is_editing {
        Focus::Typing
    } else if context.egui_wants_keyboard_input() {
        Focus::Control
    } else {
        Focus::Stage
    };
}

fn hide_pointer(
    session: Res<Session>,
    mode: Res<Mode>,
    input: Res<Input>,
    screens: Res<Screens>,
    mut windows: Query<(Entity, &mut CursorOptions)>,
) {
    let is_at_work = session.is_panel_open
        || session.is_in_booth
        || session.screening.bet().is_some()
        || mode.overview.is_some()
        || input.focus != Focus::Stage;
    let has_controls = is_at_work && screens.speaker.is_none();
    let is_bare = mode.is_presenting && (mode.is_full_screen || mode.is_pointing) && !has_controls;
    for (window, mut pointer) in &mut windows {
        let is_visible = !(is_bare && screens.is_stage(window));
        if pointer.visible != is_visible {
            pointer.visible = is_visible;
        }
    }
}

fn perform(
    action: Action,
    session: &mut Session,
    mode: &mut Mode,
    controls: &mut Controls,
    screens: &mut Screens,
) {
    match action {
        // A page has nothing to quit to, and leaves presenting to its light player.
        #[cfg(target_family = "wasm")]
        Action::Quit => return,
        #[cfg(target_family = "wasm")]
        Action::Present | Action::TogglePresent | Action::ToggleSpeaker => {
            return controls.exporter.present();
        }
        // The laboratory is about the story, and not about a quiz on it.
        Action::Lab(_) | Action::Export | Action::Explain => session.screening.leave_quiz(),
        _ => {}
    }
    mode.act(action, session);
    match action {
        Action::Lab(key) => controls.laboratory.on_key(key, session),
        Action::Open => controls.chooser.open(session.look().language),
        Action::Export => controls.exporter.open(),
        Action::Explain => controls.explainer = Explainer::Wanted,
        // A page is told of a paste by its browser.
        Action::Paste => controls.is_paste_wanted = cfg!(not(target_family = "wasm")),
        Action::Dismiss => controls.notices.dismiss(),
        Action::SwapScreens => screens.is_swap_wanted ^= true,
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use bevy::input::ButtonState;

    use super::*;

    #[test]
    fn command_and_the_key_marked_q_quit_by_way_of_the_question() {
        let mut input = Input::default();
        let mut press = |key_code, logical_key| {
            let (state, window) = (ButtonState::Pressed, Entity::PLACEHOLDER);
            input.press(&KeyboardInput {
                key_code,
                logical_key,
                state,
                text: None,
                repeat: false,
                window,
            })
        };
        press(KeyCode::SuperLeft, Key::Super);
        // As on a French keyboard.
        let chord = press(KeyCode::KeyA, Key::Character("q".into())).unwrap();
        assert_eq!(keys::action(chord, Focus::Stage, true), Some(Action::Quit));
    }
}

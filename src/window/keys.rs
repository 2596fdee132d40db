//! What each key does. Keys go by physical position, so no layout or input method changes them.

use bevy::input::keyboard::KeyCode;

use super::{Command, LabKey, overview::Browse};

/// What a key or a button asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Move(Command),
    Lab(LabKey),
    Browse(Browse),
    Answer(usize),
    NextBet,
    ToggleQuiz,
    Challenges,
    Present,
    TogglePresent,
    ToggleFullScreen,
    ToggleBlank,
    ToggleSpeaker,
    ToggleHelp,
    ToggleOverview,
    TogglePointer,
    TogglePanel,
    ToggleGallery,
    SwapScreens,
    SwitchLanguage,
    SwitchTheme,
    Dismiss,
    Open,
    Export,
    Explain,
    Paste,
    Quit,
}

/// What holds the keyboard in the window where a key was pressed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Focus {
    #[default]
    Stage,
    /// A button or slider that was reached with Tab.
    Control,
    /// A text field or a dialog.
    Typing,
    Overview,
}

#[derive(Clone, Copy, Debug)]
pub struct Press {
    pub key: KeyCode,
    /// Ctrl, or Command on a Mac.
    pub has_control: bool,
    pub has_shift: bool,
    pub has_alt: bool,
    pub is_repeat: bool,
}

const DIGITS: [KeyCode; 9] = {
    use KeyCode::*;
    [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9]
};

pub fn action(press: Press, focus: Focus, is_presenting: bool) -> Option<Action> {
    use KeyCode::*;
    let is_for_controls = matches!(
        press.key,
        Space | Enter | NumpadEnter | ArrowLeft | ArrowRight | ArrowUp | ArrowDown
    );
    if focus == Focus::Typing || (focus == Focus::Control && is_for_controls) || press.has_alt {
        return None;
    }
    let action = if press.has_control {
        chord(press)
    } else if let Some(browse) = Browse::of(press.key).filter(|_| focus == Focus::Overview) {
        Some(Action::Browse(browse))
    } else if is_presenting {
        presenter_key(press.key).or_else(|| common_key(press.key))
    } else {
        window_key(press.key).or_else(|| common_key(press.key))
    }?;
    // A clicker's button that is held a little too long must not run through the talk.
    let may_repeat = matches!(
        action,
        Action::Move(Command::NextDecision | Command::PreviousDecision)
            | Action::Browse(Browse::Beats(_) | Browse::Rows(_))
            | Action::Lab(LabKey::Undo | LabKey::Redo)
    );
    (may_repeat || !press.is_repeat).then_some(action)
}

fn chord(press: Press) -> Option<Action> {
    Some(match press.key {
        KeyCode::KeyZ if press.has_shift => Action::Lab(LabKey::Redo),
        KeyCode::KeyZ => Action::Lab(LabKey::Undo),
        KeyCode::KeyY => Action::Lab(LabKey::Redo),
        KeyCode::KeyS => Action::Lab(LabKey::SaveAs),
        KeyCode::KeyO => Action::Open,
        KeyCode::KeyE => Action::Export,
        KeyCode::KeyV => Action::Paste,
        KeyCode::KeyQ => Action::Quit,
        _ => return None,
    })
}

fn presenter_key(key: KeyCode) -> Option<Action> {
    use KeyCode::*;
    Some(match key {
        ArrowRight | ArrowDown | Space | Enter | NumpadEnter => Action::Move(Command::NextBeat),
        ArrowLeft | ArrowUp | Backspace => Action::Move(Command::PreviousBeat),
        KeyB | Period | NumpadDecimal => Action::ToggleBlank,
        KeyD => Action::TogglePointer,
        KeyX => Action::SwapScreens,
        _ => return None,
    })
}

fn window_key(key: KeyCode) -> Option<Action> {
    use KeyCode::*;
    Some(Action::Move(match key {
        KeyE => return Some(Action::Explain),
        Space => Command::TogglePlay,
        ArrowRight => Command::NextDecision,
        ArrowLeft => Command::PreviousDecision,
        ArrowUp | Equal | NumpadAdd => Command::Faster,
        ArrowDown | Minus | NumpadSubtract => Command::Slower,
        _ => return None,
    }))
}

fn common_key(key: KeyCode) -> Option<Action> {
    use KeyCode::*;
    Some(match key {
        PageDown => Action::Move(Command::NextBeat),
        PageUp => Action::Move(Command::PreviousBeat),
        BracketRight => Action::Move(Command::NextChapter),
        BracketLeft => Action::Move(Command::PreviousChapter),
        Home => Action::Move(Command::Start),
        End => Action::Move(Command::End),
        KeyK => Action::Move(Command::TogglePlay),
        KeyR => Action::Lab(LabKey::BackToScript),
        KeyC => Action::Lab(LabKey::Compare),
        KeyI => Action::TogglePanel,
        KeyY => Action::NextBet,
        KeyG => Action::ToggleQuiz,
        KeyN => Action::Challenges,
        KeyO => Action::ToggleOverview,
        KeyL => Action::SwitchLanguage,
        KeyT => Action::SwitchTheme,
        KeyS => Action::ToggleSpeaker,
        KeyP => Action::TogglePresent,
        F5 => Action::Present,
        KeyF | F11 => Action::ToggleFullScreen,
        KeyH | F1 | Slash => Action::ToggleHelp,
        Escape => Action::Dismiss,
        _ => Action::Move(Command::Chapter(DIGITS.iter().position(|digit| *digit == key)?)),
    })
}

#[cfg(test)]
mod tests {
    use KeyCode::*;

    use super::*;

    fn plain(key: KeyCode) -> Press {
        Press { key, has_control: false, has_shift: false, has_alt: false, is_repeat: false }
    }

    fn presenting(press: Press) -> Option<Action> {
        action(press, Focus::Stage, true)
    }

    #[test]
    fn a_clicker_turns_beats_whichever_keys_it_sends() {
        for key in [PageDown, ArrowRight, ArrowDown, Space] {
            assert_eq!(presenting(plain(key)), Some(Action::Move(Command::NextBeat)));
        }
        for key in [PageUp, ArrowLeft, ArrowUp] {
            assert_eq!(presenting(plain(key)), Some(Action::Move(Command::PreviousBeat)));
        }
        assert_eq!(presenting(Press { has_shift: true, ..plain(F5) }), Some(Action::Present));
    }

    #[test]
    fn a_held_key_steps_decisions_but_not_beats() {
        let held = Press { is_repeat: true, ..plain(ArrowRight) };
        assert_eq!(presenting(held), None);
        assert_eq!(action(held, Focus::Stage, false), Some(Action::Move(Command::NextDecision)));
    }

    #[test]
    fn typing_takes_every_key_and_a_control_only_its_own() {
        for key in [KeyB, Space, PageDown, Escape, Digit1] {
            assert_eq!(action(plain(key), Focus::Typing, true), None);
        }
        assert_eq!(action(plain(Space), Focus::Control, true), None);
        assert!(action(plain(PageDown), Focus::Control, true).is_some());
    }

    #[test]
    fn a_chord_is_not_also_its_plain_key() {
        let save = Press { has_control: true, ..plain(KeyS) };
        assert_eq!(presenting(save), Some(Action::Lab(LabKey::SaveAs)));
        assert_eq!(presenting(Press { has_control: true, ..plain(KeyB) }), None);
        assert_eq!(presenting(Press { has_alt: true, ..plain(KeyP) }), None);
    }
}

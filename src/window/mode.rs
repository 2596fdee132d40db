//! Window or presenter, and what the actions do to each.

use crate::assets::CHALLENGES;
use bevy::prelude::Resource;
use yarnscope_film::frame::Look;
use yarnscope_lab::challenges_in;

use super::{Command, Departure, Session, keys::Action, overview::Browse};

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub struct Mode {
    pub is_presenting: bool,
    pub is_full_screen: bool,
    pub is_blank: bool,
    pub has_speaker_window: bool,
    pub is_help_open: bool,
    pub is_pointing: bool,
    /// While the overview is open, the index of the beat that is marked in it.
    pub overview: Option<usize>,
    /// It stands where the laboratory would.
    pub is_gallery_open: bool,
    /// The gallery is to open when the story ends.
    pub offers_gallery: bool,
    /// The last action was Esc, and there was nothing for it to close.
    was_escape_idle: bool,
}

impl Mode {
    pub fn window(offers_gallery: bool) -> Self {
        Self { offers_gallery, ..Self::default() }
    }

    pub fn presenter(is_full_screen: bool, has_speaker_window: bool) -> Self {
        Self { is_presenting: true, is_full_screen, has_speaker_window, ..Self::default() }
    }

    pub fn act(&mut self, action: Action, session: &mut Session) {
        let was_escape_idle = std::mem::take(&mut self.was_escape_idle);
        let look = session.look();
        match action {
            // The room should see where the talk stood before it moves on.
            Action::Move(Command::NextBeat | Command::PreviousBeat) if self.is_blank => {
                self.is_blank = false;
            }
            // While a bet stands, the digits are its choices.
            Action::Move(Command::Chapter(choice))
                if session.screening.bet().is_some_and(|it| choice < it.0.choices.len()) =>
            {
                self.answer(choice, session)
            }
            Action::Answer(choice) => self.answer(choice, session),
            Action::NextBet => {
                session.set_looping(false);
                if !session.screening.go_to_bet() {
                    self.act(Action::ToggleQuiz, session);
                }
            }
            Action::ToggleQuiz if session.screening.is_quiz() => session.screening.leave_quiz(),
            Action::ToggleQuiz => {
                session.set_looping(false);
                match session.screening.start_quiz() {
                    true => (session.is_panel_open, self.is_gallery_open) = (false, false),
                    false => session.notify(tr!(look.language, "page-no-quiz")),
                }
            }
            Action::Challenges => {
                session.set_looping(false);
                match challenges_in(session.story(), look.language).first() {
                    Some(first) => session.command(Command::PlayFrom(first.span_s[0])),
                    None => session.depart(Departure::Open(CHALLENGES.into())),
                }
            }
            Action::Move(command) => {
                (self.is_blank, self.overview) = (false, None);
                session.command(command);
            }
            Action::ToggleOverview if self.overview.is_some() => self.overview = None,
            Action::ToggleOverview => {
                self.overview = Some(session.beat_index());
                self.is_blank &= self.has_speaker_window;
            }
            Action::Browse(browse) => {
                self.overview = self.overview.map(|index| browse.from(index, session.timeline()));
                if let Some(index) = self.overview.filter(|_| browse == Browse::Choose) {
                    self.act(Action::Move(Command::Beat(index)), session);
                }
            }
            Action::TogglePointer => self.is_pointing ^= true,
            Action::Present if self.is_presenting => self.is_blank = false,
            Action::TogglePresent if self.is_presenting => self.leave_presenter(session),
            Action::Present | Action::TogglePresent => self.enter_presenter(session),
            Action::ToggleSpeaker => {
                if !self.is_presenting {
                    self.enter_presenter(session);
                }
                self.has_speaker_window ^= true;
            }
            Action::ToggleFullScreen => self.is_full_screen ^= true,
            Action::ToggleBlank => self.is_blank ^= true,
            Action::ToggleHelp => self.is_help_open ^= true,
            Action::TogglePanel => {
                self.is_blank &= self.has_speaker_window;
                self.overview = None;
                session.screening.leave_quiz();
                session.is_panel_open ^= true;
            }
            Action::ToggleGallery => {
                self.is_gallery_open ^= true;
                session.is_panel_open = false;
            }
            Action::SwitchLanguage => {
                session.set_look(Look { language: look.language.next(), ..look });
            }
            Action::SwitchTheme => session.set_look(Look { theme: look.theme.other(), ..look }),
            Action::Dismiss => self.dismiss(was_escape_idle, session),
            Action::Quit => session.depart(Departure::Close),
            Action::Explain
            | Action::Paste
            | Action::Lab(_)
            | Action::SwapScreens
            | Action::Open
            | Action::Export => {}
        }
    }

    fn answer(&self, choice: usize, session: &mut Session) {
        // A speaker goes on with the clicker.
        if session.screening.answer(choice) && self.is_presenting && !session.is_in_booth {
            session.command(Command::Pause);
        }
    }

    fn enter_presenter(&mut self, session: &mut Session) {
        *self = Self::presenter(true, false);
        session.is_panel_open = false;
        session.command(Command::Speed(1.0));
        if session.at_s() > 0.0 {
            session.command(Command::Beat(session.beat_index()));
        } else {
            session.command(Command::Pause);
        }
        tell_the_way_out(session);
    }

    fn leave_presenter(&mut self, session: &mut Session) {
        *self = Self::default();
        (session.is_panel_open, session.is_in_booth) = (true, false);
        session.set_looping(false);
    }

    /// A clicker's "play" button sends F5 and Esc in turn, so Esc never leaves the presenter. Two
    /// in a row come from a person who wants to.
    fn dismiss(&mut self, was_escape_idle: bool, session: &mut Session) {
        if self.is_help_open {
            self.is_help_open = false;
        } else if self.overview.is_some() {
            self.overview = None;
        } else if session.screening.is_quiz() {
            session.screening.leave_quiz();
        } else if self.is_gallery_open {
            self.is_gallery_open = false;
        } else if !self.is_presenting {
            self.is_full_screen = false;
        } else if self.is_blank {
            self.is_blank = false;
        } else if session.is_panel_open {
            session.is_panel_open = false;
        } else {
            self.was_escape_idle = true;
            if was_escape_idle {
                tell_the_way_out(session);
            }
        }
    }
}

fn tell_the_way_out(session: &mut Session) {
    session.notify(tr!(session.look().language, "mode-p-returns-window"));
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use yarnscope_film::{frame::Theme, story::Story};
    use yarnscope_words::Language;

    use super::*;

    const NEXT: Action = Action::Move(Command::NextBeat);

    fn presenting() -> (Mode, Session) {
        let story = Story::play(yarnscope_testkit::open("capacity").unwrap()).unwrap();
        let look = Look {
            language: Language::En,
            theme: Theme::Dark,
            aspect: Default::default(),
            has_captions: true,
        };
        let mut session = Session::new(Arc::new(story), look);
        session.command(Command::Beat(2));
        (Mode::presenter(true, false), session)
    }

    #[test]
    fn the_first_click_after_a_blank_only_brings_the_picture_back() {
        let (mut mode, mut session) = presenting();
        mode.act(Action::ToggleBlank, &mut session);
        mode.act(NEXT, &mut session);
        assert_eq!((mode.is_blank, session.beat_index()), (false, 2));
        mode.act(NEXT, &mut session);
        assert_eq!(session.beat_index(), 3);
    }

    #[test]
    fn the_overview_moves_the_talk_only_once_a_beat_is_chosen() {
        let (mut mode, mut session) = presenting();
        mode.act(Action::ToggleOverview, &mut session);
        let last = session.timeline().beats.len() - 1;
        for (browse, marked) in [
            (Browse::Beats(isize::MAX), last),
            (Browse::Beats(isize::MIN), 0),
            (Browse::Rows(-1), 0),
            (Browse::Beats(3), 3),
        ] {
            mode.act(Action::Browse(browse), &mut session);
            assert_eq!((mode.overview, session.beat_index()), (Some(marked), 2));
        }
        mode.act(Action::Browse(Browse::Rows(1)), &mut session);
        let below = mode.overview.unwrap();
        mode.act(Action::Browse(Browse::Choose), &mut session);
        assert!((4..8).contains(&below));
        assert_eq!((mode.overview, session.beat_index()), (None, below));
    }

    #[test]
    fn f5_and_escape_in_turn_change_nothing() {
        let (mut mode, mut session) = presenting();
        let at_s = session.at_s();
        for action in [Action::Dismiss, Action::Present].repeat(3) {
            mode.act(action, &mut session);
        }
        assert_eq!(mode, Mode::presenter(true, false));
        assert_eq!((session.at_s(), session.take_notice()), (at_s, None));
        assert_eq!(session.take_departure(), None);
    }

    #[test]
    fn escape_twice_tells_the_way_out() {
        let (mut mode, mut session) = presenting();
        mode.act(Action::Dismiss, &mut session);
        mode.act(Action::Dismiss, &mut session);
        assert!(mode.is_presenting && session.take_notice().is_some());
    }

    #[test]
    fn another_language_holds_on_the_same_beat() {
        let (mut mode, mut session) = presenting();
        for beat in 0..session.timeline().beats.len() {
            session.command(Command::Beat(beat));
            mode.act(Action::SwitchLanguage, &mut session);
            let carried_s = session.at_s();
            session.command(Command::Beat(beat));
            assert_eq!(carried_s, session.at_s());
        }
    }

    #[test]
    fn unsaved_changes_hold_a_departure_until_it_is_confirmed() {
        let (mut mode, mut session) = presenting();
        session.has_unsaved_changes = true;
        mode.act(Action::Quit, &mut session);
        assert_eq!(session.take_departure(), None);
        assert_eq!(session.held_departure(), Some(&Departure::Close));
        session.confirm_departure();
        assert_eq!(session.take_departure(), Some(Departure::Close));
    }
}

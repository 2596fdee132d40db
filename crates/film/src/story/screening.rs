//! A story as one viewer has it: the place in it, and the bets that they have made.

use std::{collections::BTreeMap, sync::Arc};

use yarnscope_words::Language;

use super::{Bet, Command, Playhead, Shot, Story, Timeline};

#[derive(Debug)]
pub struct Screening {
    story: Arc<Story>,
    language: Language,
    pub playhead: Playhead,
    /// What was picked, by beat.
    answers: BTreeMap<usize, usize>,
    /// While the viewer is the scheduler, what they will go back to.
    before_quiz: Option<Box<Self>>,
}

impl Screening {
    pub fn new(story: Arc<Story>, language: Language) -> Self {
        Self {
            story,
            language,
            playhead: Playhead::default(),
            answers: BTreeMap::new(),
            before_quiz: None,
        }
    }

    pub fn story(&self) -> &Arc<Story> {
        &self.story
    }

    pub fn language(&self) -> Language {
        self.language
    }

    pub fn timeline(&self) -> &Timeline {
        self.story.timeline(self.language)
    }

    pub fn at_s(&self) -> f64 {
        self.playhead.at_s()
    }

    pub fn shot(&self) -> &Shot {
        self.timeline().shot_at(self.at_s())
    }

    pub fn beat_index(&self) -> usize {
        self.timeline().beat_index_at(self.at_s())
    }

    /// Whether it has been played to its end, or stands on its last picture.
    pub fn is_over(&self) -> bool {
        let last = self.timeline().beats.last().filter(|beat| !beat.is_challenge);
        !self.playhead.is_playing() && last.is_some_and(|beat| self.at_s() >= super::hold_s(beat))
    }

    pub fn command(&mut self, command: Command) {
        self.playhead.apply(command, self.story.timeline(self.language));
    }

    pub fn advance(&mut self, elapsed_s: f64) {
        self.playhead.advance(elapsed_s, self.story.timeline(self.language));
    }

    /// Puts a fork, or the script again, on stage at the same place.
    pub fn show(&mut self, story: Arc<Story>) {
        self.replace(story, Playhead::carry_over);
    }

    /// Puts another edition of the story on stage, at the same beat.
    pub fn reload(&mut self, story: Arc<Story>) {
        self.replace(story, Playhead::carry_over_by_beat);
    }

    fn replace(&mut self, story: Arc<Story>, carry_over: fn(&mut Playhead, &Timeline, &Timeline)) {
        self.leave_quiz();
        carry_over(
            &mut self.playhead,
            self.story.timeline(self.language),
            story.timeline(self.language),
        );
        self.story = story;
        self.answers.clear();
    }

    pub fn set_language(&mut self, language: Language) {
        if language != self.language {
            self.playhead.carry_over_by_beat(
                self.story.timeline(self.language),
                self.story.timeline(language),
            );
            self.before_quiz.iter_mut().for_each(|earlier| earlier.set_language(language));
            self.language = language;
        }
    }

    /// The bet that stands, and what was picked in it.
    pub fn bet(&self) -> Option<(&Bet, Option<usize>)> {
        let index = self.beat_index();
        Some((self.timeline().beats[index].bet_at(self.at_s())?, self.answers.get(&index).copied()))
    }

    /// Plays on, and says whether a bet took the answer. Only the first one counts.
    pub fn answer(&mut self, choice: usize) -> bool {
        if self.bet().is_none_or(|(bet, _)| choice >= bet.choices.len()) {
            return false;
        }
        self.answers.entry(self.beat_index()).or_insert(choice);
        self.command(Command::PlayFrom(self.at_s()));
        true
    }

    /// The playing time whose picture is shown. With no motion, a beat is shown as it ends.
    pub fn picture_s(&self, reduces_motion: bool) -> f64 {
        match reduces_motion && self.playhead.is_playing() {
            true => super::hold_s(&self.timeline().beats[self.beat_index()]),
            false => self.at_s(),
        }
    }

    /// Plays up to the next bet, or else the first. False if the story has none.
    pub fn go_to_bet(&mut self) -> bool {
        let bets = || self.timeline().beats.iter().filter(|beat| beat.bet.is_some());
        let start_s = bets()
            .find(|beat| beat.rest_s > self.at_s())
            .or(bets().next())
            .map(|beat| beat.start_s);
        start_s.inspect(|start_s| self.command(Command::PlayFrom(*start_s))).is_some()
    }

    pub fn is_quiz(&self) -> bool {
        self.before_quiz.is_some()
    }

    /// Makes the viewer the scheduler of the nearest run that has decisions. False if none has.
    pub fn start_quiz(&mut self) -> bool {
        self.leave_quiz();
        let here = self.shot().run;
        let mut runs = (0..=here).rev().chain(here + 1..self.story.traces.len());
        let Some(quiz) = runs.find_map(|run| self.story.quiz(run)) else { return false };
        self.command(Command::Pause);
        let quiz = Self::new(Arc::new(quiz), self.language);
        self.before_quiz = Some(Box::new(std::mem::replace(self, quiz)));
        self.command(Command::TogglePlay);
        true
    }

    pub fn leave_quiz(&mut self) {
        if let Some(earlier) = self.before_quiz.take() {
            *self = *earlier;
        }
    }

    /// Once a quiz is over.
    pub fn score(&self) -> Option<String> {
        let bets = || {
            self.timeline()
                .beats
                .iter()
                .enumerate()
                .filter_map(|(index, beat)| Some((index, beat.bet.as_ref()?)))
        };
        let right =
            bets().filter(|(index, bet)| self.answers.get(index) == Some(&bet.right)).count();
        (self.is_quiz() && self.is_over())
            .then(|| tr!(self.language, "quiz-score", right, count = bets().count()))
    }
}

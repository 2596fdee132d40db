//! A question's choices, which the simulation settles.

use yarnscope_core::{
    error::{Problem, Result},
    scene::{Choice, Step},
};
use yarnscope_words::Language;

use super::{Script, in_each};
use crate::story::{Bet, Offered};

const MOST_CHOICES: usize = 4;
/// How much longer a video waits for each choice to be read.
const CHOICE_S: f64 = 0.6;

/// A bet that is not settled yet.
pub struct Open<'a> {
    choices: &'a [Choice],
    beat: usize,
    step: usize,
    awaits_reveal: bool,
}

impl<'a> Script<'a> {
    pub(super) fn offer(&mut self, step: usize, choices: &'a [Choice]) -> Result<()> {
        let (steps, beats) = (&self.scene.runs[self.run].steps, &self.director.beats);
        if !beats
            .last()
            .and_then(|beat| beat.step)
            .is_some_and(|asked| matches!(steps[asked], Step::Ask(_)))
        {
            return Err(Problem::new(said!("bet-no-question")));
        } else if !(2..=MOST_CHOICES).contains(&choices.len()) {
            return Err(Problem::new(say!("bet-count", most = MOST_CHOICES)));
        }
        let next = steps[step + 1..].iter().find(|it| matches!(it, Step::Reveal | Step::Ask(_)));
        self.bet = Some(Open {
            choices,
            beat: beats.len() - 1,
            step,
            awaits_reveal: next == Some(&Step::Reveal),
        });
        Ok(())
    }

    /// Settles the open bet if it is due after `step`. `None` is the run's end.
    pub(super) fn settle_bet(&mut self, step: Option<&Step>) -> Result<()> {
        let is_due = |open: &mut Open| match step {
            None | Some(Step::Reveal) => true,
            Some(step) => !open.awaits_reveal && step.speaks(),
        };
        let Some(open) = self.bet.take_if(is_due) else { return Ok(()) };
        self.settle(&open).map_err(|problem| self.scene.at_step(self.run, open.step, problem))
    }

    fn settle(&mut self, Open { choices, beat, .. }: &Open) -> Result<()> {
        let holds = choices
            .iter()
            .map(|choice| self.facts(Language::En).holds(&choice.when))
            .collect::<Result<Vec<bool>>>()?;
        let rights = Vec::from_iter((0..holds.len()).filter(|index| holds[*index]));
        let [right] = rights[..] else {
            return Err(Problem::new(say!("bet-not-one-right", count = rights.len()))
                .help(say!("bet-judged-at", t_ms = self.director.at.t_ms)));
        };
        let bets = in_each(|language| {
            let offered = |choice: &Choice| {
                Ok(Offered {
                    words: self.compose_in(&choice.text, language)?,
                    reply: self.words(choice.reply.as_ref(), language)?,
                })
            };
            Ok(Bet { choices: choices.iter().map(offered).collect::<Result<_>>()?, right })
        })?;
        // A reply is about the script's outcome, so a what-if that has another is no bet.
        if !self.is_off_course() {
            let beat = &mut self.director.beats[*beat];
            (beat.bet, beat.silence_s) =
                (Some(bets), beat.silence_s + CHOICE_S * choices.len() as f64);
        }
        Ok(())
    }
}

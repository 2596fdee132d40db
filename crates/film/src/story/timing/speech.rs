//! A beat's words in playing time.

use crate::story::{CLAUSE_PAUSE_S, Delivery, Stretch};

pub struct Speech<'a> {
    pub delivery: &'a Delivery,
    pub stretches: Vec<Stretch>,
}

impl Speech<'_> {
    pub fn playing_s(&self, said_s: f64) -> f64 {
        let stretch =
            self.stretches.iter().rfind(|it| it.from_s <= said_s).unwrap_or(&self.stretches[0]);
        stretch.start_s + (said_s - stretch.from_s)
    }

    pub fn word_s(&self, byte: usize) -> f64 {
        self.playing_s(self.delivery.time_s(byte))
    }

    pub fn end_s(&self) -> f64 {
        self.playing_s(self.delivery.length_s)
    }

    /// Puts the word at `byte` off by `wait_s`, if there is a pause for that since the word at `since`.
    pub fn wait(&mut self, since: Option<usize>, byte: usize, wait_s: f64) {
        let [since_s, word_s] = [since.unwrap_or(0), byte].map(|byte| self.delivery.time_s(byte));
        let between = self
            .delivery
            .words
            .iter()
            .filter(|word| since_s < word.start_s && word.start_s <= word_s);
        // The last pause between clauses, so that no sentence hangs on an "and".
        match between
            .filter(|word| word.pause_s > 0.0)
            .max_by_key(|word| word.pause_s >= CLAUSE_PAUSE_S)
        {
            Some(word) => {
                let from_s = word.start_s - word.pause_s / 2.0;
                self.stretches.push(Stretch { from_s, start_s: self.playing_s(from_s) + wait_s });
            }
            None if since.is_none() => self.stretches[0].start_s += wait_s,
            None => {}
        }
    }
}

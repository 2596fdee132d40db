//! Ties a beat's words to its moves, and to the things on stage.

use yarnscope_core::{
    error::{Problem, Result},
    sorting::Sorting,
};

use super::{
    Move, Target, Words,
    passage::Draft,
    words::{Mark, Marked},
};

/// As a tie's name: once the beat's motion is over.
const END: &str = "end";

#[derive(Clone, Debug, Default)]
pub struct Caption {
    pub words: Words,
    /// By the byte at which each one's word starts, ascending.
    pub ties: Vec<(usize, Tie)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tie {
    /// The beat's cue with this index starts on the word.
    Move(usize),
    /// The word waits for the cues before this index.
    Result(usize),
    /// It lights up on the word. Unless the author asked for it, it need not be on stage.
    Thing { target: Target, is_asked: bool },
}

/// What a run knows of the names and values in a caption.
pub trait Lookup {
    /// `Err` has the names that there are.
    fn thing(&self, name: &str) -> Result<Target, Vec<String>>;
    fn thing_of_value(&self, value: &str) -> Option<Target>;
    /// How many of the beat's cues it takes for the value to come to what the caption says.
    fn cues_until(&self, value: &str, beat: &Draft) -> usize;
}

/// For generated captions, whose values are plain text.
impl Lookup for () {
    fn thing(&self, _: &str) -> Result<Target, Vec<String>> {
        Err(Vec::new())
    }

    fn thing_of_value(&self, _: &str) -> Option<Target> {
        None
    }

    fn cues_until(&self, _: &str, _: &Draft) -> usize {
        0
    }
}

impl Draft {
    /// The first cue from `from` on that has this name.
    fn cue_named(&self, name: &str, from: usize) -> Option<usize> {
        let own = self.names.iter().find(|(known, _)| known == name).map(|(_, cue)| *cue);
        let is_it = |at: &usize| self.cues[*at].what.name() == name;
        own.or_else(|| (from..self.cues.len()).find(is_it))
    }

    fn move_names(&self) -> Vec<&str> {
        let mut names = Vec::from_iter(self.names.iter().map(|(name, _)| name.as_str()));
        for name in self.cues.iter().map(|cue| cue.what.name()).chain([END]) {
            names.extend((!names.contains(&name)).then_some(name));
        }
        names
    }

    pub fn tied(&self, Marked { words, marks }: Marked, lookup: &dyn Lookup) -> Result<Caption> {
        let (mut ties, mut next) = (Vec::new(), 0);
        for (byte, mark) in &marks {
            let Mark::Name(name) = mark else { continue };
            // Of several moves with one name, those that the beat is about come first.
            let found = self.cue_named(name, next.max(self.first_told));
            let tie = match found.or_else(|| self.cue_named(name, next)) {
                Some(cue) if cue >= next => {
                    next = cue + 1;
                    Tie::Move(cue)
                }
                None if name == END => Tie::Result(self.cues.len()),
                _ => match lookup.thing(name) {
                    Ok(target) => Tie::Thing { target, is_asked: true },
                    Err(things) => return Err(self.cannot_tie(name, &things)),
                },
            };
            ties.push((*byte, tie));
        }
        for (byte, mark) in marks {
            let (earlier, later) = moves_round(&ties, byte);
            let is_free = ties.iter().all(|tie| tie.0 != byte);
            let fits = |cue: &usize| is_free && earlier.is_none_or(|at| at < *cue);
            let (tie, target) = match mark {
                Mark::Name(_) => continue,
                Mark::Answer => {
                    let cue = self.cue_named(Move::Answer.name(), self.first_told).filter(fits);
                    (cue.filter(|cue| later.is_none_or(|at| *cue < at)).map(Tie::Move), None)
                }
                Mark::Value(value) => {
                    let cues = Some(lookup.cues_until(&value, self)).filter(fits);
                    let cues = cues.filter(|cues| *cues > 0 && later.is_none_or(|at| *cues <= at));
                    (cues.map(Tie::Result), lookup.thing_of_value(&value))
                }
                Mark::Owner(target) => (None, Some(target)),
            };
            let light =
                target.filter(|_| is_free).map(|target| Tie::Thing { target, is_asked: false });
            ties.extend(tie.into_iter().chain(light).map(|tie| (byte, tie)));
        }
        ties.order_by_key(|tie| tie.0);
        Ok(Caption { words, ties })
    }

    fn cannot_tie(&self, name: &str, things: &[String]) -> Problem {
        let moves = self.move_names();
        let listed = say!("caption-moves", moves = moves.join(", "));
        if moves.contains(&name) {
            return Problem::new(say!("caption-out-of-order", name)).help(listed);
        }
        let known = moves.into_iter().chain(things.iter().map(String::as_str));
        Problem::new(say!("caption-unknown-tie", name, listed)).suggest(name, known)
    }
}

/// The cues of the nearest words before and after `byte` that start a move.
fn moves_round(ties: &[(usize, Tie)], byte: usize) -> (Option<usize>, Option<usize>) {
    let moves = || {
        ties.iter()
            .filter_map(|(at, tie)| if let Tie::Move(cue) = tie { Some((*at, *cue)) } else { None })
    };
    let earlier = moves().filter(|(at, _)| *at < byte).map(|(_, cue)| cue).max();
    (earlier, moves().filter(|(at, _)| *at > byte).map(|(_, cue)| cue).min())
}

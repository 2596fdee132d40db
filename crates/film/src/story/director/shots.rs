//! Which shot suits what is happening, and the pictures by which a shot is built up.

use yarnscope_core::{
    scene::{Formula, Framing, Pace, Panel, Term},
    trace::{AppId, Status},
};

use super::Director;
use crate::story::{Focus, Move, Phase, events::Kind, passage::Length};

/// The camera's move to another shot.
const MOVE: Length = Length::of(0.9).up_to(1.3);
/// A shot that is new to the room comes in piece by piece.
const ENTRANCE: Length = Length::of(1.4).up_to(2.6);
const STEP: Length = Length::of(0.9).standing(0.2).up_to(2.0);
/// A curve or a timeline is drawn from its start.
const SWEEP: Length = Length::of(2.4).up_to(2.4);

impl Director {
    /// The shot of a whole run: its queues where they compete, and otherwise its nodes and users.
    pub(super) fn overview(&self) -> Framing {
        let direction = self.direction();
        let mut busy = self.trace.queues.iter().filter(|queue| !queue.apps.is_empty());
        let is_of_queues = busy.nth(1).is_some() && direction.focus.user.is_none();
        match (direction.framing, direction.panel, is_of_queues) {
            (Framing::Auto, Panel::Chart, true) => Framing::QueueChart,
            (Framing::Auto, Panel::Chart, false) => Framing::Chart,
            (Framing::Auto, _, true) => Framing::Queues,
            (Framing::Auto, _, false) => Framing::Cluster,
            (named, ..) => named,
        }
    }

    /// The shot for an event of this kind, or for a moment at which nothing happens.
    pub(super) fn framing_for(&self, kind: Option<Kind>) -> Framing {
        let (direction, overview) = (self.direction(), self.overview());
        if (direction.framing, direction.panel) != (Framing::Auto, Panel::Auto)
            || self.beside.is_some()
        {
            return overview;
        }
        let held_at = |app: AppId| self.trace.app_at(app, self.at).map(|app| app.status);
        let is_steered_anew = self.last_shot().is_none_or(|last| {
            last.direction.focus != direction.focus || last.direction.framing != Framing::Auto
        });
        let as_it_is =
            if self.framing.has_ring() && !is_steered_anew { self.framing } else { overview };
        match kind {
            _ if direction.focus.term.is_some() && self.is_still() => Framing::Formula,
            Some(Kind::Held) => match self.subject.and_then(|event| held_at(event.app?)) {
                Some(Status::QueueAmLimit) => Framing::QueueAmLimit,
                Some(Status::UserAmLimit) => Framing::UserAmLimit,
                _ => as_it_is,
            },
            Some(kind) if kind.is_decision() => Framing::Scheduler,
            Some(Kind::Submit | Kind::Request) if overview == Framing::Cluster => {
                Framing::Scheduler
            }
            Some(kind) if kind.is_turning_point() || kind == Kind::FailAm => overview,
            _ => as_it_is,
        }
    }

    /// Whether the beat so far has moved the run on.
    fn is_still(&self) -> bool {
        self.cues.iter().all(|cue| cue.shots[0].entry.is_none() && cue.shots[0].moment == self.at)
    }

    /// How far the shot on stage has been built, if it is this one. `Some(None)` is all the way.
    fn built(&self, framing: Framing) -> Option<Option<Move>> {
        let (last, direction) = (self.last_shot()?, self.direction());
        let is_alike = match framing {
            Framing::Formula => last.direction.is_short_formula() == direction.is_short_formula(),
            Framing::BothFormulas => last.direction.focus.term == direction.focus.term,
            Framing::Chart => last.direction.plot == direction.plot,
            _ => true,
        };
        let is_on_stage = last.direction.card.is_none()
            && last.framing == framing
            && last.beside.is_some() == self.beside.is_some();
        (is_on_stage && is_alike).then(|| last.direction.reach(framing))
    }

    /// The moves by which a shot is built up, after the one that brings it on stage.
    fn builds(&self, framing: Framing) -> Vec<Move> {
        use Move::*;
        let (trace, direction) = (&self.trace, self.direction());
        let is_hadoop = trace.formula == Formula::Hadoop;
        let has_fraction = || {
            let mut apps = trace.apps.iter();
            apps.any(|app| {
                trace
                    .rules_at(app.queue, self.at.seq)
                    .weight_of(&trace.users[app.user.index()])
                    .fract()
                    != 0.0
            })
        };
        let mut moves = match framing {
            Framing::Formula if direction.is_short_formula() => vec![Part, Cap, Round, Limit],
            Framing::Formula => {
                vec![Gather, Cell, Copy, Cut, Floor, Cap, Round, Stretch, Trim, Limit]
            }
            Framing::BothFormulas => vec![Copy, Stretch],
            Framing::QueueAmLimit | Framing::UserAmLimit => {
                vec![Part, Round, Admitted, Newcomer, Answer]
            }
            Framing::Chart | Framing::QueueChart | Framing::Timeline if self.at.t_ms > 0 => {
                vec![Draw]
            }
            Framing::Queues if !self.framings_seen.contains(&framing) => vec![Vessels, Tree],
            _ => Vec::new(),
        };
        moves.retain(|what| match what {
            _ if direction.reach(framing).is_some_and(|reach| *what > reach) => false,
            Cell => is_hadoop,
            Trim => is_hadoop && has_fraction(),
            Cap if direction.is_short_formula() => direction.teaches(Term::Cap),
            _ => true,
        });
        moves
    }

    /// Moves the camera, for what is about to happen.
    pub(super) fn move_to(&mut self, framing: Framing) {
        self.framing = framing;
        if self.built(framing).is_none() {
            self.framings_seen.extend((!self.framings_seen.contains(&framing)).then_some(framing));
            self.cue(Move::Shot, Phase::Done, MOVE);
        }
    }

    /// Builds the shot up step by step, as the subject of the beat.
    pub(super) fn build(&mut self, framing: Framing) {
        let (first, built) = (self.cues.len(), self.built(framing));
        let mut moves = self.builds(framing);
        match built {
            Some(reach) => moves.retain(|what| reach.is_some_and(|reach| *what > reach)),
            // What the users hold slides into the first row as the shot comes.
            None if moves.first() == Some(&Move::Gather) => {}
            None => moves.insert(0, Move::Shot),
        }
        if self.pace == Pace::Skip && moves.len() > 1 {
            moves = vec![Move::Shot];
        }
        let is_new = !self.framings_seen.contains(&framing);
        self.framing = framing;
        self.framings_seen.extend(is_new.then_some(framing));
        for (index, what) in moves.iter().copied().enumerate() {
            let is_last = index + 1 == moves.len();
            let length = match what {
                Move::Shot if is_last && is_new => ENTRANCE,
                Move::Shot => MOVE,
                Move::Gather => ENTRANCE,
                Move::Draw => SWEEP,
                _ => STEP,
            };
            self.cue(what, if is_last { Phase::Done } else { Phase::Build(what) }, length);
            self.movement.get_or_insert(first);
        }
    }

    /// Shows, once in a run that no author tells, how the limit that stopped `app` came about.
    pub(super) fn explain_limit(&mut self, app: AppId) {
        let direction = self.direction();
        let is_free = (direction.framing, direction.panel) == (Framing::Auto, Panel::Auto);
        if !is_free || direction.is_fork || self.framings_seen.contains(&Framing::Formula) {
            return;
        }
        let (focus, info) = (direction.focus, &self.trace.apps[app.index()]);
        let limit = self.trace.user_at(info.queue, info.user, self.at).limit;
        let subject = self.subject.take();
        for term in [limit.decided_by, Term::Base, Term::Limit] {
            let on_term = Focus { app: Some(app), term: Some(term), ..Focus::default() };
            self.direct(|to, _| (to.framing, to.focus) = (Framing::Formula, on_term));
            self.narrate(false, |narrator| narrator.term(app, term));
        }
        self.direct(|to, _| (to.framing, to.focus) = (Framing::Auto, focus));
        self.subject = subject;
    }
}

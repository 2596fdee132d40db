//! Which shot suits what is happening, and the pictures by which a shot is built up.

use yarnscope_core::{
    scene::{Formula, Framing, Panel, Term},
    trace::{AppId, Status},
};

use super::Director;
use crate::story::{Focus, Phase, events::Kind, passage::Length};

/// The camera's move to another shot.
const MOVE: Length = Length::of(0.9).up_to(1.3);
/// A shot that is new to the room comes in piece by piece.
const ENTRANCE: Length = Length::of(1.4).up_to(2.6);
const STEP: Length = Length::of(1.0).standing(0.2).up_to(2.4);
/// A curve or a timeline is drawn from its start.
const SWEEP: Length = Length::of(2.4).up_to(2.4);

/// The pictures of a shot, in order. The stage draws them as `Phase::Build(0)` and so on.
fn builds(framing: Framing, term: Term, is_first_time: bool) -> &'static [Length] {
    match (framing, term) {
        (Framing::Formula, Term::Share | Term::Limit) => &[MOVE, STEP, STEP, STEP],
        (Framing::Formula | Framing::BothFormulas, _) => &[MOVE, STEP, STEP],
        (Framing::QueueAmLimit | Framing::UserAmLimit, _) => &[MOVE, STEP, STEP, STEP],
        (Framing::Chart | Framing::QueueChart | Framing::Timeline, _) => &[MOVE, SWEEP],
        (Framing::Queues, _) if is_first_time => &[MOVE, STEP, STEP],
        _ if is_first_time => &[ENTRANCE],
        _ => &[MOVE],
    }
}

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

    fn is_on_stage(&self, framing: Framing) -> bool {
        let is_by_term = matches!(framing, Framing::Formula | Framing::BothFormulas);
        self.last_shot().is_some_and(|last| {
            last.direction.card.is_none()
                && last.framing == framing
                && last.beside.is_some() == self.beside.is_some()
                && (!is_by_term || last.direction.focus.term == self.direction().focus.term)
        })
    }

    /// Moves the camera, for what is about to happen.
    pub(super) fn move_to(&mut self, framing: Framing) {
        self.enter(framing, &[MOVE]);
    }

    /// Builds the shot up step by step, as the subject of the beat.
    pub(super) fn build(&mut self, framing: Framing) {
        let term = self.direction().focus.term.unwrap_or(Term::Limit);
        let first = self.cues.len();
        if self.enter(framing, builds(framing, term, !self.framings_seen.contains(&framing))) {
            self.movement.get_or_insert(first);
        }
    }

    fn enter(&mut self, framing: Framing, lengths: &[Length]) -> bool {
        self.framing = framing;
        if self.is_on_stage(framing) {
            return false;
        }
        if !self.framings_seen.contains(&framing) {
            self.framings_seen.push(framing);
        }
        for (step, length) in (0..).zip(lengths) {
            if usize::from(step) + 1 == lengths.len() {
                self.cue(Phase::Done, *length);
            } else if !self.changes_nothing(step) {
                self.cue(Phase::Build(step), *length);
            }
        }
        true
    }

    /// Whether this picture of the present shot is like the one before: where no weight stretches
    /// the limit, or none leaves it to be rounded down.
    fn changes_nothing(&self, step: u8) -> bool {
        let (trace, term) = (&self.trace, self.direction().focus.term);
        let mut weights = trace.apps.iter().map(|app| {
            trace.rules_at(app.queue, self.at.seq).weight_of(&trace.users[app.user.index()])
        });
        match (self.framing, term.unwrap_or(Term::Limit), step) {
            (Framing::Formula, Term::Limit, 1) => weights.all(|weight| weight == 1.0),
            (Framing::Formula, Term::Limit, 2) => {
                trace.formula == Formula::Article || weights.all(|weight| weight.fract() == 0.0)
            }
            _ => false,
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
            let captions = self.narrate(|narrator| narrator.term(app, term));
            self.end_beat(captions, false);
        }
        self.direct(|to, _| (to.framing, to.focus) = (Framing::Auto, focus));
        self.subject = subject;
    }
}

//! One figure or story on a page, and what its reader does to it.

use std::{collections::BTreeMap, ops::RangeInclusive, rc::Rc, sync::Arc};
use yarnscope_core::scene::{Framing, Part};

use serde::{Deserialize, Serialize};
use yarnscope_core::{
    error::Result,
    scene::{Run, check_run},
    trace::Subject,
    work,
};
use yarnscope_film::{
    frame::{self, Aspect, Frame, Look, Rect, point},
    story::{Command, Focus, Playhead, Screening, Story, hold_s, with_colourings},
};
use yarnscope_lab::{
    Change, Forks, Knob, Marks, Order, Pick, Place, Posed, challenges_in, focus_on,
};
use yarnscope_words::Language;

use crate::Loaded;

/// Between the edge of a figure and what it shows, in stage pixels.
const MARGIN: f32 = 14.0;

/// What an article or a link makes of a story.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Setup {
    /// The first beat and the last, by index. Only a figure has them.
    pub beats: Option<[usize; 2]>,
    /// Of a figure that keeps to one.
    pub shot: Option<Framing>,
    /// With none, a story offers those that bear on what waits.
    pub knobs: Vec<String>,
    /// The path of the queue whose settings need not name it.
    pub queue: Option<String>,
    /// What the prose shows and claims, which is read where the figure ends.
    pub values: Vec<String>,
    pub claims: Vec<String>,
}

#[derive(Clone, Debug, Deserialize)]
pub enum Act {
    Move(Command),
    /// Plays a figure from its start.
    Replay,
    Answer(usize),
    NextBet,
    Quiz,
    /// By its index among the story's.
    Challenge(usize),
    /// While it `is_held`, the picture is of the outcome. Once it is let go, a challenge replays.
    Turn {
        knob: usize,
        value: f32,
        is_held: bool,
    },
    Reset,
    Compare,
    /// A place on the stage, in its pixels.
    Tap([f32; 2]),
    /// Picks what the stage is about, or else lets go of what was picked.
    Why,
    /// Takes the other tab's place.
    Follow(Playhead),
}

pub struct Viewer {
    pub(crate) loaded: Rc<Loaded>,
    pub(crate) setup: Setup,
    pub(crate) screening: Screening,
    pub(crate) look: Look,
    pub(crate) reduces_motion: bool,
    pub(crate) forks: Forks,
    pub(crate) changes: BTreeMap<usize, Change>,
    pub(crate) is_compared: bool,
    /// The run that `knobs`, `challenge` and `pick` are of.
    pub(crate) run: usize,
    pub(crate) knobs: Vec<Knob>,
    pub(crate) challenge: Option<(Posed, Marks)>,
    pub(crate) pick: Option<Pick>,
    /// The beat whose bet was last answered, and how.
    pub(crate) answered: Option<(usize, usize)>,
    /// The part of the stage that is shown. A knob can only make it larger, so that the page stays put.
    window: Rect,
}

impl Viewer {
    pub fn new(loaded: Rc<Loaded>, setup: Setup, look: Look) -> Result<Self> {
        let mut viewer = Self {
            screening: Screening::new(loaded.story.clone(), look.language),
            loaded,
            setup,
            look,
            reduces_motion: false,
            forks: Forks::new(),
            changes: BTreeMap::new(),
            is_compared: false,
            run: 0,
            knobs: Vec::new(),
            challenge: None,
            pick: None,
            answered: None,
            window: Rect::default(),
        };
        // A question must be seen before its answer, and a story from its start.
        let beats = viewer.beats();
        let asked =
            beats.clone().find(|beat| viewer.screening.timeline().beats[*beat].bet.is_some());

        viewer.screening.command(Command::Beat(if viewer.setup.shot.is_some() {
            asked.unwrap_or(*beats.end())
        } else {
            *beats.start()
        }));
        viewer.dress(look, false);
        viewer.enter_run()?;
        Ok(viewer)
    }

    pub fn dress(&mut self, look: Look, reduces_motion: bool) {
        self.screening.set_language(look.language);
        (self.look, self.reduces_motion) = (look, reduces_motion);
        if let Some(framing) = self.setup.shot {
            let shot = &self.script().timeline(look.language).cues[0].shot;
            let rows = shot.trace.users.len()
                + usize::from(!shot.direction.hidden.contains(&Part::Queues));
            self.look.aspect = look.aspect.fitted_to(framing, rows);
        }
        self.window = self.content();
    }

    pub(crate) fn script(&self) -> &Arc<Story> {
        &self.loaded.story
    }

    pub(crate) fn language(&self) -> Language {
        self.look.language
    }

    pub(crate) fn beats(&self) -> RangeInclusive<usize> {
        let last = self.screening.timeline().beats.len() - 1;
        let [from, to] =
            self.setup.beats.filter(|_| !self.screening.is_quiz()).unwrap_or([0, last]);
        from.min(last)..=to.min(last)
    }

    /// From where it starts to where it ends, in playing time.
    pub(crate) fn span_s(&self) -> [f64; 2] {
        let timeline = self.screening.timeline();
        if self.setup.beats.is_none() {
            return [0.0, timeline.duration_s];
        }
        [*self.beats().start(), *self.beats().end()].map(|beat| hold_s(&timeline.beats[beat]))
    }

    /// The stage or, for a figure, the band of it that its pictures take up.
    fn content(&self) -> Rect {
        let stage = self.look.aspect.stage();
        if self.setup.beats.is_none() || !matches!(self.look.aspect, Aspect::InPage { .. }) {
            return stage;
        }
        let holds_s = self.beats().map(|beat| hold_s(&self.screening.timeline().beats[beat]));
        let shapes = holds_s.flat_map(|at_s| {
            frame::picture_alone(self.screening.story(), at_s, self.look, Focus::default()).shapes
        });
        let all =
            shapes.map(|shape| shape.bounds()).reduce(Rect::union).unwrap_or(stage).grown(MARGIN);
        Rect::between(0.0, all.y.floor(), stage.width, all.bottom().ceil()).within(stage)
    }

    pub fn at_s(&self) -> f64 {
        self.screening.at_s()
    }

    pub fn window(&self) -> Rect {
        self.window
    }

    pub fn frame(&self) -> Frame {
        self.frame_at(self.screening.picture_s(self.reduces_motion))
    }

    pub(crate) fn frame_at(&self, at_s: f64) -> Frame {
        let lay_out = if self.look.aspect.has_banner() {
            frame::frame_with_focus
        } else {
            frame::picture_alone
        };
        lay_out(self.screening.story(), at_s, self.look, self.selection())
    }

    pub(crate) fn picked(&self) -> Option<Subject> {
        let shot = self.screening.shot();
        self.pick.as_ref()?.resolve(&shot.trace, shot.moment)
    }

    pub(crate) fn selection(&self) -> Focus {
        self.picked()
            .map(|subject| focus_on(subject, &self.screening.shot().trace))
            .unwrap_or_default()
    }

    fn subject(&self) -> Option<Subject> {
        frame::subject(self.screening.story(), self.screening.at_s(), self.language())
    }

    /// The run that the knobs are of, as they stand.
    pub(crate) fn attempt(&self) -> &Run {
        self.forks.get(&self.run).map_or(&self.script().scene.runs[self.run], Arc::as_ref)
    }

    /// Finds the knobs and the challenge of the run on stage.
    pub(crate) fn enter_run(&mut self) -> Result<()> {
        self.run = self.screening.shot().run;
        let (script, language) = (self.script().clone(), self.language());
        let (scripted, trace) = (&script.scene.runs[self.run], &script.traces[self.run]);
        let last_s = script.timeline(language).time_of(self.run, trace.end());
        let about = frame::subject(&script, last_s, language).filter(|_| !trace.nodes.is_empty());
        let focus = if self.pick.is_some() {
            self.selection()
        } else {
            about.map(|it| focus_on(it, trace)).unwrap_or_default()
        };
        let trace = if self.pick.is_some() { &self.screening.shot().trace } else { trace };
        let queue = self
            .setup
            .queue
            .as_ref()
            .or(focus.queue.and_then(|id| Some(&trace.queues.get(id.index())?.path)));
        let gate = focus
            .app
            .filter(|app| app.index() < trace.apps.len())
            .and_then(|app| trace.blocking_gate(app, trace.end()));
        let posed = Posed::of(&script.scene, self.run)?;
        let named = self
            .setup
            .knobs
            .iter()
            .map(|name| Knob::named(name, scripted, queue.map(String::as_str)));
        let knobs = match (&posed, queue) {
            (Some(posed), _) => Ok(posed.knobs.clone()),
            (_, Some(queue)) if self.setup.beats.is_none() && self.setup.knobs.is_empty() => {
                Ok(Knob::bearing_on(gate, scripted, queue))
            }
            _ if scripted.queues.is_empty() => Ok(Vec::new()),
            _ => named.collect(),
        };
        self.knobs = knobs.clone().unwrap_or_default();
        self.challenge = posed.map(|posed| self.marked(posed));
        knobs.map(drop)
    }

    fn marked(&self, posed: Posed) -> (Posed, Marks) {
        let marks = posed.marks(
            &self.script().scene,
            if self.screening.is_quiz() { self.script() } else { self.screening.story() },
        );
        (posed, marks)
    }

    /// A failure leaves all as it was.
    pub(crate) fn fork(&mut self, forks: Forks, is_compared: bool) -> Result<()> {
        let order = Order {
            script: self.script().clone(),
            forks,
            is_compared,
            plays_on: self.setup.beats.is_none(),
        };
        let forked =
            with_colourings(self.loaded.colourings.clone(), || work::finish(order.fill())).0?;
        self.screening.show(forked.story);
        (self.forks, self.changes, self.is_compared) = (order.forks, forked.changes, is_compared);
        self.challenge = self.challenge.take().map(|(posed, _)| self.marked(posed));
        self.window = self.window.union(self.content());
        Ok(())
    }

    pub fn advance(&mut self, elapsed_s: f64) {
        self.screening.advance(elapsed_s);
        // A knob that a later run lacks is simply not offered there.
        _ = self.settle();
    }

    pub fn act(&mut self, act: Act) -> Result<()> {
        let [start_s, end_s] = self.span_s();
        match act {
            Act::Move(Command::TogglePlay) if self.screening.at_s() >= end_s => {
                self.screening.command(Command::PlayFrom(start_s))
            }
            Act::Move(command) => self.screening.command(command),
            Act::Replay => self.replay(),
            Act::Answer(choice) => self.answer(choice),
            Act::NextBet => _ = self.screening.go_to_bet(),
            Act::Quiz => {
                self.answered = None;
                if self.screening.is_quiz() {
                    self.screening.leave_quiz()
                } else {
                    _ = self.screening.start_quiz()
                }
            }
            Act::Challenge(index) => {
                self.screening.leave_quiz();
                if let Some(listed) =
                    challenges_in(self.screening.story(), self.language()).get(index)
                {
                    self.screening.command(Command::PlayFrom(listed.span_s[0]));
                }
            }
            Act::Turn { knob, value, is_held } => self.turn(knob, value, is_held)?,
            Act::Reset => {
                let mut forks = self.forks.clone();
                forks.remove(&self.run);
                self.fork(forks, false)?;
                self.show_outcome(true);
            }
            Act::Compare => self.fork(self.forks.clone(), !self.is_compared)?,
            Act::Tap([x, y]) => {
                let frame = self.frame();
                match frame.choices.iter().position(|place| place.contains(point(x, y))) {
                    Some(choice) => self.answer(choice),
                    None if self.look.aspect.has_banner() => {
                        self.screening.command(Command::NextBeat)
                    }
                    None => self.select(frame.target_at(point(x, y)).map(|target| target.1))?,
                }
            }
            Act::Why => self.select(self.subject().filter(|_| self.pick.is_none()))?,
            Act::Follow(playhead) => self.screening.playhead = playhead,
        }
        self.settle()
    }

    fn replay(&mut self) {
        let listed = challenges_in(self.screening.story(), self.language())
            .into_iter()
            .find(|it| it.run == self.run);
        let start_s = listed.map_or(self.span_s()[0], |it| it.span_s[0]);
        // An answered question, or the wait before a figure's first move, is not sat through again.
        let first = &self.screening.timeline().beats[*self.beats().start()];
        let is_spent = self.setup.beats.is_some()
            && (first.caption.is_empty() || first.bet.is_some() && self.answered.is_some());
        self.screening.command(Command::PlayFrom(if is_spent { first.end_s } else { start_s }));
    }

    fn answer(&mut self, choice: usize) {
        let beat = self.screening.beat_index();
        if self.screening.answer(choice) {
            self.answered = self.screening.bet().and_then(|(_, picked)| Some((beat, picked?)));
            // A page keeps the verdict in sight as it plays on. A presenter's stage waits for the clicker.
            let end_s = self.screening.timeline().beats[beat].end_s;
            self.screening.command(if self.look.aspect.has_banner() {
                Command::Pause
            } else {
                Command::PlayFrom(end_s)
            });
        }
    }

    pub(crate) fn select(&mut self, subject: Option<Subject>) -> Result<()> {
        let shot = self.screening.shot();
        self.pick = subject.map(|subject| Pick::of(subject, &shot.trace, shot.moment));
        if self.pick.is_none() {
            return Ok(());
        }
        self.screening.command(Command::Pause);
        // Knobs that have been turned stay under the reader's finger.
        if self.forks.contains_key(&self.run) { Ok(()) } else { self.enter_run() }
    }

    fn turn(&mut self, knob: usize, value: f32, is_held: bool) -> Result<()> {
        let Some(knob) = self.knobs.get(knob) else { return Ok(()) };
        let scripted = &self.script().scene.runs[self.run];
        // Each knob starts again from the script, so that capacities which were shared out come back.
        let mut run = scripted.clone();
        for other in self.knobs.iter().filter(|other| other.setting != knob.setting) {
            other.turn(
                other.setting.read(self.attempt(), Place::default()),
                &mut run,
                scripted,
                Place::default(),
            );
        }
        knob.turn(Some(value), &mut run, scripted, Place::default());
        if run != *self.attempt() {
            check_run(&run)?;
            let mut forks = self.forks.clone();
            if run == *scripted {
                forks.remove(&self.run)
            } else {
                forks.insert(self.run, Arc::new(run))
            };
            self.fork(forks, self.is_compared)?;
        }
        self.show_outcome(is_held);
        Ok(())
    }

    /// A story stays where it is, with its numbers filled in anew.
    fn show_outcome(&mut self, is_held: bool) {
        match &self.challenge {
            Some(_) if !is_held && !self.reduces_motion => self.replay(),
            Some((posed, _)) => self
                .screening
                .command(Command::Seek(posed.hold_s(self.screening.story(), self.language()))),
            None if self.setup.beats.is_some() => {
                self.screening.command(Command::Seek(self.span_s()[1]))
            }
            None => {}
        }
    }

    /// Keeps to the span, and follows the playhead from run to run.
    pub(crate) fn settle(&mut self) -> Result<()> {
        let ([start_s, end_s], at_s) = (self.span_s(), self.screening.at_s());
        if !(start_s..=end_s).contains(&at_s) {
            self.screening.command(Command::Seek(at_s.clamp(start_s, end_s)));
        }
        if self.screening.shot().run == self.run {
            return Ok(());
        }
        self.pick = None;
        self.enter_run()
    }
}

//! What a story asks of the stage for one picture.

use std::{ops::Range, sync::Arc};

use yarnscope_core::{
    scene::{Framing, Panel, Part, Term},
    trace::{AppId, Moment, NodeId, QueueId, Trace, UserId},
};

use super::{Brand, Callout, Clock, ContainerSet, Figure, Ink, Inks, Move, Plot};

/// One picture: a moment of a run, and how to show it.
#[derive(Clone, Debug)]
pub struct Shot {
    /// An index into the scene's runs.
    pub run: usize,
    pub trace: Arc<Trace>,
    pub inks: Arc<Inks>,
    pub moment: Moment,
    /// What has died since this time leaves a hole.
    pub since_ms: u64,
    /// Never `Auto`.
    pub framing: Framing,
    pub phase: Phase,
    /// The entry that this shot is about, by index: the grant in flight, the refusal's cross.
    pub entry: Option<usize>,
    /// The node whose heartbeat is shown.
    pub heartbeat: Option<NodeId>,
    /// Another run, drawn to the left of this one.
    pub beside: Option<Beside>,
    pub direction: Arc<Direction>,
    pub is_under_voice: bool,
}

/// How far a shot, or the decision in it, has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Phase {
    /// The shot has been built up as far as this.
    Build(Move),
    /// The heartbeat offers its room. Up to `Done`, the moment is the one before the decision.
    Offer,
    /// The request steps up.
    Step,
    /// The two lengths are held together.
    Compare,
    /// The gate opens, or stays shut.
    Answer,
    Done,
}

#[derive(Clone, Debug)]
pub struct Beside {
    pub trace: Arc<Trace>,
    pub inks: Arc<Inks>,
    pub moment: Moment,
    /// The leaf, in the story's own run, in which the two differ most.
    pub queue: Option<QueueId>,
    /// The headings of the left and the right half.
    pub labels: [String; 2],
}

/// The words are in one language, with placeholders filled in.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Direction {
    pub title: Words,
    /// The title is short, and stays under a voice.
    pub is_label: bool,

    /// The app that the caption tells of, where no decision does. The picture follows it.
    pub captioned_app: Option<AppId>,
    /// The caption is a question to the room: the verdict keeps its answer back.
    pub is_question: bool,
    /// Takes the whole stage, but for the caption.
    pub card: Option<Card>,
    pub focus: Focus,
    /// What the author asked for, where `Shot::framing` is what was chosen.
    pub framing: Framing,
    pub panel: Panel,
    /// The chart that the author has chosen the values of.
    pub plot: Option<Arc<Plot>>,
    /// The containers that are lit, and what a bar calls them.
    pub lit: Option<(ContainerSet, Words)>,
    pub hidden: Vec<Part>,
    /// Steps of the user limit that have not been taught yet.
    pub hidden_terms: Vec<Term>,
    pub is_fork: bool,
    /// These last for one beat.
    pub callouts: Vec<Callout>,
    pub clock: Clock,
    pub brand: Brand,
}

impl Direction {
    pub fn teaches(&self, term: Term) -> bool {
        !self.hidden_terms.contains(&term) || self.focus.term == Some(term)
    }

    /// Until the share has been taught, a limit comes straight from the queue's capacity.
    pub fn is_short_formula(&self) -> bool {
        !self.teaches(Term::Share) || self.focus.term == Some(Term::Capacity)
    }

    /// The last move of this shot that the step in focus needs, unless it needs them all.
    pub fn reach(&self, framing: Framing) -> Option<Move> {
        use Framing::{Formula, QueueAmLimit, UserAmLimit};
        match (framing, self.focus.term?) {
            (Formula | QueueAmLimit | UserAmLimit, Term::Capacity) => Some(Move::Part),
            (Formula | QueueAmLimit | UserAmLimit, Term::Base) => Some(Move::Round),
            (Formula, Term::Current) => Some(Move::Cell),
            (Formula, Term::Piece) => Some(Move::Cut),
            (Formula, Term::Share) => Some(Move::Floor),
            (Formula, Term::Cap) => Some(Move::Cap),
            _ => None,
        }
    }
}

/// What is lit. Where nothing is named, the stage follows whoever the scheduler last dealt with.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Focus {
    pub queue: Option<QueueId>,
    pub user: Option<UserId>,
    pub app: Option<AppId>,
    /// Drawn in full where the nodes are tiles. Only the laboratory names one.
    pub node: Option<NodeId>,
    /// The stretch that the timeline shows. Only the laboratory names one.
    pub span_ms: Option<(u64, u64)>,
    pub term: Option<Term>,
    /// Dims the other parts of the stage.
    pub part: Option<Part>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Card {
    /// A small line above the title, such as "Chapter 2".
    pub kicker: Words,
    pub title: Words,
    /// A subtitle, a quotation or the points of a recap; each is wrapped to the stage.
    pub lines: Vec<Words>,
    /// How many of `lines` are revealed. The rest keep their room.
    pub lines_shown: usize,
    pub is_numbered: bool,
    pub figure: Option<Arc<Figure>>,
    /// Which of the figure's rings, bars or stretches of lit lines are on show.
    pub parts_shown: Range<usize>,
    /// In any of its beats. Then all of them leave the caption its room.
    pub has_caption: bool,
}

pub type Words = Vec<Phrase>;

#[derive(Clone, Debug, PartialEq)]
pub struct Phrase {
    pub text: String,
    pub tone: Tone,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Plain,
    Strong,
    Limit,
    Refusal,
    Pass,
    /// A user or a queue.
    Owner(Ink),
}

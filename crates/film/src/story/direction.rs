//! What a story asks of the stage for one picture.

use std::{ops::Range, sync::Arc};

use yarnscope_core::{
    scene::{Framing, Panel, Part, Term},
    trace::{AppId, Moment, NodeId, QueueId, Trace, UserId},
};

use super::{Brand, Callout, Clock, Figure};

/// One picture: a moment of a run, and how to show it.
#[derive(Clone, Debug)]
pub struct Shot {
    /// An index into the scene's runs.
    pub run: usize,
    pub trace: Arc<Trace>,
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
}

/// How far a shot, or the decision in it, has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Phase {
    /// One of the pictures by which a shot is built up.
    Build(u8),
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
    pub moment: Moment,
    /// The headings of the left and the right half.
    pub labels: [String; 2],
}

/// The words are in one language, with placeholders filled in.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Direction {
    pub title: Words,
    pub caption: Words,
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
    pub hidden: Vec<Part>,
    /// Steps of the user limit that have not been taught yet.
    pub hidden_terms: Vec<Term>,
    pub is_fork: bool,
    /// These last for one beat.
    pub callouts: Vec<Callout>,
    pub clock: Clock,
    pub brand: Brand,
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
    User(UserId),
}

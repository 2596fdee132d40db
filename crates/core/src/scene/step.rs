//! The steps of a run.

use super::Challenge;
use super::Choice;
use serde::{Deserialize, Serialize};

use super::{
    Chart, DEFAULT_QUEUE, Framing, Happens, LitSet, NodeGroup, Offer, Pace, Panel, Part, Queue,
    Repeat, Seen, Slide, Spotlight, StageCallout, Standing, Term, Text, seen::is_default, spans,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Step {
    Submit(Submit),
    /// Loading turns it into `Submit`s.
    Repeat(Box<Repeat>),
    #[serde(deserialize_with = "spans::wait_ms")]
    Wait {
        ms: u64,
    },
    Set {
        queues: Vec<Queue>,
    },
    FailAm {
        app: String,
    },
    Kill {
        app: String,
    },
    AddNodes(NodeGroup),
    /// Nodes count from 1, in order of joining.
    LoseNode {
        node: u32,
    },
    /// What a real cluster's leaves were last offered.
    Offered(Vec<Offer>),

    /// Ends a beat with a caption, shown once the motion before it is over.
    Say(Text),
    /// Ends a beat with a caption that stands over the motion before it.
    Watch(Text),
    /// Ends a beat with a question, and holds so that the room can guess.
    Ask(Text),
    /// Makes a bet of the question before.
    Choices(Vec<Choice>),
    /// Where a bet is settled, if that is not at the next caption.
    Reveal,
    /// Ends a beat, and waits for the viewer to meet some goals.
    Challenge(Box<Challenge>),
    Card(Box<Slide>),
    /// The speaker's notes for the beat before.
    Notes(Text),
    /// What a voice says in the beat before, in place of its caption or card.
    Voice(Text),
    /// Lengthens the beat before.
    Hold {
        s: f64,
    },
    Title(Text),
    /// A title of a few words, which stays under a voice.
    Label(Text),
    Chapter(Text),
    /// A chapter that gives way when the scene has `Chapter`s, as one that includes it may.
    Section(Text),
    /// Plays the coming `Wait` only as far as the next such thing.
    Until(Happens),
    /// Names the move that the next steps make, so that a caption can tie a word to it.
    On(String),
    Pace(Pace),
    /// Lights some containers, on the nodes and in the bars.
    Light(LitSet),
    /// A shot of chosen values over time.
    Chart(Chart),
    Focus(Spotlight),
    Shot(Framing),
    Panel(Panel),
    Hide(Vec<Part>),
    Show(Vec<Part>),
    HideTerms(Vec<Term>),
    ShowTerms(Vec<Term>),
    /// Shows another run on the left, at the same simulated time.
    Beside {
        run: String,
        left: Text,
        right: Text,
    },
    /// Ends `Beside`.
    Alone,
    /// The run is only there to be shown beside another.
    Offstage,
    /// Points at something on stage in the next beat.
    Callout(StageCallout),
    /// The time of day at this step, such as "01:59:30".
    Clock(String),
    /// A comparison that must hold here, such as `alice.limit = 2048`.
    Expect(String),
}

impl Step {
    /// Whether it ends a beat with a caption.
    pub fn speaks(&self) -> bool {
        matches!(self, Self::Say(_) | Self::Watch(_) | Self::Ask(_) | Self::Challenge(_))
    }

    /// Whether the step only tells the story, and leaves the scheduler alone.
    pub fn only_tells(&self) -> bool {
        !matches!(
            self,
            Self::Submit(_)
                | Self::Repeat(_)
                | Self::Wait { .. }
                | Self::Set { .. }
                | Self::FailAm { .. }
                | Self::Kill { .. }
                | Self::AddNodes(_)
                | Self::LoseNode { .. }
                | Self::Offered(_)
        )
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Submit {
    pub app: String,
    pub user: String,
    #[serde(default = "default_queue")]
    pub queue: String,
    pub am: Am,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tasks: Vec<TaskGroup>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub priority: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub keep_containers: bool,
    /// What the stage calls the app's containers. Without it, the app's name is the hint.
    #[serde(default, skip_serializing_if = "is_default")]
    pub framework: Option<Framework>,
    /// For an app that is there already.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub standing: Option<Standing>,
    /// For an app of an imported log.
    #[serde(default, skip_serializing_if = "is_default")]
    pub seen: Option<Box<Seen>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Framework {
    Spark,
    Flink,
    MapReduce,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "spans::Am")]
pub struct Am {
    pub memory_mb: u32,
    #[serde(skip_serializing_if = "is_one")]
    pub vcores: u32,
    pub start_ms: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub label: Option<String>,
    /// It ends this long after it starts, with whatever the app holds or asks for.
    #[serde(skip_serializing_if = "is_default")]
    pub run_ms: Option<u64>,
    /// It stays this long after its last task.
    #[serde(skip_serializing_if = "is_default")]
    pub linger_ms: u64,
}

impl Default for Am {
    fn default() -> Self {
        Self { memory_mb: 1024, vcores: 1, start_ms: 2000, label: None, run_ms: None, linger_ms: 0 }
    }
}

fn is_one(count: &u32) -> bool {
    *count == 1
}

fn default_queue() -> String {
    DEFAULT_QUEUE.into()
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "spans::TaskGroup")]
pub struct TaskGroup {
    #[serde(skip_serializing_if = "is_one")]
    pub count: u32,
    pub memory_mb: u32,
    #[serde(skip_serializing_if = "is_one")]
    pub vcores: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub run_ms: Option<u64>,
    /// In place of `run_ms`: the tasks take these times in turn.
    #[serde(skip_serializing_if = "is_default")]
    pub runs_ms: Vec<u64>,
    /// The tasks share this much running time. Their own times count from when it is done.
    #[serde(skip_serializing_if = "is_default")]
    pub work_ms: Option<u64>,
    /// It is asked for this long after the AM starts, or after `after` is met.
    #[serde(skip_serializing_if = "is_default")]
    pub delay_ms: u64,
    #[serde(skip_serializing_if = "is_default")]
    pub label: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub after: Option<After>,
    /// Asks for one task, and this often for twice as many more, as Spark's dynamic allocation does.
    #[serde(skip_serializing_if = "is_default")]
    pub doubling_ms: Option<u64>,
}

impl Default for TaskGroup {
    fn default() -> Self {
        Self {
            count: 1,
            memory_mb: 1024,
            vcores: 1,
            run_ms: None,
            runs_ms: Vec::new(),
            work_ms: None,
            delay_ms: 0,
            label: None,
            after: None,
            doubling_ms: None,
        }
    }
}

impl TaskGroup {
    /// How long one of its tasks runs if all get containers at once. `None` for ever.
    pub fn mean_run_ms(&self) -> Option<u64> {
        let own_ms = self.runs_ms.iter().sum::<u64>().checked_div(self.runs_ms.len() as u64);
        let shared_ms = self.work_ms.map(|all_ms| all_ms / u64::from(self.count.max(1)));
        [own_ms.or(self.run_ms), shared_ms].into_iter().flatten().reduce(u64::saturating_add)
    }
}

/// A group that is asked for once part of an earlier one has finished, and whose `run_ms` counts
/// only from when all of that has, as with reducers and maps.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct After {
    /// From 1.
    pub group: u32,
    #[serde(default = "all", skip_serializing_if = "is_all")]
    pub fraction: f64,
}

fn all() -> f64 {
    1.0
}

fn is_all(fraction: &f64) -> bool {
    *fraction == 1.0
}

impl After {
    /// How many of the earlier group's tasks must have finished.
    pub fn needed(self, tasks: &[TaskGroup]) -> u32 {
        let count = tasks.get((self.group as usize).wrapping_sub(1)).map_or(0, |group| group.count);
        // 0.07 × 100 is a little above 7 in binary.
        ((self.fraction * f64::from(count) - 1e-9).ceil() as u32).min(count)
    }
}

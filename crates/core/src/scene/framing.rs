//! What a story can ask the camera to look at.

use serde::{Deserialize, Serialize};

/// The one idea that fills the frame.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, strum::EnumIter,
)]
pub enum Framing {
    /// Whichever suits what is happening.
    #[default]
    Auto,
    /// Close on one node.
    Node,
    /// The nodes, large, above each user's line and bar.
    Cluster,
    /// What really runs, beside the queue's record of the user.
    Record,
    /// Close on the end of a user's bar, with the marked containers and their time.
    Countdown,
    /// Each user's line and bar, without the nodes.
    Users,
    /// Close on the requests that wait.
    Line,
    /// The line, the scheduler and the nodes.
    Scheduler,
    /// Close on the comparison that the scheduler makes.
    Comparison,
    /// The queues as vessels, with who has borrowed from whom.
    Queues,
    /// The queues as bars, each against its guarantee and its maximum.
    QueueBars,
    /// The user limit on one ruler, as far as the step that is in focus.
    Formula,
    /// That step by the article's formula and by Hadoop's.
    BothFormulas,
    QueueAmLimit,
    UserAmLimit,
    /// The users' use over time.
    Chart,
    /// The queues' use over time.
    QueueChart,
    /// When each app waited, and when it ran.
    Timeline,
}

impl Framing {
    /// Whether decisions are acted out inside the scheduler's ring.
    pub fn has_ring(self) -> bool {
        matches!(self, Self::Line | Self::Scheduler | Self::Comparison)
    }

    pub fn has_nodes(self) -> bool {
        use Framing::{Chart, Cluster, Node, QueueBars, QueueChart, Queues, Record};
        self.has_ring()
            || matches!(self, Node | Cluster | Record | Queues | QueueBars | Chart | QueueChart)
    }
}

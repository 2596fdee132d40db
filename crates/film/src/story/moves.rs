//! The moves that the stage makes by itself, by the names that a caption ties its words to.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Move {
    /// To another shot, or to a changed picture of the same.
    Shot,

    // A shot is built up by some of these, always in this order.
    /// A queue's part is cut from the whole.
    Part,
    Gather,
    /// Hadoop's one cell more.
    Cell,
    Copy,
    Cut,
    Floor,
    Cap,
    Round,
    Stretch,
    /// A weighted limit is rounded down.
    Trim,
    /// A length becomes the limit's ruler.
    Limit,
    /// The AMs are laid against their limit.
    Admitted,
    Newcomer,
    Vessels,
    Tree,
    /// A curve or a timeline, from its start.
    Draw,

    // A decision.
    Offer,
    Step,
    Compare,
    Answer,
    Fly,

    // Whatever else happens.
    Submit,
    Request,
    Set,
    Fail,
    Release,
    Mark,
    Kill,
    Delete,
    Attempt,
    Node,
    Change,
    Flood,
    Wait,
}

impl Move {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

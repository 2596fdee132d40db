//! The verdicts, the gates and the scheduler's terms, each with its one message.

use serde::{Serialize, Serializer};
use yarnscope_words::Language;

/// An enum whose every variant has a message, which `text` gives.
macro_rules! worded {
    ($(#[$about:meta])* $name:ident {
        $($(#[$note:meta])* $variant:ident => $id:literal;)*
    }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(strum::EnumIter, strum::IntoStaticStr)]
        #[strum(serialize_all = "snake_case")]
        pub enum $name {
            $($(#[$note])* $variant,)*
        }

        impl $name {
            /// As it stands inside a sentence.
            pub fn text(self, language: Language) -> &'static str {
                match self {
                    $(Self::$variant => phrase!(language, $id),)*
                }
            }
        }
    };
}

worded! {
    /// A term of the scheduler, or a state of an app or a container.
    Word {
        CapacityScheduler => "word-capacity-scheduler";
        Cluster => "word-cluster";
        Node => "word-node";
        Queue => "word-queue";
        User => "word-user";
        ActiveUser => "word-active-user";
        App => "word-app";
        Job => "word-job";
        Task => "word-task";
        Request => "word-request";
        Heartbeat => "word-heartbeat";
        Memory => "word-memory";
        Vcores => "word-vcores";
        Label => "word-label";
        Diagnostics => "word-diagnostics";
        Preemption => "word-preemption";
        Reservation => "word-reservation";
        MinimumAllocation => "word-minimum-allocation";
        MaximumAllocation => "word-maximum-allocation";
        Guarantee => "word-guarantee";
        Maximum => "word-maximum";
        UserLimit => "word-user-limit";
        AmLimit => "word-am-limit";
        AmPercent => "word-am-percent";
        MinimumPercent => "word-minimum-percent";
        Factor => "word-factor";
        Weight => "word-weight";
        RoundUp => "word-round-up";
        RoundDown => "word-round-down";
        Used => "word-used";
        Free => "word-free";
        /// The queue's own figure for a user, right or wrong.
        Believed => "word-believed";
        Overshoot => "word-overshoot";

        // The terms of the user limit.
        Capacity => "word-capacity";
        Current => "word-current";
        Share => "word-share";
        Cap => "word-cap";
        Base => "word-base";
        Limit => "word-limit";

        // What a gate says.
        Passed => "word-passed";
        Exempt => "word-exempt";
        Failed => "word-failed";

        // What a heartbeat does with a request.
        Granted => "word-granted";
        Reserved => "word-reserved";
        /// The request goes on waiting, which a rejected app does not.
        Refused => "word-refused";

        // The states of an app, and the endings of a container.
        Rejected => "word-rejected";
        Waiting => "word-waiting";
        Activated => "word-activated";
        Running => "word-running";
        Finished => "word-finished";
        Killed => "word-killed";
        Crashed => "word-crashed";
        Preempted => "word-preempted";
        Lost => "word-lost";
    }
}

worded! {
    /// Why an app waits or was turned away. Its text is short enough for a tag.
    Verdict {
        NoNodes => "verdict-no-nodes";
        MaxParallelApps => "verdict-max-parallel-apps";
        QueueAmLimit => "verdict-queue-am-limit";
        UserAmLimit => "verdict-user-am-limit";
        /// The next container would pass the maximum. The queue need not have reached it.
        QueueMaximum => "verdict-queue-maximum";
        UserLimit => "verdict-user-limit";
        NoRoom => "verdict-no-room";

        MaxApps => "verdict-max-apps";
        MaxAppsPerUser => "verdict-max-apps-per-user";
        QueueStopped => "verdict-queue-stopped";
        UnknownQueue => "verdict-unknown-queue";
        MaximumAllocation => "verdict-maximum-allocation";
        AccessDenied => "verdict-access-denied";
        PlacementRejected => "verdict-placement-rejected";
        LabelDenied => "verdict-label-denied";
        InvalidRequest => "verdict-invalid-request";

        NotActivated => "verdict-not-activated";
        /// Nothing is known to hold it, and it has only just asked.
        AwaitingHeartbeat => "verdict-awaiting-heartbeat";
        /// The app keeps off the nodes that have room.
        NodeExcluded => "verdict-node-excluded";
        UnhealthyNodes => "verdict-unhealthy-nodes";
        ConfigurationRefused => "verdict-configuration-refused";
        OtherScheduler => "verdict-other-scheduler";
        NotScheduler => "verdict-not-scheduler";
        /// What decides is something that yarnscope does not simulate, such as GPUs.
        Unmodelled => "verdict-unmodelled";
        /// Something waits, and the evidence does not say why.
        Undecided => "verdict-undecided";
        WithinLimits => "verdict-within-limits";
        #[strum(serialize = "yarn_11396")]
        Yarn11396 => "verdict-yarn11396";
        /// The queue's figures are wrong, but not as YARN-11396 leaves them.
        BooksDisagree => "verdict-books-disagree";
    }
}

worded! {
    /// The checks that a request meets, in Hadoop's order.
    GateName {
        NodesExist => "gate-nodes-exist";
        ParallelApps => "gate-parallel-apps";
        QueueAmLimit => "gate-queue-am-limit";
        UserAmLimit => "gate-user-am-limit";
        QueueMaximum => "gate-queue-maximum";
        UserLimit => "gate-user-limit";
        NodeRoom => "gate-node-room";
    }
}

impl Verdict {
    /// As `explain` prints it, in every language: `user_am_limit`.
    pub fn code(self) -> &'static str {
        self.into()
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.code())
    }
}

/// What a sentence about a gate is filled with. A caption may give markup or placeholders.
#[derive(Clone, Copy, Default)]
pub struct Operands<'a> {
    pub user: &'a str,
    pub queue: &'a str,
    /// The left side of the comparison: what is held, wanted or running.
    pub amount: &'a str,
    /// The right side: the limit, or the most that a node has free.
    pub limit: &'a str,
}

impl GateName {
    /// The verdict on a request that fails here.
    pub fn verdict(self) -> Verdict {
        match self {
            Self::NodesExist => Verdict::NoNodes,
            Self::ParallelApps => Verdict::MaxParallelApps,
            Self::QueueAmLimit => Verdict::QueueAmLimit,
            Self::UserAmLimit => Verdict::UserAmLimit,
            Self::QueueMaximum => Verdict::QueueMaximum,
            Self::UserLimit => Verdict::UserLimit,
            Self::NodeRoom => Verdict::NoRoom,
        }
    }

    /// Put so that yes always lets the request through.
    pub fn question(self, language: Language) -> &'static str {
        let message = match self {
            Self::NodesExist => message!("vocabulary-node-registered"),
            Self::ParallelApps => message!("vocabulary-may-one-more"),
            Self::QueueAmLimit => message!("vocabulary-within-queues-am"),
            Self::UserAmLimit => message!("vocabulary-within-users-am"),
            Self::QueueMaximum => message!("vocabulary-within-queues-maximum"),
            Self::UserLimit => message!("vocabulary-still-within-user"),
            Self::NodeRoom => message!("vocabulary-does-fit-node"),
        };
        message.text(language)
    }

    /// What the left and the right side of its comparison are.
    pub fn sides(self, language: Language) -> [&'static str; 2] {
        let sides = match self {
            Self::NodesExist => [message!("vocabulary-registered"), message!("vocabulary-needed")],
            Self::ParallelApps => [message!("vocabulary-admitted"), message!("word-limit")],
            Self::QueueAmLimit | Self::UserAmLimit => {
                [message!("vocabulary-would-use"), message!("word-limit")]
            }
            Self::QueueMaximum => [message!("vocabulary-would-use"), message!("vocabulary-limit")],
            Self::UserLimit => [message!("vocabulary-holds"), message!("word-limit")],
            Self::NodeRoom => [message!("vocabulary-needs"), message!("vocabulary-most-free")],
        };
        sides.map(|side| side.text(language))
    }

    /// Why a request fails here, as a clause about "it".
    pub fn failure(self, operands: Operands, language: Language) -> String {
        let Operands { user, queue, amount, limit } = operands;
        match self {
            Self::NodesExist => {
                tr!(language, "vocabulary-no-nodemanager-registered")
            }
            Self::ParallelApps => tr!(language, "vocabulary-may-run-at", queue, limit, amount),
            Self::QueueAmLimit => tr!(language, "vocabulary-am-would-bring", queue, amount, limit),
            Self::UserAmLimit => {
                tr!(language, "vocabulary-am-would-bring-ams", user, queue, amount, limit)
            }
            Self::QueueMaximum => {
                tr!(language, "vocabulary-next-container-would", queue, amount, limit)
            }
            Self::UserLimit => {
                tr!(language, "vocabulary-already-holds-above", user, amount, queue, limit)
            }
            Self::NodeRoom => tr!(language, "vocabulary-needs-one-node", amount, limit),
        }
    }
}

/// `text` as it begins a line or a sentence.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use strum::IntoEnumIterator;

    use super::*;

    #[test]
    fn the_published_codes_stay() {
        let codes: Vec<&str> = Verdict::iter().map(Verdict::code).collect();
        let published = "no_nodes max_parallel_apps queue_am_limit user_am_limit queue_maximum \
            user_limit no_room max_apps max_apps_per_user queue_stopped unknown_queue \
            maximum_allocation not_activated not_scheduler within_limits yarn_11396";
        for code in published.split_whitespace() {
            assert!(codes.contains(&code), "{code}");
        }
    }

    #[test]
    fn no_chinese_word_stands_for_two_things() {
        let mut seen = BTreeSet::new();
        for word in Word::iter() {
            assert!(seen.insert(word.text(Language::Zh)), "{word:?}");
        }
    }
}

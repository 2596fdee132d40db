//! Where the releases of Hadoop decide differently.

use super::{Amount, Scale};
use crate::scene::Release;

impl Release {
    /// Whether a factor of -1, or a guarantee of nothing, makes the queue's maximum the user's cap.
    pub fn lifts_the_cap(self) -> bool {
        self >= Self::V3_4
    }

    /// Whether a request is too large for a queue's headroom. Hadoop 3.3 compares dominant shares,
    /// and later releases each resource.
    pub fn is_blocked(self, scale: Scale, request: Amount, headroom: Amount) -> bool {
        match self {
            Self::V3_3 => scale.is_above(request, headroom),
            _ => !scale.fits(request, headroom),
        }
    }

    /// Whether what a parent offers a child is bounded by the parent's maximum. Hadoop 3.3 takes the
    /// child's.
    pub fn offers_within_the_parent(self) -> bool {
        self >= Self::V3_4
    }

    /// Whether a refresh first lets waiting apps in by the old guarantees, and as if each leaf could
    /// have the whole cluster.
    pub fn activates_on_old_figures(self) -> bool {
        self < Self::V3_4
    }

    /// Whether a new queue makes its siblings look at their waiting apps again.
    pub fn reconsiders_siblings(self) -> bool {
        self >= Self::V3_4
    }

    /// Whether an app's requests for other partitions are held against a queue's headroom too.
    pub fn checks_other_labels_requests(self) -> bool {
        self >= Self::V3_5
    }

    /// Whether a queue's number of apps follows its largest share of any partition.
    pub fn counts_apps_by_label(self) -> bool {
        self >= Self::V3_4
    }

    /// Whether preemption shares a resource among queues whose guarantees of it round to nothing.
    pub fn shares_what_rounds_away(self) -> bool {
        self >= Self::V3_4
    }

    /// Whether an app's queue is created before the scheduler looks at the app.
    pub fn creates_queues_early(self) -> bool {
        self >= Self::V3_5
    }

    /// Whether a mapping's queue is looked up by its last name alone, which another queue may have.
    pub fn places_by_last_name(self) -> bool {
        self < Self::V3_4
    }

    /// Whether the cluster-wide AM percent reaches a legacy leaf whose template has none.
    pub fn gives_legacy_leaves_the_am_percent(self) -> bool {
        self >= Self::V3_4
    }

    /// Whether the diagnostics give the user limit's figures.
    pub fn states_the_user_limit(self) -> bool {
        self >= Self::V3_5
    }
}

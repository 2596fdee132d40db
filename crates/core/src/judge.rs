//! Why does it wait? The one judge, whether the figures are a trace's or a real cluster's.

use crate::{
    ids::AppId,
    sorting::Sorting,
    vocabulary::{GateName, Verdict},
};

/// The gates before activation, and those after it, in the order in which they are blamed.
const ADMISSION: [GateName; 4] =
    [GateName::NodesExist, GateName::ParallelApps, GateName::QueueAmLimit, GateName::UserAmLimit];
const ALLOCATION: [GateName; 4] =
    [GateName::NodesExist, GateName::QueueMaximum, GateName::UserLimit, GateName::NodeRoom];

/// How a request fares at one gate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    Passes,
    Fails,
    /// It fails if a figure that is missing is as usual.
    LikelyFails,
    Unknown,
}

impl Reading {
    pub fn of(fails: Option<bool>) -> Self {
        fails.map_or(Self::Unknown, |fails| if fails { Self::Fails } else { Self::Passes })
    }
}

/// What is known of one request. The judge asks only for what it needs.
pub trait Figures: Sized {
    fn is_activated(&self) -> Option<bool>;

    /// The gate that the scheduler itself has named.
    fn named(&self) -> Option<GateName>;

    /// At `QueueMaximum`, only a maximum below the whole partition counts.
    fn reading(&self, gate: GateName) -> Reading;

    /// Whether it would pass the whole partition, once reservations are counted.
    fn overfills_the_cluster(&self) -> bool;

    /// Whether too little is left of a resource that is not simulated.
    fn lacks_other_resource(&self) -> bool {
        false
    }

    /// Requests that its queue tries before this one.
    fn ahead(&self) -> impl Iterator<Item = (AppId, Self)>;
}

#[derive(Clone, Debug, PartialEq)]
pub struct Ruling {
    pub verdict: Verdict,
    /// The request's own gate that is to blame.
    pub gate: Option<GateName>,
    /// The app whose request stops the queue before this one is tried.
    pub behind: Option<AppId>,
    /// What else the figures allow. With any, `verdict` is only the likeliest.
    pub possible: Vec<Verdict>,
}

impl Ruling {
    fn of(verdict: Verdict) -> Self {
        Self { verdict, gate: None, behind: None, possible: Vec::new() }
    }

    fn at(gate: GateName) -> Self {
        Self { gate: Some(gate), ..Self::of(gate.verdict()) }
    }
}

pub fn judge(figures: &impl Figures) -> Ruling {
    let is_activated = figures.is_activated();
    let gates = || {
        let admission = ADMISSION.into_iter().filter(|_| is_activated != Some(true));
        let skipped = usize::from(is_activated.is_none());
        admission
            .chain(ALLOCATION.into_iter().skip(skipped).filter(|_| is_activated != Some(false)))
    };
    let those = |reading| gates().filter(move |gate| figures.reading(*gate) == reading);
    if let Some(gate) = figures.named() {
        return Ruling::at(gate);
    } else if is_activated != Some(false) && figures.lacks_other_resource() {
        return Ruling::of(Verdict::Unmodelled);
    } else if let Some(gate) = those(Reading::Fails).next() {
        return Ruling::at(gate);
    } else if is_activated != Some(false) {
        // A node may have room while reservations use up the cluster. No maximum is then at fault.
        if figures.overfills_the_cluster() {
            return Ruling { verdict: Verdict::NoRoom, ..Ruling::at(GateName::QueueMaximum) };
        } else if let Some((app, verdict)) =
            figures.ahead().find_map(|(app, other)| Some((app, stops_its_queue(&other)?)))
        {
            return Ruling { behind: Some(app), ..Ruling::of(verdict) };
        }
    }
    let likely = those(Reading::LikelyFails).next();
    let open = those(Reading::LikelyFails).skip(1).chain(those(Reading::Unknown));
    let mut possible: Vec<Verdict> = open.map(GateName::verdict).collect();
    let ruling = match (likely, is_activated) {
        (Some(gate), _) => Ruling::at(gate),
        (None, Some(false)) => Ruling::of(Verdict::NotActivated),
        (None, _) if possible.is_empty() => return Ruling::of(Verdict::AwaitingHeartbeat),
        (None, _) => Ruling::of(Verdict::Undecided),
    };
    // Hadoop looks at the AM limits only now and then, so their figures may have moved since.
    let anyway: &[Verdict] = match is_activated {
        Some(false) => &[Verdict::QueueAmLimit, Verdict::UserAmLimit],
        _ => &[Verdict::AwaitingHeartbeat],
    };
    possible.extend(anyway);
    possible.retain(|verdict| *verdict != ruling.verdict);
    possible.order();
    possible.dedup();
    Ruling { possible, ..ruling }
}

/// A request that is too large for its queue's headroom ends the queue's turn, unless the user limit
/// has passed it over first. Gives the verdict on those behind it.
pub fn stops_its_queue(figures: &impl Figures) -> Option<Verdict> {
    let fails = |gate| figures.reading(gate) == Reading::Fails;
    if figures.is_activated() != Some(true) || fails(GateName::UserLimit) {
        return None;
    }
    let by_maximum = fails(GateName::QueueMaximum).then_some(Verdict::QueueMaximum);
    by_maximum.or_else(|| figures.overfills_the_cluster().then_some(Verdict::NoRoom))
}

//! One request by a real cluster's own figures, however few. Every kind of evidence comes to the judge as this.

use yarnscope_core::{
    ids::AppId,
    judge::{Figures, Reading, Ruling, judge},
    policy::{Gate, Scale},
    scene::Calculator,
    trace::on_label,
    vocabulary::{GateName, Verdict, Word, capitalised},
};
use yarnscope_words::Language;

use super::{Basis, Finding, GateRow};
use crate::evidence::{Resource, Resources};

/// A limit, and what counts against it.
#[derive(Clone, Default)]
pub struct Bound {
    /// The queue's path, or the user's name.
    pub whose: String,
    pub used: Option<Resources>,
    pub limit: Option<Resources>,
}

#[derive(Clone, Default)]
pub struct Observed {
    pub label: String,
    pub is_activated: Option<bool>,
    pub named: Option<GateName>,
    pub size: Option<Resources>,
    /// Where `size` is not known: the least that it can be, and what it is likely to be.
    pub least_size: Option<Resources>,
    pub likely_size: Option<Resources>,
    pub counts_vcores: bool,
    pub queue_ams: Bound,
    pub user_ams: Bound,
    /// The queue's and its ancestors', where they are below the partition.
    pub maximums: Vec<Bound>,
    pub user_limit: Bound,
    pub cluster: Bound,
    /// What the node that suits it best has free.
    pub room: Option<Resources>,
    /// For the gates that the figures above leave open. Any other is unknown.
    pub otherwise: Vec<(GateName, Reading)>,
    /// The first request of its queue that stops the queue.
    pub ahead: Option<(String, Box<Observed>)>,
}

impl Bound {
    pub fn of(used: Option<&Resources>, limit: Option<&Resources>) -> Self {
        Self { whose: String::new(), used: used.cloned(), limit: limit.cloned() }
    }
}

impl Figures for &Observed {
    fn is_activated(&self) -> Option<bool> {
        self.is_activated
    }

    fn named(&self) -> Option<GateName> {
        self.named
    }

    fn reading(&self, gate: GateName) -> Reading {
        let fails = |size: &Resources| self.binding(gate, size).map(|(_, short)| !short.is_empty());
        let otherwise = self.otherwise.iter().find(|it| it.0 == gate).map(|it| it.1);
        match (fails(&self.least()), &self.size) {
            (Some(true), _) if gate == GateName::QueueAmLimit && otherwise.is_some() => {
                Reading::LikelyFails
            }
            (Some(true), _) => Reading::Fails,
            (_, None) if self.likely_size.as_ref().and_then(fails) == Some(true) => {
                Reading::LikelyFails
            }
            (Some(false), size) if size.is_some() || gate == GateName::UserLimit => {
                otherwise.unwrap_or(Reading::Passes)
            }
            _ => otherwise.unwrap_or(Reading::Unknown),
        }
    }

    fn overfills_the_cluster(&self) -> bool {
        self.above(&self.cluster, &self.least()).is_some_and(|short| !short.is_empty())
    }

    fn lacks_other_resource(&self) -> bool {
        self.shortage().is_some()
    }

    fn ahead(&self) -> impl Iterator<Item = (AppId, Self)> {
        self.ahead.iter().map(|(_, other)| (AppId::default(), &**other))
    }
}

impl Observed {
    fn least(&self) -> Resources {
        self.size.clone().or(self.least_size.clone()).unwrap_or(Resources::of_memory(1))
    }

    fn counted(&self, mut resources: Vec<Resource>) -> Vec<Resource> {
        resources.retain(|resource| self.counts_vcores || *resource != Resource::Vcores);
        resources
    }

    /// The resources in which `size` more would pass the limit.
    fn above(&self, bound: &Bound, size: &Resources) -> Option<Vec<Resource>> {
        Some(self.counted((bound.used.as_ref()? + size).above(bound.limit.as_ref()?)))
    }

    /// The gate's figures, and the resources that fail it. `None` where they are too few to tell.
    fn binding(&self, gate: GateName, size: &Resources) -> Option<(Bound, Vec<Resource>)> {
        let of = |bound: &Bound| Some((bound.clone(), self.above(bound, size)?));
        match gate {
            GateName::NodesExist | GateName::ParallelApps => None,
            GateName::QueueAmLimit => of(&self.queue_ams),
            GateName::UserAmLimit => of(&self.user_ams),
            GateName::QueueMaximum => {
                self.maximums.iter().filter_map(of).min_by_key(|it| it.1.is_empty())
            }
            GateName::NodeRoom => of(&Bound::of(Some(&Resources::default()), self.room.as_ref())),
            GateName::UserLimit => {
                let (used, limit) =
                    self.user_limit.used.as_ref().zip(self.user_limit.limit.as_ref())?;
                let mut above = self.counted(used.above(limit));
                // With several resources, Hadoop compares each side's largest share of the cluster.
                if let Some(whole) =
                    self.cluster.limit.as_ref().filter(|it| self.counts_vcores && it.vcores() > 0)
                {
                    let scale = Scale {
                        calculator: Calculator::Dominant,
                        whole: whole.amount(),
                        step: Default::default(),
                    };
                    let fails =
                        Gate::user_limit(scale, used.amount(), Default::default(), limit.amount())
                            .fails();
                    above.retain(|it| fails || !it.is_modelled());
                }
                Some((self.user_limit.clone(), above))
            }
        }
    }

    /// Where GPUs or the like run out, and which.
    fn shortage(&self) -> Option<(Bound, Vec<Resource>)> {
        let (size, node) =
            (self.least(), Bound::of(Some(&Resources::default()), self.room.as_ref()));
        [&self.cluster].into_iter().chain(&self.maximums).chain([&node]).find_map(|bound| {
            let mut short = self.above(bound, &size)?;
            // A queue's maximum says nothing of a resource that it does not list.
            short.retain(|it| {
                !it.is_modelled()
                    && size.get(it) > 0
                    && bound.limit.as_ref().is_some_and(|limit| limit.has(it))
            });
            (!short.is_empty()).then(|| (bound.clone(), short))
        })
    }

    /// As far as there are any: "it asks for 2048 MB, 4096 MB are in use, and the limit is 5120 MB".
    fn figures(
        &self,
        gate: GateName,
        bound: &Bound,
        short: &[Resource],
        language: Language,
    ) -> Vec<String> {
        let show = |amount: &Resources| amount.show(short, language);
        let size = self.size.as_ref().filter(|_| gate != GateName::UserLimit);
        let used = bound.used.as_ref().filter(|_| gate != GateName::NodeRoom);
        let limit = bound.limit.as_ref().map(show).map(|limit| match gate {
            GateName::NodeRoom => tr!(language, "observed-most-free", limit),
            GateName::NodesExist => tr!(language, "observed-out-of", limit),
            _ => tr!(language, "observed-limit", limit),
        });
        let size = size.map(|size| tr!(language, "observed-asks", size = show(size)));
        [size, used.map(|used| tr!(language, "observed-in-use", used = show(used))), limit]
            .into_iter()
            .flatten()
            .collect()
    }

    /// The figures of the gate that is to blame. The whole partition's go under `NodesExist`.
    fn blamed(&self, ruling: &Ruling) -> Option<(GateName, Bound, Vec<Resource>)> {
        let size = if ruling.possible.is_empty() {
            self.least()
        } else {
            self.likely_size.clone().unwrap_or(self.least())
        };
        let whole = || {
            (
                GateName::NodesExist,
                self.cluster.clone(),
                self.above(&self.cluster, &size).unwrap_or_default(),
            )
        };
        Some(match (ruling.verdict, ruling.gate) {
            (Verdict::Unmodelled, _) => {
                let (bound, short) = self.shortage()?;
                let is_node = bound.used.as_ref().is_some_and(|it| !it.has(&Resource::Memory));
                (if is_node { GateName::NodeRoom } else { GateName::NodesExist }, bound, short)
            }
            (Verdict::NoRoom, Some(_)) if self.overfills_the_cluster() => whole(),
            (Verdict::MaxParallelApps | Verdict::NoNodes, _) => return None,
            (_, gate) => {
                let partial = match gate? {
                    GateName::QueueAmLimit => &self.queue_ams,
                    GateName::UserAmLimit => &self.user_ams,
                    GateName::UserLimit => &self.user_limit,
                    _ => &Bound::default(),
                };
                let by_size = || {
                    partial
                        .limit
                        .as_ref()
                        .map_or(Vec::new(), |limit| self.counted(size.above(limit)))
                };
                let (bound, short) =
                    self.binding(gate?, &size).unwrap_or_else(|| (partial.clone(), by_size()));
                (gate?, bound, short)
            }
        })
    }

    pub fn finding(&self, language: Language) -> Finding {
        let mut ruling = judge(&self);
        let blamed = self.blamed(&ruling);
        let (place, other) =
            (on_label(&self.label, language), self.ahead.as_ref().map_or("", |it| &it.0));
        let (gate, Bound { whose, limit, used }, short) =
            blamed.clone().unwrap_or((GateName::NodesExist, Bound::default(), Vec::new()));
        let cause = match ruling.verdict {
            _ if ruling.behind.is_some() => {
                capitalised(&tr!(language, "wording-stands-behind", other))
            }
            Verdict::NoNodes => tr!(language, "observed-no-nodes", place),
            Verdict::MaxParallelApps => tr!(language, "observed-parallel-apps"),
            Verdict::QueueAmLimit => tr!(language, "observed-queue-am-limit", place),
            Verdict::UserAmLimit => tr!(language, "observed-user-am-limit", place),
            Verdict::QueueMaximum if whose.is_empty() => {
                tr!(language, "observed-queues-maximum", place)
            }
            Verdict::QueueMaximum => tr!(language, "observed-maximum-of", whose, place),
            Verdict::UserLimit => tr!(language, "observed-user-limit", place),
            Verdict::NoRoom if gate == GateName::NodesExist => {
                tr!(language, "observed-cluster-full", place)
            }
            Verdict::NoRoom => tr!(language, "observed-no-room", place),
            Verdict::Unmodelled => tr!(language, "observed-other-resource", place),
            Verdict::NotActivated => tr!(language, "observed-not-activated"),
            Verdict::AwaitingHeartbeat => tr!(language, "observed-nothing-holds"),
            _ => tr!(language, "observed-undecided"),
        };
        let figures = blamed
            .iter()
            .flat_map(|(gate, bound, short)| self.figures(*gate, bound, short, language));
        let figures = figures.collect::<Vec<_>>().join(phrase!(language, "mark-comma"));
        let reason = if figures.is_empty() {
            cause + phrase!(language, "mark-stop")
        } else {
            tr!(language, "observed-because", cause, figures)
        };
        let asks_for_other = self.least().kinds().any(|it| !it.is_modelled());
        let mut notes = Vec::new();
        if asks_for_other
            && [Verdict::Undecided, Verdict::AwaitingHeartbeat].contains(&ruling.verdict)
        {
            ruling.possible.push(std::mem::replace(&mut ruling.verdict, Verdict::Unmodelled));
            ruling.possible.retain(|it| *it != Verdict::Undecided);
            notes.push(tr!(language, "apps-asks-resource-yarnscope"));
        }
        notes.extend(match short.iter().find(|it| !it.is_modelled()).or(short.first()) {
            Some(Resource::Vcores) => Some(tr!(language, "advice-vcores-bind-not")),
            Some(Resource::Other(name)) => {
                Some(tr!(language, "advice-binds-which-yarnscope", name))
            }
            _ => None,
        });
        let is_limit = gate != GateName::NodesExist && gate != GateName::NodeRoom;
        if is_limit && limit.as_ref().is_some_and(|it| it.memory_mb() == 0) {
            notes.push(match &*self.label {
                "" => tr!(language, "advice-either-queues-capacity"),
                label => tr!(language, "advice-either-queue-no", label),
            });
        } else if short.iter().all(Resource::is_modelled) {
            notes.extend(advice(ruling.verdict, &self.label, language));
        }
        let basis = if self.named.is_some() { Basis::Seen } else { Basis::WorkedOut };
        let behind = ruling.behind.map(|_| other.into());
        let finding = Finding {
            basis,
            notes,
            behind,
            possible: ruling.possible,
            gates: self.rows(language),
            ..Finding::new(ruling.verdict, reason)
        };
        finding
            .lacking(
                phrase!(language, "observed-the-size"),
                blamed.is_some() && self.size.is_none() && is_limit && gate != GateName::UserLimit,
            )
            .lacking(phrase!(language, "observed-the-use"), is_limit && used.is_none())
            .lacking(phrase!(language, "observed-the-limit"), is_limit && limit.is_none())
    }

    /// The gates that have figures.
    fn rows(&self, language: Language) -> Vec<GateRow> {
        use GateName::*;
        let gates = if self.is_activated == Some(true) {
            &[QueueMaximum, UserLimit, NodeRoom][..]
        } else {
            &[QueueAmLimit, UserAmLimit]
        };
        let row = |&gate: &GateName| {
            let (bound, short) = self.binding(gate, &self.least())?;
            let has_failed = !short.is_empty() || self.named == Some(gate);
            Some(GateRow {
                gate: capitalised(gate.text(language)),
                outcome: if has_failed {
                    Word::Failed.text(language).to_uppercase()
                } else {
                    Word::Passed.text(language).into()
                },
                numbers: self
                    .figures(gate, &bound, &short, language)
                    .join(phrase!(language, "mark-comma")),
                has_failed,
            })
        };
        gates.iter().filter_map(row).collect()
    }
}

/// What to change, in general. `label` is that of the partition whose figures failed.
pub fn advice(verdict: Verdict, label: &str, language: Language) -> Option<String> {
    let prefix =
        if label.is_empty() { String::new() } else { format!("accessible-node-labels.{label}.") };
    Some(match verdict {
        Verdict::QueueAmLimit => tr!(language, "advice-wait-one-queues", prefix),
        Verdict::UserAmLimit => tr!(language, "advice-raise-queues-user", prefix),
        Verdict::UserLimit => tr!(language, "advice-raise-queues-user-limit"),
        Verdict::QueueMaximum => tr!(language, "advice-raise-maximum-capacity", prefix),
        Verdict::MaxParallelApps => tr!(language, "advice-starts-when-another"),
        Verdict::NoNodes if label.is_empty() => tr!(language, "advice-no-queue-setting"),
        Verdict::NoNodes => tr!(language, "activated-see-yarn-node"),
        Verdict::NoRoom => tr!(language, "advice-room-comes-when"),
        _ => return None,
    })
}

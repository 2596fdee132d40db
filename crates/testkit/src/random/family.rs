//! Seeded random runs, small and crowded so that the limits bind.

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use yarnscope_core::scene::{
    Am, Calculator, Capacity, Cluster, NodeGroup, OrderingPolicy, Preemption, Queue, QueueState,
    Release, Run, Scheduler, Step, Submit, TaskGroup, check_run,
};

use super::{
    changes,
    dice::{Dice, USERS},
    labels, placement,
};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray, strum::IntoStaticStr, strum::EnumMessage,
)]
#[strum(serialize_all = "lowercase")]
pub enum Family {
    /// User limits, weights, AM limits, app counts, Set and Kill; nothing is reserved
    Limits,
    /// The same with failing AMs and kept containers
    Restarts,
    /// Nested queues, reservations, priorities, fair ordering and parallel apps
    Trees,
    /// Trees under the dominant-resource calculator
    Dominant,
    /// Trees with weights or absolute resources as capacities
    Modes,
    /// Trees with preemption
    Preemption,
    /// All the others together, with zero capacities, stopped queues, odd sizes and timings
    Mixed,
    /// Trees whose nodes join and are lost, with queues' maximum allocations and users' parallel apps
    Nodes,
    /// Trees on exclusive and shared labels
    Labels,
    /// Trees with placement rules and auto-created queues
    Placement,
    /// Trees whose apps ask in phases, or double their requests
    Phases,
}

impl Family {
    /// A valid run, always the same for a seed.
    pub fn run(self, seed: u64) -> Run {
        self.run_on(None, seed)
    }

    /// The same with only what the release has.
    pub fn run_on(self, hadoop: Option<Release>, seed: u64) -> Run {
        let mut streams = Xoshiro256PlusPlus::seed_from_u64(seed << 8 | self as u64);
        let [mut for_cluster, mut for_queues, mut for_steps, mut for_features] =
            [(); 4].map(|()| Dice(Xoshiro256PlusPlus::from_rng(&mut streams)));
        let mut recipe = Recipe::new(self, &mut for_cluster);
        if recipe.mode != Mode::Percent && !hadoop.unwrap_or_default().has_flexible_queues() {
            recipe.mode = if self == Self::Labels { Mode::Percent } else { Mode::Absolute };
        }
        let mut run = Run {
            hadoop,
            cluster: recipe.cluster(&mut for_cluster),
            scheduler: recipe.scheduler(&mut for_cluster),
            ..Run::default()
        };
        let total = |size: fn(&NodeGroup) -> u32| {
            run.cluster.nodes.iter().map(|group| f64::from(group.count * size(group))).sum()
        };
        let whole = [total(|group| group.memory_mb), total(|group| group.vcores)];
        while run.queues.is_empty() || check_run(&run).is_err() {
            run.queues = recipe.queues(&mut for_queues, "q", whole);
        }
        recipe.add_steps(&mut for_steps, &mut run);
        let features: [(Self, fn(&mut Dice, &mut Run)); 5] = [
            (Self::Phases, changes::add_phases),
            (Self::Nodes, changes::add_own_limits),
            (Self::Nodes, changes::add_node_steps),
            (Self::Labels, labels::add),
            (Self::Placement, placement::add),
        ];
        for (family, add) in features {
            if self == family || (self == Self::Mixed && for_features.chance(35)) {
                run = with_feature(&run, &mut for_features, add);
            }
        }
        run
    }
}

/// Adds to the run until that comes out playable. One that never does stays as it is.
fn with_feature(run: &Run, dice: &mut Dice, add: fn(&mut Dice, &mut Run)) -> Run {
    let mut tries = (0..100).map(|_| {
        let mut run = run.clone();
        add(dice, &mut run);
        run
    });
    tries
        .find(|run| {
            is_modelled(run) && check_run(run).is_ok() && yarnscope_core::sim::simulate(run).is_ok()
        })
        .unwrap_or_else(|| run.clone())
}

/// Keeps out the corners that `docs/reference/fidelity.md` lists as not modelled.
fn is_modelled(run: &Run) -> bool {
    let queues = run.all_settings();
    let has_absolute =
        queues.iter().any(|it| matches!(it.capacity, Some(Capacity::Absolute { .. })));
    let groups = run.cluster.nodes.iter().map(|group| i64::from(group.count));
    let changes = run.steps.iter().map(|step| match step {
        Step::AddNodes(group) => group.count.into(),
        Step::LoseNode { .. } => -1,
        _ => 0,
    });
    let mut count = 0;
    let is_ever_empty = std::iter::once(groups.sum()).chain(changes).any(|change: i64| {
        count += change;
        count == 0
    });
    let is_old = !run.hadoop.unwrap_or_default().has_flexible_queues();
    let trips_old_release = is_old && has_absolute && (is_ever_empty || !run.labels().is_empty());
    let labels_new_queues =
        queues.iter().any(|it| it.auto_create.is_some() && it.default_label.is_some());
    !trips_old_release && !labels_new_queues
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Percent,
    Weight,
    Absolute,
}

/// What one run of a family may contain. The numbers are chances in percent.
struct Recipe {
    /// One container size that divides the nodes, and one level of queues.
    is_plain: bool,
    is_dominant: bool,
    preempts: bool,
    mode: Mode,
    failures: u32,
    oddities: u32,
    step_mb: u32,
}

impl Recipe {
    fn new(family: Family, dice: &mut Dice) -> Self {
        let is_mixed = family == Family::Mixed;
        let is_varied =
            matches!(family, Family::Nodes | Family::Labels | Family::Placement | Family::Phases);
        Self {
            is_plain: matches!(family, Family::Limits | Family::Restarts),
            is_dominant: family == Family::Dominant
                || (is_mixed && dice.chance(40))
                || (is_varied && dice.chance(25)),
            preempts: family == Family::Preemption
                || (is_mixed && dice.chance(50))
                || (is_varied && dice.chance(25)),
            mode: match family {
                Family::Modes => dice.pick(&[Mode::Weight, Mode::Absolute]),
                _ if is_mixed || is_varied => {
                    dice.pick(&[Mode::Percent, Mode::Percent, Mode::Weight, Mode::Absolute])
                }
                _ => Mode::Percent,
            },
            failures: match family {
                Family::Limits => 0,
                Family::Restarts | Family::Mixed => 45,
                _ => 10,
            },
            oddities: if is_mixed { 12 } else { 0 },
            step_mb: dice.pick(&[512, 1024, 1024, 2048]),
        }
    }

    fn cluster(&self, dice: &mut Dice) -> Cluster {
        let group = |dice: &mut Dice| NodeGroup {
            count: dice.between(1, 5),
            memory_mb: self.step_mb * dice.between(4, 14)
                + dice.perhaps(self.oddities, &[100, 333]).unwrap_or(0),
            vcores: dice.pick(&[4, 8, 8, 12]),
            label: None,
        };
        Cluster {
            nodes: (0..dice.between(1, 2)).map(|_| group(dice)).collect(),
            minimum_allocation_mb: self.step_mb,
            minimum_allocation_vcores: dice.perhaps(self.oddities, &[2]).unwrap_or(1),
            heartbeat_ms: dice.perhaps(self.oddities, &[300, 1500, 3000]).unwrap_or(1000),
            ..Cluster::default()
        }
    }

    fn scheduler(&self, dice: &mut Dice) -> Scheduler {
        let preemption = self.preempts.then(|| Preemption {
            monitoring_interval_ms: dice.pick(&[1000, 3000, 3000, 5000]),
            max_wait_before_kill_ms: dice.pick(&[0, 2000, 6000, 15_000]),
            total_preemption_per_round: dice.pick(&[0.1, 0.3, 1.0]),
            max_ignored_over_capacity: dice.pick(&[0.0, 0.1, 0.1, 0.5]),
            natural_termination_factor: dice.pick(&[0.2, 0.5, 1.0]),
            intra_queue: dice.chance(60),
            intra_queue_minimum_threshold: dice.pick(&[0.1, 0.5]),
            intra_queue_max_allowable_limit: dice.pick(&[0.2, 0.6]),
        });
        Scheduler {
            resource_calculator: self.is_dominant.then_some(Calculator::Dominant),
            maximum_am_resource_percent: dice.perhaps(40, &[0.3, 0.6]),
            maximum_applications: dice.perhaps(self.oddities, &[6, 40]),
            max_parallel_apps: dice.perhaps(self.oddities, &[2, 4]),
            maximum_offswitch_assignments: dice.perhaps(30, &[2, 3, 50]),
            preemption,
            ..Scheduler::default()
        }
    }

    /// Children of a queue whose name is `stem` and that has `whole` of memory and vcores.
    fn queues(&self, dice: &mut Dice, stem: &str, whole: [f64; 2]) -> Vec<Queue> {
        let count = if self.is_plain { dice.between(1, 2) } else { dice.between(2, 3) };
        let mut left = 100_u32;
        let child = |(place, letter): (u32, char)| {
            let most = left - (count - place);
            let percent = match () {
                () if place == count => left,
                () if dice.chance(self.oddities) => 0,
                () => dice.between(1, most.min(80)),
            };
            left -= percent;
            let part = whole.map(|whole| whole * f64::from(percent) / 100.0);
            let name = format!("{stem}{letter}");
            let mut queue = self.settings(dice);
            self.size(dice, &mut queue, percent, part);
            if !self.is_plain && name.len() < 4 && percent > 0 && dice.chance(25) {
                queue.queues = self.queues(dice, &name, part);
                queue.ordering_policy = None;
            }
            Queue { name, ..queue }
        };
        (1..=count).zip('a'..).map(child).collect()
    }

    fn size(&self, dice: &mut Dice, queue: &mut Queue, percent: u32, part: [f64; 2]) {
        let amount = |times: f64| Capacity::Absolute {
            memory_mb: (part[0] * times) as i64,
            vcores: (part[1] * times) as i64,
        };
        queue.capacity = Some(match self.mode {
            Mode::Percent => Capacity::Percent(percent as f32),
            Mode::Weight => Capacity::Weight(percent as f32 / 4.0),
            Mode::Absolute => amount(dice.perhaps(self.oddities, &[0.5, 1.5]).unwrap_or(1.0)),
        });
        let is_absolute = (self.mode == Mode::Absolute) != dice.chance(self.oddities);
        queue.maximum_capacity =
            dice.perhaps(40, &[1.0, 1.5, 2.5]).map(|times| match is_absolute {
                true => amount(times),
                false => Capacity::Percent((f64::from(percent.max(10)) * times).min(100.0) as f32),
            });
    }

    fn settings(&self, dice: &mut Dice) -> Queue {
        let factors: &[f32] = if self.preempts {
            &[2.0, 5.0, 100.0, -1.0]
        } else {
            &[0.5, 0.9, 1.5, 3.0, 100.0, -1.0]
        };
        let unless_plain = |percent| if self.is_plain { 0 } else { percent };
        let weight =
            |dice: &mut Dice| (dice.pick(&USERS).into(), dice.pick(&[0.25, 0.5, 1.5, 2.0]));
        Queue {
            user_limit_factor: dice.perhaps(if self.preempts { 95 } else { 70 }, factors),
            minimum_user_limit_percent: dice.perhaps(60, &[5.0, 20.0, 25.0, 33.0, 50.0]),
            maximum_am_resource_percent: dice.perhaps(70, &[0.15, 0.4, 0.5, 1.0]),
            maximum_applications: dice.perhaps(8, &[2, 4, 8]),
            max_parallel_apps: dice.perhaps(unless_plain(12), &[1, 2, 3]),
            disable_preemption: dice
                .perhaps(if self.preempts { 12 } else { 0 }, &[true, true, false]),
            user_weights: (0..dice.pick(&[0, 0, 0, 1, 2])).map(|_| weight(dice)).collect(),
            ordering_policy: dice.perhaps(unless_plain(30), &[OrderingPolicy::Fair]),
            state: dice.perhaps(self.oddities / 3, &[QueueState::Stopped]),
            ..Queue::default()
        }
    }

    fn add_steps(&self, dice: &mut Dice, run: &mut Run) {
        let queues = run.queues_by_path();
        let leaves =
            queues.iter().filter(|(_, queue)| queue.is_leaf()).map(|(path, _)| path.clone());
        let leaves: Vec<String> = leaves.collect();
        let paths: Vec<String> = queues.into_iter().map(|(path, _)| path).collect();
        let users = &USERS[..dice.between(1, 5) as usize];
        for number in 1..=dice.between(4, 12) {
            let submit = self.submit(dice, format!("app-{number}"), users, &leaves);
            run.steps.push(Step::Submit(submit));
            run.steps.extend(
                dice.perhaps(70, &[400, 2000, 3500, 6000, 11_000]).map(|ms| Step::Wait { ms }),
            );
            let some_app = |dice: &mut Dice| format!("app-{}", dice.between(1, number));
            while dice.chance(self.failures) {
                run.steps.push(Step::FailAm { app: some_app(dice) });
            }
            if dice.chance(10) {
                run.steps.push(Step::Kill { app: some_app(dice) });
            }
            if dice.chance(8 + self.oddities) {
                let path = dice.pick(&paths);
                let mut change = Queue { path, ..self.settings(dice) };
                change.state =
                    dice.perhaps(2 * self.oddities, &[QueueState::Stopped, QueueState::Running]);
                change.ordering_policy.take_if(|_| !leaves.contains(&change.path));
                run.steps.push(Step::Set { queues: vec![change] });
                if check_run(run).is_err() {
                    run.steps.pop();
                }
            }
        }
        run.steps.extend(
            [9000, if self.preempts { 70_000 } else { 30_000 }].map(|ms| Step::Wait { ms }),
        );
    }

    fn submit(&self, dice: &mut Dice, app: String, users: &[&str], leaves: &[String]) -> Submit {
        let size = |dice: &mut Dice| {
            let steps = if self.is_plain { 1 } else { dice.pick(&[1, 1, 1, 2, 2, 3, 4]) };
            let vcores = if self.is_dominant { dice.between(1, 4) } else { 1 };
            (steps * self.step_mb - dice.pick(&[0, 0, 200]), vcores)
        };
        let group = |dice: &mut Dice| {
            let (memory_mb, vcores) = size(dice);
            let count =
                dice.pick(if self.preempts { &[2, 6, 15, 30, 50] } else { &[1, 2, 4, 9, 20] });
            let run_ms =
                dice.perhaps(if self.preempts { 35 } else { 70 }, &[0, 1500, 5000, 12_000, 25_000]);
            TaskGroup { count, memory_mb, vcores, run_ms, ..TaskGroup::default() }
        };
        let (memory_mb, vcores) = size(dice);
        Submit {
            app,
            user: dice.pick(users).into(),
            queue: dice.pick(leaves),
            am: Am {
                memory_mb: dice.perhaps(self.oddities / 6, &[8000, 9000]).unwrap_or(memory_mb),
                vcores,
                start_ms: dice.perhaps(self.oddities, &[0, 700, 5000]).unwrap_or(2000),
                ..Am::default()
            },
            tasks: (0..dice.pick(&[0, 1, 1, 1, 2, 3])).map(|_| group(dice)).collect(),
            priority: dice.perhaps(if self.is_plain { 0 } else { 25 }, &[1, 3, 7]).unwrap_or(0),
            keep_containers: dice.chance(self.failures * 3 / 2),
            framework: None,
            standing: None,
            seen: None,
        }
    }
}

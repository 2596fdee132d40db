//! Apps to submit: the three presets, and a seeded mix of them.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use yarnscope_core::scene::{Am, Framework, QueueSetting, Run, Step, Submit, TaskGroup};

use super::{InForce, Place, edit::act};

pub const FRAMEWORKS: [(Framework, &str); 3] =
    [(Framework::Spark, "Spark"), (Framework::Flink, "Flink"), (Framework::MapReduce, "MapReduce")];
pub const USERS: [&str; 5] = ["alice", "bob", "carol", "dave", "erin"];
const RANDOM_APPS: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub struct NewApp {
    pub framework: Framework,
    pub user: String,
    /// The full path of a leaf.
    pub queue: String,
    /// Executors, TaskManagers or maps.
    pub task_count: u32,
    pub task_mb: u32,
}

impl NewApp {
    pub fn preset(framework: Framework, user: &str, queue: &str) -> Self {
        let (task_count, task_mb) = match framework {
            Framework::Spark => (2, 2048),
            Framework::Flink => (5, 1024),
            Framework::MapReduce => (6, 1024),
        };
        Self { framework, user: user.into(), queue: queue.into(), task_count, task_mb }
    }

    /// Named after its framework, with the first number that `run` has not used.
    pub(super) fn submission(&self, run: &Run) -> Submit {
        let group = |count, run_ms| TaskGroup {
            count,
            memory_mb: self.task_mb,
            vcores: 1,
            run_ms,
            ..Default::default()
        };
        let (stem, am_mb, mut tasks) = match self.framework {
            Framework::Spark => ("spark", 2048, vec![group(self.task_count, None)]),
            Framework::Flink => ("flink", 1024, vec![group(self.task_count, None)]),
            Framework::MapReduce => {
                let reduces = group(self.task_count.div_ceil(4), Some(6000));
                ("mapreduce", 1024, vec![group(self.task_count, Some(4000)), reduces])
            }
        };
        tasks.retain(|group| group.count > 0);
        let is_taken = |name: &String| {
            run.steps.iter().any(|step| matches!(step, Step::Submit(other) if other.app == *name))
        };
        let mut names = (1..).map(|number: u32| format!("{stem}-{number}"));
        Submit {
            app: names.find(|name| !is_taken(name)).unwrap_or_default(),
            user: self.user.trim().to_owned(),
            queue: self.queue.clone(),
            am: Am {
                memory_mb: largest_container_mb(run).min(am_mb),
                vcores: 1,
                start_ms: 2000,
                ..Default::default()
            },
            tasks,
            priority: 0,
            keep_containers: self.framework == Framework::Flink,
            framework: Some(self.framework),
            standing: None,
            seen: None,
        }
    }
}

fn largest_container_mb(run: &Run) -> u32 {
    let largest_node_mb = run.cluster.nodes.iter().map(|group| group.memory_mb).max();
    let largest_mb = largest_node_mb.unwrap_or(u32::MAX).min(run.cluster.maximum_allocation_mb);
    largest_mb - largest_mb % run.cluster.minimum_allocation_mb.max(1)
}

/// Submits apps at random from `place` on, each asking for up to half the cluster. Returns the
/// index of the first.
pub(super) fn random_workload(run: &mut Run, mut place: Place, seed: u64) -> Option<usize> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let in_force = InForce { run, steps_done: place.steps_done(run) };
    let leaves = run.queues_by_path().into_iter().filter(|(_, queue)| queue.is_leaf());
    let mut queues: Vec<_> = leaves.map(|(path, _)| path).collect();
    queues.retain(|path| in_force.read(path, &QueueSetting::State.into()) == Some(0.0));
    let nodes = run.cluster.nodes.iter();
    let cluster_mb: u64 = nodes.map(|it| u64::from(it.count) * u64::from(it.memory_mb)).sum();
    let mut first = None;
    for _ in 0..RANDOM_APPS {
        let (framework, _) = *FRAMEWORKS.choose(&mut random)?;
        let (user, queue) = (USERS.choose(&mut random)?, queues.choose(&mut random)?);
        let mut app = NewApp::preset(framework, user, queue);
        app.task_mb = app.task_mb.min(largest_container_mb(run));
        let most_tasks = cluster_mb / 2 / u64::from(app.task_mb.max(1));
        app.task_count = random.random_range(2..=most_tasks.clamp(2, 500) as u32);
        let mut submission = app.submission(run);
        // Flink streams for ever; a Spark job ends, which makes room for the later apps.
        if framework == Framework::Spark {
            submission.tasks[0].run_ms = Some(random.random_range(6..=14u64) * 1000);
        }
        first.get_or_insert(act(run, place, Step::Submit(submission)));
        place = Place::late_in(place.t_ms + random.random_range(1..=4u64) * 1000);
    }
    first
}

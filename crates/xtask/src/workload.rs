//! The benchmark's scenes that are simpler to generate than to write out.

use yarnscope_core::scene::{
    Am, Capacity, Cluster, NodeGroup, Queue, Run, Scene, Step, Submit, TaskGroup,
};

const MINUTE_MS: u64 = 60_000;
const DAY_MS: u64 = 24 * 60 * MINUTE_MS;
const QUEUES: u32 = 10;

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Workload {
    /// 200 nodes and 1,000 apps, nearly all waiting at an AM limit or a user limit, for ten minutes
    Saturated,
    /// 10 nodes with apps stuck at their user limits, for a day
    IdleDay,
    /// The same for a minute, in which all its changes happen
    IdleMinute,
    /// --count apps that come to one queue faster than they finish, and all finish
    OneQueue,
    /// --count apps submitted to one queue at once, and a minute
    Burst,
    /// --count apps, each with a `Say` step
    Captions,
    /// --count apps, each with an `Expect` step that is false
    FalseClaims,
}

impl Workload {
    /// The scene's text.
    pub fn text(self, count: u32) -> String {
        let after_each = |steps: &str, last_ms: u32| one_queue(count, steps, last_ms.into());
        let run = match self {
            Self::OneQueue => return after_each("Wait(ms: 200),", count.saturating_mul(1000)),
            Self::Burst => return after_each("", 60_000),
            Self::Captions => {
                return after_each(r#"Wait(ms: 1000), Say("The queue uses {a.used}."),"#, 1000);
            }
            Self::FalseClaims => {
                return after_each(r#"Wait(ms: 1000), Expect("a.used = 1"),"#, 1000);
            }
            Self::Saturated => crowd(200, 1000, Some(30_000), 10 * MINUTE_MS),
            Self::IdleDay => crowd(10, 10, None, DAY_MS),
            Self::IdleMinute => crowd(10, 10, None, MINUTE_MS),
        };
        Scene { runs: vec![run], ..Scene::default() }.to_ron()
    }
}

fn one_queue(apps: u32, after_each: &str, last_ms: u64) -> String {
    let submit = |number: u32| {
        format!(
            r#"Submit(app: "app-{number}", user: "user{}", queue: "a", am: (memory_mb: 2048), tasks: [(count: 4, memory_mb: 2048, run_ms: 5000)]), {after_each}"#,
            number % 10
        )
    };
    format!(
        r#"Scene(version: 1, cluster: (nodes: [(count: 20, memory_mb: 16384)]), queues: [(name: "a", capacity: 100, maximum_applications: 100000)], scheduler: (maximum_applications: 100000), steps: [{}
Wait(ms: {last_ms})])
"#,
        (0..apps).map(|number| format!("\n{}", submit(number))).collect::<String>()
    )
}

/// Each user may have a quarter of a queue, so that memory stays free and every heartbeat has apps
/// to turn down.
fn crowd(nodes: u32, apps: u32, run_ms: Option<u64>, duration_ms: u64) -> Run {
    let queue = |number| Queue {
        name: format!("team{number}"),
        capacity: Some(Capacity::Percent(100.0 / QUEUES as f32)),
        user_limit_factor: Some(0.25),
        maximum_am_resource_percent: Some(0.5),
        ..Queue::default()
    };
    let submit = |number| {
        Step::Submit(Submit {
            app: format!("app-{number}"),
            user: format!("user{}", number % (3 * QUEUES)),
            queue: format!("team{}", number % QUEUES),
            am: Am { memory_mb: 2048, vcores: 1, start_ms: 2000, ..Default::default() },
            tasks: vec![TaskGroup {
                count: 200,
                memory_mb: 4096,
                vcores: 1,
                run_ms,
                ..Default::default()
            }],
            priority: 0,
            keep_containers: false,
            framework: None,
            standing: None,
            seen: None,
        })
    };
    let nodes =
        vec![NodeGroup { count: nodes, memory_mb: 65_536, vcores: 32, ..Default::default() }];
    Run {
        cluster: Cluster { nodes, ..Cluster::default() },
        queues: (0..QUEUES).map(queue).collect(),
        steps: (0..apps).map(submit).chain([Step::Wait { ms: duration_ms }]).collect(),
        ..Run::default()
    }
}

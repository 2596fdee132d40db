//! Real Hadoop, behind `tests/hadoop/Driver.java`.

use std::{
    collections::BTreeSet,
    io::{self, BufRead, BufReader, Write},
    process::{Child, ChildStdin, ChildStdout, Command, Stdio},
};

use serde_json::{Value, json};
use tempfile::TempDir;
use yarnscope_core::{
    error::{Problem, Result},
    properties,
    scene::{Formula, NodeGroup, Release, Run, Step, Submit, TaskGroup},
};

/// One JVM that plays run after run.
pub struct Hadoop {
    jvm: Child,
    scenes: ChildStdin,
    traces: BufReader<ChildStdout>,
    /// For the ResourceManager's files, over which two JVMs would otherwise race.
    scratch: TempDir,
}

impl Hadoop {
    /// The driver and Hadoop's jars must be on `CLASSPATH`.
    pub fn start() -> Result<Self> {
        let start = || -> io::Result<Self> {
            let scratch = TempDir::new()?;
            let mut java = Command::new("java");
            java.args(["-XX:+UseSerialGC", "Driver"]).stdin(Stdio::piped()).stdout(Stdio::piped());
            let mut jvm = java.spawn()?;
            let scenes = jvm.stdin.take().expect("it is piped");
            let traces = BufReader::new(jvm.stdout.take().expect("it is piped"));
            Ok(Self { jvm, scenes, traces, scratch })
        };
        start().map_err(|cause| failure("cannot start Java", &cause))
    }

    /// Hadoop's trace of the run, as JSON lines.
    pub fn play(&mut self, run: &Run) -> Result<String> {
        if run.scheduler.user_limit_formula != Formula::Hadoop || run.scheduler.fix_yarn_11396 {
            return Err(Problem::new(
                "Hadoop has neither the article's formula nor the fix for YARN-11396",
            ));
        }
        if run.is_snapshot() {
            return Err(Problem::new("the driver cannot start Hadoop with apps in place"));
        }
        let keeps_own_time = |submit: &Submit| {
            let is_timed =
                |it: &TaskGroup| it.delay_ms > 0 || it.work_ms.is_some() || !it.runs_ms.is_empty();
            submit.am.run_ms.is_some()
                || submit.am.linger_ms > 0
                || submit.tasks.iter().any(is_timed)
        };
        if run.scheduler.asynchronous == Some(true)
            || run.submissions().any(|it| keeps_own_time(it.1))
        {
            return Err(Problem::new(
                "the driver schedules on heartbeats, and its AMs keep no time of their own",
            ));
        }
        let mut scene = for_driver(run);
        scene["properties"]["yarn.node-attribute.fs-store.root-dir"] =
            self.scratch.path().to_string_lossy().into();
        self.exchange(&scene)
            .map_err(|cause| failure("Hadoop stopped in the middle of a scene", &cause))
    }

    fn exchange(&mut self, scene: &Value) -> io::Result<String> {
        self.scenes.write_all(format!("{scene}\n").as_bytes())?;
        let mut trace = String::new();
        for line in (&mut self.traces).lines() {
            match line?.as_str() {
                "" => return Ok(trace),
                line => trace.extend([line, "\n"]),
            }
        }
        Err(io::ErrorKind::UnexpectedEof.into())
    }
}

impl Drop for Hadoop {
    fn drop(&mut self) {
        // It may have died already, and holds nothing that is worth a clean exit.
        let _ = self.jvm.kill();
        let _ = self.jvm.wait();
    }
}

fn failure(what: &str, cause: &io::Error) -> Problem {
    Problem::new(format!("{what}: {cause}"))
        .help("scripts/conformance installs and builds what this needs")
}

fn for_driver(run: &Run) -> Value {
    let mut properties = Value::from_iter(properties::to_properties(run));
    let placement = &run.scheduler.placement;
    let users = run
        .steps
        .iter()
        .filter_map(|step| if let Step::Submit(it) = step { Some(&it.user) } else { None });
    let groups: BTreeSet<String> =
        users.map(|user| format!("{user}={}", placement.groups_of(user).join(","))).collect();
    properties["hadoop.user.group.static.mapping.overrides"] =
        Vec::from_iter(groups).join(";").into();
    json!({
        "properties": properties,
        "labels": run.labels(),
        "nodes": Value::from_iter(run.cluster.nodes.iter().flat_map(nodes_for_driver)),
        // Of 3.3 only vendors' builds have this setting, so there the driver names the label itself.
        "am_label": run.scheduler.am_label.as_deref().filter(|_| run.hadoop == Some(Release::V3_3)).unwrap_or(""),
        "has_rules": !placement.rules.is_empty(),
        "heartbeat_ms": run.cluster.heartbeat_ms,
        "steps": Value::from_iter(run.steps.iter().filter_map(step_for_driver)),
    })
}

/// Leaves out the fields that are null.
fn compact(mut object: Value) -> Value {
    object
        .as_object_mut()
        .into_iter()
        .for_each(|fields| fields.retain(|_, value| !value.is_null()));
    object
}

fn nodes_for_driver(group: &NodeGroup) -> impl Iterator<Item = Value> {
    let label = group.label.as_ref().filter(|label| !label.is_empty());
    let node = json!({"memory_mb": group.memory_mb, "vcores": group.vcores, "label": label});
    std::iter::repeat_n(compact(node), group.count as usize)
}

fn step_for_driver(step: &Step) -> Option<Value> {
    Some(match step {
        Step::Submit(submit) => {
            let am = &submit.am;
            let tasks = submit.tasks.iter().map(|group| {
                compact(json!({
                    "count": group.count, "memory_mb": group.memory_mb, "vcores": group.vcores,
                    "run_ms": group.run_ms, "label": group.label, "doubling_ms": group.doubling_ms,
                    "after": group.after.map(|after| after.group),
                    "needed": group.after.map(|after| after.needed(&submit.tasks)),
                }))
            });
            json!({
                "step": "Submit", "app": submit.app, "user": submit.user, "queue": submit.queue,
                "am": compact(json!({
                    "memory_mb": am.memory_mb, "vcores": am.vcores,
                    "start_ms": am.start_ms, "label": am.label,
                })),
                "tasks": Value::from_iter(tasks),
                "priority": submit.priority, "keep_containers": submit.keep_containers,
            })
        }
        Step::Set { queues } => {
            let changes =
                queues.iter().flat_map(|change| properties::queue_properties(&change.path, change));
            json!({"step": "Set", "properties": Value::from_iter(changes)})
        }
        Step::Wait { ms } => json!({"step": "Wait", "ms": ms}),
        Step::FailAm { app } => json!({"step": "FailAm", "app": app}),
        Step::Kill { app } => json!({"step": "Kill", "app": app}),
        Step::AddNodes(group) => {
            json!({"step": "AddNodes", "nodes": Value::from_iter(nodes_for_driver(group))})
        }
        Step::LoseNode { node } => json!({"step": "LoseNode", "node": node}),
        _ => return None,
    })
}

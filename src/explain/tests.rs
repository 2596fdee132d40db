use std::path::Path;

use super::*;
use crate::{
    config, files,
    language::Language,
    scene::{Run, Scene},
    sim::simulate,
    trace::AppId,
};

fn recorded(name: &str) -> Run {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/recordings/{name}.ron"));
    Scene::open(&path).unwrap().runs.remove(0)
}

fn findings(run: &Run) -> Vec<Finding> {
    explain_run(run, None, Language::En).unwrap().findings
}

/// Plays the run from Hadoop's properties, with `fix` written after them as an operator would.
fn grants_with(run: &Run, fix: &[(String, String)], app: &str) -> usize {
    let properties = config::to_properties(run).into_iter().chain(fix.iter().cloned());
    let text: String = properties.map(|(name, value)| format!("{name}={value}\n")).collect();
    let source = files::read_from("fixed".into(), text.as_bytes()).unwrap();
    let mut fixed = config::import_source(&source, None, &run.cluster.nodes, Language::En)
        .unwrap()
        .runs
        .remove(0);
    fixed.steps.clone_from(&run.steps);
    let trace = simulate(&fixed).unwrap();
    trace.apps.iter().find(|info| info.name == app).unwrap().containers.len()
}

#[test]
fn each_wait_gets_its_verdict_and_the_setting_behind_it() {
    for (scene, app, verdict, settings) in [
        ("articles/capacity-overshoot", "spark-1", "user_limit", &["user-limit-factor"][..]),
        ("articles/capacity-user-am-limit", "spark-2", "user_am_limit", &["user-limit-factor"]),
        ("articles/capacity-many-users", "spark-3", "queue_maximum", &["maximum-capacity"]),
        ("articles/capacity-queue-am-limit", "spark-2", "queue_am_limit", &["percent", "factor"]),
        ("articles/sixty-percent", "second", "no_room", &["preemption.enabled", "monitor.enable"]),
        ("articles/sixty-percent-preempted", "second", "no_room", &["user-limit-factor"]),
        ("articles/yarn-11396-full", "flink", "no_room", &[]),
        ("reports/fifth-notebook", "notebook-5", "queue_am_limit", &["am-resource-percent"]),
        ("reports/no-nodes", "job", "no_nodes", &[]),
    ] {
        let finding =
            explain_run(&recorded(scene), Some(app), Language::En).unwrap().findings.remove(0);
        assert_eq!((finding.verdict, finding.fix.len()), (verdict, settings.len()), "{scene}");
        assert!(finding.fix.keys().zip(settings).all(|(name, end)| name.ends_with(end)), "{scene}");
        assert_eq!(finding.notes[0].starts_with("No "), settings.is_empty(), "{scene}");
    }
}

#[test]
fn every_fix_wins_a_container_when_written_as_properties() {
    let mut proved = 0;
    for scene in [
        "articles/weights-hungry",
        "articles/sixty-percent",
        "limits/limits-1",
        "trees/trees-10",
        "dominant/dominant-1",
        "modes/modes-1",
    ] {
        let run = recorded(scene);
        for Finding { app, fix, .. } in
            findings(&run).into_iter().filter(|each| !each.fix.is_empty())
        {
            let (app, fix) = (app.unwrap(), Vec::from_iter(fix));
            assert!(grants_with(&run, &fix, &app) > grants_with(&run, &[], &app), "{scene} {app}");
            proved += 1;
        }
    }
    assert!(proved >= 10, "{proved}");
}

#[test]
fn one_step_less_than_the_fix_wins_nothing() {
    let run = recorded("articles/capacity-overshoot");
    let (name, value) = findings(&run).remove(0).fix.pop_first().unwrap();
    assert_eq!(value, "2.6");
    assert_eq!(grants_with(&run, &[(name, "2.5".into())], "spark-1"), 2);
}

#[test]
fn a_fix_says_who_loses_and_what_binds_next() {
    let finding = findings(&recorded("reports/one-user-stops-at-capacity")).remove(0);
    let proof = finding.proof.unwrap();
    assert_eq!((proof.losers[0].app.as_str(), proof.binds_next), ("other", Some("no_room")));
}

fn inline(scheduler: &str, steps: &str) -> Run {
    let text = format!(
        r#"Scene(version: 1, cluster: (nodes: [(memory_mb: 8192)]), scheduler: ({scheduler}),
            queues: [(name: "q", capacity: 100, maximum_am_resource_percent: 1)], steps: [{steps}])"#
    );
    Scene::parse("inline", &text).unwrap().runs.remove(0)
}

const TWO_APPS: &str = r#"Submit(app: "a", user: "u", queue: "q", am: (memory_mb: 1024)),
    Submit(app: "b", user: "u", queue: "q", am: (memory_mb: 1024)),"#;

#[test]
fn a_global_limit_on_parallel_apps_is_raised_globally() {
    let finding =
        findings(&inline("max_parallel_apps: 1", &format!("{TWO_APPS} Wait(ms: 5000)"))).remove(0);
    assert_eq!(finding.verdict, "max_parallel_apps");
    assert_eq!(
        Vec::from_iter(finding.fix),
        [("yarn.scheduler.capacity.max-parallel-apps".into(), "2".into())]
    );
}

#[test]
fn an_app_that_only_awaits_a_heartbeat_needs_no_change() {
    let finding = findings(&inline("", &format!("{TWO_APPS} Wait(ms: 500)"))).remove(0);
    assert!(finding.fix.is_empty() && finding.notes[0].starts_with("No change is needed"));
}

fn verdicts(text: &str) -> Vec<(Option<String>, &'static str, String)> {
    let findings = explain_pasted(text, Language::En).map_or(Vec::new(), |found| found.findings);
    findings.into_iter().map(|each| (each.app, each.verdict, each.reason)).collect()
}

fn wrapped(text: &str, columns: usize) -> String {
    let letters: Vec<char> = text.chars().collect();
    letters.chunks(columns).map(String::from_iter).collect::<Vec<_>>().join("\r\n")
}

#[test]
fn a_diagnostic_gets_its_verdict_however_it_was_pasted() {
    for (scene, app, verdict, figure) in [
        ("reports/fifth-notebook", 4, "queue_am_limit", "10240 MB in use"),
        ("articles/capacity-user-am-limit", 1, "user_am_limit", "limit of 1024 MB"),
        ("articles/capacity-user-limit", 1, "user_limit", "alice holds 4096 MB"),
        ("articles/factor-max-apps", 4, "max_apps_per_user", "alice already has 4"),
        ("reports/no-nodes", 0, "no_nodes", "No NodeManager"),
    ] {
        let trace = simulate(&recorded(scene)).unwrap();
        let message = trace.diagnostics(AppId(app), trace.end()).unwrap();
        let plain = verdicts(&message);
        assert!(
            plain.len() == 1 && plain[0].1 == verdict && plain[0].2.contains(figure),
            "{plain:?}"
        );
        let escaped = message.replace('<', "&lt;").replace('>', r"\u003e").replace('\'', "’");
        for pasted in (7..90).step_by(9).map(|columns| wrapped(&message, columns)).chain([escaped])
        {
            assert_eq!(verdicts(&pasted), plain, "{pasted}");
        }
    }
}

#[test]
fn a_log_gives_one_verdict_for_each_app() {
    let line = |app: &str, message: &str| {
        format!(
            "INFO Client: Application report for {app}\n26/03/02 09:14:07 diagnostics: {message}\n"
        )
    };
    let launched = "AM container is launched, waiting for AM container to Register with RM";
    let full = "Application is Activated, waiting for resources to be assigned for AM.  Details : \
        Queue's Absolute used capacity = 40.0 % ; Queue's Absolute max capacity = 40.0 % ;";
    let log = line("application_17_10001", launched).repeat(3)
        + &line("application_17_0002", full)
        + &line("application_17_0003", &full.replacen("40.0", "10.0", 1));
    let found: Vec<String> =
        verdicts(&log).into_iter().map(|(app, verdict, _)| app.unwrap() + " " + verdict).collect();
    assert_eq!(
        found,
        [
            "application_17_10001 not_scheduler",
            "application_17_0002 queue_maximum",
            "application_17_0003 no_room"
        ]
    );
    assert!(verdicts("Container killed by the ApplicationMaster.").is_empty());
}

#[test]
fn a_message_that_was_cut_short_says_what_it_lacks() {
    let finding = explain_pasted("Queue's AM resource limit exceeded.", Language::En)
        .unwrap()
        .findings
        .remove(0);
    assert!(finding.missing.contains(&"the queue's AM limit"));
}

#[test]
fn a_reply_is_flagged_only_where_its_users_do_not_add_up() {
    let verdicts = |queue_mb: i64| {
        let user = |name, used_mb| {
            format!(
                r#"{{"username": "{name}", "resourcesUsed": {{"memory": {used_mb}}}, "userResourceLimit": {{"memory": 4096}}}}"#
            )
        };
        let text = format!(
            r#"{{"scheduler": {{"schedulerInfo": {{"queues": {{"queue": [{{"queueName": "q", "userLimitFactor": 1,
                "resourcesUsed": {{"memory": {queue_mb}}}, "users": {{"user": [{}, {}]}}}}]}}}}}}}}"#,
            user("alice", 6144),
            user("bob", 4096)
        );
        let reply = config::read_reply(&files::read_from("r".into(), text.as_bytes()).unwrap());
        let findings = explain_reply(&reply.unwrap().unwrap(), Language::En).findings;
        findings.iter().map(|finding| finding.verdict).collect::<Vec<_>>()
    };
    assert_eq!(verdicts(10_240), ["user_limit", "within_limits"]);
    assert_eq!(verdicts(20_480), ["yarn_11396", "user_limit", "within_limits"]);
}

#[test]
fn an_app_that_awaits_its_turn_still_gets_the_fix_that_hurries_it() {
    let run = recorded("preemption/preemption-2");
    let finding = explain_run(&run, Some("app-7"), Language::En).unwrap().findings.remove(0);
    assert!(finding.notes.last().unwrap().starts_with("No change is needed"));
    assert!(
        grants_with(&run, &Vec::from_iter(finding.fix), "app-7") > grants_with(&run, &[], "app-7")
    );
}

#[test]
fn a_message_is_read_for_its_vcores_and_its_partition() {
    let cores = "User's AM resource limit exceeded. AM Resource Request = <memory:512, vCores:2>; \
        User AM Resource Limit of the queue = <memory:1536, vCores:1>;";
    assert!(verdicts(cores)[0].2.contains("the 2 vcores asked for"));
    let empty = "waiting for resources to be assigned for AM. Details : AM Partition = gpu ; \
        Partition Resource = <memory:0, vCores:0> ;";
    let finding = explain_pasted(empty, Language::En).unwrap().findings.remove(0);
    assert_eq!(finding.verdict, "no_nodes");
    assert!(finding.notes.concat().contains("labelled gpu"));
}

#[test]
fn a_rejection_is_put_in_the_readers_language() {
    let explanation = explain_run(&recorded("articles/factor-max-apps"), None, Language::Zh);
    assert!(explanation.unwrap().remarks[0].contains("达到了单个用户的上限"));
}

#[test]
fn the_reply_of_another_scheduler_is_refused() {
    let json = r#"{"scheduler": {"schedulerInfo": {"type": "fairScheduler", "rootQueue": {}}}}"#;
    let xml = r#"<scheduler><schedulerInfo xmlns:xsi="x" xsi:type="fairScheduler"/></scheduler>"#;
    for text in [json, xml] {
        let reply = config::read_reply(&files::read_from("r".into(), text.as_bytes()).unwrap());
        assert!(reply.is_err_and(|problem| problem.message.contains("Fair Scheduler")), "{text}");
    }
}

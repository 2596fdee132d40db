use proptest::prelude::*;
use yarnscope_core::{
    sim::simulate,
    trace::AppId,
    vocabulary::{Verdict, Verdict::*},
};
use yarnscope_testkit::mangle::{mangled, seeded};

use super::{catalogue::CATALOGUE, *};
use crate::explain::{
    Finding,
    tests::{answer_to, recorded, sample, samples},
};

fn findings(log: impl AsRef<[u8]>) -> Vec<Finding> {
    answer_to(log, Language::En).unwrap_or_default().findings
}

fn verdicts(log: impl AsRef<[u8]>) -> Vec<Verdict> {
    findings(log).iter().map(|finding| finding.verdict).collect()
}

/// "0007 no_room" for each app.
fn by_app(log: impl AsRef<[u8]>) -> Vec<String> {
    let line = |finding: &Finding| {
        let number = finding.app.as_ref().unwrap().rsplit('_').next().unwrap();
        format!("{number} {}", finding.verdict.code())
    };
    findings(log).iter().map(line).collect()
}

#[track_caller]
fn assert_says(log: impl AsRef<[u8]>, verdict: Verdict, words: &str) {
    let explanation =
        answer_to(log, Language::En).unwrap_or_else(|problem| panic!("{words}: {problem}"));
    let text = explanation.to_text(true, Language::En);
    assert_eq!(explanation.findings[0].verdict, verdict, "{text}");
    assert!(text.contains(words) && !text.contains("? MB"), "{words}\n{text}");
}

#[test]
fn what_operators_paste_gets_its_verdict_and_its_figures() {
    for (name, verdict, words) in [
        ("accepted-state-line.txt", Undecided, "Diagnostics row"),
        ("acl-denied.txt", AccessDenied, "carol may not submit to the queue reports"),
        ("activated-on-idle-cluster.txt", AwaitingHeartbeat, "Look again"),
        ("am-above-queue-maximum.txt", QueueMaximum, "the limit is 3276 MB"),
        ("amounts-without-vcores.txt", QueueAmLimit, "it asks for 3072 MB"),
        ("blacklisted.txt", NodeExcluded, "blacklisted n1:8041"),
        ("fair.txt", OtherScheduler, "maxAMShare"),
        ("gbk.log", QueueAmLimit, "11264 MB"),
        ("gpu-am.txt", QueueAmLimit, "the limit is 1 GPU"),
        ("label-am-limit-zero.txt", QueueAmLimit, "accessible-node-labels.CORE.capacity"),
        ("label-denied.txt", LabelDenied, "root.reports may not use the label ssd"),
        ("no-nodemanagers.log", NoNodes, "0 NodeManagers"),
        ("node-list.txt", NoNodes, "No node is running"),
        ("placement-rejected.txt", PlacementRejected, "Fair Scheduler"),
        ("queue-full-by-vcores.txt", QueueMaximum, "4 vcores in use, and the limit is 4 vcores"),
        ("queue-in-its-name.txt", MaxApps, "root.hiveQueue"),
        ("queue-own-maximum-allocation.txt", MaximumAllocation, "8192 MB is high enough"),
        ("queue-status.txt", UserLimit, "user-limit-factor of 1"),
        ("quoted.log", QueueAmLimit, "it asks for 2560 MB, 10240 MB in use"),
        ("rm-am-percent-warning.log", QueueAmLimit, "first app"),
        ("rm-will-not-start.log", ConfigurationRefused, "capacity.root.queues"),
        ("running-without-executors.log", Undecided, "it is the executors that wait"),
        ("spark-max-threshold.txt", MaximumAllocation, "12288 + 1228 = 13516 MB"),
        ("too-many-vcores.txt", MaximumAllocation, "12 vcores"),
        ("unhealthy-node.log", UnhealthyNodes, "disks are too full"),
        ("user-limit-3.3.txt", UserLimit, "20480 MB"),
        ("yarn-top.txt", UnhealthyNodes, "4 of 6"),
    ] {
        assert_says(sample(&format!("messages/{name}")), verdict, words);
    }
}

#[test]
fn the_other_messages_of_hadoop_and_its_clients_are_known() {
    for (message, verdict, words) in [
        (
            "Queue root.a is STOPPED. Cannot accept submission of application: ID",
            QueueStopped,
            "root.a",
        ),
        (
            "Maximum system application limit reached,cannot accept submission of application: ID",
            MaxApps,
            "the cluster has",
        ),
        (
            "Queue root.a already has 0 applications, cannot accept submission of application: ID",
            MaxApps,
            "capacity of 0",
        ),
        (
            "Application ID submitted by user : bo to non-leaf queue : top",
            UnknownQueue,
            "the queue top is a parent",
        ),
        (
            "Application ID submitted by user bo to ambiguous queue: a please use full queue path instead.",
            UnknownQueue,
            "full path",
        ),
        (
            "Application ID submission by user : bo to queue : a failed : Could not auto-create queue root.x.a parent queue does not exist.",
            UnknownQueue,
            "root.x.a",
        ),
        (
            "Failed to submit application ID submitted by user bo reason: User bo cannot submit applications to queue root.a",
            AccessDenied,
            "root.a",
        ),
        ("User bo does not have permission to submit/update ID for 5", AccessDenied, "priority"),
        (
            "Application submission have been rejected by a mapping rule. Please see the logs for details",
            PlacementRejected,
            "mapping-rule-json",
        ),
        (
            "Invalid label resource request, cluster do not contain , label= gpu",
            LabelDenied,
            "no label gpu",
        ),
        (
            "Invalid resource request, node label not enabled but request contains label expression",
            LabelDenied,
            "labels are off",
        ),
        (
            "Invalid resource request, requested memory < 0, or requested memory > max configured, requestedMemory=9216, maxMemory=8192",
            MaximumAllocation,
            "9216 MB",
        ),
        (
            "Invalid resource request, requested memory < 0, or requested memory > max configured, requestedMemory=-1, maxMemory=8192",
            InvalidRequest,
            "less than nothing",
        ),
        (
            "requested resource type=[vcores] < 0 or greater than maximum allowed allocation. Requested resource=<memory:1024, vCores:6>, maximum allowed allocation=<memory:8192, vCores:4>, please",
            MaximumAllocation,
            "allocation of 4 vcores",
        ),
        (
            "greater than maximum allowed allocation. Requested resource type=[yarn.io/gpu], Requested resource=<memory:1024, vCores:1, yarn.io/gpu: 2>, maximum allowed allocation=<memory:8192, vCores:4>, please",
            MaximumAllocation,
            "2 GPUs",
        ),
        (
            "Required AM memory (8192+819 MB) is above the max threshold (8192 MB) of this cluster!",
            MaximumAllocation,
            "= 9011 MB",
        ),
        (
            "Required executor memory (8192 MB), offHeap memory (0) MB, overhead (819 MB), and PySpark memory (0 MB) is above the max threshold (8192 MB) of this cluster!",
            MaximumAllocation,
            "8192 + 819 = 9011",
        ),
        (
            "The number of requested virtual cores per node 16 exceeds the maximum number of virtual cores 8 available in the Yarn Cluster.",
            MaximumAllocation,
            "16 vcores",
        ),
        (
            "The cluster does not have the requested resources for the JobManager available!\nMaximum Memory: 1024MB Requested: 1600MB.",
            MaximumAllocation,
            "1600 MB",
        ),
        (
            "The specified queue 'etl' does not exist. Available queues: default",
            UnknownQueue,
            "the queue etl does not exist",
        ),
        (
            "Deployment took more than 60 seconds. Please check if the requested resources are available in the YARN cluster",
            Undecided,
            "Diagnostics",
        ),
        (
            "NoResourceAvailableException: Could not acquire the minimum required resources.",
            Undecided,
            "TaskManagers",
        ),
        (
            "Application attempt appattempt_17_0001_000001 is not runnable, parallel limit reached",
            MaxParallelApps,
            "application_17_0001",
        ),
        (
            "Not activating application ID as  amIfStarted: <memory:4096, vCores:2> exceeds amLimit: <memory:3072, vCores:1>",
            QueueAmLimit,
            "4096 MB",
        ),
        (
            "The user \"bo\" has reached the maximum limit of runnable applications.",
            OtherScheduler,
            "maxRunningApps",
        ),
        ("Skipping assigning to Node as request locality is not matching.", NodeExcluded, "racks"),
        (
            "Application ID failed 2 times due to AM Container for appattempt_17_0001_000002 exited with exitCode: 1",
            NotScheduler,
            "then failed",
        ),
        (
            "Retrying connect to server: 0.0.0.0/0.0.0.0:8032. Already tried 3 time(s)",
            NotScheduler,
            "did not answer",
        ),
        (
            "Node Report :\n\tNode-Id : n1:1\n\tNode-State : UNHEALTHY\n\tHealth-Report : 1/1 log-dirs are bad\n",
            UnhealthyNodes,
            "disks",
        ),
        (
            "Total Nodes:2\n Node-Id Node-State\nn1:1\tRUNNING\tn1:2\t0\nn2:1\tLOST\tn2:2\t0\n",
            UnhealthyNodes,
            "lost: 1 of 2",
        ),
        (
            "2 queues were found\n| a | root.a | RUNNING | 30.00% | 200.00% | 60.00% | -1.00 | 9 |\n| b | root.b | RUNNING | 70.00% | .00% | 100.00% | -1.00 | 9 |",
            QueueMaximum,
            "root.a",
        ),
        (
            "Total number of applications (states: [ACCEPTED]):1\nID\tmy job\tSPARK\tbo\tetl\tACCEPTED\tUNDEFINED\t0%\tN/A",
            Undecided,
            "bo, etl",
        ),
    ] {
        assert_says(message.replace("ID", "application_17_0001"), verdict, words);
    }
    for other in
        ["Container killed by the ApplicationMaster.", "Retrying connect to server: nn:8020."]
    {
        assert!(answer_to(other, Language::En).is_err(), "{other}");
    }
}

#[test]
fn a_diagnostic_gets_its_verdict_however_it_was_pasted() {
    let read =
        |text: &str| Vec::from_iter(findings(text).into_iter().map(|it| (it.verdict, it.reason)));
    for (scene, app, verdict, figure) in [
        ("reports/fifth-notebook", 4, QueueAmLimit, "10240 MB in use"),
        ("articles/capacity-user-am-limit", 1, UserAmLimit, "the limit is 1024 MB"),
        ("articles/capacity-user-limit", 1, UserLimit, "4096 MB in use"),
        ("articles/factor-max-apps", 4, MaxAppsPerUser, "alice already has 4"),
        ("reports/no-nodes", 0, NoNodes, "No node is running"),
    ] {
        let trace = simulate(&recorded(scene)).unwrap();
        let message = trace.diagnostics(AppId(app), trace.end()).unwrap();
        assert_says(&message, verdict, figure);
        let letters: Vec<char> = message.chars().collect();
        let wrapped = (7..90).step_by(9).flat_map(|columns| {
            let lines: Vec<String> = letters.chunks(columns).map(String::from_iter).collect();
            [lines.join("\r\n"), format!("> > {}", lines.join("\n> > ")), lines.join("\r> ")]
        });
        let escaped = message.replace('<', "&lt;").replace('>', r"\u003e").replace('\'', "’");
        let coloured = message.replace("AM", "\x1b[01;31mAM\x1b[m");
        for pasted in wrapped.chain([escaped, coloured]) {
            assert_eq!(read(&pasted), read(&message), "{pasted}");
        }
    }
}

#[test]
fn a_message_that_was_cut_short_says_what_it_lacks_and_quotes_no_half_figure() {
    let cut = "Queue's AM resource limit exceeded. Queue Resource Limit for AM = <memory:112";
    let finding = findings(cut).remove(0);
    assert!(finding.missing.contains(&"the limit") && !finding.reason.contains("112"));
}

#[test]
fn a_message_is_read_for_its_vcores_and_its_partition() {
    let cores = "User's AM resource limit exceeded. AM Resource Request = <memory:512, vCores:2>; \
        User AM Resource Limit of the queue = <memory:1536, vCores:1>;";
    assert_says(cores, UserAmLimit, "it asks for 2 vcores");
    let empty = "waiting for resources to be assigned for AM. Details : AM Partition = gpu ; \
        Partition Resource = <memory:0, vCores:0> ;";
    assert_says(empty, NoNodes, "labelled gpu");
}

#[test]
fn the_ams_size_settles_what_the_message_leaves_open() {
    let message = String::from_utf8(sample("messages/am-above-queue-maximum.txt")).unwrap();
    assert!(!findings(&message)[0].possible.is_empty());
    let with_am = |mb: u32| {
        findings(format!("Will allocate AM container, with {mb} MB memory\n{message}")).remove(0)
    };
    assert_eq!((with_am(4096).verdict, with_am(4096).possible), (QueueMaximum, vec![]));
    assert_eq!(with_am(1024).verdict, Undecided);
}

fn report(number: usize, state: &str, diagnostics: &str) -> String {
    format!(
        "INFO Client: Application report for application_17_{number:04} (state: {state})\n26/03/02 diagnostics: {diagnostics}\n"
    )
}

const AM_LIMIT: &str = "Queue's AM resource limit exceeded.";

#[test]
fn a_later_word_on_an_app_cancels_an_earlier_one() {
    let launched = "AM container is launched, waiting for AM container to Register with RM";
    let log = [
        report(10_001, "ACCEPTED", AM_LIMIT),
        report(2, "ACCEPTED", AM_LIMIT),
        report(3, "ACCEPTED", AM_LIMIT),
        report(10_001, "ACCEPTED", launched),
        report(2, "RUNNING", launched),
        report(3, "KILLED", "Killed by user"),
    ];
    assert_eq!(by_app(log.concat()), ["10001 not_scheduler", "0003 queue_am_limit"]);
    let starved = report(1, "RUNNING", "") + "Initial job has not accepted any resources\n";
    assert_eq!(verdicts(starved.clone() + &report(1, "RUNNING", "")), [Undecided]);
    assert_eq!(verdicts(starved + "Registered executor"), []);
    let mended = [
        sample("messages/unhealthy-node.log"),
        "worker-1:8041 Node Transitioned from UNHEALTHY to RUNNING".into(),
    ];
    assert_eq!(verdicts(mended.concat()), []);
}

#[test]
fn the_resource_managers_log_names_the_apps_that_never_got_an_am() {
    let found = by_app(sample("busy/rm.log"));
    assert_eq!(found, ["0006 not_activated", "0007 no_room", "0008 unknown_queue"]);
}

#[test]
fn a_log_of_several_windows_loses_no_app() {
    let noise = [b"\xff\xfe".as_slice(), &[b'x'; 3000], b"\n"].concat();
    let log: Vec<u8> = (1..=3000)
        .flat_map(|it| [report(it, "ACCEPTED", AM_LIMIT).as_bytes(), &noise].concat())
        .collect();
    assert!(log.len() > 9_000_000);
    assert_eq!(by_app(log), Vec::from_iter((1..=3000).map(|it| format!("{it:04} queue_am_limit"))));
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn no_text_makes_the_reader_panic(text in mangled(
        samples("messages").iter().map(|it| String::from_utf8_lossy(it).into()).collect(),
        &CATALOGUE.iter().flat_map(|it| it.parts).flat_map(|it| *it).copied()
            .chain(["application_1_00001", "<memory:", ">", "&lt;", "\x1b[", "Queue ", "|", "%"])
            .collect::<Vec<_>>(),
    )) {
        for language in Language::ALL {
            let findings = answer_to(&text, language).unwrap_or_default().findings;
            let json = serde_json::to_string(&findings).unwrap();
            prop_assert!(!json.contains("? MB") && !json.contains(r"\u001b"), "{json}");
        }
    }
}

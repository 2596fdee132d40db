use proptest::prelude::*;
use yarnscope_core::error::Result;
use yarnscope_testkit::mangle::{mangled, seeded};
use yarnscope_words::Language;

use crate::explain::{
    Explanation,
    tests::{answer_to, sample},
};

fn explained(text: impl AsRef<[u8]>) -> Result<Explanation> {
    answer_to(text, Language::En)
}

/// "alice no_room" for each finding.
fn verdicts(text: impl AsRef<[u8]>) -> Vec<String> {
    let findings = explained(text).unwrap().findings;
    let line = |user: Option<String>, code| format!("{} {code}", user.unwrap_or("-".into()));
    findings.into_iter().map(|it| line(it.user, it.verdict.code())).collect()
}

fn text_of(name: &str) -> String {
    explained(sample(name)).unwrap().to_text(true, Language::En)
}

#[test]
fn a_real_clusters_replies_give_what_was_really_happening() {
    for (name, expected, words) in [
        (
            "busy/scheduler.json",
            &["etl no_room", "alice no_room", "dave user_am_limit", "bob within_limits"][..],
            "98304 MB in use, out of 98304 MB",
        ),
        (
            "busy/apps.json",
            &["etl no_room", "dave user_am_limit", "alice no_room", "alice unknown_queue"],
            "11 containers of 4096 MB",
        ),
        (
            "cdp/scheduler.json",
            &["alice queue_maximum", "bob queue_am_limit", "etl within_limits"],
            "22528 MB in use, and the limit is 24576 MB",
        ),
        ("cdp/apps.json", &["alice undecided", "bob queue_am_limit"], "/ws/v1/cluster/scheduler"),
        ("emr/scheduler.json", &["hadoop queue_am_limit"], "AM limit on the nodes labelled CORE"),
        ("emr/apps.json", &["hadoop queue_am_limit"], "12160 MB in use"),
        (
            "gpu/scheduler.json",
            &["bob unmodelled", "alice within_limits"],
            "8 GPUs in use, out of 8 GPUs",
        ),
        ("gpu/apps.json", &["bob unmodelled"], "1 GPU"),
        ("busy/metrics.json", &["- no_room"], "51200 MB"),
        ("busy/nodes.json", &["- undecided"], "--nodes 6x16g,8"),
        ("replies/nodes-reply.json", &["- undecided"], "--nodes 2x16g,8"),
        ("replies/apps-sorted.json", &["- queue_am_limit", "alice user_limit"], "_0002, alice"),
        ("replies/app-reply-no-diagnostics.xml", &["carol undecided"], "max-parallel-apps"),
        ("replies/negative-queue-use.json", &["- books_disagree"], "root.night"),
    ] {
        assert_eq!(verdicts(sample(name)), expected, "{name}");
        assert!(text_of(name).contains(words), "{}", text_of(name));
    }
}

#[test]
fn xml_says_what_json_says() {
    for name in ["busy/scheduler", "busy/apps"] {
        assert_eq!(text_of(&format!("{name}.xml")), text_of(&format!("{name}.json")));
    }
}

fn one_leaf(fields: &str, users_mb: [i64; 2]) -> String {
    let [alice, bob] = [("alice", users_mb[0]), ("bob", users_mb[1])].map(|(name, used_mb)| {
        format!(
            r#"{{"username": "{name}", "numActiveApplications": 1, "resourcesUsed": {{"memory": {used_mb}}},
                "userResourceLimit": {{"memory": 4096}}}}"#
        )
    });
    format!(
        r#"{{"scheduler": {{"schedulerInfo": {{"queues": {{"queue": [{{"queueName": "q", "userLimitFactor": 1,
            {fields}, "users": {{"user": [{alice}, {bob}]}}}}]}}}}}}}}"#
    )
}

#[test]
fn only_a_queue_above_its_users_is_the_sign_of_yarn_11396() {
    let first = |queue_mb: i64| {
        verdicts(one_leaf(&format!(r#""resourcesUsed": {{"memory": {queue_mb}}}"#), [6144, 4096]))
    };
    assert_eq!(first(10_240), ["alice user_limit", "bob within_limits"]);
    assert_eq!(first(20_480)[0], "- yarn_11396");
    assert_eq!(first(4096)[0], "- books_disagree");
}

#[test]
fn nobody_who_may_be_waiting_is_within_limits() {
    let used = r#""resourcesUsed": {"memory": 4096}"#;
    for fields in [
        r#""pendingContainers": 3"#,
        r#""maxParallelApps": 2, "numApplications": 3, "numActiveApplications": 2"#,
    ] {
        let found = verdicts(one_leaf(&format!("{used}, {fields}"), [2048, 2048]));
        assert!(found.len() >= 2 && found.iter().all(|it| !it.contains("within")), "{found:?}");
    }
    let old_and_full =
        r#""pendingContainers": 3, "absoluteUsedCapacity": 50, "absoluteMaxCapacity": 50"#;
    assert_eq!(
        verdicts(one_leaf(&format!("{used}, {old_and_full}"), [2048, 2048]))[0],
        "alice queue_maximum"
    );
}

#[test]
fn an_empty_list_is_an_answer() {
    for text in [r#"{"apps": null}"#, r#"{"apps":{}}"#, "<apps/>"] {
        assert_eq!(explained(text).unwrap().headline.unwrap().0, "This reply lists no apps.");
    }
    assert_eq!(verdicts(r#"{"nodes": null}"#), ["- no_nodes"]);
}

#[test]
fn a_reply_that_is_cut_off_or_of_another_scheduler_is_refused() {
    let json = r#"{"scheduler": {"schedulerInfo": {"type": "fairScheduler", "rootQueue": {}}}}"#;
    let xml = r#"<scheduler><schedulerInfo xmlns:xsi="x" xsi:type="fairScheduler"/></scheduler>"#;
    for text in [json, xml] {
        assert!(explained(text).is_err_and(|problem| problem.message.contains("Fair Scheduler")));
    }
    assert!(
        explained(&sample("busy/apps.json")[..9000]).is_err_and(|it| it.message.contains("JSON"))
    );
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_figure_makes_the_reader_panic(text in mangled(
        vec![
            one_leaf(r#""resourcesUsed": {"memory": 4096, "vCores": 2}, "pendingContainers": 3, "absoluteUsedCapacity": 50"#, [2048, 2048]),
            String::from_utf8(sample("replies/nodes-reply.json")).unwrap(),
            String::from_utf8(sample("emr/scheduler.json")).unwrap(),
        ],
        &["9", "99999999999999999999", "-", "e300", "null"],
    )) {
        if let Ok(explanation) = explained(&text) {
            prop_assert!(!explanation.to_text(true, Language::Zh).contains("? MB"));
        }
    }
}

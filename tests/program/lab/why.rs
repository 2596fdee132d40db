//! Hovering, the inspector, the plot, the decisions and the queue tree.

use super::*;

#[test]
fn the_refused_executor_gives_its_reason_and_is_granted_once_the_factor_is_raised() {
    let desktop = open("overshoot");
    desktop.point(desktop.state().target("Container(ContainerId(0))").unwrap().centre());
    desktop.find("driver");
    click_target(&desktop, "Request");
    desktop.find("Why does executor 2 wait?");
    assert_eq!(value_of(&desktop.state(), "User limit").unwrap().text, "fail");
    assert!(desktop.state().text("pass").is_none());
    desktop.click_text("All 7 gates");
    let state = desktop.until("the gates", |state| {
        state.texts.iter().filter(|item| item.text == "pass").count() >= 2
    });
    assert!(state.text("holds 4096 MB, limit 2048 MB").is_some());
    desktop.until("the exemption", |state| {
        value_of(state, "User's AM limit").is_some_and(|it| it.text == "first app: exempt")
    });
    desktop.keep_screenshot("refused");

    let factor = |fraction| on_slider(&desktop, "user-limit-factor", fraction);
    desktop.drag(factor(0.25), factor(0.6));
    let state =
        desktop.until("the grant", |state| state.text("on heartbeat 3 of node 2").is_some());
    assert!(state.is_fork && state.target("Container(ContainerId(2))").is_some(), "{state:?}");
    desktop.find("First at 2.333 s, spark-1: executor 2 granted on node 2");
    desktop.find("alice gets one more container, and nobody loses.");
    desktop.keep_screenshot("granted");

    // The whole drag is one undo, and the inspector stays on the same executor.
    desktop.key("ctrl+z");
    desktop.find("Why does executor 2 wait?");
    assert!(!until_value(&desktop, "user-limit-factor", "1").is_fork);
    desktop.key("ctrl+y");
    desktop.until("the fork", |state| state.is_fork);
    desktop.key("c");
    desktop.until("both runs", |state| state.stage_says("Script") && state.stage_says("What if"));
    desktop.key("r");
    desktop.until("the script", |state| !state.is_fork);
}

#[test]
fn the_list_and_the_plot_seek_and_the_inspector_follows_in_either_language() {
    let desktop = open("overshoot");
    let end_s = desktop.state().at_s;
    desktop.click_text("Decisions");
    desktop.click_text("Grants");
    until_gone(&desktop, "tasks requested");
    desktop.click_text("driver granted on node 1");
    let early = desktop.until("the seek", |state| state.at_s < end_s);
    assert!(early.target("Container(ContainerId(1))").is_none());

    desktop.click_text("Plot");
    let [x, y] = desktop.find("4 s").centre();
    desktop.click([x, y - 60.0]);
    desktop.until("the second seek", |state| state.target("Container(ContainerId(1))").is_some());

    desktop.click_text("Why");
    click_target(&desktop, "Node(NodeId(0))");
    until_value(&desktop, "Mem Used", "4096 MB");
    desktop.key("Home");
    until_value(&desktop, "Mem Used", "0 MB");
    desktop.key("l");
    desktop.find("下一次心跳");
}

#[test]
fn a_search_among_hundreds_of_queues_puts_one_on_stage() {
    let list = |queue: &dyn Fn(usize) -> String| (0..20).map(queue).collect::<String>();
    let team = |team| {
        let leaves = list(&|job| format!(r#"(name: "t{team}-job{job}", capacity: 5),"#));
        format!(r#"(name: "team{team}", capacity: 5, queues: [{leaves}]),"#)
    };
    let cluster = "(nodes: [(count: 8, memory_mb: 65536)])";
    let scene = format!(
        "Scene(version: 1, cluster: {cluster}, queues: [{}], steps: [Submit(app: \"a\", user: \"alice\", queue: \"t0-job0\", am: (memory_mb: 1024)), Wait(ms: 1000)])",
        list(&team)
    );
    let mut desktop = desk();
    std::fs::write(desktop.path("many.ron"), scene).unwrap();
    reopen(&mut desktop, "many.ron");
    desktop.click_text("Queues");
    desktop.click_text("Search 420 queues");
    desktop.type_text("team13 job17");
    until_gone(&desktop, "t13-job16");
    desktop.click_text("t13-job17");
    desktop.until("the queue on stage", |state| state.stage_says("t13-job17"));
    desktop.keep_screenshot("chosen");
}

#[test]
fn a_night_is_told_by_the_clock_zooms_and_jumps_to_its_longest_wait() {
    let mut desktop = desk();
    let night = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/explain/night");
    let mut import = desktop.command(env!("CARGO_BIN_EXE_yarnscope"));
    import.args(["import", &format!("{night}/rm.log.gz"), "--config"]);
    import.arg(format!("{night}/capacity-scheduler.xml")).arg("-o").arg(desktop.path("night.ron"));
    assert!(import.output().unwrap().status.success());
    reopen(&mut desktop, "night.ron");
    desktop.click_text("Plot");
    let times = |state: &State| -> Vec<String> {
        let is_time = |text: &&String| text.starts_with("13:") && text.len() <= 8;
        state.texts.iter().map(|item| &item.text).filter(is_time).cloned().collect()
    };
    let whole = times(&desktop.until("the time of day", |state| times(state).len() > 1));
    desktop.keep_screenshot("night-plot");
    desktop.click_text("+");
    desktop.until("a closer axis", |state| times(state) != whole);
    desktop.click_text("All");
    desktop.until("the whole night", |state| times(state) == whole);

    desktop.click_text("Longest waits");
    let is_row = |item: &&crate::desktop::Item| item.text.starts_with("app 00");
    let listed = desktop.until("the waits", |state| state.texts.iter().any(|it| is_row(&it)));
    desktop.click(listed.texts.iter().find(is_row).unwrap().centre());
    desktop.until("the jump", |state| state.at_s != listed.at_s && times(state) != whole);
    desktop.keep_screenshot("night-waits");
    desktop.click_text("Why");
    desktop.until("its gates", |state| state.text("fail").is_some());
}

#[test]
fn a_snapshot_opens_full_and_a_node_of_it_can_be_killed_and_replaced() {
    let mut desktop = desk();
    reopen(&mut desktop, concat!(env!("CARGO_MANIFEST_DIR"), "/tests/explain/emr"));
    desktop.key("Home");
    desktop.key("Right");
    desktop.until("its containers", |state| state.target("Container(ContainerId(14))").is_some());
    desktop.keep_screenshot("snapshot");
    click_target(&desktop, "Node(NodeId(0))");
    desktop.click_text("Kill this node");
    desktop.until("the fork", |state| state.is_fork);
    desktop.key("End");
    desktop.keep_screenshot("snapshot-node-lost");
    desktop.click_text("Add a node like it");
    desktop.key("End");
    desktop.until("the new node", |state| state.target("Node(NodeId(10))").is_some());
    desktop.keep_screenshot("snapshot-node-added");
}

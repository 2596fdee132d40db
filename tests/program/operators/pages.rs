//! The examples in the docs are what the program does.

use super::{Desk, in_project};

fn blocks(page: &str, language: &str) -> Vec<String> {
    let text = std::fs::read_to_string(in_project(page)).unwrap().replace("\r\n", "\n");
    let opening = format!("```{language}\n");
    text.split(&opening).skip(1).map(|rest| rest.split("```").next().unwrap().into()).collect()
}

#[test]
fn the_walk_through_is_a_real_run() {
    let desk = Desk::new();
    let sessions = blocks("docs/stuck-job.md", "console");
    assert!(sessions.len() >= 3);
    for session in sessions {
        let (line, shown) = session.split_once('\n').unwrap();
        let (out, err) = desk.run(0, line.strip_prefix("$ yarnscope ").unwrap());
        // A page shows the file's warnings only once.
        let printed = if shown.starts_with("warning") { err + &out } else { out };
        assert_eq!(printed, shown, "{line}");
    }
}

#[test]
fn the_walk_through_pastes_the_message_of_its_own_cluster() {
    let desk = Desk::new();
    let submit = |app| {
        format!(r#"Submit(app: "{app}", user: "u", queue: "analytics", am: (memory_mb: 2048)),"#)
    };
    let head = r#"version: 1, cluster: (nodes: [(count: 6, memory_mb: 16384)]), config: "capacity-scheduler.xml""#;
    desk.write(
        "a.ron",
        &format!("Scene({head}, steps: [{} {} Wait(ms: 1000)])", submit("a"), submit("b")),
    );
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(words(&desk.run(0, "trace a.ron").0).contains(&words(&desk.read("diagnostic.txt"))));
}

#[test]
fn the_scenes_of_the_reference_play() {
    let desk = Desk::new();
    let scenes = blocks("docs/reference/scenes.md", "ron");
    assert!(scenes.len() >= 2);
    for scene in scenes {
        desk.write("a.ron", &scene);
        assert!(desk.run(0, "trace a.ron").0.contains("allocate"), "{scene}");
    }
}

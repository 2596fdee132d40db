//! `new`, `check` and `list` as an author uses them, and the examples in the docs.

use std::{fs, path::Path, process::Command};

use tempfile::{TempDir, tempdir};

struct Outcome {
    status: Option<i32>,
    out: String,
    err: String,
}

fn yarnscope(folder: &TempDir, arguments: &[&str]) -> Outcome {
    let mut command = Command::new(env!("CARGO_BIN_EXE_yarnscope"));
    let output = command.args(arguments).current_dir(folder).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
}

fn starter() -> String {
    let folder = tempdir().unwrap();
    assert_eq!(yarnscope(&folder, &["new", "故事 1.ron"]).status, Some(0));
    fs::read_to_string(folder.path().join("故事 1.ron")).unwrap()
}

fn check(text: &str, options: &[&str]) -> Outcome {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("story.ron"), text).unwrap();
    yarnscope(&folder, &[&["check", "story.ron"], options].concat())
}

fn assert_clean(text: &str) {
    let outcome = check(text, &["--strict"]);
    assert_eq!((outcome.status, outcome.err.as_str()), (Some(0), ""));
    assert!(outcome.out.starts_with("story.ron: ok"), "{}", outcome.out);
}

fn examples(page: &str) -> Vec<String> {
    let text = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(page)).unwrap();
    let blocks = text.split("```ron").skip(1);
    let examples: Vec<_> = blocks.map(|rest| rest.split("```").next().unwrap().into()).collect();
    assert!(!examples.is_empty(), "{page}");
    examples
}

#[test]
fn new_never_overwrites() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("mine.ron"), "precious").unwrap();
    let outcome = yarnscope(&folder, &["new", "mine.ron"]);
    assert!(outcome.status == Some(1) && outcome.err.contains("mine.ron already exists"));
    assert_eq!(fs::read_to_string(folder.path().join("mine.ron")).unwrap(), "precious");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_copy_of_a_bundled_story_brings_all_that_it_needs() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("mine-capacity.ron"), "precious").unwrap();
    let outcome = yarnscope(&folder, &["new", "mine.ron", "--from", "talk"]);
    assert!(outcome.status == Some(1) && outcome.err.contains("mine-capacity.ron already exists"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    let outcome = yarnscope(&folder, &["new", "mine.ron", "--from", "capasity"]);
    assert!(outcome.status == Some(1) && outcome.err.contains("did you mean `capacity`"));

    assert_eq!(yarnscope(&folder, &["new", "night.ron", "--from", "queues"]).status, Some(0));
    assert_eq!(yarnscope(&folder, &["check", "--strict", "night.ron"]).status, Some(0));

    assert_eq!(yarnscope(&folder, &["new", "ours.ron", "--from", "talk"]).status, Some(0));
    assert_eq!(yarnscope(&folder, &["check", "ours.ron"]).status, Some(0));
    fs::write(folder.path().join("ours-capacity.ron"), "broken").unwrap();
    assert!(yarnscope(&folder, &["check", "ours.ron"]).err.contains("ours-capacity.ron"));
}

#[test]
fn the_tutorial_works_at_every_step() {
    let mut story = starter();
    assert_clean(&story);
    for steps in examples("docs/tutorial.md") {
        story.insert_str(story.rfind("],").unwrap(), &steps);
        assert_clean(&story);
    }
    let outcome = check(&story.replace("user_limit_factor: 3", "user_limit_factor: 1.5"), &[]);
    assert!(outcome.status == Some(1) && outcome.err.contains("Until(Grant)"), "{}", outcome.err);
}

#[test]
fn the_examples_in_the_reference_work() {
    for example in examples("docs/reference/stories.md") {
        let as_steps = || starter().replace("Until(Grant),", &format!("{example} Until(Grant),"));
        assert_clean(&if example.contains("Scene(") { example.clone() } else { as_steps() });
    }
}

#[test]
fn a_false_expect_fails_at_its_line() {
    let story =
        starter().replace(r#"Expect("spark-1.containers = 2"#, r#"Expect("spark-1.containers = 9"#);
    let line = 1 + story.lines().position(|line| line.contains("containers = 9")).unwrap();
    let outcome = check(&story, &[]);
    assert_eq!((outcome.status, outcome.out.as_str()), (Some(1), ""));
    assert!(outcome.err.contains(&format!("story.ron:{line}:")), "{}", outcome.err);
    assert!(outcome.err.contains("`spark-1.containers` is 2"), "{}", outcome.err);
}

#[test]
fn overflow_and_missing_characters_are_warnings() {
    for (text, expected) in [("far too long ".repeat(30), "far too long"), ("한".into(), "U+D55C")]
    {
        let story = starter().replace("The queue", &text);
        let outcome = check(&story, &[]);
        assert_eq!(outcome.status, Some(0));
        let warning = outcome.err.lines().next().unwrap();
        assert!(warning.starts_with("warning") && warning.contains(expected), "{warning}");
        assert_eq!(check(&story, &["--strict"]).status, Some(1));
    }
}

#[test]
fn check_goes_on_past_a_bad_scene() {
    let outcome = yarnscope(&tempdir().unwrap(), &["check", "absent.ron", "overshoot"]);
    assert_eq!(outcome.status, Some(1));
    assert!(outcome.err.contains("absent.ron") && outcome.out.starts_with("overshoot: ok"));
}

#[test]
fn list_begins_with_the_first_story_and_gives_titles() {
    let outcome = yarnscope(&tempdir().unwrap(), &["list", "--lang", "zh"]);
    let first = outcome.out.lines().next().unwrap();
    assert!(first.starts_with("basics ") && first.ends_with("认识 YARN"), "{first}");
}

#[test]
fn a_bet_needs_exactly_one_right_choice() {
    for (from, to, count) in [
        ("containers = 1", "containers >= 1", 2),
        ("when: \"spark-1.containers = 2", "when: \"spark-1.containers = 4", 0),
    ] {
        let outcome = check(&starter().replace(from, to), &[]);
        assert!(
            outcome.status == Some(1)
                && outcome.err.contains(&count.to_string())
                && outcome.err.contains("Choices"),
            "{}",
            outcome.err
        );
    }
}

#[test]
fn a_teacher_sets_a_challenge_and_marks_links_and_configurations() {
    let folder = tempdir().unwrap();
    let scene = examples("docs/reference/playing.md")
        .into_iter()
        .find(|it| it.contains("Challenge("))
        .unwrap();
    assert_clean(&scene);
    fs::write(folder.path().join("task.ron"), &scene).unwrap();
    let mark = |answer| yarnscope(&folder, &["mark", "task.ron", answer]);
    assert_eq!(mark("#challenge=1&knobs=user-limit-factor:3").status, Some(0));
    let missed = mark("https://example.org/#challenge=1&knobs=user-limit-factor:8");
    assert!(missed.status == Some(1) && missed.out.contains("✗ alice holds"), "{}", missed.out);

    let answer = |name: &str, settings: &str| {
        let own = scene.replace("capacity: 10)", &format!("capacity: 10, {settings})"));
        fs::write(folder.path().join("own.ron"), own).unwrap();
        assert_eq!(yarnscope(&folder, &["export", "own.ron", "-o", name]).status, Some(0));
    };
    answer("good.xml", "user_limit_factor: 4");
    answer("sly.xml", "user_limit_factor: 4, maximum_am_resource_percent: 0.9");
    let (good, sly) = (mark("good.xml"), mark("sly.xml"));
    assert!(
        good.status == Some(0) && good.out.contains("Solved in 1 change"),
        "{}{}",
        good.out,
        good.err
    );
    assert!(
        sly.status == Some(1) && sly.out.contains("maximum-am-resource-percent"),
        "{}",
        sly.out
    );
}

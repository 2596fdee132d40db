//! Invalid edits, and questions in the presenter.

use super::*;

#[test]
fn an_invalid_value_shows_its_error_and_keeps_the_last_good_picture() {
    let desktop = open("overshoot");
    type_value(&desktop, "capacity", "40");
    let good = desktop.until("the fork", |state| state.is_fork);
    type_value(&desktop, "capacity", "140");
    desktop.find("That change was not made");
    assert_eq!(until_value(&desktop, "capacity", "40").labels, good.labels);
    desktop.click_text("script: 10");
    assert!(!until_gone(&desktop, "That change was not made").is_fork);
}

#[test]
fn undoing_an_action_while_it_plays_holds_the_talk_where_it_was() {
    let mut desktop = Desktop::new(1280, 720);
    desktop.launch(&["present", "yarn-11396", "--beat", "3"]);
    desktop.until("full screen", |state| state.stage.rect[2] == 1280.0);
    desktop.key("i");
    desktop.click_text("Act");
    desktop.click_text("Submit");
    desktop.until("the fork to play", |state| state.is_fork && state.is_playing);
    desktop.key("ctrl+z");
    let back = desktop.until("the script", |state| !state.is_fork);
    assert_eq!((back.beat, back.is_playing), (3, false));
}

#[test]
fn the_presenter_hides_the_laboratory_until_it_is_asked_for_and_returns_to_its_beat() {
    let mut desktop = Desktop::new(1280, 720);
    desktop.launch(&["present", "overshoot"]);
    desktop.until("full screen", |state| state.stage.rect[2] == 1280.0);
    let script = desktop.key("End");
    assert!(script.text("What if").is_none());
    desktop.key("i");
    type_value(&desktop, "user-limit-factor", "4");
    desktop.until("the fork", |state| state.is_fork && state.labels != script.labels);
    desktop.keep_screenshot("question");
    desktop.key("r");
    desktop.key("i");
    let back = until_gone(&desktop, "What if");
    assert_eq!((back.is_fork, back.beat, back.labels), (false, script.beat, script.labels));
}

#[test]
fn a_queue_is_split_added_and_removed_and_compare_names_the_winner() {
    let desktop = open("overshoot");
    let reshape = |button: &str, count: usize| {
        desktop.click_text(button);
        desktop.click_text("Apply");
        desktop.find(&format!("Search {count} queues"));
    };
    desktop.click_text("Queues");
    desktop.click_text("Split");
    desktop.click_text("alice");
    desktop.keep_screenshot("split");
    desktop.click_text("Apply");
    desktop.find("small-2");
    until_value(&desktop, "capacity", "5");
    desktop.click_text("Compare");
    desktop.find("lost");
    desktop.keep_screenshot("gains");
    desktop.click_text("Queues");
    reshape("Add a queue", 4);
    until_value(&desktop, "capacity", "25");
    reshape("Remove", 3);
    desktop.key("r");
    assert!(
        !desktop
            .until("the script's queues", |state| state.text("Search 2 queues").is_some())
            .is_fork
    );
}

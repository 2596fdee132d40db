//! Bets, being the scheduler, challenges and the booth.

use std::fs;

use super::{desk, open, type_value};

#[test]
fn a_bet_waits_for_a_key_and_a_clicker_goes_on() {
    let mut desktop = desk();
    desktop.launch(&["basics", "--size", "1280x720"]);
    desktop.key("y");
    let asked = desktop.until("the bet", |state| !state.is_playing && state.stage_says("All 9 GB"));
    desktop.key("1");
    desktop.find("A promise is not where he stops");
    desktop.keep_screenshot("bet");
    desktop.until("the answer to play", |state| state.beat > asked.beat);

    desktop.launch(&["present", "basics", "--size", "1280x720", "--beat", &asked.beat.to_string()]);
    assert_eq!(desktop.key("Next").beat, asked.beat + 1);
}

#[test]
fn a_wrong_call_as_the_scheduler_names_the_gate() {
    let desktop = open("overshoot");
    desktop.key("g");
    desktop.key("Up");
    for number in 1..=3 {
        desktop.until("the offer", |state| !state.is_playing && state.beat == 2 * number - 1);
        desktop.key("1");
    }
    desktop.find("This gate stops it. User limit");
    desktop.keep_screenshot("wrong-call");
    desktop.find("as Hadoop does in 2 of 3");
    desktop.click_text("Back to the story");
    desktop.until("the story", |state| !state.is_fork);
}

#[test]
fn a_solved_challenge_is_remembered_even_beside_a_damaged_record() {
    let mut desktop = desk();
    desktop.launch(&["play", "--size", "1280x720"]);
    desktop.click_text("Hint");
    desktop.find("The yellow line is her limit");
    type_value(&desktop, "user-limit-factor", "3");
    desktop.find("Solved in 1 change");
    desktop.until("the replay", |state| state.is_fork && !state.is_playing);
    desktop.keep_screenshot("solved");

    fs::write(desktop.path(".local/state/yarnscope/solved/damaged"), b"\xff\0").unwrap();
    desktop.launch(&["play", "--size", "1280x720"]);
    desktop.find("2 · A small raise");
}

#[test]
fn a_booth_invites_a_passer_by_and_undoes_their_changes_once_they_leave() {
    let mut desktop = desk();
    desktop.launch(&["present", "overshoot", "--loop", "--idle", "8", "--size", "1280x720"]);
    desktop.keep_screenshot("invitation");
    desktop.click_text("Challenges");
    type_value(&desktop, "user-limit-factor", "3");
    desktop.find("Solved in 1 change");
    desktop.until("the loop", |state| {
        state.scene == "overshoot"
            && state.is_playing
            && !state.is_fork
            && state.text("Your turn").is_some()
    });
    assert!(!desktop.path(".local/state/yarnscope/solved").exists());
}

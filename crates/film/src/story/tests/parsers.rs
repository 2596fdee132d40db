//! Whatever an author types, the answer is a caption or an error.

use proptest::prelude::*;
use yarnscope_testkit::mangle::{mangled, seeded};

use super::overshoot_scene;
use crate::story::Story;

const CAPTIONS: [&str; 3] = [
    "*alice* holds {alice.used:GB}, [refusal|above] the [limit|limit of {alice.limit}].",
    "{small.guarantee} of {cluster.memory}，{{ {spark-1.status} }} 2 ** 3 [[",
    "{root.small.used} {spark-1.containers} {spark-1.am:MB}",
];
const CLAIMS: [&str; 3] =
    ["alice.used > alice.limit", "spark-1.status = running", "root.small.guarantee <= 1228.5"];
const MARKS: &[&str] = &[
    "*", "[", "]", "|", "{", "}", "｛", "｝", "｜", ":", " = ", " < ", "−", "root.", "alice",
    ".limit",
];

fn play(step: &str, text: &str) -> Result<(), String> {
    let text = ron::to_string(text).unwrap();
    let scene = overshoot_scene(&format!("Wait(ms: 6000), {step}({text})")).unwrap();
    Story::play(scene).map(drop).map_err(|problem| problem.to_string())
}

#[test]
fn the_samples_are_sound_before_they_are_damaged() {
    CAPTIONS.iter().for_each(|caption| play("Say", caption).unwrap());
    CLAIMS.iter().for_each(|claim| play("Expect", claim).unwrap());
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn damaged_markup_plays_or_is_pointed_at(text in mangled(CAPTIONS.map(Into::into).into(), MARKS)) {
        if let Err(error) = play("Say", &text) {
            prop_assert!(error.contains("my_scene.ron:"), "{error}");
        }
    }

    #[test]
    fn a_damaged_claim_plays_or_is_pointed_at(text in mangled(CLAIMS.map(Into::into).into(), MARKS)) {
        if let Err(error) = play("Expect", &text) {
            prop_assert!(error.contains("my_scene.ron:"), "{error}");
        }
    }
}

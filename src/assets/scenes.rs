//! The scenes that are compiled into the program.

use yarnscope_host::bundled::Bundle;

macro_rules! texts {
    ($ending:literal: $($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../scenes/", $name, $ending)))),*]
    };
}

pub static BUNDLE: Bundle = Bundle {
    scenes: texts![".ron":
        "basics", "capacity", "user-limits", "preemption", "yarn-11396", "queues", "deadlock", "talk", "appendix",
        "capacity-short", "user-limits-short", "yarn-11396-short",
        "overshoot", "weights", "staircase", "sandbox", "challenges",
    ],
    images: texts!["": "queues-apps.svg", "queues-logo.svg"],
};

//! Damaged text for the tests of parsers, the same on every run.

use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
    test_runner::RngSeed,
};

/// What tends to break a parser of any kind.
const AWKWARD: &[&str] = &[
    "",
    " ",
    "\n",
    "\r",
    "\t",
    "\0",
    "\u{1b}",
    "\u{a0}",
    "\u{feff}",
    "é",
    "队",
    "😀",
    "İ",
    "-",
    "-1",
    "0",
    ".",
    ",",
    "=",
    "\"",
    "\\",
    "NaN",
    "inf",
    "1e39",
    "2147483648",
    "9223372036854775807",
];

pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(11_396);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// One of `samples`, with a few stretches replaced by awkward text or by the parser's own `marks`.
pub fn mangled(
    samples: Vec<String>,
    marks: &[&'static str],
) -> impl Strategy<Value = String> + use<> {
    let edit =
        (any::<Index>(), prop_oneof![0..2usize, 0..12usize], select([AWKWARD, marks].concat()));
    (select(samples), vec(edit, 1..5)).prop_map(|(mut text, edits)| {
        for (place, length, piece) in edits {
            let start = text.floor_char_boundary(place.index(text.len() + 1));
            text.replace_range(start..text.floor_char_boundary(start + length), piece);
        }
        text
    })
}

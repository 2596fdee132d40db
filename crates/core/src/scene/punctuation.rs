//! Markup typed with a Chinese input method still on, which the stage would show as it stands.

use std::sync::{Arc, LazyLock};

use regex_lite::Regex;

use super::outline::Outline;
use crate::{error::Problem, source::Source};

const MOST_REPORTED: usize = 20;

static FULL_WIDTH_MARKUP: LazyLock<Regex> = LazyLock::new(|| {
    let forms = [
        r"｛[^｛｝{}\n]*[｝}]?",
        r"(?:\{[^｛｝{}\n]*)?｝",
        r"[\[［【][A-Za-z]+[｜丨]",
        r"[［【][A-Za-z]+\|",
        r"＊[^＊\s][^＊\n]*＊",
    ];
    Regex::new(&forms.join("|")).expect("the pattern is a constant")
});

/// A warning for each, in the strings of a scene that has been parsed.
pub fn full_width_markup(source: &Arc<Source>) -> Vec<Problem> {
    let text = &source.text;
    let may_have_any = text.contains(['｛', '｝', '｜', '丨', '［', '【', '＊'])
        && FULL_WIDTH_MARKUP.is_match(text);
    let mut parts: Vec<Outline> =
        may_have_any.then(|| Outline::of(text)).flatten().into_iter().collect();
    let mut warnings = Vec::new();
    while let Some(Outline { value, parts: inner, .. }) =
        parts.pop().filter(|_| warnings.len() < MOST_REPORTED)
    {
        if text[value.clone()].ends_with(['"', '#']) {
            warnings.extend(FULL_WIDTH_MARKUP.find_iter(&text[value.clone()]).map(|found| {
                let plain: String = found.as_str().chars().map(half_width).collect();
                (Problem::new(said!("punctuation-full-width-marks")).warning())
                    .help(say!("punctuation-did-you-mean", plain))
                    .at(source, value.start + found.start()..value.start + found.end())
            }));
        }
        parts.extend(inner.into_iter().rev());
    }
    warnings
}

fn half_width(mark: char) -> char {
    match mark {
        '｛' => '{',
        '｝' => '}',
        '｜' | '丨' => '|',
        '［' | '【' => '[',
        '＊' => '*',
        other => other,
    }
}

//! Operators' English words that a Chinese voice garbles, and what it says in their place.

use yarnscope_words::Language;

use super::{Traced, pattern};

/// Driver, executor, AM, Spark, Flink and Hadoop are heard as they are.
const CHINESE: [(&str, &str); 4] = [
    ("attempt", "运行尝试"),
    ("capacity", "容量"),
    ("container", "容器"),
    ("maximum-capacity", "最大容量"),
];

/// `written` with the words that a synthesiser says, for its subtitles.
pub fn as_said(written: &str, language: Language) -> String {
    reworded(Traced::of(written), language).text
}

/// Leaves a word that is a part of a name, or of an English phrase.
pub fn reworded(text: Traced, language: Language) -> Traced {
    if language != Language::Zh {
        return text;
    }
    let whole = text.text.clone();
    text.replaced(pattern!(r"( ?)([A-Za-z0-9_.\-]+(?: [A-Za-z]+)*)( ?)"), |found| {
        let (phrase, span) = (found[2].to_lowercase(), found.get_match().range());
        let sides = [whole[..span.start].chars().next_back(), whole[span.end..].chars().next()];
        let [follows_chinese, precedes_chinese] = sides.map(|side| side.is_some_and(is_chinese));
        match CHINESE.iter().find(|(english, _)| *english == phrase.trim_end_matches('s')) {
            Some((_, chinese)) if follows_chinese || precedes_chinese => {
                let before = if follows_chinese { "" } else { &found[1] };
                format!("{before}{chinese}{}", if precedes_chinese { "" } else { &found[3] })
            }
            _ => found[0].into(),
        }
    })
}

fn is_chinese(letter: char) -> bool {
    unicode_width::UnicodeWidthChar::width(letter) == Some(2)
}

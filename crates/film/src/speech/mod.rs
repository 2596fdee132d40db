//! Written words as a person would say them, ready for any synthesiser.

mod lexicon;
mod numbers;
mod sizes;
#[cfg(test)]
mod tests;
mod traced;

use std::sync::LazyLock;

pub use lexicon::as_said;
use regex::Regex;
use yarnscope_words::Language;

use self::traced::Traced;
use crate::story::word_starts;

/// A regular expression that is compiled once. Its `\b` also falls between Latin and Chinese.
macro_rules! pattern {
    ($text:expr) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| $crate::speech::compile($text));
        &*PATTERN
    }};
}
use pattern;

fn compile(pattern: &str) -> Regex {
    let ascii = pattern.replace(r"\b", r"(?-u:\b)").replace(r"\d", "[0-9]");
    Regex::new(&ascii).expect("the pattern is valid")
}

/// The languages whose numbers and signs are spelt out here.
#[derive(Clone, Copy)]
enum Rules {
    English,
    Chinese,
}

impl Rules {
    fn pick<T>(self, english: T, chinese: T) -> T {
        match self {
            Self::English => english,
            Self::Chinese => chinese,
        }
    }
}

/// A pattern, and what it becomes in English and in Chinese. They apply in this order.
const SIGNS: &[(&str, &str, &str)] = &[
    (r"https?://(www\.)?", "", ""),
    (r"\be\.g\.", "for example", "例如"),
    (r"\bi\.e\.", "that is", "也就是"),
    (r"\betc\.", "and so on", "等等"),
    (r"\bvs\b\.?", "versus", "对比"),
    (r"(\d+)\.(\d+)\.(\d+)", "$1 point $2 point $3", "${1}点${2}点$3"),
    (r"([A-Za-z])\.([A-Za-z])", "$1 dot $2", "$1 点 $2"),
    (r"(^|[^A-Za-z0-9%])[-−](\d)", "${1}minus $2", "${1}负$2"),
    (r"([\d%])[-–](\d)", "$1 to $2", "${1}到$2"),
    (r"(负?)(\d+(?:\.\d+)?) ?[%％]", "$1$2 percent", "${1}百分之$2"),
    (r"\b1 ?s\b", "1 second", "1秒"),
    (r"\b1 ?min\b", "1 minute", "1分钟"),
    (r"\b1 ?h\b", "1 hour", "1小时"),
    (r"(\d) ?ms\b", "$1 milliseconds", "${1}毫秒"),
    (r"(\d) ?s\b", "$1 seconds", "${1}秒"),
    (r"(\d) ?min\b", "$1 minutes", "${1}分钟"),
    (r"(\d) ?h\b", "$1 hours", "${1}小时"),
    (r"(\.\d+ (?:second|minute|hour))\b", "${1}s", "$1"),
    (r" / (\d+ vcores?)", " and $1", "、$1"),
    (r"(\d) ?vcores?\b", "$1 virtual cores", "${1}核"),
    (r"\b1 virtual cores", "1 virtual core", ""),
    (r"\bvcore(s?)\b", "virtual core$1", "虚拟核"),
    (r"\b(\d+)/(\d+)\b", "$1 over $2", "${2}分之$1"),
    (r"÷| / ", " divided by ", "除以"),
    (r"(\d)[×x]([^A-Za-z0-9]|$)", "$1 times$2", "${1}倍$2"),
    (r"×| \* ", " times ", "乘以"),
    (r"(\d) ?: ?(\d)", "$1 to $2", "${1}比$2"),
    (r"#(\d)", "number $1", "第$1"),
    (r"→|⇒|-+>|=>", " to ", "变成"),
    (r"≤|<=", " is at most ", "不超过"),
    (r"≥|>=", " is at least ", "不低于"),
    (r"≠|!=", " is not ", "不等于"),
    (r" < ", " is less than ", "小于"),
    (r" > ", " is more than ", "大于"),
    (r"=+", " equals ", "等于"),
    (r"≈|~", " about ", "大约"),
    (r"\+", " plus ", "加"),
    (r" − ", " minus ", "减"),
    (r"∞", " infinity ", "无穷大"),
    (r"&", " and ", "和"),
    (r"%", " percent ", "百分比"),
    (r"/", " slash ", "斜杠"),
    (r"\b(etl|ml|bi|ui|api|cpu|gpu|xml|sql)\b", "\u{1}$1", "\u{1}$1"),
    (r"([a-z])([A-Z][a-z])", "$1 $2", "$1 $2"),
    (r"_|\b-\b", " ", " "),
    (r"([A-Za-z])(\d)", "$1 $2", "$1 $2"),
    (r"’", "'", "'"),
    (r"[()（）—·•|]| [-–] ", ", ", "，"),
];

/// Splits where a sentence ends, and keeps every character but the spaces there.
pub fn sentences(text: &str) -> Vec<&str> {
    let ends = pattern!(r#"\b(e\.g|i\.e|vs|etc)\. |[.!?]+["”’)]* +|[。！？]+[”’）]*"#);
    let mut sentences = Vec::new();
    let mut start = 0;
    for end in ends.captures_iter(text).filter(|found| found.get(1).is_none()) {
        let end = end.get_match().end();
        // A voice needs a few words to find its tone, so "No." stays with what follows.
        let is_long = unicode_width::UnicodeWidthStr::width(&text[start..end]) > 12;
        if is_long && text[end..].contains(char::is_alphanumeric) {
            sentences.push(text[start..end].trim());
            start = end;
        }
    }
    sentences.push(text[start..].trim());
    sentences
}

/// A word as a synthesiser gets it.
#[derive(Clone, Debug, PartialEq)]
pub struct SpokenWord {
    /// With the marks and the space that follow it. Each Chinese character is a word.
    pub text: String,
    /// The start of the written word that it stands for, which several may share.
    pub byte: usize,
}

/// One line, with sizes, numbers and signs in words. It is empty if there is nothing to say.
pub fn spoken(written: &str, language: Language) -> String {
    traced(written, language).text
}

/// The words that make up [`spoken`].
pub fn spoken_words(written: &str, language: Language) -> Vec<SpokenWord> {
    let Traced { text, origins } = traced(written, language);
    let written_starts = Vec::from_iter(word_starts(written));
    let starts = Vec::from_iter(word_starts(&text).chain([text.len()]));
    let word = |&[start, end]: &[usize; 2]| {
        let after = written_starts.partition_point(|byte| *byte <= origins[start]);
        let byte = written_starts.get(after.saturating_sub(1)).copied().unwrap_or(0);
        SpokenWord { text: text[start..end].into(), byte }
    };
    starts.array_windows().map(word).collect()
}

fn traced(written: &str, language: Language) -> Traced {
    static RULES: LazyLock<Vec<Regex>> =
        LazyLock::new(|| SIGNS.iter().map(|(pattern, ..)| compile(pattern)).collect());

    let text = Traced::of(written).filled(pattern!(r"\p{Cc}"), " ");
    let text = lexicon::reworded(text, language);
    let rules = match language.code() {
        "en" => Rules::English,
        "zh" => Rules::Chinese,
        // Any other language's synthesiser reads the numbers itself.
        _ => return text.filled(pattern!(r"^\s+|\s+$"), ""),
    };
    let mut text = sizes::in_words(numbers::before_signs(text, rules), rules);
    for (rule, (_, english, chinese)) in RULES.iter().zip(SIGNS) {
        text = text.filled(rule, rules.pick(english, chinese));
    }
    tidied(numbers::in_words(capitals(text), rules), rules)
}

/// ACCEPTED and YARN are words, and AM is two letters.
fn capitals(text: Traced) -> Traced {
    let text = text.replaced(pattern!("\u{1}([a-z]+)"), |found| found[1].to_uppercase());
    text.replaced(pattern!(r"\b([A-Z]{2,})(s|'s)?\b"), |found| {
        let (word, ending) = (&found[1], found.get(2).map_or("", |ending| ending.as_str()));
        if word == "NEW" || (word.len() > 3 && word.contains(['A', 'E', 'I', 'O', 'U'])) {
            return word.to_lowercase() + ending;
        }
        let letters: Vec<String> = word.chars().map(String::from).collect();
        letters.join("-") + if ending.is_empty() { "" } else { "'s" }
    })
}

/// Drops the marks that have no sound, some of which a synthesiser would take for commands.
fn tidied(text: Traced, rules: Rules) -> Traced {
    let text = text
        .filled(pattern!("…"), rules.pick(", ", "，"))
        .filled(pattern!(r"[^\p{Alphabetic}\p{N}'\-.,:;!?。，、：；！？]+"), " ")
        .filled(pattern!(r"[ ,，]*([.,:;!?。，、：；！？])[,，]*"), "$1");
    let is_chinese = |mark: Option<char>| mark.is_some_and(|mark| !mark.is_ascii());
    let whole = text.text.clone();
    let text = text.replaced(pattern!(" "), |found| {
        let (before, after) = whole.split_at(found.get_match().start());
        let is_within = is_chinese(before.chars().next_back()) && is_chinese(after.chars().nth(1));
        rules.pick(" ", if is_within { "" } else { " " }).into()
    });
    text.filled(pattern!(r"^[^\p{Alphabetic}\p{N}]+|[ ,:;\-，：；]+$"), "")
        .filled(pattern!(r"([^.!?。！？])$"), rules.pick("$1.", "$1。"))
}
